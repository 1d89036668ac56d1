//! The network itself: weights as edges, and each neuron as a small map of its output.

mod places;

pub use places::{Part, margins_of_diagram};

use super::field::Grid;
use super::plane::Plane;
use super::samples::readable;
use super::symbols::Symbol;
use super::{Align, Frame, Ink, Request, Scene, Subject};
use crate::data::Class;
use crate::experiment::{Session, View};
use crate::geometry::{Point, Rect, point};
use crate::model::{Activation, Network};
use crate::train::{Run, Setup, Snapshot};
use places::{Edge, Places, edges};

/// With more edges than this, negative ones are no longer dashed.
const MOST_DASHED: usize = 120;

/// The part of the picked network's diagram that lies at a pixel.
pub fn part_at(session: &Session, view: &View, request: &Request, at: Point) -> Option<Part> {
    let subject = Subject::new(session, view, request);
    let (_, shown) = session.model(subject.picked).filter(|(run, _)| run.network().is_some())?;
    let scene = Scene::new(request.width, request.height, request.comma);
    Places::new(&scene, subject, &shown.scaled.architecture).part_at(&edges(&shown.scaled), at)
}

pub fn draw(
    scene: &mut Scene,
    subject: Subject,
    run: &Run,
    shown: &Snapshot,
    part: Option<Part>,
    caption: Option<&str>,
) {
    if run.network().is_none() {
        return;
    }
    let places = Places::new(scene, subject, &shown.scaled.architecture);
    let part = part.filter(|&part| places.has(part));
    weights(scene, &places, &shown.scaled, part);
    neurons(scene, subject, &places, &run.setup, &shown.scaled);

    let mut frame = |area: Rect| {
        scene.outline(&area.corners(), Ink::TEXT.solid(), 2.5, None);
        point(area.centre().x, if area.min.y > 24.0 { area.min.y - 14.0 } else { area.max.y + 14.0 })
    };
    let beside = match part {
        None => return,
        Some(Part::Neuron { column, row }) => frame(places.cell(column, row)),
        Some(Part::Weight { layer, neuron, input: 0 }) => frame(places.bias(layer, neuron)),
        Some(Part::Weight { layer, neuron, input }) => {
            let curve = places.edge(layer, neuron, input);
            scene.path(&curve, Ink::TEXT.solid(), 3.5);
            curve[curve.len() / 2].moved(0.0, -18.0)
        }
    };
    if let Some(caption) = caption {
        scene.tag(caption, beside);
    }
}

/// The edges and the biases. Those that do not belong to the picked `part` fade.
fn weights(scene: &mut Scene, places: &Places, network: &Network, part: Option<Part>) {
    let edges = edges(network);
    let strongest = edges.last().map_or(0.0, |edge| edge.weight.abs()).max(2.0);
    for &Edge { layer, neuron, input, weight } in &edges {
        let belongs = match part {
            None => true,
            Some(Part::Neuron { column, row }) => {
                [(layer + 1, neuron), (layer, input - 1)].contains(&(column, row))
            }
            Some(Part::Weight { .. }) => false,
        };
        let strength = weight.abs() / strongest;
        let paint = Ink::of_sign(weight).faded((0.45 + 0.5 * strength) * if belongs { 1.0 } else { 0.35 });
        let dashes = (weight < 0.0 && edges.len() <= MOST_DASHED).then_some((6.0, 3.0 + 3.0 * strength));
        scene.dashed(&places.edge(layer, neuron, input), paint, 0.75 + 3.0 * strength, dashes);
    }
    for (column, neuron) in places.neurons().filter(|&(column, _)| column > 0) {
        let bias = network.weights[network.architecture.layers[column - 1].bias(neuron)];
        let gauge = places.bias(column - 1, neuron);
        // It fills from the foot if it is positive, and from the top if it is negative.
        let empty = gauge.height() * (1.0 - (bias.abs() / strongest).sqrt().min(1.0));
        let filled = match bias > 0.0 {
            true => Rect { min: gauge.min.moved(0.0, empty), ..gauge },
            false => Rect { max: gauge.max.moved(0.0, -empty), ..gauge },
        };
        scene.fill(gauge.corners(), Ink::PAPER.solid());
        scene.fill(filled.corners(), Ink::of_sign(bias).solid());
        scene.outline(&gauge.corners(), Ink::MUTED.solid(), 1.0, None);
    }
}

fn neurons(scene: &mut Scene, subject: Subject, places: &Places, setup: &Setup, network: &Network) {
    let plane = Plane::new(subject);
    let world = plane.world(subject, &setup.points, Point::default());
    let frame = Frame { area: Rect::new((0.0, 1.0), (0.0, 1.0)), world };
    let grid = Grid::new(frame.area, if places.neurons().count() > 60 { 1.0 / 6.0 } else { 1.0 / 14.0 });
    let maps = neuron_maps(&plane, setup, network, frame, grid);
    let last = places.sizes.len() - 1;
    for (column, row) in places.neurons() {
        let area = places.cell(column, row);
        scene.fill(area.corners(), Ink::PAPER.solid());
        scene.wash_by_sign(grid.over(area), maps[column][row].iter().copied(), 0.6);
        scene.outline(&area.corners(), Ink::MUTED.solid(), 1.0, None);
        if column == 0 {
            scene.text(&places.names[row], point(area.min.x - 6.0, area.centre().y), Ink::TEXT, Align::End);
        } else if column == last && places.sizes[last] > 1 {
            let at = point(area.max.x + 11.0, area.centre().y);
            scene.symbol(&Symbol::of(Class(row)), at, 5.0, Ink::of_class(Class(row)).solid());
        }
    }
}

/// Column by column, each neuron's values on a grid. A sigmoid's are stretched to run from −1 to 1.
pub fn neuron_maps(
    plane: &Plane,
    setup: &Setup,
    network: &Network,
    frame: Frame,
    grid: Grid,
) -> Vec<Vec<Vec<f64>>> {
    let architecture = &network.architecture;
    let sizes =
        [architecture.inputs()].into_iter().chain(architecture.layers.iter().map(|layer| layer.neurons));
    let mut maps: Vec<Vec<Vec<f64>>> = sizes.map(|size| vec![Vec::new(); size]).collect();
    plane.samples(&grid.places_in(frame)).scan(setup, network, |neurons, count| {
        for (map, neuron) in maps.iter_mut().flatten().zip(neurons) {
            map.extend(readable(neuron, count));
        }
    });
    if architecture.activation == Activation::Sigmoid {
        maps[1..architecture.layers.len()].iter_mut().flatten().flatten().for_each(|a| *a = 2.0 * *a - 1.0);
    }
    maps
}

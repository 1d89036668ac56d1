//! The network itself: weights as edges, and each neuron as a small map of its output.

use super::field::Grid;
use super::marks::around;
use super::plane::{Plane, readable};
use super::symbols::Symbol;
use super::{Align, Frame, Ink, Scene, Subject};
use crate::data::Class;
use crate::geometry::{Point, Rect, point};
use crate::math::{ascending, extent};
use crate::model::Activation;
use crate::train::{Run, Snapshot};

/// Of more edges than this, only the strongest are drawn.
const MOST_EDGES: usize = 500;
/// The share of the width that the names of the inputs may take.
const ROOM_FOR_NAMES: f64 = 0.36;

/// The labels are the names of the inputs. `picked` is an edge to pick out.
pub fn draw(scene: &mut Scene, subject: Subject, run: &Run, shown: &Snapshot, picked: Option<[usize; 3]>) {
    if run.network().is_none() {
        return;
    }
    let network = &shown.scaled;
    let layers = &network.architecture.layers;
    let sizes: Vec<usize> =
        [layers[0].inputs].into_iter().chain(layers.iter().map(|layer| layer.neurons)).collect();
    let names: Vec<String> =
        (0..sizes[0]).map(|i| Scene::shortened(subject.label(i), ROOM_FOR_NAMES * scene.width)).collect();
    let left = names.iter().fold(0.0, |widest, name| Scene::text_width(name).max(widest)) + 10.0;
    let has_classes = sizes[layers.len()] > 1;
    let width = scene.width - left - if has_classes { 22.0 } else { 4.0 };
    let height = scene.height;
    let side = |column: usize| {
        (height / sizes[column] as f64 - 4.0).min(0.5 * width / sizes.len() as f64).clamp(6.0, 48.0)
    };
    let pitch = |column: usize| (height / sizes[column] as f64).min(side(column) + 22.0);
    let cell = |column: usize, row: usize| {
        let first = left + 0.5 * side(0);
        let x =
            first + (left + width - 0.5 * side(layers.len()) - first) * column as f64 / layers.len() as f64;
        let y = 0.5 * height + (row as f64 - 0.5 * (sizes[column] - 1) as f64) * pitch(column);
        around(point(x, y), 0.5 * side(column), 0.5 * side(column))
    };
    let edge = |[l, j, i]: [usize; 3]| swoop(cell(l, i), cell(l + 1, j));

    let edges: Vec<[usize; 3]> = (0..layers.len())
        .flat_map(|l| {
            (0..layers[l].neurons * layers[l].inputs)
                .map(move |k| [l, k / layers[l].inputs, k % layers[l].inputs])
        })
        .collect();
    let weight = |[l, j, i]: [usize; 3]| network.weights[layers[l].row(j)][i];
    let strengths: Vec<f64> = edges.iter().map(|&edge| weight(edge).abs()).collect();
    let strongest = extent(strengths.iter().copied()).1.max(2.0);
    let picked = picked.filter(|edge| edges.contains(edge));
    for &index in &ascending(&strengths)[edges.len().saturating_sub(MOST_EDGES)..] {
        let strength = strengths[index] / strongest;
        let weight = weight(edges[index]);
        let paint =
            Ink::of_sign(weight).faded((0.45 + 0.5 * strength) * if picked.is_some() { 0.4 } else { 1.0 });
        let dashes = (weight < 0.0 && edges.len() <= 120).then_some((6.0, 3.0 + 3.0 * strength));
        scene.dashed(&edge(edges[index]), paint, 0.75 + 3.0 * strength, dashes);
    }
    if let Some(picked) = picked {
        scene.path(&edge(picked), Ink::TEXT.solid(), 3.5);
    }

    let plane = Plane::new(subject);
    let world = plane.world(subject, &run.setup.points, Point::default());
    let frame = Frame { area: Rect::new((0.0, 1.0), (0.0, 1.0)), world };
    let total: usize = sizes.iter().sum();
    let grid = Grid::new(frame.area, if total > 60 { 1.0 / 6.0 } else { 1.0 / 14.0 });
    let mut maps = vec![Vec::new(); total];
    plane.scan(&run.setup, network, frame, &grid.places(), |neurons, count| {
        maps.iter_mut().zip(neurons).for_each(|(map, neuron)| map.extend(readable(neuron, count)));
    });
    let places = sizes.iter().enumerate().flat_map(|(column, &size)| (0..size).map(move |row| (column, row)));
    let whole = scene.clip;
    for ((column, row), mut map) in places.zip(maps) {
        if (1..layers.len()).contains(&column) && network.architecture.activation == Activation::Sigmoid {
            map.iter_mut().for_each(|a| *a = 2.0 * *a - 1.0);
        }
        let area = cell(column, row);
        scene.clip = area;
        scene.fill(area.corners(), Ink::PAPER.solid());
        scene.shade(grid.over(area), &map, &[(0.05, 0.2), (0.4, 0.22), (0.8, 0.25)]);
        scene.clip = whole;
        scene.outline(&area.corners(), Ink::MUTED.solid(), 1.0, None);
        if column == 0 {
            scene.text(&names[row], point(area.min.x - 6.0, area.centre().y), Ink::TEXT, Align::End);
        } else if column == layers.len() && has_classes {
            let at = point(area.max.x + 11.0, area.centre().y);
            scene.symbol(&Symbol::of(Class(row)), at, 5.0, Ink::of_class(Class(row)).solid());
        }
    }
}

/// An S-shaped curve from the right of one cell to the left of another.
fn swoop(from: Rect, to: Rect) -> Vec<Point> {
    let (from, to) = (point(from.max.x, from.centre().y), point(to.min.x, to.centre().y));
    let along = |t: f64| point(from.towards(to, t).x, from.towards(to, t * t * (3.0 - 2.0 * t)).y);
    (0..=14).map(|step| along(f64::from(step) / 14.0)).collect()
}

//! A model's output as a height over two features. Each target is a post, and each error a stick.

use super::camera::{Camera, Place, between};
use super::height_field::{HeightField, mean_height};
use super::surface::{Facet, cut_at_height};
use super::{Stage, marked_rows};
use crate::data::{Class, Target, Task};
use crate::experiment::Space;
use crate::geometry::{Linear, Point, Rect, keep_side, point};
use crate::math::{Softmax, extent, position_of_largest};
use crate::model::Head;
use crate::scene::axes::padded;
use crate::scene::plane::Plane;
use crate::scene::samples::place_by_place;
use crate::scene::{Ink, Paint, Scene, Subject};
use crate::train::{Run, Setup, Snapshot};

const MOST_STICKS: usize = 250;
/// The multiplications that a surface may cost. Large networks get a coarser one.
const SURFACE_WORK: usize = 8_000_000;
const STRIPS: u32 = 24;
const WIRES: u32 = 8;

struct Relief<'a> {
    run: &'a Run,
    shown: &'a Snapshot,
    plane: Plane,
    floor: Rect,
}

/// What the box covers upwards. Models whose outputs mean the same share it, so that they can be compared.
pub fn common_heights(subject: Subject, run: &Run, beside: &[usize]) -> (f64, f64) {
    let models = beside.iter().filter_map(|&index| subject.session.model(index));
    let alike = models.filter(|(other, _)| other.setup.spec.head == run.setup.spec.head);
    extent(alike.flat_map(|(run, shown)| <[f64; 2]>::from(heights(&run.setup, shown))))
}

/// The targets, and the outputs unless they have run away.
fn heights(setup: &Setup, shown: &Snapshot) -> (f64, f64) {
    if setup.spec.gives_probability() || setup.spec.head.size() > 1 {
        return (-0.25, 1.1);
    }
    let is_number = setup.points.task() == Task::Number;
    let targets = if is_number { extent(setup.points.numbers()) } else { (-1.0, 1.0) };
    let (low, high) = padded(targets, if is_number { 0.2 } else { 0.6 });
    let (least, most) = padded(targets, 3.0);
    let (lowest, highest) = extent(shown.outputs.iter().map(|output| output.clamp(least, most)));
    padded((low.min(lowest), high.max(highest)), 0.02)
}

pub fn draw(
    scene: &mut Scene,
    subject: Subject,
    run: &Run,
    shown: &Snapshot,
    heights: (f64, f64),
    titles: [&str; 3],
) {
    let points = &run.setup.points;
    let plane = Plane::new(subject);
    let floor = plane.world(subject, points, Point::default());
    let relief = Relief { run, shown, plane, floor };
    let ranges = [(floor.min.x, floor.max.x), (floor.min.y, floor.max.y), heights];
    // The box grows upwards where its room is narrow.
    let tallness = (1.2 * scene.clip.height() / scene.clip.width()).clamp(0.85, 1.45);
    let camera = Camera::new(scene.clip, ranges, [1.0, 1.0, tallness], subject.view.turned(Space::Output));

    let is_one_neuron = run.neuron().is_some() && run.setup.spec.head.size() == 1;
    let (facets, wires) = if is_one_neuron { relief.strips(camera) } else { relief.cells(camera) };
    let mut stage = Stage::new(scene, camera, titles, facets);
    wires.iter().for_each(|wire| stage.wire(wire, Ink::TEXT.faded(0.22), 0.75));

    let rows = marked_rows(subject);
    let is_few = rows.len() <= 40;
    let mut tops = Vec::new();
    for &row in &rows {
        let Point { x, y } = relief.plane.project(points.x(row), points.target(row));
        let (target, output) = relief.target_and_output(row);
        if is_few {
            let foot = [x, y, camera.ranges[2].0];
            stage.line(&[foot, [x, y, target]], Ink::MUTED.faded(0.7), 1.0);
            stage.scene.disc(
                camera.to_screen(foot),
                1.5,
                Ink::MUTED.faded(if stage.hides(foot) { 0.3 } else { 1.0 }),
            );
        }
        if rows.len() <= MOST_STICKS {
            stage.line(
                &[[x, y, target], [x, y, output]],
                Ink::WARNING.solid(),
                if is_few { 3.0 } else { 1.0 },
            );
        }
        tops.push((row, [x, y, target]));
    }
    stage.points(subject, run, shown, &tops);
}

impl Relief<'_> {
    /// The height for a single score: a probability if the model gives one.
    fn height(&self, score: f64) -> f64 {
        let head = &self.run.setup.spec.head;
        head.probabilities(&[score]).first().copied().unwrap_or_else(|| head.term(score, 0.0).output)
    }

    /// With many classes, these are 1 and the probability of the point's own class.
    fn target_and_output(&self, row: usize) -> (f64, f64) {
        let spec = &self.run.setup.spec;
        match (self.run.setup.points.target(row), &spec.head) {
            (target @ Target::Class(Class(own)), head) if head.size() > 1 => {
                (head.wanted(target, own), self.shown.outputs[row * head.size() + own])
            }
            (Target::Class(class), _) if spec.gives_probability() => {
                (f64::from(class == Class::POSITIVE), self.height(self.shown.scores[row]))
            }
            (target, head) => (head.wanted(target, 0), self.shown.outputs[row]),
        }
    }

    /// The colour of the answer, deepening away from the boundary. For a number it deepens with the height.
    fn paint(&self, camera: Camera, height: f64) -> Paint {
        let (low, high) = camera.ranges[2];
        if self.run.setup.points.task() == Task::Number {
            return Ink::POSITIVE.faded(0.08 + 0.42 * ((height - low) / (high - low)).clamp(0.0, 1.0));
        }
        let (border, reach) = match self.run.setup.spec.head {
            Head::Threshold => (0.0, 1.0),
            Head::Custom { .. } => (self.height(self.shown.threshold), 1.0),
            _ if self.run.setup.spec.gives_probability() => (self.height(self.shown.threshold), 0.5),
            _ => (self.shown.threshold, 1.5),
        };
        let ink = if height >= border { Ink::POSITIVE } else { Ink::NEGATIVE };
        ink.faded(0.12 + 0.2 * ((height - border).abs() / reach).min(1.0))
    }

    /// The values of z at which a neuron's surface bends or changes its shade, with the height at each.
    fn knots(&self, camera: Camera, z: Linear) -> Vec<(f64, f64)> {
        let (lowest, highest) = extent(self.floor.corners().into_iter().map(|corner| z.at(corner)));
        let spec = &self.run.setup.spec;
        let threshold = self.shown.threshold;
        let (from, to) = if spec.head.custom().is_some() {
            (lowest, highest)
        } else if spec.gives_probability() {
            (-6.0, 6.0)
        } else {
            camera.ranges[2]
        };
        let mut scores = vec![lowest, highest, threshold];
        if spec.head == Head::Threshold {
            scores = vec![lowest, highest, 0.0, -1e-6 * (highest - lowest)];
        } else {
            scores.extend((0..=STRIPS).map(|step| from + (to - from) * f64::from(step) / f64::from(STRIPS)));
        }
        scores.retain(|score| (lowest..=highest).contains(score));
        scores.sort_by(f64::total_cmp);
        scores.dedup();
        scores.into_iter().map(|score| (score, self.height(score))).collect()
    }

    /// A neuron's output depends on z alone, so its surface is made of parallel strips. The wires give it a grid.
    fn strips(&self, camera: Camera) -> (Vec<Facet>, Vec<Vec<Place>>) {
        let z = self.plane.restrict(&self.shown.weights);
        let knots = self.knots(camera, z);
        let corners = self.floor.corners();
        if let [(_, height)] = knots[..] {
            let level = corners.iter().map(|corner| [corner.x, corner.y, height]).collect();
            return (vec![Facet { corners: level, paint: Ink::MUTED.faded(0.15), order: 0.0 }], vec![]);
        }
        let sight = camera.line_of_sight();
        let rises_towards_eye = (z.x * sight[0] + z.y * sight[1]).signum();
        let strip = |pair: &[(f64, f64)]| {
            let ((from, low), (to, high)) = (pair[0], pair[1]);
            let outline = keep_side(&keep_side(&corners, z.minus(from)), z.minus(to).times(-1.0));
            let raised = |place: &Point| {
                [place.x, place.y, low + (high - low) * ((z.at(*place) - from) / (to - from)).clamp(0.0, 1.0)]
            };
            let paint = self.paint(camera, 0.5 * (low + high));
            Facet { corners: outline.iter().map(raised).collect(), paint, order: rises_towards_eye * from }
        };
        let wire = |[from, to]: [Point; 2]| {
            let share_of = |score: f64| (score - z.at(from)) / (z.at(to) - z.at(from));
            let ends = [0.0, 1.0].map(|share| (share, self.height(z.at(from.towards(to, share)))));
            let bends = knots.iter().map(|&(score, height)| (share_of(score), height));
            let mut stops: Vec<(f64, f64)> =
                bends.filter(|&(share, _)| share > 0.0 && share < 1.0).chain(ends).collect();
            stops.sort_by(|a, b| a.0.total_cmp(&b.0));
            let place =
                |(share, height): (f64, f64)| [from.towards(to, share).x, from.towards(to, share).y, height];
            stops.into_iter().map(place).collect()
        };
        let Rect { min, max } = self.floor;
        let lines = (0..=WIRES).map(|step| min.towards(max, f64::from(step) / f64::from(WIRES)));
        let lines = lines.flat_map(|at| {
            [[point(at.x, min.y), point(at.x, max.y)], [point(min.x, at.y), point(max.x, at.y)]]
        });
        (knots.windows(2).map(strip).collect(), lines.map(wire).collect())
    }

    /// Any other surface is sampled. With many classes, its height is the probability of the likeliest.
    fn cells(&self, camera: Camera) -> (Vec<Facet>, Vec<Vec<Place>>) {
        let setup = &self.run.setup;
        let head = &setup.spec.head;
        let cells = (SURFACE_WORK / self.shown.scaled.architecture.cost()).isqrt().clamp(10, 36);
        let places = HeightField::places(self.floor, cells);
        let scores = place_by_place(&self.plane.samples(&places).scores(setup, self.shown));
        let scores: Vec<&[f64]> = scores.chunks(head.size()).collect();
        let height_of = |scores: &[f64]| match scores {
            [score] => self.height(*score),
            _ => Softmax::of(scores).probability(scores[position_of_largest(scores)]),
        };
        let field = HeightField::new(&places, scores.iter().map(|own| height_of(own)));

        let border = self.height(self.shown.threshold);
        let mut facets = Vec::new();
        for (cell, (corners, order)) in field.cells(camera).enumerate() {
            if head.size() > 1 {
                let at_corners = field.corners_of(cell).map(|corner| scores[corner]);
                facets.extend(by_class(&corners, at_corners, height_of).into_iter().map(
                    |(class, corners)| Facet {
                        paint: Ink::of_class(class).faded(0.34 * mean_height(&corners)),
                        corners,
                        order,
                    },
                ));
                continue;
            }
            // A cell that the boundary runs through is cut along it.
            for side in [1.0, -1.0] {
                let corners = cut_at_height(corners.clone(), border, side);
                if !corners.is_empty() {
                    facets.push(Facet { paint: self.paint(camera, mean_height(&corners)), corners, order });
                }
            }
        }
        (facets, vec![field.rim()])
    }
}

/// A cell in pieces, one for each class that is likeliest at some corner. Each has its own class's height.
fn by_class(
    cell: &[Place],
    scores: [&[f64]; 4],
    height_of: impl Fn(&[f64]) -> f64,
) -> Vec<(Class, Vec<Place>)> {
    let winners = scores.map(position_of_largest);
    let piece = |class: usize| {
        let mut corners = Vec::new();
        for from in 0..cell.len() {
            let to = (from + 1) % cell.len();
            if winners[from] == class {
                corners.push(cell[from]);
            }
            if (winners[from] == class) != (winners[to] == class) {
                let lead = |corner: usize| scores[corner][winners[from]] - scores[corner][winners[to]];
                let share = (lead(from) / (lead(from) - lead(to))).clamp(0.0, 1.0);
                let [x, y, _] = between(cell[from], cell[to], share);
                let tied: Vec<f64> =
                    scores[from].iter().zip(scores[to]).map(|(a, b)| a + share * (b - a)).collect();
                corners.push([x, y, height_of(&tied)]);
            }
        }
        (Class(class), corners)
    };
    (0..scores[0].len()).filter(|class| winners.contains(class)).map(piece).collect()
}

//! A neuron's loss as contours over two weights, with the path of the descent.
//!
//! The weights are those that training sees, for the scaled inputs. The others are held at their
//! final values, so that the picture stands still and the path ends at its bottom.

use super::axes::padded;
use super::field::Grid;
use super::shapes::series_dashes;
use super::{Ink, Scene, Subject};
use crate::geometry::{Point, Rect, point};
use crate::math::{ascending, extent, thinned};
use crate::model::neuron::weighted_sum;
use crate::train::{Learner, Run, Snapshot};

const LEVELS: usize = 11;
/// With more points, the contours are those of an evenly spread sample.
const MOST_POINTS: usize = 200;

pub fn draw(scene: &mut Scene, subject: Subject, run: &Run, shown: &Snapshot) {
    let Some(rule) = run.setup.model.rule() else { return };
    let weights = shown.scaled_neuron();
    let usual = if weights.len() > 2 { [1, 2] } else { [0, 1] };
    let [a, b] = subject.view.landscape.filter(|[a, b]| a != b && *a.max(b) < weights.len()).unwrap_or(usual);
    let here = point(weights[a], weights[b]);
    let curve = &run.log.curve;
    let mut path: Vec<Point> =
        curve.iter().map(|sample| point(sample.weights[a], sample.weights[b])).collect();

    // A diverging path is followed only until it is clearly leaving.
    let near = curve.iter().take_while(|sample| sample.loss <= 30.0 * curve[0].loss.max(1.0)).count();
    let optimum = match &run.learner {
        Learner::Neuron(run) if near < curve.len() => run.optimum.as_ref().map(|(_, best)| best),
        _ => None,
    };
    let bottom = optimum.unwrap_or(&curve[near - 1].weights);
    let covered = [&path[..near], &[point(bottom[a], bottom[b])]].concat();
    let (xs, ys) = (extent(covered.iter().map(|p| p.x)), extent(covered.iter().map(|p| p.y)));
    let air = 0.3 * (xs.1 - xs.0).max(ys.1 - ys.0).max(1.0);
    let world = Rect::new(padded((xs.0 - air, xs.1 + air), 0.0), padded((ys.0 - air, ys.1 + air), 0.0));
    let world = super::Frame { area: scene.plot_area(22.0), world }.true_to_scale().world;
    let frame = scene.linear_axes(world, [subject.label(0), subject.label(1)]);

    let inputs = &run.setup.inputs;
    let mut weights = bottom.clone();
    (weights[a], weights[b]) = (0.0, 0.0);
    let input = |x: &[f64], weight: usize| if weight == 0 { 1.0 } else { x[weight - 1] };
    let example = |row: usize| {
        let x = inputs.x(row);
        [weighted_sum(&weights, x), input(x, a), input(x, b), inputs.class(row)]
    };
    let examples: Vec<[f64; 4]> = thinned(inputs.len(), MOST_POINTS).map(example).collect();
    let grid = Grid::new(frame.area, frame.area.width() / if examples.len() > 50 { 36.0 } else { 72.0 });
    let depth = |place: Point| {
        let w = frame.to_world(place);
        -examples
            .iter()
            .map(|&[rest, xa, xb, class]| rule.term(rest + w.x * xa + w.y * xb, class).contribution)
            .sum::<f64>()
    };
    let depths: Vec<f64> = grid.places().into_iter().map(depth).collect();
    let order = ascending(&depths);
    let mut last_level = f64::NEG_INFINITY;
    for step in (1..=LEVELS).rev() {
        // Areas that grow with the square of the step give evenly spaced rings round a minimum.
        let level =
            depths[order[order.len() - 1 - order.len() * step * step / ((LEVELS + 1) * (LEVELS + 1))]];
        if level > last_level {
            let rings = grid.rings(&depths, level);
            scene.fill_rings(&rings, Ink::series(1).faded(0.05));
            rings.iter().for_each(|ring| scene.path(ring, Ink::series(1).faded(0.45), 1.0));
        }
        last_level = level;
    }

    // Other runs of the same rule on the same inputs descend the same landscape.
    for (index, other) in
        subject.session.runs.iter().enumerate().filter(|(index, _)| *index != subject.picked)
    {
        if other.setup.model.rule() == Some(rule) && other.setup.inputs == run.setup.inputs {
            let path = other.log.curve.iter().map(|sample| point(sample.weights[a], sample.weights[b]));
            scene.dashed(&frame.all_to_screen(path), Ink::series(index).solid(), 2.0, series_dashes(index));
        }
    }

    let future = path.split_off(curve.partition_point(|sample| sample.iteration < shown.iteration));
    scene.path(&frame.all_to_screen([here].into_iter().chain(future)), Ink::TEXT.faded(0.3), 1.5);
    let past = frame.all_to_screen(path.into_iter().chain([here]));
    scene.path(&past, Ink::TEXT.solid(), 2.0);
    past.iter().take(11).for_each(|&step| scene.disc(step, 2.5, Ink::TEXT.solid()));
    scene.disc(frame.to_screen(here), 7.0, Ink::PAPER.solid());
    scene.disc(frame.to_screen(here), 5.0, Ink::TEXT.solid());
}

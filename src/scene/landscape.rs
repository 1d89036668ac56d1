//! A neuron's loss as contours over two weights, with the path of the descent.
//!
//! The weights are those that training sees, for the scaled inputs. The others are held at their
//! final values, so that the picture stands still and the path ends at its bottom.

use super::axes::padded;
use super::field::Grid;
use super::primitives::series_dashes;
use super::{Ink, Scene, Subject};
use crate::geometry::{Point, Rect, point};
use crate::math::{ascending, extent, thinned};
use crate::model::rules::weighted_sum;
use crate::train::{Run, Sample, Setup, Snapshot};

const LEVELS: usize = 11;
/// With more points, the contours are those of an evenly spread sample.
pub const MOST_POINTS: usize = 200;

pub fn draw(scene: &mut Scene, subject: Subject, run: &Run, shown: &Snapshot) {
    let Some(neuron) = run.neuron() else { return };
    let weights = shown.scaled.neurons();
    let [a, b] = subject.view.landscape_axes(run.setup.inputs.features(), run.setup.spec.head.size());
    let here = point(weights[a], weights[b]);
    let curve = &run.log.curve;
    let place_of = |sample: &Sample| point(sample.output_neurons[a], sample.output_neurons[b]);
    let mut path: Vec<Point> = curve.iter().map(place_of).collect();

    // A diverging path is followed only until it is clearly leaving.
    let near = curve.iter().take_while(|sample| sample.loss <= 30.0 * curve[0].loss.max(1.0)).count().max(1);
    let optimum = neuron.optimum.as_ref().filter(|_| near < curve.len()).map(|best| &best.scaled);
    let bottom = optimum.unwrap_or(&curve[near - 1].output_neurons);
    let covered = [&path[..near], &[point(bottom[a], bottom[b])]].concat();
    let (xs, ys) = (extent(covered.iter().map(|p| p.x)), extent(covered.iter().map(|p| p.y)));
    // With a number as the target, weights have its size, however small.
    let unit = run.setup.inputs.numbers().map(f64::abs).fold(0.0, f64::max);
    let air = 0.3 * (xs.1 - xs.0).max(ys.1 - ys.0).max(if unit > 0.0 { 0.5 * unit } else { 1.0 });
    let world = Rect::new(padded((xs.0 - air, xs.1 + air), 0.0), padded((ys.0 - air, ys.1 + air), 0.0));
    let world = super::Frame { area: scene.plot_area(22.0), world }.true_to_scale().world;
    let frame = scene.linear_axes(world, [subject.label(0), subject.label(1)]);

    let work = run.setup.inputs.len().min(MOST_POINTS) * run.setup.spec.head.size();
    let grid = Grid::new(
        frame.area,
        frame.area.width()
            / if work > 1000 {
                18.0
            } else if work > 50 {
                36.0
            } else {
                72.0
            },
    );
    let places: Vec<Point> = grid.places().into_iter().map(|place| frame.to_world(place)).collect();
    let depths = depths(&run.setup, bottom, [a, b], &places);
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
        if other.setup.spec.rule() == Some(neuron.rule)
            && other.setup.inputs == run.setup.inputs
            && other.setup.class_weights == run.setup.class_weights
        {
            let path = other.log.curve.iter().map(place_of);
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

/// Minus the sum of the contributions, with the two weights on the `axes` at each of the places.
fn depths(setup: &Setup, weights: &[f64], axes: [usize; 2], places: &[Point]) -> Vec<f64> {
    let per_output = setup.inputs.features() + 1;
    let mut others = weights.to_vec();
    axes.iter().for_each(|&weight| others[weight] = 0.0);
    let mut depths = vec![0.0; places.len()];
    for row in thinned(setup.inputs.len(), MOST_POINTS) {
        let x = setup.inputs.x(row);
        let target = setup.inputs.target(row);
        let without: Vec<f64> = others.chunks(per_output).map(|neuron| weighted_sum(neuron, x)).collect();
        let [first, second] = axes.map(|weight| weight / per_output);
        let [along, up] =
            axes.map(|weight| if weight % per_output == 0 { 1.0 } else { x[weight % per_output - 1] });
        let mut scores = without.clone();
        for (depth, w) in depths.iter_mut().zip(places) {
            scores[second] = without[second];
            scores[first] = without[first] + w.x * along;
            scores[second] += w.y * up;
            *depth -= setup.weight_of(target) * setup.spec.head.contribution(&scores, target);
        }
    }
    depths
}

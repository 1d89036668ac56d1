//! A neuron's loss as contours over two weights, with the path of the descent.
//!
//! The weights are those that training sees, for the scaled inputs. The others are held at their
//! final values, so that the picture stands still and the path ends at its bottom.

use super::axes::{padded, zoomed};
use super::field::{Grid, UNSEEN};
use super::primitives::series_dashes;
use super::{Frame, Ink, Layout, Scene, Subject};
use crate::experiment::View;
use crate::geometry::{Point, Rect, point, simplified};
use crate::math::{ascending, extent, length};
use crate::model::rules::weighted_sum;
use crate::train::{Run, Sample, Snapshot};

const LEVELS: usize = 11;
/// With more points, the contours are those of a sample.
pub const MOST_POINTS: usize = 200;
/// Of those, so many are the points that add most to the loss at the end. They decide where the bottom is.
const HARDEST: usize = 60;
/// So many of the first steps get a dot each.
const DOTTED_STEPS: usize = 10;
/// The gradient's length in pixels. It only shows the direction.
const ARROW: f64 = 44.0;
/// Below this share of the steepness at the start, the ground counts as level and gets no arrow.
const LEVEL: f64 = 1e-3;
/// Inputs that differ more in size than this give their weights' axes different scales.
const MOST_UNEVEN: f64 = 8.0;

pub struct Landscape<'a> {
    run: &'a Run,
    /// The weights along the axes.
    axes: [usize; 2],
    /// Every weight, where the path ends or should have ended.
    bottom: &'a [f64],
    /// How much of the path is worth showing.
    followed: usize,
}

impl<'a> Landscape<'a> {
    /// `None` for a network, and for a function of one letter.
    pub fn new(run: &'a Run, view: &View) -> Option<Self> {
        let curve = &run.log.curve;
        // A diverging path is followed only until it is clearly leaving.
        let is_near = |sample: &&Sample| sample.loss.abs() <= 30.0 * curve[0].loss.abs().max(1.0);
        let followed = curve.iter().take_while(is_near).count().max(1);
        let optimum = run.neuron()?.optimum.as_ref().filter(|_| followed < curve.len());
        let inputs = Some(run.setup.spec.architecture().inputs()).filter(|&inputs| inputs > 0)?;
        Some(Self {
            run,
            axes: view.landscape_axes(inputs, run.setup.spec.head.size()),
            bottom: optimum.map_or(&curve[followed - 1].output_neurons, |best| &best.scaled),
            followed,
        })
    }

    pub(super) fn place_of(&self, weights: &[f64]) -> Point {
        point(weights[self.axes[0]], weights[self.axes[1]])
    }

    fn path_of(&self, run: &Run) -> Vec<Point> {
        run.log.curve.iter().map(|sample| self.place_of(&sample.output_neurons)).collect()
    }

    /// The path up to the shown iteration, and the path from there on.
    pub(super) fn past_and_future(&self, shown: &Snapshot) -> [Vec<Point>; 2] {
        let here = self.place_of(&shown.scaled.neurons());
        let path = self.path_of(self.run);
        let now = self.run.log.curve.partition_point(|sample| sample.iteration < shown.iteration);
        [[&path[..now], &[here]].concat(), [&[here], &path[now..]].concat()]
    }

    /// The part that the view is zoomed to, or else the path with some air round it.
    pub(super) fn world(&self, view: &View) -> Rect {
        if let Some(zoom) = view.landscape_zoom {
            return zoomed(zoom);
        }
        let covered = [&self.path_of(self.run)[..self.followed], &[self.place_of(self.bottom)]].concat();
        let (left, right) = extent(covered.iter().map(|place| place.x));
        let (bottom, top) = extent(covered.iter().map(|place| place.y));
        // With a number as the target, weights have its size, however small.
        let unit = self.run.setup.inputs.numbers().map(f64::abs).fold(0.0, f64::max);
        let [across, up] = self.pulls();
        let travelled = (across * (right - left)).max(up * (top - bottom));
        let air = 0.3 * travelled.max(if unit > 0.0 { 0.5 * unit } else { 1.0 });
        let widened = |low: f64, high: f64, pull: f64| padded((low - air / pull, high + air / pull), 0.0);
        Rect::new(widened(left, right, across), widened(bottom, top, up))
    }

    /// How far a unit along each axis moves z, where they differ so much that the valley would be a hairline on one
    /// scale. Otherwise 1 for both.
    fn pulls(&self) -> [f64; 2] {
        let inputs = &self.run.setup.inputs;
        let pulls = self.axes.map(|weight| match weight % (inputs.features() + 1) {
            0 => 1.0,
            input => inputs.column(input - 1).map(f64::abs).sum::<f64>() / inputs.len() as f64,
        });
        let ratio = (pulls[0] / pulls[1]).max(pulls[1] / pulls[0]);
        if ratio.is_finite() && ratio > MOST_UNEVEN { pulls } else { [1.0; 2] }
    }

    /// Every weight. Those that are not on the axes have these values all over the landscape.
    pub fn held(&self) -> &[f64] {
        self.bottom
    }

    /// The loss at one place, over all the points.
    pub fn loss_at(&self, place: Point) -> f64 {
        let mut weights = self.bottom.to_vec();
        weights[self.axes[0]] = place.x;
        weights[self.axes[1]] = place.y;
        self.run.setup.neuron_loss(&weights)
    }

    /// The terms that [`Self::losses`] adds up for each place.
    pub(super) fn cost(&self) -> usize {
        self.run.setup.inputs.len().min(MOST_POINTS) * self.run.setup.spec.head.size()
    }

    /// The loss at many places, estimated from a sample where there are many points.
    pub fn losses(&self, places: &[Point]) -> Vec<f64> {
        let setup = &self.run.setup;
        if setup.data.terrain.is_some() {
            return places.iter().map(|&place| self.loss_at(place)).collect();
        }
        let per_output = setup.inputs.features() + 1;
        let mut others = self.bottom.to_vec();
        self.axes.iter().for_each(|&weight| others[weight] = 0.0);
        let [first, second] = self.axes.map(|weight| weight / per_output);
        let mut sums = vec![0.0; places.len()];
        for (row, stands_for) in self.sample() {
            let x = setup.inputs.x(row);
            let target = setup.inputs.target(row);
            let without: Vec<f64> = others.chunks(per_output).map(|neuron| weighted_sum(neuron, x)).collect();
            let [along, up] = self
                .axes
                .map(|weight| if weight % per_output == 0 { 1.0 } else { x[weight % per_output - 1] });
            let mut scores = without.clone();
            for (sum, w) in sums.iter_mut().zip(places) {
                scores[second] = without[second];
                scores[first] = without[first] + w.x * along;
                scores[second] += w.y * up;
                *sum += stands_for * setup.weight_of(target) * setup.spec.head.contribution(&scores, target);
            }
        }
        sums.into_iter().map(|sum| setup.spec.head.loss_from(sum)).collect()
    }

    /// Rows, each with the number of points that it stands for.
    fn sample(&self) -> Vec<(usize, f64)> {
        let inputs = &self.run.setup.inputs;
        let mut rows: Vec<usize> = (0..inputs.len()).collect();
        let Some(end) = self.run.known_end().filter(|_| rows.len() > MOST_POINTS) else {
            return inputs.sample_of(rows, MOST_POINTS);
        };
        rows.select_nth_unstable_by(HARDEST, |&a, &b| end.contributions[b].total_cmp(&end.contributions[a]));
        let hardest = &rows[..HARDEST];
        let mut is_hard = vec![false; inputs.len()];
        hardest.iter().for_each(|&row| is_hard[row] = true);
        let others = inputs.sample_of((0..inputs.len()).filter(|&row| !is_hard[row]), MOST_POINTS - HARDEST);
        hardest.iter().map(|&row| (row, 1.0)).chain(others).collect()
    }

    fn draw_contours(&self, scene: &mut Scene, frame: Frame) {
        let cells_across = match self.cost() {
            0..=50 => 72.0,
            51..=1000 => 36.0,
            _ => 18.0,
        };
        // Where the loss is undefined, it counts as too high for any contour.
        let depth = |loss: f64| if loss.is_finite() { -loss } else { -1e300 };
        let grid = Grid::new(frame.area, frame.area.width() / cells_across);
        let depths: Vec<f64> = self.losses(&grid.places_in(frame)).into_iter().map(depth).collect();
        let order = ascending(&depths);
        let mut last_level = f64::NEG_INFINITY;
        for step in (1..=LEVELS).rev() {
            // Areas that grow with the square of the step give evenly spaced rings round a minimum.
            let inside = order.len() * step * step / ((LEVELS + 1) * (LEVELS + 1));
            let level = depths[order[order.len() - 1 - inside]];
            if level > last_level {
                let rings: Vec<_> =
                    grid.rings(&depths, level).iter().map(|ring| simplified(ring, UNSEEN)).collect();
                scene.fill_rings(&rings, Ink::series(1).faded(0.05));
                rings.iter().for_each(|ring| scene.path(ring, Ink::series(1).faded(0.45), 1.0));
            }
            last_level = level;
        }
    }

    /// Other runs of the same rule on the same inputs descend the same landscape.
    fn is_shared_with(&self, other: &Run) -> bool {
        let own = &self.run.setup;
        other.setup.spec.rule() == own.spec.rule()
            && other.setup.spec.head == own.spec.head
            && other.setup.inputs == own.inputs
            && other.setup.class_weights == own.class_weights
    }
}

/// The layout's handle is the start of the path.
pub fn draw(
    scene: &mut Scene,
    subject: Subject,
    run: &Run,
    shown: &Snapshot,
    reading: Option<Point>,
) -> Option<Layout> {
    let landscape = Landscape::new(run, subject.view)?;
    let shared = subject.session.runs.iter().filter(|other| landscape.is_shared_with(other));
    let worlds = shared.filter_map(|other| Some(Landscape::new(other, subject.view)?.world(subject.view)));
    let corners: Vec<Point> = worlds.flat_map(Rect::corners).collect();
    let covered = Rect::new(extent(corners.iter().map(|at| at.x)), extent(corners.iter().map(|at| at.y)));
    let frame = Frame { area: scene.plot_area(26.0), world: covered };
    let world = if landscape.pulls() == [1.0; 2] { frame.true_to_scale().world } else { covered };
    let frame = scene.linear_axes(world, [subject.label(0), subject.label(1)]);
    landscape.draw_contours(scene, frame);
    let start = landscape.place_of(&run.log.curve[0].output_neurons);
    let layout = Layout { frame, plane: None, handles: vec![start], snap: frame.snap() };
    if subject.request.concealed {
        scene.handle(frame.to_screen(start), Ink::TEXT);
        return Some(layout);
    }

    let mut lines = Vec::new();
    for (index, other) in subject.session.runs.iter().enumerate() {
        if landscape.is_shared_with(other) {
            let path = frame.all_to_screen(landscape.path_of(other));
            if index != subject.picked {
                scene.dashed(&path, Ink::series(index).solid(), 2.0, series_dashes(index));
            }
            lines.push(subject.line(index, vec![path]));
        }
    }
    if lines.len() > 1 {
        scene.name_lines(&lines, &mut vec![Rect::around(frame.to_screen(start), 12.0, 12.0)]);
    }
    let whole = frame.all_to_screen(landscape.path_of(run));
    let [past, future] = landscape.past_and_future(shown).map(|path| frame.all_to_screen(path));
    let (ink, dashes) = (Ink::series(subject.picked), series_dashes(subject.picked));
    scene.dashed(&future, ink.faded(0.5), 1.5, dashes);
    scene.dashed(&past, ink.solid(), 2.0, dashes);
    for (step, &at) in whole.iter().enumerate().take(DOTTED_STEPS + 1) {
        scene.disc(at, 2.5, ink.faded(if step < past.len() { 1.0 } else { 0.5 }));
    }
    if let Some(terrain) = &run.setup.data.terrain {
        let (_, gradient) = terrain.at(&shown.weights);
        let uphill = future[0].moved(gradient[0], -gradient[1]);
        let steepness = length(&gradient) / length(&terrain.at(&run.log.curve[0].output_neurons).1);
        if steepness > LEVEL {
            scene.arrow(future[0], future[0].towards(uphill, ARROW / future[0].distance(uphill)), "∇f");
        }
    }
    scene.handle(whole[0], Ink::TEXT);
    scene.disc(future[0], 6.5, Ink::PAPER.solid());
    scene.disc(future[0], 5.0, Ink::TEXT.solid());
    if let Some(reading) = reading {
        scene.cross(frame.to_screen(reading), 4.5, Ink::WARNING);
    }
    Some(layout)
}

//! The plane through the data that the plot shows: two features, with the others held at their means.

use super::axes::padded;
use super::{Frame, Subject};
use crate::data::Dataset;
use crate::geometry::{Linear, Point, Rect, point};
use crate::math::extent;
use crate::math::lanes::{LANES, Lanes, flat, pack};
use crate::model::kernel::Kernel;
use crate::model::{Network, Rule};
use crate::train::Setup;

pub struct Plane {
    pub axes: [usize; 2],
    pub held: Vec<f64>,
    /// With a single feature, the vertical axis is the output, and these are the classes' targets.
    pub heights: Option<[f64; 2]>,
}

impl Plane {
    pub(super) fn new(subject: Subject) -> Self {
        let data = subject.session.experiment.data();
        let mut held = vec![0.0; data.features()];
        if data.features() > 2 {
            data.iter().for_each(|(x, _)| crate::math::add_scaled(&mut held, 1.0 / data.len() as f64, x));
        }
        let chosen = subject.view.axes.filter(|[a, b]| a != b && *a.max(b) < data.features());
        let picked = subject.session.experiment.document().models.get(subject.picked);
        let low = if picked.is_some_and(|model| model.gives_probability()) { 0.0 } else { -1.0 };
        let single = data.features() == 1;
        Self {
            axes: chosen.unwrap_or([0, usize::from(!single)]),
            held,
            heights: single.then_some([1.0, low]),
        }
    }

    pub fn project(&self, x: &[f64], class: f64) -> Point {
        point(
            x[self.axes[0]],
            self.heights.map_or(x[self.axes[1]], |heights| heights[usize::from(class < 0.0)]),
        )
    }

    pub fn lift(&self, p: Point) -> Vec<f64> {
        let mut x = self.held.clone();
        x[self.axes[1]] = p.y;
        x[self.axes[0]] = p.x;
        x
    }

    /// A neuron's z on this plane.
    pub fn restrict(&self, weights: &[f64]) -> Linear {
        let constant = crate::model::neuron::weighted_sum(weights, &self.lift(point(0.0, 0.0)));
        let y = if self.heights.is_some() { 0.0 } else { weights[self.axes[1] + 1] };
        Linear { constant, x: weights[self.axes[0] + 1], y }
    }

    /// The part to show: the points with some air, and the view's own bounds.
    pub(super) fn world(&self, subject: Subject, data: &Dataset, reach: Point) -> Rect {
        let ranges = [0, 1].map(|i| {
            let (low, high) = extent(data.column(self.axes[i]));
            let reach = [reach.x, reach.y][i].min(high - low);
            let Some(bounds) = subject.view.bounds else { return padded((low - reach, high + reach), 0.1) };
            // The plot only grows once a point is about to leave it.
            let (from, to) = (bounds[2 * i], bounds[2 * i + 1]);
            let (edge, air) = (0.02 * (to - from), 0.15 * (to.max(high) - from.min(low)));
            padded(
                (
                    if low < from + edge { low - air } else { from },
                    if high > to - edge { high + air } else { to },
                ),
                0.0,
            )
        });
        Rect::new(ranges[0], self.heights.map_or(ranges[1], |[high, low]| padded((low, high), 0.3)))
    }

    /// Runs the network at places on the screen, and hands over each sixteen places' neurons.
    pub fn scan(
        &self,
        setup: &Setup,
        scaled: &Network,
        frame: Frame,
        places: &[Point],
        mut take: impl FnMut(&[Lanes], usize),
    ) {
        let mut kernel = Kernel::new(&scaled.architecture);
        let weights = pack(&scaled.weights);
        let mut x = self.held.clone();
        for (lanes, value) in kernel.inputs().iter_mut().zip(setup.inputs_for(&x)) {
            *lanes = Lanes::all(value as f32);
        }
        for chunk in places.chunks(LANES) {
            for (lane, &place) in chunk.iter().enumerate() {
                let p = frame.to_world(place);
                (x[self.axes[1]], x[self.axes[0]]) = (p.y, p.x);
                let extras =
                    setup.model.extras().iter().enumerate().map(|(e, extra)| (x.len() + e, extra.value(&x)));
                for (input, value) in self.axes.into_iter().map(|axis| (axis, x[axis])).chain(extras) {
                    kernel.inputs()[input].values_mut()[lane] = setup.scaling.scale(input, value) as f32;
                }
            }
            kernel.forward(flat(&weights));
            take(kernel.neurons(), chunk.len());
        }
    }
}

/// A neuron's values as f64, with anything that overflowed read as 0.
pub fn readable(neuron: &Lanes, count: usize) -> impl Iterator<Item = f64> {
    neuron.values()[..count].iter().map(|&value| if value.is_finite() { f64::from(value) } else { 0.0 })
}

/// The scores at which the shading deepens, each with its opacity. With `graded`, they are where
/// the probability passes 0.6, 0.7, 0.8 and 0.9.
pub fn shading_levels(setup: &Setup, graded: bool) -> Vec<(f64, f64)> {
    let model = &setup.model;
    if !graded || matches!(model.rule(), Some(Rule::Perceptron | Rule::Adaline)) {
        return vec![(0.0, 0.1)];
    }
    let through_sigmoid = model.gives_probability() || model.neighbourhood.is_some();
    let score = |p: f64| if through_sigmoid { libm::log(p / (1.0 - p)) } else { 2.0 * p - 1.0 };
    [0.5, 0.6, 0.7, 0.8, 0.9].map(|p| (score(p), if p == 0.5 { 0.08 } else { 0.035 })).to_vec()
}

//! The certified method's loss in many dimensions: ln(1 + Σ e^(δ − margin)), with the lowest margins that
//! intervals allow. What is trained is then what is proved.

use super::goal::Separation;
use super::radii::FirstRadii;
use super::regime::Regime;
use super::tile::Tile;
use crate::math::lanes::{LANES, Lanes, flat_mut};
use crate::model::kernel::{IntervalKernel, Kernel};
use crate::model::margin::log_loss_of;

/// What is added to an activation's slope at the start of a run.
const LEAK: f32 = 0.12;

/// How the gradient departs from that of the loss: it is taken of ln(1 + Σ e^(sharpness·(level − margin))).
#[derive(Clone, Copy)]
pub struct Emphasis {
    level: f32,
    sharpness: f32,
    leak: f32,
}

impl Emphasis {
    /// `smallest_margin` is that of the last iteration, and `progress` runs from 0 to 1.
    pub fn new(goal: &Separation, smallest_margin: f32, progress: f32) -> Self {
        let leak = LEAK * (1.0 - progress);
        // The largest size depends on the hardest points alone, so the others count by how near they come to those.
        if goal.heeds_only_the_hardest() {
            Self { level: smallest_margin - 1.0, sharpness: 2.0, leak }
        } else {
            Self { level: goal.delta as f32, sharpness: 1.0, leak }
        }
    }
}

pub struct Bound<'a> {
    goal: &'a Separation,
    intervals: IntervalKernel,
    radii: FirstRadii<'a>,
    /// For each margin: how fast the loss falls as it rises.
    pushes: Vec<Lanes>,
}

impl<'a> Bound<'a> {
    pub fn new(regime: &'a Regime, goal: &'a Separation, kernel: &Kernel) -> Self {
        let intervals = IntervalKernel::new(kernel);
        Self { goal, pushes: intervals.margins.clone(), intervals, radii: FirstRadii::new(regime, goal) }
    }

    /// Begins a batch. Returns the work that this and [`Self::finish`] take.
    pub fn prepare(&mut self, tile: &Tile, weights: &[f32], size: f32) -> usize {
        self.intervals.prepare(&tile.kernel, weights);
        self.radii.prepare(weights, size);
        self.radii.cost()
    }

    pub fn loss(&mut self, tile: &mut Tile, weights: &[f32]) -> [f64; LANES] {
        self.go_forward(tile, weights, 0.0);
        std::array::from_fn(|lane| {
            let margins: Vec<f64> =
                self.intervals.margins.iter().map(|all| f64::from(all.values()[lane])).collect();
            log_loss_of(&margins, self.goal.delta).0
        })
    }

    /// Adds the gradient to the kernel. Returns the smallest margin.
    pub fn learn(&mut self, tile: &mut Tile, weights: &[f32], emphasis: Emphasis) -> Lanes {
        let Emphasis { level, sharpness, leak } = emphasis;
        self.go_forward(tile, weights, leak);
        let margins = &self.intervals.margins;
        let smallest = margins.iter().fold(margins[0], |smallest, &margin| smallest.min(margin));

        // Every exponent is measured from the largest, so that nothing overflows.
        let lowest = smallest.min(Lanes::all(level));
        let mut sum = ((lowest - level) * sharpness).exp();
        for (push, &margin) in self.pushes.iter_mut().zip(margins) {
            *push = ((lowest - margin) * sharpness).exp();
            sum += *push;
        }
        for push in &mut self.pushes {
            // Adding and taking away rounds a tiny push to zero, since processors are slow on subnormal numbers.
            *push = ((*push / sum + 1e-3) - 1e-3) * tile.weight();
        }

        if self.pushes.iter().any(|push| push.any_positive()) {
            let (kernel, wanted) = tile.kernel_and_wanted();
            self.radii.accumulate(self.intervals.backward(kernel, weights, wanted, &self.pushes));
        }
        smallest
    }

    /// Ends a batch, and hands over its gradient.
    pub fn finish(&mut self, tile: &mut Tile, weights: &[f32], gradient: &mut [Lanes]) {
        self.intervals.finish(&mut tile.kernel, weights);
        tile.kernel.take_gradient(gradient);
        self.radii.finish(weights, flat_mut(gradient));
    }

    fn go_forward(&mut self, tile: &mut Tile, weights: &[f32], leak: f32) {
        let first_radii = self.radii.of(tile, weights);
        let (kernel, wanted) = tile.kernel_and_wanted();
        self.intervals.forward(kernel, weights, first_radii, wanted, leak);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::lanes::{flat, pack};
    use crate::math::{random, uniform};
    use crate::model::Network;
    use crate::model::intervals::lowest_margins;
    use crate::train::network::store::Rows;
    use crate::{Experiment, finish};
    use serde_json::{Value, json};

    const EPSILON: f64 = 0.1;

    fn assert_kernel_agrees(data: Value, model: Value) {
        let document = json!({ "version": 1, "data": data, "models": [model] });
        let session = finish(Experiment::parse(&document.to_string()).unwrap().train());
        let (run, shown) = session.model(0).unwrap();
        let regime = &run.network().unwrap().regime;
        let goal = regime.separation().unwrap();
        let total_loss = |weights: Vec<f64>| -> f64 {
            let network = run.setup.in_own_units(&Network { weights, ..shown.scaled.clone() });
            let margins = |(x, class)| {
                lowest_margins(&network, x, class, goal.shapes.axes_of(class), goal.shapes.norm, EPSILON)
            };
            run.setup.data.classified().map(|point| log_loss_of(&margins(point), goal.delta).0).sum()
        };

        let weights = pack(&regime.start);
        let mut gradient = weights.clone();
        let mut tile = Tile::new(regime);
        let mut bound = Bound::new(regime, goal, &tile.kernel);
        tile.load(Rows::From(0));
        bound.prepare(&tile, flat(&weights), 1.0);
        let loss: f64 = bound.loss(&mut tile, flat(&weights))[..run.setup.data.len()].iter().sum();
        assert!((loss / total_loss(regime.start.clone()) - 1.0).abs() < 1e-5, "{model}");
        bound.learn(&mut tile, flat(&weights), Emphasis { leak: 0.0, ..Emphasis::new(goal, 0.0, 0.0) });
        bound.finish(&mut tile, flat(&weights), &mut gradient);
        for (position, &found) in flat(&gradient)[..regime.start.len()].iter().enumerate() {
            let nudged = |step: f64| {
                let mut weights = regime.start.clone();
                weights[position] += step;
                total_loss(weights)
            };
            let slope = (nudged(1e-7) - nudged(-1e-7)) / 2e-7;
            assert!(
                (f64::from(found) - slope).abs() < 2e-4 * slope.abs().max(1.0),
                "{model}: {found}, {slope}"
            );
        }
    }

    #[test]
    fn the_kernel_has_the_loss_and_the_slopes_of_the_plain_version() {
        let mut random = random(1, 0);
        let features: Vec<Vec<f64>> =
            (0..12).map(|_| (0..7).map(|_| uniform(&mut random)).collect()).collect();
        let labelled = |classes: &[f64]| -> Vec<Vec<f64>> {
            features
                .iter()
                .zip(classes.iter().cycle())
                .map(|(x, &class)| [x.clone(), vec![class]].concat())
                .collect()
        };
        let tables = [
            json!({ "points": labelled(&[1.0, -1.0]) }),
            json!({ "task": "classes", "points": labelled(&[0.0, 1.0, 2.0]) }),
        ];
        let variants = [
            (json!([5]), json!([]), json!({ "epsilon": EPSILON, "shape": "scatter", "perClass": true })),
            (json!([4, 3, 3]), json!([]), json!({ "epsilon": EPSILON, "shape": "box", "angle": 20 })),
            (json!([3, 2]), json!(["x1*x2", "sin x1"]), json!({ "epsilon": EPSILON })),
        ];
        for activation in ["tanh", "sigmoid", "relu", "softsign", "identity"] {
            for (data, (hidden, extras, neighbourhood)) in
                tables.iter().flat_map(|data| variants.iter().map(move |variant| (data, variant)))
            {
                let model = json!({ "kind": "network", "hidden": hidden, "activation": activation, "extraInputs": extras,
                    "neighbourhood": neighbourhood, "maxIterations": 0 });
                assert_kernel_agrees(data.clone(), model);
            }
        }
    }
}

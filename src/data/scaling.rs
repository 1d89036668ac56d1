//! The z-score: each input minus its mean, divided by its standard deviation (with n − 1).

use super::{Dataset, Target, Task};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Scaling {
    pub means: Vec<f64>,
    pub spreads: Vec<f64>,
}

impl Scaling {
    /// The z-score of `data` if `on`, and otherwise a scaling that changes nothing.
    pub fn new(data: &Dataset, on: bool) -> Self {
        let mut scaling = Self { means: vec![0.0; data.features()], spreads: vec![1.0; data.features()] };
        if !on || data.is_empty() {
            return scaling;
        }
        let count = data.len() as f64;
        let mut extents = vec![(f64::INFINITY, f64::NEG_INFINITY); data.features()];
        for (x, _) in data.iter() {
            for ((low, high), &value) in extents.iter_mut().zip(x) {
                (*low, *high) =
                    (if value < *low { value } else { *low }, if value > *high { value } else { *high });
            }
        }
        // Measuring from the lowest value, in units of the range, keeps tiny and far-off data exact.
        let sums = column_sums(data, |i, value| value - extents[i].0);
        scaling.means = extents.iter().zip(sums).map(|((low, _), sum)| low + sum / count).collect();
        let range = |i: usize| extents[i].1 - extents[i].0;
        let squares = column_sums(data, |i, value| {
            let deviation = (value - scaling.means[i]) / range(i);
            deviation * deviation
        });
        // A constant column becomes zeros and keeps the spread 1.
        for i in (0..data.features()).filter(|&i| range(i) > 1e-200) {
            scaling.spreads[i] = range(i) * (squares[i] / (count - 1.0)).sqrt();
        }
        scaling
    }

    #[inline(always)]
    pub fn scale(&self, input: usize, value: f64) -> f64 {
        (value - self.means[input]) / self.spreads[input]
    }

    pub fn apply(&self, x: &[f64]) -> Vec<f64> {
        x.iter().enumerate().map(|(input, &value)| self.scale(input, value)).collect()
    }

    pub fn apply_all(&self, mut data: Dataset) -> Dataset {
        for row in data.values.chunks_exact_mut(data.features) {
            for (input, value) in row.iter_mut().enumerate() {
                *value = self.scale(input, *value);
            }
        }
        data
    }

    /// Turns the targets, which are numbers, into z-scores. Returns their scaling, as that of one input.
    pub fn apply_to_targets(data: &mut Dataset) -> Self {
        let values = data.numbers().collect();
        let column = Dataset { task: Task::Number, features: 1, values, targets: data.targets.clone() };
        let scaling = Self::new(&column, true);
        data.targets = column.values.iter().map(|&number| Target::Number(scaling.scale(0, number))).collect();
        scaling
    }

    /// The value that [`Self::scale`] turns into `scaled`.
    pub fn restore(&self, input: usize, scaled: f64) -> f64 {
        self.means[input] + self.spreads[input] * scaled
    }

    /// Turns one neuron's `[w0, w1, …]` for scaled inputs into weights for the data's own units.
    pub fn own_weights(&self, weights: &[f64]) -> Vec<f64> {
        let mut own = weights.to_vec();
        for input in 0..own.len() - 1 {
            own[input + 1] /= self.spreads[input];
            own[0] -= own[input + 1] * self.means[input];
        }
        own
    }
}

/// Goes row by row, which is far quicker on a wide table than column by column.
fn column_sums(data: &Dataset, term: impl Fn(usize, f64) -> f64) -> Vec<f64> {
    let mut sums = vec![0.0; data.features()];
    for (x, _) in data.iter() {
        for i in 0..x.len() {
            sums[i] += term(i, x[i]);
        }
    }
    sums
}

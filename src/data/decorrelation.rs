//! Gram–Schmidt on the inputs: each becomes the z-score of what the earlier ones leave unexplained.
//! That makes the bowl of the squared loss round.
//!
//! High powers of x differ by less than rounding. So power k is never formed: the z-score of x times input
//! k − 1 stands in for it, and leaves the same remainder (Arnoldi's method).

use super::{Dataset, Scaling};
use crate::math::products::{add_all_scaled, all_dots};
use crate::math::{ROUNDING, add_scaled, dot};
use crate::pace;

/// A remainder with a smaller standard deviation is rounding noise, and its input becomes zeros.
const NOISE: f64 = 1e-11;
/// The rows that are worked on at a time.
const TOGETHER: usize = 16;

#[derive(Clone, Debug)]
struct Remainder {
    /// How much of the constant 1, and of each earlier input, is taken away.
    shares: Vec<f64>,
    /// 1 over the standard deviation of what is left, or 0.
    stretch: f64,
    /// The finished input as `[w0, w1, …]` on the z-scores, or on the powers of x's z-score. It ends with its own.
    weights: Vec<f64>,
}

#[derive(Clone, Debug)]
pub struct Decorrelation {
    of_powers: bool,
    remainders: Vec<Remainder>,
}

impl Decorrelation {
    /// `data` holds the z-scores that `scaling` gave, and is returned decorrelated.
    pub async fn fit(mut data: Dataset, scaling: &Scaling, of_powers: bool) -> (Self, Dataset) {
        let mut decorrelation = Self { of_powers, remainders: Vec::new() };
        let width = data.features();
        let count = data.len().max(1) as f64;
        let freedom = (count - 1.0).max(1.0);
        for input in 0..width {
            let mut shares = vec![0.0; input + 1];
            // The second pass takes away what rounding left in the first.
            for _pass in 0..2 {
                let mut products = vec![0.0; input + 1];
                for rows in data.values.chunks(TOGETHER * width) {
                    let left = decorrelation.left_of(rows, width, &shares);
                    let terms = left.iter().zip(rows.chunks_exact(width));
                    terms.clone().for_each(|(left, _)| products[0] += left / count);
                    add_all_scaled(&mut products[1..], terms.map(|(left, row)| (left / freedom, row)));
                    pace::spend(TOGETHER * (input + 20)).await;
                }
                add_scaled(&mut shares, 1.0, &products);
            }

            let mut squares = 0.0;
            for rows in data.values.chunks_mut(TOGETHER * width) {
                let left = decorrelation.left_of(rows, width, &shares);
                for (row, left) in rows.chunks_exact_mut(width).zip(left) {
                    row[input] = left;
                    squares += left * left;
                }
                pace::spend(TOGETHER * (input + 20)).await;
            }
            let spread = (squares / freedom).sqrt();
            let mut weights = decorrelation.weights_of(&shares);
            let noise = if of_powers { 0.0 } else { rounding_in(&weights, scaling) };
            let stretch = if spread > NOISE.max(noise) { 1.0 / spread } else { 0.0 };
            data.values
                .iter_mut()
                .skip(input)
                .step_by(width)
                .for_each(|value| *value = beside(1.0, *value * stretch));
            weights.iter_mut().for_each(|weight| *weight *= stretch);
            decorrelation.remainders.push(Remainder { shares, stretch, weights });
        }
        (decorrelation, data)
    }

    /// `inputs` holds one point's z-scores.
    pub fn apply(&self, mut inputs: Vec<f64>) -> Vec<f64> {
        for (input, remainder) in self.remainders.iter().enumerate() {
            let left =
                self.whole(&inputs, input) - remainder.shares[0] - dot(&remainder.shares[1..], &inputs);
            inputs[input] = beside(1.0, left * remainder.stretch);
        }
        inputs
    }

    /// Turns `[w0, w1, …]` for the decorrelated inputs into weights for what they were made from.
    pub fn undo(&self, weights: &[f64]) -> Vec<f64> {
        let mut undone = vec![0.0; self.remainders.len() + 1];
        undone[0] = weights[0];
        for (remainder, &weight) in self.remainders.iter().zip(&weights[1..]) {
            add_scaled(&mut undone, weight, &remainder.weights);
        }
        let size = weights.iter().fold(0.0, |largest: f64, weight| largest.max(weight.abs()));
        undone.into_iter().map(|weight| beside(size, weight)).collect()
    }

    /// An input before anything is taken from it. The inputs before it are finished.
    fn whole(&self, row: &[f64], input: usize) -> f64 {
        if self.of_powers && input > 0 { row[0] * row[input - 1] } else { row[input] }
    }

    /// What `shares` leave of the next input, in each of some rows.
    fn left_of(&self, rows: &[f64], width: usize, shares: &[f64]) -> [f64; TOGETHER] {
        let mut left = [0.0; TOGETHER];
        if shares.iter().any(|&share| share != 0.0) {
            all_dots(rows, width, &[&shares[1..]], &mut left);
        }
        for (left, row) in left.iter_mut().zip(rows.chunks_exact(width)) {
            *left = self.whole(row, shares.len() - 1) - shares[0] - *left;
        }
        left
    }

    /// [`Self::left_of`] again, on the inputs' weights in place of their values.
    fn weights_of(&self, shares: &[f64]) -> Vec<f64> {
        let input = shares.len() - 1;
        let mut weights = vec![0.0; input + 2];
        if self.of_powers && input > 0 {
            let first = &self.remainders[0].weights;
            let previous = &self.remainders[input - 1].weights;
            add_scaled(&mut weights, first[0], previous);
            add_scaled(&mut weights[1..], first[1], previous);
        } else {
            weights[input + 1] = 1.0;
        }
        weights[0] -= shares[0];
        for (earlier, share) in self.remainders.iter().zip(&shares[1..]) {
            add_scaled(&mut weights, -share, &earlier.weights);
        }
        weights
    }
}

/// 0 for a value that is only the rounding of numbers of this size.
fn beside(size: f64, value: f64) -> f64 {
    if value.abs() < ROUNDING * size { 0.0 } else { value }
}

/// How much a weighted sum of z-scores owes to the last digits of the data. Far from zero, those are coarse.
fn rounding_in(weights: &[f64], scaling: &Scaling) -> f64 {
    let offsets = scaling.means.iter().zip(&scaling.spreads).map(|(mean, spread)| mean / spread);
    4.0 * f64::EPSILON
        * weights[1..].iter().zip(offsets).map(|(weight, offset)| (weight * offset).abs()).sum::<f64>()
}

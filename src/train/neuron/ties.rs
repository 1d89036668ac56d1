//! Keeps a weight at exactly 0 for as long as it is 0 on paper.
//!
//! The quick [`super::sums`] leave rounding where their terms cancel. Beside a weight of any size that is lost again,
//! so only the sums for weights that are 0 need a second look.

use crate::math::{ROUNDING, Sum};
use crate::model::rules::{add_to_sums, weighted_sum};
use crate::pace;
use crate::train::Setup;
use std::ops::Range;

pub struct Ties {
    /// For each weight, the most that rounding can leave of its sum.
    doubts: Vec<f64>,
}

impl Ties {
    pub async fn new(setup: &Setup) -> Self {
        let inputs = &setup.inputs;
        let mut sizes = vec![0.0; inputs.features() + 1];
        for (x, target) in inputs.iter() {
            for (size, x) in sizes.iter_mut().zip([1.0].iter().chain(x)) {
                *size += setup.weight_of(target) * x.abs();
            }
            pace::spend(x.len() + 10).await;
        }
        let largest_target = inputs.numbers().map(f64::abs).reduce(f64::max).unwrap_or(1.0);
        let share = largest_target * (ROUNDING + f64::EPSILON * inputs.len() as f64);
        Self {
            doubts: sizes.iter().map(|size| share * size).collect::<Vec<_>>().repeat(setup.spec.head.size()),
        }
    }

    #[inline(always)]
    fn is_in_doubt(&self, j: usize, weight: f64, sum: f64) -> bool {
        weight == 0.0 && sum != 0.0 && sum.abs() < self.doubts[j]
    }

    #[inline(always)]
    pub fn may_be_among(&self, weights: &[f64], sums: &[f64]) -> bool {
        (0..sums.len()).any(|j| self.is_in_doubt(j, weights[j], sums[j]))
    }

    /// Replaces each sum that may be only rounding by what it is on paper.
    #[inline(always)]
    pub fn settle(&self, weights: &[f64], sums: &mut [f64], on_paper: impl Fn(usize) -> f64) {
        for (j, sum) in sums.iter_mut().enumerate() {
            if self.is_in_doubt(j, weights[j], *sum) {
                *sum = on_paper(j);
            }
        }
    }
}

pub async fn sums_on_paper(setup: &Setup, weights: &[f64], rows: Range<usize>) -> Vec<Sum> {
    let width = setup.inputs.features() + 1;
    let mut sums = vec![Sum::ZERO; weights.len()];
    let mut scores = Vec::new();
    for (x, target) in setup.inputs.iter().take(rows.end).skip(rows.start) {
        scores.clear();
        scores.extend(weights.chunks(width).map(|neuron| weighted_sum(neuron, x)));
        for (term, sums) in setup.spec.head.terms(&scores, target).zip(sums.chunks_mut(width)) {
            add_to_sums(sums, Sum::of(setup.weight_of(target) * term.downhill()), x);
        }
        pace::spend(4 * weights.len() + 50).await;
    }
    sums
}

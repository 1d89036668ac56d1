//! Chooses η anew for each step. No fixed η suits data with a far point: the loss curves sharply while that
//! point is near the boundary, and gently once it is not.

use super::scores;
use super::sums::sum_over_points;
use crate::math::{add_scaled, dot, round_significant};
use crate::model::Loss;
use crate::train::Setup;
use std::sync::LazyLock;

/// The share of what the gradient promises that a step must deliver (Armijo's condition).
const SUFFICIENT: f64 = 0.3;
const LOWEST_RUNG: i32 = -150;
const HIGHEST_RUNG: i32 = 36;
/// A fall of less than this share of the loss is lost in the rounding of its sum.
pub const UNSEEN: f64 = 1e-14;
/// Within this share of the loss, rounding may decide a trial, and only the step itself can tell.
const CLOSE: f64 = 1e-10;

/// …, 0.5, 1, 2, 5, 10, …, where rung 0 is 1.
fn rate_on(rung: i32) -> f64 {
    static LADDER: LazyLock<Vec<f64>> = LazyLock::new(|| {
        let rate =
            |rung: i32| [1.0, 2.0, 5.0][rung.rem_euclid(3) as usize] * libm::exp10(rung.div_euclid(3).into());
        (LOWEST_RUNG..=HIGHEST_RUNG).map(|rung| round_significant(rate(rung), 1)).collect()
    });
    LADDER[(rung - LOWEST_RUNG) as usize]
}

/// At a kink no step along the gradient may lower the loss. This η comes nearest to the `lowest` point instead, which on
/// a convex loss always lies on the downhill side.
pub fn aimed_at(lowest: &[f64], weights: &[f64], sums: &[f64]) -> Option<f64> {
    let rate = (dot(sums, lowest) - dot(sums, weights)) / dot(sums, sums);
    (rate.is_normal() && rate > 0.0).then(|| round_significant(rate, 2))
}

/// Where the steps of each length from some weights lead.
struct Line<'a> {
    start: &'a [f64],
    slopes: &'a [f64],
    /// Each score changes in proportion to η, so a trial step need not look at the features. Point by point, these are
    /// the scores and then their slopes. Left out for a loss that is not smooth.
    scores: Option<Vec<f64>>,
}

impl<'a> Line<'a> {
    async fn new(setup: &Setup, start: &'a [f64], slopes: &'a [f64]) -> Self {
        let scores = match scores::is_smooth(setup) {
            true => Some(scores::quickly(setup, &[start, slopes].concat()).await),
            false => None,
        };
        Self { start, slopes, scores }
    }

    /// The total after a step, but for rounding.
    async fn estimate(&self, setup: &Setup, rate: f64) -> Option<f64> {
        Some(scores::total(setup, &moved(self.scores.as_ref()?, setup.spec.head.size(), rate)).await)
    }

    async fn total_after(&self, setup: &Setup, rate: f64) -> f64 {
        let mut next = self.start.to_vec();
        add_scaled(&mut next, rate, self.slopes);
        sum_over_points(setup, &next, 0..setup.inputs.len(), &mut vec![0.0; next.len()]).await
    }
}

/// The scores after a step along [`Line::scores`].
fn moved(both: &[f64], outputs: usize, rate: f64) -> Vec<f64> {
    if outputs == 1 {
        return both.as_chunks().0.iter().map(|[z, slope]| z + rate * slope).collect();
    }
    let mut scores = Vec::with_capacity(both.len() / 2);
    for (start, slopes) in both.chunks_exact(2 * outputs).map(|own| own.split_at(outputs)) {
        scores.extend(start.iter().zip(slopes).map(|(z, slope)| z + rate * slope));
    }
    scores
}

/// The largest η on the ladder that lowers the loss enough. `sums` and `total` are those at `weights`.
pub async fn rate(setup: &Setup, weights: &[f64], sums: &[f64], total: f64) -> f64 {
    let steepness = dot(sums, sums);
    let line = Line::new(setup, weights, sums).await;
    let factor = setup.loss_factor();
    let doubt = CLOSE * (factor * total).abs();
    let lowers_enough = async |rung: i32| {
        let enough = factor * total - SUFFICIENT * rate_on(rung) * steepness;
        let next_total = match line.estimate(setup, rate_on(rung)).await {
            Some(estimate) if (factor * estimate - enough).abs() > doubt => estimate,
            _ => line.total_after(setup, rate_on(rung)).await,
        };
        next_total.is_finite() && factor * next_total <= enough
    };
    // The search starts near 4/n.
    let mut rung = (3.0 * libm::log10(4.0 / setup.inputs.len().max(1) as f64)).round() as i32;
    if !steepness.is_normal() {
        return rate_on(rung);
    }
    // Cross-entropy is convex, so every start leads to the same η. A parabola through one trial gives a near one.
    if setup.spec.head.loss() == Loss::CrossEntropy
        && let Some(estimate) = line.estimate(setup, rate_on(rung)).await
    {
        let promised = rate_on(rung) * steepness;
        let fall = factor * (total - estimate);
        let guess = rate_on(rung) * (1.0 - SUFFICIENT) * promised / (promised - fall);
        if guess.is_normal() && promised.min(guess * steepness) > doubt {
            rung = ((3.0 * libm::log10(guess)).floor() as i32).clamp(LOWEST_RUNG + 1, HIGHEST_RUNG);
        }
    }
    if lowers_enough(rung).await {
        while rung < HIGHEST_RUNG && lowers_enough(rung + 1).await {
            rung += 1;
        }
    } else {
        rung -= 1;
        // At the bottom of a typed loss, a smaller η would only be tested against rounding.
        let can_tell = |rung: i32| !setup.spec.is_typed() || rate_on(rung) * steepness > UNSEEN * total.abs();
        while rung > LOWEST_RUNG && can_tell(rung) && !lowers_enough(rung).await {
            rung -= 1;
        }
    }
    rate_on(rung)
}

//! Chooses η anew for each step. No fixed η suits data with a far point: the loss curves sharply while that
//! point is near the boundary, and gently once it is not.

use super::sums::sum_over_points;
use crate::math::{add_scaled, dot, round_significant};
use crate::train::Setup;
use std::sync::LazyLock;

/// The share of what the gradient promises that a step must deliver (Armijo's condition).
const SUFFICIENT: f64 = 0.3;
const LOWEST_RUNG: i32 = -150;
const HIGHEST_RUNG: i32 = 36;
/// A fall of less than this share of the loss is lost in the rounding of its sum.
pub const UNSEEN: f64 = 1e-14;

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

/// The largest η on the ladder that lowers the loss enough. `sums` and `total` are those at `weights`.
pub async fn rate(setup: &Setup, weights: &[f64], sums: &[f64], total: f64) -> f64 {
    let steepness = dot(sums, sums);
    let lowers_enough = async |rung: i32| {
        let mut next = weights.to_vec();
        add_scaled(&mut next, rate_on(rung), sums);
        let next_total =
            sum_over_points(setup, &next, 0..setup.inputs.len(), &mut vec![0.0; next.len()]).await;
        let factor = setup.loss_factor();
        next_total.is_finite()
            && factor * next_total <= factor * total - SUFFICIENT * rate_on(rung) * steepness
    };
    // The search starts near 4/n.
    let mut rung = (3.0 * libm::log10(4.0 / setup.inputs.len().max(1) as f64)).round() as i32;
    if !steepness.is_normal() {
        return rate_on(rung);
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

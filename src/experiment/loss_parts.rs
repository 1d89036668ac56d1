//! The loss, taken apart into what each point adds to it.

use crate::train::{Run, Snapshot};

/// The points beyond so many are counted together.
const MOST_PARTS: usize = 40;

/// The loss is `sum` / `divisor`.
pub struct LossParts {
    /// The largest, in the order of their rows: each row with its contribution times its class weight.
    pub parts: Vec<(usize, f64)>,
    /// What the other points and any copies add.
    pub rest: f64,
    pub sum: f64,
    pub divisor: f64,
}

impl LossParts {
    pub fn new(run: &Run, shown: &Snapshot) -> Self {
        let setup = &run.setup;
        let weighted = |(row, contribution): (usize, &f64)| {
            (row, contribution * setup.weight_of(setup.points.target(row)))
        };
        let mut parts: Vec<(usize, f64)> = shown.contributions.iter().enumerate().map(weighted).collect();
        if parts.len() > MOST_PARTS {
            parts.select_nth_unstable_by(MOST_PARTS, |a, b| b.1.total_cmp(&a.1));
            parts.truncate(MOST_PARTS);
            parts.sort_by_key(|&(row, _)| row);
        }
        // Neighbourhoods bring their own loss, which is never halved.
        let factor = if run.separation().is_some() { 1.0 } else { setup.spec.head.loss_from(1.0) };
        let divisor = setup.spec.divisor(setup.data.len()) as f64 / factor;
        let sum = shown.loss * divisor;
        let listed: f64 = parts.iter().map(|(_, part)| part).sum();
        let rest = if parts.len() < setup.data.len() { (sum - listed).max(0.0) } else { 0.0 };
        Self { parts, rest, sum, divisor }
    }
}

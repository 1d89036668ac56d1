//! Three sizes of neighbourhood: what the tangents claim, what is proved, and what is possible.

mod attack;
mod bounds;
mod ceiling;
mod cloud;
mod forest;
mod linear;
mod proof;
mod range;
mod region;
mod search;
mod sieve;
mod span;
mod touching;

pub use ceiling::{ceiling, median_touch};
pub use proof::{Bracket, CounterExample, Effort, Prover, Verdict};
pub use range::true_range;

use crate::data::Dataset;
use crate::math::extent;
use crate::model::linearised::Linearised;
use crate::model::margin::margins;
use crate::model::{Neighbourhoods, Network};
use crate::pace;

/// For each point, the largest ε at which the linearised test passes.
pub async fn claims(network: &Network, shapes: &Neighbourhoods, data: &Dataset) -> Vec<f64> {
    let mut claims = Vec::with_capacity(data.len());
    for (x, class) in data.classified() {
        let forward = network.forward(x);
        let margins = margins(class, forward.scores().len());
        let claim = |factors: &Vec<f64>| {
            Linearised::new(network, &forward, factors, shapes.axes_of(class), shapes.norm).claim()
        };
        claims.push(extent(margins.iter().map(claim)).0);
        pace::spend((1 + margins.len()) * network.architecture.cost()).await;
    }
    claims
}

pub fn safe_share(verdicts: &[Verdict]) -> f64 {
    verdicts.iter().filter(|&&verdict| verdict == Verdict::Safe).count() as f64 / verdicts.len() as f64
}

//! Three sizes of neighbourhood: what the tangents claim, what is proved, and what is possible.

mod bounds;
mod ceiling;
mod proof;
mod range;

pub use ceiling::Ceiling;
pub use proof::{Bracket, CounterExample, Prover, Verdict};
pub use range::true_range;

use crate::data::Dataset;
use crate::model::linearised::Linearised;
use crate::model::{Neighbourhoods, Network};
use crate::pace;

/// For each point, the largest ε at which the linearised test passes.
pub async fn claims(network: &Network, shapes: &Neighbourhoods, data: &Dataset) -> Vec<f64> {
    let mut claims = Vec::with_capacity(data.len());
    for (x, class) in data.classified() {
        claims.push(Linearised::new(network, x, shapes.axes_of(class), shapes.norm).claim(class));
        pace::spend(2 * network.architecture.cost()).await;
    }
    claims
}

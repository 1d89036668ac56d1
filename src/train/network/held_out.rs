//! The test points with their neighbourhoods.

use super::Margin;
use super::goal::Separation;
use crate::certify::{Prover, Verdict, safe_share};
use crate::data::Dataset;
use crate::model::{Head, Network};
use crate::pace;
use schemars::JsonSchema;
use serde::Serialize;

/// How the test points fare with neighbourhoods of the shown size, as shares of them.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct HeldOut {
    pub right: f64,
    /// Right, and proved to be so on the whole neighbourhood.
    pub certified: f64,
    /// Right, and a gradient search finds no wrong place in the neighbourhood.
    pub survived: f64,
}

impl HeldOut {
    pub async fn new(
        network: &Network,
        head: Head,
        goal: &Separation,
        shown: &Margin,
        test: &Dataset,
    ) -> Self {
        let mut right = 0;
        for (x, target) in test.iter() {
            right += usize::from(head.answer(network.forward(x).scores()) == target);
            pace::spend(network.architecture.cost()).await;
        }
        let verdicts = Prover::new(network, &goal.shapes, test, shown.effort).verdicts(shown.shown).await;
        let survivors = verdicts.iter().filter(|&&verdict| verdict != Verdict::Crosses).count();
        let count = test.len() as f64;
        Self {
            right: right as f64 / count,
            certified: safe_share(&verdicts),
            survived: survivors as f64 / count,
        }
    }
}

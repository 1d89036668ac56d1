//! The test points with their neighbourhoods.

use super::Margin;
use super::goal::Separation;
use crate::certify::{Prover, Verdict, safe_share};
use crate::data::{Dataset, Target};
use crate::model::Network;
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
    /// `network` is in the data's own units, and `answers` are its answers for the `test` points.
    pub async fn new(
        network: &Network,
        goal: &Separation,
        shown: &Margin,
        test: &Dataset,
        answers: &[Target],
    ) -> Self {
        let right = answers.iter().zip(test.targets()).filter(|(answer, target)| answer == target).count();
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

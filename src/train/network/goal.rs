//! What a network's training tries to achieve.

use crate::certify::{Effort, Prover, claims, safe_share};
use crate::data::{Class, Dataset};
use crate::model::{Neighbourhoods, Network, margin};
use schemars::JsonSchema;
use serde::Serialize;
use std::rc::Rc;

#[derive(Clone)]
pub enum Goal {
    /// Outputs close to the targets.
    Fit,
    /// Whole neighbourhoods on the right side.
    Separate(Separation),
}

/// How training finds the worst place in a neighbourhood.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Technique {
    /// The paper's estimate from the slope at the point.
    Tangents,
    /// Adversarial examples, which can cover a neighbourhood in few dimensions.
    Adversary,
    /// A bound that no place can be worse than.
    Intervals,
}

#[derive(Clone)]
pub struct Separation {
    pub technique: Technique,
    pub shapes: Rc<Neighbourhoods>,
    pub delta: f64,
    /// The size to train for. The paper's search starts from it.
    pub epsilon: f64,
    /// Whether the largest size is wanted, rather than this one.
    pub largest: bool,
    /// Whether training holds the size back while any neighbourhood fails.
    pub gives_way: bool,
    pub ceiling: f64,
    pub found_start: Option<FoundStart>,
}

/// Weights that get every point right, for data that training from the usual start does not separate.
#[derive(Clone)]
pub struct FoundStart {
    /// For the scaled inputs.
    pub weights: Vec<f64>,
    pub certified: f64,
}

impl Separation {
    /// Whether training keeps the checkpoint with the best certificate, which the paper's method does not.
    pub fn is_reviewed(&self) -> bool {
        self.technique != Technique::Tangents
    }

    pub fn heeds_only_the_hardest(&self) -> bool {
        self.technique == Technique::Intervals && self.gives_way
    }

    /// How good some weights in the data's own units are, where 1 leaves nothing to gain. May return 0 for ones that
    /// cannot beat `to_beat`.
    pub async fn merit(&self, network: &Network, data: &Dataset, to_beat: f64) -> f64 {
        let prover = Prover::new(network, &self.shapes, data, Effort::Quick).as_in_training();
        if self.largest {
            let claims = claims(network, &self.shapes, data).await;
            prover.certify(&claims, self.ceiling, to_beat * self.ceiling).await.proved / self.ceiling
        } else {
            safe_share(&prover.verdicts(self.epsilon).await)
        }
    }

    /// The loss of a point without its neighbourhood, and its derivative with respect to each score.
    pub fn loss_at_point(&self, scores: &[f64], class: Class) -> (f64, Vec<f64>) {
        match self.technique {
            Technique::Intervals => margin::log_loss(scores, class, self.delta),
            Technique::Adversary => margin::squared_shortfall(scores, class, self.delta),
            Technique::Tangents => margin::squared_shortfalls(scores, class, self.delta),
        }
    }
}

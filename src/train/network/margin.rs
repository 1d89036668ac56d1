//! How a network's weights stand with the neighbourhoods: claimed, certified, refuted and ceiling.

use super::goal::Separation;
use crate::certify::{CounterExample, Effort, Prover, Verdict, claims};
use crate::data::Dataset;
use crate::math::extent;
use crate::model::Network;
use crate::model::margin::margin;
use crate::pace;
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Debug)]
pub struct Margin {
    /// Infinite where the network is flat at every point.
    pub claimed: f64,
    pub certified: f64,
    pub ceiling: f64,
    /// The nearest wrongly classified place that was found.
    pub refuted_by: Option<CounterExample>,
    /// A wrongly classified place inside a neighbourhood of the claimed size.
    pub counter_example: Option<CounterExample>,
    /// The size that is drawn, and to which the verdicts apply.
    pub shown: f64,
    pub verdicts: Vec<Verdict>,
    pub effort: Effort,
}

impl Margin {
    /// Without a size to show, the certified one is shown.
    pub(super) async fn new(
        network: &Network,
        goal: &Separation,
        data: &Dataset,
        shown: Option<f64>,
        effort: Effort,
    ) -> Self {
        let claims = claims(network, &goal.shapes, data).await;
        let (claimed, _) = extent(claims.iter().copied());
        let prover = Prover::new(network, &goal.shapes, data, effort);
        // Some neighbourhood fails just above the ceiling, so looking there finds a counter-example.
        let proof = prover.certify(&claims, 1.01 * goal.ceiling, 0.0).await;
        let certified = proof.proved.min(goal.ceiling);
        let shown = shown.unwrap_or(certified);
        let verdicts = if certified > 0.0 && shown <= certified {
            vec![Verdict::Safe; data.len()]
        } else {
            prover.verdicts(shown).await
        };
        let counter_example = proof.refuted.clone().filter(|found| found.epsilon < 0.999 * claimed);
        let counter_example = counter_example.map(|found| further_in(found, network, data, claimed));
        Self {
            claimed,
            certified,
            ceiling: goal.ceiling,
            refuted_by: proof.refuted,
            counter_example,
            shown,
            verdicts,
            effort,
        }
    }

    /// From this size on, some neighbourhood is known to reach the wrong side.
    pub fn refuted(&self) -> f64 {
        self.refuted_by.as_ref().map_or(self.ceiling, |found| found.epsilon.min(self.ceiling))
    }

    /// The share of points whose neighbourhood of the shown size is proved safe.
    pub fn share(&self) -> f64 {
        safe_share(&self.verdicts)
    }
}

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
    pub async fn new(network: &Network, goal: &Separation, shown: &Margin, test: &Dataset) -> Self {
        let mut right = 0;
        for (x, class) in test.classified() {
            right += usize::from(margin(network.forward(x).scores(), class) > 0.0);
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

/// The nearest counter-example lies on the boundary itself. One further in is easier to believe.
fn further_in(found: CounterExample, network: &Network, data: &Dataset, claimed: f64) -> CounterExample {
    let x = data.x(found.row);
    let class = data.class(found.row);
    let stretched = |factor: f64| CounterExample {
        row: found.row,
        place: x.iter().zip(&found.place).map(|(x, place)| x + factor * (place - x)).collect(),
        epsilon: factor * found.epsilon,
    };
    let is_counter_example = |new: &CounterExample| {
        new.epsilon < claimed && margin(network.forward(&new.place).scores(), class) < 0.0
    };
    [1.5, 1.25, 1.1].into_iter().map(stretched).find(is_counter_example).unwrap_or(found.clone())
}

fn safe_share(verdicts: &[Verdict]) -> f64 {
    verdicts.iter().filter(|&&verdict| verdict == Verdict::Safe).count() as f64 / verdicts.len() as f64
}

/// How good a checkpoint of the certified method is, where 1 leaves nothing to gain. May return 0
/// for one that cannot beat `to_beat`.
pub(super) async fn merit(network: &Network, goal: &Separation, data: &Dataset, to_beat: f64) -> f64 {
    let prover = Prover::new(network, &goal.shapes, data, Effort::Quick);
    if goal.largest {
        let claims = claims(network, &goal.shapes, data).await;
        prover.certify(&claims, goal.ceiling, to_beat * goal.ceiling).await.proved / goal.ceiling
    } else {
        safe_share(&prover.verdicts(goal.epsilon).await)
    }
}

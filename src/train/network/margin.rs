//! How a network's weights stand with the neighbourhoods: claimed, certified, refuted and ceiling.

use super::goal::Separation;
use crate::certify::{CounterExample, Effort, Prover, Verdict, claims, safe_share};
use crate::data::Dataset;
use crate::math::extent;
use crate::model::Network;
use crate::model::margin::margin;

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
        let is_picture = data.image.is_none_or(|image| image.holds(x, &new.place));
        is_picture && new.epsilon < claimed && margin(network.forward(&new.place).scores(), class) < 0.0
    };
    [1.5, 1.25, 1.1].into_iter().map(stretched).find(is_counter_example).unwrap_or(found.clone())
}

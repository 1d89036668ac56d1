//! Trains a network from start to end, and can replay any iteration.

mod adversary;
mod bound;
mod by_hand;
mod defaults;
mod descent;
mod goal;
mod growth;
mod held_out;
mod margin;
mod optimiser;
mod radii;
mod regime;
mod revival;
mod search;
mod snapshot;
mod state;
mod store;
mod tangents;
mod tile;
mod trainer;

pub(super) use goal::{FoundStart, Goal};
pub use goal::{Separation, Technique};
pub use held_out::HeldOut;
pub use margin::Margin;
pub use search::Round;

use super::history::History;
use super::spec::NetworkSpec;
use super::{Log, Setup};
use crate::model::Network;
use descent::{Descent, replay};
use regime::Regime;
use state::State;
use trainer::Assessment;

/// Work is counted roughly in multiplications. Stop cannot wait for more than this.
const SLOW: f64 = 1e8;

pub struct NetworkRun {
    /// The rounds of the paper's search.
    pub rounds: Vec<Round>,
    regime: Regime,
    history: History<State>,
    /// How much of the goal was reached, from 0 to 1.
    pub(super) merit: f64,
    /// The iterations that were run, of which those after the best checkpoint are not shown.
    pub(super) spent: usize,
    /// What the kernel last made of the points.
    last_assessment: Assessment,
}

impl NetworkRun {
    pub(super) async fn train(
        setup: &Setup,
        spec: &NetworkSpec,
        goal: Goal,
        stop: Option<usize>,
    ) -> (Log, Self) {
        let mut regime = Regime::new(setup, spec, goal);
        regime.is_exact |= regime.is_worksheet && !by_hand::kernel_agrees(setup, &regime).await;
        let mut descent = Descent::start(setup, &regime, stop).await;
        while descent.goes_on() {
            if descent.step().await {
                descent.apply_stop_rule().await;
                descent.keep_if_best().await;
            }
        }
        let merit = descent.merit();
        let spent = descent.iteration();
        let (log, history, end, last_assessment) = descent.finish().await;
        let rounds = end.search.map(|search| search.rounds).unwrap_or_default();
        (log, Self { rounds, regime, history, merit, spent, last_assessment })
    }

    pub(super) fn start(&self) -> &[f64] {
        &self.regime.start
    }

    /// Whether some weights move in smaller steps than η gives.
    pub fn is_damped(&self) -> bool {
        self.regime.damping.is_some()
    }

    pub fn separation(&self) -> Option<&Separation> {
        self.regime.separation()
    }

    pub(super) async fn scaled_at(&self, setup: &Setup, iteration: usize) -> Network {
        replay(setup, &self.regime, &self.history, iteration).await.network(&self.regime)
    }

    /// Whether a proof about every point's neighbourhood would take minutes.
    fn is_slow_to_prove(&self) -> bool {
        const PASSES_PER_PROOF: f64 = 100.0;
        let pass = self.regime.examples.rows() as f64 * self.regime.architecture.cost() as f64;
        self.separation().is_some() && PASSES_PER_PROOF * pass > 100.0 * SLOW
    }
}

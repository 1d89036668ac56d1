//! Trains a network from start to end, and can replay any iteration.

mod adversary;
mod attempts;
mod bound;
mod by_hand;
mod defaults;
mod descent;
mod found_start;
mod goal;
mod growth;
mod held_out;
mod margin;
mod optimiser;
mod plan;
mod radii;
mod revival;
mod search;
mod snapshot;
mod state;
mod store;
mod tangents;
mod tile;
mod trainer;

pub use goal::{Separation, Technique};
pub use held_out::HeldOut;
pub use margin::Margin;
pub use search::Round;

use super::history::History;
use super::spec::NetworkSpec;
use super::{Log, Setup};
use crate::model::Network;
use descent::{Descent, replay};
use goal::Goal;
use plan::Plan;
use state::State;
use trainer::Assessment;

/// Work is counted roughly in multiplications. Stop cannot wait for more than this.
const SLOW: f64 = 1e8;

pub struct NetworkRun {
    /// The rounds of the paper's search.
    pub rounds: Vec<Round>,
    plan: Plan,
    history: History<State>,
    /// How much of the goal was reached, from 0 to 1.
    merit: f64,
    /// The iterations that were run, of which those after the best checkpoint are not shown.
    spent: usize,
    /// What the kernel last made of the points.
    last_assessment: Assessment,
}

impl NetworkRun {
    /// `abandoned` counts the iterations of an earlier attempt, which only a run without neighbourhoods has.
    pub(super) async fn train(setup: &Setup, spec: &NetworkSpec, abandoned: usize) -> (Log, Self) {
        let wanted = spec.neighbourhood.as_ref();
        if let Some(wanted) =
            wanted.filter(|_| setup.data.classes_present() > 1 && setup.model.stopped_at != Some(0))
            && let Some((log, run)) = Box::pin(attempts::separate(setup, spec, wanted)).await
            && !(log.stopped && log.iterations == 0)
        {
            return (log, run);
        }
        // A run that is stopped before its first iteration may not know the neighbourhoods yet.
        Self::pursue(setup, spec, Goal::Fit, abandoned).await
    }

    /// `abandoned` counts the iterations of an earlier attempt.
    async fn pursue(setup: &Setup, spec: &NetworkSpec, goal: Goal, abandoned: usize) -> (Log, Self) {
        let mut plan = Plan::new(setup, spec, goal);
        plan.is_exact |= plan.is_worksheet && !by_hand::kernel_agrees(setup, &plan).await;
        let mut descent = Descent::start(setup, &plan, abandoned).await;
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
        (log, Self { rounds, plan, history, merit, spent, last_assessment })
    }

    pub(super) fn start(&self) -> &[f64] {
        &self.plan.start
    }

    pub fn separation(&self) -> Option<&Separation> {
        self.plan.separation()
    }

    pub(super) async fn scaled_at(&self, setup: &Setup, iteration: usize) -> Network {
        replay(setup, &self.plan, &self.history, iteration).await.network(&self.plan)
    }

    /// Whether a proof about every point's neighbourhood would take minutes.
    fn is_slow_to_prove(&self) -> bool {
        const PASSES_PER_PROOF: f64 = 100.0;
        let pass = self.plan.examples.rows() as f64 * self.plan.architecture.cost() as f64;
        self.separation().is_some() && PASSES_PER_PROOF * pass > 100.0 * SLOW
    }
}

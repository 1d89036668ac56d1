//! Trains a network from start to end, and can replay any iteration.

mod adversary;
mod descent;
mod margin;
mod optimiser;
mod plan;
mod search;
mod snapshot;
mod store;
mod tile;
mod trainer;

pub use margin::Margin;
pub use plan::{Goal, Separation};
pub use search::Round;

use super::history::History;
use super::settings::{Epsilon, Method, Shape};
use super::spec::{NeighbourhoodSpec, NetworkSpec};
use super::{Log, Notice, Outcome, Setup};
use crate::certify::Ceiling;
use crate::model::{Neighbourhoods, Network, Norm};
use crate::pace;
use descent::{Descent, replay};
use plan::Plan;
use trainer::State;

/// Work is counted roughly in multiplications. More than this takes seconds.
const SLOW: f64 = 2e9;

pub struct NetworkRun {
    /// The rounds of the paper's search.
    pub rounds: Vec<Round>,
    plan: Plan,
    history: History<State>,
    /// Whether the search for the largest ε separated the points at all.
    separated: bool,
}

impl NetworkRun {
    /// `abandoned` counts the iterations of an earlier attempt, which only a run without neighbourhoods has.
    pub(super) async fn train(setup: &Setup, spec: &NetworkSpec, abandoned: usize) -> (Log, Self) {
        let wanted = spec.neighbourhood.as_ref();
        if let Some(wanted) =
            wanted.filter(|_| setup.data.classes_present() > 1 && setup.model.stopped_at != Some(0))
            && let Some((log, run)) = Self::separate(setup, spec, wanted).await
            && !(log.stopped && log.iterations == 0)
        {
            return (log, run);
        }
        // A run that is stopped before its first iteration may not know the neighbourhoods yet.
        Self::pursue(setup, spec, Goal::Fit, abandoned).await
    }

    /// `None` if it was stopped before training began.
    async fn separate(setup: &Setup, spec: &NetworkSpec, wanted: &NeighbourhoodSpec) -> Option<(Log, Self)> {
        let shapes = pace::unless_stopped(shapes(wanted, setup)).await?;
        let neighbours = pace::unless_stopped(Ceiling::new(&setup.data, &shapes)).await?;
        let ceiling = pace::part(0, 5, pace::unless_stopped(neighbours.value())).await?;
        let &NeighbourhoodSpec { method, delta, .. } = wanted;
        let goal = |epsilon, largest| {
            Goal::Separate(Separation { method, shapes: shapes.clone(), delta, epsilon, largest, ceiling })
        };

        if let Epsilon::Fixed(epsilon) = wanted.epsilon {
            let (mut log, run) = Self::pursue(setup, spec, goal(epsilon, false), 0).await;
            log.notices.extend((epsilon > ceiling).then_some(Notice::AboveCeiling));
            return Some((log, run));
        }
        let mut failed = None;
        if ceiling > 0.0 {
            let first = ceiling * if method == Method::Paper { 0.25 } else { 1.0 };
            let (log, run) = Self::pursue(setup, spec, goal(first, true), 0).await;
            if run.separated || log.stopped || log.iterations == 0 || log.outcome == Outcome::Diverged {
                return Some((log, run));
            }
            failed = Some((log, run));
        }

        if let Some(epsilon) = pace::unless_stopped(neighbours.median()).await {
            pace::restart();
            let abandoned = failed.as_ref().map_or(0, |(log, _)| log.iterations);
            let (mut log, run) = Self::pursue(setup, spec, goal(epsilon, false), abandoned).await;
            log.notices.push(if ceiling > 0.0 {
                Notice::NoSeparation { epsilon }
            } else {
                Notice::CeilingZero { epsilon }
            });
            if !log.stopped || log.iterations > 0 {
                return Some((log, run));
            }
        }
        // Stopped between the two attempts, it has got as far as the end of the first.
        failed.map(|(log, run)| (Log { stopped: true, ..log }, run))
    }

    /// `abandoned` counts the iterations of an earlier attempt.
    async fn pursue(setup: &Setup, spec: &NetworkSpec, goal: Goal, abandoned: usize) -> (Log, Self) {
        let plan = Plan::new(setup, spec, goal);
        let mut descent = Descent::start(setup, &plan, abandoned).await;
        while descent.goes_on() {
            if descent.step().await {
                descent.apply_stop_rule().await;
                descent.keep_if_best().await;
            }
        }
        let separated = descent.has_separated();
        let (log, history, end) = descent.finish().await;
        let rounds = end.search.map(|search| search.rounds).unwrap_or_default();
        (log, Self { rounds, plan, history, separated })
    }

    pub(super) fn start(&self) -> &[f64] {
        &self.plan.start
    }

    pub fn goal(&self) -> &Goal {
        &self.plan.goal
    }

    pub fn separation(&self) -> Option<&Separation> {
        self.plan.separation()
    }

    pub(super) async fn scaled_at(&self, setup: &Setup, iteration: usize) -> Network {
        replay(setup, &self.plan, &self.history, iteration).await.network(&self.plan)
    }

    /// Whether a proof about every point's neighbourhood would keep the user waiting after Stop.
    pub(super) fn is_slow_to_prove(&self) -> bool {
        const PASSES_PER_PROOF: f64 = 100.0;
        let pass = self.plan.examples.rows() as f64 * self.plan.architecture.cost() as f64;
        self.separation().is_some() && PASSES_PER_PROOF * pass > 5.0 * SLOW
    }
}

async fn shapes(wanted: &NeighbourhoodSpec, setup: &Setup) -> Neighbourhoods {
    let lengths = wanted.semi_axes.each_ref().map(Vec::as_slice);
    match wanted.shape {
        Shape::Ball | Shape::Ellipsoid => Neighbourhoods::with_lengths(Norm::L2, lengths, wanted.angle),
        Shape::Box => Neighbourhoods::with_lengths(Norm::Max, lengths, wanted.angle),
        Shape::Scatter => Neighbourhoods::scatter(&setup.data, wanted.per_class).await,
    }
}

//! Trains a network from start to end, and can replay any iteration.

mod margin;
mod optimiser;
mod plan;
mod rivals;
mod search;
mod snapshot;
mod table;
mod tile;
mod trainer;

pub use margin::Margin;
pub use plan::{Goal, Separation, class_weights};
pub use search::Round;

use super::history::History;
use super::settings::{Epsilon, Method, Neighbourhood, Shape};
use super::{Log, Notice, Outcome, Sample, Setup};
use crate::certify::Ceiling;
use crate::model::{Loss, Neighbourhoods, Network, Norm};
use crate::pace;
use plan::Plan;
use trainer::{GROWING, State, Trainer};

/// The certified method is content with this share of the ceiling. Once ε has grown, it certifies
/// a checkpoint every thirtieth of the run.
const CONTENT: f64 = 0.99;
const REVIEWS: usize = 30;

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
    pub(super) async fn train(setup: &Setup) -> (Log, Self) {
        let wanted = setup.model.neighbourhood.as_ref();
        if let Some(wanted) =
            wanted.filter(|_| setup.data.has_both_classes() && setup.model.stopped_at != Some(0))
            && let Some((log, run)) = Self::separate(setup, wanted).await
            && !(log.stopped && log.iterations == 0)
        {
            return (log, run);
        }
        // A run that is stopped before its first iteration may not know the neighbourhoods yet.
        Self::pursue(setup, Goal::Fit(setup.model.loss.unwrap_or_default()), 0).await
    }

    /// `None` if it was stopped before training began.
    async fn separate(setup: &Setup, wanted: &Neighbourhood) -> Option<(Log, Self)> {
        let shapes = pace::unless_stopped(shapes(wanted, setup)).await?;
        let neighbours = pace::unless_stopped(Ceiling::new(&setup.data, &shapes)).await?;
        let ceiling = pace::part(0, 5, pace::unless_stopped(neighbours.value())).await?;
        let method = wanted.method.unwrap_or_default();
        let goal = |epsilon, largest| {
            let delta = wanted.delta();
            Goal::Separate(Separation { method, shapes: shapes.clone(), delta, epsilon, largest, ceiling })
        };

        if let Some(Epsilon::Fixed(epsilon)) = wanted.epsilon {
            let (mut log, run) = Self::pursue(setup, goal(epsilon, false), 0).await;
            log.notices.extend((epsilon > ceiling).then_some(Notice::AboveCeiling));
            return Some((log, run));
        }
        let mut failed = None;
        if ceiling > 0.0 {
            let first = ceiling * if method == Method::Paper { 0.25 } else { 1.0 };
            let (log, run) = Self::pursue(setup, goal(first, true), 0).await;
            if run.separated || log.stopped || log.iterations == 0 || log.outcome == Outcome::Diverged {
                return Some((log, run));
            }
            failed = Some((log, run));
        }

        if let Some(epsilon) = pace::unless_stopped(neighbours.median()).await {
            pace::restart();
            let abandoned = failed.as_ref().map_or(0, |(log, _)| log.iterations);
            let (mut log, run) = Self::pursue(setup, goal(epsilon, false), abandoned).await;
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

    async fn pursue(setup: &Setup, goal: Goal, abandoned: usize) -> (Log, Self) {
        let plan = Plan::new(setup, goal);
        let mut log = Log { abandoned, ..Log::new(plan.schedule) };
        let (limit, tolerance) = (plan.schedule.max_iterations, plan.schedule.tolerance);
        let mut trainer = Trainer::new(&plan);
        let mut state = State::start(&plan);
        let mut history = History::new(state.clone(), state.bytes());
        log.record(sample(&plan, &mut trainer, &state).await);

        let reviewed = plan.separation().filter(|goal| goal.method == Method::Certified);
        let stops_early = tolerance > 0.0 && reviewed.is_none() && state.search.is_none();
        let mut loss = log.curve[0].loss;
        let mut best: Option<(f64, State)> = None;
        let slow_iterations = trainer.iteration_cost() > SLOW;
        while !log.check_for_stop(&setup.model, state.iteration)
            && state.iteration < limit
            && log.outcome == Outcome::Limit
        {
            if slow_iterations {
                // Stop cannot wait for such an iteration to end, so it is tried on a copy.
                let mut next = state.clone();
                let Some(()) = pace::unless_stopped(trainer.advance(&mut next)).await else { continue };
                state = next;
            } else {
                trainer.advance(&mut state).await;
            }
            let iteration = state.iteration;
            pace::report(iteration, limit);

            // Measuring costs a pass of its own, so it waits until something calls for it.
            let suspect = !state.weights.flat().iter().all(|weight| weight.abs() < 1e3);
            if stops_early || suspect || Log::wants_sample(iteration) {
                let sample = sample(&plan, &mut trainer, &state).await;
                let change = contributions(&plan, sample.loss - loss) * setup.data.len() as f64;
                loss = sample.loss;
                if !loss.is_finite() || !state.weights.flat().iter().all(|weight| weight.is_finite()) {
                    log.outcome = Outcome::Diverged;
                    state = replay(&plan, &history, iteration - 1).await;
                } else if loss > log.runaway() {
                    log.outcome = Outcome::Diverged;
                } else if stops_early && change.abs() < tolerance {
                    log.outcome = Outcome::Converged;
                } else if Log::wants_sample(iteration) {
                    log.record(sample);
                }
            }
            history.offer(state.iteration, &state);

            if state.search.as_ref().is_some_and(|search| search.done) {
                log.outcome = Outcome::Converged;
            }
            let due = iteration == limit
                || iteration.is_multiple_of(limit.div_ceil(REVIEWS))
                    && iteration as f64 >= GROWING * limit as f64;
            if let Some(goal) = reviewed.filter(|_| due && log.outcome == Outcome::Limit)
                && !log.check_for_stop(&setup.model, iteration)
            {
                let to_beat = best.as_ref().map_or(0.0, |best| best.0);
                let network = scaled(&plan, &state).unscaled(&setup.scaling);
                let review = margin::merit(&network, goal, &setup.data, to_beat);
                let merit = pace::unless_stopped(review).await.unwrap_or(0.0);
                if merit > 0.0 && merit >= to_beat {
                    best = Some((merit, state.clone()));
                }
                if merit >= if goal.largest { CONTENT } else { 1.0 } {
                    log.outcome = Outcome::Converged;
                }
            }
        }

        let separated = best.is_some() || state.search.as_ref().is_some_and(|search| search.has_passed());
        if log.outcome == Outcome::Diverged {
            log.notices.push(Notice::Diverged);
        } else if let Some((_, best)) = best.filter(|_| !log.stopped) {
            state = best;
        }
        history.keep(state.iteration, &state);
        log.record(sample(&plan, &mut trainer, &state).await);
        let rounds = state.search.map(|search| search.rounds).unwrap_or_default();
        (log, Self { rounds, plan, history, separated })
    }

    pub fn goal(&self) -> &Goal {
        &self.plan.goal
    }

    pub fn separation(&self) -> Option<&Separation> {
        self.plan.separation()
    }

    pub(super) async fn scaled_at(&self, iteration: usize) -> Network {
        scaled(&self.plan, &replay(&self.plan, &self.history, iteration).await)
    }

    /// Whether a proof about every point's neighbourhood would keep the user waiting after Stop.
    pub(super) fn is_slow_to_prove(&self) -> bool {
        const PASSES_PER_PROOF: f64 = 100.0;
        let pass = self.plan.examples.rows() as f64 * self.plan.architecture.cost() as f64;
        self.separation().is_some() && PASSES_PER_PROOF * pass > 5.0 * SLOW
    }
}

async fn shapes(wanted: &Neighbourhood, setup: &Setup) -> Neighbourhoods {
    let ones = vec![1.0; setup.data.features()];
    let positive = wanted.semi_axes.as_deref().unwrap_or(&ones);
    let lengths = [positive, wanted.negative_semi_axes.as_deref().unwrap_or(positive)];
    let angle = wanted.angle.unwrap_or(0.0);
    match wanted.shape.unwrap_or_default() {
        Shape::Ball | Shape::Ellipsoid => Neighbourhoods::with_lengths(Norm::Round, lengths, angle),
        Shape::Box => Neighbourhoods::with_lengths(Norm::Square, lengths, angle),
        Shape::Scatter => Neighbourhoods::scatter(&setup.data, wanted.per_class == Some(true)).await,
    }
}

/// As for a single neuron, a contribution to the squared loss is written without the ½.
fn contributions(plan: &Plan, loss: f64) -> f64 {
    if matches!(plan.goal, Goal::Fit(Loss::Squared)) { 2.0 * loss } else { loss }
}

fn scaled(plan: &Plan, state: &State) -> Network {
    let trained = state.weights.flat()[..plan.start.len()].iter().map(|&weight| f64::from(weight));
    // Start weights are shown as they were typed, not as f32 rounds them.
    let weights = if state.iteration == 0 { plan.start.clone() } else { trained.collect() };
    Network { architecture: plan.architecture.clone(), weights }
}

async fn sample(plan: &Plan, trainer: &mut Trainer<'_>, state: &State) -> Sample {
    let output = plan.architecture.layers[plan.architecture.layers.len() - 1];
    let weights =
        state.weights.flat()[output.start..plan.start.len()].iter().map(|&w| f64::from(w)).collect();
    Sample { iteration: state.iteration, loss: trainer.assess(state).await.mean_loss, weights }
}

async fn replay(plan: &Plan, history: &History<State>, iteration: usize) -> State {
    let (kept, mut state) = history.before(iteration);
    let mut trainer = Trainer::new(plan);
    while state.iteration < iteration {
        trainer.advance(&mut state).await;
        pace::report(state.iteration - kept, iteration - kept);
    }
    history.remember(iteration, &state);
    state
}

//! A network's run while it lasts: its steps, the rule that ends it, and its best checkpoint.

use super::SLOW;
use super::goal::{Goal, Separation};
use super::growth::GROWING;
use super::regime::Regime;
use super::state::State;
use super::trainer::{Assessment, Trainer};
use crate::pace;
use crate::train::history::History;
use crate::train::{Log, Notice, Outcome, Sample, Setup};

/// The certified method is content with this share of the ceiling. Once ε has grown, it certifies
/// a checkpoint every thirtieth of the run.
const CONTENT: f64 = 0.99;
const REVIEWS: usize = 30;

struct Checkpoint {
    merit: f64,
    state: State,
}

pub struct Descent<'a> {
    setup: &'a Setup,
    regime: &'a Regime,
    trainer: Trainer<'a>,
    state: State,
    history: History<State>,
    log: Log,
    stop: Option<usize>,
    last_loss: f64,
    /// The iteration that was last measured.
    assessed: Option<usize>,
    best: Option<Checkpoint>,
}

impl<'a> Descent<'a> {
    pub async fn start(setup: &'a Setup, regime: &'a Regime, stop: Option<usize>) -> Self {
        let state = State::start(regime);
        let mut descent = Self {
            setup,
            regime,
            trainer: Trainer::new(setup, regime),
            history: History::new(state.clone(), state.bytes()),
            state,
            log: Log::new(regime.schedule),
            stop,
            last_loss: 0.0,
            assessed: None,
            best: None,
        };
        let first = descent.sample().await;
        descent.last_loss = first.loss;
        descent.log.record(first);
        if let Some(Separation { found_start: Some(start), ceiling, .. }) = descent.reviewed_goal() {
            descent.best =
                Some(Checkpoint { merit: start.certified / ceiling, state: descent.state.clone() });
        }
        descent
    }

    pub fn goes_on(&mut self) -> bool {
        !self.log.check_for_stop(self.stop, self.state.iteration)
            && self.state.iteration < self.regime.schedule.max_iterations
            && self.log.outcome == Outcome::Limit
    }

    /// One iteration. Returns false if Stop came first.
    pub async fn step(&mut self) -> bool {
        // A step with neighbourhoods may measure other weights on its way.
        self.assessed.take_if(|_| self.regime.separation().is_some());
        if self.trainer.iteration_cost() > SLOW {
            // Stop cannot wait for such an iteration to end, so it is tried on a copy.
            let mut next = self.state.clone();
            let Some(()) = pace::unless_stopped(self.trainer.advance(&mut next)).await else { return false };
            self.state = next;
        } else {
            self.trainer.advance(&mut self.state).await;
        }
        pace::report(self.state.iteration, self.regime.schedule.max_iterations);
        true
    }

    /// Ends the run if it has diverged or settled, and otherwise adds to its curve and checkpoints.
    pub async fn apply_stop_rule(&mut self) {
        let iteration = self.state.iteration;
        let tolerance = self.regime.schedule.tolerance;
        let stops_early = tolerance > 0.0 && self.reviewed_goal().is_none() && self.state.search.is_none();
        let is_suspect = !self.state.weights.flat().iter().all(|weight| weight.abs() < 1e3);
        // Measuring costs a pass of its own, so it waits until something calls for it.
        if stops_early || is_suspect || Log::wants_sample(iteration) {
            let sample = self.sample().await;
            let change = self.as_contributions(sample.loss - self.last_loss);
            self.last_loss = sample.loss;
            if !sample.loss.is_finite() || !self.state.weights.flat().iter().all(|weight| weight.is_finite())
            {
                self.log.outcome = Outcome::Diverged;
                self.state = replay(self.setup, self.regime, &self.history, iteration - 1).await;
            } else if sample.loss > self.log.runaway() {
                self.log.outcome = Outcome::Diverged;
            } else if stops_early && change.abs() < tolerance {
                self.log.outcome = Outcome::Converged;
            } else if Log::wants_sample(iteration) {
                self.log.record(sample);
            }
        }
        self.history.offer(self.state.iteration, &self.state);
        if self.state.search.as_ref().is_some_and(|search| search.done) {
            self.log.outcome = Outcome::Converged;
        }
    }

    /// Certifies the weights when a review is due, and ends the run once they leave nothing to gain.
    pub async fn keep_if_best(&mut self) {
        let Some(goal) = self.reviewed_goal() else { return };
        let iteration = self.state.iteration;
        let limit = self.regime.schedule.max_iterations;
        let has_grown = iteration as f64 >= GROWING * limit as f64;
        let is_due = iteration == limit || (has_grown && iteration.is_multiple_of(limit.div_ceil(REVIEWS)));
        if !is_due || self.log.outcome != Outcome::Limit || self.log.check_for_stop(self.stop, iteration) {
            return;
        }
        let to_beat = self.best.as_ref().map_or(0.0, |best| best.merit);
        let network = self.setup.in_own_units(&self.state.network(self.regime));
        let review = goal.merit(&network, &self.setup.data, to_beat);
        let merit = pace::unless_stopped(review).await.unwrap_or(0.0);
        if merit > 0.0 && merit >= to_beat {
            self.best = Some(Checkpoint { merit, state: self.state.clone() });
        }
        if merit >= if goal.largest { CONTENT } else { 1.0 } {
            self.log.outcome = Outcome::Converged;
        }
    }

    /// How much of its goal the best checkpoint reaches, from 0 to 1. The paper's search has 1 once a round has passed.
    pub fn merit(&self) -> f64 {
        let has_passed = self.state.search.as_ref().is_some_and(|search| search.has_passed());
        self.best.as_ref().map_or(f64::from(has_passed), |best| best.merit)
    }

    pub fn iteration(&self) -> usize {
        self.state.iteration
    }

    /// A run that has neither diverged nor been stopped ends on its best checkpoint.
    pub async fn finish(mut self) -> (Log, History<State>, State, Assessment) {
        if self.log.outcome == Outcome::Diverged {
            self.log.notices.push(Notice::Diverged);
        } else if let Some(best) = self.best.take().filter(|_| !self.log.stopped) {
            self.state = best.state;
        }
        self.history.keep(self.state.iteration, &self.state);
        let last = self.sample().await;
        self.log.record(last);
        (self.log, self.history, self.state, self.trainer.assessment)
    }

    fn reviewed_goal(&self) -> Option<&'a Separation> {
        self.regime.separation().filter(|goal| goal.is_reviewed())
    }

    /// The tolerance applies to the sum of the contributions, as for a neuron.
    fn as_contributions(&self, loss: f64) -> f64 {
        let spec = &self.setup.spec;
        let halved = if matches!(self.regime.goal, Goal::Fit) { spec.head.loss_from(1.0) } else { 1.0 };
        loss / halved * spec.divisor(self.setup.data.len()) as f64
    }

    async fn sample(&mut self) -> Sample {
        if self.assessed.replace(self.state.iteration) != self.assessed {
            self.trainer.assess(&self.state).await;
        }
        Sample {
            iteration: self.state.iteration,
            loss: self.trainer.assessment.loss,
            output_neurons: self.state.network(self.regime).output_neurons(),
        }
    }
}

pub async fn replay(setup: &Setup, regime: &Regime, history: &History<State>, iteration: usize) -> State {
    let (kept, mut state) = history.before(iteration);
    let mut trainer = Trainer::new(setup, regime);
    while state.iteration < iteration {
        trainer.advance(&mut state).await;
        pace::report(state.iteration - kept, iteration - kept);
    }
    history.remember(iteration, &state);
    state
}

//! Chooses the plan for a model. The plain defaults come first, since pupils can check them by hand, and others are
//! tried where those fail. Each rule is kept because a test in `tests/core/` fails without it:
//!
//! - ADALINE decorrelates when it runs out of iterations, or one point at (400, −400) keeps it from settling.
//! - Robust scaling, or a far point or a code leaves separable data wrong.
//! - Other inputs or a found start for a typed loss, or it ends above its minimum beside a far point.
//! - Leaving the cap off, or ReLU cannot part classes that part far out in a long tail.
//! - The start from a separating plane, or a boundary between two far points is not found.
//! - The penalty on a table, or a network learns the noise. It is lowered on separable data, or some points end up
//!   wrong, and left off for a truth table, or XOR and parity are not learnt.
//! - Robust scaling on held-out points, or a network ignores a column that holds a code.
//! - The rule for 8 to 19 points, or some tiny tables are answered far worse than by their mean.
//! - Intervals as a further attempt, or a fixed size that can be reached is not certified.
//! - Adversarial examples as a further attempt, or a certificate far below the ceiling gets no second chance.
//! - The starts from plain training and from a plane, or classes that these separate are said to overlap.
//! - Reviving silent neurons, and small steps along a feature that hardly varies, or 3 against 8 falls short.

mod attempts;
mod earlier;
mod far_points;
mod found_start;
mod neighbourhoods;
mod regularisation;
mod remedy;
mod typed_loss;

pub use remedy::{Advice, Remedy};

use super::network::Goal;
use super::plan::{Plan, train};
use super::{Model, Notice, Run, Setup};
use crate::data::Dataset;
use crate::pace::{self, Work};
use attempts::{Attempt, Attempts};
use std::rc::Rc;

/// The run of the plan that suits these points. The model must have been checked against them.
pub(crate) async fn chosen_run(model: Model, points: Rc<Dataset>) -> Run {
    FirstRun::train(model, points).await.or_better().await.into_run()
}

/// What a model's training has come to before any other settings are tried.
pub(crate) struct FirstRun {
    attempt: Attempt,
    /// Left out where there is nothing to try.
    trials: Option<Trials>,
}

struct Trials {
    attempts: Attempts,
    falls_short: bool,
}

impl FirstRun {
    fn train(model: Model, points: Rc<Dataset>) -> Work<'static, Self> {
        let done = |attempt| Self { attempt, trials: None };
        Box::pin(async move {
            let mut attempts = Attempts::until(model.stopped_at);
            let setup = set_up(model, &points).await;
            if let Some(separating) = Box::pin(neighbourhoods::separate(&setup)).await {
                return done(separating);
            }
            // A run that is stopped before its first iteration may not know its neighbourhoods yet, and comes here too.
            let plain = attempts.next(&setup, Goal::Fit).await;
            if plain.run.log.stopped || plain.run.log.iterations == 0 {
                return done(plain);
            }
            let Some(falls_short) = pace::unless_stopped(far_points::falls_short(&plain.run)).await else {
                return done(plain.stopped_at_its_end());
            };
            let has_trials = falls_short || regularisation::is_open(&plain.run);
            Self { attempt: plain, trials: has_trials.then_some(Trials { attempts, falls_short }) }
        })
    }

    /// With its last snapshot, so that a Stop during the next model's training does not cost this one its proof.
    pub async fn to_show(model: Model, points: Rc<Dataset>) -> Self {
        let first = Self::train(model, points).await;
        if !first.attempt.run.log.stopped {
            pace::unless_stopped(first.attempt.run.end()).await;
        }
        first
    }

    /// Whether [`Self::finished`] has more to train.
    pub fn has_trials(&self) -> bool {
        self.trials.is_some() || remedy::is_called_for(&self.attempt.run)
    }

    /// What to show during the trials, where this model's place had an `earlier` run.
    pub async fn meanwhile(&self, earlier: Option<&Run>) -> Run {
        let plain = &self.attempt.run;
        match self.trials.as_ref().and(earlier).and_then(|run| earlier::with_choices_of(run, plain)) {
            Some(likely) => Run { model: plain.model.clone(), ..trial(likely, &plain.setup.points).await },
            None => self.attempt.clone().into_run(),
        }
    }

    fn or_better(self) -> Work<'static, Attempt> {
        Box::pin(async move {
            let Self { attempt: plain, trials } = self;
            let Some(Trials { mut attempts, falls_short }) = trials else { return plain };
            pace::restart();
            let Some(found) = pace::unless_stopped(better_defaults(&plain.run, falls_short)).await else {
                return plain.stopped_at_its_end();
            };
            let Some(better) = found else { return plain };
            let mut second = match better.tried.filter(|_| plain.run.model.stopped_at.is_none()) {
                Some(run) => attempts.already_trained(run),
                None => attempts.next(&set_up(better.model, &plain.run.setup.points).await, Goal::Fit).await,
            };
            second.run.model = plain.run.model.clone();
            if second.run.log.iterations > 0 { second } else { plain.stopped_at_its_end() }
        })
    }

    /// As [`chosen_run`], with the last snapshot and any advice. Where that needs a long proof, Stop ends it too.
    pub async fn finished(self) -> Run {
        let attempt = self.or_better().await;
        let began_at = attempt.began_at;
        let mut run = attempt.into_run();
        // A snapshot that is begun after Stop takes its short cuts.
        let end = match pace::unless_stopped(run.end()).await {
            Some(end) => end,
            None => run.end().await,
        };
        if run.separation().is_some() && end.margin.is_none() {
            if !run.log.stopped {
                run.log.cut_short();
                // No `stoppedAt` leads back to the end of a later attempt, so it is left out. Training in full gets there.
                run.model.stopped_at = (began_at == 0).then_some(run.log.iterations);
            }
            run.log.notices.push(Notice::NotProved);
        }
        if !remedy::is_called_for(&run) {
            return run;
        }
        let Some(advice) = pace::unless_stopped(Box::pin(remedy::advice(&run))).await else {
            return Attempt { run, began_at }.stopped_at_its_end().into_run();
        };
        run.advice = advice;
        if run.advice.is_some() && !run.is_on_plateau() {
            run.log.notices.push(Notice::Stuck);
        }
        run
    }
}

/// A model with the keys filled in that it needs on some points.
struct Better {
    model: Model,
    /// Its run, where that has been trained in finding it.
    tried: Option<Run>,
}

impl Better {
    fn untried(model: Model) -> Self {
        Self { model, tried: None }
    }

    /// The model of a trial.
    fn tried(run: Run) -> Self {
        Self { model: run.model.clone(), tried: Some(run) }
    }
}

async fn better_defaults(plain: &Run, falls_short: bool) -> Option<Better> {
    let chosen = if falls_short { far_points::withstanding(plain).await } else { None };
    let model = chosen.as_ref().map_or(&plain.model, |better| &better.model);
    regularisation::chosen(plain, model).await.map(Better::untried).or(chosen)
}

/// A run on the side, to see how some settings do.
async fn trial(model: Model, points: &Rc<Dataset>) -> Run {
    Box::pin(train(Plan { setup: set_up(model, points).await, goal: Goal::Fit, stop: None })).await
}

async fn set_up(model: Model, points: &Rc<Dataset>) -> Rc<Setup> {
    Rc::new(match pace::unless_stopped_for_long(Setup::new(model.clone(), Rc::clone(points))).await {
        Some(setup) => setup,
        // No step will be taken, so the start is the same without the slow part.
        None => Setup {
            model: model.clone(),
            ..Setup::new(Model { decorrelate: Some(false), ..model }, Rc::clone(points)).await
        },
    })
}

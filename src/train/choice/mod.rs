//! Chooses the plan for a model. The plain defaults come first, since pupils can check them by hand, and others are
//! tried where those fail. `docs/training.md` says what each of these second attempts buys.

mod attempts;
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
use crate::pace;
use attempts::{Attempt, Attempts};
use std::rc::Rc;

/// The run of the plan that suits these points. The model must have been checked against them.
pub(crate) async fn chosen_run(model: Model, points: Rc<Dataset>) -> Run {
    choose(model, points).await.into_run()
}

/// The same, with its last snapshot and any advice. Where the snapshot needs a long proof, Stop ends that too.
pub(crate) async fn shown_run(model: Model, points: Rc<Dataset>) -> Run {
    let attempt = choose(model, points).await;
    let is_first = attempt.began_at == 0;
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
            run.model.stopped_at = is_first.then_some(run.log.iterations);
        }
        run.log.notices.push(Notice::NotProved);
    }
    run.advice = pace::unless_stopped(pace::unreported(Box::pin(remedy::advice(&run)))).await.flatten();
    if run.advice.is_some() && !run.is_on_plateau() {
        run.log.notices.push(Notice::Stuck);
    }
    run
}

async fn choose(model: Model, points: Rc<Dataset>) -> Attempt {
    let setup = set_up(model.clone(), &points).await;
    if let Some(separating) = Box::pin(neighbourhoods::separate(&setup)).await {
        return separating;
    }
    // A run that is stopped before its first iteration may not know its neighbourhoods yet, and comes here too.
    let mut attempts = Attempts::until(model.stopped_at);
    let plain = attempts.next(&setup, Goal::Fit).await;
    if plain.run.log.stopped || plain.run.log.iterations == 0 {
        return plain;
    }
    pace::restart();
    let Some(found) = pace::unless_stopped(Box::pin(better_defaults(&plain.run))).await else {
        return plain.stopped_at_its_end();
    };
    let Some(better) = found else { return plain };
    let mut second = attempts.next(&set_up(better, &points).await, Goal::Fit).await;
    second.run.model = model;
    if second.run.log.iterations > 0 { second } else { plain.stopped_at_its_end() }
}

/// The model with the keys filled in that it needs on these points, if it needs any.
async fn better_defaults(plain: &Run) -> Option<Model> {
    let chosen = far_points::withstanding(plain).await;
    regularisation::chosen(plain, chosen.as_ref().unwrap_or(&plain.model)).await.or(chosen)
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

//! A stop is a plan and an iteration. A model's `stoppedAt` says both in one number, by counting on through all the
//! attempts, and only this file knows that.

use crate::pace;
use crate::train::network::Goal;
use crate::train::plan::{Plan, train};
use crate::train::{Run, Setup};
use std::rc::Rc;

/// The plans that are trained in turn for one model.
pub struct Attempts {
    stopped_at: Option<usize>,
    /// The iterations of all attempts so far.
    spent: usize,
}

#[derive(Clone)]
pub struct Attempt {
    pub run: Run,
    /// The iterations of the attempts before it.
    pub began_at: usize,
}

impl Attempts {
    pub fn until(stopped_at: Option<usize>) -> Self {
        Self { stopped_at, spent: 0 }
    }

    pub async fn next(&mut self, setup: &Rc<Setup>, goal: Goal) -> Attempt {
        let began_at = self.spent;
        if began_at > 0 {
            pace::restart();
        }
        let stop = self.stopped_at.map(|iteration| iteration.saturating_sub(began_at));
        let run = Box::pin(train(Plan { setup: Rc::clone(setup), goal, stop })).await;
        self.spent += run.network().map_or(run.log.iterations, |network| network.spent);
        Attempt { run, began_at }
    }

    /// The last attempt, where a trial has trained it to its end.
    pub fn already_trained(self, run: Run) -> Attempt {
        Attempt { run, began_at: self.spent }
    }
}

impl Attempt {
    /// Stop came between this attempt and the next.
    pub fn stopped_at_its_end(mut self) -> Self {
        self.run.log.stopped = true;
        self
    }

    /// Stop came in a `later` attempt, but this one is shown. `stoppedAt` becomes the later one's first iteration, so
    /// that training again stops there and comes back here.
    pub fn stopped_during(self, later: &Self) -> Self {
        Self { began_at: later.began_at + 1 - self.run.log.iterations, ..self.stopped_at_its_end() }
    }

    /// Writes any stop into the model, so that training that model gives this run again.
    pub fn into_run(self) -> Run {
        let Self { mut run, began_at } = self;
        if run.log.stopped {
            run.log.cut_short();
            run.model.stopped_at = Some(began_at + run.log.iterations);
        }
        run
    }
}

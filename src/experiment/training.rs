//! Trains an experiment's models: each one's first run, and only then the trials of other settings.

use super::{Experiment, Session};
use crate::pace::{self, Work};
use crate::train::{FirstRun, Model, Run};
use std::rc::Rc;

/// An experiment that has a run for each model, though trials may yet find better ones.
pub struct FirstRuns {
    experiment: Experiment,
    earlier: Vec<Rc<Run>>,
    new: Vec<FirstRun>,
    /// Where each model's run is, among the earlier ones followed by the new.
    places: Vec<usize>,
}

impl Experiment {
    /// Trains every model, and shows the end.
    pub async fn train(self) -> Session {
        self.retrain(Vec::new()).await
    }

    /// Trains the models that are not among the `earlier` runs, and shows the end.
    pub async fn retrain(self, earlier: Vec<Rc<Run>>) -> Session {
        self.first_runs(earlier).await.finished().await
    }

    /// The first half of [`Self::retrain`].
    pub fn first_runs(self, mut earlier: Vec<Rc<Run>>) -> Work<'static, FirstRuns> {
        Box::pin(async move {
            earlier.retain(|run| run.setup.points == self.data);
            let mut trained: Vec<Model> = earlier.iter().map(|run| run.model.clone()).collect();
            let (mut new, mut places) = (Vec::new(), Vec::new());
            for (i, model) in self.document.models.iter().map(Model::for_training).enumerate() {
                let place = trained.iter().position(|other| *other == model);
                places.push(place.unwrap_or(trained.len()));
                if place.is_none() {
                    trained.push(model.clone());
                    let training = FirstRun::to_show(model, Rc::clone(&self.data));
                    new.push(pace::part(i, self.document.models.len(), training).await);
                }
            }
            FirstRuns { experiment: self, earlier, new, places }
        })
    }
}

impl FirstRuns {
    /// What there is to show during the trials, with no snapshots yet. `None` if there will be no trials.
    pub fn meanwhile(&self) -> Option<Session> {
        self.new.iter().any(FirstRun::has_trials).then(|| {
            let new = self.new.iter().map(|first| Rc::new(first.as_it_is()));
            session(self.experiment.clone(), self.earlier.iter().cloned().chain(new).collect(), &self.places)
        })
    }

    pub fn finished(self) -> Work<'static, Session> {
        Box::pin(async move {
            let Self { experiment, earlier: mut runs, new, places } = self;
            let count = new.len();
            for (i, first) in new.into_iter().enumerate() {
                runs.push(Rc::new(pace::part(i, count, first.finished()).await));
            }
            session(experiment, runs, &places).at(usize::MAX).await
        })
    }
}

fn session(experiment: Experiment, runs: Vec<Rc<Run>>, places: &[usize]) -> Session {
    Session {
        runs: places.iter().map(|&place| Rc::clone(&runs[place])).collect(),
        ..Session::untrained(experiment)
    }
}

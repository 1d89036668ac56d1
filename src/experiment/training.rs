//! Trains an experiment's models: each one's first run, and only then the trials of other settings.

use super::{Experiment, Session};
use crate::pace::{self, Work};
use crate::train::{FirstRun, Model, Run};
use std::rc::Rc;

/// An experiment that has a run for each model, though trials may yet find better ones.
pub struct FirstRuns {
    experiment: Experiment,
    earlier: Vec<Rc<Run>>,
    /// Each with the run that was in its model's place before.
    new: Vec<(FirstRun, Option<Rc<Run>>)>,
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
    pub fn first_runs(self, before: Vec<Rc<Run>>) -> Work<'static, FirstRuns> {
        Box::pin(async move {
            let mut earlier = before.clone();
            earlier.retain(|run| run.setup.points == self.data);
            let mut trained: Vec<Model> = earlier.iter().map(|run| run.model.clone()).collect();
            let (mut new, mut places) = (Vec::new(), Vec::new());
            for (i, model) in self.document.models.iter().map(Model::for_training).enumerate() {
                let place = trained.iter().position(|other| *other == model);
                places.push(place.unwrap_or(trained.len()));
                if place.is_none() {
                    trained.push(model.clone());
                    let training = FirstRun::to_show(model, Rc::clone(&self.data));
                    new.push((
                        pace::part(i, self.document.models.len(), training).await,
                        before.get(i).cloned(),
                    ));
                }
            }
            FirstRuns { experiment: self, earlier, new, places }
        })
    }
}

impl FirstRuns {
    /// What there is to show during the trials, at its end. `None` if there will be none.
    pub fn meanwhile(&self) -> Work<'_, Option<Session>> {
        let shown = async {
            let mut runs = self.earlier.clone();
            for (first, before) in &self.new {
                runs.push(Rc::new(first.meanwhile(before.as_deref()).await));
            }
            session(self.experiment.clone(), runs, &self.places).at(usize::MAX).await
        };
        let has_trials = self.new.iter().any(|(first, _)| first.has_trials());
        Box::pin(async move { if has_trials { pace::unless_stopped(shown).await } else { None } })
    }

    pub fn finished(self) -> Work<'static, Session> {
        Box::pin(async move {
            let Self { experiment, earlier: mut runs, new, places } = self;
            let count = new.len();
            for (i, (first, _)) in new.into_iter().enumerate() {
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

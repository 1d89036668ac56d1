//! An experiment with its trained models, and the moment of their training that is shown.

use super::{Experiment, View};
use crate::data::Target;
use crate::pace::{self, Work};
use crate::train::network::HeldOut;
use crate::train::{Run, Snapshot};
use std::rc::Rc;

/// Trained models, each at the same iteration or at its last.
#[derive(Clone)]
pub struct Session {
    pub experiment: Rc<Experiment>,
    pub runs: Vec<Rc<Run>>,
    pub snapshots: Vec<Rc<Snapshot>>,
    pub iteration: usize,
}

impl Session {
    /// The data alone, to show while the models train.
    pub fn untrained(experiment: Experiment) -> Self {
        Self { experiment: Rc::new(experiment), runs: vec![], snapshots: vec![], iteration: 0 }
    }

    /// The length of the longest run.
    pub fn iterations(&self) -> usize {
        self.runs.iter().map(|run| run.log.iterations).max().unwrap_or(0)
    }

    /// The same runs after `iteration` iterations.
    pub fn at(self, iteration: usize) -> Work<'static, Self> {
        Box::pin(async move {
            let iteration = iteration.min(self.iterations());
            let mut snapshots = Vec::new();
            for (i, run) in self.runs.iter().enumerate() {
                snapshots.push(match self.snapshots.get(i) {
                    Some(shown)
                        if shown.iteration == iteration.min(run.log.iterations) && shown.round.is_none() =>
                    {
                        Rc::clone(shown)
                    }
                    _ => self.as_shown(i, run.snapshot(iteration).await).await,
                });
            }
            Self { snapshots, iteration, ..self }
        })
    }

    /// Adds what the run itself knows nothing of: the threshold, and the test points.
    async fn as_shown(&self, model: usize, mut snapshot: Rc<Snapshot>) -> Rc<Snapshot> {
        let run = &self.runs[model];
        let test = self.experiment.test();
        if let Some(threshold) = self.experiment.document().models[model].threshold {
            snapshot = Rc::new(snapshot.with_threshold(threshold, &run.setup));
        }
        let neighbourhoods = run.separation().zip(snapshot.margin.as_ref());
        let has_pictures = self.experiment.data().image.is_some();
        if test.is_empty() || (neighbourhoods.is_none() && !has_pictures) {
            return snapshot;
        }

        let scores = run.setup.all_scores(&snapshot.scaled, test).await;
        let answers: Vec<Target> = scores.iter().map(|scores| snapshot.answer(&run.setup, scores)).collect();
        if let Some((goal, margin)) = neighbourhoods {
            let network = run.setup.in_own_units(&snapshot.scaled);
            let held_out = Box::pin(HeldOut::new(&network, goal, margin, test, &answers));
            Rc::make_mut(&mut snapshot).test = pace::unless_stopped_for_long(held_out).await;
        }
        if has_pictures {
            Rc::make_mut(&mut snapshot).test_answers = answers;
        }
        snapshot
    }

    /// The same runs as `view` asks to see them: at its iteration, or at the test that ended its round.
    pub fn as_in(self, view: &View) -> Work<'_, Self> {
        Box::pin(async move {
            let mut session = self.at(view.iteration.unwrap_or(usize::MAX)).await;
            let picked = view.model.unwrap_or(0);
            if let (Some(round), Some(run)) = (view.round, session.runs.get(picked))
                && let Some(network) = run.network()
                && network.rounds.get(round).is_some_and(|round| round.end == session.iteration)
            {
                let tested = Rc::new(Box::pin(network.tested_in(round, &run.setup, &run.log)).await);
                session.snapshots[picked] = session.as_shown(picked, tested).await;
            }
            session
        })
    }

    pub fn model(&self, index: usize) -> Option<(&Run, &Snapshot)> {
        Some((self.runs.get(index)?, self.snapshots.get(index)?))
    }
}

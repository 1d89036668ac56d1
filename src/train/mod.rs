//! Training a model on data, and looking at any iteration of it afterwards.

mod far_points;
mod history;
mod log;
pub mod network;
pub mod neuron;
mod regularisation;
mod remedy;
mod separator;
pub mod settings;
mod setup;
mod snapshot;
pub mod spec;

pub use log::{Log, Notice, Outcome, Sample, Schedule};
pub use remedy::{Advice, Remedy};
pub use settings::Model;
pub use setup::Setup;
pub use snapshot::{Metrics, Snapshot};
pub use spec::Spec;

use crate::data::Dataset;
use crate::model::Network;
use crate::pace;
use network::{NetworkRun, Separation};
use neuron::NeuronRun;
use spec::Family;
use std::cell::OnceCell;
use std::rc::Rc;

pub enum Learner {
    Neuron(Box<NeuronRun>),
    Network(Box<NetworkRun>),
}

/// A finished training run.
pub struct Run {
    pub setup: Setup,
    pub log: Log,
    pub learner: Learner,
    /// For a run that is stuck, a change that has been tried and gets it further.
    pub advice: Option<Advice>,
    /// The last iteration is asked for again and again.
    end: OnceCell<Rc<Snapshot>>,
}

impl Run {
    /// Trains with the plain defaults, which pupils can check by hand, and again with others where those fail.
    /// The model must have been checked against the data.
    pub(crate) async fn train(model: Model, points: Rc<Dataset>) -> Self {
        let mut plain = Self::attempt(model.clone(), Rc::clone(&points), 0).await;
        if plain.log.stopped || plain.log.iterations == 0 {
            return plain;
        }
        pace::restart();
        match pace::unless_stopped(Box::pin(plain.better_defaults())).await {
            Some(None) => return plain,
            Some(Some(chosen)) => {
                pace::restart();
                let chosen = Model { stopped_at: model.stopped_at, ..chosen };
                let mut run = Self::attempt(chosen, points, plain.log.iterations).await;
                run.setup.model = Model { stopped_at: run.setup.model.stopped_at, ..model };
                if run.log.iterations > 0 {
                    return run;
                }
            }
            None => {}
        }
        // Stop came between the two attempts, so the end of the first is shown.
        plain.mark_as_stopped();
        plain
    }

    /// The model with the keys filled in that it needs on these points, if it needs any.
    async fn better_defaults(&self) -> Option<Model> {
        let chosen = far_points::withstanding(self).await;
        regularisation::chosen(self, chosen.as_ref().unwrap_or(&self.setup.model)).await.or(chosen)
    }

    /// A run on the side, to see how some settings do.
    async fn trial(model: Model, points: &Rc<Dataset>) -> Self {
        Box::pin(Self::attempt(Model { stopped_at: None, ..model }, Rc::clone(points), 0)).await
    }

    /// Trains exactly as the model says. `abandoned` counts the iterations of an earlier attempt.
    async fn attempt(model: Model, points: Rc<Dataset>, abandoned: usize) -> Self {
        let setup = match pace::unless_stopped_for_long(Setup::new(model.clone(), Rc::clone(&points))).await {
            Some(setup) => setup,
            // No step will be taken, so the start is the same without the slow part.
            None => Setup {
                model: model.clone(),
                ..Setup::new(Model { decorrelate: Some(false), ..model }, points).await
            },
        };
        let (mut log, learner) = match &setup.spec.family {
            Family::Neuron(spec) => {
                let (log, run) = Box::pin(NeuronRun::train(&setup, spec.rule, abandoned)).await;
                (log, Learner::Neuron(Box::new(run)))
            }
            Family::Network(spec) => {
                let (log, run) = Box::pin(NetworkRun::train(&setup, spec, abandoned)).await;
                (log, Learner::Network(Box::new(run)))
            }
        };
        if setup.data.is_empty() {
            log.notices = vec![Notice::NoPoints];
        } else if setup.data.classes_present() == 1 {
            log.notices.insert(0, Notice::OneClass);
        }
        if setup.model.loss.is_some() && setup.model.neighbourhood.is_some() {
            log.notices.push(Notice::LossUnused);
        }
        let mut run = Self { setup, log, learner, advice: None, end: OnceCell::new() };
        if run.log.stopped {
            run.mark_as_stopped();
        }
        run
    }

    /// Trains, and works out the last snapshot. Where that needs a long proof, Stop ends it too.
    pub(crate) async fn train_and_show(model: Model, points: Rc<Dataset>) -> Self {
        let mut run = Self::train(model, points).await;
        // A snapshot that is begun after Stop takes its short cuts.
        let end = match pace::unless_stopped(run.end()).await {
            Some(end) => end,
            None => run.end().await,
        };
        if run.separation().is_some() && end.margin.is_none() {
            if !run.log.stopped {
                run.mark_as_stopped();
                // No `stoppedAt` leads back to the end of a later attempt, so it is left out. Training in full gets there.
                run.setup.model.stopped_at.take_if(|_| run.log.abandoned > 0);
            }
            run.log.notices.push(Notice::NotProved);
        }
        run.advice = pace::unless_stopped(pace::unreported(Box::pin(remedy::advice(&run)))).await.flatten();
        if run.advice.is_some() && !run.is_on_plateau() {
            run.log.notices.push(Notice::Stuck);
        }
        run
    }

    async fn end(&self) -> Rc<Snapshot> {
        self.snapshot(usize::MAX).await
    }

    /// The last snapshot, which every run that is shown has.
    pub fn known_end(&self) -> Option<&Snapshot> {
        self.end.get().map(Rc::as_ref)
    }

    fn is_on_plateau(&self) -> bool {
        self.log.notices.iter().any(|notice| matches!(notice, Notice::Plateau { .. }))
    }

    /// Writes the stop into the model, so that training that model gives this run again.
    fn mark_as_stopped(&mut self) {
        self.setup.model.stopped_at = Some(self.log.abandoned + self.log.iterations);
        self.log.stopped = true;
        self.log.outcome = Outcome::Limit;
        self.log.notices = vec![Notice::Stopped];
    }

    /// `None` for a neuron.
    pub fn network(&self) -> Option<&NetworkRun> {
        match &self.learner {
            Learner::Network(run) => Some(run),
            Learner::Neuron(_) => None,
        }
    }

    /// `None` for a network.
    pub fn neuron(&self) -> Option<&NeuronRun> {
        match &self.learner {
            Learner::Neuron(run) => Some(run),
            Learner::Network(_) => None,
        }
    }

    /// The weights that training began with, as `startWeights` lists them.
    pub fn start_weights(&self) -> &[f64] {
        match &self.learner {
            Learner::Neuron(run) => run.start(),
            Learner::Network(run) => run.start(),
        }
    }

    /// `None` without neighbourhoods.
    pub fn separation(&self) -> Option<&Separation> {
        self.network()?.separation()
    }

    /// The state after `iteration` iterations, or the last if the run ended sooner.
    pub async fn snapshot(&self, iteration: usize) -> Rc<Snapshot> {
        let iteration = iteration.min(self.log.iterations);
        let is_end = iteration == self.log.iterations;
        if let Some(end) = self.end.get().filter(|_| is_end) {
            return Rc::clone(end);
        }
        let snapshot = Rc::new(match &self.learner {
            Learner::Neuron(run) => run.snapshot(&self.setup, iteration).await,
            Learner::Network(run) => Box::pin(run.snapshot(&self.setup, &self.log, iteration)).await,
        });
        if is_end { Rc::clone(self.end.get_or_init(|| snapshot)) } else { snapshot }
    }

    /// Only the [`Snapshot::scaled`] part of a snapshot, which is far cheaper.
    pub async fn scaled_at(&self, iteration: usize) -> Network {
        let iteration = iteration.min(self.log.iterations);
        match &self.learner {
            Learner::Neuron(run) => Network::from_neurons(
                self.setup.spec.architecture(),
                &run.weights_at(&self.setup, iteration).await,
            ),
            Learner::Network(run) => Box::pin(run.scaled_at(&self.setup, iteration)).await,
        }
    }
}

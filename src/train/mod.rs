//! Training a model on data, and looking at any iteration of it afterwards.

mod choice;
mod history;
mod log;
pub mod network;
pub mod neuron;
mod plan;
mod separator;
pub mod settings;
mod setup;
mod snapshot;
pub mod spec;

pub use choice::{Advice, Remedy};
pub(crate) use choice::{FirstRun, chosen_run};
pub use log::{Log, Notice, Outcome, Sample, Schedule};
pub use settings::Model;
pub use setup::Setup;
pub use snapshot::{Metrics, Snapshot};
pub use spec::Spec;

use crate::model::Network;
use network::{NetworkRun, Separation};
use neuron::NeuronRun;
use std::cell::OnceCell;
use std::rc::Rc;

#[derive(Clone)]
pub enum Learner {
    Neuron(Rc<NeuronRun>),
    Network(Rc<NetworkRun>),
}

/// A finished training run.
#[derive(Clone)]
pub struct Run {
    /// As the experiment has it. The setup's own also has the keys that were chosen for it.
    pub model: Model,
    pub setup: Rc<Setup>,
    pub log: Log,
    pub learner: Learner,
    /// For a run that is stuck, a change that has been tried and gets it further.
    pub advice: Option<Advice>,
    /// The last iteration is asked for again and again.
    end: OnceCell<Rc<Snapshot>>,
}

impl Run {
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

    /// For a run that was cut short, the model's `stoppedAt` that repeats it.
    pub fn stopped_at(&self) -> Option<usize> {
        self.model.stopped_at.filter(|_| self.log.stopped)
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

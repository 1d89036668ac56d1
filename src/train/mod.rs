//! Training a model on data, and looking at any iteration of it afterwards.

mod history;
mod log;
pub mod network;
pub mod neuron;
pub mod settings;

pub use log::{Log, Notice, Outcome, Sample, Schedule};
pub use settings::Model;

use crate::data::{Dataset, Extra, Scaling, class_of};
use crate::model::Network;
use crate::model::neuron::weighted_sum;
use crate::pace;
use network::{Margin, NetworkRun, Separation};
use neuron::NeuronRun;
use std::pin::Pin;
use std::rc::Rc;

/// A model with its data, ready to train.
pub struct Setup {
    pub model: Model,
    pub data: Rc<Dataset>,
    pub scaling: Scaling,
    /// What training sees: the features and any extra inputs, scaled.
    pub inputs: Dataset,
}

pub enum Learner {
    Neuron(NeuronRun),
    Network(Box<NetworkRun>),
}

/// A finished training run.
pub struct Run {
    pub setup: Setup,
    pub log: Log,
    pub learner: Learner,
}

/// A model as it stood after some iteration.
#[derive(Clone)]
pub struct Snapshot {
    pub iteration: usize,
    /// In the data's own units: `[w0, w1, …]`, or layer by layer W and then b.
    pub weights: Vec<f64>,
    /// The model as a function of scaled inputs. A neuron is a network without hidden layers.
    pub scaled: Network,
    /// Each point's z, or y for a network.
    pub scores: Vec<f64>,
    pub outputs: Vec<f64>,
    pub contributions: Vec<f64>,
    pub loss: f64,
    pub misclassified: usize,
    pub margin: Option<Margin>,
}

impl Run {
    /// The model must have been checked against the data.
    pub(crate) async fn train(model: Model, data: Rc<Dataset>) -> Self {
        let inputs = match model.extras() {
            [] => Dataset::clone(&data),
            extras => Extra::append_all(extras, &data),
        };
        pace::spend(10 * inputs.values().len()).await;
        let scaling = Scaling::new(&inputs, model.scale.unwrap_or(true));
        pace::spend(10 * inputs.values().len()).await;
        let setup = Setup { inputs: scaling.apply_all(inputs), model, data, scaling };
        let (mut log, learner) = match setup.model.rule() {
            Some(rule) => {
                let (log, run) = NeuronRun::train(&setup, rule).await;
                (log, Learner::Neuron(run))
            }
            None => {
                let (log, run) = for_networks(NetworkRun::train(&setup)).await;
                (log, Learner::Network(Box::new(run)))
            }
        };
        if setup.data.is_empty() {
            log.notices = vec![Notice::NoPoints];
        } else if !setup.data.has_both_classes() {
            log.notices.insert(0, Notice::OneClass);
        }
        if pace::stopping() {
            log.notices = vec![Notice::Stopped];
        }
        Self { setup, log, learner }
    }

    /// `None` for a neuron.
    pub fn network(&self) -> Option<&NetworkRun> {
        match &self.learner {
            Learner::Network(run) if crate::FULL => Some(run),
            _ => None,
        }
    }

    /// `None` without neighbourhoods.
    pub fn separation(&self) -> Option<&Separation> {
        self.network()?.separation()
    }

    pub fn was_stopped(&self) -> bool {
        self.log.notices.contains(&Notice::Stopped)
    }

    /// The state after `iteration` iterations, or the last if the run ended sooner.
    pub async fn snapshot(&self, iteration: usize) -> Snapshot {
        let iteration = iteration.min(self.log.iterations);
        match &self.learner {
            Learner::Neuron(run) => run.snapshot(&self.setup, iteration).await,
            Learner::Network(run) => for_networks(run.snapshot(&self.setup, iteration)).await,
        }
    }

    /// Only the [`Snapshot::scaled`] part of a snapshot, which is far cheaper.
    pub async fn scaled_at(&self, iteration: usize) -> Network {
        let iteration = iteration.min(self.log.iterations);
        match &self.learner {
            Learner::Neuron(run) => {
                self.setup.neuron_as_network(&run.weights_at(&self.setup, iteration).await)
            }
            Learner::Network(run) => for_networks(run.scaled_at(iteration)).await,
        }
    }
}

/// The checks refuse networks in a build without `full`. Behind this pointer, it drops their code.
fn for_networks<'a, T>(work: impl Future<Output = T> + 'a) -> Pin<Box<dyn Future<Output = T> + 'a>> {
    if crate::FULL { Box::pin(work) } else { unreachable!() }
}

impl Setup {
    /// The inputs that training would see for a point in the data's own units.
    pub fn inputs_for(&self, x: &[f64]) -> Vec<f64> {
        self.scaling.apply(&Extra::append(self.model.extras(), x))
    }

    /// z, or y for a network, at any point.
    pub fn score(&self, scaled: &Network, x: &[f64]) -> f64 {
        scaled.forward_inputs(self.inputs_for(x)).y
    }

    fn neuron_as_network(&self, weights: &[f64]) -> Network {
        let architecture = self.model.architecture(self.data.features());
        Network { architecture, weights: [&weights[1..], &weights[..1]].concat() }
    }

    fn misclassified(&self, scores: &[f64]) -> usize {
        scores.iter().zip(self.data.iter()).filter(|&(&score, (_, class))| class_of(score) != class).count()
    }

    async fn weighted_sums(&self, weights: &[f64]) -> Vec<f64> {
        let mut sums = Vec::with_capacity(self.inputs.len());
        for (x, _) in self.inputs.iter() {
            sums.push(weighted_sum(weights, x));
            pace::spend(x.len() + 20).await;
        }
        sums
    }
}

impl Snapshot {
    /// A neuron's `[w0, w1, …]` for the scaled inputs.
    pub fn scaled_neuron(&self) -> Vec<f64> {
        let mut weights = self.scaled.weights.clone();
        weights.rotate_right(1);
        weights
    }
}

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
use std::cell::OnceCell;
use std::rc::Rc;

/// A model with its data, ready to train.
pub struct Setup {
    pub model: Model,
    /// The user's points.
    pub points: Rc<Dataset>,
    /// What is trained on: the points, followed by any copies of them.
    pub data: Rc<Dataset>,
    pub scaling: Scaling,
    /// What training sees: the features and any extra inputs, scaled.
    pub inputs: Dataset,
}

pub enum Learner {
    Neuron(Box<NeuronRun>),
    Network(Box<NetworkRun>),
}

/// A finished training run.
pub struct Run {
    pub setup: Setup,
    pub log: Log,
    pub learner: Learner,
    /// The last iteration is asked for again and again.
    end: OnceCell<Rc<Snapshot>>,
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
    /// Set where this is the network that a round of the paper's search put to its test.
    pub round: Option<usize>,
}

impl Run {
    /// The model must have been checked against the data.
    pub(crate) async fn train(model: Model, points: Rc<Dataset>) -> Self {
        let data = match model.copies {
            Some(copies) => Rc::new(copies.added_to(&points, model.seed.unwrap_or(1))),
            None => Rc::clone(&points),
        };
        let inputs = match model.extras() {
            [] => Dataset::clone(&data),
            extras => Extra::append_all(extras, &data),
        };
        pace::spend(10 * inputs.values().len()).await;
        let scaling = Scaling::new(&inputs, model.scale.unwrap_or(true));
        pace::spend(10 * inputs.values().len()).await;
        let setup = Setup { inputs: scaling.apply_all(inputs), model, points, data, scaling };
        let (mut log, learner) = match setup.model.rule() {
            Some(rule) => {
                let (log, run) = NeuronRun::train(&setup, rule).await;
                (log, Learner::Neuron(Box::new(run)))
            }
            None => {
                let (log, run) = Box::pin(NetworkRun::train(&setup)).await;
                (log, Learner::Network(Box::new(run)))
            }
        };
        if setup.data.is_empty() {
            log.notices = vec![Notice::NoPoints];
        } else if !setup.data.has_both_classes() {
            log.notices.insert(0, Notice::OneClass);
        }
        if setup.model.loss.is_some() && setup.model.neighbourhood.is_some() {
            log.notices.push(Notice::LossUnused);
        }
        let mut run = Self { setup, log, learner, end: OnceCell::new() };
        if run.log.stopped {
            run.mark_as_stopped();
        }
        run
    }

    /// Trains, and works out the last snapshot. Where that needs a long proof, Stop ends it too.
    pub(crate) async fn train_and_show(model: Model, points: Rc<Dataset>) -> Self {
        let mut run = Self::train(model, points).await;
        let may_be_stopped = !run.log.stopped && run.network().is_some_and(NetworkRun::is_slow_to_prove);
        if may_be_stopped && pace::unless_stopped(run.snapshot(usize::MAX)).await.is_none() {
            run.mark_as_stopped();
        }
        run.snapshot(usize::MAX).await;
        run
    }

    /// Writes the stop into the model, so that training that model gives this run again.
    fn mark_as_stopped(&mut self) {
        self.setup.model.stopped_at = Some(self.log.abandoned + self.log.iterations);
        self.log.stopped = true;
        self.log.outcome = Outcome::Limit;
        self.log.notices = vec![Notice::Stopped];
        if self.network().is_some_and(NetworkRun::is_slow_to_prove) {
            self.log.notices.push(Notice::NotProved);
        }
    }

    /// `None` for a neuron.
    pub fn network(&self) -> Option<&NetworkRun> {
        match &self.learner {
            Learner::Network(run) => Some(run),
            Learner::Neuron(_) => None,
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
            Learner::Neuron(run) => {
                self.setup.neuron_as_network(&run.weights_at(&self.setup, iteration).await)
            }
            Learner::Network(run) => run.scaled_at(iteration).await,
        }
    }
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
        scores.iter().zip(self.points.iter()).filter(|&(&score, (_, class))| class_of(score) != class).count()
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

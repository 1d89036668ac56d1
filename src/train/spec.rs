//! A model with every default filled in that does not depend on the points.

use super::settings::{
    Epsilon, Kind, Method, Model, Neighbourhood, Optimiser, Output, Reduction, Shape, StartWeights,
};
use crate::data::{Copies, Dataset, Decorrelate, Expansion, Extra, Scale, Task};
use crate::formula::{Formula, read};
use crate::model::{Activation, Architecture, Custom, Head, Loss, Rule};
use schemars::JsonSchema;
use serde::Serialize;
use std::ops::Range;
use std::rc::Rc;

const USUAL_MOMENTUM: f64 = 0.9;
/// Where a descent on a function begins. Many functions are flat or undefined at 0, and those of exercises
/// have their lowest points at whole numbers.
const USUAL_PLACE: f64 = 2.4;
const PICTURES_PER_BATCH: usize = 128;
/// A pixel that is always empty has no gradient, so only this penalty clears its random start weights.
const L2_FOR_PICTURES: f64 = 0.0005;

#[derive(Clone, Debug)]
pub struct Spec {
    pub features: usize,
    pub head: Head,
    pub scale: Scale,
    pub class_weights: bool,
    pub start: Option<StartWeights>,
    pub asked: Asked,
    /// β, where the optimiser is momentum.
    momentum: Option<f64>,
    pub family: Family,
}

/// What is left out here is derived from the points, and ends up in a [`super::Schedule`].
#[derive(Clone, Copy, Debug)]
pub struct Asked {
    pub learning_rate: Option<f64>,
    pub tolerance: Option<f64>,
    pub max_iterations: Option<usize>,
}

#[derive(Clone, Debug)]
pub enum Family {
    Neuron(NeuronSpec),
    Network(NetworkSpec),
}

#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct NeuronSpec {
    pub rule: Rule,
    pub degree: usize,
    #[serde(skip)]
    pub decorrelate: Decorrelate,
    /// Left out for all the points.
    #[serde(skip)]
    pub batch_size: Option<usize>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct NetworkSpec {
    pub hidden: Vec<usize>,
    pub activation: Activation,
    pub extras: Vec<Extra>,
    pub output: Output,
    pub reduction: Reduction,
    pub optimiser: Optimiser,
    /// Left out for all the points.
    pub batch_size: Option<usize>,
    pub l1: f64,
    pub l2: f64,
    pub seed: u32,
    pub copies: Option<Copies>,
    pub neighbourhood: Option<NeighbourhoodSpec>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct NeighbourhoodSpec {
    pub shape: Shape,
    pub epsilon: Epsilon,
    pub method: Method,
    /// For the positive class, and for the negative.
    pub semi_axes: [Vec<f64>; 2],
    pub angle: f64,
    pub per_class: bool,
    pub delta: f64,
    pub factor: Option<f64>,
}

impl Spec {
    /// The model must have been checked against the data.
    pub fn new(model: &Model, data: &Dataset) -> Self {
        let loss = model.named_loss().unwrap_or_default();
        let output = model.output.unwrap_or_default();
        let head = match (data.task(), model.kind, output) {
            (task, Kind::Custom, _) => Head::Custom { typed: Rc::new(custom(model, task)) },
            (task, _, Output::Sigmoid) if task != Task::Two || model.targets.is_some() => Head::Sigmoids {
                outputs: if task == Task::Two { 1 } else { task.class_count() },
                targets: model.targets.unwrap_or([0.0, 1.0]),
            },
            (Task::Classes { count }, ..) => Head::Softmax { classes: count },
            (Task::Number, ..) => Head::Value,
            (Task::Two, Kind::Perceptron, _) => Head::Threshold,
            (Task::Two, Kind::Sigmoid, _) | (Task::Two, _, Output::Sigmoid) => Head::Sigmoid { loss },
            (Task::Two, ..) => Head::Sign { loss },
        };
        let neuron = |rule| Family::Neuron(NeuronSpec::new(model, rule, data.len()));
        let family = match (model.kind, loss) {
            (Kind::Perceptron, _) => neuron(Rule::Perceptron),
            (Kind::Adaline, _) => neuron(Rule::Adaline),
            (Kind::Sigmoid, Loss::Squared) => neuron(Rule::SigmoidSquared),
            (Kind::Sigmoid, Loss::CrossEntropy) => neuron(Rule::SigmoidCrossEntropy),
            (Kind::Softmax, _) => neuron(Rule::Softmax),
            (Kind::Linear, _) => neuron(Rule::Linear),
            (Kind::Custom, _) => neuron(Rule::Custom),
            (Kind::Descent, _) => neuron(Rule::Descent),
            (Kind::Network, _) => Family::Network(NetworkSpec::new(model, data)),
        };
        let &Model { learning_rate, tolerance, max_iterations, .. } = model;
        Self {
            features: data.features(),
            head,
            scale: match (model.scale, model.robust, data.image) {
                _ if model.kind == Kind::Descent => Scale::Off,
                (Some(false), ..) => Scale::Off,
                (.., Some(image)) => Scale::Shared(image.span()),
                _ if model.capped == Some(true) => Scale::Capped,
                (_, Some(true), _) => Scale::Robust,
                _ => Scale::ZScore,
            },
            class_weights: model.class_weights.unwrap_or(false),
            start: model.start_weights.clone(),
            asked: Asked {
                learning_rate,
                tolerance: tolerance.and_then(super::settings::Tolerance::fixed),
                max_iterations,
            },
            momentum: (model.optimiser == Some(Optimiser::Momentum))
                .then(|| model.momentum.unwrap_or(USUAL_MOMENTUM)),
            family,
        }
    }

    pub fn neuron(&self) -> Option<NeuronSpec> {
        match self.family {
            Family::Neuron(neuron) => Some(neuron),
            Family::Network(_) => None,
        }
    }

    pub fn network(&self) -> Option<&NetworkSpec> {
        match &self.family {
            Family::Network(network) => Some(network),
            Family::Neuron(_) => None,
        }
    }

    pub fn is_scaled(&self) -> bool {
        self.scale != Scale::Off
    }

    /// Whether this is a neuron that searches for its η in each iteration.
    pub fn searches_rate(&self) -> bool {
        let has_no_safe_rate = self.scale == Scale::Robust || self.is_typed();
        self.is_steady() && has_no_safe_rate && self.asked.learning_rate.is_none()
    }

    pub fn has_kinks(&self) -> bool {
        self.head.custom().is_some_and(|typed| typed.has_kinks())
    }

    /// Whether it descends on a typed loss or function.
    pub fn is_typed(&self) -> bool {
        matches!(self.rule(), Some(Rule::Custom | Rule::Descent))
    }

    /// Whether this is a neuron with neither batches nor momentum.
    pub fn is_steady(&self) -> bool {
        self.neuron().is_some_and(|neuron| neuron.batch_size.is_none()) && self.momentum.is_none()
    }

    /// f(z) and f′(z), for a network's hidden neurons or a typed neuron.
    pub fn activation_at(&self, z: f64) -> [f64; 2] {
        let f = self.network().map_or(Activation::Identity, |network| network.activation);
        self.head.custom().map_or([f.value(z), f.slope(f.value(z))], |typed| typed.activation_at(z))
    }

    pub fn start_of_neuron(&self) -> Vec<f64> {
        let usual = StartWeights::All(if self.rule() == Some(Rule::Descent) { USUAL_PLACE } else { 0.0 });
        self.start.as_ref().unwrap_or(&usual).list(self.architecture().weight_count())
    }

    pub fn momentum(&self) -> Option<f64> {
        self.momentum
    }

    /// Of `count` points, those that update number `iteration` of a neuron learns from: the next in turn, the next
    /// batch, or all.
    #[inline(always)]
    pub fn rows(&self, iteration: usize, count: usize) -> Range<usize> {
        let size = match self.family {
            Family::Neuron(NeuronSpec { rule: Rule::Perceptron, .. }) if count > 0 => 1,
            Family::Neuron(NeuronSpec { batch_size: Some(size), .. }) => size,
            _ => return 0..count,
        };
        let first = iteration % count.div_ceil(size) * size;
        first..count.min(first + size)
    }

    pub fn rule(&self) -> Option<Rule> {
        Some(self.neuron()?.rule)
    }

    pub fn neighbourhood(&self) -> Option<&NeighbourhoodSpec> {
        self.network()?.neighbourhood.as_ref()
    }

    pub fn expansion(&self) -> Expansion {
        match &self.family {
            Family::Neuron(NeuronSpec { degree: 1, .. }) => Expansion::Extras(vec![]),
            Family::Neuron(neuron) => Expansion::Powers { degree: neuron.degree },
            Family::Network(network) => Expansion::Extras(network.extras.clone()),
        }
    }

    /// A neuron counts as a network without hidden layers, and a polynomial's powers as its features.
    pub fn architecture(&self) -> Architecture {
        let outputs = self.head.size();
        match &self.family {
            // The letters of a function take the places of the bias and the first weight.
            Family::Neuron(NeuronSpec { rule: Rule::Descent, .. }) => {
                Architecture::new(self.features - 1, &[], &[], Activation::Identity, outputs)
            }
            Family::Neuron(neuron) => {
                Architecture::new(self.features * neuron.degree, &[], &[], Activation::Identity, outputs)
            }
            Family::Network(NetworkSpec { extras, hidden, activation, .. }) => {
                Architecture::new(self.features, extras, hidden, *activation, outputs)
            }
        }
    }

    /// What the sum over `count` points is divided by to give the loss.
    pub fn divisor(&self, count: usize) -> usize {
        let takes_mean = self.network().is_some_and(|network| network.reduction == Reduction::Mean);
        if takes_mean { count.max(1) } else { 1 }
    }

    /// Whether the scores are trained to give probabilities.
    pub fn gives_probability(&self) -> bool {
        let by_head = self.head.is_sigmoid() || self.head.loss() == Loss::CrossEntropy;
        by_head && (self.neighbourhood().is_none() || self.head.size() > 1)
    }

    /// A line placed by hand: a single neuron that is never trained.
    pub fn is_hand_placed(&self) -> bool {
        let is_line = self.neuron().is_some_and(|neuron| neuron.degree == 1 && neuron.rule != Rule::Descent)
            && self.head.size() == 1;
        is_line && self.asked.max_iterations == Some(0) && !self.is_scaled()
    }

    /// Whether an iteration is one step of η times the gradient over all `count` points, and nothing more.
    pub fn is_plain_descent(&self, count: usize) -> bool {
        self.network().is_none_or(|network| {
            network.optimiser == Optimiser::Sgd
                && network.batch_size.is_none_or(|size| size >= count)
                && network.l1 + network.l2 == 0.0
                && network.neighbourhood.is_none()
        })
    }

    /// Whether this is a network that [`Model::as_in_schoolbooks`] would leave as it is.
    pub fn is_schoolbook(&self) -> bool {
        let sums = |network: &NetworkSpec| network.reduction == Reduction::Sum && network.copies.is_none();
        self.network().is_some_and(sums)
            && self.is_plain_descent(usize::MAX)
            && !matches!(self.head, Head::Sign { .. })
            && !self.is_scaled()
            && !self.class_weights
    }
}

fn custom(model: &Model, task: Task) -> Custom {
    let checked = |text: String, letters: &str| read(&text, letters, false).unwrap_or(Formula::Letter('z'));
    Custom::new(
        checked(model.typed_loss(), Custom::LOSS_LETTERS),
        checked(model.typed_activation(), Custom::ACTIVATION_LETTERS),
        (task == Task::Two).then(|| model.targets.unwrap_or([-1.0, 1.0])),
    )
}

impl NeuronSpec {
    fn new(model: &Model, rule: Rule, points: usize) -> Self {
        // ADALINE keeps the z-scores of the lessons for as long as it can reach least squares with them.
        let decorrelate = match (model.decorrelate, rule) {
            (Some(true), _) => Decorrelate::Always,
            (None, Rule::Linear) if model.leaves_inputs_open() => Decorrelate::Above(100.0),
            (None, Rule::Adaline) if model.leaves_inputs_open() => Decorrelate::Above(1e6),
            _ => Decorrelate::Never,
        };
        let batch_size = model.batch_size.filter(|&size| size < points);
        Self { rule, degree: model.degree.unwrap_or(1), decorrelate, batch_size }
    }
}

impl NetworkSpec {
    fn new(model: &Model, data: &Dataset) -> Self {
        let neighbourhood =
            model.neighbourhood.as_ref().map(|given| NeighbourhoodSpec::new(given, data.features()));
        let seeks_largest = neighbourhood.as_ref().is_some_and(|wanted| wanted.epsilon == Epsilon::Max);
        let is_tuned_for_pictures = data.image.is_some() && model.reduction != Some(Reduction::Sum);
        Self {
            hidden: model.hidden.clone().unwrap_or(vec![if data.image.is_some() { 32 } else { 8 }]),
            activation: model.named_activation().unwrap_or_default(),
            extras: model.extra_inputs.clone().unwrap_or_default(),
            output: model.output.unwrap_or_default(),
            reduction: model.reduction.unwrap_or_default(),
            optimiser: model.optimiser.unwrap_or_default(),
            batch_size: model.batch_size.or(is_tuned_for_pictures.then_some(PICTURES_PER_BATCH)),
            l1: model.l1.unwrap_or(0.0),
            l2: model.l2.unwrap_or(if is_tuned_for_pictures && !seeks_largest {
                L2_FOR_PICTURES
            } else {
                0.0
            }),
            seed: model.seed.unwrap_or(1),
            copies: model.copies,
            neighbourhood,
        }
    }
}

impl NeighbourhoodSpec {
    fn new(given: &Neighbourhood, features: usize) -> Self {
        let positive = given.semi_axes.clone().unwrap_or(vec![1.0; features]);
        let negative = given.negative_semi_axes.clone().unwrap_or(positive.clone());
        Self {
            shape: given.shape.unwrap_or_default(),
            epsilon: given.epsilon.unwrap_or_default(),
            method: given.method.unwrap_or_default(),
            semi_axes: [positive, negative],
            angle: given.angle.unwrap_or(0.0),
            per_class: given.per_class.unwrap_or(false),
            delta: given.delta.unwrap_or(0.1),
            factor: given.factor,
        }
    }
}

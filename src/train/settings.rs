//! A model as an experiment describes it. What is left out is derived from the data.

use crate::data::{Copies, Dataset, Extra, Task};
use crate::model::{Activation, Loss};
use schemars::JsonSchema;
use serde::de::{self, Deserializer, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};
use std::fmt;

/// A limit this high is only a safety net, as the default ones are.
const AMPLE_ITERATIONS: usize = 50_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Perceptron,
    Adaline,
    Sigmoid,
    Softmax,
    Linear,
    #[default]
    Network,
    /// A neuron with a typed loss.
    Custom,
    /// On a typed function.
    Descent,
}

impl Kind {
    pub const ALL: [Self; 8] = [
        Self::Perceptron,
        Self::Adaline,
        Self::Sigmoid,
        Self::Softmax,
        Self::Linear,
        Self::Custom,
        Self::Network,
        Self::Descent,
    ];

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn fits(self, data: &Dataset) -> bool {
        self.counterpart(data) == self
    }

    /// The most similar kind that can learn from `data`.
    pub fn counterpart(self, data: &Dataset) -> Self {
        match (self, data.task()) {
            _ if data.terrain.is_some() => Self::Descent,
            (Self::Network, _) => Self::Network,
            (_, Task::Classes { .. }) => Self::Softmax,
            (Self::Custom, _) => Self::Custom,
            (_, Task::Number) => Self::Linear,
            (Self::Softmax, Task::Two) => Self::Sigmoid,
            (Self::Linear | Self::Descent, Task::Two) => Self::Adaline,
            (kind, Task::Two) => kind,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Model {
    pub kind: Kind,
    /// A name to show in place of the kind.
    pub label: Option<String>,
    /// A run kept for comparison.
    pub pinned: Option<bool>,
    /// With two classes, for the sigmoid neuron and networks. Squared by default. For `custom`, a formula in t, z and o.
    pub loss: Option<Chosen<Loss>>,
    /// What an output should be for the other classes, and for its own. For `custom`, and for sigmoid outputs.
    pub targets: Option<[f64; 2]>,
    /// η. By default a safe rate is derived from the data.
    pub learning_rate: Option<f64>,
    /// They apply to the scaled inputs. By default zero for a neuron, and seeded for a network.
    pub start_weights: Option<StartWeights>,
    /// Training stops when an update changes the sum of contributions by less. 0 never stops early, and
    /// is the default where `maxIterations` is given. `"auto"` asks for the one that is derived from the data.
    pub tolerance: Option<Tolerance>,
    /// At most 10,000,000.
    pub max_iterations: Option<usize>,
    /// Cuts the run short after this many iterations, without changing them. Stop writes it.
    pub stopped_at: Option<usize>,
    /// Whether inputs are turned into z-scores. On by default.
    pub scale: Option<bool>,
    /// For the sigmoid, softmax and networks: whether scaling uses the median and the median absolute deviation.
    /// A neuron without a learning rate then searches for one in each iteration. By default this is done where
    /// far points defeat the z-score, unless the learning rate or the start weights are given.
    pub robust: Option<bool>,
    /// For networks: robust scaling, with each input then kept between −10 and 10. By default a network with ReLU
    /// gets this where another gets `robust`.
    pub capped: Option<bool>,
    /// With two classes: the score from which the answer is the positive class. 0 by default. Training ignores it.
    pub threshold: Option<f64>,
    /// For the linear neuron with one feature: the highest power of it, 1 to 12. 1 by default.
    pub degree: Option<usize>,
    /// For ADALINE and the linear neuron: whether the scaled inputs are decorrelated. By default they are where gradient
    /// descent needs it, unless the learning rate or the start weights are given.
    pub decorrelate: Option<bool>,
    /// The sizes of up to 6 hidden layers, each of 1 to 64 neurons. `[8]` by default, and `[32]` for pictures.
    pub hidden: Option<Vec<usize>>,
    /// For `custom`, a formula in z.
    pub activation: Option<Chosen<Activation>>,
    /// For a network with classes. Linear by default.
    pub output: Option<Output>,
    /// Whether a network's loss is the mean or the sum over the points. The mean by default.
    pub reduction: Option<Reduction>,
    /// Adam by default for a network. Other models have `sgd`, and may have `momentum`.
    pub optimiser: Option<Optimiser>,
    /// β, the share of the last step that the next one keeps. 0.9 by default.
    pub momentum: Option<f64>,
    /// All points by default. For a neuron, an iteration is then one batch.
    pub batch_size: Option<usize>,
    /// Adds l1·Σ|w| to what is minimised. Biases are exempt.
    pub l1: Option<f64>,
    /// Adds ½·l2·Σw² to what is minimised. Biases are exempt. On a table it is by default chosen by
    /// cross-validation among the training points, and otherwise it is 0.
    pub l2: Option<f64>,
    pub seed: Option<u32>,
    /// Inputs that follow the features, in this order.
    pub extra_inputs: Option<Vec<Extra>>,
    /// Gives every class the same total weight in the loss.
    pub class_weights: Option<bool>,
    /// Trains on changed copies of the smaller class too, until both classes are equally large.
    pub copies: Option<Copies>,
    pub neighbourhood: Option<Neighbourhood>,
}

/// One that has a name, or a formula.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "a name or a formula")]
#[schemars(inline)]
pub enum Chosen<Name> {
    Named(Name),
    Typed(String),
}

impl Model {
    pub fn named_loss(&self) -> Option<Loss> {
        if let Some(Chosen::Named(loss)) = self.loss { Some(loss) } else { None }
    }

    pub fn named_activation(&self) -> Option<Activation> {
        if let Some(Chosen::Named(activation)) = self.activation { Some(activation) } else { None }
    }

    /// As a formula.
    pub fn typed_loss(&self) -> String {
        match &self.loss {
            Some(Chosen::Typed(text)) => text,
            Some(Chosen::Named(Loss::CrossEntropy)) => "ln(1 + e^(-tz))",
            Some(Chosen::Named(Loss::Squared)) | None => "(t - o)^2 / 2",
        }
        .into()
    }

    /// As a formula.
    pub fn typed_activation(&self) -> String {
        match &self.activation {
            Some(Chosen::Typed(text)) => text,
            Some(Chosen::Named(Activation::Tanh)) => "tanh(z)",
            Some(Chosen::Named(Activation::Sigmoid)) => "1/(1 + e^-z)",
            Some(Chosen::Named(Activation::Relu)) => "max(0, z)",
            Some(Chosen::Named(Activation::Softsign)) => "z/(1 + |z|)",
            Some(Chosen::Named(Activation::Identity)) | None => "z",
        }
        .into()
    }

    pub fn of_kind(kind: Kind) -> Self {
        Self { kind, ..Self::default() }
    }

    /// Without the keys that training ignores.
    pub fn for_training(&self) -> Self {
        Self { label: None, pinned: None, threshold: None, ..self.clone() }
    }

    pub fn trains_like(&self, other: &Self) -> bool {
        self.for_training() == other.for_training()
    }

    /// Whoever gives a number of iterations wants that many, unless they also ask for the derived tolerance.
    pub(super) fn derives_tolerance(&self) -> bool {
        self.tolerance.map_or(self.max_iterations.is_none(), |tolerance| tolerance == Tolerance::Auto)
    }

    /// Whether training ends where it would by default.
    pub(super) fn has_usual_length(&self) -> bool {
        let is_ample = |limit: usize| limit >= AMPLE_ITERATIONS && self.kind != Kind::Network;
        self.derives_tolerance() && self.max_iterations.is_none_or(is_ample)
    }

    /// Whether the inputs may be prepared in another way than as z-scores. A rate or start weights that someone
    /// has chosen are meant for those.
    pub(super) fn leaves_inputs_open(&self) -> bool {
        let has_usual_start = self.start_weights.as_ref().is_none_or(|start| {
            self.kind != Kind::Network && start.list(1).iter().all(|&weight| weight == 0.0)
        });
        self.learning_rate.is_none() && has_usual_start && self.scale != Some(false)
    }

    /// This network as worksheets train one: sums, a sigmoid output for two classes, plain gradient descent
    /// and no scaling. A rate that suited other settings is left out.
    pub fn as_in_schoolbooks(&self, task: Task) -> Self {
        let was_plain = self.optimiser == Some(Optimiser::Sgd) && self.scale == Some(false);
        Self {
            activation: self.activation.clone().or(Some(Chosen::Named(Activation::Sigmoid))),
            output: (task == Task::Two).then_some(Output::Sigmoid).or(self.output),
            momentum: None,
            reduction: Some(Reduction::Sum),
            optimiser: Some(Optimiser::Sgd),
            scale: Some(false),
            robust: None,
            capped: None,
            learning_rate: self.learning_rate.filter(|_| was_plain),
            batch_size: None,
            l1: None,
            l2: None,
            class_weights: None,
            copies: None,
            neighbourhood: None,
            ..self.clone()
        }
    }

    /// Takes back what [`Self::as_in_schoolbooks`] did to the model `before`. Other changes since then stay.
    pub fn without_schoolbook(&self, before: Option<&Self>) -> Self {
        let has_own_activation = before.is_none() || self.named_activation() != Some(Activation::Sigmoid);
        let before = before.cloned().unwrap_or_default();
        Self {
            activation: if has_own_activation { self.activation.clone() } else { before.activation },
            output: before.output,
            reduction: before.reduction,
            optimiser: before.optimiser,
            momentum: before.momentum,
            scale: before.scale,
            robust: before.robust,
            capped: before.capped,
            learning_rate: before.learning_rate,
            batch_size: before.batch_size,
            l1: before.l1,
            l2: before.l2,
            class_weights: before.class_weights,
            copies: before.copies,
            neighbourhood: before.neighbourhood,
            ..self.clone()
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Output {
    #[default]
    Linear,
    Sigmoid,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Reduction {
    #[default]
    Mean,
    Sum,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Optimiser {
    Sgd,
    Momentum,
    #[default]
    Adam,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Neighbourhood {
    /// A ball by default.
    pub shape: Option<Shape>,
    /// `"max"` by default.
    pub epsilon: Option<Epsilon>,
    /// Certified by default.
    pub method: Option<Method>,
    /// For a box or an ellipsoid: one length per feature, in the data's own units. 1 by default.
    pub semi_axes: Option<Vec<f64>>,
    /// The same for the negative class, where it differs.
    pub negative_semi_axes: Option<Vec<f64>>,
    /// For a box or an ellipsoid: degrees by which the first two semi-axes are turned anticlockwise.
    pub angle: Option<f64>,
    /// For scatter ellipsoids: one shape for each class.
    pub per_class: Option<bool>,
    /// δ, how far from zero the output is asked to stay. 0.1 by default; the paper has 0.
    pub delta: Option<f64>,
    /// With the paper's method: its own search, which multiplies ε by this k after a round that passes.
    pub factor: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    #[default]
    Ball,
    Box,
    Ellipsoid,
    Scatter,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    #[default]
    Certified,
    Paper,
}

/// One number for all weights, or a list.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum StartWeights {
    All(f64),
    Each(Vec<f64>),
}

impl StartWeights {
    pub fn list(&self, count: usize) -> Vec<f64> {
        match self {
            Self::All(weight) => vec![*weight; count],
            Self::Each(weights) => weights.clone(),
        }
    }
}

/// A number, or "max" for the largest that can be reached.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Epsilon {
    #[default]
    Max,
    #[serde(untagged)]
    Fixed(f64),
}

/// A number, or "auto" for the one that is derived from the data.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Tolerance {
    Auto,
    #[serde(untagged)]
    Fixed(f64),
}

impl Tolerance {
    pub fn fixed(self) -> Option<f64> {
        if let Self::Fixed(value) = self { Some(value) } else { None }
    }
}

/// Reads a number, or what `$other` reads. serde's untagged enums cannot say what they expected.
macro_rules! number_or {
    ($name:ident :: $number:ident, $expected:literal, $other:item) => {
        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                struct Reader;
                impl<'de> Visitor<'de> for Reader {
                    type Value = $name;
                    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                        formatter.write_str($expected)
                    }
                    fn visit_f64<E>(self, value: f64) -> Result<$name, E> {
                        Ok($name::$number(value))
                    }
                    fn visit_i64<E>(self, value: i64) -> Result<$name, E> {
                        Ok($name::$number(value as f64))
                    }
                    fn visit_u64<E>(self, value: u64) -> Result<$name, E> {
                        Ok($name::$number(value as f64))
                    }
                    $other
                }
                deserializer.deserialize_any(Reader)
            }
        }
    };
}

number_or!(
    StartWeights::All,
    "a number or a list of numbers",
    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<StartWeights, A::Error> {
        Vec::deserialize(de::value::SeqAccessDeserializer::new(list)).map(StartWeights::Each)
    }
);

number_or!(
    Epsilon::Fixed,
    "a number or \"max\"",
    fn visit_str<E: de::Error>(self, word: &str) -> Result<Epsilon, E> {
        if word == "max" { Ok(Epsilon::Max) } else { Err(E::invalid_value(de::Unexpected::Str(word), &self)) }
    }
);

number_or!(
    Tolerance::Fixed,
    "a number or \"auto\"",
    fn visit_str<E: de::Error>(self, word: &str) -> Result<Tolerance, E> {
        if word == "auto" {
            Ok(Tolerance::Auto)
        } else {
            Err(E::invalid_value(de::Unexpected::Str(word), &self))
        }
    }
);

//! What models, classes, inputs and weights are called. Legends, tables and formulas all take their letters from here.

use super::Describer;
use crate::data::{Class, Extra, Target, Task};
use crate::experiment::{Names, ONE_HOT};
use crate::export::Labels;
use crate::model::Rule;
use crate::train::Model;
use crate::train::Spec;
use crate::train::settings::Method;
use crate::train::settings::Optimiser;
use crate::words::{say, subscript, superscript};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const EXTRAS: [Extra; 5] = [Extra::X1Squared, Extra::X2Squared, Extra::Product, Extra::SinX1, Extra::SinX2];

#[derive(Serialize, JsonSchema)]
pub struct Naming {
    pub features: Vec<String>,
    /// Of the table that the features came from.
    pub columns: Vec<String>,
    pub target: String,
    /// E, or f for a function.
    pub loss: &'static str,
    pub classes: Vec<String>,
    pub models: Vec<String>,
    /// The extra inputs that a network can have on these features.
    pub extras: Vec<(Extra, &'static str)>,
}

/// Layers and neurons count from 0. Inputs count from 1, and the bias has 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct WeightPlace {
    pub layer: usize,
    pub neuron: usize,
    pub input: usize,
}

impl<'a> Describer<'a> {
    pub fn naming(&self) -> Naming {
        let extras = EXTRAS.into_iter().filter(|extra| extra.features_needed() <= self.data().features());
        Naming {
            features: self.experiment.feature_names(),
            columns: self.experiment.source_columns().iter().map(|column| column.name.clone()).collect(),
            target: self.target_name(),
            loss: self.loss_letter(),
            classes: self.class_names(),
            models: self.model_names(),
            extras: extras.map(|extra| (extra, extra_name(extra))).collect(),
        }
    }

    /// The words that the picked model is exported with.
    pub fn labels(&self) -> Labels {
        let sizes = self.layer_sizes();
        let layer = |(layer, &size): (usize, &usize)| {
            (0..size).map(|neuron| self.neuron_name(layer, neuron)).collect()
        };
        Labels {
            inputs: self.input_names(),
            classes: self.class_names(),
            neurons: sizes.iter().enumerate().map(layer).collect(),
            probabilities: self.per_class("o").into_iter().take(self.outputs()).collect(),
            answer: self.say("export.predicted"),
            bias: self.say("export.bias"),
            points_sheet: self.say("export.predictions"),
            weights_sheet: self.say("plot.weights"),
        }
    }

    pub(super) fn given_names(&self) -> Option<&'a Names> {
        self.experiment.document().data.names.as_ref()
    }

    pub(crate) fn class_name(&self, Class(index): Class) -> String {
        let names = self.given_names();
        let positive = names.and_then(|names| names.positive.clone());
        if self.has_many_classes() {
            let given =
                names.and_then(|names| names.classes.as_ref()?.get(index)).filter(|name| !name.is_empty());
            given.cloned().unwrap_or_else(|| say!(self.words, "class.number", number = index))
        } else if Class(index) == Class::POSITIVE {
            positive.unwrap_or_else(|| self.say("class.positive"))
        } else {
            let negative = names.and_then(|names| names.negative.clone());
            negative
                .unwrap_or_else(|| self.say(if positive.is_some() { "class.rest" } else { "class.negative" }))
        }
    }

    pub(super) fn class_names(&self) -> Vec<String> {
        self.task().classes().map(|class| self.class_name(class)).collect()
    }

    /// The heading of the column that is predicted.
    pub(super) fn target_name(&self) -> String {
        let usual = || if self.task() == Task::Number { "t".into() } else { self.say("table.class") };
        self.given_names().and_then(|names| names.target.clone()).unwrap_or_else(usual)
    }

    pub(super) fn target_text(&self, target: Target) -> String {
        match target {
            Target::Class(class) => self.class_name(class),
            Target::Number(number) => self.words.digits(number, 7),
        }
    }

    /// Models that would share a name are told apart by the settings in which they differ, or else numbered.
    pub(crate) fn model_names(&self) -> Vec<String> {
        let plain: Vec<String> = (0..self.models().len()).map(|index| self.plain_name(index)).collect();
        let named = |(model, name): (&Model, &String)| {
            let namesakes = self.models().iter().zip(&plain).filter(|(_, other)| *other == name);
            let own =
                [vec![name.clone()], self.differences(model, namesakes.map(|(other, _)| other).collect())]
                    .concat()
                    .join(", ");
            if model.pinned == Some(true) { say!(self.words, "model.pinned", name = own) } else { own }
        };
        let names: Vec<String> = self.models().iter().zip(&plain).map(named).collect();
        let count = |names: &[String], name: &String| names.iter().filter(|&other| other == name).count();
        let numbered = |(index, name): (usize, &String)| match count(&names, name) {
            1 => name.clone(),
            _ => format!("{name} {}", count(&names[..=index], name)),
        };
        names.iter().enumerate().map(numbered).collect()
    }

    fn plain_name(&self, index: usize) -> String {
        let model = &self.models()[index];
        let spec = self.experiment.spec(model);
        model.label.clone().unwrap_or_else(|| match (spec.neuron(), spec.neighbourhood()) {
            _ if spec.is_hand_placed() => self.say("kind.hand"),
            (Some(neuron), _) if neuron.rule == Rule::SigmoidCrossEntropy => {
                self.say("kind.sigmoidCrossEntropy")
            }
            (Some(neuron), _) if neuron.degree > 1 => {
                say!(self.words, "kind.polynomial", degree = neuron.degree)
            }
            (_, Some(around)) if around.method == Method::Paper => self.say("kind.paper"),
            _ => self.words.name("kind", &model.kind),
        })
    }

    /// The first of a model's own settings that some of its `namesakes` do not share.
    fn differences(&self, model: &Model, namesakes: Vec<&Model>) -> Vec<String> {
        const MOST: usize = 2;
        let settings = |model: &Model| {
            let spec = self.experiment.spec(model);
            let typed = spec.head.custom();
            [
                typed.map(|typed| self.loss_name(model, typed)),
                typed
                    .filter(|typed| typed.has_activation())
                    .map(|typed| format!("o = {}", self.in_letters(&typed.activation))),
                spec.momentum().map(|kept| format!("β = {}", self.words.shortest(kept))),
                model
                    .optimiser
                    .filter(|&own| own == Optimiser::Sgd && spec.network().is_some())
                    .map(|_| "SGD".into()),
                model.batch_size.map(|size| say!(self.words, "model.batch", count = size)),
                model.learning_rate.map(|rate| format!("η = {}", self.words.shortest(rate))),
            ]
        };
        if namesakes.len() < 2 {
            return vec![];
        }
        let others: Vec<_> = namesakes.into_iter().map(settings).collect();
        let own = settings(model).into_iter().enumerate();
        own.filter(|(i, own)| others.iter().any(|other| other[*i] != *own))
            .filter_map(|(_, own)| own)
            .take(MOST)
            .collect()
    }

    /// The picked model's inputs: the features, and then any powers or extra ones.
    pub(super) fn input_names(&self) -> Vec<String> {
        let mut names = self.experiment.feature_names();
        let degree = self.spec.as_ref().and_then(Spec::neuron).map_or(1, |neuron| neuron.degree);
        let is_one_word = names[0].chars().all(|sign| sign.is_alphabetic() || ('₀'..='₉').contains(&sign));
        let base = if is_one_word { names[0].clone() } else { format!("({})", names[0]) };
        names.extend((2..=degree).map(|power| superscript(&base, power)));
        let extras =
            self.spec.as_ref().and_then(Spec::network).into_iter().flat_map(|network| &network.extras);
        names.extend(extras.map(|&extra| extra_name(extra).to_string()));
        names
    }

    /// Input number `input` of the first layer, where x₀ = 1. A polynomial's are the powers of x₁.
    pub(super) fn input_symbol(&self, input: usize) -> String {
        let is_decorrelated =
            self.shown().is_some_and(|(run, _)| run.setup.preparation.decorrelation.is_some());
        let is_power = input > 1 && self.data().features() == 1 && !self.is_network() && !is_decorrelated;
        if is_power { superscript("x₁", input) } else { subscript("x", input) }
    }

    pub(super) fn outputs(&self) -> usize {
        self.spec.as_ref().map_or(1, |spec| spec.head.size())
    }

    /// How many neurons each layer has, the output last.
    pub(super) fn layer_sizes(&self) -> Vec<usize> {
        let hidden = self.spec.as_ref().and_then(Spec::network).map_or(&[][..], |network| &network.hidden);
        [hidden, &[self.outputs()]].concat()
    }

    /// The number of inputs, and then the layers' sizes: one number for each column of the network's diagram.
    pub(super) fn column_sizes(&self) -> Vec<usize> {
        let inputs = self.spec.as_ref().map_or(self.data().features(), |spec| spec.architecture().inputs());
        [vec![inputs], self.layer_sizes()].concat()
    }

    pub(super) fn is_output(&self, layer: usize) -> bool {
        layer == self.spec.as_ref().and_then(Spec::network).map_or(0, |network| network.hidden.len())
    }

    /// Neurons are numbered from 1, but a class's own goes by the class's number.
    pub(super) fn neuron_number(&self, layer: usize, neuron: usize) -> usize {
        if self.is_output(layer) && self.has_many_classes() { neuron } else { neuron + 1 }
    }

    /// w₂ for a neuron, w₁,₂ for a class's, and w⁽¹⁾₁,₂ in a network: first the neuron, then the input.
    pub(crate) fn weight_name(&self, WeightPlace { layer, neuron, input }: WeightPlace) -> String {
        if let Some(letter) = self.terrain().and_then(|terrain| terrain.letters().get(input)) {
            return letter.to_string();
        }
        if !self.is_network() && !self.has_many_classes() {
            return subscript("w", input);
        }
        let letter = if self.is_network() { in_layer("w", layer) } else { "w".into() };
        subscript(&format!("{},", subscript(&letter, self.neuron_number(layer, neuron))), input)
    }

    /// Of the last layer, in the order that the curves and a neuron's state list them.
    pub(super) fn output_weight_names(&self) -> impl Iterator<Item = String> {
        let sizes = self.column_sizes();
        let layer = sizes.len() - 2;
        let width = sizes[layer] + 1;
        (0..self.outputs() * width)
            .map(move |i| self.weight_name(WeightPlace { layer, neuron: i / width, input: i % width }))
    }

    /// A letter that has one value for each output, such as t or o.
    pub(crate) fn of_output(&self, letter: &str, output: usize) -> String {
        if self.has_many_classes() { subscript(letter, output) } else { letter.into() }
    }

    /// A heading for each class's own value of a letter, such as "o₁ (Gentoo)".
    pub(super) fn per_class(&self, letter: &str) -> Vec<String> {
        self.task()
            .classes()
            .map(|class| format!("{} ({})", self.of_output(letter, class.0), self.class_name(class)))
            .collect()
    }

    pub(super) fn loss_letter(&self) -> &'static str {
        if self.terrain().is_some() { "f" } else { "E" }
    }

    /// The letter for the model's last sum.
    pub(super) fn score_letter(&self) -> &'static str {
        if self.is_network() { "y" } else { "z" }
    }

    /// A neuron's weighted sum.
    pub(super) fn sum_name(&self, layer: usize, neuron: usize) -> String {
        match self.is_output(layer) {
            true => self.of_output(self.score_letter(), neuron),
            false => subscript(&in_layer("z", layer), neuron + 1),
        }
    }

    /// What a neuron passes on.
    pub(super) fn neuron_name(&self, layer: usize, neuron: usize) -> String {
        if self.is_output(layer) { self.sum_name(layer, neuron) } else { source_name(layer + 1, neuron + 1) }
    }
}

/// What a weight multiplies: 1 for a bias, an input, or the output of a neuron in the layer before.
pub(super) fn source_name(layer: usize, input: usize) -> String {
    match (layer, input) {
        (_, 0) => "1".into(),
        (0, _) => subscript("x", input),
        _ => subscript(&in_layer("a", layer - 1), input),
    }
}

fn in_layer(letter: &str, layer: usize) -> String {
    superscript(&format!("{letter}⁽"), layer + 1) + "⁾"
}

/// A feature's name inside a formula, where a one-hot column needs brackets.
pub(super) fn in_formula(name: &str) -> String {
    if name.contains(ONE_HOT) { format!("[{name}]") } else { name.into() }
}

fn extra_name(extra: Extra) -> &'static str {
    match extra {
        Extra::X1Squared => "x₁²",
        Extra::X2Squared => "x₂²",
        Extra::Product => "x₁·x₂",
        Extra::SinX1 => "sin x₁",
        Extra::SinX2 => "sin x₂",
    }
}

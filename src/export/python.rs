//! A model as a few lines of Python that need no library.

use super::{Labels, Portable};
use crate::data::{Dataset, Extra, Task};
use crate::formula::Dialect;
use crate::math::median;
use crate::model::{Activation, Network};
use serde_json::json;

pub fn source(model: &Portable, labels: &Labels, points: &Dataset) -> String {
    let Network { architecture, weights } = &model.network;
    // A JSON list of numbers or names is a Python one too, with every quotation mark escaped.
    let mut text = format!("import math\n\nFEATURES = {}\n", json!(labels.inputs.get(..model.features())));
    if model.task != Task::Number {
        text += &format!("CLASSES = {}\n", json!(labels.classes));
    }
    if !model.limits.is_empty() {
        text += &format!("# The lowest and the highest value of each input.\nLIMITS = {:?}\n", model.limits);
    }
    text +=
        "# Layer by layer and neuron by neuron: the bias, and then a weight for each input.\nLAYERS = [\n";
    for layer in &architecture.layers {
        text += "    [\n";
        for neuron in 0..layer.neurons {
            let own: Vec<f64> = layer.positions(neuron).map(|position| weights[position]).collect();
            text += &format!("        {own:?},\n");
        }
        text += "    ],\n";
    }
    text += &format!(
        "]


def sums(layer, a):
    return [bias + sum(w * value for w, value in zip(weights, a)) for bias, *weights in layer]


def scores(x):
    a = {}
",
        inputs(model)
    );
    if !model.limits.is_empty() {
        text += "    a = [min(max(value, low), high) for value, (low, high) in zip(a, LIMITS)]\n";
    }
    if architecture.layers.len() > 1 {
        let activation = activation(architecture.activation);
        text +=
            &format!("    for layer in LAYERS[:-1]:\n        a = [{activation} for z in sums(layer, a)]\n");
    }
    text += "    return sums(LAYERS[-1], a)\n";
    if model.has_sigmoids {
        text += "\n\ndef probabilities(x):\n    return [(1 + math.tanh(y / 2)) / 2 for y in scores(x)]\n";
    } else if model.gives_probability {
        let scores = if model.task == Task::Two { "scores(x) + [0]" } else { "scores(x)" };
        text += &format!(
            "

def probabilities(x):
    y = {scores}
    exponentials = [math.exp(score - max(y)) for score in y]
    return [each / sum(exponentials) for each in exponentials]
"
        );
    }
    let answer = match model.task {
        Task::Two => format!("CLASSES[0 if y[0] >= {:?} else 1]", model.threshold),
        Task::Classes { .. } => "CLASSES[y.index(max(y))]".into(),
        Task::Number => model
            .activation
            .as_ref()
            .map_or("y[0]".into(), |own| format!("(lambda z: {})(y[0])", own.written(Dialect::Python))),
    };
    // A real row may be a real person.
    let example: Vec<f64> = (0..model.features()).map(|i| median(points.column(i).collect())).collect();
    text + &format!(
        "

def predict(x):
    y = scores(x)
    return {answer}


if __name__ == \"__main__\":
    print(predict({example:?}))
"
    )
}

fn inputs(model: &Portable) -> String {
    let architecture = &model.network.architecture;
    let extra = |extra: &Extra| match extra {
        Extra::X1Squared => "x[0] ** 2",
        Extra::X2Squared => "x[1] ** 2",
        Extra::Product => "x[0] * x[1]",
        Extra::SinX1 => "math.sin(x[0])",
        Extra::SinX2 => "math.sin(x[1])",
    };
    match model.centre {
        Some(centre) => {
            format!("[(x[0] - {centre:?}) ** power for power in range(1, {})]", architecture.features + 1)
        }
        None if architecture.extras.is_empty() => "x".into(),
        None => format!("[*x, {}]", architecture.extras.iter().map(extra).collect::<Vec<_>>().join(", ")),
    }
}

fn activation(activation: Activation) -> &'static str {
    match activation {
        Activation::Tanh => "math.tanh(z)",
        // The same as 1 / (1 + math.exp(-z)), which overflows far from zero.
        Activation::Sigmoid => "(1 + math.tanh(z / 2)) / 2",
        Activation::Relu => "max(z, 0)",
        Activation::Softsign => "z / (1 + abs(z))",
        Activation::Identity => "z",
    }
}

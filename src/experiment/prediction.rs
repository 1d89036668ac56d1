//! What a model makes of a new point, with the last sums written out.

use crate::model::rules::weighted_sum;
use crate::train::{Run, Snapshot};
use schemars::JsonSchema;
use serde::Serialize;

/// A sum whose terms are this many times its result loses too many digits to be worked by hand.
const CANCELLATION: f64 = 1e6;

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Prediction {
    /// What the last layer's weights multiply: the inputs, or the last hidden layer's outputs.
    pub inputs: Vec<f64>,
    /// For each output, `[w0, w1, …]`.
    pub weights: Vec<Vec<f64>>,
    /// Whether these are the inputs and weights that training sees, and not those in the data's own units.
    pub scaled: bool,
    pub scores: Vec<f64>,
    /// For each class, if the model is trained to give them.
    pub probabilities: Vec<f64>,
    /// The class or the number, as a row would end in it.
    pub answer: f64,
}

impl Prediction {
    pub fn new(run: &Run, shown: &Snapshot, x: &[f64]) -> Self {
        let setup = &run.setup;
        let head = &setup.spec.head;
        let scores = setup.scores(&shown.scaled, x);
        let mut forward = shown.scaled.forward_inputs(setup.preparation.apply(x));
        let layers = shown.scaled.architecture.layers.len();
        let seen = forward.a.swap_remove(layers - 1);
        let own_inputs = if layers == 1 { setup.preparation.expansion.apply(x) } else { seen.clone() };
        let own_weights = setup.own_output_neurons(&shown.scaled.output_neurons());

        let sizes = |values: &[f64]| values.iter().map(|value| value.abs()).collect::<Vec<_>>();
        let scaled = setup.preparation.decorrelation.is_some()
            && weighted_sum(&sizes(&own_weights), &sizes(&own_inputs)) > CANCELLATION * scores[0].abs();
        let (inputs, weights) =
            if scaled { (seen, shown.scaled.output_neurons()) } else { (own_inputs, own_weights) };
        Self {
            weights: weights.chunks(inputs.len() + 1).map(<[f64]>::to_vec).collect(),
            inputs,
            scaled,
            probabilities: if setup.spec.gives_probability() { head.probabilities(&scores) } else { vec![] },
            answer: setup.data.task().write(shown.answer(setup, &scores)),
            scores,
        }
    }
}

//! One point's numbers on their way through a single neuron.

use crate::math::difference;
use crate::model::Term;
use crate::model::rules::weighted_sum;
use crate::train::{Run, Snapshot};
use schemars::JsonSchema;
use serde::Serialize;

/// The inputs and weights are those that training sees.
#[derive(Serialize, JsonSchema)]
pub struct Flow {
    /// Starting with x0 = 1.
    pub inputs: Vec<f64>,
    pub weights: Vec<f64>,
    pub products: Vec<f64>,
    pub term: Term,
    /// The class or the number, as a row would end in it.
    pub answer: f64,
}

impl Flow {
    /// `None` unless the model is a neuron with one output, and there is such a row.
    pub fn new(run: &Run, shown: &Snapshot, row: usize) -> Option<Self> {
        let setup = &run.setup;
        let head = &setup.spec.head;
        if run.neuron().is_none() || head.size() > 1 || row >= setup.points.len() {
            return None;
        }
        let x = setup.inputs.x(row);
        let inputs = [&[1.0], x].concat();
        let weights = shown.scaled.neurons();
        let term = head.term(weighted_sum(&weights, x), head.wanted(setup.inputs.target(row), 0));
        Some(Self {
            products: inputs.iter().zip(&weights).map(|(x, w)| x * w).collect(),
            term: Term { error: difference(term.target, term.output), ..term },
            answer: setup.data.task().write(shown.answers[row]),
            inputs,
            weights,
        })
    }
}

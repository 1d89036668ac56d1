//! One model at one iteration, to answer more points than fit between two frames.

use super::bridge::to_js;
use neuron_lab::train::{Run, Snapshot};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Predictor {
    run: Rc<Run>,
    shown: Rc<Snapshot>,
}

impl Predictor {
    pub(super) fn new(run: &Rc<Run>, shown: &Rc<Snapshot>) -> Self {
        Self { run: Rc::clone(run), shown: Rc::clone(shown) }
    }
}

#[wasm_bindgen]
impl Predictor {
    /// For each of some points, laid end to end: its answer, written as a row would end in it, and its outputs.
    #[wasm_bindgen(unchecked_return_type = "[answer: number, outputs: number[]][]")]
    pub fn answers(&self, points: &[f64]) -> JsValue {
        let setup = &self.run.setup;
        let answer = |x: &[f64]| {
            let scores = setup.scores(&self.shown.scaled, x);
            let answer = self.shown.answer(setup, &scores);
            let outputs = setup.spec.head.terms(&scores, answer).map(|term| term.output);
            (setup.data.task().write(answer), outputs.collect::<Vec<f64>>())
        };
        to_js(&points.chunks_exact(setup.data.features()).map(answer).collect::<Vec<_>>())
    }
}

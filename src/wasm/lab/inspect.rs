//! What the page can ask about the shown iteration.

use super::predictor::Predictor;
use super::to_js;
use super::widget::Lab;
use js_sys::{Array, Float64Array};
use neuron_lab::Experiment;
use neuron_lab::experiment::{
    ChainRule, Exercise, Flow, LossParts, Marking, Prediction, Session, Weight, WeightUpdate, WorkedStep,
};
use neuron_lab::train::{Run, Sample, Snapshot};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Moment {
    Shown = "shown",
    /// The end of training, wherever the slider is.
    End = "end",
}

impl Lab {
    fn session(&self, moment: Moment) -> Option<&Session> {
        match moment {
            Moment::End => self.end.as_ref().or(self.shown.as_ref()),
            _ => self.shown.as_ref(),
        }
    }

    pub(crate) fn about<T: serde::Serialize>(
        &self,
        model: usize,
        ask: impl FnOnce(&Run, &Snapshot) -> T,
    ) -> JsValue {
        to_js(&self.shown.as_ref().and_then(|shown| shown.model(model)).map(|(run, shown)| ask(run, shown)))
    }
}

#[wasm_bindgen]
impl Lab {
    pub fn report(&self, moment: Moment) -> JsValue {
        to_js(&self.session(moment).map(|session| session.report()))
    }

    /// The scores, outputs, contributions, answers, and the answers for test pictures. An answer is written as a row would end in it.
    pub fn columns(&self, model: usize, moment: Moment) -> Array {
        let Some((run, shown)) = self.session(moment).and_then(|session| session.model(model)) else {
            return Array::new();
        };
        let [answers, test_answers]: [Vec<f64>; 2] = [&shown.answers, &shown.test_answers]
            .map(|answers| answers.iter().map(|&answer| run.setup.data.task().write(answer)).collect());
        let columns = [&shown.scores, &shown.outputs, &shown.contributions, &answers, &test_answers];
        columns.into_iter().map(|column| Float64Array::from(column.as_slice())).collect()
    }

    /// Rows of iteration and loss, and for a neuron its weights in the data's own units.
    pub fn history(&self, model: usize) -> JsValue {
        self.about(model, |run, _| {
            let row = |sample: &Sample| {
                let weights = run.neuron().map(|_| run.setup.own_output_neurons(&sample.output_neurons));
                [vec![sample.iteration as f64, sample.loss], weights.unwrap_or_default()].concat()
            };
            run.log.curve.iter().map(row).collect::<Vec<_>>()
        })
    }

    /// What the latest experiment means.
    pub fn outline(&self) -> JsValue {
        to_js(&self.latest.as_ref().map(|latest| latest.outline(&self.view)))
    }

    /// One of the latest models, set up as schoolbooks do it.
    #[wasm_bindgen(js_name = asInSchoolbooks)]
    pub fn as_in_schoolbooks(&self, model: usize) -> JsValue {
        let set_up = |latest: &Experiment| {
            Some(latest.document().models.get(model)?.as_in_schoolbooks(latest.data().task()))
        };
        to_js(&self.latest.as_ref().and_then(set_up))
    }

    /// Whether a straight line separates the classes. Undefined unless there are two, and at most two features.
    pub fn separable(&self) -> Option<bool> {
        self.latest.as_ref()?.data().separable()
    }

    #[wasm_bindgen(js_name = workedStep)]
    pub fn worked_step(&self, model: usize) -> JsValue {
        self.about(model, WorkedStep::new)
    }

    pub fn flow(&self, model: usize, row: usize) -> JsValue {
        self.about(model, |run, shown| Flow::new(run, shown, row))
    }

    #[wasm_bindgen(js_name = lossParts)]
    pub fn loss_parts(&self, model: usize) -> JsValue {
        self.about(model, LossParts::new)
    }

    #[wasm_bindgen(js_name = chainRule)]
    pub fn chain_rule(&self, model: usize, row: usize) -> JsValue {
        self.about(model, |run, shown| ChainRule::new(run, shown, row))
    }

    #[wasm_bindgen(js_name = weightUpdate)]
    pub fn weight_update(&self, model: usize, position: usize) -> JsValue {
        self.about(model, |run, shown| WeightUpdate::new(run, shown, position))
    }

    /// Every weight, or with `only` the one that has that layer, neuron and input.
    pub fn weights(&self, model: usize, only: Option<Vec<usize>>) -> JsValue {
        self.about(model, |run, shown| {
            let mut weights = Weight::all(run, shown);
            weights
                .retain(|own| only.as_ref().is_none_or(|only| *only == [own.layer, own.neuron, own.input]));
            weights
        })
    }

    /// The weights that training began with, as `startWeights` lists them.
    #[wasm_bindgen(js_name = startWeights)]
    pub fn start_weights(&self, model: usize) -> JsValue {
        self.about(model, |run, _| run.start_weights().to_vec())
    }

    pub fn exercise(&self, model: usize) -> JsValue {
        self.about(model, Exercise::new)
    }

    #[wasm_bindgen(js_name = exerciseAnswer)]
    pub fn exercise_answer(&self, model: usize) -> JsValue {
        self.about(model, Exercise::answer)
    }

    pub fn mark(&self, model: usize, answer: &[f64]) -> JsValue {
        self.about(model, |run, shown| Marking::new(run, shown, answer))
    }

    pub fn predict(&self, model: usize, x: &[f64], moment: Moment) -> JsValue {
        let found = self.session(moment).and_then(|session| session.model(model));
        let fits = found.filter(|(run, _)| x.len() == run.setup.data.features());
        to_js(&fits.map(|(run, shown)| Prediction::new(run, shown, x)))
    }

    /// The model as it is shown now, which later changes leave alone.
    pub fn predictor(&self, model: usize) -> Option<Predictor> {
        let shown = self.shown.as_ref()?;
        Some(Predictor::new(shown.runs.get(model)?, shown.snapshots.get(model)?))
    }
}

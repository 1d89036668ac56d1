//! What the panels ask about the shown iteration.

use super::bridge::to_js;
use super::predictor::Predictor;
use super::widget::Lab;
use neuron_lab::Experiment;
use neuron_lab::experiment::{
    ChainRule, Exercise, Flow, LossParts, Marking, Weight, WeightUpdate, WorkedStep,
};
use neuron_lab::train::{Run, Sample, Snapshot};
use wasm_bindgen::prelude::*;

impl Lab {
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
    /// Rows of iteration and loss, and for a neuron its weights in the data's own units.
    #[wasm_bindgen(unchecked_return_type = "number[][] | undefined")]
    pub fn history(&self, model: usize) -> JsValue {
        self.about(model, |run, _| {
            let row = |sample: &Sample| {
                let weights = run.neuron().map(|_| run.setup.own_output_neurons(&sample.output_neurons));
                [vec![sample.iteration as f64, sample.loss], weights.unwrap_or_default()].concat()
            };
            run.log.curve.iter().map(row).collect::<Vec<_>>()
        })
    }

    /// One of the latest models, set up as schoolbooks do it.
    #[wasm_bindgen(js_name = asInSchoolbooks, unchecked_return_type = "Core.Model | undefined")]
    pub fn as_in_schoolbooks(&self, model: usize) -> JsValue {
        let set_up = |latest: &Experiment| {
            Some(latest.document().models.get(model)?.as_in_schoolbooks(latest.data().task()))
        };
        to_js(&self.latest.as_ref().and_then(set_up))
    }

    #[wasm_bindgen(js_name = workedStep, unchecked_return_type = "Core.WorkedStep | undefined")]
    pub fn worked_step(&self, model: usize) -> JsValue {
        self.about(model, WorkedStep::new)
    }

    #[wasm_bindgen(unchecked_return_type = "Core.Flow | undefined")]
    pub fn flow(&self, model: usize, row: usize) -> JsValue {
        self.about(model, |run, shown| Flow::new(run, shown, row))
    }

    #[wasm_bindgen(js_name = lossParts, unchecked_return_type = "Core.LossParts | undefined")]
    pub fn loss_parts(&self, model: usize) -> JsValue {
        self.about(model, LossParts::new)
    }

    #[wasm_bindgen(js_name = chainRule, unchecked_return_type = "Core.ChainRule | undefined")]
    pub fn chain_rule(&self, model: usize, row: usize) -> JsValue {
        self.about(model, |run, shown| ChainRule::new(run, shown, row))
    }

    #[wasm_bindgen(js_name = weightUpdate, unchecked_return_type = "Core.WeightUpdate | undefined")]
    pub fn weight_update(&self, model: usize, position: usize) -> JsValue {
        self.about(model, |run, shown| WeightUpdate::new(run, shown, position))
    }

    /// Every weight, or with `only` the one that has that layer, neuron and input.
    #[wasm_bindgen(unchecked_return_type = "Core.Weight[] | undefined")]
    pub fn weights(&self, model: usize, only: Option<Vec<usize>>) -> JsValue {
        self.about(model, |run, shown| {
            let mut weights = Weight::all(run, shown);
            weights
                .retain(|own| only.as_ref().is_none_or(|only| *only == [own.layer, own.neuron, own.input]));
            weights
        })
    }

    /// The weights that training began with, as `startWeights` lists them.
    #[wasm_bindgen(js_name = startWeights, unchecked_return_type = "number[] | undefined")]
    pub fn start_weights(&self, model: usize) -> JsValue {
        self.about(model, |run, _| run.start_weights().to_vec())
    }

    #[wasm_bindgen(unchecked_return_type = "Core.Exercise | undefined")]
    pub fn exercise(&self, model: usize) -> JsValue {
        self.about(model, Exercise::new)
    }

    #[wasm_bindgen(unchecked_return_type = "Core.Marking | undefined")]
    pub fn mark(&self, model: usize, typed: Vec<String>) -> JsValue {
        self.about(model, |run, shown| Marking::of_typed(run, shown, &typed))
    }

    /// The model as it is shown now, which later changes leave alone.
    pub fn predictor(&self, model: usize) -> Option<Predictor> {
        let shown = self.shown.as_ref()?;
        Some(Predictor::new(shown.runs.get(model)?, shown.snapshots.get(model)?))
    }
}

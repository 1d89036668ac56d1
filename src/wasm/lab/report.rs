//! The numbers that every widget shows, and that the element gives to its page.

use super::bridge::{document_to_js, to_js};
use super::widget::Lab;
use js_sys::{Array, Float64Array};
use neuron_lab::experiment::{Prediction, Session};
use serde_json::json;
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
            Moment::End => self.latest_end().or(self.shown.as_ref()),
            _ => self.shown.as_ref(),
        }
    }
}

#[wasm_bindgen]
impl Lab {
    #[wasm_bindgen(unchecked_return_type = "Core.Report | undefined")]
    pub fn report(&self, moment: Moment) -> JsValue {
        to_js(&self.session(moment).map(|session| session.report()))
    }

    /// The scores, outputs and contributions.
    #[wasm_bindgen(unchecked_return_type = "Float64Array[]")]
    pub fn columns(&self, model: usize, moment: Moment) -> Array {
        let Some((_, shown)) = self.session(moment).and_then(|session| session.model(model)) else {
            return Array::new();
        };
        let columns = [&shown.scores, &shown.outputs, &shown.contributions];
        columns.into_iter().map(|column| Float64Array::from(column.as_slice())).collect()
    }

    /// What the latest experiment means.
    #[wasm_bindgen(unchecked_return_type = "Core.Outline")]
    pub fn outline(&self) -> JsValue {
        to_js(&self.latest.as_ref().map(|latest| latest.outline(&self.view)))
    }

    /// The latest experiment's models, in the present version of the format.
    #[wasm_bindgen(unchecked_return_type = "Core.Model[]")]
    pub fn models(&self) -> Result<JsValue, JsValue> {
        document_to_js(json!(self.latest.as_ref().map_or(&[][..], |latest| &latest.document().models)))
    }

    /// Whether a straight line separates the classes. Undefined unless there are two, and at most two features.
    pub fn separable(&self) -> Option<bool> {
        self.latest.as_ref()?.data().separable()
    }

    #[wasm_bindgen(unchecked_return_type = "Core.Prediction | undefined")]
    pub fn predict(
        &self,
        model: usize,
        #[wasm_bindgen(unchecked_param_type = "ArrayLike<number>")] x: &[f64],
        moment: Moment,
    ) -> JsValue {
        let found = self.session(moment).and_then(|session| session.model(model));
        let fits = found.filter(|(run, _)| x.len() == run.setup.data.features());
        to_js(&fits.map(|(run, shown)| Prediction::new(run, shown, x)))
    }
}

//! The shown model in other programs' formats.

use super::widget::Lab;
use neuron_lab::export::{Format, Labels, export};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Lab {
    /// Takes a [`Format`] and [`Labels`]. Undefined where the model has nothing of that kind.
    pub fn export(&self, model: usize, format: JsValue, labels: JsValue) -> Result<Option<Vec<u8>>, JsValue> {
        let format: Format = serde_wasm_bindgen::from_value(format)?;
        let labels: Labels = serde_wasm_bindgen::from_value(labels)?;
        let found = self.shown.as_ref().and_then(|shown| shown.model(model));
        Ok(found.and_then(|(run, shown)| export(run, shown, format, &labels)))
    }
}

//! The shown model in other programs' formats.

use super::bridge::to_js;
use super::widget::Lab;
use neuron_lab::Session;
use neuron_lab::export::{Format, Labels, export};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Lab {
    /// Takes a [`Format`] and [`Labels`]. Undefined where the model has nothing of that kind.
    #[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer> | undefined")]
    pub fn export(
        &self,
        model: usize,
        #[wasm_bindgen(unchecked_param_type = "Core.Format")] format: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Core.Labels")] labels: JsValue,
    ) -> Result<Option<Vec<u8>>, JsValue> {
        let format =
            serde_wasm_bindgen::from_value::<Format>(format)?.check().map_err(|problem| to_js(&problem))?;
        let labels: Labels = serde_wasm_bindgen::from_value(labels)?;
        let file = |session: &Session| {
            let (run, shown) = session.model(model)?;
            export(run, shown, session.experiment.test(), format, &labels)
        };
        Ok(self.shown.as_ref().and_then(file))
    }
}

//! What the page asks where the points are pictures.

use super::bridge::{from_js, to_js};
use super::widget::Lab;
use neuron_lab::data::Hand;
use neuron_lab::geometry::Point;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Lab {
    /// Strokes, each a list of places, as one of the latest data's pictures.
    #[wasm_bindgen(js_name = pictureOf, unchecked_return_type = "number[] | undefined")]
    pub fn picture_of(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Core.Point[][]")] strokes: JsValue,
    ) -> Result<JsValue, JsValue> {
        let strokes: Vec<Vec<Point>> = from_js(strokes)?;
        let data = self.latest.as_ref().ok_or("nothing is loaded")?.data();
        Ok(to_js(&self.hand.get_or_init(|| Hand::of(data)).as_ref().map(|hand| hand.picture(&strokes))))
    }

    /// Neuron by neuron of the first layer, its weight on each feature as training sees it.
    #[wasm_bindgen(js_name = firstLayer)]
    pub fn first_layer(&self, model: usize) -> Vec<f64> {
        let Some((_, shown)) = self.shown.as_ref().and_then(|shown| shown.model(model)) else {
            return vec![];
        };
        let architecture = &shown.scaled.architecture;
        let first = architecture.layers[0];
        let rows = shown.scaled.weights[first.matrix()].chunks(first.inputs);
        rows.flat_map(|row| &row[..architecture.features]).copied().collect()
    }
}

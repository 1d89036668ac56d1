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

    #[wasm_bindgen(unchecked_return_type = "Core.Gallery")]
    pub fn gallery(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Core.Browsing")] browsing: JsValue,
    ) -> JsValue {
        self.tell_of_latest(|own| own.gallery(&from_js(browsing).unwrap_or_default()))
    }

    #[wasm_bindgen(js_name = weightPictures, unchecked_return_type = "Core.WeightPictures | undefined")]
    pub fn weight_pictures(&self) -> JsValue {
        self.tell_of_latest(|own| own.weight_pictures())
    }
}

//! What a place on the data plot means for the latest points. Each takes the plot's `Layout`.

use super::bridge::to_js;
use super::widget::Lab;
use neuron_lab::data::{Dataset, Target};
use neuron_lab::geometry::point;
use neuron_lab::scene::Layout;
use wasm_bindgen::prelude::*;

impl Lab {
    fn pointing<T>(
        &self,
        layout: JsValue,
        ask: impl FnOnce(&Layout, &Dataset, &[Target]) -> Option<T>,
    ) -> Option<T> {
        let layout: Layout = serde_wasm_bindgen::from_value(layout).ok()?;
        let picked = self
            .shown
            .as_ref()
            .and_then(|shown| shown.model(self.view.model.unwrap_or(0)).or(shown.model(0)));
        ask(&layout, self.latest.as_ref()?.data(), picked.map_or(&[], |(_, shown)| &shown.answers))
    }
}

#[wasm_bindgen]
impl Lab {
    #[wasm_bindgen(js_name = placeOf, unchecked_return_type = "Core.Point | undefined")]
    pub fn place_of(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Core.Layout")] layout: JsValue,
        row: usize,
    ) -> JsValue {
        to_js(&self.pointing(layout, |layout, data, answers| layout.place_of(data, answers, row)))
    }

    #[wasm_bindgen(js_name = nearestRow)]
    pub fn nearest_row(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Core.Layout")] layout: JsValue,
        pixel_x: f64,
        pixel_y: f64,
    ) -> Option<usize> {
        self.pointing(layout, |layout, data, answers| layout.nearest(data, answers, point(pixel_x, pixel_y)))
    }

    #[wasm_bindgen(js_name = stackOf)]
    pub fn stack_of(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Core.Layout")] layout: JsValue,
        row: usize,
    ) -> Vec<usize> {
        self.pointing(layout, |layout, data, answers| layout.stack(data, answers, row)).unwrap_or_default()
    }

    #[wasm_bindgen(js_name = movedRow)]
    pub fn moved_row(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Core.Layout")] layout: JsValue,
        row: usize,
        x: f64,
        y: f64,
    ) -> Option<Vec<f64>> {
        self.pointing(layout, |layout, data, _| layout.moved(data, row, point(x, y)))
    }

    #[wasm_bindgen(js_name = newRow)]
    pub fn new_row(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Core.Layout")] layout: JsValue,
        class: Option<f64>,
        x: f64,
        y: f64,
    ) -> Option<Vec<f64>> {
        self.pointing(layout, |layout, data, _| layout.new_row(data, class, point(x, y)))
    }
}

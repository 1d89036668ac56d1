//! What a place on a plot means for the latest points. Each function takes the plot's `Layout`.

use super::bridge::{from_js, to_js};
use super::widget::Lab;
use neuron_lab::data::{Dataset, Target};
use neuron_lab::geometry::point;
use neuron_lab::scene::Layout;
use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Core.Layout")]
    pub type JsLayout;
}

impl Lab {
    fn pointing<T: Serialize>(
        &self,
        layout: JsLayout,
        ask: impl FnOnce(&Layout, &Dataset, &[Target]) -> Option<T>,
    ) -> JsValue {
        let picked = self.shown.as_ref().and_then(|shown| shown.model(self.picked()));
        let answers = picked.map_or(&[][..], |(_, shown)| &shown.answers);
        let layout = from_js::<Layout>(layout.into()).ok();
        to_js(
            &layout
                .zip(self.latest.as_ref())
                .and_then(|(layout, latest)| ask(&layout, latest.data(), answers)),
        )
    }
}

#[wasm_bindgen]
impl Lab {
    /// The round place that is nearest to a pixel.
    #[wasm_bindgen(js_name = placeAt, unchecked_return_type = "Core.Point")]
    pub fn place_at(&self, layout: JsLayout, x: f64, y: f64) -> JsValue {
        self.pointing(layout, |layout, _, _| Some(layout.place_at(point(x, y), self.view.mark)))
    }

    #[wasm_bindgen(js_name = pixelOf, unchecked_return_type = "Core.Point")]
    pub fn pixel_of(&self, layout: JsLayout, x: f64, y: f64) -> JsValue {
        self.pointing(layout, |layout, _, _| Some(layout.frame.to_screen(point(x, y))))
    }

    #[wasm_bindgen(js_name = placeOf, unchecked_return_type = "Core.Point | undefined")]
    pub fn place_of(&self, layout: JsLayout, row: usize) -> JsValue {
        self.pointing(layout, |layout, data, answers| layout.place_of(data, answers, row))
    }

    #[wasm_bindgen(unchecked_return_type = "Core.Point")]
    pub fn nudged(&self, layout: JsLayout, x: f64, y: f64, right: f64, up: f64) -> JsValue {
        self.pointing(layout, |layout, _, _| Some(layout.nudged(point(x, y), right, up)))
    }

    #[wasm_bindgen(unchecked_return_type = "Core.Grabbed | undefined")]
    pub fn grabbed(&self, layout: JsLayout, x: f64, y: f64, reach: f64) -> JsValue {
        self.pointing(layout, |layout, data, answers| {
            layout.grabbed(data, answers, point(x, y), reach, self.view.mark)
        })
    }

    #[wasm_bindgen(unchecked_return_type = "[row: number, to: Core.Point] | undefined")]
    pub fn invited(&self, layout: JsLayout) -> JsValue {
        self.pointing(layout, |layout, data, answers| layout.invited(data, answers, self.view.mark))
    }

    #[wasm_bindgen(js_name = stackOf, unchecked_return_type = "number[] | undefined")]
    pub fn stack_of(&self, layout: JsLayout, row: usize) -> JsValue {
        self.pointing(layout, |layout, data, answers| layout.stack(data, answers, row))
    }

    /// The features of a new point at a place.
    #[wasm_bindgen(js_name = featuresAt, unchecked_return_type = "number[] | undefined")]
    pub fn features_at(&self, layout: JsLayout, x: f64, y: f64) -> JsValue {
        self.pointing(layout, |layout, data, _| {
            Some(layout.new_row(data, None, point(x, y))?[..data.features()].to_vec())
        })
    }

    #[wasm_bindgen(js_name = zoomFocus, unchecked_return_type = "Core.Point | undefined")]
    pub fn zoom_focus(&self, layout: JsLayout, picked: Option<usize>) -> JsValue {
        self.pointing(layout, |layout, data, answers| layout.focus(data, answers, picked))
    }

    #[wasm_bindgen(unchecked_return_type = "[number, number, number, number] | undefined")]
    pub fn zoomed(
        &self,
        layout: JsLayout,
        #[wasm_bindgen(unchecked_param_type = "Core.Zoom")] zoom: JsValue,
    ) -> JsValue {
        self.pointing(layout, |layout, _, _| layout.zoomed(from_js(zoom).ok()?))
    }
}

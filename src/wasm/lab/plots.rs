//! The plots of the shown iteration: on a canvas, as a file, and what lies at a place in them.

use super::bridge::to_js;
use super::canvas::Painting;
use super::widget::Lab;
use js_sys::Array;
use neuron_lab::geometry::point;
use neuron_lab::render::svg;
use neuron_lab::scene::{Landscape, Layout, Request, Scene, compose, part_at};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

fn read(request: JsValue) -> Result<Request, JsValue> {
    Ok(serde_wasm_bindgen::from_value(request).or(Err("bad plot request"))?)
}

impl Lab {
    fn scene(&self, request: JsValue) -> Result<(Scene, Option<Layout>), JsValue> {
        Ok(compose(self.shown.as_ref().ok_or("nothing is loaded")?, &self.view, &read(request)?))
    }
}

#[wasm_bindgen]
impl Lab {
    /// Returns the plot's layout, if it has one. `spares` starts empty, and should be the same list each time.
    #[wasm_bindgen(unchecked_return_type = "Core.Layout | undefined")]
    pub fn draw(
        &mut self,
        canvas: &HtmlCanvasElement,
        #[wasm_bindgen(unchecked_param_type = "Core.Request")] request: JsValue,
        palette: &[u32],
        scale: f64,
        #[wasm_bindgen(unchecked_param_type = "HTMLCanvasElement[]")] spares: &Array,
    ) -> Result<JsValue, JsValue> {
        let (scene, layout) = self.scene(request)?;
        Painting { scene: &scene, palette, scale, spares }.put_on(canvas, &mut self.kept_layers)?;
        Ok(to_js(&layout))
    }

    pub fn svg(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Core.Request")] request: JsValue,
        palette: &[u32],
    ) -> Result<String, JsValue> {
        Ok(svg(&self.scene(request)?.0, palette).or(Err("drawing failed"))?)
    }

    /// The plot's layout without drawing it.
    #[wasm_bindgen(unchecked_return_type = "Core.Layout | undefined")]
    pub fn layout(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Core.Request")] request: JsValue,
    ) -> Result<JsValue, JsValue> {
        Ok(to_js(&self.scene(request)?.1))
    }

    /// The neuron or weight at a pixel of the network's diagram.
    #[wasm_bindgen(js_name = partAt, unchecked_return_type = "Core.Part | undefined")]
    pub fn part_at(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Core.Request")] request: JsValue,
        x: f64,
        y: f64,
    ) -> Result<JsValue, JsValue> {
        let request = read(request)?;
        Ok(to_js(&self.shown.as_ref().and_then(|shown| part_at(shown, &self.view, &request, point(x, y)))))
    }

    /// The values at which a neuron's landscape holds the weights.
    #[wasm_bindgen(js_name = heldWeights, unchecked_return_type = "number[] | undefined")]
    pub fn held_weights(&self, model: usize) -> JsValue {
        self.about(model, |run, _| Landscape::new(run, &self.view).map(|own| own.held().to_vec()))
    }

    /// The loss at a place of a neuron's landscape.
    #[wasm_bindgen(js_name = lossAt, unchecked_return_type = "number | undefined")]
    pub fn loss_at(&self, model: usize, x: f64, y: f64) -> JsValue {
        self.about(model, |run, _| Landscape::new(run, &self.view).map(|own| own.loss_at(point(x, y))))
    }
}

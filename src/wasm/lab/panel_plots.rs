//! A plot as a file, and what lies at a place in the panels' plots.

use super::bridge::to_js;
use super::plots::read;
use super::widget::Lab;
use neuron_lab::geometry::point;
use neuron_lab::render::svg;
use neuron_lab::scene::{Landscape, part_at};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Lab {
    pub fn svg(&self, request: JsValue, palette: &[u32]) -> Result<String, JsValue> {
        Ok(svg(&self.scene(request)?.0, palette).or(Err("drawing failed"))?)
    }

    /// The plot's layout without drawing it.
    pub fn layout(&self, request: JsValue) -> Result<JsValue, JsValue> {
        Ok(to_js(&self.scene(request)?.1))
    }

    /// The neuron or weight at a pixel of the network's diagram.
    #[wasm_bindgen(js_name = partAt)]
    pub fn part_at(&self, request: JsValue, x: f64, y: f64) -> Result<JsValue, JsValue> {
        let request = read(request)?;
        Ok(to_js(&self.shown.as_ref().and_then(|shown| part_at(shown, &self.view, &request, point(x, y)))))
    }

    /// The values at which a neuron's landscape holds the weights.
    #[wasm_bindgen(js_name = heldWeights)]
    pub fn held_weights(&self, model: usize) -> JsValue {
        self.about(model, |run, _| Landscape::new(run, &self.view).map(|own| own.held().to_vec()))
    }

    /// The loss at a place of a neuron's landscape.
    #[wasm_bindgen(js_name = lossAt)]
    pub fn loss_at(&self, model: usize, x: f64, y: f64) -> JsValue {
        self.about(model, |run, _| Landscape::new(run, &self.view).map(|own| own.loss_at(point(x, y))))
    }
}

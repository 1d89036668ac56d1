//! The plots of the shown iteration: on a canvas, as a file, and what lies at a place in them.

use super::bridge::{from_js, to_js};
use super::canvas::Painting;
use super::widget::Lab;
use js_sys::Array;
use neuron_lab::geometry::point;
use neuron_lab::render::{FONT, svg};
use neuron_lab::scene::{Layout, Request, Scene, compose, part_at, timeline};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

impl Lab {
    fn read(&self, request: JsValue) -> Result<Request, JsValue> {
        let mut request = from_js(request)?;
        self.describer_of_latest().ok_or("nothing is loaded")?.complete(&mut request);
        Ok(request)
    }

    fn scene(&self, request: JsValue) -> Result<(Scene, Option<Layout>), JsValue> {
        Ok(compose(self.shown.as_ref().ok_or("nothing is loaded")?, &self.view, &self.read(request)?))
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
        font: Option<String>,
        scale: f64,
        #[wasm_bindgen(unchecked_param_type = "HTMLCanvasElement[]")] spares: &Array,
    ) -> Result<JsValue, JsValue> {
        let (scene, layout) = self.scene(request)?;
        let font = font.as_deref().unwrap_or(FONT);
        Painting { scene: &scene, palette, font, scale, spares }.put_on(canvas, &mut self.kept_layers)?;
        Ok(to_js(&layout))
    }

    /// Of the training as a film: each iteration, and the milliseconds that it stays.
    #[wasm_bindgen(unchecked_return_type = "[number, number][]")]
    pub fn frames(&self) -> JsValue {
        to_js(&timeline::frames(self.end.as_ref().map_or(0, |end| end.iterations())))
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
        let request = self.read(request)?;
        Ok(to_js(&self.shown.as_ref().and_then(|shown| part_at(shown, &self.view, &request, point(x, y)))))
    }

    #[wasm_bindgen(unchecked_return_type = "Core.Caption")]
    pub fn caption(&self, #[wasm_bindgen(unchecked_param_type = "Core.Plot")] plot: JsValue) -> JsValue {
        self.tell_of_latest(|own| Some(own.caption(&from_js(plot).ok()?)))
    }

    #[wasm_bindgen(unchecked_return_type = "Core.Table")]
    pub fn numbers(&self, #[wasm_bindgen(unchecked_param_type = "Core.Plot")] plot: JsValue) -> JsValue {
        self.tell_of_latest(|own| Some(own.numbers(&from_js(plot).ok()?)))
    }
}

//! The plots of the shown iteration, and what lies at a place in them.

use super::to_js;
use super::widget::Lab;
use js_sys::{Array, Function, Uint8ClampedArray};
use neuron_lab::geometry::point;
use neuron_lab::render::{pixels, render, svg};
use neuron_lab::scene::{Landscape, Layout, Request, Scene, Wash, compose, part_at};
use plotters_canvas::CanvasBackend;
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
    pub fn svg(&self, request: JsValue, palette: &[u32]) -> Result<String, JsValue> {
        Ok(svg(&self.scene(request)?.0, palette).or(Err("drawing failed"))?)
    }

    /// The plot's layout without drawing it.
    pub fn layout(&self, request: JsValue) -> Result<JsValue, JsValue> {
        Ok(to_js(&self.scene(request)?.1))
    }

    /// Draws with `scale` canvas pixels to each CSS pixel, and returns the layout of a plot that has one.
    /// `stretch` is given the pixels of each wash, how many a row has, and the area that they cover.
    pub fn draw(
        &self,
        canvas: HtmlCanvasElement,
        request: JsValue,
        scale: f64,
        palette: &[u32],
        stretch: &Function,
    ) -> Result<JsValue, JsValue> {
        let (scene, layout) = self.scene(request)?;
        let mut backend = CanvasBackend::with_canvas_object(canvas).ok_or("no canvas")?;
        let draw_wash = |wash: &Wash| {
            let picture = Uint8ClampedArray::from(pixels(wash, palette).as_slice());
            let arguments = Array::of3(&picture, &wash.grid.columns.into(), &to_js(&wash.grid.area));
            // Without its wash a plot is paler, but still right.
            stretch.apply(&JsValue::UNDEFINED, &arguments).ok();
        };
        render(&scene, &mut backend, scale, palette, draw_wash).or(Err("drawing failed"))?;
        Ok(to_js(&layout))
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

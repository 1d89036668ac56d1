//! The plots of the shown iteration, and what lies at a place in them.

use super::to_js;
use super::widget::Lab;
use js_sys::{Array, Float32Array};
use neuron_lab::geometry::point;
use neuron_lab::render::{Picture, Strokes, svg};
use neuron_lab::scene::{Landscape, Layout, Request, Scene, compose, part_at};
use wasm_bindgen::prelude::*;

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

    /// The plot's layers of [`Strokes`], and its layout if it has one.
    ///
    /// Copying a picture out would take as long as drawing it. So each is given as its address in this
    /// program's memory, its length and its columns, and stays there until the next call.
    pub fn strokes(&mut self, request: JsValue, palette: &[u32], scale: f64) -> Result<Array, JsValue> {
        self.drawn.clear();
        let (scene, layout) = self.scene(request)?;
        self.drawn = Strokes::layers(&scene, palette, scale);
        let in_memory =
            |own: &Picture| [own.pixels.as_ptr().addr(), own.pixels.as_flattened().len(), own.columns];
        let layer = |Strokes { is_steady, numbers, texts, pictures }: &Strokes| {
            let pictures: Vec<[usize; 3]> = pictures.iter().map(in_memory).collect();
            Array::of4(
                &(*is_steady).into(),
                &Float32Array::from(&numbers[..]),
                &to_js(texts),
                &to_js(&pictures),
            )
        };
        Ok(Array::of2(&self.drawn.iter().map(layer).collect::<Array>(), &to_js(&layout)))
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

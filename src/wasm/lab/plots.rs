//! The plots of the shown iteration, for a canvas.

use super::bridge::to_js;
use super::widget::Lab;
use js_sys::{Array, Float32Array};
use neuron_lab::render::{Picture, Strokes};
use neuron_lab::scene::{Layout, Request, Scene, compose};
use wasm_bindgen::prelude::*;

pub fn read(request: JsValue) -> Result<Request, JsValue> {
    Ok(serde_wasm_bindgen::from_value(request).or(Err("bad plot request"))?)
}

impl Lab {
    pub(crate) fn scene(&self, request: JsValue) -> Result<(Scene, Option<Layout>), JsValue> {
        Ok(compose(self.shown.as_ref().ok_or("nothing is loaded")?, &self.view, &read(request)?))
    }
}

#[wasm_bindgen]
impl Lab {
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
}

//! Long work with one result, which the page carries out in slices.

use super::bridge::now;
use js_sys::Function;
use neuron_lab::pace::Job;
use wasm_bindgen::prelude::*;

/// Nothing is done until `work` is called, and freeing it stops it.
#[wasm_bindgen]
pub struct Errand {
    job: Job<'static, Result<JsValue, JsValue>>,
    deliver: Function,
}

impl Errand {
    pub fn new(deliver: Function, work: impl Future<Output = Result<JsValue, JsValue>> + 'static) -> Self {
        Self { job: Job::new(work), deliver }
    }
}

#[wasm_bindgen]
impl Errand {
    /// Works for about so many milliseconds. Returns true once the result is delivered, and throws any problem.
    pub fn work(&mut self, milliseconds: f64) -> Result<bool, JsValue> {
        let deadline = now() + milliseconds;
        let Some(result) = self.job.advance_until(|| now() >= deadline) else { return Ok(false) };
        self.deliver.call1(&JsValue::UNDEFINED, &result?).and(Ok(true))
    }
}

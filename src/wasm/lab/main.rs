//! The WebAssembly face of the library: one `Lab` per widget, and the step function on its own.
//!
//! Documents come in as JSON text, because serde-wasm-bindgen lets misspelt keys and NaN through.

mod inspect;
mod study;
mod widget;

use neuron_lab::geometry::point;
use neuron_lab::scene::{hand, series_dashes, timeline};
use serde::Serialize;
use wasm_bindgen::prelude::*;

fn main() {}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

fn to_js(value: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).unwrap_or(JsValue::UNDEFINED)
}

/// One update of an experiment's first model, a neuron, from its start weights on unscaled points.
#[wasm_bindgen]
pub fn step(json: &str, iteration: usize) -> Result<JsValue, JsValue> {
    let experiment = neuron_lab::Experiment::parse(json).map_err(|problem| to_js(&problem))?;
    let (data, model) = (experiment.data(), experiment.document().models.first());
    let step = model.and_then(|model| {
        let weights = model.start_weights.as_ref()?.list(data.features() + 1);
        Some(model.rule()?.step(&weights, data, model.learning_rate?, iteration))
    });
    Ok(to_js(&step))
}

#[wasm_bindgen(js_name = timelinePosition)]
pub fn timeline_position(iteration: f64, total: f64) -> f64 {
    timeline::position(iteration, total)
}

#[wasm_bindgen(js_name = timelineIteration)]
pub fn timeline_iteration(position: f64, total: f64) -> f64 {
    timeline::iteration(position, total)
}

/// The lengths of a dash and a gap in the nth model's line. Empty for a solid line.
#[wasm_bindgen(js_name = seriesDashes)]
pub fn dashes(index: usize) -> Vec<f64> {
    series_dashes(index).map_or(vec![], |(dash, gap)| vec![dash, gap])
}

/// `handles` holds x and y of each of the three handles.
#[wasm_bindgen(js_name = handWeights)]
pub fn hand_weights(handles: &[f64], moved: usize, old: &[f64]) -> Vec<f64> {
    let handles = [0, 2, 4].map(|i| point(handles[i], handles[i + 1]));
    hand::weights(handles, moved, [old[0], old[1], old[2]]).to_vec()
}

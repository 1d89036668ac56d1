//! The plots' rules that the controls round them must follow too.

use super::bridge::to_js;
use neuron_lab::data::Class;
use neuron_lab::scene::symbols::Symbol;
use neuron_lab::scene::{MOST_CAPTIONS, series_dashes, timeline};
use wasm_bindgen::prelude::*;

/// Beyond so many points, no numbers are written beside them.
#[wasm_bindgen(js_name = mostCaptions)]
pub fn most_captions() -> usize {
    MOST_CAPTIONS
}

#[wasm_bindgen(js_name = classSymbol, unchecked_return_type = "Core.Symbol")]
pub fn class_symbol(class: usize) -> JsValue {
    to_js(&Symbol::of(Class(class)))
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

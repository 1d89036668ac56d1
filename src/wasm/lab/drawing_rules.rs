//! The plots' rules that the controls round them must follow too.

use super::bridge::to_js;
use neuron_lab::data::Class;
use neuron_lab::geometry::{Point, point};
use neuron_lab::scene::symbols::Symbol;
use neuron_lab::scene::{MOST_CAPTIONS, MOST_LANDSCAPE_POINTS, hand, series_dashes, timeline};
use wasm_bindgen::prelude::*;

/// Beyond so many points, no numbers are written beside them.
#[wasm_bindgen(js_name = mostCaptions)]
pub fn most_captions() -> usize {
    MOST_CAPTIONS
}

/// Beyond so many points, the landscape is that of a sample.
#[wasm_bindgen(js_name = mostLandscapePoints)]
pub fn most_landscape_points() -> usize {
    MOST_LANDSCAPE_POINTS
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

/// `handles` holds x and y of each handle of a line placed by hand.
#[wasm_bindgen(js_name = handWeights)]
pub fn hand_weights(handles: &[f64], moved: usize, old: &[f64]) -> Vec<f64> {
    let handles: Vec<Point> = handles.chunks_exact(2).map(|pair| point(pair[0], pair[1])).collect();
    match (&handles[..], old) {
        (&[a, b, one], &[w0, w1, w2]) => hand::weights([a, b, one], moved, [w0, w1, w2]).to_vec(),
        (&[a, b], &[w0, w1]) => hand::weights_of_graph([a, b], [w0, w1]).to_vec(),
        _ => old.to_vec(),
    }
}

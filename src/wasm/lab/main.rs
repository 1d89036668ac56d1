//! The WebAssembly face of the library: one `Lab` per widget, and the step function on its own.
//!
//! Documents come in as JSON text, because serde-wasm-bindgen lets misspelt keys and NaN through.

mod exports;
mod inspect;
mod pictures;
mod plots;
mod pointing;
mod predictor;
mod study;
mod widget;

use neuron_lab::data::{Class, Task};
use neuron_lab::geometry::{Point, point};
use neuron_lab::scene::symbols::Symbol;
use neuron_lab::scene::{MOST_CAPTIONS, MOST_LANDSCAPE_POINTS, hand, series_dashes, timeline};
use neuron_lab::study::Roc;
use neuron_lab::train::Setup;
use neuron_lab::train::settings::Kind;
use serde::Serialize;
use std::rc::Rc;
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

/// One update of an experiment's first model, a neuron, from its start weights and with its rate.
#[wasm_bindgen]
pub fn step(json: &str, iteration: usize) -> Result<JsValue, JsValue> {
    let experiment = neuron_lab::Experiment::parse(json).map_err(|problem| to_js(&problem))?;
    let step = experiment.document().models.first().and_then(|model| {
        let setup = neuron_lab::finish(Setup::new(model.clone(), Rc::clone(experiment.data())));
        let weights = model.start_weights.as_ref()?.list(setup.spec.architecture().weight_count());
        setup.neuron_step(&weights, model.learning_rate?, iteration)
    });
    Ok(to_js(&step))
}

/// The kind of model that takes the place of `kind` on data whose `task` is written so.
#[wasm_bindgen]
pub fn counterpart(kind: JsValue, task: Option<String>) -> Result<JsValue, JsValue> {
    let task = match task.as_deref() {
        Some("classes") => Task::Classes { count: Task::MOST_CLASSES },
        Some("number") => Task::Number,
        _ => Task::Two,
    };
    Ok(to_js(&serde_wasm_bindgen::from_value::<Kind>(kind)?.counterpart(task)))
}

/// The confusion matrix and its scores at a threshold. Each class's scores are sorted, lowest first.
#[wasm_bindgen(js_name = atThreshold)]
pub fn at_threshold(positives: &[f64], negatives: &[f64], threshold: f64) -> JsValue {
    let confusion = Roc::confusion(positives, negatives, threshold);
    to_js(&(&confusion, confusion.scores()))
}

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

#[wasm_bindgen(js_name = classSymbol)]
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

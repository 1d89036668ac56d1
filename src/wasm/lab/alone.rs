//! What the library works out without a widget's `Lab`.

use super::bridge::{from_json, thrown, to_js};
use neuron_lab::data::source_rows::{self, Run};
use neuron_lab::describe::Dial;
use neuron_lab::train::Setup;
use neuron_lab::typed;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// One update of an experiment's first model, a neuron, from its start weights and with its rate.
#[wasm_bindgen(unchecked_return_type = "Core.Step")]
pub fn step(json: &str, iteration: usize) -> Result<JsValue, JsValue> {
    let experiment = neuron_lab::Experiment::parse(json).map_err(thrown)?;
    let step = experiment.document().models.first().and_then(|model| {
        let setup = neuron_lab::finish(Setup::new(model.clone(), Rc::clone(experiment.data())));
        let weights = model.start_weights.as_ref()?.list(setup.spec.architecture().weight_count());
        setup.neuron_step(&weights, model.learning_rate?, iteration)
    });
    Ok(to_js(&step))
}

/// A number as a pupil has typed it.
#[wasm_bindgen(js_name = typedNumber)]
pub fn typed_number(text: &str) -> Option<f64> {
    typed::number(text)
}

/// All that the text of a field can mean.
#[wasm_bindgen]
pub fn readings(text: &str, is_whole: bool, has_decimal_comma: bool) -> Vec<f64> {
    if is_whole {
        Vec::from_iter(typed::whole_number(text))
    } else {
        typed::readings(text, has_decimal_comma)
    }
}

#[wasm_bindgen(js_name = weightDial, unchecked_return_type = "Core.Dial")]
pub fn weight_dial(weight: f64, around: Option<f64>) -> JsValue {
    to_js(&Dial::of_weight(weight, around))
}

#[wasm_bindgen(js_name = sourceRowsThrough, unchecked_return_type = "[number, number][]")]
pub fn source_rows_through(first: &str, reread: &str) -> Result<JsValue, JsValue> {
    Ok(to_js(&source_rows::through(&from_json::<Vec<Run>>(first)?, &from_json::<Vec<Run>>(reread)?)))
}

#[wasm_bindgen(js_name = sourcePlaces, unchecked_return_type = "(number | undefined)[]")]
pub fn source_places(left: &str, imported: &str) -> Result<JsValue, JsValue> {
    Ok(to_js(&source_rows::places(&from_json::<Vec<Run>>(left)?, &from_json::<Vec<Run>>(imported)?)))
}

//! The ready-made experiments and data sets, in the reader's language.

use super::bridge::{Words, document_to_js, from_json, thrown, to_js};
use super::widget::Lab;
use neuron_lab::presets::{self, DATA_ON_OFFER, STARTS, translated};
use serde_json::json;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(unchecked_return_type = "Core.Experiment")]
pub fn preset(name: &str, words: &Words) -> Result<JsValue, JsValue> {
    document_to_js(translated(presets::preset(name).map_err(thrown)?, words))
}

/// One of the course's figures, with the data and models that it names.
#[wasm_bindgen(unchecked_return_type = "Core.Experiment")]
pub fn expanded(json: &str, words: &Words) -> Result<JsValue, JsValue> {
    document_to_js(translated(presets::expanded(from_json(json)?).map_err(thrown)?, words))
}

/// An experiment without models.
#[wasm_bindgen(js_name = readyMadeData, unchecked_return_type = "Core.Experiment")]
pub fn ready_made_data(name: &str, words: &Words) -> Result<JsValue, JsValue> {
    expanded(&json!({ "data": name, "models": [] }).to_string(), words)
}

/// Each task's name, and its data sets with theirs.
#[wasm_bindgen(js_name = dataOnOffer, unchecked_return_type = "[string, [string, string][]][]")]
pub fn data_on_offer(words: &Words) -> JsValue {
    let words: &dyn neuron_lab::words::Words = words;
    let named = |names: &[&'static str]| {
        names.iter().map(|&name| (name, words.name("data", &name))).collect::<Vec<_>>()
    };
    to_js(&DATA_ON_OFFER.map(|(task, names)| (words.name("task", &task), named(names))))
}

/// The lab's starts, each with its name.
#[wasm_bindgen(unchecked_return_type = "[string, string][]")]
pub fn starts(words: &Words) -> JsValue {
    let words: &dyn neuron_lab::words::Words = words;
    to_js(&STARTS.map(|name| (name, words.name("start", &name))))
}

#[wasm_bindgen(unchecked_return_type = "Core.Experiment")]
pub fn start(name: &str) -> Result<JsValue, JsValue> {
    document_to_js(presets::written_start(name).map_err(thrown)?)
}

#[wasm_bindgen(unchecked_return_type = "[place: Core.Point, ofClass: number][]")]
pub fn thumbnail(start: &str) -> Result<JsValue, JsValue> {
    Ok(to_js(&presets::thumbnail(start).map_err(thrown)?))
}

#[wasm_bindgen]
impl Lab {
    #[wasm_bindgen(js_name = startShown)]
    pub fn start_shown(&self) -> Option<String> {
        presets::start_shown(self.latest.as_ref()?).map(String::from)
    }
}

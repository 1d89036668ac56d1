//! The browser's clock and the page's words, and values on their way in and out.

use js_sys::{JSON, Object, Reflect};
use neuron_lab::experiment::Problem;
use neuron_lab::words::{self, Field, Style};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    pub fn now() -> f64;

    /// The class of that name in `www/i18n`.
    #[wasm_bindgen(typescript_type = "Words")]
    #[derive(Clone)]
    pub type Words;

    #[wasm_bindgen(method)]
    fn say(this: &Words, key: &str, fields: Option<Object>) -> String;
    #[wasm_bindgen(method, js_name = has)]
    fn has_sentence(this: &Words, key: &str) -> bool;
    #[wasm_bindgen(method)]
    fn count(this: &Words, value: f64) -> String;
    #[wasm_bindgen(method)]
    fn percent(this: &Words, value: f64) -> String;
    #[wasm_bindgen(method)]
    fn fixed(this: &Words, value: f64, decimals: usize) -> String;
    #[wasm_bindgen(method)]
    fn digits(this: &Words, value: f64, digits: usize) -> String;
    #[wasm_bindgen(method)]
    fn shortest(this: &Words, value: f64) -> String;
    #[wasm_bindgen(method)]
    fn exact(this: &Words, value: f64) -> String;
}

impl words::Words for Words {
    fn sentence(&self, key: &str, fields: &[(&str, Field)]) -> String {
        let named = (!fields.is_empty()).then(Object::new);
        for (object, (name, field)) in named.iter().cycle().zip(fields) {
            let value = match field {
                Field::Number(number) => JsValue::from(*number),
                Field::Text(text) => JsValue::from(text),
            };
            // A new object takes any key.
            let _ = Reflect::set(object, &JsValue::from(*name), &value);
        }
        self.say(key, named)
    }

    fn has(&self, key: &str) -> bool {
        self.has_sentence(key)
    }

    fn number(&self, value: f64, style: Style) -> String {
        match style {
            Style::Count => self.count(value),
            Style::Percent => self.percent(value),
            Style::Decimals(decimals) => self.fixed(value, decimals),
            Style::Digits(digits) => self.digits(value, digits),
            Style::Shortest => self.shortest(value),
            Style::Typed => self.exact(value),
        }
    }
}

pub fn to_js(value: &impl Serialize) -> JsValue {
    value
        .serialize(&serde_wasm_bindgen::Serializer::new().serialize_maps_as_objects(true))
        .unwrap_or(JsValue::UNDEFINED)
}

pub fn from_js<T: DeserializeOwned>(value: JsValue) -> Result<T, JsValue> {
    Ok(serde_wasm_bindgen::from_value(value)?)
}

pub fn thrown(problem: Problem) -> JsValue {
    to_js(&problem)
}

/// A document may be stored or passed on, so it has no keys for what is left out.
pub fn document_to_js(mut document: Value) -> Result<JsValue, JsValue> {
    fn drop_nulls(value: &mut Value) {
        match value {
            Value::Array(list) => list.iter_mut().for_each(drop_nulls),
            Value::Object(parts) => {
                parts.retain(|_, inner| !inner.is_null());
                parts.values_mut().for_each(drop_nulls);
            }
            _ => {}
        }
    }
    drop_nulls(&mut document);
    JSON::parse(&document.to_string())
}

pub fn from_json<T: DeserializeOwned>(json: &str) -> Result<T, JsValue> {
    serde_json::from_str(json)
        .map_err(|error| thrown(Problem::BadValue { path: "value".into(), detail: error.to_string() }))
}

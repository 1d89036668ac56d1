//! The page's English sentences, with numbers written plainly.

use neuron_lab::math::round_as_at_school;
use neuron_lab::words::{Field, Style, Words};
use serde_json::{Map, Value};
use std::sync::LazyLock;

pub fn file(path: &str) -> Value {
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

static SENTENCES: LazyLock<Map<String, Value>> = LazyLock::new(|| {
    let files = ["www/lessons/en/site.json", "www/homework/i18n/en.json", "www/i18n/en.json"];
    files.into_iter().flat_map(|path| file(path).as_object().unwrap().clone()).collect()
});

/// It panics on a sentence that does not exist, and on a gap that is left open.
pub struct English;

impl Words for English {
    fn sentence(&self, key: &str, fields: &[(&str, Field)]) -> String {
        let forms = SENTENCES.get(key).unwrap_or_else(|| panic!("There is no sentence {key}."));
        let is_one = fields.iter().any(|field| matches!(field, ("count", Field::Number(1.0))));
        let form = forms.as_str().or(forms[if is_one { "one" } else { "other" }].as_str()).unwrap();
        let mut parts = form.split('{');
        let mut sentence = parts.next().unwrap().to_string();
        for part in parts {
            let (gap, rest) = part.split_once('}').unwrap();
            sentence += &match fields.iter().find(|(name, _)| *name == gap) {
                Some((_, Field::Text(text))) => text.clone(),
                Some((_, Field::Number(number))) => self.number(*number, Style::Digits(6)),
                None => panic!("{key} gets no {gap}."),
            };
            sentence += rest;
        }
        sentence
    }

    fn has(&self, key: &str) -> bool {
        SENTENCES.contains_key(key)
    }

    fn number(&self, value: f64, style: Style) -> String {
        let written = match style {
            Style::Count => format!("{value:.0}"),
            Style::Percent => format!("{}%", (1000.0 * value).round() / 10.0),
            Style::Decimals(decimals) => format!("{value:.decimals$}"),
            Style::Digits(digits) => (round_as_at_school(value, digits) + 0.0).to_string(),
            Style::Shortest => (value + 0.0).to_string(),
            Style::Typed => return value.to_string(),
        };
        written.replace('-', "−")
    }
}

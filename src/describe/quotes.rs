//! One number of a figure, or its equation, for a sentence in the author's own text.

use super::Describer;
use crate::experiment::settings::{ByKey, SETTINGS, in_force};
use crate::experiment::{Control, Problem, Session};
use crate::train::{Run, Snapshot};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

const MOST_DECIMALS: usize = 12;
const MOST_LISTED: usize = 12;
/// For what the figure does not have just now, such as the slope of an upright line.
const NOTHING: &str = "–";

pub struct Quoting {
    /// `iteration`, `equation`, a model's key, or a path in its state.
    pub show: String,
    /// The first by default.
    pub model: Option<usize>,
    pub decimals: Option<usize>,
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Quote {
    pub text: String,
    /// The longest text that is expected as the slider moves. Keeping room for it holds the sentence still.
    pub widest: String,
    /// What it is called, if the reader may change it.
    pub label: Option<String>,
    /// Whether it would give away a result that is concealed.
    pub is_result: bool,
}

impl Quoting {
    /// From the texts that an author has written.
    pub fn parse(show: &str, model: Option<&str>, decimals: Option<&str>) -> Result<Self, Problem> {
        let whole = |path: &str, text: Option<&str>| {
            let read = |text: &str| {
                text.trim().parse().or(Err(Problem::BadValue { path: path.into(), detail: text.into() }))
            };
            text.map(read).transpose()
        };
        Ok(Self { show: show.into(), model: whole("model", model)?, decimals: whole("decimals", decimals)? })
    }
}

impl Describer<'_> {
    /// `end` is the same experiment at the end of its training, once that has been reached.
    pub fn quote(&self, asked: &Quoting, end: Option<&Session>) -> Result<Quote, Problem> {
        if let Some(decimals) = asked.decimals.filter(|&decimals| decimals > MOST_DECIMALS) {
            let (value, high) = (decimals as f64, MOST_DECIMALS as f64);
            return Err(Problem::OutOfRange { path: "decimals".into(), value, low: 0.0, high });
        }
        let key = asked.show.as_str();
        let text = self.quoted(asked)?;
        let at_end = end.and_then(|end| Describer::new(self.words, end, self.view).quoted(asked).ok());
        let label = self.label_if_adjustable(key, end).filter(|_| self.has_model_of(asked));
        let is_setting = key != "loss" && SETTINGS.iter().any(|setting| setting.key == key);
        let widest = [text.clone()].into_iter().chain(at_end).max_by_key(|text| text.chars().count());
        Ok(Quote { text, widest: widest.unwrap_or_default(), label, is_result: !is_setting })
    }

    fn has_model_of(&self, asked: &Quoting) -> bool {
        asked.model.unwrap_or(0) < self.models().len()
    }

    fn label_if_adjustable(&self, key: &str, end: Option<&Session>) -> Option<String> {
        let control = if key == "iteration" { Control::Transport } else { Control::Settings };
        let name = || if key == "iteration" { self.say(key) } else { self.setting_name(key) };
        (!self.view.fixes(control) && self.dial(key, None, end).is_some_and(|dial| dial.value.is_some()))
            .then(name)
    }

    fn quoted(&self, asked: &Quoting) -> Result<String, Problem> {
        let Quoting { show, model, decimals } = asked;
        if show == "iteration" && model.is_none() {
            return Ok(self.words.count(self.session.iteration));
        }
        if !self.has_model_of(asked) {
            return Ok(NOTHING.into());
        }
        let Some((run, shown)) = self.shown() else { return Ok("…".into()) };
        Ok(match (show.as_str(), decimals) {
            ("equation", _) => Some(self.equations(run, shown, *decimals).join("; "))
                .filter(|text| !text.is_empty())
                .unwrap_or(NOTHING.into()),
            ("loss", None) => self.loss_text(run, shown),
            (path, _) => match self.given(path) {
                Some(given) if decimals.is_none() => self.words.shortest(given),
                Some(given) => self.spelt(path, &json!(given), *decimals),
                None => self.spelt(path, &self.found(path, run, shown)?, *decimals),
            },
        })
    }

    /// A number that has been set is known before it has been trained with.
    fn given(&self, key: &str) -> Option<f64> {
        SETTINGS.iter().find(|setting| setting.key == key)?;
        ByKey::of(self.model()?).get(key).as_f64()
    }

    fn found(&self, path: &str, run: &Run, shown: &Snapshot) -> Result<Value, Problem> {
        let (first, rest) = path.split_once('.').unwrap_or((path, ""));
        let by_point = |column: &[f64]| match column.len() / shown.contributions.len().max(1) {
            0 | 1 => json!(column),
            width => json!(column.chunks(width).collect::<Vec<_>>()),
        };
        let whole = match first {
            "scores" => by_point(&shown.scores),
            "outputs" => by_point(&shown.outputs),
            "contributions" => by_point(&shown.contributions),
            _ => {
                let state = json!(shown.report(run));
                let settings = json!(in_force(&run.setup.model, &run.setup.spec, Some(run)));
                let holders = [&state, &state["schedule"], &settings];
                let found = holders.into_iter().find_map(|holder| holder.get(first));
                found.ok_or(Problem::UnknownKey { path: path.into() })?.clone()
            }
        };
        let part = whole.pointer(&format!("/{}", rest.replace('.', "/")));
        Ok(if rest.is_empty() { &whole } else { part.unwrap_or(&Value::Null) }.clone())
    }

    fn spelt(&self, path: &str, value: &Value, decimals: Option<usize>) -> String {
        let words = self.words;
        match (value, value.as_f64(), decimals) {
            (_, Some(number), Some(decimals)) => words.decimals(number, decimals),
            (_, Some(number), None) if value.is_u64() => words.count(number as usize),
            (_, Some(number), None) => words.short(number),
            (Value::String(code), ..) if words.has(&format!("{path}.{code}")) => words.name(path, code),
            (Value::String(text), ..) => text.clone(),
            (Value::Array(list), ..) if !list.is_empty() => {
                let each = list.iter().map(|own| self.spelt(path, own, decimals));
                crate::words::first_of(MOST_LISTED, each).join("; ")
            }
            (Value::Bool(is_so), ..) => self.say(if *is_so { "value.yes" } else { "value.no" }),
            _ => NOTHING.into(),
        }
    }
}

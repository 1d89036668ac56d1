//! Settings that do not fit a model for the moment. They are set aside, and come back when they fit again.

use crate::data::Dataset;
use crate::experiment::settings::{ByKey, SETTINGS};
use crate::experiment::{Problem, misfit};
use crate::train::Model;
use crate::train::settings::Neighbourhood;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// What one model has set aside. Saved work holds these.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Aside {
    /// By their keys.
    pub misfits: Map<String, Value>,
    pub replaced: Replaced,
}

/// What a control has replaced, and brings back itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Replaced {
    pub other_tasks: Option<Vec<Model>>,
    pub other_family: Option<Model>,
    pub neighbourhood: Option<Neighbourhood>,
    pub before_schoolbook: Option<Model>,
}

#[derive(Clone)]
pub(super) struct Slot {
    pub model: Model,
    pub aside: Aside,
}

impl Slot {
    pub fn new(model: Model) -> Self {
        Self { model, aside: Aside::default() }
    }

    /// Makes the model fit the data, and returns the keys of what had to go. The `typed` setting is left as it is.
    pub fn fit(&mut self, data: &Dataset, typed: Option<&str>) -> Result<Vec<&'static str>, Problem> {
        let mut set_aside = Vec::new();
        while let Some(key) = misfit(&self.model, data).filter(|&key| Some(key) != typed) {
            let own = ByKey::of(&self.model);
            self.aside.misfits.insert(key.into(), own.get(key).clone());
            self.model = own.with(key, Value::Null)?;
            set_aside.push(key);
        }
        for key in SETTINGS.iter().map(|setting| setting.key) {
            let Some(value) = self.aside.misfits.get(key) else { continue };
            let own = ByKey::of(&self.model);
            // The user may have set something else in its place.
            let is_replaced = !own.get(key).is_null();
            let has_home = !key.contains('.') || self.model.neighbourhood.is_some();
            let restored = own.with(key, value.clone()).ok();
            let restored = restored.filter(|model| !is_replaced && has_home && misfit(model, data).is_none());
            if is_replaced || restored.is_some() {
                self.aside.misfits.remove(key);
            }
            if let Some(model) = restored {
                self.model = model;
            }
        }
        Ok(set_aside)
    }
}

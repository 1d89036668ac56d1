//! What edits make of an experiment.

use crate::support::*;
use neuron_lab::edit::{Aside, DataChange, Edited, Tables, Work, apply};
use neuron_lab::experiment::Problem;
use neuron_lab::experiment::settings::{SETTINGS, Setting, Type};
use neuron_lab::model::{Activation, Loss};
use neuron_lab::train::Model;
use neuron_lab::train::settings::Kind;
use neuron_lab::{Experiment, finish, presets};
use serde_json::{Value, json};

/// A front end that only forwards.
struct Lab {
    experiment: Experiment,
    shelf: Vec<Aside>,
    authors: Vec<Model>,
}

impl Lab {
    fn with(document: Value) -> Self {
        let experiment = Experiment::parse(&presets::expanded(document).unwrap().to_string()).unwrap();
        Self { authors: experiment.document().models.clone(), experiment, shelf: vec![] }
    }

    fn attempt(&mut self, edit: Value) -> Result<Edited, Problem> {
        let work = Work {
            experiment: &self.experiment,
            view: &self.experiment.document().view.clone().unwrap_or_default(),
            shelf: &self.shelf,
            authors: &self.authors,
            shown: &finish(self.experiment.clone().train()),
        };
        let edited = apply(&work, serde_json::from_value(edit).unwrap(), Tables::default())?;
        (self.experiment, self.shelf) = (edited.experiment.clone(), edited.shelf.clone());
        Ok(edited)
    }

    fn edit(&mut self, edit: Value) -> Edited {
        self.attempt(edit).unwrap()
    }

    fn set(&mut self, key: &str, value: Value) -> Edited {
        self.edit(json!({ "set": { "key": key, "value": value } }))
    }

    fn use_data(&mut self, name: &str) -> Edited {
        self.edit(json!({ "data": { "data": presets::data(name).unwrap(), "isRevision": false } }))
    }

    fn model(&self, index: usize) -> Value {
        written(json!(self.experiment.document().models[index]))
    }

    fn view(&self) -> Value {
        written(json!(self.experiment.document().view))
    }
}

/// Without the keys that are left out.
fn written(mut object: Value) -> Value {
    object.as_object_mut().unwrap().retain(|_, value| !value.is_null());
    object
}

fn quick_network() -> Value {
    json!({ "kind": "network", "hidden": [2], "maxIterations": 3 })
}

#[test]
fn a_setting_that_does_not_fit_is_set_aside_and_comes_back() {
    let mut lab = Lab::with(json!({ "data": "outlier", "models": [{ "kind": "sigmoid", "robust": true }] }));
    assert_eq!(lab.set("scale", json!(false)).moved.set_aside, ["robust"]);
    assert_eq!(lab.model(0), json!({ "kind": "sigmoid", "scale": false }));
    lab.set("scale", Value::Null);
    assert_eq!(lab.model(0), json!({ "kind": "sigmoid", "robust": true }));
    assert!(lab.shelf[0].misfits.is_empty());
}

#[test]
fn a_typed_setting_that_does_not_fit_is_refused() {
    let mut lab = Lab::with(json!({ "data": "outlier", "models": [{ "kind": "adaline" }] }));
    for (key, value) in
        [("learningRate", json!(-1)), ("hidden", json!([2])), ("maxIterations", json!("many"))]
    {
        assert!(lab.attempt(json!({ "set": { "key": key, "value": value } })).is_err(), "{key}");
    }
    assert_eq!(lab.model(0), json!({ "kind": "adaline" }));
}

#[test]
fn the_users_models_come_back_with_their_task() {
    let mut lab = Lab::with(json!({ "data": "outlier", "models": [{ "kind": "sigmoid" }] }));
    lab.set("learningRate", json!(0.5));
    assert_eq!(lab.use_data("line").moved.swapped.len(), 1);
    assert_eq!(lab.model(0), json!({ "kind": "linear" }));
    lab.use_data("blobs");
    assert_eq!(lab.model(0), json!({ "kind": "sigmoid", "learningRate": 0.5 }));
}

#[test]
fn two_neurons_with_one_counterpart_both_come_back() {
    let mut lab = Lab::with(json!({ "data": "outlier", "models": [{ "kind": "sigmoid" }] }));
    lab.edit(json!("pin"));
    lab.set("learningRate", json!(0.7));
    let before = lab.experiment.document().models.clone();
    lab.use_data("line");
    assert_eq!(lab.experiment.document().models.len(), 1);
    lab.use_data("blobs");
    assert_eq!(lab.experiment.document().models, before);
}

#[test]
fn a_setting_that_is_set_aside_stays_with_its_family_of_models() {
    let mut lab =
        Lab::with(json!({ "data": "outlier", "models": [{ "kind": "sigmoid", "loss": "cross-entropy" }] }));
    lab.set("kind", json!("perceptron"));
    lab.set("kind", json!("network"));
    assert_eq!(lab.model(0), json!({ "kind": "network" }));
    lab.set("kind", json!("sigmoid"));
    assert_eq!(lab.model(0), json!({ "kind": "sigmoid", "loss": "cross-entropy" }));
}

#[test]
fn a_pinned_network_stays_through_a_change_of_task() {
    let mut lab = Lab::with(json!({ "data": "blobs", "models": [quick_network()] }));
    lab.edit(json!("pin"));
    lab.use_data("clusters");
    let models = &lab.experiment.document().models;
    assert_eq!(models.iter().filter(|model| model.pinned == Some(true)).count(), 1);
    assert_eq!(models.len(), 2);
}

#[test]
fn what_the_author_tuned_goes_back_to_its_default_on_other_data_and_what_the_user_typed_stays() {
    let model = json!({ "kind": "adaline", "learningRate": 0.1, "scale": false });
    let mut lab = Lab::with(json!({ "data": "outlier", "models": [model] }));
    lab.set("tolerance", json!(0.5));
    assert_eq!(lab.use_data("iris").moved.reset, ["learningRate", "scale"]);
    assert_eq!(lab.model(0), json!({ "kind": "adaline", "tolerance": 0.5 }));
}

#[test]
fn a_start_brings_its_own_models_until_the_user_has_changed_one() {
    let mut lab = Lab::with(presets::written_start("neuron").unwrap());
    lab.edit(json!({ "start": "ring" }));
    assert_eq!(lab.model(0), json!({ "kind": "network", "hidden": [3] }));
    lab.set("hidden", json!([5, 2]));
    let edited = lab.edit(json!({ "start": "farPoint" }));
    assert_eq!(
        (edited.experiment.data().len(), presets::start_shown(&edited.experiment)),
        (7, Some("farPoint"))
    );
    assert_eq!(lab.model(0), json!({ "kind": "network", "hidden": [5, 2] }));
}

#[test]
fn retouched_pixels_do_not_pass_to_another_picture_when_a_row_is_edited_or_removed() {
    let view = json!({ "point": 0, "retouched": [0.5] });
    let retouched = json!({ "data": { "points": [[0, 1], [1, -1]] }, "models": [], "view": view });
    let mut lab = Lab::with(retouched.clone());
    let edited = lab.edit(json!({ "setCell": { "row": 1, "column": 0, "value": 2 } }));
    assert_eq!(edited.change, DataChange::Point { row: 1, point: Some(vec![2.0, -1.0]) });
    assert_eq!(lab.view(), json!({ "point": 1 }));
    let mut lab = Lab::with(retouched);
    lab.edit(json!({ "removePoint": { "row": 0 } }));
    assert_eq!(lab.view(), json!({}));
}

#[test]
fn a_stop_belongs_to_one_run() {
    let stopped = json!({ "data": "outlier", "models": [{ "kind": "adaline", "stoppedAt": 2 }] });
    let mut lab = Lab::with(stopped.clone());
    lab.edit(json!({ "addModel": "perceptron" }));
    assert_eq!(lab.model(0)["stoppedAt"], 2);
    lab.edit(json!({ "recolour": { "row": 0 } }));
    assert_eq!(lab.model(0)["stoppedAt"], Value::Null);
    let mut lab = Lab::with(stopped);
    lab.set("learningRate", json!(0.01));
    assert_eq!(lab.model(0)["stoppedAt"], Value::Null);
}

#[test]
fn each_choice_in_the_table_of_settings_lists_what_the_format_takes() {
    for setting in SETTINGS {
        let Type::Choice(options) = setting.values else { continue };
        let model = setting.key.rsplit('.').fold(json!("?"), |inner, key| json!({ key: inner }));
        // These two keys also take a formula, so it is the names' own type that refuses.
        let refusal = match setting.key {
            "loss" => serde_json::from_value::<Loss>(json!("?")).err(),
            "activation" => serde_json::from_value::<Activation>(json!("?")).err(),
            _ => serde_json::from_value::<Model>(with(quick_network(), model)).err(),
        };
        let refusal = refusal.unwrap().to_string();
        let mut taken: Vec<&str> = refusal.split('`').skip(3).step_by(2).collect();
        let mut listed = options.to_vec();
        taken.sort_unstable();
        listed.sort_unstable();
        // Only networks have Adam.
        taken.retain(|&name| {
            name != "adam" || Setting::all_for(Kind::Network).any(|own| std::ptr::eq(own, setting))
        });
        assert_eq!(listed, taken, "{}", setting.key);
    }
}

#[test]
fn the_table_of_settings_has_every_key_of_a_model() {
    let schema = json!(schemars::schema_for!(Model));
    for key in schema["properties"].as_object().unwrap().keys() {
        let is_no_setting = ["kind", "label", "pinned", "stoppedAt"].contains(&key.as_str());
        assert!(is_no_setting || SETTINGS.iter().any(|setting| setting.key == key), "{key}");
    }
}

#[test]
fn a_typed_neuron_begins_as_the_sigmoid_and_an_example_brings_its_own_targets() {
    let mut lab = Lab::with(json!({ "data": "outlier", "models": [{ "kind": "sigmoid" }] }));
    lab.set("kind", json!("custom"));
    assert_eq!(numbers(&lab.model(0)["targets"]), [0.0, 1.0]);
    lab.edit(json!({ "exampleLoss": "max(0, 1 - tz)" }));
    assert_eq!(lab.model(0), json!({ "kind": "custom", "loss": "max(0, 1 - tz)" }));
}

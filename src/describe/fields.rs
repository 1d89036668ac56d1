//! The picked model's controls, made from the table of settings.

use super::Describer;
use crate::data::Task;
use crate::experiment::Control;
use crate::experiment::settings::{ByKey, Place, Setting, Type, in_force};
use crate::train::settings::{Kind, StartWeights};
use crate::train::{Model, Spec};
use crate::words::{code, say};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

const MOST_LISTED_WEIGHTS: usize = 9;

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SettingField {
    pub key: &'static str,
    pub label: String,
    pub place: Place,
    pub input: Input,
    /// Whether it is worth sliding through its values.
    pub has_slider: bool,
}

#[derive(Serialize, JsonSchema)]
#[serde(tag = "is", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[schemars(rename = "SettingInput")]
pub enum Input {
    Switch {
        on: bool,
    },
    /// Each option with its name. The empty one leaves the setting out.
    Choice {
        options: Vec<(String, String)>,
        chosen: String,
    },
    Number {
        given: Option<f64>,
        in_force: Option<f64>,
        /// Says what applies while none is given.
        usual: String,
        whole: bool,
    },
    /// Each with its label.
    Numbers {
        numbers: Vec<(f64, String)>,
    },
}

/// A model as it is written, and with its defaults.
struct Values<'a> {
    model: &'a Model,
    spec: &'a Spec,
    given: ByKey,
    in_force: ByKey,
}

impl Describer<'_> {
    /// Only those that apply.
    pub fn fields(&self) -> Vec<SettingField> {
        let (Some(model), Some(spec)) = (self.model(), &self.spec) else { return vec![] };
        let filled_in = in_force(model, spec, self.shown().map(|(run, _)| run));
        let values = Values { model, spec, given: ByKey::of(model), in_force: ByKey::of(&filled_in) };
        let kinds = Kind::ALL.into_iter().filter(|kind| kind.fits(self.data()));
        let options = kinds.map(|kind| (code(&kind), self.words.name("kind", &kind))).collect();
        let kind = SettingField {
            key: "kind",
            label: self.say("setting.kind"),
            place: Place::Main,
            input: Input::Choice { options, chosen: code(&model.kind) },
            has_slider: false,
        };
        let offered = Setting::all_for(model.kind).filter(|setting| self.is_offered(setting, &values));
        [kind].into_iter().chain(offered.filter_map(|setting| self.field(setting, &values))).collect()
    }

    pub(super) fn setting_name(&self, key: &str) -> String {
        let own = key.rsplit('.').next().unwrap_or(key);
        let sentence = format!("setting.{own}");
        if self.words.has(&sentence) { self.say(&sentence) } else { own.into() }
    }

    fn is_offered(&self, setting: &Setting, Values { model, spec, .. }: &Values) -> bool {
        let has_neighbourhood = model.neighbourhood.is_some();
        setting.applies(model, self.data())
            && match setting.key {
                "maxIterations" | "tolerance" => !self.view.fixes(Control::Iterations),
                "loss" => !has_neighbourhood,
                "seed" => spec.network().is_some(),
                "decorrelate" => spec.architecture().inputs() > 1,
                "neighbourhood.shape" => true,
                "neighbourhood.angle" => self.data().features() > 1 && !self.has_pictures(),
                "neighbourhood.semiAxes" | "neighbourhood.negativeSemiAxes" => !self.has_pictures(),
                key => has_neighbourhood || !key.contains('.'),
            }
    }

    fn field(&self, setting: &Setting, values: &Values) -> Option<SettingField> {
        let key = setting.key;
        let (given, in_force) = (values.given.get(key), values.in_force.get(key));
        let number = |whole| Input::Number {
            given: given.as_f64(),
            in_force: given.as_f64().or(in_force.as_f64()),
            usual: self.usual(key, in_force),
            whole,
        };
        let input = match setting.values {
            Type::Switch => Input::Switch { on: in_force == true },
            Type::Choice(choices) => self.choice(key, choices, in_force),
            Type::Whole(..) => number(true),
            Type::Number(..) | Type::Rate | Type::Size => number(false),
            Type::Lengths => self.lengths(key, values),
            Type::Weights => self.start_weights(values),
            Type::Targets => {
                let numbers = in_force.as_array()?.iter().filter_map(Value::as_f64);
                Input::Numbers {
                    numbers: numbers
                        .zip(["setting.lowTarget", "setting.highTarget"].map(|key| self.say(key)))
                        .collect(),
                }
            }
            Type::Formula(_) | Type::Layers | Type::Extras | Type::Group => return None,
        };
        let label = match key {
            "scale" if self.has_pictures() => self.say("setting.scalePixels"),
            "neighbourhood.angle" if self.data().features() > 2 => self.say("setting.angleOfFirstTwo"),
            _ => self.setting_name(key),
        };
        let place = match key {
            "tolerance" if values.model.max_iterations.is_some() => Place::Main,
            // On a table the penalty matters as much as the rate.
            "l2" if self.data().is_table => Place::Main,
            "optimiser" | "momentum" if self.terrain().is_some() || values.spec.momentum().is_some() => {
                Place::Main
            }
            "batchSize" if values.spec.neuron().is_some() && values.model.batch_size.is_some() => Place::Main,
            _ => setting.place,
        };
        let has_slider = matches!(key, "learningRate" | "degree" | "momentum" | "neighbourhood.epsilon");
        Some(SettingField { key, label, place, input, has_slider })
    }

    fn usual(&self, key: &str, in_force: &Value) -> String {
        match (key, in_force.as_f64()) {
            ("learningRate", _) if self.shown().is_some_and(|(run, _)| run.setup.spec.searches_rate()) => {
                self.say("setting.searched")
            }
            ("batchSize", None) => self.say("setting.allPoints"),
            ("neighbourhood.factor", _) => self.say("setting.ourSearch"),
            ("neighbourhood.epsilon", _) => self.say("epsilon.maxShort"),
            (_, number) => number.map_or(String::new(), |number| self.words.typed(number)),
        }
    }

    fn choice(&self, key: &str, choices: &[&str], in_force: &Value) -> Input {
        let (group, may_be_off) = match key {
            "copies" => ("remedy", true),
            "neighbourhood.shape" => ("shape", true),
            "neighbourhood.method" => ("method", false),
            _ => (key, false),
        };
        let off = may_be_off.then(|| (String::new(), self.say(&format!("{group}.none"))));
        let options = off
            .into_iter()
            .chain(choices.iter().map(|&choice| (choice.into(), self.words.name(group, &choice))));
        Input::Choice { options: options.collect(), chosen: in_force.as_str().unwrap_or_default().into() }
    }

    /// Where each class has its own, the labels say whose they are.
    fn lengths(&self, key: &str, Values { given, in_force, .. }: &Values) -> Input {
        let has_own = self.task() == Task::Two && !given.get("neighbourhood.negativeSemiAxes").is_null();
        let class = usize::from(key.contains("negative"));
        let whose = if has_own { format!(" ({})", self.class_names()[class]) } else { String::new() };
        let lengths = in_force.get(key).as_array().into_iter().flatten().filter_map(Value::as_f64);
        let label = |name: String| say!(self.words, "setting.semiAxis", name = name) + &whose;
        Input::Numbers {
            numbers: lengths.zip(self.experiment.feature_names().into_iter().map(label)).collect(),
        }
    }

    /// A field for each of a few, and else one for all.
    fn start_weights(&self, &Values { model, spec, .. }: &Values) -> Input {
        let count = spec.architecture().weight_count();
        if self.is_network() || (count > MOST_LISTED_WEIGHTS && !spec.is_hand_placed()) {
            let (given, usual) = match model.start_weights {
                Some(StartWeights::Each(_)) => (None, self.say("setting.given")),
                Some(StartWeights::All(weight)) if !self.is_network() => (Some(weight), "0".into()),
                Some(StartWeights::All(weight)) => (Some(weight), self.say("setting.random")),
                None if self.is_network() => (None, self.say("setting.random")),
                None => (None, "0".into()),
            };
            return Input::Number { given, in_force: given, usual, whole: false };
        }
        let weights = spec.start_of_neuron();
        let label = |name: String| {
            if spec.is_hand_placed() { name } else { say!(self.words, "setting.startWeight", name = name) }
        };
        Input::Numbers { numbers: weights.into_iter().zip(self.output_weight_names().map(label)).collect() }
    }
}

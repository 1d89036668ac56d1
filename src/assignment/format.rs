//! What a teacher hands out, and what a pupil hands in. Both are stored formats, which anyone may have written.

use super::{Check, migration};
use crate::experiment::{Document, Language, Problem};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

const VERSION: u32 = 2;

#[derive(Clone, Copy, Serialize, JsonSchema)]
#[schemars(rename = "AssignmentLimits")]
pub struct Limits {
    pub questions: usize,
    /// For one question.
    pub points: usize,
    /// Of a text.
    pub letters: usize,
    /// The letters of a pupil's name.
    pub name: usize,
    pub attempts: usize,
    pub decimals: usize,
}

pub const LIMITS: Limits =
    Limits { questions: 100, points: 100, letters: 10_000, name: 100, attempts: 30, decimals: 9 };
/// Of the fields of a step, and of the letters in each.
const MOST_IN_A_STEP: usize = 100;
/// In milliseconds since 1970: the last that a browser's calendar has.
const LATEST: u64 = 8_640_000_000_000_000;

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Assignment {
    /// `neuron-lab-assignment`
    pub format: String,
    pub version: u32,
    /// Stays the same when it is edited, so that hand-ins still find it.
    pub id: String,
    /// The time of its last edit, in milliseconds since 1970. Of two with one id, the higher counts.
    pub revision: u64,
    pub lang: Language,
    pub title: String,
    pub instructions: String,
    /// Each is checked when a question needs it, so that one bad figure costs no other.
    #[schemars(with = "Vec<Document>")]
    pub figures: Vec<Value>,
    pub questions: Vec<Question>,
    /// Whether the points of numbers and steps are moved a little, in a way that the pupil's name decides.
    pub own_numbers: bool,
    pub feedback: Feedback,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Feedback {
    Immediate,
    Withheld,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "AssignmentQuestion")]
pub struct Question {
    /// Stays the same when the assignment is edited.
    pub id: String,
    /// Markdown with $formulas$, like all texts.
    pub text: String,
    /// Which of the assignment's figures it is about, counted from 0.
    pub figure: Option<usize>,
    pub points: f64,
    /// The id of an earlier question whose answer this page gives away.
    pub follows: Option<String>,
    /// Shows the figure as the teacher left it, although it can show answers.
    pub free_figure: Option<bool>,
    #[serde(flatten)]
    pub asked: Asked,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Asked {
    /// About one model of the teacher's figure, after so many steps. Without `steps`, at the end of training.
    Number {
        model: usize,
        steps: Option<usize>,
        asks: Quantity,
        /// Which weight, as the state lists them, or with many classes whose output.
        index: usize,
        /// The features of the point whose output is asked for.
        at: Vec<f64>,
        decimals: u8,
    },
    /// All the weights after one more step than `steps`.
    Step { model: usize, steps: usize },
    /// Some model of the pupil's own experiment must meet every condition at the end of training.
    Goal { conditions: Vec<Condition> },
    Choice {
        options: Vec<Alternative>,
        /// The id of one of them.
        right: String,
        /// Shown once the right option has been tried.
        explanation: String,
    },
    /// Answered in words, and marked by the teacher.
    Text,
    /// Asks nothing.
    Read,
}

/// One option of a choice.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Alternative {
    /// Stays the same when the question is edited, and is never given to another option.
    pub id: String,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Quantity {
    Weight,
    Loss,
    Output,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Condition {
    pub check: Check,
    pub value: Option<f64>,
    /// What to say while it does not hold.
    pub hint: Option<String>,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct HandIn {
    /// `neuron-lab-hand-in`
    pub format: String,
    pub version: u32,
    /// Of the sheet. It stays the same when the name is corrected, and when it is handed in again.
    pub id: String,
    pub assignment: Answered,
    pub name: String,
    /// The name, as [`super::plain_name`] gives it.
    #[serde(skip)]
    pub pupil: String,
    pub saved_at: u64,
    pub is_handed_in: Option<bool>,
    /// By the id of their question.
    pub answers: BTreeMap<String, Answer>,
}

/// The assignment that a hand-in answers.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Answered {
    pub id: String,
    pub title: String,
    pub revision: u64,
}

#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Answer {
    pub value: Option<Typed>,
    /// What was checked, oldest first. For a goal, only their number means anything.
    pub attempts: Vec<Typed>,
    /// The question's figure as the pupil left it. Without `data`, that is still the teacher's.
    #[schemars(with = "Option<Document>")]
    pub experiment: Option<Value>,
    /// In milliseconds since 1970.
    pub changed_at: u64,
    /// The plain name that decided the numbers which it answers.
    pub numbers: Option<String>,
    /// Set once the pupil has opened a page that gives the right answer away.
    pub is_final: Option<bool>,
}

/// What was typed, in one field or several, or the id of a chosen option.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Typed {
    Field(String),
    Fields(Vec<String>),
}

impl Typed {
    pub fn fields(&self) -> Vec<String> {
        match self {
            Self::Field(text) => vec![text.clone()],
            Self::Fields(texts) => texts.clone(),
        }
    }

    fn is_sound(&self) -> bool {
        match self {
            Self::Field(text) => fits(text, LIMITS.letters),
            Self::Fields(texts) => {
                texts.len() <= MOST_IN_A_STEP && texts.iter().all(|text| fits(text, MOST_IN_A_STEP))
            }
        }
    }
}

impl Assignment {
    /// One that is still being written, and may lack what [`Self::parse`] asks for.
    pub fn draft(json: &str) -> Result<Self, Problem> {
        read(json, Problem::NotAnAssignment, migration::assignment)
    }

    pub fn parse(json: &str) -> Result<Self, Problem> {
        let own = Self::draft(json)?;
        let count = own.questions.len();
        if count > LIMITS.questions {
            return Err(Problem::TooMany { path: "questions".into(), count, limit: LIMITS.questions });
        }
        let is_sound = own.format == "neuron-lab-assignment"
            && is_id(&own.id)
            && count > 0
            && own.revision <= LATEST
            && are_distinct(own.questions.iter().map(|question| &question.id))
            && own.figures.iter().all(|figure| has_models(figure) && figure["data"].is_object())
            && own.questions.iter().all(|question| question.is_sound(own.figures.len()));
        if is_sound { Ok(own) } else { Err(Problem::NotAnAssignment) }
    }

    /// A goal keeps the teacher's points, since moving them could put it out of reach.
    pub fn moves_points_of(&self, question: &Question) -> bool {
        self.own_numbers && question.worked().is_some()
    }
}

impl Question {
    /// For a number or a step, its model and the steps before it.
    pub fn worked(&self) -> Option<(usize, Option<usize>)> {
        match self.asked {
            Asked::Number { model, steps, .. } => Some((model, steps)),
            Asked::Step { model, steps } => Some((model, Some(steps))),
            _ => None,
        }
    }

    pub fn options(&self) -> &[Alternative] {
        if let Asked::Choice { options, .. } = &self.asked { options } else { &[] }
    }

    fn is_sound(&self, figures: usize) -> bool {
        let has_many_decimals =
            matches!(self.asked, Asked::Number { decimals, .. } if usize::from(decimals) > LIMITS.decimals);
        let needs_figure =
            matches!(self.asked, Asked::Number { .. } | Asked::Step { .. } | Asked::Goal { .. });
        is_id(&self.id)
            && (!needs_figure || self.figure.is_some_and(|figure| figure < figures))
            && (0.0..=LIMITS.points as f64).contains(&self.points)
            && !has_many_decimals
            && are_distinct(self.options().iter().map(|option| &option.id))
    }
}

impl HandIn {
    /// `plain` is [`super::plain_name`] of a name in the form NFKC.
    pub fn parse(json: &str, plain: fn(&str) -> String) -> Result<Self, Problem> {
        let migrate =
            |old: &mut Value| migration::hand_in(old, &plain(old["name"].as_str().unwrap_or_default()));
        let mut own: Self = read(json, Problem::NotAHandIn, migrate)?;
        own.pupil = plain(&own.name);
        let is_sound = own.format == "neuron-lab-hand-in"
            && is_id(&own.id)
            && is_id(&own.assignment.id)
            && fits(&own.name, LIMITS.name)
            && own.saved_at.max(own.assignment.revision) <= LATEST
            && own.answers.iter().all(|(id, answer)| is_id(id) && answer.is_sound());
        if is_sound { Ok(own) } else { Err(Problem::NotAHandIn) }
    }
}

impl Answer {
    pub fn parse(json: &str) -> Result<Self, Problem> {
        serde_json::from_str(json).or(Err(Problem::NotAHandIn))
    }

    pub fn is_final(&self) -> bool {
        self.is_final == Some(true)
    }

    pub fn fields(&self) -> Vec<String> {
        self.value.as_ref().map(Typed::fields).unwrap_or_default()
    }

    fn is_sound(&self) -> bool {
        self.attempts.len() <= LIMITS.attempts
            && self.value.iter().chain(&self.attempts).all(Typed::is_sound)
            && self.experiment.as_ref().is_none_or(has_models)
            && self.changed_at <= LATEST
            && self.numbers.as_ref().is_none_or(|name| fits(name, LIMITS.letters))
    }
}

/// Reading any value first also refuses one that is nested too deeply to be stored.
fn read<Format: DeserializeOwned>(
    json: &str,
    damaged: Problem,
    migrate: impl Fn(&mut Value),
) -> Result<Format, Problem> {
    let mut value: Value = serde_json::from_str(json).or(Err(damaged.clone()))?;
    let is_ours = value["format"].as_str().is_some_and(|format| format.starts_with("neuron-lab"));
    match value["version"].as_u64() {
        Some(version) if is_ours && version > u64::from(VERSION) => return Err(Problem::NewerFile),
        _ if !has_objects(&value) => return Err(damaged),
        Some(1) => migrate(&mut value),
        Some(2) => {}
        _ => return Err(damaged),
    }
    value["version"] = VERSION.into();
    serde_json::from_value(value).or(Err(damaged))
}

/// serde would also take a list for an object, and the page could not.
fn has_objects(document: &Value) -> bool {
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let questions = list(&document["questions"]);
    let conditions: Vec<Value> =
        questions.iter().flat_map(|question| list(&question["conditions"])).collect();
    let answers = document["answers"].as_object().into_iter().flat_map(|answers| answers.values());
    let mut parts = questions.iter().chain(&conditions).chain(answers).chain(document.get("assignment"));
    document.is_object() && parts.all(Value::is_object)
}

fn are_distinct<'a>(mut ids: impl Iterator<Item = &'a String>) -> bool {
    let mut seen = BTreeSet::new();
    ids.all(|id| seen.insert(id))
}

fn has_models(experiment: &Value) -> bool {
    experiment["models"].is_array()
}

fn fits(text: &str, letters: usize) -> bool {
    text.chars().count() <= letters
}

/// A page uses an id as a key of an object, so it must not be a name that every object has.
fn is_id(id: &str) -> bool {
    const TAKEN: [&str; 7] = [
        "constructor",
        "hasOwnProperty",
        "isPrototypeOf",
        "propertyIsEnumerable",
        "toLocaleString",
        "toString",
        "valueOf",
    ];
    (1..=80).contains(&id.len())
        && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
        && !id.starts_with("__")
        && !TAKEN.contains(&id)
}

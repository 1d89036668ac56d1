//! What the user can decide about an import.

use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::Problem;

/// What is left out is guessed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Choices {
    pub sheet: Option<String>,
    /// Whether the table's first row names the columns.
    pub header: Option<bool>,
    pub target: Option<String>,
    pub features: Option<Vec<String>>,
    pub task: Option<TaskChoice>,
    /// The label that becomes class 1. All others become −1, so giving it means two classes.
    #[serde(deserialize_with = "label")]
    pub positive: Option<String>,
    /// Settles numbers such as 1,250 where their own column does not.
    pub decimal: Option<DecimalMark>,
    /// Reads the file as an earlier one was read. Overrides `target`, `task`, `features` and `positive`.
    pub like: Option<Names>,
}

/// What the target column is taken for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum TaskChoice {
    /// One label against the rest.
    Two,
    Classes,
    Number,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum DecimalMark {
    Comma,
    Point,
}

/// What the numbers of an import stand for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "ColumnNames")]
pub struct Names {
    /// A one-hot feature is named `Column = label`.
    pub features: Vec<String>,
    pub target: String,
    /// Given for two classes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub positive: Option<String>,
    /// Given when there is exactly one other label.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub negative: Option<String>,
    /// Given for many classes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub classes: Option<Vec<String>>,
}

impl Names {
    fn task(&self) -> TaskChoice {
        match (&self.positive, &self.classes) {
            (Some(_), _) => TaskChoice::Two,
            (None, Some(_)) => TaskChoice::Classes,
            (None, None) => TaskChoice::Number,
        }
    }
}

/// Stands between column and label in the name of a one-hot feature.
pub(super) const ONE_HOT_JOINT: &str = " = ";

impl Choices {
    pub fn from_json(json: &str) -> Result<Self, Problem> {
        parse_request(json)
    }

    /// `None` if it is left to be guessed.
    pub(super) fn chosen_task(&self) -> Option<TaskChoice> {
        let by_label = self.positive.as_ref().map(|_| TaskChoice::Two);
        self.like.as_ref().map(Names::task).or(by_label).or(self.task)
    }

    pub(super) fn target_name(&self) -> Option<&String> {
        self.like.as_ref().map(|like| &like.target).or(self.target.as_ref())
    }
}

pub(super) fn parse_request<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T, Problem> {
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json))
        .map_err(|error| Problem::BadRequest { detail: error.to_string() })
}

fn label<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    match Value::deserialize(deserializer)? {
        Value::Null => Ok(None),
        Value::String(text) => Ok(Some(text)),
        value @ (Value::Number(_) | Value::Bool(_)) => Ok(Some(value.to_string())),
        _ => Err(D::Error::custom("expected a text or a number")),
    }
}

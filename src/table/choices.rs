//! What the user can decide about an import.

use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::Problem;
use crate::data::ColumnReading;

/// What is left out is guessed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Choices {
    pub sheet: Option<String>,
    /// Whether the table's first row names the columns.
    pub header: Option<bool>,
    /// The row that names the columns, numbered as a spreadsheet program shows it.
    pub header_row: Option<u32>,
    pub target: Option<String>,
    pub features: Option<Vec<String>>,
    /// Columns that are features, or are not, whatever is guessed for the others.
    pub ticked: Option<Vec<(String, bool)>>,
    pub task: Option<TaskChoice>,
    /// The label that becomes class 1. All others become −1, so giving it means two classes.
    #[serde(deserialize_with = "label")]
    pub positive: Option<String>,
    /// Settles numbers such as 1,250 where their own column does not.
    pub decimal: Option<DecimalMark>,
    /// Reads the file as an earlier one was read. Overrides `target`, `task`, `features` and `positive`.
    pub like: Option<Names>,
    /// With `like`: no target is read, and a list without a header has its columns in the earlier order.
    pub unlabelled: Option<bool>,
    pub columns: Option<Vec<ColumnReading>>,
    pub mended: Option<Vec<Mend>>,
    /// Whether a row with a cell that cannot be read is left out. By default the file is refused.
    pub leave_out_odd: Option<bool>,
    /// Only the rows that pass all of these are used.
    pub filters: Option<Vec<Filter>>,
    /// Whether the features are the pixels of square pictures.
    pub pictures: Option<bool>,
}

/// Every cell of `column` that says `text` is read as if it said `with`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Mend {
    pub column: String,
    pub text: String,
    pub with: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Filter {
    pub column: String,
    pub relation: Relation,
    pub value: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Relation {
    Is,
    IsNot,
    AtLeast,
    AtMost,
}

/// What helps to read delimited text.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Opening {
    /// Such as `windows-1251`. Guessed by default.
    pub encoding: Option<String>,
    /// The reader's, such as `ru`. A few letters are too little to guess an encoding from without it.
    pub language: Option<String>,
    /// How many values a line is expected to have.
    pub width: Option<usize>,
}

impl Opening {
    pub fn from_json(json: &str) -> Result<Self, Problem> {
        parse_request(json)
    }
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
    /// Given for the columns that are not read plainly.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub columns: Option<Vec<ColumnReading>>,
}

impl Names {
    /// The columns behind the features. A text column gives several in a row.
    pub(super) fn feature_columns(&self) -> Vec<&str> {
        let mut columns: Vec<&str> =
            self.features.iter().map(|name| name.split(ONE_HOT_JOINT).next().unwrap_or(name)).collect();
        columns.dedup();
        columns
    }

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
        self.like.as_ref().map(|like| &like.target).or(self.target.as_ref()).filter(|_| !self.is_unlabelled())
    }

    pub(super) fn feature_names(&self) -> Option<&Vec<String>> {
        self.like.as_ref().map(|like| &like.features).or(self.features.as_ref())
    }

    pub(super) fn is_unlabelled(&self) -> bool {
        self.like.is_some() && self.unlabelled == Some(true)
    }

    pub(super) fn readings(&self) -> impl Iterator<Item = &ColumnReading> {
        self.columns.iter().chain(self.like.iter().flat_map(|like| &like.columns)).flatten()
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

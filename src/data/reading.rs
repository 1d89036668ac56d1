//! How a column of a table becomes numbers. An experiment keeps this, so that a second file is read alike.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum ColumnKind {
    Number,
    /// Each label becomes a feature that is 0 or 1.
    #[default]
    Text,
    /// The labels become 1, 2, 3, …
    Ordered,
}

/// What is left out is guessed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ColumnReading {
    /// Its name in the file.
    pub column: String,
    /// Its name on the page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<ColumnKind>,
    /// For ordered answers: the labels, lowest first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<Vec<String>>,
    /// What may follow each number, such as `cm`. `:` stands for times, such as 6:30.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unit: Option<String>,
    /// Codes for a missing value, such as 999.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub missing: Option<Vec<String>>,
    /// What an empty cell stands for. By default its value is missing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blank: Option<String>,
    /// Whether a dash is a label, as it is beside a plus. By default it marks a missing value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dash_is_label: Option<bool>,
    /// For the target: the labels that together make the positive class.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub any_of: Option<Vec<String>>,
    /// For the target: the number from which a row is in the positive class.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_least: Option<f64>,
}

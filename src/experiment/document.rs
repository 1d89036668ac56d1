//! The experiment as it is written: one JSON document that says all there is to say about a widget.

use super::{Problem, VERSION, View};
use crate::data::{ColumnReading, Image, Recipe};
use crate::train::Model;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Data, the models to train on it, and how to show them.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Experiment")]
pub struct Document {
    /// The address of this schema, for editors.
    #[serde(rename = "$schema")]
    pub schema: Option<String>,
    /// The format's version: 2. Version 1 is migrated when it is read.
    pub version: u32,
    pub title: Option<String>,
    pub data: Data,
    /// Up to 8. All are drawn on the same plot.
    pub models: Vec<Model>,
    pub evaluation: Option<Evaluation>,
    pub view: Option<View>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Data {
    /// Left out for two classes, 1 and −1.
    pub task: Option<TaskName>,
    /// Each point is its features, then its class or number. At most 100,000 points, 1,024 features and
    /// 20,000,000 features in all.
    pub points: Option<Vec<Vec<f64>>>,
    /// Makes the points, where `points` is left out.
    pub generate: Option<Recipe>,
    /// A formula in x, or in x and y, for the kind `descent`. There are then no points.
    pub function: Option<String>,
    /// Points that are never trained on, for the evaluation method `test`.
    pub test: Option<Vec<Vec<f64>>>,
    pub names: Option<Names>,
    /// Says that the features are the pixels of a picture, row by row.
    pub image: Option<Image>,
    /// The row numbers that an import left out.
    pub dropped: Option<Vec<usize>>,
    /// The rows of the imported file that the first points came from, as runs from a first row to a last.
    #[serde(rename = "sourceRows")]
    pub source_rows: Option<Vec<[usize; 2]>>,
    /// Where the data comes from. Shown with the plot.
    pub credit: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum TaskName {
    /// A row ends in its class, from 0 to at most 19, or 63 for pictures.
    Classes,
    /// A row ends in its target.
    Number,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Names {
    pub features: Option<Vec<String>>,
    pub target: Option<String>,
    pub positive: Option<String>,
    pub negative: Option<String>,
    /// With the task `classes`: a name for each, which also says how many there are.
    pub classes: Option<Vec<String>>,
    /// How an import read those of its columns that are not plain, so that another file can be read alike.
    pub columns: Option<Vec<ColumnReading>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Evaluation {
    /// Cross-validation by default.
    pub method: Option<Protocol>,
    /// 2 to 20, and 5 by default.
    pub folds: Option<usize>,
    /// The share held out by a split, 0.25 by default.
    pub test_share: Option<f64>,
    pub seed: Option<u32>,
    /// How many times the folds or the split are made, each time with the next seed. 1 to 20, and 1 by default.
    pub repeats: Option<usize>,
}

/// An [`Evaluation`] with its defaults filled in.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct EvaluationSpec {
    pub method: Protocol,
    pub folds: usize,
    pub test_share: f64,
    pub seed: u32,
    pub repeats: usize,
}

impl Evaluation {
    pub fn filled_in(self) -> EvaluationSpec {
        EvaluationSpec {
            method: self.method.unwrap_or_default(),
            folds: self.folds.unwrap_or(5),
            test_share: self.test_share.unwrap_or(0.25),
            seed: self.seed.unwrap_or(1),
            repeats: self.repeats.unwrap_or(1),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    Training,
    Split,
    Test,
    #[default]
    Folds,
}

impl Document {
    pub fn new(data: Data, models: Vec<Model>) -> Self {
        Self { schema: None, version: VERSION, title: None, data, models, evaluation: None, view: None }
    }

    pub fn parse(json: &str) -> Result<Self, Problem> {
        match serde_json::from_str::<Self>(json) {
            Ok(Self { version, .. }) if !(1..=VERSION).contains(&version) => {
                Err(Problem::Version { version: version.into() })
            }
            Ok(document) => Ok(document),
            Err(error) if !error.is_data() => Err(Problem::NotJson { detail: error.to_string() }),
            Err(_) => Err(diagnose(json)),
        }
    }
}

fn diagnose(json: &str) -> Problem {
    // Another version may have keys that this one lacks, so the version is looked at first.
    let value: serde_json::Value = serde_json::from_str(json).unwrap_or_default();
    if let Some(version) =
        value["version"].as_f64().filter(|&version| !(1.0..=VERSION.into()).contains(&version))
    {
        return Problem::Version { version };
    }
    match serde_path_to_error::deserialize::<_, Document>(&value) {
        Err(error) => explain(&error.path().to_string(), &error.inner().to_string()),
        Ok(_) => explain("", "a key is given twice"),
    }
}

/// serde reports its errors only as text.
fn explain(path: &str, detail: &str) -> Problem {
    let path = path.trim_matches('.');
    if detail.starts_with("unknown field") {
        Problem::UnknownKey { path: path.into() }
    } else if let Some(key) = detail.strip_prefix("missing field `") {
        Problem::MissingKey { path: format!("{path}.{key}").trim_matches(['.', '`']).into() }
    } else {
        Problem::BadValue {
            path: if path.is_empty() { "experiment" } else { path }.into(),
            detail: detail.into(),
        }
    }
}

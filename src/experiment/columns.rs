//! The features as the user knows them: a number each, or one column of text for several of them.

use super::Experiment;
use crate::words::subscript;
use serde::Serialize;

/// The importer calls a one-hot feature "Column = label".
pub const ONE_HOT: &str = " = ";

/// A column of the table that the features came from.
#[derive(Clone)]
pub struct SourceColumn {
    pub name: String,
    pub features: Vec<usize>,
    /// For several features, the label of each. For one, the answers that its 1, 2, 3, … stand for, if any.
    pub labels: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Cell {
    Number(f64),
    Text(String),
    Empty,
}

impl SourceColumn {
    /// Which of the labels a point has.
    pub fn label_of(&self, x: &[f64]) -> Option<usize> {
        match self.features[..] {
            [only] => (0..self.labels.len()).find(|&rank| x[only] == rank as f64 + 1.0),
            _ => self.features.iter().position(|&feature| x[feature] > 0.5),
        }
    }

    pub fn cell(&self, x: &[f64]) -> Cell {
        match (self.label_of(x), &self.features[..]) {
            (Some(label), _) => Cell::Text(self.labels[label].clone()),
            (None, &[only]) => Cell::Number(x[only]),
            (None, _) => Cell::Text(String::new()),
        }
    }
}

impl Experiment {
    pub fn feature_name(&self, feature: usize) -> String {
        let given = self.document.data.names.as_ref().and_then(|names| names.features.as_ref()?.get(feature));
        given.cloned().unwrap_or_else(|| subscript("x", feature + 1))
    }

    pub fn feature_names(&self) -> Vec<String> {
        (0..self.data.features()).map(|feature| self.feature_name(feature)).collect()
    }

    pub fn source_columns(&self) -> &[SourceColumn] {
        self.source_columns.get_or_init(|| {
            let names = self.feature_names();
            let mut columns: Vec<SourceColumn> = Vec::new();
            for (feature, name) in names.iter().enumerate() {
                if !columns.iter().any(|column| column.features.contains(&feature)) {
                    columns
                        .push(self.text_column(name, &names).unwrap_or_else(|| self.number_column(feature)));
                }
            }
            columns
        })
    }

    /// Any name may hold " = ", so the values are checked too: each point must have one 1 among them, and else 0.
    fn text_column(&self, name: &str, names: &[String]) -> Option<SourceColumn> {
        let ends = name.match_indices(ONE_HOT).map(|(end, _)| end).collect::<Vec<_>>();
        ends.into_iter().rev().find_map(|end| {
            let beginning = &name[..end + ONE_HOT.len()];
            let labelled =
                |(feature, name): (usize, &String)| Some((feature, name.strip_prefix(beginning)?.into()));
            let (features, labels): (Vec<usize>, Vec<String>) =
                names.iter().enumerate().filter_map(labelled).unzip();
            let is_one_hot = |x: &[f64]| {
                features.iter().map(|&feature| x[feature]).filter(|&value| value != 0.0).eq([1.0])
            };
            let is_text = features.len() > 1 && self.data.iter().all(|(x, _)| is_one_hot(x));
            is_text.then(|| SourceColumn { name: name[..end].into(), features, labels })
        })
    }

    fn number_column(&self, feature: usize) -> SourceColumn {
        let name = self.feature_name(feature);
        let mut readings = self.document.data.names.iter().flat_map(|names| names.columns.iter().flatten());
        let reading = readings.find(|reading| *reading.name.as_ref().unwrap_or(&reading.column) == name);
        let labels = reading.and_then(|reading| reading.order.clone()).unwrap_or_default();
        SourceColumn { name, features: vec![feature], labels }
    }
}

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<usize> for Cell {
    fn from(count: usize) -> Self {
        Self::Number(count as f64)
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl<Content: Into<Cell>> From<Option<Content>> for Cell {
    fn from(content: Option<Content>) -> Self {
        content.map_or(Self::Empty, Into::into)
    }
}

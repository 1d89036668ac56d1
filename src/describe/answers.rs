//! New points: the fields in which one is typed, and what the picked model makes of them.

use super::names::in_formula;
use super::{Describer, Table};
use crate::data::{Class, Target};
use crate::experiment::{Cell, Prediction};
use crate::math::round_as_at_school;
use crate::words::{first_of, say};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const MOST_HELD: usize = 6;

#[derive(Serialize, JsonSchema)]
pub struct Answered {
    pub answer: Option<String>,
    /// Empty unless the model gives probabilities.
    pub bars: Vec<ProbabilityBar>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProbabilityBar {
    pub class: usize,
    pub length: f64,
    pub text: String,
    pub is_answer: bool,
}

/// One number of a point, or one choice for the several of a text column.
#[derive(Serialize, JsonSchema)]
pub struct FeatureField {
    pub name: String,
    pub features: Vec<usize>,
    /// For a choice: what each option sets the features to, with its label.
    pub options: Vec<(Vec<f64>, String)>,
    pub chosen: Option<usize>,
}

/// Where the plot holds the features that are not along its axes.
#[derive(Serialize, JsonSchema)]
pub struct Slice {
    pub summary: String,
    /// With no more digits than anyone would type.
    pub point: Vec<f64>,
    pub fields: Vec<FeatureField>,
}

/// Points without targets, from a file or pasted.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "PointList")]
pub struct List {
    /// Their features, end to end. They come apart from the rest.
    #[serde(skip)]
    pub values: Vec<f64>,
    pub source_rows: Vec<[usize; 2]>,
    pub row_names: Vec<String>,
}

impl Describer<'_> {
    pub(super) fn predicted(&self, x: &[f64]) -> Option<(Prediction, Target)> {
        let (run, shown) = self.shown().filter(|_| x.len() == self.data().features())?;
        let found = Prediction::new(run, shown, x);
        let answer = self.task().read(found.answer).unwrap_or(Target::Number(found.answer));
        Some((found, answer))
    }

    /// Never 0% or 100%. A true probability reaches neither, although rounding can make the computed one do so.
    pub(super) fn probability_text(&self, probability: f64) -> String {
        self.words.percent(probability.clamp(f64::EPSILON, 1.0 - f64::EPSILON))
    }

    /// The probability of the answer, if the model gives one.
    pub(super) fn sureness(&self, (found, answer): &(Prediction, Target)) -> Option<String> {
        found.probabilities.get(answer.class()?.0).map(|&probability| self.probability_text(probability))
    }

    /// With bars for at most so many of the likeliest classes. Without a point, every class gets an empty one.
    pub fn answered(&self, x: &[f64], most: usize) -> Answered {
        let found = self.predicted(x);
        let answer = found.as_ref().map(|(_, answer)| *answer);
        let blank = || vec![f64::NAN; if self.gives_probability() { self.task().class_count() } else { 0 }];
        let mut likeliest: Vec<(usize, f64)> =
            found.map_or_else(blank, |(found, _)| found.probabilities).into_iter().enumerate().collect();
        likeliest.sort_by(|a, b| b.1.total_cmp(&a.1));
        likeliest.truncate(most);
        likeliest.sort_by_key(|&(class, _)| class);
        let bar = |(class, probability): (usize, f64)| ProbabilityBar {
            class,
            length: probability.max(0.0),
            text: self.probability_text(probability),
            is_answer: answer == Some(Target::Class(Class(class))),
        };
        Answered {
            answer: answer.map(|own| self.target_text(own)),
            bars: likeliest.into_iter().map(bar).collect(),
        }
    }

    /// A field for each of a point's features but those that are `skipped`.
    pub fn feature_fields(&self, x: &[f64], skipped: &[usize]) -> Vec<FeatureField> {
        let mut fields = Vec::new();
        for column in self.experiment.source_columns().iter().filter(|_| x.len() == self.data().features()) {
            let free = column.features.iter().copied().filter(|feature| !skipped.contains(feature));
            let count = column.features.len();
            let chosen = column.label_of(x).or((count > 1).then_some(0));
            if chosen.is_none() || free.clone().count() < count {
                let number = |feature| FeatureField {
                    name: self.experiment.feature_name(feature),
                    features: vec![feature],
                    options: vec![],
                    chosen: None,
                };
                fields.extend(free.map(number));
                continue;
            }
            let values = |label: usize| match count {
                1 => vec![label as f64 + 1.0],
                _ => (0..count).map(|other| f64::from(other == label)).collect(),
            };
            let options = column
                .labels
                .iter()
                .enumerate()
                .map(|(index, label)| (values(index), label.clone()))
                .collect();
            fields.push(FeatureField {
                name: column.name.clone(),
                features: column.features.clone(),
                options,
                chosen,
            });
        }
        fields
    }

    /// `held` is the point that the plot's plane goes through.
    pub fn slice(&self, held: &[f64]) -> Slice {
        let axes = self.view.plot_axes(self.data().features());
        let mut values = Vec::new();
        for column in self.experiment.source_columns().iter().filter(|_| held.len() == self.data().features())
        {
            if column.features.iter().any(|feature| axes.contains(feature)) {
                let number = |&feature: &usize| {
                    format!(
                        "{} = {}",
                        in_formula(&self.experiment.feature_name(feature)),
                        self.words.short(held[feature])
                    )
                };
                values.extend(column.features.iter().filter(|feature| !axes.contains(feature)).map(number));
            } else {
                values.push(format!(
                    "{} = {}",
                    column.name,
                    self.cell_text(column.cell(held), |number| self.words.short(number))
                ));
            }
        }
        let point: Vec<f64> = held.iter().map(|&value| round_as_at_school(value, 6)).collect();
        Slice {
            summary: say!(self.words, "axes.held", values = first_of(MOST_HELD, values).join("; ")),
            fields: self.feature_fields(&point, &axes),
            point,
        }
    }

    fn cell_text(&self, cell: Cell, write: impl Fn(f64) -> String) -> String {
        match cell {
            Cell::Number(number) => write(number),
            Cell::Text(text) => text,
            Cell::Empty => String::new(),
        }
    }

    pub(super) fn list_head(&self, list: &List) -> Vec<String> {
        let first = if list.row_names.is_empty() { "#".into() } else { self.say("export.name") };
        [first]
            .into_iter()
            .chain(self.experiment.source_columns().iter().map(|column| column.name.clone()))
            .collect()
    }

    /// Each point's features, and its cells: its name or row, and then its columns.
    pub(super) fn list_rows<'a>(&'a self, list: &'a List) -> impl Iterator<Item = (&'a [f64], Vec<Cell>)> {
        let numbers = crate::data::source_rows::numbers(&list.source_rows);
        list.values.chunks_exact(self.data().features()).zip(numbers).enumerate().map(
            |(index, (x, number))| {
                let name = list.row_names.get(index).map_or(number.into(), |name| name.clone().into());
                (
                    x,
                    [name]
                        .into_iter()
                        .chain(self.experiment.source_columns().iter().map(|column| column.cell(x)))
                        .collect(),
                )
            },
        )
    }

    pub fn answered_list(&self, list: &List) -> Table {
        let mut head = self.list_head(list);
        head.splice(
            1..1,
            [Some(self.say("export.predicted")), self.say_if(self.gives_probability(), "list.probability")]
                .into_iter()
                .flatten(),
        );
        let row = |(x, cells): (&[f64], Vec<Cell>)| {
            let found = self.predicted(x)?;
            let mut texts: Vec<String> = cells
                .into_iter()
                .map(|cell| self.cell_text(cell, |number| self.words.shortest(number)))
                .collect();
            texts.splice(1..1, [self.target_text(found.1)].into_iter().chain(self.sureness(&found)));
            Some(texts)
        };
        Table::new(head, self.list_rows(list).filter_map(row))
    }
}

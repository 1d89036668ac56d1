//! What a decision on the workbench does to the choices, and which earlier ones it takes away.

use super::choices::{Filter, Mend, Relation, parse_request};
use super::{Choices, Problem, Reason, Role, TaskChoice};
use crate::data::{ColumnKind, ColumnReading};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Decision {
    /// Another sheet or header has other columns, so what was decided about the old ones goes.
    Layout {
        sheet: Option<String>,
        header: Option<bool>,
        header_row: Option<u32>,
    },
    Target(String),
    Task(TaskChoice),
    /// How the target's many values become two classes.
    Split(Split),
    Positive(String),
    AnyOf(Vec<String>),
    AtLeast(f64),
    Tick {
        column: String,
        on: bool,
    },
    /// Names, dates and free text must be ticked one by one.
    TickAll(bool),
    /// An empty `with` takes it back.
    Mend(Mend),
    /// A filter on this column, in the place of the one at `index`, or else as the last.
    Filter {
        column: String,
        index: Option<usize>,
    },
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Split {
    Label,
    AnyOf,
    AtLeast,
}

/// As much of the [`super::Preview`] that the user was looking at as a decision needs.
#[derive(Deserialize)]
struct Seen {
    columns: Vec<Column>,
    choices: Choices,
}

#[derive(Deserialize)]
struct Column {
    name: String,
    kind: ColumnKind,
    role: Role,
    reason: Reason,
    labels: Vec<String>,
}

impl Column {
    /// Those that its labels begin with, lowest first. They only give a field its first value.
    fn numbers(&self) -> Vec<f64> {
        let leading = |label: &String| {
            let end = label.find(|sign: char| !sign.is_ascii_digit() && !"-−.,".contains(sign));
            crate::typed::number(&label[..end.unwrap_or(label.len())])
        };
        let mut numbers: Vec<f64> = self.labels.iter().filter_map(leading).collect();
        numbers.sort_by(f64::total_cmp);
        numbers
    }

    fn middle(&self) -> f64 {
        let numbers = self.numbers();
        numbers.get(numbers.len() / 2).copied().unwrap_or(0.0)
    }

    fn first_filter(&self) -> Filter {
        let (relation, value) = match self.kind {
            ColumnKind::Number => (Relation::AtLeast, self.numbers().first().unwrap_or(&0.0).to_string()),
            _ => (Relation::Is, self.labels.first().cloned().unwrap_or_default()),
        };
        Filter { column: self.name.clone(), relation, value }
    }
}

impl Choices {
    /// Both are JSON: a [`Decision`], and the [`super::Preview`] that it was made on.
    pub fn decide(mut self, decision: &str, preview: &str) -> Result<Self, Problem> {
        let seen: Seen = parse_request(preview)?;
        let missing = || Problem::BadRequest { detail: "there is no such column".into() };
        let target = || seen.columns.iter().find(|column| column.role == Role::Target).ok_or_else(missing);
        match parse_request(decision)? {
            Decision::Layout { sheet, header, header_row } => {
                self = Self { sheet, header, header_row, decimal: self.decimal, ..Self::default() };
            }
            Decision::Target(name) => {
                self.split(target()?, None, None);
                self.features.iter_mut().for_each(|features| features.retain(|feature| *feature != name));
                (self.target, self.task, self.positive) = (Some(name), None, None);
            }
            Decision::Task(task) => {
                let halves_numbers = seen.choices.task == Some(TaskChoice::Number) && task == TaskChoice::Two;
                self.split(target()?, None, halves_numbers.then_some(target()?.middle()));
                (self.task, self.positive) = (Some(task), None);
            }
            Decision::Split(Split::Label) => self.split(target()?, None, None),
            Decision::Split(Split::AnyOf) => {
                self.split(target()?, Some(Vec::from_iter(seen.choices.positive.clone())), None)
            }
            Decision::Split(Split::AtLeast) => self.split(target()?, None, Some(target()?.middle())),
            Decision::AnyOf(labels) => self.split(target()?, Some(labels), None),
            Decision::AtLeast(bound) => self.split(target()?, None, Some(bound)),
            Decision::Positive(label) => {
                (self.target, self.positive) = (Some(target()?.name.clone()), Some(label))
            }
            Decision::Tick { column, on } => self.tick(&seen, |own| own.name == column, on),
            Decision::TickAll(true) => {
                self.tick(&seen, |own| matches!(own.reason, Reason::Usable | Reason::Patchy { .. }), true)
            }
            Decision::TickAll(false) => self.tick(&seen, |own| own.role == Role::Feature, false),
            Decision::Mend(mend) => {
                let mended = self.mended.get_or_insert_default();
                mended.retain(|other| (&other.column, &other.text) != (&mend.column, &mend.text));
                mended.extend(Some(mend).filter(|mend| !mend.with.is_empty()));
            }
            Decision::Filter { column, index } => {
                let filter =
                    seen.columns.iter().find(|own| own.name == column).ok_or_else(missing)?.first_filter();
                let filters = self.filters.get_or_insert_default();
                match index.and_then(|index| filters.get_mut(index)) {
                    Some(earlier) => *earlier = filter,
                    None => filters.push(filter),
                }
            }
        }
        Ok(self)
    }

    /// The target is named too, or another column might suit the task better.
    fn split(&mut self, target: &Column, any_of: Option<Vec<String>>, at_least: Option<f64>) {
        let readings = self.columns.get_or_insert_default();
        let earlier =
            readings.extract_if(.., |reading| reading.column == target.name).last().unwrap_or_default();
        readings.push(ColumnReading { column: target.name.clone(), any_of, at_least, ..earlier });
        (self.target, self.task) = (Some(target.name.clone()), Some(TaskChoice::Two));
    }

    fn tick(&mut self, seen: &Seen, is_meant: impl Fn(&Column) -> bool, on: bool) {
        // A list of features that came with the file gives way to a tick for each column.
        if self.features.take().is_some() {
            self.target = seen.choices.target.clone();
            self.ticked =
                Some(seen.columns.iter().map(|own| (own.name.clone(), own.role == Role::Feature)).collect());
        }
        let ticked = self.ticked.get_or_insert_default();
        for column in seen.columns.iter().filter(|column| is_meant(column)) {
            ticked.retain(|(name, _)| *name != column.name);
            ticked.push((column.name.clone(), on));
        }
    }
}

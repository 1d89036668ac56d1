//! Turns the chosen columns into points.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::Serialize;

use super::cell::Cell;
use super::choices::ONE_HOT_JOINT;
use super::column::Column;
use super::feature::{Feature, NumberStyle};
use super::grid::{CELL_COST, Row};
use super::guess::{MAX_FEATURES, could_be_class};
use super::plan::{Plan, find_feature};
use super::target::{self, TargetReader};
use super::{Book, Choices, ColumnKind, Names, Problem, TaskChoice};
use crate::pace;

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Imported {
    /// Row by row: the features, then the class or the number.
    pub values: Vec<f64>,
    pub task: TaskChoice,
    /// The number of features, plus one.
    pub width: usize,
    pub names: Names,
    /// The rows left out for missing values, numbered as a spreadsheet program shows them.
    pub dropped: Vec<u32>,
}

pub async fn convert(book: &Book, choices: &Choices) -> Result<Imported, Problem> {
    let plan = pace::part(0, 2, Plan::settle(book, choices)).await?;
    check(&plan, choices)?;
    let (rows, dropped) = complete_rows(&plan).await?;
    let names = match &choices.like {
        Some(like) => like.clone(),
        None => name_everything(&plan, &rows).await?,
    };
    let style = NumberStyle::of(&plan.columns, book.separator, choices.decimal);
    let features: Vec<Feature> = names
        .features
        .iter()
        .filter_map(|name| find_feature(&plan.table, name))
        .map(|(index, label)| Feature::new(&plan.columns[index], label, &style))
        .collect();
    let target = TargetReader::new(&plan.columns[plan.target], &names, &style);

    let width = features.len() + 1;
    let mut values = Vec::with_capacity(rows.len() * width);
    for (index, &row) in rows.iter().enumerate() {
        for feature in &features {
            values.push(feature.value(row)?);
        }
        values.push(target.value(row)?);
        pace::report(rows.len() + index, 2 * rows.len());
        pace::spend(width * CELL_COST).await;
    }
    Ok(Imported { values, task: plan.task, width, names, dropped })
}

fn check(plan: &Plan, choices: &Choices) -> Result<(), Problem> {
    if let Some(column) = plan.unknown_column.clone() {
        let available = plan.columns.iter().map(|column| column.name.clone()).collect();
        return Err(Problem::UnknownColumn { column, available });
    }
    if let Some(row) = plan.table.overflowing_row() {
        return Err(Problem::ExtraCells { row });
    }
    let is_guessed = choices.target_name().is_none() && choices.positive.is_none();
    if is_guessed && plan.task != TaskChoice::Number && !could_be_class(&plan.columns[plan.target]) {
        return Err(Problem::NoTarget);
    }
    if plan.features.contains(&plan.target) {
        return Err(Problem::TargetIsFeature { column: plan.columns[plan.target].name.clone() });
    }
    if plan.features.is_empty() { Err(Problem::NoFeatures) } else { Ok(()) }
}

/// The rows that have every chosen value, and the numbers of the others.
async fn complete_rows<'a>(plan: &Plan<'a>) -> Result<(Vec<Row<'a>>, Vec<u32>), Problem> {
    let chosen = || plan.features.iter().chain([&plan.target]).map(|&index| &plan.columns[index]);
    let mut complete = Vec::new();
    let mut dropped = Vec::new();
    for &row in &plan.table.rows {
        if chosen().any(|column| row.cell(column.place).is_missing()) {
            dropped.push(row.number);
        } else if let Some(column) = chosen().find(|column| row.cell(column.place).is_formula_error()) {
            let text = row.cell(column.place).excerpt();
            return Err(Problem::ErrorCell { row: row.number, column: column.name.clone(), text });
        } else {
            complete.push(row);
        }
        pace::spend(plan.features.len() * CELL_COST).await;
    }
    match chosen().max_by_key(|column| column.missing) {
        Some(column) if complete.is_empty() => Err(Problem::NoCompleteRows { column: column.name.clone() }),
        _ => Ok((complete, dropped)),
    }
}

async fn name_everything(plan: &Plan<'_>, rows: &[Row<'_>]) -> Result<Names, Problem> {
    let features = name_features(plan, rows).await?;
    let labels = match plan.task {
        TaskChoice::Number => vec![],
        _ => distinct_labels(&plan.columns[plan.target], rows).await,
    };
    target::name(plan, features, labels)
}

async fn name_features(plan: &Plan<'_>, rows: &[Row<'_>]) -> Result<Vec<String>, Problem> {
    let mut names = Vec::new();
    let mut widest = ("", 0);
    for column in plan.features.iter().map(|&index| &plan.columns[index]) {
        if column.kind() == ColumnKind::Number {
            names.push(column.name.clone());
        } else {
            let labels = distinct_labels(column, rows).await;
            if labels.len() > widest.1 {
                widest = (&column.name, labels.len());
            }
            let one_hot_name = |label: &Cell| [&column.name, ONE_HOT_JOINT, label.text].concat();
            names.extend(labels.iter().take(MAX_FEATURES + 1).map(one_hot_name));
        }
        if names.len() > MAX_FEATURES {
            return Err(Problem::TooManyFeatures {
                limit: MAX_FEATURES,
                column: widest.0.into(),
                count: widest.1,
            });
        }
    }
    Ok(names)
}

/// The first cell with each label.
async fn distinct_labels<'a>(column: &Column, rows: &[Row<'a>]) -> Vec<Cell<'a>> {
    let mut seen = HashSet::new();
    let mut labels = Vec::new();
    for cell in rows.iter().map(|row| row.cell(column.place)) {
        if seen.insert(cell.label()) {
            labels.push(cell);
        }
        pace::spend(CELL_COST).await;
    }
    labels
}

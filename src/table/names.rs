//! Names the features and the classes of an import.

use std::collections::HashSet;

use super::cell::{Cell, Label, folded};
use super::choices::ONE_HOT_JOINT;
use super::column::Column;
use super::feature::Feature;
use super::grid::{CELL_COST, Row};
use super::plan::Plan;
use super::{Names, Problem, TaskChoice};
use crate::data::{ColumnKind, ColumnReading, Task, most_features};
use crate::pace;

pub async fn of(plan: &Plan<'_>, target: usize, rows: &[Row<'_>]) -> Result<Names, Problem> {
    let used = || plan.used().map(|index| &plan.columns[index]);
    let is_repeated = |column: &&Column| {
        let namesakes = plan.columns.iter().filter(|other| folded(other.name()) == folded(column.name()));
        column.reading.name.is_some() && namesakes.count() > 1
    };
    if let Some(column) = used().find(is_repeated) {
        return Err(Problem::RepeatedName { column: column.name().into() });
    }
    let is_plain = |reading: &ColumnReading| {
        *reading == ColumnReading { column: reading.column.clone(), ..Default::default() }
    };
    let readings: Vec<ColumnReading> =
        used().map(|column| column.reading.clone()).filter(|reading| !is_plain(reading)).collect();
    let target = &plan.columns[target];
    let names = Names {
        features: features(plan, rows).await?,
        target: target.name().into(),
        positive: None,
        negative: None,
        classes: None,
        columns: (!readings.is_empty()).then_some(readings),
    };
    match (plan.task, target.reading.at_least) {
        (TaskChoice::Number, _) => Ok(names),
        (TaskChoice::Two, Some(bound)) => {
            let number = Feature::new(target, None, &plan.style);
            let above =
                rows.iter().filter(|&&row| number.value(row).is_ok_and(|value| value >= bound)).count();
            let [positive, negative] = ["≥", "<"].map(|sign| format!("{sign} {bound}"));
            if above == 0 || above == rows.len() {
                return Err(Problem::OneClass {
                    column: names.target,
                    label: if above == 0 { negative } else { positive },
                });
            }
            Ok(Names { positive: Some(positive), negative: Some(negative), ..names })
        }
        _ => with_classes(names, plan, target, distinct_labels(target, rows).await),
    }
}

async fn features(plan: &Plan<'_>, rows: &[Row<'_>]) -> Result<Vec<String>, Problem> {
    let mut names = Vec::new();
    let mut widest = ("", 0);
    let limit = most_features(rows.len());
    for column in plan.features.iter().map(|&index| &plan.columns[index]) {
        if column.kind() != ColumnKind::Text {
            names.push(column.name().into());
        } else {
            let labels = distinct_labels(column, rows).await;
            if labels.len() > widest.1 {
                widest = (column.name(), labels.len());
            }
            let one_hot_name = |label: &Cell| [column.name(), ONE_HOT_JOINT, label.text].concat();
            names.extend(labels.iter().take(limit + 1).map(one_hot_name));
        }
        if names.len() > limit && plan.features.len() > limit {
            return Err(Problem::TooManyFeatureColumns { limit, count: plan.features.len() });
        }
        if names.len() > limit {
            return Err(Problem::TooManyFeatures { limit, column: widest.0.into(), count: widest.1 });
        }
    }
    Ok(names)
}

/// `labels` holds the first cell with each label.
fn with_classes(names: Names, plan: &Plan, target: &Column, mut labels: Vec<Cell>) -> Result<Names, Problem> {
    let column = names.target.clone();
    if let [only] = labels[..] {
        return Err(Problem::OneClass { column, label: only.excerpt() });
    }
    if plan.task == TaskChoice::Classes {
        let limit = Task::most_classes(plan.has_pictures);
        if labels.len() > limit {
            return Err(Problem::TooManyClasses { column, count: labels.len(), limit });
        }
        labels.sort_by(|&a, &b| rank(target, a).total_cmp(&rank(target, b)));
        return Ok(Names { classes: Some(labels.iter().map(|cell| cell.text.into()).collect()), ..names });
    }

    let wanted = target.reading.any_of.clone().unwrap_or_else(|| plan.positive.iter().cloned().collect());
    let is_wanted = |cell: &Cell| wanted.iter().any(|label| Label::of(label) == cell.label());
    let (positive, negative): (Vec<Cell>, Vec<Cell>) = labels.iter().copied().partition(is_wanted);
    let joined = |cells: &[Cell]| cells.iter().map(|cell| cell.text).collect::<Vec<_>>().join(", ");
    if positive.is_empty() {
        let available = labels.iter().take(20).map(|cell| cell.excerpt()).collect();
        return Err(Problem::UnknownLabel { column, label: wanted.join(", "), available });
    }
    if negative.is_empty() {
        return Err(Problem::OneClass { column, label: joined(&positive) });
    }
    Ok(Names {
        positive: Some(joined(&positive)),
        negative: (negative.len() == 1).then(|| joined(&negative)),
        ..names
    })
}

/// Classes are sorted by this. Plain text has none, and keeps the order in which it first appears.
fn rank(column: &Column, cell: Cell) -> f64 {
    let rank = match (column.kind(), &column.reading.order) {
        (ColumnKind::Number, _) => cell.number().map(|number| number.smallest()),
        (ColumnKind::Ordered, Some(order)) => {
            order.iter().position(|label| Label::of(label) == cell.label()).map(|index| index as f64)
        }
        _ => None,
    };
    rank.unwrap_or(f64::INFINITY)
}

/// The first cell with each label.
async fn distinct_labels<'a>(column: &'a Column, rows: &[Row<'a>]) -> Vec<Cell<'a>> {
    let mut seen = HashSet::new();
    let mut labels = Vec::new();
    for cell in rows.iter().map(|&row| column.read(row).0) {
        if seen.insert(cell.label()) {
            labels.push(cell);
        }
        pace::spend(CELL_COST).await;
    }
    labels
}

//! Turns the chosen columns into points.

use schemars::JsonSchema;
use serde::Serialize;

use super::feature::Feature;
use super::grid::{CELL_COST, Row};
use super::guess::could_be_class;
use super::people::{holds_contacts, holds_names};
use super::plan::Plan;
use super::roles::{Reason, is_date};
use super::selection::Selection;
use super::target::TargetReader;
use super::{Book, Choices, Names, Problem, TaskChoice, axes, names, pictures};
use crate::data::{ColumnKind, Image};
use crate::pace;

/// In letters, on average.
const LONG_NAME: usize = 40;

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Imported {
    /// Row by row: the features, then any class or number.
    pub values: Vec<f64>,
    pub task: TaskChoice,
    /// How many values each row has.
    pub width: usize,
    pub names: Names,
    /// Set where the features are pixels.
    pub image: Option<Image>,
    /// The features to plot, where the first two would show little.
    pub axes: Option<[usize; 2]>,
    /// The rows that were left out, numbered as a spreadsheet program shows them.
    pub dropped: Vec<u32>,
    /// The rows that were used, as runs from a first row to a last.
    pub source_rows: Vec<[u32; 2]>,
    /// What each of those is called, if the table has a column of names or identifiers.
    pub row_names: Vec<String>,
}

pub async fn convert(book: &Book, choices: &Choices) -> Result<Imported, Problem> {
    let plan = pace::part(0, 2, Plan::settle(book, choices)).await?;
    let selection = Selection::of(&plan, choices).await;
    let names = checked_names(&plan, &selection, choices).await?;
    let Selection { rows, dropped, .. } = selection;
    let features: Vec<Feature> = names
        .features
        .iter()
        .filter_map(|name| plan.find_feature(name))
        .map(|(index, label)| Feature::new(&plan.columns[index], label, &plan.style))
        .collect();
    let target = plan.target.map(|index| TargetReader::new(&plan.columns[index], &names, &plan.style));

    let width = features.len() + usize::from(target.is_some());
    let mut values = Vec::with_capacity(rows.len() * width);
    for (index, &row) in rows.iter().enumerate() {
        for feature in &features {
            values.push(feature.value(row)?);
        }
        values.extend(target.as_ref().map(|target| target.value(row)).transpose()?);
        pace::report(rows.len() + index, 2 * rows.len());
        pace::spend(width * CELL_COST).await;
    }
    let runs = rows.chunk_by(|above, below| above.number + 1 == below.number);
    let source_rows = runs.map(|run| [run[0].number, run[run.len() - 1].number]).collect();
    Ok(Imported {
        image: pictures::image(&names.features, &values, width, choices.pictures),
        axes: target
            .filter(|_| !plan.has_pictures)
            .and_then(|_| axes::informative(&values, width, plan.task)),
        values,
        task: plan.task,
        width,
        names,
        dropped,
        source_rows,
        row_names: row_names(&plan, &rows),
    })
}

/// What the numbers will stand for, unless something stands in the way of the import.
pub async fn checked_names(
    plan: &Plan<'_>,
    selection: &Selection<'_>,
    choices: &Choices,
) -> Result<Names, Problem> {
    check(plan, choices)?;
    if let Some(problem) = &selection.problem {
        return Err(problem.clone());
    }
    let used = plan.used().map(|index| &plan.columns[index]);
    if let Some(column) =
        used.max_by_key(|column| column.survey.missing).filter(|_| selection.rows.is_empty())
    {
        return Err(Problem::NoCompleteRows { column: column.name().into() });
    }
    match (&choices.like, plan.target) {
        (Some(like), _) => Ok(like.clone()),
        (None, Some(target)) => names::of(plan, target, &selection.rows).await,
        (None, None) => Err(Problem::NoTarget),
    }
}

fn check(plan: &Plan, choices: &Choices) -> Result<(), Problem> {
    if let Some(column) = plan.unknown_column.clone() {
        let available = plan.columns.iter().map(|column| column.reading.column.clone()).collect();
        return Err(Problem::UnknownColumn { column, available });
    }
    if let Some(row) = plan.table.overflowing_row() {
        return Err(Problem::ExtraCells { row });
    }
    if plan.rows.is_empty() {
        return Err(Problem::AllFilteredOut);
    }
    if let Some(target) = plan.target {
        let is_guessed = choices.target_name().is_none() && choices.positive.is_none();
        let column = &plan.columns[target];
        if is_guessed
            && plan.task != TaskChoice::Number
            && !plan.has_pictures
            && !could_be_class(column)
            && column.reading.at_least.is_none()
        {
            return Err(Problem::NoTarget);
        }
        if plan.features.contains(&target) {
            return Err(Problem::TargetIsFeature { column: column.name().into() });
        }
    }
    if plan.features.is_empty() { Err(Problem::NoFeatures) } else { Ok(()) }
}

/// From people's names, or else from any text or number that tells the rows apart. Times and addresses are no names.
fn row_names(plan: &Plan, rows: &[Row]) -> Vec<String> {
    let names_rows = |&index: &usize| {
        let column = &plan.columns[index];
        let is_naming = matches!(plan.reasons[index], Reason::Identifier | Reason::FreeText | Reason::Chosen);
        let labels = &column.survey.labels;
        let is_remark =
            labels.iter().map(|label| label.chars().count()).sum::<usize>() > LONG_NAME * labels.len();
        is_naming
            && !plan.used().any(|used| used == index)
            && (column.survey.hardly_repeats() || holds_names(column))
            && !(is_remark || holds_contacts(column) || labels.iter().all(|label| is_date(label)))
    };
    let columns = (0..plan.columns.len()).filter(names_rows).map(|index| &plan.columns[index]);
    match columns.min_by_key(|column| (!holds_names(column), column.kind() != ColumnKind::Text)) {
        Some(column) => rows.iter().map(|&row| column.written(row).excerpt()).collect(),
        None => vec![],
    }
}

//! What the user sees before choosing: each guess with its reason, and what the import would give.

use schemars::JsonSchema;
use serde::Serialize;

use super::convert::checked_names;
use super::grid::Row;
use super::order::known_order;
use super::pictures::side_of_square;
use super::plan::Plan;
use super::selection::{OddCells, Selection};
use super::{Book, Choices, Problem, Reason, Role};
use crate::data::{ColumnKind, ColumnReading};

const SAMPLE_ROWS: usize = 6;
const TOP_ROWS: usize = 12;

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Preview {
    /// Empty for delimited text.
    pub sheets: Vec<String>,
    /// For a file of delimited text.
    pub encoding: Option<String>,
    /// The sheet's first rows and its header, each with its number and the start of its text.
    pub top_rows: Vec<(u32, String)>,
    pub columns: Vec<ColumnSummary>,
    /// The first rows of data.
    pub sample: Vec<Vec<String>>,
    /// All the table's rows, those that pass the filters, those with an odd cell, and those that become points.
    pub row_count: usize,
    pub passing_rows: usize,
    pub odd_rows: usize,
    pub used_rows: usize,
    pub odd: Vec<OddCells>,
    /// Whether the features could be the pixels of square pictures.
    pub is_square: bool,
    /// What would refuse the import.
    pub problem: Option<Problem>,
    /// With the guesses about the table as a whole filled in.
    pub choices: Choices,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ColumnSummary {
    /// In the file.
    pub name: String,
    pub kind: ColumnKind,
    /// With the guesses filled in.
    pub reading: ColumnReading,
    pub role: Role,
    /// For the role that was guessed, which the user may have overruled.
    pub reason: Reason,
    /// The first 50 distinct values.
    pub labels: Vec<String>,
    pub distinct: usize,
    pub missing: usize,
    /// A number such as 999 that may stand for a missing value.
    pub likely_missing_code: Option<f64>,
    /// Whether the labels' wording gives their order.
    pub has_known_order: bool,
}

/// Succeeds whenever there is a table, so that the user can mend the choices.
pub async fn preview(book: &Book, choices: &Choices) -> Result<Preview, Problem> {
    let plan = Plan::settle(book, choices).await?;
    let selection = Selection::of(&plan, choices).await;
    let name = |&index: &usize| plan.columns[index].reading.column.clone();
    let texts = |row: &Row| plan.columns.iter().map(|column| column.written(*row).excerpt()).collect();
    let header_row = plan.table.header.as_ref().map(|header| header.row.number);
    let top = plan
        .sheet
        .grid
        .rows()
        .enumerate()
        .filter(|(index, row)| *index < TOP_ROWS || Some(row.number) == header_row);
    let beginning = |row: Row| {
        row.filled_columns().take(4).map(|place| row.cell(place).excerpt()).collect::<Vec<_>>().join("; ")
    };
    Ok(Preview {
        sheets: book.sheet_names(),
        encoding: book.encoding.map(String::from),
        top_rows: top.map(|(_, row)| (row.number, beginning(row))).collect(),
        columns: (0..plan.columns.len()).map(|index| summary(&plan, index)).collect(),
        sample: plan.rows.iter().take(SAMPLE_ROWS).map(texts).collect(),
        row_count: plan.table.rows.len(),
        passing_rows: plan.rows.len(),
        odd_rows: selection.odd_rows,
        used_rows: selection.rows.len(),
        is_square: side_of_square(plan.features.len()).is_some(),
        problem: checked_names(&plan, &selection, choices).await.err(),
        odd: selection.odd,
        choices: Choices {
            sheet: Some(plan.sheet.name.clone()).filter(|name| !name.is_empty()),
            header: Some(header_row.is_some()),
            header_row,
            target: plan.target.as_ref().map(name),
            features: Some(plan.features.iter().map(name).collect()),
            task: Some(plan.task),
            positive: plan.positive.clone(),
            ..choices.clone()
        },
    })
}

fn summary(plan: &Plan, index: usize) -> ColumnSummary {
    let column = &plan.columns[index];
    let role = match index {
        _ if plan.target == Some(index) => Role::Target,
        _ if plan.features.contains(&index) => Role::Feature,
        _ => Role::Unused,
    };
    ColumnSummary {
        name: column.reading.column.clone(),
        kind: column.kind(),
        reading: column.reading.clone(),
        role,
        reason: plan.reasons[index],
        labels: column.survey.labels.clone(),
        distinct: column.survey.distinct,
        missing: column.survey.missing,
        likely_missing_code: column.survey.likely_missing_code(),
        has_known_order: known_order(&column.survey.labels).is_some(),
    }
}

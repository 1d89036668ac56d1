//! What the user sees before choosing.

use schemars::JsonSchema;
use serde::Serialize;

use super::column::Column;
use super::grid::Row;
use super::plan::Plan;
use super::{Book, Choices, ColumnKind, Problem};

const SAMPLE_ROWS: usize = 6;

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Preview {
    /// Empty for delimited text.
    pub sheets: Vec<String>,
    pub columns: Vec<ColumnSummary>,
    /// The first rows of data.
    pub sample: Vec<Vec<String>>,
    pub row_count: usize,
    /// With every guess filled in.
    pub choices: Choices,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ColumnSummary {
    pub name: String,
    pub kind: ColumnKind,
    /// The first 50 distinct values.
    pub labels: Vec<String>,
    pub distinct: usize,
    pub missing: usize,
}

/// Succeeds whenever there is a table, so that the user can mend the choices.
pub async fn preview(book: &Book, choices: &Choices) -> Result<Preview, Problem> {
    let plan = Plan::settle(book, choices).await?;
    let name = |&index: &usize| plan.columns[index].name.clone();
    let texts = |row: &Row| plan.columns.iter().map(|column| row.cell(column.place).excerpt()).collect();
    Ok(Preview {
        sheets: book.sheet_names(),
        sample: plan.table.rows.iter().take(SAMPLE_ROWS).map(texts).collect(),
        row_count: plan.table.rows.len(),
        choices: Choices {
            sheet: Some(plan.sheet.name.clone()).filter(|name| !name.is_empty()),
            header: Some(plan.table.header.is_some()),
            target: Some(name(&plan.target)),
            features: Some(plan.features.iter().map(name).collect()),
            task: Some(plan.task),
            positive: plan.positive,
            ..choices.clone()
        },
        columns: plan.columns.into_iter().map(summarise).collect(),
    })
}

fn summarise(column: Column) -> ColumnSummary {
    let kind = column.kind();
    let Column { name, labels, distinct, missing, .. } = column;
    ColumnSummary { name, kind, labels, distinct, missing }
}

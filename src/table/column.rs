//! What a column holds.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::Serialize;

use super::cell::{Content, Label};
use super::grid::{CELL_COST, Row};
use super::number::Evidence;
use crate::pace;

pub const LISTED_LABELS: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum ColumnKind {
    Number,
    Text,
}

#[derive(Default)]
pub struct Column {
    pub name: String,
    pub place: u16,
    /// The first distinct values, each as it is first spelt.
    pub labels: Vec<String>,
    pub distinct: usize,
    pub missing: usize,
    pub numbers: usize,
    pub texts: usize,
    pub decimal_marks: Evidence,
    pub has_percentages: bool,
    /// It runs 0, 1, 2, … or 1, 2, 3, …
    pub counts_rows: bool,
}

impl Column {
    pub async fn survey(name: &str, place: u16, rows: &[Row<'_>]) -> Self {
        let mut column = Self { name: name.into(), place, ..Self::default() };
        let mut seen = HashSet::new();
        let mut counts_from_zero = true;
        let mut counts_from_one = true;
        for (index, row) in rows.iter().enumerate() {
            let cell = row.cell(place);
            pace::spend(CELL_COST + cell.text.len()).await;
            let label = match cell.content() {
                Content::Missing => {
                    column.missing += 1;
                    continue;
                }
                Content::FormulaError => continue,
                Content::Text => {
                    column.texts += 1;
                    cell.label()
                }
                Content::Number(number) => {
                    column.numbers += 1;
                    let evidence = number.evidence().map_or(Evidence::Absent, Evidence::Only);
                    column.decimal_marks = column.decimal_marks.and(evidence);
                    column.has_percentages |= number.is_percentage;
                    counts_from_zero &= number.smallest() == index as f64;
                    counts_from_one &= number.smallest() == (index + 1) as f64;
                    Label::from(number)
                }
            };
            if seen.insert(label) && column.labels.len() < LISTED_LABELS {
                column.labels.push(cell.text.into());
            }
        }
        column.distinct = seen.len();
        column.counts_rows = column.texts == 0 && (counts_from_zero || counts_from_one);
        column
    }

    pub fn kind(&self) -> ColumnKind {
        if self.numbers > 0 && self.numbers >= self.texts { ColumnKind::Number } else { ColumnKind::Text }
    }

    pub fn filled(&self) -> usize {
        self.numbers + self.texts
    }
}

//! Sorts the rows into those that can be used, those that lack a value, and those with a cell that cannot be read.

use std::collections::HashMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::feature::Feature;
use super::grid::{CELL_COST, Row};
use super::plan::Plan;
use super::{Choices, Problem, TaskChoice};
use crate::data::ColumnKind;
use crate::pace;

const MOST_ODD_TEXTS: usize = 200;
const MOST_LISTED_ROWS: usize = 10;

/// The cells of one column that have the same text, and cannot be read.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct OddCells {
    /// As the file has them.
    pub column: String,
    pub text: String,
    /// The first few.
    pub rows: Vec<u32>,
    pub count: usize,
}

#[derive(Default)]
pub struct Selection<'a> {
    pub rows: Vec<Row<'a>>,
    /// Numbered as a spreadsheet program shows them.
    pub dropped: Vec<u32>,
    pub odd: Vec<OddCells>,
    /// How many rows have an odd cell.
    pub odd_rows: usize,
    /// The first cell that stands in the way.
    pub problem: Option<Problem>,
    /// Where `odd` lists each column's place and text.
    listed: HashMap<(u16, &'a str), usize>,
}

impl<'a> Selection<'a> {
    pub async fn of(plan: &Plan<'a>, choices: &Choices) -> Self {
        let mut readers: Vec<Feature> = plan.used().map(|index| reader(plan, index, choices)).collect();
        readers.retain(Feature::may_fail);
        let leaves_out_odd = choices.leave_out_odd == Some(true);
        let mut selection = Self::default();
        for &row in &plan.rows {
            pace::spend((plan.features.len() / 10 + readers.len() + 1) * CELL_COST).await;
            if plan.used().any(|index| plan.columns[index].is_missing(row)) {
                selection.dropped.push(row.number);
                continue;
            }
            let mut is_odd = false;
            for reader in &readers {
                let Err(problem) = reader.value(row) else { continue };
                // The decimal mark is settled once for the whole file, so such a cell is neither listed nor left out.
                let is_ambiguous = matches!(problem, Problem::AmbiguousNumber { .. });
                if !is_ambiguous {
                    selection.list(reader, row);
                    is_odd = true;
                }
                if is_ambiguous || !leaves_out_odd {
                    selection.problem.get_or_insert(problem);
                }
            }
            selection.odd_rows += usize::from(is_odd);
            if is_odd { selection.dropped.push(row.number) } else { selection.rows.push(row) }
        }
        selection
    }

    fn list(&mut self, reader: &Feature, row: Row<'a>) {
        let place = reader.column.place;
        let text = row.cell(place).text;
        if !self.listed.contains_key(&(place, text)) && self.odd.len() < MOST_ODD_TEXTS {
            self.listed.insert((place, text), self.odd.len());
            self.odd.push(OddCells {
                column: reader.column.reading.column.clone(),
                text: text.into(),
                rows: vec![],
                count: 0,
            });
        }
        if let Some(cells) = self.listed.get(&(place, text)).map(|&index| &mut self.odd[index]) {
            cells.count += 1;
            cells.rows.extend((cells.count <= MOST_LISTED_ROWS).then_some(row.number));
        }
    }
}

/// Reads a column as it will be used: as numbers, or as labels.
fn reader<'p>(plan: &'p Plan, index: usize, choices: &Choices) -> Feature<'p> {
    let column = &plan.columns[index];
    let earlier =
        choices.like.iter().flat_map(|like| &like.features).filter_map(|name| plan.find_feature(name));
    let earlier_labels: Vec<&str> =
        earlier.filter(|(own, _)| *own == index).filter_map(|(_, label)| label).collect();
    // In a list that is typed for prediction, a new label is most likely a slip.
    if choices.is_unlabelled() && !earlier_labels.is_empty() {
        return Feature::among(column, &earlier_labels, &plan.style);
    }
    let holds_labels = match &choices.like {
        _ if plan.target == Some(index) => {
            plan.task != TaskChoice::Number && column.reading.at_least.is_none()
        }
        Some(_) => !earlier_labels.is_empty(),
        None => column.kind() == ColumnKind::Text,
    };
    // Here a cell is only checked, and for that any label will do.
    Feature::new(column, holds_labels.then_some(""), &plan.style)
}

//! Settles the choices against a book, guessing what is left out.

use std::cmp::Reverse;

use super::choices::ONE_HOT_JOINT;
use super::column::Column;
use super::formats::Sheet;
use super::layout::{Table, position_by_name};
use super::{Book, Choices, Problem, TaskChoice, guess};
use crate::pace;

pub struct Plan<'a> {
    pub sheet: &'a Sheet,
    pub table: Table<'a>,
    pub columns: Vec<Column>,
    pub target: usize,
    pub features: Vec<usize>,
    pub task: TaskChoice,
    /// For two classes. `None` if the target column is empty.
    pub positive: Option<String>,
    /// The first name in the choices that the table lacks. A guess stands in for it.
    pub unknown_column: Option<String>,
}

impl<'a> Plan<'a> {
    pub async fn settle(book: &'a Book, choices: &Choices) -> Result<Self, Problem> {
        let (sheet, table) = choose_table(book, choices).await?;
        let mut columns = Vec::new();
        for (place, name) in &table.columns {
            columns.push(Column::survey(name, *place, &table.rows).await);
            pace::report(columns.len(), table.columns.len());
        }

        let mut unknown_column = None;
        let mut note_if_unknown = |name: &str, found: Option<usize>| {
            if found.is_none() {
                unknown_column.get_or_insert_with(|| name.to_owned());
            }
            found
        };
        let target = choices.target_name().and_then(|name| note_if_unknown(name, find_column(&table, name)));
        let wanted = choices.like.as_ref().map(|like| &like.features).or(choices.features.as_ref());
        let features = wanted.map(|names| {
            let mut features = Vec::new();
            for name in names {
                let found = find_feature(&table, name).map(|(index, _)| index);
                features.extend(note_if_unknown(name, found).filter(|index| !features.contains(index)));
            }
            features
        });

        let target = target.unwrap_or_else(|| {
            guess::target(&columns, features.as_deref().unwrap_or_default(), choices.chosen_task())
        });
        let features = features.unwrap_or_else(|| guess::features(&table, &columns, target));
        let task = choices.chosen_task().unwrap_or_else(|| guess::task(&columns[target]));
        let positive = choices.like.as_ref().map_or(&choices.positive, |like| &like.positive).as_ref();
        let positive = positive
            .or_else(|| guess::positive(&columns[target]))
            .filter(|_| task == TaskChoice::Two)
            .cloned();
        Ok(Self { sheet, table, columns, target, features, task, positive, unknown_column })
    }
}

fn find_column(table: &Table, name: &str) -> Option<usize> {
    position_by_name(table.columns.iter().map(|(_, name)| name.as_str()), name)
}

/// The column behind a feature, and the label if the feature is one-hot.
pub fn find_feature<'n>(table: &Table, name: &'n str) -> Option<(usize, Option<&'n str>)> {
    find_column(table, name).map(|index| (index, None)).or_else(|| {
        name.rmatch_indices(ONE_HOT_JOINT).find_map(|(at, joint)| {
            find_column(table, &name[..at]).map(|index| (index, Some(&name[at + joint.len()..])))
        })
    })
}

async fn choose_table<'a>(book: &'a Book, choices: &Choices) -> Result<(&'a Sheet, Table<'a>), Problem> {
    if let Some(wanted) = &choices.sheet {
        let index = position_by_name(book.sheets.iter().map(|sheet| sheet.name.as_str()), wanted)
            .ok_or_else(|| Problem::UnknownSheet { sheet: wanted.clone(), available: book.sheet_names() })?;
        let sheet = &book.sheets[index];
        return Ok((sheet, Table::find(&sheet.grid, choices.header).await?));
    }
    let mut candidates = Vec::new();
    for sheet in &book.sheets {
        match Table::find(&sheet.grid, choices.header).await {
            Ok(table) => candidates.push((sheet, table)),
            Err(Problem::NoTable) => {}
            Err(problem) => return Err(problem),
        }
    }
    let first_of_the_best = candidates.into_iter().min_by_key(|(sheet, table)| {
        let has_target = choices.target_name().is_some_and(|name| find_column(table, name).is_some());
        Reverse((has_target, !sheet.is_hidden, table.rows.len() >= 4, table.has_numbers))
    });
    first_of_the_best.ok_or(Problem::NoTable)
}

//! Chooses the sheet of a book whose table is read.

use std::cmp::Reverse;

use super::cell::{folded, position_by_name};
use super::formats::Sheet;
use super::grid::Row;
use super::header::MAX_TITLE_ROWS;
use super::layout::Table;
use super::{Book, Choices, Problem};

/// The chosen sheet with its table, or else the likeliest.
pub async fn choose_table<'a>(book: &'a Book, choices: &Choices) -> Result<(&'a Sheet, Table<'a>), Problem> {
    if let Some(wanted) = &choices.sheet {
        let index = position_by_name(book.sheets.iter().map(|sheet| sheet.name.as_str()), wanted)
            .ok_or_else(|| Problem::UnknownSheet { sheet: wanted.clone(), available: book.sheet_names() })?;
        let sheet = &book.sheets[index];
        return Ok((sheet, table_in(book, sheet, choices).await?));
    }
    let mut candidates = Vec::new();
    for sheet in &book.sheets {
        match table_in(book, sheet, choices).await {
            Ok(table) => candidates.push((sheet, table)),
            Err(Problem::NoTable) => {}
            Err(problem) => return Err(problem),
        }
    }
    let first_of_the_best = candidates.into_iter().min_by_key(|(sheet, table)| {
        let names = || table.columns.iter().map(|(_, name)| name.as_str());
        let has_target = choices.target_name().is_some_and(|name| position_by_name(names(), name).is_some());
        Reverse((has_target, !sheet.is_hidden, table.rows.len() >= 4, table.has_numbers))
    });
    first_of_the_best.ok_or(Problem::NoTable)
}

/// A list of new points that names none of the columns has them in the earlier table's order.
async fn table_in<'a>(book: &Book, sheet: &'a Sheet, choices: &Choices) -> Result<Table<'a>, Problem> {
    let Some(like) = choices.like.as_ref().filter(|_| choices.is_unlabelled()) else {
        return Table::find(&sheet.grid, choices, book.separator).await;
    };
    let wanted = like.feature_columns();
    let in_file = choices.readings().map(|reading| reading.column.as_str());
    let names: Vec<String> = wanted.iter().copied().chain(in_file).map(folded).collect();
    let names_a_column =
        |row: Row| row.filled_columns().any(|place| names.contains(&folded(row.cell(place).text)));
    let header_row =
        sheet.grid.rows().take(MAX_TITLE_ROWS).find(|&row| names_a_column(row)).map(|row| row.number);
    let layout = Choices { header: Some(header_row.is_some()), header_row, ..choices.clone() };
    let mut table = Table::find(&sheet.grid, &layout, book.separator).await?;
    if header_row.is_none() {
        if table.columns.len() != wanted.len() {
            let columns = wanted.into_iter().map(String::from).collect();
            return Err(Problem::WrongWidth { count: table.columns.len(), columns });
        }
        table.columns.iter_mut().zip(wanted).for_each(|((_, name), wanted)| *name = wanted.into());
    }
    Ok(table)
}

//! The filled cells of one sheet. Blank rows and columns cost nothing.

use std::fmt::Write;

use super::cell::{Cell, push_tidied};
use super::{LIMITS, Problem};

/// Filled rows in a sheet: the data, and room for a header, titles and notes.
pub const MAX_FILLED_ROWS: usize = LIMITS.rows + 50;

/// The cost of handling one cell, in the units of [`crate::pace::spend`].
pub const CELL_COST: usize = 300;

#[derive(Default)]
pub struct Grid {
    text: String,
    cells: Vec<StoredCell>,
    rows: Vec<StoredRow>,
}

struct StoredCell {
    /// Where its text ends, and that of the next cell starts.
    end: u32,
    column: u16,
    is_number: bool,
}

struct StoredRow {
    number: u32,
    first_cell: usize,
    field_count: Option<usize>,
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    /// From 1, as a spreadsheet program shows it.
    pub number: u32,
    /// In delimited text, how many fields the line has, empty ones included.
    pub field_count: Option<usize>,
    cells: &'a [StoredCell],
    text: &'a str,
    text_start: u32,
}

impl Grid {
    /// Cells must come in reading order.
    pub fn push_text(&mut self, row: u32, column: usize, text: &str) -> Result<(), Problem> {
        let start = self.text.len();
        push_tidied(&mut self.text, text);
        if self.text.len() == start { Ok(()) } else { self.close_cell(row, column, false) }
    }

    pub fn push_number(&mut self, row: u32, column: usize, value: f64) -> Result<(), Problem> {
        let is_short = value == 0.0 || (1e-7..1e16).contains(&value.abs());
        let written = if is_short { write!(self.text, "{value}") } else { write!(self.text, "{value:e}") };
        written.map_err(Problem::damaged)?;
        self.close_cell(row, column, true)
    }

    pub fn set_field_count(&mut self, row: u32, count: usize) {
        if let Some(last) = self.rows.last_mut().filter(|last| last.number == row) {
            last.field_count = Some(count);
        }
    }

    fn close_cell(&mut self, row: u32, column: usize, is_number: bool) -> Result<(), Problem> {
        let column = u16::try_from(column).map_err(|_| Problem::TOO_MANY_COLUMNS)?;
        let previous = self.rows.last().zip(self.cells.last());
        if previous.is_some_and(|(last, cell)| (last.number, cell.column) >= (row, column)) {
            return Err(Problem::damaged("its cells are out of order"));
        }
        match self.rows.last() {
            Some(last) if last.number == row => {
                if self.cells.len() - last.first_cell == LIMITS.columns {
                    return Err(Problem::TOO_MANY_COLUMNS);
                }
            }
            _ if self.rows.len() == MAX_FILLED_ROWS => return Err(Problem::TOO_MANY_ROWS),
            _ => self.rows.push(StoredRow { number: row, first_cell: self.cells.len(), field_count: None }),
        }
        self.cells.push(StoredCell { end: self.text.len() as u32, column, is_number });
        Ok(())
    }

    /// The memory in use. Shared and repeated cells can make it far larger than the file.
    pub fn bytes(&self) -> usize {
        self.text.len() + size_of_val(self.cells.as_slice()) + size_of_val(self.rows.as_slice())
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.rows.iter().enumerate().map(|(index, row)| {
            let end = self.rows.get(index + 1).map_or(self.cells.len(), |next| next.first_cell);
            Row {
                number: row.number,
                field_count: row.field_count,
                cells: &self.cells[row.first_cell..end],
                text: &self.text,
                text_start: self.cells[..row.first_cell].last().map_or(0, |cell| cell.end),
            }
        })
    }
}

impl<'a> Row<'a> {
    pub fn cell(self, column: u16) -> Cell<'a> {
        // In a full row, each cell is at its column's own place.
        let in_full_row = Some(usize::from(column))
            .filter(|&index| self.cells.get(index).is_some_and(|cell| cell.column == column));
        let Some(index) =
            in_full_row.or_else(|| self.cells.binary_search_by_key(&column, |cell| cell.column).ok())
        else {
            return Cell::default();
        };
        let start = self.cells[..index].last().map_or(self.text_start, |cell| cell.end);
        let stored = &self.cells[index];
        Cell { text: &self.text[start as usize..stored.end as usize], is_stored_number: stored.is_number }
    }

    pub fn filled_columns(self) -> impl ExactSizeIterator<Item = u16> + DoubleEndedIterator {
        self.cells.iter().map(|cell| cell.column)
    }
}

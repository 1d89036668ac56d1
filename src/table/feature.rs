//! Reads one feature's value from a row.

use super::cell::{Cell, Label};
use super::column::Column;
use super::grid::Row;
use super::number::Evidence;
use super::{ColumnKind, DecimalMark, Problem};

const MAX_MAGNITUDE: f64 = 1e60;

/// What is known about the decimal mark from outside any one column.
pub struct NumberStyle {
    chosen: Option<DecimalMark>,
    in_file: Evidence,
    /// The decimal mark that usually goes with the file's field separator.
    usual: Option<DecimalMark>,
}

impl NumberStyle {
    pub fn of(columns: &[Column], separator: Option<u8>, chosen: Option<DecimalMark>) -> Self {
        let numeric = columns.iter().filter(|column| column.kind() == ColumnKind::Number);
        let in_file = numeric.map(|column| column.decimal_marks).fold(Evidence::Absent, Evidence::and);
        let usual = match separator {
            Some(b',') => Some(DecimalMark::Point),
            Some(b';') => Some(DecimalMark::Comma),
            _ => None,
        };
        Self { chosen, in_file, usual }
    }

    fn mark(&self, column: &Column, text: &str) -> Option<DecimalMark> {
        match (column.decimal_marks, self.chosen, self.in_file) {
            (Evidence::Only(mark), _, _) | (_, Some(mark), _) | (_, _, Evidence::Only(mark)) => Some(mark),
            (Evidence::Mixed, _, _) => None,
            // The separator vouches for a decimal mark, but never turns one into a thousands separator.
            _ => self.usual.filter(|&mark| text.contains(',') == (mark == DecimalMark::Comma)),
        }
    }
}

pub struct Feature<'a> {
    column: &'a Column,
    one_hot_label: Option<Label>,
    style: &'a NumberStyle,
}

impl<'a> Feature<'a> {
    pub fn new(column: &'a Column, one_hot_label: Option<&str>, style: &'a NumberStyle) -> Self {
        Self { column, one_hot_label: one_hot_label.map(|text| Cell::typed(text).label()), style }
    }

    pub fn value(&self, row: Row) -> Result<f64, Problem> {
        let cell = row.cell(self.column.place);
        if let Some(label) = &self.one_hot_label {
            return Ok(f64::from(cell.label() == *label));
        }
        let row = row.number;
        let column = || self.column.name.clone();
        let text = || cell.excerpt();
        let number =
            cell.number().ok_or_else(|| Problem::NotANumber { row, column: column(), text: text() })?;
        let value = number
            .value(self.style.mark(self.column, cell.text))
            .ok_or_else(|| Problem::AmbiguousNumber { row, column: column(), text: text() })?;
        if !(-MAX_MAGNITUDE..=MAX_MAGNITUDE).contains(&value) {
            return Err(Problem::NumberTooLarge { row, column: column(), text: text() });
        }
        // Among percentages, 0.4 is 40%, but a bare 40 could be 40% or 4000%.
        if self.column.has_percentages && !number.is_percentage && value.abs() > 1.0 {
            return Err(Problem::MixedPercent { row, column: column(), text: text() });
        }
        Ok(value)
    }
}

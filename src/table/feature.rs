//! Reads one feature's value from a row.

use super::cell::{Cell, Content, Label};
use super::column::Column;
use super::grid::Row;
use super::number::{Evidence, Number, currency};
use super::{Choices, DecimalMark, Problem};
use crate::data::ColumnKind;

const MAX_MAGNITUDE: f64 = 1e60;

/// What is known about the decimal mark from outside any one column.
pub struct NumberStyle {
    chosen: Option<DecimalMark>,
    in_file: Evidence,
    /// The decimal mark that usually goes with the file's field separator.
    usual: Option<DecimalMark>,
}

impl NumberStyle {
    pub fn of(columns: &[Column], separator: Option<u8>, choices: &Choices) -> Self {
        let numeric = columns.iter().filter(|column| column.kind() == ColumnKind::Number);
        let in_file = numeric.map(|column| column.survey.decimal_marks).fold(Evidence::Absent, Evidence::and);
        let usual = match separator {
            Some(b',') => Some(DecimalMark::Point),
            // The page asks for semicolons in a list of new points, whatever the language.
            Some(b';') if !choices.is_unlabelled() => Some(DecimalMark::Comma),
            _ => None,
        };
        Self { chosen: choices.decimal, in_file, usual }
    }

    fn mark(&self, column: &Column, text: &str) -> Option<DecimalMark> {
        match (column.survey.decimal_marks, self.chosen, self.in_file) {
            (Evidence::Only(mark), _, _) | (_, Some(mark), _) | (_, _, Evidence::Only(mark)) => Some(mark),
            (Evidence::Mixed, _, _) => None,
            // The file's field separator is weak evidence. It is enough to read the mark in this text as a decimal
            // mark, but not as a thousands separator.
            _ => self.usual.filter(|&mark| text.contains(',') == (mark == DecimalMark::Comma)),
        }
    }
}

pub struct Feature<'a> {
    pub column: &'a Column,
    coding: Coding,
    style: &'a NumberStyle,
}

enum Coding {
    Number,
    OneHot(Label),
    Rank(Vec<Label>),
    /// Only checks that the cell has one of these labels.
    Among(Vec<Label>),
}

impl<'a> Feature<'a> {
    pub fn new(column: &'a Column, one_hot_label: Option<&str>, style: &'a NumberStyle) -> Self {
        let coding = match (one_hot_label, &column.reading.order) {
            (Some(text), _) => Coding::OneHot(Label::of(text)),
            (None, Some(order)) if column.kind() == ColumnKind::Ordered => {
                Coding::Rank(order.iter().map(|text| Label::of(text)).collect())
            }
            _ => Coding::Number,
        };
        Self { column, coding, style }
    }

    pub fn among(column: &'a Column, labels: &[&str], style: &'a NumberStyle) -> Self {
        Self { column, coding: Coding::Among(labels.iter().map(|text| Label::of(text)).collect()), style }
    }

    /// Whether reading some cell could fail. Most columns are spared a pass of their own to find out.
    pub fn may_fail(&self) -> bool {
        let survey = &self.column.survey;
        let is_huge = survey.extremes.iter().any(|value| value.abs() > MAX_MAGNITUDE);
        let is_plain = !(survey.has_ambiguous
            || survey.has_percentages
            || is_huge
            || survey.main_currency().is_some()
            || self.column.reading.unit.is_some());
        match self.coding {
            Coding::OneHot(_) => survey.errors > 0,
            Coding::Rank(_) | Coding::Among(_) => true,
            Coding::Number => survey.errors + survey.texts > 0 || !is_plain,
        }
    }

    pub fn value(&self, row: Row) -> Result<f64, Problem> {
        let (cell, content) = self.column.read(row);
        let row = row.number;
        let column = || self.column.name().to_owned();
        let text = || cell.excerpt();
        let number = match (&self.coding, content) {
            (_, Content::FormulaError) => {
                return Err(Problem::ErrorCell { row, column: column(), text: text() });
            }
            (Coding::OneHot(label), _) => return Ok(f64::from(cell.label() == *label)),
            (Coding::Among(labels), _) if labels.contains(&cell.label()) => return Ok(1.0),
            (Coding::Among(_), _) => {
                return Err(Problem::UnseenLabel { row, column: column(), text: text() });
            }
            (Coding::Rank(order), _) => {
                let rank =
                    order.iter().position(|label| *label == cell.label()).map(|index| index as f64 + 1.0);
                return rank.ok_or_else(|| Problem::NotInOrder { row, column: column(), text: text() });
            }
            (Coding::Number, Content::Number(number)) if !self.is_in_other_unit(cell, number) => number,
            (Coding::Number, _) => return Err(Problem::NotANumber { row, column: column(), text: text() }),
        };
        let value = number
            .value(self.style.mark(self.column, cell.text))
            .ok_or_else(|| Problem::AmbiguousNumber { row, column: column(), text: text() })?;
        if !(-MAX_MAGNITUDE..=MAX_MAGNITUDE).contains(&value) {
            return Err(Problem::NumberTooLarge { row, column: column(), text: text() });
        }
        // Among percentages, 0.4 is 40%, but a bare 40 could be 40% or 4000%.
        if self.column.survey.has_percentages && !number.is_percentage && value.abs() > 1.0 {
            return Err(Problem::MixedPercent { row, column: column(), text: text() });
        }
        if let Some(main) = self.column.survey.main_currency()
            && currency(cell.text).is_some_and(|own| own != main)
        {
            return Err(Problem::MixedCurrencies {
                row,
                column: column(),
                text: text(),
                currency: main.into(),
            });
        }
        Ok(value)
    }

    /// Beside 170 cm, a bare 1.75 is hardly centimetres.
    fn is_in_other_unit(&self, cell: Cell, number: Number) -> bool {
        let survey = &self.column.survey;
        let size = number.smallest().abs() / survey.largest_measured;
        let is_bare = || self.column.reading.unit.is_some() && cell.number().is_some();
        size > 0.0 && size.is_finite() && !(0.02..=50.0).contains(&size) && is_bare()
    }
}

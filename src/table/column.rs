//! One column of a table, and how its cells are read.

use std::collections::HashMap;

use super::cell::{Cell, Content, Label};
use super::choices::Mend;
use super::grid::Row;
use super::number::Number;
use super::survey::Survey;
use super::units::{CLOCK, measurement, singular};
use super::vocabulary::{TICKS, YES};
use crate::data::{ColumnKind, ColumnReading};

const DASH: &str = "-";

pub struct Column {
    pub place: u16,
    /// Whether the table has a header, but no name for this column.
    pub lacks_name: bool,
    /// What was chosen, with the guesses filled in.
    pub reading: ColumnReading,
    pub survey: Survey,
    missing_codes: Vec<Label>,
    mended: HashMap<String, String>,
}

impl Column {
    pub async fn new(
        place: u16,
        lacks_name: bool,
        chosen: ColumnReading,
        mends: &[Mend],
        rows: &[Row<'_>],
    ) -> Self {
        let own_mends = mends.iter().filter(|mend| mend.column == chosen.column);
        let mut column = Self {
            place,
            lacks_name,
            missing_codes: chosen.missing.iter().flatten().map(|code| Label::of(code)).collect(),
            mended: own_mends.map(|mend| (mend.text.clone(), mend.with.clone())).collect(),
            reading: chosen,
            survey: Survey::default(),
        };
        column.resurvey(rows).await;
        let guessed = column.guessed_reading();
        if guessed != column.reading {
            column.reading = guessed;
            column.resurvey(rows).await;
        }
        column
    }

    pub async fn resurvey(&mut self, rows: &[Row<'_>]) {
        self.survey = Survey::of(rows.iter().map(|&row| self.read(row))).await;
    }

    /// As the page calls it.
    pub fn name(&self) -> &str {
        self.reading.name.as_ref().unwrap_or(&self.reading.column)
    }

    pub fn kind(&self) -> ColumnKind {
        let Survey { numbers, texts, distinct, .. } = self.survey;
        // A few answers such as 0, 1, 2 and 3+ are labels, although most of them are numbers.
        let is_short_list = distinct <= 6 && texts > 2 && 20 * texts > numbers;
        let by_majority = if numbers > 0 && numbers >= texts && !is_short_list {
            ColumnKind::Number
        } else {
            ColumnKind::Text
        };
        let by_order = self.reading.order.as_ref().map(|_| ColumnKind::Ordered);
        self.reading.kind.or(by_order).unwrap_or(by_majority)
    }

    /// The cell as it is meant, and what it holds.
    pub fn read<'a>(&'a self, row: Row<'a>) -> (Cell<'a>, Content) {
        let written = row.cell(self.place);
        let cell = match (self.mended.get(written.text), &self.reading.blank) {
            (Some(mended), _) => Cell::typed(mended),
            (None, Some(meaning)) if written.text.is_empty() => Cell::typed(meaning),
            _ => written,
        };
        if cell.is_dash() && self.reading.dash_is_label == Some(true) {
            return (Cell::typed(DASH), Content::Text);
        }
        let label = || self.measured(cell).map_or_else(|| cell.label(), Label::from);
        if !self.missing_codes.is_empty()
            && [label(), cell.label()].iter().any(|own| self.missing_codes.contains(own))
        {
            return (cell, Content::Missing);
        }
        match cell.content() {
            Content::Text => (cell, self.measured(cell).map_or(Content::Text, Content::Number)),
            // Among times, 6.30 may mean half past six.
            Content::Number(number) if self.holds_times() && number.smallest().fract() != 0.0 => {
                (cell, Content::Text)
            }
            content => (cell, content),
        }
    }

    pub fn is_missing(&self, row: Row) -> bool {
        self.survey.missing > 0 && matches!(self.read(row).1, Content::Missing)
    }

    fn holds_times(&self) -> bool {
        self.reading.unit.as_deref() == Some(CLOCK)
    }

    fn measured(&self, cell: Cell) -> Option<Number> {
        let wanted = self.reading.unit.as_ref()?;
        measurement(cell.text)
            .filter(|(_, unit)| singular(unit) == singular(wanted))
            .map(|(number, _)| number)
    }

    fn guessed_reading(&self) -> ColumnReading {
        let survey = &self.survey;
        let mut reading = self.reading.clone();
        if matches!(reading.kind, None | Some(ColumnKind::Number)) && reading.order.is_none() {
            reading.unit = reading.unit.or_else(|| survey.common_unit());
        }
        let has_signs = survey.dashes > 0 && survey.labels.iter().any(|label| label == "+");
        let tick = match &survey.labels[..] {
            [only] if survey.missing > 0 && !has_signs && (TICKS.has(only) || YES.has(only)) => Some(only),
            _ => None,
        };
        // In a column of ticks, an empty cell means no, and is not a missing value.
        if reading.blank.is_none() && reading.kind.is_none() {
            reading.blank = tick.map(|tick| if tick == "1" { "0" } else { DASH }.into());
        }
        if has_signs || (tick.is_some() && reading.blank.as_deref() == Some(DASH)) {
            reading.dash_is_label = reading.dash_is_label.or(Some(true));
        }
        reading
    }
}

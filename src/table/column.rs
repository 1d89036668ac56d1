//! One column of a table, and how its cells are read.

use std::collections::HashMap;

use super::cell::{Cell, Content, Label};
use super::choices::Mend;
use super::grid::Row;
use super::number::Number;
use super::order::{is_no_answer, known_order};
use super::survey::Survey;
use super::units::{CLOCK, STOPWATCH, measurement, minutes, singular, without_flag};
use super::vocabulary::{TICKS, YES};
use crate::data::{ColumnKind, ColumnReading};

const DASH: &str = "-";

#[derive(Default)]
pub struct Column {
    pub place: u16,
    /// Whether the table has a header, but no name for this column.
    pub lacks_name: bool,
    /// What was chosen, with the guesses filled in.
    pub reading: ColumnReading,
    pub survey: Survey,
    missing_codes: Vec<Label>,
    mended: HashMap<String, String>,
    /// Whether so many cells are plain numbers that `7 p` is one with a flag.
    has_flags: bool,
    /// Where a class is spread over columns of 0 and 1: their places, and the labels that they stand for.
    one_hot: Vec<(u16, String)>,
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
            missing_codes: missing_codes(&chosen),
            mended: own_mends.map(|mend| (mend.text.clone(), mend.with.clone())).collect(),
            reading: chosen,
            ..Self::default()
        };
        column.resurvey(rows).await;
        let guessed = column.guessed_reading();
        column.has_flags = column.survey.texts > 0 && column.survey.numbers > 2 * column.survey.texts;
        if guessed != column.reading || column.has_flags {
            column.reading = guessed;
            column.resurvey(rows).await;
        }
        if column.kind() == ColumnKind::Ordered && column.reading.order.is_none() {
            let no_answers =
                column.survey.labels.iter().filter(|label| is_no_answer(label)).cloned().collect();
            column.guess_missing(no_answers, rows).await;
            let labels = &column.survey.labels;
            column.reading.order = Some(known_order(labels).unwrap_or(labels.clone()));
        }
        column
    }

    /// One column of classes out of several that each say 1 for a class of their own.
    pub async fn of_one_hot(name: String, one_hot: Vec<(u16, String)>, rows: &[Row<'_>]) -> Self {
        let reading = ColumnReading { column: name, ..ColumnReading::default() };
        let mut column = Self { place: one_hot[0].0, reading, one_hot, ..Self::default() };
        column.resurvey(rows).await;
        column
    }

    /// Takes `codes` for missing values, unless the user has said which there are.
    pub async fn guess_missing(&mut self, codes: Vec<String>, rows: &[Row<'_>]) {
        if self.reading.missing.is_none() && !codes.is_empty() {
            self.reading.missing = Some(codes);
            self.missing_codes = missing_codes(&self.reading);
            self.resurvey(rows).await;
        }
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

    /// The cell as the file has it.
    pub fn written<'a>(&'a self, row: Row<'a>) -> Cell<'a> {
        if self.one_hot.is_empty() {
            return row.cell(self.place);
        }
        let mut hot = self.one_hot.iter().filter(|(place, _)| row.cell(*place).label() == Label::of("1"));
        match (hot.next(), hot.next()) {
            (Some((_, label)), None) => Cell::typed(label),
            _ => Cell::default(),
        }
    }

    /// The cell as it is meant, and what it holds.
    pub fn read<'a>(&'a self, row: Row<'a>) -> (Cell<'a>, Content) {
        let written = self.written(row);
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
            Content::Text => {
                let flagged = || without_flag(cell.text).filter(|_| self.has_flags).and_then(Number::parse);
                (cell, self.measured(cell).or_else(flagged).map_or(Content::Text, Content::Number))
            }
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
        matches!(self.reading.unit.as_deref(), Some(CLOCK | STOPWATCH))
    }

    fn measured(&self, cell: Cell) -> Option<Number> {
        let wanted = self.reading.unit.as_ref()?;
        if wanted == STOPWATCH {
            return minutes(cell.text);
        }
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

/// Several codes may have been typed as one, such as `98, 99`. But `0,5` is one number.
fn missing_codes(reading: &ColumnReading) -> Vec<Label> {
    let mut codes = Vec::new();
    for typed in reading.missing.iter().flatten() {
        let parts: Vec<&str> = typed.split([',', ' ']).filter(|part| !part.is_empty()).collect();
        let is_number = |text: &str| Number::parse(text).is_some();
        let are_numbers = parts.iter().all(|part| is_number(part))
            && (!is_number(typed)
                || parts.iter().all(|part| part.len() > 1 && part.starts_with(['7', '8', '9'])));
        let parts = if are_numbers { parts } else { typed.split(", ").collect() };
        codes.extend(parts.into_iter().chain([typed.as_str()]).map(Label::of));
    }
    codes
}

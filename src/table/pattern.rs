//! What an ordinary row of a table looks like, so that titles, notes and totals stand out.

use std::collections::{BTreeMap, HashMap};

use super::cell::Label;
use super::grid::{CELL_COST, Row};
use super::number::Number;
use super::totals::sums_up;
use super::units::measurement;
use super::vocabulary::HEDGES;
use super::{LIMITS, Problem};
use crate::pace;

/// The rows that show what the table is like.
pub const SAMPLE_ROWS: usize = 500;
const TOTAL_WORDS: [&str; 14] = [
    "total",
    "totals",
    "grand total",
    "sum",
    "average",
    "mean",
    "i alt",
    "ialt",
    "gennemsnit",
    "middel",
    "итого",
    "всего",
    "сумма",
    "среднее",
];

/// A statistical office puts these before or after the parts that were chosen, so their numbers need not add up.
const WHOLES: [&str; 7] =
    ["world", "european union", "euro area", "hele landet", "hele danmark", "российская федерация", "мир"];

#[derive(Default)]
pub struct Pattern {
    /// The columns that most rows fill.
    pub core: Vec<u16>,
    pub numeric: Vec<u16>,
    /// The other core columns, with how often each label occurs.
    textual: Vec<(u16, HashMap<Label, usize>)>,
}

impl Pattern {
    /// A table has at least `narrowest` columns.
    pub async fn of(all: &[Row<'_>], narrowest: usize) -> Result<Self, Problem> {
        let mut sample: Vec<Row> = all
            .iter()
            .copied()
            .filter(|row| row.filled_columns().len() >= narrowest)
            .take(SAMPLE_ROWS)
            .collect();
        let counts = fill_counts(&sample).await;
        let fullest = counts.values().copied().max().ok_or(Problem::NoTable)?;
        let core: Vec<u16> = counts.keys().copied().filter(|place| 2 * counts[place] >= fullest).collect();
        if core.len() > LIMITS.columns {
            return Err(Problem::TOO_MANY_COLUMNS);
        }
        let mut pattern = Self { core, ..Self::default() };
        let mut textual = Vec::new();
        for &place in &pattern.core {
            let cells = || sample.iter().map(|row| row.cell(place));
            let numbers = cells().filter(|cell| cell.number().is_some()).count();
            if numbers > 0 && numbers >= cells().filter(|cell| cell.is_text()).count() {
                pattern.numeric.push(place);
            } else {
                textual.push(place);
            }
            pace::spend(2 * sample.len() * CELL_COST).await;
        }
        // Without this, a header that is repeated further down would seem to hold common labels.
        sample.retain(|&row| pattern.numeric.is_empty() || pattern.has_numbers(row));
        for place in textual {
            let mut labels = HashMap::new();
            for cell in sample.iter().map(|row| row.cell(place)).filter(|cell| cell.is_text()) {
                *labels.entry(cell.label()).or_insert(0) += 1;
            }
            pattern.textual.push((place, labels));
            pace::spend(sample.len() * CELL_COST).await;
        }
        Ok(pattern)
    }

    pub fn fill(&self, row: Row) -> usize {
        row.filled_columns().filter(|place| self.core.binary_search(place).is_ok()).count()
    }

    fn is_mostly_filled(&self, row: Row) -> bool {
        2 * self.fill(row) > self.core.len()
    }

    fn texts_among_numbers(&self, row: Row) -> usize {
        self.numeric.iter().filter(|&&place| row.cell(place).is_text()).count()
    }

    fn has_numbers(&self, row: Row) -> bool {
        self.numeric.iter().any(|&place| row.cell(place).number().is_some())
    }

    fn has_common_label(&self, row: Row) -> bool {
        self.textual.iter().any(|(place, labels)| labels.get(&row.cell(*place).label()) > Some(&1))
    }

    pub fn is_clear_header(&self, row: Row) -> bool {
        self.is_mostly_filled(row) && self.is_wordy(row) && self.texts_among_numbers(row) > 0
    }

    pub fn is_clear_data(&self, row: Row) -> bool {
        self.is_mostly_filled(row) && self.has_numbers(row) && self.texts_among_numbers(row) == 0
    }

    /// Whether the row could be part of a header: it has neither numbers nor the usual labels.
    pub fn is_wordy(&self, row: Row) -> bool {
        !self.has_numbers(row) && !self.has_common_label(row)
    }

    /// Whether it has something like `172 cm` or `ca. 7` where others have numbers.
    pub fn has_odd_numbers(&self, row: Row) -> bool {
        let is_odd = |text: &str| {
            let (hedge, rest) = text.split_at(text.find(|sign: char| sign.is_ascii_digit()).unwrap_or(0));
            measurement(text).is_some() || (HEDGES.has(hedge.trim()) && Number::parse(rest).is_some())
        };
        self.numeric.iter().any(|&place| is_odd(row.cell(place).text))
    }

    pub fn continues_upwards(&self, row: Row) -> bool {
        self.is_mostly_filled(row) || !self.is_wordy(row)
    }

    pub fn names_columns(&self, row: Row) -> bool {
        let texts = self.texts_among_numbers(row);
        if self.has_common_label(row) {
            return texts > 0 && !self.has_numbers(row);
        }
        let is_measurement = |&place: &u16| {
            let cell = row.cell(place);
            cell.number().is_some() && !cell.text.bytes().all(|byte| byte.is_ascii_digit())
        };
        if self.numeric.iter().any(is_measurement) {
            return 2 * texts > self.numeric.len();
        }
        texts > 0 || self.numeric.is_empty() || self.names_label_column(row)
    }

    /// Names such as 2023 and 2024 are given away by the name of a label column beside them.
    fn names_label_column(&self, row: Row) -> bool {
        let stands_out = |(place, labels): &(u16, HashMap<Label, usize>)| {
            let repeated = labels.values().filter(|&&count| count > 1).count();
            row.cell(*place).is_text() && repeated >= 2 && repeated + 1 == labels.len()
        };
        self.textual.iter().any(stands_out)
    }

    /// Without a repeated header, and without totals and notes at the end.
    pub async fn data_rows<'a>(&self, header: Option<Row<'a>>, below: &[Row<'a>]) -> Vec<Row<'a>> {
        let repeats_header = |row: Row| {
            header.is_some_and(|header| {
                self.core.iter().all(|&place| header.cell(place).text == row.cell(place).text)
            })
        };
        let mut rows: Vec<Row> = Vec::new();
        for &row in below {
            if !repeats_header(row) {
                rows.push(row);
            }
            pace::spend(CELL_COST).await;
        }
        while let [ref others @ .., last] = rows[..]
            && let Some(above) = others.last()
            && (self.is_total(last)
                || self.is_whole(last)
                || self.is_note(last, last.number - above.number > 1)
                || sums_up(last, others, &self.numeric).await)
        {
            rows.pop();
            pace::spend(self.core.len() * CELL_COST).await;
        }
        let mut wholes = rows.iter().take_while(|&&row| self.is_whole(row)).count();
        if let [first, ref others @ ..] = rows[..]
            && sums_up(first, others, &self.numeric).await
        {
            wholes = wholes.max(1);
        }
        rows.drain(..wholes);
        rows
    }

    fn is_total(&self, row: Row) -> bool {
        row.filled_columns().next().is_some_and(|place| {
            let text = row.cell(place).text.to_lowercase();
            let is_ordinary = self.has_common_label(row) && self.texts_among_numbers(row) == 0;
            TOTAL_WORDS.contains(&text.trim_end_matches(':')) && !is_ordinary
        })
    }

    fn is_whole(&self, row: Row) -> bool {
        let Some((place, labels)) = self.textual.first() else { return false };
        let cell = row.cell(*place);
        let text = cell.text.to_lowercase();
        let name = text.split(['-', '–', '(']).next().unwrap_or_default().trim();
        // Where a whole has rows for several years, or the labels are words to sort, they are the data.
        WHOLES.contains(&name) && labels.get(&cell.label()) <= Some(&1) && self.numeric.len() > 1
    }

    fn is_note(&self, row: Row, follows_blank_row: bool) -> bool {
        let Some(start) = row.filled_columns().next() else { return true };
        let is_short_line = start <= self.core[0] && self.fill(row) < self.core.len();
        row.cell(start).is_text()
            && (follows_blank_row || is_short_line)
            && (!self.has_numbers(row) || self.texts_among_numbers(row) > 0)
            && !self.has_common_label(row)
    }
}

pub async fn fill_counts(rows: &[Row<'_>]) -> BTreeMap<u16, usize> {
    let mut counts = BTreeMap::new();
    for row in rows {
        for place in row.filled_columns() {
            *counts.entry(place).or_insert(0) += 1;
        }
        pace::spend(row.filled_columns().len() * 30).await;
    }
    counts
}

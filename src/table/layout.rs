//! Finds the table in a sheet, among titles, notes and totals.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::cell::{Label, folded};
use super::column::{Column, ColumnKind};
use super::grid::{CELL_COST, Grid, Row};
use super::{LIMITS, Problem};
use crate::pace;

/// The rows that show what the table is like.
const SAMPLE_ROWS: usize = 500;
const MAX_TITLE_ROWS: usize = 50;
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

pub struct Table<'a> {
    pub header: Option<Row<'a>>,
    pub rows: Vec<Row<'a>>,
    /// Each column's place in the sheet, and its unique name.
    pub columns: Vec<(u16, String)>,
    pub has_numbers: bool,
}

impl<'a> Table<'a> {
    pub async fn find(grid: &'a Grid, has_header: Option<bool>) -> Result<Self, Problem> {
        let all: Vec<Row> = grid.rows().collect();
        let pattern = Pattern::of(&all).await?;
        let all = &all[pattern.first_row(&all).await..];
        let has_header = has_header.unwrap_or_else(|| pattern.names_columns(all[0]));
        let header = has_header.then_some(all[0]);
        let mut rows = pattern.data_rows(header, &all[usize::from(has_header)..]).await;

        let places = used_columns(header, &rows, &pattern).await;
        rows.retain(|row| row.filled_columns().any(|place| places.binary_search(&place).is_ok()));
        if rows.len() > LIMITS.rows {
            return Err(Problem::TOO_MANY_ROWS);
        }
        if places.len() > LIMITS.columns {
            return Err(Problem::TOO_MANY_COLUMNS);
        }
        if rows.is_empty() || places.len() < 2 {
            return Err(Problem::NoTable);
        }
        let has_numbers = !pattern.numeric.is_empty();
        Ok(Self { header, rows, columns: name_columns(header, &places), has_numbers })
    }

    /// The first line of delimited text that overflows the table, so that its cells may have shifted.
    pub fn overflowing_row(&self) -> Option<u32> {
        let width = self.header.or(self.rows.first().copied())?.field_count?;
        let overflows =
            |row: &&Row| row.filled_columns().next_back().is_some_and(|last| usize::from(last) >= width);
        self.rows.iter().find(overflows).map(|row| row.number)
    }
}

/// What an ordinary row looks like.
#[derive(Default)]
struct Pattern {
    /// The columns that most rows fill.
    core: Vec<u16>,
    numeric: Vec<u16>,
    /// The other core columns, with how often each label occurs.
    textual: Vec<(u16, HashMap<Label, usize>)>,
}

impl Pattern {
    async fn of(all: &[Row<'_>]) -> Result<Self, Problem> {
        let mut sample: Vec<Row> =
            all.iter().copied().filter(|row| row.filled_columns().len() > 1).take(SAMPLE_ROWS).collect();
        let counts = fill_counts(&sample).await;
        let fullest = counts.values().copied().max().ok_or(Problem::NoTable)?;
        let core: Vec<u16> = counts.keys().copied().filter(|place| 2 * counts[place] >= fullest).collect();
        if core.len() > LIMITS.columns {
            return Err(Problem::TOO_MANY_COLUMNS);
        }
        let mut pattern = Self { core, ..Self::default() };
        let mut textual = Vec::new();
        for &place in &pattern.core {
            match Column::survey("", place, &sample).await.kind() {
                ColumnKind::Number => pattern.numeric.push(place),
                ColumnKind::Text => textual.push(place),
            }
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

    fn fill(&self, row: Row) -> usize {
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

    fn is_clear_header(&self, row: Row) -> bool {
        self.is_mostly_filled(row)
            && !self.has_numbers(row)
            && self.texts_among_numbers(row) > 0
            && !self.has_common_label(row)
    }

    fn is_clear_data(&self, row: Row) -> bool {
        self.is_mostly_filled(row) && self.has_numbers(row) && self.texts_among_numbers(row) == 0
    }

    /// Where the table starts, with its header if it has one.
    async fn first_row(&self, all: &[Row<'_>]) -> usize {
        let top = &all[..all.len().min(MAX_TITLE_ROWS)];
        let mut data_rows_above = 0;
        for (index, pair) in top.windows(2).enumerate() {
            if self.is_clear_header(pair[0]) && self.is_clear_data(pair[1]) {
                // Under the names there may be a row of units, which the label column lacks.
                let is_units = top[..index].last().is_some_and(|&above| {
                    self.is_clear_header(above) && self.fill(above) > self.fill(pair[0])
                });
                return index - usize::from(is_units);
            }
            data_rows_above += usize::from(self.is_clear_data(pair[0]));
            if data_rows_above > 2 {
                break;
            }
            pace::spend(4 * self.core.len() * CELL_COST).await;
        }
        let fullest = top.iter().map(|&row| self.fill(row)).max();
        let mut first = top.iter().position(|&row| Some(self.fill(row)) == fullest).unwrap_or(0);
        // The first rows of data may have gaps.
        while first > 0 && !self.names_columns(top[first]) && self.continues_upwards(top[first - 1]) {
            first -= 1;
        }
        first
    }

    fn continues_upwards(&self, row: Row) -> bool {
        self.is_mostly_filled(row) || self.has_numbers(row) || self.has_common_label(row)
    }

    fn names_columns(&self, row: Row) -> bool {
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

    async fn data_rows<'a>(&self, header: Option<Row<'a>>, below: &[Row<'a>]) -> Vec<Row<'a>> {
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
        while let [.., above, last] = rows[..]
            && (self.is_total(last) || self.is_note(last, last.number - above.number > 1))
        {
            rows.pop();
            pace::spend(self.core.len() * CELL_COST).await;
        }
        rows
    }

    fn is_total(&self, row: Row) -> bool {
        row.filled_columns().next().is_some_and(|place| {
            let text = row.cell(place).text.to_lowercase();
            let is_ordinary = self.has_common_label(row) && self.texts_among_numbers(row) == 0;
            TOTAL_WORDS.contains(&text.trim_end_matches(':')) && !is_ordinary
        })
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

async fn fill_counts(rows: &[Row<'_>]) -> BTreeMap<u16, usize> {
    let mut counts = BTreeMap::new();
    for row in rows {
        for place in row.filled_columns() {
            *counts.entry(place).or_insert(0) += 1;
        }
        pace::spend(row.filled_columns().len() * 30).await;
    }
    counts
}

/// A lone cell beside the table, with no name above it, is a note.
async fn used_columns(header: Option<Row<'_>>, rows: &[Row<'_>], pattern: &Pattern) -> Vec<u16> {
    let counts = fill_counts(rows).await;
    let filled = counts.into_iter().filter(|(place, count)| *count > 1 || pattern.core.contains(place));
    let named = header.into_iter().flat_map(Row::filled_columns);
    let mut places: Vec<u16> = filled.map(|(place, _)| place).chain(named).collect();
    places.sort_unstable();
    places.dedup();
    places
}

fn name_columns(header: Option<Row>, places: &[u16]) -> Vec<(u16, String)> {
    let mut taken = HashSet::new();
    let name = |(index, &place): (usize, &u16)| {
        let written = header.map(|row| row.cell(place).text).filter(|text| !text.is_empty());
        let base = written.map_or_else(|| format!("x{}", index + 1), String::from);
        let mut name = base.clone();
        let mut copy = 1;
        while !taken.insert(name.clone()) {
            copy += 1;
            name = format!("{base} ({copy})");
        }
        (place, name)
    };
    places.iter().enumerate().map(name).collect()
}

/// An exact match, or else one that differs in case and spaces only.
pub fn position_by_name<'a>(names: impl Iterator<Item = &'a str> + Clone, wanted: &str) -> Option<usize> {
    let loose = folded(wanted);
    names.clone().position(|name| name == wanted).or_else(|| names.map(folded).position(|name| name == loose))
}

//! Finds the table in a sheet, among titles, notes and totals.

use std::collections::HashSet;

use super::grid::{Grid, Row};
use super::header::Header;
use super::pattern::{Pattern, fill_counts};
use super::{Choices, LIMITS, Problem};

pub struct Table<'a> {
    pub header: Option<Header<'a>>,
    pub rows: Vec<Row<'a>>,
    /// Each column's place in the sheet, and its unique name.
    pub columns: Vec<(u16, String)>,
    pub has_numbers: bool,
}

impl<'a> Table<'a> {
    pub async fn find(grid: &'a Grid, choices: &Choices, separator: Option<u8>) -> Result<Self, Problem> {
        let is_list = choices.is_unlabelled() && grid.rows().all(|row| row.filled_columns().len() == 1);
        let narrowest = if is_list { 1 } else { 2 };
        let all: Vec<Row> = grid.rows().collect();
        let pattern = Pattern::of(&all, narrowest).await?;
        let (header, below) = Header::find(&all, &pattern, choices, separator).await?;
        let mut rows = pattern.data_rows(header.as_ref().map(|header| header.row), below).await;

        let places = used_columns(header.as_ref(), &rows, &pattern).await;
        rows.retain(|row| row.filled_columns().any(|place| places.binary_search(&place).is_ok()));
        if rows.len() > LIMITS.rows {
            return Err(Problem::TOO_MANY_ROWS);
        }
        if places.len() > LIMITS.columns {
            return Err(Problem::TOO_MANY_COLUMNS);
        }
        if rows.is_empty() || places.len() < narrowest {
            return Err(Problem::NoTable);
        }
        let columns = name_columns(header.as_ref(), &places);
        Ok(Self { header, rows, columns, has_numbers: !pattern.numeric.is_empty() })
    }

    /// The first line of delimited text that overflows the table, so that its cells may have shifted.
    pub fn overflowing_row(&self) -> Option<u32> {
        let width = self.header.as_ref().map_or(self.rows.first()?.field_count, |header| header.width)?;
        let overflows =
            |row: &&Row| row.filled_columns().next_back().is_some_and(|last| usize::from(last) >= width);
        self.rows.iter().find(overflows).map(|row| row.number)
    }
}

/// A lone cell beside the table, with no name above it, is a note.
async fn used_columns(header: Option<&Header<'_>>, rows: &[Row<'_>], pattern: &Pattern) -> Vec<u16> {
    let counts = fill_counts(rows).await;
    let filled = counts.into_iter().filter(|(place, count)| *count > 1 || pattern.core.contains(place));
    let named = header.into_iter().flat_map(Header::named_places);
    let mut places: Vec<u16> = filled.map(|(place, _)| place).chain(named).collect();
    places.sort_unstable();
    places.dedup();
    places
}

fn name_columns(header: Option<&Header>, places: &[u16]) -> Vec<(u16, String)> {
    let mut taken = HashSet::new();
    let name = |(index, &place): (usize, &u16)| {
        let written = header.map(|header| header.name(place)).filter(|text| !text.is_empty());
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

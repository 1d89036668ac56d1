//! Finds the row or rows that name the columns, and where the data begins.

use std::collections::{BTreeMap, HashSet};

use super::grid::{CELL_COST, Row};
use super::pattern::{Pattern, SAMPLE_ROWS};
use super::vocabulary::{TYPES, UNITS};
use super::{Choices, Problem};
use crate::math::extent;
use crate::pace;

pub const MAX_TITLE_ROWS: usize = 50;
/// Under the names there may be so many rows of units, types or questions.
const MAX_ANNOTATIONS: usize = 3;
const COMMENT: &str = "#";

pub struct Header<'a> {
    /// The lowest of its rows.
    pub row: Row<'a>,
    /// By the place of the column that each belongs to.
    names: BTreeMap<u16, &'a str>,
    /// In delimited text, how many fields a line of data has.
    pub width: Option<usize>,
}

impl<'a> Header<'a> {
    /// The header, if there is one, and the rows under it.
    pub async fn find<'r>(
        all: &'r [Row<'a>],
        pattern: &Pattern,
        choices: &Choices,
        separator: Option<u8>,
    ) -> Result<(Option<Self>, &'r [Row<'a>]), Problem> {
        let (rows, below) = if let Some(wanted) = choices.header_row {
            let index = all.iter().position(|row| row.number == wanted).ok_or(Problem::NoTable)?;
            (vec![all[index]], without_annotations(&all[index + 1..], pattern))
        } else if let Some((block, below)) = words_above_data(all, pattern).await {
            match choices.header {
                Some(false) => (vec![], &all[all.len() - below.len() - 1..]),
                _ => (naming_rows(block, pattern), below),
            }
        } else {
            let rest = &all[first_full_row(all, pattern)..];
            match choices
                .header
                .unwrap_or_else(|| pattern.names_columns(rest[0]) || numbers_columns(rest, pattern))
            {
                true => (vec![rest[0]], without_annotations(&rest[1..], pattern)),
                false => (vec![], rest),
            }
        };
        Ok((Self::of(&rows, below, separator), below))
    }

    /// `None` without rows, or for a comment that does not name the columns.
    fn of(rows: &[Row<'a>], below: &[Row], separator: Option<u8>) -> Option<Self> {
        let row = *rows.last()?;
        let data_width = below.first().and_then(|first| first.field_count);
        // NumPy writes the header as a comment, and perhaps with another separator than the data's.
        if row.cell(0).text == COMMENT && row.field_count != data_width {
            let words = texts(row).skip(1).flat_map(|text| text.split(',')).filter(|word| !word.is_empty());
            let names: BTreeMap<u16, &str> = (0..).zip(words).collect();
            return (Some(names.len()) == data_width).then_some(Self { row, names, width: data_width });
        }
        let shift = u16::from(has_row_names(row, below, separator));
        // A lower name takes the place of a higher one, which may be that of merged cells.
        let cells =
            rows.iter().flat_map(|row| row.filled_columns().map(|place| (place, row.cell(place).text)));
        let mut names: BTreeMap<u16, &str> =
            cells.map(|(place, name)| (place.saturating_add(shift), name)).collect();
        if let Some(first) = names.get_mut(&0) {
            // "# of rooms" is a name.
            *first = first.strip_prefix("# ").filter(|rest| !rest.starts_with("of ")).unwrap_or(first);
        }
        Some(Self { row, names, width: row.field_count.map(|count| count + usize::from(shift)) })
    }

    /// Empty for a column without one.
    pub fn name(&self, place: u16) -> &'a str {
        self.names.get(&place).copied().unwrap_or_default()
    }

    pub fn named_places(&self) -> impl Iterator<Item = u16> {
        self.names.keys().copied()
    }
}

/// The unbroken rows of words that stand above the first row of numbers, and the rows from that one on.
async fn words_above_data<'r, 'a>(
    all: &'r [Row<'a>],
    pattern: &Pattern,
) -> Option<(&'r [Row<'a>], &'r [Row<'a>])> {
    let top = &all[..all.len().min(MAX_TITLE_ROWS)];
    // A title may hold numbers too, such as a year.
    for first in (0..top.len()).filter(|&index| pattern.is_clear_data(top[index])).take(3) {
        pace::spend(4 * first * pattern.core.len() * CELL_COST).await;
        // Rows of odd answers are data too.
        let first =
            (0..first).rev().take_while(|&index| pattern.has_odd_numbers(top[index])).last().unwrap_or(first);
        let wordy = (0..first).rev().take_while(|&index| pattern.is_wordy(top[index]));
        let Some(lowest) = wordy.clone().find(|&index| pattern.is_clear_header(top[index])) else { continue };
        let joins = |&index: &usize| {
            top[index].number + 1 == top[index + 1].number && top[index].filled_columns().len() > 1
        };
        let highest = wordy.filter(|&index| index < lowest).take_while(joins).last().unwrap_or(lowest);
        return Some((&top[highest..first], &all[first..]));
    }
    None
}

/// The first row that names every column, or else all that are not annotations.
fn naming_rows<'a>(block: &[Row<'a>], pattern: &Pattern) -> Vec<Row<'a>> {
    let width = pattern.core.len();
    let names_all = |row: &&Row| {
        let names: HashSet<&str> = texts(**row).collect();
        // A title can fill two columns by chance.
        width > 2 && pattern.fill(**row) == width && names.len() == width && !names.contains(COMMENT)
    };
    if let Some(&row) = block.iter().find(names_all) {
        return vec![row];
    }
    let is_comment = |row: &Row| row.cell(0).text.starts_with(COMMENT);
    let last_comment = block.iter().rposition(is_comment).unwrap_or(0);
    let is_naming = |row: &Row| row.filled_columns().len() > 1 && !is_annotation(*row);
    let rows: Vec<Row> = block[last_comment..].iter().copied().filter(is_naming).collect();
    if rows.is_empty() { vec![block[0]] } else { rows }
}

fn texts(row: Row<'_>) -> impl Iterator<Item = &str> {
    row.filled_columns().map(move |place| row.cell(place).text)
}

fn is_mostly(row: Row, fits: impl Fn(&str) -> bool) -> bool {
    2 * texts(row).filter(|text| fits(text)).count() > row.filled_columns().len()
}

/// Types, or a survey program's own keys.
fn is_metadata(row: Row) -> bool {
    is_mostly(row, |text| TYPES.has(text) || text.starts_with('{'))
}

fn is_annotation(row: Row) -> bool {
    is_metadata(row) || is_mostly(row, |text| UNITS.has(text) || text.starts_with(['(', '[']))
}

fn without_annotations<'r, 'a>(below: &'r [Row<'a>], pattern: &Pattern) -> &'r [Row<'a>] {
    let candidates = below
        .iter()
        .take(MAX_ANNOTATIONS)
        .take_while(|&&row| pattern.is_wordy(row) && !pattern.has_odd_numbers(row));
    let is_skipped = |row: Row| {
        is_metadata(row) || is_mostly(row, |text| text.ends_with('?')) || !pattern.numeric.is_empty()
    };
    let skipped = candidates.enumerate().filter(|(_, row)| is_skipped(**row)).last();
    &below[skipped.map_or(0, |(index, _)| index + 1)..]
}

fn first_full_row(all: &[Row], pattern: &Pattern) -> usize {
    let top = &all[..all.len().min(MAX_TITLE_ROWS)];
    let fullest = top.iter().map(|&row| pattern.fill(row)).max();
    let mut first = top.iter().position(|&row| Some(pattern.fill(row)) == fullest).unwrap_or(0);
    // The first rows of data may have gaps.
    while first > 0 && !pattern.names_columns(top[first]) && pattern.continues_upwards(top[first - 1]) {
        first -= 1;
    }
    first
}

/// Whether the first row's numbers are names: years in a row, or 0, 1, 2, … as pandas writes them.
fn numbers_columns(rows: &[Row], pattern: &Pattern) -> bool {
    let [first, _, ..] = *rows else { return false };
    let below = &rows[1..rows.len().min(SAMPLE_ROWS)];
    let names = pattern.numeric.iter().map(|&place| (place, first.cell(place).text));
    let numbers =
        names.filter(|(_, text)| !text.is_empty()).map(|(place, text)| Some((place, text.parse().ok()?)));
    let Some(numbers) = numbers.collect::<Option<Vec<(u16, u32)>>>().filter(|numbers| numbers.len() > 1)
    else {
        return false;
    };
    let is_out_of_range = |&&(place, number): &&(u16, u32)| {
        let (low, high) = extent(below.iter().filter_map(|row| Some(row.cell(place).number()?.smallest())));
        !(low..=high).contains(&f64::from(number))
    };
    let stands_out = |&(place, _): &(u16, u32)| {
        let others: HashSet<&str> = below.iter().map(|row| row.cell(place).text).collect();
        let has_few_labels = 2 * others.len() <= below.len();
        !others.contains(first.cell(place).text)
            && (has_few_labels || others.iter().all(|text| text.contains(['.', ','])))
    };
    let out_of_range = numbers.iter().filter(is_out_of_range).count();
    let counts = numbers.windows(2).all(|pair| pair[0].1.checked_add(1) == Some(pair[1].1));
    counts
        && match numbers[0].1 {
            0 => {
                numbers.len() > 4 || (numbers.len() > 2 && out_of_range > 1) || numbers.iter().any(stands_out)
            }
            1800..=2200 => out_of_range == numbers.len(),
            _ => false,
        }
}

/// R gives no name to its first column, which holds the rows' names, so the header is one field short.
fn has_row_names(header: Row, below: &[Row], separator: Option<u8>) -> bool {
    let Some(width) = header.field_count else { return false };
    let sample = &below[..below.len().min(SAMPLE_ROWS)];
    let is_wider = |row: &Row| row.field_count == Some(width + 1);
    let fills_last = |row: &Row| row.filled_columns().next_back().map(usize::from) == Some(width);
    let row_names: HashSet<&str> = sample.iter().map(|row| row.cell(0).text).collect();
    // Between commas, the extra field may instead come from a decimal comma in every row.
    let counts = sample.len() > 3 && sample.iter().zip(1..).all(|(row, n)| row.cell(0).text == n.to_string());
    (separator != Some(b',') || counts)
        && sample.iter().all(is_wider)
        && sample.iter().any(fills_last)
        && row_names.len() == sample.len()
}

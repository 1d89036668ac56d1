//! Which columns are worth using. A column's type says whether it can be a feature, and it is one unless it gives
//! the target away or costs too many rows.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::column::Column;
use super::copies::is_copy;
use super::feature::NumberStyle;
use super::grid::{CELL_COST, Row};
use super::order::known_order;
use super::people::identifies_people;
use super::survey::LISTED_LABELS;
use super::vocabulary::{AMOUNTS, AXES, COUNTERS, IDENTIFIERS, MULTITUDES, PRICES, SERIALS};
use crate::data::{ColumnKind, most_features};
use crate::pace;

/// The shares of the rows that the gaps of one feature may cost, and of all together.
const COST_OF_ONE: f64 = 0.25;
const COST_OF_ALL: f64 = 0.34;
/// In a shorter table, a named column of 1, 2, 3 may well be hours of study.
const LONG_TABLE: usize = 20;
/// Phone and personal numbers have at least so many digits.
const LONG_NUMBER: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Role {
    Target,
    Feature,
    Unused,
}

/// Why a column has the role that is guessed for it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "code", rename_all = "camelCase")]
pub enum Reason {
    Chosen,
    NamedLikeTarget,
    Last,
    LikeliestTarget,
    Usable,
    Empty,
    Constant,
    Identifier,
    RowNumbers,
    Dates,
    FreeText,
    /// Numbers among many words or codes.
    Mixed,
    CopyOfTarget,
    /// Its gaps would cost so many more rows.
    Patchy {
        rows: usize,
    },
    TooManyFeatures,
}

/// What rules a column out by its type alone.
pub fn unfit(column: &Column, is_first: bool) -> Option<Reason> {
    let survey = &column.survey;
    let kind = column.kind();
    let is_guessed_number = kind == ColumnKind::Number && column.reading.kind.is_none();
    let has_many_words = survey.texts > 2 && 5 * survey.texts > survey.filled();
    let has_codes = survey.codes > 0 && !survey.has_fractions && 2 * survey.distinct > survey.filled();
    let is_category = survey.has_few_labels()
        || (survey.distinct <= LISTED_LABELS && known_order(&survey.labels).is_some());
    match kind {
        _ if survey.filled() == 0 => Some(Reason::Empty),
        _ if identifies_people(column) || is_identifier(column) || holds_long_numbers(column) => {
            Some(Reason::Identifier)
        }
        _ if numbers_rows(column, is_first) => Some(Reason::RowNumbers),
        _ if is_guessed_number && (has_many_words || has_codes) => Some(Reason::Mixed),
        ColumnKind::Text if survey.labels.iter().all(|label| is_date(label)) => Some(Reason::Dates),
        ColumnKind::Text if survey.distinct == 1 => Some(Reason::Constant),
        ColumnKind::Text if !is_category => Some(Reason::FreeText),
        _ => None,
    }
}

pub fn is_patchy(column: &Column) -> bool {
    costs_too_much(column.survey.missing, column.survey.missing + column.survey.filled())
}

fn costs_too_much(lost: usize, rows: usize) -> bool {
    lost > 1 && lost as f64 > COST_OF_ONE * rows as f64
}

/// For each column but the target, `Usable` or why it is not.
pub async fn reasons(
    columns: &[Column],
    target: usize,
    rows: &[Row<'_>],
    style: &NumberStyle,
) -> Vec<Reason> {
    let labelled: Vec<Row> = rows.iter().copied().filter(|&row| !columns[target].is_missing(row)).collect();
    let mut reasons = Vec::new();
    for (index, column) in columns.iter().enumerate() {
        reasons.push(match unfit(column, index == 0) {
            _ if index == target => Reason::Chosen,
            Some(reason) => reason,
            None if is_copy(column, &columns[target], &labelled, style).await => Reason::CopyOfTarget,
            None => Reason::Usable,
        });
    }

    let mut fullest_first: Vec<usize> =
        (0..columns.len()).filter(|&index| reasons[index] == Reason::Usable).collect();
    fullest_first.sort_by_key(|&index| columns[index].survey.missing);
    let mut kept = labelled.clone();
    let mut room = most_features(labelled.len());
    for (rank, index) in fullest_first.into_iter().enumerate() {
        let column = &columns[index];
        let width = if column.kind() == ColumnKind::Text { column.survey.distinct } else { 1 };
        let left: Vec<Row> = kept.iter().copied().filter(|&row| !column.is_missing(row)).collect();
        pace::spend(kept.len() * if column.survey.missing > 0 { CELL_COST } else { 10 }).await;
        let cost = kept.len() - left.len();
        let total_cost = labelled.len() - left.len();
        let is_over_budget = cost > 0 && total_cost as f64 > COST_OF_ALL * labelled.len() as f64;
        if rank > 0 && (costs_too_much(cost, labelled.len()) || is_over_budget) {
            reasons[index] = Reason::Patchy { rows: cost };
        } else if width > room && column.kind() == ColumnKind::Text {
            reasons[index] = Reason::TooManyFeatures;
        } else {
            room = room.saturating_sub(width);
            kept = left;
        }
    }

    // If no feature is left, a column such as 1, 2, 3 is probably the x of a graph, and is used after all.
    if !reasons.contains(&Reason::Usable) {
        let is_last_resort =
            |reason: Reason| matches!(reason, Reason::RowNumbers | Reason::CopyOfTarget | Reason::Identifier);
        for (reason, column) in reasons.iter_mut().zip(columns) {
            if is_last_resort(*reason)
                && !identifies_people(column)
                && (column.kind() == ColumnKind::Number || *reason == Reason::CopyOfTarget)
            {
                *reason = Reason::Usable;
            }
        }
    }
    reasons
}

fn is_identifier(column: &Column) -> bool {
    let survey = &column.survey;
    let name = &column.reading.column;
    if survey.has_few_labels() || survey.has_fractions {
        return false;
    }
    let has_suffix = ["Id", "ID", "Number", "No"].iter().any(|suffix| name.ends_with(suffix))
        || (name.ends_with("id") && survey.is_run());
    let is_serial = has_suffix || SERIALS.end(name) || COUNTERS.has(name);
    IDENTIFIERS.occur_in(name) || name.starts_with('№') || (survey.hardly_repeats() && is_serial)
}

/// Whether the cells are like phone numbers: whole, long, of one length, and not rounded as quantities often are.
pub fn holds_long_numbers(column: &Column) -> bool {
    let labels = &column.survey.labels;
    let name = column.name();
    let is_long =
        |label: &String| label.len() >= LONG_NUMBER && label.bytes().all(|byte| byte.is_ascii_digit());
    // A spreadsheet drops a leading zero.
    let are_alike = |pair: &[String]| pair[0].len().abs_diff(pair[1].len()) <= usize::from(pair[0].len() > 8);
    let rounded = labels.iter().filter(|label| label.ends_with("00")).count();
    let is_quantity = || {
        [AXES, AMOUNTS, MULTITUDES].iter().any(|words| words.occur_in(name))
            || PRICES.end_a_word_in(name)
            || name.contains('(')
    };
    labels.len() > 2
        && labels.iter().all(is_long)
        && labels.windows(2).all(are_alike)
        && 2 * rounded < labels.len()
        && !is_quantity()
}

/// Whether each row has a whole number of its own: from an unbroken run in any order, or as an unnamed index.
fn numbers_rows(column: &Column, is_first: bool) -> bool {
    let survey = &column.survey;
    let are_own =
        survey.distinct == survey.numbers && survey.missing + survey.texts == 0 && !survey.has_fractions;
    let starts_like_count = survey.extremes.first().is_some_and(|&low| matches!(low, 0.0 | 1.0 | 100.0..));
    let is_long_run = survey.is_run() && starts_like_count && survey.filled() >= LONG_TABLE;
    are_own && ((is_long_run && !AXES.occur_in(&column.reading.column)) || (column.lacks_name && is_first))
}

pub fn is_date(text: &str) -> bool {
    let day = text.split([' ', 'T']).next().unwrap_or_default();
    ['-', '/', '.']
        .into_iter()
        .any(|mark| day.split(mark).count() == 3 && day.split(mark).all(|part| part.parse::<u16>().is_ok()))
}

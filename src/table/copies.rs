//! Whether a column gives the target away, by repeating it under other labels or in another unit.

use std::collections::HashSet;

use super::cell::Content;
use super::column::Column;
use super::feature::{Feature, NumberStyle};
use super::grid::{CELL_COST, Row};
use super::order::known_order;
use super::vocabulary::{CONVERSIONS, words_of};
use crate::data::ColumnKind;
use crate::math::{extent, mean, sampled};
use crate::pace;

/// In fewer rows, two columns often agree by chance.
const FEWEST_ROWS: usize = 6;
const SAMPLE: usize = 100;

pub async fn is_copy(column: &Column, target: &Column, rows: &[Row<'_>], style: &NumberStyle) -> bool {
    rows.len() >= FEWEST_ROWS
        && (is_relabelled(column, target, rows).await || is_converted(column, target, rows, style).await)
}

/// Answers on a scale are measurements of their own.
async fn is_relabelled(column: &Column, target: &Column, rows: &[Row<'_>]) -> bool {
    let survey = &column.survey;
    let is_scale = column.kind() != ColumnKind::Number && known_order(&survey.labels).is_some();
    if survey.distinct != target.survey.distinct || is_scale {
        return false;
    }
    let mut pairs = HashSet::new();
    for &row in rows {
        let (cell, content) = column.read(row);
        pace::spend(2 * CELL_COST).await;
        if matches!(content, Content::Missing) {
            continue;
        }
        let pair = (cell.label(), target.read(row).0.label());
        let differs = pair.0 != pair.1;
        pairs.insert(pair);
        // Measurements are all different, so any two columns of them pair off. Those must be equal.
        if pairs.len() > survey.distinct || (differs && !survey.has_few_labels()) {
            return false;
        }
    }
    true
}

/// Whether the target follows from the column to the last digit. So does a textbook's y = 2x + 1, so the columns'
/// names must suggest a change of unit, or the factor must be as awkward as a rate of exchange.
async fn is_converted(column: &Column, target: &Column, rows: &[Row<'_>], style: &NumberStyle) -> bool {
    if [column, target]
        .iter()
        .any(|own| own.kind() != ColumnKind::Number || own.survey.distinct < FEWEST_ROWS)
    {
        return false;
    }
    pace::spend(2 * SAMPLE * CELL_COST).await;
    let [from, to] = [column, target].map(|own| Feature::new(own, None, style));
    let pair = |index: usize| from.value(rows[index]).ok().zip(to.value(rows[index]).ok());
    let (xs, ys): (Vec<f64>, Vec<f64>) = sampled(rows.len(), SAMPLE).filter_map(pair).unzip();
    if xs.len() < FEWEST_ROWS {
        return false;
    }
    let (mean_x, mean_y) = (mean(&xs), mean(&ys));
    let moment = |others: &[f64]| xs.iter().zip(others).map(|(x, other)| (x - mean_x) * other).sum::<f64>();
    let slope = moment(&ys) / moment(&xs);
    let rounding = slope.abs() * last_place(&xs) + last_place(&ys);
    let fits = |slope: f64, intercept: f64| {
        xs.iter().zip(&ys).all(|(x, y)| (slope * x + intercept - y).abs() <= 0.75 * rounding)
    };
    let (lowest, highest) = extent(ys.iter().copied());
    if rounding > 0.2 * (highest - lowest) || !fits(slope, mean_y - slope * mean_x) {
        return false;
    }
    let factor = mean_y / mean_x;
    let round_factor: f64 = format!("{factor:.1e}").parse().unwrap_or(factor);
    are_named_alike(column.name(), target.name()) || (fits(factor, 0.0) && !fits(round_factor, 0.0))
}

/// The largest power of ten that all the values are multiples of.
fn last_place(values: &[f64]) -> f64 {
    let divides =
        |place: &f64| values.iter().all(|value| (value / place - (value / place).round()).abs() < 1e-6);
    (-9..=6).rev().map(|power| libm::pow(10.0, f64::from(power))).find(divides).unwrap_or(1e-9)
}

fn are_named_alike(name: &str, target: &str) -> bool {
    let words = words_of(target);
    let is_shared = |word: &String| word.chars().count() > 2 && words.contains(word);
    words_of(name).iter().any(is_shared)
        || CONVERSIONS.occur_in(name)
        || name.contains(['%', '€', '$', '£', '₽'])
}

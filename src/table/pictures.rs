//! Whether the features of a table are the pixels of square pictures, and where their class stands.

use std::ops::Range;

use super::cell::Content;
use super::column::Column;
use super::grid::{CELL_COST, Row};
use crate::data::{Image, Task};
use crate::math::{extent, sampled};
use crate::pace;

/// Smaller grids are taken for pictures only if their columns say so.
const SMALLEST_UNNAMED: usize = 8;
const SAMPLE: usize = 200;
const USUAL_MAXIMA: [f64; 3] = [1.0, 16.0, 255.0];

/// The side of a square of so many pixels.
pub fn side_of_square(pixels: usize) -> Option<usize> {
    Some(pixels.isqrt()).filter(|side| *side > 1 && side * side == pixels)
}

/// Whether [`image`] would take these columns for pixels, going by a sample of the rows.
pub async fn are_pixels(columns: &[&Column], rows: &[Row<'_>], wanted: Option<bool>) -> bool {
    if side_of_square(columns.len()).is_none() {
        return false;
    }
    let mut values = Vec::new();
    for index in sampled(rows.len(), SAMPLE) {
        let picture: Option<Vec<f64>> = columns.iter().map(|column| number(column, rows[index])).collect();
        values.extend(picture.into_iter().flatten());
        pace::spend(columns.len() * CELL_COST).await;
    }
    let names: Vec<String> = columns.iter().map(|column| column.name().into()).collect();
    image(&names, &values, columns.len(), wanted).is_some()
}

fn number(column: &Column, row: Row) -> Option<f64> {
    match column.read(row).1 {
        Content::Number(number) => Some(number.smallest()),
        _ => None,
    }
}

/// Whether the column could hold the classes of pictures.
pub fn has_classes(column: &Column) -> bool {
    let survey = &column.survey;
    let span = survey.extremes.last().zip(survey.extremes.first()).map_or(0.0, |(high, low)| high - low);
    let most = Task::most_classes(true);
    (2..=most).contains(&survey.distinct) && !survey.has_fractions && span < 2.0 * most as f64
}

/// The column at one end of the table that is the class of a picture which all the others make up.
pub async fn class_column(columns: &[Column], rows: &[Row<'_>]) -> Option<usize> {
    let all: Vec<&Column> = columns.iter().collect();
    let last = columns.len() - 1;
    side_of_square(last)?;
    // Pixels that are shifted by one still look like a picture. But the wrong end is a corner of the picture, and so
    // is mostly empty, or else is like the pixel beside it.
    let unlikeness = |end: usize, beside: usize| {
        let pair = |index: usize| number(all[end], rows[index]).zip(number(all[beside], rows[index]));
        let pairs: Vec<(f64, f64)> = sampled(rows.len(), SAMPLE).filter_map(pair).collect();
        let lowest = extent(pairs.iter().map(|(a, b)| a.min(*b))).0;
        let apart: f64 = pairs.iter().map(|(a, b)| (a - b).abs()).sum();
        let inked: f64 = pairs.iter().map(|(a, b)| a + b - 2.0 * lowest).sum();
        if pairs.is_empty() { 1.0 } else { apart / inked }
    };
    let mut ends = [(0, &all[1..]), (last, &all[..last])];
    if unlikeness(last, last - 1) >= unlikeness(0, 1) {
        ends.reverse();
    }
    for (end, others) in ends {
        let survey = &all[end].survey;
        let is_mostly_empty = 5 * survey.zeros > 4 * survey.filled();
        if has_classes(all[end]) && !is_mostly_empty && are_pixels(others, rows, None).await {
            return Some(end);
        }
    }
    None
}

/// The columns at one end of the table, beside a picture, of which one says 1 in each row and the others 0.
pub async fn one_hot_classes(columns: &[Column], rows: &[Row<'_>]) -> Option<Range<usize>> {
    let count = columns.len();
    let is_binary = |column: &Column| {
        column.survey.texts == 0 && column.survey.extremes.iter().all(|value| matches!(value, 0.0 | 1.0))
    };
    for classes in (2..=Task::most_classes(true)).filter(|&classes| classes < count) {
        for block in [count - classes..count, 0..classes] {
            let has_one = |index: usize| {
                columns[block.clone()].iter().filter_map(|column| number(column, rows[index])).sum::<f64>()
                    == 1.0
            };
            let others = || columns[..block.start].iter().chain(&columns[block.end..]).collect::<Vec<_>>();
            if side_of_square(count - classes).is_some()
                && columns[block.clone()].iter().all(is_binary)
                && sampled(rows.len(), SAMPLE).all(has_one)
                && are_pixels(&others(), rows, None).await
            {
                return Some(block);
            }
        }
    }
    None
}

/// `values` holds rows of `width` numbers that begin with the features. `wanted` overrules the guess.
pub fn image(names: &[String], values: &[f64], width: usize, wanted: Option<bool>) -> Option<Image> {
    let side = side_of_square(names.len())?;
    let pictures: Vec<&[f64]> = values.chunks(width).map(|row| &row[..names.len()]).collect();
    let (lowest, highest) = extent(pictures.iter().flat_map(|picture| picture.iter().copied()));
    let is_likely = || {
        let is_bytes = side >= 2 * SMALLEST_UNNAMED && lowest == 0.0 && highest == 255.0;
        let looks_like_it = side >= SMALLEST_UNNAMED && has_rows(&pictures, side);
        names.iter().all(|name| names_pixel(name)) || is_bytes || looks_like_it
    };
    let is_signed = (-1.0..-0.5).contains(&lowest) && highest <= 1.0;
    let usual_max = USUAL_MAXIMA.into_iter().find(|&max| highest <= max && highest > 0.4 * max);
    let (min, max) = match lowest {
        _ if is_signed => (Some(-1.0), 1.0),
        ..0.0 => (Some(lowest), highest),
        _ => (None, usual_max.unwrap_or(highest)),
    };
    let has_ink = highest > lowest.min(0.0);
    (has_ink && wanted.unwrap_or_else(is_likely)).then_some(Image { width: side, height: side, min, max })
}

/// Such as `pixel12`, `px_3_4` or `3x4`.
fn names_pixel(name: &str) -> bool {
    let word = name.to_lowercase().replace(|sign: char| !sign.is_alphabetic(), "");
    let is_place = word == "x" && name.starts_with(|sign: char| sign.is_ascii_digit());
    is_place || ["pixel", "pix", "px", "пиксель"].contains(&word.as_str())
}

/// In a picture, the value a whole row later is the neighbour below, and so is more alike than the one half a row later.
fn has_rows(pictures: &[&[f64]], side: usize) -> bool {
    let difference = |step: usize| -> f64 {
        let of_one = |picture: &[f64]| {
            (0..side * (side - 1)).map(|i| (picture[i] - picture[i + step]).abs()).sum::<f64>()
        };
        sampled(pictures.len(), SAMPLE).map(|row| of_one(pictures[row])).sum()
    };
    difference(side).max(difference(1)) < 0.8 * difference(side / 2)
}

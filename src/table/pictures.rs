//! Whether the features of a table are the pixels of square pictures.

use super::cell::Content;
use super::column::Column;
use super::grid::{CELL_COST, Row};
use crate::data::Image;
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
pub async fn are_pixels(columns: &[Column], rows: &[Row<'_>]) -> bool {
    if side_of_square(columns.len()).is_none() {
        return false;
    }
    let mut values = Vec::new();
    for index in sampled(rows.len(), SAMPLE) {
        let number = |column: &Column| match column.read(rows[index]).1 {
            Content::Number(number) => Some(number.smallest()),
            _ => None,
        };
        if let Some(picture) = columns.iter().map(number).collect::<Option<Vec<f64>>>() {
            values.extend(picture);
        }
        pace::spend(columns.len() * CELL_COST).await;
    }
    let names: Vec<String> = columns.iter().map(|column| column.name().into()).collect();
    image(&names, &values, columns.len(), None).is_some()
}

/// `values` holds rows of `width` numbers that begin with the features. `wanted` overrules the guess.
pub fn image(names: &[String], values: &[f64], width: usize, wanted: Option<bool>) -> Option<Image> {
    let side = side_of_square(names.len())?;
    let pictures: Vec<&[f64]> = values.chunks(width).map(|row| &row[..names.len()]).collect();
    let (lowest, highest) = extent(pictures.iter().flat_map(|picture| picture.iter().copied()));
    let is_likely = || {
        let is_bytes = side >= 2 * SMALLEST_UNNAMED && lowest == 0.0 && highest == 255.0;
        let looks_like_it = side >= SMALLEST_UNNAMED && has_rows(&pictures, side);
        lowest >= 0.0 && (names.iter().all(|name| names_pixel(name)) || is_bytes || looks_like_it)
    };
    let max = USUAL_MAXIMA.into_iter().find(|&max| highest <= max && highest > 0.4 * max).unwrap_or(highest);
    (highest > 0.0 && wanted.unwrap_or_else(is_likely)).then_some(Image { width: side, height: side, max })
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

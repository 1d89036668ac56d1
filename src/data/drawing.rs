//! Turns strokes into a picture like those of a data set: as tall as they are, drawn on cells that are finer than
//! the pixels, and counted in blocks.

use super::{Dataset, Image};
use crate::geometry::{Point, Rect, point};
use crate::math::{bisect, extent, median, sampled};

/// A pixel is a block of so many cells each way.
const BLOCK: usize = 4;
const SAMPLE: usize = 300;
/// A pixel with less than this share of full ink is a speck beside the writing.
const FAINT: f64 = 0.1;

/// The share of the usual width that a drawing gets. Pictures are measured in whole pixels, which widens them.
const WIDTH: f64 = 0.83;
/// A slim stroke is widened at most so many times.
const MOST_STRETCH: f64 = 1.3;
/// The pen's radius, as a share of the height.
const PEN: (f64, f64) = (0.07, 0.16);

/// How the pictures of a data set are usually written, in cells.
#[derive(Clone, Copy, Debug)]
pub struct Hand {
    image: Image,
    height: f64,
    width: f64,
    centre: Point,
    /// How many cells have ink.
    ink: f64,
}

impl Hand {
    /// `None` unless there are pictures with ink.
    pub fn of(data: &Dataset) -> Option<Self> {
        let image = data.image?;
        let inked = |row: usize| {
            let pixels = data.x(row).iter().enumerate().filter(|&(_, &value)| value > FAINT * image.max);
            let places: Vec<Point> = pixels
                .map(|(i, _)| point((i % image.width) as f64 + 0.5, (i / image.width) as f64 + 0.5))
                .collect();
            (!places.is_empty())
                .then(|| (around(&places).grown(0.5, 0.5), data.x(row).iter().sum::<f64>() / image.max))
        };
        let all: Vec<(Rect, f64)> = sampled(data.len(), SAMPLE).filter_map(inked).collect();
        let usual =
            |measure: fn(&(Rect, f64)) -> f64| BLOCK as f64 * median(all.iter().map(measure).collect());
        (!all.is_empty()).then(|| Self {
            image,
            height: usual(|(area, _)| area.height()),
            width: usual(|(area, _)| area.width()),
            centre: point(usual(|(area, _)| area.centre().x), usual(|(area, _)| area.centre().y)),
            ink: BLOCK as f64 * usual(|&(_, ink)| ink),
        })
    }

    /// The strokes may be anywhere and of any size, with y running downwards.
    pub fn picture(&self, strokes: &[Vec<Point>]) -> Vec<f64> {
        let Image { width, height, max } = self.image;
        let strokes = upright(strokes);
        let cells = |pen: f64| self.cells(&strokes, pen);
        // The pen is as thick as gives the usual amount of ink, within reason.
        let is_too_thin = |pen: f64| (cells(pen).len() as f64) < self.ink;
        let (thin, thick) = bisect(PEN.0 * self.height, PEN.1 * self.height, 4, is_too_thin);
        let mut pixels = vec![0.0; width * height];
        for (column, row) in cells(0.5 * (thin + thick)) {
            pixels[row / BLOCK * width + column / BLOCK] += max / (BLOCK * BLOCK) as f64;
        }
        pixels
    }

    /// The cells that a pen of this radius covers, once the strokes have the usual height and place.
    fn cells(&self, strokes: &[Vec<Point>], pen: f64) -> Vec<(usize, usize)> {
        let drawn = around(&strokes.concat());
        // A dash is not blown up to the full height.
        let down = (self.height - 2.0 * pen) / drawn.height().max(0.3 * drawn.width()).max(1e-9);
        let across =
            ((WIDTH * self.width - 2.0 * pen).max(0.0) / drawn.width().max(1e-9)).min(MOST_STRETCH * down);
        let middle = point(mean_along(strokes, |p| p.x), drawn.centre().y);
        let placed = |p: &Point| self.centre.moved(across * (p.x - middle.x), down * (p.y - middle.y));

        let columns = BLOCK * self.image.width;
        let rows = BLOCK * self.image.height;
        let mut has_ink = vec![false; columns * rows];
        let near = |a: f64, b: f64, count: usize| {
            (a.min(b) - pen) as usize..((a.max(b) + pen) as usize + 1).min(count)
        };
        for (from, to) in pieces(strokes) {
            let [from, to] = [&from, &to].map(placed);
            for row in near(from.y, to.y, rows) {
                for column in near(from.x, to.x, columns) {
                    let centre = point(column as f64 + 0.5, row as f64 + 0.5);
                    has_ink[row * columns + column] |= distance_to_segment(centre, from, to) <= pen;
                }
            }
        }
        (0..has_ink.len())
            .filter(|&cell| has_ink[cell])
            .map(|cell| (cell % columns, cell / columns))
            .collect()
    }
}

/// Takes out the writing's slant.
fn upright(strokes: &[Vec<Point>]) -> Vec<Vec<Point>> {
    let centre = point(mean_along(strokes, |p| p.x), mean_along(strokes, |p| p.y));
    let covariance = mean_along(strokes, |p| (p.x - centre.x) * (p.y - centre.y));
    let variance = mean_along(strokes, |p| (p.y - centre.y) * (p.y - centre.y));
    let slant = if variance > 0.0 { (covariance / variance).clamp(-1.0, 1.0) } else { 0.0 };
    strokes.iter().map(|stroke| stroke.iter().map(|p| point(p.x - slant * p.y, p.y)).collect()).collect()
}

/// Each piece of a stroke counts by its length, since a slow pen leaves more places. A dot counts for next to nothing.
fn mean_along(strokes: &[Vec<Point>], term: impl Fn(Point) -> f64) -> f64 {
    let mut sum = 0.0;
    let mut total = 0.0;
    for (from, to) in pieces(strokes) {
        let length = from.distance(to) + 1e-9;
        // Simpson's rule.
        sum += length * (term(from) + 4.0 * term(from.towards(to, 0.5)) + term(to)) / 6.0;
        total += length;
    }
    sum / total
}

/// From each place to the next, and from a stroke's last to itself, so that a dot is drawn too.
fn pieces(strokes: &[Vec<Point>]) -> impl Iterator<Item = (Point, Point)> {
    strokes
        .iter()
        .flat_map(|stroke| stroke.iter().copied().zip(stroke.iter().skip(1).chain(stroke.last()).copied()))
}

fn around(places: &[Point]) -> Rect {
    Rect::new(extent(places.iter().map(|p| p.x)), extent(places.iter().map(|p| p.y)))
}

fn distance_to_segment(place: Point, from: Point, to: Point) -> f64 {
    let along = (place.x - from.x) * (to.x - from.x) + (place.y - from.y) * (to.y - from.y);
    let share = along / (from.distance(to) * from.distance(to)).max(1e-18);
    place.distance(from.towards(to, share.clamp(0.0, 1.0)))
}

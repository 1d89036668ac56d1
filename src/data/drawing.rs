//! Turns strokes into a picture like those of a data set: as tall as they are, drawn on cells that are finer than
//! the pixels, and counted in blocks.
//!
//! People write wider or slimmer, and more or less slanted, than the data's writers did. So the drawing is stretched
//! and leant a little, until it comes as near as it can to some picture of the data. No class plays a part in that.

use super::{Dataset, Image};
use crate::geometry::{Point, Rect, point};
use crate::math::{bisect, extent, median};

/// A pixel is a block of so many cells each way.
const BLOCK: usize = 4;
/// The pixels of all the pictures that a drawing is compared with.
const MOST_PIXELS: usize = 100_000;
const FEWEST_PICTURES: usize = 100;
/// A pixel with less than this share of full ink is a speck beside the writing.
const FAINT: f64 = 0.1;

/// The share of the usual width that a drawing gets at most. Pictures are measured in whole pixels, which widens them.
const WIDTH: f64 = 0.93;
/// The pen's radius, as a share of the height.
const PEN: (f64, f64) = (0.09, 0.16);
/// A drawing whose ink lies, on average, within this share of its height from an upright line is a stem.
const STEM: f64 = 0.1;
/// A stem's flag and foot are cut at so many times that distance, or they would outweigh it in so few pixels.
const SERIF: f64 = 1.7;

const STRETCHES: [f64; 3] = [1.0, 0.9, 1.1];
const SLANTS: [f64; 3] = [0.0, -0.2, 0.2];
const SHIFTS: [f64; 3] = [0.0, -0.06, 0.06];

/// How upright strokes are laid on the cells.
#[derive(Clone, Copy)]
struct Pose {
    stretch: f64,
    /// To the right for each step down.
    slant: f64,
    /// To the right, as a share of the height.
    shift: f64,
    /// The pen's radius, as a share of the height.
    pen: f64,
}

/// How the pictures of a data set are usually written, in cells.
#[derive(Clone, Debug)]
pub struct Hand {
    image: Image,
    height: f64,
    width: f64,
    centre: Point,
    /// In full pixels.
    usual_ink: f64,
    /// Each pixel's ink, from 0 to 1.
    pictures: Vec<Vec<f32>>,
}

impl Hand {
    /// `None` unless there are pictures with ink.
    pub fn of(data: &Dataset) -> Option<Self> {
        let image = data.image?;
        let sample = data.sample((MOST_PIXELS / data.features()).max(FEWEST_PICTURES));
        let ink = |row: usize| data.x(row).iter().map(|&pixel| image.ink(pixel) as f32).collect();
        let pictures: Vec<Vec<f32>> = sample.into_iter().map(ink).collect();
        let inked = |picture: &Vec<f32>| {
            let pixels = (0..picture.len()).filter(|&i| f64::from(picture[i]) > FAINT);
            let places: Vec<Point> = pixels
                .map(|i| point((i % image.width) as f64 + 0.5, (i / image.width) as f64 + 0.5))
                .collect();
            (!places.is_empty()).then(|| around(&places).grown(0.5, 0.5))
        };
        let areas: Vec<Rect> = pictures.iter().filter_map(inked).collect();
        let usual = |measure: fn(&Rect) -> f64| BLOCK as f64 * median(areas.iter().map(measure).collect());
        (!areas.is_empty()).then(|| Self {
            image,
            height: usual(|area| area.height()),
            width: usual(|area| area.width()),
            centre: point(usual(|area| area.centre().x), usual(|area| area.centre().y)),
            usual_ink: median(
                pictures.iter().map(|picture| f64::from(picture.iter().sum::<f32>())).collect(),
            ),
            pictures,
        })
    }

    /// The strokes may be anywhere and of any size, with y running downwards.
    pub fn picture(&self, strokes: &[Vec<Point>]) -> Vec<f64> {
        let strokes = without_long_serifs(upright(strokes));
        let plain = |pen: f64| Pose { stretch: 1.0, slant: 0.0, shift: 0.0, pen };
        // The pen is as thick as gives the usual amount of ink, within reason.
        let is_too_thin =
            |pen: f64| f64::from(self.ink(&strokes, plain(pen)).iter().sum::<f32>()) < self.usual_ink;
        let (thin, thick) = bisect(PEN.0, PEN.1, 5, is_too_thin);
        let pen = 0.5 * (thin + thick);

        let mut best = (f32::INFINITY, vec![]);
        for stretch in STRETCHES {
            for slant in SLANTS {
                for shift in SHIFTS {
                    let ink = self.ink(&strokes, Pose { stretch, slant, shift, pen });
                    let distance = self.distance(&ink);
                    if distance < best.0 {
                        best = (distance, ink);
                    }
                }
            }
        }
        best.1.into_iter().map(|ink| self.image.empty() + self.image.span() * f64::from(ink)).collect()
    }

    /// The squared distance to the nearest picture of the data.
    fn distance(&self, ink: &[f32]) -> f32 {
        let to = |picture: &Vec<f32>| picture.iter().zip(ink).map(|(a, b)| (a - b) * (a - b)).sum::<f32>();
        self.pictures.iter().map(to).fold(f32::MAX, f32::min)
    }

    /// Each pixel's ink, once the strokes have the usual height and place.
    fn ink(&self, strokes: &[Vec<Point>], pose: Pose) -> Vec<f32> {
        let strokes = &moved_sideways(strokes, |p| p.x + pose.slant * p.y);
        let pen = pose.pen * self.height;
        let drawn = around(&strokes.concat());
        // A dash is not blown up to the full height.
        let down = (self.height - 2.0 * pen) / drawn.height().max(0.3 * drawn.width()).max(1e-9);
        let across =
            pose.stretch * ((WIDTH * self.width - 2.0 * pen).max(0.0) / drawn.width().max(1e-9)).min(down);
        let middle = point(mean_along(strokes, |p| p.x), drawn.centre().y);
        let centre = self.centre.moved(pose.shift * self.height, 0.0);
        let placed = |p: &Point| centre.moved(across * (p.x - middle.x), down * (p.y - middle.y));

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
                    let cell = &mut has_ink[row * columns + column];
                    *cell = *cell || distance_to_segment(centre, from, to) <= pen;
                }
            }
        }
        let mut ink = vec![0.0; self.image.width * self.image.height];
        for cell in (0..has_ink.len()).filter(|&cell| has_ink[cell]) {
            ink[cell / columns / BLOCK * self.image.width + cell % columns / BLOCK] +=
                1.0 / (BLOCK * BLOCK) as f32;
        }
        ink
    }
}

/// Takes out the writing's slant.
fn upright(strokes: &[Vec<Point>]) -> Vec<Vec<Point>> {
    let centre = point(mean_along(strokes, |p| p.x), mean_along(strokes, |p| p.y));
    let covariance = mean_along(strokes, |p| (p.x - centre.x) * (p.y - centre.y));
    let variance = mean_along(strokes, |p| (p.y - centre.y) * (p.y - centre.y));
    let slant = if variance > 0.0 { (covariance / variance).clamp(-1.0, 1.0) } else { 0.0 };
    moved_sideways(strokes, |p| p.x - slant * p.y)
}

fn without_long_serifs(strokes: Vec<Vec<Point>>) -> Vec<Vec<Point>> {
    let middle = mean_along(&strokes, |p| p.x);
    let spread = mean_along(&strokes, |p| (p.x - middle).abs());
    if spread < STEM * around(&strokes.concat()).height() {
        moved_sideways(&strokes, |p| p.x.clamp(middle - SERIF * spread, middle + SERIF * spread))
    } else {
        strokes
    }
}

fn moved_sideways(strokes: &[Vec<Point>], x: impl Fn(Point) -> f64) -> Vec<Vec<Point>> {
    strokes.iter().map(|stroke| stroke.iter().map(|&p| point(x(p), p.y)).collect()).collect()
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

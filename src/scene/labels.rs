//! Texts inside a plot: the numbers beside points, and the names of lines where they run.

use super::marks::{Mark, overlap};
use super::{Align, Ink, Scene};
use crate::geometry::{Point, Rect};
use crate::math::sampled;

/// More names than this would cover each other.
pub const MOST_NAMED_LINES: usize = 4;
/// In pixels: how closely a line is followed, and how much room its name may take.
const LINE_STEP: f64 = 6.0;
const LONGEST_NAME: f64 = 190.0;
/// The share of its estimated width that a number takes in most fonts.
const USUAL_WIDTH: f64 = 0.82;
/// So many places along a line are tried for its name.
const PLACES_TRIED: usize = 16;
/// To the right and downwards, in the order that they are preferred.
const SIDES: [(f64, f64); 8] =
    [(1.0, 0.0), (-1.0, 0.0), (0.0, -1.0), (0.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];

/// A line on the screen, in one or more pieces.
pub struct Line {
    pub pieces: Vec<Vec<Point>>,
    /// It may be empty.
    pub name: String,
    pub ink: Ink,
}

/// The room that marks of this radius take.
pub fn room_of(marks: &[Mark], radius: f64) -> Vec<Rect> {
    marks.iter().map(|mark| Rect::around(mark.at, radius + 3.0, radius + 3.0)).collect()
}

impl Scene {
    /// Names each line as near its top as there is room. What the lines and their names cover is added to `taken`.
    pub(super) fn name_lines(&mut self, lines: &[Line], taken: &mut Vec<Rect>) {
        let along: Vec<Vec<Point>> = lines.iter().map(|line| self.places_along(line)).collect();
        taken.extend(along.iter().flatten().map(|&at| Rect::around(at, 2.0, 2.0)));
        for (line, places) in lines.iter().zip(along) {
            let mut tried: Vec<Point> = sampled(places.len(), PLACES_TRIED).map(|i| places[i]).collect();
            tried.sort_by(|a, b| a.y.total_cmp(&b.y));
            self.write_beside(&tried, 4.0, &Self::shortened(&line.name, LONGEST_NAME), line.ink, taken);
        }
    }

    /// Writes each text beside its mark.
    pub(super) fn captions(&mut self, marks: &[Mark], texts: &[String], radius: f64, taken: &mut Vec<Rect>) {
        let area = self.clip;
        for (mark, text) in marks.iter().zip(texts).filter(|(mark, _)| area.contains(mark.at)) {
            let gap = if mark.wrong { 1.5 * radius + 3.0 } else { radius + 3.0 };
            self.write_beside(&[mark.at], gap, text, Ink::TEXT, taken);
        }
    }

    /// Evenly spaced, on the part that is in view.
    fn places_along(&self, line: &Line) -> Vec<Point> {
        let mut places: Vec<Point> = Vec::new();
        for piece in line.pieces.iter().flat_map(|piece| self.clip.clip_path(piece)) {
            let mut ahead = 0.0;
            for pair in piece.windows(2) {
                let length = pair[0].distance(pair[1]);
                while ahead < length {
                    places.push(pair[0].towards(pair[1], ahead / length));
                    ahead += LINE_STEP;
                }
                ahead -= length;
            }
        }
        places
    }

    /// The first of them on a tie.
    fn least_covered(&self, options: impl Iterator<Item = Rect>, taken: &[Rect]) -> Option<Rect> {
        let (mut best, mut least) = (None, f64::INFINITY);
        for option in options {
            let outside = option.width() * option.height() - overlap(option, self.clip);
            let covered =
                (4.0 * outside + taken.iter().map(|&other| overlap(option, other)).sum::<f64>()).round();
            if covered < least {
                (best, least) = (Some(option), covered);
            }
            if least <= 0.0 {
                break;
            }
        }
        best
    }

    /// Beside one of the `places`, on the side where it covers least.
    fn write_beside(&mut self, places: &[Point], gap: f64, text: &str, ink: Ink, taken: &mut Vec<Rect>) {
        if text.is_empty() {
            return;
        }
        let (half_width, half_height) = (0.5 * Self::text_width(text) + 2.0, 8.0);
        let beside = |at: Point, (right, down): (f64, f64)| {
            let centre = at.moved(right * (gap + half_width), down * (gap + half_height));
            Rect::around(centre, half_width, half_height)
        };
        let options = places.iter().flat_map(|&at| SIDES.map(|side| beside(at, side)));
        let Some(best) = self.least_covered(options, taken) else { return };
        // The width is an estimate for the widest font, so the text keeps to the end that is nearest to its place.
        let nearest =
            places.iter().min_by(|a, b| a.distance(best.centre()).total_cmp(&b.distance(best.centre())));
        let (x, align) = match nearest {
            Some(at) if at.x < best.min.x => (best.min.x + 2.0, Align::Start),
            Some(at) if at.x > best.max.x => (best.max.x - 2.0, Align::End),
            _ => (best.centre().x, Align::Middle),
        };
        if ink == Ink::TEXT {
            let middle = x + USUAL_WIDTH * (best.centre().x - x);
            let patch = Rect::around(
                Point { x: middle, ..best.centre() },
                USUAL_WIDTH * half_width,
                half_height - 1.0,
            );
            self.fill(patch.corners(), Ink::PAPER.faded(0.72));
        }
        self.text(text, Point { x, y: best.centre().y + 0.5 }, ink, align);
        taken.push(best);
    }
}

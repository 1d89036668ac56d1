//! Cutting shapes to a rectangle. plotters clamps instead, which would change a line's slope.

use super::{Linear, Point, Rect};

/// Where `side` changes sign between two points.
pub(super) fn crossing(from: Point, to: Point, side: Linear) -> Option<Point> {
    let (a, b) = (side.at(from), side.at(to));
    ((a >= 0.0) != (b >= 0.0)).then(|| from.towards(to, a / (a - b)))
}

/// The part of a polygon where `side` is at least zero (Sutherland–Hodgman).
pub fn keep_side(polygon: &[Point], side: Linear) -> Vec<Point> {
    let mut kept = Vec::with_capacity(polygon.len() + 2);
    for (i, &corner) in polygon.iter().enumerate() {
        if side.at(corner) >= 0.0 {
            kept.push(corner);
        }
        kept.extend(crossing(corner, polygon[(i + 1) % polygon.len()], side));
    }
    kept
}

impl Rect {
    fn sides(self) -> [Linear; 4] {
        [
            Linear { constant: -self.min.x, x: 1.0, y: 0.0 },
            Linear { constant: self.max.x, x: -1.0, y: 0.0 },
            Linear { constant: -self.min.y, x: 0.0, y: 1.0 },
            Linear { constant: self.max.y, x: 0.0, y: -1.0 },
        ]
    }

    pub fn clip_polygon(self, polygon: Vec<Point>) -> Vec<Point> {
        if polygon.iter().all(|&corner| self.contains(corner)) {
            return polygon;
        }
        self.sides().into_iter().fold(polygon, |polygon, side| keep_side(&polygon, side))
    }

    fn clip_segment(self, mut from: Point, mut to: Point) -> Option<(Point, Point)> {
        for side in self.sides() {
            match (side.at(from) >= 0.0, crossing(from, to, side)) {
                (true, None) => {}
                (true, Some(exit)) => to = exit,
                (false, Some(entry)) => from = entry,
                (false, None) => return None,
            }
        }
        (from.is_finite() && to.is_finite()).then_some((from, to))
    }

    /// The pieces of a path that lie inside.
    pub fn clip_path(self, path: &[Point]) -> Vec<Vec<Point>> {
        let mut pieces: Vec<Vec<Point>> = Vec::new();
        for (from, to) in path.windows(2).filter_map(|pair| self.clip_segment(pair[0], pair[1])) {
            match pieces.last_mut() {
                Some(piece) if piece.last() == Some(&from) => piece.push(to),
                _ => pieces.push(vec![from, to]),
            }
        }
        pieces
    }
}

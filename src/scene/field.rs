//! Values on a grid over part of the screen, drawn as contours.

use super::{Frame, Paint, Scene};
use crate::geometry::{Point, Rect, point, simplified};
use contour::ContourBuilder;

/// In pixels: a corner that is nearer than this to the line between its neighbours is not drawn.
pub const UNSEEN: f64 = 0.15;

/// Reaches one cell past its area on each side, so that contours close out of sight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    pub area: Rect,
    pub columns: usize,
    pub rows: usize,
}

impl Grid {
    pub fn new(area: Rect, spacing: f64) -> Self {
        let count = |length: f64| (length / spacing).ceil().max(1.0) as usize + 3;
        Self { area, columns: count(area.width()), rows: count(area.height()) }
    }

    /// The same cells, laid over another area.
    pub fn over(self, area: Rect) -> Self {
        Self { area, ..self }
    }

    fn place(self, column: f64, row: f64) -> Point {
        let across = (column - 1.0) / (self.columns - 3) as f64;
        let down = (row - 1.0) / (self.rows - 3) as f64;
        self.area.min.moved(across * self.area.width(), down * self.area.height())
    }

    /// In the frame's own units, row by row.
    pub fn places_in(self, frame: Frame) -> Vec<Point> {
        let in_world = |column: usize, row: usize| frame.to_world(self.place(column as f64, row as f64));
        let across: Vec<f64> = (0..self.columns).map(|column| in_world(column, 0).x).collect();
        let mut places = Vec::with_capacity(self.columns * self.rows);
        for y in (0..self.rows).map(|row| in_world(0, row).y) {
            places.extend(across.iter().map(|&x| point(x, y)));
        }
        places
    }

    /// The value at any place, from the four cells round it.
    pub fn between(self, values: &[f64], at: Point) -> f64 {
        let split = |share: f64, count: usize| {
            let exact = (share * (count - 3) as f64 + 1.0).clamp(0.0, (count - 1) as f64);
            let first = (exact as usize).min(count - 2);
            (first, exact - first as f64)
        };
        let (column, across) = split((at.x - self.area.min.x) / self.area.width(), self.columns);
        let (row, down) = split((at.y - self.area.min.y) / self.area.height(), self.rows);
        let along = |row: usize| {
            let left = values[row * self.columns + column];
            left + across * (values[row * self.columns + column + 1] - left)
        };
        along(row) + down * (along(row + 1) - along(row))
    }

    /// The closed curves round the region where the values are at least `level`.
    pub fn rings(self, values: &[f64], level: f64) -> Vec<Vec<Point>> {
        if !values.iter().any(|&value| value >= level) {
            return vec![];
        }
        let lines =
            ContourBuilder::new(self.columns, self.rows, true).lines(values, &[level]).unwrap_or_default();
        let rings = lines.iter().flat_map(|line| &line.geometry().0);
        rings
            .map(|ring| ring.0.iter().map(|corner| self.place(corner.x - 0.5, corner.y - 0.5)).collect())
            .collect()
    }
}

impl Scene {
    /// Holes wind the other way, so joining all rings through one point gives a single polygon.
    pub(super) fn fill_rings(&mut self, rings: &[Vec<Point>], paint: Paint) {
        let hub = rings.first().and_then(|ring| ring.first()).copied().unwrap_or(point(0.0, 0.0));
        self.fill(
            rings.iter().flat_map(|ring| simplified(ring, UNSEEN).into_iter().chain([hub])).collect(),
            paint,
        );
    }
}

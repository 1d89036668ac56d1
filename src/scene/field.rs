//! Values on a grid over part of the screen, drawn as contours.

use super::{Frame, Paint, Scene};
use crate::geometry::{Point, Rect, point, simplified};
use contour::ContourBuilder;

/// In pixels: a corner that is nearer than this to the line between its neighbours is not drawn.
pub const UNSEEN: f64 = 0.15;
/// This many narrow a cell's side down to about a pixel.
const HALVINGS: usize = 3;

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
        let on_screen = |ring: Vec<Point>| ring.iter().map(|at| self.place(at.x, at.y)).collect();
        self.rings_in_cells(values, level).into_iter().map(on_screen).collect()
    }

    /// The same round the values that are at least 0. A steep field changes within a cell, where the grid alone
    /// would give a wavy line. So `field` is asked for its values at more places on the screen.
    pub fn exact_rings(self, values: &[f64], field: impl Fn(&[Point]) -> Vec<f64>) -> Vec<Vec<Point>> {
        let rings = self.rings_in_cells(values, 0.0);
        let node = |column: f64, row: f64| {
            let column = column.clamp(0.0, (self.columns - 1) as f64);
            let row = row.clamp(0.0, (self.rows - 1) as f64);
            (self.place(column, row), values[row as usize * self.columns + column as usize])
        };
        let side = |at: &Point| Crossing([node(at.x.floor(), at.y.floor()), node(at.x.ceil(), at.y.ceil())]);
        let mut crossings: Vec<Crossing> = rings.iter().flatten().map(side).collect();
        for _ in 0..HALVINGS {
            let middles: Vec<Point> = crossings.iter().map(Crossing::middle).collect();
            for (crossing, value) in crossings.iter_mut().zip(field(&middles)) {
                crossing.halve(value);
            }
        }
        let mut corners = crossings.iter().map(Crossing::zero);
        rings.iter().map(|ring| corners.by_ref().take(ring.len()).collect()).collect()
    }

    /// Each corner is a column and a row, and lies on the side of a cell.
    fn rings_in_cells(self, values: &[f64], level: f64) -> Vec<Vec<Point>> {
        if !values.iter().any(|&value| value >= level) {
            return vec![];
        }
        let lines =
            ContourBuilder::new(self.columns, self.rows, true).lines(values, &[level]).unwrap_or_default();
        let rings = lines.iter().flat_map(|line| &line.geometry().0);
        rings
            .map(|ring| ring.0.iter().map(|corner| point(corner.x - 0.5, corner.y - 0.5)).collect())
            .collect()
    }
}

/// Two places, each with a field's value there, between which the field is 0.
struct Crossing([(Point, f64); 2]);

impl Crossing {
    fn middle(&self) -> Point {
        self.0[0].0.towards(self.0[1].0, 0.5)
    }

    /// Keeps the half that holds the zero, given the value at the middle.
    fn halve(&mut self, value: f64) {
        let is_like_first = (value >= 0.0) == (self.0[0].1 >= 0.0);
        self.0[usize::from(!is_like_first)] = (self.middle(), value);
    }

    fn zero(&self) -> Point {
        let [(from, before), (to, after)] = self.0;
        let share = before / (before - after);
        from.towards(to, if share.is_finite() { share.clamp(0.0, 1.0) } else { 0.0 })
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

//! Points and shapes in the plane.

mod clip;
mod hull;
mod simplify;

pub use clip::keep_side;
pub use hull::separable;
pub use simplify::simplified;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

pub const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    /// The point a fraction `t` of the way to `other`.
    pub fn towards(self, other: Self, t: f64) -> Self {
        point(self.x + t * (other.x - self.x), self.y + t * (other.y - self.y))
    }

    pub fn moved(self, dx: f64, dy: f64) -> Self {
        point(self.x + dx, self.y + dy)
    }

    pub fn distance(self, other: Self) -> f64 {
        libm::hypot(self.x - other.x, self.y - other.y)
    }

    pub fn distance_to_segment(self, from: Self, to: Self) -> f64 {
        self.distance(self.nearest_on_segment(from, to))
    }

    fn nearest_on_segment(self, from: Self, to: Self) -> Self {
        let dx = to.x - from.x;
        let dy = to.y - from.y;
        let along = ((self.x - from.x) * dx + (self.y - from.y) * dy) / (dx * dx + dy * dy);
        from.towards(to, if along > 0.0 { along.min(1.0) } else { 0.0 })
    }

    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }
}

/// `corners` points round the unit circle, starting at (1, 0).
pub fn unit_circle(corners: usize) -> impl Iterator<Item = Point> {
    (0..corners).map(move |corner| {
        let angle = std::f64::consts::TAU * corner as f64 / corners as f64;
        point(libm::cos(angle), libm::sin(angle))
    })
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Rect {
    pub min: Point,
    pub max: Point,
}

impl Rect {
    pub fn new(x: (f64, f64), y: (f64, f64)) -> Self {
        Self { min: point(x.0, y.0), max: point(x.1, y.1) }
    }

    pub fn around(centre: Point, half_width: f64, half_height: f64) -> Self {
        Self { min: centre, max: centre }.grown(half_width, half_height)
    }

    pub fn width(self) -> f64 {
        self.max.x - self.min.x
    }

    pub fn height(self) -> f64 {
        self.max.y - self.min.y
    }

    pub fn centre(self) -> Point {
        self.min.towards(self.max, 0.5)
    }

    pub fn contains(self, p: Point) -> bool {
        (self.min.x..=self.max.x).contains(&p.x) && (self.min.y..=self.max.y).contains(&p.y)
    }

    pub fn grown(self, dx: f64, dy: f64) -> Self {
        Self { min: self.min.moved(-dx, -dy), max: self.max.moved(dx, dy) }
    }

    pub fn corners(self) -> Vec<Point> {
        vec![self.min, point(self.max.x, self.min.y), self.max, point(self.min.x, self.max.y)]
    }
}

/// The function z = constant + x·p.x + y·p.y, whose level sets are parallel lines.
#[derive(Clone, Copy, Debug)]
pub struct Linear {
    pub constant: f64,
    pub x: f64,
    pub y: f64,
}

impl Linear {
    pub fn at(self, p: Point) -> f64 {
        self.constant + self.x * p.x + self.y * p.y
    }

    pub fn minus(self, level: f64) -> Self {
        Self { constant: self.constant - level, ..self }
    }

    pub fn times(self, factor: f64) -> Self {
        Self { constant: self.constant * factor, x: self.x * factor, y: self.y * factor }
    }

    /// The point nearest to `p` where z equals `level`. Not finite if z is constant.
    pub fn foot(self, p: Point, level: f64) -> Point {
        let steps = (level - self.at(p)) / (self.x * self.x + self.y * self.y);
        p.moved(steps * self.x, steps * self.y)
    }

    /// The part of the line z = 0 inside `rect`, if there is one.
    pub fn zero_line(self, rect: Rect) -> Option<[Point; 2]> {
        let corners = rect.corners();
        let mut crossings = (0..4).filter_map(|i| clip::crossing(corners[i], corners[(i + 1) % 4], self));
        Some([crossings.next()?, crossings.next()?])
    }
}

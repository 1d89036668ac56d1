//! A box in space, seen from far away.

use crate::geometry::{Point, Rect, point};
use crate::math::dot;

/// Two coordinates along the floor, and the height.
pub type Place = [f64; 3];

/// In pixels, for the numbers and titles along the axes.
const LEFT_MARGIN: f64 = 22.0;
const RIGHT_MARGIN: f64 = 4.0;
const TOP_MARGIN: f64 = 20.0;
const BOTTOM_MARGIN: f64 = 26.0;

pub fn between(from: Place, to: Place, share: f64) -> Place {
    [0, 1, 2].map(|axis| from[axis] + share * (to[axis] - from[axis]))
}

#[derive(Clone, Copy)]
pub struct Camera {
    /// What the box covers along each axis, in the data's own units.
    pub ranges: [(f64, f64); 3],
    /// Half its length along each axis, as it is drawn.
    halves: Place,
    /// How long one of the data's units is along each axis, in the same measure.
    units: Place,
    right: Place,
    up: Place,
    /// From the box to the eye.
    pub towards: Place,
    centre: Point,
    /// Pixels to one unit of `halves`.
    scale: f64,
}

impl Camera {
    /// `turn` is in degrees: round the upright axis, and above the floor.
    pub fn new(area: Rect, ranges: [(f64, f64); 3], halves: Place, turn: [f64; 2]) -> Self {
        let [(sin, cos), (rise, run)] = turn.map(|degrees| libm::sincos(degrees.to_radians()));
        let room = Rect {
            min: area.min.moved(LEFT_MARGIN, TOP_MARGIN),
            max: area.max.moved(-RIGHT_MARGIN, -BOTTOM_MARGIN),
        };
        // Room for the floor's diagonal keeps the size the same all the way round.
        let radius = libm::hypot(halves[0], halves[1]);
        Self {
            ranges,
            halves,
            units: [0, 1, 2].map(|axis| 2.0 * halves[axis] / (ranges[axis].1 - ranges[axis].0)),
            right: [cos, sin, 0.0],
            up: [-sin * rise, cos * rise, run],
            towards: [sin * run, -cos * run, rise],
            centre: room.centre(),
            scale: 0.5
                * (room.width() / radius).min(room.height() / (radius * rise + halves[2] * run)).max(1.0),
        }
    }

    /// Measured from the middle of the box, in the units of its drawn shape.
    pub fn in_box(&self, place: Place) -> Place {
        let along = |axis: usize| (place[axis] - self.ranges[axis].0) * self.units[axis] - self.halves[axis];
        [along(0), along(1), along(2)]
    }

    pub fn to_screen(self, place: Place) -> Point {
        let place = self.in_box(place);
        self.centre.moved(self.scale * dot(&place, &self.right), -self.scale * dot(&place, &self.up))
    }

    /// The pixels that one unit along an axis moves a point by.
    pub fn step(&self, axis: usize) -> Point {
        let pixels = self.scale * self.units[axis];
        point(pixels * self.right[axis], -pixels * self.up[axis])
    }

    /// Larger for what is nearer to the eye.
    pub fn nearness(&self, place: Place) -> f64 {
        dot(&self.in_box(place), &self.towards)
    }

    /// The way to the eye, in the data's own units.
    pub fn line_of_sight(&self) -> Place {
        [0, 1, 2].map(|axis| self.towards[axis] / self.units[axis])
    }

    /// The place that lies so far along each axis, from 0 to 1.
    pub fn at(&self, shares: Place) -> Place {
        [0, 1, 2].map(|axis| self.ranges[axis].0 + shares[axis] * (self.ranges[axis].1 - self.ranges[axis].0))
    }

    pub fn contains(&self, place: Place) -> bool {
        (0..3).all(|axis| (self.ranges[axis].0..=self.ranges[axis].1).contains(&place[axis]))
    }

    /// The part of a segment that lies in the box.
    pub fn clip(&self, from: Place, to: Place) -> Option<[Place; 2]> {
        let mut first: f64 = 0.0;
        let mut last: f64 = 1.0;
        for (axis, (low, high)) in self.ranges.into_iter().enumerate() {
            let slack = 1e-6 * (high - low);
            let [a, b] =
                [low - slack, high + slack].map(|wall| (wall - from[axis]) / (to[axis] - from[axis]));
            first = first.max(a.min(b));
            last = last.min(a.max(b));
        }
        let is_finite = from.iter().chain(&to).all(|value| value.is_finite());
        (is_finite && first <= last).then(|| [first, last].map(|share| between(from, to, share)))
    }
}

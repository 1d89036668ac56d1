//! Each class has a shape as well as a colour, so that no one needs to tell colours apart.

use super::{Ink, Paint, Scene};
use crate::data::Class;
use crate::geometry::{Point, point, unit_circle};
use schemars::JsonSchema;
use serde::Serialize;

const SHAPES: usize = 10;

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Symbol {
    /// For a radius of 1, with y downwards. Empty for a circle.
    pub corners: Vec<Point>,
    /// After ten classes the shapes come round again, with a hole.
    pub hollow: bool,
    /// Its place in the palette.
    pub ink: usize,
}

impl Symbol {
    pub fn of(class: Class) -> Self {
        // A regular polygon whose first corner is so many eighths of a turn clockwise from the right.
        let polygon = |corners: usize, radius: f64, eighths: usize| -> Vec<Point> {
            let turn = unit_circle(8).nth(eighths).unwrap_or_default();
            let turned = |u: Point| {
                point(radius * (u.x * turn.x - u.y * turn.y), radius * (u.x * turn.y + u.y * turn.x))
            };
            unit_circle(corners).map(turned).collect()
        };
        let cross = |eighths: usize| -> Vec<Point> {
            let arm = |u: Point| {
                [(0.4, -0.4), (1.25, -0.4), (1.25, 0.4)]
                    .map(|(out, side)| point(out * u.x - side * u.y, out * u.y + side * u.x))
            };
            polygon(4, 1.0, eighths).into_iter().flat_map(arm).collect()
        };
        let corners = match class.0 % SHAPES {
            0 => vec![],
            1 => polygon(4, 1.245, 1),
            2 => polygon(3, 1.38, 6),
            3 => polygon(4, 1.3, 0),
            4 => cross(0),
            5 => polygon(3, 1.38, 2),
            6 => cross(1),
            7 => polygon(3, 1.38, 0),
            8 => [(-1.0, -1.0), (1.0, -1.0), (0.2, 0.0), (1.0, 1.0), (-1.0, 1.0), (-0.2, 0.0)]
                .map(|(x, y)| point(x, y))
                .to_vec(),
            _ => polygon(3, 1.38, 4),
        };
        Self { corners, hollow: class.0 >= SHAPES, ink: Ink::of_class(class).0 }
    }
}

impl Scene {
    pub(super) fn symbol(&mut self, symbol: &Symbol, at: Point, radius: f64, paint: Paint) {
        if symbol.corners.is_empty() {
            self.disc(at, radius, paint);
        } else {
            self.fill(
                symbol.corners.iter().map(|corner| at.moved(radius * corner.x, radius * corner.y)).collect(),
                paint,
            );
        }
        if symbol.hollow {
            self.disc(at, 0.42 * radius, Ink::PAPER.solid());
        }
    }
}

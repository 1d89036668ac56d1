//! A neighbourhood as it is seen on the screen, however many dimensions it has.

use super::marks::Mark;
use super::{Ink, Scene};
use crate::certify::Verdict;
use crate::data::Class;
use crate::geometry::{Point, unit_circle};
use crate::model::Neighbourhoods;

/// The outline of a neighbourhood of size ε, in pixels from its centre. `steps` has each feature that is drawn,
/// with the pixels that one unit of it moves a point by.
pub fn shadow(shapes: &Neighbourhoods, class: Class, epsilon: f64, steps: &[(usize, Point)]) -> Vec<Point> {
    let axes = shapes.axes_of(class);
    let farthest = |direction: Point| {
        let mut towards = vec![0.0; axes.size()];
        for &(feature, step) in steps {
            // A side of a box has no single farthest place, so the direction is turned a hair.
            towards[feature] = (direction.x + 1e-9) * step.x + (direction.y + 1e-9) * step.y;
        }
        let offset = axes.apply(&shapes.norm.steepest(&axes.apply_transposed(&towards)));
        steps.iter().fold(Point::default(), |sum, &(feature, step)| {
            sum.moved(epsilon * offset[feature] * step.x, epsilon * offset[feature] * step.y)
        })
    };
    let mut corners: Vec<Point> = unit_circle(36).map(farthest).collect();
    corners.dedup();
    corners
}

impl Scene {
    pub(super) fn neighbourhood(&mut self, mark: Mark, shadow: &[Point], verdict: Verdict, is_crowded: bool) {
        let ink = Ink::of_class(mark.class);
        let tint = ink.faded(if is_crowded { 0.05 } else { 0.1 });
        match verdict {
            Verdict::Safe => self.blob(mark.at, shadow, (ink.faded(0.55), 1.0), Some(tint)),
            Verdict::Crosses => self.blob(mark.at, shadow, (Ink::WARNING.solid(), 2.0), None),
            Verdict::Undecided => {
                let outline: Vec<Point> =
                    shadow.iter().map(|offset| mark.at.moved(offset.x, offset.y)).collect();
                self.outline(&outline, ink.solid(), 1.0, Some((3.0, 4.0)));
            }
        }
    }
}

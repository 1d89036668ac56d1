//! Where the points are pictures: which one is picked, and how far it may be changed.

use super::{Experiment, View};
use crate::data::Target;
use crate::math::round_as_at_school;
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Picked {
    pub row: usize,
    /// Whether it is one of the test points.
    pub test: bool,
}

impl Experiment {
    pub fn point(&self, Picked { row, test }: Picked) -> Option<(&[f64], Target)> {
        let points = if test { &self.test } else { &self.data };
        (row < points.len()).then(|| (points.x(row), points.target(row)))
    }

    pub fn picked_point(&self, view: &View) -> Option<Picked> {
        let picked = Picked { row: view.point.or(view.test_point)?, test: view.point.is_none() };
        self.point(picked).and(Some(picked))
    }

    /// The picked picture, or else the first.
    pub fn picture_to_fool(&self, view: &View) -> Option<Picked> {
        let first = Picked { row: 0, test: !self.test.is_empty() };
        self.data.image.and(self.picked_point(view).or(self.point(first).and(Some(first))))
    }

    /// The most that a pixel may be changed by. By default it is a sixteenth of a full one.
    pub fn allowed_change(&self, view: &View) -> Option<f64> {
        self.data.image.map(|image| view.epsilon.unwrap_or(round_as_at_school(image.span() / 16.0, 2)))
    }
}

//! The points of some classes, in the coordinates in which their neighbourhoods are compared.

use super::touching::Coordinates;
use crate::data::{Class, Dataset};
use crate::math::add_scaled;
use crate::model::Neighbourhoods;
use crate::pace;

pub struct Cloud {
    pub coordinates: Coordinates,
    /// By row, and empty for the points of other classes.
    pub points: Vec<Vec<f64>>,
    /// The rows of each of the classes.
    pub members: Vec<Vec<usize>>,
}

impl Cloud {
    pub async fn new(data: &Dataset, shapes: &Neighbourhoods, classes: &[Class]) -> Self {
        let coordinates =
            Coordinates::new(shapes, shapes.axes_of(classes[0]), shapes.axes_of(classes[1])).await;
        let cost = coordinates.map.entries().count() + 100;
        let members: Vec<Vec<usize>> = classes.iter().map(|&class| data.members(class)).collect();
        let mut points = vec![Vec::new(); data.len()];
        for &row in members.iter().flatten() {
            let mut offset = data.x(row).to_vec();
            add_scaled(&mut offset, -1.0, data.x(0));
            points[row] = coordinates.map.apply(&offset);
            pace::spend(cost).await;
        }
        Self { coordinates, points, members }
    }

    /// The ε at which the points in two rows touch, if that is below `best`.
    pub fn touching(&self, row: usize, other: usize, best: f64) -> f64 {
        let gap = self.points[row].iter().zip(&self.points[other]).map(|(x, other)| x - other);
        best.min(self.coordinates.touching(gap, best))
    }
}

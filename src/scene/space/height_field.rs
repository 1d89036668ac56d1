//! A surface that has one height over each place of the floor.

use super::camera::{Camera, Place};
use crate::geometry::{Point, Rect, point};

/// Heights over the corners of equal cells.
pub struct HeightField {
    cells: usize,
    /// Row by row.
    corners: Vec<Place>,
}

impl HeightField {
    /// The places that need a height, with so many cells each way.
    pub fn places(floor: Rect, cells: usize) -> Vec<Point> {
        let share = |step: usize| floor.min.towards(floor.max, step as f64 / cells as f64);
        (0..=cells)
            .flat_map(|row| (0..=cells).map(move |column| point(share(column).x, share(row).y)))
            .collect()
    }

    pub fn new(places: &[Point], heights: impl IntoIterator<Item = f64>) -> Self {
        let corners = places.iter().zip(heights).map(|(place, height)| [place.x, place.y, height]).collect();
        Self { cells: places.len().isqrt() - 1, corners }
    }

    fn corner(&self, column: usize, row: usize) -> Place {
        self.corners[row * (self.cells + 1) + column]
    }

    /// Where a cell's four corners stand in the list of places.
    pub fn corners_of(&self, cell: usize) -> [usize; 4] {
        let first = cell + cell / self.cells;
        [first, first + 1, first + self.cells + 2, first + self.cells + 1]
    }

    /// Each cell's corners, with its place in the order of painting.
    pub fn cells(&self, camera: Camera) -> impl Iterator<Item = (Vec<Place>, f64)> {
        (0..self.cells * self.cells).map(move |cell| {
            let corners = self.corners_of(cell).map(|corner| self.corners[corner]);
            // However high it is, a cell can only hide those that are further back on the floor.
            (corners.to_vec(), camera.nearness([corners[0][0], corners[0][1], camera.ranges[2].0]))
        })
    }

    /// The four edges.
    pub fn rim(&self) -> Vec<Place> {
        let last = self.cells;
        let steps = 0..last;
        let places = (steps.clone().map(|step| (step, 0)))
            .chain(steps.clone().map(|step| (last, step)))
            .chain(steps.clone().map(|step| (last - step, last)))
            .chain((0..=last).map(|step| (0, last - step)));
        places.map(|(column, row)| self.corner(column, row)).collect()
    }
}

pub fn mean_height(corners: &[Place]) -> f64 {
    corners.iter().map(|corner| corner[2]).sum::<f64>() / corners.len() as f64
}

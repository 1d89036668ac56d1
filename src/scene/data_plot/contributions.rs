//! Each point's contribution to the loss, as a square of that area.

use super::{DataPlot, Shown};
use crate::experiment::Overlay;
use crate::geometry::Rect;
use crate::math::extent;
use crate::scene::Ink;
use crate::scene::marks::radius;

const MOST_SQUARES: usize = 300;
/// As shares of the plot's shorter side: the square of a contribution of 1, and the largest square of all.
const UNIT_SIDE: f64 = 0.105;
const LARGEST_SIDE: f64 = 0.5;

impl DataPlot<'_> {
    /// Figures of one size share one scale, so that they can be compared, until a square would not fit. Returns
    /// the squares that are small enough for a label to hide.
    pub(super) fn contributions(&mut self, Shown { run, snapshot, .. }: Shown) -> Vec<Rect> {
        let points = &run.setup.points;
        let (lowest, highest) = extent(points.numbers());
        if lowest <= highest && points.features() == 1 && self.shows(Overlay::Residuals) {
            // The residuals' own squares are these areas already.
            return vec![];
        }
        let area = self.frame.area;
        let room = area.width().min(area.height());
        // The targets of two classes are 2 apart.
        let typical_error = if highest > lowest { 0.5 * (highest - lowest) } else { 1.0 };
        let usual = UNIT_SIDE * room / typical_error * radius(points.len()) / radius(1);
        let largest_error = extent(snapshot.contributions.iter().copied()).1.sqrt();
        let unit = usual.min(LARGEST_SIDE * room / largest_error);

        let stands_out = |&row: &usize| 4.0 * snapshot.contributions[row].sqrt() > 3.0 * largest_error;
        let mut rows: Vec<usize> = (0..points.len()).filter(stands_out).take(10).collect();
        rows.extend(points.sample(MOST_SQUARES));
        rows.sort_unstable();
        rows.dedup();
        let mut small = Vec::new();
        for row in rows {
            let at = self.marks[row].at;
            let side = unit * snapshot.contributions[row].sqrt();
            // A square leans away from an edge that would cut it.
            let width = if at.x - side < area.min.x { side } else { -side };
            let height = if at.y - side < area.min.y { side } else { -side };
            let square = vec![at, at.moved(width, 0.0), at.moved(width, height), at.moved(0.0, height)];
            let ink = Ink::of_class(self.marks[row].class);
            self.scene.outline(&square, ink.faded(0.8), 1.0, None);
            self.scene.fill(square, ink.faded(0.28));
            let room = Rect::around(at.moved(0.5 * width, 0.5 * height), 0.5 * side, 0.5 * side);
            small.extend((side < 2.0 * UNIT_SIDE * area.height()).then_some(room));
        }
        small
    }
}

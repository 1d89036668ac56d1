//! A piece of a neighbourhood. Places are written x + A·v, so a neighbourhood of size ε is ‖v‖ ≤ ε.

use crate::math::length;
use crate::model::Norm;

/// A box of v: the lowest and highest value of each coordinate.
pub type Cell = Vec<(f64, f64)>;

/// The v with ‖v‖ ≤ `radius`, or those of them that lie in a cell.
#[derive(Clone, Copy)]
pub struct Region<'a> {
    pub norm: Norm,
    pub radius: f64,
    pub cell: Option<&'a [(f64, f64)]>,
}

impl<'a> Region<'a> {
    /// All of a neighbourhood that lies within some `limits`. Empty limits leave it whole.
    pub fn within(limits: &'a [(f64, f64)], norm: Norm, radius: f64) -> Self {
        Self { norm, radius, cell: Some(limits).filter(|limits| !limits.is_empty()) }
    }

    /// The smallest cell that holds it.
    pub fn enclosing_cell(self, features: usize) -> Cell {
        let side = |i: usize| self.cell.map_or((f64::NEG_INFINITY, f64::INFINITY), |cell| cell[i]);
        (0..features).map(side).map(|(low, high)| (low.max(-self.radius), high.min(self.radius))).collect()
    }

    /// Bounds on slopes·v. The lower one is infinite if the region is empty.
    pub fn range(self, slopes: &[f64]) -> (f64, f64) {
        let Self { norm, radius, cell } = self;
        let Some(cell) = cell else {
            let half_width = radius * norm.dual(slopes);
            return (-half_width, half_width);
        };
        let mut lowest = 0.0;
        let mut highest = 0.0;
        for (&slope, &(from, to)) in slopes.iter().zip(cell) {
            let from = if from > -radius { from } else { -radius };
            let to = if to < radius { to } else { radius };
            if from > to {
                return (f64::INFINITY, f64::NEG_INFINITY);
            }
            lowest += slope * if slope > 0.0 { from } else { to };
            highest += slope * if slope > 0.0 { to } else { from };
        }
        let on_ball = if norm == Norm::L2 { radius * length(slopes) } else { f64::INFINITY };
        (lowest.max(-on_ball), highest.min(on_ball))
    }

    /// The v that is closest to going straight down the slopes to the rim.
    pub fn downhill(self, slopes: &[f64]) -> Vec<f64> {
        let mut v: Vec<f64> = self.norm.steepest(slopes).iter().map(|u| -self.radius * u).collect();
        for (v, &(low, high)) in v.iter_mut().zip(self.cell.unwrap_or_default()) {
            *v = v.max(low).min(high);
        }
        v
    }
}

/// The two halves of a cell, cut across its widest side.
pub fn halves(mut cell: Cell) -> [Cell; 2] {
    let width = |i: usize| cell[i].1 - cell[i].0;
    let widest = (1..cell.len()).fold(0, |widest, i| if width(i) > width(widest) { i } else { widest });
    let middle = 0.5 * (cell[widest].0 + cell[widest].1);
    let mut upper = cell.clone();
    cell[widest].1 = middle;
    upper[widest].0 = middle;
    [cell, upper]
}

/// The norm of the cell's nearest point.
pub fn nearest(cell: &[(f64, f64)], norm: Norm) -> f64 {
    norm.of(&cell.iter().map(|&(low, high)| low.max(-high).max(0.0)).collect::<Vec<_>>())
}

/// A cell waiting in a `BinaryHeap`, which hands out the lowest `bound` first.
pub struct Waiting {
    pub bound: f64,
    pub cell: Cell,
}

impl Ord for Waiting {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        other.bound.total_cmp(&self.bound)
    }
}

impl PartialOrd for Waiting {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Waiting {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Waiting {}

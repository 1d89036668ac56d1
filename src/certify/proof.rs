//! Proves that whole neighbourhoods lie on the right side, by branch and bound.
//!
//! A neighbourhood is cut into cells, and the nearest cell not yet proved safe is always examined
//! first. So wherever the search stops, everything nearer than that cell has been proved.

use super::bounds::{Bounder, Waiting, downhill, halves, lowest, nearest};
use crate::data::Dataset;
use crate::math::{add_scaled, ascending, bisect};
use crate::model::linearised::Linearised;
use crate::model::{Neighbourhoods, Network};
use crate::pace;
use schemars::JsonSchema;
use serde::Serialize;
use std::collections::BinaryHeap;

/// The search ends when the proof is within this share of a counter-example.
const PRECISION: f64 = 1e-3;
/// Caps on the cells that one point may use, and on the work of all points together.
const CELLS_PER_POINT: usize = 9000;
const WORK: usize = 600_000_000;

/// A place in a point's neighbourhood that the network gets wrong.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct CounterExample {
    pub row: usize,
    pub place: Vec<f64>,
    /// The ε at which the neighbourhood reaches it.
    pub epsilon: f64,
}

#[derive(Clone, Debug)]
pub struct Certificate {
    /// Every neighbourhood smaller than this is on its own side.
    pub epsilon: f64,
    pub counter_example: Option<CounterExample>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Safe,
    Crosses,
    Undecided,
}

pub struct Prover<'a> {
    network: &'a Network,
    shapes: &'a Neighbourhoods,
    data: &'a Dataset,
    bounder: Bounder<'a>,
    cells_left: usize,
}

impl<'a> Prover<'a> {
    pub fn new(network: &'a Network, shapes: &'a Neighbourhoods, data: &'a Dataset) -> Self {
        let bounder = Bounder::new(network, shapes.norm);
        // In many dimensions halving a cell gains next to nothing.
        let work = if data.features() > 6 { WORK / 50 } else { WORK };
        Self { network, shapes, data, cells_left: work / bounder.cost(), bounder }
    }

    /// The largest ε up to `limit` that can be proved for all points. Points with small `claims` go
    /// first. The search gives up, with the certificate 0, once it cannot beat `to_beat`.
    pub async fn certify(mut self, claims: &[f64], limit: f64, to_beat: f64) -> Certificate {
        let mut all = Certificate { epsilon: limit, counter_example: None };
        for row in ascending(claims) {
            let own = self.reach(row, all.epsilon, CELLS_PER_POINT.min(self.cells_left), to_beat).await;
            all.epsilon = all.epsilon.min(own.epsilon);
            all.counter_example = own.counter_example.or(all.counter_example);
            if all.epsilon <= to_beat {
                return Certificate { epsilon: 0.0, ..all };
            }
        }
        all
    }

    /// Whether each point's neighbourhood of size `epsilon` is on its side.
    pub async fn verdicts(mut self, epsilon: f64) -> Vec<Verdict> {
        let cells = (self.cells_left / self.data.len().max(1)).min(CELLS_PER_POINT);
        let mut verdicts = Vec::with_capacity(self.data.len());
        for row in 0..self.data.len() {
            let own = self.reach(row, epsilon, cells, epsilon).await;
            verdicts.push(match own.counter_example {
                Some(_) => Verdict::Crosses,
                None if own.epsilon >= epsilon => Verdict::Safe,
                None => Verdict::Undecided,
            });
        }
        verdicts
    }

    /// How far, up to `limit`, one point's neighbourhood can be proved safe with `cells` cells. A
    /// counter-example within `to_beat` ends the search.
    async fn reach(&mut self, row: usize, limit: f64, cells: usize, to_beat: f64) -> Certificate {
        pace::spend(self.bounder.cost()).await;
        if self.safe_at_once(row, limit) {
            return Certificate { epsilon: limit, counter_example: None };
        }
        pace::spend(25 * self.network.architecture.cost()).await;
        let (x, class, norm) = (self.data.x(row), self.data.class(row), self.shapes.norm);
        let mut found = self.descend(row, limit);
        let mut queue = BinaryHeap::from([Waiting { bound: 0.0, cell: vec![(-limit, limit); x.len()] }]);
        for used in 0.. {
            let radius = found.as_ref().map_or(limit, |found| found.epsilon);
            let enough = if found.is_some() { radius * (1.0 - PRECISION) } else { limit };
            let Waiting { bound, mut cell } = queue.pop().unwrap_or(Waiting { bound: enough, cell: vec![] });
            if bound >= enough || (found.is_some() && radius <= to_beat) {
                return Certificate { epsilon: bound.min(enough), counter_example: found };
            }
            if used >= cells {
                pace::spend(12 * self.bounder.cost()).await;
                let steps = if to_beat < limit { 12 } else { 0 };
                let (epsilon, _) = bisect(bound, radius, steps, |size| self.safe_at_once(row, size));
                return Certificate { epsilon, counter_example: found };
            }
            self.cells_left = self.cells_left.saturating_sub(1);
            pace::spend(self.bounder.cost()).await;

            cell.iter_mut().for_each(|side| *side = (side.0.max(-radius), side.1.min(radius)));
            let planes = self.bounder.planes(x, self.shapes.axes_of(class), &cell, radius);
            let lead = |size: f64| class * planes.constant + lowest(planes.slopes, class, &cell, norm, size);
            if lead(enough) > planes.error {
                continue;
            }
            let (safe, _) = bisect(bound, enough, 12, |size| lead(size) > planes.error);
            if lead(radius) < -planes.error {
                let (_, wrong) = bisect(safe, radius, 12, |size| lead(size) >= -planes.error);
                let v = downhill(planes.slopes, class, &cell, norm, wrong);
                found = self.counter_example(row, &v).filter(|new| new.epsilon < radius).or(found);
            }
            for cell in halves(cell) {
                queue.push(Waiting { bound: nearest(&cell, norm).max(safe), cell });
            }
        }
        unreachable!("the cap on cells ends the search")
    }

    /// Whether the whole neighbourhood passes as a single cell.
    fn safe_at_once(&mut self, row: usize, size: f64) -> bool {
        let (x, class) = (self.data.x(row), self.data.class(row));
        let cell = vec![(-size, size); x.len()];
        let planes = self.bounder.planes(x, self.shapes.axes_of(class), &cell, size);
        class * planes.constant + lowest(planes.slopes, class, &cell, self.shapes.norm, size) > planes.error
    }

    fn counter_example(&self, row: usize, v: &[f64]) -> Option<CounterExample> {
        let class = self.data.class(row);
        let place = self.shapes.place(self.data.x(row), class, v);
        let wrong = class * self.network.output(&place) <= 0.0;
        wrong.then(|| CounterExample { row, place, epsilon: self.shapes.norm.of(v) })
    }

    /// A quick look for a counter-example: slide downhill along the rim, then back to the boundary.
    fn descend(&self, row: usize, radius: f64) -> Option<CounterExample> {
        let (x, class, norm) = (self.data.x(row), self.data.class(row), self.shapes.norm);
        let mut v = vec![0.0; x.len()];
        for attempt in 0..4 {
            let place = self.shapes.place(x, class, &v);
            let here = Linearised::new(self.network, &place, self.shapes.axes_of(class), norm);
            if class * here.forward.y <= 0.0 {
                let at =
                    |share: f64| self.counter_example(row, &v.iter().map(|v| share * v).collect::<Vec<_>>());
                let steps = if attempt == 0 { 0 } else { 12 };
                return at(bisect(0.0, 1.0, steps, |share| at(share).is_none()).1);
            }
            add_scaled(&mut v, -class * radius, &norm.steepest(&here.q));
            let shrink = (radius * (1.0 - 1e-12) / norm.of(&v)).min(1.0);
            v.iter_mut().for_each(|v| *v *= shrink);
        }
        None
    }
}

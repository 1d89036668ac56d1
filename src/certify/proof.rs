//! Proves that whole neighbourhoods lie on the right side, by branch and bound.
//!
//! A neighbourhood is cut into cells, and the nearest cell not yet proved safe is always examined
//! first. So wherever the search stops, everything nearer than that cell has been proved.

use super::bounds::{Bounder, Waiting, downhill, halves, lowest, nearest};
use crate::data::Dataset;
use crate::math::{Matrix, add_scaled, ascending, bisect};
use crate::model::head::margin_network;
use crate::model::linearised::Linearised;
use crate::model::{Architecture, Neighbourhoods, Network, Norm};
use crate::pace;
use schemars::JsonSchema;
use serde::Serialize;
use std::collections::BinaryHeap;

/// The search ends when the proof is within this share of a counter-example.
const PRECISION: f64 = 1e-3;
const CELLS_PER_POINT: usize = 9000;
const BISECTIONS: usize = 12;

/// How many cells all points may use together. Saved certificates depend on it.
fn cell_budget(architecture: &Architecture) -> usize {
    let neurons: usize = architecture.layers.iter().map(|layer| layer.neurons + 2).sum();
    let work_per_cell = (architecture.features + 3) * architecture.weight_count() + 90 * neurons;
    // In many dimensions halving a cell gains next to nothing.
    let work = if architecture.features > 6 { 12_000_000 } else { 600_000_000 };
    work / work_per_cell
}

/// A place in a point's neighbourhood that the network gets wrong.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct CounterExample {
    pub row: usize,
    pub place: Vec<f64>,
    /// The ε at which the neighbourhood reaches it.
    pub epsilon: f64,
}

/// What is known about the size at which a neighbourhood first reaches the wrong side.
#[derive(Clone, Debug)]
pub struct Bracket {
    /// Every smaller neighbourhood is on its own side. This is never above the refuted size.
    pub proved: f64,
    pub refuted: Option<CounterExample>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Safe,
    Crosses,
    Undecided,
}

pub struct Prover<'a> {
    shapes: &'a Neighbourhoods,
    data: &'a Dataset,
    /// For each class, bounds on the margin that must stay above zero.
    margins: Vec<Bounder>,
    cells_left: usize,
}

impl<'a> Prover<'a> {
    pub fn new(network: &Network, shapes: &'a Neighbourhoods, data: &'a Dataset) -> Self {
        let bounder = |class| Bounder::new(margin_network(network, class), shapes.norm);
        let margins = data.task().classes().map(bounder).collect();
        Self { shapes, data, margins, cells_left: cell_budget(&network.architecture) }
    }

    /// The bracket, up to `limit`, for all points together. Points with small `claims` go first. The search
    /// gives up, with 0 proved, once it cannot beat `to_beat`.
    pub async fn certify(mut self, claims: &[f64], limit: f64, to_beat: f64) -> Bracket {
        let mut all = Bracket { proved: limit, refuted: None };
        for row in ascending(claims) {
            let cells = CELLS_PER_POINT.min(self.cells_left);
            let mut search = self.search(row, cells);
            let own = search.bracket(all.proved, to_beat).await;
            let used = cells - search.cells_left;
            self.cells_left -= used;
            all = Bracket { proved: all.proved.min(own.proved), refuted: own.refuted.or(all.refuted) };
            if all.proved <= to_beat {
                return Bracket { proved: 0.0, ..all };
            }
        }
        all
    }

    /// Whether each point's neighbourhood of size `epsilon` is on its side.
    pub async fn verdicts(mut self, epsilon: f64) -> Vec<Verdict> {
        let cells = (self.cells_left / self.data.len().max(1)).min(CELLS_PER_POINT);
        let mut verdicts = Vec::with_capacity(self.data.len());
        for row in 0..self.data.len() {
            let own = self.search(row, cells).bracket(epsilon, epsilon).await;
            verdicts.push(match own.refuted {
                Some(_) => Verdict::Crosses,
                None if own.proved >= epsilon => Verdict::Safe,
                None => Verdict::Undecided,
            });
        }
        verdicts
    }

    fn search(&mut self, row: usize, cells_left: usize) -> Search<'_> {
        let class = self.data.class(row);
        Search {
            row,
            x: self.data.x(row),
            axes: self.shapes.axes_of(class),
            norm: self.shapes.norm,
            margin: &mut self.margins[class.0],
            cells_left,
        }
    }
}

/// The search of one point's neighbourhood for a place where the margin is 0 or less.
struct Search<'a> {
    row: usize,
    x: &'a [f64],
    axes: &'a Matrix,
    norm: Norm,
    margin: &'a mut Bounder,
    cells_left: usize,
}

impl Search<'_> {
    /// Narrows the bracket, up to `limit`. A counter-example within `to_beat` ends the search.
    async fn bracket(&mut self, limit: f64, to_beat: f64) -> Bracket {
        pace::spend(self.margin.cost()).await;
        if self.safe_at_once(limit) {
            return Bracket { proved: limit, refuted: None };
        }
        pace::spend(25 * self.margin.network().architecture.cost()).await;
        let mut bracket = Bracket { proved: 0.0, refuted: self.descend(limit) };
        let mut queue = BinaryHeap::from([Waiting { bound: 0.0, cell: vec![(-limit, limit); self.x.len()] }]);
        loop {
            let upper = bracket.refuted.as_ref().map_or(limit, |found| found.epsilon);
            let goal = if bracket.refuted.is_some() { upper * (1.0 - PRECISION) } else { limit };
            let Some(open) = queue.pop().filter(|open| open.bound < goal) else {
                return Bracket { proved: goal, ..bracket };
            };
            bracket.proved = open.bound;
            if bracket.refuted.is_some() && upper <= to_beat {
                return bracket;
            }
            if self.cells_left == 0 {
                pace::spend(BISECTIONS * self.margin.cost()).await;
                let steps = if to_beat < limit { BISECTIONS } else { 0 };
                let (proved, _) = bisect(bracket.proved, upper, steps, |size| self.safe_at_once(size));
                return Bracket { proved, ..bracket };
            }
            self.cells_left -= 1;
            pace::spend(self.margin.cost()).await;
            let found = self.examine(open, goal, upper, &mut queue);
            bracket.refuted = found.filter(|found| found.epsilon < upper).or(bracket.refuted);
        }
    }

    /// Proves a cell safe out to `goal`, or queues its halves. May find a counter-example within `upper`.
    fn examine(
        &mut self,
        Waiting { bound, mut cell }: Waiting,
        goal: f64,
        upper: f64,
        queue: &mut BinaryHeap<Waiting>,
    ) -> Option<CounterExample> {
        let norm = self.norm;
        cell.iter_mut().for_each(|side| *side = (side.0.max(-upper), side.1.min(upper)));
        let planes = self.margin.planes(self.x, self.axes, &cell, upper);
        let least = |size: f64| planes.constant + lowest(planes.slopes, 1.0, &cell, norm, size);
        if least(goal) > planes.error {
            return None;
        }
        let (safe, _) = bisect(bound, goal, BISECTIONS, |size| least(size) > planes.error);
        let suspect = (least(upper) < -planes.error).then(|| {
            let (_, wrong) = bisect(safe, upper, BISECTIONS, |size| least(size) >= -planes.error);
            downhill(planes.slopes, 1.0, &cell, norm, wrong)
        });
        queue.extend(halves(cell).map(|cell| Waiting { bound: nearest(&cell, norm).max(safe), cell }));
        self.counter_example(&suspect?)
    }

    /// Whether the whole neighbourhood passes as a single cell.
    fn safe_at_once(&mut self, size: f64) -> bool {
        let cell = vec![(-size, size); self.x.len()];
        let planes = self.margin.planes(self.x, self.axes, &cell, size);
        planes.constant + lowest(planes.slopes, 1.0, &cell, self.norm, size) > planes.error
    }

    /// x + A·v
    fn place(&self, v: &[f64]) -> Vec<f64> {
        let mut place = self.axes.apply(v);
        add_scaled(&mut place, 1.0, self.x);
        place
    }

    fn counter_example(&self, v: &[f64]) -> Option<CounterExample> {
        let place = self.place(v);
        let wrong = self.margin.network().output(&place) <= 0.0;
        wrong.then(|| CounterExample { row: self.row, place, epsilon: self.norm.of(v) })
    }

    /// A quick look for a counter-example: slide downhill along the rim, then back to the boundary.
    fn descend(&self, radius: f64) -> Option<CounterExample> {
        let mut v = vec![0.0; self.x.len()];
        for attempt in 0..4 {
            let here = Linearised::new(self.margin.network(), &self.place(&v), self.axes, self.norm);
            if here.forward.y() <= 0.0 {
                let at = |share: f64| self.counter_example(&v.iter().map(|v| share * v).collect::<Vec<_>>());
                let steps = if attempt == 0 { 0 } else { BISECTIONS };
                return at(bisect(0.0, 1.0, steps, |share| at(share).is_none()).1);
            }
            add_scaled(&mut v, -radius, &self.norm.steepest(&here.q));
            let shrink = (radius * (1.0 - 1e-12) / self.norm.of(&v)).min(1.0);
            v.iter_mut().for_each(|v| *v *= shrink);
        }
        None
    }
}

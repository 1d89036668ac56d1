//! Narrows down the size at which one margin of one neighbourhood first reaches zero.

use super::attack::Attack;
use super::bounds::{Bounder, MarginNeuron};
use super::linear::{Finding, LinearBounds};
use super::region::{Region, Waiting, halves, nearest};
use crate::math::bisect;
use crate::pace;
use std::collections::BinaryHeap;

/// The search ends when the proof is within this share of a counter-example.
pub const PRECISION: f64 = 1e-3;
/// With more features, halving a cell gains next to nothing.
const FEW_FEATURES: usize = 6;
const BISECTIONS: usize = 12;
const MOST_CELLS: usize = 9000;
const MOST_BRANCHES: usize = 400;
/// Of a gradient search. In few dimensions the cells find what it misses.
const STEPS: usize = 24;
const STEPS_BEFORE_CELLS: usize = 3;

/// The work that may still go into cutting, in multiplications. Without any, each bound is still tuned.
#[derive(Clone, Copy, Default)]
pub struct Budget {
    pub cells: usize,
    pub branches: usize,
}

pub struct Narrowing<'a, 'b> {
    pub bounder: &'a mut Bounder<'b>,
    pub margin: &'a MarginNeuron,
    pub budget: &'a mut Budget,
    /// Every smaller neighbourhood is safe.
    pub proved: f64,
    /// The nearest v that is known to be wrong. It is never nearer than `proved`.
    pub wrong: Option<Vec<f64>>,
}

impl Narrowing<'_, '_> {
    /// Proves as much as it can up to `limit`. It gives up once it cannot get beyond `to_beat`, so where that is
    /// `limit` itself, it only gives a verdict on that size.
    pub async fn narrow(&mut self, limit: f64, to_beat: f64) {
        let has_cells = self.bounder.x().len() <= FEW_FEATURES && self.budget.cells > 0;
        let attack = self.attack(if has_cells { STEPS_BEFORE_CELLS } else { STEPS });
        if let Some(wrong) = attack.within(limit, vec![0.0; self.bounder.x().len()]).await {
            self.wrong = Some(if to_beat < limit { attack.back_to_boundary(wrong).await } else { wrong });
        }
        let is_open = |search: &Self| search.proved < search.goal(limit) && !search.is_beaten(to_beat);
        if has_cells && is_open(self) {
            self.cut_into_cells(limit, to_beat).await;
        }
        if is_open(self) && self.fails_at(self.goal(limit)).await && to_beat < limit {
            self.bisect(limit, to_beat).await;
        }
    }

    /// Brings a counter-example within `limit` as near as a gradient search can.
    pub async fn refute(&mut self, limit: f64) {
        let attack = self.attack(STEPS);
        if let Some(wrong) = attack.within(limit, vec![0.0; self.bounder.x().len()]).await {
            let nearest = attack.nearest(wrong, self.proved).await;
            self.note(nearest);
        }
    }

    fn attack(&self, steps: usize) -> Attack<'_> {
        Attack { bounder: self.bounder, margin: self.margin, steps }
    }

    fn upper(&self, limit: f64) -> f64 {
        self.wrong.as_ref().map_or(limit, |v| self.bounder.norm.of(v))
    }

    /// The size whose proof ends the search.
    fn goal(&self, limit: f64) -> f64 {
        if self.wrong.is_some() { self.upper(limit) * (1.0 - PRECISION) } else { limit }
    }

    fn is_beaten(&self, to_beat: f64) -> bool {
        self.upper(f64::INFINITY) <= to_beat
    }

    fn note(&mut self, wrong: Vec<f64>) {
        if self.bounder.norm.of(&wrong) < self.upper(f64::INFINITY) {
            self.wrong = Some(wrong);
        }
    }

    async fn bisect(&mut self, limit: f64, to_beat: f64) {
        if to_beat > self.proved && self.fails_at(to_beat).await {
            return;
        }
        let mut failed = self.goal(limit);
        // Until something is proved the size falls fast, since the answer may be tiny beside the limit.
        let mut shrinking = 0.9;
        while self.proved < failed * (1.0 - PRECISION) && failed > 1e-12 * limit {
            let size = if self.proved > 0.0 { (self.proved * failed).sqrt() } else { shrinking * failed };
            shrinking = (shrinking * shrinking).max(0.01);
            if self.fails_at(size).await {
                failed = size.min(self.goal(limit));
            }
        }
    }

    /// Tries linear bounds on the whole neighbourhood of one size, and notes a proof or a counter-example.
    async fn fails_at(&mut self, size: f64) -> bool {
        self.bounder.follow_whole(size);
        pace::spend(self.bounder.cost()).await;
        let is_proved = self.bounder.lowest_by_intervals(self.margin) > 0.0;
        if !is_proved {
            // One proof may take a share of what is left, so that later ones get something too.
            let affordable = self.budget.branches / (4 * 30 * self.bounder.network.architecture.cost());
            let bounds = LinearBounds {
                bounder: self.bounder,
                margin: self.margin,
                region: self.bounder.region(size),
            };
            let (finding, work) = bounds.prove(affordable.min(MOST_BRANCHES)).await;
            self.budget.branches = self.budget.branches.saturating_sub(work);
            if let Finding::Doubt(suspect) = finding {
                if let Some(wrong) = self.attack(STEPS / 2).within(size, suspect).await {
                    self.note(wrong);
                }
                return true;
            }
        }
        self.proved = self.proved.max(size);
        false
    }

    /// Branch and bound. The nearest cell that is not yet safe always goes first, so wherever this stops,
    /// everything nearer than that cell has been proved.
    async fn cut_into_cells(&mut self, limit: f64, to_beat: f64) {
        let whole = self.bounder.region(limit).enclosing_cell(self.bounder.x().len());
        let mut queue = BinaryHeap::from([Waiting { bound: 0.0, cell: whole }]);
        for _ in 0..MOST_CELLS {
            let goal = self.goal(limit);
            let Some(open) = queue.pop().filter(|open| open.bound < goal) else {
                self.proved = goal;
                return;
            };
            self.proved = open.bound;
            if self.is_beaten(to_beat) || self.budget.cells == 0 {
                return;
            }
            self.budget.cells = self.budget.cells.saturating_sub(self.bounder.cost());
            pace::spend(self.bounder.cost()).await;
            self.examine(open, limit, &mut queue);
        }
    }

    /// Proves a cell safe out to the goal, or queues its halves. May find a counter-example.
    fn examine(&mut self, Waiting { bound, mut cell }: Waiting, limit: f64, queue: &mut BinaryHeap<Waiting>) {
        let norm = self.bounder.norm;
        let goal = self.goal(limit);
        let upper = self.upper(limit);
        cell.iter_mut().for_each(|side| *side = (side.0.max(-upper), side.1.min(upper)));
        let out_to = |radius: f64| Region { norm, radius, cell: Some(&cell) };
        self.bounder.follow(out_to(upper));
        let planes = self.bounder.planes(self.margin);
        let least = |size: f64| planes.range(out_to(size)).0;
        if least(goal) > 0.0 || self.bounder.lowest_by_intervals(self.margin) > 0.0 {
            return;
        }
        let (safe, _) = bisect(bound, goal, BISECTIONS, |size| least(size) > 0.0);
        // Where even the upper plane is below zero, the network must be wrong.
        let may_be_right = |size: f64| least(size) + 2.0 * planes.error >= 0.0;
        if !may_be_right(upper) {
            let (_, size) = bisect(safe, upper, BISECTIONS, may_be_right);
            let suspect = out_to(size).downhill(&planes.slopes);
            if norm.of(&suspect) < upper && self.bounder.margin_at(self.margin, &suspect) <= 0.0 {
                self.note(suspect);
            }
        }
        queue.extend(halves(cell).map(|cell| Waiting { bound: nearest(&cell, norm).max(safe), cell }));
    }
}

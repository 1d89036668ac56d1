//! The certified method's loss in few dimensions. Every point has three adversarial examples: places in its
//! neighbourhood that keep sliding towards the wrong side. The network is trained to get all four right.

use super::goal::Separation;
use super::store::{Rows, TileStore};
use super::tile::{Tile, length};
use crate::math::lanes::Lanes;
use crate::math::{Random, uniform};
use crate::model::Norm;

pub const EXAMPLES_PER_POINT: usize = 3;

/// Room to work in. Places are kept as u, with ‖u‖ ≤ 1.
pub struct Adversary {
    places: Vec<Lanes>,
    other: Vec<Lanes>,
}

impl Adversary {
    pub fn new(features: usize) -> Self {
        Self { places: vec![Lanes::ZERO; EXAMPLES_PER_POINT * features], other: vec![Lanes::ZERO; features] }
    }

    /// Σ max(0, δ − margin)² over each point and its adversarial examples.
    pub fn loss(
        &mut self,
        tile: &mut Tile,
        goal: &Separation,
        weights: &[f32],
        size: f32,
        kept: &TileStore,
        rows: Rows,
    ) -> Lanes {
        kept.read(rows, &mut self.places);
        let mut shortfall = shortfall_here(tile, goal, weights).at_least(0.0);
        let mut loss = shortfall * shortfall;
        for u in self.places.chunks_exact(self.other.len()) {
            tile.place(u, size);
            shortfall = shortfall_here(tile, goal, weights).at_least(0.0);
            loss += shortfall * shortfall;
        }
        loss
    }

    /// Adds the gradient of that loss to the kernel, and moves the examples. Returns their smallest margin.
    pub fn learn(
        &mut self,
        tile: &mut Tile,
        goal: &Separation,
        weights: &[f32],
        size: f32,
        (kept, rows): (&mut TileStore, Rows),
        random: &mut Random,
    ) -> Lanes {
        let norm = goal.shapes.norm;
        let features = self.other.len();
        let push = tile.weight() * -2.0;
        kept.read(rows, &mut self.places);

        let at_centre = shortfall_here(tile, goal, weights);
        if (at_centre * tile.weight()).any_positive() {
            tile.learn_margin(weights, at_centre.at_least(0.0) * push);
        }

        let mut shortfalls = [Lanes::ZERO; EXAMPLES_PER_POINT];
        for (u, shortfall) in self.places.chunks_exact_mut(features).zip(&mut shortfalls) {
            tile.place(u, size);
            *shortfall = shortfall_here(tile, goal, weights);
            tile.steepest(weights, norm, &mut self.other);
            if (*shortfall * tile.weight()).any_positive() {
                tile.kernel.rescale(shortfall.at_least(0.0) * push);
                tile.kernel.accumulate();
            }
            let step = if norm == Norm::L2 { -0.2 } else { -0.1 };
            for (u, &uphill) in u.iter_mut().zip(&self.other) {
                *u += uphill * step;
            }
            pull_inside(u, norm);
        }

        // Sliding only finds the nearest dip, so a random place on the rim may replace the safest example.
        for u in &mut self.other {
            *u = Lanes::from_fn(|_| uniform(random) as f32) * if norm == Norm::L2 { 1e4 } else { 3.0 };
        }
        pull_inside(&mut self.other, norm);
        tile.place(&self.other, size);
        let newcomer = shortfall_here(tile, goal, weights);
        let safest =
            shortfalls.into_iter().fold(newcomer, |least, own| (least - own).if_positive(own, least));
        let mut unplaced = (newcomer - safest).if_positive(Lanes::ONE, Lanes::ZERO);
        for (u, shortfall) in self.places.chunks_exact_mut(features).zip(shortfalls) {
            let replaced = (shortfall - safest).if_positive(Lanes::ZERO, unplaced);
            unplaced = unplaced - replaced;
            u.iter_mut().zip(&self.other).for_each(|(u, &new)| *u = replaced.if_positive(new, *u));
        }
        kept.write(rows, &self.places);
        let margins = shortfalls.map(|shortfall| Lanes::all(goal.delta as f32) - shortfall);
        margins.into_iter().fold(margins[0], Lanes::min)
    }
}

/// δ minus the smallest margin, where the kernel now is.
fn shortfall_here(tile: &mut Tile, goal: &Separation, weights: &[f32]) -> Lanes {
    tile.kernel.forward(weights);
    tile.face_closest();
    Lanes::all(goal.delta as f32) - tile.margin()
}

fn pull_inside(u: &mut [Lanes], norm: Norm) {
    let excess = length(u).at_least(1.0);
    for u in u {
        *u = if norm == Norm::L2 { *u / excess } else { u.within(1.0) };
    }
}

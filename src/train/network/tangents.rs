//! The paper's loss: H = Σ max(0, δ − margin + ε·ρ)², over a point's margins.

use super::goal::Separation;
use super::tile::Tile;
use crate::math::lanes::{LANES, Lanes};

/// Room for the steepest direction.
pub struct Tangents {
    direction: Vec<Lanes>,
}

impl Tangents {
    pub fn new(features: usize) -> Self {
        Self { direction: vec![Lanes::ZERO; features] }
    }

    /// Each point's H, and its smallest slack.
    pub fn loss(
        &mut self,
        tile: &mut Tile,
        goal: &Separation,
        weights: &[f32],
        size: f32,
    ) -> ([f64; LANES], Lanes) {
        let mut losses = [0.0; LANES];
        let mut smallest = Lanes::all(f32::MAX);
        self.go_forward(tile, weights);
        for rival in 0..tile.kernel.scores().len() {
            let slack =
                tile.face(rival).if_positive(self.slack(tile, goal, weights, size), Lanes::all(f32::MAX));
            smallest = smallest.min(slack);
            for (loss, &slack) in losses.iter_mut().zip(slack.values()) {
                let shortfall = goal.delta - f64::from(slack);
                *loss += shortfall.max(0.0) * shortfall;
            }
        }
        (losses, smallest)
    }

    /// Adds the gradient of H to the kernel.
    pub fn learn(&mut self, tile: &mut Tile, goal: &Separation, weights: &[f32], size: f32) {
        self.go_forward(tile, weights);
        for rival in 0..tile.kernel.scores().len() {
            let share = tile.face(rival) * tile.weight();
            let slack = self.slack(tile, goal, weights, size);
            let push = (Lanes::all(goal.delta as f32) - slack).at_least(0.0) * share * 2.0;
            tile.learn_with_tangent(weights, &self.direction, push * -1.0, push * size);
        }
    }

    fn go_forward(&self, tile: &mut Tile, weights: &[f32]) {
        tile.place(&self.direction, 0.0);
        tile.kernel.forward(weights);
    }

    /// margin − ε·ρ. Leaves the steepest direction in `self.direction`.
    fn slack(&mut self, tile: &mut Tile, goal: &Separation, weights: &[f32], size: f32) -> Lanes {
        tile.margin() - tile.steepest(weights, goal.shapes.norm, &mut self.direction) * size
    }
}

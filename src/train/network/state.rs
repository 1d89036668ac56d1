//! Everything that changes during a network's training. The next state depends on nothing else.

use super::adversary::EXAMPLES_PER_POINT;
use super::goal::{Separation, Technique};
use super::growth::Growth;
use super::optimiser::Weights;
use super::regime::Regime;
use super::search::Search;
use super::store::TileStore;
use crate::math::lanes::pack;
use crate::math::{Random, random};
use crate::model::Network;

/// The certified method slows down after this share of a run.
const SETTLING: f64 = 0.5;

#[derive(Clone)]
pub struct State {
    pub iteration: usize,
    pub weights: Weights,
    /// The weights in f64: the start as it was typed, and later too where the regime is exact.
    pub exact: Option<Vec<f64>>,
    pub search: Option<Search>,
    pub growth: Option<Growth>,
    pub random: Random,
    pub adversarial_examples: TileStore,
    /// The smallest that the certified method met in the last iteration: at an adversarial example, or as intervals
    /// bound it. Other methods do not use it.
    pub smallest_margin: f32,
}

impl State {
    pub fn start(regime: &Regime) -> Self {
        let weights = Weights::new(pack(&regime.start), regime.optimiser);
        let uses = |technique| regime.separation().filter(|goal| goal.technique == technique);
        let search = uses(Technique::Tangents).filter(|goal| goal.largest);
        let attacked_rows = uses(Technique::Adversary).map_or(0, |_| regime.examples.rows());
        Self {
            iteration: 0,
            search: search.map(|goal| {
                Search::new(goal.epsilon, regime.factor, regime.schedule.max_iterations, &weights)
            }),
            weights,
            exact: Some(regime.start.clone()),
            growth: regime
                .separation()
                .filter(|goal| goal.is_reviewed())
                .map(|goal| Growth::start(regime, goal)),
            random: random(regime.seed, 1),
            adversarial_examples: TileStore::new(
                attacked_rows,
                EXAMPLES_PER_POINT * regime.architecture.features,
            ),
            smallest_margin: 0.0,
        }
    }

    pub fn network(&self, regime: &Regime) -> Network {
        let trained =
            || self.weights.flat()[..regime.start.len()].iter().map(|&weight| f64::from(weight)).collect();
        Network {
            architecture: regime.architecture.clone(),
            weights: self.exact.clone().unwrap_or_else(trained),
        }
    }

    pub fn bytes(&self) -> usize {
        let copies = if self.search.is_some() { 6 } else { 3 };
        copies * size_of_val(self.weights.flat()) + self.adversarial_examples.bytes() + size_of::<Self>()
    }

    pub fn progress(&self, regime: &Regime) -> f64 {
        self.iteration as f64 / regime.schedule.max_iterations.max(1) as f64
    }

    /// The size that this iteration trains for.
    pub fn epsilon(&self, regime: &Regime, goal: &Separation) -> f64 {
        match (&self.search, self.growth) {
            (Some(search), _) => search.epsilon,
            (None, Some(growth)) if regime.schedule.max_iterations > 0 => {
                growth.size(goal.epsilon, self.progress(regime))
            }
            _ => goal.epsilon,
        }
    }

    /// That size as a multiple of the planned one.
    pub fn size(&self, regime: &Regime) -> f32 {
        regime
            .separation()
            .filter(|goal| goal.epsilon > 0.0)
            .map_or(0.0, |goal| self.epsilon(regime, goal) / goal.epsilon) as f32
    }

    pub fn learning_rate(&self, regime: &Regime) -> f64 {
        let settles = self.growth.is_some();
        let settled =
            if settles { ((self.progress(regime) - SETTLING) / (1.0 - SETTLING)).max(0.0) } else { 0.0 };
        regime.schedule.learning_rate * (1.0 - 0.95 * settled)
    }
}

//! One iteration of a network's training: a pass over the data, batch by batch.

use super::adversary::Adversary;
use super::bound::{Bound, Emphasis};
use super::goal::{Separation, Technique};
use super::regime::Regime;
use super::revival::Revival;
use super::state::State;
use super::store::Rows;
use super::tangents::Tangents;
use super::tile::Tile;
use crate::math::lanes::{LANES, Lanes, pack};
use crate::math::{position_of_largest, shuffle};
use crate::model::rules::back_propagation;
use crate::pace;
use crate::train::Setup;

/// A loss, with the room that it works in.
enum Objective<'a> {
    Fit,
    Tangents(&'a Separation, Tangents),
    Adversary(&'a Separation, Adversary),
    Intervals(&'a Separation, Box<Bound<'a>>),
}

/// How the points fare under some weights.
pub struct Assessment {
    /// Point by point, and only for a [large](Regime::is_large) regime.
    pub scores: Vec<f64>,
    /// Each point's loss, before any class weight.
    pub losses: Vec<f64>,
    /// E, in the data's own units.
    pub loss: f64,
    /// Whether every point passes the paper's linearised test.
    pub passes: bool,
}

pub struct Trainer<'a> {
    setup: &'a Setup,
    regime: &'a Regime,
    tile: Tile<'a>,
    objective: Objective<'a>,
    gradient: Vec<Lanes>,
    order: Vec<u32>,
    pub assessment: Assessment,
    tile_cost: usize,
}

impl<'a> Trainer<'a> {
    pub fn new(setup: &'a Setup, regime: &'a Regime) -> Self {
        let architecture = &regime.architecture;
        let tile = Tile::new(regime);
        let objective = regime.separation().map_or(Objective::Fit, |goal| match goal.technique {
            Technique::Tangents => Objective::Tangents(goal, Tangents::new(architecture.features)),
            Technique::Adversary => Objective::Adversary(goal, Adversary::new(architecture.features)),
            Technique::Intervals => {
                Objective::Intervals(goal, Box::new(Bound::new(regime, goal, &tile.kernel)))
            }
        });
        let passes_per_tile = match objective {
            Objective::Fit => 5,
            Objective::Intervals(..) => 8,
            Objective::Adversary(..) => 20,
            Objective::Tangents(..) => 20 * architecture.output_layer().neurons,
        };
        Self {
            setup,
            regime,
            tile,
            objective,
            gradient: pack(&regime.start),
            order: vec![0; regime.examples.rows()],
            assessment: Assessment {
                scores: vec![],
                losses: Vec::with_capacity(regime.examples.rows()),
                loss: 0.0,
                passes: true,
            },
            tile_cost: architecture.cost() * passes_per_tile,
        }
    }

    /// Roughly how many multiplications one iteration takes.
    pub fn iteration_cost(&self) -> f64 {
        let batches = self.regime.examples.rows().div_ceil(self.regime.batch_size);
        batches as f64 * self.regime.batch_size.div_ceil(LANES) as f64 * self.tile_cost as f64
    }

    /// One iteration: a pass over the data, and the paper's test if it is due.
    pub async fn advance(&mut self, state: &mut State) {
        match Revival::of(self.setup, self.regime) {
            Some(revival) => self.pass_with_revival(state, revival).await,
            None => self.pass(state).await,
        }
        if state.search.as_ref().is_some_and(|search| search.wants_test(state.iteration)) {
            let passed = self.assess(state).await.passes;
            if let Some(search) = &mut state.search {
                search.judge(state.iteration, passed, &mut state.weights);
            }
        }
    }

    async fn pass_with_revival(&mut self, state: &mut State, revival: Revival<'_>) {
        if revival.is_due(state) {
            let hardest = position_of_largest(&self.assess(state).await.losses);
            revival.revive(state, hardest);
            pace::spend(4 * self.setup.data.values().len()).await;
        }
        let before = state.weights.flat()[self.regime.architecture.output_layer().matrix()].to_vec();
        self.pass(state).await;
        revival.keep_heard(state, &before);
    }

    pub async fn pass(&mut self, state: &mut State) {
        let regime = self.regime;
        if regime.is_exact {
            return self.exact_pass(state).await;
        }
        state.exact = None;
        let count = regime.examples.rows();
        let rate = state.learning_rate(regime) as f32;
        let size = state.size(regime);
        let mut order = std::mem::take(&mut self.order);
        let shuffled = regime.batch_size < count;
        if shuffled {
            order.iter_mut().zip(0..).for_each(|(slot, row)| *slot = row);
            shuffle(&mut order, &mut state.random);
        }
        let mut smallest = Lanes::all(f32::MAX);
        for batch in order.chunks(regime.batch_size) {
            self.begin_batch(state).await;
            for (tile, picked) in batch.chunks(LANES).enumerate() {
                let rows = if shuffled { Rows::Picked(picked) } else { Rows::From(tile * LANES) };
                if let Some(margins) = self.learn(state, rows, size) {
                    smallest = self.tile.weight().if_positive(smallest.min(margins), smallest);
                }
                pace::spend(self.tile_cost).await;
            }
            match &mut self.objective {
                Objective::Intervals(_, bound) => {
                    bound.finish(&mut self.tile, state.weights.flat(), &mut self.gradient)
                }
                _ => self.tile.kernel.take_gradient(&mut self.gradient),
            }
            state.weights.update(regime, &mut self.gradient, self.setup.spec.divisor(batch.len()), rate);
        }
        self.order = order;
        state.iteration += 1;
        state.smallest_margin = smallest.values().iter().copied().fold(f32::MAX, f32::min);
        let progress = state.progress(regime);
        if let Some(growth) = &mut state.growth {
            growth.adapt(state.smallest_margin < 0.0, progress, regime.schedule.max_iterations);
        }
    }

    async fn begin_batch(&mut self, state: &State) {
        if let Objective::Intervals(_, bound) = &mut self.objective {
            pace::spend(bound.prepare(&self.tile, state.weights.flat(), state.size(self.regime))).await;
        }
    }

    async fn exact_pass(&self, state: &mut State) {
        let points = self.setup.weighted_inputs();
        let rate = self.regime.schedule.learning_rate / self.setup.spec.divisor(points.len()) as f64;
        let next = back_propagation(&state.network(self.regime), &self.setup.spec.head, &points, rate);
        state.weights.values = pack(&next);
        state.exact = Some(next);
        state.iteration += 1;
        pace::spend(points.len() * self.tile_cost).await;
    }

    /// Adds sixteen points' gradients to the kernel. The certified method returns the smallest margin that it met.
    #[inline(never)]
    fn learn(&mut self, state: &mut State, rows: Rows, size: f32) -> Option<Lanes> {
        let progress = state.progress(self.regime) as f32;
        let weights = state.weights.flat();
        let tile = &mut self.tile;
        tile.load(rows);
        match &mut self.objective {
            Objective::Fit => tile.learn(weights, &self.setup.spec.head),
            Objective::Tangents(goal, tangents) => tangents.learn(tile, goal, weights, size),
            Objective::Adversary(goal, adversary) => {
                let kept = (&mut state.adversarial_examples, rows);
                return Some(adversary.learn(tile, goal, weights, size, kept, &mut state.random));
            }
            Objective::Intervals(goal, bound) => {
                return Some(bound.learn(
                    tile,
                    weights,
                    Emphasis::new(goal, state.smallest_margin, progress),
                ));
            }
        }
        None
    }

    /// Measures without learning.
    pub async fn assess(&mut self, state: &State) -> &Assessment {
        let count = self.regime.examples.rows();
        let divisor = self.setup.spec.divisor(count) as f64;
        self.assessment.scores.clear();
        self.assessment.losses.clear();
        self.assessment.loss = 0.0;
        self.assessment.passes = true;
        self.begin_batch(state).await;
        for first in (0..count).step_by(LANES) {
            let losses = self.losses(state, first);
            if self.regime.is_large() {
                self.note_scores(state, first);
            }
            for (loss, &weight) in losses.into_iter().zip(self.tile.weight().values()).take(count - first) {
                let loss = if loss.is_finite() { loss + 0.0 } else { f64::INFINITY };
                self.assessment.losses.push(loss);
                self.assessment.loss += loss * f64::from(weight) / divisor;
            }
            pace::spend(self.tile_cost).await;
        }
        self.assessment.loss *= self.setup.own_loss_factor();
        &self.assessment
    }

    fn note_scores(&mut self, state: &State, first: usize) {
        // The other losses leave the kernel somewhere in the neighbourhoods.
        if !matches!(self.objective, Objective::Fit) {
            self.tile.load(Rows::From(first));
            self.tile.kernel.forward(state.weights.flat());
        }
        for lane in 0..LANES.min(self.regime.examples.rows() - first) {
            self.assessment
                .scores
                .extend(self.tile.kernel.scores().iter().map(|y| f64::from(y.values()[lane])));
        }
    }

    /// The losses of the sixteen points that start at row `first`. Notes any that fails the paper's test.
    fn losses(&mut self, state: &State, first: usize) -> [f64; LANES] {
        let weights = state.weights.flat();
        let size = state.size(self.regime);
        let rows = Rows::From(first);
        let targets = &self.setup.inputs.targets()[first..];
        self.tile.load(rows);
        match &mut self.objective {
            Objective::Fit => {
                self.tile.kernel.forward(weights);
                let head = &self.setup.spec.head;
                let mut losses = [0.0; LANES];
                let mut scores = Vec::with_capacity(head.size());
                for (lane, (loss, &target)) in losses.iter_mut().zip(targets).enumerate() {
                    scores.clear();
                    scores.extend(self.tile.kernel.scores().iter().map(|y| f64::from(y.values()[lane])));
                    let overflowed = !scores.iter().all(|score| score.is_finite());
                    *loss = if overflowed {
                        f64::INFINITY
                    } else {
                        head.loss_from(head.contribution(&scores, target))
                    };
                }
                losses
            }
            Objective::Tangents(goal, tangents) => {
                let (losses, slacks) = tangents.loss(&mut self.tile, goal, weights, size);
                self.assessment.passes &=
                    slacks.values().iter().take(targets.len()).all(|&slack| slack > 0.0);
                losses
            }
            Objective::Adversary(goal, adversary) => {
                let kept = &state.adversarial_examples;
                adversary.loss(&mut self.tile, goal, weights, size, kept, rows).values().map(f64::from)
            }
            Objective::Intervals(_, bound) => bound.loss(&mut self.tile, weights),
        }
    }
}

//! One iteration of a network's training: a pass over the data, batch by batch.

use super::adversary::{Adversary, EXAMPLES_PER_POINT};
use super::optimiser::Weights;
use super::plan::{Goal, Plan, Separation};
use super::search::Search;
use super::store::{Rows, TileStore};
use super::tile::Tile;
use crate::math::lanes::{LANES, Lanes, pack};
use crate::math::{Random, random, shuffle};
use crate::model::Network;
use crate::model::rules::back_propagation;
use crate::pace;
use crate::train::Setup;
use crate::train::settings::Method;

/// The certified method grows ε during this share of a run, and slows down after the second.
pub const GROWING: f64 = 0.2;
const SETTLING: f64 = 0.5;
/// A size that the network cannot reach makes it give up on the hardest points. So in the search for
/// the largest, the gap below the ceiling widens while an adversarial example is wrong, and closes while none is.
const GAP: (f64, f64) = (0.01, 0.3);
const WIDENING: f64 = 1.004;
const CLOSING: f64 = 0.97;

/// Everything that changes during training. The next state depends on nothing else.
#[derive(Clone)]
pub struct State {
    pub iteration: usize,
    pub weights: Weights,
    /// The weights in f64: the start as it was typed, and later too where the plan is exact.
    exact: Option<Vec<f64>>,
    pub search: Option<Search>,
    random: Random,
    adversarial_examples: TileStore,
    gap: f64,
}

impl State {
    pub fn start(plan: &Plan) -> Self {
        let weights = Weights::new(pack(&plan.start), plan.optimiser);
        let uses = |method| plan.separation().filter(|goal| goal.method == method);
        let search = uses(Method::Paper).filter(|goal| goal.largest);
        let attacked_rows = uses(Method::Certified).map_or(0, |_| plan.examples.rows());
        Self {
            iteration: 0,
            search: search.map(|goal| Search::new(goal.epsilon, plan.schedule.max_iterations, &weights)),
            weights,
            exact: Some(plan.start.clone()),
            gap: GAP.0,
            random: random(plan.seed, 1),
            adversarial_examples: TileStore::new(
                attacked_rows,
                EXAMPLES_PER_POINT * plan.architecture.features,
            ),
        }
    }

    pub fn network(&self, plan: &Plan) -> Network {
        let trained =
            || self.weights.flat()[..plan.start.len()].iter().map(|&weight| f64::from(weight)).collect();
        Network {
            architecture: plan.architecture.clone(),
            weights: self.exact.clone().unwrap_or_else(trained),
        }
    }

    pub fn bytes(&self) -> usize {
        let copies = if self.search.is_some() { 6 } else { 3 };
        copies * size_of_val(self.weights.flat()) + self.adversarial_examples.bytes() + size_of::<Self>()
    }

    fn progress(&self, plan: &Plan) -> f64 {
        self.iteration as f64 / plan.schedule.max_iterations.max(1) as f64
    }

    /// The size that this iteration trains for.
    pub fn epsilon(&self, plan: &Plan, goal: &Separation) -> f64 {
        match (&self.search, goal.method) {
            (Some(search), _) => search.epsilon,
            (None, Method::Certified) if plan.schedule.max_iterations > 0 => {
                let aim = if goal.largest { 1.0 - self.gap } else { 1.0 };
                goal.epsilon * aim * (self.progress(plan) / GROWING).min(1.0)
            }
            _ => goal.epsilon,
        }
    }

    /// That size as a multiple of the planned one.
    fn size(&self, plan: &Plan) -> f32 {
        plan.separation()
            .filter(|goal| goal.epsilon > 0.0)
            .map_or(0.0, |goal| self.epsilon(plan, goal) / goal.epsilon) as f32
    }

    pub fn learning_rate(&self, plan: &Plan) -> f64 {
        let settles = plan.separation().is_some_and(|goal| goal.method == Method::Certified);
        let settled =
            if settles { ((self.progress(plan) - SETTLING) / (1.0 - SETTLING)).max(0.0) } else { 0.0 };
        plan.schedule.learning_rate * (1.0 - 0.95 * settled)
    }
}

/// How the points fare under some weights.
pub struct Assessment {
    /// Each point's loss, before any class weight.
    pub losses: Vec<f64>,
    /// E, in the data's own units.
    pub loss: f64,
    /// Whether every point passes the paper's linearised test.
    pub passes: bool,
}

pub struct Trainer<'a> {
    setup: &'a Setup,
    plan: &'a Plan,
    tile: Tile<'a>,
    adversary: Adversary,
    direction: Vec<Lanes>,
    gradient: Vec<Lanes>,
    order: Vec<u32>,
    assessment: Assessment,
    tile_cost: usize,
}

impl<'a> Trainer<'a> {
    pub fn new(setup: &'a Setup, plan: &'a Plan) -> Self {
        let architecture = &plan.architecture;
        Self {
            setup,
            plan,
            tile: Tile::new(plan),
            adversary: Adversary::new(architecture.features),
            direction: vec![Lanes::ZERO; architecture.features],
            gradient: pack(&plan.start),
            order: vec![0; plan.examples.rows()],
            assessment: Assessment {
                losses: Vec::with_capacity(plan.examples.rows()),
                loss: 0.0,
                passes: true,
            },
            tile_cost: architecture.cost() * if plan.separation().is_some() { 20 } else { 5 },
        }
    }

    /// Roughly how many multiplications one iteration takes.
    pub fn iteration_cost(&self) -> f64 {
        let batches = self.plan.examples.rows().div_ceil(self.plan.batch_size);
        batches as f64 * self.plan.batch_size.div_ceil(LANES) as f64 * self.tile_cost as f64
    }

    /// One iteration: a pass over the data, and the paper's test if it is due.
    pub async fn advance(&mut self, state: &mut State) {
        self.pass(state).await;
        if state.search.as_ref().is_some_and(|search| search.wants_test(state.iteration)) {
            let passed = self.assess(state).await.passes;
            if let Some(search) = &mut state.search {
                search.judge(state.iteration, passed, &mut state.weights);
            }
        }
    }

    pub async fn pass(&mut self, state: &mut State) {
        let plan = self.plan;
        if plan.is_exact {
            return self.exact_pass(state).await;
        }
        state.exact = None;
        let count = plan.examples.rows();
        let rate = state.learning_rate(plan) as f32;
        let size = state.size(plan);
        let mut order = std::mem::take(&mut self.order);
        let shuffled = plan.batch_size < count;
        if shuffled {
            order.iter_mut().zip(0..).for_each(|(slot, row)| *slot = row);
            shuffle(&mut order, &mut state.random);
        }
        let mut wrong = false;
        for batch in order.chunks(plan.batch_size) {
            for (tile, picked) in batch.chunks(LANES).enumerate() {
                wrong |= self.learn(
                    state,
                    if shuffled { Rows::Picked(picked) } else { Rows::From(tile * LANES) },
                    size,
                );
                pace::spend(self.tile_cost).await;
            }
            self.tile.kernel.take_gradient(&mut self.gradient);
            state.weights.update(plan, &mut self.gradient, self.setup.spec.divisor(batch.len()), rate);
        }
        self.order = order;
        state.iteration += 1;
        if state.progress(plan) > GROWING {
            state.gap = (state.gap * if wrong { WIDENING } else { CLOSING }).clamp(GAP.0, GAP.1);
        }
    }

    async fn exact_pass(&self, state: &mut State) {
        let points = self.setup.weighted_inputs();
        let rate = self.plan.schedule.learning_rate;
        let next = back_propagation(&state.network(self.plan), self.setup.spec.head, &points, rate);
        state.weights.values = pack(&next);
        state.exact = Some(next);
        state.iteration += 1;
        pace::spend(points.len() * self.tile_cost).await;
    }

    /// Adds sixteen points' gradients to the kernel. Returns whether an adversarial example was on the wrong side.
    #[inline(never)]
    fn learn(&mut self, state: &mut State, rows: Rows, size: f32) -> bool {
        let weights = state.weights.flat();
        self.tile.load(rows);
        match &self.plan.goal {
            Goal::Fit => {
                self.tile.learn(weights, self.setup.spec.head);
                false
            }
            Goal::Separate(goal) if goal.method == Method::Paper => {
                let slack = self.linearised_slack(goal, weights, size);
                let push = (Lanes::all(goal.delta as f32) - slack).at_least(0.0) * self.tile.weight() * 2.0;
                self.tile.aim(&self.direction);
                self.tile.kernel.learn_with_tangent(weights, self.tile.signed(push) * -1.0, push * size);
                false
            }
            Goal::Separate(goal) => self.adversary.learn(
                &mut self.tile,
                goal,
                weights,
                size,
                (&mut state.adversarial_examples, rows),
                &mut state.random,
            ),
        }
    }

    /// s·y − ε·ρ. Leaves the steepest direction in `self.direction`.
    fn linearised_slack(&mut self, goal: &Separation, weights: &[f32], size: f32) -> Lanes {
        self.tile.place(&self.direction, 0.0);
        let y = self.tile.kernel.forward(weights);
        self.tile.signed(y) - self.tile.steepest(weights, goal.shapes.norm, &mut self.direction) * size
    }

    /// Measures without learning.
    pub async fn assess(&mut self, state: &State) -> &Assessment {
        let count = self.plan.examples.rows();
        let divisor = self.setup.spec.divisor(count) as f64;
        self.assessment.losses.clear();
        self.assessment.loss = 0.0;
        self.assessment.passes = true;
        for first in (0..count).step_by(LANES) {
            let losses = self.losses(state, first);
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

    /// The losses of the sixteen points that start at row `first`. Notes any that fails the paper's test.
    fn losses(&mut self, state: &State, first: usize) -> [f64; LANES] {
        let weights = state.weights.flat();
        let size = state.size(self.plan);
        let rows = Rows::From(first);
        let targets = &self.setup.inputs.targets()[first..];
        self.tile.load(rows);
        match &self.plan.goal {
            Goal::Fit => {
                self.tile.kernel.forward(weights);
                let head = self.setup.spec.head;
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
            Goal::Separate(goal) if goal.method == Method::Paper => {
                let slacks = self.linearised_slack(goal, weights, size).values().map(f64::from);
                self.assessment.passes &= slacks.iter().take(targets.len()).all(|&slack| slack > 0.0);
                slacks.map(|slack| (goal.delta - slack).max(0.0) * (goal.delta - slack))
            }
            Goal::Separate(goal) => {
                let kept = &state.adversarial_examples;
                self.adversary.loss(&mut self.tile, goal, weights, size, kept, rows).values().map(f64::from)
            }
        }
    }
}

//! One iteration of a network's training: a pass over the data, batch by batch.

use super::optimiser::Weights;
use super::plan::{Goal, Plan, Separation};
use super::rivals::{RIVALS, Rivals};
use super::search::Search;
use super::table::{Rows, Table};
use super::tile::Tile;
use crate::math::lanes::{LANES, Lanes, pack};
use crate::math::{Random, random, shuffle};
use crate::model::Loss;
use crate::pace;
use crate::train::settings::Method;

/// The certified method grows ε during this share of a run, and slows down after the second.
pub const GROWING: f64 = 0.2;
const SETTLING: f64 = 0.5;
/// A size that the network cannot reach makes it give up on the hardest points. So in the search for
/// the largest, the gap below the ceiling widens while a rival is wrong, and closes while none is.
const GAP: (f64, f64) = (0.01, 0.3);
const WIDENING: f64 = 1.004;
const CLOSING: f64 = 0.97;

/// Everything that changes during training. The next state depends on nothing else.
#[derive(Clone)]
pub struct State {
    pub iteration: usize,
    pub weights: Weights,
    pub search: Option<Search>,
    random: Random,
    rivals: Table,
    gap: f64,
}

impl State {
    pub fn start(plan: &Plan) -> Self {
        let weights = Weights::new(pack(&plan.start), plan.optimiser);
        let uses = |method| plan.separation().filter(|goal| goal.method == method);
        let search = uses(Method::Paper).filter(|goal| goal.largest);
        let with_rivals = uses(Method::Certified).map_or(0, |_| plan.examples.rows());
        Self {
            iteration: 0,
            search: search.map(|goal| Search::new(goal.epsilon, plan.schedule.max_iterations, &weights)),
            weights,
            gap: GAP.0,
            random: random(plan.seed, 1),
            rivals: Table::new(with_rivals, RIVALS * plan.architecture.features),
        }
    }

    pub fn bytes(&self) -> usize {
        let copies = if self.search.is_some() { 6 } else { 3 };
        copies * size_of_val(self.weights.flat()) + self.rivals.bytes() + size_of::<Self>()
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
    pub mean_loss: f64,
    /// Whether every point passes the paper's linearised test.
    pub passes: bool,
}

pub struct Trainer<'a> {
    plan: &'a Plan,
    tile: Tile<'a>,
    rivals: Rivals,
    direction: Vec<Lanes>,
    gradient: Vec<Lanes>,
    order: Vec<u32>,
    assessment: Assessment,
    tile_cost: usize,
}

impl<'a> Trainer<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let architecture = &plan.architecture;
        Self {
            plan,
            tile: Tile::new(plan),
            rivals: Rivals::new(architecture.features),
            direction: vec![Lanes::ZERO; architecture.features],
            gradient: pack(&plan.start),
            order: vec![0; plan.examples.rows()],
            assessment: Assessment {
                losses: Vec::with_capacity(plan.examples.rows()),
                mean_loss: 0.0,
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
        let count = plan.examples.rows();
        let (rate, size) = (state.learning_rate(plan) as f32, state.size(plan));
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
            state.weights.update(plan, &mut self.gradient, batch.len(), rate);
        }
        self.order = order;
        state.iteration += 1;
        if state.progress(plan) > GROWING {
            state.gap = (state.gap * if wrong { WIDENING } else { CLOSING }).clamp(GAP.0, GAP.1);
        }
    }

    /// Adds sixteen points' gradients to the kernel. Returns whether a rival was on the wrong side.
    #[inline(never)]
    fn learn(&mut self, state: &mut State, rows: Rows, size: f32) -> bool {
        let weights = state.weights.flat();
        self.tile.load(rows);
        let (class, weight) = (self.tile.class(), self.tile.weight());
        match &self.plan.goal {
            Goal::Fit(loss) => {
                let y = self.tile.kernel.forward(weights);
                let slope = match loss {
                    Loss::Squared => y - class,
                    Loss::CrossEntropy => y.sigmoid() - (class + 1.0) * 0.5,
                };
                self.tile.kernel.backward(weights, slope * weight);
                self.tile.kernel.accumulate();
                false
            }
            Goal::Separate(goal) if goal.method == Method::Paper => {
                let slack = self.linearised_slack(goal, weights, size);
                let push = (Lanes::all(goal.delta as f32) - slack).at_least(0.0) * weight * 2.0;
                self.tile.aim(&self.direction);
                self.tile.kernel.learn_with_tangent(weights, push * class * -1.0, push * size);
                false
            }
            Goal::Separate(goal) => self.rivals.learn(
                &mut self.tile,
                goal,
                weights,
                size,
                (&mut state.rivals, rows),
                &mut state.random,
            ),
        }
    }

    /// s·y − ε·ρ. Leaves the steepest direction in `self.direction`.
    fn linearised_slack(&mut self, goal: &Separation, weights: &[f32], size: f32) -> Lanes {
        self.tile.place(&self.direction, 0.0);
        let y = self.tile.kernel.forward(weights);
        y * self.tile.class() - self.tile.steepest(weights, goal.shapes.norm, &mut self.direction) * size
    }

    /// Measures without learning.
    pub async fn assess(&mut self, state: &State) -> &Assessment {
        let (plan, weights) = (self.plan, state.weights.flat());
        let (count, size) = (plan.examples.rows(), state.size(plan));
        self.assessment.losses.clear();
        (self.assessment.mean_loss, self.assessment.passes) = (0.0, true);
        for first in (0..count).step_by(LANES) {
            let rows = Rows::From(first);
            self.tile.load(rows);
            let measured = match &plan.goal {
                Goal::Fit(_) => self.tile.kernel.forward(weights),
                Goal::Separate(goal) if goal.method == Method::Paper => {
                    self.linearised_slack(goal, weights, size)
                }
                Goal::Separate(goal) => {
                    self.rivals.loss(&mut self.tile, goal, weights, size, &state.rivals, rows)
                }
            };
            let (class, weight) = (self.tile.class(), self.tile.weight());
            for lane in 0..LANES.min(count - first) {
                let value = f64::from(measured.values()[lane]);
                let loss = match &plan.goal {
                    _ if !value.is_finite() => f64::INFINITY,
                    Goal::Fit(loss) => loss.value(value, f64::from(class.values()[lane])),
                    Goal::Separate(goal) if goal.method == Method::Paper => {
                        (goal.delta - value).max(0.0) * (goal.delta - value)
                    }
                    Goal::Separate(_) => value,
                };
                self.assessment.passes &= value > 0.0;
                self.assessment.losses.push(loss + 0.0);
                self.assessment.mean_loss += loss * f64::from(weight.values()[lane]) / count as f64;
            }
            pace::spend(self.tile_cost).await;
        }
        &self.assessment
    }
}

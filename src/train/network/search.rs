//! The paper's search for the largest ε: grow after a success, shrink after a failure.
//!
//! As printed (×k, ÷2) it cycles for ever. Keeping the answer between two bounds makes it end. With a `factor` it
//! runs as printed, for a set number of rounds.

use super::optimiser::Weights;
use schemars::JsonSchema;
use serde::Serialize;

const GROWTH: f64 = 2.0;
const CLOSE_ENOUGH: f64 = 0.01;
const MOST_ROUNDS: usize = 12;
const ITERATIONS_BETWEEN_TESTS: usize = 10;

#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct Round {
    pub epsilon: f64,
    /// The iteration at which the round ended.
    pub end: usize,
    /// Whether the linearised test passed for every point.
    pub passed: bool,
}

#[derive(Clone)]
pub struct Search {
    /// The size being tried, and at the end the largest that passed.
    pub epsilon: f64,
    pub rounds: Vec<Round>,
    pub done: bool,
    passed: f64,
    failed: f64,
    round_length: usize,
    factor: Option<f64>,
    /// As they were at the largest size that passed.
    fallback: Weights,
}

impl Search {
    pub fn new(epsilon: f64, factor: Option<f64>, max_iterations: usize, start: &Weights) -> Self {
        Self {
            epsilon,
            rounds: Vec::with_capacity(MOST_ROUNDS),
            done: false,
            passed: 0.0,
            failed: f64::INFINITY,
            round_length: (max_iterations / MOST_ROUNDS).max(1),
            factor,
            fallback: start.clone(),
        }
    }

    pub fn has_passed(&self) -> bool {
        self.passed > 0.0
    }

    fn spent(&self, iteration: usize) -> usize {
        iteration - self.rounds.last().map_or(0, |round| round.end)
    }

    pub fn wants_test(&self, iteration: usize) -> bool {
        self.spent(iteration).is_multiple_of(ITERATIONS_BETWEEN_TESTS)
            || self.spent(iteration) >= self.round_length
    }

    /// Takes the result of a test. Without a factor, a round that fails gives the weights back as it found them.
    pub fn judge(&mut self, iteration: usize, passed: bool, weights: &mut Weights) {
        if passed {
            if self.epsilon >= self.passed {
                self.passed = self.epsilon;
                self.fallback.clone_from(weights);
            }
        } else if self.spent(iteration) >= self.round_length {
            self.failed = self.epsilon;
            if self.factor.is_none() {
                weights.clone_from(&self.fallback);
            }
        } else {
            return;
        }
        self.rounds.push(Round { epsilon: self.epsilon, end: iteration, passed });
        if let Some(k) = self.factor {
            self.done = self.rounds.len() == MOST_ROUNDS;
            self.epsilon *= if passed { k } else { 0.5 };
            if self.done && self.has_passed() {
                self.epsilon = self.passed;
                weights.clone_from(&self.fallback);
            }
            return;
        }
        self.done = self.rounds.len() == MOST_ROUNDS || self.failed <= self.passed * (1.0 + CLOSE_ENOUGH);
        let between = 0.5 * (self.passed + self.failed);
        self.epsilon = match (self.has_passed(), self.done) {
            (true, true) => self.passed,
            (true, false) => between.min(GROWTH * self.passed),
            (false, _) => between,
        };
    }
}

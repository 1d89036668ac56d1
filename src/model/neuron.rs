//! One neuron and its learning rules.
//!
//! The neuron computes z = w0 + w1·x1 + … + wn·xn and turns it into an output o. Every rule then
//! moves the weights the same way, w += η·Σ (t − o)·slope·x, with x0 = 1.

use crate::data::{Dataset, class_of};
use crate::math::{add_scaled, dot, sigmoid, surprise};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Rule {
    Perceptron,
    Adaline,
    SigmoidSquared,
    SigmoidCrossEntropy,
}

/// What one example makes of the current weights.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct Term {
    pub z: f64,
    pub target: f64,
    pub output: f64,
    /// t − o
    pub error: f64,
    /// o·(1 − o) for the squared loss of a sigmoid, and otherwise 1.
    pub slope: f64,
    pub contribution: f64,
}

#[inline(always)]
pub fn weighted_sum(weights: &[f64], x: &[f64]) -> f64 {
    weights[0] + dot(&weights[1..], x)
}

impl Rule {
    /// The learning rules, side by side.
    #[inline(always)]
    pub fn term(self, z: f64, class: f64) -> Term {
        let (target, output) = match self {
            Self::Perceptron => (class, class_of(z)),
            Self::Adaline => (class, z),
            Self::SigmoidSquared | Self::SigmoidCrossEntropy => (0.5 * (class + 1.0), sigmoid(z)),
        };
        let error = target - output;
        let (slope, contribution) = match self {
            Self::Perceptron => (1.0, if error == 0.0 { 0.0 } else { 1.0 }),
            Self::Adaline => (1.0, error * error),
            Self::SigmoidSquared => (output * (1.0 - output), error * error),
            Self::SigmoidCrossEntropy => (1.0, surprise(class * z)),
        };
        Term { z, target, output, error, slope, contribution }
    }

    /// E, from the sum of the contributions.
    pub fn loss(self, contributions: f64) -> f64 {
        match self {
            Self::Adaline | Self::SigmoidSquared => 0.5 * contributions,
            Self::Perceptron | Self::SigmoidCrossEntropy => contributions,
        }
    }

    /// The examples that update number `iteration` learns from: one in turn, or all.
    pub fn examples(self, iteration: usize, count: usize) -> std::ops::Range<usize> {
        match self {
            Self::Perceptron if count > 0 => iteration % count..iteration % count + 1,
            _ => 0..count,
        }
    }

    /// Adds one example's (t − o)·slope·x to `sums`.
    #[inline(always)]
    pub fn learn(self, weights: &[f64], x: &[f64], class: f64, sums: &mut [f64]) -> Term {
        let term = self.term(weighted_sum(weights, x), class);
        let pull = term.error * term.slope;
        sums[0] += pull;
        add_scaled(&mut sums[1..], pull, x);
        term
    }

    /// One update from `weights`, with all its arithmetic. `iteration` counts the updates so far.
    pub fn step(self, weights: &[f64], data: &Dataset, learning_rate: f64, iteration: usize) -> Step {
        let mut sums = vec![0.0; weights.len()];
        let rows = self.examples(iteration, data.len());
        let terms = rows.clone().map(|i| self.learn(weights, data.x(i), data.class(i), &mut sums)).collect();
        let update: Vec<f64> = sums.iter().map(|sum| learning_rate * sum).collect();
        let next = weights.iter().zip(&update).map(|(weight, change)| weight + change).collect();
        let loss = self.loss_at(weights, data);
        Step { weights: weights.to_vec(), first_row: rows.start, terms, sums, update, next, loss }
    }

    pub fn loss_at(self, weights: &[f64], data: &Dataset) -> f64 {
        self.loss(data.iter().map(|(x, class)| self.term(weighted_sum(weights, x), class).contribution).sum())
    }
}

/// The record of one update.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Step {
    pub weights: Vec<f64>,
    /// The row that the first term belongs to. The others follow in order.
    pub first_row: usize,
    pub terms: Vec<Term>,
    /// Σ (t − o)·slope·x for each weight: the gradient of E with its sign turned.
    pub sums: Vec<f64>,
    /// η times the sums.
    pub update: Vec<f64>,
    pub next: Vec<f64>,
    /// E before the update.
    pub loss: f64,
}

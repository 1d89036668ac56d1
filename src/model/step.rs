//! Chooses among the neurons' [`rules`], and records what a step did.

use super::{Head, Term, rules};
use crate::data::Dataset;
use crate::math::Sum;
use schemars::JsonSchema;
use serde::Serialize;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Rule {
    Perceptron,
    Adaline,
    SigmoidSquared,
    SigmoidCrossEntropy,
    Softmax,
    Linear,
    Custom,
    Descent,
}

impl Rule {
    /// Whether the loss is a bowl, ½·Σ(t − z)².
    pub fn is_least_squares(self) -> bool {
        matches!(self, Self::Adaline | Self::Linear)
    }

    /// One update from `weights`, which learns from these `rows`. Its `loss` is left for the caller to fill in.
    pub(crate) fn step(
        self,
        head: &Head,
        weights: &[f64],
        data: &Dataset,
        class_weights: &[f64],
        rate: f64,
        rows: Range<usize>,
    ) -> Option<Step> {
        let points: Vec<_> =
            rows.clone().map(|row| (data.x(row), head.wanted(data.target(row), 0))).collect();
        let step = match (self, points.first()) {
            (Self::Perceptron, Some(&(x, t))) => rules::perceptron(weights, x, t, rate),
            (Self::Perceptron, None) => Step::new(weights, rate, vec![Sum::ZERO; weights.len()], vec![]),
            (Self::Adaline | Self::Linear, _) => rules::adaline(weights, &points, rate),
            (Self::SigmoidSquared, _) => rules::sigmoid_squared(weights, &points, rate),
            (Self::SigmoidCrossEntropy, _) => rules::sigmoid_cross_entropy(weights, &points, rate),
            (Self::Softmax, _) => {
                let points: Vec<_> = rows.clone().map(|row| (data.x(row), data.class(row))).collect();
                rules::softmax(weights, &points, class_weights, rate)
            }
            (Self::Custom, _) => rules::custom(head.custom()?, weights, &points, rate),
            (Self::Descent, _) => rules::descent(data.terrain.as_deref()?, weights, rate),
        };
        Some(Step { first_row: rows.start, ..step })
    }
}

/// The record of one update.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Step {
    pub weights: Vec<f64>,
    /// The row that the first term belongs to. The others follow in order.
    pub first_row: usize,
    /// One for each point, or for softmax one for each class of each point.
    pub terms: Vec<Term>,
    /// Σ (t − o)·slope·x for each weight: the gradient of E with its sign turned.
    pub sums: Vec<f64>,
    /// η times the sums.
    pub update: Vec<f64>,
    pub next: Vec<f64>,
    /// With momentum, v after the update.
    #[serde(skip)]
    pub velocity: Vec<f64>,
    /// E before the update.
    pub loss: f64,
}

impl Step {
    /// w ← w + η·sums
    pub(super) fn new(weights: &[f64], rate: f64, sums: Vec<Sum>, terms: Vec<Term>) -> Self {
        let next =
            weights.iter().zip(&sums).map(|(&weight, sum)| sum.added_to(weight, rate).value()).collect();
        let sums: Vec<f64> = sums.into_iter().map(Sum::value).collect();
        let update = sums.iter().map(|sum| rate * sum).collect();
        Self {
            weights: weights.to_vec(),
            first_row: 0,
            terms,
            sums,
            update,
            next,
            velocity: vec![],
            loss: 0.0,
        }
    }
}

//! What a model's last sums, its scores, mean: the output, the target it aims at, the loss and the answer.
//!
//! Only here does a class become a number to compute with.

use super::Custom;
use crate::data::{Class, Target};
use crate::math::lanes::Lanes;
use crate::math::{Softmax, difference, log_loss, sigmoid};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Loss {
    #[default]
    Squared,
    CrossEntropy,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "name", rename_all = "camelCase")]
pub enum Head {
    /// Two classes with the targets ±1. The output is ±1 too.
    Threshold,
    /// Two classes with the targets ±1. The output is the score.
    Sign { loss: Loss },
    /// Two classes with the targets 1 and 0. The output is σ of the score.
    Sigmoid { loss: Loss },
    /// One score and one probability for each class. The target is 1 for the point's own, and 0 for the rest.
    Softmax { classes: usize },
    /// The output is the score, and the target is a number.
    Value,
    /// Each output is σ of its own score. Its target is the second of `targets` for the point's own class, and else the first.
    Sigmoids { outputs: usize, targets: [f64; 2] },
    /// The output and the loss are typed.
    Custom {
        #[serde(skip)]
        typed: Rc<Custom>,
    },
}

/// What one point makes of one output.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Term {
    pub z: f64,
    pub target: f64,
    pub output: f64,
    /// t − o, or for a typed loss −dL/dz.
    pub error: f64,
    /// o·(1 − o) for the squared loss of a sigmoid, and otherwise 1.
    pub slope: f64,
    pub contribution: f64,
}

impl Term {
    /// How fast the point's loss falls as the score rises.
    #[inline(always)]
    pub fn downhill(self) -> f64 {
        self.error * self.slope
    }
}

/// s, which is 1 for the positive class and −1 for the negative. The margin s·y is positive on the right side.
#[inline(always)]
pub fn sign(class: Class) -> f64 {
    if class == Class::POSITIVE { 1.0 } else { -1.0 }
}

/// The side of zero that a score is on.
#[inline(always)]
pub fn side_of(score: f64) -> Class {
    if score >= 0.0 { Class::POSITIVE } else { Class::NEGATIVE }
}

impl Head {
    /// How many scores and outputs there are.
    pub fn size(&self) -> usize {
        if let Self::Softmax { classes: size } | Self::Sigmoids { outputs: size, .. } = *self {
            size
        } else {
            1
        }
    }

    pub fn custom(&self) -> Option<&Custom> {
        if let Self::Custom { typed } = self { Some(typed) } else { None }
    }

    /// Whether each output is σ of its score.
    pub fn is_sigmoid(&self) -> bool {
        matches!(self, Self::Sigmoid { .. } | Self::Sigmoids { .. })
    }

    /// The output of a head that has a single score.
    pub fn output(&self, z: f64) -> f64 {
        self.term(z, 0.0).output
    }

    pub fn loss(&self) -> Loss {
        match *self {
            Self::Sign { loss } | Self::Sigmoid { loss } => loss,
            Self::Softmax { .. } => Loss::CrossEntropy,
            Self::Threshold | Self::Value | Self::Sigmoids { .. } | Self::Custom { .. } => Loss::Squared,
        }
    }

    /// t, which output number `output` should be.
    #[inline(always)]
    pub fn wanted(&self, target: Target, output: usize) -> f64 {
        match (target, self) {
            (Target::Number(number), _) => number,
            (Target::Class(class), Self::Sigmoid { .. }) => f64::from(class == Class::POSITIVE),
            (Target::Class(class), Self::Softmax { .. }) => f64::from(class == Class(output)),
            (Target::Class(class), Self::Sigmoids { targets, .. }) => {
                targets[usize::from(class == Class(output))]
            }
            (Target::Class(class), Self::Custom { typed }) => {
                typed.targets.unwrap_or_default()[usize::from(class == Class::POSITIVE)]
            }
            (Target::Class(class), _) => sign(class),
        }
    }

    pub fn all_wanted(&self, target: Target) -> impl Iterator<Item = f64> {
        (0..self.size()).map(move |output| self.wanted(target, output))
    }

    /// Of classes with equal scores, the first wins.
    pub fn answer(&self, scores: &[f64]) -> Target {
        match self {
            _ if self.size() > 1 => {
                let leader =
                    |best: usize, j: usize| if difference(scores[j], scores[best]) > 0.0 { j } else { best };
                Target::Class(Class((1..scores.len()).fold(0, leader)))
            }
            Self::Value => Target::Number(scores[0]),
            Self::Custom { typed } if typed.targets.is_none() => Target::Number(self.output(scores[0])),
            _ => Target::Class(side_of(scores[0])),
        }
    }

    /// Each class's probability. Empty where the scores are not trained to give any.
    pub fn probabilities(&self, scores: &[f64]) -> Vec<f64> {
        match self {
            Self::Softmax { .. } => {
                let softmax = Softmax::of(scores);
                scores.iter().map(|&z| softmax.probability(z)).collect()
            }
            Self::Sigmoids { outputs: 2.., .. } => scores.iter().map(|&z| sigmoid(z)).collect(),
            Self::Sigmoid { .. } | Self::Sigmoids { .. } | Self::Sign { loss: Loss::CrossEntropy } => {
                vec![sigmoid(scores[0]), sigmoid(-scores[0])]
            }
            _ => vec![],
        }
    }

    /// One term for each of a point's scores.
    #[inline(always)]
    pub fn terms(&self, scores: &[f64], target: Target) -> impl Iterator<Item = Term> {
        let softmax = matches!(self, Self::Softmax { .. }).then(|| Softmax::of(scores));
        scores.iter().enumerate().map(move |(j, &z)| {
            let t = self.wanted(target, j);
            let Some(softmax) = softmax else { return self.term(z, t) };
            let output = softmax.probability(z);
            let contribution = if t > 0.0 { softmax.log_loss(z) } else { 0.0 };
            Term { z, target: t, output, error: t - output, slope: 1.0, contribution }
        })
    }

    /// The term of a head that has a single score.
    #[inline(always)]
    pub fn term(&self, z: f64, t: f64) -> Term {
        let output = match self {
            Self::Threshold => sign(side_of(z)),
            Self::Sigmoid { .. } | Self::Sigmoids { .. } => sigmoid(z),
            Self::Custom { typed } => return typed.term(z, t),
            _ => z,
        };
        self.term_of_output(z, output, t)
    }

    /// The same, where the output for z is already known.
    #[inline(always)]
    pub fn term_of_output(&self, z: f64, output: f64, t: f64) -> Term {
        let error = t - output;
        let squared = Term { z, target: t, output, error, slope: 1.0, contribution: error * error };
        let cross_entropy = || log_loss(if t > 0.0 { z } else { -z });
        match self {
            Self::Threshold => Term { contribution: f64::from(error != 0.0), ..squared },
            Self::Sigmoid { loss: Loss::Squared } | Self::Sigmoids { .. } => {
                Term { slope: output * (1.0 - output), ..squared }
            }
            Self::Sigmoid { loss: Loss::CrossEntropy } => Term { contribution: cross_entropy(), ..squared },
            // Here the loss is that of σ(z), although the output is z itself.
            Self::Sign { loss: Loss::CrossEntropy } => {
                Term { error: 0.5 * (t + 1.0) - sigmoid(z), contribution: cross_entropy(), ..squared }
            }
            _ => {
                let error = difference(t, output);
                Term { error, contribution: error * error, ..squared }
            }
        }
    }

    /// A point's part of the loss. For the squared loss it is (t − o)², without the ½.
    #[inline(always)]
    pub fn contribution(&self, scores: &[f64], target: Target) -> f64 {
        self.terms(scores, target).map(|term| term.contribution).sum()
    }

    /// The loss, from a contribution or a sum of them.
    pub fn loss_from(&self, contributions: f64) -> f64 {
        if !matches!(self, Self::Threshold | Self::Custom { .. }) && self.loss() == Loss::Squared {
            0.5 * contributions
        } else {
            contributions
        }
    }

    /// The derivative of a point's loss with respect to each score.
    pub fn slopes(&self, scores: &[f64], target: Target) -> Vec<f64> {
        self.terms(scores, target).map(|term| -term.downhill()).collect()
    }

    /// [`Self::slopes`] for sixteen points at a time.
    #[inline(always)]
    pub fn slopes_in_lanes(&self, scores: &[Lanes], wanted: &[Lanes], slopes: &mut [Lanes]) {
        let y = scores[0];
        let t = wanted[0];
        slopes[0] = match self {
            Self::Softmax { .. } => return softmax_slopes(scores, wanted, slopes),
            Self::Sigmoid { loss: Loss::Squared } | Self::Sigmoids { .. } => {
                for ((slope, y), &t) in slopes.iter_mut().zip(scores).zip(wanted) {
                    let o = y.sigmoid();
                    *slope = (o - t) * o * (Lanes::ONE - o);
                }
                return;
            }
            Self::Sigmoid { loss: Loss::CrossEntropy } => y.sigmoid() - t,
            Self::Sign { loss: Loss::CrossEntropy } => y.sigmoid() - (t + 1.0) * 0.5,
            _ => y - t,
        };
    }
}

/// o − t for each class.
fn softmax_slopes(scores: &[Lanes], wanted: &[Lanes], slopes: &mut [Lanes]) {
    let largest = scores.iter().fold(scores[0], |largest, &z| (z - largest).if_positive(z, largest));
    let mut sum = Lanes::ZERO;
    for (exponential, &z) in slopes.iter_mut().zip(scores) {
        *exponential = (z - largest).exp();
        sum += *exponential;
    }
    for (slope, &t) in slopes.iter_mut().zip(wanted) {
        // Adding and taking away rounds a vanishing slope to zero, where processors would crawl.
        *slope = (*slope / sum - t + 1e-6) - 1e-6;
    }
}

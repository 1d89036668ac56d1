//! The size that the certified method trains for in each iteration, as a share of the planned one.
//!
//! A size that the network cannot reach makes it give up on the hardest points, so the search for the largest
//! gives way while any neighbourhood fails.

use super::goal::{Separation, Technique};
use super::regime::Regime;

/// The share of a run during which a planned size is reached.
pub const GROWING: f64 = 0.2;
/// The least and the most by which the size stays below the ceiling, as shares of it.
const GAP: (f64, f64) = (0.01, 0.3);
/// The factors on that gap after an iteration in which some neighbourhood failed, and in which none did.
const WIDENING: f64 = 1.004;
const CLOSING: f64 = 0.97;
const FIRST_SHARE: f64 = 0.02;
/// Divided by the number of iterations, these are the steps of the feedback.
const RISE: f64 = 80.0;
const FALL: f64 = 2.0;
/// Pictures are judged on new ones, which need some more room than those that were trained on.
const EXCESS_FOR_PICTURES: f64 = 1.1;

#[derive(Clone, Copy)]
pub enum Growth {
    /// Up to the planned size, times `excess`.
    Fixed { excess: f64 },
    /// Up to just below the ceiling, which adversarial examples can bring a network close to.
    BelowCeiling { gap: f64 },
    /// Up while every point passes, and slowly down otherwise.
    Feedback { share: f64 },
}

impl Growth {
    pub fn start(regime: &Regime, goal: &Separation) -> Self {
        let is_plane = regime.architecture.layers.len() == 1;
        match &goal.found_start {
            _ if !goal.gives_way => {
                Self::Fixed { excess: if regime.is_on_pictures { EXCESS_FOR_PICTURES } else { 1.0 } }
            }
            Some(start) => Self::Feedback { share: 0.5 * start.certified / goal.epsilon },
            None if goal.technique == Technique::Adversary && !is_plane => Self::BelowCeiling { gap: GAP.0 },
            None => Self::Feedback { share: FIRST_SHARE },
        }
    }

    /// `progress` runs from 0 to 1.
    pub fn size(self, planned: f64, progress: f64) -> f64 {
        let grown = (progress / GROWING).min(1.0);
        match self {
            Self::Fixed { excess } => planned * excess * grown,
            Self::BelowCeiling { gap } => planned * (1.0 - gap) * grown,
            Self::Feedback { share } => planned * share,
        }
    }

    /// After one of `iterations`, in which some neighbourhood `failed` or none did.
    pub fn adapt(&mut self, failed: bool, progress: f64, iterations: usize) {
        match self {
            Self::BelowCeiling { gap } if progress > GROWING => {
                *gap = (*gap * if failed { WIDENING } else { CLOSING }).clamp(GAP.0, GAP.1);
            }
            Self::Feedback { share } => {
                let step = if failed { -FALL } else { RISE } / iterations.max(400) as f64;
                *share = (*share * (1.0 + step)).min(1.0);
            }
            _ => {}
        }
    }
}

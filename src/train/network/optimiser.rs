//! From a gradient to new weights: plain gradient descent, momentum, or Adam.

use super::regime::Regime;
use crate::math::lanes::{Lanes, flat};
use crate::train::settings::Optimiser;

const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.99;

/// Weights, with Adam's running means of their gradients and squared gradients. Momentum keeps its v in the first.
#[derive(Clone)]
pub struct Weights {
    pub values: Vec<Lanes>,
    moments: Vec<(Lanes, Lanes)>,
    /// β₁ᵗ and β₂ᵗ, which correct the means for starting at zero.
    fading: (f32, f32),
}

impl Weights {
    pub fn new(values: Vec<Lanes>, optimiser: Optimiser) -> Self {
        let kept = if optimiser != Optimiser::Sgd { values.len() } else { 0 };
        Self { values, moments: vec![(Lanes::ZERO, Lanes::ZERO); kept], fading: (1.0, 1.0) }
    }

    #[inline(always)]
    pub fn flat(&self) -> &[f32] {
        flat(&self.values)
    }

    /// `sums` is the gradient summed over a batch. It is turned into the step in place.
    #[inline(never)]
    pub fn update(&mut self, regime: &Regime, sums: &mut [Lanes], divisor: usize, rate: f32) {
        let share = 1.0 / divisor as f32;
        for sum in sums.iter_mut() {
            *sum = *sum * share;
        }
        if let Some((l1, l2, penalised)) = &regime.penalty {
            for ((gradient, &weight), &penalised) in sums.iter_mut().zip(&self.values).zip(penalised) {
                *gradient += (weight.sign() * *l1 + weight * *l2) * penalised;
            }
        }
        // Damping both the gradient and the step is the same as rescaling the feature.
        let damp = |values: &mut [Lanes]| {
            for (value, &factor) in values.iter_mut().zip(regime.damping.as_deref().unwrap_or_default()) {
                *value = *value * factor;
            }
        };
        damp(sums);
        match regime.optimiser {
            Optimiser::Sgd => {
                for gradient in sums.iter_mut() {
                    *gradient = *gradient * rate;
                }
            }
            Optimiser::Momentum => {
                for ((velocity, _), slot) in self.moments.iter_mut().zip(sums.iter_mut()) {
                    *velocity = (*velocity * regime.momentum + *slot + 1e-20) - 1e-20;
                    *slot = *velocity * rate;
                }
            }
            Optimiser::Adam => {
                // The floors keep numbers out of the subnormal range, where processors crawl.
                self.fading = ((self.fading.0 * BETA_1).max(1e-20), (self.fading.1 * BETA_2).max(1e-20));
                let step = rate / (1.0 - self.fading.0);
                let correction = 1.0 / (1.0 - self.fading.1);
                for ((mean, square), slot) in self.moments.iter_mut().zip(sums.iter_mut()) {
                    let gradient = *slot;
                    *mean = (*mean * BETA_1 + gradient * (1.0 - BETA_1) + 1e-20) - 1e-20;
                    *square = (*square * BETA_2 + gradient * gradient * (1.0 - BETA_2)).at_least(1e-30);
                    *slot = *mean * step / ((*square * correction).sqrt() + 1e-8);
                }
            }
        }
        damp(sums);
        for (weight, &step) in self.values.iter_mut().zip(sums.iter()) {
            *weight = *weight - step;
        }
    }
}

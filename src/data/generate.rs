//! Practice data in the plane, made from a seed.

use super::Dataset;
use crate::math::{normal, random, uniform};
use libm::{cos, sin};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::f64::consts::PI;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Pattern {
    Blobs,
    Xor,
    Moons,
    Circles,
    Spiral,
    /// Moons where one point in twenty is positive.
    Rare,
}

/// How to generate points.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    pub pattern: Pattern,
    /// The number of points.
    #[serde(default = "usual_size")]
    pub size: usize,
    /// The standard deviation of the noise on each coordinate. The patterns are about 2 across.
    #[serde(default)]
    pub noise: f64,
    #[serde(default)]
    pub seed: u32,
}

fn usual_size() -> usize {
    100
}

impl Recipe {
    pub fn generate(self) -> Dataset {
        let mut random = random(self.seed, 2);
        let mut data = Dataset::empty(2);
        let period = if self.pattern == Pattern::Rare { 20 } else { 2 };
        for i in 0..self.size {
            let class = if i % period == 0 { 1.0 } else { -1.0 };
            let evenly = (i / 2) as f64 / self.size.div_ceil(2) as f64;
            let (u, v) = (uniform(&mut random), uniform(&mut random));
            let place = match self.pattern {
                Pattern::Blobs => {
                    let radius = 0.35 * u.abs().sqrt();
                    [0.45 * class + radius * cos(PI * v), 0.35 * class + radius * sin(PI * v)]
                }
                Pattern::Xor => {
                    let side = if i % 4 < 2 { 1.0 } else { -1.0 };
                    [side * (0.55 + 0.35 * u), -class * side * (0.55 + 0.35 * v)]
                }
                Pattern::Moons | Pattern::Rare => {
                    let angle = PI * u.abs();
                    [class * (cos(angle) + 0.5) / 1.5, class * (0.25 - sin(angle)) / 1.5]
                }
                Pattern::Circles => {
                    let radius = if class > 0.0 { 0.4 } else { 0.9 };
                    [radius * cos(2.0 * PI * evenly), radius * sin(2.0 * PI * evenly)]
                }
                Pattern::Spiral => {
                    let (radius, angle) = (class * (0.15 + 0.85 * evenly), 3.0 * PI * evenly);
                    [radius * cos(angle), radius * sin(angle)]
                }
            };
            // Three decimals are few enough to check by hand.
            let x = place.map(|x| ((x + self.noise * normal(&mut random)) * 1000.0).round() / 1000.0 + 0.0);
            data.push(&x, class);
        }
        data
    }
}

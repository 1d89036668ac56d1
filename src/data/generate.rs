//! Practice data, made from a seed.

use super::{Class, Dataset, Target, Task};
use crate::math::{Random, normal, random, uniform};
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
    /// Three classes, each a round cluster.
    Clusters,
    /// Three classes, each an arm of a spiral.
    Arms,
    /// A number that rises evenly with one feature.
    Line,
    /// A number that rises and falls with one feature.
    Wave,
    /// A number with a hill and a hollow over two features.
    Hills,
}

impl Pattern {
    pub fn task(self) -> Task {
        match self {
            Self::Blobs | Self::Xor | Self::Moons | Self::Circles | Self::Spiral | Self::Rare => Task::Two,
            Self::Clusters | Self::Arms => Task::Classes { count: 3 },
            Self::Line | Self::Wave | Self::Hills => Task::Number,
        }
    }
}

/// How to generate points.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    pub pattern: Pattern,
    /// The number of points.
    #[serde(default = "usual_size")]
    pub size: usize,
    /// The standard deviation of the noise on each coordinate, or on a target that is a number. The patterns are about 2 across.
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
        let features = if matches!(self.pattern, Pattern::Line | Pattern::Wave) { 1 } else { 2 };
        let mut data = Dataset::empty(self.pattern.task(), features);
        for row in 0..self.size {
            let chance = [uniform(&mut random), uniform(&mut random)];
            match self.exact_point(row, chance) {
                (x, Target::Number(number)) => {
                    data.push(&x.map(rounded)[..features], Target::Number(self.noisy(number, &mut random)));
                }
                (x, class) => data.push(&x.map(|x| self.noisy(x, &mut random)), class),
            }
        }
        data
    }

    fn noisy(self, value: f64, random: &mut Random) -> f64 {
        rounded(value + self.noise * normal(random))
    }

    /// A point before its noise, from two random numbers between −1 and 1.
    fn exact_point(self, row: usize, [u, v]: [f64; 2]) -> ([f64; 2], Target) {
        let class = match self.pattern {
            Pattern::Rare => Class(usize::from(!row.is_multiple_of(20))),
            pattern => Class(row % pattern.task().class_count().max(1)),
        };
        let classed = |place: [f64; 2]| (place, Target::Class(class));
        // The second of two classes is the first one's mirror image.
        let mirror = if class == Class::POSITIVE { 1.0 } else { -1.0 };
        let third_of_a_turn = 2.0 * PI * class.0 as f64 / 3.0;
        let along_class = |classes: usize| (row / classes) as f64 / self.size.div_ceil(classes) as f64;
        let spread_out = 2.0 * (row as f64 + 0.5 + 0.4 * u) / self.size as f64 - 1.0;
        match self.pattern {
            Pattern::Blobs => {
                let [x, y] = polar(0.35 * u.abs().sqrt(), PI * v);
                classed([0.45 * mirror + x, 0.35 * mirror + y])
            }
            Pattern::Xor => {
                let side = if row % 4 < 2 { 1.0 } else { -1.0 };
                classed([side * (0.55 + 0.35 * u), -mirror * side * (0.55 + 0.35 * v)])
            }
            Pattern::Moons | Pattern::Rare => {
                let [x, y] = polar(1.0, PI * u.abs());
                classed([mirror * (x + 0.5) / 1.5, mirror * (0.25 - y) / 1.5])
            }
            Pattern::Circles => {
                classed(polar(if class == Class::POSITIVE { 0.4 } else { 0.9 }, 2.0 * PI * along_class(2)))
            }
            Pattern::Spiral => {
                classed(polar(mirror * (0.15 + 0.85 * along_class(2)), 3.0 * PI * along_class(2)))
            }
            Pattern::Clusters => {
                let centre = polar(0.6, 0.5 * PI + third_of_a_turn);
                let offset = polar(0.35 * u.abs().sqrt(), PI * v);
                classed([centre[0] + offset[0], centre[1] + offset[1]])
            }
            Pattern::Arms => {
                classed(polar(0.15 + 0.85 * along_class(3), 1.5 * PI * along_class(3) + third_of_a_turn))
            }
            Pattern::Line => ([spread_out, 0.0], Target::Number(0.2 + 0.8 * spread_out)),
            Pattern::Wave => ([spread_out, 0.0], Target::Number(sin(PI * spread_out))),
            Pattern::Hills => ([u, v], Target::Number(sin(PI * u) * cos(0.5 * PI * v))),
        }
    }
}

fn polar(radius: f64, angle: f64) -> [f64; 2] {
    [radius * cos(angle), radius * sin(angle)]
}

/// Three decimals are few enough to check by hand.
fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0 + 0.0
}

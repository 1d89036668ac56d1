//! The ε at which the neighbourhoods of two points touch.

use crate::math::bisect;
use crate::model::{Axes, Neighbourhoods, Norm};

/// Coordinates in which one class has the unit shape, and the other has semi-axes `ratios` along the
/// coordinate axes.
pub struct Coordinates {
    pub norm: Norm,
    pub map: Axes,
    ratios: Vec<f64>,
    alike: bool,
}

impl Coordinates {
    pub async fn new(shapes: &Neighbourhoods, one: &Axes, other: &Axes) -> Self {
        let norm = shapes.norm;
        let alike = one == other;
        if alike || shapes.are_parallel {
            let ratios = other.lengths().iter().zip(one.lengths()).map(|(other, one)| other / one).collect();
            return Self { norm, map: one.inverse(), ratios, alike };
        }
        let to_unit = one.inverse().to_matrix();
        let other = to_unit.times(&other.to_matrix());
        let eigen = other.times(&other.transposed()).eigen().await;
        let ratios = eigen.values.iter().map(|value| value.max(0.0).sqrt()).collect();
        Self { norm, map: Axes::from_matrix(&eigen.vectors.times(&to_unit)), ratios, alike }
    }

    /// With each of its coordinates multiplied by one of these, a gap's norm is at most [`Self::touching`].
    pub fn bounding_factors(&self) -> Vec<f64> {
        let factor = |ratio: &f64| match self.norm {
            Norm::Max => 1.0 / (1.0 + ratio),
            Norm::L2 => 1.0 / (2.0 + 2.0 * ratio * ratio).sqrt(),
        };
        self.ratios.iter().map(factor).collect()
    }

    /// The ε at which neighbourhoods `gap` apart touch, or some number that is at least `enough`.
    /// It grows with each coordinate of the gap, so it also bounds a whole box of points.
    pub fn touching(&self, gap: impl Iterator<Item = f64> + Clone, enough: f64) -> f64 {
        let pairs = || gap.clone().zip(&self.ratios);
        match self.norm {
            Norm::Max => {
                let mut most: f64 = 0.0;
                for (d, ratio) in pairs() {
                    if d.abs() > most * (1.0 + ratio) {
                        most = most.max(d.abs() / (1.0 + ratio));
                        if most >= enough {
                            break;
                        }
                    }
                }
                most
            }
            Norm::L2 if self.alike => {
                let mut squares = 0.0;
                for d in gap {
                    squares += d * d;
                    // At 4 the result reaches `enough`, and the rest allows for rounding.
                    if squares > 4.1 * enough * enough {
                        break;
                    }
                }
                0.5 * f64::sqrt(squares)
            }
            // ε² is the largest λ(1−λ)·dᵀ[(1−λ)S₁ + λS₂]⁻¹d, which is concave in λ.
            Norm::L2 => {
                let at = |l: f64| {
                    (l * (1.0 - l) * pairs().map(|(d, r)| d * d / (1.0 - l + l * r * r)).sum::<f64>()).sqrt()
                };
                let at_least = at(0.5);
                if at_least >= enough {
                    at_least
                } else {
                    at(bisect(0.0, 1.0, 30, |l| at(l + 1e-10) > at(l)).0)
                }
            }
        }
    }
}

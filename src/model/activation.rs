//! The function that bends a hidden neuron's z into its output a, each beside its derivatives.

use crate::math::lanes::Lanes;
use crate::math::{sigmoid, sign};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Activation {
    #[default]
    Tanh,
    Sigmoid,
    Relu,
    Softsign,
    Identity,
}

impl Activation {
    pub fn value(self, z: f64) -> f64 {
        match self {
            Self::Tanh => libm::tanh(z),
            Self::Sigmoid => sigmoid(z),
            Self::Relu => z.max(0.0),
            Self::Softsign => z / (1.0 + z.abs()),
            Self::Identity => z,
        }
    }

    /// f′(z), written in terms of a = f(z).
    pub fn slope(self, a: f64) -> f64 {
        match self {
            Self::Tanh => 1.0 - a * a,
            Self::Sigmoid => a * (1.0 - a),
            Self::Relu => sign(a),
            Self::Softsign => (1.0 - a.abs()) * (1.0 - a.abs()),
            Self::Identity => 1.0,
        }
    }

    /// f″(z) / f′(z), written in terms of a = f(z).
    pub fn curvature(self, a: f64) -> f64 {
        match self {
            Self::Tanh => -2.0 * a,
            Self::Sigmoid => 1.0 - 2.0 * a,
            Self::Softsign => -2.0 * sign(a) * (1.0 - a.abs()),
            Self::Relu | Self::Identity => 0.0,
        }
    }

    /// The z ≥ 0 where the graph has this slope, or a kink. By symmetry −z has it too.
    pub fn where_slope_is(self, slope: f64) -> f64 {
        let for_tanh = |slope: f64| {
            let slope = slope.min(1.0);
            libm::log((1.0 + (1.0 - slope).sqrt()) / slope.sqrt())
        };
        match self {
            Self::Tanh => for_tanh(slope),
            Self::Sigmoid => 2.0 * for_tanh(4.0 * slope),
            Self::Softsign => 1.0 / slope.min(1.0).sqrt() - 1.0,
            Self::Relu | Self::Identity => 0.0,
        }
    }

    pub fn is_bounded(self) -> bool {
        !matches!(self, Self::Relu | Self::Identity)
    }

    #[inline(always)]
    pub fn values(self, z: Lanes) -> Lanes {
        match self {
            Self::Tanh => z.tanh(),
            Self::Sigmoid => z.sigmoid(),
            Self::Relu => z.at_least(0.0),
            Self::Softsign => z / (z.abs() + 1.0),
            Self::Identity => z,
        }
    }

    #[inline(always)]
    pub fn slopes(self, a: Lanes) -> Lanes {
        match self {
            Self::Tanh => Lanes::ONE - a * a,
            Self::Sigmoid => a * (Lanes::ONE - a),
            Self::Relu => a.if_positive(Lanes::ONE, Lanes::ZERO),
            Self::Softsign => (Lanes::ONE - a.abs()) * (Lanes::ONE - a.abs()),
            Self::Identity => Lanes::ONE,
        }
    }

    #[inline(always)]
    pub fn curvatures(self, a: Lanes) -> Lanes {
        match self {
            Self::Tanh => a * -2.0,
            Self::Sigmoid => Lanes::ONE - a * 2.0,
            Self::Softsign => (a - a.sign()) * 2.0,
            Self::Relu | Self::Identity => Lanes::ZERO,
        }
    }
}

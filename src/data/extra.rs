//! Extra inputs for a network, computed from the first two features before scaling.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub enum Extra {
    #[serde(rename = "x1^2")]
    X1Squared,
    #[serde(rename = "x2^2")]
    X2Squared,
    #[serde(rename = "x1*x2")]
    Product,
    #[serde(rename = "sin x1")]
    SinX1,
    #[serde(rename = "sin x2")]
    SinX2,
}

impl Extra {
    pub fn features_needed(self) -> usize {
        if matches!(self, Self::X1Squared | Self::SinX1) { 1 } else { 2 }
    }

    pub fn value(self, x: &[f64]) -> f64 {
        match self {
            Self::X1Squared => x[0] * x[0],
            Self::X2Squared => x[1] * x[1],
            Self::Product => x[0] * x[1],
            Self::SinX1 => libm::sin(x[0]),
            Self::SinX2 => libm::sin(x[1]),
        }
    }

    /// The derivatives with respect to x1 and x2.
    pub fn slopes(self, x: &[f64]) -> [f64; 2] {
        match self {
            Self::X1Squared => [2.0 * x[0], 0.0],
            Self::X2Squared => [0.0, 2.0 * x[1]],
            Self::Product => [x[1], x[0]],
            Self::SinX1 => [libm::cos(x[0]), 0.0],
            Self::SinX2 => [0.0, libm::cos(x[1])],
        }
    }

    /// How far it can leave its tangent plane when x1 and x2 move by at most `r1` and `r2`.
    pub fn remainder(self, [r1, r2]: [f64; 2]) -> f64 {
        match self {
            Self::X1Squared => r1 * r1,
            Self::X2Squared => r2 * r2,
            Self::Product => r1 * r2,
            Self::SinX1 => 0.5 * r1 * r1,
            Self::SinX2 => 0.5 * r2 * r2,
        }
    }

    /// How far it can move from its value at x, when each feature moves by at most its `extent`.
    pub fn radius(self, x: &[f64], extents: &[f64]) -> f64 {
        let moves = [extents[0], extents[1.min(extents.len() - 1)]];
        let slopes = self.slopes(x);
        slopes[0].abs() * moves[0] + slopes[1].abs() * moves[1] + self.remainder(moves)
    }

    /// The features, followed by the extra inputs.
    pub fn append(extras: &[Self], x: &[f64]) -> Vec<f64> {
        x.iter().copied().chain(extras.iter().map(|extra| extra.value(x))).collect()
    }
}

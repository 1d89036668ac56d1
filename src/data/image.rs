//! Points whose features are the pixels of a picture.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Image {
    pub width: usize,
    pub height: usize,
    /// The value of an empty pixel. 0 by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min: Option<f64>,
    /// The value of a pixel that is full of ink.
    pub max: f64,
}

impl Image {
    pub fn empty(self) -> f64 {
        self.min.unwrap_or(0.0)
    }

    /// From an empty pixel to a full one.
    pub fn span(self) -> f64 {
        self.max - self.empty()
    }

    /// How much ink a pixel has, from 0 to 1.
    pub fn ink(self, pixel: f64) -> f64 {
        (pixel - self.empty()) / self.span()
    }

    /// How far a pixel can go down and up, and still be one of a picture.
    pub fn limits(self, pixel: f64) -> (f64, f64) {
        (pixel.min(self.empty()), pixel.max(self.max))
    }

    /// Whether a `changed` picture keeps within the limits of the `original`'s pixels.
    pub fn holds(self, original: &[f64], changed: &[f64]) -> bool {
        original
            .iter()
            .map(|&pixel| self.limits(pixel))
            .zip(changed)
            .all(|((low, high), pixel)| (low..=high).contains(pixel))
    }
}

//! Points whose features are the pixels of a picture.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Image {
    pub width: usize,
    pub height: usize,
    /// The value of a pixel that is full of ink. An empty one has 0.
    pub max: f64,
}

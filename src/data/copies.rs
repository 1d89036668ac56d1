//! Changed copies of a rare class's points, which give it more say in training.

use super::{Dataset, Scaling};
use crate::math::{extent, length, normal, random, uniform};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Shifted copies stay within this many standard deviations.
const SHIFT_RADIUS: f64 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Copies {
    DroppedCoordinates,
    RandomShifts,
}

impl Copies {
    /// The points, followed by as many copies of the rare ones as make the classes equally large.
    pub fn added_to(self, data: &Dataset, seed: u32) -> Dataset {
        let rare = data.members(data.rare_class());
        let features = data.features();
        let spreads = Scaling::z_score(data).spreads;
        let ranges: Vec<(f64, f64)> = (0..features).map(|i| extent(data.column(i))).collect();
        let mut random = random(seed, 4);
        let mut grown = data.clone();
        for (copy, &row) in rare.iter().cycle().take(data.len() - 2 * rare.len()).enumerate() {
            let mut x = data.x(row).to_vec();
            match self {
                Self::DroppedCoordinates => {
                    // A point without one coordinate is a line. Its copies are spread along that line.
                    let dropped = copy / rare.len() % features;
                    let (low, high) = ranges[dropped];
                    x[dropped] = low + (high - low) * uniform(&mut random).abs();
                }
                Self::RandomShifts => {
                    let direction: Vec<f64> = (0..features).map(|_| normal(&mut random)).collect();
                    let share = libm::exp(libm::log(uniform(&mut random).abs()) / features as f64);
                    let factor = SHIFT_RADIUS * share / length(&direction);
                    x.iter_mut().enumerate().for_each(|(i, x)| *x += factor * direction[i] * spreads[i]);
                }
            }
            grown.push(&x, data.target(row));
        }
        grown
    }
}

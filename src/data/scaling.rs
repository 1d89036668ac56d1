//! The z-score: each input minus its mean, divided by its standard deviation (with n − 1). Its robust
//! relative takes the median and the median absolute deviation, which a far point hardly moves.

use super::{Dataset, Target, Task};
use crate::math::{Sum, difference, median};
use crate::pace;
use schemars::JsonSchema;
use serde::Serialize;

/// In median absolute deviations. Hardly any value of a normal distribution lies beyond it.
const CAP: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scale {
    Off,
    ZScore,
    Robust,
    /// Robust, with every far value taken to be at the cap. ReLU would otherwise pass its whole size on.
    Capped,
    /// Every pixel, less its mean, is divided by this. A z-score for each would blow up the nearly empty border.
    Shared(f64),
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Scaling {
    pub means: Vec<f64>,
    pub spreads: Vec<f64>,
    /// The largest size that a scaled input may have.
    pub cap: Option<f64>,
}

impl Scaling {
    pub async fn new(data: &Dataset, scale: Scale) -> Self {
        match scale {
            Scale::Off => Self::none(data),
            Scale::ZScore => Self::z_score(data),
            Scale::Robust => Self::robust(data).await,
            Scale::Capped => Self { cap: Some(CAP), ..Self::robust(data).await },
            Scale::Shared(spread) => Self { spreads: vec![spread; data.features()], ..Self::z_score(data) },
        }
    }

    /// How far points or a long tail press most of some feature's z-scores together: the largest standard
    /// deviation, measured in median absolute deviations. A normal distribution has 1.5.
    pub async fn squeeze(data: &Dataset) -> f64 {
        let usual = Self::z_score(data);
        let robust = Self::robust(data).await;
        usual
            .spreads
            .iter()
            .zip(robust.spreads)
            .map(|(deviation, robust)| deviation / robust)
            .fold(0.0, f64::max)
    }

    fn none(data: &Dataset) -> Self {
        Self { means: vec![0.0; data.features()], spreads: vec![1.0; data.features()], cap: None }
    }

    async fn robust(data: &Dataset) -> Self {
        let mut scaling = Self::none(data);
        for feature in 0..data.features() {
            let middle = median(data.column(feature).collect());
            let deviations = data.column(feature).map(|value| (value - middle).abs());
            // Where most values are equal, the others give the spread.
            let spreads =
                [median(deviations.clone().collect()), median(deviations.filter(|&d| d > 0.0).collect())];
            scaling.means[feature] = middle;
            scaling.spreads[feature] = spreads.into_iter().find(|&spread| spread > 1e-200).unwrap_or(1.0);
            pace::spend(60 * data.len()).await;
        }
        scaling
    }

    pub fn z_score(data: &Dataset) -> Self {
        let mut scaling = Self::none(data);
        if data.is_empty() {
            return scaling;
        }
        let count = data.len() as f64;
        let mut extents = vec![(f64::INFINITY, f64::NEG_INFINITY); data.features()];
        for (x, _) in data.iter() {
            for ((low, high), &value) in extents.iter_mut().zip(x) {
                (*low, *high) =
                    (if value < *low { value } else { *low }, if value > *high { value } else { *high });
            }
        }
        // Measuring from the lowest value, in units of the range, keeps tiny and far-off data exact.
        let sums = column_sums(data, |i, value| value - extents[i].0);
        scaling.means =
            extents.iter().zip(sums).map(|(&(low, _), sum)| (Sum::of(low) + sum / count).value()).collect();
        let range = |i: usize| extents[i].1 - extents[i].0;
        let squares = column_sums(data, |i, value| {
            let deviation = (value - scaling.means[i]) / range(i);
            deviation * deviation
        });
        // A constant column becomes zeros and keeps the spread 1.
        for i in (0..data.features()).filter(|&i| range(i) > 1e-200) {
            scaling.spreads[i] = range(i) * (squares[i] / (count - 1.0)).sqrt();
        }
        scaling
    }

    #[inline(always)]
    pub fn scale(&self, input: usize, value: f64) -> f64 {
        let scaled = (value - self.means[input]) / self.spreads[input];
        // Far from zero, as with timestamps, a value can be close to the mean and still have a z-score of some size.
        if scaled.abs() < 1e-9 && difference(value, self.means[input]) == 0.0 {
            return 0.0;
        }
        self.cap.map_or(scaled, |cap| scaled.clamp(-cap, cap))
    }

    /// For each input, the lowest and the highest value that the cap lets through. Empty without one.
    pub fn limits(&self) -> Vec<[f64; 2]> {
        let of_input = |input: usize| self.cap.map(|cap| [-cap, cap].map(|end| self.restore(input, end)));
        (0..self.means.len()).filter_map(of_input).collect()
    }

    pub fn apply(&self, x: &[f64]) -> Vec<f64> {
        x.iter().enumerate().map(|(input, &value)| self.scale(input, value)).collect()
    }

    pub fn apply_all(&self, mut data: Dataset) -> Dataset {
        for row in data.values.chunks_exact_mut(data.features) {
            for (input, value) in row.iter_mut().enumerate() {
                *value = self.scale(input, *value);
            }
        }
        data
    }

    /// Turns the targets, which are numbers, into z-scores. Returns their scaling, as that of one input.
    pub fn apply_to_targets(data: &mut Dataset) -> Self {
        let values = data.numbers().collect();
        let column = Dataset { values, targets: data.targets.clone(), ..Dataset::empty(Task::Number, 1) };
        let scaling = Self::z_score(&column);
        data.targets = column.values.iter().map(|&number| Target::Number(scaling.scale(0, number))).collect();
        scaling
    }

    /// The value that [`Self::scale`] turns into `scaled`.
    pub fn restore(&self, input: usize, scaled: f64) -> f64 {
        self.means[input] + self.spreads[input] * scaled
    }

    /// Turns one neuron's `[w0, w1, …]` for scaled inputs into weights for the data's own units.
    pub fn own_weights(&self, weights: &[f64]) -> Vec<f64> {
        let mut own = weights.to_vec();
        let mut bias = Sum::of(own[0]);
        for input in 0..own.len() - 1 {
            own[input + 1] /= self.spreads[input];
            bias = bias - own[input + 1] * self.means[input];
        }
        own[0] = bias.value();
        own
    }
}

/// Goes row by row, which is far quicker on a wide table than column by column.
fn column_sums(data: &Dataset, term: impl Fn(usize, f64) -> f64) -> Vec<f64> {
    let mut sums = vec![0.0; data.features()];
    for (x, _) in data.iter() {
        for i in 0..x.len() {
            sums[i] += term(i, x[i]);
        }
    }
    sums
}

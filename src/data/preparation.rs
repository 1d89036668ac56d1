//! From a point's features to the inputs that training sees: more inputs, z-scores, and decorrelation.

use super::{Dataset, Decorrelation, Extra, Scale, Scaling};
use crate::math::{Sum, difference, dot, round_significant};
use crate::pace;
use schemars::JsonSchema;
use serde::Serialize;

/// In standard deviations.
const FAR_FROM_ZERO: f64 = 4.0;

#[derive(Serialize, JsonSchema)]
pub struct CentredPolynomial {
    /// A round number near the mean.
    pub centre: f64,
    /// By rising power of x − `centre`.
    pub weights: Vec<f64>,
}

/// The inputs that follow the features.
#[derive(Clone, Debug)]
pub enum Expansion {
    Extras(Vec<Extra>),
    /// x², …, x^degree of the only feature.
    Powers {
        degree: usize,
    },
}

impl Expansion {
    pub fn apply(&self, x: &[f64]) -> Vec<f64> {
        match self {
            Self::Extras(extras) => Extra::append(extras, x),
            Self::Powers { degree } => {
                std::iter::successors(Some(x[0]), |power| Some(power * x[0])).take(*degree).collect()
            }
        }
    }

    fn apply_all(&self, data: &Dataset) -> Dataset {
        let width = self.apply(&vec![0.0; data.features()]).len();
        if width == data.features() {
            return data.clone();
        }
        let mut inputs = Dataset::empty(data.task(), width);
        for (x, target) in data.iter() {
            inputs.push(&self.apply(x), target);
        }
        inputs
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Decorrelate {
    Never,
    /// Where the z-scores' variance inflation factors add up to more than this, so that gradient descent crawls.
    Above(f64),
    Always,
}

#[derive(Clone, Debug)]
pub struct Preparation {
    pub expansion: Expansion,
    pub scaling: Scaling,
    pub decorrelation: Option<Decorrelation>,
}

impl Preparation {
    /// Fits each stage to `data`, and also returns the data's inputs.
    pub async fn fit(
        data: &Dataset,
        expansion: Expansion,
        scale: Scale,
        decorrelate: Decorrelate,
    ) -> (Self, Dataset) {
        let expanded = expansion.apply_all(data);
        pace::spend(10 * expanded.values().len()).await;
        let scaling = Scaling::new(&expanded, scale).await;
        pace::spend(10 * expanded.values().len()).await;
        let scaled = scaling.apply_all(expanded);
        let mut preparation = Self { expansion, scaling, decorrelation: None };
        if decorrelate == Decorrelate::Never {
            return (preparation, scaled);
        }

        let of_powers = matches!(preparation.expansion, Expansion::Powers { .. });
        let (decorrelation, decorrelated) =
            Decorrelation::fit(scaled.clone(), &preparation.scaling, of_powers).await;
        preparation.decorrelation = Some(decorrelation);
        if matches!(decorrelate, Decorrelate::Above(most) if preparation.variance_inflation() <= most) {
            return (Self { decorrelation: None, ..preparation }, scaled);
        }
        (preparation, decorrelated)
    }

    pub fn apply(&self, x: &[f64]) -> Vec<f64> {
        let scaled = self.scaling.apply(&self.expansion.apply(x));
        match &self.decorrelation {
            Some(decorrelation) => decorrelation.apply(scaled),
            None => scaled,
        }
    }

    /// Turns one neuron's `[w0, w1, …]` for these inputs into weights for the data's own units.
    pub fn own_weights(&self, weights: &[f64]) -> Vec<f64> {
        let Self { expansion, scaling, decorrelation } = self;
        match (decorrelation, expansion) {
            (None, _) => scaling.own_weights(weights),
            (Some(decorrelation), Expansion::Extras(_)) => scaling.own_weights(&decorrelation.undo(weights)),
            (Some(decorrelation), Expansion::Powers { .. }) => {
                multiplied_out(&decorrelation.undo(weights), scaling.means[0], scaling.spreads[0])
            }
        }
    }

    /// A polynomial in powers of x − `centre`. Far from zero, as with years, its terms in powers of x cancel
    /// by more digits than can be written.
    pub fn centred_polynomial(&self, weights: &[f64]) -> Option<CentredPolynomial> {
        let (Expansion::Powers { degree: 2.. }, Some(decorrelation)) = (&self.expansion, &self.decorrelation)
        else {
            return None;
        };
        let mean = self.scaling.means[0];
        let spread = self.scaling.spreads[0];
        if mean.abs() < FAR_FROM_ZERO * spread {
            return None;
        }
        let centre = round_significant(mean, 1 + libm::log10(mean.abs() / spread).ceil() as usize);
        let weights = multiplied_out(&decorrelation.undo(weights), mean - centre, spread);
        Some(CentredPolynomial { centre, weights })
    }

    /// Σ 1/λ of the z-scores' correlations, which is the sum of the squared weights that decorrelate them.
    fn variance_inflation(&self) -> f64 {
        let spreads = &self.scaling.spreads;
        let squared_weights = |input: usize| {
            let mut unit = vec![0.0; spreads.len() + 1];
            unit[input + 1] = 1.0;
            let own = self.own_weights(&unit);
            let on_z_scores: Vec<f64> =
                own[1..].iter().zip(spreads).map(|(own, spread)| own * spread).collect();
            dot(&on_z_scores, &on_z_scores)
        };
        (0..spreads.len()).map(squared_weights).sum()
    }
}

/// Rewrites a polynomial in (x − mean)/spread as one in x, by Horner's rule. Both are by rising power.
fn multiplied_out(coefficients: &[f64], mean: f64, spread: f64) -> Vec<f64> {
    let mut in_x = vec![0.0; coefficients.len()];
    for &coefficient in coefficients.iter().rev() {
        for power in (0..in_x.len()).rev() {
            let from_below = if power > 0 { in_x[power - 1] } else { 0.0 };
            in_x[power] = difference(from_below, mean * in_x[power]) / spread;
        }
        in_x[0] = (Sum::of(in_x[0]) + coefficient).value();
    }
    in_x
}

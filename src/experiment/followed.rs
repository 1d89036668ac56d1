//! The paper's rule for a neighbourhood, worked neuron by neuron.

use crate::certify::true_range;
use crate::model::linearised::Linearised;
use crate::train::{Run, Snapshot};
use schemars::JsonSchema;
use serde::Serialize;

/// One neighbourhood followed through a network by the paper's rule.
#[derive(Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Followed {
    pub row: usize,
    pub epsilon: f64,
    /// For the inputs and then each layer, per neuron: its centre and linearised half-width.
    pub layers: Vec<Vec<[f64; 2]>>,
    pub y: f64,
    pub rho: f64,
    /// y ± ε·ρ
    pub linearised: [f64; 2],
    /// The lowest and highest y on the neighbourhood.
    pub range: [f64; 2],
    /// False if the search ran out of time, so that the true range may be wider.
    pub range_proved: bool,
}

impl Followed {
    pub async fn new(run: &Run, shown: &Snapshot, row: usize) -> Option<Self> {
        let shapes = &run.separation()?.shapes;
        let epsilon = shown.margin.as_ref()?.shown;
        let (x, class) = run.setup.data.classified().nth(row)?;
        let network = run.setup.in_own_units(&shown.scaled);
        let linearised = Linearised::new(&network, x, shapes.axes_of(class), shapes.norm);
        let along_axes = linearised.tangents_along_axes();
        let half_width = |l: usize, j: usize| {
            epsilon * shapes.norm.dual(&along_axes.iter().map(|tangents| tangents[l][j]).collect::<Vec<_>>())
        };
        let neurons =
            |(l, a): (usize, &Vec<f64>)| a.iter().enumerate().map(|(j, &a)| [a, half_width(l, j)]).collect();
        let (range, range_proved) =
            true_range(&network, x, shapes.axes_of(class), shapes.norm, epsilon).await;
        let y = linearised.forward.y();
        let rho = linearised.rho;
        let layers = linearised.forward.a.iter().enumerate().map(neurons).collect();
        Some(Self {
            row,
            epsilon,
            layers,
            y,
            rho,
            linearised: [y - epsilon * rho, y + epsilon * rho],
            range,
            range_proved,
        })
    }
}

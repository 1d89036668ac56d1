//! The paper's rule for a neighbourhood, worked neuron by neuron.

use crate::certify::true_range;
use crate::model::linearised::Linearised;
use crate::model::margin::closest;
use crate::pace;
use crate::train::{Run, Snapshot};

/// One neighbourhood followed through a network by the paper's rule.
#[derive(Clone)]
pub struct Followed {
    pub row: usize,
    pub epsilon: f64,
    /// For the inputs and then each layer, per neuron: its centre and linearised half-width.
    pub layers: Vec<Vec<[f64; 2]>>,
    /// With many classes: the one that comes closest to the own. y then stands for y_own − y_rival.
    pub rival: Option<usize>,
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
        let forward = network.forward(x);
        let is_single = forward.scores().len() == 1;
        let factors = if is_single { vec![1.0] } else { closest(forward.scores(), class) };
        let axes = shapes.axes_of(class);
        let linearised = Linearised::new(&network, &forward, &factors, axes, shapes.norm);

        // Per layer and neuron, its tangent along each semi-axis.
        let mut tangents: Vec<Vec<Vec<f64>>> =
            forward.a.iter().map(|layer| vec![vec![]; layer.len()]).collect();
        for along_axis in linearised.tangents_along_axes() {
            for (all, &tangent) in tangents.iter_mut().flatten().zip(along_axis.iter().flatten()) {
                all.extend((tangent != 0.0).then_some(tangent));
            }
            pace::spend(network.architecture.cost()).await;
        }
        let neurons = |(a, tangents): (&Vec<f64>, &Vec<Vec<f64>>)| {
            a.iter().zip(tangents).map(|(&a, tangents)| [a, epsilon * shapes.norm.dual(tangents)]).collect()
        };
        let layers = forward.a.iter().zip(&tangents).map(neurons).collect();
        let (range, range_proved) =
            true_range(&network, &factors, (x, run.setup.data.image), axes, shapes.norm, epsilon).await;
        let Linearised { margin: y, rho, .. } = linearised;
        Some(Self {
            row,
            epsilon,
            layers,
            rival: factors.iter().position(|&factor| factor < 0.0),
            y,
            rho,
            linearised: [y - epsilon * rho, y + epsilon * rho],
            range,
            range_proved,
        })
    }
}

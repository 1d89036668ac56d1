//! Everything about a network's training that stays the same from one iteration to the next.

use super::table::Table;
use crate::data::Scaling;
use crate::math::lanes::{Lanes, pack};
use crate::math::{dot, mean, random, round_significant, uniform};
use crate::model::{Activation, Architecture, Loss, Neighbourhoods};
use crate::train::settings::{Method, Optimiser};
use crate::train::{Schedule, Setup};

/// What training tries to achieve.
#[derive(Clone)]
pub enum Goal {
    /// Outputs close to the classes.
    Fit(Loss),
    /// Whole neighbourhoods on the right side.
    Separate(Separation),
}

#[derive(Clone)]
pub struct Separation {
    pub method: Method,
    pub shapes: Neighbourhoods,
    pub delta: f64,
    /// The size to train for. A search starts from it.
    pub epsilon: f64,
    /// Whether the largest size is wanted, rather than this one.
    pub largest: bool,
    pub ceiling: f64,
}

pub struct Plan {
    pub architecture: Architecture,
    pub goal: Goal,
    pub schedule: Schedule,
    pub optimiser: Optimiser,
    pub batch_size: usize,
    pub seed: u32,
    pub start: Vec<f64>,
    /// The strengths of L1 and L2, and 1 for each weight that they apply to.
    pub penalty: Option<(f32, f32, Vec<Lanes>)>,
    /// A factor on each weight's steps, where any is below 1.
    pub damping: Option<Vec<Lanes>>,
    /// Per point: the scaled inputs, the class, and the point's weight in the loss.
    pub examples: Table,
    pub scaling: Scaling,
}

impl Plan {
    pub fn new(setup: &Setup, goal: Goal) -> Self {
        let Setup { model, inputs, .. } = setup;
        let architecture = model.architecture(setup.data.features());
        let optimiser = model.optimiser.unwrap_or_default();
        let batch_size = model.batch_size.unwrap_or(usize::MAX).min(inputs.len()).max(1);
        let seed = model.seed.unwrap_or(1);
        let usual_iterations = match &goal {
            Goal::Separate(Separation { largest: true, .. }) => 6000,
            Goal::Separate(Separation { method: Method::Certified, .. }) => 3000,
            _ => 1000,
        };
        let schedule = Schedule {
            learning_rate: model.learning_rate.unwrap_or_else(|| safe_rate(setup, &architecture, batch_size)),
            tolerance: model.tolerance.unwrap_or(0.0),
            max_iterations: if inputs.is_empty() {
                0
            } else {
                model.max_iterations.unwrap_or(usual_iterations)
            },
        };
        let damping = damping(&architecture, &goal, &setup.scaling);
        let start = match &model.start_weights {
            Some(start) => start.list(architecture.weight_count()),
            None => seeded_start(&architecture, seed, &goal)
                .iter()
                .zip(&damping)
                .map(|(weight, factor)| weight * factor)
                .collect(),
        };
        let (l1, l2) = (model.l1.unwrap_or(0.0) as f32, model.l2.unwrap_or(0.0) as f32);
        let penalty = (l1 > 0.0 || l2 > 0.0).then(|| {
            let mut penalised = vec![0.0; start.len()];
            architecture.layers.iter().for_each(|layer| penalised[layer.matrix()].fill(1.0));
            (l1, l2, pack(&penalised))
        });

        let weights = class_weights(setup);
        let mut examples = Table::new(inputs.len(), inputs.features() + 2);
        for (row, (x, class)) in inputs.iter().enumerate() {
            for (column, &value) in x.iter().chain(&[class, weights[usize::from(class < 0.0)]]).enumerate() {
                *examples.cell(row, column) = value as f32;
            }
        }
        let damping = damping.iter().any(|&factor| factor < 1.0).then(|| pack(&damping));
        let scaling = setup.scaling.clone();
        Self {
            architecture,
            goal,
            schedule,
            optimiser,
            batch_size,
            seed,
            start,
            penalty,
            damping,
            examples,
            scaling,
        }
    }

    pub fn separation(&self) -> Option<&Separation> {
        match &self.goal {
            Goal::Separate(separation) => Some(separation),
            Goal::Fit(_) => None,
        }
    }
}

/// The weight of a positive and of a negative point. They average 1.
pub fn class_weights(setup: &Setup) -> [f64; 2] {
    let data = &setup.data;
    let balance = setup.model.class_weights == Some(true) && data.has_both_classes();
    [1.0, -1.0].map(|class| if balance { 0.5 * data.len() as f64 / data.count(class) as f64 } else { 1.0 })
}

/// Along a feature that hardly varies, a neighbourhood can be far wider than the data. The weights
/// on that feature must then be small, and move in small steps.
fn damping(architecture: &Architecture, goal: &Goal, scaling: &Scaling) -> Vec<f64> {
    let mut factors = vec![1.0; architecture.weight_count()];
    let Goal::Separate(Separation { shapes, epsilon, .. }) = goal else { return factors };
    let first = architecture.layers[0];
    for feature in 0..architecture.features {
        let reach = shapes.axes.iter().fold(0.0, |most, axes| shapes.norm.reach(axes.row(feature)).max(most));
        let factor = (2.0 * scaling.spreads[feature] / (epsilon * reach)).min(1.0);
        (0..first.neurons).for_each(|neuron| factors[first.row(neuron).start + feature] = factor);
    }
    factors
}

/// Wide layers and large inputs make the loss curve sharply, and call for smaller steps.
fn safe_rate(setup: &Setup, architecture: &Architecture, batch_size: usize) -> f64 {
    let hidden = architecture.hidden();
    let rate = match setup.model.optimiser.unwrap_or_default() {
        Optimiser::Adam => {
            let widest_inner = hidden.iter().rev().skip(1).fold(16, |widest, &size| size.max(widest));
            (if batch_size < setup.data.len() { 0.16 } else { 0.48 }) / widest_inner as f64
        }
        Optimiser::Sgd => {
            let inputs = mean(&setup.inputs.iter().map(|(x, _)| dot(x, x)).collect::<Vec<_>>());
            let neurons = hidden.iter().fold(0, |widest, &size| size.max(widest)) as f64;
            let bounded = architecture.activation.is_bounded() && !hidden.is_empty();
            let depth = hidden.len().max(1) as f64;
            let curvature =
                if bounded { 1.0 + inputs + neurons } else { (1.0 + inputs) * (1.0 + neurons) * depth };
            (if bounded { 1.0 } else { 0.5 }) * (batch_size as f64 / 16.0).min(1.0) / curvature
        }
    };
    round_significant(rate, 1)
}

/// The first layer's boundaries start spread over the data, and later layers start gently.
fn seeded_start(architecture: &Architecture, seed: u32, goal: &Goal) -> Vec<f64> {
    // Passing between neighbourhoods that almost touch takes sharper bends than fitting does.
    let first = if matches!(goal, Goal::Separate(_)) { (4.0, 3.0) } else { (2.0, 1.0) };
    let mut random = random(seed, 0);
    let mut weights = vec![0.0; architecture.weight_count()];
    for (l, layer) in architecture.layers.iter().enumerate() {
        let (gain, bias) = match (l, architecture.activation_of(l)) {
            (_, Activation::Identity) => (1.0, 0.0),
            (0, _) => first,
            (_, Activation::Relu) => (2.0, 0.1),
            _ => (1.0, 0.0),
        };
        let reach = gain / (layer.inputs as f64).sqrt();
        weights[layer.matrix()].fill_with(|| reach * uniform(&mut random));
        weights[layer.biases()].fill_with(|| bias * uniform(&mut random) + 0.0);
    }
    weights
}

//! Everything about a network's training that stays the same from one iteration to the next.

use super::goal::{Goal, Separation, Technique};
use super::store::TileStore;
use crate::data::Scaling;
use crate::math::lanes::{Lanes, pack};
use crate::math::{dot, mean, random, round_significant, uniform};
use crate::model::{Activation, Architecture, Head, Loss, Norm};
use crate::train::settings::{Optimiser, Reduction};
use crate::train::spec::NetworkSpec;
use crate::train::{Schedule, Setup};

/// Up to this many weights times points, a worksheet's network is trained by the plain rule in f64.
const WORKSHEET_SIZE: usize = 500;
const FEWEST_PASSES: usize = 10;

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
    /// Per point: the scaled inputs, what each output should be, and the point's weight in the loss.
    pub examples: TileStore,
    pub scaling: Scaling,
    /// Whether the kernel is left out, so that every digit agrees with a calculation by hand.
    pub is_exact: bool,
    pub is_on_pictures: bool,
}

impl Plan {
    pub fn new(setup: &Setup, network: &NetworkSpec, goal: Goal) -> Self {
        let Setup { spec, inputs, .. } = setup;
        let &NetworkSpec { optimiser, seed, .. } = network;
        let architecture = spec.architecture();
        let batch_size = network.batch_size.unwrap_or(usize::MAX).min(inputs.len()).max(1);
        let is_on_pictures = setup.data.image.is_some();
        let usual_iterations = usual_iterations(&goal, is_on_pictures, inputs.len().div_ceil(batch_size));
        let schedule = Schedule {
            learning_rate: spec
                .asked
                .learning_rate
                .unwrap_or_else(|| safe_rate(setup, network, &goal, batch_size)),
            tolerance: spec.asked.tolerance.unwrap_or(0.0),
            max_iterations: if inputs.is_empty() {
                0
            } else {
                spec.asked.max_iterations.unwrap_or(usual_iterations)
            },
        };
        let damping = damping(&architecture, &goal, &setup.preparation.scaling);
        let start = match (&goal, &spec.start) {
            (Goal::Separate(Separation { found_start: Some(found), .. }), _) => found.weights.clone(),
            (_, Some(start)) => start.list(architecture.weight_count()),
            // Two decimals are few enough to work with by hand.
            _ if spec.is_schoolbook() => {
                let seeded = seeded_start(&architecture, seed, &goal);
                seeded.iter().map(|weight| (100.0 * weight).round() / 100.0 + 0.0).collect()
            }
            _ => seeded_start(&architecture, seed, &goal)
                .iter()
                .zip(&damping)
                .map(|(weight, factor)| weight * factor)
                .collect(),
        };
        // A penalty is weighed against the mean over the points, and would outweigh the few that count.
        let is_few = matches!(&goal, Goal::Separate(goal) if goal.heeds_only_the_hardest());
        let [l1, l2] = [network.l1, network.l2].map(|strength| {
            (if is_few { strength / spec.divisor(inputs.len()) as f64 } else { strength }) as f32
        });
        let penalty = (l1 > 0.0 || l2 > 0.0).then(|| {
            let mut penalised = vec![0.0; start.len()];
            architecture.layers.iter().for_each(|layer| penalised[layer.matrix()].fill(1.0));
            (l1, l2, pack(&penalised))
        });

        let mut examples = TileStore::new(inputs.len(), inputs.features() + spec.head.size() + 1);
        for (row, (x, target)) in inputs.iter().enumerate() {
            let values =
                x.iter().copied().chain(spec.head.all_wanted(target)).chain([setup.weight_of(target)]);
            for (column, value) in values.enumerate() {
                *examples.cell(row, column) = value as f32;
            }
        }
        let damping = damping.iter().any(|&factor| factor < 1.0).then(|| pack(&damping));
        let scaling = setup.preparation.scaling.clone();
        let is_exact = network.reduction == Reduction::Sum
            && spec.is_plain_descent(inputs.len())
            && start.len() * inputs.len() <= WORKSHEET_SIZE;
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
            is_exact,
            is_on_pictures,
        }
    }

    pub fn separation(&self) -> Option<&Separation> {
        match &self.goal {
            Goal::Separate(separation) => Some(separation),
            Goal::Fit => None,
        }
    }
}

fn usual_iterations(goal: &Goal, is_on_pictures: bool, batches: usize) -> usize {
    let (most, updates_for_pictures): (usize, usize) = match goal {
        Goal::Separate(goal) if goal.heeds_only_the_hardest() => (12_000, 36_000),
        Goal::Separate(Separation { largest: true, .. }) => (6000, 18_000),
        Goal::Separate(goal) if goal.is_reviewed() => (3000, 6000),
        _ => (1000, 1200),
    };
    // Pictures come in thousands, and each of their batches is an update.
    let enough = round_significant(updates_for_pictures as f64 / batches.max(1) as f64, 1) as usize;
    if is_on_pictures { enough.clamp(FEWEST_PASSES, most) } else { most }
}

/// Along a feature that hardly varies, a neighbourhood can be far wider than the data. The weights
/// on that feature must then be small, and move in small steps.
fn damping(architecture: &Architecture, goal: &Goal, scaling: &Scaling) -> Vec<f64> {
    let mut factors = vec![1.0; architecture.weight_count()];
    let Goal::Separate(Separation { shapes, epsilon, technique, .. }) = goal else { return factors };
    // In standard deviations. Intervals on balls do best where all features are damped alike.
    let widest = if (*technique, shapes.norm) == (Technique::Intervals, Norm::L2) { 0.8 } else { 2.0 };
    let first = architecture.layers[0];
    for feature in 0..architecture.features {
        let factor = (widest * scaling.spreads[feature] / (epsilon * shapes.extent(feature))).min(1.0);
        (0..first.neurons).for_each(|neuron| factors[first.row(neuron).start + feature] = factor);
    }
    factors
}

/// Wide layers and large inputs make the loss curve sharply, and call for smaller steps.
fn safe_rate(setup: &Setup, network: &NetworkSpec, goal: &Goal, batch_size: usize) -> f64 {
    let hidden = &network.hidden;
    let rate = match network.optimiser {
        Optimiser::Adam => {
            let widest_inner = hidden.iter().rev().skip(1).fold(16, |widest, &size| size.max(widest));
            (if batch_size < setup.data.len() { 0.16 } else { 0.48 }) / widest_inner as f64
        }
        Optimiser::Sgd => {
            let inputs = mean(&setup.inputs.iter().map(|(x, _)| dot(x, x)).collect::<Vec<_>>());
            let neurons = hidden.iter().fold(0, |widest, &size| size.max(widest)) as f64;
            let bounded = network.activation.is_bounded() && !hidden.is_empty();
            let depth = hidden.len().max(1) as f64;
            let curvature =
                if bounded { 1.0 + inputs + neurons } else { (1.0 + inputs) * (1.0 + neurons) * depth };
            let small_batch = (batch_size as f64 / 16.0).min(1.0);
            let on_the_mean = (if bounded { 1.0 } else { 0.5 }) * small_batch / curvature;
            match network.reduction {
                Reduction::Mean => on_the_mean * flatness(setup, goal),
                // A sum over all the points is larger than their mean, and has none of a small batch's noise.
                Reduction::Sum if batch_size >= setup.inputs.len() => {
                    on_the_mean * flatness(setup, goal) / small_batch / batch_size as f64
                }
                Reduction::Sum => on_the_mean * flatness(setup, goal) / batch_size as f64,
            }
        }
    };
    round_significant(rate, 1)
}

/// How much more gently the loss curves than the squared loss with targets of ±1 does.
fn flatness(setup: &Setup, goal: &Goal) -> f64 {
    match setup.spec.head {
        Head::Sigmoid { loss: Loss::Squared } => 48.0,
        Head::Sigmoid { loss: Loss::CrossEntropy } => 12.0,
        Head::Softmax { classes } => match goal {
            // A squared shortfall rests on two scores, and the paper's loss has one for each other class.
            Goal::Separate(Separation { technique: Technique::Adversary, .. }) => 0.5,
            Goal::Separate(Separation { technique: Technique::Tangents, .. }) => {
                1.0 / (classes as f64).sqrt()
            }
            _ => 4.0,
        },
        // Large targets call for large weights, which steepen the slopes of the layers before them.
        Head::Value => 1.0 / mean(&setup.inputs.numbers().map(|t| t * t).collect::<Vec<_>>()).sqrt().max(1.0),
        Head::Threshold | Head::Sign { .. } => 1.0,
    }
}

/// The first layer's boundaries start spread over the data, and later layers start gently.
fn seeded_start(architecture: &Architecture, seed: u32, goal: &Goal) -> Vec<f64> {
    // Passing between neighbourhoods that almost touch takes sharper turns than fitting does, but steep
    // neurons would make intervals useless from the start.
    let first = match goal {
        Goal::Separate(Separation { technique: Technique::Intervals, .. }) => (1.5, 0.5),
        Goal::Separate(_) => (4.0, 3.0),
        Goal::Fit => (2.0, 1.0),
    };
    let mut random = random(seed, 0);
    let mut weights = vec![0.0; architecture.weight_count()];
    for (l, layer) in architecture.layers.iter().enumerate() {
        let (gain, bias) = match (l, architecture.activation_of(l)) {
            (_, Activation::Identity) => (1.0, 0.0),
            (0, _) => first,
            (_, Activation::Relu) => (2.0, 0.1),
            _ => (1.0, 0.0),
        };
        let largest = gain / (layer.inputs as f64).sqrt();
        weights[layer.matrix()].fill_with(|| largest * uniform(&mut random));
        weights[layer.biases()].fill_with(|| bias * uniform(&mut random) + 0.0);
    }
    weights
}

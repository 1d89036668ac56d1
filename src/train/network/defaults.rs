//! The number of iterations, the learning rate and the start weights of a network that is given none.

use super::goal::{Goal, Separation, Technique};
use crate::math::{dot, mean, random, round_significant, uniform};
use crate::model::{Activation, Architecture, Head, Loss};
use crate::train::Setup;
use crate::train::settings::{Optimiser, Reduction};
use crate::train::spec::NetworkSpec;

const FEWEST_PASSES: usize = 10;

pub fn usual_iterations(goal: &Goal, is_on_pictures: bool, batches: usize) -> usize {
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

/// Wide layers and large inputs make the loss curve sharply, and call for smaller steps.
pub fn safe_rate(setup: &Setup, network: &NetworkSpec, goal: &Goal, batch_size: usize) -> f64 {
    let hidden = &network.hidden;
    let rate = match network.optimiser {
        Optimiser::Adam => {
            let widest_inner = hidden.iter().rev().skip(1).fold(16, |widest, &size| size.max(widest));
            (if batch_size < setup.data.len() { 0.16 } else { 0.48 }) / widest_inner as f64
        }
        Optimiser::Sgd | Optimiser::Momentum => {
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
    // Momentum makes steps up to 1/(1 − β) times as long.
    round_significant(rate * setup.spec.momentum().map_or(1.0, |kept| (3.0 * (1.0 - kept)).min(1.0)), 1)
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
        Head::Sigmoids { outputs, .. } => 48.0 / outputs as f64,
        Head::Threshold | Head::Sign { .. } | Head::Custom { .. } => 1.0,
    }
}

/// The first layer's boundaries start spread over the data, and later layers start gently.
pub fn seeded_start(architecture: &Architecture, seed: u32, goal: &Goal) -> Vec<f64> {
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

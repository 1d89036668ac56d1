//! Each point's z, and the loss that follows from it, for many points at once.

use crate::data::Target;
use crate::formula::BATCH;
use crate::math::products::all_dots;
use crate::math::{Softmax, sigmoid};
use crate::model::rules::weighted_sum;
use crate::model::{Head, Loss, Rule, Term};
use crate::pace;
use crate::train::Setup;

pub const POINTS_BETWEEN_PAUSES: usize = 256;
pub const SIGMOID: Head = Head::Sigmoid { loss: Loss::Squared };

/// Whether the outputs are probabilities. They change smoothly with z, so it does not matter to them that rounding
/// parts a z from the 0 that it is on paper.
pub fn is_smooth(setup: &Setup) -> bool {
    matches!(setup.spec.rule(), Some(Rule::SigmoidSquared | Rule::SigmoidCrossEntropy | Rule::Softmax))
}

/// Point by point, each output's z, as on paper.
pub async fn on_paper(setup: &Setup, weights: &[f64]) -> Vec<f64> {
    let mut scores = Vec::with_capacity(setup.inputs.len() * setup.spec.head.size());
    for (x, _) in setup.inputs.iter() {
        scores.extend(weights.chunks(x.len() + 1).map(|neuron| weighted_sum(neuron, x)));
        pace::spend(weights.len() + 20).await;
    }
    scores
}

/// The same but for rounding, and for any number of neurons.
pub async fn quickly(setup: &Setup, weights: &[f64]) -> Vec<f64> {
    let features = setup.inputs.features();
    let neurons = weights.len() / (features + 1);
    let mut scores = vec![0.0; setup.inputs.len() * neurons];
    let parts = setup.inputs.values().chunks(POINTS_BETWEEN_PAUSES * features);
    for (points, scores) in parts.zip(scores.chunks_mut(POINTS_BETWEEN_PAUSES * neurons)) {
        fill(points, features, weights, scores);
        pace::spend(scores.len() * (features + 4)).await;
    }
    scores
}

/// Fills in [`quickly`] for some points.
pub fn fill(points: &[f64], features: usize, weights: &[f64], scores: &mut [f64]) {
    let neurons = weights.chunks_exact(features + 1);
    let without_bias: Vec<&[f64]> = neurons.clone().map(|neuron| &neuron[1..]).collect();
    all_dots(points, features, &without_bias, scores);
    for (j, neuron) in neurons.enumerate() {
        let bias = neuron[0];
        scores.chunks_exact_mut(without_bias.len()).for_each(|own| own[j] += bias);
    }
}

/// The total of the points' contributions, where these are their scores.
pub async fn total(setup: &Setup, scores: &[f64]) -> f64 {
    let mut total = 0.0;
    let parts = scores.chunks(POINTS_BETWEEN_PAUSES * setup.spec.head.size());
    for (scores, targets) in parts.zip(setup.inputs.targets().chunks(POINTS_BETWEEN_PAUSES)) {
        total = add_contributions(setup, scores, targets, total);
        pace::spend(20 * scores.len()).await;
    }
    total
}

#[inline(never)]
fn add_contributions(setup: &Setup, scores: &[f64], targets: &[Target], mut total: f64) -> f64 {
    let head = &setup.spec.head;
    match *head {
        Head::Sigmoid { loss: Loss::Squared } => {
            total = sigmoid_terms(scores, targets).fold(total, |total, term| total + term.contribution)
        }
        Head::Softmax { classes } => {
            total = add_log_losses(setup, &Softmax::of_all(scores, classes).0, scores, targets, total);
        }
        Head::Custom { ref typed } => {
            for (scores, targets) in scores.chunks(BATCH).zip(targets.chunks(BATCH)) {
                let (mut t, mut z) = ([0.0; BATCH], [0.0; BATCH]);
                for (i, (&score, &target)) in (0..BATCH).zip(scores.iter().zip(targets)) {
                    (t[i], z[i]) = (head.wanted(target, 0), score);
                }
                let [losses, _] = typed.losses_and_slopes(t, z, scores.len());
                total = losses[..scores.len()].iter().fold(total, |total, loss| total + loss);
            }
        }
        _ => {
            total =
                scores.iter().zip(targets).fold(total, |total, (&z, &t)| total + head.contribution(&[z], t))
        }
    }
    total
}

/// How fast the loss falls as each score rises. The contributions are added to `total`.
pub fn downhill(setup: &Setup, scores: &[f64], targets: &[Target], total: &mut f64) -> Vec<f64> {
    let head = &setup.spec.head;
    if let Head::Softmax { classes } = *head {
        let (softmaxes, mut downhill) = Softmax::of_all(scores, classes);
        *total = add_log_losses(setup, &softmaxes, scores, targets, *total);
        for ((own, softmax), &target) in downhill.chunks_exact_mut(classes).zip(softmaxes).zip(targets) {
            let class_weight = setup.weight_of(target);
            for (class, value) in own.iter_mut().enumerate() {
                *value = class_weight * (head.wanted(target, class) - softmax.share_of(*value));
            }
        }
        return downhill;
    }
    let mut downhill = Vec::with_capacity(scores.len());
    let take = |term: Term| {
        downhill.push(term.downhill());
        *total += term.contribution;
    };
    match *head {
        Head::Sigmoid { loss: Loss::Squared } => sigmoid_terms(scores, targets).for_each(take),
        _ => scores.iter().zip(targets).map(|(&z, &t)| head.term(z, head.wanted(t, 0))).for_each(take),
    }
    downhill
}

fn add_log_losses(setup: &Setup, all: &[Softmax], scores: &[f64], targets: &[Target], mut total: f64) -> f64 {
    for ((softmax, own), &target) in all.iter().zip(scores.chunks_exact(setup.spec.head.size())).zip(targets)
    {
        total += target.class().map_or(0.0, |class| setup.weight_of(target) * softmax.log_loss(own[class.0]));
    }
    total
}

/// The terms of the sigmoid's squared loss. In a loop of their own, several sigmoids are worked out at a time.
#[inline(always)]
fn sigmoid_terms(scores: &[f64], targets: &[Target]) -> impl Iterator<Item = Term> {
    let outputs: Vec<f64> = scores.iter().map(|&z| sigmoid(z)).collect();
    let points = scores.iter().zip(outputs).zip(targets);
    points.map(|((&z, output), &target)| SIGMOID.term_of_output(z, output, SIGMOID.wanted(target, 0)))
}

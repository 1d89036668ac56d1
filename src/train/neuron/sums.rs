//! The sums of [`crate::model::rules`] without their records, so that a drag can be followed. [`super::ties`]
//! finds those among them that are 0 on paper.

use super::scores::{self, POINTS_BETWEEN_PAUSES, SIGMOID};
use crate::formula::BATCH;
use crate::math::products::add_all_scaled;
use crate::math::{add_scaled, dot, sigmoid};
use crate::model::rules::weighted_sum;
use crate::model::{Custom, Head, Rule};
use crate::pace;
use crate::train::Setup;
use std::ops::Range;

/// Sigmoids that are worked out side by side, which the processor does much faster than one after another.
const AT_ONCE: usize = 8;
/// For so few rows, setting up [`add_side_by_side`] costs a sigmoid neuron more than it saves.
const FEW_ROWS: usize = 32;

/// Fills in `sums` for these rows, and returns the total of their contributions.
#[inline(always)]
pub async fn sum_over_points(
    setup: &Setup,
    weights: &[f64],
    mut rows: Range<usize>,
    sums: &mut [f64],
) -> f64 {
    if rows.is_empty() {
        pace::spend(cost(setup, 0)).await;
        return sum_at_once(setup, weights, rows, sums);
    }
    clear(sums);
    let mut total = 0.0;
    while !rows.is_empty() {
        let part = rows.start..rows.end.min(rows.start + POINTS_BETWEEN_PAUSES);
        rows.start = part.end;
        pace::spend(cost(setup, part.len())).await;
        total = add_rows(setup, weights, part, sums, total);
    }
    total
}

/// The same for so few rows that no pause is needed.
#[inline(always)]
pub fn sum_at_once(setup: &Setup, weights: &[f64], rows: Range<usize>, sums: &mut [f64]) -> f64 {
    clear(sums);
    add_rows(setup, weights, rows, sums, 0.0)
}

/// The work for so many rows, in multiplications.
#[inline(always)]
pub fn cost(setup: &Setup, rows: usize) -> usize {
    let formula = setup.spec.head.custom().map_or(0, Custom::cost);
    let function = setup.inputs.terrain.as_ref().map_or(0, |terrain| 8 * terrain.cost());
    rows * setup.spec.head.size() * (2 * (setup.inputs.features() + 1) + 30 + formula) + function
}

/// Adds factor·xⱼ to the sum for each weight wⱼ, where x0 = 1.
#[inline(always)]
pub fn add_to_sums(sums: &mut [f64], factor: f64, x: &[f64]) {
    sums[0] += factor;
    add_scaled(&mut sums[1..], factor, x);
}

/// Like `fill(0.0)`, which would be a slow call out of WebAssembly.
#[inline(always)]
fn clear(sums: &mut [f64]) {
    sums.iter_mut().for_each(|sum| *sum = std::hint::black_box(0.0));
}

/// Adds some rows to `sums`, and their contributions to `total`. Outside `async` code, the variables stay in
/// registers.
#[inline(never)]
fn add_rows(setup: &Setup, weights: &[f64], rows: Range<usize>, sums: &mut [f64], mut total: f64) -> f64 {
    let data = &setup.inputs;
    let head = &setup.spec.head;
    let Some(rule) = setup.spec.rule() else { return total };
    // Each rule is named, so that the compiler asks for a new rule's sums here too.
    match (rule, weights, &mut *sums) {
        // With the sizes and the head known, the same sums are quicker.
        (Rule::SigmoidSquared, &[w0, w1, w2], &mut [s0, s1, s2]) => {
            let mut own = [s0, s1, s2];
            let points = data.values().as_chunks::<2>().0[rows.clone()].chunks(AT_ONCE);
            for (points, targets) in points.zip(data.targets()[rows].chunks(AT_ONCE)) {
                let mut scores = [0.0; AT_ONCE];
                for (z, x) in scores.iter_mut().zip(points) {
                    *z = w0 + dot(&[w1, w2], x);
                }
                let mut outputs = scores;
                for output in &mut outputs {
                    *output = sigmoid(*output);
                }
                for (i, (x, &target)) in points.iter().zip(targets).enumerate() {
                    let term = SIGMOID.term_of_output(scores[i], outputs[i], SIGMOID.wanted(target, 0));
                    add_to_sums(&mut own, term.downhill(), x);
                    total += term.contribution;
                }
            }
            [sums[0], sums[1], sums[2]] = own;
        }
        (Rule::Custom, ..) => total = add_typed_rows(setup, weights, rows, sums, total),
        (Rule::Descent, ..) => {
            let Some((height, gradient)) = data.terrain.as_ref().map(|f| f.at(weights)) else { return total };
            add_scaled(sums, -1.0, &gradient);
            total += height;
        }
        (Rule::Softmax, ..) => total = add_side_by_side(setup, weights, rows, sums, total),
        (Rule::SigmoidSquared | Rule::SigmoidCrossEntropy, [_, _, _, _, ..], _) if rows.len() > FEW_ROWS => {
            total = add_side_by_side(setup, weights, rows, sums, total);
        }
        (
            Rule::Perceptron
            | Rule::Adaline
            | Rule::Linear
            | Rule::SigmoidSquared
            | Rule::SigmoidCrossEntropy,
            ..,
        ) => {
            for row in rows {
                let term = head.term(weighted_sum(weights, data.x(row)), head.wanted(data.target(row), 0));
                add_to_sums(sums, term.downhill(), data.x(row));
                total += term.contribution;
            }
        }
    }
    total
}

/// First every score, then every term, and then the sums, which is quicker with many features or outputs.
#[inline(never)]
fn add_side_by_side(
    setup: &Setup,
    weights: &[f64],
    rows: Range<usize>,
    sums: &mut [f64],
    mut total: f64,
) -> f64 {
    let data = &setup.inputs;
    let (features, outputs) = (data.features(), setup.spec.head.size());
    let points = &data.values()[rows.start * features..rows.end * features];
    let mut scores = vec![0.0; rows.len() * outputs];
    scores::fill(points, features, weights, &mut scores);
    let downhill = scores::downhill(setup, &scores, &data.targets()[rows], &mut total);
    for (output, sums) in sums.chunks_exact_mut(features + 1).enumerate() {
        let factors = downhill.chunks_exact(outputs).map(|own| own[output]);
        sums[0] = factors.clone().fold(sums[0], |sum, factor| sum + factor);
        add_all_scaled(&mut sums[1..], factors.zip(points.chunks_exact(features)));
    }
    total
}

/// Apart from [`add_rows`], so that the built-in rules keep their registers.
#[inline(never)]
fn add_typed_rows(setup: &Setup, weights: &[f64], rows: Range<usize>, sums: &mut [f64], total: f64) -> f64 {
    let (&[w0, w1, w2], &mut [s0, s1, s2]) = (weights, &mut *sums) else {
        return add_in_batches(setup, weights, rows, sums, total);
    };
    let mut own = [s0, s1, s2];
    let total = add_in_batches(setup, &[w0, w1, w2], rows, &mut own, total);
    [sums[0], sums[1], sums[2]] = own;
    total
}

#[inline(always)]
fn add_in_batches(
    setup: &Setup,
    weights: &[f64],
    rows: Range<usize>,
    sums: &mut [f64],
    mut total: f64,
) -> f64 {
    let (data, head) = (&setup.inputs, &setup.spec.head);
    let Head::Custom { typed } = head else { return total };
    let features = weights.len() - 1;
    let points = data.values()[rows.start * features..rows.end * features].chunks(BATCH * features);
    for (points, targets) in points.zip(data.targets()[rows].chunks(BATCH)) {
        let (mut t, mut z) = ([0.0; BATCH], [0.0; BATCH]);
        for (i, (x, &target)) in (0..BATCH).zip(points.chunks_exact(features).zip(targets)) {
            (t[i], z[i]) = (head.wanted(target, 0), weighted_sum(weights, x));
        }
        let [losses, slopes] = typed.losses_and_slopes(t, z, targets.len());
        for (i, x) in (0..BATCH).zip(points.chunks_exact(features)) {
            add_to_sums(sums, -slopes[i], x);
            total += losses[i];
        }
    }
    total
}

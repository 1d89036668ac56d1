//! Safe settings before a neuron trains, and an honest word about how it ended.

use super::least_squares::MANY_INPUTS;
use super::{LeastSquares, NeuronRun, Optimum};
use crate::math::{extent, length, round_significant};
use crate::model::Rule;
use crate::model::margin::margin;
use crate::model::rules::weighted_sum;
use crate::train::{Log, Notice, Outcome, Schedule, Setup};

/// The multiplications that a run may take by default.
const AFFORDABLE: u64 = 4_000_000_000;
/// Over the points, with batches.
const PASSES: usize = 500;

/// The model's settings, with those it leaves out derived from the data.
pub fn schedule(setup: &Setup, rule: Rule, least_squares: &LeastSquares, first_loss: f64) -> Schedule {
    let count = setup.inputs.len();
    let size = setup.inputs.features() + 1;
    let curvature = least_squares.curvature;
    let iterations = |work_each: usize, fewest: u64, most: u64| {
        round_significant((AFFORDABLE / work_each.max(1) as u64).clamp(fewest, most) as f64, 1) as usize
    };
    let narrowness = least_squares.narrowness();
    let is_wide = setup.inputs.features() > MANY_INPUTS;
    let for_bowl =
        iterations(size * count.min(100).max(size), if is_wide { 10_000 } else { 50_000 }, 10_000_000);
    let for_sigmoid = if is_wide { iterations(2 * count * size, 100, 50_000) } else { 50_000 };
    let for_probabilities = (2e-7 * count as f64).max(1e-6);

    // Each rate is at most half of the one that could overshoot. Beside the squared loss of z, the softmax
    // curves at most 1/2 as sharply, the sigmoid's cross-entropy 1/4, and its squared loss less than 1/12.
    let (learning_rate, tolerance, max_iterations) = match rule {
        Rule::Perceptron => (0.5, 1e-6, (200 * count).clamp(10_000, 2_000_000)),
        Rule::Adaline => (1.0 / curvature, 1e-14 * count.max(1) as f64 * narrowness, for_bowl),
        // A round bowl would be crossed in one step, and leave nothing to watch.
        Rule::Linear => {
            let rounding_noise = (1e-27 * least_squares.squared_targets).max(1e-300);
            (0.5 / curvature, (1e-18 * total_squares(setup) * narrowness).max(rounding_noise), for_bowl)
        }
        Rule::SigmoidSquared => (12.0 / curvature, for_probabilities, for_sigmoid),
        Rule::SigmoidCrossEntropy => (4.0 / curvature, for_probabilities, for_sigmoid),
        // These search for their rate. Their losses may have any size, so the tolerance is a share of the first.
        Rule::Custom | Rule::Descent => {
            let size = Some(first_loss.abs()).filter(|size| size.is_normal()).unwrap_or(1.0);
            (0.0, 1e-12 * size, iterations(super::sums::cost(setup, count), 500, 50_000))
        }
        Rule::Softmax => {
            let work = count * setup.spec.head.size() * (2 * size + 30);
            (2.0 / curvature, for_probabilities, iterations(work, if is_wide { 50 } else { 500 }, 50_000))
        }
    };
    let asked = setup.spec.asked;
    // A search takes several passes over the points for each step, and needs far fewer steps.
    let max_iterations =
        if setup.spec.searches_rate() { (max_iterations / 10).max(500) } else { max_iterations };
    // Batches keep the loss trembling for ever.
    let batches = setup.spec.neuron().and_then(|own| Some(count.div_ceil(own.batch_size?)));
    let (tolerance, max_iterations) =
        batches.map_or((tolerance, max_iterations), |batches| (0.0, (PASSES * batches).min(1_000_000)));
    // A perceptron that has settled never moves again.
    let tolerance = if setup.model.derives_tolerance() || rule == Rule::Perceptron { tolerance } else { 0.0 };
    Schedule {
        learning_rate: asked.learning_rate.unwrap_or(round_significant(learning_rate, 2)),
        tolerance: asked.tolerance.unwrap_or(round_significant(tolerance, 1)),
        max_iterations: asked.max_iterations.unwrap_or(max_iterations),
    }
}

/// Σ(t − mean)², for targets that are numbers.
fn total_squares(setup: &Setup) -> f64 {
    let mean = setup.inputs.baseline().number().unwrap_or(0.0);
    setup.inputs.numbers().map(|t| (t - mean) * (t - mean)).sum()
}

/// `best_line` is the least-squares line, for the rules that have a use for one.
pub fn notice(setup: &Setup, run: &NeuronRun, log: &Log, best_line: Option<&Optimum>) -> Option<Notice> {
    if log.outcome == Outcome::Undefined || log.schedule.max_iterations == 0 {
        return None;
    }
    let loss = log.curve[log.curve.len() - 1].loss;
    let rate = log.schedule.learning_rate;
    let largest = 2.0 / run.least_squares.curvature;
    let has_stood_still =
        log.curve.len() > 1 && log.curve.iter().all(|own| own.output_neurons == run.start());
    match (run.rule, log.outcome) {
        (Rule::Custom | Rule::Descent, Outcome::Diverged) if loss < log.curve[0].loss => {
            Some(Notice::Bottomless)
        }
        (Rule::Custom | Rule::Descent, _) if has_stood_still => Some(Notice::FlatStart),
        (_, outcome) if !setup.spec.is_steady() => (outcome == Outcome::Diverged).then_some(Notice::Diverged),
        (Rule::Adaline | Rule::Linear, _) if rate >= largest => Some(Notice::RateTooLarge { largest }),
        (_, Outcome::Diverged) => Some(Notice::Diverged),
        (Rule::Adaline | Rule::Linear, outcome) => {
            let best = best_line?.loss;
            let notice = match outcome {
                _ if rate > 0.99 * largest => Notice::Bouncing,
                Outcome::Converged => Notice::Plateau { better: best },
                _ => Notice::ShortOfOptimum { best },
            };
            // Where the best line fits exactly, the gap is measured against the targets' own size.
            let small_loss = match run.rule {
                Rule::Linear => 1e-3 * total_squares(setup) + 1e-18 * run.least_squares.squared_targets,
                _ => 1.0,
            };
            (loss - best > 1e-3 * best.max(small_loss)).then_some(notice)
        }
        (Rule::Perceptron, Outcome::Limit) if loss > 0.0 => {
            Some(if setup.data.separable() == Some(false) { Notice::Inseparable } else { Notice::Unsettled })
        }
        (Rule::SigmoidSquared | Rule::SigmoidCrossEntropy, _) if log.has_levelled_off(0.999) => {
            plateau(setup, log, &best_line?.scaled)
        }
        _ => None,
    }
}

/// A sigmoid neuron's optimum is not known, but a clearly better line proves that this is not it.
fn plateau(setup: &Setup, log: &Log, line: &[f64]) -> Option<Notice> {
    let end = &log.curve[log.curve.len() - 1];
    let margins =
        setup.inputs.classified().map(|(x, class)| margin(&[weighted_sum(&end.output_neurons, x)], class));
    let (worst_margin, _) = extent(margins);
    if worst_margin > 0.0 {
        return None;
    }
    // Beyond |z| = 3 the sigmoid is nearly flat, so a wrong point out there has stopped pulling.
    if worst_margin < -3.0 && setup.data.separable() == Some(true) {
        // A steep enough sigmoid along a separating line has as small a loss as one likes.
        return Some(Notice::Plateau { better: 0.0 });
    }
    let steepened = |factor: f64| line.iter().map(|weight| factor * weight).collect::<Vec<_>>();
    let (better, _) = extent([2.0, 6.0].map(|factor| setup.neuron_loss(&steepened(factor))));
    (better < 0.9 * end.loss - 0.01).then_some(Notice::Plateau { better })
}

/// Where a typed formula or its slope has no value at these weights. Far out, it is only a number that has overflowed.
pub fn undefined(setup: &Setup, weights: &[f64]) -> Option<Notice> {
    const OVERFLOWS: f64 = 700.0;
    let is_gap = |at: f64, values: &[f64]| {
        at.is_finite()
            && values.iter().any(|value| !value.is_finite())
            && (at.abs() < OVERFLOWS || values[0].is_nan())
    };
    if let Some(terrain) = &setup.data.terrain {
        let (height, slopes) = terrain.at(weights);
        let notice = Notice::UndefinedFunction { x: weights[0], y: weights.get(1).copied() };
        return is_gap(length(weights), &[vec![height], slopes].concat()).then_some(notice);
    }
    let typed = setup.spec.head.custom()?;
    setup.inputs.iter().enumerate().find_map(|(row, (x, target))| {
        let term = typed.term(weighted_sum(weights, x), setup.spec.head.wanted(target, 0));
        let notice = Notice::UndefinedLoss { point: row + 1, t: term.target, z: term.z };
        is_gap(term.z, &[term.contribution, term.error]).then_some(notice)
    })
}

//! Safe settings before a neuron trains, and an honest word about how it ended.

use super::{LeastSquares, NeuronRun};
use crate::math::{extent, round_significant};
use crate::model::Rule;
use crate::model::neuron::weighted_sum;
use crate::train::{Log, Notice, Outcome, Schedule, Setup};

/// The model's settings, with those it leaves out derived from the data.
pub fn schedule(setup: &Setup, rule: Rule, least_squares: &LeastSquares) -> Schedule {
    let (count, size) = (setup.inputs.len(), setup.inputs.features() + 1);
    let curvature = least_squares.curvature();
    let for_sigmoid = (2e-7 * count as f64).max(1e-6);
    // Each rate is at most half of the one that could overshoot: the cross-entropy curves at most
    // 1/4 as sharply as ADALINE's loss, and the sigmoid's squared loss less than 1/12.
    let (learning_rate, tolerance, max_iterations) = match rule {
        Rule::Perceptron => (0.5, 1e-6, (200 * count).clamp(10_000, 2_000_000)),
        // An update closes λmin/λmax of the gap to the optimum, so this leaves 1e-14 per point.
        Rule::Adaline => {
            let narrowness = (least_squares.eigen.smallest() / curvature).min(1.0);
            let affordable = 4_000_000_000 / (size * count.min(100).max(size)) as u64;
            let iterations = round_significant(affordable.clamp(50_000, 10_000_000) as f64, 1) as usize;
            (1.0 / curvature, 1e-14 * count.max(1) as f64 * narrowness, iterations)
        }
        Rule::SigmoidSquared => (12.0 / curvature, for_sigmoid, 50_000),
        Rule::SigmoidCrossEntropy => (4.0 / curvature, for_sigmoid, 50_000),
    };
    let model = &setup.model;
    Schedule {
        learning_rate: model.learning_rate.unwrap_or(round_significant(learning_rate, 2)),
        tolerance: model.tolerance.unwrap_or(round_significant(tolerance, 1)),
        max_iterations: model.max_iterations.unwrap_or(max_iterations),
    }
}

/// `line` is the least-squares line.
pub fn notice(setup: &Setup, run: &NeuronRun, log: &Log, line: &[f64]) -> Option<Notice> {
    if log.schedule.max_iterations == 0 {
        return None;
    }
    let loss = log.curve[log.curve.len() - 1].loss;
    let largest = 2.0 / run.least_squares.curvature();
    match (run.rule, log.outcome) {
        (Rule::Adaline, _) if log.schedule.learning_rate >= largest => Some(Notice::RateTooLarge { largest }),
        (_, Outcome::Diverged) => Some(Notice::Diverged),
        (Rule::Adaline, outcome) => {
            let best = run.optimum.as_ref()?.0;
            let notice = match outcome {
                _ if log.schedule.learning_rate > 0.99 * largest => Notice::Bouncing,
                Outcome::Converged => Notice::Plateau { better: best },
                _ => Notice::ShortOfOptimum { best },
            };
            (loss - best > 1e-3 * best.max(1.0)).then_some(notice)
        }
        (Rule::Perceptron, Outcome::Limit) if loss > 0.0 => {
            Some(if setup.data.separable() == Some(false) { Notice::Inseparable } else { Notice::Unsettled })
        }
        (Rule::SigmoidSquared | Rule::SigmoidCrossEntropy, Outcome::Converged) => {
            plateau(setup, run, log, line)
        }
        _ => None,
    }
}

/// A sigmoid neuron's optimum is not known, but a clearly better line proves that this is not it.
fn plateau(setup: &Setup, run: &NeuronRun, log: &Log, line: &[f64]) -> Option<Notice> {
    let end = &log.curve[log.curve.len() - 1];
    // Beyond |z| = 3 the sigmoid is nearly flat, so a wrong point out there has stopped pulling.
    let stuck = setup.inputs.iter().any(|(x, class)| class * weighted_sum(&end.weights, x) < -3.0);
    if stuck && setup.data.separable() == Some(true) {
        // A steep enough sigmoid along a separating line has as small a loss as one likes.
        return Some(Notice::Plateau { better: 0.0 });
    }
    let steepened = |factor: f64| line.iter().map(|weight| factor * weight).collect::<Vec<_>>();
    let (better, _) = extent([2.0, 6.0].map(|factor| run.rule.loss_at(&steepened(factor), &setup.inputs)));
    (better < 0.9 * end.loss - 0.01).then_some(Notice::Plateau { better })
}

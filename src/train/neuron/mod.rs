//! Trains one neuron: repeats its rule until the stop rule fires, and can replay any iteration.

mod advice;
mod least_squares;

use super::history::History;
use super::{Log, Outcome, Sample, Setup, Snapshot};
use crate::data::Dataset;
use crate::math::{add_scaled, dot};
use crate::model::Rule;
use crate::pace;
use least_squares::LeastSquares;
use std::ops::Range;

/// With more points than this, ADALINE's sums come from XᵀX.
const MANY_POINTS: usize = 100;
const POINTS_BETWEEN_PAUSES: usize = 256;

pub struct NeuronRun {
    pub rule: Rule,
    /// ADALINE's exact least-squares loss, and its weights for the scaled inputs.
    pub optimum: Option<(f64, Vec<f64>)>,
    learning_rate: f64,
    least_squares: LeastSquares,
    history: History<Vec<f64>>,
}

impl NeuronRun {
    pub(super) async fn train(setup: &Setup, rule: Rule) -> (Log, Self) {
        let least_squares = LeastSquares::new(&setup.inputs).await;
        let mut log = Log::new(advice::schedule(setup, rule, &least_squares));
        let count = setup.inputs.features() + 1;
        let start = setup.model.start_weights.as_ref().map_or(vec![0.0; count], |start| start.list(count));
        let history = History::new(start.clone(), 8 * count);
        let mut run =
            Self { rule, optimum: None, learning_rate: log.schedule.learning_rate, least_squares, history };
        log.record(run.sample(setup, 0, &start).await);
        if !setup.inputs.is_empty() {
            run.descend(setup, start, &mut log).await;
        }
        let line = run.least_squares.optimum(setup).await;
        if rule == Rule::Adaline {
            run.optimum = Some((run.sample(setup, 0, &line).await.loss, line.clone()));
        }
        log.notices.extend(advice::notice(setup, &run, &log, &line));
        (log, run)
    }

    async fn descend(&mut self, setup: &Setup, mut weights: Vec<f64>, log: &mut Log) {
        let (rule, limit, tolerance, runaway) =
            (self.rule, log.schedule.max_iterations, log.schedule.tolerance, log.runaway());
        let (mut sums, mut old_sums) = (vec![0.0; weights.len()], vec![0.0; weights.len()]);
        let mut total = self.gather(setup, 0, &weights, &mut sums).await;
        let mut mistakes_this_round = 0.0;
        let mut iteration = 0;
        while !log.check_for_stop(&setup.model, iteration)
            && iteration < limit
            && log.outcome == Outcome::Limit
        {
            add_scaled(&mut weights, self.learning_rate, &sums);
            iteration += 1;
            std::mem::swap(&mut sums, &mut old_sums);
            let old_total = total;
            total = self.gather(setup, iteration, &weights, &mut sums).await;

            let change = match rule {
                Rule::Perceptron => {
                    mistakes_this_round += old_total;
                    let round_is_over = iteration.is_multiple_of(setup.inputs.len());
                    let quiet = round_is_over && std::mem::take(&mut mistakes_this_round) == 0.0;
                    if quiet { 0.0 } else { f64::INFINITY }
                }
                // For a quadratic this equals old_total − total, and loses no digits to subtraction.
                Rule::Adaline => self.learning_rate * (dot(&old_sums, &old_sums) + dot(&old_sums, &sums)),
                _ => old_total - total,
            };
            if !total.is_finite() {
                (log.outcome, iteration) = (Outcome::Diverged, iteration - 1);
                weights = self.weights_at(setup, iteration).await;
            } else if rule.loss(total) > runaway {
                log.outcome = Outcome::Diverged;
            } else if change.abs() < tolerance {
                log.outcome = Outcome::Converged;
            }

            self.history.offer(iteration, &weights);
            if Log::wants_sample(iteration) {
                log.record(self.sample(setup, iteration, &weights).await);
                pace::report(iteration, limit);
            }
        }
        self.history.keep(iteration, &weights);
        log.record(self.sample(setup, iteration, &weights).await);
    }

    /// Fills in the sums for update number `iteration`, and returns its examples' contributions.
    #[inline(always)]
    async fn gather(&self, setup: &Setup, iteration: usize, weights: &[f64], sums: &mut [f64]) -> f64 {
        let data = &setup.inputs;
        let count = data.len();
        if self.rule == Rule::Adaline && count > MANY_POINTS {
            pace::spend(sums.len() * sums.len() + 50).await;
            return self.least_squares.sums(weights, sums);
        }
        // Like `fill(0.0)`, which would be a slow call out of WebAssembly.
        sums.iter_mut().for_each(|sum| *sum = std::hint::black_box(0.0));
        let (mut rows, mut total) = (self.rule.examples(iteration, count), 0.0);
        while !rows.is_empty() {
            let part = rows.start..rows.end.min(rows.start + POINTS_BETWEEN_PAUSES);
            rows.start = part.end;
            pace::spend(part.len() * (2 * sums.len() + 30)).await;
            total = learn_from(self.rule, weights, data, part, sums, total);
        }
        total
    }

    async fn sample(&self, setup: &Setup, iteration: usize, weights: &[f64]) -> Sample {
        let scores = setup.weighted_sums(weights).await;
        let terms = scores.iter().zip(setup.inputs.iter()).map(|(&z, (_, class))| self.rule.term(z, class));
        Sample {
            iteration,
            loss: self.rule.loss(terms.map(|term| term.contribution).sum()),
            weights: weights.to_vec(),
        }
    }

    pub(super) async fn weights_at(&self, setup: &Setup, iteration: usize) -> Vec<f64> {
        let (kept, mut weights) = self.history.before(iteration);
        let mut sums = vec![0.0; weights.len()];
        for replayed in kept..iteration {
            self.gather(setup, replayed, &weights, &mut sums).await;
            add_scaled(&mut weights, self.learning_rate, &sums);
        }
        weights
    }

    pub(super) async fn snapshot(&self, setup: &Setup, iteration: usize) -> Snapshot {
        let weights = self.weights_at(setup, iteration).await;
        let scores = setup.weighted_sums(&weights).await;
        let terms = scores.iter().zip(setup.inputs.iter()).map(|(&z, (_, class))| self.rule.term(z, class));
        let (outputs, contributions): (Vec<f64>, Vec<f64>) =
            terms.map(|term| (term.output, term.contribution)).unzip();
        Snapshot {
            iteration,
            scaled: setup.neuron_as_network(&weights),
            weights: setup.scaling.unscale_neuron(&weights),
            loss: self.rule.loss(contributions.iter().sum::<f64>() + 0.0),
            misclassified: setup.misclassified(&scores),
            scores,
            outputs,
            contributions,
            margin: None,
            round: None,
        }
    }
}

/// The innermost loop. Outside the `async` code, its variables stay in registers.
#[inline(never)]
fn learn_from(
    rule: Rule,
    weights: &[f64],
    data: &Dataset,
    rows: Range<usize>,
    sums: &mut [f64],
    mut total: f64,
) -> f64 {
    // The lessons' case has to follow a drag. With its sizes and rule known, the same sums are quicker.
    if let (Rule::SigmoidSquared, &[w0, w1, w2], &mut [s0, s1, s2]) = (rule, weights, &mut *sums) {
        let mut own = [s0, s1, s2];
        for &[x1, x2, class] in &data.values().as_chunks().0[rows] {
            total += Rule::SigmoidSquared.learn(&[w0, w1, w2], &[x1, x2], class, &mut own).contribution;
        }
        [sums[0], sums[1], sums[2]] = own;
        return total;
    }
    for i in rows {
        total += rule.learn(weights, data.x(i), data.class(i), sums).contribution;
    }
    total
}

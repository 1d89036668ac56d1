//! Trains one neuron: repeats its rule until the stop rule fires, and can replay any iteration.

mod advice;
mod least_squares;
mod line_search;
mod sums;
mod ties;

use super::history::History;
use super::{Log, Model, Outcome, Sample, Setup, Snapshot};
use crate::data::Decorrelate;
use crate::math::{Sum, dot};
use crate::model::rules::weighted_sum;
use crate::model::{Network, Rule};
use crate::pace;
use least_squares::LeastSquares;
use std::rc::Rc;
use ties::Ties;

/// With more points than this, the sums of a least-squares neuron come from XᵀX.
const MANY_POINTS: usize = 100;
/// While a searched η settles a far point, some steps hardly change the loss. So many in a row end training.
const QUIET_STEPS: usize = 25;

/// The exact least-squares answer.
pub struct Optimum {
    pub loss: f64,
    /// In the data's own units.
    pub weights: Vec<f64>,
    /// For the inputs that training sees.
    pub scaled: Vec<f64>,
}

pub struct NeuronRun {
    pub rule: Rule,
    /// For ADALINE and the linear neuron.
    pub optimum: Option<Optimum>,
    /// Left out where each step searches for its own.
    fixed_rate: Option<f64>,
    least_squares: LeastSquares,
    ties: Ties,
    history: History<Vec<f64>>,
}

impl NeuronRun {
    pub(super) async fn train(setup: &Setup, rule: Rule, stop: Option<usize>) -> (Log, Self) {
        let least_squares = pace::unless_stopped_for_long(LeastSquares::new(setup)).await;
        let least_squares = least_squares.unwrap_or_else(|| LeastSquares::unfinished(setup));
        let mut log = Log::new(advice::schedule(setup, rule, &least_squares));
        let count = setup.spec.architecture().weight_count();
        let start = setup.spec.start.as_ref().map_or(vec![0.0; count], |start| start.list(count));
        let history = History::new(start.clone(), 8 * count);
        let fixed_rate = (!setup.spec.searches_rate()).then_some(log.schedule.learning_rate);
        let ties = Ties::new(setup).await;
        let mut run = Self { rule, optimum: None, fixed_rate, least_squares, ties, history };
        log.record(sample(setup, 0, &start).await);
        if !setup.inputs.is_empty() {
            run.descend(setup, start, stop, &mut log).await;
        }
        let best_line = match rule {
            Rule::Perceptron | Rule::Softmax => None,
            _ if pace::stopping() && log.iterations == 0 && !run.least_squares.has_products() => None,
            _ => pace::unless_stopped_for_long(run.best_line(setup)).await,
        };
        log.notices.extend(advice::notice(setup, &run, &log, best_line.as_ref()));
        run.optimum = best_line.filter(|_| rule.is_least_squares());
        (log, run)
    }

    /// Raw columns far from zero, and high powers, lose whole directions to rounding. Inputs that are
    /// prepared in the default way do not.
    async fn best_line(&self, setup: &Setup) -> Optimum {
        let solve = async |setup: &Setup, least_squares: &LeastSquares| {
            let scaled = least_squares.solution(setup).await;
            let loss = sample(setup, 0, &scaled).await.loss + 0.0;
            Optimum { loss, weights: setup.preparation.own_weights(&scaled), scaled }
        };
        let as_trained = solve(setup, &self.least_squares).await;
        let is_well_prepared = match setup.spec.neuron().filter(|_| self.rule.is_least_squares()) {
            Some(neuron) => neuron.decorrelate != Decorrelate::Never,
            None => setup.spec.is_scaled(),
        };
        if is_well_prepared {
            return as_trained;
        }
        let Model { kind, loss, degree, .. } = setup.model;
        let by_default =
            Setup::new(Model { kind, loss, degree, ..Model::default() }, Rc::clone(&setup.points)).await;
        let exact = solve(&by_default, &LeastSquares::new(&by_default).await).await;
        Optimum {
            scaled: if setup.spec.is_scaled() { as_trained.scaled } else { exact.weights.clone() },
            ..exact
        }
    }

    pub(super) fn start(&self) -> &[f64] {
        self.history.start()
    }

    async fn descend(&mut self, setup: &Setup, mut weights: Vec<f64>, stop: Option<usize>, log: &mut Log) {
        let limit = log.schedule.max_iterations;
        let runaway = log.runaway();
        let (mut sums, mut old_sums) = (vec![0.0; weights.len()], vec![0.0; weights.len()]);
        let mut total = self.gather(setup, 0, &weights, &mut sums).await;
        let mut mistakes_this_round = 0.0;
        let mut quiet_steps = 0;
        let mut iteration = 0;
        while !log.check_for_stop(stop, iteration) && iteration < limit && log.outcome == Outcome::Limit {
            let rate = self.rate(setup, &weights, &sums, total).await;
            self.update(setup, &mut weights, rate, &mut sums).await;
            iteration += 1;
            std::mem::swap(&mut sums, &mut old_sums);
            let old_total = total;
            let rows = self.rule.rows(iteration, setup.inputs.len());
            // Getting ready to pause takes as long as the sums over a few points do.
            total = if setup.inputs.len() <= MANY_POINTS {
                pace::spend(sums::cost(setup, rows.len())).await;
                sums::sum_at_once(setup, &weights, rows, &mut sums)
            } else {
                self.gather(setup, iteration, &weights, &mut sums).await
            };

            let change = match self.rule {
                Rule::Perceptron => {
                    mistakes_this_round += old_total;
                    let round_is_over = iteration.is_multiple_of(setup.inputs.len());
                    let quiet = round_is_over && std::mem::take(&mut mistakes_this_round) == 0.0;
                    if quiet { 0.0 } else { f64::INFINITY }
                }
                // For a quadratic this equals old_total − total, and loses no digits to subtraction.
                Rule::Adaline | Rule::Linear => rate * (dot(&old_sums, &old_sums) + dot(&old_sums, &sums)),
                _ => old_total - total,
            };
            quiet_steps = if change.abs() < log.schedule.tolerance { quiet_steps + 1 } else { 0 };
            if !total.is_finite() {
                log.outcome = Outcome::Diverged;
                iteration -= 1;
                weights = self.weights_at(setup, iteration).await;
            } else if setup.spec.head.loss_from(total) > runaway {
                log.outcome = Outcome::Diverged;
            } else if quiet_steps == if self.fixed_rate.is_some() { 1 } else { QUIET_STEPS } {
                log.outcome = Outcome::Converged;
            }

            self.history.offer(iteration, &weights);
            if Log::wants_sample(iteration) {
                log.record(sample(setup, iteration, &weights).await);
                pace::report(iteration, limit);
            }
        }
        self.history.keep(iteration, &weights);
        log.record(sample(setup, iteration, &weights).await);
    }

    /// Fills in the sums for update number `iteration`, and returns its examples' contributions.
    #[inline(always)]
    async fn gather(&self, setup: &Setup, iteration: usize, weights: &[f64], sums: &mut [f64]) -> f64 {
        let count = setup.inputs.len();
        if self.rule.is_least_squares() && count > MANY_POINTS && self.least_squares.has_products() {
            pace::spend(sums.len() * sums.len() + 50).await;
            return self.least_squares.sums(weights, sums);
        }
        sums::sum_over_points(setup, weights, self.rule.rows(iteration, count), sums).await
    }

    /// η for the step from `weights`, where the sums and the contributions' total are these.
    #[inline(always)]
    async fn rate(&self, setup: &Setup, weights: &[f64], sums: &[f64], total: f64) -> f64 {
        match self.fixed_rate {
            Some(rate) => rate,
            None => Box::pin(line_search::rate(setup, weights, sums, total)).await,
        }
    }

    /// w ← w + η·sums
    #[inline(always)]
    async fn update(&self, setup: &Setup, weights: &mut [f64], rate: f64, sums: &mut [f64]) {
        let is_perceptron = self.rule == Rule::Perceptron;
        if !is_perceptron && self.ties.may_be_among(weights, sums) {
            Box::pin(self.ties.clear(setup, weights, sums)).await;
        }
        for (weight, &sum) in weights.iter_mut().zip(sums.iter()) {
            let next = Sum::of(*weight) + rate * sum;
            *weight = if is_perceptron { next.decimal() } else { next.value() };
        }
    }

    pub(super) async fn weights_at(&self, setup: &Setup, iteration: usize) -> Vec<f64> {
        let (kept, mut weights) = self.history.before(iteration);
        let mut sums = vec![0.0; weights.len()];
        for replayed in kept..iteration {
            let total = self.gather(setup, replayed, &weights, &mut sums).await;
            let rate = self.rate(setup, &weights, &sums, total).await;
            self.update(setup, &mut weights, rate, &mut sums).await;
        }
        weights
    }

    pub(super) async fn snapshot(&self, setup: &Setup, iteration: usize) -> Snapshot {
        let weights = self.weights_at(setup, iteration).await;
        let scaled = Network::from_neurons(setup.spec.architecture(), &weights);
        let mut sums = vec![0.0; weights.len()];
        let total = self.gather(setup, iteration, &weights, &mut sums).await;
        let rate = self.rate(setup, &weights, &sums, total).await;
        Snapshot::new(setup, iteration, rate, scaled, scores(setup, &weights).await).await
    }
}

/// Point by point, each output's z.
async fn scores(setup: &Setup, weights: &[f64]) -> Vec<f64> {
    let mut scores = Vec::with_capacity(setup.inputs.len() * setup.spec.head.size());
    for (x, _) in setup.inputs.iter() {
        scores.extend(weights.chunks(x.len() + 1).map(|neuron| weighted_sum(neuron, x)));
        pace::spend(weights.len() + 20).await;
    }
    scores
}

async fn sample(setup: &Setup, iteration: usize, weights: &[f64]) -> Sample {
    let head = setup.spec.head;
    let mut total = 0.0;
    for (own, &target) in scores(setup, weights).await.chunks(head.size()).zip(setup.inputs.targets()) {
        total += head.contribution(own, target) * setup.weight_of(target);
        pace::spend(20 * own.len()).await;
    }
    Sample { iteration, loss: head.loss_from(total), output_neurons: weights.to_vec() }
}

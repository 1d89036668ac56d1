//! Trains one neuron: repeats its rule until the stop rule fires, and can replay any iteration.

mod advice;
mod least_squares;
mod line_search;
mod lowest;
mod scores;
mod sums;
mod ties;

use super::history::History;
use super::{Log, Model, Outcome, Sample, Setup, Snapshot};
use crate::data::Decorrelate;
use crate::math::{Sum, dot, round_significant};
use crate::model::rules::momentum;
use crate::model::{Network, Rule};
use crate::pace;
use least_squares::LeastSquares;
use std::rc::Rc;
use ties::Ties;

/// With more points than this, the sums of a least-squares neuron come from XᵀX.
const MANY_POINTS: usize = 100;
/// While a searched η settles a far point, some steps hardly change the loss. So many in a row end training.
const QUIET_STEPS: usize = 25;

/// The lowest point of a loss.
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
    /// The lowest that was found for a typed loss, where the rate is searched for.
    pub lowest: Option<Optimum>,
    /// Left out where each step searches for its own.
    fixed_rate: Option<f64>,
    least_squares: LeastSquares,
    ties: Ties,
    /// How many numbers v has.
    velocities: usize,
    /// The weights, followed by v if there is momentum.
    history: History<Vec<f64>>,
}

impl NeuronRun {
    pub(super) async fn train(setup: &Setup, rule: Rule, stop: Option<usize>) -> (Log, Self) {
        let least_squares = pace::unless_stopped_for_long(LeastSquares::new(setup)).await;
        let least_squares = least_squares.unwrap_or_else(|| LeastSquares::unfinished(setup));
        let start = setup.spec.start_of_neuron();
        let first = sample(setup, 0, &start).await;
        let mut log = Log::new(advice::schedule(setup, rule, &least_squares, first.loss));
        log.record(first);
        let state = [start.clone(), vec![0.0; setup.spec.momentum().map_or(0, |_| start.len())]].concat();
        if setup.spec.is_typed() && setup.spec.asked.learning_rate.is_none() {
            log.schedule.learning_rate = first_rate(setup, &start).await;
        }
        let mut run = Self {
            rule,
            optimum: None,
            lowest: None,
            fixed_rate: (!setup.spec.searches_rate()).then_some(log.schedule.learning_rate),
            least_squares,
            velocities: state.len() - start.len(),
            ties: Ties::new(setup).await,
            history: History::new(state.clone(), 8 * state.len()),
        };
        if rule == Rule::Custom
            && run.fixed_rate.is_none()
            && log.schedule.max_iterations > 0
            && stop != Some(0)
        {
            let found = pace::unless_stopped(Box::pin(lowest::lowest(setup, &start))).await;
            run.lowest = found.map(|(scaled, loss)| Optimum {
                loss,
                weights: setup.preparation.own_weights(&scaled),
                scaled,
            });
        }
        if let Some(notice) = advice::undefined(setup, &start) {
            (log.outcome, log.notices) = (Outcome::Undefined, vec![notice]);
        } else if !setup.inputs.is_empty() || rule == Rule::Descent {
            run.descend(setup, state, stop, &mut log).await;
        }
        let best_line = match rule {
            Rule::Perceptron | Rule::Softmax | Rule::Custom | Rule::Descent => None,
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
        let Model { kind, loss, degree, .. } = setup.model.clone();
        let by_default =
            Setup::new(Model { kind, loss, degree, ..Model::default() }, Rc::clone(&setup.points)).await;
        let exact = solve(&by_default, &LeastSquares::new(&by_default).await).await;
        Optimum {
            scaled: if setup.spec.is_scaled() { as_trained.scaled } else { exact.weights.clone() },
            ..exact
        }
    }

    pub(super) fn start(&self) -> &[f64] {
        let state = self.history.start();
        &state[..state.len() - self.velocities]
    }

    async fn descend(&mut self, setup: &Setup, mut state: Vec<f64>, stop: Option<usize>, log: &mut Log) {
        let size = state.len() - self.velocities;
        let (is_steady, factor) = (setup.spec.is_steady(), setup.loss_factor());
        // A searched η, and momentum where it turns, may hardly change the loss for a while.
        let is_patient = self.fixed_rate.is_none() || (!is_steady && setup.spec.asked.tolerance.is_none());
        let limit = log.schedule.max_iterations;
        let runaway = log.runaway();
        let (mut sums, mut old_sums) = (vec![0.0; size], vec![0.0; size]);
        let mut total = self.gather(setup, 0, &state[..size], &mut sums).await;
        let mut mistakes_this_round = 0.0;
        let has_batches = setup.spec.neuron().is_some_and(|own| own.batch_size.is_some());
        let mut last_whole = log.curve[0].loss;
        let mut quiet_steps = 0;
        let mut iteration = 0;
        while !log.check_for_stop(stop, iteration) && iteration < limit && log.outcome == Outcome::Limit {
            let rate = self.rate(setup, &state[..size], &sums, total).await;
            self.update(setup, iteration, &mut state, rate, &mut sums).await;
            iteration += 1;
            std::mem::swap(&mut sums, &mut old_sums);
            let old_total = total;
            let rows = setup.spec.rows(iteration, setup.inputs.len());
            // Getting ready to pause takes as long as the sums over a few points do.
            total = if setup.inputs.len() <= MANY_POINTS {
                pace::spend(sums::cost(setup, rows.len())).await;
                sums::sum_at_once(setup, &state[..size], rows, &mut sums)
            } else {
                self.gather(setup, iteration, &state[..size], &mut sums).await
            };

            let change = match self.rule {
                Rule::Perceptron => {
                    mistakes_this_round += old_total;
                    let round_is_over = iteration.is_multiple_of(setup.inputs.len());
                    let quiet = round_is_over && std::mem::take(&mut mistakes_this_round) == 0.0;
                    if quiet { 0.0 } else { f64::INFINITY }
                }
                // For a quadratic this equals old_total − total, and loses no digits to subtraction.
                Rule::Adaline | Rule::Linear if is_steady => {
                    rate * (dot(&old_sums, &old_sums) + dot(&old_sums, &sums))
                }
                // The totals of two batches say nothing of each other.
                _ if has_batches && log.schedule.tolerance > 0.0 => {
                    let whole = sample(setup, iteration, &state[..size]).await.loss;
                    (std::mem::replace(&mut last_whole, whole) - whole) / factor
                }
                // A jump across a valley may land at the same height. It is quiet only if it was short.
                Rule::Custom | Rule::Descent if self.fixed_rate.is_some() && dot(&old_sums, &sums) < 0.0 => {
                    (old_total - total).abs().max(rate * dot(&old_sums, &old_sums))
                }
                _ => old_total - total,
            };
            quiet_steps = if change.abs() < log.schedule.tolerance { quiet_steps + 1 } else { 0 };
            if !total.is_finite() || (setup.spec.is_typed() && !sums.iter().all(|sum| sum.is_finite())) {
                log.notices.extend(advice::undefined(setup, &state[..size]));
                log.outcome = if log.notices.is_empty() { Outcome::Diverged } else { Outcome::Undefined };
                iteration -= 1;
                state = self.state_at(setup, iteration).await;
            } else if (factor * total).abs() > runaway {
                log.outcome = Outcome::Diverged;
            } else if quiet_steps == if is_patient { QUIET_STEPS } else { 1 } {
                log.outcome = Outcome::Converged;
            }

            self.history.offer(iteration, &state);
            if Log::wants_sample(iteration) {
                log.record(sample(setup, iteration, &state[..size]).await);
                pace::report(iteration, limit);
            }
        }
        self.history.keep(iteration, &state);
        log.record(sample(setup, iteration, &state[..size]).await);
    }

    /// Fills in the sums for update number `iteration`, and returns its examples' contributions.
    #[inline(always)]
    async fn gather(&self, setup: &Setup, iteration: usize, weights: &[f64], sums: &mut [f64]) -> f64 {
        let count = setup.inputs.len();
        let rows = setup.spec.rows(iteration, count);
        if self.rule.is_least_squares()
            && count > MANY_POINTS
            && rows.len() == count
            && self.least_squares.has_products()
        {
            pace::spend(sums.len() * sums.len() + 50).await;
            return self.least_squares.sums(weights, sums);
        }
        sums::sum_over_points(setup, weights, rows, sums).await
    }

    /// η for the step from `weights`, where the sums and the contributions' total are these.
    #[inline(always)]
    async fn rate(&self, setup: &Setup, weights: &[f64], sums: &[f64], total: f64) -> f64 {
        let aimed = || {
            let lowest = self.lowest.as_ref().filter(|_| setup.spec.has_kinks())?;
            line_search::aimed_at(&lowest.scaled, weights, sums)
        };
        match self.fixed_rate.or_else(aimed) {
            Some(rate) => rate,
            None => Box::pin(line_search::rate(setup, weights, sums, total)).await,
        }
    }

    /// w ← w + η·sums, or the same with momentum.
    #[inline(always)]
    async fn update(&self, setup: &Setup, iteration: usize, state: &mut [f64], rate: f64, sums: &mut [f64]) {
        let (weights, velocity) = state.split_at_mut(sums.len());
        let is_perceptron = self.rule == Rule::Perceptron;
        if self.rule.is_least_squares() {
            self.ties.settle(weights, sums, |_| 0.0);
        } else if !is_perceptron && self.ties.may_be_among(weights, sums) {
            // Far out on a sigmoid the terms themselves are tiny, and so is a sum that must stay.
            let rows = setup.spec.rows(iteration, setup.inputs.len());
            let on_paper = Box::pin(ties::sums_on_paper(setup, weights, rows)).await;
            self.ties.settle(weights, sums, |j| on_paper[j].value());
        }
        if let Some(kept) = setup.spec.momentum() {
            return momentum(weights, velocity, sums, kept, rate);
        }
        for (weight, &sum) in weights.iter_mut().zip(sums.iter()) {
            let next = Sum::of(*weight) + rate * sum;
            *weight = if is_perceptron { next.decimal() } else { next.value() };
        }
    }

    async fn state_at(&self, setup: &Setup, iteration: usize) -> Vec<f64> {
        let (kept, mut state) = self.history.before(iteration);
        let size = state.len() - self.velocities;
        let mut sums = vec![0.0; size];
        for replayed in kept..iteration {
            let total = self.gather(setup, replayed, &state[..size], &mut sums).await;
            let rate = self.rate(setup, &state[..size], &sums, total).await;
            self.update(setup, replayed, &mut state, rate, &mut sums).await;
        }
        state
    }

    pub(super) async fn weights_at(&self, setup: &Setup, iteration: usize) -> Vec<f64> {
        let mut state = self.state_at(setup, iteration).await;
        state.truncate(state.len() - self.velocities);
        state
    }

    pub(super) async fn snapshot(&self, setup: &Setup, iteration: usize) -> Snapshot {
        let mut weights = self.state_at(setup, iteration).await;
        let velocity = weights.split_off(weights.len() - self.velocities);
        let scaled = Network::from_neurons(setup.spec.architecture(), &weights);
        let mut sums = vec![0.0; weights.len()];
        let total = self.gather(setup, iteration, &weights, &mut sums).await;
        let rate = self.rate(setup, &weights, &sums, total).await;
        let snapshot =
            Snapshot::new(setup, iteration, rate, scaled, scores::on_paper(setup, &weights).await).await;
        Snapshot {
            velocity,
            loss: if self.rule == Rule::Descent { total } else { snapshot.loss },
            ..snapshot
        }
    }
}

/// The η that a search finds for the first step of a typed loss. Batches and momentum keep a share of it throughout.
async fn first_rate(setup: &Setup, start: &[f64]) -> f64 {
    let mut sums = vec![0.0; start.len()];
    let total = sums::sum_over_points(setup, start, 0..setup.inputs.len(), &mut sums).await;
    let rate = line_search::rate(setup, start, &sums, total).await;
    if setup.spec.is_steady() { rate } else { round_significant(0.2 * rate, 1) }
}

async fn sample(setup: &Setup, iteration: usize, weights: &[f64]) -> Sample {
    let scores = if scores::is_smooth(setup) {
        scores::quickly(setup, weights).await
    } else {
        scores::on_paper(setup, weights).await
    };
    let total = scores::total(setup, &scores).await;
    let loss = setup.data.terrain.as_ref().map_or(setup.spec.head.loss_from(total), |f| f.at(weights).0);
    Sample { iteration, loss, output_neurons: weights.to_vec() }
}

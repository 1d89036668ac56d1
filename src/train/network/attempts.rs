//! Training with neighbourhoods: which techniques are tried, and what happens when none separates the points.

use super::NetworkRun;
use super::found_start::found_start;
use super::goal::{Goal, Separation, Technique};
use crate::certify::{ceiling, median_touch};
use crate::model::{Neighbourhoods, Norm};
use crate::pace;
use crate::train::settings::{Epsilon, Method, Shape};
use crate::train::spec::{NeighbourhoodSpec, NetworkSpec};
use crate::train::{Log, Notice, Outcome, Setup};
use std::rc::Rc;

/// Up to so many features, adversarial examples usually do better than intervals.
const ADVERSARY_USUALLY: usize = 6;
/// Up to so many, they sometimes do.
const ADVERSARY_SOMETIMES: usize = 10;
/// With more than this, they take too long to try.
const ADVERSARY_AT_ALL: usize = 200;

type Attempt = (Log, NetworkRun);

/// `None` if it was stopped before training began.
pub async fn separate(setup: &Setup, spec: &NetworkSpec, wanted: &NeighbourhoodSpec) -> Option<Attempt> {
    let shapes = Rc::new(pace::unless_stopped(shapes(wanted, setup)).await?);
    let ceiling = pace::part(0, 5, pace::unless_stopped(ceiling(&setup.data, &shapes))).await?;
    let has_many_features = setup.data.features() > ADVERSARY_USUALLY;
    let technique = match wanted.method {
        Method::Paper => Technique::Tangents,
        // On a plane, an adversarial example slides to the very worst place in any dimension.
        Method::Certified if has_many_features && !spec.hidden.is_empty() => Technique::Intervals,
        Method::Certified => Technique::Adversary,
    };
    let epsilon = ceiling * if technique == Technique::Tangents { 0.25 } else { 1.0 };
    let delta = wanted.delta;
    let largest = Separation {
        technique,
        shapes,
        delta,
        epsilon,
        largest: true,
        gives_way: true,
        ceiling,
        found_start: None,
    };
    let fixed = |epsilon: f64| Separation { epsilon, largest: false, gives_way: false, ..largest.clone() };
    let mut attempts = Attempts { setup, spec, best: None, rank: (false, 0.0), spent: 0 };

    if let Epsilon::Fixed(epsilon) = wanted.epsilon {
        attempts.try_in_turn(fixed(epsilon)).await;
        let (mut log, run) = attempts.best?;
        log.notices.extend((epsilon > ceiling).then_some(Notice::AboveCeiling));
        return Some((log, run));
    }
    if ceiling > 0.0 {
        if attempts.try_in_turn(largest.clone()).await == Ending::CutShort || attempts.merit() > 0.0 {
            return attempts.best;
        }
        if let Some(Some(start)) = pace::unless_stopped(pace::unreported(found_start(setup, &largest))).await
        {
            let epsilon = if largest.is_reviewed() { ceiling } else { 0.5 * start.certified };
            return attempts.last(Separation { epsilon, found_start: Some(start), ..largest }, None).await;
        }
    }

    let Some(median) = pace::unless_stopped(median_touch(&setup.data, &largest.shapes)).await else {
        return attempts.stopped();
    };
    // In many dimensions only a part of what is possible is reached, and a size far beyond that ruins the classifier.
    let epsilon = if has_many_features { 0.125 * median } else { median };
    let notice =
        if ceiling > 0.0 { Notice::NoSeparation { epsilon } } else { Notice::CeilingZero { epsilon } };
    attempts.last(fixed(epsilon), Some(notice)).await
}

/// What else is worth a try after `first`. Each comes with the merit from which it is skipped.
fn further_goals(first: &Separation, setup: &Setup, spec: &NetworkSpec) -> Vec<(Separation, f64)> {
    let features = setup.data.features();
    let has_choice =
        first.is_reviewed() && features > 2 && !spec.hidden.is_empty() && setup.data.image.is_none();
    if !has_choice || first.epsilon > first.ceiling {
        return vec![];
    }
    let good_enough = if first.largest { 0.9 } else { 1.0 };
    let intervals = Separation { technique: Technique::Intervals, gives_way: true, ..first.clone() };
    let adversary = Separation { technique: Technique::Adversary, ..first.clone() };
    let mut goals = Vec::new();
    if first.technique == Technique::Adversary || !first.gives_way {
        goals.push((intervals, good_enough));
    }
    if first.technique == Technique::Intervals && features <= ADVERSARY_AT_ALL {
        let has_failed_below = if first.largest { 0.4 } else { 0.9 };
        goals.push((adversary, if features <= ADVERSARY_SOMETIMES { good_enough } else { has_failed_below }));
    }
    goals
}

#[derive(PartialEq)]
enum Ending {
    /// By Stop, by a limit of 0 iterations, or by a typed rate that diverges.
    CutShort,
    Finished,
}

struct Attempts<'a> {
    setup: &'a Setup,
    spec: &'a NetworkSpec,
    best: Option<Attempt>,
    /// Whether the best one gets every point right, and its merit.
    rank: (bool, f64),
    /// The iterations of all attempts so far, from which `stoppedAt` counts on.
    spent: usize,
}

impl Attempts<'_> {
    fn merit(&self) -> f64 {
        self.rank.1
    }

    /// Keeps the best of `first` and the [`further_goals`].
    async fn try_in_turn(&mut self, first: Separation) -> Ending {
        let further = further_goals(&first, self.setup, self.spec);
        for (goal, good_enough) in [(first, f64::INFINITY)].into_iter().chain(further) {
            if self.merit() >= good_enough {
                continue;
            }
            let before = self.spent;
            let (log, run) = self.run(goal).await;
            if log.stopped {
                self.best = self.kept_at_stop((log, run), before);
                return Ending::CutShort;
            }
            let has_diverged = log.outcome == Outcome::Diverged;
            let is_cut_short = log.schedule.max_iterations == 0
                || (has_diverged && self.setup.model.learning_rate.is_some());
            let rank =
                if has_diverged { (false, 0.0) } else { (self.is_all_right(&log, &run).await, run.merit) };
            if self.best.is_none() || rank > self.rank {
                self.best = Some((log, run));
                self.rank = rank;
            }
            if is_cut_short {
                return Ending::CutShort;
            }
        }
        Ending::Finished
    }

    async fn last(&mut self, goal: Separation, notice: Option<Notice>) -> Option<Attempt> {
        let before = self.spent;
        let (mut log, run) = self.run(goal).await;
        log.notices.extend(notice);
        if log.stopped { self.kept_at_stop((log, run), before) } else { Some((log, run)) }
    }

    async fn run(&mut self, goal: Separation) -> Attempt {
        if self.spent > 0 {
            pace::restart();
        }
        let (log, run) = NetworkRun::pursue(self.setup, self.spec, Goal::Separate(goal), self.spent).await;
        self.spent += run.spent;
        (log, run)
    }

    async fn is_all_right(&self, log: &Log, run: &NetworkRun) -> bool {
        let network = run.scaled_at(self.setup, log.iterations).await;
        let Setup { spec, data, .. } = self.setup;
        let scores = self.setup.all_scores(&network, data).await;
        scores.iter().zip(data.targets()).all(|(scores, &target)| spec.head.answer(scores) == target)
    }

    /// An attempt that was finished counts for more than one that was stopped after `before` iterations in all.
    fn kept_at_stop(&mut self, stopped: Attempt, before: usize) -> Option<Attempt> {
        if self.merit() > 0.0 {
            // This makes `stoppedAt` the first iteration of the later attempt. Training again then stops there, and
            // comes back to this same run.
            let (log, run) = self.best.take()?;
            return Some((Log { stopped: true, abandoned: before + 1 - log.iterations, ..log }, run));
        }
        if stopped.0.iterations == 0 { self.stopped() } else { Some(stopped) }
    }

    /// Stopped between two attempts, training has got as far as the end of the best one.
    fn stopped(&mut self) -> Option<Attempt> {
        self.best.take().map(|(log, run)| (Log { stopped: true, ..log }, run))
    }
}

async fn shapes(wanted: &NeighbourhoodSpec, setup: &Setup) -> Neighbourhoods {
    match wanted.shape {
        Shape::Ball | Shape::Ellipsoid => {
            Neighbourhoods::with_lengths(Norm::L2, &wanted.semi_axes, wanted.angle)
        }
        Shape::Box => Neighbourhoods::with_lengths(Norm::Max, &wanted.semi_axes, wanted.angle),
        Shape::Scatter => Neighbourhoods::scatter(&setup.data, wanted.per_class).await,
    }
}

//! Training with neighbourhoods: which techniques are tried, and what happens when none separates the points.

use super::attempts::{Attempt, Attempts};
use super::found_start::found_start;
use crate::certify::{ceiling, median_touch};
use crate::model::{Neighbourhoods, Norm};
use crate::pace;
use crate::train::network::{Goal, Separation, Technique};
use crate::train::settings::{Epsilon, Method, Shape};
use crate::train::spec::{NeighbourhoodSpec, NetworkSpec};
use crate::train::{Notice, Outcome, Run, Setup};
use std::rc::Rc;

/// Up to so many features, adversarial examples usually do better than intervals.
const ADVERSARY_USUALLY: usize = 6;
/// Up to so many, they sometimes do.
const ADVERSARY_SOMETIMES: usize = 10;
/// With more than this, they take too long to try.
const ADVERSARY_AT_ALL: usize = 200;

/// `None` if there are no neighbourhoods to separate, or if Stop came before training began.
pub async fn separate(setup: &Rc<Setup>) -> Option<Attempt> {
    let spec = setup.spec.network()?;
    let wanted = spec.neighbourhood.as_ref()?;
    if setup.data.classes_present() < 2 || setup.model.stopped_at == Some(0) {
        return None;
    }
    let attempts = Attempts::until(setup.model.stopped_at);
    let contest = Contest { setup, spec, attempts, best: None, rank: (false, 0.0) };
    best_of(contest, wanted).await.filter(|best| !(best.run.log.stopped && best.run.log.iterations == 0))
}

async fn best_of(mut contest: Contest<'_>, wanted: &NeighbourhoodSpec) -> Option<Attempt> {
    let Contest { setup, spec, .. } = contest;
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

    if let Epsilon::Fixed(epsilon) = wanted.epsilon {
        contest.try_in_turn(fixed(epsilon)).await;
        let mut best = contest.best?;
        best.run.log.notices.extend((epsilon > ceiling).then_some(Notice::AboveCeiling));
        return Some(best);
    }
    if ceiling > 0.0 {
        if contest.try_in_turn(largest.clone()).await == Ending::CutShort || contest.merit() > 0.0 {
            return contest.best;
        }
        if let Some(Some(start)) = pace::unless_stopped(pace::unreported(found_start(setup, &largest))).await
        {
            let epsilon = if largest.is_reviewed() { ceiling } else { 0.5 * start.certified };
            return contest.last(Separation { epsilon, found_start: Some(start), ..largest }, None).await;
        }
    }

    let Some(median) = pace::unless_stopped(median_touch(&setup.data, &largest.shapes)).await else {
        return contest.stopped();
    };
    // In many dimensions only a part of what is possible is reached, and a size far beyond that ruins the classifier.
    let epsilon = if has_many_features { 0.125 * median } else { median };
    let notice =
        if ceiling > 0.0 { Notice::NoSeparation { epsilon } } else { Notice::CeilingZero { epsilon } };
    contest.last(fixed(epsilon), Some(notice)).await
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

/// The attempts at separating, and the best of them so far.
struct Contest<'a> {
    setup: &'a Rc<Setup>,
    spec: &'a NetworkSpec,
    attempts: Attempts,
    best: Option<Attempt>,
    /// Whether the best one gets every point right, and its merit.
    rank: (bool, f64),
}

impl Contest<'_> {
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
            let attempt = self.attempts.next(self.setup, Goal::Separate(goal)).await;
            let log = &attempt.run.log;
            if log.stopped {
                self.best = self.kept_at_stop(attempt);
                return Ending::CutShort;
            }
            let has_diverged = log.outcome == Outcome::Diverged;
            let is_cut_short = log.schedule.max_iterations == 0
                || (has_diverged && self.setup.model.learning_rate.is_some());
            let rank = if has_diverged { (false, 0.0) } else { rank(&attempt.run).await };
            if self.best.is_none() || rank > self.rank {
                self.best = Some(attempt);
                self.rank = rank;
            }
            if is_cut_short {
                return Ending::CutShort;
            }
        }
        Ending::Finished
    }

    async fn last(&mut self, goal: Separation, notice: Option<Notice>) -> Option<Attempt> {
        let mut attempt = self.attempts.next(self.setup, Goal::Separate(goal)).await;
        attempt.run.log.notices.extend(notice);
        if attempt.run.log.stopped { self.kept_at_stop(attempt) } else { Some(attempt) }
    }

    /// An attempt that was finished counts for more than one that was stopped.
    fn kept_at_stop(&mut self, stopped: Attempt) -> Option<Attempt> {
        if self.merit() > 0.0 {
            return Some(self.best.take()?.stopped_during(&stopped));
        }
        if stopped.run.log.iterations == 0 { self.stopped() } else { Some(stopped) }
    }

    /// Stopped between two attempts, training has got as far as the end of the best one.
    fn stopped(&mut self) -> Option<Attempt> {
        self.best.take().map(Attempt::stopped_at_its_end)
    }
}

async fn rank(run: &Run) -> (bool, f64) {
    let Setup { spec, data, .. } = &*run.setup;
    let scores = run.setup.all_scores(&run.scaled_at(usize::MAX).await, data).await;
    let is_all_right =
        scores.iter().zip(data.targets()).all(|(scores, &target)| spec.head.answer(scores) == target);
    (is_all_right, run.network().map_or(0.0, |network| network.merit))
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

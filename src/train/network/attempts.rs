//! Training with neighbourhoods: which techniques are tried, and what happens when none separates the points.

use super::NetworkRun;
use super::found_start::found_start;
use super::goal::{Goal, Separation, Technique};
use crate::certify::{FEW_FEATURES, ceiling, median_touch};
use crate::model::{Neighbourhoods, Norm};
use crate::pace;
use crate::train::settings::{Epsilon, Method, Shape};
use crate::train::spec::{NeighbourhoodSpec, NetworkSpec};
use crate::train::{Log, Notice, Outcome, Setup};

/// With a smaller share of the ceiling, another technique is worth a try.
const GOOD_ENOUGH: f64 = 0.9;
/// With more features, adversarial examples never do better than intervals.
const MOST_FEATURES_FOR_ADVERSARY: usize = 10;

type Attempt = (Log, NetworkRun);

/// `None` if it was stopped before training began.
pub async fn separate(setup: &Setup, spec: &NetworkSpec, wanted: &NeighbourhoodSpec) -> Option<Attempt> {
    let shapes = pace::unless_stopped(shapes(wanted, setup)).await?;
    let ceiling = pace::part(0, 5, pace::unless_stopped(ceiling(&setup.data, &shapes))).await?;
    let techniques = techniques(wanted.method, setup.data.features(), spec.hidden.is_empty());
    let goal = Separation {
        technique: techniques[0],
        shapes,
        delta: wanted.delta,
        epsilon: ceiling * if wanted.method == Method::Paper { 0.25 } else { 1.0 },
        largest: true,
        ceiling,
        found_start: None,
    };
    let mut attempts = Attempts { setup, spec, best: None, spent: 0 };

    if let Epsilon::Fixed(epsilon) = wanted.epsilon {
        let (mut log, run) = attempts.run(Separation { epsilon, largest: false, ..goal }).await;
        log.notices.extend((epsilon > ceiling).then_some(Notice::AboveCeiling));
        return Some((log, run));
    }
    for &technique in techniques.iter().filter(|_| ceiling > 0.0) {
        if attempts.is_final(Separation { technique, ..goal.clone() }).await {
            return attempts.best;
        }
    }
    if attempts.merit() > 0.0 {
        return attempts.best;
    }
    if ceiling > 0.0
        && let Some(start) = pace::unless_stopped(pace::unreported(found_start(setup, &goal))).await.flatten()
    {
        let epsilon = if goal.is_reviewed() { ceiling } else { 0.5 * start.certified };
        return attempts.last(Separation { epsilon, found_start: Some(start), ..goal }, None).await;
    }

    let Some(median) = pace::unless_stopped(median_touch(&setup.data, &goal.shapes)).await else {
        return attempts.stopped();
    };
    // Intervals prove only a part of what is possible, and a size far beyond that ruins the classifier.
    let epsilon = if setup.data.features() > FEW_FEATURES { 0.125 * median } else { median };
    let notice =
        if ceiling > 0.0 { Notice::NoSeparation { epsilon } } else { Notice::CeilingZero { epsilon } };
    attempts.last(Separation { epsilon, largest: false, ..goal }, Some(notice)).await
}

/// The most promising first.
fn techniques(method: Method, features: usize, is_plane: bool) -> &'static [Technique] {
    match features {
        _ if method == Method::Paper => &[Technique::Tangents],
        // On a plane, an adversarial example slides to the very worst place in any dimension.
        _ if is_plane => &[Technique::Adversary],
        ..=2 => &[Technique::Adversary],
        3..=FEW_FEATURES => &[Technique::Adversary, Technique::Intervals],
        _ if features <= MOST_FEATURES_FOR_ADVERSARY => &[Technique::Intervals, Technique::Adversary],
        _ => &[Technique::Intervals],
    }
}

struct Attempts<'a> {
    setup: &'a Setup,
    spec: &'a NetworkSpec,
    best: Option<Attempt>,
    /// The iterations of all attempts so far, from which `stoppedAt` counts on.
    spent: usize,
}

impl Attempts<'_> {
    async fn run(&mut self, goal: Separation) -> Attempt {
        if self.spent > 0 {
            pace::restart();
        }
        let (log, run) = NetworkRun::pursue(self.setup, self.spec, Goal::Separate(goal), self.spent).await;
        self.spent += run.spent;
        (log, run)
    }

    fn merit(&self) -> f64 {
        self.best.as_ref().map_or(0.0, |(_, run)| run.merit)
    }

    /// Makes an attempt at the largest size, and says whether that ends the search.
    async fn is_final(&mut self, goal: Separation) -> bool {
        let (log, run) = self.run(goal).await;
        let is_cut_short = log.stopped || run.spent == 0 || log.outcome == Outcome::Diverged;
        if self.best.is_some() && log.stopped && log.iterations == 0 {
            self.best = self.stopped();
        } else if self.best.is_none() || log.stopped || run.merit > self.merit() {
            self.best = Some((log, run));
        }
        is_cut_short || self.merit() >= GOOD_ENOUGH
    }

    async fn last(&mut self, goal: Separation, notice: Option<Notice>) -> Option<Attempt> {
        let (mut log, run) = self.run(goal).await;
        log.notices.extend(notice);
        if log.stopped && log.iterations == 0 { self.stopped() } else { Some((log, run)) }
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

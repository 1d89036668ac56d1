//! How well a model does on points it has not seen. Each part is trained from nothing, so scaling,
//! the learning rate and the neighbourhoods are fitted to its training points alone.

use crate::data::{Dataset, Split, class_of, folds, hold_out};
use crate::experiment::{Experiment, Protocol};
use crate::model::Network;
use crate::pace;
use crate::train::{Model, Run};
use schemars::JsonSchema;
use serde::Serialize;
use std::rc::Rc;

const CURVE_POINTS: usize = 24;

/// Counts of test points, by true class and then by predicted class, positive first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct Confusion(pub [[usize; 2]; 2]);

#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct Scores {
    pub accuracy: f64,
    /// The share found of the positive and of the negative class. Left out for an absent class.
    pub recalls: [Option<f64>; 2],
    /// The mean of the recalls.
    pub balanced: f64,
}

impl Confusion {
    fn add(&mut self, class: f64, predicted: f64) {
        self.0[usize::from(class < 0.0)][usize::from(predicted < 0.0)] += 1;
    }

    pub(super) async fn add_all(&mut self, run: &Run, test: &Dataset) {
        let scaled = run.scaled_at(usize::MAX).await;
        for (x, class) in test.iter() {
            self.add(class, class_of(run.setup.score(&scaled, x)));
            pace::spend(scaled.architecture.cost()).await;
        }
    }

    pub fn scores(self) -> Scores {
        let [positive, negative] = self.0.map(|row| row[0] + row[1]);
        let recall = |found: usize, all: usize| (all > 0).then(|| found as f64 / all as f64);
        let recalls = [recall(self.0[0][0], positive), recall(self.0[1][1], negative)];
        Scores {
            accuracy: recall(self.0[0][0] + self.0[1][1], positive + negative).unwrap_or(0.0),
            balanced: crate::math::mean(&recalls.into_iter().flatten().collect::<Vec<_>>()),
            recalls,
        }
    }
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Verdict {
    pub confusion: Confusion,
    pub scores: Scores,
    /// The accuracy of always answering with the training part's larger class.
    pub baseline: f64,
    /// The iteration, and the mean loss per training point and per test point.
    pub curve: Vec<[f64; 3]>,
    /// How many of the parts diverged.
    pub diverged: usize,
}

/// Training points, and the points to test on.
pub(super) type Part = (Rc<Dataset>, Rc<Dataset>);

pub(super) fn part(data: &Dataset, split: &Split) -> Part {
    (Rc::new(data.select(&split.training)), Rc::new(data.select(&split.test)))
}

/// `None` if there is nothing to test on.
pub async fn evaluate(experiment: &Experiment, model: &Model) -> Option<Verdict> {
    let (data, wanted) = (experiment.data(), experiment.document().evaluation.unwrap_or_default());
    let (protocol, seed) = (wanted.method.unwrap_or_default(), wanted.seed.unwrap_or(1));
    let splits = match protocol {
        Protocol::Folds => folds(data, wanted.folds.unwrap_or(5), seed),
        Protocol::Split => vec![hold_out(data, wanted.test_share.unwrap_or(0.25), seed)],
        Protocol::Training | Protocol::Test => vec![],
    };
    let count = splits.len().max(1);
    let (mut confusion, mut guessing, mut diverged) = (Confusion::default(), Confusion::default(), 0);
    let mut curves = Vec::new();
    for i in 0..count {
        let whole_test = if protocol == Protocol::Test { experiment.test() } else { data };
        let (training, test) =
            splits.get(i).map_or((Rc::clone(data), Rc::clone(whole_test)), |split| part(data, split));
        if training.is_empty() || test.is_empty() {
            return None;
        }
        let run = pace::part(i, count, super::train(model.clone(), Rc::clone(&training))).await;
        diverged += usize::from(run.log.outcome == crate::train::Outcome::Diverged);
        confusion.add_all(&run, &test).await;
        let majority = if training.count(1.0) >= training.count(-1.0) { 1.0 } else { -1.0 };
        test.iter().for_each(|(_, class)| guessing.add(class, majority));
        curves.push(pace::unreported(loss_curve(&run, &test)).await);
    }
    let mut curve = average(&curves);
    curve.retain(|row| row.iter().all(|value| value.is_finite()));
    Some(Verdict {
        confusion,
        scores: confusion.scores(),
        baseline: guessing.scores().accuracy,
        curve,
        diverged,
    })
}

/// The losses at iterations 0, 1, 2, 4, 8, … and the last.
async fn loss_curve(run: &Run, test: &Dataset) -> Vec<[f64; 3]> {
    let last = run.log.iterations;
    let doubling = (0..CURVE_POINTS).map(|power| 1 << power).take_while(|&iteration| iteration < last);
    let mut curve = Vec::new();
    for iteration in std::iter::once(0).chain(doubling).chain((last > 0).then_some(last)) {
        let scaled = run.scaled_at(iteration).await;
        let training = mean_loss(run, &scaled, &run.setup.points).await;
        curve.push([iteration as f64, training, mean_loss(run, &scaled, test).await]);
    }
    curve
}

/// The mean over the parts. One that ended sooner counts with its last value.
fn average(curves: &[Vec<[f64; 3]>]) -> Vec<[f64; 3]> {
    let longest = curves.iter().map(Vec::len).max().unwrap_or(0);
    let point = |i: usize| {
        curves.iter().map(|curve| curve[i.min(curve.len() - 1)]).fold(
            [0.0; 3],
            |sum: [f64; 3], [iteration, training, test]| {
                [
                    sum[0].max(iteration),
                    sum[1] + training / curves.len() as f64,
                    sum[2] + test / curves.len() as f64,
                ]
            },
        )
    };
    (0..longest).map(point).collect()
}

async fn mean_loss(run: &Run, scaled: &Network, data: &Dataset) -> f64 {
    let model = &run.setup.model;
    let mut sum = 0.0;
    for (x, class) in data.iter() {
        let score = run.setup.score(scaled, x);
        sum += match (model.rule(), &model.neighbourhood) {
            (Some(rule), _) => rule.loss(rule.term(score, class).contribution),
            (None, None) => model.loss.unwrap_or_default().value(score, class),
            (None, Some(wanted)) => {
                let shortfall = (wanted.delta() - class * score).max(0.0);
                shortfall * shortfall
            }
        };
        pace::spend(scaled.architecture.cost() + 200).await;
    }
    sum / data.len() as f64
}

//! A model as it stood after some iteration, and what it made of each point.

use super::Setup;
use super::network::{HeldOut, Margin};
use crate::data::{Dataset, Target};
use crate::math::difference;
use crate::model::Network;
use crate::pace;
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone)]
pub struct Snapshot {
    pub iteration: usize,
    /// η for the next step.
    pub learning_rate: f64,
    /// With two classes, the score from which the answer is the positive class.
    pub threshold: f64,
    /// In the data's own units: `[w0, w1, …]` for each of a neuron's outputs, or layer by layer W and then b.
    pub weights: Vec<f64>,
    /// The model as a function of the inputs that training sees. A neuron is a network without hidden layers.
    pub scaled: Network,
    /// For a neuron with momentum, v.
    pub velocity: Vec<f64>,
    /// Point by point, each z, or each y for a network.
    pub scores: Vec<f64>,
    /// Laid out like the scores.
    pub outputs: Vec<f64>,
    pub contributions: Vec<f64>,
    pub answers: Vec<Target>,
    pub loss: f64,
    pub misclassified: usize,
    pub metrics: Option<Metrics>,
    pub margin: Option<Margin>,
    /// With neighbourhoods, where the experiment has test points.
    pub test: Option<HeldOut>,
    /// For the test points, if they are pictures.
    pub test_answers: Vec<Target>,
    /// Set where this is the network that a round of the paper's search put to its test.
    pub round: Option<usize>,
}

impl Snapshot {
    /// `scores` are in the data's own units, and go on to any copies of the points.
    pub(super) async fn new(
        setup: &Setup,
        iteration: usize,
        learning_rate: f64,
        scaled: Network,
        mut scores: Vec<f64>,
    ) -> Self {
        let head = &setup.spec.head;
        let mut outputs = Vec::with_capacity(scores.len());
        let mut contributions = Vec::with_capacity(setup.data.len());
        let mut total = 0.0;
        for (own, &target) in scores.chunks(head.size()).zip(setup.data.targets()) {
            let mut contribution = 0.0;
            for term in head.terms(own, target) {
                outputs.push(term.output);
                contribution += term.contribution;
            }
            contributions.push(contribution);
            total += contribution * setup.weight_of(target);
            pace::spend(40 * own.len()).await;
        }

        // Copies count in the loss, but only the user's own points are listed.
        let points = &setup.points;
        scores.truncate(points.len() * head.size());
        outputs.truncate(scores.len());
        contributions.truncate(points.len());
        let answers: Vec<Target> = scores.chunks(head.size()).map(|own| head.answer(own)).collect();
        let own = setup.in_own_units(&scaled);
        let mut snapshot = Self {
            iteration,
            learning_rate,
            threshold: 0.0,
            weights: if setup.spec.neuron().is_some() { own.neurons() } else { own.weights },
            scaled,
            velocity: vec![],
            scores,
            outputs,
            contributions,
            loss: head.loss_from(total) / setup.spec.divisor(setup.data.len()) as f64,
            misclassified: 0,
            metrics: Metrics::of(points.targets().iter().copied().zip(answers.iter().copied())),
            answers,
            margin: None,
            test: None,
            test_answers: vec![],
            round: None,
        };
        snapshot.misclassified = snapshot.count_wrong(points);
        snapshot
    }

    /// The same weights, with other answers. The task must have two classes.
    pub fn with_threshold(&self, threshold: f64, setup: &Setup) -> Self {
        let mut moved = Self { threshold, ..self.clone() };
        moved.answers = self.scores.iter().map(|&score| moved.answer(setup, &[score])).collect();
        moved.misclassified = moved.count_wrong(&setup.points);
        moved
    }

    /// The answer for a point with these scores.
    pub fn answer(&self, setup: &Setup, scores: &[f64]) -> Target {
        setup
            .spec
            .head
            .answer(&scores.iter().map(|&score| difference(score, self.threshold)).collect::<Vec<_>>())
    }

    fn count_wrong(&self, points: &Dataset) -> usize {
        (0..points.len()).filter(|&row| self.is_wrong(points, row)).count()
    }

    /// Whether the point gets another class than its own.
    pub fn is_wrong(&self, points: &Dataset, row: usize) -> bool {
        self.answers[row].class() != points.target(row).class()
    }
}

/// How near the answers are to targets that are numbers.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct Metrics {
    pub rmse: f64,
    pub mae: f64,
    /// Left out where all the targets are equal.
    pub r2: Option<f64>,
}

impl Metrics {
    /// From each point's target and answer. `None` without any numbers.
    pub fn of(pairs: impl Iterator<Item = (Target, Target)>) -> Option<Self> {
        let pairs: Vec<(f64, f64)> = pairs.filter_map(|(t, o)| Some((t.number()?, o.number()?))).collect();
        let &(first, _) = pairs.first()?;
        let mean_of = |term: &dyn Fn(f64, f64) -> f64| {
            pairs.iter().map(|&(t, o)| term(t, o)).sum::<f64>() / pairs.len() as f64
        };
        // Measured from the first, equal targets have a variance of exactly 0.
        let mean = first + mean_of(&|t, _| t - first);
        let variance = mean_of(&|t, _| (t - mean) * (t - mean));
        let squared_error = mean_of(&|t, o| (t - o) * (t - o));
        Some(Self {
            rmse: squared_error.sqrt(),
            mae: mean_of(&|t, o| (t - o).abs()),
            r2: (variance > 0.0).then(|| 1.0 - squared_error / variance),
        })
    }
}

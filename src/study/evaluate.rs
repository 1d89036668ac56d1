//! How well a model does on points it has not seen. Each part is trained from nothing, so scaling,
//! the learning rate and the neighbourhoods are fitted to its training points alone.

use super::testing::{answers, answers_from, answers_on_training_points, error, final_scores, parts};
use super::{Confusion, Roc, Scores};
use crate::data::{Dataset, Task};
use crate::experiment::{Experiment, Protocol};
use crate::math::extent;
use crate::model::Network;
use crate::pace;
use crate::train::{Metrics, Model, Outcome, Run};
use schemars::JsonSchema;
use serde::Serialize;
use std::rc::Rc;

const CURVE_POINTS: usize = 24;
const FIT_POINTS: u32 = 80;

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct TestResult {
    /// One of these two is given, as the task says.
    pub classes: Option<ClassResult>,
    pub number: Option<NumberResult>,
    /// Each fold, or the only test.
    pub parts: Vec<PartResult>,
    /// For each repeat, the RMSE or the share that is wrong. All else describes the first.
    pub repeats: Vec<f64>,
    /// The iteration, and the mean loss per training point and per test point.
    pub curve: Vec<[f64; 3]>,
    /// How many of the parts diverged.
    pub diverged: usize,
}

impl TestResult {
    /// An evaluation is made for the threshold 0, and holds the scores that give the counts for any other.
    pub fn at_threshold(mut self, threshold: f64) -> Self {
        if let Some(classes) = self.classes.as_mut().filter(|_| threshold != 0.0)
            && let Some(roc) = &classes.roc
        {
            classes.confusion = Roc::confusion(&roc.positives, &roc.negatives, threshold);
            classes.scores = classes.confusion.scores();
        }
        self
    }
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ClassResult {
    pub confusion: Confusion,
    pub scores: Scores,
    /// The accuracy of always answering with the largest class among the tested points.
    pub baseline: f64,
    /// With two classes. The rest is for the threshold 0.
    pub roc: Option<Roc>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct NumberResult {
    pub training: Metrics,
    pub held_out: Metrics,
    /// On the held-out points, for always answering with the training part's mean.
    pub baseline: Metrics,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct PartResult {
    /// How many points were tested.
    pub count: usize,
    /// Their RMSE, or the share of them that is wrong.
    pub error: f64,
    /// With one feature and a number as the target, places along the curve that was fitted without them.
    pub fit: Vec<[f64; 2]>,
}

/// `None` if there is nothing to test on.
pub async fn evaluate(experiment: &Experiment, model: &Model) -> Option<TestResult> {
    let wanted = experiment.evaluation();
    let repeats = if matches!(wanted.method, Protocol::Folds | Protocol::Split) { wanted.repeats } else { 1 };
    let mut result = pace::part(0, repeats, first_repeat(experiment, model)).await?;
    for repeat in 1..repeats {
        let parts = parts(experiment, repeat)?;
        let count = parts.len();
        let mut held_out = Vec::new();
        for (i, (training, test)) in parts.enumerate() {
            let run =
                pace::part(repeat * count + i, repeats * count, super::train(model.clone(), training)).await;
            held_out.extend(answers(&run, &test).await);
        }
        result.repeats.push(error(&held_out));
    }
    Some(result)
}

async fn first_repeat(experiment: &Experiment, model: &Model) -> Option<TestResult> {
    let task = experiment.data().task();
    let parts = parts(experiment, 0)?;
    let count = parts.len();
    let mut result = TestResult {
        classes: None,
        number: None,
        parts: vec![],
        repeats: vec![],
        curve: vec![],
        diverged: 0,
    };
    let mut seen = Vec::new();
    let mut held_out = Vec::new();
    let mut guessed = Vec::new();
    let mut scored = Vec::new();
    let mut curves = Vec::new();
    for (i, (training, test)) in parts.enumerate() {
        let run = pace::part(i, count, super::train(model.clone(), Rc::clone(&training))).await;
        let scores = final_scores(&run, &test).await;
        let tested = answers_from(&run, &test, &scores);
        result.diverged += usize::from(run.log.outcome == Outcome::Diverged);
        result.parts.push(PartResult {
            count: test.len(),
            error: error(&tested),
            fit: fit(&run, experiment.data()).await,
        });
        held_out.extend(tested);
        if task == Task::Two {
            scored
                .extend(scores.iter().zip(test.classified()).map(|(scores, (_, class))| (scores[0], class)));
        }
        let guess = training.baseline();
        guessed.extend(test.targets().iter().map(|&target| (target, guess)));
        if task == Task::Number && i == 0 {
            seen = answers_on_training_points(experiment, model, &run).await;
        }
        curves.push(pace::unreported(loss_curve(&run, &test)).await);
    }

    result.repeats.push(error(&held_out));
    result.curve = average(&curves);
    result.curve.retain(|row| row.iter().all(|value| value.is_finite()));
    if task == Task::Number {
        let [training, held_out, baseline] =
            [seen, held_out, guessed].map(|pairs| Metrics::of(pairs.into_iter()));
        result.number = Some(NumberResult { training: training?, held_out: held_out?, baseline: baseline? });
    } else {
        let confusion = Confusion::of(task, &held_out);
        let largest: usize = confusion.0.iter().map(|row| row.iter().sum()).max()?;
        let baseline = largest as f64 / held_out.len() as f64;
        let roc = Roc::new(&scored, experiment.spec(model).gives_probability());
        result.classes = Some(ClassResult { scores: confusion.scores(), confusion, baseline, roc });
    }
    Some(result)
}

async fn fit(run: &Run, data: &Dataset) -> Vec<[f64; 2]> {
    if data.task() != Task::Number || data.features() > 1 {
        return vec![];
    }
    let scaled = run.scaled_at(usize::MAX).await;
    let (low, high) = extent(data.column(0));
    let places = (0..=FIT_POINTS).map(|step| low + (high - low) * f64::from(step) / f64::from(FIT_POINTS));
    places.map(|x| [x, run.setup.scores(&scaled, &[x])[0]]).filter(|[_, y]| y.is_finite()).collect()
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
    let spec = &run.setup.spec;
    let mut sum = 0.0;
    for (scores, &target) in run.setup.all_scores(scaled, data).await.iter().zip(data.targets()) {
        sum += match (run.separation(), target.class()) {
            (Some(goal), Some(class)) => goal.loss_at_point(scores, class).0,
            _ => spec.head.loss_from(spec.head.contribution(scores, target)),
        };
    }
    sum / data.len() as f64
}

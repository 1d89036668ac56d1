//! What the studies share: dividing the points into parts, and testing a trained model on one.

use crate::data::{Dataset, Split, Target};
use crate::experiment::{Experiment, Protocol};
use crate::pace;
use crate::train::{Metrics, Model, Run};
use std::rc::Rc;

/// Training points, and the points to test on.
pub type Part = (Rc<Dataset>, Rc<Dataset>);

pub fn part(data: &Dataset, split: &Split) -> Part {
    (Rc::new(data.select(&split.training)), Rc::new(data.select(&split.test)))
}

/// The parts that the experiment's evaluation asks for, made one at a time. `None` if one would be empty.
pub fn parts(experiment: &Experiment, repeat: usize) -> Option<impl ExactSizeIterator<Item = Part>> {
    let data = experiment.data();
    let splits = experiment.splits(repeat);
    let whole_test = if experiment.evaluation().method == Protocol::Test { experiment.test() } else { data };
    let lacks_points = |split: &Split| split.training.is_empty() || split.test.is_empty();
    if data.is_empty() || whole_test.is_empty() || splits.iter().any(lacks_points) {
        return None;
    }
    let whole = (Rc::clone(data), Rc::clone(whole_test));
    Some(
        (0..splits.len().max(1)).map(move |i| splits.get(i).map_or(whole.clone(), |split| part(data, split))),
    )
}

/// Each point's scores at the end of training.
pub async fn final_scores(run: &Run, points: &Dataset) -> Vec<Vec<f64>> {
    run.setup.all_scores(&run.scaled_at(usize::MAX).await, points).await
}

/// Each point's target, and the answer that its `scores` give.
pub fn answers_from(run: &Run, points: &Dataset, scores: &[Vec<f64>]) -> Vec<(Target, Target)> {
    let answers = scores.iter().map(|scores| run.setup.spec.head.answer(scores));
    points.targets().iter().copied().zip(answers).collect()
}

/// Each point's target, and the trained model's answer for it.
pub async fn answers(run: &Run, points: &Dataset) -> Vec<(Target, Target)> {
    answers_from(run, points, &final_scores(run, points).await)
}

/// With folds every point is a training point, so these are the answers of the model that the plot shows.
pub async fn answers_on_training_points(
    experiment: &Experiment,
    model: &Model,
    first_part: &Run,
) -> Vec<(Target, Target)> {
    if experiment.evaluation().method != Protocol::Folds {
        return answers(first_part, &first_part.setup.points).await;
    }
    let on_all = pace::unreported(super::train(model.clone(), Rc::clone(experiment.data()))).await;
    answers(&on_all, experiment.data()).await
}

/// The RMSE, or the share that is wrong.
pub fn error(pairs: &[(Target, Target)]) -> f64 {
    match Metrics::of(pairs.iter().copied()) {
        Some(metrics) => metrics.rmse,
        None => pairs.iter().filter(|(target, answer)| target != answer).count() as f64 / pairs.len() as f64,
    }
}

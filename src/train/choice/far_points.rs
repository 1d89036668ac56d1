//! What a model does by default where far points, or columns that are nearly alike, defeat the z-scores.

use super::{Better, trial, typed_loss};
use crate::data::Scaling;
use crate::model::Activation;
use crate::train::separator::separator;
use crate::train::settings::{Kind, StartWeights};
use crate::train::{Model, Outcome, Run, Snapshot};

/// Above this [`Scaling::squeeze`], robust scaling is worth a trial.
const SQUEEZED: f64 = 4.0;

/// Whether the plain run leaves anything for [`withstanding`] to try.
pub async fn falls_short(plain: &Run) -> bool {
    let model = &plain.setup.model;
    match model.kind {
        _ if !model.leaves_inputs_open() || (plain.neuron().is_some() && !plain.setup.spec.is_steady()) => {
            false
        }
        Kind::Perceptron | Kind::Linear | Kind::Descent => false,
        Kind::Custom => typed_loss::falls_short(plain),
        Kind::Adaline => {
            model.decorrelate.is_none() && model.has_usual_length() && plain.log.outcome == Outcome::Limit
        }
        Kind::Sigmoid | Kind::Softmax | Kind::Network => {
            may_turn_robust(plain).await && !(model.has_usual_length() && is_all_right(&*plain.end().await))
        }
    }
}

/// The plain run's model with decorrelation, robust scaling or start weights added. `None` if none of them helps.
pub async fn withstanding(plain: &Run) -> Option<Better> {
    let model = &plain.setup.model;
    match model.kind {
        Kind::Custom => typed_loss::reaching_the_bottom(plain).await,
        Kind::Adaline => Some(Better::untried(Model { decorrelate: Some(true), ..model.clone() })),
        _ => robust(plain).await,
    }
}

fn is_all_right(end: &Snapshot) -> bool {
    end.metrics.is_none() && end.misclassified == 0
}

/// Whether robust scaling is a choice that the model leaves open, and would make a difference.
pub async fn may_turn_robust(plain: &Run) -> bool {
    let model = &plain.setup.model;
    let is_open = model.robust.is_none()
        && model.capped != Some(true)
        && model.neighbourhood.is_none()
        && model.leaves_inputs_open();
    is_open && plain.setup.points.image.is_none() && Scaling::squeeze(&plain.setup.points).await > SQUEEZED
}

/// A bounded activation flattens a far point by itself. ReLU needs it capped.
pub fn made_robust(model: &Model) -> Model {
    let has_relu = model.named_activation() == Some(Activation::Relu);
    Model { robust: Some(true), capped: model.capped.or(has_relu.then_some(true)), ..model.clone() }
}

async fn robust(plain: &Run) -> Option<Better> {
    let model = &plain.setup.model;
    let points = &plain.setup.points;
    // Trials have the usual length, so that a typed number of iterations only says where the same run ends.
    let try_out = async |model: &Model| {
        trial(Model { max_iterations: None, tolerance: None, ..model.clone() }, points).await
    };
    let plain_end =
        if model.has_usual_length() { plain.end().await } else { try_out(model).await.end().await };
    if is_all_right(&plain_end) {
        return None;
    }

    let mut robust = made_robust(model);
    let mut run = try_out(&robust).await;
    // In a long tail, the classes may part beyond the cap.
    if run.end().await.misclassified > 0 && robust.capped != model.capped {
        let uncapped = Model { capped: None, ..robust.clone() };
        let uncapped_run = try_out(&uncapped).await;
        if uncapped_run.end().await.misclassified == 0 {
            (robust, run) = (uncapped, uncapped_run);
        }
    }
    let robust_end = run.end().await;
    // Where the boundary must pass close to a far point, the loss rises so steeply there that gradient descent
    // crawls. So training starts from a plane that separates the classes, if there is one.
    if robust_end.misclassified > 0
        && model.kind != Kind::Network
        && let Some(weights) = separator(points).await
    {
        return Some(Better::untried(Model { start_weights: Some(StartWeights::Each(weights)), ..robust }));
    }
    let better = if run.model == robust { Better::tried(run) } else { Better::untried(robust) };
    is_clearly_better(&robust_end, &plain_end).then_some(better)
}

fn is_clearly_better(new: &Snapshot, old: &Snapshot) -> bool {
    match new.metrics {
        Some(_) => new.loss < 0.5 * old.loss,
        None => {
            new.misclassified == 0 || (new.misclassified < old.misclassified && new.loss < 0.95 * old.loss)
        }
    }
}

//! What a neuron with a typed loss does by default where gradient descent falls short of the lowest point.

use super::{Better, trial};
use crate::train::neuron::Optimum;
use crate::train::settings::StartWeights;
use crate::train::{Model, Run};

/// The share of the way down from the start that may be left.
const LEFT: f64 = 1e-5;

fn end_of(run: &Run) -> f64 {
    run.log.curve[run.log.curve.len() - 1].loss
}

/// The loss that counts as the bottom.
fn enough(plain: &Run, lowest: &Optimum) -> f64 {
    lowest.loss + LEFT * (plain.log.curve[0].loss - lowest.loss)
}

pub fn falls_short(plain: &Run) -> bool {
    let model = &plain.model;
    let is_open = model.has_usual_length() && model.decorrelate.is_none() && model.robust.is_none();
    let lowest = plain.neuron().and_then(|neuron| neuron.lowest.as_ref());
    is_open && lowest.is_some_and(|lowest| end_of(plain) > enough(plain, lowest))
}

/// The plain run's model with other inputs or start weights.
pub async fn reaching_the_bottom(plain: &Run) -> Option<Better> {
    let model = &plain.model;
    let lowest = plain.neuron()?.lowest.as_ref()?;
    // A far point that pulls makes a narrow valley, and one that does not presses the other points together.
    for other in
        [Model { decorrelate: Some(true), ..model.clone() }, Model { robust: Some(true), ..model.clone() }]
    {
        if plain.setup.points.image.is_none() {
            let run = trial(other, &plain.setup.points).await;
            if end_of(&run) <= enough(plain, lowest) {
                return Some(Better::tried(run));
            }
        }
    }
    let start_weights = Some(StartWeights::Each(lowest.scaled.clone()));
    Some(Better::untried(Model { start_weights, ..model.clone() }))
}

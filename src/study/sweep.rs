//! Training error and test error as a model grows: by its degree, or by the size of its hidden layers.

use super::testing::{answers, answers_on_training_points, error, parts};
use crate::experiment::{Experiment, MOST};
use crate::pace;
use crate::train::spec::Family;
use crate::train::{Model, Outcome};
use schemars::JsonSchema;
use serde::Serialize;

const LAYER_SIZES: [usize; 10] = [1, 2, 3, 4, 6, 8, 12, 16, 32, 64];

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct SweepStep {
    /// The degree, or the neurons in each hidden layer.
    pub size: usize,
    pub model: Model,
    /// The RMSE, or the share that is wrong. The test is the experiment's evaluation.
    pub training: f64,
    pub test: f64,
    pub diverged: bool,
}

/// Calls `show` with each size as it comes, and never if there is nothing to test on.
pub async fn sweep(experiment: &Experiment, model: &Model, mut show: impl FnMut(SweepStep)) {
    let models = sized(experiment, model);
    for (i, (size, model)) in models.iter().cloned().enumerate() {
        let Some(parts) = parts(experiment, 0) else { return };
        let count = parts.len();
        let mut seen = Vec::new();
        let mut held_out = Vec::new();
        let mut diverged = false;
        for (p, (training, test)) in parts.enumerate() {
            let learning = super::train(model.clone(), training);
            let run = pace::part(i * count + p, models.len() * count, learning).await;
            diverged |= run.log.outcome == Outcome::Diverged;
            if p == 0 {
                seen = answers_on_training_points(experiment, &model, &run).await;
            }
            held_out.extend(answers(&run, &test).await);
        }
        show(SweepStep { size, model, training: error(&seen), test: error(&held_out), diverged });
    }
}

fn sized(experiment: &Experiment, model: &Model) -> Vec<(usize, Model)> {
    let mut models: Vec<(usize, Model)> = match experiment.spec(model).family {
        // Each degree gets its best fit, which a rate chosen for another degree would not reach.
        Family::Neuron(_) => (1..=MOST.degree)
            .map(|degree| (degree, Model { kind: model.kind, degree: Some(degree), ..Model::default() }))
            .collect(),
        Family::Network(network) => {
            let with_size = |size: usize| {
                let hidden = Some(vec![size; network.hidden.len().max(1)]);
                (size, Model { hidden, start_weights: None, stopped_at: None, ..model.clone() })
            };
            LAYER_SIZES.map(with_size).to_vec()
        }
    };
    models.retain(|(_, model)| experiment.accepts(model));
    models
}

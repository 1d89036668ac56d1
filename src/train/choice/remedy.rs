//! Advice for a run that is stuck. Each change is tried before it is advised.

use super::chosen_run;
use crate::data::Task;
use crate::pace;
use crate::train::settings::Kind;
use crate::train::{Model, Outcome, Run, Snapshot};
use schemars::JsonSchema;
use serde::Serialize;
use std::rc::Rc;

/// The multiplications that trials may take where a run only looks stuck.
const BUDGET: f64 = 1e8;
/// Where it is known to have failed, so many are made whatever they cost.
const FEWEST_TRIALS: usize = 4;
const SEEDS: u32 = 8;
/// A neuron's trial is cut short after the run's own length, or this.
const NEURON_ITERATIONS: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "code", rename_all = "camelCase")]
pub enum Remedy {
    UsualStart,
    UsualRate,
    /// With the usual rate, since a typed one was meant for other inputs.
    Scaling,
    /// All three, and the usual stop rule.
    UsualSettings,
    Seed {
        seed: u32,
    },
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Advice {
    pub remedy: Remedy,
    /// The model with that change.
    pub model: Model,
}

impl Remedy {
    fn applied_to(self, model: &Model) -> Model {
        let model = model.clone();
        match self {
            Self::UsualStart => Model { start_weights: None, ..model },
            Self::UsualRate => Model { learning_rate: None, ..model },
            Self::Scaling if model.scale != Some(false) => model,
            Self::Scaling => Model { scale: None, learning_rate: None, ..model },
            Self::UsualSettings => Model {
                start_weights: None,
                learning_rate: None,
                scale: None,
                robust: None,
                capped: None,
                decorrelate: None,
                tolerance: None,
                max_iterations: None,
                ..model
            },
            Self::Seed { seed } => Model { seed: Some(seed), ..model },
        }
    }
}

pub fn is_called_for(run: &Run) -> bool {
    run.is_on_plateau() || run.known_end().is_some_and(|end| looks_stuck(run, end))
}

/// The first remedy that gets a stuck run much further.
pub async fn advice(run: &Run) -> Option<Advice> {
    let end = run.end().await;
    let own = &run.model;
    let mut remedies = vec![Remedy::UsualStart, Remedy::UsualRate, Remedy::Scaling];
    if let Some(network) = run.setup.spec.network().filter(|_| own.start_weights.is_none()) {
        remedies.extend((1..=SEEDS).map(|step| Remedy::Seed { seed: network.seed.wrapping_add(step) }));
    }
    remedies.push(Remedy::UsualSettings);

    let work = 3.0 * run.setup.inputs.len() as f64 * end.scaled.architecture.cost() as f64;
    let affordable = (BUDGET / (work * run.log.iterations as f64)) as usize;
    let has_failed = run.is_on_plateau() || has_learnt_nothing(run, &end);
    let changes = remedies.into_iter().map(|remedy| Advice { remedy, model: remedy.applied_to(own) });
    let trials = if has_failed { affordable.max(FEWEST_TRIALS) } else { affordable };
    let changes: Vec<Advice> = changes.filter(|advice| advice.model != *own).take(trials).collect();
    let count = changes.len();
    pace::restart();
    for (i, advice) in changes.into_iter().enumerate() {
        let stopped_at = run.neuron().map(|_| run.log.iterations.max(NEURON_ITERATIONS));
        let trial = Model { stopped_at, ..advice.model.clone() };
        let tried = pace::part(i, count, chosen_run(trial, Rc::clone(&run.setup.points))).await;
        if is_freed(run, &end, &*tried.end().await) {
            return Some(advice);
        }
    }
    None
}

fn looks_stuck(run: &Run, end: &Snapshot) -> bool {
    let setup = &run.setup;
    let falls_short =
        end.metrics.map_or(end.misclassified > 0, |metrics| metrics.r2.is_some_and(|r2| r2 < 0.9));
    let is_in_doubt = match setup.spec.network() {
        Some(network) => network.neighbourhood.is_none() && network.l1 + network.l2 == 0.0,
        // For the others, a plateau is known without a trial.
        None => {
            setup.model.kind == Kind::Softmax
                || (setup.model.kind == Kind::Sigmoid && setup.spec.features > 2)
        }
    };
    let has_ended = !run.log.stopped && run.log.outcome != Outcome::Diverged;
    falls_short
        && (setup.spec.is_steady() || setup.spec.network().is_some())
        && is_in_doubt
        && has_ended
        && run.log.has_levelled_off(0.9)
}

/// Whether the run does no better than a guess that ignores the features.
fn has_learnt_nothing(run: &Run, end: &Snapshot) -> bool {
    let points = &run.setup.points;
    match points.baseline().class() {
        Some(largest) => end.misclassified >= points.len() - points.count(largest),
        None => end.metrics.and_then(|metrics| metrics.r2).is_some_and(|r2| r2 < 0.01),
    }
}

fn is_freed(run: &Run, stuck: &Snapshot, trial: &Snapshot) -> bool {
    match run.neuron().map(|neuron| &neuron.optimum) {
        Some(Some(best)) => trial.loss - best.loss < 1e-3 * (stuck.loss - best.loss),
        Some(None) => trial.misclassified < stuck.misclassified && trial.loss < 0.9 * stuck.loss,
        None if run.setup.points.task() == Task::Number => trial.loss < 0.25 * stuck.loss,
        None => 4 * trial.misclassified <= stuck.misclassified && trial.loss < 0.5 * stuck.loss,
    }
}

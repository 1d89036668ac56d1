//! A network as it stood at some moment of its training.

use super::plan::{Goal, class_weights};
use super::trainer::{State, Trainer};
use super::{Margin, NetworkRun, contributions, replay, scaled};
use crate::pace;
use crate::train::settings::Method;
use crate::train::{Log, Setup, Snapshot};

impl NetworkRun {
    pub(in crate::train) async fn snapshot(&self, setup: &Setup, log: &Log, iteration: usize) -> Snapshot {
        self.describe(&replay(&self.plan, &self.history, iteration).await, setup, log).await
    }

    /// The network and the ε of a round's last test. A failed round gives its weights back at once,
    /// so no iteration holds them.
    pub(crate) async fn tested_in(&self, round: usize, setup: &Setup, log: &Log) -> Snapshot {
        let mut state = replay(&self.plan, &self.history, self.rounds[round].end - 1).await;
        Trainer::new(&self.plan).pass(&mut state).await;
        Snapshot { round: Some(round), ..self.describe(&state, setup, log).await }
    }

    async fn describe(&self, state: &State, setup: &Setup, log: &Log) -> Snapshot {
        let plan = &self.plan;
        let data = &*setup.data;
        let scaled = scaled(plan, state);
        let mut scores = Vec::with_capacity(data.len());
        for (inputs, _) in setup.inputs.iter() {
            scores.push(scaled.forward_inputs(inputs.to_vec()).y);
            pace::spend(plan.architecture.cost()).await;
        }
        let mut losses: Vec<f64> = match &plan.goal {
            Goal::Fit(loss) => {
                scores.iter().zip(data.iter()).map(|(&y, (_, class))| loss.value(y, class)).collect()
            }
            Goal::Separate(_) => Trainer::new(plan).assess(state).await.losses.clone(),
        };
        let weights = class_weights(setup);
        let weighted =
            losses.iter().zip(data.iter()).map(|(loss, (_, class))| loss * weights[usize::from(class < 0.0)]);
        let loss = weighted.sum::<f64>() / data.len().max(1) as f64 + 0.0;

        let network = scaled.clone().unscaled(&setup.scaling);
        let mut margin = None;
        if let Some(goal) = plan.separation().filter(|_| !(log.stopped && self.is_slow_to_prove())) {
            let finished = state.iteration == log.iterations && !log.stopped;
            let ends_on_proof = finished && goal.largest && goal.method == Method::Certified;
            let shown = (!ends_on_proof).then(|| state.epsilon(plan, goal));
            margin = Some(Margin::new(&network, goal, data, shown).await);
        }

        // Copies count in the loss, but only the user's own points are listed.
        scores.truncate(setup.points.len());
        losses.truncate(setup.points.len());
        Snapshot {
            iteration: state.iteration,
            weights: network.weights,
            scaled,
            outputs: scores.clone(),
            loss,
            contributions: losses.into_iter().map(|loss| contributions(plan, loss)).collect(),
            misclassified: setup.misclassified(&scores),
            scores,
            margin,
            round: None,
        }
    }
}

//! A network as it stood at some moment of its training.

use super::descent::replay;
use super::state::State;
use super::trainer::Trainer;
use super::{Margin, NetworkRun};
use crate::certify::Effort;
use crate::model::Network;
use crate::pace;
use crate::train::{Log, Setup, Snapshot};

impl NetworkRun {
    pub(in crate::train) async fn snapshot(&self, setup: &Setup, log: &Log, iteration: usize) -> Snapshot {
        self.describe(&replay(setup, &self.regime, &self.history, iteration).await, setup, log).await
    }

    /// The network and the ε of a round's last test. A failed round gives its weights back at once,
    /// so no iteration holds them.
    pub(crate) async fn tested_in(&self, round: usize, setup: &Setup, log: &Log) -> Snapshot {
        let mut state = replay(setup, &self.regime, &self.history, self.rounds[round].end - 1).await;
        Trainer::new(setup, &self.regime).pass(&mut state).await;
        Snapshot { round: Some(round), ..self.describe(&state, setup, log).await }
    }

    async fn describe(&self, state: &State, setup: &Setup, log: &Log) -> Snapshot {
        let regime = &self.regime;
        let scaled = state.network(regime);
        // Stop cannot wait for another pass over so many points.
        let is_hurried = pace::stopping() && regime.is_large() && state.iteration == log.iterations;
        let mut scores =
            if is_hurried { self.last_assessment.scores.clone() } else { scores(&scaled, setup).await };
        scores.iter_mut().for_each(|score| *score = setup.own_score(*score));
        let mut snapshot =
            Snapshot::new(setup, state.iteration, state.learning_rate(regime), scaled, scores).await;
        let Some(goal) = regime.separation() else { return snapshot };

        // Neighbourhoods bring their own loss.
        snapshot.contributions = match is_hurried {
            true => self.last_assessment.losses.clone(),
            false => Trainer::new(setup, regime).assess(state).await.losses.clone(),
        };
        let points = snapshot.contributions.iter().zip(setup.data.targets());
        let total: f64 = points.map(|(loss, &target)| loss * setup.weight_of(target)).sum();
        snapshot.loss = total / setup.spec.divisor(setup.data.len()) as f64 + 0.0;
        if !(log.stopped && self.is_slow_to_prove()) {
            let finished = state.iteration == log.iterations && !log.stopped;
            let trained_for = state.epsilon(regime, goal);
            let shown = match (goal.largest, finished) {
                (true, true) if goal.is_reviewed() => None,
                (true, _) => Some(trained_for),
                (false, true) => Some(goal.epsilon),
                (false, false) => Some(trained_for.min(goal.epsilon)),
            };
            let effort = if state.iteration == log.iterations { Effort::Full } else { Effort::Quick };
            let network = setup.in_own_units(&snapshot.scaled);
            let proof = Margin::new(&network, goal, &setup.data, shown, effort);
            snapshot.margin = pace::unless_stopped_for_long(proof).await;
        }
        snapshot
    }
}

async fn scores(scaled: &Network, setup: &Setup) -> Vec<f64> {
    let mut scores = Vec::with_capacity(setup.inputs.len() * setup.spec.head.size());
    for (inputs, _) in setup.inputs.iter() {
        scores.extend(scaled.forward_inputs(inputs.to_vec()).scores());
        pace::spend(scaled.architecture.cost()).await;
    }
    scores
}

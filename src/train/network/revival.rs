//! Keeps every neuron at work in the search for the largest size. Training on intervals silences a neuron that is
//! uncertain on the hardest neighbourhoods, and descent alone never wakes it.

use super::goal::Separation;
use super::regime::Regime;
use super::state::State;
use crate::math::lanes::{flat_mut, pack};
use crate::math::{add_scaled, dot, mean, position_of_largest, sampled};
use crate::model::head::sign;
use crate::model::{Network, Norm};
use crate::train::Setup;

/// A neuron is revived so many times in a run, but not after this share of it, nor after very few iterations.
const REVIVALS: usize = 50;
const LAST_REVIVAL: f64 = 0.75;
const SHORTEST_INTERVAL: usize = 100;
/// With fewer neurons, none can be spared.
const FEWEST_NEURONS: usize = 4;
/// How much the revived neuron's sum differs between the hardest point and its rival.
const SPAN: f64 = 2.5;
/// The least size that a weight on the output may have at the start of a run.
const LEAST_WEIGHT: f64 = 0.5;
/// The share of the run by which that least size has shrunk to 0.
const LAST_HEARING: f64 = 0.9;
const SAMPLE: usize = 500;

#[derive(Clone, Copy)]
pub struct Revival<'a> {
    setup: &'a Setup,
    regime: &'a Regime,
    goal: &'a Separation,
}

impl<'a> Revival<'a> {
    pub fn of(setup: &'a Setup, regime: &'a Regime) -> Option<Self> {
        let goal = regime.separation().filter(|goal| goal.heeds_only_the_hardest())?;
        (regime.architecture.layers[0].neurons >= FEWEST_NEURONS).then_some(Self { setup, regime, goal })
    }

    pub fn is_due(self, state: &State) -> bool {
        let interval = (self.regime.schedule.max_iterations / REVIVALS).max(SHORTEST_INTERVAL);
        state.iteration > 0
            && state.iteration.is_multiple_of(interval)
            && state.progress(self.regime) < LAST_REVIVAL
    }

    /// Puts the idlest neuron of the first layer between the hardest point and its nearest rival.
    pub fn revive(self, state: &mut State, hardest: usize) {
        let Self { setup, regime, goal } = self;
        let mut network = state.network(regime);
        let neuron = silence_idlest(&mut network, setup);
        let first = regime.architecture.layers[0];
        let (direction, rival) = towards(hardest, setup, goal);
        let mut row: Vec<f64> =
            direction.iter().zip(&regime.scaling.spreads).map(|(weight, spread)| weight * spread).collect();
        row.resize(first.inputs, 0.0);

        let [own, other] = [hardest, rival].map(|point| dot(&row, setup.inputs.x(point)));
        let steepness = SPAN / (own - other);
        if !steepness.is_finite() {
            return;
        }
        for (weight, value) in network.weights[first.row(neuron)].iter_mut().zip(row) {
            *weight = steepness * value;
        }
        network.weights[first.bias(neuron)] = -steepness * 0.5 * (own + other);
        if self.has_votes() {
            network.weights[regime.architecture.output_layer().start + neuron] =
                1e-3 * sign(setup.data.class(hardest));
        }
        state.weights.values = pack(&network.weights);
    }

    /// Keeps each weight on the output away from zero, on the side where it was `before` the iteration. Its neuron
    /// then goes on learning.
    pub fn keep_heard(self, state: &mut State, before: &[f32]) {
        let least = (LEAST_WEIGHT * (1.0 - state.progress(self.regime) / LAST_HEARING)) as f32;
        if least > 0.0 && self.has_votes() {
            let votes =
                &mut flat_mut(&mut state.weights.values)[self.regime.architecture.output_layer().matrix()];
            for (vote, side) in votes.iter_mut().zip(before.iter().map(|vote| vote.signum())) {
                *vote = side * (side * *vote).max(least);
            }
        }
    }

    /// Whether each neuron of the first layer speaks for one of two classes, through a single weight.
    fn has_votes(self) -> bool {
        matches!(self.regime.architecture.layers[..], [_, last] if last.neurons == 1)
    }
}

/// Finds the neuron that moves the next layer least, and puts its mean output into that layer's biases.
fn silence_idlest(network: &mut Network, setup: &Setup) -> usize {
    let next = network.architecture.layers[1];
    let output_at = |row: usize| network.forward_inputs(setup.inputs.x(row).to_vec()).a.swap_remove(1);
    let outputs: Vec<Vec<f64>> = sampled(setup.inputs.len(), SAMPLE).map(output_at).collect();
    let mean_of = |term: &dyn Fn(&Vec<f64>) -> f64| mean(&outputs.iter().map(term).collect::<Vec<_>>());
    let means: Vec<f64> = (0..next.inputs).map(|j| mean_of(&|a| a[j])).collect();
    let idleness = |j: usize| {
        let outgoing: f64 = (0..next.neurons).map(|k| network.weights[next.row(k)][j].abs()).sum();
        -outgoing * mean_of(&|a| (a[j] - means[j]).abs())
    };
    let idlest = position_of_largest(&(0..next.inputs).map(idleness).collect::<Vec<_>>());
    for k in 0..next.neurons {
        let weight = std::mem::take(&mut network.weights[next.row(k)][idlest]);
        network.weights[next.bias(k)] += weight * means[idlest];
    }
    idlest
}

/// The weights, in the data's own units, of the plane that best parts a point's neighbourhood from that of the
/// nearest point of another class. Also that point's row.
fn towards(row: usize, setup: &Setup, goal: &Separation) -> (Vec<f64>, usize) {
    let data = &setup.data;
    let to_unit = goal.shapes.axes_of(data.class(row)).inverse();
    let gap_to = |other: usize| {
        let mut gap = data.x(row).to_vec();
        add_scaled(&mut gap, -1.0, data.x(other));
        to_unit.apply(&gap)
    };
    let rivals = (0..data.len()).filter(|&other| data.class(other) != data.class(row));
    let distances = rivals.map(|other| (goal.shapes.norm.of(&gap_to(other)), other));
    let (distance, nearest) = distances.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there is another class");
    let mut gap = gap_to(nearest);
    if goal.shapes.norm == Norm::Max {
        // Boxes are parted along the axis on which they are farthest apart.
        gap.iter_mut().filter(|part| part.abs() < distance).for_each(|part| *part = 0.0);
    }
    (to_unit.apply_transposed(&gap), nearest)
}

//! The arithmetic behind what is shown, laid out for a pupil to check by hand.

use crate::data::Target;
use crate::math::Sum;
use crate::model::network::{Backward, Forward, Layer};
use crate::model::{Network, Step, Term};
use crate::train::{Run, Snapshot};

/// More points than this are summed but not listed.
pub(super) const MOST_POINTS: usize = 12;
/// The multiplications that a network's sum over the points may take, since it is worked out for every frame.
const MOST_WORK: usize = 3_000_000;

/// One weight of a model, with its place and its values.
#[derive(Clone, Debug)]
pub struct Weight {
    /// Both counted from 0.
    pub layer: usize,
    pub neuron: usize,
    /// Counted from 1. The bias has 0.
    pub input: usize,
    /// Where the state and `startWeights` list it.
    pub position: usize,
    /// As training sees it: at the start, and now.
    pub start: f64,
    pub scaled: f64,
    /// Now, in the data's own units.
    pub own: f64,
}

impl Weight {
    /// Neuron by neuron, each bias first.
    pub fn all(run: &Run, shown: &Snapshot) -> Vec<Self> {
        let mut weights = Vec::new();
        for (l, layer) in shown.scaled.architecture.layers.iter().enumerate() {
            for neuron in 0..layer.neurons {
                for (input, in_network) in layer.positions(neuron).enumerate() {
                    let position = if run.network().is_some() { in_network } else { weights.len() };
                    weights.push(Self {
                        layer: l,
                        neuron,
                        input,
                        position,
                        start: run.start_weights()[position],
                        scaled: shown.scaled.weights[in_network],
                        own: shown.weights[position],
                    });
                }
            }
        }
        weights
    }
}

/// A neuron's next update. The step's weights apply to the scaled inputs.
pub struct WorkedStep {
    pub step: Step,
    /// The inputs of each listed point, starting with x0 = 1.
    pub inputs: Vec<Vec<f64>>,
    /// Each listed point's class weight.
    pub class_weights: Vec<f64>,
    /// How many points the sums run over.
    pub count: usize,
    /// The next weights in the data's own units.
    pub next_own: Vec<f64>,
}

impl WorkedStep {
    /// `None` for a network.
    pub fn new(run: &Run, shown: &Snapshot) -> Option<Self> {
        let setup = &run.setup;
        let mut step = setup.step_from(shown)?;
        let count = step.terms.len() / setup.spec.head.size();
        step.terms.truncate(MOST_POINTS * setup.spec.head.size());
        let listed = step.first_row..step.first_row + count.min(MOST_POINTS);
        Some(Self {
            inputs: listed.clone().map(|row| [&[1.0], setup.inputs.x(row)].concat()).collect(),
            class_weights: listed.map(|row| setup.weight_of(setup.inputs.target(row))).collect(),
            next_own: setup.own_output_neurons(&step.next),
            step,
            count,
        })
    }
}

/// One point forward through a network and its loss backward, all as training sees them.
pub struct ChainRule {
    /// Per layer and neuron: the bias, then the weights.
    pub weights: Vec<Vec<Vec<f64>>>,
    pub forward: Forward,
    /// For each output: its target, and what is made of it.
    pub terms: Vec<Term>,
    /// Per layer and neuron: f′(z).
    pub slopes: Vec<Vec<f64>>,
    pub backward: Backward,
    /// Laid out like `weights`: the derivative of this point's loss.
    pub gradient: Vec<Vec<Vec<f64>>>,
    pub loss: f64,
    /// With neighbourhoods, δ: the loss worked out is then that of the point's own margins.
    pub delta: Option<f64>,
}

/// A point's own loss, and its derivatives with respect to the scores.
fn loss_and_slopes(run: &Run, scores: &[f64], target: Target) -> (f64, Vec<f64>) {
    let head = &run.setup.spec.head;
    match (run.separation(), target.class()) {
        (Some(goal), Some(class)) => goal.loss_at_point(scores, class),
        _ => (head.loss_from(head.contribution(scores, target)), head.slopes(scores, target)),
    }
}

impl ChainRule {
    pub fn new(run: &Run, shown: &Snapshot, row: usize) -> Option<Self> {
        let learner = run.network()?;
        let network = &shown.scaled;
        let (inputs, target) = run.setup.inputs.iter().take(run.setup.points.len()).nth(row)?;
        let forward = network.forward_inputs(inputs.to_vec());
        let (loss, slopes_at_scores) = loss_and_slopes(run, forward.scores(), target);
        let backward = network.backward(&forward, &slopes_at_scores);
        let architecture = &network.architecture;
        let by_neuron = |flat: &[f64]| {
            let neurons = |layer: &Layer| {
                (0..layer.neurons)
                    .map(|j| layer.positions(j).map(|position| flat[position]).collect())
                    .collect()
            };
            architecture.layers.iter().map(neurons).collect()
        };
        let slopes =
            |(l, a): (usize, &Vec<f64>)| a.iter().map(|&a| architecture.activation_of(l).slope(a)).collect();
        Some(Self {
            weights: by_neuron(&network.weights),
            gradient: by_neuron(&network.weight_gradient(&forward, &backward)),
            terms: run.setup.spec.head.terms(forward.scores(), target).collect(),
            slopes: forward.a[1..].iter().enumerate().map(slopes).collect(),
            delta: learner.separation().map(|goal| goal.delta),
            forward,
            backward,
            loss,
        })
    }
}

/// From each point's ∂L/∂w for one weight of a network to that weight's next value.
pub struct WeightUpdate {
    /// For each listed point: ∂L/∂w, and the weight of its class.
    pub shares: Vec<[f64; 2]>,
    /// How many points the sum runs over.
    pub count: usize,
    pub sum: f64,
    /// The number of points for a mean, and otherwise 1.
    pub divisor: usize,
    /// ∂E/∂w
    pub gradient: f64,
    /// Left out unless the step is plain gradient descent.
    pub next: Option<f64>,
}

impl WeightUpdate {
    /// `None` with neighbourhoods, whose loss is more than the points', and where the sum takes too long.
    pub fn new(run: &Run, shown: &Snapshot, position: usize) -> Option<Self> {
        let network: &Network = &shown.scaled;
        let weight = *network.weights.get(position)?;
        let count = run.setup.inputs.len();
        if run.network()?.separation().is_some() || count > MOST_WORK / network.architecture.cost() / 3 {
            return None;
        }
        let share = |(x, target, class_weight): (&[f64], Target, f64)| {
            let forward = network.forward_inputs(x.to_vec());
            let backward = network.backward(&forward, &run.setup.spec.head.slopes(forward.scores(), target));
            [network.weight_gradient(&forward, &backward)[position], class_weight]
        };
        let mut shares: Vec<[f64; 2]> = run.setup.weighted_inputs().into_iter().map(share).collect();
        let sum =
            shares.iter().fold(Sum::ZERO, |sum, [slope, class_weight]| sum + class_weight * slope).value();
        shares.truncate(MOST_POINTS);
        let divisor = run.setup.spec.divisor(count);
        let gradient = sum / divisor as f64;
        let next = (Sum::of(weight) - shown.learning_rate * gradient).decimal();
        let next = run.setup.spec.is_plain_descent(count).then_some(next);
        Some(Self { shares, count, sum, divisor, gradient, next })
    }
}

//! The arithmetic behind what is shown, laid out for a pupil to check by hand.

use crate::certify::true_range;
use crate::data::class_of;
use crate::math::{add_scaled, sigmoid};
use crate::model::linearised::Linearised;
use crate::model::network::{Backward, Forward};
use crate::model::neuron::Step;
use crate::model::{Network, Rule};
use crate::train::network::Goal;
use crate::train::{Run, Snapshot};
use schemars::JsonSchema;
use serde::Serialize;

/// More terms than this are summed but not listed.
const MOST_TERMS: usize = 12;

/// A neuron's next update. The step's weights apply to the scaled inputs.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct WorkedStep {
    pub step: Step,
    /// The inputs of each listed term, starting with x0 = 1.
    pub inputs: Vec<Vec<f64>>,
    /// How many terms the sums have.
    pub count: usize,
    /// The next weights in the data's own units.
    pub next_own: Vec<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Slip {
    WrongSign,
    MeanForSum,
    ForgotRate,
    ForgotSlope,
    ForgotOldWeight,
}

/// The verdict on a pupil's next weights.
#[derive(Debug, PartialEq, Serialize, JsonSchema)]
pub struct Marking {
    pub right: Vec<bool>,
    pub slip: Option<Slip>,
}

impl WorkedStep {
    /// `None` for a network.
    pub fn new(run: &Run, shown: &Snapshot) -> Option<Self> {
        let mut step = next_step(run, shown, run.setup.model.rule()?);
        let count = step.terms.len();
        step.terms.truncate(MOST_TERMS);
        let inputs = (0..step.terms.len())
            .map(|i| [&[1.0], run.setup.inputs.x(step.first_row + i)].concat())
            .collect();
        Some(Self { next_own: run.setup.scaling.unscale_neuron(&step.next), step, inputs, count })
    }
}

fn next_step(run: &Run, shown: &Snapshot, rule: Rule) -> Step {
    rule.step(&shown.scaled_neuron(), &run.setup.inputs, run.log.schedule.learning_rate, shown.iteration)
}

impl Marking {
    /// A weight counts if it is correctly rounded to three decimals or more. Otherwise it may be off by
    /// a thousandth, but by no more than a quarter of the update, so that copying the old weights fails.
    pub fn new(run: &Run, shown: &Snapshot, answer: &[f64]) -> Option<Self> {
        let rule = run.setup.model.rule()?;
        let step = next_step(run, shown, rule);
        let largest = step.update.iter().fold(0.0, |largest: f64, change| largest.max(change.abs()));
        let leeway = if largest > 0.0 { (0.25 * largest).min(1e-3) } else { 1e-3 };
        let compare = |weights: &[f64]| -> Vec<bool> {
            let matches = |own: f64, weight: f64| (own - weight).abs() <= leeway || is_rounding(own, weight);
            let own = |i: usize| answer.get(i).copied().unwrap_or(f64::NAN);
            weights.iter().enumerate().map(|(i, &weight)| matches(own(i), weight)).collect()
        };
        let moved = |factor: f64| {
            let mut weights = step.weights.clone();
            add_scaled(&mut weights, factor, &step.update);
            weights
        };
        let without_slope = if rule == Rule::SigmoidSquared { Rule::SigmoidCrossEntropy } else { rule };
        let slips = [
            (Slip::WrongSign, moved(-1.0)),
            (Slip::MeanForSum, moved(1.0 / step.terms.len() as f64)),
            (Slip::ForgotRate, moved(1.0 / run.log.schedule.learning_rate)),
            (Slip::ForgotSlope, next_step(run, shown, without_slope).next),
            (Slip::ForgotOldWeight, step.update.clone()),
        ];
        let right = compare(&step.next);
        // A slip may have been made in only some of the weights.
        let explains =
            |weights: &[f64]| compare(weights).iter().zip(&right).all(|(&slipped, &right)| slipped || right);
        let slip = slips.iter().find(|(_, weights)| right.contains(&false) && explains(weights));
        Some(Self { slip: slip.map(|(slip, _)| *slip), right })
    }
}

/// Whether `written` is `exact` rounded to three decimals or more. A tie may go either way.
fn is_rounding(written: f64, exact: f64) -> bool {
    [1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9].into_iter().any(|scale: f64| {
        let has_no_more_decimals = (written * scale).round() / scale == written;
        has_no_more_decimals && (written - exact).abs() * scale <= 0.500_001
    })
}

/// One point forward through a network and its loss backward, with weights for the scaled inputs.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ChainRule {
    /// Per layer and neuron: the bias, then the weights.
    pub weights: Vec<Vec<Vec<f64>>>,
    pub forward: Forward,
    /// Per layer and neuron: f′(z).
    pub slopes: Vec<Vec<f64>>,
    pub backward: Backward,
    /// Laid out like `weights`: the derivative of this point's loss.
    pub gradient: Vec<Vec<Vec<f64>>>,
    pub loss: f64,
    /// With neighbourhoods, δ: the loss worked out is then the point's own max(0, δ − s·y)².
    pub delta: Option<f64>,
}

impl ChainRule {
    pub fn new(run: &Run, shown: &Snapshot, row: usize) -> Option<Self> {
        let learner = run.network()?;
        let (network, (inputs, class)) =
            (&shown.scaled, run.setup.inputs.iter().take(run.setup.points.len()).nth(row)?);
        let forward = network.forward_inputs(inputs.to_vec());
        let (loss, slope) = match learner.goal() {
            Goal::Fit(loss) => (loss.value(forward.y, class), loss.slope(forward.y, class)),
            Goal::Separate(goal) => {
                let shortfall = (goal.delta - class * forward.y).max(0.0);
                (shortfall * shortfall, -2.0 * class * shortfall)
            }
        };
        let backward = network.backward(&forward, slope);
        let architecture = &network.architecture;
        let by_neuron = |flat: &[f64]| {
            let neurons = |layer: &crate::model::network::Layer| {
                (0..layer.neurons).map(|j| [&[flat[layer.bias(j)]], &flat[layer.row(j)]].concat()).collect()
            };
            architecture.layers.iter().map(neurons).collect()
        };
        let slopes =
            |(l, a): (usize, &Vec<f64>)| a.iter().map(|&a| architecture.activation_of(l).slope(a)).collect();
        Some(Self {
            weights: by_neuron(&network.weights),
            gradient: by_neuron(&network.weight_gradient(&forward, &backward)),
            slopes: forward.a[1..].iter().enumerate().map(slopes).collect(),
            delta: learner.separation().map(|goal| goal.delta),
            forward,
            backward,
            loss,
        })
    }
}

/// One neighbourhood followed through a network by the paper's rule.
#[derive(Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Followed {
    pub row: usize,
    pub epsilon: f64,
    /// For the inputs and then each layer, per neuron: its centre and linearised half-width.
    pub layers: Vec<Vec<[f64; 2]>>,
    pub y: f64,
    pub rho: f64,
    /// y ± ε·ρ
    pub linearised: [f64; 2],
    /// The lowest and highest y on the neighbourhood.
    pub range: [f64; 2],
    /// False if the search ran out of time, so that the true range may be wider.
    pub range_proved: bool,
}

impl Followed {
    pub async fn new(run: &Run, shown: &Snapshot, row: usize) -> Option<Self> {
        let (shapes, epsilon) = (&run.separation()?.shapes, shown.margin.as_ref()?.shown);
        let (x, class) = run.setup.data.iter().nth(row)?;
        let network =
            Network { architecture: shown.scaled.architecture.clone(), weights: shown.weights.clone() };
        let linearised = Linearised::new(&network, x, shapes.axes_of(class), shapes.norm);
        let along_axes = linearised.tangents_along_axes();
        let half_width = |l: usize, j: usize| {
            epsilon * shapes.norm.reach(&along_axes.iter().map(|tangents| tangents[l][j]).collect::<Vec<_>>())
        };
        let neurons =
            |(l, a): (usize, &Vec<f64>)| a.iter().enumerate().map(|(j, &a)| [a, half_width(l, j)]).collect();
        let (range, range_proved) =
            true_range(&network, x, shapes.axes_of(class), shapes.norm, epsilon).await;
        let (y, rho) = (linearised.forward.y, linearised.rho);
        let layers = linearised.forward.a.iter().enumerate().map(neurons).collect();
        Some(Self {
            row,
            epsilon,
            layers,
            y,
            rho,
            linearised: [y - epsilon * rho, y + epsilon * rho],
            range,
            range_proved,
        })
    }
}

/// What a model makes of a new point.
#[derive(Serialize, JsonSchema)]
pub struct Prediction {
    /// The last sum: its constant, then each weight with the value it multiplies.
    pub bias: f64,
    pub products: Vec<[f64; 2]>,
    pub score: f64,
    /// σ(score), for the models that are trained to give a probability.
    pub probability: Option<f64>,
    pub class: f64,
}

impl Prediction {
    pub fn new(run: &Run, shown: &Snapshot, x: &[f64]) -> Self {
        let network = shown.scaled.clone().unscaled(&run.setup.scaling);
        let layers = &network.architecture.layers;
        let (last, forward) = (layers[layers.len() - 1], network.forward(x));
        let weighted = network.weights[last.matrix()].iter().zip(&forward.a[layers.len() - 1]);
        let score = run.setup.score(&shown.scaled, x);
        Self {
            bias: network.weights[last.bias(0)],
            products: weighted.map(|(&weight, &value)| [weight, value]).collect(),
            score,
            probability: run.setup.model.gives_probability().then(|| sigmoid(score)),
            class: class_of(score),
        }
    }
}

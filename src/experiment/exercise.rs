//! "Your turn": the next weights as a question, and the slips that a wrong answer may come from.

use super::worked::MOST_POINTS;
use crate::data::Target;
use crate::math::{add_scaled, difference, sigmoid};
use crate::model::rules::back_propagation;
use crate::model::{Activation, Head, Network, Term};
use crate::train::{Run, Snapshot, Spec};
use schemars::JsonSchema;
use serde::Serialize;
use std::ops::Range;

const MOST_WEIGHTS: usize = 24;
const USUAL_DECIMALS: i32 = 3;
const MOST_DECIMALS: i32 = 60;

#[derive(Debug)]
pub enum Exercise {
    /// Everything is as training sees it. Weights go neuron by neuron, each bias first.
    Ready {
        first_row: usize,
        inputs: Vec<Vec<f64>>,
        /// For each point, what each output should be.
        targets: Vec<Vec<f64>>,
        class_weights: Vec<f64>,
        weights: Vec<f64>,
        /// The fewest that an answer must have.
        decimals: i32,
    },
    TooLarge {
        points: usize,
        weights: usize,
    },
    /// The step is more than η times the gradient.
    NotPlain,
    NoPoints,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Slip {
    /// The weights from before the step.
    Unchanged,
    WrongSign,
    MeanForSum,
    SumForMean,
    ForgotRate,
    ForgotSlope,
    ForgotOldWeight,
    /// The derivative of (t − o)², without the ½ that cancels its 2.
    ForgotHalf,
    ForgotInput,
    FirstPointOnly,
    /// −1 for the negative class, where the target is 0.
    MinusOneForZero,
    /// f′(z) of the hidden neurons.
    ForgotHiddenSlope,
    /// Going backward through weights that have already been updated.
    UsedNewWeights,
    /// e^z, not divided by the sum.
    ForgotToDivide,
    SigmoidForSoftmax,
    /// Each class's weights learn from its own points alone.
    OwnClassOnly,
}

impl Slip {
    /// The likelier ones come first, since two may give the same numbers.
    const ALL: [Self; 16] = [
        Self::Unchanged,
        Self::WrongSign,
        Self::MeanForSum,
        Self::SumForMean,
        Self::ForgotRate,
        Self::ForgotSlope,
        Self::ForgotOldWeight,
        Self::ForgotHiddenSlope,
        Self::UsedNewWeights,
        Self::MinusOneForZero,
        Self::ForgotToDivide,
        Self::SigmoidForSoftmax,
        Self::OwnClassOnly,
        Self::ForgotHalf,
        Self::ForgotInput,
        Self::FirstPointOnly,
    ];
}

/// The verdict on a pupil's next weights.
#[derive(Debug, PartialEq)]
pub struct Marking {
    pub right: Vec<bool>,
    pub slip: Option<Slip>,
}

impl Exercise {
    /// Whether a step of such a model on so many points is [`Self::Ready`].
    pub fn suits(spec: &Spec, points: usize) -> bool {
        let rows = spec.rows(0, points).len();
        (1..=MOST_POINTS).contains(&rows)
            && spec.architecture().weight_count() <= MOST_WEIGHTS
            && spec.is_plain_descent(points)
    }

    pub fn new(run: &Run, shown: &Snapshot) -> Self {
        let setup = &run.setup;
        let question = Question::new(run, shown);
        let rows = question.rows.clone();
        if rows.is_empty() {
            return Self::NoPoints;
        }
        if rows.len() > MOST_POINTS || shown.weights.len() > MOST_WEIGHTS {
            return Self::TooLarge { points: MOST_POINTS, weights: MOST_WEIGHTS };
        }
        if !setup.spec.is_plain_descent(setup.inputs.len()) {
            return Self::NotPlain;
        }
        let targets = &setup.inputs.targets()[rows.clone()];
        Self::Ready {
            first_row: rows.start,
            inputs: rows.map(|row| setup.inputs.x(row).to_vec()).collect(),
            targets: targets.iter().map(|&target| setup.spec.head.all_wanted(target).collect()).collect(),
            class_weights: targets.iter().map(|&target| setup.weight_of(target)).collect(),
            weights: shown.scaled.neurons(),
            decimals: decimals_for(&shown.scaled.neurons(), &question.next().neurons()),
        }
    }

    /// The weights after the step.
    pub fn answer(run: &Run, shown: &Snapshot) -> Vec<f64> {
        Question::new(run, shown).next().neurons()
    }
}

impl Marking {
    /// A field that holds no number counts as not answered yet.
    pub fn of_typed(run: &Run, shown: &Snapshot, fields: &[String]) -> Self {
        let answer: Vec<f64> =
            fields.iter().map(|text| crate::typed::number(text).unwrap_or(f64::NAN)).collect();
        Self::new(run, shown, &answer)
    }

    /// A weight counts if it is correctly rounded to the exercise's decimals or more. Otherwise it may be off by a
    /// thousandth, or by 0.01% of a large update, but by no more than a quarter of its own change, so that
    /// copying the old weight fails. NaN stands for a weight that is not answered yet.
    pub fn new(run: &Run, shown: &Snapshot, answer: &[f64]) -> Self {
        let question = Question::new(run, shown);
        let next = question.next().neurons();
        let before = shown.scaled.neurons();
        let changes: Vec<f64> = next.iter().zip(&before).map(|(new, old)| (new - old).abs()).collect();
        let decimals = decimals_for(&before, &next);
        let largest = changes.iter().copied().fold(0.0, f64::max);
        let leeway = |i: usize| {
            let usual = (1e-4 * largest).max(1e-3);
            let stays = changes[i] <= 1e-9 * largest;
            if stays { usual } else { usual.min(0.25 * changes[i]) }
        };
        let given = |i: usize| answer.get(i).copied().unwrap_or(f64::NAN);
        let matches = |i: usize, weight: f64| {
            (given(i) - weight).abs() <= leeway(i) || is_rounding(given(i), weight, decimals)
        };

        let right: Vec<bool> = next.iter().enumerate().map(|(i, &weight)| matches(i, weight)).collect();
        let wrong: Vec<usize> = (0..next.len()).filter(|&i| !right[i] && !given(i).is_nan()).collect();
        // A slip may have been made in only some of the weights. Of two, the one that fits more is named.
        let fit = |slip: Slip| {
            let weights = question.slipped(slip)?.neurons();
            let explains = !wrong.is_empty() && wrong.iter().all(|&i| matches(i, weights[i]));
            explains.then(|| (slip, (0..weights.len()).filter(|&i| !matches(i, weights[i])).count()))
        };
        let best = Slip::ALL.into_iter().filter_map(fit).min_by_key(|&(_, misses)| misses);
        Self { slip: best.map(|(slip, _)| slip), right }
    }
}

/// Three, or as many as it takes for the weights before the step to be no rounding of those after it.
fn decimals_for(before: &[f64], after: &[f64]) -> i32 {
    let hides_step = |&decimals: &i32| {
        let scale = libm::exp10(decimals.into());
        let is_hidden = |(old, new): (&f64, &f64)| ((old * scale).round() - new * scale).abs() <= 0.500_001;
        before != after && before.iter().zip(after).all(is_hidden)
    };
    (USUAL_DECIMALS..=MOST_DECIMALS).rfind(hides_step).map_or(USUAL_DECIMALS, |decimals| decimals + 1)
}

/// Whether `written` is `exact` rounded to so many decimals or more. A tie may go either way.
fn is_rounding(written: f64, exact: f64, decimals: i32) -> bool {
    (decimals..decimals + 7).map(|decimals| libm::exp10(decimals.into())).any(|scale| {
        let has_no_more_decimals = difference((written * scale).round(), written * scale) == 0.0;
        has_no_more_decimals && (written - exact).abs() * scale <= 0.500_001
    })
}

struct Question<'a> {
    run: &'a Run,
    shown: &'a Snapshot,
    rows: Range<usize>,
    /// η, divided by the number of points where the loss is a mean.
    rate: f64,
}

impl<'a> Question<'a> {
    fn new(run: &'a Run, shown: &'a Snapshot) -> Self {
        let spec = &run.setup.spec;
        let count = run.setup.inputs.len();
        let rows = spec.rows(shown.iteration, count);
        Self { run, shown, rows, rate: shown.learning_rate / spec.divisor(count) as f64 }
    }

    /// The right answer, by the plain rule.
    fn next(&self) -> Network {
        let setup = &self.run.setup;
        let network = &self.shown.scaled;
        match setup.step_from(self.shown) {
            Some(step) => Network::from_neurons(network.architecture.clone(), &step.next),
            None => {
                let weights =
                    back_propagation(network, &setup.spec.head, &setup.weighted_inputs(), self.rate);
                Network { weights, ..network.clone() }
            }
        }
    }

    /// The answer that a slip leads to. `None` if it cannot be made with this model.
    fn slipped(&self, slip: Slip) -> Option<Network> {
        let spec = &self.run.setup.spec;
        let network = &self.shown.scaled;
        let count = self.rows.len() as f64;
        let is_mean = spec.divisor(self.rows.len()) > 1;
        let is_softmax = matches!(spec.head, Head::Softmax { .. });
        let with_error =
            |error: fn(Term) -> f64| self.update(network, self.rows.clone(), |term| error(term) * term.slope);
        let through = |backwards: &Network| self.update(backwards, self.rows.clone(), Term::downhill);

        let (factor, update) = match slip {
            Slip::Unchanged => return Some(network.clone()),
            Slip::WrongSign => (-1.0, through(network)),
            Slip::MeanForSum if !is_mean => (1.0 / count, through(network)),
            Slip::SumForMean if is_mean => (count, through(network)),
            Slip::ForgotRate => (1.0 / self.shown.learning_rate, through(network)),
            Slip::ForgotHalf if spec.head.loss_from(1.0) < 1.0 => (2.0, through(network)),
            Slip::ForgotOldWeight => return Some(Network { weights: through(network), ..network.clone() }),
            Slip::ForgotSlope if spec.head.custom().is_none() => {
                (1.0, self.update(network, self.rows.clone(), |term| term.error))
            }
            Slip::FirstPointOnly if self.rows.len() > 1 => {
                (1.0, self.update(network, self.rows.start..self.rows.start + 1, Term::downhill))
            }
            Slip::ForgotInput => (1.0, as_for_biases(network, through(network))),
            Slip::ForgotHiddenSlope => {
                let mut straight = network.clone();
                straight.architecture.activation = Activation::Identity;
                (1.0, through(&straight))
            }
            Slip::UsedNewWeights => (1.0, through(&self.next())),
            Slip::MinusOneForZero if matches!(spec.head, Head::Sigmoid { .. }) => {
                (1.0, with_error(|term| 2.0 * term.target - 1.0 - term.output))
            }
            Slip::ForgotToDivide if is_softmax => (1.0, with_error(|term| term.target - libm::exp(term.z))),
            Slip::SigmoidForSoftmax if is_softmax => (1.0, with_error(|term| term.target - sigmoid(term.z))),
            Slip::OwnClassOnly if is_softmax => (1.0, with_error(|term| term.target * term.error)),
            _ => return None,
        };
        let mut slipped = network.clone();
        add_scaled(&mut slipped.weights, factor, &update);
        Some(slipped)
    }

    /// The change to each weight when `downhill` at each score is carried back through `backwards`.
    fn update(&self, backwards: &Network, rows: Range<usize>, downhill: impl Fn(Term) -> f64) -> Vec<f64> {
        let setup = &self.run.setup;
        let mut update = vec![0.0; backwards.weights.len()];
        for row in rows {
            let target: Target = setup.inputs.target(row);
            let forward = self.shown.scaled.forward_inputs(setup.inputs.x(row).to_vec());
            let at_scores: Vec<f64> =
                setup.spec.head.terms(forward.scores(), target).map(&downhill).collect();
            let own = backwards.weight_gradient(&forward, &backwards.backward(&forward, &at_scores));
            add_scaled(&mut update, self.rate * setup.weight_of(target), &own);
        }
        update
    }
}

/// Gives every weight the change of its neuron's bias, whose input is 1.
fn as_for_biases(network: &Network, mut update: Vec<f64>) -> Vec<f64> {
    for layer in &network.architecture.layers {
        for neuron in 0..layer.neurons {
            let change = update[layer.bias(neuron)];
            update[layer.row(neuron)].fill(change);
        }
    }
    update
}

//! "Your turn": all that it takes to work out the next step by hand, and what is said about an answer.

use super::Block;
use super::line::written;
use super::losses::{loss_formula, slope_formula};
use super::neuron::sum_formula;
use crate::describe::{Describer, Table};
use crate::experiment::{Exercise, Marking, Slip};
use crate::model::Head;
use crate::train::Spec;
use crate::train::settings::Reduction;
use crate::typed;
use crate::words::{Words, say};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Serialize, JsonSchema)]
#[serde(tag = "is", rename_all = "camelCase")]
pub enum Turn {
    /// `names` are those of the weights: neuron by neuron, each bias first.
    Ready {
        task: String,
        givens: Vec<Block>,
        names: Vec<String>,
    },
    NotPlain {
        text: String,
    },
    TooLarge {
        text: String,
    },
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "TurnFeedback")]
pub struct Feedback {
    /// For each field. An empty one is not wrong.
    pub is_wrong: Vec<bool>,
    pub is_solved: bool,
    pub text: String,
}

impl Slip {
    /// A network subtracts the gradient, where a neuron's rule adds the errors.
    pub(crate) fn text(self, words: &dyn Words, is_network: bool) -> String {
        if self == Self::WrongSign && is_network {
            words.say("slip.wrongWay")
        } else {
            words.name("slip", &self)
        }
    }
}

impl Describer<'_> {
    /// `None` without points.
    pub fn turn(&self) -> Option<Turn> {
        let (words, (run, shown)) = (self.words, self.shown()?);
        let spec = &run.setup.spec;
        let (first_row, inputs, targets, class_weights, weights, decimals) = match Exercise::new(run, shown) {
            Exercise::NoPoints => return None,
            Exercise::NotPlain => return Some(Turn::NotPlain { text: self.say("exercise.notPlain") }),
            Exercise::TooLarge { points, weights } => {
                return Some(Turn::TooLarge {
                    text: say!(words, "exercise.tooLarge", points = points, weights = weights),
                });
            }
            Exercise::Ready { first_row, inputs, targets, class_weights, weights, decimals } => {
                (first_row, inputs, targets, class_weights, weights, decimals)
            }
        };
        // What is given keeps three decimals more than what is asked for.
        let given = |value: f64| written(words, value, decimals - 3);
        let names = self.weight_names();
        let mut head = vec!["#".into()];
        head.extend((0..=inputs[0].len()).map(|input| self.input_symbol(input)));
        head.extend((0..self.outputs()).map(|output| self.of_output("t", output)));
        head.extend(spec.class_weights.then(|| "c".into()));
        let row = |point: usize| {
            let class_weight = spec.class_weights.then_some(class_weights[point]);
            let values =
                [&[1.0], &inputs[point][..], &targets[point]].concat().into_iter().chain(class_weight);
            [(first_row + point + 1).to_string()].into_iter().chain(values.map(given)).collect()
        };
        let start = Block::Given {
            rules: [
                self.rules(spec, inputs.len()),
                vec![format!("η = {}", words.shortest(shown.learning_rate))],
            ]
            .concat(),
            weights: names
                .iter()
                .zip(weights)
                .map(|(name, weight)| format!("{name} = {}", given(weight)))
                .chain(
                    names
                        .iter()
                        .zip(&shown.velocity)
                        .map(|(name, &v)| format!("{} = {}", name.replace('w', "v"), given(v))),
                )
                .collect(),
            points: Table::new(head, (0..inputs.len()).map(row)),
        };
        Some(Turn::Ready {
            task: say!(
                words,
                "exercise.task",
                iteration = shown.iteration + 1,
                decimals = f64::from(decimals)
            ),
            givens: [start].into_iter().chain(self.scaling(&run.setup, first_row)).collect(),
            names,
        })
    }

    fn weight_names(&self) -> Vec<String> {
        self.weights().into_iter().map(|(place, _)| self.weight_name(place)).collect()
    }

    fn rules(&self, spec: &Spec, points: usize) -> Vec<String> {
        let letter = self.score_letter();
        let softmax = matches!(spec.head, Head::Softmax { .. })
            .then(|| format!("oⱼ = exp({letter}ⱼ) / Σ exp({letter}ᵢ)"));
        let Some(network) = spec.network() else {
            let output = softmax.unwrap_or_else(|| match spec.head {
                Head::Threshold => "o = 1 (z ≥ 0); −1 (z < 0)".into(),
                Head::Sigmoid { .. } => "o = σ(z) = 1/(1 + exp(−z))".into(),
                Head::Custom { ref typed } => format!(
                    "o = {}; L = {}",
                    self.in_letters(&typed.activation),
                    self.in_letters(&typed.loss)
                ),
                _ => "o = z".into(),
            });
            let update = match spec.momentum() {
                Some(kept) => {
                    format!("v ← β·v − {}; w ← w − η·v; β = {}", sum_formula(spec), self.words.shortest(kept))
                }
                None => format!("w ← w + η·{}", sum_formula(spec)),
            };
            return vec!["z = Σ wᵢ·xᵢ".into(), output, update];
        };
        let function = self.words.name("activation", &network.activation);
        let hidden = (!network.hidden.is_empty())
            .then(|| format!("a = {function}(z); f′ = {}", slope_formula(network.activation)));
        let output = softmax.or(spec.head.is_sigmoid().then(|| "o = σ(y)".into()));
        let loss = output.map_or(String::new(), |output| output + "; ") + "L = " + loss_formula(&spec.head);
        let weighted = if spec.class_weights { "c·" } else { "" };
        let mean = if network.reduction == Reduction::Mean { format!(" / {points}") } else { String::new() };
        let sums = match network.hidden.len() {
            0 => vec!["y = Σ wᵢ·xᵢ".into()],
            1 => vec!["zⱼ = Σ w⁽¹⁾ⱼ,ᵢ·xᵢ".into(), "yₖ = w⁽²⁾ₖ,₀ + Σ w⁽²⁾ₖ,ⱼ·aⱼ".into()],
            _ => vec!["z⁽ˡ⁾ⱼ = w⁽ˡ⁾ⱼ,₀ + Σ w⁽ˡ⁾ⱼ,ᵢ·a⁽ˡ⁻¹⁾ᵢ; a⁽⁰⁾ = x".into()],
        };
        sums.into_iter().chain(hidden).chain([loss, format!("w ← w − η·Σ {weighted}∂L/∂w{mean}")]).collect()
    }

    /// On what has been typed for each weight.
    pub fn feedback(&self, fields: &[String]) -> Option<Feedback> {
        let (words, (run, shown)) = (self.words, self.shown()?);
        let Marking { right, slip } = Marking::of_typed(run, shown, fields);
        let is_blank = |index: usize| fields.get(index).is_none_or(|text| text.trim().is_empty());
        let is_wrong: Vec<bool> = (0..right.len()).map(|index| !right[index] && !is_blank(index)).collect();
        let names_where = |holds: &dyn Fn(usize) -> bool| {
            let names = self.weight_names().into_iter().enumerate().filter(|&(index, _)| holds(index));
            names.map(|(_, name)| name).collect::<Vec<_>>().join("; ")
        };
        let is_solved = right.iter().all(|&is_right| is_right);
        let is_unreadable =
            (0..fields.len()).any(|index| !is_blank(index) && typed::number(&fields[index]).is_none());
        let wrong = names_where(&|index| is_wrong[index]);
        let text = match slip {
            _ if is_solved => self.say("exercise.right"),
            _ if is_unreadable || (0..right.len()).all(is_blank) => self.say("input.number"),
            _ if wrong.is_empty() => say!(words, "exercise.soFar", weights = names_where(&is_blank)),
            Some(slip) => format!("{wrong}: {}", slip.text(words, self.is_network())),
            None => say!(words, "exercise.wrong", weights = wrong),
        };
        Some(Feedback { is_wrong, is_solved, text })
    }
}

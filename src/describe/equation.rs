//! What a neuron has found, as an equation.

use super::Describer;
use super::names::in_formula;
use crate::data::Task;
use crate::train::{Run, Snapshot};
use crate::words::{Style, superscript};

const MOST_TERMS: usize = 6;
const MOST_EQUATIONS: usize = 4;

impl Describer<'_> {
    /// A neuron's boundary, its curve, or each class's sum.
    pub(super) fn equations(&self, run: &Run, shown: &Snapshot, decimals: Option<usize>) -> Vec<String> {
        let weights = &shown.weights;
        let style = decimals.map_or(Style::Digits(4), Style::Decimals);
        match self.task() {
            _ if run.neuron().is_none() => vec![],
            _ if self.terrain().is_some() => self
                .output_weight_names()
                .zip(weights)
                .map(|(name, &own)| format!("{name} = {}", self.words.number(own, style)))
                .collect(),
            Task::Number if self.custom().is_some_and(|typed| typed.has_activation()) => {
                let output = self.custom().map(|typed| format!("o = {}", self.in_letters(&typed.activation)));
                [format!("z = {}", self.fitted_formula(run, shown, decimals))]
                    .into_iter()
                    .chain(output)
                    .collect()
            }
            Task::Two => {
                vec![format!(
                    "{}\u{a0}=\u{a0}{}",
                    self.weighted_sum(weights, &self.factors(), style),
                    self.words.short(shown.threshold)
                )]
            }
            Task::Number => vec![format!("o = {}", self.fitted_formula(run, shown, decimals))],
            Task::Classes { count } if count > MOST_EQUATIONS || self.data().features() > 2 => vec![],
            Task::Classes { count } => {
                let sum = |(class, own)| {
                    format!(
                        "{} = {}",
                        self.of_output("z", class),
                        self.weighted_sum(own, &self.factors(), style)
                    )
                };
                weights.chunks(weights.len() / count).enumerate().map(sum).collect()
            }
        }
    }

    /// Writes a·p + b·q + … as at school: no zero terms, no factor 1, and minus signs where they belong.
    pub(super) fn as_at_school(&self, terms: &[(f64, &str)], style: Style) -> String {
        let mut sum = String::new();
        for &(factor, name) in terms.iter().filter(|(factor, _)| *factor != 0.0) {
            sum += match (sum.is_empty(), factor < 0.0) {
                (true, true) => "−",
                (true, false) => "",
                (false, true) => " −\u{a0}",
                (false, false) => " +\u{a0}",
            };
            let size = self.words.number(factor.abs(), style);
            sum += &if size == "1" && !name.is_empty() {
                name.trim_start_matches('·').into()
            } else {
                size + name
            };
        }
        if sum.is_empty() { "0".into() } else { sum }
    }

    fn is_curve(&self) -> bool {
        self.task() == Task::Number && self.data().features() == 1
    }

    /// What follows each weight but the bias.
    fn factors(&self) -> Vec<String> {
        let is_named = self.given_names().is_some_and(|names| names.features.is_some());
        self.input_names()
            .into_iter()
            .map(|name| if is_named { format!("·{}", in_formula(&name)) } else { name })
            .collect()
    }

    fn weighted_sum(&self, weights: &[f64], factors: &[String], style: Style) -> String {
        let most = if self.is_curve() { weights.len() } else { MOST_TERMS };
        let names = [""].into_iter().chain(factors.iter().map(String::as_str));
        let terms: Vec<(f64, &str)> = weights.iter().copied().zip(names).take(most).collect();
        self.as_at_school(&terms, style) + if weights.len() > most { " + …" } else { "" }
    }

    /// The linear neuron's output. A polynomial far from zero is written in powers of x − centre.
    fn fitted_formula(&self, run: &Run, shown: &Snapshot, decimals: Option<usize>) -> String {
        let style = |weights: &[f64], centre| {
            decimals.map_or(Style::Digits(self.digits_needed(weights, centre)), Style::Decimals)
        };
        let Some(centred) = run.setup.preparation.centred_polynomial(&shown.scaled.output_neurons()) else {
            return self.weighted_sum(&shown.weights, &self.factors(), style(&shown.weights, 0.0));
        };
        let sign = if centred.centre < 0.0 { "+" } else { "−" };
        let (x, centre) = (self.experiment.feature_name(0), self.words.shortest(centred.centre.abs()));
        let shifted = format!("·({x}\u{a0}{sign}\u{a0}{centre})");
        let power = |power: usize| if power == 1 { shifted.clone() } else { superscript(&shifted, power) };
        let powers: Vec<String> = (1..centred.weights.len()).map(power).collect();
        self.weighted_sum(&centred.weights, &powers, style(&centred.weights, centred.centre))
    }

    /// Where large terms nearly cancel, the weights need more digits to give the output.
    fn digits_needed(&self, weights: &[f64], centre: f64) -> usize {
        let data = self.data();
        let larger = |largest: f64, value: f64| largest.max(value.abs());
        let farthest = data.column(0).map(|x| x - centre).fold(0.0, larger);
        let input = |i: usize| match i {
            0 => 1.0,
            _ if self.is_curve() => libm::pow(farthest, i as f64),
            _ => data.values().get(i - 1).copied().unwrap_or(0.0),
        };
        let largest_term = weights.iter().enumerate().map(|(i, weight)| weight * input(i)).fold(0.0, larger);
        let lost = libm::log10(largest_term / data.numbers().fold(0.0, larger));
        4 + ((lost - 0.5).ceil() as usize).min(12)
    }
}

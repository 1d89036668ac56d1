//! How a line writes its numbers, so that the printed ones give the printed result.

use super::{Highlight, Line, Piece, text};
use crate::describe::Describer;
use crate::math::{round_as_at_school, sigmoid};
use crate::words::{Words, say};

/// Without the thin spaces, the dot is easily taken for a decimal point.
const TIMES: &str = "\u{202f}·\u{202f}";
const ALL_DIGITS: i32 = 17;
const LARGEST_EXPONENT: f64 = 100.0;
/// Our eˣ stops falling near here, where a calculator has long shown 0.
const UNDERFLOW: f64 = 1e-300;

/// Gives a number as it is printed.
pub(super) type Printed<'a> = &'a dyn Fn(f64) -> f64;

fn magnitude(value: f64) -> i32 {
    if value == 0.0 || !value.is_finite() { 0 } else { libm::log10(value.abs()).floor() as i32 }
}

/// Six decimals, but at least five and at most nine significant digits.
fn usual_digits(value: f64) -> i32 {
    (magnitude(value) + 7).clamp(5, 9)
}

fn rounded(value: f64, extra_digits: i32) -> f64 {
    let digits = (usual_digits(value) + extra_digits).min(ALL_DIGITS);
    if value.abs() < UNDERFLOW { 0.0 } else { round_as_at_school(value, digits as usize) }
}

/// A number that stands alone.
pub(super) fn written(words: &dyn Words, value: f64, extra_digits: i32) -> String {
    words.shortest(rounded(value, extra_digits))
}

pub(super) struct Working<'a> {
    words: &'a dyn Words,
    extra_digits: i32,
    pub result: String,
}

impl<'a> Working<'a> {
    /// Gives the line's numbers as many digits as it takes for `calculate`, fed with the printed ones, to round to the
    /// printed result. `largest_term` says how much of a sum's result is only rounding noise, and is else 0.
    pub fn new(
        words: &'a dyn Words,
        result: f64,
        largest_term: f64,
        calculate: &dyn Fn(Printed) -> f64,
    ) -> Self {
        let result = if result.abs() < UNDERFLOW { 0.0 } else { result };
        let usual_place = magnitude(result) + 1 - usual_digits(result);
        let noise_place = (magnitude(largest_term) - 6).min(-6).max(magnitude(largest_term) - 11);
        // What is not zero must not be printed as zero, since the next line goes on from it.
        let coarsest_place = if result == 0.0 { i32::MAX } else { magnitude(result) - 1 };
        let place =
            if largest_term > 0.0 { noise_place.max(usual_place).min(coarsest_place) } else { usual_place };
        let unit = libm::exp10(place.into());
        let printed = format!("{}e{place}", (result / unit).round()).parse().unwrap_or(result);
        let exact = calculate(&|value| value);
        let falls_short = |&extra: &i32| {
            let calculated = calculate(&|value| rounded(value, extra));
            (calculated - printed).abs() >= 0.499 * unit && (calculated - exact).abs() > 1e-6 * unit
        };
        let extra_digits = (0..ALL_DIGITS).take_while(falls_short).count() as i32;
        Self { words, extra_digits, result: words.shortest(printed) }
    }

    pub fn number(&self, value: f64) -> String {
        written(self.words, value, self.extra_digits)
    }

    /// In brackets if it is negative, or has a power of ten.
    pub fn factor(&self, value: f64) -> String {
        let number = self.number(value);
        if number.starts_with('−') || number.contains('·') { format!("({number})") } else { number }
    }

    pub fn product(&self, factors: &[f64]) -> String {
        factors.iter().map(|&factor| self.factor(factor)).collect::<Vec<_>>().join(TIMES)
    }
}

pub(super) fn product_of(factors: &[f64], printed: Printed) -> f64 {
    factors.iter().map(|&factor| printed(factor)).product()
}

pub(super) fn sum_of(terms: &[Vec<f64>], printed: Printed) -> f64 {
    terms.iter().map(|factors| product_of(factors, printed)).sum()
}

pub(super) fn plus(terms: impl IntoIterator<Item = Piece>) -> Line {
    terms.into_iter().flat_map(|term| [Piece::Text(" + ".into()), term]).skip(1).collect()
}

/// The terms w₀, w₁·x₁, … of a weighted sum, each as its factors.
pub(super) fn weighted(weights: &[f64], inputs: &[f64]) -> Vec<Vec<f64>> {
    [vec![weights[0]]].into_iter().chain(weights[1..].iter().zip(inputs).map(|(&w, &x)| vec![w, x])).collect()
}

/// A sum with its numbers.
pub(super) struct WorkedSum {
    pub terms: Line,
    pub result: String,
}

impl WorkedSum {
    /// "name = a + b·c + … = total"
    pub fn named(&self, name: &str) -> Line {
        [text(format!("{name} = ")), self.terms.clone(), text(format!(" = {}", self.result))].concat()
    }
}

impl Describer<'_> {
    pub(super) fn written(&self, value: f64) -> String {
        written(self.words, value, 0)
    }

    pub(super) fn working(
        &self,
        result: f64,
        largest_term: f64,
        calculate: &dyn Fn(Printed) -> f64,
    ) -> Working<'_> {
        Working::new(self.words, result, largest_term, calculate)
    }

    /// Each term is a list of factors. `lights` says what the term with an index stands for.
    pub(super) fn worked_sum(
        &self,
        terms: &[Vec<f64>],
        total: f64,
        lights: &dyn Fn(usize) -> Option<Highlight>,
    ) -> WorkedSum {
        let largest =
            terms.iter().map(|factors| product_of(factors, &|value| value).abs()).fold(0.0, f64::max);
        let line = self.working(total, largest, &|printed| sum_of(terms, printed));
        let piece = |(index, factors): (usize, &Vec<f64>)| {
            let term = if index == 0 && factors.len() == 1 {
                line.number(factors[0])
            } else {
                line.product(factors)
            };
            match lights(index) {
                Some(lights) => Piece::Term { term, lights },
                None => Piece::Text(term),
            }
        };
        WorkedSum { terms: plus(terms.iter().enumerate().map(piece)), result: line.result }
    }

    /// A sum over `count` points, of which `terms` lists some from `first_row` on. The others become one last term.
    pub(super) fn sum_over_points(
        &self,
        mut terms: Vec<Vec<f64>>,
        total: f64,
        count: usize,
        first_row: usize,
    ) -> WorkedSum {
        let listed = terms.len();
        if count > listed {
            terms.push(vec![
                terms.iter().fold(total, |left, factors| left - product_of(factors, &|value| value)),
            ]);
        }
        self.worked_sum(&terms, total, &|index| {
            (index < listed).then_some(Highlight { point: Some(first_row + index), weight: None })
        })
    }

    /// "σ(z) = output"
    pub(super) fn worked_sigmoid(&self, z: f64, output: f64) -> String {
        let line = self.working(output, 0.0, &|n| sigmoid(n(z)));
        format!("σ({}) = {}", line.number(z), line.result)
    }

    /// oⱼ = e^zⱼ / Σ e^zᵢ
    pub(super) fn softmax_line(&self, scores: &[f64], class: usize, output: f64) -> Line {
        let exponents: Vec<f64> = scores.iter().map(|score| score - shift_of(scores)).collect();
        let line = self.working(output, 0.0, &|n| {
            libm::exp(n(exponents[class])) / exponents.iter().map(|&z| libm::exp(n(z))).sum::<f64>()
        });
        let power = |&z: &f64| Piece::Power { exponent: line.number(z) };
        [
            text(format!("{} = ", self.of_output("o", class))),
            vec![power(&exponents[class]), Piece::Text(" / (".into())],
            plus(exponents.iter().map(power)),
            text(format!(") = {}", line.result)),
        ]
        .concat()
    }

    pub(super) fn shift_note(&self, scores: &[f64]) -> Option<String> {
        let shift = shift_of(scores);
        (self.has_many_classes() && !self.spec.as_ref()?.head.is_sigmoid() && shift != 0.0)
            .then(|| say!(self.words, "arithmetic.shifted", shift = self.written(shift)))
    }
}

/// Scores that would overflow a calculator are measured from the largest.
fn shift_of(scores: &[f64]) -> f64 {
    let largest = scores.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    if largest.abs() > LARGEST_EXPONENT { largest } else { 0.0 }
}

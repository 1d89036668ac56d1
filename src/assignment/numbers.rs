//! A number that is asked for: its right value, and the mistakes that lead to other values.

use super::Mistake;
use super::format::Quantity;
use crate::data::Task;
use crate::experiment::{Exercise, Marking, Prediction, Weight};
use crate::model::Head;
use crate::train::{Run, Snapshot};

pub struct Sought {
    pub value: f64,
    decimals: u8,
    /// Wrong values that have a known cause.
    known: Vec<(f64, Mistake)>,
}

impl Sought {
    /// `None` if the model has no such number.
    pub fn new(
        (run, shown): (&Run, &Snapshot),
        asks: Quantity,
        index: usize,
        at: &[f64],
        decimals: u8,
    ) -> Option<Self> {
        let points = &run.setup.points;
        let (value, known) = match asks {
            Quantity::Weight => (*shown.weights.get(index)?, vec![]),
            Quantity::Loss => {
                let mean = shown.loss / points.len() as f64;
                (shown.loss, vec![(2.0 * shown.loss, Mistake::TwiceTheLoss), (mean, Mistake::MeanLoss)])
            }
            Quantity::Output if at.len() != points.features() => return None,
            Quantity::Output => {
                let found = Prediction::new(run, shown, at);
                let output = if matches!(points.task(), Task::Classes { .. }) { index } else { 0 };
                let score = *found.scores.get(output)?;
                let value = match run.setup.spec.head {
                    Head::Threshold => found.answer,
                    Head::Custom { .. } => run.setup.spec.head.output(score),
                    _ => found.probabilities.get(output).copied().unwrap_or(score),
                };
                (value, vec![(score, Mistake::ScoreForOutput)])
            }
        };
        Some(Self { value, decimals, known })
    }

    /// Right if it is the value correctly rounded, to the decimals that were asked for or to more.
    pub fn accepts(&self, typed: f64) -> bool {
        self.is_within(0.500_001, typed, self.value)
    }

    /// What explains a wrong number, if anything does.
    pub fn mistake(&self, typed: f64) -> Option<Mistake> {
        let mut known = self.known.iter().copied().chain([(-self.value, Mistake::Sign)]);
        let found =
            known.find(|&(wrong, _)| self.is_within(0.500_001, typed, wrong)).map(|(_, mistake)| mistake);
        found.or(self.is_within(1.5, typed, self.value).then_some(Mistake::Rounding))
    }

    /// In units of the last decimal.
    fn is_within(&self, units: f64, typed: f64, value: f64) -> bool {
        (typed - value).abs() <= units * libm::exp10(-f64::from(self.decimals))
    }
}

/// The slip in a weight's last step. `before` is the iteration before the one that was asked about.
pub fn slip_in_last_step((run, before): (&Run, &Snapshot), index: usize, typed: f64) -> Option<Mistake> {
    if !matches!(Exercise::new(run, before), Exercise::Ready { .. }) || run.setup.spec.is_scaled() {
        return None;
    }
    let only_this = |weight: &Weight| if weight.position == index { typed } else { f64::NAN };
    let answer: Vec<f64> = Weight::all(run, before).iter().map(only_this).collect();
    Marking::new(run, before, &answer).slip.map(|slip| Mistake::Step { slip })
}

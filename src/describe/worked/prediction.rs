//! The arithmetic that gives a new point's answer.

use super::line::weighted;
use super::{Block, text};
use crate::data::{Class, Target};
use crate::describe::{Describer, paragraph};
use crate::experiment::Prediction;
use crate::words::say;
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Serialize, JsonSchema)]
pub struct WorkedPrediction {
    pub verdict: String,
    pub blocks: Vec<Block>,
}

impl Describer<'_> {
    pub fn worked_prediction(&self, x: &[f64]) -> Option<WorkedPrediction> {
        let (words, letter) = (self.words, self.score_letter());
        let (Prediction { inputs, weights, scaled, scores, probabilities, .. }, answer) =
            self.predicted(x)?;
        let sums: Vec<_> = weights
            .iter()
            .zip(&scores)
            .map(|(own, &z)| self.worked_sum(&weighted(own, &inputs), z, &|_| None))
            .collect();
        let mut lines: Vec<_> =
            sums.iter().enumerate().map(|(output, sum)| sum.named(&self.of_output(letter, output))).collect();
        let verdict = match answer {
            Target::Number(output) => {
                let typed = self.custom().filter(|typed| typed.has_activation());
                lines.extend(typed.map(|typed| self.typed_output_line(typed, scores[0])));
                let value = typed.map_or(sums[0].result.clone(), |_| self.written(output));
                say!(words, "predict.number", name = self.target_name(), value = value)
            }
            Target::Class(class) if self.has_many_classes() => {
                lines.push(match self.spec.as_ref()?.head.is_sigmoid() {
                    true => text(self.worked_sigmoid(scores[class.0], probabilities[class.0])),
                    false => self.softmax_line(&scores, class.0, probabilities[class.0]),
                });
                say!(
                    words,
                    "predict.largest",
                    score = self.of_output(letter, class.0),
                    name = self.class_name(class)
                )
            }
            Target::Class(class) => {
                let relation = if class == Class::POSITIVE { "≥" } else { "<" };
                let test = format!("{letter} {relation} {}", self.written(self.shown()?.1.threshold));
                lines.extend(
                    probabilities
                        .first()
                        .map(|&probability| text(self.worked_sigmoid(scores[0], probability))),
                );
                let positive = probabilities.first().map(|&own| {
                    say!(
                        words,
                        "predict.probability",
                        name = self.class_name(Class::POSITIVE),
                        probability = self.probability_text(own)
                    )
                });
                paragraph([
                    Some(say!(words, "predict.answer", test = test, name = self.class_name(class))),
                    positive,
                ])
            }
        };
        let note = match self.is_output(0) {
            true => self.say_if(self.is_scaled(), if scaled { "predict.decorrelated" } else { "ownWeights" }),
            false => Some(self.say("predict.hidden")),
        };
        let sums = Block::Lines { before: None, lines, after: self.shift_note(&scores) };
        Some(WorkedPrediction { verdict, blocks: [sums].into_iter().chain(note.map(Block::note)).collect() })
    }
}

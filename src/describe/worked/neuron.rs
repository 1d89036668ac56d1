//! A neuron's next update, with every number from the step's own record.

use super::line::weighted;
use super::{Block, leading_to, text};
use crate::describe::{Describer, Table, WeightPlace, paragraph};
use crate::experiment::WorkedStep;
use crate::model::{Rule, Term};
use crate::train::{Run, Snapshot, Spec};
use crate::words::say;

const MOST_WEIGHTS: usize = 8;

/// What η is multiplied by in the update.
pub(super) fn sum_formula(spec: &Spec) -> &'static str {
    match spec.rule() {
        Some(Rule::Perceptron) => "(t − o)·x",
        Some(Rule::SigmoidSquared) => "Σ(t − o)·o(1 − o)·x",
        Some(Rule::Custom) => "Σ(−dL/dz)·x",
        _ if spec.class_weights => "Σc·(t − o)·x",
        _ => "Σ(t − o)·x",
    }
}

/// One output's share of a step.
struct Share<'a> {
    spec: &'a Spec,
    worked: &'a WorkedStep,
    output: usize,
}

impl Share<'_> {
    /// Of a listed point, for every output.
    fn terms(&self, point: usize) -> &[Term] {
        let outputs = self.spec.head.size();
        &self.worked.step.terms[point * outputs..(point + 1) * outputs]
    }

    /// What a point's input is multiplied by in the sum.
    fn factors(&self, point: usize) -> Vec<f64> {
        let Term { error, slope, .. } = self.terms(point)[self.output];
        let class_weight = self.spec.class_weights.then_some(self.worked.class_weights[point]);
        [class_weight, Some(error), (self.spec.rule() == Some(Rule::SigmoidSquared)).then_some(slope)]
            .into_iter()
            .flatten()
            .collect()
    }
}

impl Describer<'_> {
    pub(super) fn neuron_step(&self, run: &Run, shown: &Snapshot, output: usize) -> Option<Vec<Block>> {
        let (words, spec) = (self.words, &run.setup.spec);
        let worked @ WorkedStep { step, inputs, count, next_own, .. } = &WorkedStep::new(run, shown)?;
        let share = Share { spec, worked, output };
        let width = inputs.first()?.len();
        let example = self
            .picked_row()
            .and_then(|row| row.checked_sub(step.first_row))
            .filter(|&i| i < inputs.len())
            .unwrap_or(0);
        let listed = 0..width.min(MOST_WEIGHTS);
        let name = |input: usize| self.weight_name(WeightPlace { layer: 0, neuron: output, input });

        let sum = |input: usize| {
            let terms =
                (0..inputs.len()).map(|point| [share.factors(point), vec![inputs[point][input]]].concat());
            let sum = self.sum_over_points(
                terms.collect(),
                step.sums[output * width + input],
                *count,
                step.first_row,
            );
            leading_to(format!("{} = ", name(input).replace('w', "S")), sum.terms, sum.result)
        };
        let update = |input: usize| {
            let i = output * width + input;
            let next = self.worked_sum(
                &[vec![step.weights[i]], vec![shown.learning_rate, step.sums[i]]],
                step.next[i],
                &|_| None,
            );
            match spec.momentum() {
                Some(_) => self.momentum_lines(&name(input), run, shown, step, i),
                None => vec![leading_to(format!("{} ← ", name(input)), next.terms, next.result)],
            }
        };
        let about_sums = paragraph([
            Some(say!(words, "arithmetic.sums", formula = sum_formula(spec))),
            (*count > inputs.len()).then(|| say!(words, "arithmetic.rest", count = count - inputs.len())),
            self.say_if(spec.class_weights, "arithmetic.classWeight"),
            self.say_if(spec.neuron()?.batch_size.is_some(), "arithmetic.batch"),
        ]);
        let about_update = paragraph([
            Some(self.say(if spec.momentum().is_some() {
                "arithmetic.momentum"
            } else {
                "arithmetic.update"
            })),
            self.say_if(
                spec.searches_rate(),
                if spec.has_kinks() { "arithmetic.aimed" } else { "arithmetic.searched" },
            ),
        ]);
        let own_units: Vec<String> =
            listed.clone().map(|input| self.written(next_own[output * width + input])).collect();
        let blocks = [
            self.scaling(&run.setup, step.first_row + example),
            Some(self.forward(&share, example)),
            (*count > 1).then(|| self.term_table(&share, run.setup.preparation.decorrelation.is_some())),
            Some(Block::lines(about_sums, listed.clone().map(sum))),
            Some(Block::lines(about_update, listed.flat_map(update))),
            (width > MOST_WEIGHTS).then(|| {
                Block::note(say!(words, "arithmetic.firstWeights", shown = MOST_WEIGHTS, total = width))
            }),
            Some(Block::note(self.say("arithmetic.rounded"))),
            spec.is_scaled()
                .then(|| Block::note(say!(words, "arithmetic.ownUnits", weights = own_units.join("; ")))),
        ];
        Some(blocks.into_iter().flatten().collect())
    }

    /// From one listed point's inputs to its error.
    fn forward(&self, share @ &Share { spec, worked, output }: &Share, point: usize) -> Block {
        let inputs = &worked.inputs[point];
        let scores: Vec<f64> = share.terms(point).iter().map(|term| term.z).collect();
        let neurons = worked.step.weights.chunks(inputs.len()).zip(&scores);
        let sums: Vec<_> = neurons
            .map(|(weights, &z)| self.worked_sum(&weighted(weights, &inputs[1..]), z, &|_| None))
            .collect();
        let mut lines: Vec<_> =
            sums.iter().enumerate().map(|(index, sum)| sum.named(&self.of_output("z", index))).collect();

        let before = say!(self.words, "arithmetic.forward", number = worked.step.first_row + point + 1);
        let term @ Term { z, output: o, target: t, error, .. } = share.terms(point)[output];
        if let Some(typed) = spec.head.custom() {
            return Block::lines(before, [lines, self.typed_lines(typed, term)].concat());
        }
        lines.push(match spec.rule() {
            Some(Rule::Softmax) => self.softmax_line(&scores, output, o),
            Some(Rule::Adaline | Rule::Linear) => text(format!("o = z = {}", sums[0].result)),
            Some(Rule::Perceptron) => {
                let side = self.say(if o > 0.0 { "arithmetic.zPositive" } else { "arithmetic.zNegative" });
                text(format!("o = {} ({side})", self.written(o)))
            }
            _ => text(format!("o = {}", self.worked_sigmoid(z, o))),
        });
        let largest = if spec.rule() == Some(Rule::Linear) { t.abs() } else { 1.0 };
        let line = self.working(error, largest, &|n| n(t) - n(o));
        lines.push(text(format!(
            "{} = {} − {} = {}",
            self.error_symbol(output),
            line.number(t),
            line.factor(o),
            line.result
        )));
        Block::Lines { before: Some(before), lines, after: self.shift_note(&scores) }
    }

    fn error_symbol(&self, output: usize) -> String {
        if self.custom().is_some() {
            return "−dL/dz".into();
        }
        format!("{} − {}", self.of_output("t", output), self.of_output("o", output))
    }

    /// Decorrelated inputs get columns here, since nothing else on the page shows them.
    fn term_table(&self, share @ &Share { spec, worked, output }: &Share, shows_inputs: bool) -> Block {
        let inputs = 1..if shows_inputs { worked.inputs[0].len().min(MOST_WEIGHTS) } else { 1 };
        let mut head: Vec<String> = ["t", "z", "o"].map(|letter| self.of_output(letter, output)).into();
        head.extend(spec.class_weights.then(|| "c".into()));
        head.push(self.error_symbol(output));
        head.extend((spec.rule() == Some(Rule::SigmoidSquared)).then(|| "o(1 − o)".into()));
        head.extend(inputs.clone().map(|input| self.input_symbol(input)));
        let row = |point: usize| {
            let term = share.terms(point)[output];
            let values = [
                &[term.target, term.z, term.output],
                &share.factors(point)[..],
                &worked.inputs[point][inputs.clone()],
            ];
            values.concat().into_iter().map(|value| self.written(value)).collect()
        };
        Block::Terms {
            first_row: worked.step.first_row,
            table: Table::new(head, (0..worked.inputs.len()).map(row)),
        }
    }
}

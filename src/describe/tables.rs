//! The points and the training as tables.

use super::{Describer, paragraph};
use crate::data::{Class, Target, Task};
use crate::model::{Loss, Rule};
use crate::train::network::Technique;
use crate::train::settings::Reduction;
use crate::train::{Run, Sample, Snapshot};
use crate::words::say;
use schemars::JsonSchema;
use serde::Serialize;
use std::ops::Range;

/// Tables beside plots stop here. The panel Table and the workbook have every row.
const MOST_ROWS: usize = 100;

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Table {
    pub head: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// Says what units the numbers are in, where the plot's own are others.
    pub note: Option<String>,
}

/// Some of the points, with what the picked model makes of each.
#[derive(Serialize, JsonSchema)]
pub struct PointTable {
    /// Of the results.
    pub head: Vec<String>,
    pub rows: Vec<Vec<ResultCell>>,
    /// What a point contributes, and how E is made of that.
    pub note: Option<String>,
}

#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ResultCell {
    pub text: String,
    /// A class whose shape goes before the text.
    pub class: Option<usize>,
    pub is_answer: bool,
    pub is_wrong: bool,
}

impl Table {
    pub(super) fn new(head: Vec<String>, rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        Self { head, rows: rows.into_iter().collect(), note: None }
    }
}

fn plain(text: String) -> ResultCell {
    ResultCell { text, ..ResultCell::default() }
}

impl Snapshot {
    pub(super) fn scores_of(&self, row: usize) -> &[f64] {
        &self.scores[self.span_of(row)]
    }

    pub(super) fn outputs_of(&self, row: usize) -> &[f64] {
        &self.outputs[self.span_of(row)]
    }

    fn span_of(&self, row: usize) -> Range<usize> {
        let width = self.scaled.architecture.output_layer().neurons;
        row * width..(row + 1) * width
    }
}

impl Describer<'_> {
    pub(super) fn point_numbers(&self) -> Table {
        let shown = self.shown().map(|(_, shown)| shown);
        let outputs = if shown.is_some() { self.outputs() } else { 0 };
        let each = |letter: &str| (0..outputs).map(|output| self.of_output(letter, output)).collect();
        let head = [
            vec!["#".into()],
            self.experiment.feature_names(),
            vec![self.target_name()],
            each(self.score_letter()),
            each("o"),
        ];
        let result = |&value: &f64| {
            if self.task() == Task::Number {
                self.words.digits(value, 6)
            } else {
                self.words.decimals(value, 2)
            }
        };
        let line = |(row, (x, target)): (usize, (&[f64], Target))| {
            let mut cells = vec![(row + 1).to_string()];
            cells.extend(x.iter().map(|&value| self.words.digits(value, 6)));
            cells.push(self.target_text(target));
            cells.extend(
                shown
                    .iter()
                    .flat_map(|shown| shown.scores_of(row).iter().chain(shown.outputs_of(row)))
                    .map(result),
            );
            cells
        };
        Table::new(head.concat(), self.data().iter().take(MOST_ROWS).enumerate().map(line))
    }

    pub(super) fn history_head(&self) -> Vec<String> {
        let weights = self.output_weight_names().take(if self.is_network() { 0 } else { usize::MAX });
        [self.say("iteration"), self.loss_letter().into()].into_iter().chain(weights).collect()
    }

    /// At the iterations that the run kept for its curves: the loss, and a neuron's weights in the data's own units.
    pub(super) fn history(&self) -> Vec<(usize, Vec<f64>)> {
        let Some((run, _)) = self.shown() else { return vec![] };
        let row = |sample: &Sample| {
            let weights = run.neuron().map(|_| run.setup.own_output_neurons(&sample.output_neurons));
            (sample.iteration, [vec![sample.loss], weights.unwrap_or_default()].concat())
        };
        run.log.curve.iter().map(row).collect()
    }

    pub(super) fn history_numbers(&self) -> Table {
        Table::new(
            self.history_head(),
            self.history().into_iter().map(|(iteration, values)| self.numbered_row(iteration, &values)),
        )
    }

    pub(super) fn numbered_row(&self, number: usize, values: &[f64]) -> Vec<String> {
        [self.words.count(number)]
            .into_iter()
            .chain(values.iter().map(|&value| self.words.short(value)))
            .collect()
    }

    pub fn point_table(&self, rows: Range<usize>) -> PointTable {
        let has_sigmoid = self.spec.as_ref().is_some_and(|spec| spec.head.is_sigmoid());
        let output = if self.is_network() && !has_sigmoid { "y" } else { "o" };
        let mut head =
            vec![format!("{} t", self.say("table.target")), format!("{} {output}", self.say("table.output"))];
        match self.task() {
            Task::Two => {}
            Task::Number => head.push(format!("t − {output}")),
            Task::Classes { count } => {
                head = [self.target_name()]
                    .into_iter()
                    .chain((0..count).map(|class| self.of_output("o", class)))
                    .collect()
            }
        }
        head.push(self.say("table.contribution"));
        PointTable {
            head,
            rows: (rows.start..rows.end.min(self.data().len())).map(|row| self.result_cells(row)).collect(),
            note: self.shown().map(|(run, shown)| self.total_text(run, shown)),
        }
    }

    fn result_cells(&self, row: usize) -> Vec<ResultCell> {
        let words = self.words;
        let shown = self.shown().map(|(_, shown)| shown);
        let target = self.data().target(row);
        let answer = shown.map(|shown| shown.answers[row]);
        let contribution = shown.map_or(f64::NAN, |shown| shown.contributions[row]);
        let class = match target {
            Target::Class(class) => class,
            Target::Number(t) => {
                let o = answer.and_then(Target::number).unwrap_or(f64::NAN);
                return [
                    words.digits(t, 7),
                    words.digits(o, 5),
                    words.digits(t - o, 5),
                    words.digits(contribution, 5),
                ]
                .map(plain)
                .into();
            }
        };
        let wanted = self.spec.as_ref().map_or(self.task().write(target), |spec| spec.head.wanted(target, 0));
        let first = if self.has_many_classes() { self.class_name(class) } else { words.short(wanted) };
        let output = |output: usize| {
            let is_answer = answer == Some(Target::Class(Class(output))) && self.has_many_classes();
            let is_wrong =
                answer.is_some_and(|answer| answer != target) && (is_answer || !self.has_many_classes());
            let text = words.decimals(shown.map_or(f64::NAN, |shown| shown.outputs_of(row)[output]), 2);
            ResultCell { text, class: None, is_answer, is_wrong }
        };
        let mut cells = vec![ResultCell { class: Some(class.0), ..plain(first) }];
        cells.extend((0..if self.has_many_classes() { self.task().class_count() } else { 1 }).map(output));
        let is_small = shown.is_some_and(|shown| shown.loss > 0.0 && shown.loss < 0.1);
        cells.push(plain(words.decimals(contribution, if is_small { 4 } else { 2 })));
        cells
    }

    fn total_text(&self, run: &Run, shown: &Snapshot) -> String {
        let (words, spec) = (self.words, &run.setup.spec);
        let loss = self.loss_text(run, shown);
        let is_sum = spec.network().is_some_and(|network| network.reduction == Reduction::Sum);
        let added = || say!(words, if is_sum { "total.sum" } else { "total.mean" }, loss = &*loss);
        let total = match (spec.rule(), run.separation().map(|goal| goal.technique)) {
            (Some(rule), _) => {
                let like = if rule == Rule::Linear { Rule::Adaline } else { rule };
                words.about("total", &like, &[("loss", loss.clone().into())])
            }
            (_, Some(Technique::Intervals)) => format!("{} {}", self.say("total.intervals"), added()),
            (_, Some(_)) => format!("{} {}", self.say("total.neighbourhoods"), added()),
            _ if spec.head.loss() == Loss::Squared => {
                let square = if spec.head.is_sigmoid() { "(t − o)²" } else { "(t − y)²" };
                say!(
                    words,
                    if is_sum { "total.halfSum" } else { "total.halfMean" },
                    loss = &*loss,
                    square = square
                )
            }
            _ => format!("{} {}", self.say("total.logLoss"), added()),
        };
        let copies = run.setup.data.len() - run.setup.points.len();
        paragraph([
            Some(total),
            self.say_if(spec.class_weights, "total.weighted"),
            (copies > 0).then(|| say!(words, "rare.copies", count = copies)),
        ])
    }
}

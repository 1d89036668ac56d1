//! The results as the sheets of a workbook, in the JSON that the spreadsheet writer takes. A workbook keeps numbers and
//! text apart, so it opens the same in any language.

use super::names::source_name;
use super::{Describer, List};
use crate::data::{Target, Task};
use crate::experiment::Cell;
use crate::math::sigmoid;
use crate::pace;
use crate::study::{ClassResult, Status, Study};
use crate::train::{Run, Snapshot};
use crate::words::say;
use serde_json::{Value, json};

type Row = Vec<Cell>;

macro_rules! row {
    ($($cell:expr),* $(,)?) => { vec![$(Cell::from($cell)),*] };
}

fn texts(texts: impl IntoIterator<Item = String>) -> Row {
    texts.into_iter().map(Cell::Text).collect()
}

fn numbers(values: &[f64]) -> Row {
    values.iter().copied().map(Cell::Number).collect()
}

/// `cost` is that of making a row.
async fn sheet(name: String, rows: &mut dyn Iterator<Item = Row>, cost: usize) -> String {
    let mut written = Vec::new();
    for row in rows {
        written.push(json!(row).to_string());
        pace::spend(cost + 200 * row.len()).await;
    }
    format!(r#"{{"name":{},"rows":[{}]}}"#, Value::String(name), written.join(","))
}

impl Describer<'_> {
    /// `row_names` are the file's, for as many of the points as came from it.
    pub async fn results_workbook(&self, row_names: &[Option<String>], evaluation: &Study) -> Option<String> {
        let (run, shown) = self.shown()?;
        let cost = shown.scaled.architecture.cost();
        let mut sheets =
            vec![sheet(self.say("export.predictions"), &mut self.predictions(shown, row_names), 0).await];
        let small = [
            ("export.polynomial", self.centred_polynomial(run, shown)),
            ("plot.weights", self.weight_rows()),
            ("export.history", self.history_rows()),
            ("export.about", self.about(run, shown)),
        ];
        for (name, rows) in small.into_iter().filter(|(_, rows)| !rows.is_empty()) {
            sheets.push(sheet(self.say(name), &mut rows.into_iter(), 0).await);
        }
        if !self.experiment.test().is_empty() {
            let head = texts([self.point_head(), self.answer_head()].concat());
            let rows = self
                .experiment
                .test()
                .iter()
                .map(|(x, target)| [self.point_cells(x, target), self.answer_cells(x)].concat());
            sheets.push(sheet(self.say("evaluation.test"), &mut [head].into_iter().chain(rows), cost).await);
        }
        sheets.push(
            sheet(self.say("panel.evaluation"), &mut self.evaluation_rows(evaluation).into_iter(), 0).await,
        );
        Some(format!("[{}]", sheets.join(",")))
    }

    pub async fn list_workbook(&self, list: &List) -> Option<String> {
        let cost = self.shown()?.1.scaled.architecture.cost();
        let head = texts([self.list_head(list), self.answer_head()].concat());
        let rows = self.list_rows(list).map(|(x, cells)| [cells, self.answer_cells(x)].concat());
        Some(format!(
            "[{}]",
            sheet(self.say("export.predictions"), &mut [head].into_iter().chain(rows), cost).await
        ))
    }

    /// The points as tab-separated text, and the importer's choices that read it as they are. This puts them on the
    /// workbench when their file is not at hand.
    pub fn as_table(&self) -> (String, Value) {
        let columns = self.experiment.source_columns();
        let target = self.target_name();
        let head: Vec<String> =
            columns.iter().map(|column| column.name.clone()).chain([target.clone()]).collect();
        let cells = |(x, target): (&[f64], Target)| {
            columns.iter().map(|column| column.cell(x)).chain([self.target_cell(target)]).collect()
        };
        let quoted = |cell: Cell| match cell {
            Cell::Text(text) => format!("\"{}\"", text.replace('"', "\"\"")),
            other => json!(other).to_string().trim_end_matches(".0").into(),
        };
        let line = |row: Row| row.into_iter().map(quoted).collect::<Vec<_>>().join("\t");
        let lines: Vec<String> =
            [texts(head.clone())].into_iter().chain(self.data().iter().map(cells)).map(line).collect();

        let ordered = columns.iter().filter(|column| column.features.len() == 1 && !column.labels.is_empty());
        let classes =
            self.has_many_classes().then(|| json!({ "column": target, "order": self.class_names() }));
        let readings: Vec<Value> = classes
            .into_iter()
            .chain(ordered.map(|own| json!({ "column": own.name, "order": own.labels })))
            .collect();
        let choices = json!({
            "headerRow": 1,
            "decimal": "point",
            "pictures": self.has_pictures(),
            "target": target,
            "task": json!(self.task())["name"],
            "positive": (self.task() == Task::Two).then(|| self.class_names().swap_remove(0)),
            "ticked": head.iter().map(|name| json!([name, true])).collect::<Value>(),
            "columns": readings,
        });
        (format!("sep=\t\n{}", lines.join("\n")), choices)
    }

    /// The importer's choices that read a file of test points into the same columns and classes.
    pub fn choices_for_test(&self) -> Value {
        let mut names = self.given_names().cloned().unwrap_or_default();
        let names_classes = names.classes.iter().flatten().any(|name| !name.is_empty());
        // A class that was added here has no name of its own, and the file may call it as the page does.
        names.classes = names_classes.then(|| self.class_names());
        let names_targets = names.positive.is_some() || names_classes || self.task() == Task::Number;
        let is_named = names.features.is_some() && names.target.is_some() && names_targets;
        // Classes without names are written in the file as they are in the experiment: as their numbers.
        json!({ "like": is_named.then_some(names), "task": if self.task() == Task::Two { "two" } else { "number" } })
    }

    fn target_cell(&self, target: Target) -> Cell {
        match target {
            Target::Class(class) => self.class_name(class).into(),
            Target::Number(number) => number.into(),
        }
    }

    fn point_head(&self) -> Vec<String> {
        [self.experiment.feature_names(), vec![self.target_name()]].concat()
    }

    fn point_cells(&self, x: &[f64], target: Target) -> Row {
        [numbers(x), vec![self.target_cell(target)]].concat()
    }

    fn answer_head(&self) -> Vec<String> {
        let outputs = match self.task() {
            Task::Two => vec![self.say("table.output")],
            Task::Classes { .. } => self.per_class("o"),
            Task::Number => vec![],
        };
        [vec![self.say("export.predicted")], outputs].concat()
    }

    fn answer_cells(&self, x: &[f64]) -> Row {
        let Some((Run { setup, .. }, shown)) = self.shown() else { return vec![] };
        let scores = setup.scores(&shown.scaled, x);
        let answer = shown.answer(setup, &scores);
        let outputs = setup.spec.head.terms(&scores, answer).filter(|_| self.task() != Task::Number);
        [self.target_cell(answer)].into_iter().chain(outputs.map(|term| term.output.into())).collect()
    }

    fn predictions<'a>(
        &'a self,
        shown: &'a Snapshot,
        row_names: &'a [Option<String>],
    ) -> impl Iterator<Item = Row> {
        let runs = self.experiment.document().data.source_rows.as_deref().unwrap_or_default();
        let mut source_rows = crate::data::source_rows::numbers(runs);
        let mut head = [self.point_head(), vec![self.say("export.predicted")]].concat();
        head.extend(match self.task() {
            Task::Two => vec![self.score_letter().into(), self.say("table.output")],
            Task::Classes { .. } => [self.per_class(self.score_letter()), self.per_class("o")].concat(),
            Task::Number => vec![self.say("table.residual")],
        });
        head.push(self.say("table.contribution"));
        head.extend(self.say_if(!runs.is_empty(), "export.row"));
        head.extend(self.say_if(!row_names.is_empty(), "export.name"));
        let rows = self.data().iter().enumerate().map(move |(row, (x, target))| {
            let mut cells = self.point_cells(x, target);
            cells.push(self.target_cell(shown.answers[row]));
            cells.extend(match (target, shown.answers[row]) {
                (Target::Number(t), Target::Number(o)) => row![t - o],
                _ => numbers(&[shown.scores_of(row), shown.outputs_of(row)].concat()),
            });
            cells.push(shown.contributions[row].into());
            cells.extend(source_rows.next().map(Cell::from));
            cells.extend(row_names.get(row).cloned().flatten().map(Cell::from));
            cells
        });
        [texts(head)].into_iter().chain(rows)
    }

    /// Far from x = 0, the terms in powers of x cancel by more digits than a workbook has.
    fn centred_polynomial(&self, run: &Run, shown: &Snapshot) -> Vec<Row> {
        let Some(centred) = run.setup.preparation.centred_polynomial(&shown.scaled.output_neurons()) else {
            return vec![];
        };
        let head = texts(["export.centre", "export.power", "export.weight"].map(|key| self.say(key)));
        [head]
            .into_iter()
            .chain(
                centred
                    .weights
                    .iter()
                    .enumerate()
                    .map(|(power, &weight)| row![centred.centre, power, weight]),
            )
            .collect()
    }

    /// In the order that the state lists them.
    fn weight_rows(&self) -> Vec<Row> {
        let inputs = [vec![self.say("export.bias")], self.input_names()].concat();
        let classes = self.class_names();
        let owner_head = match (self.is_network(), self.has_many_classes()) {
            (true, _) => vec![self.say("chain.layer"), self.say("neuron")],
            (false, true) => vec![self.target_name()],
            (false, false) => vec![],
        };
        let mut weights = self.weights();
        weights.sort_by_key(|(_, weight)| weight.position);
        let rows = weights.into_iter().map(|(place, weight)| {
            let owner = match (self.is_network(), self.has_many_classes()) {
                (true, _) => row![place.layer + 1, self.neuron_number(place.layer, place.neuron)],
                (false, true) => row![&*classes[place.neuron]],
                (false, false) => row![],
            };
            let is_input = place.layer == 0 || place.input == 0;
            let source =
                if is_input { inputs[place.input].clone() } else { source_name(place.layer, place.input) };
            [owner, row![source, weight.own, self.weight_name(place)]].concat()
        });
        let head = owner_head
            .into_iter()
            .chain(["chain.input", "export.weight", "export.name"].map(|key| self.say(key)));
        [texts(head)].into_iter().chain(rows).collect()
    }

    fn history_rows(&self) -> Vec<Row> {
        let rows = self
            .history()
            .into_iter()
            .map(|(iteration, values)| [row![iteration], numbers(&values)].concat());
        [texts(self.history_head())].into_iter().chain(rows).collect()
    }

    /// Which model and which moment the other sheets describe.
    fn about(&self, run: &Run, shown: &Snapshot) -> Vec<Row> {
        let threshold = (self.task() == Task::Two).then_some(shown.threshold);
        let threshold_as = |unit: &str| format!("{} ({unit})", self.say("setting.threshold"));
        let mut rows = vec![
            row![self.say("panel.settings"), self.model_names().swap_remove(self.picked)],
            row![self.say("iteration"), shown.iteration],
            row![self.say("export.iterations"), run.log.iterations],
            row![self.say("setting.learningRate"), shown.schedule(run).learning_rate],
            row![self.say("setting.l2"), run.setup.spec.network().map(|network| network.l2)],
            row![threshold_as(self.score_letter()), threshold],
            row![
                threshold_as(&self.say("list.probability")),
                threshold.filter(|_| self.gives_probability()).map(sigmoid)
            ],
            row!["E", shown.loss],
            shown.metrics.map_or_else(
                || row![self.say("export.wrong"), shown.misclassified],
                |own| row!["RMSE", own.rmse],
            ),
        ];
        rows.retain(|row| row[1] != Cell::Empty);
        rows
    }

    fn evaluation_rows(&self, study: &Study) -> Vec<Row> {
        let threshold = self.model().and_then(|model| model.threshold).filter(|&own| own != 0.0);
        let Some(result) = study.test_result(threshold) else {
            return vec![row![self.say(if study.status.get() == Status::Stopped {
                "study.stopped"
            } else {
                "evaluation.nothing"
            })]];
        };
        let wanted = self.experiment.evaluation();
        let mut rows = vec![
            row![self.say("evaluation.method"), self.words.name("protocol", &wanted.method)],
            row![self.say("setting.seed"), f64::from(wanted.seed)],
            row![self.say("export.evaluated")],
            row![],
        ];
        rows.extend(result.classes.iter().flat_map(|classes| self.class_rows(classes)));
        if let Some(number) = &result.number {
            rows.push(row![None::<f64>, "RMSE", "MAE", "R²"]);
            rows.extend(self.named_errors(number).map(|(name, own)| row![name, own.rmse, own.mae, own.r2]));
        }
        rows.push(row![]);
        rows.extend(threshold.map(|_| row![self.say("spread.usualThreshold")]));
        rows.push(texts(self.folds_head()));
        rows.extend(
            result.parts.iter().enumerate().map(|(index, part)| row![index + 1, part.count, part.error]),
        );
        rows.extend([row![], row![self.say("spread.repeat"), self.error_name()]]);
        rows.extend(result.repeats.iter().enumerate().map(|(index, &error)| row![index + 1, error]));
        rows
    }

    fn class_rows(&self, ClassResult { confusion, scores, baseline, roc }: &ClassResult) -> Vec<Row> {
        let each = |key: &str| {
            self.class_names().into_iter().map(|name| say!(self.words, key, name = name)).collect::<Vec<_>>()
        };
        let mut rows = vec![
            row![self.say("score.accuracy"), scores.accuracy],
            row![self.say("score.largest"), *baseline],
            row![self.say("score.balanced"), scores.balanced],
        ];
        rows.extend(roc.as_ref().map(|roc| row![self.say("roc.areaName"), roc.area]));
        rows.push(row![]);
        rows.push(texts(
            [
                vec![self.say("evaluation.confusion")],
                each("evaluation.predicted"),
                vec![self.say("score.recall")],
            ]
            .concat(),
        ));
        for ((name, counts), &recall) in
            each("evaluation.actual").into_iter().zip(&confusion.0).zip(&scores.recalls)
        {
            rows.push(
                [row![name], counts.iter().map(|&count| count.into()).collect(), row![recall]].concat(),
            );
        }
        rows
    }
}

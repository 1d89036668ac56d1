//! A model as a workbook: one sheet of weights, and one of points whose formulas compute every neuron.

use super::{Labels, Portable};
use crate::data::{Extra, Task, column_letters};
use crate::formula::Dialect;
use crate::math::position_of_largest;
use crate::model::Activation;
use crate::train::Run;
use serde_json::{Value, json};

/// The formulas can be filled down for more.
const MOST_ROWS: usize = 100;
/// On the sheet of weights, a row is a neuron's name, its bias and its weights.
const FIRST_WEIGHT: usize = 2;

pub fn sheets(model: &Portable, labels: &Labels, run: &Run) -> Value {
    let network = &model.network;
    let power =
        |centre: f64| (1..=network.architecture.features).map(move |power| format!("(x − {centre})^{power}"));
    let inputs: Vec<String> = model.centre.map_or(labels.inputs.clone(), |centre| power(centre).collect());
    let mut weights = Vec::new();
    for (l, layer) in network.architecture.layers.iter().enumerate() {
        let inputs = if l == 0 { &inputs } else { &labels.neurons[l - 1] };
        weights.push(
            ["", &labels.bias]
                .into_iter()
                .chain(inputs.iter().map(String::as_str))
                .map(Value::from)
                .collect(),
        );
        for (neuron, name) in labels.neurons[l].iter().enumerate() {
            let own = layer.positions(neuron).map(|position| json!(network.weights[position]));
            weights.push([json!(name)].into_iter().chain(own).collect::<Vec<Value>>());
        }
    }

    let feature = labels.inputs.iter().take(usize::from(model.centre.is_some())).cloned().collect();
    let capped = inputs
        .iter()
        .zip(&model.limits)
        .map(|(name, [low, high])| format!("{low} ≤ {name} ≤ {high}"))
        .collect();
    let mut head = [feature, inputs, capped, labels.neurons.concat()].concat();
    head.extend(labels.probabilities.iter().filter(|_| model.gives_probability).cloned());
    head.push(labels.answer.clone());
    let mut rows = vec![json!(head)];
    for (x, _) in run.setup.points.iter().take(MOST_ROWS) {
        let mut row = Row { number: rows.len() + 1, cells: x.iter().map(|&value| json!(value)).collect() };
        let inputs = row.add_inputs(model, x);
        let inputs = row.add_capped(model, inputs);
        let scores = row.add_neurons(model, labels, inputs);
        row.add_answer(model, labels, &scores, &run.setup.spec.head.probabilities(&scores));
        rows.push(json!(row.cells));
    }
    json!([{ "name": labels.points_sheet, "rows": rows }, { "name": labels.weights_sheet, "rows": weights }])
}

/// A row of the sheet of points, as far as it has been written.
struct Row {
    number: usize,
    cells: Vec<Value>,
}

impl Row {
    fn cell(&self, column: usize) -> String {
        format!("{}{}", column_letters(column), self.number)
    }

    /// The range of the last `count` cells.
    fn last(&self, count: usize) -> String {
        format!("{}:{}", self.cell(self.cells.len() - count), self.cell(self.cells.len() - 1))
    }

    /// Adds the extra inputs or powers, and returns the values of all the inputs.
    fn add_inputs(&mut self, model: &Portable, x: &[f64]) -> Vec<f64> {
        let architecture = &model.network.architecture;
        let [x1, x2] = [self.cell(0), self.cell(1)];
        if let Some(centre) = model.centre {
            let powers: Vec<f64> =
                (1..=architecture.features).map(|power| libm::pow(x[0] - centre, power as f64)).collect();
            let cells = powers
                .iter()
                .zip(1..)
                .map(|(&value, power)| formula(format!("({x1}-({centre}))^{power}"), value));
            self.cells.extend(cells);
            return powers;
        }
        for extra in &architecture.extras {
            let text = match extra {
                Extra::X1Squared => format!("{x1}^2"),
                Extra::X2Squared => format!("{x2}^2"),
                Extra::Product => format!("{x1}*{x2}"),
                Extra::SinX1 => format!("SIN({x1})"),
                Extra::SinX2 => format!("SIN({x2})"),
            };
            self.cells.push(formula(text, extra.value(x)));
        }
        Extra::append(&architecture.extras, x)
    }

    /// Adds each input again, kept within its limits, if it has any.
    fn add_capped(&mut self, model: &Portable, mut inputs: Vec<f64>) -> Vec<f64> {
        for (i, (input, &[low, high])) in inputs.iter_mut().zip(&model.limits).enumerate() {
            *input = input.clamp(low, high);
            self.cells.push(formula(format!("MIN(MAX({},{low}),{high})", self.cell(i)), *input));
        }
        inputs
    }

    /// Adds every neuron's output, and returns the scores.
    fn add_neurons(&mut self, model: &Portable, labels: &Labels, inputs: Vec<f64>) -> Vec<f64> {
        let architecture = &model.network.architecture;
        let forward = model.network.forward_inputs(inputs);
        let sheet = format!("'{}'!", labels.weights_sheet.replace('\'', "''"));
        let mut line = 0;
        for (l, layer) in architecture.layers.iter().enumerate() {
            let inputs = self.last(layer.inputs);
            let [first, last] = [FIRST_WEIGHT, FIRST_WEIGHT + layer.inputs - 1].map(column_letters);
            // Each layer has a line of headings.
            line += 1;
            for &output in &forward.a[l + 1] {
                line += 1;
                let z =
                    format!("{sheet}$B${line}+SUMPRODUCT({sheet}${first}${line}:${last}${line},{inputs})");
                self.cells.push(formula(activated(architecture.activation_of(l), &z), output));
            }
        }
        forward.scores().to_vec()
    }

    fn add_answer(&mut self, model: &Portable, labels: &Labels, scores: &[f64], probabilities: &[f64]) {
        let threshold = model.threshold;
        let all = self.last(scores.len());
        let first = self.cells.len() - scores.len();
        let y = self.cell(first);
        for (j, &probability) in
            probabilities.iter().take(scores.len()).enumerate().filter(|_| model.gives_probability)
        {
            let text = match model.task {
                task if task == Task::Two || model.has_sigmoids => {
                    activated(Activation::Sigmoid, &self.cell(first + j))
                }
                _ => format!("EXP({}-MAX({all}))/SUMPRODUCT(EXP({all}-MAX({all})))", self.cell(first + j)),
            };
            self.cells.push(formula(text, probability));
        }
        let names: Vec<String> = labels.classes.iter().map(|name| quoted(name)).collect();
        self.cells.push(match model.task {
            Task::Number => match &model.activation {
                Some(own) => formula(own.written(Dialect::Spreadsheet(&y)), own.value(&|_| scores[0])),
                None => formula(y, scores[0]),
            },
            Task::Two => {
                let text = format!("IF({y}>={threshold},{})", names.join(","));
                formula(text, labels.classes[usize::from(scores[0] < threshold)].as_str())
            }
            Task::Classes { .. } => {
                let text = format!("CHOOSE(MATCH(MAX({all}),{all},0),{})", names.join(","));
                formula(text, labels.classes[position_of_largest(scores)].as_str())
            }
        });
    }
}

fn activated(activation: Activation, z: &str) -> String {
    match activation {
        Activation::Tanh => format!("TANH({z})"),
        // A larger exponent overflows.
        Activation::Sigmoid => format!("1/(1+EXP(MIN(700,-({z}))))"),
        Activation::Relu => format!("MAX(0,{z})"),
        Activation::Softsign => format!("({z})/(1+ABS({z}))"),
        Activation::Identity => z.into(),
    }
}

/// A text in a formula may have at most 255 characters, and one sign can count as two.
fn quoted(name: &str) -> String {
    format!("\"{}\"", name.chars().take(120).collect::<String>().replace('"', "\"\""))
}

/// The value is for programs that show a workbook without computing it.
fn formula(text: String, value: impl Into<Value>) -> Value {
    json!({ "formula": text, "value": value.into() })
}

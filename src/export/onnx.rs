//! A model as ONNX. The input `x` has a row of features for each point, and the output `scores` a row of sums.

use super::Portable;
use super::onnx_messages::{
    Attribute, DOUBLE, FLOAT, Graph, INT64, Model, Node, OperatorSet, Tensor, ValueInfo,
};
use crate::data::{Dataset, Extra, Task};
use crate::formula::{Comparison, Formula, Function, Operator};
use crate::math::{extent, median};
use crate::model::{Activation, Network};
use prost::Message;

const IR_VERSION: i64 = 7;
const OPERATOR_SET: i64 = 13;
/// A column that lies this many times its usual spread from zero keeps only four of a 32-bit float's seven digits.
const FAR_FROM_ZERO: f64 = 1000.0;
/// The sizes whose products a 32-bit float can hold.
const FLOAT_RANGE: std::ops::Range<f64> = 1e-15..1e15;

/// Verifiers read only one output, so `with_answers` is for models that make no claims.
pub fn file(model: &Portable, points: &Dataset, with_answers: bool) -> Vec<u8> {
    let precision = if needs_doubles(points) { DOUBLE } else { FLOAT };
    let input = vec![ValueInfo::rows("x", model.features(), precision)];
    let mut writer = Writer { graph: Graph { name: "model".into(), input, ..Graph::default() }, precision };
    match model.centre {
        Some(centre) => writer.polynomial(&model.network.neurons(), centre),
        None => writer.layers(&model.network, &model.limits),
    }
    let outputs = model.network.architecture.output_layer().neurons;
    writer.end_in("scores", outputs, precision);
    if model.gives_probability && with_answers {
        writer.apply(
            if model.task == Task::Two || model.has_sigmoids { "Sigmoid" } else { "Softmax" },
            &["scores"],
            &[],
        );
        writer.end_in("probabilities", outputs, precision);
    }
    if model.task != Task::Number && with_answers {
        writer.answer(model);
        writer.end_in("answer", 1, INT64);
    }
    if let Some(activation) = &model.activation {
        let output = writer.formula(activation);
        writer.apply("Identity", &[&output], &[]);
        writer.end_in("answer", 1, precision);
    }
    let opset_import = vec![OperatorSet { version: OPERATOR_SET }];
    Model { ir_version: IR_VERSION, producer_name: "Neuron Lab".into(), graph: writer.graph, opset_import }
        .encode_to_vec()
}

/// Whether 32 bits would blur some feature or the target, as they do timestamps.
fn needs_doubles(points: &Dataset) -> bool {
    let is_blurred = |values: Vec<f64>| {
        let middle = median(values.clone());
        let spread =
            median(values.iter().map(|value| (value - middle).abs()).filter(|&gap| gap > 0.0).collect());
        let (_, size) = extent(values.iter().map(|value| value.abs()));
        let is_far = middle.abs() > FAR_FROM_ZERO * if spread > 0.0 { spread } else { 1.0 };
        is_far || (size > 0.0 && !FLOAT_RANGE.contains(&size))
    };
    (0..points.features()).any(|i| is_blurred(points.column(i).collect()))
        || is_blurred(points.numbers().collect())
}

struct Writer {
    graph: Graph,
    /// The type of the input and of the scores.
    precision: i32,
}

impl Writer {
    fn layers(&mut self, Network { architecture, weights }: &Network, limits: &[[f64; 2]]) {
        let mut values = String::from("x");
        if !architecture.extras.is_empty() {
            let extras: Vec<String> =
                architecture.extras.iter().map(|&extra| self.extra_input(extra)).collect();
            let columns: Vec<&str> = ["x"].into_iter().chain(extras.iter().map(String::as_str)).collect();
            values = self.apply("Concat", &columns, &[("axis", 1)]);
        }
        for (end, operator) in ["Max", "Min"].into_iter().enumerate().filter(|_| !limits.is_empty()) {
            let ends =
                self.numbers(&[limits.len()], &limits.iter().map(|ends| ends[end]).collect::<Vec<_>>());
            values = self.apply(operator, &[&values, &ends], &[]);
        }
        for (l, layer) in architecture.layers.iter().enumerate() {
            let matrix = self.numbers(&[layer.neurons, layer.inputs], &weights[layer.matrix()]);
            let biases = self.numbers(&[layer.neurons], &weights[layer.biases()]);
            let sums = self.apply("Gemm", &[&values, &matrix, &biases], &[("transB", 1)]);
            values = match architecture.activation_of(l) {
                Activation::Tanh => self.apply("Tanh", &[&sums], &[]),
                Activation::Sigmoid => self.apply("Sigmoid", &[&sums], &[]),
                Activation::Relu => self.apply("Relu", &[&sums], &[]),
                Activation::Softsign => self.softsign(&sums),
                Activation::Identity => sums,
            };
        }
    }

    /// Its one letter stands for the scores.
    fn formula(&mut self, formula: &Formula) -> String {
        let (operator, parts): (String, Vec<&Formula>) = match formula {
            Formula::Letter('z') => return "scores".into(),
            Formula::Number(_) | Formula::Letter(_) => return self.numbers(&[1], &[formula.value(&|_| 0.0)]),
            Formula::Minus(inner) => ("Neg".into(), vec![inner]),
            Formula::Call(Function::Ln, argument) => ("Log".into(), vec![argument]),
            Formula::Call(function, argument) => (format!("{function:?}"), vec![argument]),
            Formula::Pair(operator, a, b) => {
                let name = match operator {
                    Operator::Add => "Add",
                    Operator::Subtract => "Sub",
                    Operator::Multiply => "Mul",
                    Operator::Divide => "Div",
                    Operator::Power => "Pow",
                    Operator::Max => "Max",
                    Operator::Min => "Min",
                };
                (name.into(), vec![a, b])
            }
            Formula::If(comparison, parts) => {
                let [a, b, then, otherwise] = parts.each_ref().map(|part| self.formula(part));
                let name = match comparison {
                    Comparison::Below => "Less",
                    Comparison::AtMost => "LessOrEqual",
                    Comparison::Above => "Greater",
                    Comparison::AtLeast => "GreaterOrEqual",
                };
                let holds = self.apply(name, &[&a, &b], &[]);
                return self.apply("Where", &[&holds, &then, &otherwise], &[]);
            }
        };
        let inputs: Vec<String> = parts.into_iter().map(|part| self.formula(part)).collect();
        self.apply(&operator, &inputs.iter().map(String::as_str).collect::<Vec<_>>(), &[])
    }

    /// Written out, since ONNX Runtime has its own Softsign in 32 bits only.
    fn softsign(&mut self, z: &str) -> String {
        let size = self.apply("Abs", &[z], &[]);
        let one = self.numbers(&[1], &[1.0]);
        let divisor = self.apply("Add", &[&size, &one], &[]);
        self.apply("Div", &[z, &divisor], &[])
    }

    /// The class as a row of an experiment would end in it.
    fn answer(&mut self, model: &Portable) {
        if model.task != Task::Two {
            self.apply("ArgMax", &["scores"], &[("axis", 1)]);
            return;
        }
        let threshold = self.numbers(&[1], &[model.threshold]);
        let is_positive = self.apply("GreaterOrEqual", &["scores", &threshold], &[]);
        let [positive, negative] = [1, -1].map(|class| self.integer(class));
        self.apply("Where", &[&is_positive, &positive, &negative], &[]);
    }

    fn extra_input(&mut self, extra: Extra) -> String {
        let (operator, features): (&str, &[i64]) = match extra {
            Extra::X1Squared => ("Mul", &[0, 0]),
            Extra::X2Squared => ("Mul", &[1, 1]),
            Extra::Product => ("Mul", &[0, 1]),
            Extra::SinX1 => ("Sin", &[0]),
            Extra::SinX2 => ("Sin", &[1]),
        };
        let mut column = |&feature: &i64| {
            let index = self.integer(feature);
            self.apply("Gather", &["x", &index], &[("axis", 1)])
        };
        let columns: Vec<String> = features.iter().map(&mut column).collect();
        self.apply(operator, &columns.iter().map(String::as_str).collect::<Vec<_>>(), &[])
    }

    /// Horner's rule, in double precision because the terms cancel.
    fn polynomial(&mut self, by_rising_power: &[f64], centre: f64) {
        let x = self.apply("Cast", &["x"], &[("to", DOUBLE.into())]);
        let centre = self.double(centre);
        let shifted = self.apply("Sub", &[&x, &centre], &[]);
        let mut sum = self.double(0.0);
        for &weight in by_rising_power.iter().rev() {
            let product = self.apply("Mul", &[&shifted, &sum], &[]);
            let weight = self.double(weight);
            sum = self.apply("Add", &[&product, &weight], &[]);
        }
        self.apply("Cast", &[&sum], &[("to", self.precision.into())]);
    }

    /// Returns the name of the result.
    fn apply(&mut self, operator: &str, inputs: &[&str], attributes: &[(&str, i64)]) -> String {
        let name = format!("{}{}", operator.to_lowercase(), self.graph.node.len());
        self.graph.node.push(Node {
            input: inputs.iter().map(|&input| input.into()).collect(),
            output: vec![name.clone()],
            op_type: operator.into(),
            attribute: attributes.iter().map(|&(name, value)| Attribute::integer(name, value)).collect(),
        });
        name
    }

    /// Makes the latest result an output.
    fn end_in(&mut self, name: &str, columns: usize, data_type: i32) {
        if let Some(last) = self.graph.node.last_mut() {
            last.output = vec![name.into()];
        }
        self.graph.output.push(ValueInfo::rows(name, columns, data_type));
    }

    fn numbers(&mut self, sizes: &[usize], values: &[f64]) -> String {
        let bytes = match self.precision {
            DOUBLE => values.iter().flat_map(|value| value.to_le_bytes()).collect(),
            _ => values.iter().flat_map(|&value| (value as f32).to_le_bytes()).collect(),
        };
        self.constant(sizes, self.precision, bytes)
    }

    fn integer(&mut self, value: i64) -> String {
        self.constant(&[1], INT64, value.to_le_bytes().into())
    }

    fn double(&mut self, value: f64) -> String {
        self.constant(&[1], DOUBLE, value.to_le_bytes().into())
    }

    fn constant(&mut self, sizes: &[usize], data_type: i32, raw_data: Vec<u8>) -> String {
        let name = format!("constant{}", self.graph.initializer.len());
        let dims = sizes.iter().map(|&size| size as i64).collect();
        self.graph.initializer.push(Tensor { dims, data_type, name: name.clone(), raw_data });
        name
    }
}

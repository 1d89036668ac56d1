//! A model as ONNX. The input `x` has a row of features for each point, and the output `scores` a row of sums.

use super::Portable;
use super::onnx_messages::{
    Attribute, DOUBLE, FLOAT, Graph, INT64, Model, Node, OperatorSet, Tensor, ValueInfo,
};
use crate::data::{Extra, Task};
use crate::model::{Activation, Network};
use prost::Message;

const IR_VERSION: i64 = 7;
const OPERATOR_SET: i64 = 13;

/// Verifiers read only one output, so `with_probabilities` is for models that make no claims.
pub fn file(model: &Portable, with_probabilities: bool) -> Vec<u8> {
    let mut graph = Graph {
        name: "model".into(),
        input: vec![ValueInfo::rows("x", model.features())],
        ..Graph::default()
    };
    match model.centre {
        Some(centre) => graph.polynomial(&model.network.neurons(), centre),
        None => graph.layers(&model.network),
    }
    let outputs = model.network.architecture.output_layer().neurons;
    graph.end_in("scores", outputs);
    if model.gives_probability && with_probabilities {
        graph.apply(if model.task == Task::Two { "Sigmoid" } else { "Softmax" }, &["scores"], &[]);
        graph.end_in("probabilities", outputs);
    }
    let opset_import = vec![OperatorSet { version: OPERATOR_SET }];
    Model { ir_version: IR_VERSION, producer_name: "Neuron Lab".into(), graph, opset_import }.encode_to_vec()
}

impl Graph {
    fn layers(&mut self, Network { architecture, weights }: &Network) {
        let mut values = String::from("x");
        if !architecture.extras.is_empty() {
            let extras: Vec<String> =
                architecture.extras.iter().map(|&extra| self.extra_input(extra)).collect();
            let columns: Vec<&str> = ["x"].into_iter().chain(extras.iter().map(String::as_str)).collect();
            values = self.apply("Concat", &columns, &[("axis", 1)]);
        }
        for (l, layer) in architecture.layers.iter().enumerate() {
            let matrix = self.floats(&[layer.neurons, layer.inputs], &weights[layer.matrix()]);
            let biases = self.floats(&[layer.neurons], &weights[layer.biases()]);
            values = self.apply("Gemm", &[&values, &matrix, &biases], &[("transB", 1)]);
            let operator = match architecture.activation_of(l) {
                Activation::Tanh => "Tanh",
                Activation::Sigmoid => "Sigmoid",
                Activation::Relu => "Relu",
                Activation::Softsign => "Softsign",
                Activation::Identity => continue,
            };
            values = self.apply(operator, &[&values], &[]);
        }
    }

    fn extra_input(&mut self, extra: Extra) -> String {
        let (operator, features): (&str, &[i64]) = match extra {
            Extra::X1Squared => ("Mul", &[0, 0]),
            Extra::X2Squared => ("Mul", &[1, 1]),
            Extra::Product => ("Mul", &[0, 1]),
            Extra::SinX1 => ("Sin", &[0]),
            Extra::SinX2 => ("Sin", &[1]),
        };
        let mut column = |feature: &i64| {
            let index = self.constant(&[1], INT64, feature.to_le_bytes().into());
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
        self.apply("Cast", &[&sum], &[("to", FLOAT.into())]);
    }

    /// Returns the name of the result.
    fn apply(&mut self, operator: &str, inputs: &[&str], attributes: &[(&str, i64)]) -> String {
        let name = format!("{}{}", operator.to_lowercase(), self.node.len());
        self.node.push(Node {
            input: inputs.iter().map(|&input| input.into()).collect(),
            output: vec![name.clone()],
            op_type: operator.into(),
            attribute: attributes.iter().map(|&(name, value)| Attribute::integer(name, value)).collect(),
        });
        name
    }

    /// Makes the latest result an output.
    fn end_in(&mut self, name: &str, columns: usize) {
        if let Some(last) = self.node.last_mut() {
            last.output = vec![name.into()];
        }
        self.output.push(ValueInfo::rows(name, columns));
    }

    fn floats(&mut self, sizes: &[usize], values: &[f64]) -> String {
        self.constant(sizes, FLOAT, values.iter().flat_map(|&value| (value as f32).to_le_bytes()).collect())
    }

    fn double(&mut self, value: f64) -> String {
        self.constant(&[1], DOUBLE, value.to_le_bytes().into())
    }

    fn constant(&mut self, sizes: &[usize], data_type: i32, raw_data: Vec<u8>) -> String {
        let name = format!("constant{}", self.initializer.len());
        let dims = sizes.iter().map(|&size| size as i64).collect();
        self.initializer.push(Tensor { dims, data_type, name: name.clone(), raw_data });
        name
    }
}

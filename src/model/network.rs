//! A layered network whose last layer is linear, and the chain rule through it, in plain f64.
//!
//! This is the version to read. [`super::kernel`] does the same sums faster and is tested against it.

use super::Activation;
use crate::data::Extra;
use crate::math::{Sum, add_scaled, dot};
use schemars::JsonSchema;
use serde::Serialize;
use std::ops::Range;

/// Where one layer's numbers lie in the flat list of weights: W row by row, then b.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layer {
    pub inputs: usize,
    pub neurons: usize,
    pub start: usize,
}

impl Layer {
    pub fn row(self, neuron: usize) -> Range<usize> {
        self.start + neuron * self.inputs..self.start + (neuron + 1) * self.inputs
    }

    pub fn matrix(self) -> Range<usize> {
        self.start..self.bias(0)
    }

    pub fn bias(self, neuron: usize) -> usize {
        self.start + self.neurons * self.inputs + neuron
    }

    pub fn biases(self) -> Range<usize> {
        self.bias(0)..self.bias(self.neurons)
    }

    /// Where a neuron's `[w0, w1, …]` lie. w0 is its bias.
    pub fn positions(self, neuron: usize) -> impl Iterator<Item = usize> {
        std::iter::once(self.bias(neuron)).chain(self.row(neuron))
    }

    /// W·v
    pub fn apply(self, weights: &[f64], v: &[f64]) -> Vec<f64> {
        (0..self.neurons).map(|neuron| dot(&weights[self.row(neuron)], v)).collect()
    }

    /// Wᵀ·d
    pub fn apply_transposed(self, weights: &[f64], d: &[f64]) -> Vec<f64> {
        let mut sum = vec![0.0; self.inputs];
        for (neuron, &d) in d.iter().enumerate() {
            add_scaled(&mut sum, d, &weights[self.row(neuron)]);
        }
        sum
    }

    /// Wᵀ·d as a pupil finds it: each input's shares of the neurons' derivatives, which may cancel exactly.
    fn carry_back(self, weights: &[f64], d: &[f64]) -> Vec<f64> {
        let mut sums = vec![Sum::ZERO; self.inputs];
        for (neuron, &d) in d.iter().enumerate() {
            for (sum, &weight) in sums.iter_mut().zip(&weights[self.row(neuron)]) {
                *sum += Sum::of(d * weight);
            }
        }
        sums.into_iter().map(Sum::value).collect()
    }

    /// Adds d·aᵀ to this layer's part of `gradient`.
    pub fn add_outer(self, gradient: &mut [f64], d: &[f64], a: &[f64]) {
        for (neuron, &d) in d.iter().enumerate() {
            add_scaled(&mut gradient[self.row(neuron)], d, a);
        }
    }
}

/// A network without its weights.
#[derive(Clone, Debug, PartialEq)]
pub struct Architecture {
    pub features: usize,
    pub extras: Vec<Extra>,
    /// The hidden layers, then the output.
    pub layers: Vec<Layer>,
    pub activation: Activation,
}

impl Architecture {
    pub fn new(
        features: usize,
        extras: &[Extra],
        hidden: &[usize],
        activation: Activation,
        outputs: usize,
    ) -> Self {
        let mut layers = Vec::new();
        let mut inputs = features + extras.len();
        let mut start = 0;
        for &neurons in hidden.iter().chain(&[outputs]) {
            layers.push(Layer { inputs, neurons, start });
            start += neurons * (inputs + 1);
            inputs = neurons;
        }
        Self { features, extras: extras.to_vec(), layers, activation }
    }

    pub fn inputs(&self) -> usize {
        self.layers[0].inputs
    }

    pub fn hidden(&self) -> Vec<usize> {
        self.layers[..self.layers.len() - 1].iter().map(|layer| layer.neurons).collect()
    }

    pub fn weight_count(&self) -> usize {
        self.output_layer().biases().end
    }

    pub fn output_layer(&self) -> Layer {
        self.layers[self.layers.len() - 1]
    }

    /// The position of every weight, neuron by neuron, each bias first.
    pub fn positions(&self) -> impl Iterator<Item = usize> {
        self.layers
            .iter()
            .flat_map(|&layer| (0..layer.neurons).flat_map(move |neuron| layer.positions(neuron)))
    }

    /// The work of one forward pass, in multiplications.
    pub fn cost(&self) -> usize {
        self.weight_count() + 30 * self.layers.iter().map(|layer| layer.neurons + 2).sum::<usize>()
    }

    pub fn activation_of(&self, layer: usize) -> Activation {
        if layer + 1 == self.layers.len() { Activation::Identity } else { self.activation }
    }
}

#[derive(Clone, Debug)]
pub struct Network {
    pub architecture: Architecture,
    pub weights: Vec<f64>,
}

/// One point on its way forward.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Forward {
    /// Each layer's weighted sums.
    pub z: Vec<Vec<f64>>,
    /// The inputs, then each layer's outputs.
    pub a: Vec<Vec<f64>>,
}

impl Forward {
    /// The last layer's sums.
    pub fn scores(&self) -> &[f64] {
        &self.a[self.a.len() - 1]
    }

    /// The score of a network that has only one.
    pub fn y(&self) -> f64 {
        self.scores()[0]
    }
}

/// One point on its way back.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Backward {
    /// The derivative with respect to each layer's z.
    pub d: Vec<Vec<f64>>,
    /// The derivative with respect to each input.
    pub inputs: Vec<f64>,
}

impl Network {
    /// `neurons` holds each neuron's `[w0, w1, …]` in turn.
    pub fn from_neurons(architecture: Architecture, neurons: &[f64]) -> Self {
        let mut weights = vec![0.0; neurons.len()];
        for (position, &weight) in architecture.positions().zip(neurons) {
            weights[position] = weight;
        }
        Self { architecture, weights }
    }

    /// Each neuron's `[w0, w1, …]` in turn.
    pub fn neurons(&self) -> Vec<f64> {
        self.architecture.positions().map(|position| self.weights[position]).collect()
    }

    /// The same for the last layer alone.
    pub fn output_neurons(&self) -> Vec<f64> {
        self.neurons().split_off(self.architecture.output_layer().start)
    }

    pub fn forward(&self, x: &[f64]) -> Forward {
        self.forward_inputs(Extra::append(&self.architecture.extras, x))
    }

    /// As [`Self::forward`], for inputs that already include the extra ones.
    pub fn forward_inputs(&self, inputs: Vec<f64>) -> Forward {
        let mut sums = Vec::new();
        let mut a = vec![inputs];
        for (l, layer) in self.architecture.layers.iter().enumerate() {
            let sum =
                |j: usize| Sum::of_products(&self.weights[layer.row(j)], &a[l]) + self.weights[layer.bias(j)];
            let z: Vec<f64> = (0..layer.neurons).map(|j| sum(j).value()).collect();
            let activation = self.architecture.activation_of(l);
            a.push(z.iter().map(|&z| activation.value(z)).collect());
            sums.push(z);
        }
        Forward { z: sums, a }
    }

    pub fn output(&self, x: &[f64]) -> f64 {
        self.forward(x).y()
    }

    /// The chain rule, from the derivatives with respect to the scores back to the inputs.
    pub fn backward(&self, forward: &Forward, slopes_at_scores: &[f64]) -> Backward {
        let mut slopes = slopes_at_scores.to_vec();
        let mut d = Vec::new();
        for (l, layer) in self.architecture.layers.iter().enumerate().rev() {
            for (slope, &a) in slopes.iter_mut().zip(&forward.a[l + 1]) {
                *slope *= self.architecture.activation_of(l).slope(a);
            }
            let below = match l {
                0 => layer.apply_transposed(&self.weights, &slopes),
                _ => layer.carry_back(&self.weights, &slopes),
            };
            d.insert(0, std::mem::replace(&mut slopes, below));
        }
        Backward { d, inputs: slopes }
    }

    /// The derivative with respect to each weight: ∂W = d·aᵀ and ∂b = d.
    pub fn weight_gradient(&self, forward: &Forward, backward: &Backward) -> Vec<f64> {
        let mut gradient = vec![0.0; self.weights.len()];
        for (l, layer) in self.architecture.layers.iter().enumerate() {
            layer.add_outer(&mut gradient, &backward.d[l], &forward.a[l]);
            gradient[layer.biases()].copy_from_slice(&backward.d[l]);
        }
        gradient
    }

    /// The gradient with respect to the features of Σ factor·score.
    pub fn feature_gradient(&self, forward: &Forward, factors: &[f64]) -> Vec<f64> {
        let mut gradient = self.backward(forward, factors).inputs;
        let through_extras = gradient.split_off(self.architecture.features);
        for (extra, slope) in self.architecture.extras.iter().zip(through_extras) {
            add_scaled(&mut gradient, slope, &extra.slopes(&forward.a[0]));
        }
        gradient
    }
}

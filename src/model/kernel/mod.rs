//! The sums of [`super::network`], [`super::linearised`] and [`super::intervals`] in f32, sixteen examples at a time.
//!
//! Saved experiments replay from a seed, so the order of every operation here is part of the file
//! format. Nothing is allocated after [`Kernel::new`].

mod intervals;
mod products;

pub use intervals::IntervalKernel;

use super::network::{Architecture, Layer};
use super::{Activation, Head};
use crate::math::lanes::{LANES, Lanes, totals};
use products::{add_outer, multiply, multiply_transposed};
use std::ops::Range;
use wide::f32x4;

/// A layer, and where its inputs and outputs lie in a list with one entry per neuron.
#[derive(Clone, Copy)]
struct Stage {
    layer: Layer,
    first_output: usize,
    activation: Activation,
}

impl Stage {
    fn inputs(self) -> Range<usize> {
        self.first_output - self.layer.inputs..self.first_output
    }

    fn outputs(self) -> Range<usize> {
        self.first_output..self.first_output + self.layer.neurons
    }

    #[inline(always)]
    fn sides(self, neurons: &mut [Lanes]) -> (&mut [Lanes], &mut [Lanes]) {
        neurons[self.inputs().start..self.outputs().end].split_at_mut(self.layer.inputs)
    }
}

pub struct Kernel {
    stages: Vec<Stage>,
    /// Per neuron, the inputs first and the scores last: its output, derivative, tangent and ḋ.
    a: Vec<Lanes>,
    d: Vec<Lanes>,
    t: Vec<Lanes>,
    d_dot: Vec<Lanes>,
    /// Per weight: its gradient so far, in four parts.
    sums: Vec<f32x4>,
}

impl Kernel {
    pub fn new(architecture: &Architecture) -> Self {
        let mut neurons = architecture.inputs();
        let mut stages = Vec::new();
        for (l, &layer) in architecture.layers.iter().enumerate() {
            stages.push(Stage { layer, first_output: neurons, activation: architecture.activation_of(l) });
            neurons += layer.neurons;
        }
        let zeros = vec![Lanes::ZERO; neurons];
        let sums = vec![f32x4::ZERO; architecture.weight_count().next_multiple_of(LANES)];
        Self { stages, a: zeros.clone(), d: zeros.clone(), t: zeros.clone(), d_dot: zeros, sums }
    }

    pub fn inputs(&mut self) -> &mut [Lanes] {
        &mut self.a[self.stages[0].inputs()]
    }

    /// The direction in which [`Self::learn_with_tangent`] moves the inputs.
    pub fn tangent(&mut self) -> &mut [Lanes] {
        &mut self.t[self.stages[0].inputs()]
    }

    /// The inputs, the hidden neurons layer by layer, and the scores.
    pub fn neurons(&self) -> &[Lanes] {
        &self.a
    }

    pub fn scores(&self) -> &[Lanes] {
        &self.a[self.last_stage().outputs()]
    }

    fn last_stage(&self) -> Stage {
        self.stages[self.stages.len() - 1]
    }

    /// Returns the last score, which is y where there is only one.
    pub fn forward(&mut self, weights: &[f32]) -> Lanes {
        for stage in &self.stages {
            let (inputs, outputs) = stage.sides(&mut self.a);
            multiply(&weights[stage.layer.matrix()], inputs, outputs);
            for (z, &bias) in outputs.iter_mut().zip(&weights[stage.layer.biases()]) {
                *z = stage.activation.values(*z + bias);
            }
        }
        self.a[self.a.len() - 1]
    }

    /// The chain rule for `slope` times Σ factor·score, back to the first layer.
    pub fn backward(&mut self, weights: &[f32], factors: &[Lanes], slope: Lanes) {
        let scores = self.last_stage().outputs();
        scale_into(&mut self.d[scores], factors, slope);
        self.propagate(weights);
    }

    /// The same from the head's loss, in which each example counts `share` times.
    #[inline(always)]
    pub fn backward_from_loss(&mut self, weights: &[f32], head: &Head, wanted: &[Lanes], share: Lanes) {
        let scores = self.last_stage().outputs();
        let slopes = &mut self.d[scores.clone()];
        head.slopes_in_lanes(&self.a[scores], wanted, slopes);
        slopes.iter_mut().for_each(|slope| *slope = *slope * share);
        self.propagate(weights);
    }

    fn propagate(&mut self, weights: &[f32]) {
        for l in (1..self.stages.len()).rev() {
            let stage = self.stages[l];
            let activation = self.stages[l - 1].activation;
            let (below, above) = stage.sides(&mut self.d);
            multiply_transposed(&weights[stage.layer.matrix()], above, below);
            for (d, &a) in below.iter_mut().zip(&self.a[stage.inputs()]) {
                *d = *d * activation.slopes(a);
            }
        }
    }

    /// Takes [`Self::backward`] one layer further, to the inputs.
    pub fn input_slopes(&mut self, weights: &[f32]) -> &mut [Lanes] {
        let (inputs, first) = self.stages[0].sides(&mut self.d);
        multiply_transposed(&weights[self.stages[0].layer.matrix()], first, inputs);
        inputs
    }

    /// Adds what [`Self::backward`] found to the gradient.
    pub fn accumulate(&mut self) {
        for l in 0..self.stages.len() {
            self.accumulate_stage(self.stages[l]);
        }
    }

    #[inline(always)]
    fn accumulate_stage(&mut self, stage: Stage) {
        let d = &self.d[stage.outputs()];
        add_outer(&mut self.sums[stage.layer.matrix()], d, &self.a[stage.inputs()]);
        for (sum, d) in self.sums[stage.layer.biases()].iter_mut().zip(d) {
            *sum += d.fold();
        }
    }

    /// Multiplies what [`Self::backward`] found, example by example.
    pub fn rescale(&mut self, factor: Lanes) {
        for d in &mut self.d[self.stages[0].first_output..] {
            *d = *d * factor;
        }
    }

    /// Adds the gradient of a loss that depends on the margin Σ factor·score, and on its tangent ρ.
    pub fn learn_with_tangent(
        &mut self,
        weights: &[f32],
        factors: &[Lanes],
        slope_at_margin: Lanes,
        slope_at_rho: Lanes,
    ) {
        for stage in &self.stages {
            let (inputs, outputs) = stage.sides(&mut self.t);
            multiply(&weights[stage.layer.matrix()], inputs, outputs);
            for (t, &a) in outputs.iter_mut().zip(&self.a[stage.outputs()]) {
                *t = *t * stage.activation.slopes(a);
            }
        }
        let scores = self.last_stage().outputs();
        scale_into(&mut self.d[scores.clone()], factors, slope_at_margin);
        scale_into(&mut self.d_dot[scores], factors, slope_at_rho);
        for l in (1..self.stages.len()).rev() {
            let stage = self.stages[l];
            let activation = self.stages[l - 1].activation;
            for derivatives in [&mut self.d, &mut self.d_dot] {
                let (below, above) = stage.sides(derivatives);
                multiply_transposed(&weights[stage.layer.matrix()], above, below);
            }
            for j in stage.inputs() {
                let slope = activation.slopes(self.a[j]);
                self.d[j] = slope * self.d[j] + activation.curvatures(self.a[j]) * self.t[j] * self.d_dot[j];
                self.d_dot[j] = slope * self.d_dot[j];
            }
        }
        self.accumulate();
        for stage in &self.stages {
            let sums = &mut self.sums[stage.layer.matrix()];
            add_outer(sums, &self.d_dot[stage.outputs()], &self.t[stage.inputs()]);
        }
    }

    /// Hands over the gradient, and starts a new one.
    #[inline(never)]
    pub fn take_gradient(&mut self, gradient: &mut [Lanes]) {
        for (sums, gradient) in
            self.sums.as_chunks_mut::<4>().0.iter_mut().zip(bytemuck::cast_slice_mut(gradient))
        {
            *gradient = totals(std::mem::replace(sums, [f32x4::ZERO; 4]));
        }
    }
}

#[inline(always)]
fn scale_into(products: &mut [Lanes], factors: &[Lanes], by: Lanes) {
    for (product, &factor) in products.iter_mut().zip(factors) {
        *product = factor * by;
    }
}

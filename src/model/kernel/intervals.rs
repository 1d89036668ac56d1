//! [`crate::model::intervals`] for sixteen points at a time, and the chain rule back through it.

use super::products::{add_outer, multiply, multiply_transposed};
use super::{Kernel, Stage};
use crate::math::lanes::Lanes;
use std::ops::Range;
use wide::f32x4;

/// Works beside a [`Kernel`], whose values and derivatives then are those of the intervals' centres.
pub struct IntervalKernel {
    /// Per neuron, as the kernel lists them: the radius of its output, and the derivative with respect to that.
    radii: Vec<Lanes>,
    d_radii: Vec<Lanes>,
    /// f′ at the low and the high end of its sum.
    slopes: Vec<[Lanes; 2]>,
    /// Per weight: |w|, and the gradient with respect to that.
    sizes: Vec<f32>,
    size_sums: Vec<f32x4>,
    /// Per neuron of the last hidden layer: its weight in the own class's score, and the derivative for that.
    own: Vec<Lanes>,
    d_own: Vec<Lanes>,
    /// Against each class: the lowest margin. A single score has one, against zero.
    pub margins: Vec<Lanes>,
}

/// The margin of a class against itself, which no loss notices.
const SAFE: f32 = 1e9;

impl IntervalKernel {
    pub fn new(kernel: &Kernel) -> Self {
        let zeros = vec![Lanes::ZERO; kernel.a.len()];
        let last = kernel.last_stage().layer;
        Self {
            radii: zeros.clone(),
            d_radii: zeros,
            slopes: vec![[Lanes::ZERO; 2]; kernel.a.len()],
            sizes: vec![0.0; kernel.sums.len()],
            size_sums: vec![f32x4::ZERO; kernel.sums.len()],
            own: vec![Lanes::ZERO; last.inputs],
            d_own: vec![Lanes::ZERO; last.inputs],
            margins: vec![Lanes::ZERO; last.neurons],
        }
    }

    /// To be called whenever the weights have changed.
    pub fn prepare(&mut self, kernel: &Kernel, weights: &[f32]) {
        for position in inner_weights(kernel) {
            self.sizes[position] = weights[position].abs();
        }
    }

    /// Finds the [`Self::margins`], from the kernel's inputs and the radii of the first layer's sums. `wanted` is s
    /// for a single score, and otherwise 1 for the own class.
    ///
    /// `leak` is added to the activation's slope near zero, so that a neuron which is flat can still be moved.
    pub fn forward(
        &mut self,
        kernel: &mut Kernel,
        weights: &[f32],
        first_radii: &[Lanes],
        wanted: &[Lanes],
        leak: f32,
    ) {
        let (&last, hidden) = kernel.stages.split_last().expect("there is an output layer");
        for (l, stage) in hidden.iter().enumerate() {
            let (inputs, centres) = stage.sides(&mut kernel.a);
            multiply(&weights[stage.layer.matrix()], inputs, centres);
            let (input_radii, radii) = stage.sides(&mut self.radii);
            match l {
                0 => radii.copy_from_slice(first_radii),
                _ => multiply(&self.sizes[stage.layer.matrix()], input_radii, radii),
            }
            for (j, &bias) in weights[stage.layer.biases()].iter().enumerate() {
                let ends = [centres[j] + bias - radii[j], centres[j] + bias + radii[j]];
                let low = stage.activation.values(ends[0]);
                let high = stage.activation.values(ends[1]);
                let slope =
                    |z: Lanes, a: Lanes| stage.activation.slopes(a) + Lanes::all(leak) / (z * z + 1.0);
                self.slopes[stage.first_output + j] = [slope(ends[0], low), slope(ends[1], high)];
                centres[j] = (high + low) * 0.5;
                radii[j] = (high - low) * 0.5;
            }
        }

        multiply_transposed(&weights[last.layer.matrix()], wanted, &mut self.own);
        let biases = &weights[last.layer.biases()];
        let own_bias =
            wanted.iter().zip(biases).fold(Lanes::ZERO, |sum, (&wanted, &bias)| sum + wanted * bias);
        let is_rival = rival_factor(last);
        for (class, margin) in self.margins.iter_mut().enumerate() {
            *margin = own_bias - is_rival * biases[class];
            for (j, neuron) in last.inputs().enumerate() {
                let weight = self.own[j] - is_rival * weights[last.layer.row(class).start + j];
                *margin += weight * kernel.a[neuron] - weight.abs() * self.radii[neuron];
            }
            *margin = (wanted[class] * is_rival).if_positive(Lanes::all(SAFE), *margin);
        }
    }

    /// Adds the gradient of a loss that falls by `pushes` as each margin rises. Returns its derivatives with respect
    /// to the radii of the first layer's sums.
    pub fn backward(
        &mut self,
        kernel: &mut Kernel,
        weights: &[f32],
        wanted: &[Lanes],
        pushes: &[Lanes],
    ) -> &[Lanes] {
        self.back_through_margins(kernel, weights, wanted, pushes);
        for l in (0..kernel.stages.len() - 1).rev() {
            let stage = kernel.stages[l];
            for neuron in stage.outputs() {
                let [at_low, at_high] = self.slopes[neuron];
                let d_low = (kernel.d[neuron] - self.d_radii[neuron]) * at_low * 0.5;
                let d_high = (kernel.d[neuron] + self.d_radii[neuron]) * at_high * 0.5;
                kernel.d[neuron] = d_high + d_low;
                self.d_radii[neuron] = d_high - d_low;
            }
            kernel.accumulate_stage(stage);
            if l > 0 {
                let matrix = stage.layer.matrix();
                add_outer(
                    &mut self.size_sums[matrix.clone()],
                    &self.d_radii[stage.outputs()],
                    &self.radii[stage.inputs()],
                );
                let (below, above) = stage.sides(&mut kernel.d);
                multiply_transposed(&weights[matrix.clone()], above, below);
                let (below, above) = stage.sides(&mut self.d_radii);
                multiply_transposed(&self.sizes[matrix], above, below);
            }
        }
        &self.d_radii[kernel.stages[0].outputs()]
    }

    fn back_through_margins(
        &mut self,
        kernel: &mut Kernel,
        weights: &[f32],
        wanted: &[Lanes],
        pushes: &[Lanes],
    ) {
        let last = kernel.last_stage();
        let is_rival = rival_factor(last);
        for (j, neuron) in last.inputs().enumerate() {
            let mut d_centre = Lanes::ZERO;
            let mut d_radius = Lanes::ZERO;
            let mut d_own = Lanes::ZERO;
            for (class, &push) in pushes.iter().enumerate() {
                let position = last.layer.row(class).start + j;
                let weight = self.own[j] - is_rival * weights[position];
                let radius = self.radii[neuron];
                let worst = push * weight.if_positive(kernel.a[neuron] - radius, kernel.a[neuron] + radius);
                d_centre = d_centre - push * weight;
                d_radius += push * weight.abs();
                d_own = d_own - worst;
                kernel.sums[position] += worst.fold() * is_rival;
            }
            kernel.d[neuron] = d_centre;
            self.d_radii[neuron] = d_radius;
            self.d_own[j] = d_own;
        }
        add_outer(&mut kernel.sums[last.layer.matrix()], wanted, &self.d_own);
        let all_pushes = pushes.iter().fold(Lanes::ZERO, |sum, &push| sum + push);
        for ((sum, &push), &wanted) in kernel.sums[last.layer.biases()].iter_mut().zip(pushes).zip(wanted) {
            *sum += (push * is_rival - all_pushes * wanted).fold();
        }
    }

    /// Adds what went through |w| to the kernel's gradient, at the end of a batch.
    pub fn finish(&mut self, kernel: &mut Kernel, weights: &[f32]) {
        for position in inner_weights(kernel) {
            kernel.sums[position] +=
                std::mem::take(&mut self.size_sums[position]) * weights[position].signum();
        }
    }
}

/// 1 where a margin is the own class's score minus another's, and 0 where it is s·y.
fn rival_factor(last: Stage) -> f32 {
    f32::from(last.layer.neurons > 1)
}

/// Where the weights of the layers between the first and the last lie.
fn inner_weights(kernel: &Kernel) -> Range<usize> {
    kernel.stages[1].layer.start..kernel.last_stage().layer.start
}

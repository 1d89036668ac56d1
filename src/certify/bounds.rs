//! Follows a piece of a neighbourhood through a network, and finds the range of every hidden neuron.
//!
//! Each neuron is kept both as an interval and between two parallel planes, `constant + slopes·v ± error`.
//! A weighted sum of such planes is again one, and an activation is replaced by its chord, with the largest
//! gap between the two added to the error.

use super::region::{Cell, Region};
use super::span::Span;
use crate::data::Image;
use crate::math::{add_scaled, dot, extent};
use crate::model::{Activation, Architecture, Axes, Network, Norm};
use std::rc::Rc;

/// Rounding in f64 is about 1e-16 of the numbers involved, for each term of a sum. Every bound is
/// widened by this share of them, which is far more.
pub const ROUNDING: f64 = 1e-12;

/// A value lies within `error` of constant + slopes·v.
#[derive(Clone, Default)]
pub struct Planes {
    pub constant: f64,
    pub slopes: Vec<f64>,
    pub error: f64,
}

impl Planes {
    pub fn range(&self, region: Region) -> (f64, f64) {
        let (low, high) = region.range(&self.slopes);
        (self.constant - self.error + low, self.constant + self.error + high)
    }

    /// Becomes bias + Σ weight·input.
    fn sum(&mut self, bias: f64, weights: &[f64], inputs: &[Self]) {
        self.constant = bias;
        self.error = ROUNDING * bias.abs();
        self.slopes.clear();
        self.slopes.resize(inputs[0].slopes.len(), 0.0);
        self.add(weights, inputs);
    }

    fn add(&mut self, weights: &[f64], inputs: &[Self]) {
        for (&weight, input) in weights.iter().zip(inputs) {
            self.constant += weight * input.constant;
            self.error += weight.abs() * input.error;
            add_scaled(&mut self.slopes, weight, &input.slopes);
        }
    }

    /// Becomes the planes of a neuron's output, from those of its sum.
    fn activate(&mut self, sum: &Self, span: Span) {
        let (below, above) = span.gaps();
        self.constant = span.slope * sum.constant + 0.5 * (below + above);
        self.slopes.clear();
        self.slopes.extend(sum.slopes.iter().map(|slope| span.slope * slope));
        let size = 1.0 + span.slope * (sum.constant.abs() + span.low.abs() + span.high.abs());
        self.error = span.slope * sum.error + 0.5 * (above - below) + ROUNDING * size;
    }
}

/// One margin, as a neuron that follows the last hidden layer.
pub struct MarginNeuron {
    /// On the scores.
    pub factors: Vec<f64>,
    pub bias: f64,
    pub weights: Vec<f64>,
    /// What the subtraction of two scores' weights may have lost, for each unit of the largest hidden output.
    pub rounding: f64,
}

pub struct Bounder<'a> {
    /// It has at least one hidden layer.
    pub network: &'a Network,
    pub axes: &'a Axes,
    pub norm: Norm,
    /// Set where only places that are pictures count.
    image: Option<Image>,
    x: Vec<f64>,
    /// The v that keep every pixel between empty and full. Empty where there is no such box.
    limits: Rc<Cell>,
    /// The first layer's sums over the features alone.
    over_features: Vec<Planes>,
    /// Per hidden layer and neuron: the planes of its sum and of its output, and its span.
    pub sums: Vec<Vec<Planes>>,
    outputs: Vec<Vec<Planes>>,
    pub spans: Vec<Vec<Span>>,
}

/// The same function, with a layer that passes the scores on if there is no hidden one.
pub fn with_hidden_layer(network: &Network) -> Network {
    let Architecture { features, extras, layers, .. } = &network.architecture;
    let &[only] = layers.as_slice() else { return network.clone() };
    let scores = only.neurons;
    let passing_on = (0..scores * (scores + 1)).map(|i| f64::from(i / scores == i % scores));
    Network {
        architecture: Architecture::new(*features, extras, &[scores], Activation::Identity, scores),
        weights: network.weights.iter().copied().chain(passing_on).collect(),
    }
}

impl<'a> Bounder<'a> {
    pub fn new(network: &'a Network, axes: &'a Axes, norm: Norm, image: Option<Image>) -> Self {
        let first = network.architecture.layers[0];
        let along_axes = |neuron: usize| Planes {
            slopes: axes.apply_transposed(&network.weights[first.row(neuron)]),
            ..Planes::default()
        };
        let hidden = network.architecture.hidden();
        let planes: Vec<Vec<Planes>> = hidden.iter().map(|&size| vec![Planes::default(); size]).collect();
        Self {
            network,
            axes,
            norm,
            image,
            x: vec![],
            limits: Rc::default(),
            over_features: (0..first.neurons).map(along_axes).collect(),
            sums: planes.clone(),
            outputs: planes,
            spans: vec![vec![]; hidden.len()],
        }
    }

    /// The work of one call to [`Self::follow`], in multiplications.
    pub fn cost(&self) -> usize {
        let architecture = &self.network.architecture;
        let inner = architecture.output_layer().start - architecture.layers[1].start;
        3 * architecture.cost() + inner * architecture.features
    }

    pub fn x(&self) -> &[f64] {
        &self.x
    }

    /// Turns to the neighbourhood of another point.
    pub fn centre_on(&mut self, x: &[f64]) {
        let Network { architecture, weights } = self.network;
        let first = architecture.layers[0];
        self.x = x.to_vec();
        if let Some(image) = self.image.filter(|_| self.axes.is_upright()) {
            let side = |(feature, &pixel): (usize, &f64)| {
                let (low, high) = image.limits(pixel);
                let length: f64 = self.axes.along(feature).iter().sum();
                extent([(low - pixel) / length, (high - pixel) / length])
            };
            self.limits = Rc::new(x.iter().enumerate().map(side).collect());
        }
        for (neuron, planes) in self.over_features.iter_mut().enumerate() {
            let bias = weights[first.bias(neuron)];
            planes.constant = bias;
            let mut size = bias.abs();
            for (weight, x) in weights[first.row(neuron)].iter().zip(x) {
                planes.constant += weight * x;
                size += (weight * x).abs();
            }
            planes.error = ROUNDING * size;
        }
    }

    /// Finds the planes and the spans on the whole neighbourhood of one size.
    pub fn follow_whole(&mut self, radius: f64) {
        let limits = Rc::clone(&self.limits);
        self.follow(Region::within(&limits, self.norm, radius));
    }

    pub fn region(&self, radius: f64) -> Region<'_> {
        Region::within(&self.limits, self.norm, radius)
    }

    /// x + A·v, as a picture where the points are pictures.
    pub fn place(&self, v: &[f64]) -> Vec<f64> {
        let mut place = self.axes.place(&self.x, v);
        if let Some(image) = self.image {
            for (pixel, &original) in place.iter_mut().zip(&self.x) {
                let (low, high) = image.limits(original);
                *pixel = pixel.clamp(low, high);
            }
        }
        place
    }

    pub fn margin(&self, factors: Vec<f64>) -> MarginNeuron {
        let Network { architecture, weights } = self.network;
        let last = architecture.output_layer();
        MarginNeuron {
            bias: dot(&factors, &weights[last.biases()]),
            weights: last.apply_transposed(weights, &factors),
            rounding: ROUNDING * Norm::Max.of(&weights[last.start..]),
            factors,
        }
    }

    /// Finds the planes of the sums, and the spans.
    pub fn follow(&mut self, region: Region) {
        let Network { architecture, weights } = self.network;
        let extras = self.extra_inputs(region);
        for (l, layer) in architecture.layers.iter().enumerate().take(self.sums.len()) {
            if l > 0 {
                self.activate(l - 1);
            }
            self.spans[l].clear();
            for (neuron, sum) in self.sums[l].iter_mut().enumerate() {
                let row = &weights[layer.row(neuron)];
                let bias = weights[layer.bias(neuron)];
                let mut limits = (f64::NEG_INFINITY, f64::INFINITY);
                if l == 0 {
                    let over_features = &self.over_features[neuron];
                    sum.constant = over_features.constant;
                    sum.error = over_features.error;
                    sum.slopes.clone_from(&over_features.slopes);
                    sum.add(&row[architecture.features..], &extras);
                } else {
                    sum.sum(bias, row, &self.outputs[l - 1]);
                    limits = interval(bias, row, &self.spans[l - 1]);
                }
                let (low, high) = sum.range(region);
                let rounding = if low <= high { ROUNDING * (high - low) } else { 0.0 };
                sum.error += rounding;
                let span = Span::new(
                    architecture.activation,
                    (low - rounding).max(limits.0),
                    (high + rounding).min(limits.1),
                );
                self.spans[l].push(span);
            }
        }
    }

    /// A lower bound on the margin from the last spans alone, as interval bound propagation gives it.
    pub fn lowest_by_intervals(&self, margin: &MarginNeuron) -> f64 {
        interval(margin.bias, &margin.weights, &self.spans[self.spans.len() - 1]).0 - self.rounding(margin)
    }

    /// The margin's planes over the region that was last followed.
    pub fn planes(&mut self, margin: &MarginNeuron) -> Planes {
        let last = self.spans.len() - 1;
        self.activate(last);
        let mut planes = Planes::default();
        planes.sum(margin.bias, &margin.weights, &self.outputs[last]);
        planes.error += self.rounding(margin);
        planes
    }

    pub fn rounding(&self, margin: &MarginNeuron) -> f64 {
        let outputs = self.spans[self.spans.len() - 1].iter();
        margin.rounding * outputs.fold(1.0, |most: f64, span| most.max(-span.at_low).max(span.at_high))
    }

    /// The margin at x + A·v.
    pub fn margin_at(&self, margin: &MarginNeuron, v: &[f64]) -> f64 {
        dot(&margin.factors, self.network.forward(&self.axes.place(&self.x, v)).scores())
    }

    fn activate(&mut self, layer: usize) {
        for ((output, sum), &span) in
            self.outputs[layer].iter_mut().zip(&self.sums[layer]).zip(&self.spans[layer])
        {
            output.activate(sum, span);
        }
    }

    /// The planes of the extra inputs, by Taylor's formula at the region's middle.
    fn extra_inputs(&self, region: Region) -> Vec<Planes> {
        let extras = &self.network.architecture.extras;
        if extras.is_empty() {
            return vec![];
        }
        let mut features = Vec::new();
        let mut middle = [0.0; 2];
        let mut half_widths = [0.0; 2];
        for (i, &x) in self.x.iter().enumerate().take(2) {
            let slopes = self.axes.apply_transposed(&[f64::from(i == 0), f64::from(i == 1)]);
            let error = ROUNDING * (x.abs() + region.radius * Norm::Max.dual(&slopes));
            let feature = Planes { constant: x, slopes, error };
            let (low, high) = feature.range(region);
            middle[i] = 0.5 * (low + high);
            half_widths[i] = 0.5 * (high - low).abs();
            features.push(feature);
        }
        let tangent_plane = |extra: &crate::data::Extra| {
            let slopes = extra.slopes(&middle);
            let mut planes = Planes::default();
            planes.sum(extra.value(&middle) - dot(&slopes, &middle), &slopes, &features);
            planes.error += extra.remainder(half_widths) + ROUNDING * extra.value(&middle).abs();
            planes
        };
        extras.iter().map(tangent_plane).collect()
    }
}

/// The range of bias + Σ weight·output, if each output could take any value in its span.
fn interval(bias: f64, weights: &[f64], inputs: &[Span]) -> (f64, f64) {
    let mut centre = bias;
    let mut radius = ROUNDING * bias.abs();
    for (weight, &Span { at_low, at_high, .. }) in weights.iter().zip(inputs) {
        centre += weight * 0.5 * (at_low + at_high);
        radius += weight.abs() * (0.5 * (at_high - at_low) + ROUNDING * (at_low.abs() + at_high.abs()));
    }
    (centre - radius, centre + radius)
}

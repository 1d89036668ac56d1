//! Traps a network's output between two parallel planes over a small piece of a neighbourhood.
//!
//! Places are written x + A·v, so a neighbourhood of size ε is ‖v‖ ≤ ε. Every neuron is kept as
//! `constant + slopes·v ± error`. A weighted sum of such forms is again one, and an activation is
//! replaced by its chord, with the largest gap between the two added to the error.

use crate::math::{Matrix, add_scaled, dot, length};
use crate::model::{Activation, Network, Norm};

/// Rounding in f64 is about 1e-16 of the numbers involved. Every bound gives away far more.
const ROUNDING: f64 = 1e-13;

/// A box of v: the lowest and highest value of each coordinate.
pub type Cell = Vec<(f64, f64)>;

/// A lower bound on slopes·v over the part of `cell` where ‖v‖ ≤ radius. Infinite if there is none.
pub fn lowest(slopes: &[f64], sign: f64, cell: &[(f64, f64)], norm: Norm, radius: f64) -> f64 {
    let mut sum = 0.0;
    for (&slope, &(low, high)) in slopes.iter().zip(cell) {
        let (low, high) =
            (if low > -radius { low } else { -radius }, if high < radius { high } else { radius });
        if low > high {
            return f64::INFINITY;
        }
        sum += sign * slope * if sign * slope > 0.0 { low } else { high };
    }
    if norm == Norm::L2 { sum.max(-radius * length(slopes)) } else { sum }
}

/// y lies within `error` of constant + slopes·v.
pub struct Planes<'a> {
    pub constant: f64,
    pub error: f64,
    pub slopes: &'a [f64],
}

pub struct Bounder {
    network: Network,
    /// The weights without their signs, for carrying errors.
    sizes: Vec<f64>,
    norm: Norm,
    /// One row per neuron of a layer: the constant, then the slopes.
    forms: Vec<f64>,
    next_forms: Vec<f64>,
    errors: Vec<f64>,
    next_errors: Vec<f64>,
}

impl Bounder {
    pub fn new(network: Network, norm: Norm) -> Self {
        let sizes = network.weights.iter().map(|weight| weight.abs()).collect();
        Self { network, sizes, norm, forms: vec![], next_forms: vec![], errors: vec![], next_errors: vec![] }
    }

    pub fn network(&self) -> &Network {
        &self.network
    }

    /// The work of one call to [`Self::planes`], in multiplications.
    pub fn cost(&self) -> usize {
        let architecture = &self.network.architecture;
        3 * architecture.cost() + architecture.weight_count() * architecture.features
    }

    pub fn planes(&mut self, x: &[f64], axes: &Matrix, cell: &[(f64, f64)], radius: f64) -> Planes<'_> {
        self.start(x, axes, cell, radius);
        let Network { architecture, weights } = &self.network;
        let width = x.len() + 1;
        for (l, layer) in architecture.layers.iter().enumerate() {
            self.next_forms.clear();
            self.next_forms.resize(layer.neurons * width, 0.0);
            self.next_errors.clear();
            for (neuron, form) in self.next_forms.chunks_exact_mut(width).enumerate() {
                form[0] = weights[layer.bias(neuron)];
                let mut error = ROUNDING * form[0].abs() + dot(&self.sizes[layer.row(neuron)], &self.errors);
                for (input, &weight) in self.forms.chunks_exact(width).zip(&weights[layer.row(neuron)]) {
                    add_scaled(form, weight, input);
                }
                let activation = architecture.activation_of(l);
                if activation != Activation::Identity {
                    let low = form[0] - error + lowest(&form[1..], 1.0, cell, self.norm, radius);
                    let high = form[0] + error - lowest(&form[1..], -1.0, cell, self.norm, radius);
                    let (slope, below, above) = chord(activation, low, high.max(low));
                    form.iter_mut().for_each(|value| *value *= slope);
                    form[0] += 0.5 * (below + above);
                    error = slope * error + 0.5 * (above - below) + ROUNDING;
                }
                self.next_errors.push(error + rounding(form, radius));
            }
            std::mem::swap(&mut self.forms, &mut self.next_forms);
            std::mem::swap(&mut self.errors, &mut self.next_errors);
        }
        Planes { constant: self.forms[0], error: self.errors[0], slopes: &self.forms[1..] }
    }

    /// The forms of the features, and of the extra inputs by Taylor's formula at the cell's middle.
    fn start(&mut self, x: &[f64], axes: &Matrix, cell: &[(f64, f64)], radius: f64) {
        let width = x.len() + 1;
        self.forms.clear();
        self.errors.clear();
        for (i, &x) in x.iter().enumerate() {
            self.forms.push(x);
            self.forms.extend_from_slice(axes.row(i));
            self.errors.push(rounding(&self.forms[i * width..], radius));
        }
        for extra in &self.network.architecture.extras {
            let (mut middle, mut half_widths) = ([0.0; 2], [0.0; 2]);
            for i in 0..x.len().min(2) {
                let low = lowest(axes.row(i), 1.0, cell, self.norm, radius);
                let high = -lowest(axes.row(i), -1.0, cell, self.norm, radius);
                middle[i] = x[i] + 0.5 * (low + high);
                half_widths[i] = 0.5 * (high - low).abs() + self.errors[i];
            }
            let slopes = extra.slopes(&middle);
            let mut form = vec![0.0; width];
            form[0] = extra.value(&middle) - dot(&slopes, &middle);
            for (feature, slope) in self.forms.chunks_exact(width).take(x.len()).zip(slopes) {
                add_scaled(&mut form, slope, feature);
            }
            let inherited = dot(&slopes.map(f64::abs), &self.errors[..x.len()]);
            self.errors.push(extra.remainder(half_widths) + inherited + rounding(&form, radius));
            self.forms.extend(form);
        }
    }
}

fn rounding(form: &[f64], radius: f64) -> f64 {
    ROUNDING * (form[0].abs() + radius * Norm::Max.dual(&form[1..]))
}

/// The chord's slope k, and the range of f(z) − k·z for z from `low` to `high`. That difference is
/// at its extremes at the ends, or where the graph is parallel to the chord.
fn chord(activation: Activation, low: f64, high: f64) -> (f64, f64, f64) {
    let (at_low, at_high) = (activation.value(low), activation.value(high));
    let slope = if high > low { ((at_high - at_low) / (high - low)).clamp(0.0, 1.0) } else { 0.0 };
    let (first, last) = (at_low - slope * low, at_high - slope * high);
    let (mut below, mut above) = if first < last { (first, last) } else { (last, first) };
    let parallel = activation.where_slope_is(slope);
    for z in [-parallel, parallel] {
        if low < z && z < high {
            let gap = activation.value(z) - slope * z;
            (below, above) = (below.min(gap), above.max(gap));
        }
    }
    (slope, below, above)
}

/// The two halves of a cell, cut across its widest side.
pub fn halves(mut cell: Cell) -> [Cell; 2] {
    let width = |i: usize| cell[i].1 - cell[i].0;
    let widest = (1..cell.len()).fold(0, |widest, i| if width(i) > width(widest) { i } else { widest });
    let middle = 0.5 * (cell[widest].0 + cell[widest].1);
    let mut upper = cell.clone();
    (cell[widest].1, upper[widest].0) = (middle, middle);
    [cell, upper]
}

/// The norm of the cell's nearest point.
pub fn nearest(cell: &[(f64, f64)], norm: Norm) -> f64 {
    norm.of(&cell.iter().map(|&(low, high)| low.max(-high).max(0.0)).collect::<Vec<_>>())
}

/// The point of the cell that is closest to going `radius` straight down `sign`·slopes.
pub fn downhill(slopes: &[f64], sign: f64, cell: &[(f64, f64)], norm: Norm, radius: f64) -> Vec<f64> {
    let steepest = norm.steepest(slopes);
    steepest.iter().zip(cell).map(|(u, &(low, high))| (-sign * radius * u).max(low).min(high)).collect()
}

/// A cell waiting in a `BinaryHeap`, which hands out the lowest `bound` first.
pub struct Waiting {
    pub bound: f64,
    pub cell: Cell,
}

impl Ord for Waiting {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        other.bound.total_cmp(&self.bound)
    }
}

impl PartialOrd for Waiting {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Waiting {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Waiting {}

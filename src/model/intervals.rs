//! Interval bound propagation: the lowest that each margin can be on a neighbourhood.
//!
//! This is the version to read. [`super::kernel::IntervalKernel`] does the same faster, with the gradient.

use super::margin::margins;
use super::{Axes, Network, Norm};
use crate::data::Class;
use crate::math::{add_scaled, dot};

/// For each of the point's [`margins`], a number that it stays above. The network needs a hidden layer.
pub fn lowest_margins(
    network: &Network,
    x: &[f64],
    class: Class,
    axes: &Axes,
    norm: Norm,
    epsilon: f64,
) -> Vec<f64> {
    let Network { architecture, weights } = network;
    let sizes: Vec<f64> = weights.iter().map(|weight| weight.abs()).collect();

    // A sum in the first layer moves by at most ε·‖Aᵀw‖, and by what the extra inputs add.
    let first = architecture.layers[0];
    let extents: Vec<f64> = (0..x.len()).map(|feature| epsilon * norm.dual(&axes.along(feature))).collect();
    let extra_radii: Vec<f64> = architecture.extras.iter().map(|extra| extra.radius(x, &extents)).collect();
    let first_radius = |neuron: usize| {
        epsilon * norm.dual(&axes.apply_transposed(&weights[first.row(neuron)]))
            + dot(&sizes[first.row(neuron)][x.len()..], &extra_radii)
    };
    let mut radii: Vec<f64> = (0..first.neurons).map(first_radius).collect();
    let mut centres = network.forward(x).z.swap_remove(0);

    // Every activation rises, so it takes the ends of an interval to the ends of another.
    let activate = |centres: &mut [f64], radii: &mut [f64]| {
        for (centre, radius) in centres.iter_mut().zip(radii) {
            let low = architecture.activation.value(*centre - *radius);
            let high = architecture.activation.value(*centre + *radius);
            *centre = 0.5 * (high + low);
            *radius = 0.5 * (high - low);
        }
    };
    activate(&mut centres, &mut radii);
    for layer in &architecture.layers[1..architecture.layers.len() - 1] {
        centres = layer.apply(weights, &centres);
        add_scaled(&mut centres, 1.0, &weights[layer.biases()]);
        radii = layer.apply(&sizes, &radii);
        activate(&mut centres, &mut radii);
    }

    // A margin is itself a weighted sum of the last hidden layer, which is tighter than two scores' intervals.
    let last = architecture.output_layer();
    let lowest = |factors: &Vec<f64>| {
        let row = last.apply_transposed(weights, factors);
        let radius: f64 = row.iter().zip(&radii).map(|(weight, radius)| weight.abs() * radius).sum();
        dot(factors, &weights[last.biases()]) + dot(&row, &centres) - radius
    };
    margins(class, last.neurons).iter().map(lowest).collect()
}

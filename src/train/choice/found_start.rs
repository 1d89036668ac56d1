//! Weights that get every point right, from plain training or from a plane.

use super::chosen_run;
use crate::data::{Scale, Scaling};
use crate::math::add_scaled;
use crate::model::rules::weighted_sum;
use crate::model::{Activation, Architecture, Network, Norm};
use crate::train::network::{FoundStart, Separation};
use crate::train::separator::thin_separator;
use crate::train::{Model, Setup};
use std::rc::Rc;

pub async fn found_start(setup: &Setup, goal: &Separation) -> Option<FoundStart> {
    let proved = async |own: Network| {
        let scaled = on_scaled_inputs(own, &setup.preparation.scaling);
        let certified = goal.ceiling * goal.merit(&setup.in_own_units(&scaled), &setup.data, 0.0).await;
        (certified > 0.0).then_some(FoundStart { weights: scaled.weights, certified })
    };
    let max_iterations = setup.model.max_iterations.filter(|&typed| typed > 1000);
    let plain = Model {
        neighbourhood: None,
        stopped_at: None,
        max_iterations,
        l1: None,
        l2: Some(0.0),
        ..setup.model.clone()
    };
    let run = Box::pin(chosen_run(plain, Rc::clone(&setup.points))).await;
    let network = run.setup.in_own_units(&run.scaled_at(usize::MAX).await);
    if let Some(start) = proved(network.clone()).await {
        return Some(start);
    }
    proved(carrying(&plane(setup).await?, network)?).await
}

/// For each class but the first of many, `[w0, w1, …]` of a score that is between −1 and 1 at every point. The first
/// class has the score 0. In the data's own units.
async fn plane(setup: &Setup) -> Option<Vec<Vec<f64>>> {
    let data = &setup.data;
    let scaling = Scaling::new(data, Scale::Robust).await;
    let found = thin_separator(data).await?;
    let mut scores: Vec<Vec<f64>> =
        found.chunks(data.features() + 1).map(|neuron| scaling.own_weights(neuron)).collect();
    if scores.len() > 1 {
        let first = scores.remove(0);
        scores.iter_mut().for_each(|score| add_scaled(score, -1.0, &first));
    }
    let values: Vec<f64> =
        scores.iter().flat_map(|score| data.iter().map(|(x, _)| weighted_sum(score, x))).collect();
    let largest = Norm::Max.of(&values);
    scores.iter_mut().flatten().for_each(|weight| *weight /= largest);
    Some(scores)
}

/// Lets the first neurons of each layer pass the scores on. An activation rises, so it keeps their order, and the
/// answers stay the plane's. The other neurons keep their weights, but are not listened to. `None` if a layer has
/// too few neurons.
fn carrying(scores: &[Vec<f64>], mut network: Network) -> Option<Network> {
    let Architecture { layers, activation, .. } = network.architecture.clone();
    // ReLU only rises above zero.
    let shift = f64::from(activation == Activation::Relu);
    for (l, layer) in layers.iter().enumerate() {
        let is_last = l + 1 == layers.len();
        let spare = layer.neurons.checked_sub(scores.len())?;
        if is_last {
            network.weights[layer.start..].fill(0.0);
        }
        for (i, score) in scores.iter().enumerate() {
            let neuron = if is_last { spare + i } else { i };
            let row = &mut network.weights[layer.row(neuron)];
            row.fill(0.0);
            let bias = if l == 0 {
                row[..score.len() - 1].copy_from_slice(&score[1..]);
                score[0]
            } else {
                row[i] = 1.0;
                -activation.value(shift)
            };
            network.weights[layer.bias(neuron)] = if is_last { bias } else { bias + shift };
        }
    }
    Some(network)
}

fn on_scaled_inputs(mut network: Network, scaling: &Scaling) -> Network {
    let first = network.architecture.layers[0];
    for neuron in 0..first.neurons {
        for (input, position) in first.row(neuron).enumerate() {
            network.weights[first.bias(neuron)] += network.weights[position] * scaling.means[input];
            network.weights[position] *= scaling.spreads[input];
        }
    }
    network
}

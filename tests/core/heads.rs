//! Every head's gradient, against the slope of a loss that is written out here.

use crate::support::*;
use neuron_lab::experiment::{ChainRule, WeightUpdate};
use neuron_lab::finish;
use neuron_lab::math::lanes::Lanes;
use neuron_lab::model::Network;
use neuron_lab::model::rules::back_propagation;
use proptest::prelude::*;
use serde_json::{Value, json};

type PointLoss = fn(&[f64], f64) -> f64;

fn logistic(y: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-y))
}

fn squared(y: &[f64], t: f64) -> f64 {
    0.5 * (t - y[0]) * (t - y[0])
}

fn sigmoid_squared(y: &[f64], class: f64) -> f64 {
    squared(&[logistic(y[0])], class.max(0.0))
}

fn cross_entropy(y: &[f64], class: f64) -> f64 {
    -libm::log(logistic(class * y[0]))
}

fn softmax(y: &[f64], class: f64) -> f64 {
    -libm::log(libm::exp(y[class as usize]) / y.iter().map(|&y| libm::exp(y)).sum::<f64>())
}

fn network_heads() -> Vec<(&'static str, Value, PointLoss)> {
    vec![
        ("two", json!({}), squared),
        ("two", json!({ "loss": "cross-entropy" }), cross_entropy),
        ("two", json!({ "output": "sigmoid" }), sigmoid_squared),
        ("two", json!({ "output": "sigmoid", "loss": "cross-entropy" }), cross_entropy),
        ("classes", json!({}), softmax),
        ("number", json!({}), squared),
    ]
}

fn rows(data: &Value) -> Vec<Vec<f64>> {
    serde_json::from_value(data["points"].clone()).unwrap()
}

fn total(network: &Network, weights: &[f64], rows: &[Vec<f64>], loss: PointLoss) -> f64 {
    let network = Network { weights: weights.to_vec(), ..network.clone() };
    rows.iter().map(|row| loss(network.forward(&row[..row.len() - 1]).scores(), row[row.len() - 1])).sum()
}

fn difference(old: &[f64], new: &[f64]) -> Vec<f64> {
    old.iter().zip(new).map(|(old, new)| old - new).collect()
}

#[test]
fn the_exponential_in_lanes_is_close_everywhere() {
    for step in 0..=6000 {
        let x = -(step as f32) / 100.0;
        let ratio = f64::from(Lanes::all(x).exp().values()[0]) / libm::exp(f64::from(x));
        assert_close(&[ratio], &[1.0], 3e-7);
    }
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn back_propagation_gives_the_slope_in_f64_and_f32(
        points in points(2..=4, 1..40),
        hidden in prop::collection::vec(1..6_usize, 0..4),
        activation in activation(),
        extras in extra_inputs(),
        seed in 0..1000_u32,
    ) {
        let one_step = json!({ "kind": "network", "hidden": hidden, "activation": activation, "extraInputs": extras, "seed": seed,
            "optimiser": "sgd", "learningRate": 1, "maxIterations": 1, "scale": false });
        for (task, head, loss) in network_heads() {
            let data = for_task(task, &points);
            let rows = rows(&data);
            let after = train(data, with(one_step.clone(), head));
            let before = finish(after.clone().at(0));
            let (run, shown) = before.model(0).unwrap();
            let network = shown_network(&before);
            let mean = |weights: &[f64]| total(&network, weights, &rows, loss) / rows.len() as f64;
            let expected = slopes(&network.weights, mean);

            assert_close(&[shown.loss], &[mean(&network.weights)], 1e-9);
            assert_close(&difference(&network.weights, &after.snapshots[0].weights), &expected, 1e-4);
            let plain = back_propagation(&network, &run.setup.spec.head, &run.setup.weighted_inputs(), 1.0 / rows.len() as f64);
            assert_close(&difference(&network.weights, &plain), &expected, 1e-5);

            let update = WeightUpdate::new(run, shown, 0).unwrap();
            assert_close(&[update.gradient, update.next.unwrap()], &[expected[0], network.weights[0] - expected[0]], 1e-5);
            let worked = ChainRule::new(run, shown, 0).unwrap();
            let own = slopes(&network.weights, |weights| total(&network, weights, &rows[..1], loss));
            assert_close(&worked.gradient[0][0][1..], &own[..network.architecture.inputs()], 1e-5);
        }
    }

    #[test]
    fn a_neurons_sums_are_the_downhill_slope_of_its_loss(points in points(1..=4, 2..9), start in prop::collection::vec(-2.0..2.0, 15)) {
        let neurons: [(&str, Value, PointLoss); 5] = [
            ("two", json!({ "kind": "adaline" }), squared),
            ("two", json!({ "kind": "sigmoid" }), sigmoid_squared),
            ("two", json!({ "kind": "sigmoid", "loss": "cross-entropy" }), cross_entropy),
            ("classes", json!({ "kind": "softmax" }), softmax),
            ("number", json!({ "kind": "linear" }), squared),
        ];
        for (task, model, loss) in neurons {
            let data = for_task(task, &points);
            let rows = rows(&data);
            let width = points[0].len();
            let weights = &start[..if task == "classes" { 3 * width } else { width }];
            let own_loss = |weights: &[f64]| -> f64 {
                let z = |neuron: &[f64], row: &[f64]| neuron[0] + neuron[1..].iter().zip(row).map(|(w, x)| w * x).sum::<f64>();
                rows.iter().map(|row| loss(&weights.chunks(width).map(|neuron| z(neuron, row)).collect::<Vec<_>>(), row[width - 1])).sum()
            };
            let session = train(data, with(model, json!({ "scale": false, "maxIterations": 0 })));
            let step = session.runs[0].setup.neuron_step(weights, 0.1, 0).unwrap();
            assert_close(&[step.loss], &[own_loss(weights)], 1e-9);
            assert_close(&step.sums, &slopes(weights, |weights| -own_loss(weights)), 1e-6);
        }
    }
}

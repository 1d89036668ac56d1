use neuron_lab::data::{Class, Dataset, Task};
use neuron_lab::math::{add_scaled, dot, length, random, uniform};
use neuron_lab::model::margin::margins;
use neuron_lab::model::{Neighbourhoods, Network, Norm};
use neuron_lab::{Experiment, Session, finish};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

pub fn reference(name: &str) -> String {
    std::fs::read_to_string(format!("tests/reference/{name}")).unwrap()
}

pub fn reference_json(name: &str) -> Value {
    serde_json::from_str(&reference(name)).unwrap()
}

pub fn dataset(name: &str) -> Vec<Vec<f64>> {
    let text = reference(&format!("datasets/{name}.csv"));
    text.lines().skip(1).map(|line| line.split(',').map(|cell| cell.parse().unwrap()).collect()).collect()
}

pub fn table(points: &[Vec<f64>]) -> Dataset {
    Dataset::from_rows(Task::Two, points[0].len() - 1, points.concat()).unwrap()
}

pub fn numbers(value: &Value) -> Vec<f64> {
    serde_json::from_value(value.clone()).unwrap()
}

pub fn experiment(data: Value, model: Value) -> Experiment {
    let data = if data.is_array() { json!({ "points": data }) } else { data };
    Experiment::parse(&json!({ "version": 1, "data": data, "models": [model] }).to_string()).unwrap()
}

pub fn train(data: Value, model: Value) -> Session {
    finish(experiment(data, model).train())
}

/// The note's settings.
pub fn as_in_note(kind: &str) -> Value {
    json!({ "kind": kind, "learningRate": 0.1, "tolerance": 1e-6, "maxIterations": 50000, "scale": false })
}

pub fn with(mut model: Value, changes: Value) -> Value {
    model.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    model
}

#[track_caller]
pub fn assert_close(actual: &[f64], expected: &[f64], tolerance: f64) {
    assert_eq!(actual.len(), expected.len());
    for (i, (a, b)) in actual.iter().zip(expected).enumerate() {
        assert!((a - b).abs() <= tolerance * b.abs().max(1.0), "number {i} is {a}, and should be {b}");
    }
}

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Points in [−1, 1]ⁿ whose classes alternate.
pub fn points(
    features: std::ops::RangeInclusive<usize>,
    count: std::ops::Range<usize>,
) -> impl Strategy<Value = Vec<Vec<f64>>> {
    features
        .prop_flat_map(move |features| {
            prop::collection::vec(prop::collection::vec(-1.0..1.0, features), count.clone())
        })
        .prop_map(|mut rows| {
            rows.iter_mut().zip([1.0, -1.0].into_iter().cycle()).for_each(|(row, class)| row.push(class));
            rows
        })
}

/// The same features with the targets of another task: three classes in turn, or a wavy number.
pub fn for_task(task: &str, points: &[Vec<f64>]) -> Value {
    let retargeted = |(i, row): (usize, &Vec<f64>)| {
        let target = match task {
            "classes" => (i % 3) as f64,
            "number" => 1.5 * libm::sin(3.0 * row[0] + i as f64),
            _ => row[row.len() - 1],
        };
        [&row[..row.len() - 1], &[target]].concat()
    };
    let points: Vec<Vec<f64>> = points.iter().enumerate().map(retargeted).collect();
    match task {
        "classes" => json!({ "task": task, "points": points, "names": { "classes": ["a", "b", "c"] } }),
        "number" => json!({ "task": task, "points": points }),
        _ => json!({ "points": points }),
    }
}

pub fn activation() -> impl Strategy<Value = &'static str> {
    prop::sample::select(vec!["tanh", "sigmoid", "relu", "softsign", "identity"])
}

pub fn extra_inputs() -> impl Strategy<Value = Vec<&'static str>> {
    prop::sample::subsequence(vec!["x1^2", "x2^2", "x1*x2", "sin x1", "sin x2"], 0..=5)
}

/// The slope of `f` along each weight, by central differences.
pub fn slopes(weights: &[f64], f: impl Fn(&[f64]) -> f64) -> Vec<f64> {
    let nudged = |i: usize, step: f64| {
        let mut weights = weights.to_vec();
        weights[i] += step;
        f(&weights)
    };
    (0..weights.len()).map(|i| (nudged(i, 1e-6) - nudged(i, -1e-6)) / 2e-6).collect()
}

/// The network that a session shows, in the data's own units.
pub fn shown_network(session: &Session) -> Network {
    let shown = &session.snapshots[0];
    Network { architecture: shown.scaled.architecture.clone(), weights: shown.weights.clone() }
}

/// The 1,797 handwritten digits.
pub fn digits() -> Vec<Vec<f64>> {
    let text = std::fs::read_to_string("www/engine/digits.csv").unwrap();
    text.lines().map(|line| line.split(',').map(|cell| cell.parse().unwrap()).collect()).collect()
}

/// A search of the tests' own, by projected gradient steps from the centre and from random places. Returns the lowest
/// lead of the own class that it meets.
pub fn lowest_lead(network: &Network, x: &[f64], class: Class, shapes: &Neighbourhoods, epsilon: f64) -> f64 {
    let axes = shapes.axes_of(class);
    let mut random = random(7, 0);
    let mut lowest = f64::INFINITY;
    for factors in margins(class, network.architecture.output_layer().neurons) {
        for start in [0.0, 3.0] {
            let mut u: Vec<f64> = x.iter().map(|_| start * uniform(&mut random)).collect();
            for step in 1..=25 {
                let excess = if shapes.norm == Norm::L2 { length(&u).max(1.0) } else { 1.0 };
                u.iter_mut().for_each(|u| *u = (*u / excess).clamp(-1.0, 1.0));
                let forward =
                    network.forward(&axes.place(x, &u.iter().map(|u| epsilon * u).collect::<Vec<_>>()));
                lowest = lowest.min(dot(&factors, forward.scores()));
                let uphill = shapes
                    .norm
                    .steepest(&axes.apply_transposed(&network.feature_gradient(&forward, &factors)));
                add_scaled(&mut u, -2.0 / f64::from(step), &uphill);
            }
        }
    }
    lowest
}

/// A preset of the digits, with the points that the page fetches for it.
pub fn with_digits(mut preset: Value) -> Value {
    let all = digits();
    let part = |is_test: bool| {
        json!((0..all.len()).filter(|row| (row % 5 == 4) == is_test).map(|row| &all[row]).collect::<Vec<_>>())
    };
    preset["data"] = with(preset["data"].take(), json!({ "points": part(false), "test": part(true) }));
    preset
}

//! Many classes, and a number as the target.

use crate::support::*;
use neuron_lab::experiment::Prediction;
use neuron_lab::math::{random, uniform};
use neuron_lab::train::{Notice, Outcome};
use neuron_lab::{Experiment, finish};
use proptest::prelude::*;
use serde_json::{Value, json};

fn number(points: impl serde::Serialize) -> Value {
    json!({ "task": "number", "points": points })
}

#[test]
fn every_reference_case_holds() {
    let cases = reference_json("more-tasks.json");
    assert_eq!(cases.as_object().unwrap().len(), 15);
    for (name, case) in cases.as_object().unwrap() {
        println!("{name}");
        let session = finish(Experiment::parse(&case["experiment"].to_string()).unwrap().train());
        let shown = &session.snapshots[0];
        let within = case["within"].as_f64().unwrap();
        let first =
            case["firstOutput"].as_f64().map_or_else(|| numbers(&case["firstOutput"]), |output| vec![output]);
        assert_close(&shown.weights, &numbers(&case["weights"]), within);
        assert_close(&[shown.loss], &[case["loss"].as_f64().unwrap()], within);
        assert_close(&shown.outputs[..first.len()], &first, within);
        for (key, expected) in case["metrics"].as_object().into_iter().flatten() {
            assert_close(
                &[json!(shown.metrics)[key].as_f64().unwrap()],
                &[expected.as_f64().unwrap()],
                within,
            );
        }
    }
}

#[test]
fn what_does_not_fit_the_task_is_refused_by_name() {
    let classes = json!({ "task": "classes", "points": [[0, 0, 0], [1, 1, 2]] });
    let two = json!({ "points": [[0, 1]] });
    let network = json!({ "kind": "network" });
    let cases = [
        (
            classes.clone(),
            json!({ "kind": "sigmoid" }),
            "models[0].kind is sigmoid, which does not go with data.task: classes. Use softmax",
        ),
        (two.clone(), json!({ "kind": "linear" }), "is linear, which does not go with"),
        (
            number([[0, 5]]),
            json!({ "kind": "softmax" }),
            "is softmax, which does not go with data.task: number. Use linear",
        ),
        (
            classes.clone(),
            json!({ "kind": "custom" }),
            "kind is custom, which does not go with data.task: classes",
        ),
        (classes.clone(), json!({ "kind": "softmax", "loss": "squared" }), "loss does not go with"),
        (classes.clone(), json!({ "kind": "softmax", "startWeights": [0, 0, 0] }), "needs 9"),
        (
            number([[0, 5]]),
            json!({ "kind": "network", "neighbourhood": {} }),
            "neighbourhood does not go with data.task: number",
        ),
        (
            number([[0, 5]]),
            json!({ "kind": "network", "classWeights": true }),
            "classWeights does not go with",
        ),
        (
            number([[0, 5]]),
            json!({ "kind": "linear", "degree": 13 }),
            "degree is 13, and must be from 1 to 12",
        ),
        (number([[0, 5]]), json!({ "kind": "linear", "degree": 0 }), "degree is 0"),
        (number([[1e50, 5.0]]), json!({ "kind": "linear", "degree": 12 }), "must be from 1 to"),
        (number([[0, 1, 5]]), json!({ "kind": "linear", "degree": 2 }), "degree does not go with"),
        (two, json!({ "kind": "adaline", "degree": 2 }), "degree does not go with kind: adaline"),
        (
            json!({ "task": "classes", "points": [[0, 20]] }),
            network.clone(),
            "ends in 20, but a class must be a whole number from 0 to 19",
        ),
        (json!({ "task": "classes", "points": [[0, 1.5]] }), network.clone(), "data.points[0] ends in 1.5"),
        (json!({ "task": "classes", "points": [[0, -1]] }), network.clone(), "ends in -1"),
        (
            with(classes.clone(), json!({ "names": { "classes": ["a", "b"] } })),
            network.clone(),
            "data.points[1] ends in 2",
        ),
        (
            with(classes, json!({ "names": { "positive": "a" } })),
            network.clone(),
            "data.names.positive does not go with",
        ),
        (json!({ "generate": { "pattern": "wave" } }), network, "data.generate.pattern does not go with"),
    ];
    for (data, model, expected) in cases {
        let document = json!({ "version": 1, "data": data, "models": [model] });
        let message = Experiment::parse(&document.to_string()).err().expect(expected).to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_tie_goes_to_the_first_class() {
    let data = json!({ "task": "classes", "points": [[0, 0], [1, 1], [2, 2]] });
    let session =
        train(data, json!({ "kind": "softmax", "startWeights": [0, 0, 5, 0, 5, 0], "maxIterations": 0 }));
    assert_eq!(Prediction::new(&session.runs[0], &session.snapshots[0], &[7.0]).answer, 1.0);
}

#[test]
fn defaults_learn_twenty_classes_and_a_spiral() {
    let mut random = random(1, 0);
    let mut near = |centre: usize| centre as f64 + 0.2 * uniform(&mut random);
    let points: Vec<[f64; 3]> = (0..200).map(|i| [near(i % 5), near(i % 20 / 5), (i % 20) as f64]).collect();
    let grid = json!({ "task": "classes", "points": points });
    let spiral = json!({ "task": "classes", "generate": { "pattern": "arms", "size": 150, "noise": 0.02 } });
    for (data, kind) in [(grid.clone(), "softmax"), (grid, "network"), (spiral, "network")] {
        let session = train(data, json!({ "kind": kind }));
        let shown = &session.snapshots[0];
        assert_eq!(shown.misclassified, 0, "{kind}");
        let classes = session.experiment.data().task().class_count();
        assert!(shown.outputs.chunks(classes).all(|own| (own.iter().sum::<f64>() - 1.0).abs() < 1e-12));
    }
}

#[test]
fn class_weights_make_the_classes_equally_likely() {
    // The feature says nothing, so the best probabilities are the classes' shares of the total weight.
    let data = json!({ "task": "classes", "points": [[0, 0], [0, 1], [0, 1], [0, 2], [0, 2], [0, 2], [0, 2], [0, 2]] });
    for kind in ["softmax", "network"] {
        let first = |weighted: bool| {
            train(data.clone(), json!({ "kind": kind, "classWeights": weighted })).snapshots[0].outputs[..3]
                .to_vec()
        };
        assert_close(&first(false), &[0.125, 0.25, 0.625], 2e-3);
        assert_close(&first(true), &[1.0 / 3.0; 3], 2e-3);
    }
}

#[test]
fn prices_in_millions_reach_least_squares() {
    // By hand: Sxy = 107,000,000 and Sxx = 4,000, round the means 100 and 2,900,000.
    let points = [[60.0, 1.9e6], [80.0, 2.3e6], [100.0, 2.85e6], [120.0, 3.45e6], [140.0, 4.0e6]];
    let report = train(number(points), json!({ "kind": "linear" })).report().models.remove(0);
    assert_close(&report.weights, &[225_000.0, 26_750.0], 1e-7);
    assert_eq!((report.outcome, report.notices, report.decorrelated), (Outcome::Converged, vec![], false));

    let network = train(number(points), json!({ "kind": "network", "hidden": [] }));
    assert_close(&network.snapshots[0].weights, &[26_750.0, 225_000.0], 2e-2);
    let last = network.runs[0].log.curve.last().unwrap();
    assert_close(&[last.loss], &[network.snapshots[0].loss], 1e-3);
}

#[test]
fn a_network_reports_in_the_targets_own_units() {
    let points: Vec<[f64; 2]> = (0..40).map(f64::from).map(|x| [x, 5e6 + 1e6 * libm::sin(x / 6.0)]).collect();
    let session = train(number(&points), json!({ "kind": "network" }));
    let shown = &session.snapshots[0];
    let outputs: Vec<f64> = points.iter().map(|point| shown_network(&session).output(&point[..1])).collect();
    assert_close(&shown.outputs, &outputs, 1e-9);
    assert!(shown.metrics.unwrap().r2.unwrap() > 0.99);
}

/// The reference solves the normal equations in exact fractions.
#[test]
fn degree_twelve_matches_exact_fractions() {
    for case in reference_json("polynomials.json").as_array().unwrap() {
        let session = train(number(&case["points"]), json!({ "kind": "linear", "degree": case["degree"] }));
        let report = session.report().models.remove(0);
        println!("{}", case["name"]);
        assert_eq!((report.outcome, report.notices), (Outcome::Converged, vec![]));
        assert_close(&session.snapshots[0].outputs, &numbers(&case["outputs"]), 1e-6);
        let ratios: Vec<f64> =
            report.weights.iter().zip(numbers(&case["weights"])).map(|(own, exact)| own / exact).collect();
        assert_close(&ratios, &vec![1.0; ratios.len()], 1e-4);

        // A rate of one's own crawls on the z-scores, and the page still knows the optimum.
        let crawling =
            json!({ "kind": "linear", "degree": case["degree"], "learningRate": 1e-4, "maxIterations": 100 });
        let crawled = train(number(&case["points"]), crawling).report().models.remove(0);
        assert_close(&[crawled.optimum.unwrap().0], &[report.loss], 1e-6);
        assert!(matches!(crawled.notices[..], [Notice::ShortOfOptimum { .. }]));
    }
}

#[test]
fn degenerate_numbers_end_quietly() {
    let cases = [
        json!([[1, 5]]),
        json!([[1, 5], [2, 5], [3, 5]]),
        json!([[1, 0], [2, 0]]),
        json!([[1, 2], [2, 3], [3, 9]]),
        json!([[1, 1e9], [2, 1_000_000_001.0], [3, 1_000_000_003.0]]),
    ];
    for points in cases {
        let session = train(number(&points), json!({ "kind": "linear", "degree": 12 }));
        let report = session.report().models.remove(0);
        assert_eq!((report.outcome, report.notices), (Outcome::Converged, vec![]), "{points}");
        assert!(report.metrics.unwrap().rmse < 1e-3, "{points}");
    }
    assert_eq!(
        train(number([[1, 5], [2, 5]]), json!({ "kind": "linear" })).snapshots[0].metrics.unwrap().r2,
        None
    );
}

proptest! {
    #![proptest_config(seeded(64))]

    /// At the least-squares optimum the errors are perpendicular to every column.
    #[test]
    fn the_linear_neuron_reaches_the_optimum_at_any_scale(
        points in points(2..=6, 9..300),
        power in -20..20,
        shift in -1e3..1e3,
        likeness in 0..8,
    ) {
        let size = libm::pow(10.0, f64::from(power));
        let gap = libm::pow(0.1, f64::from(likeness));
        let changed = |(i, row): (usize, &Vec<f64>)| {
            let target = size * (shift + row[0] + libm::sin(i as f64));
            [&[row[1] + gap * row[0]], &row[1..row.len() - 1], &[target]].concat()
        };
        let rows: Vec<Vec<f64>> = points.iter().enumerate().map(changed).collect();
        let session = train(number(&rows), json!({ "kind": "linear" }));
        prop_assert_eq!(session.runs[0].log.outcome, Outcome::Converged);
        let errors: Vec<f64> = rows.iter().zip(&session.snapshots[0].outputs).map(|(row, o)| (row[row.len() - 1] - o) / size).collect();
        prop_assert!(errors.iter().sum::<f64>().abs() < 1e-5);
        for column in 0..points[0].len() - 1 {
            prop_assert!(points.iter().zip(&errors).map(|(row, error)| row[column] * error).sum::<f64>().abs() < 1e-5);
        }
    }
}

#[test]
fn a_column_that_only_rounding_sets_apart_adds_nothing_to_the_fit() {
    let row = |i: i32| {
        [100_000.0 + 0.01 * f64::from(i), 0.01 * f64::from(i), libm::sin(f64::from(i)) + f64::from(i)]
    };
    let fit = |first: usize| {
        let points: Vec<Vec<f64>> = (0..30).map(|i| row(i)[first..].to_vec()).collect();
        train(json!({ "task": "number", "points": points }), json!({ "kind": "linear" })).snapshots[0].loss
    };
    assert_close(&[fit(0)], &[fit(1)], 1e-6);
}

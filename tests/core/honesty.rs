//! An evaluation cannot be fooled, and a threshold moves everything together.

use crate::support::*;
use neuron_lab::data::{Class, folds, hold_out};
use neuron_lab::experiment::Prediction;
use neuron_lab::math::{random, uniform};
use neuron_lab::study::{Roc, TestResult, evaluate};
use neuron_lab::{Experiment, finish};
use serde_json::{Value, json};

fn noise(count: usize) -> Vec<Vec<f64>> {
    let mut random = random(4, 0);
    (0..count).map(|i| (0..8).map(|_| uniform(&mut random)).chain([[1.0, -1.0][i % 2]]).collect()).collect()
}

fn evaluated(points: &[Vec<f64>], model: Value, evaluation: Value) -> TestResult {
    let document =
        json!({ "version": 1, "data": { "points": points }, "models": [model], "evaluation": evaluation });
    let experiment = Experiment::parse(&document.to_string()).unwrap();
    finish(evaluate(&experiment, &experiment.document().models[0])).unwrap()
}

#[test]
fn a_table_that_is_pasted_twice_is_no_easier() {
    let twice = [noise(100), noise(100)].concat();
    for split in folds(&table(&twice), 5, 1).into_iter().chain([hold_out(&table(&twice), 0.25, 1)]) {
        assert!(split.test.iter().all(|row| split.test.contains(&((row + 100) % 200))));
        assert!((40..=52).contains(&split.test.len()));
    }
    let result = evaluated(&twice, json!({ "kind": "network", "l2": 0 }), json!({}));
    assert!(result.classes.unwrap().scores.accuracy < 0.62);
}

#[test]
fn people_who_give_the_same_answers_are_not_held_out_together() {
    // One yes-or-no feature that is right four times in five.
    let points: Vec<Vec<f64>> = (0..100)
        .map(|i| vec![f64::from(i % 2), if (i % 2 == 1) != (i % 10 < 2) { 1.0 } else { -1.0 }])
        .collect();
    assert_eq!(
        evaluated(&points, json!({ "kind": "sigmoid" }), json!({})).classes.unwrap().scores.accuracy,
        0.8
    );
}

#[test]
fn the_baseline_is_never_below_chance() {
    for evaluation in [json!({}), json!({ "folds": 20 }), json!({ "method": "split" })] {
        assert_eq!(
            evaluated(&noise(24), json!({ "kind": "adaline" }), evaluation).classes.unwrap().baseline,
            0.5
        );
    }
}

#[test]
fn each_repeat_is_the_evaluation_with_the_next_seed() {
    let error = |evaluation: Value| evaluated(&noise(60), json!({ "kind": "adaline" }), evaluation).repeats;
    let one_by_one: Vec<f64> = (3..7).flat_map(|seed| error(json!({ "seed": seed }))).collect();
    assert_eq!(error(json!({ "seed": 3, "repeats": 4 })), one_by_one);
    assert!(one_by_one.iter().any(|&error| error != one_by_one[0]));
}

#[test]
fn the_roc_curve_is_scikit_learns() {
    for case in reference_json("roc.json")["cases"].as_array().unwrap() {
        let class = |t: f64| if t > 0.0 { Class::POSITIVE } else { Class::NEGATIVE };
        let scored: Vec<(f64, Class)> = numbers(&case["scores"])
            .into_iter()
            .zip(numbers(&case["classes"]).into_iter().map(class))
            .collect();
        let mut roc = Roc::new(&scored, false).unwrap();
        roc.curve.dedup();
        assert_close(&[roc.area], &[case["area"].as_f64().unwrap()], 1e-12);
        assert_close(&roc.curve.concat(), &numbers(&case["curve"]), 1e-12);
        assert_eq!(json!(Roc::confusion(&roc.positives, &roc.negatives, 0.5)), case["confusionFromHalf"]);
        assert!(roc.thresholds.contains(&0.0));
    }
}

#[test]
fn a_threshold_moves_the_answers_and_the_line_but_no_weight() {
    let points = json!([[1, 0, -1], [2, 0, -1], [3, 0, 1], [4, 0, 1]]);
    let by_hand = json!({ "kind": "adaline", "startWeights": [-2.5, 1, 1], "maxIterations": 0, "scale": false, "threshold": 1 });
    let session = train(points, by_hand);
    let report = &session.report().models[0];
    assert_eq!(
        (report.misclassified, report.line, &report.weights),
        (1, Some([-1.0, 3.5]), &vec![-2.5, 1.0, 1.0])
    );
    let answer = |x: f64| Prediction::new(&session.runs[0], &session.snapshots[0], &[x, 0.0]).answer;
    assert_eq!([answer(3.4), answer(3.5)], [-1.0, 1.0]);
}

#[test]
fn a_rule_on_a_few_answers_can_still_be_learnt() {
    let points: Vec<Vec<f64>> = (0..40)
        .map(|i| vec![f64::from(i % 2), f64::from(i / 2 % 2), if i % 4 == 3 { 1.0 } else { -1.0 }])
        .collect();
    assert_eq!(evaluated(&points, json!({ "kind": "sigmoid" }), json!({})).repeats, [0.0]);
}

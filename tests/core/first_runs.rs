//! Every model's first run can be shown before any other settings are tried.

use crate::support::*;
use neuron_lab::pace::Job;
use neuron_lab::{Experiment, Session, finish};
use serde_json::{Value, json};
use std::rc::Rc;

fn six() -> Vec<Vec<f64>> {
    dataset("seven")[..6].to_vec()
}

/// The z-scores leave one of these wrong, and robust scaling none.
fn beside_a_far_point(models: Value) -> Experiment {
    let points = [six(), vec![vec![700.0, -700.0, -1.0]]].concat();
    Experiment::parse(&json!({ "version": 2, "data": { "points": points }, "models": models }).to_string())
        .unwrap()
}

fn endless() -> Value {
    json!({ "kind": "sigmoid", "tolerance": 0, "maxIterations": 1_000_000 })
}

fn stopped_in_the_second_model(experiment: Experiment) -> Session {
    let mut job = Job::new(experiment.train());
    while job.progress() <= 0.5 {
        assert!(job.advance().is_none());
    }
    job.stop();
    job.advance_until(|| false).unwrap()
}

fn weights(session: &Session) -> Vec<Vec<f64>> {
    session.report().models.into_iter().map(|model| model.weights).collect()
}

#[test]
fn the_first_runs_are_the_plain_ones_and_the_trials_come_after_them_all() {
    let first =
        finish(beside_a_far_point(json!([{ "kind": "sigmoid" }, { "kind": "network" }])).first_runs(vec![]));
    let meanwhile = finish(first.meanwhile()).unwrap();
    let plain = json!([{ "kind": "sigmoid", "robust": false }, { "kind": "network", "robust": false }]);
    assert_eq!(weights(&meanwhile), weights(&finish(beside_a_far_point(plain).train())));
    assert!(meanwhile.report().models[0].misclassified > 0);
    assert!(finish(first.finished()).report().models.iter().all(|model| model.misclassified == 0));
}

#[test]
fn nothing_is_shown_meanwhile_where_nothing_is_tried() {
    for kind in ["perceptron", "adaline", "sigmoid", "network"] {
        let first = finish(experiment(json!(six()), json!({ "kind": kind })).first_runs(vec![]));
        assert!(finish(first.meanwhile()).is_none(), "{kind}");
    }
}

#[test]
fn equal_models_share_a_run_with_each_other_and_with_an_earlier_one() {
    let models =
        json!([{ "kind": "sigmoid" }, { "kind": "perceptron" }, { "kind": "sigmoid", "threshold": 0.7 }]);
    let runs = finish(beside_a_far_point(models).train()).runs;
    assert!(Rc::ptr_eq(&runs[0], &runs[2]));
    let next = beside_a_far_point(json!([{ "kind": "adaline" }, { "kind": "sigmoid" }]));
    assert!(Rc::ptr_eq(&finish(next.retrain(runs.clone())).runs[1], &runs[0]));
}

#[test]
fn a_stop_in_a_later_model_leaves_a_finished_one_whole() {
    let certified = json!({ "kind": "network", "maxIterations": 50, "neighbourhood": { "epsilon": 0.05 } });
    let document = json!({ "version": 2, "data": { "points": six() }, "models": [certified, endless()] });
    let stopped =
        stopped_in_the_second_model(Experiment::parse(&document.to_string()).unwrap()).report().models;
    let alone = train(json!(six()), certified).report().models;
    assert_eq!(json!(stopped[0]), json!(alone[0]));
    assert!(stopped[1].stopped_at.is_some());
}

#[test]
fn a_stop_before_the_trials_for_advice_is_repeated_by_its_link() {
    let on_xor = |models: Value| {
        let document = json!({ "version": 2, "data": { "points": dataset("xor") }, "models": models });
        Experiment::parse(&document.to_string()).unwrap()
    };
    let stuck = json!({ "kind": "network", "hidden": [4], "startWeights": 0 });
    assert!(finish(on_xor(json!([stuck])).train()).runs[0].advice.is_some());

    let stopped = stopped_in_the_second_model(on_xor(json!([stuck, endless()]))).report().models.remove(0);
    assert_eq!(stopped.stopped_at, Some(stopped.iterations));
    let again = finish(on_xor(json!([with(stuck, json!({ "stoppedAt": stopped.stopped_at }))])).train());
    assert_eq!(json!(again.report().models[0]), json!(stopped));
}

#[test]
fn what_was_chosen_before_a_move_is_shown_during_the_next_trials() {
    let earlier = finish(beside_a_far_point(json!([{ "kind": "sigmoid" }])).train()).runs;
    let moved = json!([six(), vec![vec![800.0, -700.0, -1.0]]].concat());
    let first = finish(experiment(moved.clone(), json!({ "kind": "sigmoid" })).first_runs(earlier));
    let robust = train(moved, json!({ "kind": "sigmoid", "robust": true }));
    assert_eq!(weights(&finish(first.meanwhile()).unwrap()), weights(&robust));
}

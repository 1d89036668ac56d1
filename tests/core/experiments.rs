use crate::support::*;
use neuron_lab::data::Class;
use neuron_lab::experiment::Problem;
use neuron_lab::{Experiment, finish};
use serde_json::{Value, json};
use std::rc::Rc;

fn refusal(changes: Value) -> String {
    let good = json!({ "version": 1, "data": { "points": [[0, 0, 1], [1, 1, -1]] }, "models": [] });
    Experiment::parse(&with(good, changes).to_string()).err().expect("it should be refused").to_string()
}

#[test]
fn a_bad_model_is_refused_by_name() {
    let cases = [
        (json!({ "kind": "adaline", "learningrate": 1 }), "unknown key models[0].learningrate"),
        (
            json!({ "kind": "network", "neighbourhood": { "eps": 1 } }),
            "unknown key models[0].neighbourhood.eps",
        ),
        (json!({}), "models[0].kind is missing"),
        (json!({ "kind": "madaline" }), "madaline"),
        (json!({ "kind": "adaline", "learningRate": 0 }), "learningRate is 0"),
        (json!({ "kind": "adaline", "learningRate": "NaN" }), "models[0].learningRate"),
        (json!({ "kind": "adaline", "tolerance": -1 }), "tolerance is -1"),
        (json!({ "kind": "adaline", "maxIterations": 10_000_001 }), "maxIterations is 10000001"),
        (json!({ "kind": "adaline", "maxIterations": 1.5 }), "models[0].maxIterations"),
        (json!({ "kind": "adaline", "startWeights": [1, 2] }), "startWeights has 2 entries, and needs 3"),
        (json!({ "kind": "adaline", "hidden": [2] }), "hidden does not go with kind: adaline"),
        (json!({ "kind": "perceptron", "loss": "cross-entropy" }), "loss does not go with kind: perceptron"),
        (json!({ "kind": "network", "hidden": [65] }), "hidden is 65"),
        (json!({ "kind": "network", "hidden": [0] }), "hidden is 0"),
        (json!({ "kind": "network", "hidden": vec![1; 7] }), "the limit is 6"),
        (json!({ "kind": "network", "batchSize": 0 }), "batchSize is 0"),
        (json!({ "kind": "network", "neighbourhood": { "epsilon": "big" } }), "a number or \"max\""),
        (
            json!({ "kind": "network", "neighbourhood": { "shape": "box", "semiAxes": [1, 0] } }),
            "semiAxes is 0",
        ),
        (
            json!({ "kind": "network", "neighbourhood": { "semiAxes": [1, 2] } }),
            "does not go with shape: ball",
        ),
    ];
    for (model, expected) in cases {
        let message = refusal(json!({ "models": [model] }));
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn bad_data_is_refused_by_name() {
    let cases = [
        (json!({ "points": [[0, 0, 1], [1, -1]] }), "data.points[1] has 2 entries, and needs 3"),
        (json!({ "points": [[0, 0, 0]] }), "data.points[0] ends in 0"),
        (json!({ "points": [[1]] }), "data.points[0] has 1 entries"),
        (json!({ "points": [[1e200, 1]] }), "data.points[0][0]"),
        (json!({ "points": [vec![1; 1026]] }), "1025 features, and the limit is 1024"),
        (
            json!({ "points": [vec![1; 6]], "image": { "width": 2, "height": 2, "max": 1 } }),
            "4 pixels, but the points have 5",
        ),
        (json!({ "points": vec![[1, 1]; 100_001] }), "the limit is 100000"),
        (json!({ "points": [[0, 0, 1]], "test": [[0, 1]] }), "data.test[0]"),
        (json!({ "generate": { "pattern": "moons", "size": 1_000_000_000 } }), "data.generate.size"),
        (json!({}), "data.points is missing"),
    ];
    for (data, expected) in cases {
        let message = refusal(json!({ "data": data }));
        assert!(message.contains(expected), "{message}");
    }
    assert!(refusal(json!({ "view": { "axes": [0, 2] } })).contains("view.axes is 2"));
}

#[test]
fn a_newer_or_broken_document_says_so() {
    assert_eq!(
        Experiment::parse(r#"{ "novelty": 1, "version": 3 }"#).err(),
        Some(Problem::Version { version: 3.0 })
    );
    assert!(matches!(Experiment::parse(r#"{ "version": 1, "data": {"#).err(), Some(Problem::NotJson { .. })));
}

#[test]
fn only_changed_models_are_trained_again() {
    let first = train(json!(dataset("seven")), as_in_note("sigmoid"));
    let reuses = |data: Value, model: Value| {
        Rc::ptr_eq(&finish(experiment(data, model).retrain(first.runs.clone())).runs[0], &first.runs[0])
    };
    assert!(reuses(json!(dataset("seven")), with(as_in_note("sigmoid"), json!({ "label": "mine" }))));
    assert!(!reuses(json!(dataset("seven")), with(as_in_note("sigmoid"), json!({ "learningRate": 0.2 }))));
    assert!(!reuses(json!(dataset("xor")), as_in_note("sigmoid")));
}

#[test]
fn generated_data_depends_on_its_seed_alone() {
    let rare = |seed: u32| {
        Rc::clone(
            experiment(
                json!({ "generate": { "pattern": "rare", "size": 200, "noise": 0.1, "seed": seed } }),
                json!({ "kind": "adaline" }),
            )
            .data(),
        )
    };
    assert_eq!((rare(1).count(Class::POSITIVE), rare(1).count(Class::NEGATIVE)), (10, 190));
    assert_eq!(rare(1), rare(1));
    assert_ne!(rare(1), rare(2));
}

#[test]
fn fifty_thousand_iterations_are_a_limit_in_version_1_and_a_wish_in_version_2() {
    let trained = |version: u32, more: serde_json::Value| {
        let model = with(json!({ "kind": "adaline", "maxIterations": 50_000 }), more);
        let document =
            json!({ "version": version, "data": { "points": dataset("seven") }, "models": [model] });
        let session = neuron_lab::finish(Experiment::parse(&document.to_string()).unwrap().train());
        (session.iterations(), json!(session.experiment.document().models[0].tolerance))
    };
    let by_default = train(json!(dataset("seven")), json!({ "kind": "adaline" })).iterations();
    assert!(by_default < 1000);
    assert_eq!(trained(1, json!({})), (by_default, json!("auto")));
    assert_eq!(trained(1, json!({ "tolerance": 0 })), (50_000, json!(0.0)));
    assert_eq!(trained(2, json!({})), (50_000, json!(null)));
    for version in [1, 2] {
        assert_eq!(trained(version, json!({ "tolerance": "auto", "maxIterations": 2000 })).0, by_default);
    }
}

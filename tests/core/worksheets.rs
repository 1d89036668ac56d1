//! Back-propagation as schoolbooks do it, and the marking of a step by hand.

use crate::support::*;
use neuron_lab::experiment::{Exercise, Marking, Slip, Weight};
use neuron_lab::train::Outcome;
use neuron_lab::{Session, finish};
use serde_json::{Value, json};

fn schoolbook(changes: Value) -> Value {
    let usual = json!({ "kind": "network", "activation": "sigmoid", "output": "sigmoid", "reduction": "sum", "optimiser": "sgd", "scale": false });
    with(usual, changes)
}

fn at_start(data: Value, model: Value) -> Session {
    finish(train(data, with(model, json!({ "maxIterations": 1, "scale": false }))).at(0))
}

fn mark(session: &Session, answer: &[f64]) -> Marking {
    Marking::new(&session.runs[0], &session.snapshots[0], answer)
}

#[test]
fn a_worksheets_network_keeps_every_digit() {
    for (name, case) in reference_json("more-tasks.json").as_object().unwrap() {
        if name.starts_with("network") {
            let session = train(case["experiment"]["data"].clone(), case["experiment"]["models"][0].clone());
            assert_close(&session.snapshots[0].weights, &numbers(&case["weights"]), 1e-12);
        }
    }
}

#[test]
fn the_kernel_sums_as_the_plain_rule_does() {
    // Too many points for a worksheet, so the kernel trains this, and without a hidden layer it is the sigmoid neuron.
    let data = json!({ "generate": { "pattern": "moons", "size": 300, "noise": 0.1 } });
    for loss in ["squared", "cross-entropy"] {
        let settings = json!({ "loss": loss, "learningRate": 0.005, "startWeights": 0, "maxIterations": 50, "tolerance": 0, "scale": false });
        let network = train(data.clone(), schoolbook(with(settings.clone(), json!({ "hidden": [] }))));
        let neuron = train(data.clone(), with(settings, json!({ "kind": "sigmoid" })));
        assert_close(&network.snapshots[0].scaled.neurons(), &neuron.snapshots[0].weights, 1e-4);
        assert_close(&network.snapshots[0].outputs, &neuron.snapshots[0].outputs, 1e-4);
        assert_close(&[network.runs[0].log.curve.last().unwrap().loss], &[neuron.snapshots[0].loss], 1e-4);
    }
}

#[test]
fn one_choice_sets_up_the_convention_and_its_default_rate_is_safe() {
    for task in ["two", "classes", "number"] {
        for (name, hidden) in [("xor", json!([2])), ("seven", json!([4, 4])), ("moons", json!([16]))] {
            let given = experiment(
                for_task(task, &dataset(name)),
                json!({ "kind": "network", "hidden": hidden, "l2": 0.1, "learningRate": 9 }),
            );
            let model = given.document().models[0].as_in_schoolbooks(given.data().task());
            assert!(
                given.spec(&model).is_schoolbook()
                    && !given.spec(&given.document().models[0]).is_schoolbook()
            );
            let session = train(for_task(task, &dataset(name)), json!(model));
            let log = &session.runs[0].log;
            assert_eq!(log.outcome, Outcome::Limit);
            assert!(log.curve.windows(2).all(|pair| pair[1].loss <= pair[0].loss * 1.0001), "{task} {name}");
        }
    }
}

#[test]
fn every_weight_has_its_place() {
    let session = at_start(
        json!([[1, 2, 1]]),
        schoolbook(json!({ "hidden": [2], "startWeights": [1, 2, 3, 4, 5, 6, 7, 8, 9] })),
    );
    let weights = Weight::all(&session.runs[0], &session.snapshots[0]);
    let places: Vec<(usize, usize, usize, f64)> =
        weights.iter().map(|own| (own.layer, own.neuron, own.input, own.start)).collect();
    let first_layer =
        [(0, 0, 0, 5.0), (0, 0, 1, 1.0), (0, 0, 2, 2.0), (0, 1, 0, 6.0), (0, 1, 1, 3.0), (0, 1, 2, 4.0)];
    assert_eq!(places, [&first_layer[..], &[(1, 0, 0, 9.0), (1, 0, 1, 7.0), (1, 0, 2, 8.0)]].concat());
}

#[test]
fn a_networks_slips_are_recognised() {
    // With x = 2, t = 0 and η = 1: a = σ(0) = ½, o = σ(0) = ½, ∂L/∂y = ½·¼ = ⅛ and ∂L/∂z = ¼·2·⅛ = 1/16.
    let session = at_start(
        json!([[2, -1]]),
        schoolbook(json!({ "hidden": [1], "startWeights": [0, 0, 2, -1], "learningRate": 1 })),
    );
    assert_eq!(
        mark(&session, &[-0.0625, -0.125, -1.125, 1.9375]),
        Marking { right: vec![true; 4], slip: None }
    );
    let slips = [
        (Slip::WrongSign, [0.0625, 0.125, -0.875, 2.0625]),
        (Slip::ForgotSlope, [-0.25, -0.5, -1.5, 1.75]),
        (Slip::ForgotHiddenSlope, [-0.25, -0.5, -1.125, 1.9375]),
        (Slip::UsedNewWeights, [-0.060547, -0.121094, -1.125, 1.9375]),
        (Slip::MinusOneForZero, [-0.1875, -0.375, -1.375, 1.8125]),
        (Slip::ForgotHalf, [-0.125, -0.25, -1.25, 1.875]),
    ];
    for (slip, answer) in slips {
        assert_eq!(mark(&session, &answer).slip, Some(slip));
    }
    let partly = mark(&session, &[f64::NAN, f64::NAN, -0.875, 1.9375]);
    assert_eq!(partly, Marking { right: vec![false, false, false, true], slip: Some(Slip::WrongSign) });
}

#[test]
fn softmax_slips_are_recognised() {
    // From zero every o is ⅓, so with η = 0.3 class j's slope becomes 0.3·(its own x − 7/3).
    let data = json!({ "task": "classes", "points": [[1, 0], [2, 1], [4, 2]] });
    let session = at_start(data, json!({ "kind": "softmax", "learningRate": 0.3 }));
    assert_eq!(mark(&session, &[0.0, -0.4, 0.0, -0.1, 0.0, 0.5]).right, [true; 6]);
    assert_eq!(mark(&session, &[-0.6, -1.8, -0.6, -1.5, -0.6, -0.9]).slip, Some(Slip::ForgotToDivide));
    assert_eq!(
        mark(&session, &[-0.15, -0.75, -0.15, -0.45, -0.15, 0.15]).slip,
        Some(Slip::SigmoidForSoftmax)
    );
    assert_eq!(mark(&session, &[0.2, 0.2, 0.2, 0.4, 0.2, 0.8]).slip, Some(Slip::OwnClassOnly));
}

#[test]
fn a_step_with_a_typed_loss_is_marked() {
    // From zero both points fall short of the hinge, and Σt·(1, x) = (0, −1, 2).
    let hinge = json!({ "kind": "custom", "loss": "max(0, 1 - tz)", "learningRate": 0.5 });
    let session = at_start(json!([[1, 2, 1], [2, 0, -1]]), hinge);
    assert_eq!(mark(&session, &[0.0, -0.5, 1.0]).right, [true; 3]);
    assert_eq!(mark(&session, &[0.0, 0.5, -1.0]).slip, Some(Slip::WrongSign));
}

#[test]
fn regression_slips_are_recognised() {
    // From zero, Σt = 10 and Σt·x = 23.
    let data = json!({ "task": "number", "points": [[1, 2], [2, 3], [3, 5]] });
    let session = at_start(data.clone(), json!({ "kind": "linear", "learningRate": 0.1 }));
    assert_eq!(mark(&session, &[1.0, 2.3]).right, [true; 2]);
    let slips = [
        (Slip::MeanForSum, [0.333, 0.767]),
        (Slip::ForgotHalf, [2.0, 4.6]),
        (Slip::ForgotInput, [1.0, 1.0]),
        (Slip::FirstPointOnly, [0.2, 0.2]),
    ];
    for (slip, answer) in slips {
        assert_eq!(mark(&session, &answer).slip, Some(slip));
    }
    let by_mean = json!({ "kind": "network", "hidden": [], "optimiser": "sgd", "startWeights": 0, "learningRate": 0.1 });
    assert_eq!(mark(&at_start(data, by_mean), &[1.0, 2.3]).slip, Some(Slip::SumForMean));
}

#[test]
fn a_step_that_cannot_be_done_by_hand_is_not_asked_for() {
    let exercise = |name: &str, model: Value| {
        let session = at_start(json!(dataset(name)), model);
        Exercise::new(&session.runs[0], &session.snapshots[0])
    };
    assert!(matches!(exercise("xor", schoolbook(json!({ "hidden": [2] }))), Exercise::Ready { .. }));
    assert!(matches!(exercise("xor", json!({ "kind": "network", "hidden": [2] })), Exercise::NotPlain));
    assert!(matches!(exercise("moons", schoolbook(json!({ "hidden": [2] }))), Exercise::TooLarge { .. }));
}

#[test]
fn a_hidden_weight_that_is_copied_is_wrong_although_it_hardly_changes() {
    let start = [0.15, 0.2, 0.25, 0.3, 0.35, 0.35, 0.4, 0.45, 0.6];
    let model = schoolbook(json!({ "hidden": [2], "startWeights": start, "learningRate": 0.5 }));
    let session = at_start(json!({ "points": [[0.05, 0.1, -1]] }), model);
    // By hand, 0.2 becomes 0.19932.
    assert!(!mark(&session, &[f64::NAN, f64::NAN, 0.2]).right[2]);
    assert!(mark(&session, &[f64::NAN, f64::NAN, 0.1993]).right[2]);
    assert_eq!(mark(&at_start(json!({ "points": [] }), json!({ "kind": "adaline" })), &[1.0]).slip, None);
}

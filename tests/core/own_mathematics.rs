//! Training with typed losses and functions, batches and momentum, and the paper's method by hand.

use crate::describing::worked_lines;
use crate::drawing::draw;
use crate::english::English;
use crate::support::*;
use neuron_lab::describe::{Describer, WeightPlace};
use neuron_lab::edit::Moved;
use neuron_lab::experiment::View;
use neuron_lab::scene::Plot;
use neuron_lab::train::Outcome;
use neuron_lab::{Experiment, Session, finish};
use serde_json::{Value, json};

fn trained(data: Value, models: Value) -> Session {
    finish(
        Experiment::parse(&json!({ "version": 2, "data": data, "models": models }).to_string())
            .unwrap()
            .train(),
    )
}

fn seven_points() -> Value {
    reference_json("formulas.json")["ADALINE, typed"]["experiment"]["data"].take()
}

fn lines(session: &Session, view: &View) -> Vec<String> {
    worked_lines(&json!(
        Describer::new(&English, session, view)
            .arithmetic(WeightPlace { input: 1, ..WeightPlace::default() })
    ))
}

#[track_caller]
fn assert_worked(lines: &[String], ends: &[&str]) {
    for end in ends {
        assert!(lines.iter().any(|line| line.ends_with(end)), "{end} is not in {lines:#?}");
    }
}

#[test]
fn every_reference_case_holds() {
    for (name, case) in reference_json("formulas.json").as_object().unwrap() {
        println!("{name}");
        let session = finish(Experiment::parse(&case["experiment"].to_string()).unwrap().train());
        let (shown, within) = (&session.snapshots[0], case["within"].as_f64().unwrap());
        assert_close(&shown.weights, &numbers(&case["weights"]), within);
        assert_close(&[shown.loss], &[case["loss"].as_f64().unwrap()], within);
    }
}

/// The least losses are SciPy's: by linear programming where the loss is piecewise linear, and else by BFGS.
#[test]
fn defaults_reach_the_minimum_of_a_convex_loss() {
    let mut missed = Vec::new();
    for case in reference_json("least-losses.json").as_array().unwrap() {
        for (loss, least) in case["least"].as_object().unwrap() {
            let session = trained(case["data"].clone(), json!([{ "kind": "custom", "loss": loss }]));
            let (found, least) = (session.snapshots[0].loss, least.as_f64().unwrap());
            if (found - least).abs() > 1e-3 * least.max(1.0) {
                missed.push(format!("{loss} on {}: {found} for {least}", case["name"]));
            }
        }
    }
    assert!(missed.is_empty(), "{missed:#?}");
}

#[test]
fn only_the_hinge_cures_the_far_point() {
    let huber = "if(|t - z| <= 1, (t - z)^2 / 2, |t - z| - 1/2)";
    for (loss, wrong) in [("(t - z)^2 / 2", 1), (huber, 1), ("|t - z|", 3), ("max(0, 1 - tz)", 0)] {
        let session = trained(seven_points(), json!([{ "kind": "custom", "loss": loss }]));
        assert_eq!(session.snapshots[0].misclassified, wrong, "{loss}");
    }
}

#[test]
fn a_run_stops_where_its_formula_is_undefined() {
    let told = |session: &Session| {
        draw(session, Plot::Landscape { reading: None }, json!({}));
        draw(session, Plot::Loss, json!({}));
        Describer::new(&English, session, &View::default()).readout(&Moved::default()).notices.join(" ")
    };
    // From 1, a step of 4·0.5 leads to −1.
    let root = trained(
        json!({ "function": "√x" }),
        json!([{ "kind": "descent", "startWeights": [1], "learningRate": 4 }]),
    );
    assert!(told(&root).contains("undefined at x = −1"), "{}", told(&root));
    let logarithm = trained(seven_points(), json!([{ "kind": "custom", "loss": "ln(t + z)" }]));
    assert!(told(&logarithm).contains("point 4, where t = −1 and z = 0"), "{}", told(&logarithm));
    draw(&logarithm, Plot::PointLoss, json!({}));
}

#[test]
fn a_step_down_a_parabola_is_worked_and_listed() {
    let model = json!([{ "kind": "descent", "startWeights": [5], "learningRate": 0.2 }]);
    let session = finish(trained(json!({ "function": "x^2 - 4x + 5" }), model).at(0));
    assert_worked(&lines(&session, &View::default()), &["2·5 − 4 = 6", "5 − 0.2 · 6 = 3.8"]);
    let table = Describer::new(&English, &finish(session.at(2)), &View::default()).steps_table().unwrap();
    assert_eq!(
        table.rows,
        [["0", "5", "10", "6"], ["1", "3.8", "4.24", "3.6"], ["2", "3.08", "2.1664", "2.16"]]
    );
}

#[test]
fn bouncing_between_equal_heights_is_not_convergence() {
    for (function, start) in [("x^2 - 4x + 5", 5.0), ("|x|", 0.5)] {
        let session = trained(
            json!({ "function": function }),
            json!([{ "kind": "descent", "startWeights": [start], "learningRate": 1 }]),
        );
        assert_eq!(session.runs[0].log.outcome, Outcome::Limit, "{function}");
    }
}

#[test]
fn a_loss_without_a_bottom_or_a_slope_is_told_apart_from_a_large_rate() {
    let told = |data: Value, model: Value| {
        let session = trained(data, json!([model]));
        Describer::new(&English, &session, &View::default()).readout(&Moved::default()).notices.join(" ")
    };
    let typed = |loss: &str| told(seven_points(), json!({ "kind": "custom", "loss": loss }));
    let descent = |f: &str| told(json!({ "function": f }), json!({ "kind": "descent", "learningRate": 2 }));
    assert!(typed("t - o").contains("no bottom") && descent("-x^2").contains("no bottom"));
    assert!(descent("x^2").contains("smaller learning rate"));
    assert!(typed("max(0, -tz)").contains("slope is 0 at the start"));
}

#[test]
fn a_networks_momentum_is_that_of_a_neuron() {
    let data = json!({ "task": "number", "points": [[1, 2], [2, 3], [4, 3]] });
    let settings = json!({ "optimiser": "momentum", "momentum": 0.5, "learningRate": 0.01, "maxIterations": 2, "scale": false });
    let network =
        json!({ "kind": "network", "hidden": [], "reduction": "sum", "l2": 0, "startWeights": [0, 0] });
    let session =
        trained(data, json!([with(json!({ "kind": "linear" }), settings.clone()), with(network, settings)]));
    // g = (−8, −20), and then (−6.36, −15.24). So v = (−10.36, −25.24).
    assert_close(&session.snapshots[0].weights, &[0.1836, 0.4524], 1e-12);
    assert_close(&session.snapshots[1].weights, &[0.4524, 0.1836], 1e-6);
}

#[test]
fn models_are_named_by_what_differs() {
    let models =
        json!([{ "kind": "adaline", "batchSize": 1 }, { "kind": "adaline", "optimiser": "momentum" }]);
    let session = trained(seven_points(), models);
    let names = Describer::new(&English, &session, &View::default()).naming().models;
    assert!(names[0].contains("batch of 1") && names[1].contains("β = 0.9"), "{names:?}");
}

#[test]
fn the_papers_step_is_that_of_a_calculator() {
    let model = json!({ "kind": "network", "hidden": [], "scale": false, "startWeights": [3, 4, -1], "optimiser": "sgd",
        "reduction": "sum", "learningRate": 0.1, "maxIterations": 1, "neighbourhood": { "method": "paper", "epsilon": 0.5, "delta": 0.1 } });
    let session = trained(json!({ "points": [[1, 0, 1], [-1, -1, -1]] }), json!([model]));
    // y = 2 and ρ = 5, so √H = 0.1 − 2 + 2.5 = 0.6. ∂H/∂w₁ = 2·0.6·(0.5·3/5 − 1) = −0.84. The other point passes.
    assert_close(&session.snapshots[0].weights, &[3.084, 3.952, -0.88], 1e-6);
    let worked = lines(&finish(session.at(0)), &View { point: Some(0), ..View::default() });
    assert_worked(&worked, &["√(3² + 4²) = 5", "0.5 · 5 = 2.5", "² = 0.36", "= −0.84", "= 3.084"]);
}

#[test]
fn the_papers_search_multiplies_by_k_and_halves() {
    let neighbourhood = json!({ "method": "paper", "factor": 1.5 });
    let session = trained(
        seven_points(),
        json!([{ "kind": "network", "hidden": [2], "maxIterations": 300, "neighbourhood": neighbourhood }]),
    );
    let report = json!(session.report())["models"][0].take();
    let rounds = report["rounds"].as_array().unwrap();
    let size = |round: &Value| round["epsilon"].as_f64().unwrap();
    assert!(rounds.iter().any(|round| round["passed"] == false));
    for pair in rounds.windows(2) {
        assert_close(
            &[size(&pair[1]) / size(&pair[0])],
            &[if pair[0]["passed"] == true { 1.5 } else { 0.5 }],
            1e-9,
        );
    }
    let largest = rounds.iter().filter(|round| round["passed"] == true).map(size).fold(0.0, f64::max);
    assert_eq!(report["epsilon"]["shown"], largest);
}

#[test]
fn arithmetic_says_how_the_rate_was_chosen() {
    for (loss, said) in [("(t - z)^2", "lowers E by at least"), ("abs(t - z)", "has a kink")] {
        let session = trained(seven_points(), json!([{ "kind": "custom", "loss": loss }]));
        let view = View { iteration: Some(0), ..View::default() };
        let shown = json!(Describer::new(&English, &session, &view).arithmetic(WeightPlace::default()));
        assert!(shown.to_string().contains(said), "{shown}");
    }
}

//! Neighbourhoods with many features and many classes.

use crate::support::*;
use neuron_lab::data::{Dataset, Scaling, Task};
use neuron_lab::math::{median, random, uniform};
use neuron_lab::train::Notice;
use neuron_lab::train::network::Technique;
use neuron_lab::{Session, finish};
use serde_json::{Value, json};

fn z_scores(rows: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    let features = rows[0].len() - 1;
    let scaling = Scaling::z_score(&Dataset::from_rows(Task::Number, features, rows.concat()).unwrap());
    rows.iter().map(|row| [scaling.apply(&row[..features]), vec![row[features]]].concat()).collect()
}

fn against_the_rest(class: f64, mut rows: Vec<Vec<f64>>) -> Value {
    for target in rows.iter_mut().filter_map(|row| row.last_mut()) {
        *target = if *target == class { 1.0 } else { -1.0 };
    }
    json!(rows)
}

fn largest(data: &Value, settings: Value, neighbourhood: Value) -> Session {
    train(data.clone(), with(json!({ "kind": "network", "neighbourhood": neighbourhood }), settings))
}

/// Certified ÷ ceiling. Also tries to refute the certificate.
fn share_of_ceiling(session: &Session) -> f64 {
    let margin = session.snapshots[0].margin.as_ref().unwrap();
    let shapes = &session.runs[0].separation().unwrap().shapes;
    let network = shown_network(session);
    let data = session.experiment.data();
    let row = margin.refuted_by.as_ref().map_or(0, |found| found.row);
    assert!(lowest_lead(&network, data.x(row), data.class(row), shapes, margin.certified) > 0.0);
    assert_eq!(session.snapshots[0].misclassified, 0);
    assert_eq!(session.runs[0].log.notices, []);
    margin.certified / margin.ceiling
}

#[track_caller]
fn assert_reaches(name: &str, data: &Value, floors: [f64; 2]) {
    for (shape, floor) in ["ball", "box"].into_iter().zip(floors) {
        let reached = |seed| {
            share_of_ceiling(&largest(
                data,
                json!({ "hidden": [16], "seed": seed }),
                json!({ "shape": shape }),
            ))
        };
        let shares = [1, 2, 3, 4, 5].map(reached);
        println!("{shape} {name}: {:.3} of {shares:.3?}", median(shares.into()));
        assert!(median(shares.into()) >= floor, "{shape} on {name}: {shares:?}");
    }
}

#[test]
fn wine() {
    assert_reaches("wine", &against_the_rest(1.0, z_scores(dataset("wine"))), [0.8, 0.66]);
}

#[test]
fn breast_cancer() {
    assert_reaches("breast cancer", &against_the_rest(1.0, z_scores(dataset("breast-cancer"))), [0.6, 0.42]);
}

#[test]
fn threes_against_eights() {
    let rows = digits().into_iter().filter(|row| [3.0, 8.0].contains(&row[64])).collect();
    assert_reaches("3 against 8", &against_the_rest(3.0, rows), [0.62, 0.57]);
}

fn irises() -> Vec<Vec<f64>> {
    z_scores(serde_json::from_str(&std::fs::read_to_string("src/presets/iris.json").unwrap()).unwrap())
}

#[test]
fn iris() {
    assert_reaches("iris", &against_the_rest(1.0, irises()), [0.98, 0.96]);
}

#[test]
fn three_classes_in_few_and_many_dimensions() {
    assert_reaches("three irises", &json!({ "task": "classes", "points": irises() }), [0.9, 0.85]);
    assert_reaches(
        "three wines",
        &json!({ "task": "classes", "points": z_scores(dataset("wine")) }),
        [0.7, 0.6],
    );
}

#[test]
fn the_papers_method_follows_for_many_classes() {
    let data = json!({ "task": "classes", "generate": { "pattern": "clusters", "size": 30, "noise": 0.08 } });
    for shape in [json!({}), json!({ "shape": "scatter", "perClass": true })] {
        let session = largest(&data, json!({}), with(shape, json!({ "method": "paper" })));
        let passed =
            session.runs[0].network().unwrap().rounds.iter().rfind(|round| round.passed).unwrap().epsilon;
        let margin = session.snapshots[0].margin.as_ref().unwrap();
        assert!(margin.claimed >= passed * (1.0 - 1e-4) && passed > 0.5 * margin.ceiling);
        assert!(share_of_ceiling(&session) > 0.3);
    }
}

#[test]
fn on_raw_wine_a_network_beats_the_best_plane() {
    // The widest margins that a plane has there, from a quadratic and a linear program in SciPy.
    for (shape, plane) in [("ball", 0.189), ("box", 0.0727)] {
        let session = largest(
            &against_the_rest(1.0, dataset("wine")),
            json!({ "hidden": [16] }),
            json!({ "shape": shape }),
        );
        let certified = session.snapshots[0].margin.as_ref().unwrap().certified;
        println!("{shape} raw wine: {certified:.3}, and the best plane {plane}");
        assert!(certified > plane, "{shape}: {certified}");
    }
}

#[test]
fn what_a_plane_separates_is_never_called_overlap() {
    let mut random = random(3, 0);
    // Three classes in slabs of a cube, with gaps of a millionth.
    let slabs: Vec<Vec<f64>> = (0..300)
        .map(|row| {
            let mut x: Vec<f64> = (0..8).map(|_| uniform(&mut random)).collect();
            let class = f64::from(row % 3);
            let height = if row % 2 == 0 {
                class + 0.5 * uniform(&mut random)
            } else {
                class + 0.499_999 * f64::from(row % 4 - 2)
            };
            x[0] = height - x[1..].iter().sum::<f64>();
            [x, vec![class]].concat()
        })
        .collect();
    let mut far = dataset("seven");
    far[6] = vec![1e7, -1e7, -1.0];
    let tables = [
        reference_json("hard/plane-split.json")["data"].clone(),
        against_the_rest(1.0, dataset("breast-cancer")),
        json!({ "task": "classes", "points": slabs }),
        json!(far),
    ];
    for (data, shape) in tables.iter().zip(["ball", "box"].into_iter().cycle()) {
        for (settings, method) in [
            (json!({ "hidden": [] }), "certified"),
            (json!({ "hidden": [2, 2], "activation": "relu" }), "certified"),
            (json!({ "hidden": [3], "activation": "sigmoid" }), "paper"),
        ] {
            // So short a run does not find the gap by itself.
            let settings = with(settings, json!({ "maxIterations": 60 }));
            assert!(
                share_of_ceiling(&largest(data, settings, json!({ "shape": shape, "method": method }))) > 0.0
            );
        }
    }
}

#[test]
fn nor_is_what_plain_training_separates() {
    let session = largest(&json!(dataset("circles")), json!({ "maxIterations": 3 }), json!({}));
    assert!(share_of_ceiling(&session) > 0.0 && session.report().models[0].found_start);
}

#[test]
fn with_a_contradicting_row_the_classifier_is_still_good() {
    let mut rows = z_scores(dataset("breast-cancer"));
    rows.push([&rows[5][..30], &[1.0 - rows[5][30]]].concat());
    let session = largest(&against_the_rest(1.0, rows), json!({ "hidden": [16] }), json!({}));
    assert!(matches!(session.runs[0].log.notices[..], [Notice::CeilingZero { .. }]));
    assert!(session.snapshots[0].misclassified <= 3, "{}", session.snapshots[0].misclassified);
}

#[test]
fn a_stop_in_a_later_attempt_keeps_the_finished_one_and_replays() {
    let wine = z_scores(dataset("wine")).iter().map(|row| [&row[..8], &row[13..]].concat()).collect();
    let data = against_the_rest(0.0, wine);
    let stopped_at = |iterations: usize| {
        largest(&data, json!({ "maxIterations": 800, "stoppedAt": iterations }), json!({}))
    };
    let [first, second] = [550, 900].map(stopped_at);
    assert_eq!((first.report().models[0].iterations, first.report().models[0].stopped_at), (550, Some(550)));
    for sample in &first.runs[0].log.curve[1..] {
        assert_eq!(finish(first.runs[0].scaled_at(sample.iteration)).output_neurons(), sample.output_neurons);
    }

    let report = &second.report().models[0];
    assert_eq!(
        (report.technique, report.misclassified, report.stopped_at),
        (Some(Technique::Intervals), 0, Some(801))
    );
    assert_eq!(stopped_at(801).snapshots[0].weights, report.weights);
}

#[test]
fn a_fixed_size_that_can_be_reached_is_certified() {
    let data = against_the_rest(1.0, z_scores(dataset("breast-cancer")));
    let session = largest(&data, json!({ "hidden": [16] }), json!({ "epsilon": 0.4 }));
    let margin = session.snapshots[0].margin.as_ref().unwrap();
    assert!(share_of_ceiling(&session) > 0.0 && margin.certified >= 0.4 && margin.shown == 0.4);
}

#[test]
fn a_penalty_certifies_as_much_as_in_the_first_release() {
    for (class, l2, released) in [(0.0, 0.01, 0.492), (1.0, 0.001, 0.53), (0.0, 0.001, 0.595)] {
        let data = against_the_rest(class, z_scores(dataset("wine")));
        assert!(share_of_ceiling(&largest(&data, json!({ "l2": l2 }), json!({}))) >= released);
    }
}

#[test]
fn plain_descent_has_a_safe_rate_for_many_classes() {
    let ring =
        |class: u32| [libm::cos(f64::from(class) / 2.0), libm::sin(f64::from(class) / 2.0), f64::from(class)];
    let twelve = json!({ "task": "classes", "points": (0..12).map(ring).collect::<Vec<_>>() });
    let three = json!({ "task": "classes", "generate": { "pattern": "clusters", "size": 60 } });
    for (data, activation) in [(&three, "tanh"), (&three, "relu"), (&twelve, "tanh")] {
        for method in ["certified", "paper"] {
            let session = largest(
                data,
                json!({ "optimiser": "sgd", "activation": activation }),
                json!({ "method": method }),
            );
            assert!(
                share_of_ceiling(&session) > 0.1 && !session.report().models[0].found_start,
                "{activation} {method}"
            );
        }
    }
}

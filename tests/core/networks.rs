use crate::support::*;
use neuron_lab::data::Class;
use neuron_lab::finish;
use neuron_lab::math::lanes::Lanes;
use neuron_lab::model::Network;
use neuron_lab::model::head::sign;
use neuron_lab::model::linearised::Linearised;
use neuron_lab::model::margin::margins;
use neuron_lab::pace::Job;
use neuron_lab::train::{Notice, Outcome};
use proptest::prelude::*;
use serde_json::{Value, json};

fn network() -> impl Strategy<Value = Value> {
    (prop::collection::vec(1..6_usize, 0..4), activation(), extra_inputs(), 0..1000_u32).prop_map(|(hidden, activation, extras, seed)| {
        json!({ "kind": "network", "hidden": hidden, "activation": activation, "extraInputs": extras, "seed": seed })
    })
}

/// The gradient that the f32 kernel found, read off one SGD step with rate 1, and the network before it.
fn kernel_gradient(points: &[Vec<f64>], model: Value) -> (Vec<f64>, neuron_lab::Session) {
    let one_step = json!({ "optimiser": "sgd", "learningRate": 1, "maxIterations": 1, "scale": false });
    let after = train(json!(points), with(model, one_step));
    let before = finish(after.clone().at(0));
    (
        before.snapshots[0]
            .weights
            .iter()
            .zip(&after.snapshots[0].weights)
            .map(|(old, new)| old - new)
            .collect(),
        before,
    )
}

fn mean_over(
    points: &[Vec<f64>],
    network: &Network,
    weights: &[f64],
    loss: impl Fn(&Network, &[f64], Class) -> f64,
) -> f64 {
    let network = Network { weights: weights.to_vec(), ..network.clone() };
    table(points).classified().map(|(x, class)| loss(&network, x, class)).sum::<f64>() / points.len() as f64
}

#[test]
fn the_rational_tanh_is_close_everywhere() {
    for step in -3000..=3000 {
        let z = step as f32 / 100.0;
        assert_close(&[f64::from(Lanes::all(z).tanh().values()[0])], &[libm::tanh(f64::from(z))], 2e-6);
    }
}

#[test]
fn adams_first_step_moves_each_weight_by_the_rate() {
    let model = json!({ "kind": "network", "hidden": [], "startWeights": 0, "learningRate": 0.25, "maxIterations": 1, "scale": false });
    assert_close(&train(json!([[2, -3, 1]]), model).snapshots[0].weights, &[0.25, -0.25, 0.25], 1e-6);
}

#[test]
fn penalties_pull_on_weights_and_spare_biases() {
    // y = 1 is already the target, so only the penalties act: 0.1·sign(w) + 0.5·w.
    let model = json!({ "kind": "network", "hidden": [], "startWeights": [2, -4, 1], "l1": 0.1, "l2": 0.5 });
    assert_close(&kernel_gradient(&[vec![0.0, 0.0, 1.0]], model).0, &[1.1, -2.1, 0.0], 1e-6);
}

#[test]
fn class_weights_give_both_classes_the_same_pull() {
    let points = [vec![0.0, 1.0], vec![0.0, -1.0], vec![0.0, -1.0], vec![0.0, -1.0]];
    let model = json!({ "kind": "network", "hidden": [], "startWeights": 0 });
    assert_close(&kernel_gradient(&points, model.clone()).0, &[0.0, 0.5], 1e-6);
    assert_close(
        &kernel_gradient(&points, with(model, json!({ "classWeights": true }))).0,
        &[0.0, 0.0],
        1e-6,
    );
}

#[test]
fn batches_visit_every_point_once_a_pass() {
    // Each point has a feature of its own, whose weight moves by rate ÷ batch size per visit.
    let model = json!({ "kind": "network", "hidden": [], "startWeights": 0, "optimiser": "sgd", "scale": false, "maxIterations": 1 });
    let one_hot =
        |i: usize| (0..=40).map(|j| if j == i || j == 40 { 1.0 } else { 0.0 }).collect::<Vec<f64>>();
    let session = train(
        json!((0..40).map(one_hot).collect::<Vec<_>>()),
        with(model, json!({ "batchSize": 20, "learningRate": 2e-4 })),
    );
    assert_close(
        &session.snapshots[0].weights[..40].iter().map(|w| w * 1e5).collect::<Vec<_>>(),
        &[1.0; 40],
        1e-3,
    );
}

#[test]
fn defaults_learn_every_pattern() {
    for (pattern, hidden) in [
        ("blobs", json!([])),
        ("xor", json!([8])),
        ("moons", json!([8])),
        ("circles", json!([8])),
        ("spiral", json!([16, 16])),
    ] {
        let session = train(
            json!({ "generate": { "pattern": pattern, "noise": 0.02 } }),
            json!({ "kind": "network", "hidden": hidden }),
        );
        assert_eq!(session.snapshots[0].misclassified, 0, "{pattern}");
    }
}

#[test]
fn the_largest_networks_do_not_diverge_by_default() {
    for activation in ["tanh", "sigmoid", "relu", "softsign", "identity"] {
        for (optimiser, batch) in [("sgd", 100), ("sgd", 1), ("adam", 100), ("adam", 4)] {
            let model = json!({ "kind": "network", "hidden": vec![64; 6], "activation": activation, "optimiser": optimiser, "batchSize": batch, "maxIterations": 12 });
            let session = train(json!(dataset("moons")), model);
            assert_eq!(session.runs[0].log.outcome, Outcome::Limit, "{activation} {optimiser} {batch}");
        }
    }
}

#[test]
fn a_diverging_network_keeps_its_last_finite_state() {
    for rate in [30.0, 1e6] {
        let model = json!({ "kind": "network", "hidden": [8, 8], "activation": "relu", "optimiser": "sgd", "learningRate": rate });
        let session = train(json!(dataset("moons")), model);
        assert_eq!(session.runs[0].log.outcome, Outcome::Diverged);
        assert!(
            session.snapshots[0].loss.is_finite()
                && session.snapshots[0].weights.iter().all(|w| w.is_finite())
        );
    }
}

#[test]
fn training_pauses_inside_a_pass_and_can_be_stopped() {
    let data = json!({ "generate": { "pattern": "moons", "size": 20000 } });
    let mut one_pass = Job::new(
        experiment(data.clone(), json!({ "kind": "network", "hidden": [64, 64], "maxIterations": 1 }))
            .retrain(vec![]),
    );
    assert!(std::iter::repeat_with(|| one_pass.advance()).take_while(Option::is_none).count() > 100);

    let mut endless =
        Job::new(experiment(data, json!({ "kind": "network", "maxIterations": 10_000_000 })).train());
    (0..500).for_each(|_| assert!(endless.advance().is_none()));
    endless.stop();
    let log = endless.advance_until(|| false).unwrap().runs[0].log.clone();
    assert_eq!(log.notices, [Notice::Stopped]);
    assert!((1..1000).contains(&log.iterations));
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn the_linearised_loss_has_the_right_slope_in_f64_and_f32(points in points(2..=3, 2..24), model in network(), square: bool) {
        let lengths = &[1.0, 0.5, 0.8][..points[0].len() - 1];
        let neighbourhood = json!({ "method": "paper", "epsilon": 0.3, "shape": if square { "box" } else { "ellipsoid" },
            "semiAxes": lengths, "negativeSemiAxes": vec![0.7; lengths.len()], "angle": 25 });
        let (fast, session) = kernel_gradient(&points, with(model, json!({ "neighbourhood": neighbourhood })));
        let (network, shapes) = (shown_network(&session), &session.runs[0].separation().unwrap().shapes);
        let loss = |n: &Network, x: &[f64], class: Class| Linearised::new(n, &n.forward(x), &[sign(class)], shapes.axes_of(class), shapes.norm).loss(0.3, 0.1);
        let expected = slopes(&network.weights, |weights| mean_over(&points, &network, weights, loss));
        let mut readable = vec![0.0; expected.len()];
        for (x, class) in table(&points).classified() {
            let gradient = Linearised::new(&network, &network.forward(x), &[sign(class)], shapes.axes_of(class), shapes.norm).gradient(0.3, 0.1);
            neuron_lab::math::add_scaled(&mut readable, 1.0 / points.len() as f64, &gradient);
        }
        assert_close(&readable, &expected, 1e-5);
        assert_close(&fast, &expected, 1e-4);
    }

    #[test]
    fn and_so_has_its_sum_over_many_classes(points in points(2..=3, 6..24), model in network(), per_class: bool) {
        let neighbourhood = json!({ "method": "paper", "epsilon": 0.3, "shape": "scatter", "perClass": per_class });
        let one_step = json!({ "optimiser": "sgd", "learningRate": 1, "maxIterations": 1, "scale": false, "neighbourhood": neighbourhood });
        let after = train(for_task("classes", &points), with(model, one_step));
        let before = finish(after.clone().at(0));
        let network = shown_network(&before);
        let shapes = &before.runs[0].separation().unwrap().shapes;
        let expected = slopes(&network.weights, |weights| {
            let nudged = Network { weights: weights.to_vec(), ..network.clone() };
            let of_point = |(x, class): (&[f64], Class)| -> f64 {
                let loss = |factors: &Vec<f64>| Linearised::new(&nudged, &nudged.forward(x), factors, shapes.axes_of(class), shapes.norm).loss(0.3, 0.1);
                margins(class, 3).iter().map(loss).sum()
            };
            before.experiment.data().classified().map(of_point).sum::<f64>() / points.len() as f64
        });
        let fast: Vec<f64> = network.weights.iter().zip(&after.snapshots[0].weights).map(|(old, new)| old - new).collect();
        assert_close(&fast, &expected, 1e-4);
    }

    #[test]
    fn seeking_to_k_equals_training_for_k(points in points(2..=3, 2..40), model in network(), batch in 1..50, k in 500..1100_usize) {
        let model = with(model, json!({ "batchSize": batch }));
        let long = finish(train(json!(points), with(model.clone(), json!({ "maxIterations": 1100 }))).at(k));
        prop_assert_eq!(&long.snapshots[0].weights, &train(json!(points), with(model, json!({ "maxIterations": k }))).snapshots[0].weights);
    }

    #[test]
    fn reported_weights_give_the_reported_outputs(points in points(2..=3, 2..20), model in network()) {
        let far: Vec<Vec<f64>> = points.iter().map(|row| [vec![row[0] * 100.0 + 200.0], row[1..].to_vec()].concat()).collect();
        let session = train(json!(far), with(model, json!({ "maxIterations": 20 })));
        let outputs: Vec<f64> = table(&far).iter().map(|(x, _)| shown_network(&session).output(x)).collect();
        assert_close(&session.snapshots[0].outputs, &outputs, 1e-9);
    }
}

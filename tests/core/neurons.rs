use crate::support::*;
use neuron_lab::experiment::{Exercise, Marking, Slip, WorkedStep};
use neuron_lab::train::{Notice, Outcome};
use neuron_lab::{Experiment, Session, finish};
use proptest::prelude::*;
use serde_json::{Value, json};

fn six() -> Value {
    json!(dataset("seven")[..6])
}

fn seven() -> Value {
    json!(dataset("seven"))
}

fn notices(session: &Session) -> Vec<Notice> {
    session.report().models.remove(0).notices
}

#[test]
fn every_reference_case_holds() {
    for (name, case) in reference_json("single-neuron.json").as_object().unwrap() {
        let session = finish(Experiment::parse(&case["experiment"].to_string()).unwrap().train());
        let (report, shown) = (json!(session.report().models[0]), &session.snapshots[0]);
        for (key, expected) in case["expected"].as_object().unwrap() {
            match key.as_str() {
                "weights" => assert_close(&shown.weights, &numbers(expected), 1e-9),
                "outputs" => assert_close(&shown.outputs, &numbers(expected), 1e-9),
                "contributions" => assert_close(&shown.contributions, &numbers(expected), 1e-9),
                "loss" => assert_close(&[shown.loss], &[expected.as_f64().unwrap()], 1e-9),
                _ => assert_eq!(&report[key], expected, "{name}: {key}"),
            }
        }
        for (iteration, weights) in case["weightsAt"].as_object().into_iter().flatten() {
            let shown = finish(session.runs[0].snapshot(iteration.parse().unwrap()));
            assert_close(&shown.weights, &numbers(weights), 1e-9);
        }
    }
}

#[test]
fn the_sigmoid_agrees_with_libm() {
    for step in -70_000..=70_000 {
        let z = f64::from(step) * 0.010_03;
        assert_close(&[neuron_lab::math::sigmoid(z) * (1.0 + libm::exp(-z))], &[1.0], 1e-15);
    }
    assert_close(&[-1e300, 0.0, 1e300].map(neuron_lab::math::sigmoid), &[0.0, 0.5, 1.0], 1e-300);
}

#[test]
fn divergence_names_the_largest_rate_and_keeps_finite_numbers() {
    for (data, expected) in [(six(), 0.293), (seven(), 0.278)] {
        for rate in [0.3, 1.0, 1e30, 1e60] {
            let session = train(data.clone(), with(as_in_note("adaline"), json!({ "learningRate": rate })));
            assert_eq!(session.runs[0].log.outcome, Outcome::Diverged);
            let [Notice::RateTooLarge { largest }] = notices(&session)[..] else {
                panic!("no rate was named")
            };
            assert_close(&[largest], &[expected], 6e-4);
            assert!(session.snapshots[0].loss.is_finite());
        }
    }
}

#[test]
fn a_plateau_is_not_passed_off_as_the_best_line() {
    let stuck = [
        ("sigmoid", json!({ "startWeights": 10 })),
        ("sigmoid", json!({ "learningRate": 1e-7, "startWeights": [0, 0, 1] })),
        ("adaline", json!({ "learningRate": 1e-8 })),
    ];
    for (kind, changes) in stuck {
        let session = train(seven(), with(as_in_note(kind), changes));
        assert!(matches!(notices(&session)[..], [Notice::Plateau { .. }]), "{kind}: {:?}", notices(&session));
    }
    for kind in ["adaline", "sigmoid"] {
        assert_eq!(notices(&train(seven(), as_in_note(kind))), []);
    }
}

#[test]
fn a_rate_at_the_very_limit_is_not_called_a_plateau() {
    let session = train(six(), with(as_in_note("adaline"), json!({ "learningRate": 0.2929 })));
    assert_eq!(notices(&session), [Notice::Bouncing]);
}

#[test]
fn degenerate_data_is_explained() {
    assert_eq!(
        notices(&train(json!(dataset("xor")), json!({ "kind": "perceptron" }))).last(),
        Some(&Notice::Inseparable)
    );
    for kind in ["perceptron", "adaline", "sigmoid", "network"] {
        assert_eq!(notices(&train(json!([]), json!({ "kind": kind }))), [Notice::NoPoints]);
        let alone = train(json!([[3, 3, -1]]), json!({ "kind": kind }));
        assert!(notices(&alone).contains(&Notice::OneClass));
        assert_eq!(alone.snapshots[0].misclassified, 0, "{kind}");
    }
    assert_eq!(notices(&finish(train(six(), as_in_note("adaline")).at(0))), [Notice::ZeroWeights]);
}

#[test]
fn the_optimum_is_exact_for_raw_columns_far_from_zero() {
    // The same four points as below, as dates. Their least-squares loss is ½·(4 − 16/5).
    let dated = |day: f64, class: f64| [1.7e9 + 86400.0 * day, class];
    let points = json!([dated(0.0, -1.0), dated(1.0, -1.0), dated(2.0, 1.0), dated(3.0, 1.0)]);
    let report = train(points, json!({ "kind": "adaline", "scale": false, "maxIterations": 1000 }))
        .report()
        .models
        .remove(0);
    assert_close(&[report.optimum.unwrap().0], &[0.4], 1e-9);
    assert!(matches!(report.notices[..], [Notice::Plateau { .. } | Notice::ShortOfOptimum { .. }]));
}

#[test]
fn a_near_miss_on_separable_data_is_no_plateau() {
    let mut random = neuron_lab::math::random(1, 0);
    let mut point = || [0; 2].map(|_| neuron_lab::math::uniform(&mut random));
    let points: Vec<[f64; 3]> = (0..1000).map(|_| point()).map(|[x, y]| [x, y, (x + y).signum()]).collect();
    assert_eq!(notices(&train(json!(points), json!({ "kind": "sigmoid" }))), []);
}

#[test]
fn a_constant_column_gets_no_weight() {
    let session =
        train(json!([[0, 0.1, -1], [1, 0.1, -1], [2, 0.1, 1], [3, 0.1, 1]]), json!({ "kind": "adaline" }));
    // By hand: the slope is Σ(x − 1.5)t / Σ(x − 1.5)² = 4/5.
    assert_close(&session.snapshots[0].weights, &[-1.2, 0.8, 0.0], 1e-6);
}

#[test]
fn start_weights_apply_to_z_scores() {
    // x has mean 3 and standard deviation 2, so 1 + 4·(x − 3)/2 = −5 + 2x.
    let model = json!({ "kind": "adaline", "startWeights": [1, 4], "maxIterations": 0 });
    assert_close(&train(json!([[1, 1], [3, -1], [5, 1]]), model).snapshots[0].weights, &[-5.0, 2.0], 1e-12);
}

#[test]
fn the_usual_slips_are_recognised() {
    // From zero, the six points give Σ(t − o)x = (0, −0.5, 0.5) and o(1 − o) = 0.25.
    let session = finish(train(six(), as_in_note("sigmoid")).at(0));
    let mark = |size: f64| Marking::new(&session.runs[0], &session.snapshots[0], &[0.0, -size, size]);
    assert_eq!(mark(0.0125), Marking { right: vec![true; 3], slip: None });
    assert_eq!(mark(0.013).right, [true; 3]);
    assert_eq!(mark(-0.0125).slip, Some(Slip::WrongSign));
    assert_eq!(mark(0.0021).slip, Some(Slip::MeanForSum));
    assert_eq!(mark(0.125).slip, Some(Slip::ForgotRate));
    assert_eq!(mark(0.05).slip, Some(Slip::ForgotSlope));
    assert_eq!(mark(0.7), Marking { right: vec![true, false, false], slip: None });

    let late = finish(session.at(20_000));
    let unchanged = Marking::new(&late.runs[0], &late.snapshots[0], &late.snapshots[0].weights);
    assert!(unchanged.right.contains(&false));
}

#[test]
fn a_slip_in_one_weight_is_named() {
    // The first step goes from zero to (0, −0.1, 0.1).
    let session = finish(train(six(), as_in_note("adaline")).at(0));
    let marking = Marking::new(&session.runs[0], &session.snapshots[0], &[0.0, 0.1, 0.1]);
    assert_eq!(marking, Marking { right: vec![true, false, true], slip: Some(Slip::WrongSign) });
}

#[test]
fn a_correctly_rounded_answer_is_right_at_every_iteration() {
    let trained = train(six(), as_in_note("adaline"));
    for iteration in 0..trained.iterations() {
        let before = finish(trained.clone().at(iteration));
        let after = &finish(trained.clone().at(iteration + 1)).snapshots[0];
        let mark = |answer: &[f64]| Marking::new(&before.runs[0], &before.snapshots[0], answer).right;
        let Exercise::Ready { decimals, .. } = Exercise::new(&before.runs[0], &before.snapshots[0]) else {
            panic!()
        };
        for decimals in decimals as usize..=6 {
            let rounded: Vec<f64> =
                after.weights.iter().map(|w| format!("{w:.decimals$}").parse().unwrap()).collect();
            assert_eq!(mark(&rounded), [true; 3], "iteration {iteration}, {decimals} decimals");
            assert_eq!(mark(&[rounded[0] + 0.002, rounded[1], rounded[2]]), [false, true, true]);
        }
    }
}

/// A task, and a neuron that can learn it.
fn neuron() -> impl Strategy<Value = (&'static str, Value)> {
    prop::sample::select(vec![
        ("two", json!({ "kind": "perceptron" })),
        ("two", json!({ "kind": "adaline" })),
        ("two", json!({ "kind": "sigmoid" })),
        ("two", json!({ "kind": "sigmoid", "loss": "cross-entropy" })),
        ("classes", json!({ "kind": "softmax" })),
        ("classes", json!({ "kind": "softmax", "classWeights": true })),
        ("number", json!({ "kind": "linear" })),
    ])
}

proptest! {
    #![proptest_config(seeded(84))]

    #[test]
    fn seeking_to_k_equals_k_steps_of_the_plain_rule(points in points(1..=3, 2..12), (task, model) in neuron(), k in 0..3000_usize) {
        let model = with(model, json!({ "tolerance": 0, "maxIterations": 3000, "scale": false }));
        let session = finish(train(for_task(task, &points), model).at(k));
        let run = &session.runs[0];
        let step = |weights: Vec<f64>, done| run.setup.neuron_step(&weights, run.log.schedule.learning_rate, done).unwrap().next;
        let stepped = (0..k).fold(vec![0.0; session.snapshots[0].weights.len()], step);
        prop_assert_eq!(&session.snapshots[0].weights, &stepped);
    }

    #[test]
    fn the_worked_step_leads_to_the_next_iteration(points in points(1..=3, 2..150), (task, model) in neuron(), k in 0..40_usize) {
        let session = finish(train(for_task(task, &points), with(model, json!({ "tolerance": 0, "maxIterations": 40 }))).at(k));
        let worked = WorkedStep::new(&session.runs[0], &session.snapshots[0]).unwrap();
        assert_close(&worked.next_own, &finish(session.at(k + 1)).snapshots[0].weights, 1e-9);
    }

    #[test]
    fn defaults_never_diverge(points in points(1..=4, 2..40), (task, model) in neuron(), power in -9..9, scale: bool) {
        let size = libm::pow(10.0, f64::from(power));
        let stretch = |row: &Vec<f64>| [vec![(row[0] + 3.0) * size], row[1..].to_vec()].concat();
        let model = with(model, json!({ "scale": scale, "maxIterations": 500 }));
        let session = train(for_task(task, &points.iter().map(stretch).collect::<Vec<_>>()), model.clone());
        let log = &session.runs[0].log;
        prop_assert_ne!(log.outcome, Outcome::Diverged);
        prop_assert!(model["kind"] == "perceptron" || log.curve.windows(2).all(|pair| pair[1].loss <= pair[0].loss + 1e-9));
    }

    /// At the least-squares optimum the errors are perpendicular to every column.
    #[test]
    fn adaline_reaches_the_optimum_at_any_scale(points in points(2..=5, 8..400), power in -30..30, shift in -1e3..1e3) {
        let size = libm::pow(10.0, f64::from(power));
        // The first two columns are made nearly alike, which makes the valley narrow.
        let stretch = |row: &Vec<f64>| [vec![(row[1] + 0.05 * row[0] + shift) * size], row[1..].to_vec()].concat();
        let session = train(json!(points.iter().map(stretch).collect::<Vec<_>>()), json!({ "kind": "adaline" }));
        prop_assert_eq!(session.runs[0].log.outcome, Outcome::Converged);
        let errors = points.iter().zip(&session.snapshots[0].outputs).map(|(row, output)| (row, row[row.len() - 1] - output));
        prop_assert!(errors.clone().map(|(_, error)| error).sum::<f64>().abs() < 1e-4);
        for column in 0..points[0].len() - 1 {
            prop_assert!(errors.clone().map(|(row, error)| row[column] * error).sum::<f64>().abs() < 1e-4);
        }
    }

    #[test]
    fn separability_agrees_with_a_known_line(points in points(2..=2, 4..30), a in -1.0..1.0, b in -0.3..0.3) {
        let mut sided: Vec<Vec<f64>> = points.iter().map(|p| vec![p[0], p[1], f64::signum(p[1] - a * p[0] - b)]).collect();
        prop_assert_eq!(table(&sided).separable(), Some(true));
        let same: Vec<Vec<f64>> = sided.iter().filter(|p| p[2] == sided[0][2]).take(3).cloned().collect();
        prop_assume!(same.len() == 3);
        let middle = |i: usize| same.iter().map(|p| p[i] / 3.0).sum::<f64>();
        sided.push(vec![middle(0), middle(1), -same[0][2]]);
        prop_assert_eq!(table(&sided).separable(), Some(false));
    }
}

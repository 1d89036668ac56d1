//! Default settings give the right answer: despite far points, alike columns and noise.

use crate::support::*;
use neuron_lab::experiment::{ModelReport, WorkedStep};
use neuron_lab::math::{dot, mean, normal, random, uniform};
use neuron_lab::study::evaluate;
use neuron_lab::train::{Notice, Outcome, Remedy};
use neuron_lab::{Experiment, finish};
use proptest::prelude::*;
use serde_json::{Value, json};

fn six_and(point: [f64; 3]) -> Value {
    let six = [
        [-0.5, 0.5, 1.],
        [-0.3, 0.3, 1.],
        [-0.1, 0.7, 1.],
        [0.1, 0.4, -1.],
        [-0.1, 0.2, -1.],
        [0.1, -0.1, -1.],
    ];
    json!([six.as_slice(), &[point]].concat())
}

fn result(data: Value, model: Value) -> ModelReport {
    train(data, model).report().models.remove(0)
}

/// Two classes as they are, and the same points as two of many classes.
fn assert_all_get_right(points: &Value) {
    let numbered = |row: &Value| {
        let mut row = numbers(row);
        *row.last_mut().unwrap() = f64::from(row[row.len() - 1] < 0.0);
        row
    };
    let many = json!({ "task": "classes", "points": points.as_array().unwrap().iter().map(numbered).collect::<Vec<_>>() });
    let cases = [
        (points, json!({ "kind": "sigmoid" })),
        (points, json!({ "kind": "sigmoid", "loss": "cross-entropy" })),
        (points, json!({ "kind": "network" })),
        (points, json!({ "kind": "network", "activation": "relu" })),
        (&many, json!({ "kind": "softmax" })),
        (&many, json!({ "kind": "network", "activation": "relu" })),
        (&many, json!({ "kind": "network" })),
    ];
    for (data, model) in cases {
        let report = result(data.clone(), model.clone());
        assert_eq!((report.misclassified, report.notices), (0, vec![]), "{model}, robust: {}", report.robust);
    }
}

#[test]
fn one_far_point_leaves_separable_data_right() {
    for distance in [30.0, 500.0, 700.0, 2000.0, 1e5, 3e6] {
        assert_all_get_right(&six_and([distance, -distance, -1.0]));
    }
    let line = (1..=20).map(f64::from).chain([99999.0]).map(|x| [x, if x > 10.0 { 1.0 } else { -1.0 }]);
    assert_all_get_right(&json!(line.collect::<Vec<_>>()));
    for name in ["one-bad-age", "skewed-income", "relu-far-point"] {
        assert_all_get_right(&reference_json(&format!("hard/{name}.json"))["data"]["points"]);
    }
}

#[test]
fn a_boundary_finds_its_way_between_two_far_points() {
    let xs = [1.2, -0.8, -1.8, 0.4, -0.9, -0.5, 1.1, 1.5, 0.5, 1.1, -0.4, -1.8];
    let ys = [-1.6, -1.5, 1.1, -1.4, 1.6, 1.6, 0.7, -1.8, 0.6, -0.8, -1.0, 0.2];
    let near = xs.into_iter().zip(ys).map(|(x, y)| [x, y]);
    let all = near.chain([[1e5, -99_000.0], [1e5, -101_000.0]]);
    let points: Vec<[f64; 3]> = all.map(|[x, y]| [x, y, f64::signum(x + y)]).collect();
    let report = result(json!(points), json!({ "kind": "sigmoid" }));
    assert_eq!((report.misclassified, report.found_start), (0, true));
}

#[derive(Clone, Copy, Debug)]
enum Trouble {
    FarPoint,
    MissingCode,
    HeavyTail,
}

/// Points on both sides of a random plane, with a gap along it.
fn separable(seed: u32, features: usize, count: usize, size: f64, trouble: Trouble) -> Vec<Vec<f64>> {
    let mut random = random(seed, 9);
    let plane: Vec<f64> = (0..features).map(|_| uniform(&mut random)).collect();
    let mut points: Vec<Vec<f64>> = Vec::new();
    while points.len() < count {
        let mut x: Vec<f64> = (0..features).map(|_| normal(&mut random)).collect();
        match trouble {
            Trouble::FarPoint if points.is_empty() => x.iter_mut().for_each(|value| *value *= size),
            Trouble::MissingCode if points.len().is_multiple_of(10) => x[0] = size,
            Trouble::HeavyTail => x[0] = libm::sinh(libm::log(size) / 3.0 * x[0]),
            _ => {}
        }
        let score = dot(&plane, &x) / dot(&plane, &plane).sqrt() + 0.3;
        if score.abs() > 0.15 {
            points.push([x, vec![score.signum()]].concat());
        }
    }
    points
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn far_points_codes_and_tails_leave_separable_data_right(
        seed: u32,
        features in 1..5_usize,
        count in 12..80_usize,
        power in 2.0..7.0,
        trouble in prop::sample::select(vec![Trouble::FarPoint, Trouble::MissingCode, Trouble::HeavyTail]),
    ) {
        let points = separable(seed, features, count, libm::pow(10.0, power), trouble);
        prop_assume!(points.iter().any(|point| point[features] != points[0][features]));
        assert_all_get_right(&json!(points));
    }

    /// At the optimum the errors are at right angles to every input, and so to the columns' tiny difference.
    #[test]
    fn least_squares_is_reached_for_columns_that_are_nearly_alike(seed: u32, power in 1.0..8.0_f64, is_linear: bool) {
        let mut random = random(seed, 9);
        let row = |_| {
            let x = normal(&mut random);
            let difference = normal(&mut random);
            vec![x, x + libm::pow(10.0, -power) * difference, (difference + normal(&mut random)).signum()]
        };
        let points: Vec<Vec<f64>> = (0..150).map(row).collect();
        let session = match is_linear {
            true => train(json!({ "task": "number", "points": points }), json!({ "kind": "linear" })),
            false => train(json!(points), json!({ "kind": "adaline" })),
        };
        let errors: Vec<f64> = points.iter().zip(&session.snapshots[0].outputs).map(|(row, o)| row[2] - o).collect();
        let differences: Vec<f64> = points.iter().map(|row| libm::pow(10.0, power) * (row[1] - row[0])).collect();
        let xs: Vec<f64> = points.iter().map(|row| row[0]).collect();
        assert_close(&[errors.iter().sum(), dot(&errors, &xs), dot(&errors, &differences)], &[0.0; 3], 1e-3);
    }
}

#[test]
fn adaline_reaches_its_optimum_beside_a_very_far_point() {
    for distance in [300.0, 400.0, 2000.0, 3e6] {
        let report = result(six_and([distance, -distance, -1.0]), json!({ "kind": "adaline" }));
        assert_eq!((report.misclassified, report.outcome), (1, Outcome::Converged), "{distance}");
    }
}

#[test]
fn the_z_scores_and_a_fixed_rate_stay_wherever_they_work() {
    let data = six_and([20.0, -20.0, -1.0]);
    let by_default = result(data.clone(), json!({ "kind": "sigmoid" }));
    assert_eq!(by_default.weights, result(data, json!({ "kind": "sigmoid", "robust": false })).weights);
    assert!(
        !result(six_and([2000.0, -2000.0, -1.0]), json!({ "kind": "sigmoid", "learningRate": 0.5 })).robust
    );
}

#[test]
fn the_worked_step_uses_the_rate_that_training_found() {
    let mut session = train(six_and([1e5, -1e5, -1.0]), json!({ "kind": "sigmoid" }));
    let mut rates = Vec::new();
    for iteration in 0..20 {
        session = finish(session.at(iteration));
        rates.push(session.report().models[0].schedule.learning_rate);
        let worked = WorkedStep::new(&session.runs[0], &session.snapshots[0]).unwrap();
        session = finish(session.at(iteration + 1));
        assert_close(&worked.next_own, &session.snapshots[0].weights, 1e-12);
    }
    assert!(rates[0] < 1e-6 && rates[19] > 0.1, "{rates:?}");
}

#[test]
fn a_stop_in_either_attempt_repeats() {
    let data = six_and([700.0, -700.0, -1.0]);
    let first_attempt = result(data.clone(), json!({ "kind": "sigmoid", "robust": false })).iterations;
    for (stopped_at, robust, iterations) in
        [(5, false, 5), (first_attempt, false, first_attempt), (first_attempt + 3, true, 3)]
    {
        let report = result(data.clone(), json!({ "kind": "sigmoid", "stoppedAt": stopped_at }));
        assert_eq!(
            (report.stopped_at, report.robust, report.iterations),
            (Some(stopped_at), robust, iterations)
        );
    }
}

#[test]
fn a_given_number_of_iterations_is_run_exactly() {
    for kind in ["adaline", "sigmoid", "network"] {
        assert_eq!(
            result(six_and([1.0, -1.0, -1.0]), json!({ "kind": kind, "maxIterations": 30000 })).iterations,
            30000
        );
    }
    let far = result(six_and([1e5, -1e5, -1.0]), json!({ "kind": "sigmoid", "maxIterations": 3000 }));
    assert_eq!((far.iterations, far.misclassified), (3000, 0));
}

fn as_table(points: Vec<Vec<f64>>) -> Value {
    let features: Vec<String> = (1..points[0].len()).map(|i| format!("q{i}")).collect();
    json!({ "points": points, "names": { "features": features } })
}

#[test]
fn a_network_is_regularised_on_a_noisy_table() {
    let text = reference("hard/noisy-table.csv");
    let row = |line: &str| line.split(',').map(|cell| cell.parse().unwrap()).collect::<Vec<f64>>();
    let mut points: Vec<Vec<f64>> = text.lines().skip(1).map(row).collect();
    points.iter_mut().for_each(|row| row[10] = if row[10] > 0.0 { 1.0 } else { -1.0 });
    // With 100 points, one shuffle's accuracy is only good to about three points.
    let accuracy = |model: Value| {
        let document = json!({ "version": 1, "data": as_table(points.clone()), "models": [model], "evaluation": { "repeats": 10 } });
        let experiment = Experiment::parse(&document.to_string()).unwrap();
        1.0 - mean(&finish(evaluate(&experiment, &experiment.document().models[0])).unwrap().repeats)
    };
    let neuron = accuracy(json!({ "kind": "sigmoid", "loss": "cross-entropy" }));
    assert!(accuracy(json!({ "kind": "network" })) >= neuron - 0.02);
    assert!(accuracy(json!({ "kind": "network", "l2": 0 })) < neuron - 0.05);

    let chosen = result(as_table(points.clone()), json!({ "kind": "network" }));
    assert_eq!(
        chosen.weights,
        result(as_table(points), json!({ "kind": "network", "l2": chosen.l2 })).weights
    );
}

/// The held-out R² of a model that is trained on the first `count` rows.
fn r2_on_the_rest(rows: &[Vec<f64>], count: usize, kind: &str) -> f64 {
    let data = with(as_table(rows[..count].to_vec()), json!({ "task": "number", "test": rows[count..] }));
    let document = json!({ "version": 1, "data": data, "models": [{ "kind": kind }], "evaluation": { "method": "test" } });
    let experiment = Experiment::parse(&document.to_string()).unwrap();
    let result = finish(evaluate(&experiment, &experiment.document().models[0])).unwrap();
    result.number.unwrap().held_out.r2.unwrap()
}

#[test]
fn a_network_is_about_as_good_as_a_line_on_a_tiny_noisy_table() {
    let data = &reference_json("hard/tiny-table.json")["data"];
    let rows: Vec<Vec<f64>> =
        ["points", "test"].iter().flat_map(|key| data[key].as_array().unwrap()).map(numbers).collect();
    assert!(r2_on_the_rest(&rows, 15, "network") > r2_on_the_rest(&rows, 15, "linear") - 0.05);

    let mut random = random(3, 9);
    for (features, noise) in [(1, 1.0), (3, 0.5), (3, 2.0), (6, 1.5)] {
        let gap = |count: usize| {
            let row = |_| {
                let x: Vec<f64> = (0..features).map(|_| normal(&mut random)).collect();
                [&x[..], &[x.iter().sum::<f64>() + noise * normal(&mut random)]].concat()
            };
            let rows: Vec<Vec<f64>> = (0..200).map(row).collect();
            r2_on_the_rest(&rows, count, "linear") - r2_on_the_rest(&rows, count, "network")
        };
        let gaps: Vec<f64> = (10..20).map(gap).collect();
        assert!(mean(&gaps) < 0.08, "{features} features: {gaps:.2?}");
    }
}

#[test]
fn no_tiny_table_is_answered_far_worse_than_by_its_mean() {
    let mut random = random(11, 9);
    for count in (10..20).cycle().take(50) {
        let row = |_| {
            let x: Vec<f64> = (0..3).map(|_| normal(&mut random)).collect();
            [&x[..], &[x.iter().sum::<f64>() + 2.0 * normal(&mut random)]].concat()
        };
        // Below −1, the errors are over twice those of the mean.
        assert!(r2_on_the_rest(&(0..200).map(row).collect::<Vec<_>>(), count, "network") > -1.0);
    }
}

#[test]
fn a_network_heeds_a_column_that_a_code_has_squeezed() {
    let mut random = random(1, 9);
    let row = |number: usize| {
        let mut x: Vec<f64> = (0..8).map(|_| normal(&mut random)).collect();
        let class = (x[0] + 0.3 * normal(&mut random)).signum();
        if number.is_multiple_of(30) {
            x[0] = 9999.0;
        }
        [x, vec![class]].concat()
    };
    let rows: Vec<Vec<f64>> = (0..600).map(row).collect();
    let session = train(as_table(rows[..80].to_vec()), json!({ "kind": "network" }));
    let (run, shown) = session.model(0).unwrap();
    let is_wrong = |row: &&Vec<f64>| run.setup.scores(&shown.scaled, &row[..8])[0].signum() != row[8];
    // The noise alone makes a tenth wrong, and the other columns are no better than a coin.
    assert!(rows[80..].iter().filter(is_wrong).count() < 520 / 5);
}

#[test]
fn a_clean_table_is_still_fitted() {
    assert_eq!(result(as_table(dataset("xor")), json!({ "kind": "network" })).misclassified, 0);
    let bit = |row: u32, place: u32| f64::from(row >> place & 1);
    let parity = (0..16_u32).map(|row| {
        vec![bit(row, 0), bit(row, 1), bit(row, 2), bit(row, 3), 1.0 - 2.0 * bit((row % 8).count_ones(), 0)]
    });
    assert_eq!(result(as_table(parity.collect()), json!({ "kind": "network" })).misclassified, 0);
    for (pattern, seed) in [("xor", 1), ("xor", 2), ("spiral", 1), ("spiral", 2), ("circles", 1)] {
        let generated = experiment(
            json!({ "generate": { "pattern": pattern, "size": 120, "noise": 0.01, "seed": seed } }),
            json!({ "kind": "network" }),
        );
        let points: Vec<Vec<f64>> = (0..120).map(|row| generated.data().row(row)).collect();
        let unpenalised = result(json!(points), json!({ "kind": "network" })).misclassified;
        assert!(
            result(as_table(points), json!({ "kind": "network" })).misclassified <= unpenalised,
            "{pattern} {seed}"
        );
    }
}

/// The run's notices, and how many points are wrong once its advice is followed.
fn after_advice(data: Value, model: Value) -> (Vec<Notice>, Option<(Remedy, ModelReport)>) {
    let stuck = result(data.clone(), model);
    (stuck.notices, stuck.advice.map(|advice| (advice.remedy, result(data, json!(advice.model)))))
}

#[test]
fn a_stuck_network_says_so_and_its_advice_works() {
    let corners = json!([[-0.5, -0.5, -1], [-0.5, 0.5, 1], [0.5, -0.5, 1], [0.5, 0.5, -1]]);
    let mut stuck = 0;
    for seed in 1..=20 {
        let model = json!({ "kind": "network", "hidden": [2], "activation": "relu", "seed": seed });
        let is_wrong = result(corners.clone(), model.clone()).misclassified > 0;
        let (notices, followed) = after_advice(corners.clone(), model);
        assert_eq!(notices == [Notice::Stuck], is_wrong, "seed {seed}");
        assert!(followed.is_none_or(|(_, report)| report.misclassified == 0), "seed {seed}");
        stuck += usize::from(is_wrong);
    }
    assert!(stuck > 5);

    let prices = json!({ "task": "number", "points": (0..10).map(|i| [50 + 15 * i, 1_000_000 + 300_000 * i]).collect::<Vec<_>>() });
    let unscaled = json!({ "kind": "network", "activation": "sigmoid", "reduction": "sum", "optimiser": "sgd", "scale": false });
    let (remedy, followed) = after_advice(prices, unscaled).1.unwrap();
    assert!(remedy == Remedy::Scaling && followed.metrics.unwrap().r2.unwrap() > 0.9);
}

#[test]
fn advice_on_a_plateau_works_whether_the_rate_is_too_large_or_too_small() {
    let stuck = [
        json!({ "learningRate": 1000, "startWeights": [0, 0, 1] }),
        json!({ "learningRate": 1e-7, "startWeights": [0, 0, 1] }),
        json!({ "startWeights": 10 }),
    ];
    for changes in stuck {
        let (notices, followed) =
            after_advice(six_and([1.0, -1.0, -1.0]), with(as_in_note("sigmoid"), changes.clone()));
        assert!(matches!(notices[..], [Notice::Plateau { .. }]), "{changes}: {notices:?}");
        assert_eq!(followed.unwrap().1.misclassified, 0, "{changes}");
    }
    let all_right =
        with(as_in_note("sigmoid"), json!({ "startWeights": [-0.09, -0.28, 0.17], "learningRate": 1e-9 }));
    let report = result(six_and([0.3, 0.0, -1.0]), all_right);
    assert_eq!((report.misclassified, report.notices), (0, vec![]));
}

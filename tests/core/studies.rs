use crate::support::*;
use neuron_lab::data::{Class, folds, hold_out};
use neuron_lab::study::{Confusion, Remedy, TestedOn, compare_remedies, evaluate, fewest, sweep};
use neuron_lab::{Experiment, finish};
use proptest::prelude::*;
use serde_json::{Value, json};

fn evaluated(data: Value, model: Value, evaluation: Value) -> neuron_lab::study::TestResult {
    let document = json!({ "version": 1, "data": data, "models": [model], "evaluation": evaluation });
    let experiment = Experiment::parse(&document.to_string()).unwrap();
    finish(evaluate(&experiment, &experiment.document().models[0])).unwrap()
}

#[test]
fn scores_on_a_test_file_match_a_count_by_hand() {
    // The line is x ≥ 0. Of the test points, the positive class is the larger.
    let data = json!({ "points": [[1, 1], [-1, -1], [-2, -1]], "test": [[1, 1], [2, 1], [3, 1], [-1, 1], [1, -1], [-1, -1]] });
    let line = json!({ "kind": "adaline", "startWeights": [0, 1], "maxIterations": 0, "scale": false });
    let verdict = evaluated(data, line, json!({ "method": "test" }));
    let counted = verdict.classes.unwrap();
    assert_eq!(counted.confusion, Confusion(vec![vec![3, 1], vec![1, 1]]));
    assert_close(
        &[counted.scores.accuracy, counted.scores.balanced, counted.baseline],
        &[4.0 / 6.0, 0.625, 4.0 / 6.0],
        1e-12,
    );
    assert_close(&verdict.curve[0], &[0.0, 0.5 / 3.0, 6.5 / 6.0], 1e-12);
}

#[test]
fn three_classes_are_counted_as_by_hand() {
    // The scores are −x, 1 and x: class 0 below −1, class 2 above 1, and class 1 between.
    let data = json!({ "task": "classes", "points": [[0, 1], [0.5, 1], [3, 2]],
        "test": [[-2, 0], [-3, 0], [0, 0], [0, 1], [2, 1], [5, 2]] });
    let model =
        json!({ "kind": "softmax", "startWeights": [0, -1, 1, 0, 0, 1], "maxIterations": 0, "scale": false });
    let counted = evaluated(data, model, json!({ "method": "test" })).classes.unwrap();
    assert_eq!(counted.confusion, Confusion(vec![vec![2, 1, 0], vec![0, 1, 1], vec![0, 0, 1]]));
    assert_eq!(counted.scores.recalls, [Some(2.0 / 3.0), Some(0.5), Some(1.0)]);
    assert_close(&[counted.scores.accuracy, counted.baseline], &[4.0 / 6.0, 3.0 / 6.0], 1e-12);
}

#[test]
fn errors_in_a_number_are_measured_as_by_hand() {
    // The fit is t = 2x, and the training mean is 4. The test errors are 1 and −3, and the baseline's 5 and 3.
    let data = json!({ "task": "number", "points": [[1, 2], [2, 4], [3, 6]], "test": [[4, 9], [5, 7]] });
    let measured = evaluated(data, json!({ "kind": "linear" }), json!({ "method": "test" })).number.unwrap();
    let found = [measured.training, measured.held_out, measured.baseline]
        .map(|own| [own.rmse, own.mae, own.r2.unwrap()]);
    assert_close(&found.concat(), &[0.0, 0.0, 1.0, 5_f64.sqrt(), 2.0, -4.0, 17_f64.sqrt(), 4.0, -16.0], 1e-7);
}

#[test]
fn the_sweep_shows_overfitting_and_each_row_is_its_models_own() {
    let data =
        json!({ "task": "number", "generate": { "pattern": "wave", "size": 20, "noise": 0.25, "seed": 1 } });
    let experiment = experiment(data.clone(), json!({ "kind": "linear", "learningRate": 0.01 }));
    let mut steps = Vec::new();
    finish(sweep(&experiment, &experiment.document().models[0], |step| steps.push(step)));
    assert_eq!(steps.iter().map(|step| step.size).collect::<Vec<_>>(), (1..=12).collect::<Vec<_>>());
    assert!(steps.windows(2).all(|pair| pair[1].training <= pair[0].training + 1e-9));
    assert!(steps[2].test < steps[0].test && steps[11].test > 2.0 * steps[2].test);
    assert_eq!(
        train(data.clone(), json!(steps[4].model)).snapshots[0].metrics.unwrap().rmse,
        steps[4].training
    );
    let again = evaluated(data, json!(steps[4].model), json!({})).number.unwrap();
    assert_eq!((again.training.rmse, again.held_out.rmse), (steps[4].training, steps[4].test));
}

#[test]
fn scaling_is_fitted_without_the_test_points() {
    // z is the z-score. The training mean is 0, and with the far test point it would be 200.
    let data = json!({ "points": [[1, 1], [-1, -1]], "test": [[1, 1], [-1, -1], [1000, 1]] });
    let verdict = evaluated(
        data,
        json!({ "kind": "adaline", "startWeights": [0, 1], "maxIterations": 0 }),
        json!({ "method": "test" }),
    );
    assert_eq!(verdict.classes.unwrap().confusion, Confusion(vec![vec![2, 0], vec![0, 1]]));
}

#[test]
fn memorising_noise_does_not_survive_cross_validation() {
    let data = json!({ "generate": { "pattern": "blobs", "size": 60, "noise": 10 } });
    let model = json!({ "kind": "network", "hidden": [32, 32] });
    assert!(
        evaluated(data.clone(), model.clone(), json!({ "method": "training" }))
            .classes
            .unwrap()
            .scores
            .accuracy
            > 0.95
    );
    let honest = evaluated(data, model, json!({})).classes.unwrap();
    assert!(honest.scores.accuracy < 0.7);
    assert_eq!(honest.confusion.0.iter().map(|row| row[0] + row[1]).collect::<Vec<_>>(), [30, 30]);
}

#[test]
fn the_search_finds_the_known_smallest_networks() {
    let ceilings = reference_json("datasets/ceilings.json");
    for (name, smallest) in [("seven", 0), ("xor", 2), ("circles", 3)] {
        let model = json!({ "kind": "network", "hidden": [8, 4] });
        let experiment = experiment(json!(dataset(name)), model);
        let epsilon = 0.5 * ceilings[name]["disc"].as_f64().unwrap();
        let mut attempts = Vec::new();
        finish(fewest(experiment.data(), &experiment.document().models[0], epsilon, |attempt| {
            attempts.push(attempt)
        }));
        let last = attempts.iter().rfind(|attempt| attempt.kept).unwrap();
        assert_eq!(last.model.hidden.iter().flatten().sum::<usize>(), smallest, "{name}");
        assert!(last.certified >= epsilon * 0.999);
        assert_eq!(last.curvature == 0.0, smallest == 0);

        let repeated = train(json!(dataset(name)), json!(last.model));
        assert_eq!(repeated.snapshots[0].margin.as_ref().unwrap().certified, last.certified);
    }
}

#[test]
fn doing_nothing_finds_the_least_of_a_rare_class() {
    let data = json!({ "generate": { "pattern": "rare", "size": 200, "noise": 0.14, "seed": 1 } });
    let experiment = experiment(data, json!({ "kind": "network", "loss": "cross-entropy", "l2": 0.003 }));
    let mut rows = Vec::new();
    finish(compare_remedies(&experiment, &experiment.document().models[0], |row| rows.push(row)));
    assert_eq!((rows.len(), rows[0].remedy), (5, Remedy::None));
    assert!(rows[1..].iter().all(|row| row.rare > rows[0].rare && row.common < rows[0].common), "{rows:#?}");
}

#[test]
fn a_recipe_that_did_not_make_the_points_is_not_tested_on() {
    let points: Vec<[f64; 3]> = (0..20)
        .map(|i| if i < 5 { [50.0 + f64::from(i), 9.0, 1.0] } else { [f64::from(i), 9.0, -1.0] })
        .collect();
    let experiment = experiment(
        json!({ "points": points, "generate": { "pattern": "rare" } }),
        json!({ "kind": "network" }),
    );
    let mut rows = Vec::new();
    finish(compare_remedies(&experiment, &experiment.document().models[0], |row| rows.push(row)));
    assert_eq!((rows[0].balanced, rows[0].tested_on), (1.0, TestedOn::Folds { count: 5 }));
}

#[test]
fn each_remedy_is_a_model_that_gives_its_row() {
    let test = experiment(
        json!({ "generate": { "pattern": "rare", "size": 400, "noise": 0.14 } }),
        json!({ "kind": "adaline" }),
    );
    let test: Vec<Vec<f64>> = (0..400).map(|row| test.data().row(row)).collect();
    let data =
        json!({ "generate": { "pattern": "rare", "size": 100, "noise": 0.14, "seed": 1 }, "test": test });
    let experiment = experiment(data.clone(), json!({ "kind": "network", "maxIterations": 200 }));
    let mut rows = Vec::new();
    finish(compare_remedies(&experiment, &experiment.document().models[0], |row| rows.push(row)));
    assert_eq!(rows.len(), 5);
    for row in rows {
        let again = evaluated(data.clone(), json!(row.model), json!({ "method": "test" }));
        assert_eq!(
            again.classes.unwrap().scores.recalls,
            [Some(row.rare), Some(row.common)],
            "{:?}",
            row.remedy
        );
        assert_eq!(row.tested_on, TestedOn::Test { count: 400 });
    }
}

#[test]
fn a_moved_threshold_holds_in_the_rows_of_the_remedies() {
    let data = json!({ "generate": { "pattern": "rare", "size": 100, "noise": 0.14, "seed": 1 } });
    let experiment = experiment(data, json!({ "kind": "network", "maxIterations": 50, "threshold": -1000 }));
    let mut rows = Vec::new();
    finish(compare_remedies(&experiment, &experiment.document().models[0], |row| rows.push(row)));
    let keeping: Vec<_> = rows.iter().filter(|row| row.model.threshold.is_some()).collect();
    assert_eq!(keeping.len(), 4);
    assert!(keeping.iter().all(|row| (row.rare, row.common) == (1.0, 0.0)), "{rows:#?}");
}

#[test]
fn copies_even_out_the_classes_and_are_not_listed_as_points() {
    let data = json!({ "generate": { "pattern": "rare", "size": 100, "noise": 0.1 } });
    for copies in ["droppedCoordinates", "randomShifts"] {
        let session = train(data.clone(), json!({ "kind": "network", "copies": copies, "maxIterations": 5 }));
        let trained_on = &session.runs[0].setup.data;
        assert_eq!((trained_on.count(Class::POSITIVE), trained_on.count(Class::NEGATIVE)), (95, 95));
        assert_eq!((session.snapshots[0].scores.len(), session.snapshots[0].contributions.len()), (100, 100));
        assert_eq!(session.report().models[0].copies, 90);
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn folds_are_stratified_and_test_each_point_once(points in points(1..=1, 4..80), count in 2..8_usize, seed: u32, task in prop::sample::select(vec!["two", "classes", "number"])) {
        let data = std::rc::Rc::clone(experiment(for_task(task, &points), json!({ "kind": "network" })).data());
        let splits = folds(&data, count, seed);
        let mut tested: Vec<usize> = splits.iter().flat_map(|split| split.test.clone()).collect();
        tested.sort_unstable();
        prop_assert_eq!(tested, (0..points.len()).collect::<Vec<_>>());
        for class in data.task().classes() {
            let fair_share = data.count(class) as f64 / splits.len() as f64;
            prop_assert!(splits.iter().all(|split| (data.select(&split.test).count(class) as f64 - fair_share).abs() < 1.0));
        }
        for split in splits.into_iter().chain([hold_out(&data, 0.25, seed)]) {
            prop_assert_eq!(split.training.len() + split.test.len(), points.len());
            prop_assert!(split.test.iter().all(|row| !split.training.contains(row)));
        }
    }
}

#[test]
fn a_remedy_that_so_many_features_do_not_allow_is_left_out() {
    let row = |i: u32| {
        (0..300).map(|j| f64::from((i * 7 + j) % 11)).chain([if i < 3 { 1.0 } else { -1.0 }]).collect()
    };
    let points: Vec<Vec<f64>> = (0..10).map(row).collect();
    let experiment =
        experiment(json!({ "points": points }), json!({ "kind": "network", "maxIterations": 1 }));
    let mut remedies = Vec::new();
    finish(compare_remedies(&experiment, &experiment.document().models[0], |row| remedies.push(row.remedy)));
    assert_eq!(
        remedies,
        [Remedy::None, Remedy::ClassWeights, Remedy::DroppedCoordinates, Remedy::RandomShifts]
    );
}

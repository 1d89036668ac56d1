use crate::support::*;
use neuron_lab::certify::{Effort, Prover, Verdict, true_range};
use neuron_lab::data::Task;
use neuron_lab::math::Matrix;
use neuron_lab::math::lanes::{Lanes, flat, pack};
use neuron_lab::model::head::sign;
use neuron_lab::model::kernel::Kernel;
use neuron_lab::model::linearised::Linearised;
use neuron_lab::model::{Activation, Architecture, Axes, Network, Norm};
use neuron_lab::train::Notice;
use neuron_lab::{Session, finish};
use serde_json::{Value, json};

const SETS: [&str; 4] = ["seven", "xor", "moons", "circles"];

fn with_neighbourhood(data: Value, hidden: Value, seed: u32, neighbourhood: Value) -> Session {
    train(data, json!({ "kind": "network", "hidden": hidden, "seed": seed, "neighbourhood": neighbourhood }))
}

#[track_caller]
fn assert_reaches(share: f64, data: Value, hidden: Value, shape: &str) {
    let reached = |seed| {
        let session = with_neighbourhood(
            data.clone(),
            hidden.clone(),
            seed,
            json!({ "shape": shape, "epsilon": "max" }),
        );
        let margin = session.snapshots[0].margin.as_ref().unwrap();
        let data = session.experiment.data();
        let prover = Prover::new(
            &shown_network(&session),
            &session.runs[0].separation().unwrap().shapes,
            data,
            Effort::Full,
        );
        let past_the_ceiling = finish(prover.verdicts(1.001 * margin.ceiling));
        assert!(past_the_ceiling.iter().any(|&verdict| verdict != Verdict::Safe));
        margin.certified / margin.ceiling
    };
    let mut shares = [1, 2, 3, 4, 5].map(reached);
    shares.sort_by(f64::total_cmp);
    let name: String = data.to_string().chars().take(70).collect();
    println!("{shape} {name}: {shares:.3?}");
    assert!(shares[2] >= share, "{shape} on {name}: {shares:?}");
}

#[test]
fn the_reference_vectors_hold() {
    for net in reference_json("neighbourhood-vectors.json")["networks"].as_array().unwrap() {
        let sizes: Vec<usize> = serde_json::from_value(net["sizes"].clone()).unwrap();
        let architecture = Architecture::new(sizes[0], &[], &sizes[1..sizes.len() - 1], Activation::Tanh, 1);
        let network = Network { architecture, weights: numbers(&net["weights"]) };
        for case in net["cases"].as_array().unwrap() {
            let number = |key: &str| case[key].as_f64().unwrap();
            let (x, class, epsilon, delta) = (
                numbers(&case["x"]),
                Task::Two.read(number("s")).unwrap().class().unwrap(),
                number("eps"),
                number("delta"),
            );
            let norm = if case["norm"] == "l2" { Norm::L2 } else { Norm::Max };
            let mut axes = Matrix::zero(x.len());
            (0..x.len()).for_each(|i| axes.row_mut(i).copy_from_slice(&numbers(&case["A"][i])));

            let axes = Axes::from_matrix(&axes);

            let forward = network.forward(&x);
            let factors = [sign(class)];
            let own = Linearised::new(&network, &forward, &factors, &axes, norm);
            assert_close(
                &[forward.y(), own.rho, own.loss(epsilon, delta)],
                &["y", "rho", "H"].map(number),
                1e-10,
            );
            assert_close(&network.feature_gradient(&forward, &[1.0]), &numbers(&case["grad_x"]), 1e-10);
            assert_close(&own.gradient(epsilon, delta), &numbers(&case["dH_dw"]), 1e-10);
            assert_kernel_agrees(&network, case, &axes, norm);
            if case.get("true_min_y").is_some() {
                let (range, proved) = finish(true_range(&network, &[1.0], (&x, None), &axes, norm, epsilon));
                assert_close(&range, &["true_min_y", "true_max_y"].map(number), 1e-6);
                // That network is flat along a whole line of minima, which no finite search can close.
                assert_eq!(proved, net["name"] != "zero_gradient");
            }
        }
    }
}

fn assert_kernel_agrees(network: &Network, case: &Value, axes: &Axes, norm: Norm) {
    let number = |key: &str| case[key].as_f64().unwrap();
    let fill = |lanes: &mut [Lanes], values: &[f64]| {
        lanes.iter_mut().zip(values).for_each(|(lanes, &v)| *lanes = Lanes::all(v as f32))
    };
    let first = |lanes: &Lanes| f64::from(lanes.values()[0]);
    let (mut kernel, weights) = (Kernel::new(&network.architecture), pack(&network.weights));
    fill(kernel.inputs(), &numbers(&case["x"]));
    let y = first(&kernel.forward(flat(&weights)));
    kernel.backward(flat(&weights), &[Lanes::ONE], Lanes::ONE);
    let slopes: Vec<f64> = kernel.input_slopes(flat(&weights)).iter().map(first).collect();
    let q = axes.apply_transposed(&slopes);
    assert_close(&[y, norm.dual(&q)], &["y", "rho"].map(number), 1e-4);
    assert_close(&slopes, &numbers(&case["grad_x"]), 1e-4);

    fill(kernel.tangent(), &axes.apply(&norm.steepest(&q)));
    let shortfall = (number("delta") - number("s") * y + number("eps") * norm.dual(&q)).max(0.0);
    let share = |slope: f64| Lanes::all((2.0 * shortfall * slope / 16.0) as f32);
    kernel.learn_with_tangent(flat(&weights), &[Lanes::ONE], share(-number("s")), share(number("eps")));
    let mut gradient = weights.clone();
    kernel.take_gradient(&mut gradient);
    let gradient: Vec<f64> = flat(&gradient)[..network.weights.len()].iter().map(|&g| f64::from(g)).collect();
    assert_close(&gradient, &numbers(&case["dH_dw"]), 1e-4);
}

#[test]
fn certified_training_nears_the_ceiling_on_the_reference_sets() {
    for name in SETS {
        for (stretch, shift) in [(1.0, 0.0), (100.0, 200.0)] {
            let moved = |p: &Vec<f64>| vec![p[0] * stretch + shift, p[1] * stretch + shift, p[2]];
            let data = json!(dataset(name).iter().map(moved).collect::<Vec<_>>());
            assert_reaches(0.97, data.clone(), json!([16]), "ball");
            assert_reaches(if name == "xor" { 0.85 } else { 0.95 }, data, json!([16]), "box");
        }
    }
}

#[test]
fn and_on_fresh_data_of_the_same_kinds() {
    for pattern in ["blobs", "xor", "moons", "circles"] {
        for seed in [11, 12] {
            let data = json!({ "generate": { "pattern": pattern, "noise": 0.05, "seed": seed } });
            assert_reaches(0.97, data.clone(), json!([16]), "ball");
            assert_reaches(0.95, data, json!([16]), "box");
        }
    }
}

#[test]
fn and_beside_a_column_that_hardly_varies() {
    for wobble in [0.0, 1e-3] {
        let widened = |p: &Vec<f64>| vec![p[0] * 1e4, p[1] * 1e4, 7.0 + wobble * p[0], p[2]];
        assert_reaches(
            0.9,
            json!(dataset("moons").iter().map(widened).collect::<Vec<_>>()),
            json!([16]),
            "ball",
        );
    }
}

#[test]
fn a_run_with_very_large_checkpoints_ends() {
    let points: Vec<Vec<f64>> = (0..4000)
        .map(|i| [vec![f64::from(i); 100], vec![if i < 2000 { 1.0 } else { -1.0 }]].concat())
        .collect();
    let model =
        json!({ "kind": "network", "hidden": [], "maxIterations": 20, "neighbourhood": { "epsilon": 1e4 } });
    let run = &finish(experiment(json!(points), model).retrain(vec![])).runs[0];
    assert_eq!(run.log.notices, [Notice::AboveCeiling]);
}

#[test]
fn and_on_a_spiral_with_two_layers() {
    assert_reaches(
        0.95,
        json!({ "generate": { "pattern": "spiral", "size": 120, "noise": 0.01 } }),
        json!([16, 16]),
        "ball",
    );
}

#[test]
fn the_papers_search_claims_more_than_is_true() {
    let session = with_neighbourhood(json!(dataset("seven")), json!([16]), 1, json!({ "method": "paper" }));
    let (margin, rounds) =
        (session.snapshots[0].margin.as_ref().unwrap(), &session.runs[0].network().unwrap().rounds);
    assert!(margin.claimed > margin.ceiling && margin.certified < margin.ceiling);
    let found = margin.counter_example.as_ref().unwrap();
    let point = &dataset("seven")[found.row];
    assert!(point[2] * shown_network(&session).output(&found.place) <= 0.0);
    assert!(libm::hypot(found.place[0] - point[0], found.place[1] - point[1]) < margin.claimed);

    assert!((2..=12).contains(&rounds.len()));
    assert!(rounds.windows(2).all(|pair| (pair[1].epsilon > pair[0].epsilon) == pair[0].passed));
    let best = rounds.iter().rfind(|round| round.passed).unwrap();
    assert_eq!(session.snapshots[0].weights, finish(session.runs[0].snapshot(best.end)).weights);
    assert!(margin.claimed >= best.epsilon * (1.0 - 1e-4));
}

#[test]
fn without_delta_the_papers_loss_collapses_the_output() {
    let largest = |delta: f64| {
        let wanted = json!({ "method": "paper", "epsilon": 0.08, "delta": delta });
        let session = with_neighbourhood(json!(dataset("moons")), json!([16]), 1, wanted);
        session.snapshots[0]
            .scores
            .iter()
            .zip(dataset("moons"))
            .map(|(y, row)| y * row[2])
            .fold(f64::INFINITY, f64::min)
    };
    assert!(largest(0.0) < 0.05 && largest(0.1) > 0.09, "{} {}", largest(0.0), largest(0.1));
}

#[test]
fn overlapping_classes_fall_back_on_half_the_median_distance() {
    // The distances to the other class are 0, 0, 4, 6 and 8.
    let shared = with_neighbourhood(
        json!([[0, 0, 1], [0, 0, -1], [-4, 0, 1], [6, 0, -1], [8, 0, -1]]),
        json!([8]),
        1,
        json!({}),
    );
    assert_eq!(shared.runs[0].log.notices, [Notice::CeilingZero { epsilon: 2.0 }]);
    // Of the two points that coincide, one must fail.
    let margin = shared.snapshots[0].margin.as_ref().unwrap();
    assert_eq!((margin.certified, margin.ceiling, margin.shown, margin.share()), (0.0, 0.0, 2.0, 0.8));

    let mostly = with_neighbourhood(json!([[0, 0, 1], [0, 0, -1], [6, 0, -1]]), json!([8]), 1, json!({}));
    assert_eq!(mostly.runs[0].log.notices, [Notice::CeilingZero { epsilon: 3.0 }]);

    let too_small = with_neighbourhood(json!(dataset("xor")), json!([]), 1, json!({}));
    assert_eq!(too_small.runs[0].log.notices, [Notice::NoSeparation { epsilon: 0.5 }]);
}

#[test]
fn rewinding_replays_the_same_weights_as_the_run_reached() {
    for method in ["certified", "paper"] {
        let model = json!({ "kind": "network", "batchSize": 3, "neighbourhood": { "method": method } });
        let run = &train(json!(dataset("seven")), model).runs[0];
        // The curve holds the output neuron's weights as they were during training.
        for sample in &run.log.curve[1..] {
            assert_eq!(finish(run.scaled_at(sample.iteration)).output_neurons(), sample.output_neurons);
        }
        let last = run.log.iterations;
        assert_ne!(finish(run.scaled_at(last - 1)).weights, finish(run.scaled_at(last - 2)).weights);
    }
}

#[test]
fn a_claim_about_the_test_points_is_by_default_about_the_first() {
    use neuron_lab::export::{Format, Labels, export};
    let data = json!({ "points": dataset("moons"), "test": [[0.25, 0.5, 1]] });
    let session =
        train(data, json!({ "kind": "network", "maxIterations": 20, "neighbourhood": { "shape": "box" } }));
    let (run, shown) = session.model(0).unwrap();
    let claim = |point| {
        let format = Format::Vnnlib { point, test: Some(true), epsilon: Some(0.125) };
        export(run, shown, session.experiment.test(), format, &Labels::default())
    };
    assert!(claim(None).is_some_and(|text| Some(text) == claim(Some(0))));
}

use crate::support::*;
use neuron_lab::certify::{self, Effort, Prover, Verdict};
use neuron_lab::data::{Class, Dataset, Task};
use neuron_lab::experiment::Followed;
use neuron_lab::finish;
use neuron_lab::math::{random, uniform};
use neuron_lab::model::margin::margin as lead;
use neuron_lab::model::{Neighbourhoods, Norm};
use proptest::prelude::*;
use serde_json::json;

fn ceiling(data: &Dataset, shapes: &Neighbourhoods) -> f64 {
    finish(certify::ceiling(data, shapes))
}

fn plain(norm: Norm, features: usize) -> Neighbourhoods {
    Neighbourhoods::with_lengths(norm, &[vec![1.0; features]], 0.0)
}

#[test]
fn ceilings_match_the_reference() {
    let expected = reference_json("datasets/ceilings.json");
    for name in ["seven", "xor", "moons", "circles"] {
        let found = [Norm::L2, Norm::Max].map(|norm| ceiling(&table(&dataset(name)), &plain(norm, 2)));
        assert_close(&found, &["disc", "box"].map(|shape| expected[name][shape].as_f64().unwrap()), 1e-12);
    }
}

#[test]
fn scatter_ellipsoids_follow_the_covariance_with_a_floor() {
    // XOR's covariance is 1/3 along both axes. Each class has variance 1 along its own diagonal.
    let data = table(&dataset("xor"));
    let shape = |shapes: &Neighbourhoods, class: Class| {
        let axes = shapes.axes_of(class).to_matrix();
        let product = axes.times(&axes.transposed());
        [product.row(0), product.row(1)].concat()
    };
    assert_close(
        &shape(&finish(Neighbourhoods::scatter(&data, false)), Class::POSITIVE),
        &[1.0 / 3.0, 0.0, 0.0, 1.0 / 3.0],
        1e-12,
    );
    let (along, across) = (0.5, 0.5 * 0.01 / 3.0);
    let own = [along + across, along - across, along - across, along + across];
    assert_close(&shape(&finish(Neighbourhoods::scatter(&data, true)), Class::NEGATIVE), &own, 1e-12);
}

#[test]
fn a_straight_boundary_is_certified_to_its_true_distance() {
    // 3x + 4y = 0 is 1.4 from (1, 1), and a box round that point reaches it at 1.
    for (shape, distance) in [("ball", 1.4), ("box", 1.0)] {
        let model = json!({ "kind": "network", "hidden": [], "startWeights": [3, 4, 0], "maxIterations": 0, "scale": false,
            "neighbourhood": { "shape": shape, "epsilon": 0.5 } });
        let session = train(json!([[1, 1, 1], [-5, -5, -1]]), model);
        let margin = session.snapshots[0].margin.as_ref().unwrap();
        assert!(margin.certified <= distance && margin.certified > 0.998 * distance);
        assert_close(&[margin.claimed], &[distance], 1e-12);
        assert!(margin.counter_example.is_none());

        let followed = finish(Followed::new(&session.runs[0], &session.snapshots[0], 0)).unwrap();
        let half = 0.5 * 7.0 / distance;
        assert_close(
            &[followed.layers[0][0], followed.layers[1][0], followed.range].concat(),
            &[1.0, 0.5, 7.0, half, 7.0 - half, 7.0 + half],
            1e-6,
        );
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn no_place_in_a_certified_neighbourhood_is_wrong(
        points in prop_oneof![points(2..=5, 4..10), points(6..=64, 4..10)],
        task in prop::sample::select(vec!["two", "classes"]),
        hidden in prop::collection::vec(1..7_usize, 0..4),
        activation in activation(),
        extras in extra_inputs(),
        shape in prop::sample::select(vec!["ball", "box", "ellipsoid", "scatter"]),
        seed: u32,
    ) {
        let features = points[0].len() - 1;
        let semi_axes: Vec<f64> = [1.0, 0.4, 2.0, 1.0, 0.7].into_iter().cycle().take(features).collect();
        let neighbourhood = match shape {
            "ball" => json!({}),
            "scatter" => json!({ "shape": shape, "perClass": true }),
            _ => json!({ "shape": shape, "semiAxes": semi_axes, "negativeSemiAxes": (task == "two").then(|| vec![0.8; features]), "angle": 30 }),
        };
        let model = json!({ "kind": "network", "hidden": hidden, "activation": activation, "extraInputs": extras, "seed": seed, "scale": false });
        // A little training bends the network, and its own answers are then used as the classes.
        let bent = train(for_task(task, &points), with(model.clone(), json!({ "maxIterations": 30 })));
        let network = shown_network(&bent);
        let relabel = |(row, &answer): (&Vec<f64>, _)| [&row[..features], &[bent.experiment.data().task().write(answer)]].concat();
        let labelled: Vec<Vec<f64>> = points.iter().zip(&bent.snapshots[0].answers).map(relabel).collect();
        let held = json!({ "startWeights": network.weights, "maxIterations": 0, "neighbourhood": neighbourhood });
        let session = train(with(for_task(task, &points), json!({ "points": labelled })), with(model, held));
        let data = session.experiment.data();
        prop_assume!(data.classes_present() > 1);
        let margin = session.snapshots[0].margin.as_ref().unwrap();
        let shapes = &session.runs[0].separation().unwrap().shapes;
        prop_assert!(margin.certified > 0.0);
        // Left to go as far as it can, a sound prover still stops where two neighbourhoods touch.
        let prover = Prover::new(&network, shapes, data, Effort::Quick);
        let unlimited = finish(prover.certify(&vec![0.0; data.len()], 10.0 * margin.ceiling, 0.0));
        prop_assert!(unlimited.proved <= margin.ceiling * (1.0 + 1e-9));
        if let Some(found) = &margin.refuted_by {
            prop_assert!(margin.certified <= found.epsilon);
            prop_assert!(lead(network.forward(&found.place).scores(), data.class(found.row)) <= 1e-12);
        }

        let larger = 1.5 * margin.certified;
        let verdicts = finish(Prover::new(&network, shapes, data, Effort::Full).verdicts(larger));
        let mut random = random(seed, 9);
        for ((x, class), verdict) in data.classified().zip(verdicts) {
            let epsilon = if verdict == Verdict::Safe { larger } else { margin.certified };
            prop_assert!(lowest_lead(&network, x, class, shapes, epsilon) > 0.0);
            for sample in 0..200 {
                // Most samples lie on the rim or in its corners, where a fault would show first.
                let u: Vec<f64> = (0..features).map(|_| (uniform(&mut random) * f64::from(1 + sample % 4)).clamp(-1.0, 1.0)).collect();
                let size = epsilon / shapes.norm.of(&u) * if sample % 5 == 0 { uniform(&mut random).abs() } else { 1.0 };
                let place = shapes.axes_of(class).place(x, &u.iter().map(|u| u * size).collect::<Vec<_>>());
                prop_assert!(lead(network.forward(&place).scores(), class) > 0.0);
            }
        }
    }

    #[test]
    fn the_tree_finds_the_same_ceiling_as_trying_every_pair(points in points(1..=5, 2..150), classes in 2..6_usize) {
        let rows = points.iter().enumerate().flat_map(|(i, row)| [&row[..row.len() - 1], &[(i % classes) as f64]].concat());
        let data = Dataset::from_rows(Task::Classes { count: classes }, points[0].len() - 1, rows.collect()).unwrap();
        for norm in [Norm::L2, Norm::Max] {
            let gap = |a: &[f64], b: &[f64]| norm.of(&a.iter().zip(b).map(|(a, b)| a - b).collect::<Vec<_>>());
            let pairs = data.classified().flat_map(|a| data.classified().filter(move |b| a.1 != b.1).map(move |b| (a.0, b.0)));
            let closest = pairs.map(|(a, b)| gap(a, b)).fold(f64::INFINITY, f64::min);
            assert_close(&[ceiling(&data, &plain(norm, data.features()))], &[closest / 2.0], 1e-12);
        }
    }

    /// A far point leaves the others few digits, and whole numbers leave many ties.
    #[test]
    fn the_sieve_finds_the_same_sizes_as_trying_every_pair(seed: u32, features in 25..90_usize, count in 3..70_usize, far in 0..12_i32, whole: bool) {
        let mut random = random(seed, 0);
        let mut rows: Vec<Vec<f64>> = (0..count).map(|i| {
            let x = (0..features).map(|_| 2.0 * uniform(&mut random)).map(|x| if whole { x.round() } else { x });
            x.chain([if i % 3 == 0 { 1.0 } else { -1.0 }]).collect()
        }).collect();
        rows[count - 1][3] = libm::exp10(far.into());
        let data = table(&rows);
        let lengths = |step: usize| (0..features).map(|i| 1.0 + (i % step) as f64).collect::<Vec<f64>>();
        let (own, other) = (lengths(3), lengths(5));
        let ball = |a: &[f64], b: &[f64]| (0..features).map(|i| (a[i] - b[i]) / own[i]).map(|gap| gap * gap).sum::<f64>().sqrt() / 2.0;
        let unlike_boxes = |a: &[f64], b: &[f64]| (0..features).map(|i| (a[i] - b[i]).abs() / (own[i] + other[i])).fold(0.0, f64::max);
        for norm in [Norm::L2, Norm::Max] {
            let axes = if norm == Norm::L2 { vec![own.clone()] } else { vec![own.clone(), other.clone()] };
            let shapes = Neighbourhoods::with_lengths(norm, &axes, 0.0);
            let touch = |a: &[f64], b: &[f64]| if norm == Norm::L2 { ball(a, b) } else { unlike_boxes(a, b) };
            let nearest = |(a, class)| data.classified().filter(|b| b.1 != class).map(|b| touch(a, b.0)).fold(f64::INFINITY, f64::min);
            let mut touches: Vec<f64> = data.classified().map(nearest).collect();
            touches.sort_by(f64::total_cmp);
            let median = (touches[(count - 1) / 2] + touches[count / 2]) / 2.0;
            assert_close(&[ceiling(&data, &shapes) / touches[0], finish(certify::median_touch(&data, &shapes)) / median], &[1.0, 1.0], 1e-12);
        }
    }

    /// Two convex shapes are apart while some direction n has n·d > ε·(reach of one + reach of the other).
    #[test]
    fn unlike_shapes_touch_where_no_direction_separates_them(points in points(2..=2, 6..30), square: bool) {
        let data = table(&points);
        let boxes = Neighbourhoods::with_lengths(Norm::Max, &[vec![1.0, 0.3], vec![0.2, 0.9]], 45.0);
        let shapes = if square { boxes } else { finish(Neighbourhoods::scatter(&data, true)) };
        let directions: Vec<([f64; 2], f64)> = neuron_lab::geometry::unit_circle(4000)
            .map(|n| ([n.x, n.y], shapes.axes.iter().map(|axes| shapes.norm.dual(&axes.apply_transposed(&[n.x, n.y]))).sum()))
            .collect();
        let touch = |a: &[f64], b: &[f64]| directions.iter().map(|(n, reach)| (n[0] * (a[0] - b[0]) + n[1] * (a[1] - b[1])) / reach).fold(0.0, f64::max);
        let pairs = data.classified().flat_map(|a| data.classified().filter(move |b| a.1 != b.1).map(move |b| (a.0, b.0)));
        assert_close(&[ceiling(&data, &shapes)], &[pairs.map(|(a, b)| touch(a, b)).fold(f64::INFINITY, f64::min)], 1e-4);
    }
}

//! A sum that is 0 in a pupil's decimals is 0 here. The expected values come from exact fractions.

use crate::support::{assert_close, reference, seeded, train, with};
use neuron_lab::experiment::{ChainRule, Exercise, Marking, Slip, WeightUpdate, WorkedStep};
use neuron_lab::{Experiment, Session, finish};
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};
use proptest::prelude::*;
use serde_json::{Value, json};

type Fraction = BigRational;

fn fraction(above: i32, below: i32) -> Fraction {
    Fraction::new(above.into(), below.into())
}

fn tenths(values: &[i32]) -> Vec<Fraction> {
    values.iter().map(|&value| fraction(value, 10)).collect()
}

fn floats(values: &[Fraction]) -> Vec<f64> {
    values.iter().map(|value| value.to_f64().unwrap()).collect()
}

fn at(session: &Session, iteration: usize) -> Session {
    finish(session.clone().at(iteration))
}

/// Each point is (1, x1, x2) and t.
fn rows(points: &[(Vec<Fraction>, Fraction)]) -> Vec<Vec<f64>> {
    points.iter().map(|(x, t)| floats(&[&x[1..], std::slice::from_ref(t)].concat())).collect()
}

fn dot(a: &[Fraction], b: &[Fraction]) -> Fraction {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Features in halves, and a class.
fn small_points(count: std::ops::Range<usize>) -> impl Strategy<Value = Vec<(Vec<Fraction>, Fraction)>> {
    let point = (-2..=3, -2..=3, any::<bool>()).prop_map(|(x1, x2, is_positive)| {
        (
            vec![fraction(1, 1), fraction(x1, 2), fraction(x2, 2)],
            fraction(if is_positive { 1 } else { -1 }, 1),
        )
    });
    prop::collection::vec(point, count)
}

#[track_caller]
fn assert_as_on_paper(found: &[f64], exact: &[Fraction], tolerance: f64) {
    assert_close(found, &floats(exact), tolerance);
    let zeros: Vec<bool> = exact.iter().map(Zero::is_zero).collect();
    assert_eq!(found.iter().map(|&value| value == 0.0).collect::<Vec<_>>(), zeros, "{found:?}");
}

/// One step of a 2-2-1 ReLU network with E = ½·Σ(t − y)², with the weights in the order of the state.
fn relu_step(w: &[Fraction], points: &[(Vec<Fraction>, Fraction)], rate: &Fraction) -> Vec<Fraction> {
    let mut next = w.to_vec();
    for (x, t) in points {
        let z = [0, 1].map(|j| &w[4 + j] + dot(&w[2 * j..2 * j + 2], &x[1..]));
        let a = z.clone().map(|z| z.max(Fraction::zero()));
        let step = rate * (t - &w[8] - dot(&w[6..8], &a));
        next[8] += &step;
        for j in (0..2).filter(|&j| z[j].is_positive()) {
            next[6 + j] += &step * &a[j];
            for (position, input) in [4 + j, 2 * j, 2 * j + 1].into_iter().zip(x) {
                next[position] += &step * &w[6 + j] * input;
            }
        }
    }
    next
}

fn relu(start: &[f64], reduction: &str) -> Value {
    json!({ "kind": "network", "hidden": [2], "activation": "relu", "optimiser": "sgd", "reduction": reduction,
            "scale": false, "learningRate": 0.1, "startWeights": start, "maxIterations": 2 })
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_perceptron_takes_the_steps_that_fractions_do(
        points in small_points(2..6), start in prop::collection::vec(-9..=9, 3), rate in 1..=7,
    ) {
        let (mut w, rate) = (tenths(&start), fraction(rate, 10));
        let model = json!({ "kind": "perceptron", "scale": false, "learningRate": rate.to_f64(), "startWeights": floats(&w) });
        let session = train(json!(rows(&points)), model);
        let last = session.iterations();
        for (iteration, (x, t)) in points.iter().cycle().enumerate().take(last.min(1500) + 1) {
            let z = dot(&w, x);
            let o = fraction(if z.is_negative() { -1 } else { 1 }, 1);
            let next: Vec<Fraction> = w.iter().zip(x).map(|(w, x)| w + &rate * (t - &o) * x).collect();
            if iteration < 30 || iteration == last.min(1500) {
                let shown = at(&session, iteration);
                let (run, shown) = shown.model(0).unwrap();
                prop_assert_eq!(&shown.weights, &floats(&w));
                let worked = WorkedStep::new(run, shown).unwrap().step;
                assert_as_on_paper(&[worked.terms[0].z], &[z], 1e-14);
                prop_assert_eq!(worked.next, floats(&next));
                prop_assert!(Marking::new(run, shown, &floats(&next)).right.iter().all(|&right| right));
            }
            w = next;
        }
    }

    #[test]
    fn adaline_takes_the_steps_that_fractions_do(points in small_points(2..6), start in prop::collection::vec(-3..=3, 3)) {
        let mut w = tenths(&start);
        let model = json!({ "kind": "adaline", "scale": false, "learningRate": 0.1, "startWeights": floats(&w), "maxIterations": 3 });
        let session = train(json!(rows(&points)), model);
        for iteration in 0..=3 {
            let sums: Vec<Fraction> = (0..3).map(|j| points.iter().map(|(x, t)| (t - dot(&w, x)) * &x[j]).sum()).collect();
            let shown = at(&session, iteration);
            let (run, shown) = shown.model(0).unwrap();
            assert_as_on_paper(&shown.weights, &w, 1e-14);
            assert_as_on_paper(&WorkedStep::new(run, shown).unwrap().step.sums, &sums, 1e-13);
            w = w.iter().zip(sums).map(|(w, sum)| w + fraction(1, 10) * sum).collect();
        }
    }

    #[test]
    fn a_schoolbook_relu_network_takes_the_steps_that_fractions_do(
        points in small_points(1..4), start in prop::collection::vec(-3..=3, 9), takes_mean: bool,
    ) {
        let mut w = tenths(&start);
        let data = json!({ "task": "number", "points": rows(&points) });
        let session = train(data, relu(&floats(&w), if takes_mean { "mean" } else { "sum" }));
        let rate = fraction(1, if takes_mean { 10 * points.len() as i32 } else { 10 });
        for iteration in 0..2 {
            w = relu_step(&w, &points, &rate);
            let tolerance = if takes_mean { 1e-6 } else { 1e-13 };
            assert_as_on_paper(&at(&session, iteration + 1).snapshots[0].weights, &w, tolerance);
            let before = at(&session, iteration);
            let (run, shown) = before.model(0).unwrap();
            let worked: Vec<f64> = (0..9).map(|i| WeightUpdate::new(run, shown, i).unwrap().next.unwrap()).collect();
            assert_close(&worked, &floats(&w), tolerance);
        }
    }
}

#[test]
fn the_and_gate_settles_where_it_does_by_hand() {
    let session = finish(Experiment::parse(&reference("hard/perceptron-tie.json")).unwrap().train());
    assert_eq!((session.iterations(), &session.snapshots[0].weights[..]), (24, &[-0.6, 0.4, 0.2][..]));
}

#[test]
fn relu_has_no_slope_where_its_sum_is_zero() {
    let model = relu(&[0.1, 0.2, 0.5, 0.5, -0.3, 0.0, 1.0, 1.0, 0.0], "sum");
    let session = at(&train(json!([[1, 1, -1]]), model), 0);
    let (run, shown) = session.model(0).unwrap();
    let worked = ChainRule::new(run, shown, 0).unwrap();
    assert_eq!((worked.forward.z[0][0], worked.slopes[0][0]), (0.0, 0.0));
    assert_eq!(Exercise::answer(run, shown)[..3], [-0.3, 0.1, 0.2]);
}

#[test]
fn terms_that_cancel_leave_a_weight_at_zero() {
    for count in [9, 30, 300] {
        let points: Vec<_> =
            (0..count).map(|i| json!([0.1 * f64::from(i), f64::from(i % 7), i % 3])).collect();
        let softmax =
            at(&train(json!({ "task": "classes", "points": points }), json!({ "kind": "softmax" })), 1);
        let biases: Vec<f64> = softmax.snapshots[0].scaled.neurons().into_iter().step_by(3).collect();
        assert_eq!(biases, [0.0; 3], "{count} points");

        // With classes of one size and z-scores, ADALINE's w0 is 0 at every step.
        let points: Vec<_> =
            (0..2 * count).map(|i| json!([0.1 * f64::from(i), f64::from(i % 7), i % 2 * 2 - 1])).collect();
        assert_eq!(train(json!(points), json!({ "kind": "adaline" })).snapshots[0].scaled.neurons()[0], 0.0);
    }
    let parabola: Vec<[f64; 2]> = (-4..=4).map(|i| [0.3 * f64::from(i), 0.09 * f64::from(i * i)]).collect();
    let fitted =
        train(json!({ "task": "number", "points": parabola }), json!({ "kind": "linear", "degree": 3 }));
    assert_eq!([1, 3].map(|power| fitted.snapshots[0].weights[power]), [0.0; 2]);
}

#[test]
fn a_value_that_is_merely_small_stays() {
    let one_step =
        |kind: &str| json!({ "kind": kind, "scale": false, "learningRate": 0.1, "maxIterations": 1 });
    let tiny = train(json!({ "task": "number", "points": [[1, 1e-20], [2, 3e-20]] }), one_step("linear"));
    assert_close(&tiny.snapshots[0].weights.iter().map(|w| w * 1e21).collect::<Vec<_>>(), &[4.0, 7.0], 1e-14);

    let perceptron = train(json!([[1e-20, -1], [1, 1]]), one_step("perceptron"));
    assert_close(&[perceptron.snapshots[0].weights[1] * 1e21], &[-2.0], 1e-14);

    let far_out = train(json!([[2, 1]]), with(one_step("sigmoid"), json!({ "startWeights": [-50, 0] })));
    assert_close(&[far_out.snapshots[0].weights[1] / libm::exp(-50.0)], &[0.2], 1e-12);
}

#[test]
fn a_small_step_asks_for_the_decimals_that_show_it() {
    let model = crate::support::as_in_note("adaline");
    let session = at(&train(json!(crate::support::dataset("seven")[..6]), model), 200);
    let (run, shown) = session.model(0).unwrap();
    let Exercise::Ready { decimals, weights, .. } = Exercise::new(run, shown) else { panic!() };
    let to = |decimals: i32, values: &[f64]| -> Vec<f64> {
        values.iter().map(|value| format!("{value:.*}", decimals as usize).parse().unwrap()).collect()
    };
    assert!(decimals > 3);
    for decimals in 3..9 {
        assert!(
            Marking::new(run, shown, &to(decimals, &weights)).right.contains(&false),
            "{decimals} decimals"
        );
    }
    assert_eq!(Marking::new(run, shown, &to(6, &weights)).slip, Some(Slip::Unchanged));
    assert_eq!(Marking::new(run, shown, &to(decimals, &Exercise::answer(run, shown))).right, [true; 3]);
}

use crate::drawing::*;
use crate::support::*;
use neuron_lab::experiment::Space;
use neuron_lab::geometry::Point;
use neuron_lab::scene::{Ink, Plot, Primitive, Scene};
use proptest::prelude::*;
use serde_json::{Value, json};

fn by_hand(kind: &str, weights: &[f64]) -> Value {
    json!({ "kind": kind, "startWeights": weights, "maxIterations": 0, "scale": false })
}

fn space(picture: Space) -> Plot {
    Plot::Space { picture, models: vec![0] }
}

/// The centres of the blue points: those in view, and those that are hidden.
fn blue_points(scene: &Scene) -> [Vec<Point>; 2] {
    [false, true].map(|hidden| {
        let centres = painted(scene, Ink::POSITIVE).into_iter().filter_map(|shape| match shape {
            Primitive::Circle { centre, radius, paint, .. }
                if *radius > 2.2 && (paint.opacity < 1.0) == hidden =>
            {
                Some(*centre)
            }
            _ => None,
        });
        centres.collect()
    })
}

#[test]
fn seen_from_the_side_a_stick_is_as_long_as_its_error() {
    // z = x1, so the errors are 1 − 0.5, 1 − (−0.5) and −1 − 0.
    let points = json!([[0.5, 0, 1], [-0.5, 0.2, 1], [0, 1, -1]]);
    let session = train(points, by_hand("adaline", &[0.0, 1.0, 0.0]));
    let (scene, _) = draw(&session, space(Space::Output), json!({ "turn": [0, 0] }));
    let mut sticks = std::collections::BTreeMap::<i64, f64>::new();
    for shape in painted(&scene, Ink::WARNING) {
        if let Primitive::Path { points, .. } = shape {
            *sticks.entry(points[0].x as i64).or_default() += points[0].distance(points[points.len() - 1]);
        }
    }
    let [left, middle, right] = sticks.into_values().collect::<Vec<_>>()[..] else {
        panic!("three sticks were expected")
    };
    assert_close(&[left / middle, right / middle], &[1.5, 0.5], 1e-6);
}

#[test]
fn a_hill_hides_what_is_behind_it_and_nothing_that_is_in_front() {
    // o rises from 0 to 1 at x2 = 0. The blue point stands on top, and the red ones lie on the floor.
    let session = train(
        json!([[0, 1, 1], [-1, -1, -1], [1, -0.3, -1], [0, -0.3, -1]]),
        by_hand("sigmoid", &[0.0, 0.0, 40.0]),
    );
    let hidden_red = |turn: [f64; 2]| {
        let (scene, _) = draw(&session, space(Space::Output), json!({ "turn": turn }));
        let is_faint_mark =
            |shape: &&&Primitive| matches!(shape, Primitive::Fill { paint, .. } if paint.opacity == 0.42);
        painted(&scene, Ink::NEGATIVE).iter().filter(is_faint_mark).count()
    };
    assert_eq!([hidden_red([0.0, 20.0]), hidden_red([180.0, 20.0]), hidden_red([180.0, 89.0])], [0, 3, 0]);
}

#[test]
fn distances_to_a_plane_are_those_of_the_formula() {
    // |1 + x1 + 2·x2 + 2·x3| / 3
    let points = json!([[1, 1, 1, 1], [-2, -1, 0, -1], [0, 1, -2, -1]]);
    let session = train(points, by_hand("adaline", &[1.0, 1.0, 2.0, 2.0]));
    let (scene, _) = draw(&session, space(Space::Features), json!({ "layers": ["distances"] }));
    assert!(texts(&scene).ends_with(&["2,00", "1,00", "0,33"]));
}

#[test]
fn a_curved_boundary_hides_only_the_points_inside_it() {
    // y = 0.25 − x1² − x2² is an upright tube, and its inside is open from above.
    let tube = json!({ "kind": "network", "hidden": [], "extraInputs": ["x1^2", "x2^2"], "startWeights": [0, 0, 0, -1, -1, 0.25], "maxIterations": 0, "scale": false });
    let session = train(json!([[0, 0, 0, 1], [1, 1, 1, -1], [-1, -1, -1, -1]]), tube);
    let counts = |turn: [f64; 2]| {
        blue_points(&draw(&session, space(Space::Features), json!({ "turn": turn })).0).map(|own| own.len())
    };
    assert_eq!([counts([30.0, 10.0]), counts([30.0, 88.0])], [[0, 1], [1, 0]]);
}

#[test]
fn the_ball_rolls_downhill() {
    let session = train(json!(dataset("seven")[..6]), as_in_note("adaline"));
    let heights = [0, 3, 20, 255].map(|iteration| {
        let shown = neuron_lab::finish(session.clone().at(iteration));
        let (scene, _) = draw(&shown, space(Space::Loss), json!({ "turn": [0, 0] }));
        let [Primitive::Circle { centre, .. }] = painted(&scene, Ink::WARNING)[..] else {
            panic!("one ball was expected")
        };
        centre.y
    });
    assert!(heights.is_sorted_by(|a, b| a < b), "{heights:?}");
}

proptest! {
    #![proptest_config(seeded(60))]

    /// The plane x3 = 0 fills the box, and the blue point lies just off its middle.
    #[test]
    fn a_plane_hides_the_side_that_faces_away(round in -180.0..180.0, above in 35.0..90.0, is_under: bool) {
        let points = json!([[0, 0, if is_under { -0.3 } else { 0.3 }, 1], [1, 1, 1, -1], [-1, -1, -1, -1]]);
        let session = train(points, by_hand("adaline", &[0.0, 0.0, 0.0, 1.0]));
        let (scene, _) = draw(&session, space(Space::Features), json!({ "turn": [round, above] }));
        prop_assert_eq!(blue_points(&scene).map(|own| own.len()), if is_under { [0, 1] } else { [1, 0] });
    }
}

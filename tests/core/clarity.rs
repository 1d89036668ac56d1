//! A picture carries one idea and names what it shows, and only panels that apply are offered.

use crate::drawing::*;
use crate::english::English;
use crate::support::*;
use neuron_lab::Session;
use neuron_lab::describe::Describer;
use neuron_lab::experiment::{Panel, View};
use neuron_lab::geometry::{Point, point};
use neuron_lab::scene::{Ink, Part, Primitive, Request, Scene, compose, margins_of_diagram, part_at};
use neuron_lab::{Experiment, finish, presets};
use serde_json::{Value, from_value, json};

fn trained(figure: Value) -> Session {
    finish(Experiment::parse(&presets::expanded(figure).unwrap().to_string()).unwrap().train())
}

fn with_words(session: &Session, mut request: Request, view: Value) -> Scene {
    let view: View = from_value(view).unwrap();
    Describer::new(&English, session, &view).complete(&mut request);
    compose(session, &view, &request).0
}

/// In pixels, from where `name` is written to the nearest line in its own ink.
fn distance_to_line(scene: &Scene, name: &str) -> f64 {
    let place = |shape: &Primitive| match shape {
        Primitive::Text { text, at, ink, .. } if text == name => Some((*at, *ink)),
        _ => None,
    };
    let (at, ink) = scene.primitives.iter().find_map(place).expect(name);
    let pieces = painted(scene, ink).into_iter().filter_map(|shape| match shape {
        Primitive::Path { points, .. } => Some(points),
        _ => None,
    });
    pieces
        .flat_map(|points| points.windows(2))
        .map(|pair| at.distance_to_segment(pair[0], pair[1]))
        .fold(1e9, f64::min)
}

#[test]
fn lines_are_named_where_they_run() {
    let session = trained(json!({ "data": "outlier", "models": ["adaline", "sigmoid"] }));
    let scene = with_words(&session, request(DATA), json!({ "layers": ["targets"] }));
    for name in ["ADALINE", "Sigmoid", "z = 1", "z = −1"] {
        assert!(distance_to_line(&scene, name) < 25.0, "{name}");
    }
    let rates = [0.1, 0.2].map(|rate| json!({ "kind": "adaline", "learningRate": rate, "scale": false }));
    let namesakes = trained(json!({ "data": "six", "models": rates }));
    assert!(distance_to_line(&with_words(&namesakes, request(LANDSCAPE), json!({})), "η = 0.2") < 25.0);
    let alone = trained(json!({ "data": "outlier", "models": ["adaline"] }));
    assert!(!texts(&with_words(&alone, request(DATA), json!({}))).contains(&"ADALINE"));
}

#[test]
fn the_glass_leaves_the_squares_alone() {
    let session = train(json!(dataset("seven")), as_in_note("adaline"));
    let (scene, _) = draw(&session, DATA, json!({ "layers": ["contributions"] }));
    assert!(!texts(&scene).iter().any(|text| text.starts_with('×')));
}

#[test]
fn an_empty_plot_has_no_boundary() {
    let (scene, _) = draw(&trained(presets::written_start("empty").unwrap()), DATA, json!({}));
    assert_eq!(painted(&scene, Ink::series(0)).len(), 0);
    assert!(!scene.primitives.iter().any(|shape| matches!(shape, Primitive::Wash(_))));
}

#[test]
fn a_concealed_function_has_its_graph_and_no_steps() {
    let session =
        trained(json!({ "data": "parabola", "models": [{ "kind": "descent", "startWeights": [5] }] }));
    let (scene, _) = compose(&session, &View::default(), &Request { concealed: true, ..request(LANDSCAPE) });
    let counts = [Ink::series(1), Ink::series(0), Ink::WARNING].map(|ink| painted(&scene, ink).len());
    assert_eq!(counts, [1, 0, 0]);
}

#[test]
fn an_axis_writes_all_its_numbers_in_one_way() {
    let model = json!({ "kind": "descent", "startWeights": [3], "learningRate": 0.3, "maxIterations": 9 });
    let session = trained(json!({ "data": { "function": "x^2" }, "models": [model] }));
    // The loss falls from 9 by the factor 0.16 in each step, to 6·10⁻⁷.
    let (scene, _) = draw(&session, neuron_lab::scene::Plot::Loss, json!({}));
    let all = texts(&scene);
    assert!(all.contains(&"10⁻⁶") && all.contains(&"10⁻²") && !all.contains(&"0,01"), "{all:?}");
}

/// Penguins' bills are about 44 mm long, and they weigh about 4,200 g.
#[test]
fn a_landscape_on_unscaled_data_scales_each_axis_by_its_input() {
    let model = json!({ "kind": "sigmoid", "scale": false, "maxIterations": 50 });
    let session = trained(json!({ "data": "penguins", "models": [model] }));
    let world = draw(&session, LANDSCAPE, json!({ "landscape": [1, 4] })).1.unwrap().frame.world;
    assert!((30.0..300.0).contains(&(world.width() / world.height())), "{world:?}");
}

#[test]
fn a_control_can_stand_over_each_column_of_the_diagram() {
    let session = train(json!(dataset("seven")), json!({ "kind": "network", "hidden": [1, 1, 1] }));
    let [left, right] = margins_of_diagram(&[], 1);
    for column in 1..=4 {
        let middle = point(left + (600.0 - left - right) * column as f64 / 4.0, 200.0);
        let part = part_at(&session, &View::default(), &request(NETWORK), middle);
        assert_eq!(part, Some(Part::Neuron { column, row: 0 }));
    }
}

#[test]
fn an_empty_ring_invites_the_point_that_is_nearest() {
    let session = train(json!(dataset("seven")), as_in_note("adaline"));
    let (layout, data) = (draw(&session, DATA, json!({})).1.unwrap(), session.experiment.data());
    assert_eq!(layout.invited(data, &[], Some([-0.5, 0.6])), Some((0, point(-0.5, 0.6))));
    assert_eq!(layout.invited(data, &[], Some([1.0, -1.0])), None);
    let goal =
        |place: Point| layout.grabbed(data, &[], layout.frame.to_screen(place), 9.0, Some([-0.5, 0.6]))?.goal;
    assert_eq!([goal(point(-0.5, 0.5)).is_some(), goal(point(1.0, -1.0)).is_some()], [true, false]);
}

fn buttons(figure: Value, view: Value) -> (Vec<Panel>, Option<Panel>) {
    let (session, view): (_, View) = (trained(figure), from_value(view).unwrap());
    let bar = Describer::new(&English, &session, &view).panel_bar(&session.experiment.outline(&view).panels);
    (bar.siblings.into_iter().map(|(panel, _)| panel).collect(), bar.open)
}

#[test]
fn only_panels_that_apply_have_a_button() {
    let on = |data: &str| json!({ "data": data, "models": [{ "kind": "network", "maxIterations": 1 }] });
    let has_rare = |data: &str| buttons(on(data), json!({ "panel": "curves" })).0.contains(&Panel::Rare);
    assert_eq!([has_rare("moons"), has_rare("rare")], [false, true]);
    assert_eq!(buttons(on("moons"), json!({ "panel": "rare" })).1, Some(Panel::Rare));

    let empty = trained(presets::written_start("empty").unwrap());
    assert!(!empty.experiment.outline(&View::default()).panels.contains(&Panel::Evaluation));
}

#[test]
fn a_merged_panel_still_opens_by_its_name() {
    let network = json!({ "kind": "network", "loss": "cross-entropy", "maxIterations": 1 });
    let figure = json!({ "data": "moons", "models": [network] });
    let (siblings, open) = buttons(figure.clone(), json!({ "panel": "sigmoid" }));
    assert_eq!((siblings.contains(&Panel::Sigmoid), open), (false, Some(Panel::Activation)));
    assert_eq!(buttons(figure, json!({ "panel": "sigmoid", "panels": ["sigmoid"] })).1, Some(Panel::Sigmoid));
}

use crate::support::*;
use neuron_lab::experiment::View;
use neuron_lab::geometry::{Point, Rect, point};
use neuron_lab::render::svg;
use neuron_lab::scene::{Ink, Layout, Plot, Request, Scene, Shape, compose, hand, timeline};
use neuron_lab::{Session, finish};
use proptest::prelude::*;
use serde_json::{Value, json};

fn draw(session: &Session, plot: Plot, view: Value) -> (Scene, Option<Layout>) {
    let view: View = serde_json::from_value(view).unwrap();
    compose(session, &view, &Request { plot, width: 600.0, height: 400.0, comma: true, ..Request::default() })
}

/// The first model's boundary, in the data's own coordinates.
fn boundary(session: &Session) -> Vec<Point> {
    let (scene, layout) = draw(session, Plot::Data, json!({ "hidden": ["settings"] }));
    let paths = scene.shapes.into_iter().filter_map(|shape| match shape {
        Shape::Path { points, paint, .. } if paint.ink == Ink::series(0) => Some(points),
        _ => None,
    });
    paths.flatten().map(|p| layout.as_ref().unwrap().frame.to_world(p)).collect()
}

fn texts(scene: &Scene) -> Vec<&str> {
    scene
        .shapes
        .iter()
        .filter_map(|shape| if let Shape::Text { text, .. } = shape { Some(text.as_str()) } else { None })
        .collect()
}

#[test]
fn a_steep_line_keeps_its_slope() {
    let line = json!({ "kind": "adaline", "startWeights": [0, 5, -1], "maxIterations": 0, "scale": false });
    let [a, b] = boundary(&train(json!(dataset("xor")), line))[..] else {
        panic!("one segment was expected")
    };
    assert_close(&[(b.y - a.y) / (b.x - a.x), a.y - 5.0 * a.x], &[5.0, 0.0], 1e-9);
}

#[test]
fn a_networks_boundary_lies_where_y_is_zero() {
    // y = x1² + x2² − 0.25
    let model = json!({ "kind": "network", "hidden": [], "extraInputs": ["x1^2", "x2^2"], "startWeights": [0, 0, 1, 1, -0.25], "maxIterations": 0, "scale": false });
    let ring = boundary(&train(json!(dataset("circles")), model));
    assert!(ring.len() > 50 && ring.iter().all(|p| (p.distance(Point::default()) - 0.5).abs() < 2e-3));
}

#[test]
fn distances_look_true_and_contributions_are_the_notes() {
    let session = train(json!(dataset("seven")), as_in_note("adaline"));
    let (scene, layout) = draw(&session, Plot::Data, json!({ "layers": ["contributions"] }));
    let frame = layout.unwrap().frame;
    assert_close(
        &[frame.area.width() / frame.world.width()],
        &[frame.area.height() / frame.world.height()],
        1e-9,
    );
    assert!(texts(&scene).contains(&"0,32") && texts(&scene).contains(&"−0,5"));
    let rings = scene
        .shapes
        .iter()
        .filter(|shape| matches!(shape, Shape::Circle { paint, .. } if paint.ink == Ink::WARNING));
    assert_eq!(rings.count(), 1);
}

#[test]
fn labels_stay_text_in_an_svg() {
    let request =
        Request { width: 600.0, height: 400.0, labels: vec!["<script>&\u{1}".into()], ..Request::default() };
    let (scene, _) =
        compose(&train(json!(dataset("xor")), json!({ "kind": "adaline" })), &View::default(), &request);
    let picture = svg(&scene, &[0; 11]).unwrap();
    assert!(
        picture.contains("&lt;script&gt;&amp;") && !picture.contains("<script") && !picture.contains('\u{1}')
    );
}

#[test]
fn the_first_ten_iterations_each_get_a_fair_share_of_the_slider() {
    for k in 0..=10 {
        assert_close(&[timeline::position(f64::from(k), 2e5)], &[f64::from(k) / 40.0], 1e-12);
    }
    for total in [0, 7, 40, 41, 255, 200_000] {
        for k in [0, total / 3, total].map(f64::from) {
            assert_eq!(timeline::iteration(timeline::position(k, f64::from(total)), f64::from(total)), k);
        }
    }
}

#[test]
fn handles_set_the_line_and_its_steepness() {
    let handles = [point(0.0, 1.0), point(2.0, 1.0), point(5.0, 1.5)];
    assert_eq!(hand::weights(handles, 0, [0.0, 0.0, -3.0]), [3.0, 0.0, -3.0]);
    assert_eq!(hand::weights(handles, 2, [0.0, 0.0, -3.0]), [-2.0, 0.0, 2.0]);
    assert_eq!(hand::weights([handles[0]; 3], 1, [1.0, 2.0, 3.0]), [1.0, 2.0, 3.0]);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_plot_stays_finite_and_on_the_canvas(
        points in points(1..=3, 0..12),
        kind in prop::sample::select(vec!["perceptron", "adaline", "sigmoid", "network"]),
        rate in prop::sample::select(vec![1e-9, 0.1, 50.0, 1e6]),
        size in prop::sample::select(vec![0.0, 1e-30, 1.0, 1e11]),
        scale: bool,
        iteration in 0..40_usize,
    ) {
        let stretched: Vec<Vec<f64>> = points.iter().map(|row| [vec![row[0] * size], row[1..].to_vec()].concat()).collect();
        let mut model = json!({ "kind": kind, "learningRate": rate, "maxIterations": 30, "scale": scale });
        if kind == "network" {
            model = with(model, json!({ "hidden": [2], "activation": "relu", "optimiser": "sgd", "neighbourhood": {} }));
        }
        let session = finish(train(json!(stretched), model).at(iteration));
        let layers = json!({ "layers": ["targets", "contributions", "outputs", "distances", "probability", "neighbourhoods"] });
        let canvas = Rect::new((-2.0, 602.0), (-2.0, 402.0));
        for plot in [Plot::Data, Plot::Loss, Plot::Weights, Plot::Landscape, Plot::Sigmoid, Plot::Strip, Plot::Network, Plot::Image] {
            let (scene, _) = draw(&session, plot, layers.clone());
            prop_assert!(plot != Plot::Data || !scene.shapes.is_empty());
            prop_assert!(texts(&scene).iter().all(|text| !text.contains("NaN") && !text.contains("inf")), "{plot:?}");
            for shape in &scene.shapes {
                let places = match shape {
                    Shape::Path { points, .. } | Shape::Fill { points, .. } => points.clone(),
                    Shape::Circle { centre, .. } => vec![*centre],
                    Shape::Text { .. } => vec![],
                };
                prop_assert!(places.iter().all(|&place| canvas.contains(place)), "{plot:?}: {shape:?}");
            }
        }
    }
}

use crate::drawing::*;
use crate::support::*;
use neuron_lab::experiment::{Flow, LossParts, View};
use neuron_lab::geometry::{Point, point};
use neuron_lab::render::svg;
use neuron_lab::scene::{Ink, Landscape, Part, Plot, Primitive, Request, Scene, compose, part_at};
use serde_json::{Value, json};

/// The six-point line as the note prints it.
fn old_line() -> Value {
    json!({ "kind": "adaline", "startWeights": [-0.9346, -2.838, 1.668], "maxIterations": 0, "scale": false })
}

#[test]
fn areas_and_the_bar_are_the_notes_contributions() {
    let session = train(json!(dataset("seven")), old_line());
    let (scene, _) = draw(&session, DATA, json!({ "layers": ["contributions"] }));
    let area = |shape: &Primitive| match shape {
        Primitive::Fill { points, paint } if paint.opacity == 0.28 => {
            Some(points[0].distance(points[1]) * points[1].distance(points[2]))
        }
        _ => None,
    };
    let areas: Vec<f64> = scene.primitives.iter().filter_map(area).collect();
    assert_close(&[areas[0] / areas[6] * 19.72], &[0.10], 0.005);

    let (run, shown) = session.model(0).unwrap();
    let LossParts { parts, rest, sum, divisor } = LossParts::new(run, shown);
    assert_close(&[parts[6].1, rest, sum / divisor, divisor], &[19.72, 0.0, 10.60, 2.0], 0.006);
}

#[test]
fn the_parts_add_up_to_every_kind_of_loss() {
    let rare = json!({ "generate": { "pattern": "rare", "size": 30 } });
    for model in [
        json!({ "kind": "perceptron" }),
        json!({ "kind": "network", "loss": "cross-entropy", "classWeights": true }),
        json!({ "kind": "network" }),
        json!({ "kind": "network", "neighbourhood": { "epsilon": 0.8 } }),
    ] {
        let session = train(rare.clone(), with(model.clone(), json!({ "maxIterations": 3 })));
        let (run, shown) = session.model(0).unwrap();
        let LossParts { parts, divisor, .. } = LossParts::new(run, shown);
        let loss = parts.iter().map(|(_, part)| part).sum::<f64>() / divisor;
        assert!(loss > 0.0 && (loss - shown.loss).abs() < 1e-9, "{model}: {loss} and {}", shown.loss);
    }
}

#[test]
fn the_glass_shows_the_wrong_point_on_the_wrong_side() {
    let session = train(json!(dataset("seven")), as_in_note("adaline"));
    let (scene, _) = draw(&session, DATA, json!({}));
    assert!(texts(&scene).iter().any(|text| text.starts_with('×')));
    let last = |ink: Ink| match painted(&scene, ink).pop() {
        Some(Primitive::Fill { points, .. } | Primitive::Path { points, .. }) => points.clone(),
        other => panic!("{other:?}"),
    };
    // Blue is to the left of ADALINE's steep line.
    let chord = last(Ink::series(0));
    let middle = chord[0].towards(chord[1], 0.5);
    assert!(last(Ink::NEGATIVE).iter().all(|corner| corner.x < middle.x - 2.0));

    let (clear, _) = draw(&train(json!(dataset("seven")[..6]), as_in_note("adaline")), DATA, json!({}));
    assert!(!texts(&clear).iter().any(|text| text.starts_with('×')));
}

#[test]
fn shading_is_smooth_on_a_canvas_and_made_of_shapes_in_an_svg() {
    let model = json!({ "kind": "sigmoid", "startWeights": [0, 3, 0], "maxIterations": 0, "scale": false });
    let (scene, _) = draw(&train(json!(dataset("xor")), model), DATA, json!({}));
    let Some(Primitive::Wash(wash)) =
        scene.primitives.iter().find(|shape| matches!(shape, Primitive::Wash(_)))
    else {
        panic!("no wash")
    };
    let row: Vec<f64> = wash.paints[..wash.grid.columns]
        .iter()
        .map(|paint| if paint.ink == Ink::POSITIVE { paint.opacity } else { -paint.opacity })
        .collect();
    let steps: Vec<f64> = row.windows(2).map(|pair| pair[1] - pair[0]).collect();
    // The one step is from red to blue.
    assert_eq!(steps.iter().filter(|&step| !(1e-9..0.01).contains(step)).count(), 1);
    assert!(wash.bands().len() >= 14 && !svg(&scene, &[0; 11]).unwrap().contains("<image"));
}

#[test]
fn only_a_logarithmic_axis_says_that_it_is_one() {
    let titles = |model: Value| {
        let request = Request { labels: vec!["k".into(), "E".into()], ..request(Plot::Loss) };
        let (scene, _) = compose(&train(json!(dataset("seven")[..6]), model), &View::default(), &request);
        texts(&scene).into_iter().filter(|text| text.starts_with(['k', 'E'])).collect::<Vec<_>>().join("; ")
    };
    assert_eq!(titles(json!({ "kind": "adaline", "maxIterations": 20 })), "k; E");
    let long = json!({ "kind": "sigmoid", "loss": "cross-entropy", "maxIterations": 9000, "tolerance": 0 });
    assert_eq!(titles(long), "k (log from 10); E (log)");
}

#[test]
fn a_zoom_leaves_a_far_point_out() {
    let session = train(json!([[0, 0, 1], [1, 1, -1], [1e6, -1e6, -1]]), json!({ "kind": "sigmoid" }));
    let world = draw(&session, DATA, json!({ "zoom": [-1, 2, -1, 2] })).1.unwrap().frame.world;
    assert!(world.contains(point(-1.0, -1.0)) && world.contains(point(2.0, 2.0)) && world.width() < 6.0);
}

#[test]
fn the_landscape_reads_the_loss_of_its_two_weights() {
    // With w0 held at 0, E = ½((1 − w1)² + (−1 − w2)²).
    let model = json!({ "kind": "adaline", "startWeights": [0, 3, 4], "maxIterations": 0, "scale": false });
    let session = train(json!([[1, 0, 1], [0, 1, -1]]), model);
    let landscape = Landscape::new(&session.runs[0], &View::default()).unwrap();
    assert_eq!([point(1.0, -1.0), point(4.0, 3.0)].map(|place| landscape.loss_at(place)), [0.0, 12.5]);
    assert_eq!(draw(&session, LANDSCAPE, json!({})).1.unwrap().handles, [point(3.0, 4.0)]);
}

#[test]
fn a_points_numbers_flow_through_the_neuron() {
    let session = train(json!(dataset("seven")), old_line());
    let (run, shown) = session.model(0).unwrap();
    let flow = Flow::new(run, shown, 6).unwrap();
    assert_close(&flow.products, &[-0.9346, -2.838, -1.668], 1e-12);
    assert_close(&[flow.term.z, flow.term.target, flow.answer], &[-5.4406, -1.0, -1.0], 1e-12);
    assert!(Flow::new(run, shown, 7).is_none());
}

/// a1 = tanh(2·x1), a2 = tanh(x2 − 0.5), and y = a1 − a2 + 0.25.
fn small_network() -> neuron_lab::Session {
    let weights = [2.0, 0.0, 0.0, 1.0, 0.0, -0.5, 1.0, -1.0, 0.25];
    let model = json!({ "kind": "network", "hidden": [2], "startWeights": weights, "maxIterations": 0, "scale": false });
    train(json!([[0.5, 0.5, 1], [-1, 1, -1], [1, -1, -1]]), model)
}

#[test]
fn every_neuron_bias_and_edge_can_be_pointed_at() {
    let session = small_network();
    let mut found: Vec<Part> = Vec::new();
    for pixel in (0..150).flat_map(|x| (0..100).map(move |y| point(4.0 * f64::from(x), 4.0 * f64::from(y)))) {
        let part = part_at(&session, &View::default(), &request(NETWORK), pixel);
        found.extend(part.filter(|part| !found.contains(part)));
    }
    assert_eq!(found.len(), 5 + 9);
}

fn dashes(scene: &Scene) -> Vec<Point> {
    let corners = painted(scene, Ink::TEXT).into_iter().filter_map(|shape| match shape {
        Primitive::Path { points, .. } => Some(points.clone()),
        _ => None,
    });
    corners.flatten().collect()
}

#[test]
fn a_neurons_map_has_that_neurons_line() {
    let (scene, layout) = draw(&small_network(), Plot::Data { drag: None, neuron: Some([1, 1]) }, json!({}));
    let frame = layout.unwrap().frame;
    let line = dashes(&scene);
    assert!(line.len() > 20 && line.iter().all(|&at| (frame.to_world(at).y - 0.5).abs() < 1e-3));
}

#[test]
fn the_hidden_layers_line_is_straight_and_the_points_keep_their_sides() {
    let (scene, _) = draw(&small_network(), Plot::Warp { bend: 1.0 }, json!({}));
    // Both axes run from −1.14 to 1.14.
    let Some(Primitive::Path { points: border, .. }) = painted(&scene, Ink::RULE).pop() else {
        panic!("no frame")
    };
    let [min, max] = [border[0], border[2]];
    let outputs = |at: Point| {
        point(2.28 * (at.x - min.x) / (max.x - min.x) - 1.14, 1.14 - 2.28 * (at.y - min.y) / (max.y - min.y))
    };
    let line: Vec<f64> = dashes(&scene).into_iter().map(outputs).map(|a| a.x - a.y + 0.25).collect();
    assert_close(&line, &[0.0; 4], 1e-9);
    let Some(Primitive::Circle { centre, .. }) = painted(&scene, Ink::POSITIVE).pop() else {
        panic!("no blue point")
    };
    assert_close(&[outputs(*centre).x, outputs(*centre).y], &[0.761_594_156, 0.0], 1e-9);
}

#[test]
fn a_concealed_plot_has_the_points_and_nothing_of_the_model() {
    let session = train(json!(dataset("seven")), as_in_note("adaline"));
    let (scene, _) = compose(&session, &View::default(), &Request { concealed: true, ..request(DATA) });
    let counts = [Ink::NEGATIVE, Ink::series(0), Ink::WARNING].map(|ink| painted(&scene, ink).len());
    assert_eq!(counts, [4, 0, 0]);
}

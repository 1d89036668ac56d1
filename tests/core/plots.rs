use crate::drawing::*;
use crate::support::*;
use neuron_lab::data::Class;
use neuron_lab::experiment::{Space, View};
use neuron_lab::geometry::{Point, Rect, point};
use neuron_lab::math::sampled;
use neuron_lab::render::svg;
use neuron_lab::scene::symbols::Symbol;
use neuron_lab::scene::{Ink, Plot, Primitive, Request, compose, hand, timeline};
use neuron_lab::{Session, finish};
use proptest::prelude::*;
use serde_json::json;

/// The stretches of the first model's boundary, in the data's own coordinates.
fn boundary_paths(session: &Session) -> Vec<Vec<Point>> {
    let (scene, layout) = draw(session, DATA, json!({ "hidden": ["settings"] }));
    let paths = scene.primitives.into_iter().filter_map(|shape| match shape {
        Primitive::Path { points, paint, .. } if paint.ink == Ink::series(0) => Some(points),
        _ => None,
    });
    let frame = layout.unwrap().frame;
    paths.map(|path| path.into_iter().map(|p| frame.to_world(p)).collect()).collect()
}

fn boundary(session: &Session) -> Vec<Point> {
    boundary_paths(session).concat()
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
fn one_steep_hidden_neuron_gives_a_straight_boundary() {
    // y = tanh(60·(x1 − 0.3·x2)) − 0.9, which is 0 where x1 − 0.3·x2 = artanh(0.9) / 60.
    let model = json!({ "kind": "network", "hidden": [1], "startWeights": [60, -18, 0, 1, -0.9], "maxIterations": 0, "scale": false });
    let session = train(json!(dataset("circles")), model);
    let inside = |p: &&Point| p.x.abs() < 0.8 && p.y.abs() < 0.8;
    let ends = boundary_paths(&session).into_iter().flat_map(|path| {
        let middles: Vec<Point> = path.windows(2).map(|ends| ends[0].towards(ends[1], 0.5)).collect();
        [path, middles].concat()
    });
    let misses: Vec<f64> =
        ends.filter(|p| inside(&p)).map(|p| (p.x - 0.3 * p.y - 1.472_219 / 60.0).abs()).collect();
    assert!(!misses.is_empty() && misses.iter().all(|&miss| miss < 1e-3), "{misses:?}");
}

#[test]
fn a_sample_of_rows_that_take_turns_has_every_class_in_fair_shares() {
    for classes in [2, 3, 4, 5, 10, 20] {
        for count in [2400, 3600, 6000, 12_000, 24_000] {
            let rows: Vec<usize> = sampled(count, 1200).collect();
            assert!(rows.len() == 1200 && rows.is_sorted_by(|a, b| a < b) && rows[1199] < count);
            for class in 0..classes {
                let own = rows.iter().filter(|&row| row % classes == class).count();
                assert_close(&[(own * classes) as f64], &[1200.0], 0.15);
            }
        }
    }
    assert!(sampled(7, 7).eq(0..7) && sampled(7, 3).all(|row| row < 7));
}

#[test]
fn distances_look_true_and_contributions_are_the_notes() {
    let session = train(json!(dataset("seven")), as_in_note("adaline"));
    let (scene, layout) = draw(&session, DATA, json!({ "layers": ["contributions"] }));
    let frame = layout.unwrap().frame;
    assert_close(
        &[frame.area.width() / frame.world.width()],
        &[frame.area.height() / frame.world.height()],
        1e-9,
    );
    assert!(texts(&scene).contains(&"0,32") && texts(&scene).contains(&"−0,5"));
    let rings = scene
        .primitives
        .iter()
        .filter(|shape| matches!(shape, Primitive::Circle { paint, .. } if paint.ink == Ink::WARNING));
    assert_eq!(rings.count(), 1);
}

#[test]
fn a_heap_of_mixed_classes_is_thinned_but_keeps_its_one_rare_point() {
    let mut points: Vec<[u32; 3]> = (0..20_000).map(|i| [i % 149, i / 149, i % 7]).collect();
    points.push([70, 70, 7]);
    let data = json!({ "task": "classes", "points": points });
    let session = train(data, json!({ "kind": "softmax", "maxIterations": 0 }));
    let (scene, _) = draw(&session, DATA, json!({}));
    let drawn = |class: usize| {
        let is_its_mark = |shape: &&Primitive| match shape {
            Primitive::Fill { paint, .. } | Primitive::Circle { paint, .. } => {
                paint.ink == Ink::of_class(Class(class))
            }
            _ => false,
        };
        scene.primitives.iter().filter(is_its_mark).count()
    };
    assert!((0..7).all(|class| (200..600).contains(&drawn(class))));
    assert_eq!(drawn(7), 1);
}

#[test]
fn labels_stay_text_in_an_svg() {
    let request = Request { labels: vec!["<script>&\u{1}".into()], ..request(DATA) };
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

#[test]
fn every_plot_draws_its_subject() {
    let neuron = train(json!(dataset("seven")), as_in_note("sigmoid"));
    let network = train(
        json!(dataset("seven")),
        json!({ "kind": "network", "hidden": [2], "neighbourhood": { "epsilon": 0.05 } }),
    );
    let classes = train(
        json!({ "task": "classes", "generate": { "pattern": "clusters", "size": 12 } }),
        json!({ "kind": "softmax" }),
    );
    let number = train(
        json!({ "task": "number", "generate": { "pattern": "line", "size": 10, "noise": 0.1 } }),
        json!({ "kind": "linear" }),
    );
    let rows = vec![[1.0, 2.0, 3.0], [2.0, 1.0, 2.0], [3.0, 0.5, 2.5]];
    let third = Ink::of_class(Class(2));
    // Each plot, an ink that its axes never use, and the least that must be drawn in it.
    let cases = [
        (&neuron, DATA, Ink::NEGATIVE, 4),
        (&neuron, Plot::Loss, Ink::series(0), 2),
        (&neuron, Plot::Weights, Ink::series(2), 2),
        (&neuron, LANDSCAPE, Ink::series(1), 10),
        (&neuron, Plot::Sigmoid, Ink::NEGATIVE, 4),
        (&neuron, Plot::Strip, Ink::POSITIVE, 3),
        (&network, NETWORK, Ink::of_sign(1.0), 5),
        (&network, Plot::Image, Ink::POSITIVE, 4),
        (&classes, DATA, third, 20),
        (&classes, Plot::Strip, third, 4),
        (&classes, LANDSCAPE, Ink::series(1), 10),
        (&classes, Plot::Folds { fits: vec![] }, third, 4),
        (&number, DATA, Ink::WARNING, 30),
        (&number, Plot::Residuals, Ink::POSITIVE, 10),
        (&number, LANDSCAPE, Ink::series(1), 10),
        (&number, Plot::Evaluation { curve: rows.clone() }, Ink::series(1), 5),
        (&number, Plot::Sweep { errors: rows, size: None }, Ink::series(1), 5),
    ];
    for (session, plot, ink, least) in cases {
        let (scene, _) = draw(session, plot.clone(), json!({}));
        assert!(painted(&scene, ink).len() >= least, "{plot:?}: {}", painted(&scene, ink).len());
    }
}

#[test]
fn stacked_points_are_counted_class_by_class() {
    let stack = |count: usize, point: [i32; 3]| vec![point; count];
    let points = [stack(17, [0, 0, 1]), stack(13, [0, 0, -1]), stack(1, [1, 0, 1]), stack(19, [1, 1, -1])];
    let session = train(json!(points.concat()), json!({ "kind": "adaline" }));
    let (scene, _) = draw(&session, DATA, json!({}));
    let height_of = |count: &str| {
        scene.primitives.iter().find_map(|primitive| match primitive {
            Primitive::Text { text, at, .. } if text == count => Some(at.y),
            _ => None,
        })
    };
    let [first, second, _] = ["17", "13", "19"].map(|count| height_of(count).unwrap());
    assert!(second - first >= neuron_lab::scene::Scene::FONT_SIZE);
}

#[test]
fn three_regions_meet_where_their_scores_are_equal() {
    // The scores are x1, x2 and 0, so the borders are three rays from the origin.
    let data = json!({ "task": "classes", "points": [[1, -1, 0], [-1, 1, 1], [-1, -1, 2]] });
    let model = json!({ "kind": "softmax", "startWeights": [0, 1, 0, 0, 0, 1, 0, 0, 0], "maxIterations": 0, "scale": false });
    let session = train(data, model);
    let world = draw(&session, DATA, json!({})).1.unwrap().frame.world;
    let borders = boundary_paths(&session);
    let segments: Vec<&[Point]> = borders.iter().flat_map(|path| path.windows(2)).collect();
    let pixel = world.width() / 550.0;
    for p in segments.iter().flat_map(|ends| [0.0, 0.25, 0.5, 0.75, 1.0].map(|t| ends[0].towards(ends[1], t)))
    {
        let mut scores = [p.x, p.y, 0.0];
        scores.sort_by(f64::total_cmp);
        assert!(scores[2] - scores[1] < 2.0 * pixel, "{p:?}");
    }
    for place in [point(0.0, 0.0), point(0.8, 0.8), point(-0.8, 0.0), point(0.0, -0.8)] {
        let passes = |ends: &&[Point]| place.distance_to_segment(ends[0], ends[1]) < 2.0 * pixel;
        assert!(segments.iter().any(passes), "{place:?}");
    }
}

#[test]
fn a_residual_is_a_square_from_the_point_to_the_line() {
    let data = json!({ "task": "number", "points": [[4, 5], [0, 0], [10, 10]] });
    let session =
        train(data, json!({ "kind": "linear", "startWeights": [0, 1], "maxIterations": 0, "scale": false }));
    let (scene, layout) = draw(&session, DATA, json!({}));
    let frame = layout.unwrap().frame;
    let Some(Primitive::Fill { points, .. }) =
        painted(&scene, Ink::WARNING).into_iter().find(|own| matches!(own, Primitive::Fill { .. }))
    else {
        panic!("no square was drawn")
    };
    assert_close(&[points[0], points[1]].map(|corner| frame.to_world(corner).y), &[5.0, 4.0], 1e-9);
    assert_close(&[points[1].distance(points[2])], &[points[0].distance(points[1])], 1e-9);
}

#[test]
fn twenty_classes_all_look_different_without_their_colours() {
    let looks: std::collections::BTreeSet<String> = (0..20)
        .map(|class| Symbol::of(Class(class)))
        .map(|symbol| {
            let mut corners: Vec<String> = symbol
                .corners
                .iter()
                .map(|p| format!("{:.0} {:.0}", 100.0 + 10.0 * p.x, 100.0 + 10.0 * p.y))
                .collect();
            corners.sort();
            format!("{corners:?} {}", symbol.hollow)
        })
        .collect();
    assert_eq!(looks.len(), 20);
}

#[test]
fn pointing_moves_what_the_axes_show() {
    let number = train(json!({ "task": "number", "points": [[0, 1], [4, 3]] }), json!({ "kind": "linear" }));
    let layout = draw(&number, DATA, json!({})).1.unwrap();
    let data = number.experiment.data();
    assert_eq!(layout.nearest(data, &[], layout.frame.to_screen(point(3.5, 3.0))), Some(1));
    assert_eq!(layout.moved(data, 1, point(5.0, 7.0)), Some(vec![5.0, 7.0]));

    let classes = train(
        json!({ "task": "classes", "points": [[0, 1, 2, 0], [4, 3, 4, 2]] }),
        json!({ "kind": "softmax" }),
    );
    assert_eq!(layout.moved(classes.experiment.data(), 0, point(5.0, 7.0)), None);
    let layout = draw(&classes, DATA, json!({ "axes": [2, 0] })).1.unwrap();
    assert_eq!(layout.moved(classes.experiment.data(), 1, point(5.0, 7.0)), Some(vec![7.0, 3.0, 5.0, 2.0]));
    assert_eq!(
        layout.new_row(classes.experiment.data(), Some(1.0), point(5.0, 7.0)),
        Some(vec![7.0, 2.0, 5.0, 1.0])
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_plot_stays_finite_and_on_the_canvas(
        points in points(1..=3, 0..12),
        (task, kind) in prop::sample::select(vec![
            ("two", "perceptron"), ("two", "adaline"), ("two", "sigmoid"), ("two", "network"),
            ("classes", "softmax"), ("classes", "network"), ("number", "linear"), ("number", "network"),
        ]),
        rate in prop::sample::select(vec![1e-9, 0.1, 50.0, 1e6]),
        size in prop::sample::select(vec![0.0, 1e-30, 1.0, 1e11]),
        scale: bool,
        iteration in 0..40_usize,
    ) {
        let stretched: Vec<Vec<f64>> = points.iter().map(|row| [vec![row[0] * size], row[1..].to_vec()].concat()).collect();
        let mut model = json!({ "kind": kind, "learningRate": rate, "maxIterations": 30, "scale": scale });
        if kind == "network" {
            model = with(model, json!({ "hidden": [2], "activation": "relu", "optimiser": "sgd", "neighbourhood": (task == "two").then(|| json!({})) }));
        }
        let session = finish(train(for_task(task, &stretched), model).at(iteration));
        let layers = json!({ "layers": ["targets", "contributions", "outputs", "distances", "probability", "neighbourhoods", "residuals"] });
        let canvas = Rect::new((-2.0, 602.0), (-2.0, 402.0));
        let others = [Plot::Residuals, NETWORK, Plot::Image, Plot::Folds { fits: vec![] }];
        let spaces = [Space::Output, Space::Features, Space::Loss].map(|picture| Plot::Space { picture, models: vec![0, 0] });
        let others = others.into_iter().chain(spaces).chain([0.4, 1.0].map(|bend| Plot::Warp { bend }));
        for plot in [DATA, Plot::Loss, Plot::Weights, LANDSCAPE, Plot::Sigmoid, Plot::Strip].into_iter().chain(others) {
            let (scene, _) = draw(&session, plot.clone(), layers.clone());
            prop_assert!(texts(&scene).iter().all(|text| !text.contains("NaN") && !text.contains("inf")), "{plot:?}");
            for shape in &scene.primitives {
                let places = match shape {
                    Primitive::Path { points, .. } | Primitive::Fill { points, .. } => points.clone(),
                    Primitive::Circle { centre, .. } => vec![*centre],
                    Primitive::Surface(tiles) => tiles.iter().flat_map(|tile| tile.points.clone()).collect(),
                    Primitive::Wash(wash) => wash.grid.area.corners(),
                    Primitive::Text { .. } => vec![],
                };
                prop_assert!(places.iter().all(|&place| canvas.contains(place)), "{plot:?}: {shape:?}");
            }
        }
    }
}

//! Graphs of one variable: a function with the steps down it, a loss with its points, an activation with its
//! derivative, and a network as the sum of its neurons.

use super::axes::{padded, zoomed};
use super::marks::Mark;
use super::primitives::series_dashes;
use super::{Align, Frame, Ink, Layout, Scene, Subject};
use crate::data::{Target, Task};
use crate::formula::Terrain;
use crate::geometry::{Point, Rect, point};
use crate::math::extent;
use crate::train::{Run, Snapshot};

const SAMPLES: u32 = 300;
/// So many of the first steps get a dot each.
const DOTTED_STEPS: usize = 30;
/// More names than this would cover each other.
const MOST_NAMED: usize = 3;
/// In pixels, to each side.
const TANGENT: f64 = 70.0;

fn sampled((left, right): (f64, f64), f: impl Fn(f64) -> f64) -> Vec<Point> {
    let x = |step: u32| left + (right - left) * f64::from(step) / f64::from(SAMPLES);
    (0..=SAMPLES).map(|step| point(x(step), f(x(step)))).collect()
}

fn heights<'a>(places: impl IntoIterator<Item = &'a Point>) -> (f64, f64) {
    padded(extent(places.into_iter().map(|place| place.y).filter(|y| y.is_finite())), 0.08)
}

impl Scene {
    /// With a gap wherever it is undefined, or leaps from one edge to the other.
    fn graph(&mut self, frame: Frame, graph: &[Point], ink: Ink, width: f64, series: usize) {
        let is_joined = |a: &Point, b: &Point| (a.y - b.y).abs() < frame.world.height();
        for piece in graph.chunk_by(is_joined).filter(|piece| piece.len() > 1) {
            self.dashed(
                &frame.all_to_screen(piece.iter().copied()),
                ink.solid(),
                width,
                series_dashes(series),
            );
        }
    }

    /// At the graph's last place inside the frame.
    fn name_graph(&mut self, frame: Frame, graph: &[Point], name: &str, ink: Ink) {
        let inside = frame.area.grown(-6.0, -16.0);
        if let Some(at) =
            graph.iter().rev().map(|&place| frame.to_screen(place)).find(|&at| inside.contains(at))
        {
            // Beside a graph that leaves through the top, on the side that it leans to.
            let room = Scene::text_width(name) + 12.0;
            let runs_right = graph[0].x < graph[graph.len() - 1].x;
            let is_after = at.x - frame.area.min.x < room || (runs_right && frame.area.max.x - at.x > room);
            let (offset, align) = if is_after { (12.0, Align::Start) } else { (-12.0, Align::End) };
            self.text(name, at.moved(offset, -8.0), ink, align);
        }
    }
}

/// f(x) with its tangent. The layout's handle is the start.
pub fn descent(
    scene: &mut Scene,
    subject: Subject,
    terrain: &Terrain,
    run: &Run,
    shown: &Snapshot,
) -> Layout {
    let f = |x: f64| terrain.at(&[x]).0;
    let steps_of = |run: &Run| {
        run.log.curve.iter().map(|own| point(own.output_neurons[0], own.loss)).collect::<Vec<_>>()
    };
    let steps = steps_of(run);
    let world = subject.view.landscape_zoom.map(zoomed).unwrap_or_else(|| {
        // A diverging path is followed only until it is clearly leaving.
        let near =
            steps.iter().take_while(|step| (step.y - steps[0].y).abs() <= 30.0 * steps[0].y.abs().max(1.0));
        let (left, right) = extent(near.map(|step| step.x).chain([steps[0].x]));
        let air = (0.6 * (right - left)).max(1.0);
        let across = padded((left - air, right + air), 0.0);
        Rect::new(across, heights(&sampled(across, f)))
    });
    let frame = scene.linear_axes(world, [subject.label(0), subject.label(1)]);
    scene.graph(frame, &sampled((world.min.x, world.max.x), f), Ink::series(1), 2.5, 0);
    // Where f is undefined, the start must still be there to be dragged away.
    let start = if steps[0].is_finite() { steps[0] } else { point(steps[0].x, world.centre().y) };
    let layout = Layout { frame, plane: None, handles: vec![start], snap: frame.snap() };
    if subject.request.concealed {
        scene.handle(frame.to_screen(start), Ink::TEXT);
        return layout;
    }

    for (index, other) in
        subject.session.runs.iter().enumerate().filter(|(index, _)| *index != subject.picked)
    {
        scene.dashed(
            &frame.all_to_screen(steps_of(other)),
            Ink::series(index).faded(0.8),
            1.5,
            series_dashes(index),
        );
    }
    let now = run.log.curve.partition_point(|own| own.iteration < shown.iteration);
    let (height, slopes) = terrain.at(&shown.weights);
    let here = frame.to_screen(point(shown.weights[0], height));
    let places = frame.all_to_screen(steps.iter().copied());
    if here.is_finite() {
        let ink = Ink::series(subject.picked).faded(0.8);
        scene.dashed(&[&places[..now], &[here]].concat(), ink, 1.5, series_dashes(subject.picked));
    }
    for (step, &at) in places.iter().enumerate().take(DOTTED_STEPS) {
        scene.disc(at, 2.5, Ink::TEXT.faded(if step <= now { 1.0 } else { 0.3 }));
    }
    let onward = frame.to_screen(point(shown.weights[0] + world.width(), height + slopes[0] * world.width()));
    if onward.is_finite() {
        let share = TANGENT / here.distance(onward);
        scene.path(&[here.towards(onward, -share), here.towards(onward, share)], Ink::WARNING.solid(), 2.0);
    }
    scene.handle(frame.to_screen(start), Ink::TEXT);
    scene.disc(here, 6.5, Ink::PAPER.solid());
    scene.disc(here, 5.0, Ink::TEXT.solid());
    layout
}

/// One point's loss against z, with a graph for each class. For a number it is against z − t, and the graph is that of
/// the picked point.
pub fn loss(scene: &mut Scene, subject: Subject, run: &Run, shown: &Snapshot) {
    let (points, head) = (&run.setup.points, &run.setup.spec.head);
    if head.size() > 1 {
        return;
    }
    let loss = |z: f64, target: Target| head.loss_from(head.contribution(&[z], target));
    let shift = |target: Target| target.number().unwrap_or(0.0);
    let places: Vec<Point> = (points.targets().iter().zip(&shown.scores))
        .map(|(&target, &z)| point(z - shift(target), loss(z, target)))
        .collect();
    let across = padded(extent(places.iter().map(|place| place.x).chain([-2.0, 2.0])), 0.08);
    let targets: Vec<Target> = match points.task() {
        Task::Number => {
            points.targets().get(subject.picked_point().unwrap_or(0)).copied().into_iter().collect()
        }
        task => task.classes().map(Target::Class).collect(),
    };
    let graph = |across, target: Target| sampled(across, |x| loss(x + shift(target), target));
    // The graphs may leave through the top, or a far point would press them flat.
    let middles: Vec<Point> = targets.iter().flat_map(|&target| graph((-1.0, 1.0), target)).collect();
    let world = Rect::new(across, heights(places.iter().chain(&middles)));
    let frame = scene.linear_axes(world, [subject.label(0), subject.label(1)]);
    for (index, &target) in targets.iter().enumerate() {
        let ink = target.class().map_or(Ink::TEXT, Ink::of_class);
        let mut own = graph(across, target);
        scene.graph(frame, &own, ink, 2.0, 0);
        // Each is named on its wrong side, where the points are fewest.
        own.retain(|place| target.number().is_some() || (place.x < 0.0) == (index == 0));
        if index == 0 {
            own.reverse();
        }
        // On a line of its own, since steep graphs leave close together.
        own.retain(|&place| frame.to_screen(place).y > frame.area.min.y + 18.0 * (index + 1) as f64);
        scene.name_graph(frame, &own, subject.label(2 + index), ink);
    }
    let mark =
        |row: usize| Mark::new(frame.to_screen(places[row]), points.target(row), shown.is_wrong(points, row));
    let marks: Vec<Mark> = (0..points.len()).map(mark).collect();
    if places.iter().all(|place| place.is_finite()) {
        scene.marks_with_halo(&marks, subject.picked_point());
    }
}

pub fn activation(scene: &mut Scene, subject: Subject, run: &Run) {
    let across = (-4.0, 4.0);
    let graphs = [0, 1].map(|order| sampled(across, |z| run.setup.spec.activation_at(z)[order]));
    let world = Rect::new(across, heights(graphs.iter().flatten().chain(&[point(0.0, 0.0)])));
    let frame = scene.linear_axes(world, [subject.label(0), ""]);
    for (series, graph) in graphs.iter().enumerate() {
        scene.graph(frame, graph, Ink::series(series), 2.0, series);
        let named = graph.len() - series * graph.len() / 5;
        scene.name_graph(frame, &graph[..named], subject.label(1 + series), Ink::series(series));
    }
}

/// With one feature: what each neuron of the last hidden layer adds to y, under y itself.
pub fn pieces(scene: &mut Scene, subject: Subject, run: &Run, shown: &Snapshot) {
    let setup = &run.setup;
    if setup.spec.features > 1 || shown.scaled.architecture.hidden().is_empty() {
        return;
    }
    let output = setup.own_output_neurons(&shown.scaled.output_neurons());
    let across = padded(extent(setup.points.column(0)), 0.1);
    let piece = |neuron: usize, x: f64| {
        let a = shown.scaled.forward_inputs(setup.preparation.apply(&[x])).a;
        output[neuron + 1] * a[a.len() - 2][neuron]
    };
    let neurons = shown.scaled.architecture.output_layer().inputs;
    let graphs: Vec<Vec<Point>> = (0..neurons).map(|neuron| sampled(across, |x| piece(neuron, x))).collect();
    let sum = sampled(across, |x| setup.scores(&shown.scaled, &[x])[0]);
    let world = Rect::new(across, heights(graphs.iter().flatten().chain(&sum)));
    let frame = scene.linear_axes(world, [subject.label(0), ""]);
    for (neuron, graph) in graphs.iter().enumerate() {
        let ink = Ink::series(1 + neuron % 7);
        scene.graph(frame, graph, ink, 1.5, 1 + neuron % 7);
        if neurons <= MOST_NAMED {
            scene.name_graph(frame, graph, subject.label(2 + neuron), ink);
        }
    }
    scene.graph(frame, &sum, Ink::TEXT, 2.5, 0);
    scene.name_graph(frame, &sum[..sum.len() / 2], subject.label(1), Ink::TEXT);
}

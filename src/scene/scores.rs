//! The points laid out by their scores: on the σ curve, in one strip per class, or by their residuals.

use super::axes::{Axis, padded};
use super::marks::Mark;
use super::{Align, Ink, Scene, Subject};
use crate::data::{Class, Task};
use crate::geometry::{Point, Rect, point};
use crate::math::{extent, sigmoid};
use crate::train::{Run, Snapshot};

fn marks(scene: &mut Scene, subject: Subject, run: &Run, shown: &Snapshot, place: impl Fn(usize) -> Point) {
    let points = &run.setup.points;
    let mark = |row: usize| Mark::new(place(row), points.target(row), shown.is_wrong(points, row));
    scene.marks_with_halo(&(0..points.len()).map(mark).collect::<Vec<_>>(), subject.picked_point());
}

pub fn sigmoid_curve(scene: &mut Scene, subject: Subject, run: &Run, shown: &Snapshot) {
    let (low, high) = padded(extent(shown.scores.iter().copied().chain([-6.0, 6.0])), 0.05);
    let frame = scene.linear_axes(Rect::new((low, high), (-0.1, 1.1)), [subject.label(0), subject.label(1)]);
    let on_curve = |z: f64| frame.to_screen(point(z, sigmoid(z)));
    let middle = (-80..=80).map(|step| f64::from(step) / 10.0).filter(|z| (low..high).contains(z));
    let curve: Vec<Point> = [low].into_iter().chain(middle).chain([high]).map(on_curve).collect();
    scene.path(&curve, Ink::TEXT.solid(), 2.0);
    marks(scene, subject, run, shown, |row| on_curve(shown.scores[row]));
}

/// With two classes a point lies at its score. With more, at its own class's lead over the best other.
pub fn strip(scene: &mut Scene, subject: Subject, run: &Run, shown: &Snapshot) {
    let points = &run.setup.points;
    let task = points.task();
    let place = |(z, (_, Class(own))): (&[f64], (&[f64], Class))| match z {
        [score] => *score,
        _ => z[own] - extent((0..z.len()).filter(|&class| class != own).map(|class| z[class])).1,
    };
    let places: Vec<f64> =
        shown.scores.chunks(run.setup.spec.head.size()).zip(points.classified()).map(place).collect();
    if task == Task::Number {
        return;
    }
    let names: Vec<String> = task
        .classes()
        .map(|class| Scene::shortened(subject.label(class.0 + 1), 0.35 * scene.width))
        .collect();
    let (low, high) = padded(extent(places.iter().copied().chain([shown.threshold])), 0.05);
    // Many classes have their names to the right of all the points.
    let widest = names.iter().fold(0.0, |widest, name| Scene::text_width(name).max(widest));
    let room = if task == Task::Two { 0.0 } else { widest / (scene.width - 20.0 - widest) };
    let range = (low, high + room * (high - low));
    let strips = task.class_count() as f64;
    let mut frame = scene.frame(Rect::new(range, (-strips, 0.0)), &vec![]);
    frame.area.min.x = 10.0;
    let x = Axis { title: subject.label(0), ticks: scene.ticks(range, frame.area.width(), 48.0) };
    scene.axes(frame, &x, &Axis { title: "", ticks: vec![] });
    let boundary = [point(shown.threshold, -strips), point(shown.threshold, 0.0)];
    scene.path(&frame.all_to_screen(boundary), Ink::TEXT.solid(), 2.0);
    // Steps of the golden ratio spread a class evenly across its strip.
    let spread = |row: usize| (row as f64 * 0.618_034).fract() - 0.5;
    marks(scene, subject, run, shown, |row| {
        frame.to_screen(point(places[row], 0.6 * spread(row) - 0.5 - points.class(row).0 as f64))
    });

    for (class, name) in task.classes().zip(&names) {
        let height = frame.to_screen(point(0.0, -0.5 - class.0 as f64)).y;
        let (at, align) = match (task, class) {
            (Task::Two, Class::POSITIVE) => (frame.area.min.moved(6.0, 11.0), Align::Start),
            (Task::Two, _) => (frame.area.max.moved(-6.0, -11.0), Align::End),
            _ => (point(frame.area.max.x - 6.0, height), Align::End),
        };
        scene.text(name, at, Ink::of_class(class), align);
    }
}

/// t − o against o.
pub fn residuals(scene: &mut Scene, subject: Subject, run: &Run, shown: &Snapshot) {
    let places: Vec<Point> =
        run.setup.points.numbers().zip(&shown.outputs).map(|(t, &o)| point(o, t - o)).collect();
    if places.len() < run.setup.points.len() {
        return;
    }
    let largest = extent(places.iter().map(|place| place.y.abs())).1;
    let world =
        Rect::new(padded(extent(places.iter().map(|place| place.x)), 0.05), padded((-largest, largest), 0.1));
    let frame = scene.linear_axes(world, [subject.label(0), subject.label(1)]);
    scene.path(
        &frame.all_to_screen([point(world.min.x, 0.0), point(world.max.x, 0.0)]),
        Ink::TEXT.solid(),
        1.5,
    );
    marks(scene, subject, run, shown, |row| frame.to_screen(places[row]));
}

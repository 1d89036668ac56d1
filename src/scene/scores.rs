//! The points laid out by their score z: on the σ curve, or in one strip per class.

use super::axes::{Axis, padded};
use super::marks::{Mark, radius};
use super::{Align, Ink, Scene, Subject};
use crate::data::class_of;
use crate::geometry::{Point, Rect, point};
use crate::math::{extent, sigmoid};
use crate::train::{Run, Snapshot};

fn marks(
    scene: &mut Scene,
    subject: Subject,
    run: &Run,
    shown: &Snapshot,
    place: impl Fn(usize, f64, f64) -> Point,
) {
    let mark = |(row, &z): (usize, &f64)| {
        let class = run.setup.data.class(row);
        Mark { at: place(row, z, class), class, wrong: class_of(z) != class }
    };
    let marks: Vec<Mark> = shown.scores.iter().enumerate().map(mark).collect();
    let radius = radius(2 * marks.len());
    if let Some(row) = subject.picked_point() {
        scene.halo(marks[row].at, radius);
    }
    scene.marks(&marks, radius);
}

pub fn sigmoid_curve(scene: &mut Scene, subject: Subject, run: &Run, shown: &Snapshot) {
    let (low, high) = padded(extent(shown.scores.iter().copied().chain([-6.0, 6.0])), 0.05);
    let frame = scene.linear_axes(Rect::new((low, high), (-0.1, 1.1)), [subject.label(0), subject.label(1)]);
    let on_curve = |z: f64| frame.to_screen(point(z, sigmoid(z)));
    let bend = (-80..=80).map(|step| f64::from(step) / 10.0).filter(|z| (low..high).contains(z));
    let curve: Vec<Point> = [low].into_iter().chain(bend).chain([high]).map(on_curve).collect();
    scene.path(&curve, Ink::TEXT.solid(), 2.0);
    marks(scene, subject, run, shown, |_, z, _| on_curve(z));
}

pub fn strip(scene: &mut Scene, subject: Subject, run: &Run, shown: &Snapshot) {
    let range = padded(extent(shown.scores.iter().copied().chain([0.0])), 0.05);
    let mut frame = scene.frame(Rect::new(range, (-1.0, 1.0)), &vec![]);
    frame.area.min.x = 10.0;
    let x = Axis { title: subject.label(0), ticks: scene.ticks(range, frame.area.width(), 48.0) };
    scene.axes(frame, &x, &Axis { title: "", ticks: vec![] });
    scene.path(&frame.all_to_screen([point(0.0, -1.0), point(0.0, 1.0)]), Ink::TEXT.solid(), 2.0);
    // Steps of the golden ratio spread a class evenly across its strip.
    let spread = |row: usize| (row as f64 * 0.618_034).fract() - 0.5;
    marks(scene, subject, run, shown, |row, z, class| {
        frame.to_screen(point(z, 0.5 * class + 0.6 * spread(row)))
    });
    scene.text(subject.label(1), frame.area.min.moved(6.0, 11.0), Ink::POSITIVE, Align::Start);
    scene.text(subject.label(2), frame.area.max.moved(-6.0, -11.0), Ink::NEGATIVE, Align::End);
}

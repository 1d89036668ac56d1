//! With more than two features and a number as the target: each point's answer against its target.

use crate::data::Target;
use crate::geometry::{Point, Rect, point};
use crate::math::extent;
use crate::scene::axes::{padded, zoomed};
use crate::scene::marks::Mark;
use crate::scene::{Ink, Layout, Scene, Subject};

pub fn draw(scene: &mut Scene, subject: Subject) -> Layout {
    let data = subject.session.experiment.data();
    let picked = subject.session.model(subject.picked);
    let answers: &[f64] = picked.map_or(&[], |(_, shown)| &shown.outputs);
    // The answers only widen the plot when they leave it, so that it stands still as they settle.
    let across = padded(extent(data.numbers()), 0.15);
    let (lowest, highest) = extent(answers.iter().copied());
    let up = padded((across.0.min(lowest), across.1.max(highest)), 0.02);
    scene.make_room_for([subject.label(0), subject.label(1)]);
    let world = subject.view.zoom.map_or(Rect::new(across, up), zoomed);
    let frame = scene.linear_axes(world, [subject.label(0), subject.label(1)]);

    let exact: Vec<Point> = frame.all_to_screen([world.min.x, world.max.x].map(|value| point(value, value)));
    scene.dashed(&exact, Ink::MUTED.solid(), 1.5, Some((5.0, 5.0)));
    let mark = |(t, &o): (f64, &f64)| Mark::new(frame.to_screen(point(t, o)), Target::Number(t), false);
    scene.marks_with_halo(&data.numbers().zip(answers).map(mark).collect::<Vec<_>>(), subject.picked_point());
    if let (Some(probe), Some((run, shown))) = (subject.view.probe.as_ref(), picked)
        && probe.len() == data.features()
    {
        let answer = run.setup.scores(&shown.scaled, probe)[0];
        scene.star(frame.to_screen(point(answer, answer)), Ink::WARNING);
    }
    Layout { frame, plane: None, handles: vec![], snap: frame.snap() }
}

//! One neighbourhood as the paper's linearisation sees it, beside how it really is.

use super::axes::{Axis, padded};
use super::marks::Mark;
use super::{Align, Frame, Ink, Interval, Scene, Subject};
use crate::geometry::{Point, Rect, point, unit_circle};
use crate::math::extent;
use crate::model::linearised::Linearised;
use crate::model::margin::closest;
use crate::train::{Run, Snapshot};

pub fn intervals(scene: &mut Scene, subject: Subject, rows: &[Interval]) {
    let range = padded(extent(rows.iter().flat_map(|row| [row.low, row.high]).chain([0.0])), 0.1);
    let mut frame = scene.frame(Rect::new(range, (-(rows.len() as f64), 0.0)), &vec![]);
    frame.area.min.x = 10.0;
    let x = Axis { title: subject.label(0), ticks: scene.ticks(range, frame.area.width(), 48.0) };
    scene.axes(frame, &x, &Axis { title: "", ticks: vec![] });
    let zero = frame.all_to_screen([point(0.0, frame.world.min.y), point(0.0, 0.0)]);
    scene.path(&zero, Ink::TEXT.solid(), 1.5);
    for (i, &Interval { low, high, centre }) in rows.iter().enumerate() {
        let at = |value: f64| frame.to_screen(point(value, -0.7 - i as f64));
        let ink = if low <= 0.0 && high >= 0.0 { Ink::WARNING } else { Ink::of_sign(centre) };
        scene.path(&[at(low), at(high)], ink.faded(0.6), 6.0);
        for end in [at(low), at(high)] {
            scene.path(&[end.moved(0.0, -7.0), end.moved(0.0, 7.0)], ink.solid(), 2.0);
        }
        scene.disc(at(centre), 3.5, Ink::TEXT.solid());
        let name = subject.label(i + 1);
        let half = 0.5 * Scene::text_width(name) + 6.0;
        let middle = point(
            at(centre).x.min(frame.area.max.x - half).max(frame.area.min.x + half),
            at(centre).y - 18.0,
        );
        scene.fill(Rect::around(middle, half - 4.0, 7.0).corners(), Ink::PAPER.solid());
        scene.text(name, middle, Ink::TEXT, Align::Middle);
    }
}

/// The image of a neighbourhood in the plane of the first layer that has two neurons.
pub fn image(scene: &mut Scene, subject: Subject, run: &Run, shown: &Snapshot) {
    let layer = shown.scaled.architecture.hidden().iter().position(|&neurons| neurons == 2);
    let (Some(goal), Some(margin), Some(layer), 2) =
        (run.separation(), &shown.margin, layer, run.setup.data.features())
    else {
        return;
    };
    let row = subject.picked_point().unwrap_or(0);
    let x = run.setup.data.x(row);
    let class = run.setup.data.class(row);
    let shapes = &goal.shapes;
    let network = run.setup.in_own_units(&shown.scaled);
    let forward = network.forward(x);
    let factors = closest(forward.scores(), class);
    let linearised = Linearised::new(&network, &forward, &factors, shapes.axes_of(class), shapes.norm);
    let pair = |neurons: &[Vec<f64>]| point(neurons[layer + 1][0], neurons[layer + 1][1]);
    let centre = pair(&forward.a);
    let axes: Vec<Point> = linearised.tangents_along_axes().map(|tangents| pair(&tangents)).collect();

    let rim = |share: f64| {
        unit_circle(96)
            .map(move |u| [u.x, u.y].map(|v| share * margin.shown * v / shapes.norm.of(&[u.x, u.y])))
    };
    let image = |share: f64| -> Vec<Point> {
        rim(share).map(|v| pair(&network.forward(&shapes.axes_of(class).place(x, &v)).a)).collect()
    };
    let straight: Vec<Point> = rim(1.0)
        .map(|[u, v]| centre.moved(u * axes[0].x + v * axes[1].x, u * axes[0].y + v * axes[1].y))
        .collect();
    let all = [image(1.0), straight.clone()].concat();
    let world = Rect::new(
        padded(extent(all.iter().map(|p| p.x)), 0.12),
        padded(extent(all.iter().map(|p| p.y)), 0.12),
    );
    let frame: Frame = scene.linear_axes(world, [subject.label(0), subject.label(1)]);

    let ink = Ink::of_class(class);
    scene.fill(frame.all_to_screen(image(1.0)), ink.faded(0.16));
    for (share, opacity, width) in [(0.33, 0.4, 1.0), (0.67, 0.4, 1.0), (1.0, 1.0, 2.0)] {
        scene.outline(&frame.all_to_screen(image(share)), ink.faded(opacity), width, None);
    }
    scene.outline(&frame.all_to_screen(straight), Ink::TEXT.solid(), 1.5, Some((5.0, 5.0)));
    scene.marks(&[Mark { at: frame.to_screen(centre), class, wrong: false }], 5.0);
}

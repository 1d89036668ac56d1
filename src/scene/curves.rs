//! Loss and weights against the iteration.

use super::axes::{Axis, padded, power_of_ten, round_step};
use super::shapes::series_dashes;
use super::{Align, Frame, Ink, Scene, Subject, timeline};
use crate::geometry::{Point, Rect, point};
use crate::math::{ascending, extent};
use crate::train::{Run, Snapshot};

const MOST_NAMED: usize = 6;

/// Iterations with their values, and the place to mark.
struct Curve {
    points: Vec<Point>,
    shown: Option<Point>,
}

pub fn loss(scene: &mut Scene, subject: Subject) {
    let session = subject.session;
    let curve = |(run, shown): (&std::rc::Rc<Run>, &std::rc::Rc<Snapshot>)| Curve {
        points: run.log.curve.iter().map(|sample| point(sample.iteration as f64, sample.loss)).collect(),
        shown: Some(point(shown.iteration as f64, shown.loss)),
    };
    let curves: Vec<Curve> = session.runs.iter().zip(&session.snapshots).map(curve).collect();
    draw(scene, subject, &curves, session.iterations() as f64, true, 0.0);
}

pub fn evaluation(scene: &mut Scene, subject: Subject) {
    let rows: Vec<&Vec<f64>> = subject.request.rows.iter().filter(|row| row.len() == 3).collect();
    let curves =
        [1, 2].map(|i| Curve { points: rows.iter().map(|row| point(row[0], row[i])).collect(), shown: None });
    draw(scene, subject, &curves, rows.last().map_or(0.0, |row| row[0]), true, 0.0);
}

/// A neuron's weights in the data's own units, or those of a network's output neuron.
pub fn weights(scene: &mut Scene, subject: Subject, run: &Run, shown: &Snapshot) {
    let layers = &shown.scaled.architecture.layers;
    let own = |weights: &[f64]| {
        let mut weights = weights.to_vec();
        if run.setup.model.rule().is_none() {
            weights.rotate_right(1);
        }
        if layers.len() == 1 { run.setup.scaling.unscale_neuron(&weights) } else { weights }
    };
    let samples: Vec<Vec<f64>> = run.log.curve.iter().map(|sample| own(&sample.weights)).collect();
    let mut now = shown.weights
        [if run.setup.model.rule().is_some() { 0 } else { layers[layers.len() - 1].start }..]
        .to_vec();
    now.rotate_right(usize::from(run.setup.model.rule().is_none()));
    let curve = |i: usize| Curve {
        points: run
            .log
            .curve
            .iter()
            .zip(&samples)
            .map(|(sample, own)| point(sample.iteration as f64, own[i]))
            .collect(),
        shown: Some(point(shown.iteration as f64, now[i])),
    };
    let curves: Vec<Curve> = (0..now.len()).map(curve).collect();
    let named = curves.len() <= MOST_NAMED;
    let frame = draw(
        scene,
        subject,
        &curves,
        subject.session.iterations() as f64,
        false,
        if named { 22.0 } else { 0.0 },
    );
    if named {
        let ends: Vec<f64> =
            samples[samples.len() - 1].iter().map(|&end| frame.to_screen(point(0.0, end)).y).collect();
        let mut free = 0.0;
        for i in ascending(&ends) {
            let name: String = ['w', char::from_u32('₀' as u32 + i as u32).unwrap_or('?')].iter().collect();
            free = ends[i].max(free);
            scene.text(&name, point(frame.area.max.x + 8.0, free), Ink::series(i), Align::Start);
            free += Scene::FONT_SIZE;
        }
    }
}

/// `right` is extra room for names at the ends of the curves.
fn draw(
    scene: &mut Scene,
    subject: Subject,
    curves: &[Curve],
    total: f64,
    is_loss: bool,
    right: f64,
) -> Frame {
    let values = || curves.iter().flat_map(|curve| &curve.points).map(|p| p.y);
    let (low, high) = extent(values());
    let floor = extent(values().filter(|&value| value > 0.0)).0.max(1e-9 * high.min(1.0));
    let logarithmic = is_loss && high > 100.0 * floor;
    let height = |value: f64| if logarithmic { libm::log10(value.max(floor)) } else { value };
    let range = padded((height(if is_loss { 0.0 } else { low }), height(high)), 0.06);
    let ticks = if logarithmic {
        let step = round_step(((range.1 - range.0) / 5.0).max(1.0));
        let powers = (0..12)
            .map(|i| ((range.0 / step).ceil() + f64::from(i)) * step)
            .filter(|&power| power <= range.1);
        let decimals = |power: f64| if power < -4.0 { 9 } else { (-power).max(0.0) as usize };
        powers.map(|power| (power + 1e-12, scene.number(power_of_ten(power), decimals(power)))).collect()
    } else {
        scene.ticks(range, scene.height - 46.0, 30.0)
    };
    let mut frame = scene.frame(Rect::new((0.0, 1.0), range), &ticks);
    frame.area.max.x -= right;
    let marks = timeline::landmarks(total)
        .into_iter()
        .map(|mark| (timeline::position(mark, total), scene.number(mark, 0)));
    let x = Axis { title: subject.label(0), ticks: marks.collect() };
    scene.axes(frame, &x, &Axis { title: subject.label(1), ticks });

    let place = |p: Point| frame.to_screen(point(timeline::position(p.x, total), height(p.y)));
    for (i, curve) in curves.iter().enumerate() {
        let mut points: Vec<Point> = curve.points.iter().map(|&p| place(p)).collect();
        let (ink, dashes) = (Ink::series(i), series_dashes(i));
        if let Some(&end) = points.last() {
            // A run that has ended keeps its last value.
            scene.path(&[end, point(frame.area.max.x, end.y)], ink.faded(0.25), 1.0);
        }
        if let Some(shown) = curve.shown.map(place) {
            let future = points.split_off(points.partition_point(|p| p.x < shown.x));
            scene.path(&[&[shown], future.as_slice()].concat(), ink.faded(0.3), 1.5);
            points.push(shown);
        }
        scene.dashed(&points, ink.solid(), 2.0, dashes.filter(|_| curves.len() <= 8));
    }
    for (i, shown) in curves.iter().enumerate().filter_map(|(i, curve)| Some((i, place(curve.shown?)))) {
        scene.disc(shown, 5.5, Ink::PAPER.solid());
        scene.disc(shown, 4.0, Ink::series(i).solid());
    }
    frame
}

//! Loss and weights against the iteration, and errors against the size of the model.

use super::axes::{Axis, padded, power_of_ten, round_step};
use super::primitives::{WITH_EXPONENT, series_dashes};
use super::{Align, Frame, Ink, Scene, Subject, timeline};
use crate::geometry::{Point, Rect, point};
use crate::math::{ascending, extent, sampled};
use crate::train::{Run, Snapshot};

const MOST_NAMED: usize = 9;
const MOST_WEIGHTS: usize = 256;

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

pub fn evaluation(scene: &mut Scene, subject: Subject, rows: &[[f64; 3]]) {
    let curves =
        [1, 2].map(|i| Curve { points: rows.iter().map(|row| point(row[0], row[i])).collect(), shown: None });
    draw(scene, subject, &curves, rows.last().map_or(0.0, |row| row[0]), true, 0.0);
}

/// The last layer's weights in the data's own units. Their names follow the titles among the labels.
pub fn weights(scene: &mut Scene, subject: Subject, run: &Run, shown: &Snapshot) {
    let own = |output_neurons: &[f64]| run.setup.own_output_neurons(output_neurons);
    let samples: Vec<(f64, Vec<f64>)> =
        run.log.curve.iter().map(|sample| (sample.iteration as f64, own(&sample.output_neurons))).collect();
    let now = own(&shown.scaled.output_neurons());
    let curve = |i: usize| Curve {
        points: samples.iter().map(|(iteration, weights)| point(*iteration, weights[i])).collect(),
        shown: Some(point(shown.iteration as f64, now[i])),
    };
    let curves: Vec<Curve> = sampled(now.len(), MOST_WEIGHTS).map(curve).collect();
    let names: Vec<&str> =
        (0..now.len()).filter(|_| now.len() <= MOST_NAMED).map(|i| subject.label(i + 2)).collect();
    let room = names.iter().fold(0.0, |widest, name| (Scene::text_width(name) + 6.0).max(widest));
    let frame = draw(scene, subject, &curves, subject.session.iterations() as f64, false, room);

    let (_, last) = &samples[samples.len() - 1];
    let ends: Vec<f64> =
        last.iter().take(names.len()).map(|&end| frame.to_screen(point(0.0, end)).y).collect();
    let mut free = 0.0;
    for (placed, i) in ascending(&ends).into_iter().enumerate() {
        let lowest = scene.height - Scene::FONT_SIZE * (names.len() - placed) as f64;
        free = ends[i].max(free).min(lowest);
        scene.text(names[i], point(frame.area.max.x + 8.0, free), Ink::series(i), Align::Start);
        free += Scene::FONT_SIZE;
    }
}

/// `rows` hold the size, the training error and the test error.
pub fn sweep(scene: &mut Scene, subject: Subject, rows: &[[f64; 3]], shown_size: Option<f64>) {
    // A test error can be a thousand times the rest, so it is let out through the top.
    let largest_test = extent(rows.iter().map(|row| row[2])).1;
    let ordinary = extent(rows.iter().map(|row| row[1]).chain(rows.first().map(|row| row[2]))).1;
    let range = (0.0, padded((0.0, ordinary.max(largest_test.min(2.0 * ordinary))), 0.06).1);
    let ticks = scene.ticks(range, scene.height - 46.0, 30.0);
    let frame = scene.frame(Rect::new((-0.5, rows.len().max(1) as f64 - 0.5), range), &ticks);
    let sizes = rows.iter().enumerate().map(|(i, row)| (i as f64, scene.number(row[0], 0)));
    let x = Axis { title: subject.label(0), ticks: sizes.collect() };
    scene.axes(frame, &x, &Axis { title: subject.label(1), ticks });

    if let Some(i) = rows.iter().position(|row| Some(row[0]) == shown_size) {
        let band = Rect::new((i as f64 - 0.5, i as f64 + 0.5), range);
        scene.fill(frame.all_to_screen(band.corners()), Ink::POSITIVE.faded(0.12));
    }
    let mut lines = Vec::new();
    for series in 0..2 {
        let places =
            frame.all_to_screen(rows.iter().enumerate().map(|(i, row)| point(i as f64, row[series + 1])));
        scene.dashed(&places, Ink::series(series).solid(), 2.0, series_dashes(series));
        places.iter().for_each(|&at| scene.disc(at, 3.0, Ink::series(series).solid()));
        lines.push(subject.line(series, vec![places]));
    }
    scene.name_lines(&lines, &mut vec![]);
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
    let logarithmic = is_loss && low >= 0.0 && high > 100.0 * floor;
    let height = |value: f64| if logarithmic { libm::log10(value.max(floor)) } else { value };
    let range = padded((height(if is_loss { low.min(0.0) } else { low }), height(high)), 0.06);
    let ticks = if logarithmic {
        let step = round_step(((range.1 - range.0) / 5.0).max(1.0));
        let powers = (0..12)
            .map(|i| ((range.0 / step).ceil() + f64::from(i)) * step)
            .filter(|&power| power <= range.1);
        let has_exponents = powers.clone().any(|power| !(-4.0..7.0).contains(&power));
        let decimals = |power: f64| if has_exponents { WITH_EXPONENT } else { (-power).max(0.0) as usize };
        powers.map(|power| (power + 1e-12, scene.number(power_of_ten(power), decimals(power)))).collect()
    } else {
        scene.ticks(range, scene.height - 46.0, 30.0)
    };
    let mut frame = scene.frame(Rect::new((0.0, 1.0), range), &ticks);
    frame.area.max.x -= right;
    let marks = timeline::landmarks(total)
        .into_iter()
        .map(|mark| (timeline::position(mark, total), scene.number(mark, 0)));
    let [wholly, after_ten] = &subject.request.logarithmic;
    let title = |axis: usize, scale: Option<&String>| match scale {
        Some(scale) => format!("{} ({scale})", subject.label(axis)),
        None => subject.label(axis).into(),
    };
    let x =
        Axis { title: &title(0, (!timeline::is_short(total)).then_some(after_ten)), ticks: marks.collect() };
    scene.axes(frame, &x, &Axis { title: &title(1, logarithmic.then_some(wholly)), ticks });

    let place = |p: Point| frame.to_screen(point(timeline::position(p.x, total), height(p.y)));
    for (i, curve) in curves.iter().enumerate() {
        let mut points: Vec<Point> = curve.points.iter().map(|&p| place(p)).collect();
        let ink = Ink::series(i);
        let dashes = series_dashes(i);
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
    if is_loss && curves.len() > 1 {
        let whole = |curve: &Curve| vec![curve.points.iter().map(|&p| place(p)).collect()];
        let lines: Vec<_> =
            curves.iter().enumerate().map(|(i, curve)| subject.line(i, whole(curve))).collect();
        scene.name_lines(&lines, &mut vec![]);
    }
    for (i, shown) in curves.iter().enumerate().filter_map(|(i, curve)| Some((i, place(curve.shown?)))) {
        scene.disc(shown, 5.5, Ink::PAPER.solid());
        scene.disc(shown, 4.0, Ink::series(i).solid());
    }
    frame
}

//! One small picture for each fold: the points that it holds out, among those that it trains on.

use super::marks::Mark;
use super::plane::Plane;
use super::{Align, Frame, Ink, Scene, Subject};
use crate::geometry::{Point, Rect, point};

const MOST_POINTS: usize = 150;
const CAPTION_HEIGHT: f64 = 18.0;
const GAP: f64 = 6.0;

/// The labels are the pictures' captions.
pub fn draw(scene: &mut Scene, subject: Subject, fits: &[Vec<[f64; 2]>]) {
    let experiment = &subject.session.experiment;
    let data = experiment.data();
    let splits = experiment.splits(0);
    let plane = Plane::new(subject);
    let world = plane.world(subject, data, Point::default());
    let size_with = |columns: usize| {
        point(scene.width / columns as f64, scene.height / splits.len().div_ceil(columns) as f64)
    };
    let shorter_side = |columns: usize| size_with(columns).x.min(1.3 * size_with(columns).y);
    let Some(columns) = (1..=splits.len()).rev().max_by(|&a, &b| shorter_side(a).total_cmp(&shorter_side(b)))
    else {
        return;
    };
    let size = size_with(columns);

    for (fold, split) in splits.iter().enumerate() {
        let corner = point(size.x * (fold % columns) as f64, size.y * (fold / columns) as f64);
        let area =
            Rect { min: corner.moved(1.0, CAPTION_HEIGHT), max: corner.moved(size.x - GAP, size.y - GAP) };
        let frame = Frame { area, world };
        let caption = Scene::shortened(subject.label(fold), size.x);
        scene.text(&caption, corner.moved(1.0, 0.5 * CAPTION_HEIGHT), Ink::TEXT, Align::Start);
        scene.clip = area.grown(0.5, 0.5);
        scene.outline(&area.corners(), Ink::RULE.solid(), 1.0, None);

        let every = data.len().div_ceil(MOST_POINTS);
        let marks = |rows: &[usize]| -> Vec<Mark> {
            let mark = |row: usize| {
                Mark::new(
                    frame.to_screen(plane.project(data.x(row), data.target(row))),
                    data.target(row),
                    false,
                )
            };
            let sample = data.sample_of(rows.iter().copied(), rows.len().div_ceil(every));
            sample.into_iter().map(|(row, _)| mark(row)).collect()
        };
        for mark in marks(&split.training) {
            scene.disc(mark.at, 1.75, Ink::MUTED.faded(0.5));
        }
        let fit = fits.get(fold).into_iter().flatten().map(|&[x, y]| point(x, y));
        scene.path(&frame.all_to_screen(fit), Ink::TEXT.solid(), 1.5);
        scene.marks(&marks(&split.test), 3.0);
    }
}

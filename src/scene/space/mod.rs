//! Pictures in three dimensions, made of the same flat shapes as every other plot.
//!
//! Each has one surface. What lies behind it is drawn faintly, as if seen through frosted glass.

mod boundary;
mod camera;
mod features;
mod height_field;
mod loss;
mod output;
mod surface;
mod walls;

use super::marks::{Mark, radius};
use super::symbols::Symbol;
use super::{Align, Ink, Paint, Scene, Subject};
use crate::experiment::Space;
use crate::geometry::{Point, Rect};
use crate::math::ascending;
use crate::train::{Run, Snapshot};
use camera::{Camera, Place, between};
use surface::{Facet, Surface};

/// What is left of the opacity of something that is hidden.
const BEHIND: f64 = 0.3;
/// A line is tested for being hidden at steps of so many pixels.
const LINE_STEP: f64 = 3.0;
const MOST_MARKS: usize = 1200;
const NAME_HEIGHT: f64 = 16.0;

/// The labels are the titles of the three axes. For `output` they are those of the floor's two, and then for
/// each model its name and the title of its height.
pub fn draw(scene: &mut Scene, subject: Subject, picture: Space, models: &[usize]) {
    let fitting = |index: usize| {
        let model = subject.session.model(index);
        model.filter(|(run, _)| subject.session.experiment.spaces(&run.setup.spec).contains(&picture))
    };
    let titles = [0, 1, 2].map(|axis| subject.label(axis));
    let Some((run, shown)) = fitting(subject.picked) else { return };
    match picture {
        Space::Features => features::draw(scene, subject, run, shown, titles),
        Space::Loss => loss::draw(scene, subject, run, shown, titles),
        Space::Output => {
            let whole = scene.clip;
            for (i, &index) in models.iter().enumerate() {
                let Some((run, shown)) = fitting(index) else { continue };
                scene.clip = share_of(whole, i, models.len());
                if models.len() > 1 {
                    let name = Scene::shortened(subject.label(2 + 2 * i), scene.clip.width());
                    let at = Point { x: scene.clip.centre().x, y: scene.clip.min.y + 0.6 * NAME_HEIGHT };
                    scene.text(&name, at, Ink::series(index), Align::Middle);
                    scene.clip.min.y += NAME_HEIGHT;
                }
                let heights = output::common_heights(subject, run, models);
                output::draw(
                    scene,
                    subject,
                    run,
                    shown,
                    heights,
                    [titles[0], titles[1], subject.label(3 + 2 * i)],
                );
            }
        }
    }
}

/// One of `count` equal parts: side by side in a wide area, and otherwise one above the other.
fn share_of(area: Rect, index: usize, count: usize) -> Rect {
    let [from, to] = [index, index + 1].map(|edge| area.min.towards(area.max, edge as f64 / count as f64));
    match area.width() > 1.1 * area.height() {
        true => Rect::new((from.x, to.x), (area.min.y, area.max.y)),
        false => Rect::new((area.min.x, area.max.x), (from.y, to.y)),
    }
}

/// The rows that get a mark: a sample of many, and always the picked one.
fn marked_rows(subject: Subject) -> Vec<usize> {
    let mut rows = subject.session.experiment.data().sample(MOST_MARKS);
    rows.extend(subject.picked_point().filter(|row| !rows.contains(row)));
    rows
}

/// A box with its surface in place, ready for what stands in front of it and behind it.
struct Stage<'a> {
    scene: &'a mut Scene,
    camera: Camera,
    surface: Surface,
}

impl<'a> Stage<'a> {
    fn new(scene: &'a mut Scene, camera: Camera, titles: [&str; 3], facets: Vec<Facet>) -> Self {
        walls::draw(scene, camera, titles);
        let surface = Surface::draw(scene, camera, facets);
        Self { scene, camera, surface }
    }

    fn hides(&self, place: Place) -> bool {
        self.surface.hides(&self.camera, place)
    }

    /// The pieces of a path that lie in the box, each with whether it is hidden.
    fn pieces(&self, path: &[Place]) -> Vec<(bool, Vec<Point>)> {
        let mut pieces: Vec<(bool, Vec<Point>)> = Vec::new();
        for [from, to] in path.windows(2).filter_map(|pair| self.camera.clip(pair[0], pair[1])) {
            let [start, end] = [from, to].map(|place| self.camera.to_screen(place));
            let steps = (start.distance(end) / LINE_STEP).ceil().clamp(1.0, 400.0);
            for step in (0..steps as u32).map(f64::from) {
                let hidden = self.hides(between(from, to, (step + 0.5) / steps));
                let [behind, ahead] = [step, step + 1.0].map(|step| start.towards(end, step / steps));
                match pieces.last_mut() {
                    Some((same, piece))
                        if *same == hidden && piece[piece.len() - 1].distance(behind) < 0.01 =>
                    {
                        // Along one straight segment only the ends are needed.
                        piece.truncate(piece.len() - usize::from(step > 0.0));
                        piece.push(ahead);
                    }
                    _ => pieces.push((hidden, vec![behind, ahead])),
                }
            }
        }
        pieces
    }

    fn line(&mut self, path: &[Place], paint: Paint, width: f64) {
        for (hidden, piece) in self.pieces(path) {
            self.scene.path(
                &piece,
                if hidden { paint.ink.faded(BEHIND * paint.opacity) } else { paint },
                width,
            );
        }
    }

    /// A line that only gives the surface its shape, and is left out where it is hidden.
    fn wire(&mut self, path: &[Place], paint: Paint, width: f64) {
        for (_, piece) in self.pieces(path).into_iter().filter(|(hidden, _)| !hidden) {
            self.scene.path(&piece, paint, width);
        }
    }

    fn mark_of(&self, run: &Run, shown: &Snapshot, row: usize, place: Place) -> Mark {
        let points = &run.setup.points;
        Mark::new(self.camera.to_screen(place), points.target(row), shown.is_wrong(points, row))
    }

    /// Each row's mark at its place, the nearer ones on top.
    fn points(&mut self, subject: Subject, run: &Run, shown: &Snapshot, places: &[(usize, Place)]) {
        let radius = radius(2 * places.len()).min(0.018 * self.scene.clip.width()).max(2.5);
        let nearness: Vec<f64> = places.iter().map(|&(_, place)| self.camera.nearness(place)).collect();
        let mut in_view = Vec::new();
        for (row, place) in ascending(&nearness).into_iter().map(|index| places[index]) {
            if !self.camera.contains(place) {
                continue;
            }
            let mark = self.mark_of(run, shown, row, place);
            if Some(row) == subject.picked_point() {
                self.scene.halo(mark.at, radius);
            }
            if !self.hides(place) {
                in_view.push(mark);
                continue;
            }
            self.scene.symbol(
                &Symbol::of(mark.class),
                mark.at,
                radius,
                Ink::of_class(mark.class).faded(0.42),
            );
            if mark.wrong {
                self.scene.ring(mark.at, 1.5 * radius + 1.5, Ink::WARNING.faded(0.6), 1.5);
            }
        }
        self.scene.marks(&in_view, radius);
    }
}

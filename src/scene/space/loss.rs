//! A neuron's loss as a surface, with the descent rolling down it.

use super::Stage;
use super::camera::{Camera, Place};
use super::height_field::{HeightField, mean_height};
use super::surface::Facet;
use crate::experiment::Space;
use crate::geometry::Point;
use crate::math::extent;
use crate::scene::axes::padded;
use crate::scene::{Ink, Landscape, Scene, Subject};
use crate::train::{Run, Snapshot};

const BALL: f64 = 6.0;

pub fn draw(scene: &mut Scene, subject: Subject, run: &Run, shown: &Snapshot, titles: [&str; 3]) {
    let Some(landscape) = Landscape::new(run, subject.view) else { return };
    let floor = landscape.world(subject.view);
    let is_coarse = scene.is_sketch || landscape.cost() > 1000;
    let places = HeightField::places(floor, if is_coarse { 16 } else { 30 });
    let losses = landscape.losses(&places);
    let on_surface = |path: Vec<Point>| -> Vec<Place> {
        path.iter().zip(landscape.losses(&path)).map(|(place, loss)| [place.x, place.y, loss]).collect()
    };
    if !shown.loss.is_finite() || !losses.iter().any(|loss| loss.is_finite()) {
        return;
    }
    let [past, future] = landscape.past_and_future(shown).map(on_surface);

    // A bowl's steep corners are cut off, or its bottom would look flat.
    let (lowest, highest) = extent(losses.iter().copied().filter(|loss| loss.is_finite()));
    let ceiling = highest.min(lowest + (1.8 * (past[0][2] - lowest)).max(0.12 * (highest - lowest)));
    let heights = padded((lowest.min(0.0), ceiling + 0.02 * ceiling.abs()), 0.0);
    let ranges = [(floor.min.x, floor.max.x), (floor.min.y, floor.max.y), heights];
    let camera = Camera::new(scene.clip, ranges, [1.0, 1.0, 0.7], subject.view.turned(Space::Loss));

    let field = HeightField::new(
        &places,
        losses.into_iter().map(|loss| if loss.is_finite() { loss } else { highest }),
    );
    let facet = |(corners, order): (Vec<Place>, f64)| {
        let depth = ((ceiling - mean_height(&corners)) / (ceiling - lowest)).clamp(0.0, 1.0);
        Facet { corners, paint: Ink::series(1).faded(0.12 + 0.4 * (depth * depth).min(1.0)), order }
    };
    let mut stage = Stage::new(scene, camera, titles, field.cells(camera).map(facet).collect());
    stage.wire(&field.rim(), Ink::series(1).solid(), 1.0);
    stage.line(&future, Ink::TEXT.faded(0.5), 1.5);
    stage.line(&past, Ink::TEXT.solid(), 2.5);

    let here = future[0];
    if camera.contains(here) {
        let at = camera.to_screen(here).moved(0.0, -0.5 * BALL);
        let opacity = if stage.hides(here) { 0.45 } else { 1.0 };
        stage.scene.disc(at, BALL + 1.5, Ink::PAPER.faded(opacity));
        stage.scene.disc(at, BALL, Ink::WARNING.faded(opacity));
    }
}

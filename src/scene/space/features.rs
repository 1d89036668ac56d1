//! The points among three features, with the boundary, their distances to it, and their neighbourhoods.

use super::camera::{Camera, Place};
use super::{Stage, boundary, marked_rows};
use crate::data::{Class, Task};
use crate::experiment::{Overlay, Space};
use crate::geometry::unit_circle;
use crate::math::{add_scaled, dot, extent, length};
use crate::model::Norm;
use crate::model::rules::weighted_sum;
use crate::scene::axes::padded;
use crate::scene::labels::room_of;
use crate::scene::marks::{Mark, radius};
use crate::scene::plane::Plane;
use crate::scene::samples::Samples;
use crate::scene::shadow::shadow;
use crate::scene::{Ink, Scene, Subject};
use crate::train::{Run, Snapshot};

const MOST_DISTANCES: usize = 200;
const MOST_CAPTIONS: usize = 16;
const MOST_NEIGHBOURHOODS: usize = 200;
const MOST_WIRED: usize = 40;
/// The multiplications that a curved boundary may cost. Large networks get a coarser one.
const BOUNDARY_WORK: f64 = 2e7;
/// Axes whose ranges differ by more than this cannot share a scale.
const LARGEST_RATIO: f64 = 6.0;

pub fn draw(scene: &mut Scene, subject: Subject, run: &Run, shown: &Snapshot, titles: [&str; 3]) {
    let points = &run.setup.points;
    let axes = subject.view.space_axes(points.features());
    let camera = camera(scene, subject, run, axes);
    let held = Plane::new(subject).held;

    let is_plane = run.neuron().is_some() && points.task() == Task::Two;
    let slopes = is_plane.then(|| axes.map(|feature| shown.weights[feature + 1]));
    let facets = match slopes {
        Some(slopes) => {
            let mut origin = held;
            axes.into_iter().for_each(|feature| origin[feature] = 0.0);
            let constant = weighted_sum(&shown.weights, &origin) - shown.threshold;
            vec![boundary::plane(camera, constant, slopes)]
        }
        None => {
            let cells = libm::cbrt(BOUNDARY_WORK / shown.scaled.architecture.cost() as f64).clamp(6.0, 16.0);
            boundary::net(camera, cells as usize, |places| {
                let along = |axis: usize| (axes[axis], places.iter().map(|place| place[axis]).collect());
                let samples = Samples { held: &held, varying: (0..3).map(along).collect() };
                let mut scores = samples.scores(&run.setup, shown);
                scores.extend((points.task() == Task::Two).then(|| vec![shown.threshold; places.len()]));
                scores
            })
        }
    };
    let on_boundary: Vec<Place> = facets.iter().flat_map(|facet| &facet.corners).copied().collect();
    let mut stage = Stage::new(scene, camera, titles, facets);
    if is_plane && !on_boundary.is_empty() {
        stage.wire(&[&on_boundary[..], &on_boundary[..1]].concat(), Ink::TEXT.faded(0.6), 1.0);
    }

    let places: Vec<(usize, Place)> = marked_rows(subject)
        .into_iter()
        .map(|row| (row, axes.map(|feature| points.x(row)[feature])))
        .collect();
    // With more features the picture is a slice, and the nearest place lies outside it.
    let measures = subject.view.shows(Overlay::Distances) && points.features() == 3;
    let lead = |row: usize| shown.scores[row] - shown.threshold;
    for &(row, place) in places.iter().filter(|_| measures && places.len() <= MOST_DISTANCES) {
        let foot = match slopes {
            Some(slopes) => Some(moved(place, -lead(row) / dot(&slopes, &slopes), slopes)),
            None => nearest(&on_boundary, place),
        };
        if let Some(foot) = foot.filter(|foot| length(foot).is_finite()) {
            let ink = Ink::of_class(points.class(row));
            stage.line(&[place, foot], ink.faded(0.85), if places.len() > MOST_WIRED { 0.75 } else { 1.5 });
            if camera.contains(foot) && places.len() <= MOST_WIRED {
                stage.scene.disc(camera.to_screen(foot), 2.0, ink.solid());
            }
        }
    }
    if subject.view.shows(Overlay::Neighbourhoods) {
        neighbourhoods(&mut stage, run, shown, axes, &places);
    }
    stage.points(subject, run, shown, &places);

    let steepness = slopes.map_or(0.0, |slopes| length(&slopes));
    if measures && steepness > 0.0 && places.len() <= MOST_CAPTIONS {
        let marks: Vec<Mark> =
            places.iter().map(|&(row, place)| stage.mark_of(run, shown, row, place)).collect();
        let texts: Vec<String> =
            places.iter().map(|&(row, _)| stage.scene.number(lead(row).abs() / steepness, 2)).collect();
        let radius = radius(2 * marks.len());
        stage.scene.captions(&marks, &texts, radius, &mut room_of(&marks, radius));
    }
}

/// A unit is equally long on all three axes where that leaves a box worth looking at, so that angles look true.
fn camera(scene: &Scene, subject: Subject, run: &Run, axes: [usize; 3]) -> Camera {
    let ranges = axes.map(|feature| {
        let (low, high) = extent(run.setup.points.column(feature));
        let room = run.separation().map_or(0.0, |goal| {
            (if goal.largest { goal.ceiling } else { goal.epsilon }) * goal.shapes.extent(feature)
        });
        let room = room.min(high - low).max(0.0);
        padded((low - room, high + room), 0.1)
    });
    let lengths = ranges.map(|(low, high)| high - low);
    let (shortest, longest) = extent(lengths);
    let halves =
        if longest <= LARGEST_RATIO * shortest { lengths.map(|own| own / longest) } else { [1.0; 3] };
    Camera::new(scene.clip, ranges, halves, subject.view.turned(Space::Features))
}

fn moved(mut place: Place, steps: f64, way: Place) -> Place {
    add_scaled(&mut place, steps, &way);
    place
}

fn nearest(candidates: &[Place], place: Place) -> Option<Place> {
    let squared_distance = |other: &Place| {
        let offset = moved(*other, -1.0, place);
        dot(&offset, &offset)
    };
    candidates.iter().copied().min_by(|a, b| squared_distance(a).total_cmp(&squared_distance(b)))
}

fn neighbourhoods(
    stage: &mut Stage,
    run: &Run,
    shown: &Snapshot,
    axes: [usize; 3],
    places: &[(usize, Place)],
) {
    let (Some(goal), Some(margin)) = (run.separation(), &shown.margin) else { return };
    let points = &run.setup.points;
    let steps = [0, 1, 2].map(|axis| (axes[axis], stage.camera.step(axis)));
    let outline = |class: Class| shadow(&goal.shapes, class, margin.shown, &steps);
    let outlines: Vec<_> = points.task().classes().map(outline).collect();
    let sample = points.sample_of(places.iter().map(|&(row, _)| row), MOST_NEIGHBOURHOODS);
    let is_drawn =
        |row: usize| margin.shown > 0.0 && sample.binary_search_by_key(&row, |&(own, _)| own).is_ok();
    for &(row, place) in places.iter().filter(|&&(row, _)| is_drawn(row)) {
        let mark = stage.mark_of(run, shown, row, place);
        let is_faint = stage.hides(place) || places.len() > MOST_WIRED;
        stage.scene.neighbourhood(mark, &outlines[mark.class.0], margin.verdicts[row], is_faint);
        if points.features() > 3 || places.len() > MOST_WIRED {
            continue;
        }
        for wire in wires(goal.shapes.norm) {
            let on_rim = |u: Place| {
                let x = goal.shapes.axes_of(mark.class).place(points.x(row), &u.map(|u| margin.shown * u));
                axes.map(|feature| x[feature])
            };
            let path: Vec<Place> = wire.into_iter().map(on_rim).collect();
            stage.line(&path, Ink::of_class(mark.class).faded(0.4), 0.75);
        }
    }
}

/// The lines that make an outline look solid: a ball's equator, or a box's twelve edges.
fn wires(norm: Norm) -> Vec<Vec<Place>> {
    let square = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)];
    match norm {
        Norm::L2 => {
            let circle = unit_circle(24).map(|u| [u.x, u.y, 0.0]);
            vec![circle.chain([[1.0, 0.0, 0.0]]).collect()]
        }
        Norm::Max => {
            let lids = [-1.0, 1.0].map(|z| square.map(|(x, y)| [x, y, z]).to_vec());
            square[1..].iter().map(|&(x, y)| vec![[x, y, -1.0], [x, y, 1.0]]).chain(lids).collect()
        }
    }
}

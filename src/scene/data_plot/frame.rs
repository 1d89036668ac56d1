//! Which part of the plane the data plot shows, and its axes.

use crate::data::Task;
use crate::experiment::Overlay;
use crate::geometry::{Point, Rect, point};
use crate::scene::axes::{Axis, Ticks, zoomed};
use crate::scene::plane::{Plane, Vertical};
use crate::scene::{Frame, Scene, Subject};

const TICK_SPACING: f64 = 44.0;
/// The share of the width that the classes' names may take.
const ROOM_FOR_NAMES: f64 = 0.22;

/// Draws the axes. `held_still` is the world during a drag, and `legend_width` is kept free on the right.
pub fn draw(
    scene: &mut Scene,
    subject: Subject,
    plane: &Plane,
    held_still: Option<Rect>,
    legend_width: f64,
) -> Frame {
    let room = room_for_neighbourhoods(subject, plane);
    let whole = plane.world(subject, subject.session.experiment.data(), room);
    let mut world = held_still.or(subject.view.zoom.map(zoomed)).unwrap_or(whole);
    if let Vertical::Classes { .. } = plane.up {
        world = Rect::new((world.min.x, world.max.x), (whole.min.y, whole.max.y));
    }
    let to_scale =
        held_still.is_none() && plane.up_feature().is_some() && has_common_scale(subject, whole, room);
    scene.make_room_for([subject.label(0), subject.label(1)]);

    let frame_beside = |scene: &Scene, mut ticks: Ticks| {
        // The margin is never narrower than for such a number, so that it seldom moves.
        ticks.push((0.0, "−0.0".into()));
        let mut frame = scene.frame(world, &ticks);
        frame.area.max.x -= legend_width;
        if to_scale { frame.true_to_scale() } else { frame }
    };
    // The numbers decide the margin, and the margin which numbers there are.
    let mut frame = frame_beside(scene, vec![]);
    for _pass in 0..2 {
        frame = frame_beside(scene, vertical_ticks(scene, subject, plane, frame));
    }
    let Frame { area, world } = frame;
    let x = Axis {
        title: subject.label(0),
        ticks: scene.ticks((world.min.x, world.max.x), area.width(), TICK_SPACING),
    };
    let y = Axis { title: subject.label(1), ticks: vertical_ticks(scene, subject, plane, frame) };
    scene.axes(frame, &x, &y);
    frame
}

fn vertical_ticks(scene: &Scene, subject: Subject, plane: &Plane, Frame { area, world }: Frame) -> Ticks {
    match &plane.up {
        Vertical::Classes { heights } if subject.session.experiment.data().task() != Task::Two => {
            let name =
                |class: usize| Scene::shortened(subject.label(class + 2), ROOM_FOR_NAMES * scene.width);
            heights.iter().enumerate().map(|(class, &height)| (height, name(class))).collect()
        }
        _ => scene.ticks((world.min.y, world.max.y), area.height(), TICK_SPACING),
    }
}

/// It is for their planned size, so that the plot stays still while they grow.
fn room_for_neighbourhoods(subject: Subject, plane: &Plane) -> Point {
    let Some(goal) = subject.session.model(subject.picked).and_then(|(run, _)| run.separation()) else {
        return Point::default();
    };
    let size = if goal.largest { goal.ceiling } else { goal.epsilon };
    let along = |feature: usize| size * goal.shapes.extent(feature);
    point(along(plane.across), plane.up_feature().map_or(0.0, along))
}

/// Columns with units of their own, such as grams and millimetres, have none, unless distances are shown.
fn has_common_scale(subject: Subject, world: Rect, room: Point) -> bool {
    let names = subject.session.experiment.document().data.names.as_ref();
    let has_units = names.is_some_and(|names| names.features.is_some());
    let measures = subject.view.shows(Overlay::Distances) || room != Point::default();
    let largest_ratio = if has_units && !measures { 1.5 } else { 20.0 };
    (1.0 / largest_ratio..=largest_ratio).contains(&(world.width() / world.height()))
}

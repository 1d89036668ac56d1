//! The floor and the two far walls of the box, with the numbers and titles of its axes.

use super::camera::{Camera, Place};
use crate::geometry::{Point, Rect};
use crate::scene::marks::overlap;
use crate::scene::{Align, Ink, Scene};

/// In pixels: between two numbers along the floor, and up the side.
const SPACINGS: [f64; 3] = [52.0, 52.0, 32.0];
/// An axis that is seen this nearly end on has no room for numbers.
const SHORTEST: f64 = 30.0;

fn with(mut place: Place, axis: usize, value: f64) -> Place {
    place[axis] = value;
    place
}

pub fn draw(scene: &mut Scene, camera: Camera, titles: [&str; 3]) {
    let far = camera.at([f64::from(camera.towards[0] < 0.0), f64::from(camera.towards[1] < 0.0), 0.0]);
    let near = camera.at([f64::from(camera.towards[0] >= 0.0), f64::from(camera.towards[1] >= 0.0), 1.0]);
    // The height is written up whichever side edge is on the left.
    let sides = [with(far, 0, near[0]), with(far, 1, near[1])];
    let left = sides[usize::from(camera.to_screen(sides[1]).x < camera.to_screen(sides[0]).x)];
    let numbered_edges = [sides[1], sides[0], left];

    let mut taken: Vec<Rect> = Vec::new();
    for axis in [2, 0, 1] {
        let (low, high) = camera.ranges[axis];
        let on_edge = |value: f64| camera.to_screen(with(numbered_edges[axis], axis, value));
        let pixels = on_edge(low).distance(on_edge(high));
        let ticks = scene.ticks((low, high), pixels.max(SHORTEST), SPACINGS[axis]);

        let across_walls = |value: f64| {
            let corner = with(far, axis, value);
            let [first, second] =
                [1, 2].map(|turn| (axis + turn) % 3).map(|other| with(corner, other, near[other]));
            [first, corner, second].map(|place| camera.to_screen(place))
        };
        ticks.iter().for_each(|(value, _)| scene.path(&across_walls(*value), Ink::RULE.faded(0.7), 1.0));
        for end in [low, high] {
            scene.path(&across_walls(end), Ink::RULE.solid(), 1.0);
        }
        scene.path(&[on_edge(low), on_edge(high)], Ink::MUTED.faded(0.7), 1.0);
        if pixels < SHORTEST {
            continue;
        }

        let outwards = outwards(on_edge(low), on_edge(high), camera.to_screen(camera.at([0.5; 3])));
        for (value, text) in &ticks {
            write_beside(scene, &mut taken, text, Ink::MUTED, on_edge(*value), outwards, 5.0);
        }
        let title = Scene::shortened(titles[axis], 0.5 * scene.clip.width());
        if axis == 2 {
            let upwards = Point { x: 0.0, y: -1.0 };
            write_beside(scene, &mut taken, &title, Ink::TEXT, on_edge(high), upwards, 8.0);
        } else {
            let middle = on_edge(0.5 * (low + high));
            [20.0, 30.0, 42.0]
                .into_iter()
                .find(|&gap| write_beside(scene, &mut taken, &title, Ink::TEXT, middle, outwards, gap));
        }
    }
}

/// At right angles to an edge, away from the middle of the picture.
fn outwards(from: Point, to: Point, middle: Point) -> Point {
    let size = from.distance(to);
    let normal = Point { x: (to.y - from.y) / size, y: (from.x - to.x) / size };
    let side = (normal.x * (from.x - middle.x) + normal.y * (from.y - middle.y)).signum();
    Point { x: side * normal.x, y: side * normal.y }
}

/// Writes nothing, and returns false, where the text would cover an earlier one.
fn write_beside(
    scene: &mut Scene,
    taken: &mut Vec<Rect>,
    text: &str,
    ink: Ink,
    anchor: Point,
    way: Point,
    gap: f64,
) -> bool {
    let half_width = 0.46 * Scene::text_width(text);
    let half_height = 0.5 * Scene::FONT_SIZE;
    let wanted = anchor.moved(way.x * (gap + half_width), way.y * (gap + half_height));
    let inside = scene.clip.grown(-half_width - 1.0, -half_height - 1.0);
    let at = Point {
        x: wanted.x.min(inside.max.x).max(inside.min.x),
        y: wanted.y.min(inside.max.y).max(inside.min.y),
    };
    let room = Rect::around(at, half_width + 1.0, half_height);
    let is_free = taken.iter().all(|&other| overlap(room, other) == 0.0);
    if is_free {
        scene.text(text, at, ink, Align::Middle);
        taken.push(room);
    }
    is_free
}

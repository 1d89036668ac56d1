//! A line placed by hand. Two handles lie on it, and a third where z = 1 sets how steep z is.

use crate::geometry::{Linear, Point, Rect};
use crate::math::round_significant;

/// Handles for z, inside `world` where possible. All weights zero has none to offer but a start.
pub fn handles(z: Linear, world: Rect) -> [Point; 3] {
    let inner = world.grown(-0.04 * world.width(), -0.04 * world.height());
    let [a, b] = z.zero_line(inner).unwrap_or([inner.min, inner.max]);
    let steepness = z.foot(a.towards(b, 0.5), 1.0);
    let spare = inner.centre().moved(-0.2 * world.width(), 0.2 * world.height());
    [a.towards(b, 0.1), a.towards(b, 0.9), if inner.contains(steepness) { steepness } else { spare }]
}

/// `[w0, w1, w2]` after handle number `moved` was moved. The first two keep the steepness.
pub fn weights([a, b, one]: [Point; 3], moved: usize, old: [f64; 3]) -> [f64; 3] {
    let across = Linear { constant: a.x * b.y - a.y * b.x, x: a.y - b.y, y: b.x - a.x };
    let steepness = libm::hypot(old[1], old[2]);
    let z = if moved == 2 || steepness == 0.0 {
        across.times(1.0 / across.at(one))
    } else {
        across.times((across.x * old[1] + across.y * old[2]).signum() * steepness / a.distance(b))
    };
    let weights = [z.constant, z.x, z.y].map(|weight| round_significant(weight, 4) + 0.0);
    if weights.iter().all(|weight| weight.abs() < 1e50) { weights } else { old }
}

/// With one feature and a number as the target: two handles on the line w0 + w1·x, inside `world`.
pub fn handles_on_graph([w0, w1]: [f64; 2], world: Rect) -> [Point; 2] {
    let [a, b, _] = handles(Linear { constant: w0, x: w1, y: -1.0 }, world);
    [a, b]
}

/// `[w0, w1]` of the line through two handles.
pub fn weights_of_graph([a, b]: [Point; 2], old: [f64; 2]) -> [f64; 2] {
    let slope = round_significant((b.y - a.y) / (b.x - a.x), 4);
    let middle = a.towards(b, 0.5);
    let weights = [round_significant(middle.y - slope * middle.x, 6) + 0.0, slope + 0.0];
    if weights.iter().all(|weight| weight.abs() < 1e50) { weights } else { old }
}

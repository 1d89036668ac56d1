//! Leaving out the corners of a path that no one could see (Ramer–Douglas–Peucker).

use super::Point;

/// No corner of `path` lies further than `tolerance` from the result.
pub fn simplified(path: &[Point], tolerance: f64) -> Vec<Point> {
    let [first, inner @ .., last] = path else { return path.to_vec() };
    let distances = inner.iter().map(|corner| corner.distance_to_segment(*first, *last));
    match distances.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)) {
        Some((farthest, distance)) if distance > tolerance => {
            let mut kept = simplified(&path[..farthest + 2], tolerance);
            kept.pop();
            kept.extend(simplified(&path[farthest + 1..], tolerance));
            kept
        }
        _ => vec![*first, *last],
    }
}

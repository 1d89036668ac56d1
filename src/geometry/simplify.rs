//! Leaving out the corners of a path that no one could see (Ramer–Douglas–Peucker).

use super::Point;

/// No corner of `path` lies further than `tolerance` from the result.
pub fn simplified(path: &[Point], tolerance: f64) -> Vec<Point> {
    if path.len() < 3 || !path.iter().all(|corner| corner.is_finite()) {
        return path.to_vec();
    }
    let mut kept = vec![path[0]];
    keep_after_first(path, tolerance, &mut kept);
    kept
}

fn keep_after_first(path: &[Point], tolerance: f64, kept: &mut Vec<Point>) {
    let (first, last) = (path[0], path[path.len() - 1]);
    let mut farthest = None;
    let mut largest = tolerance * tolerance;
    for (i, corner) in path.iter().enumerate().take(path.len() - 1).skip(1) {
        let nearest = corner.nearest_on_segment(first, last);
        let (off_x, off_y) = (corner.x - nearest.x, corner.y - nearest.y);
        let squared = off_x * off_x + off_y * off_y;
        if squared > largest {
            (farthest, largest) = (Some(i), squared);
        }
    }
    let Some(farthest) = farthest else { return kept.push(last) };
    keep_after_first(&path[..=farthest], tolerance, kept);
    keep_after_first(&path[farthest..], tolerance, kept);
}

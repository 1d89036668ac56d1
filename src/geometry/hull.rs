//! Whether a straight line can separate two sets of points.

use super::{Point, point};
use crate::math::{ascending, extent};

/// Two convex shapes are apart exactly when their shadows on some edge's normal are.
pub fn separable(a: &[Point], b: &[Point]) -> bool {
    let (a, b) = (hull(a), hull(b));
    let edges = |hull: &[Point]| -> Vec<Point> {
        let next = hull.iter().cycle().skip(1);
        hull.iter().zip(next).map(|(p, q)| point(p.y - q.y, q.x - p.x)).collect()
    };
    // The axes serve for hulls that are single points or lie on one line.
    [edges(&a), edges(&b), vec![point(1.0, 0.0), point(0.0, 1.0)]].concat().into_iter().any(|normal| {
        let shadow = |hull: &[Point]| extent(hull.iter().map(|p| p.x * normal.x + p.y * normal.y));
        let (a, b) = (shadow(&a), shadow(&b));
        a.1 < b.0 || b.1 < a.0
    })
}

/// The convex hull, by Andrew's monotone chain.
fn hull(points: &[Point]) -> Vec<Point> {
    let sorted = |points: &[Point], key: fn(&Point) -> f64| -> Vec<Point> {
        ascending(&points.iter().map(key).collect::<Vec<_>>()).into_iter().map(|i| points[i]).collect()
    };
    let mut points = sorted(&sorted(points, |p| p.y), |p| p.x);
    let mut hull: Vec<Point> = Vec::new();
    for _half in 0..2 {
        let start = hull.len();
        for &p in &points {
            while let [.., a, b] = hull[start..]
                && (b.x - a.x) * (p.y - a.y) <= (b.y - a.y) * (p.x - a.x)
            {
                hull.pop();
            }
            hull.push(p);
        }
        points.reverse();
    }
    hull
}

//! A surface made of flat pieces, and what it hides.

use super::camera::{Camera, Place, between};
use crate::geometry::{Point, Rect};
use crate::math::{ascending, dot, extent, length};
use crate::scene::{Paint, Primitive, Scene, Tile};

/// The screen is cut into so many squares each way, which list the triangles that touch them.
const BUCKETS: usize = 24;
/// What lies on the surface, or within this much behind it, is in view.
const SKIN: f64 = 0.03;
const LIGHT: Place = [-0.35, -0.45, 0.82];

pub struct Facet {
    pub corners: Vec<Place>,
    pub paint: Paint,
    /// A facet can only hide those with a smaller number.
    pub order: f64,
}

/// The part of a polygon that lies above a height, or with a `side` of −1 below it.
pub fn cut_at_height(corners: Vec<Place>, height: f64, side: f64) -> Vec<Place> {
    let above = |corner: Place| side * (corner[2] - height);
    if corners.iter().all(|&corner| above(corner) >= 0.0) {
        return corners;
    }
    let mut kept = Vec::new();
    for (i, &from) in corners.iter().enumerate() {
        let to = corners[(i + 1) % corners.len()];
        if above(from) >= 0.0 {
            kept.push(from);
        }
        if (above(from) >= 0.0) != (above(to) >= 0.0) {
            kept.push(between(from, to, above(from) / (above(from) - above(to))));
        }
    }
    kept
}

/// Each corner on the screen, with its nearness.
type Triangle = [(Point, f64); 3];

pub struct Surface {
    area: Rect,
    triangles: Vec<Triangle>,
    /// Each lists its triangles by their index, with the nearness of their nearest corner.
    buckets: Vec<Vec<(usize, f64)>>,
}

impl Surface {
    /// Paints the facets from the back to the front, each covering what is behind it.
    pub fn draw(scene: &mut Scene, camera: Camera, mut facets: Vec<Facet>) -> Self {
        let mut surface =
            Self { area: scene.clip, triangles: vec![], buckets: vec![vec![]; BUCKETS * BUCKETS] };
        let (floor, ceiling) = camera.ranges[2];
        let orders: Vec<f64> = facets.iter().map(|facet| facet.order).collect();
        let mut tiles = Vec::with_capacity(facets.len());
        for index in ascending(&orders) {
            let (corners, paint) = (std::mem::take(&mut facets[index].corners), facets[index].paint);
            let corners = cut_at_height(cut_at_height(corners, floor, 1.0), ceiling, -1.0);
            if corners.len() < 3 || !corners.iter().flatten().all(|value| value.is_finite()) {
                continue;
            }
            let outline: Vec<Point> = corners.iter().map(|&corner| camera.to_screen(corner)).collect();
            let corner = |i: usize| (outline[i], camera.nearness(corners[i]));
            for i in 2..corners.len() {
                surface.add([corner(0), corner(i - 1), corner(i)]);
            }
            let paint = paint.ink.faded(paint.opacity + 0.22 * shade(&camera, &corners));
            let points = scene.clip.clip_polygon(outline);
            tiles.extend((points.len() > 2).then_some(Tile { points, paint }));
        }
        scene.primitives.push(Primitive::Surface(tiles));
        surface
    }

    /// Whether some part of the surface lies between a place and the eye.
    pub fn hides(&self, camera: &Camera, place: Place) -> bool {
        let at = camera.to_screen(place);
        let nearness = camera.nearness(place);
        let [column, row] = self.bucket_of(at);
        let mut in_front =
            self.buckets[row * BUCKETS + column].iter().filter(|&&(_, own)| own > nearness + SKIN);
        in_front.any(|&(index, _)| {
            nearness_at(self.triangles[index], at).is_some_and(|own| own > nearness + SKIN)
        })
    }

    fn add(&mut self, triangle: Triangle) {
        let bounds = Rect::new(extent(triangle.map(|(at, _)| at.x)), extent(triangle.map(|(at, _)| at.y)));
        let [left, top] = self.bucket_of(bounds.min);
        let [right, bottom] = self.bucket_of(bounds.max);
        let (_, nearest) = extent(triangle.map(|(_, nearness)| nearness));
        for row in top..=bottom {
            for column in left..=right {
                self.buckets[row * BUCKETS + column].push((self.triangles.len(), nearest));
            }
        }
        self.triangles.push(triangle);
    }

    fn bucket_of(&self, at: Point) -> [usize; 2] {
        let shares =
            [(at.x - self.area.min.x) / self.area.width(), (at.y - self.area.min.y) / self.area.height()];
        shares.map(|share| ((share * BUCKETS as f64) as usize).min(BUCKETS - 1))
    }
}

/// `None` where the triangle does not cover the pixel.
fn nearness_at([a, b, c]: Triangle, at: Point) -> Option<f64> {
    let twice_area = |p: Point, q: Point, r: Point| (q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x);
    let whole = twice_area(a.0, b.0, c.0);
    let shares = [twice_area(at, b.0, c.0), twice_area(a.0, at, c.0), twice_area(a.0, b.0, at)]
        .map(|part| part / whole);
    let is_inside = whole.abs() > 1e-9 && shares.iter().all(|&share| share >= -1e-9);
    is_inside.then(|| dot(&shares, &[a.1, b.1, c.1]))
}

/// From 0, for a facet that faces the light, to 1 for one that the light only grazes.
fn shade(camera: &Camera, corners: &[Place]) -> f64 {
    let normal = normal(camera, corners);
    1.0 - (dot(&normal, &LIGHT).abs() / length(&normal)).min(1.0)
}

/// Towards the side from which the corners run anticlockwise, by Newell's sum.
pub fn normal(camera: &Camera, corners: &[Place]) -> Place {
    let mut normal = [0.0; 3];
    for (i, &corner) in corners.iter().enumerate() {
        let from = camera.in_box(corner);
        let to = camera.in_box(corners[(i + 1) % corners.len()]);
        for (axis, part) in normal.iter_mut().enumerate() {
            let [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
            *part += (from[u] - to[u]) * (from[v] + to[v]);
        }
    }
    normal
}

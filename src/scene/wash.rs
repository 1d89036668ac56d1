//! Colour that changes smoothly over part of a plot.

use super::field::Grid;
use super::{Ink, Paint, Primitive, Scene};
use crate::geometry::simplified;
use crate::math::extent;

/// The steps that stand for a smooth change, in a picture made of shapes alone.
const BANDS: u32 = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct Wash {
    pub grid: Grid,
    /// One for each of the grid's places.
    pub paints: Vec<Paint>,
}

impl Wash {
    /// The same colours as polygons on top of each other.
    pub fn bands(&self) -> Vec<Primitive> {
        let mut scene = Scene::new(0.0, 0.0, false);
        scene.clip = self.grid.area;
        let step = extent(self.paints.iter().map(|paint| paint.opacity)).1 / f64::from(BANDS);
        let mut inks: Vec<usize> = self.paints.iter().map(|paint| paint.ink.0).collect();
        inks.sort_unstable();
        inks.dedup();
        for ink in inks.into_iter().map(Ink).filter(|_| step > 1e-4) {
            let own = |paint: &Paint| if paint.ink == ink { paint.opacity } else { -paint.opacity };
            let opacities: Vec<f64> = self.paints.iter().map(own).collect();
            for band in (0..BANDS).map(f64::from) {
                let rings = self.grid.rings(&opacities, (band + 0.5) * step);
                let rings: Vec<_> = rings.iter().map(|ring| simplified(ring, 0.6)).collect();
                scene.fill_rings(&rings, ink.faded(step / (1.0 - band * step)));
            }
        }
        scene.primitives
    }
}

impl Scene {
    pub(super) fn wash(&mut self, grid: Grid, paints: impl Iterator<Item = Paint>) {
        let readable = |paint: Paint| paint.ink.faded(if paint.opacity > 0.0 { paint.opacity } else { 0.0 });
        self.primitives.push(Primitive::Wash(Wash { grid, paints: paints.map(readable).collect() }));
    }

    /// Blue for positive values and red for negative ones, reaching `opacity` at ±1.
    pub(super) fn wash_by_sign(&mut self, grid: Grid, values: impl Iterator<Item = f64>, opacity: f64) {
        self.wash(
            grid,
            values.map(|value| Ink::of_sign(value).faded(opacity * value.clamp(-1.0, 1.0).abs())),
        );
    }
}

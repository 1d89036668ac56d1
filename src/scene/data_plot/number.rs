//! A number as the target: a curve with its errors as squares, or over two features a heat map.

use super::{DataPlot, Shown};
use crate::data::Dataset;
use crate::experiment::Overlay;
use crate::geometry::{Point, Rect, point};
use crate::math::{extent, sampled};
use crate::scene::axes::{Ticks, padded};
use crate::scene::field::Grid;
use crate::scene::marks::Mark;
use crate::scene::{Align, Frame, Ink, Paint, Scene, Subject};

/// With more points the squares would hide each other, so only their sides are drawn.
const MOST_SQUARES: usize = 120;
const MOST_RESIDUALS: usize = 600;

const MOST_CONTOURS: f64 = 12.0;
/// The opacity at the largest target.
const HOTTEST: f64 = 0.78;
const BAR_WIDTH: f64 = 10.0;
const BAR_GAP: f64 = 8.0;

impl DataPlot<'_> {
    /// Draws the overlays, and returns the curve or the contours.
    pub(super) fn number(&mut self, shown: Shown) -> Vec<Vec<Point>> {
        let Some(heat) = self.heat.clone() else {
            if shown.is_picked && self.shows(Overlay::Residuals) {
                self.residuals(shown);
            }
            return vec![self.graph(shown, |score| shown.run.setup.spec.head.output(score))];
        };
        let (grid, mut scores) = self.field(shown);
        if let Some(typed) = shown.run.setup.spec.head.custom() {
            scores[0].iter_mut().for_each(|z| *z = typed.term(*z, 0.0).output);
        }
        if shown.is_picked {
            self.scene.wash(grid, scores[0].iter().map(|&score| heat.paint(score)));
        }
        heat.levels.iter().flat_map(|&(level, _)| grid.rings(&scores[0], level)).collect()
    }

    fn residuals(&mut self, Shown { run, snapshot, .. }: Shown) {
        let count = self.marks.len();
        let height_at = |x: f64| {
            self.frame
                .to_screen(point(x, run.setup.spec.head.output(run.setup.scores(&snapshot.scaled, &[x])[0])))
                .y
        };
        for row in sampled(count, MOST_RESIDUALS) {
            let at = self.marks[row].at;
            let on_curve = point(at.x, height_at(self.frame.to_world(at).x));
            let side = (on_curve.y - at.y).abs();
            if count <= MOST_SQUARES {
                // A square leans away from the nearer edge, so that it is seen whole.
                let width = if at.x + side > self.frame.area.max.x { -side } else { side };
                let square = vec![at, on_curve, on_curve.moved(width, 0.0), at.moved(width, 0.0)];
                self.scene.outline(&square, Ink::WARNING.faded(0.55), 1.0, None);
                self.scene.fill(square, Ink::WARNING.faded(0.14));
            }
            self.scene.path(
                &[at, on_curve],
                Ink::WARNING.solid(),
                if count <= MOST_SQUARES { 1.5 } else { 0.75 },
            );
        }
    }
}

/// The colour deepens evenly across the targets' range, and contours mark round values.
#[derive(Clone)]
pub struct HeatScale {
    range: (f64, f64),
    levels: Ticks,
}

impl HeatScale {
    pub fn new(scene: &Scene, data: &Dataset) -> Self {
        let range = padded(extent(data.numbers()), 0.04);
        Self { range, levels: scene.ticks(range, MOST_CONTOURS, 1.0) }
    }

    /// Of the legend.
    pub fn width(&self) -> f64 {
        let widest = self.levels.iter().fold(0.0, |widest, (_, text)| Scene::text_width(text).max(widest));
        BAR_GAP + BAR_WIDTH + widest
    }

    /// Where a value lies in the range, from 0 to 1.
    fn share(&self, value: f64) -> f64 {
        let (low, high) = self.range;
        ((value - low) / (high - low)).clamp(0.0, 1.0)
    }

    fn paint(&self, value: f64) -> Paint {
        Ink::POSITIVE.faded(HOTTEST * self.share(value))
    }

    /// A point has its target's colour, so one that the model gets right matches the map round it.
    pub fn points_and_legend(&self, scene: &mut Scene, subject: Subject, marks: &[Mark], radius: f64) {
        let targets: Vec<f64> = subject.session.experiment.data().numbers().collect();
        for row in scene.visible(marks) {
            scene.disc(marks[row].at, radius + 2.5, Ink::PAPER.solid());
            scene.disc(marks[row].at, radius + 0.5, self.paint(targets[row]));
            scene.ring(marks[row].at, radius + 0.5, Ink::TEXT.solid(), 1.0);
        }

        let area = scene.clip;
        let bar =
            Rect::new((area.max.x + BAR_GAP, area.max.x + BAR_GAP + BAR_WIDTH), (area.min.y, area.max.y));
        scene.clip = bar.grown(1.0, 1.0);
        let grid = Grid::new(bar, BAR_WIDTH);
        let scale = Frame { area: bar, world: Rect::new((0.0, 1.0), self.range) };
        scene.wash(grid, grid.places_in(scale).into_iter().map(|place| self.paint(place.y)));
        for (level, text) in &self.levels {
            scene.text(text, scale.to_screen(point(1.0, *level)).moved(4.0, 0.0), Ink::MUTED, Align::Start);
        }
        scene.outline(&bar.corners(), Ink::RULE.solid(), 1.0, None);
        scene.clip = area;
    }
}

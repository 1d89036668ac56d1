//! Each point's neighbourhood, and a place that refutes a claim about them.

use super::{DataPlot, MOST_CAPTIONS, Shown};
use crate::certify::Verdict;
use crate::data::{Class, Target};
use crate::experiment::Overlay;
use crate::geometry::{Point, point, unit_circle};
use crate::math::thinned;
use crate::model::Neighbourhoods;
use crate::scene::marks::Mark;
use crate::scene::{Frame, Ink};

const MOST_NEIGHBOURHOODS: usize = 600;
/// With a single feature a neighbourhood is an interval, drawn as a bar of this half-height.
const BAR: f64 = 5.0;

impl DataPlot<'_> {
    pub(super) fn neighbourhoods(&mut self, Shown { run, snapshot, .. }: Shown) {
        let (Some(goal), Some(margin)) = (run.separation(), &snapshot.margin) else { return };
        let shadows: Vec<Vec<Point>> = run
            .setup
            .data
            .task()
            .classes()
            .map(|class| self.shadow(&goal.shapes, class, margin.shown))
            .collect();
        for row in thinned(self.marks.len(), MOST_NEIGHBOURHOODS).filter(|_| margin.shown > 0.0) {
            let Mark { at, class, .. } = self.marks[row];
            let shadow = &shadows[class.0];
            let ink = Ink::of_class(class);
            let tint = ink.faded(if self.marks.len() > MOST_CAPTIONS { 0.05 } else { 0.1 });
            match margin.verdicts[row] {
                Verdict::Safe => self.scene.blob(at, shadow, (ink.faded(0.55), 1.0), Some(tint)),
                Verdict::Crosses => self.scene.blob(at, shadow, (Ink::WARNING.solid(), 2.0), None),
                Verdict::Undecided => {
                    let outline: Vec<Point> =
                        shadow.iter().map(|offset| at.moved(offset.x, offset.y)).collect();
                    self.scene.outline(&outline, ink.solid(), 1.0, Some((3.0, 4.0)));
                }
            }
        }
    }

    pub(super) fn counter_example(&mut self, shown: Shown) {
        let found = shown.snapshot.margin.as_ref().and_then(|margin| margin.counter_example.as_ref());
        let Some(found) = found.filter(|_| self.shows(Overlay::Neighbourhoods)) else { return };
        let mark = self.marks[found.row];
        let at = self.frame.to_screen(self.plane.project(&found.place, Target::Class(mark.class)));
        self.scene.path(&[mark.at, at], Ink::WARNING.solid(), 1.5);
        self.scene.cross(at, 4.5, Ink::WARNING);
    }

    /// The shadow of a neighbourhood of size ε on the plane, in pixels from its centre.
    fn shadow(&self, shapes: &Neighbourhoods, class: Class, epsilon: f64) -> Vec<Point> {
        let axes = shapes.axes_of(class);
        let Frame { area, world } = self.frame;
        let scale = point(epsilon * area.width() / world.width(), -epsilon * area.height() / world.height());
        let farthest = |direction: Point| {
            let mut towards = vec![0.0; axes.size()];
            self.plane
                .move_to(&mut towards, point((direction.x + 1e-9) * scale.x, (direction.y + 1e-9) * scale.y));
            let offset = axes.apply(&shapes.norm.steepest(&axes.apply_transposed(&towards)));
            let height =
                self.plane.up_feature().map_or(BAR * direction.y.signum(), |up| offset[up] * scale.y);
            point(offset[self.plane.across] * scale.x, height)
        };
        let mut corners: Vec<Point> = unit_circle(36).map(farthest).collect();
        corners.dedup();
        corners
    }
}

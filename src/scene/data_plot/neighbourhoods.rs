//! Each point's neighbourhood, and a place that refutes a claim about them.

use super::{DataPlot, MOST_CAPTIONS, Shown};
use crate::data::{Class, Target};
use crate::experiment::Overlay;
use crate::geometry::{Point, Rect, point};
use crate::math::extent;
use crate::model::Neighbourhoods;
use crate::scene::shadow::shadow;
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
        let is_crowded = self.marks.len() > MOST_CAPTIONS;
        let first = self.scene.primitives.len();
        for row in run.setup.points.sample(MOST_NEIGHBOURHOODS).into_iter().filter(|_| margin.shown > 0.0) {
            let mark = self.marks[row];
            self.scene.neighbourhood(mark, &shadows[mark.class.0], margin.verdicts[row], is_crowded);
        }
        // Once ε has grown to its size, they only change when a verdict does.
        if is_crowded && !goal.largest && margin.shown == goal.epsilon {
            self.scene.steady.push(first..self.scene.primitives.len());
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
        let Frame { area, world } = self.frame;
        let across = vec![(self.plane.across, point(area.width() / world.width(), 0.0))];
        let Some(up) = self.plane.up_feature() else {
            let (_, half_width) =
                extent(shadow(shapes, class, epsilon, &across).iter().map(|corner| corner.x));
            return Rect::around(Point::default(), half_width, BAR).corners();
        };
        let up = vec![(up, point(0.0, -area.height() / world.height()))];
        shadow(shapes, class, epsilon, &[across, up].concat())
    }
}

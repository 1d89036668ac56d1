//! A wrong point may lie so near the boundary that its mark covers it. A magnifying glass shows which side it is on.

use super::{DataPlot, MOST_CAPTIONS, Shown};
use crate::data::Task;
use crate::geometry::{Linear, Point, Rect, keep_side, unit_circle};
use crate::scene::axes::round_step;
use crate::scene::marks::{Mark, overlap, radius};
use crate::scene::{Align, Ink};

/// In pixels: the glass's radius, and the least gap in it between the point's centre and the boundary.
const GLASS: f64 = 34.0;
const CLEAR_GAP: f64 = 11.0;
/// A point that is nearer than this many pixels lies on the boundary.
const ON_THE_LINE: f64 = 1e-3;

impl DataPlot<'_> {
    /// `taken` is the room that it keeps clear of.
    pub(super) fn magnifier(&mut self, shown: Shown, taken: &[Rect]) {
        let points = &shown.run.setup.points;
        if points.task() != Task::Two || points.features() != 2 || points.len() > MOST_CAPTIONS {
            return;
        }
        let wrong = self.marks.iter().filter(|mark| mark.wrong && self.frame.area.contains(mark.at));
        let nearest = wrong
            .map(|&mark| (mark, self.distance_near(shown, mark.at)))
            .filter(|(_, distance)| {
                (ON_THE_LINE..0.7 * radius(points.len())).contains(&distance.constant.abs())
            })
            .min_by(|(_, a), (_, b)| a.constant.abs().total_cmp(&b.constant.abs()));
        let Some((mark, distance)) = nearest else { return };
        let factor = round_step(CLEAR_GAP / distance.constant.abs());
        let centre = self.free_place(mark.at, taken);

        let apart = mark.at.distance(centre);
        let leader =
            [1.5 * radius(points.len()) + 2.0, apart - GLASS].map(|far| mark.at.towards(centre, far / apart));
        self.scene.path(&leader, Ink::WARNING.solid(), 1.5);
        self.scene.disc(centre, GLASS, Ink::PAPER.solid());

        // The point and the boundary lie equally far from the middle of the glass.
        let half_gap = 0.5 * factor * distance.constant;
        let across = Linear { constant: -distance.x * centre.x - distance.y * centre.y, ..distance };
        let magnified = across.minus(-half_gap);
        let rim: Vec<Point> = unit_circle(48).map(|u| centre.moved(GLASS * u.x, GLASS * u.y)).collect();
        for side in [1.0, -1.0] {
            self.scene.fill(keep_side(&rim, magnified.times(side)), Ink::of_side(side).faded(0.2));
        }
        let middle = magnified.foot(centre, 0.0);
        let half_chord = (GLASS * GLASS - half_gap * half_gap).sqrt();
        let chord = [half_chord, -half_chord].map(|far| middle.moved(far * distance.y, -far * distance.x));
        self.scene.path(&chord, Ink::series(self.subject.picked).solid(), 2.0);
        let at = centre.moved(half_gap * distance.x, half_gap * distance.y);
        self.scene.marks(&[Mark { at, wrong: false, ..mark }], 4.5);
        self.scene.outline(&rim, Ink::WARNING.solid(), 2.0, None);
        let times = format!("×{}", self.scene.number(factor, 0));
        self.scene.text(&times, centre.moved(0.0, GLASS + 10.0), Ink::TEXT, Align::Middle);
    }

    /// The signed distance to the boundary in pixels, as a function of the offset from `at`.
    fn distance_near(&self, Shown { run, snapshot, .. }: Shown, at: Point) -> Linear {
        let lead = |dx: f64, dy: f64| {
            let mut x = self.plane.held.clone();
            self.plane.move_to(&mut x, self.frame.to_world(at.moved(dx, dy)));
            run.setup.scores(&snapshot.scaled, &x)[0] - snapshot.threshold
        };
        let tangent = Linear {
            constant: lead(0.0, 0.0),
            x: lead(0.5, 0.0) - lead(-0.5, 0.0),
            y: lead(0.0, 0.5) - lead(0.0, -0.5),
        };
        tangent.times(1.0 / libm::hypot(tangent.x, tangent.y))
    }

    /// The centre for a glass near `at` that covers least.
    fn free_place(&self, at: Point, taken: &[Rect]) -> Point {
        let covered = |centre: &Point| {
            let room = Rect::around(centre.moved(0.0, 7.0), GLASS + 3.0, GLASS + 10.0);
            let outside = room.width() * room.height() - overlap(room, self.frame.area);
            let leader =
                (3..10).map(|step| Rect::around(at.towards(*centre, f64::from(step) / 12.0), 4.0, 4.0));
            let covers = |own: Rect| taken.iter().map(|&other| overlap(own, other)).sum::<f64>();
            (9.0 * outside + covers(room) + leader.map(covers).sum::<f64>()) as u64
        };
        let ring = |far: f64| unit_circle(16).map(move |u| at.moved(far * u.x, far * u.y));
        [2.3 * GLASS, 3.3 * GLASS, 4.3 * GLASS].into_iter().flat_map(ring).min_by_key(covered).unwrap_or(at)
    }
}

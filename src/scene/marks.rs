//! The points themselves, and the numbers beside them.

use super::{Align, Ink, Scene};
use crate::geometry::{Point, Rect, point, unit_circle};

pub struct Mark {
    pub at: Point,
    pub class: f64,
    pub wrong: bool,
}

/// Marks shrink as they grow in number.
pub fn radius(count: usize) -> f64 {
    (13.0 / (count as f64).sqrt().sqrt()).clamp(2.5, 6.5)
}

impl Scene {
    /// Positive points are circles and negative ones squares. A wrong one has a ring round it.
    pub(super) fn marks(&mut self, marks: &[Mark], radius: f64) {
        // Drawing a mark on top of its twin costs time and shows nothing.
        let crowded = marks.len() > 1000;
        let (area, cell) = (
            self.clip,
            if crowded { (self.clip.width() * self.clip.height() / 2000.0).sqrt().max(8.0) } else { 0.0 },
        );
        let columns = if crowded { (area.width() / cell) as usize + 1 } else { 0 };
        let mut taken =
            vec![[false; 4]; if crowded { columns * ((area.height() / cell) as usize + 1) } else { 0 }];
        let mut is_new = |mark: &&Mark| {
            if !crowded || !area.contains(mark.at) {
                return area.grown(0.5, 0.5).contains(mark.at);
            }
            let index = ((mark.at.y - area.min.y) / cell) as usize * columns
                + ((mark.at.x - area.min.x) / cell) as usize;
            !std::mem::replace(
                &mut taken[index][2 * usize::from(mark.wrong) + usize::from(mark.class > 0.0)],
                true,
            )
        };
        let visible: Vec<&Mark> = marks.iter().filter(&mut is_new).collect();
        self.clip = area.grown(10.0, 10.0);
        for mark in &visible {
            if radius > 3.0 {
                self.symbol(mark, radius + 1.25, Ink::PAPER);
            }
            self.symbol(mark, radius, Ink::of_class(mark.class));
        }
        let few_wrong = visible.iter().filter(|mark| mark.wrong).count() <= 30;
        for mark in visible.iter().filter(|mark| mark.wrong).take(400) {
            self.ring(mark.at, 1.5 * radius + 1.5, Ink::WARNING.solid(), if few_wrong { 2.0 } else { 0.75 });
        }
        self.clip = area;
    }

    fn symbol(&mut self, mark: &Mark, radius: f64, ink: Ink) {
        if mark.class > 0.0 {
            self.disc(mark.at, radius, ink.solid());
        } else {
            self.fill(around(mark.at, 0.88 * radius, 0.88 * radius).corners(), ink.solid());
        }
    }

    pub(super) fn dashed_ring(&mut self, centre: Point) {
        let ring: Vec<Point> = unit_circle(32).map(|u| centre.moved(15.0 * u.x, 15.0 * u.y)).collect();
        self.outline(&ring, Ink::TEXT.faded(0.8), 1.5, Some((3.0, 4.85)));
    }

    pub(super) fn halo(&mut self, at: Point, radius: f64) {
        self.disc(at, radius + 10.0, Ink::TEXT.faded(0.12));
        self.ring(at, radius + 10.0, Ink::TEXT.faded(0.6), 1.0);
    }

    /// Writes each text beside its mark, on the side where it covers least.
    pub(super) fn captions(&mut self, marks: &[Mark], texts: &[String], radius: f64, lines: &[Vec<Point>]) {
        let mut taken: Vec<Rect> =
            marks.iter().map(|mark| around(mark.at, radius + 3.0, radius + 3.0)).collect();
        for line in lines.iter().filter(|line| line.len() == 2) {
            taken.extend(
                (0..=80).map(|step| around(line[0].towards(line[1], f64::from(step) / 80.0), 2.0, 2.0)),
            );
        }
        for (mark, text) in marks.iter().zip(texts).filter(|(mark, _)| mark.at.is_finite()) {
            let (half_width, half_height) = (0.5 * Self::text_width(text) + 2.0, 8.0);
            let gap = if mark.wrong { 1.5 * radius + 3.0 } else { radius + 3.0 };
            let sides = [(1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1)];
            let options = sides.map(|(dx, dy)| {
                let centre =
                    mark.at.moved(f64::from(dx) * (gap + half_width), f64::from(dy) * (gap + half_height));
                around(centre, half_width, half_height)
            });
            let covered = options.map(|option| {
                let outside = option.width() * option.height() - overlap(option, self.clip);
                (4.0 * outside + taken.iter().map(|&other| overlap(option, other)).sum::<f64>()).round()
            });
            let best = options[crate::math::ascending(&covered)[0]];
            self.fill(best.grown(0.0, -1.0).corners(), Ink::PAPER.faded(0.72));
            self.text(text, best.centre().moved(0.0, 0.5), Ink::TEXT, Align::Middle);
            taken.push(best);
        }
    }
}

pub fn around(centre: Point, half_width: f64, half_height: f64) -> Rect {
    Rect { min: centre, max: centre }.grown(half_width, half_height)
}

fn overlap(a: Rect, b: Rect) -> f64 {
    let shared = Rect {
        min: point(a.min.x.max(b.min.x), a.min.y.max(b.min.y)),
        max: point(a.max.x.min(b.max.x), a.max.y.min(b.max.y)),
    };
    shared.width().max(0.0) * shared.height().max(0.0)
}

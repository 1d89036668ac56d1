//! The points themselves, and the numbers beside them.

use super::symbols::Symbol;
use super::{Ink, Scene};
use crate::data::{Class, Target};
use crate::geometry::{Point, Rect, point, unit_circle};
use std::ops::Range;

/// With more marks than this, one that would cover its twin is left out.
const CROWD: usize = 1000;
/// More marks than this would hold the page up while they are drawn.
const MOST_DRAWN: usize = 4000;
/// More marks than this take longer to draw than a picture of them does.
const WORTH_KEEPING: usize = 50;

#[derive(Clone, Copy)]
pub struct Mark {
    pub at: Point,
    /// A point whose target is a number looks like the first class.
    pub class: Class,
    pub wrong: bool,
}

impl Mark {
    pub fn new(at: Point, target: Target, wrong: bool) -> Self {
        Self { at, class: target.class().unwrap_or(Class(0)), wrong }
    }
}

/// Marks shrink as they grow in number.
pub fn radius(count: usize) -> f64 {
    (13.0 / (count as f64).sqrt().sqrt()).clamp(2.5, 6.5)
}

impl Scene {
    /// The marks that are worth drawing.
    pub(super) fn visible(&self, marks: &[Mark]) -> Vec<usize> {
        let area = self.clip;
        let mut rows: Vec<usize> =
            (0..marks.len()).filter(|&row| area.grown(0.5, 0.5).contains(marks[row].at)).collect();
        if marks.len() <= CROWD {
            return rows;
        }
        let mut cell = (area.width() * area.height() / 2000.0).sqrt().max(8.0);
        loop {
            rows = self.without_twins(marks, rows, cell);
            if rows.len() <= MOST_DRAWN {
                return rows;
            }
            // Many classes lie mixed, so each cell holds a heap of marks.
            cell *= 1.25;
        }
    }

    /// Of marks that look alike, keeps the first in each square that is `cell` pixels wide.
    fn without_twins(&self, marks: &[Mark], rows: Vec<usize>, cell: f64) -> Vec<usize> {
        let area = self.clip;
        let columns = (area.width() / cell) as usize + 2;
        // One bit for each class, right or wrong.
        let mut taken = vec![[0_u64; 2]; columns * ((area.height() / cell) as usize + 2)];
        let is_new = |&row: &usize| {
            let Mark { at, class, wrong } = marks[row];
            let index =
                ((at.y - area.min.y) / cell) as usize * columns + ((at.x - area.min.x) / cell) as usize;
            let classes = &mut taken[index][usize::from(wrong)];
            std::mem::replace(classes, *classes | 1 << class.0) != *classes
        };
        rows.into_iter().filter(is_new).collect()
    }

    /// Each mark is its class's symbol. A wrong one has a ring round it.
    pub(super) fn marks(&mut self, marks: &[Mark], radius: f64) {
        self.symbols_and_rings(marks, radius);
    }

    /// The same for marks that stay in place while the slider moves.
    pub(super) fn steady_marks(&mut self, marks: &[Mark], radius: f64) {
        let symbols = self.symbols_and_rings(marks, radius);
        self.steady.extend((marks.len() > WORTH_KEEPING).then_some(symbols));
    }

    /// Returns which of the scene's primitives are the symbols.
    fn symbols_and_rings(&mut self, marks: &[Mark], radius: f64) -> Range<usize> {
        let area = self.clip;
        let visible: Vec<Mark> = self.visible(marks).into_iter().map(|row| marks[row]).collect();
        let classes = visible.iter().map(|mark| mark.class.0 + 1).max().unwrap_or(0);
        let symbols: Vec<Symbol> = (0..classes).map(|class| Symbol::of(Class(class))).collect();
        self.clip = area.grown(10.0, 10.0);
        let first = self.primitives.len();
        for mark in &visible {
            let symbol = &symbols[mark.class.0];
            if radius > 3.0 {
                self.symbol(symbol, mark.at, radius + 1.25, Ink::PAPER.solid());
            }
            self.symbol(symbol, mark.at, radius, Ink::of_class(mark.class).solid());
        }
        let drawn = first..self.primitives.len();
        let few_wrong = visible.iter().filter(|mark| mark.wrong).count() <= 30;
        for mark in visible.iter().filter(|mark| mark.wrong).take(400) {
            self.ring(mark.at, 1.5 * radius + 1.5, Ink::WARNING.solid(), if few_wrong { 2.0 } else { 0.75 });
        }
        self.clip = area;
        drawn
    }

    /// Smaller marks, for the plots that only place the points by their numbers.
    pub(super) fn marks_with_halo(&mut self, marks: &[Mark], picked: Option<usize>) {
        let radius = radius(2 * marks.len());
        if let Some(mark) = picked.and_then(|row| marks.get(row)) {
            self.halo(mark.at, radius);
        }
        self.marks(marks, radius);
    }

    /// Marks a new point that is predicted.
    pub(super) fn star(&mut self, at: Point, ink: Ink) {
        let spikes = unit_circle(10).zip([12.0, 5.0].into_iter().cycle());
        let corners: Vec<Point> = spikes.map(|(u, length)| at.moved(length * u.y, -length * u.x)).collect();
        self.fill(corners.clone(), ink.solid());
        self.outline(&corners, Ink::TEXT.solid(), 1.0, None);
    }

    pub(super) fn dashed_ring(&mut self, centre: Point) {
        let ring: Vec<Point> = unit_circle(32).map(|u| centre.moved(15.0 * u.x, 15.0 * u.y)).collect();
        self.outline(&ring, Ink::TEXT.faded(0.8), 1.5, Some((3.0, 4.85)));
    }

    pub(super) fn halo(&mut self, at: Point, radius: f64) {
        self.disc(at, radius + 10.0, Ink::TEXT.faded(0.12));
        self.ring(at, radius + 10.0, Ink::TEXT.faded(0.6), 1.0);
    }
}

pub fn overlap(a: Rect, b: Rect) -> f64 {
    if a.max.x <= b.min.x || b.max.x <= a.min.x {
        return 0.0;
    }
    let shared = Rect {
        min: point(a.min.x.max(b.min.x), a.min.y.max(b.min.y)),
        max: point(a.max.x.min(b.max.x), a.max.y.min(b.max.y)),
    };
    shared.width().max(0.0) * shared.height().max(0.0)
}

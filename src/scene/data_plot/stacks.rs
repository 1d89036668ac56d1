//! Points that lie on top of each other, as answers to a survey do. Each class gets a mark of its own, with a count.

use crate::data::Class;
use crate::scene::marks::{Mark, radius};
use crate::scene::{Align, Ink, Scene};
use std::collections::BTreeMap;

/// With more places than this, counts would hide the plot.
const MOST_PLACES: usize = 200;
/// Among more places than this, a few twins are not worth a count.
const FEW_PLACES: usize = 60;
const MOST_IN_A_COLUMN: usize = 3;
const COLUMN_WIDTH: f64 = 34.0;

pub struct Stacks {
    /// One for each class at each place. It is wrong if any of its points is.
    pub marks: Vec<Mark>,
    counts: Vec<usize>,
    pub radius: f64,
}

impl Stacks {
    /// `None` where each point is best drawn by itself.
    pub fn of(all: &[Mark]) -> Option<Self> {
        let mut places: BTreeMap<[u64; 2], BTreeMap<usize, (Mark, usize)>> = BTreeMap::new();
        for &mark in all {
            let classes = places.entry([mark.at.x, mark.at.y].map(f64::to_bits)).or_default();
            let Class(class) = mark.class;
            let (first, count) = classes.entry(class).or_insert((mark, 0));
            first.wrong |= mark.wrong;
            *count += 1;
            if places.len() > MOST_PLACES {
                return None;
            }
        }
        let hidden = all.len() - places.len();
        if hidden == 0 || (places.len() > FEW_PLACES && 3 * hidden < all.len()) {
            return None;
        }
        let mut stacks = Self { marks: vec![], counts: vec![], radius: radius(places.len()) };
        let step = (2.0 * stacks.radius + 3.0).max(Scene::FONT_SIZE);
        let from_middle = |index: usize, count: usize| index as f64 - (count - 1) as f64 / 2.0;
        for classes in places.into_values() {
            let rows = classes.len().min(MOST_IN_A_COLUMN);
            let columns = classes.len().div_ceil(rows);
            for (i, (mark, count)) in classes.into_values().enumerate() {
                let at = mark
                    .at
                    .moved(COLUMN_WIDTH * from_middle(i / rows, columns), step * from_middle(i % rows, rows));
                stacks.marks.push(Mark { at, ..mark });
                stacks.counts.push(count);
            }
        }
        Some(stacks)
    }

    pub fn write_counts(&self, scene: &mut Scene) {
        for (mark, count) in self.marks.iter().zip(&self.counts) {
            if *count > 1 && scene.clip.contains(mark.at) {
                let gap = if mark.wrong { 1.5 * self.radius + 4.0 } else { self.radius + 3.0 };
                scene.text(&count.to_string(), mark.at.moved(gap, 0.5), Ink::TEXT, Align::Start);
            }
        }
    }
}

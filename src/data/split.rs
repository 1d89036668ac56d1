//! Seeded, stratified ways to keep some points out of training.

use super::{Dataset, Task};
use crate::math::{random, shuffle};

/// Row numbers.
pub struct Split {
    pub training: Vec<usize>,
    pub test: Vec<usize>,
}

/// The rows of each class. Where the target is a number, all rows are one group.
fn shuffled_groups(data: &Dataset, seed: u32) -> Vec<Vec<usize>> {
    let mut random = random(seed, 3);
    let mut groups: Vec<Vec<usize>> = match data.task() {
        Task::Number => vec![(0..data.len()).collect()],
        task => task.classes().map(|class| data.members(class)).collect(),
    };
    groups.iter_mut().for_each(|rows| shuffle(rows, &mut random));
    groups
}

fn split(data: &Dataset, test: Vec<usize>) -> Split {
    let mut held = vec![false; data.len()];
    for &row in &test {
        held[row] = true;
    }
    Split { training: (0..data.len()).filter(|&row| !held[row]).collect(), test }
}

/// Deals each class out like cards, so that every point is tested exactly once.
pub fn folds(data: &Dataset, count: usize, seed: u32) -> Vec<Split> {
    let deck = shuffled_groups(data, seed).concat();
    let count = count.min(deck.len());
    (0..count).map(|fold| split(data, deck.iter().skip(fold).step_by(count).copied().collect())).collect()
}

/// Holds out a share of each class: at least one point, and never the last.
pub fn hold_out(data: &Dataset, share: f64, seed: u32) -> Split {
    let test = shuffled_groups(data, seed).into_iter().flat_map(|mut rows| {
        let wanted = (rows.len() as f64 * share).round() as usize;
        rows.truncate(wanted.max(1).min(rows.len().saturating_sub(1)));
        rows
    });
    split(data, test.collect())
}

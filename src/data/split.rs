//! Seeded, stratified ways to keep some points out of training.

use super::Dataset;
use crate::math::{random, shuffle};

/// Row numbers.
pub struct Split {
    pub training: Vec<usize>,
    pub test: Vec<usize>,
}

fn shuffled_classes(data: &Dataset, seed: u32) -> [Vec<usize>; 2] {
    let mut random = random(seed, 3);
    [1.0, -1.0].map(|class| {
        let mut rows = data.members(class);
        shuffle(&mut rows, &mut random);
        rows
    })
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
    let deck = shuffled_classes(data, seed).concat();
    let count = count.min(deck.len());
    (0..count).map(|fold| split(data, deck.iter().skip(fold).step_by(count).copied().collect())).collect()
}

/// Holds out a share of each class: at least one point, and never the last.
pub fn hold_out(data: &Dataset, share: f64, seed: u32) -> Split {
    let test = shuffled_classes(data, seed).map(|mut rows| {
        let wanted = (rows.len() as f64 * share).round() as usize;
        rows.truncate(wanted.max(1).min(rows.len().saturating_sub(1)));
        rows
    });
    split(data, test.concat())
}

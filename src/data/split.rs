//! Seeded, stratified ways to keep some points out of training. Equal rows stay together, or a model would
//! be tested on points that it has seen.

use super::{Dataset, Task};
use crate::math::{random, shuffle};
use std::collections::HashMap;

/// A class with fewer distinct rows than this, each repeated at least so often on average, is split row by row.
const FEW: usize = 5;

/// Row numbers.
pub struct Split {
    pub training: Vec<usize>,
    pub test: Vec<usize>,
}

/// The numbers of some equal rows.
type Bundle = Vec<usize>;

/// In the order of their first rows.
fn bundles(data: &Dataset) -> Vec<Bundle> {
    // Adding zero turns −0 into 0.
    let bits = |values: &[f64]| values.iter().map(|value| (value + 0.0).to_bits()).collect::<Vec<u64>>();
    let mut by_features: HashMap<Vec<u64>, Bundle> = HashMap::new();
    for row in 0..data.len() {
        by_features.entry(bits(data.x(row))).or_default().push(row);
    }
    let mut bundles = Vec::new();
    for mut rows in by_features.into_values() {
        let target = |row: usize| data.task().write(data.target(row));
        rows.sort_by(|&a, &b| target(a).total_cmp(&target(b)));
        let by_target: Vec<&[usize]> = rows.chunk_by(|&a, &b| target(a) == target(b)).collect();
        // Where the same features occur in several classes, the rows are different people who gave the same
        // answers. Holding out all of one class would teach the model the other.
        if data.task() != Task::Number && by_target.len() > 1 {
            bundles.extend(rows.iter().map(|&row| vec![row]));
        } else {
            bundles.extend(by_target.into_iter().map(<[usize]>::to_vec));
        }
    }
    bundles.sort_unstable();
    bundles
}

/// The bundles of each class. Where the target is a number, they are all one stratum.
fn shuffled_strata(data: &Dataset, seed: u32) -> Vec<Vec<Bundle>> {
    let mut strata = vec![Vec::new(); data.task().class_count().max(1)];
    for bundle in bundles(data) {
        strata[data.target(bundle[0]).class().map_or(0, |class| class.0)].push(bundle);
    }
    for stratum in &mut strata {
        // Holding out all the copies of one such row would take away much of what there is to learn about the class.
        if stratum.len() < FEW && stratum.iter().map(Vec::len).sum::<usize>() >= FEW * stratum.len() {
            *stratum = stratum.concat().into_iter().map(|row| vec![row]).collect();
        }
    }
    let mut random = random(seed, 3);
    strata.iter_mut().for_each(|stratum| shuffle(stratum, &mut random));
    strata
}

fn split(data: &Dataset, test: Vec<usize>) -> Split {
    let mut held = vec![false; data.len()];
    for &row in &test {
        held[row] = true;
    }
    Split { training: (0..data.len()).filter(|&row| !held[row]).collect(), test }
}

/// Deals each class out like cards, always to the smallest fold, so that every point is tested exactly once.
pub fn folds(data: &Dataset, count: usize, seed: u32) -> Vec<Split> {
    let deck = shuffled_strata(data, seed).concat();
    let mut tests: Vec<Vec<usize>> = vec![Vec::new(); count.min(deck.len())];
    for bundle in deck {
        if let Some(smallest) = tests.iter_mut().min_by_key(|test| test.len()) {
            smallest.extend(bundle);
        }
    }
    tests.into_iter().map(|test| split(data, test)).collect()
}

/// Holds out a share of each class: at least one point, and never the last.
pub fn hold_out(data: &Dataset, share: f64, seed: u32) -> Split {
    let test = shuffled_strata(data, seed).into_iter().flat_map(|stratum| {
        let wanted = (stratum.iter().map(Vec::len).sum::<usize>() as f64 * share).round() as usize;
        let mut held = Vec::new();
        for bundle in &stratum[..stratum.len().saturating_sub(1)] {
            if held.len() < wanted.max(1) {
                held.extend(bundle);
            }
        }
        held
    });
    split(data, test.collect())
}

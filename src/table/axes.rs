//! The two features that a table's first plot shows.

use super::TaskChoice;
use crate::math::{dot, mean, sampled};
use std::collections::{BTreeMap, HashSet};

const SAMPLE: usize = 300;
/// With so many different values, a feature spreads the points well enough.
const ENOUGH_VALUES: usize = 5;

/// `None` where the first two will do. Two columns of 0 and 1 would turn a whole class of pupils into four dots.
/// `values` holds rows of `width` numbers that end in the target.
pub fn informative(values: &[f64], width: usize, task: TaskChoice) -> Option<[usize; 2]> {
    let features = width - 1;
    let column = |index: usize| -> Vec<f64> {
        sampled(values.len() / width, SAMPLE).map(|row| values[row * width + index]).collect()
    };
    let places = |xs: &[f64], ys: &[f64]| {
        xs.iter().zip(ys).map(|(x, y)| (x.to_bits(), y.to_bits())).collect::<HashSet<_>>().len()
    };
    let spreads = |xs: &[f64]| places(xs, xs).min(ENOUGH_VALUES);
    if features <= 2 || (0..2).all(|index| spreads(&column(index)) > 2) {
        return None;
    }
    let columns: Vec<Vec<f64>> = (0..features).map(column).collect();
    let target = column(features);
    let mut best_first: Vec<(usize, f64, usize)> =
        (0..features).map(|i| (spreads(&columns[i]), explained(&columns[i], &target, task), i)).collect();
    best_first.sort_by(|a, b| b.0.cmp(&a.0).then(b.1.total_cmp(&a.1)));
    let across = best_first[0].2;
    // The two labels of one column say the same.
    let adds = |&up: &usize| places(&columns[across], &columns[up]) > spreads(&columns[across]);
    let up = best_first[1..].iter().map(|best| best.2).find(adds)?;
    Some([across.min(up), across.max(up)])
}

/// The share of a feature's variance that goes with the target.
fn explained(xs: &[f64], target: &[f64], task: TaskChoice) -> f64 {
    let centred = |values: &[f64]| {
        let middle = mean(values);
        values.iter().map(|value| value - middle).collect::<Vec<f64>>()
    };
    let xs = centred(xs);
    let part = if task == TaskChoice::Number {
        let ys = centred(target);
        dot(&xs, &ys) * dot(&xs, &ys) / dot(&ys, &ys)
    } else {
        let mut classes: BTreeMap<u64, (f64, f64)> = BTreeMap::new();
        for (x, class) in xs.iter().zip(target) {
            let (sum, count) = classes.entry(class.to_bits()).or_default();
            *sum += x;
            *count += 1.0;
        }
        classes.values().map(|(sum, count)| sum * sum / count).sum()
    };
    (part / dot(&xs, &xs)).max(0.0)
}

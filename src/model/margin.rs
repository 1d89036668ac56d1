//! How far a point's own class is ahead of another. The point is right while every such margin is above zero.

use super::head::sign;
use crate::data::Class;
use crate::math::{Softmax, add_scaled, dot};

/// Each margin as a factor on each of the `outputs` scores: s·y for a single score, and otherwise
/// y_own − y_other for every other class.
pub fn margins(class: Class, outputs: usize) -> Vec<Vec<f64>> {
    if outputs == 1 {
        return vec![vec![sign(class)]];
    }
    let against =
        |other: usize| (0..outputs).map(|j| f64::from(j == class.0) - f64::from(j == other)).collect();
    (0..outputs).filter(|&other| other != class.0).map(against).collect()
}

/// The factors of the smallest margin.
pub fn closest(scores: &[f64], class: Class) -> Vec<f64> {
    let all = margins(class, scores.len()).into_iter();
    all.min_by(|a, b| dot(a, scores).total_cmp(&dot(b, scores))).expect("there is another class")
}

/// The smallest margin.
pub fn margin(scores: &[f64], class: Class) -> f64 {
    dot(&closest(scores, class), scores)
}

/// max(0, δ − margin)² for the smallest margin, and its derivative with respect to each score.
pub fn squared_shortfall(scores: &[f64], class: Class, delta: f64) -> (f64, Vec<f64>) {
    sum_of_squared_shortfalls(&[closest(scores, class)], scores, delta)
}

/// The same, summed over all the margins.
pub fn squared_shortfalls(scores: &[f64], class: Class, delta: f64) -> (f64, Vec<f64>) {
    sum_of_squared_shortfalls(&margins(class, scores.len()), scores, delta)
}

fn sum_of_squared_shortfalls(margins: &[Vec<f64>], scores: &[f64], delta: f64) -> (f64, Vec<f64>) {
    let mut loss = 0.0;
    let mut slopes = vec![0.0; scores.len()];
    for factors in margins {
        let shortfall = (delta - dot(factors, scores)).max(0.0);
        loss += shortfall * shortfall;
        add_scaled(&mut slopes, -2.0 * shortfall, factors);
    }
    (loss, slopes)
}

/// ln(1 + Σ e^(δ − margin)), and its derivative with respect to each margin.
pub fn log_loss_of(margins: &[f64], delta: f64) -> (f64, Vec<f64>) {
    let exponents: Vec<f64> = margins.iter().map(|margin| delta - margin).chain([0.0]).collect();
    let softmax = Softmax::of(&exponents);
    (
        softmax.log_loss(0.0),
        exponents[..margins.len()].iter().map(|&power| -softmax.probability(power)).collect(),
    )
}

/// [`log_loss_of`] a point's own margins, and its derivative with respect to each score.
pub fn log_loss(scores: &[f64], class: Class, delta: f64) -> (f64, Vec<f64>) {
    let all = margins(class, scores.len());
    let (loss, by_margin) =
        log_loss_of(&all.iter().map(|factors| dot(factors, scores)).collect::<Vec<_>>(), delta);
    let mut slopes = vec![0.0; scores.len()];
    for (factors, slope) in all.iter().zip(by_margin) {
        add_scaled(&mut slopes, slope, factors);
    }
    (loss, slopes)
}

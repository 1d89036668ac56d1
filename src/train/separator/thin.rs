//! Newton's method on Σ max(0, 1 − margin)², which is zero exactly where planes separate the classes. Unlike
//! descent, it is not slowed by a thin gap (Keerthi and DeCoste, 2005).

use super::{Points, margins};
use crate::math::iterative::solve;
use crate::math::{add_scaled, bisect, dot};
use crate::pace;

const NEWTON_STEPS: usize = 200;
/// In multiplications. A large table that has not been separated by then hardly ever can be.
const MOST_WORK: usize = 4_000_000_000;

/// `[w0, w1, …]` for each class.
pub async fn separate(points: &Points, classes: usize) -> Option<Vec<f64>> {
    let mut weights = vec![0.0; classes * points[0].0.len()];
    let mut passes_left = MOST_WORK / (2 * points.len() * weights.len());
    let mut last_loss = f64::INFINITY;
    for _ in 0..NEWTON_STEPS {
        let now = margins(points, &weights).await;
        if now.iter().all(|&margin| margin > 0.5) {
            return Some(weights);
        }
        let shortfalls: Vec<f64> = now.iter().map(|margin| (1.0 - margin).max(0.0)).collect();
        let loss = dot(&shortfalls, &shortfalls);
        if loss > last_loss * (1.0 - 1e-7) || passes_left == 0 {
            return None;
        }
        last_loss = loss;

        let passes = passes_left.min(4 * weights.len());
        passes_left -= passes;
        let step = least_squares(points, classes, shortfalls, passes).await;
        let rises = margins(points, &step).await;
        let pairs = || now.iter().zip(&rises).filter(|(margin, _)| margin.is_finite());
        let still_falls = |length: f64| {
            pairs().map(|(m, rise)| (1.0 - m - length * rise).max(0.0) * rise).sum::<f64>() > 0.0
        };
        add_scaled(&mut weights, bisect(0.0, 2.0, 40, still_falls).1, &step);
        pace::spend(200 * now.len()).await;
    }
    None
}

/// The change of weights that best makes up for the shortfalls.
async fn least_squares(points: &Points, classes: usize, shortfalls: Vec<f64>, passes: usize) -> Vec<f64> {
    let times_curvature = async |direction: &[f64]| {
        let rises = margins(points, direction).await;
        let where_short =
            rises.iter().zip(&shortfalls).map(|(&rise, &short)| if short > 0.0 { rise } else { 0.0 });
        pulled_by(points, classes, &where_short.collect::<Vec<_>>()).await
    };
    solve(pulled_by(points, classes, &shortfalls).await, passes, times_curvature).await
}

/// The gradient of Σ pull·margin.
async fn pulled_by(points: &Points, classes: usize, pulls: &[f64]) -> Vec<f64> {
    let width = points[0].0.len();
    let mut gradient = vec![0.0; classes * width];
    for ((x, own), pulls) in points.iter().zip(pulls.chunks(classes)) {
        for (other, &pull) in pulls.iter().enumerate().filter(|&(_, &pull)| pull != 0.0) {
            add_scaled(&mut gradient[own * width..], pull, x);
            add_scaled(&mut gradient[other * width..], -pull, x);
        }
        pace::spend(classes * width).await;
    }
    gradient
}

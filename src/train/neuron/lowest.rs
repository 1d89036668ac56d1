//! The lowest point of a typed loss, by the method of Broyden, Fletcher, Goldfarb and Shanno. With the line search of
//! Lewis and Overton it also gets through kinks, where steps along the gradient jam.

use super::line_search::UNSEEN;
use super::sums::sum_over_points;
use crate::math::{add_scaled, dot};
use crate::pace;
use crate::train::Setup;

const MOST_STEPS: usize = 400;
const MOST_TRIALS: usize = 80;
/// The multiplications that the steps may take.
const AFFORDABLE: usize = 1_000_000_000;

struct Place {
    weights: Vec<f64>,
    loss: f64,
    /// The gradient with its sign turned.
    downhill: Vec<f64>,
}

async fn place(setup: &Setup, weights: Vec<f64>) -> Place {
    let mut downhill = vec![0.0; weights.len()];
    let loss = sum_over_points(setup, &weights, 0..setup.inputs.len(), &mut downhill).await;
    Place { weights, loss, downhill }
}

/// The weights, and the loss there.
pub async fn lowest(setup: &Setup, start: &[f64]) -> (Vec<f64>, f64) {
    let size = start.len();
    // The inverse of the loss's curvature, as far as the steps so far have shown it.
    let mut inverse: Vec<Vec<f64>> =
        (0..size).map(|i| (0..size).map(|j| f64::from(i == j)).collect()).collect();
    let mut here = place(setup, start.to_vec()).await;
    for _ in 0..(AFFORDABLE / (4 * size * (size + setup.inputs.len()))).clamp(20, MOST_STEPS) {
        let direction: Vec<f64> = inverse.iter().map(|row| dot(row, &here.downhill)).collect();
        let Some(next) = along(setup, &here, &direction).await else { break };
        let minus = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a - b).collect::<Vec<f64>>();
        let (step, turn) = (minus(&next.weights, &here.weights), minus(&here.downhill, &next.downhill));
        let curvature = dot(&step, &turn);
        if curvature > 0.0 {
            let bent: Vec<f64> = inverse.iter().map(|row| dot(row, &turn)).collect();
            let stretch = 1.0 + dot(&turn, &bent) / curvature;
            for (i, row) in inverse.iter_mut().enumerate() {
                add_scaled(row, (stretch * step[i] - bent[i]) / curvature, &step);
                add_scaled(row, -step[i] / curvature, &bent);
            }
        }
        pace::spend(4 * size * size).await;
        here = next;
    }
    (here.weights, here.loss)
}

/// A place in this direction that is lower, and where the ground has begun to level out (Wolfe's weak conditions).
async fn along(setup: &Setup, from: &Place, direction: &[f64]) -> Option<Place> {
    let fall = Some(dot(&from.downhill, direction)).filter(|&fall| fall > 0.0)?;
    let (mut short, mut long, mut length) = (0.0, f64::INFINITY, 1.0);
    let mut lower = None;
    for _ in 0..MOST_TRIALS {
        if length * fall < UNSEEN * from.loss.abs() {
            break;
        }
        let mut weights = from.weights.clone();
        add_scaled(&mut weights, length, direction);
        let tried = place(setup, weights).await;
        let is_lower = tried.loss.is_finite() && tried.loss < from.loss - 1e-4 * length * fall;
        if !is_lower {
            long = length;
        } else if dot(&tried.downhill, direction) > 0.5 * fall {
            (short, lower) = (length, Some(tried));
        } else {
            return Some(tried);
        }
        length = if long.is_finite() { 0.5 * (short + long) } else { 2.0 * short };
    }
    // Ground that never levels out has no lowest point.
    lower.filter(|_| long.is_finite())
}

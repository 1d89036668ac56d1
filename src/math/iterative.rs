//! Two things about a symmetric matrix without negative eigenvalues that need only its products with vectors.

use super::{add_scaled, dot, length, random, uniform};

const POWER_STEPS: usize = 30;

/// By power iteration, which comes at it from below.
pub async fn largest_eigenvalue(size: usize, times: impl AsyncFn(&[f64]) -> Vec<f64>) -> f64 {
    let mut random = random(0, 0);
    let mut vector: Vec<f64> = (0..size).map(|_| 1.0 + uniform(&mut random)).collect();
    for _ in 0..POWER_STEPS {
        let size = length(&vector).max(f64::MIN_POSITIVE);
        vector = times(&vector.iter().map(|value| value / size).collect::<Vec<_>>()).await;
    }
    length(&vector)
}

/// The x with A·x = b, by at most so many steps of conjugate gradients.
pub async fn solve(b: Vec<f64>, steps: usize, times: impl AsyncFn(&[f64]) -> Vec<f64>) -> Vec<f64> {
    let rounding_noise = 1e-24 * dot(&b, &b);
    let mut x = vec![0.0; b.len()];
    let mut direction = b.clone();
    let mut residual = b;
    for _ in 0..steps {
        let left = dot(&residual, &residual);
        let image = times(&direction).await;
        let curvature = dot(&direction, &image);
        if left <= rounding_noise || curvature <= 0.0 {
            break;
        }
        add_scaled(&mut x, left / curvature, &direction);
        add_scaled(&mut residual, -left / curvature, &image);
        let kept = dot(&residual, &residual) / left;
        direction.iter_mut().zip(&residual).for_each(|(old, new)| *old = new + kept * *old);
    }
    x
}

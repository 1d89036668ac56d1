//! Square matrices, and the eigenvalues of symmetric ones.

use super::products::all_dots;
use super::{add_scaled, extent};
use crate::pace;

#[derive(Clone, Debug, PartialEq)]
pub struct Matrix {
    size: usize,
    values: Vec<f64>,
}

impl Matrix {
    pub fn zero(size: usize) -> Self {
        Self { size, values: vec![0.0; size * size] }
    }

    pub fn diagonal(values: &[f64]) -> Self {
        let mut matrix = Self::zero(values.len());
        for (i, &value) in values.iter().enumerate() {
            matrix.row_mut(i)[i] = value;
        }
        matrix
    }

    pub fn identity(size: usize) -> Self {
        Self::diagonal(&vec![1.0; size])
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn row(&self, i: usize) -> &[f64] {
        &self.values[i * self.size..][..self.size]
    }

    pub fn row_mut(&mut self, i: usize) -> &mut [f64] {
        &mut self.values[i * self.size..][..self.size]
    }

    /// Adds `factor · v·vᵀ`.
    pub fn add_outer(&mut self, factor: f64, v: &[f64]) {
        for i in 0..self.size {
            add_scaled(self.row_mut(i), factor * v[i], v);
        }
    }

    /// Makes the matrix symmetric, from what is above its diagonal.
    pub fn mirror(&mut self) {
        for i in 0..self.size {
            for j in 0..i {
                self.row_mut(i)[j] = self.row(j)[i];
            }
        }
    }

    /// A·v
    pub fn apply(&self, v: &[f64]) -> Vec<f64> {
        let mut image = vec![0.0; self.size];
        all_dots(&self.values, self.size, &[v], &mut image);
        image
    }

    /// Aᵀ·v
    pub fn apply_transposed(&self, v: &[f64]) -> Vec<f64> {
        let mut sum = vec![0.0; self.size];
        for (i, &factor) in v.iter().enumerate() {
            add_scaled(&mut sum, factor, self.row(i));
        }
        sum
    }

    pub fn times(&self, other: &Self) -> Self {
        let values = (0..self.size).flat_map(|i| other.apply_transposed(self.row(i))).collect();
        Self { size: self.size, values }
    }

    pub fn transposed(&self) -> Self {
        let n = self.size;
        Self { size: n, values: (0..n * n).map(|k| self.values[k % n * n + k / n]).collect() }
    }

    /// Jacobi's method, for a symmetric matrix: rotate until nothing is left off the diagonal.
    pub async fn eigen(mut self) -> Eigen {
        let n = self.size;
        let mut vectors = Self::identity(n);
        for _sweep in 0..30 {
            let mut settled = true;
            for p in 0..n {
                for q in p + 1..n {
                    let (pp, qq, pq) = (self.row(p)[p], self.row(q)[q], self.row(p)[q]);
                    if pq.abs() <= 1e-16 * pp.abs().sqrt() * qq.abs().sqrt() {
                        continue;
                    }
                    settled = false;
                    let theta = (qq - pp) / (2.0 * pq);
                    let tan = theta.signum() / (theta.abs() + (theta * theta + 1.0).sqrt());
                    let cos = 1.0 / (tan * tan + 1.0).sqrt();
                    for k in 0..n {
                        self.rotate(p * n + k, q * n + k, cos, tan * cos);
                        vectors.rotate(p * n + k, q * n + k, cos, tan * cos);
                    }
                    for k in 0..n {
                        self.rotate(k * n + p, k * n + q, cos, tan * cos);
                    }
                }
                pace::spend(12 * n * n).await;
            }
            if settled {
                break;
            }
        }
        Eigen { values: (0..n).map(|i| self.row(i)[i]).collect(), vectors }
    }

    fn rotate(&mut self, i: usize, j: usize, cos: f64, sin: f64) {
        let (a, b) = (self.values[i], self.values[j]);
        (self.values[i], self.values[j]) = (cos * a - sin * b, sin * a + cos * b);
    }
}

pub struct Eigen {
    pub values: Vec<f64>,
    /// One unit vector per row.
    pub vectors: Matrix,
}

impl Eigen {
    pub fn largest(&self) -> f64 {
        extent(self.values.iter().copied()).1
    }

    /// The smallest eigenvalue that is more than rounding noise.
    pub fn smallest(&self) -> f64 {
        let noise = 1e-14 * self.largest();
        extent(self.values.iter().copied().filter(|&value| value > noise)).0
    }

    /// The shortest x that brings A·x closest to b, so a singular A is no trouble.
    pub fn solve(&self, b: &[f64]) -> Vec<f64> {
        let smallest = self.smallest();
        let mut parts = self.vectors.apply(b);
        for (part, &value) in parts.iter_mut().zip(&self.values) {
            *part = if value >= smallest { *part / value } else { 0.0 };
        }
        self.vectors.apply_transposed(&parts)
    }
}

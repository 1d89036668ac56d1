//! The neighbourhood of x is {x + ε·A·u : ‖u‖ ≤ 1}. The columns of A are its semi-axes.

use crate::data::{Class, Dataset};
use crate::math::{Matrix, add_scaled, length, mean, sign};
use crate::pace;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Norm {
    /// The 2-norm, for balls and ellipsoids.
    L2,
    /// The max-norm, for boxes.
    Max,
}

impl Norm {
    pub fn of(self, u: &[f64]) -> f64 {
        match self {
            Self::L2 => length(u),
            Self::Max => u.iter().fold(0.0, |largest, u| u.abs().max(largest)),
        }
    }

    /// The dual norm: the largest value of q·u for ‖u‖ ≤ 1.
    pub fn dual(self, q: &[f64]) -> f64 {
        match self {
            Self::L2 => length(q),
            Self::Max => q.iter().map(|q| q.abs()).sum(),
        }
    }

    /// The u that gives that largest value, and zero where q is.
    pub fn steepest(self, q: &[f64]) -> Vec<f64> {
        let size = length(q);
        q.iter().map(|&q| if self == Self::L2 && size > 0.0 { q / size } else { sign(q) }).collect()
    }
}

#[derive(Clone, Debug)]
pub struct Neighbourhoods {
    pub norm: Norm,
    /// A for the positive class, then for the negative. The semi-axes are perpendicular, and boxes
    /// of the two classes are parallel.
    pub axes: [Matrix; 2],
}

impl Neighbourhoods {
    /// Semi-axes of the given lengths, the first two turned anticlockwise by `degrees`.
    pub fn with_lengths(norm: Norm, lengths: [&[f64]; 2], degrees: f64) -> Self {
        let mut turn = Matrix::identity(lengths[0].len());
        if turn.size() > 1 {
            let (sin, cos) = (libm::sin(degrees.to_radians()), libm::cos(degrees.to_radians()));
            turn.row_mut(0)[..2].copy_from_slice(&[cos, -sin]);
            turn.row_mut(1)[..2].copy_from_slice(&[sin, cos]);
        }
        Self { norm, axes: lengths.map(|lengths| turn.times(&Matrix::diagonal(lengths))) }
    }

    /// Scatter ellipsoids: A·Aᵀ is the covariance of the whole sample, or of each class.
    pub async fn scatter(data: &Dataset, per_class: bool) -> Self {
        let whole = covariance(data).await;
        let spread = mean(&(0..whole.size()).map(|i| whole.row(i)[i]).collect::<Vec<_>>()).sqrt();
        // A class that lies on a line, as in XOR, would otherwise get a flat ellipsoid.
        let shortest = if spread > 0.0 { 0.1 * spread } else { 1.0 };
        let mut axes = [whole.clone(), whole];
        for (axes, class) in axes.iter_mut().zip(data.task().classes()) {
            if per_class {
                *axes = covariance(&data.select(&data.members(class))).await;
            }
            let eigen = axes.clone().eigen().await;
            let lengths: Vec<f64> = eigen.values.iter().map(|v| v.max(0.0).sqrt().max(shortest)).collect();
            *axes = eigen.vectors.transposed().times(&Matrix::diagonal(&lengths));
        }
        Self { norm: Norm::L2, axes }
    }

    pub fn axes_of(&self, class: Class) -> &Matrix {
        &self.axes[class.0]
    }

    /// x + A·v
    pub fn place(&self, x: &[f64], class: Class, v: &[f64]) -> Vec<f64> {
        let mut place = self.axes_of(class).apply(v);
        add_scaled(&mut place, 1.0, x);
        place
    }
}

async fn covariance(data: &Dataset) -> Matrix {
    let size = data.features();
    let centre: Vec<f64> = (0..size).map(|i| mean(&data.column(i).collect::<Vec<_>>())).collect();
    let mut covariance = Matrix::zero(size);
    for (x, _) in data.iter() {
        let mut offset = x.to_vec();
        add_scaled(&mut offset, -1.0, &centre);
        covariance.add_outer(1.0 / (data.len().max(2) - 1) as f64, &offset);
        pace::spend(size * size + 50).await;
    }
    covariance
}

//! The neighbourhood of x is {x + ε·A·u : ‖u‖ ≤ 1}. The columns of A are its semi-axes.

use super::Axes;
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
    /// A for all the classes, or for each in turn. The semi-axes of one are perpendicular.
    pub axes: Vec<Axes>,
    /// Whether the semi-axes of all classes point the same ways, as those of boxes always do.
    pub are_parallel: bool,
}

impl Neighbourhoods {
    /// Semi-axes of the given lengths, the first two turned anticlockwise by `degrees`.
    pub fn with_lengths(norm: Norm, lengths: &[Vec<f64>], degrees: f64) -> Self {
        let mut axes: Vec<Axes> = lengths.iter().map(|lengths| Axes::turned(lengths, degrees)).collect();
        axes.dedup();
        Self { norm, axes, are_parallel: true }
    }

    /// Scatter ellipsoids: A·Aᵀ is the covariance of the whole sample, or of each class.
    pub async fn scatter(data: &Dataset, per_class: bool) -> Self {
        let whole = covariance(data).await;
        let spread = mean(&(0..whole.size()).map(|i| whole.row(i)[i]).collect::<Vec<_>>()).sqrt();
        // A class that lies on a line, as in XOR, would otherwise get a flat ellipsoid.
        let shortest = if spread > 0.0 { 0.1 * spread } else { 1.0 };
        let mut axes = Vec::new();
        if per_class {
            for class in data.task().classes() {
                let own = covariance(&data.select(&data.members(class))).await;
                axes.push(principal_axes(own, shortest).await);
            }
        } else {
            axes.push(principal_axes(whole, shortest).await);
        }
        Self { norm: Norm::L2, axes, are_parallel: !per_class }
    }

    /// Which of the `axes` a class has.
    pub fn shape_of(&self, class: Class) -> usize {
        if self.axes.len() == 1 { 0 } else { class.0 }
    }

    pub fn axes_of(&self, class: Class) -> &Axes {
        &self.axes[self.shape_of(class)]
    }

    /// How far the widest neighbourhood of size 1 reaches along a feature.
    pub fn extent(&self, feature: usize) -> f64 {
        self.axes.iter().fold(0.0, |most, axes| self.norm.dual(&axes.along(feature)).max(most))
    }
}

async fn principal_axes(covariance: Matrix, shortest: f64) -> Axes {
    let eigen = covariance.eigen().await;
    let mut axes = eigen.vectors;
    for (i, variance) in eigen.values.iter().enumerate() {
        let length = variance.max(0.0).sqrt().max(shortest);
        axes.row_mut(i).iter_mut().for_each(|value| *value *= length);
    }
    Axes::from_matrix(&axes.transposed())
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

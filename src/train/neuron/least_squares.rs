//! XᵀX and Xᵀt, which hold all that ADALINE needs to know about the data.

use crate::data::{Dataset, Scaling};
use crate::math::matrix::Eigen;
use crate::math::{Matrix, add_scaled, dot};
use crate::pace;
use crate::train::Setup;

pub struct LeastSquares {
    products: Matrix,
    targets: Vec<f64>,
    count: f64,
    pub eigen: Eigen,
}

impl LeastSquares {
    pub async fn new(data: &Dataset) -> Self {
        let size = data.features() + 1;
        let (mut products, mut targets, mut row) = (Matrix::zero(size), vec![0.0; size], vec![1.0; size]);
        for (x, class) in data.iter() {
            row[1..].copy_from_slice(x);
            products.add_outer(1.0, &row);
            add_scaled(&mut targets, class, &row);
            pace::spend(size * size + 20).await;
        }
        Self { eigen: products.clone().eigen().await, products, targets, count: data.len() as f64 }
    }

    /// The weights with the smallest ADALINE loss.
    pub async fn optimum(&self, setup: &Setup) -> Vec<f64> {
        if setup.model.scale != Some(false) {
            return self.eigen.solve(&self.targets);
        }
        // Raw columns far from zero, such as dates, lose a whole direction to rounding. z-scores do not.
        let scaling = Scaling::new(&setup.inputs, true);
        let scaled = Self::new(&scaling.apply_all(setup.inputs.clone())).await;
        scaling.unscale_neuron(&scaled.eigen.solve(&scaled.targets))
    }

    /// λmax, the steepest curvature of ADALINE's loss. A rate above 2/λmax diverges.
    pub fn curvature(&self) -> f64 {
        self.eigen.largest().max(1.0)
    }

    /// Σ(t − o)x = Xᵀt − XᵀX·w, without visiting the points. Returns Σ(t − o)².
    pub fn sums(&self, weights: &[f64], sums: &mut [f64]) -> f64 {
        for (i, sum) in sums.iter_mut().enumerate() {
            *sum = self.targets[i] - dot(self.products.row(i), weights);
        }
        (self.count - dot(weights, &self.targets) - dot(weights, sums)).abs()
    }
}

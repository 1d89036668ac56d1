//! XᵀX and Xᵀt, which hold all that ADALINE and the linear neuron need to know about the data.

use crate::math::matrix::Eigen;
use crate::math::{Matrix, add_scaled, dot};
use crate::model::{Head, Loss};
use crate::pace;
use crate::train::Setup;

pub struct LeastSquares {
    products: Matrix,
    targets: Vec<f64>,
    /// Σt²
    pub squared_targets: f64,
    pub eigen: Eigen,
}

impl LeastSquares {
    /// Two classes have the targets ±1 here, whatever the neuron.
    pub async fn new(setup: &Setup) -> Self {
        let size = setup.inputs.features() + 1;
        let mut products = Matrix::zero(size);
        let mut targets = vec![0.0; size];
        let mut squared_targets = 0.0;
        let mut row = vec![1.0; size];
        for (x, target) in setup.inputs.iter() {
            let t = Head::Sign { loss: Loss::Squared }.wanted(target, 0);
            row[1..].copy_from_slice(x);
            products.add_outer(setup.weight_of(target), &row);
            add_scaled(&mut targets, t, &row);
            squared_targets += t * t;
            pace::spend(size * size + 20).await;
        }
        Self { eigen: products.clone().eigen().await, products, targets, squared_targets }
    }

    /// The weights with the smallest squared loss, as far as rounding lets XᵀX tell.
    pub fn solution(&self) -> Vec<f64> {
        self.eigen.solve(&self.targets)
    }

    /// λmax, the steepest curvature of the squared loss. A rate above 2/λmax diverges.
    pub fn curvature(&self) -> f64 {
        self.eigen.largest().max(1.0)
    }

    /// Σ(t − o)x = Xᵀt − XᵀX·w, without visiting the points. Returns Σ(t − o)².
    pub fn sums(&self, weights: &[f64], sums: &mut [f64]) -> f64 {
        for (i, sum) in sums.iter_mut().enumerate() {
            *sum = self.targets[i] - dot(self.products.row(i), weights);
        }
        (self.squared_targets - dot(weights, &self.targets) - dot(weights, sums)).abs()
    }
}

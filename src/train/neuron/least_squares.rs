//! XᵀX and Xᵀt, which hold all that ADALINE and the linear neuron need to know about the data. The other neurons only
//! need its largest eigenvalue.

use super::sums::add_to_sums;
use crate::math::iterative::{largest_eigenvalue, solve};
use crate::math::matrix::Eigen;
use crate::math::products::add_all_scaled;
use crate::math::{Matrix, dot};
use crate::model::rules::weighted_sum;
use crate::model::{Head, Loss, Rule};
use crate::pace;
use crate::train::Setup;

/// Finding all the eigenvalues takes time in the cube of the inputs, so with more than this it is not done.
pub const MANY_INPUTS: usize = 200;
/// λmin/λmax is then assumed to be this.
const ASSUMED_NARROWNESS: f64 = 1e-6;

pub struct LeastSquares {
    /// Left out with many inputs, unless the rule is one of least squares.
    products: Option<Matrix>,
    eigen: Option<Eigen>,
    targets: Vec<f64>,
    /// Σt²
    pub squared_targets: f64,
    /// λmax, the steepest curvature of the squared loss. A rate above 2/λmax diverges.
    pub curvature: f64,
}

impl LeastSquares {
    /// Two classes have the targets ±1 here, whatever the neuron.
    pub async fn new(setup: &Setup) -> Self {
        let size = setup.inputs.features() + 1;
        let has_few_inputs = setup.inputs.features() <= MANY_INPUTS;
        let needs_products = has_few_inputs || setup.spec.rule().is_some_and(Rule::is_least_squares);
        let products = if needs_products { Some(products(setup).await) } else { None };
        let mut targets = vec![0.0; size];
        let mut squared_targets = 0.0;
        for (x, target) in setup.inputs.iter() {
            let t = Head::Sign { loss: Loss::Squared }.wanted(target, 0);
            add_to_sums(&mut targets, t, x);
            squared_targets += t * t;
            pace::spend(size + 20).await;
        }
        let eigen = match &products {
            Some(products) if has_few_inputs => Some(products.clone().eigen().await),
            _ => None,
        };
        let mut found = Self { products, eigen, targets, squared_targets, curvature: 1.0 };
        let largest = match &found.eigen {
            Some(eigen) => eigen.largest(),
            None => largest_eigenvalue(size, async |v| found.times(setup, v).await).await,
        };
        found.curvature = largest.max(1.0);
        found
    }

    /// For a run that is stopped before its first step. The trace of XᵀX is never below λmax.
    pub fn unfinished(setup: &Setup) -> Self {
        let values = setup.inputs.values();
        let curvature = dot(values, values) + setup.inputs.len().max(1) as f64;
        Self { products: None, eigen: None, targets: vec![], squared_targets: 0.0, curvature }
    }

    pub fn has_products(&self) -> bool {
        self.products.is_some()
    }

    /// XᵀX·v
    async fn times(&self, setup: &Setup, v: &[f64]) -> Vec<f64> {
        if let Some(products) = &self.products {
            pace::spend(v.len() * v.len()).await;
            return products.apply(v);
        }
        let mut sums = vec![0.0; v.len()];
        for (x, target) in setup.inputs.iter() {
            add_to_sums(&mut sums, setup.weight_of(target) * weighted_sum(v, x), x);
            pace::spend(2 * v.len()).await;
        }
        sums
    }

    /// The weights with the smallest squared loss, as far as rounding lets XᵀX tell. Without XᵀX, some that come near.
    pub async fn solution(&self, setup: &Setup) -> Vec<f64> {
        let steps = if self.products.is_some() { 4 * self.targets.len() } else { 30 };
        match &self.eigen {
            Some(eigen) => eigen.solve(&self.targets),
            None => solve(self.targets.clone(), steps, async |v| self.times(setup, v).await).await,
        }
    }

    /// λmin/λmax: the share of the gap to the least-squares optimum that an update closes.
    pub fn narrowness(&self) -> f64 {
        self.eigen.as_ref().map_or(ASSUMED_NARROWNESS, |eigen| (eigen.smallest() / self.curvature).min(1.0))
    }

    /// Σ(t − o)x = Xᵀt − XᵀX·w, without visiting the points. Returns Σ(t − o)². Only for a rule of least squares.
    pub fn sums(&self, weights: &[f64], sums: &mut [f64]) -> f64 {
        let products = self.products.as_ref().expect("a rule of least squares has XᵀX");
        for (i, sum) in sums.iter_mut().enumerate() {
            *sum = self.targets[i] - dot(products.row(i), weights);
        }
        (self.squared_targets - dot(weights, &self.targets) - dot(weights, sums)).abs()
    }
}

/// XᵀX, with x0 = 1.
async fn products(setup: &Setup) -> Matrix {
    /// So many points stay in the processor's cache while they serve every row.
    const TOGETHER: usize = 32;
    let features = setup.inputs.features();
    let mut products = Matrix::zero(features + 1);
    for points in setup.weighted_inputs().chunks(TOGETHER) {
        points.iter().for_each(|&(x, _, weight)| add_to_sums(products.row_mut(0), weight, x));
        for i in 0..features {
            let terms = points.iter().map(|&(x, _, weight)| (weight * x[i], &x[i..]));
            add_all_scaled(&mut products.row_mut(i + 1)[i + 1..], terms);
            pace::spend(points.len() * (features - i + 10)).await;
        }
    }
    products.mirror();
    products
}

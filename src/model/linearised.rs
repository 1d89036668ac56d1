//! The paper's view of a neighbourhood: each neuron is replaced by its tangent, so the output
//! covers y ± ε·ρ. That is an estimate and never a proof; see [`crate::certify`].

use super::Norm;
use super::head::{margin, sign};
use super::network::{Forward, Network};
use crate::data::Class;
use crate::math::{Matrix, add_scaled, dot};

/// One point with its neighbourhood, sent through a network.
pub struct Linearised<'a> {
    network: &'a Network,
    axes: &'a Matrix,
    norm: Norm,
    pub forward: Forward,
    /// Aᵀ·∇y: how fast y changes along each semi-axis.
    pub q: Vec<f64>,
    pub rho: f64,
}

impl<'a> Linearised<'a> {
    pub fn new(network: &'a Network, x: &[f64], axes: &'a Matrix, norm: Norm) -> Self {
        let forward = network.forward(x);
        let q = axes.apply_transposed(&network.feature_gradient(&forward));
        Self { network, axes, norm, rho: norm.dual(&q), forward, q }
    }

    /// The largest ε at which y ± ε·ρ stays on the side of `class`.
    pub fn claim(&self, class: Class) -> f64 {
        let lead = margin(self.forward.y(), class);
        if lead > 0.0 { lead / self.rho } else { 0.0 }
    }

    fn shortfall(&self, class: Class, epsilon: f64, delta: f64) -> f64 {
        (delta - margin(self.forward.y(), class) + epsilon * self.rho).max(0.0)
    }

    /// H = max(0, δ − s·y + ε·ρ)²
    pub fn loss(&self, class: Class, epsilon: f64, delta: f64) -> f64 {
        self.shortfall(class, epsilon, delta) * self.shortfall(class, epsilon, delta)
    }

    /// How fast the inputs, and then each layer's outputs, change as the point moves along A·u.
    fn tangents(&self, u: &[f64]) -> Vec<Vec<f64>> {
        let architecture = &self.network.architecture;
        let mut first = self.axes.apply(u);
        for extra in &architecture.extras {
            first.push(dot(&extra.slopes(&self.forward.a[0]), &first[..architecture.features]));
        }
        let mut tangents = vec![first];
        for (l, layer) in architecture.layers.iter().enumerate() {
            let mut t = layer.apply(&self.network.weights, &tangents[l]);
            for (t, &a) in t.iter_mut().zip(&self.forward.a[l + 1]) {
                *t *= architecture.activation_of(l).slope(a);
            }
            tangents.push(t);
        }
        tangents
    }

    /// The tangents along each semi-axis in turn: the paper's radius rule, once per axis.
    pub fn tangents_along_axes(&self) -> Vec<Vec<Vec<f64>>> {
        let units = Matrix::identity(self.axes.size());
        (0..units.size()).map(|axis| self.tangents(units.row(axis))).collect()
    }

    /// The gradient of H. It is back-propagation twice over: `d` for y, and `d_dot` for ρ, which is
    /// the output's tangent in the steepest direction.
    pub fn gradient(&self, class: Class, epsilon: f64, delta: f64) -> Vec<f64> {
        let Network { architecture, weights } = self.network;
        let a = &self.forward.a;
        let t = self.tangents(&self.norm.steepest(&self.q));
        let shortfall = self.shortfall(class, epsilon, delta);
        let (mut d, mut d_dot) = (vec![-2.0 * shortfall * sign(class)], vec![2.0 * shortfall * epsilon]);
        let mut gradient = vec![0.0; weights.len()];
        for (l, layer) in architecture.layers.iter().enumerate().rev() {
            let activation = architecture.activation_of(l);
            for (j, &a) in a[l + 1].iter().enumerate() {
                d[j] = activation.slope(a) * d[j] + activation.curvature(a) * t[l + 1][j] * d_dot[j];
                d_dot[j] *= activation.slope(a);
            }
            layer.add_outer(&mut gradient, &d, &a[l]);
            layer.add_outer(&mut gradient, &d_dot, &t[l]);
            add_scaled(&mut gradient[layer.biases()], 1.0, &d);
            (d, d_dot) = (layer.apply_transposed(weights, &d), layer.apply_transposed(weights, &d_dot));
        }
        gradient
    }
}

//! The paper's view of a neighbourhood: each neuron is replaced by its tangent, so the output
//! covers y ± ε·ρ. That is an estimate and never a proof; see [`crate::certify`].

use super::network::{Forward, Network};
use super::{Axes, Norm};
use crate::math::{add_scaled, dot};

/// One point with its neighbourhood, sent through a network, and one of its margins.
pub struct Linearised<'a> {
    network: &'a Network,
    axes: &'a Axes,
    norm: Norm,
    forward: &'a Forward,
    factors: &'a [f64],
    /// s·y, or y_own − y_other.
    pub margin: f64,
    /// Aᵀ·∇margin: how fast it changes along each semi-axis.
    pub q: Vec<f64>,
    pub rho: f64,
}

impl<'a> Linearised<'a> {
    /// `factors` are one of the point's [`super::margin::margins`].
    pub fn new(
        network: &'a Network,
        forward: &'a Forward,
        factors: &'a [f64],
        axes: &'a Axes,
        norm: Norm,
    ) -> Self {
        let q = axes.apply_transposed(&network.feature_gradient(forward, factors));
        let margin = dot(factors, forward.scores());
        Self { network, axes, norm, forward, factors, margin, rho: norm.dual(&q), q }
    }

    /// The largest ε at which margin − ε·ρ stays above zero.
    pub fn claim(&self) -> f64 {
        if self.margin > 0.0 { self.margin / self.rho } else { 0.0 }
    }

    fn shortfall(&self, epsilon: f64, delta: f64) -> f64 {
        (delta - self.margin + epsilon * self.rho).max(0.0)
    }

    /// H = max(0, δ − margin + ε·ρ)²
    pub fn loss(&self, epsilon: f64, delta: f64) -> f64 {
        self.shortfall(epsilon, delta) * self.shortfall(epsilon, delta)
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
    pub fn tangents_along_axes(&self) -> impl Iterator<Item = Vec<Vec<f64>>> {
        let size = self.axes.size();
        (0..size).map(move |axis| self.tangents(&(0..size).map(|i| f64::from(i == axis)).collect::<Vec<_>>()))
    }

    /// The gradient of H.
    pub fn gradient(&self, epsilon: f64, delta: f64) -> Vec<f64> {
        let shortfall = self.shortfall(epsilon, delta);
        self.gradient_of(-2.0 * shortfall, 2.0 * shortfall * epsilon)
    }

    pub fn rho_gradient(&self) -> Vec<f64> {
        self.gradient_of(0.0, 1.0)
    }

    /// The gradient of a sum of multiples of the margin and of ρ. It is back-propagation twice over: `d` for the margin, and `d_dot` for ρ, which
    /// is the margin's tangent in the steepest direction.
    fn gradient_of(&self, of_margin: f64, of_rho: f64) -> Vec<f64> {
        let Network { architecture, weights } = self.network;
        let a = &self.forward.a;
        let t = self.tangents(&self.norm.steepest(&self.q));
        let mut d: Vec<f64> = self.factors.iter().map(|factor| of_margin * factor).collect();
        let mut d_dot: Vec<f64> = self.factors.iter().map(|factor| of_rho * factor).collect();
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

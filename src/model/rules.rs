//! The learning rules, each from top to bottom. Every function takes one step from `weights`.
//!
//! A neuron computes z = w0 + w1·x1 + … + wn·xn from a point x, and turns z into an output o, which should be
//! the target t. `rate` is η. Training does the same sums in faster ways, which are tested against these.
//!
//! A [`Sum`] is a number that is 0 where it is 0 on paper, whatever binary rounding has left of it.

use super::{Custom, Head, Network, Step, Term};
use crate::data::{Class, Target};
use crate::formula::Terrain;
use crate::math::{Softmax, Sum, log_loss, sigmoid};

/// z = w0 + w1·x1 + … + wn·xn
#[inline(always)]
pub fn weighted_sum(weights: &[f64], x: &[f64]) -> f64 {
    (Sum::of_products(&weights[1..], x) + weights[0]).value()
}

/// Adds factor·xⱼ to the sum for each weight wⱼ, where x0 = 1.
pub fn add_to_sums(sums: &mut [Sum], factor: Sum, x: &[f64]) {
    sums[0] += factor;
    for (sum, &x) in sums[1..].iter_mut().zip(x) {
        *sum += factor * x;
    }
}

/// w ← w + η·(t − o)·x for a single point, where t and o are ±1.
pub fn perceptron(weights: &[f64], x: &[f64], t: f64, rate: f64) -> Step {
    let mut sums = vec![Sum::ZERO; weights.len()];
    let z = weighted_sum(weights, x);
    let o = if z >= 0.0 { 1.0 } else { -1.0 };
    add_to_sums(&mut sums, Sum::of(t - o), x);
    let mistakes = if o == t { 0.0 } else { 1.0 };
    let term = Term { z, target: t, output: o, error: t - o, slope: 1.0, contribution: mistakes };
    // A tie may come after any number of steps, so the weights must gather no rounding.
    let next = weights.iter().zip(&sums).map(|(&w, sum)| sum.added_to(w, rate).decimal()).collect();
    Step { next, ..Step::new(weights, rate, sums, vec![term]) }
}

/// w ← w + η·Σ (t − o)·x, where o is z itself. ADALINE has t = ±1, and the linear neuron any number.
pub fn adaline(weights: &[f64], points: &[(&[f64], f64)], rate: f64) -> Step {
    let mut sums = vec![Sum::ZERO; weights.len()];
    let mut terms = Vec::new();
    for &(x, t) in points {
        let z = weighted_sum(weights, x);
        let error = Sum::of(t) - z;
        add_to_sums(&mut sums, error, x);
        let error = error.value();
        terms.push(Term { z, target: t, output: z, error, slope: 1.0, contribution: error * error });
    }
    Step::new(weights, rate, sums, terms)
}

/// w ← w + η·Σ (t − o)·o·(1 − o)·x, where o = σ(z) and t is 1 or 0.
pub fn sigmoid_squared(weights: &[f64], points: &[(&[f64], f64)], rate: f64) -> Step {
    let mut sums = vec![Sum::ZERO; weights.len()];
    let mut terms = Vec::new();
    for &(x, t) in points {
        let z = weighted_sum(weights, x);
        let o = sigmoid(z);
        let error = t - o;
        let slope = o * (1.0 - o);
        add_to_sums(&mut sums, Sum::of(error * slope), x);
        terms.push(Term { z, target: t, output: o, error, slope, contribution: error * error });
    }
    Step::new(weights, rate, sums, terms)
}

/// w ← w + η·Σ (t − o)·x, where o = σ(z) and t is 1 or 0.
pub fn sigmoid_cross_entropy(weights: &[f64], points: &[(&[f64], f64)], rate: f64) -> Step {
    let mut sums = vec![Sum::ZERO; weights.len()];
    let mut terms = Vec::new();
    for &(x, t) in points {
        let z = weighted_sum(weights, x);
        let o = sigmoid(z);
        add_to_sums(&mut sums, Sum::of(t - o), x);
        // −ln o for t = 1, and −ln(1 − o) for t = 0.
        let contribution = if t == 1.0 { log_loss(z) } else { log_loss(-z) };
        terms.push(Term { z, target: t, output: o, error: t - o, slope: 1.0, contribution });
    }
    Step::new(weights, rate, sums, terms)
}

/// wⱼ ← wⱼ + η·Σ c·(tⱼ − oⱼ)·x for each class j, where oⱼ = e^zⱼ / Σ e^zᵢ and tⱼ is 1 for the point's own class.
///
/// `weights` holds one neuron for each class. c is the weight of the point's class, usually 1.
pub fn softmax(weights: &[f64], points: &[(&[f64], Class)], class_weights: &[f64], rate: f64) -> Step {
    let per_class = weights.len() / class_weights.len();
    let mut sums = vec![Sum::ZERO; weights.len()];
    let mut terms = Vec::new();
    for &(x, Class(own)) in points {
        let z: Vec<f64> = weights.chunks(per_class).map(|neuron| weighted_sum(neuron, x)).collect();
        let softmax = Softmax::of(&z);
        for (j, sums) in sums.chunks_mut(per_class).enumerate() {
            let o = softmax.probability(z[j]);
            let t = if j == own { 1.0 } else { 0.0 };
            add_to_sums(sums, Sum::of(class_weights[own] * (t - o)), x);
            let contribution = t * softmax.log_loss(z[j]);
            terms.push(Term { z: z[j], target: t, output: o, error: t - o, slope: 1.0, contribution });
        }
    }
    Step::new(weights, rate, sums, terms)
}

/// w ← w − η·Σ (dL/dz)·x, for a typed loss L.
pub fn custom(typed: &Custom, weights: &[f64], points: &[(&[f64], f64)], rate: f64) -> Step {
    let mut sums = vec![Sum::ZERO; weights.len()];
    let mut terms = Vec::new();
    for &(x, t) in points {
        let term = typed.term(weighted_sum(weights, x), t);
        add_to_sums(&mut sums, Sum::of(term.downhill()), x);
        terms.push(term);
    }
    Step::new(weights, rate, sums, terms)
}

/// (x, y) ← (x, y) − η·∇f
pub fn descent(f: &Terrain, place: &[f64], rate: f64) -> Step {
    let (_, gradient) = f.at(place);
    Step::new(place, rate, gradient.iter().map(|slope| Sum::of(0.0 - slope)).collect(), vec![])
}

/// v ← β·v + g, and then w ← w − η·v. `downhill` is the gradient g with its sign turned, and `kept` is β.
#[inline(always)]
pub fn momentum(weights: &mut [f64], velocity: &mut [f64], downhill: &[f64], kept: f64, rate: f64) {
    for ((w, v), minus_g) in weights.iter_mut().zip(velocity).zip(downhill) {
        *v = (Sum::of(kept * *v) - *minus_g).value();
        *w = (Sum::of(*w) - rate * *v).value();
    }
}

/// w ← w − η·Σ c·∂L/∂w, where L is one point's loss and c its class's weight. Returns the new weights.
pub fn back_propagation(
    network: &Network,
    head: &Head,
    points: &[(&[f64], Target, f64)],
    rate: f64,
) -> Vec<f64> {
    let mut gradient = vec![Sum::ZERO; network.weights.len()];
    for &(x, target, class_weight) in points {
        let forward = network.forward_inputs(x.to_vec());
        let backward = network.backward(&forward, &head.slopes(forward.scores(), target));
        for (sum, slope) in gradient.iter_mut().zip(network.weight_gradient(&forward, &backward)) {
            *sum += Sum::of(class_weight * slope);
        }
    }
    let next = |(&weight, slope): (&f64, Sum)| slope.added_to(weight, -rate).decimal();
    network.weights.iter().zip(gradient).map(next).collect()
}

//! A model's values at the many places that a picture needs. Networks are run in f32, sixteen places at a time.

use crate::math::add_scaled;
use crate::math::lanes::{LANES, Lanes, flat, pack};
use crate::model::Network;
use crate::model::kernel::Kernel;
use crate::model::rules::weighted_sum;
use crate::train::{Setup, Snapshot};

/// Places that differ only in the features on a picture's axes.
pub struct Samples<'a> {
    /// The value of every other feature.
    pub held: &'a [f64],
    /// Each feature that is on an axis, with its value at each place.
    pub varying: Vec<(usize, Vec<f64>)>,
}

impl Samples<'_> {
    fn len(&self) -> usize {
        self.varying[0].1.len()
    }

    /// For each output, its score at each place. Not for polynomials.
    pub fn scores(&self, setup: &Setup, shown: &Snapshot) -> Vec<Vec<f64>> {
        if setup.spec.neuron().is_some() {
            return shown
                .weights
                .chunks(self.held.len() + 1)
                .map(|neuron| self.weighted_sums(neuron))
                .collect();
        }
        let outputs = setup.spec.head.size();
        let mut scores = vec![Vec::with_capacity(self.len()); outputs];
        self.scan(setup, &shown.scaled, |neurons, count| {
            for (scores, neuron) in scores.iter_mut().zip(&neurons[neurons.len() - outputs..]) {
                scores.extend(readable(neuron, count).map(|score| setup.own_score(score)));
            }
        });
        scores
    }

    fn weighted_sums(&self, weights: &[f64]) -> Vec<f64> {
        let mut origin = self.held.to_vec();
        self.varying.iter().for_each(|&(feature, _)| origin[feature] = 0.0);
        let mut sums = vec![weighted_sum(weights, &origin); self.len()];
        for (feature, values) in &self.varying {
            add_scaled(&mut sums, weights[feature + 1], values);
        }
        sums
    }

    /// Runs a network, and hands over all its neurons for up to sixteen places, with the number of those places.
    pub fn scan(&self, setup: &Setup, scaled: &Network, mut take: impl FnMut(&[Lanes], usize)) {
        let mut kernel = Kernel::new(&scaled.architecture);
        let weights = pack(&scaled.weights);
        for (lanes, value) in kernel.inputs().iter_mut().zip(setup.preparation.apply(self.held)) {
            *lanes = Lanes::all(value as f32);
        }
        let extras = self.extra_inputs(scaled);
        for first in (0..self.len()).step_by(LANES) {
            for (input, values) in self.varying.iter().chain(&extras) {
                for (lane, &value) in kernel.inputs()[*input].values_mut().iter_mut().zip(&values[first..]) {
                    *lane = setup.preparation.scaling.scale(*input, value) as f32;
                }
            }
            kernel.forward(flat(&weights));
            take(kernel.neurons(), LANES.min(self.len() - first));
        }
    }

    /// Each input that is computed from the features, with its value at each place.
    fn extra_inputs(&self, scaled: &Network) -> Vec<(usize, Vec<f64>)> {
        let mut x = self.held.to_vec();
        let mut inputs = Vec::new();
        for (e, extra) in scaled.architecture.extras.iter().enumerate() {
            let value_at = |place: usize| {
                self.varying.iter().for_each(|(feature, values)| x[*feature] = values[place]);
                extra.value(&x)
            };
            inputs.push((self.held.len() + e, (0..self.len()).map(value_at).collect()));
        }
        inputs
    }
}

/// A neuron's values as f64, with anything that overflowed read as 0.
pub fn readable(neuron: &Lanes, count: usize) -> impl Iterator<Item = f64> {
    neuron.values()[..count].iter().map(|&value| if value.is_finite() { f64::from(value) } else { 0.0 })
}

/// Turns one list for each output into one row for each place, laid end to end.
pub fn place_by_place(scores: &[Vec<f64>]) -> Vec<f64> {
    (0..scores[0].len()).flat_map(|place| scores.iter().map(move |own| own[place])).collect()
}

//! oⱼ = e^zⱼ / Σ e^zᵢ. Every z is measured from the largest, which changes no o and lets nothing overflow.

use super::exp::exp;
use super::position_of_largest;

#[derive(Clone, Copy)]
pub struct Softmax {
    largest: f64,
    /// The sum of all the exponentials but the largest, which is 1.
    others: f64,
}

impl Softmax {
    pub fn of(z: &[f64]) -> Self {
        let first = position_of_largest(z);
        let others = (0..z.len()).filter(|&i| i != first).map(|i| exp(z[i] - z[first])).sum();
        Self { largest: z[first], others }
    }

    /// [`Self::of`] for many points, and every e^(z − largest). In one long loop, several are worked out at a time.
    pub fn of_all(scores: &[f64], classes: usize) -> (Vec<Self>, Vec<f64>) {
        let firsts: Vec<usize> = scores.chunks_exact(classes).map(position_of_largest).collect();
        let mut exponentials = scores.to_vec();
        for (own, &first) in exponentials.chunks_exact_mut(classes).zip(&firsts) {
            let largest = own[first];
            own.iter_mut().for_each(|z| *z -= largest);
        }
        exponentials.iter_mut().for_each(|z| *z = exp(*z));
        let mut all = Vec::with_capacity(firsts.len());
        for (point, (own, &first)) in exponentials.chunks_exact_mut(classes).zip(&firsts).enumerate() {
            let one = std::mem::take(&mut own[first]);
            all.push(Self { largest: scores[point * classes + first], others: own.iter().sum() });
            own[first] = one;
        }
        (all, exponentials)
    }

    pub fn probability(self, z: f64) -> f64 {
        self.share_of(exp(z - self.largest))
    }

    /// The probability, where e^(z − largest) is known.
    #[inline(always)]
    pub fn share_of(self, exponential: f64) -> f64 {
        exponential / (1.0 + self.others)
    }

    /// −ln of the probability, in a form that stays exact when that rounds to 0 or 1.
    pub fn log_loss(self, z: f64) -> f64 {
        self.largest - z + libm::log1p(self.others)
    }
}

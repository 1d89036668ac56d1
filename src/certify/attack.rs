//! Looks for a place in a neighbourhood where a margin is 0 or less, by following its gradient.

use super::bounds::{Bounder, MarginNeuron};
use crate::math::{bisect, dot};
use crate::pace;

const BISECTIONS: usize = 14;
const NARROWINGS: usize = 8;

pub struct Attack<'a> {
    pub bounder: &'a Bounder<'a>,
    pub margin: &'a MarginNeuron,
    pub steps: usize,
}

impl Attack<'_> {
    /// A wrong v with ‖v‖ ≤ radius. Each step goes part of the way to where the tangent plane is lowest, which
    /// never leaves the neighbourhood (Frank and Wolfe, 1956).
    pub async fn within(&self, radius: f64, mut v: Vec<f64>) -> Option<Vec<f64>> {
        let &Bounder { network, axes, norm, .. } = self.bounder;
        let region = self.bounder.region(radius * (1.0 - 1e-12));
        let already_moved = if norm.of(&v) > 0.0 { 2 } else { 0 };
        let share_inside = region.radius / norm.of(&v);
        shorten(&mut v, share_inside);
        for step in already_moved..=already_moved + self.steps {
            pace::spend(3 * network.architecture.cost()).await;
            let forward = network.forward(&axes.place(self.bounder.x(), &v));
            if dot(&self.margin.factors, forward.scores()) <= 0.0 {
                return Some(v);
            }
            let slopes = axes.apply_transposed(&network.feature_gradient(&forward, &self.margin.factors));
            let share = 2.0 / (step + 2) as f64;
            for (v, lowest) in v.iter_mut().zip(region.downhill(&slopes)) {
                *v += share * (lowest - *v);
            }
        }
        None
    }

    /// Where the way from the point to a wrong v first turns out wrong.
    pub async fn back_to_boundary(&self, mut wrong: Vec<f64>) -> Vec<f64> {
        pace::spend(BISECTIONS * self.bounder.network.architecture.cost()).await;
        let is_right = |share: f64| {
            self.bounder.margin_at(self.margin, &wrong.iter().map(|v| share * v).collect::<Vec<_>>()) > 0.0
        };
        let (_, share) = bisect(0.0, 1.0, BISECTIONS, is_right);
        shorten(&mut wrong, share);
        wrong
    }

    /// A wrong v that is as near as can be found. None is nearer than `safe`.
    pub async fn nearest(&self, mut wrong: Vec<f64>, mut safe: f64) -> Vec<f64> {
        wrong = self.back_to_boundary(wrong).await;
        for _ in 0..NARROWINGS {
            let radius = 0.5 * (safe + self.bounder.norm.of(&wrong));
            match self.within(radius, wrong.clone()).await {
                Some(nearer) => wrong = self.back_to_boundary(nearer).await,
                None => safe = radius,
            }
        }
        wrong
    }
}

fn shorten(v: &mut [f64], share: f64) {
    if share < 1.0 {
        v.iter_mut().for_each(|v| *v *= share);
    }
}

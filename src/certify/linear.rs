//! Bounds a margin from below by straight lines under or over each activation, with tuned slopes.
//!
//! Suppose the margin is at least Σ λ·f(z) + constant over one layer. For any μ,
//! λ·f(z) ≥ μ·z + min (λ·f(z) − μ·z), with the minimum over the neuron's span. Since z is a weighted sum, this
//! carries the bound one layer down, until it is linear in v and can be minimised exactly. Every μ gives a
//! sound bound, so they are tuned by gradient ascent (Dvijotham and others, 2018). Where that is not enough,
//! one neuron's span is halved and each half is proved on its own.

use super::bounds::{Bounder, MarginNeuron, ROUNDING};
use super::region::Region;
use super::span::Span;
use crate::math::{add_scaled, dot};
use crate::model::Network;
use crate::pace;

const STEPS_PER_BRANCH: usize = 12;
/// A step aims this many times as far as would just bring the bound to zero.
const OVERSHOOT: f64 = 1.7;

type PerNeuron<T> = Vec<Vec<T>>;

/// The places where each neuron's sum lies in its span.
#[derive(Clone)]
struct Branch {
    spans: PerNeuron<Span>,
    /// How far each μ is from λ times the chord's slope.
    tilts: PerNeuron<f64>,
}

/// A lower bound, and where each of its minima lies.
struct Bound {
    value: f64,
    v: Vec<f64>,
    lambdas: PerNeuron<f64>,
    /// (z, f(z))
    minima: PerNeuron<(f64, f64)>,
}

pub enum Finding {
    Safe,
    /// The v at which the last bound was lowest, which is a good place to look for a counter-example.
    Doubt(Vec<f64>),
}

pub struct LinearBounds<'a> {
    /// It has followed the region.
    pub bounder: &'a Bounder<'a>,
    pub margin: &'a MarginNeuron,
    pub region: Region<'a>,
}

impl LinearBounds<'_> {
    /// Tries to prove the margin positive, with at most `most` branches. Also returns the work done.
    pub async fn prove(&self, most: usize) -> (Finding, usize) {
        let spans = self.bounder.spans.clone();
        let tilts = spans.iter().map(|layer| vec![0.0; layer.len()]).collect();
        let mut open = vec![self.better_start(Branch { spans, tilts })];
        let cost = 3 * self.bounder.network.architecture.cost();
        let mut branches = 1;
        let mut work = 2 * cost;
        while let Some(mut branch) = open.pop() {
            let (bound, steps) = self.tune(&mut branch);
            work += steps * cost;
            pace::spend(steps * cost).await;
            if bound.value > 0.0 {
                continue;
            }
            branches += 2;
            match loosest(&branch, &bound).filter(|_| branches <= most) {
                Some((l, j)) => open.extend(branch.spans[l][j].halves().map(|half| {
                    let mut part = branch.clone();
                    part.tilts[l][j] += bound.lambdas[l][j] * (branch.spans[l][j].slope - half.slope);
                    part.spans[l][j] = half;
                    part
                })),
                None => return (Finding::Doubt(bound.v), work),
            }
        }
        (Finding::Safe, work)
    }

    /// Chords suit most networks, and level lines those that were trained on intervals.
    fn better_start(&self, chords: Branch) -> Branch {
        let mut level = chords.clone();
        let last = level.spans.len() - 1;
        for ((tilt, span), lambda) in
            level.tilts[last].iter_mut().zip(&chords.spans[last]).zip(&self.margin.weights)
        {
            *tilt = if span.is_straight() { 0.0 } else { -lambda * span.slope };
        }
        if self.bound(&level).value > self.bound(&chords).value { level } else { chords }
    }

    /// Leaves the best tilts in the branch. Returns their bound, and the number of steps taken.
    fn tune(&self, branch: &mut Branch) -> (Bound, usize) {
        let mut trial = branch.clone();
        let mut best = self.bound(branch);
        let mut step = self.step(&trial, &best);
        for steps in 1..STEPS_PER_BRANCH {
            if best.value > 0.0 {
                return (best, steps);
            }
            for (tilts, step) in trial.tilts.iter_mut().zip(&step) {
                add_scaled(tilts, 1.0, step);
            }
            let bound = self.bound(&trial);
            step = self.step(&trial, &bound);
            if bound.value > best.value {
                best = bound;
                branch.tilts.clone_from(&trial.tilts);
            }
        }
        (best, STEPS_PER_BRANCH)
    }

    fn bound(&self, branch: &Branch) -> Bound {
        let Network { architecture, weights } = self.bounder.network;
        let mut value = self.margin.bias - self.bounder.rounding(self.margin);
        // The sum of the sizes of all terms, from which rounding is allowed for.
        let mut size = value.abs();
        let mut lambdas = vec![self.margin.weights.clone()];
        let mut minima = Vec::new();
        let mut mus = Vec::new();
        for (l, spans) in branch.spans.iter().enumerate().rev() {
            let mut places = Vec::with_capacity(spans.len());
            mus.clear();
            for ((span, &lambda), tilt) in spans.iter().zip(&lambdas[0]).zip(&branch.tilts[l]) {
                let mu = lambda * span.slope + tilt;
                let height = |&(z, a): &(f64, f64)| lambda * a - mu * z;
                let extremes = span.extremes(if lambda == 0.0 { 0.0 } else { mu / lambda });
                let lowest = extremes.min_by(|a, b| height(a).total_cmp(&height(b))).unwrap_or_default();
                value += height(&lowest);
                size += lambda.abs() * (span.at_low.abs() + span.at_high.abs());
                size += mu.abs() * (span.low.abs() + span.high.abs());
                mus.push(mu);
                places.push(lowest);
            }
            minima.insert(0, places);
            if l > 0 {
                let layer = architecture.layers[l];
                value += dot(&mus, &weights[layer.biases()]);
                size +=
                    mus.iter().zip(&self.bounder.sums[l]).map(|(mu, sum)| mu.abs() * sum.error).sum::<f64>();
                lambdas.insert(0, layer.apply_transposed(weights, &mus));
            }
        }
        let mut slopes = vec![0.0; architecture.features];
        for (&mu, sum) in mus.iter().zip(&self.bounder.sums[0]).filter(|&(&mu, _)| mu != 0.0) {
            value += mu * sum.constant - mu.abs() * sum.error;
            add_scaled(&mut slopes, mu, &sum.slopes);
        }
        value += self.region.range(&slopes).0 - ROUNDING * size;
        Bound { value, v: self.region.downhill(&slopes), lambdas, minima }
    }

    /// Polyak's step for the tilts. The bound's derivative with respect to one is how far the neuron's sum at v is
    /// from the z of its minimum, and each is measured against its span's width.
    fn step(&self, branch: &Branch, bound: &Bound) -> PerNeuron<f64> {
        let Network { architecture, weights } = self.bounder.network;
        let mut sums: Vec<f64> =
            self.bounder.sums[0].iter().map(|sum| sum.constant + dot(&sum.slopes, &bound.v)).collect();
        let mut step = Vec::new();
        let mut rise = 0.0;
        for (l, spans) in branch.spans.iter().enumerate() {
            let mut outputs = Vec::with_capacity(spans.len());
            let mut direction = Vec::with_capacity(spans.len());
            for (j, span) in spans.iter().enumerate() {
                let (z, a) = bound.minima[l][j];
                outputs.push(a + span.slope * (sums[j] - z));
                // On a line that is not tilted, every z is a minimum.
                let is_level = span.is_straight() && branch.tilts[l][j] == 0.0;
                let derivative = sums[j] - if is_level { sums[j].max(span.low).min(span.high) } else { z };
                let whole = self.bounder.spans[l][j];
                let width = whole.high - whole.low;
                direction.push(if width > 0.0 { derivative / width / width } else { 0.0 });
                rise += derivative * direction[j];
            }
            step.push(direction);
            let next = architecture.layers[l + 1];
            if l + 1 < branch.spans.len() {
                sums = next.apply(weights, &outputs);
                add_scaled(&mut sums, 1.0, &weights[next.biases()]);
            }
        }
        let length = if rise > 0.0 { -OVERSHOOT * bound.value / rise } else { 0.0 };
        step.iter_mut().flatten().for_each(|step| *step *= length);
        step
    }
}

/// The neuron whose straight line may cost the bound most.
fn loosest(branch: &Branch, bound: &Bound) -> Option<(usize, usize)> {
    let cost = |&(l, j): &(usize, usize)| {
        let (below, above) = branch.spans[l][j].gaps();
        bound.lambdas[l][j].abs() * (above - below)
    };
    let neurons =
        branch.spans.iter().enumerate().flat_map(|(l, spans)| (0..spans.len()).map(move |j| (l, j)));
    let bent = neurons.filter(|&(l, j)| !branch.spans[l][j].is_straight());
    bent.map(|neuron| (cost(&neuron), neuron)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, neuron)| neuron)
}

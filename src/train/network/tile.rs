//! Sixteen points in the kernel, and the ways to move about in their neighbourhoods.

use super::regime::Regime;
use super::store::Rows;
use crate::math::lanes::{LANES, Lanes, copy};
use crate::model::kernel::Kernel;
use crate::model::{Head, Norm};
use std::collections::BTreeMap;

/// A non-zero entry of A, for the scaled features and the planned ε.
struct Entry {
    feature: usize,
    axis: usize,
    common: f32,
    /// Where the classes' shapes differ: what is added for each unit of what an output should be.
    by_output: Vec<f32>,
}

impl Entry {
    /// `values` holds the entry of each shape.
    fn new(feature: usize, axis: usize, values: &[f64], outputs: usize) -> Self {
        let (common, by_output) = match *values {
            [shared] => (shared, vec![]),
            [positive, negative] if outputs == 1 => {
                (0.5 * (positive + negative), vec![0.5 * (positive - negative)])
            }
            _ => (0.0, values.to_vec()),
        };
        Self {
            feature,
            axis,
            common: common as f32,
            by_output: by_output.iter().map(|&value| value as f32).collect(),
        }
    }

    #[inline(always)]
    fn value(&self, wanted: &[Lanes]) -> Lanes {
        wanted
            .iter()
            .zip(&self.by_output)
            .fold(Lanes::all(self.common), |sum, (&wanted, &part)| sum + wanted * part)
    }
}

fn entries(regime: &Regime) -> Vec<Entry> {
    let Some(goal) = regime.separation() else { return vec![] };
    let mut by_place = BTreeMap::new();
    for (shape, axes) in goal.shapes.axes.iter().enumerate() {
        for (feature, axis, value) in axes.entries().filter(|&(.., value)| value != 0.0) {
            let values = by_place.entry((feature, axis)).or_insert(vec![0.0; goal.shapes.axes.len()]);
            values[shape] = value * goal.epsilon / regime.scaling.spreads[feature];
        }
    }
    let outputs = regime.architecture.output_layer().neurons;
    by_place.iter().map(|(&(feature, axis), values)| Entry::new(feature, axis, values, outputs)).collect()
}

pub struct Tile<'a> {
    regime: &'a Regime,
    pub kernel: Kernel,
    /// The scaled inputs, what each output should be, and the weight in the loss.
    columns: Vec<Lanes>,
    /// The margin that is looked at, as a factor on each score.
    factors: Vec<Lanes>,
    entries: Vec<Entry>,
    /// How each scaled extra input changes with scaled x1 and x2, where the points now are.
    extra_slopes: Vec<[Lanes; 2]>,
}

impl<'a> Tile<'a> {
    pub fn new(regime: &'a Regime) -> Self {
        let architecture = &regime.architecture;
        let outputs = architecture.output_layer().neurons;
        Self {
            regime,
            kernel: Kernel::new(architecture),
            columns: vec![Lanes::ZERO; architecture.inputs() + outputs + 1],
            factors: vec![Lanes::ZERO; outputs],
            entries: entries(regime),
            extra_slopes: vec![[Lanes::ZERO; 2]; architecture.extras.len()],
        }
    }

    /// Puts the kernel at the points themselves.
    pub fn load(&mut self, rows: Rows) {
        self.regime.examples.read(rows, &mut self.columns);
        copy(self.kernel.inputs(), &self.columns);
    }

    /// Adds the gradient of the head's loss to the kernel.
    #[inline(always)]
    pub fn learn(&mut self, weights: &[f32], head: &Head) {
        self.kernel.forward(weights);
        let wanted = &self.columns[self.regime.architecture.inputs()..];
        self.kernel.backward_from_loss(weights, head, wanted, self.weight());
        self.kernel.accumulate();
    }

    /// The kernel, and what each output should be: s for a single score, and otherwise 1 for the own class.
    pub fn kernel_and_wanted(&mut self) -> (&mut Kernel, &[Lanes]) {
        (&mut self.kernel, &self.columns[self.regime.architecture.inputs()..][..self.factors.len()])
    }

    /// Turns to the margin against one class, or to s·y. Returns 1 for the points that have such a margin.
    pub fn face(&mut self, rival: usize) -> Lanes {
        copy(&mut self.factors, &self.columns[self.regime.architecture.inputs()..]);
        if self.factors.len() == 1 {
            return Lanes::ONE;
        }
        self.factors[rival] = self.factors[rival] - 1.0;
        self.factors[rival].abs()
    }

    /// Turns each point to its smallest margin, where the kernel last went forward.
    #[inline(always)]
    pub fn face_closest(&mut self) {
        copy(&mut self.factors, &self.columns[self.regime.architecture.inputs()..]);
        if self.factors.len() == 1 {
            return;
        }
        let of_rival = |wanted: Lanes, score: Lanes| wanted.if_positive(Lanes::all(f32::MAX), score * -1.0);
        let pairs = self.factors.iter().zip(self.kernel.scores());
        let best =
            pairs.fold(Lanes::all(f32::MAX), |best, (&wanted, &score)| best.min(of_rival(wanted, score)));
        let mut unfound = Lanes::ONE;
        for (factor, &score) in self.factors.iter_mut().zip(self.kernel.scores()) {
            let is_closest = (of_rival(*factor, score) - best).if_positive(Lanes::ZERO, unfound);
            unfound = unfound - is_closest;
            *factor = *factor - is_closest;
        }
    }

    /// The margin that is faced, where the kernel last went forward.
    #[inline(always)]
    pub fn margin(&self) -> Lanes {
        self.factors
            .iter()
            .zip(self.kernel.scores())
            .fold(Lanes::ZERO, |sum, (&factor, &score)| sum + factor * score)
    }

    /// Adds the gradient of a loss that has this slope with respect to the margin.
    pub fn learn_margin(&mut self, weights: &[f32], slope: Lanes) {
        self.kernel.backward(weights, &self.factors, slope);
        self.kernel.accumulate();
    }

    /// One point's first two features, in the data's own units.
    pub fn own_features(&self, lane: usize) -> [f64; 2] {
        own_features(self.regime, &self.columns, lane)
    }

    /// Zero for lanes without a point.
    #[inline(always)]
    pub fn weight(&self) -> Lanes {
        self.columns[self.columns.len() - 1]
    }

    /// Puts the kernel at x + ε·A·u, where ε is `size` times the planned one.
    pub fn place(&mut self, u: &[Lanes], size: f32) {
        let wanted = &self.columns[self.regime.architecture.inputs()..];
        let features = u.len();
        let inputs = self.kernel.inputs();
        copy(&mut inputs[..features], &self.columns);
        for entry in &self.entries {
            inputs[entry.feature] += entry.value(wanted) * u[entry.axis] * size;
        }
        let scaling = &self.regime.scaling;
        for (e, extra) in self.regime.architecture.extras.iter().enumerate() {
            for lane in 0..LANES {
                let x = own_features(self.regime, inputs, lane);
                inputs[features + e].values_mut()[lane] = scaling.scale(features + e, extra.value(&x)) as f32;
                for (i, slope) in extra.slopes(&x).into_iter().enumerate() {
                    let scaled = slope * scaling.spreads[i] / scaling.spreads[features + e];
                    self.extra_slopes[e][i].values_mut()[lane] = scaled as f32;
                }
            }
        }
    }

    /// Sets `u` to the direction in which the margin rises fastest, and returns ρ for the planned ε.
    /// Leaves the margin's derivatives in the kernel.
    pub fn steepest(&mut self, weights: &[f32], norm: Norm, u: &mut [Lanes]) -> Lanes {
        let wanted = &self.columns[self.regime.architecture.inputs()..];
        self.kernel.backward(weights, &self.factors, Lanes::ONE);
        let (slopes, through_extras) = self.kernel.input_slopes(weights).split_at_mut(u.len());
        for (&through, extra_slopes) in through_extras.iter().zip(&self.extra_slopes) {
            for (slope, &extra_slope) in slopes.iter_mut().zip(extra_slopes) {
                *slope += through * extra_slope;
            }
        }
        u.fill(Lanes::ZERO);
        for entry in &self.entries {
            u[entry.axis] += entry.value(wanted) * slopes[entry.feature];
        }
        let rho = match norm {
            Norm::L2 => length(u),
            Norm::Max => u.iter().fold(Lanes::ZERO, |sum, q| sum + q.abs()),
        };
        for q in u {
            *q = if norm == Norm::L2 { *q / rho.at_least(1e-18) } else { q.sign() };
        }
        rho
    }

    /// Adds the gradient of a loss that depends on the margin, and on its tangent ρ along A·u for the planned ε.
    pub fn learn_with_tangent(
        &mut self,
        weights: &[f32],
        u: &[Lanes],
        slope_at_margin: Lanes,
        slope_at_rho: Lanes,
    ) {
        let wanted = &self.columns[self.regime.architecture.inputs()..];
        let tangent = self.kernel.tangent();
        tangent.fill(Lanes::ZERO);
        for entry in &self.entries {
            tangent[entry.feature] += entry.value(wanted) * u[entry.axis];
        }
        let (features, extras) = tangent.split_at_mut(u.len());
        for (extra, slopes) in extras.iter_mut().zip(&self.extra_slopes) {
            for (&feature, &slope) in features.iter().zip(slopes) {
                *extra += feature * slope;
            }
        }
        self.kernel.learn_with_tangent(weights, &self.factors, slope_at_margin, slope_at_rho);
    }
}

fn own_features(regime: &Regime, inputs: &[Lanes], lane: usize) -> [f64; 2] {
    let own = |i: usize| regime.scaling.restore(i, f64::from(inputs[i].values()[lane]));
    [own(0), own(1.min(regime.architecture.features - 1))]
}

pub fn length(u: &[Lanes]) -> Lanes {
    u.iter().fold(Lanes::ZERO, |sum, &u| sum + u * u).sqrt()
}

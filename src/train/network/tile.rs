//! Sixteen points in the kernel, and the ways to move about in their neighbourhoods.

use super::plan::Plan;
use super::store::Rows;
use crate::math::lanes::{LANES, Lanes, copy};
use crate::model::kernel::Kernel;
use crate::model::{Head, Norm};

/// A non-zero entry of A, for the scaled features and the planned ε. It is `mean ± half_gap`, by class.
struct Entry {
    feature: usize,
    axis: usize,
    mean: f32,
    half_gap: f32,
}

impl Entry {
    #[inline(always)]
    fn value(&self, sign: Lanes) -> Lanes {
        sign * self.half_gap + self.mean
    }
}

pub struct Tile<'a> {
    plan: &'a Plan,
    pub kernel: Kernel,
    /// The scaled inputs, what each output should be, and the weight in the loss.
    columns: Vec<Lanes>,
    entries: Vec<Entry>,
    /// How each scaled extra input changes with scaled x1 and x2, where the points now are.
    extra_slopes: Vec<[Lanes; 2]>,
}

impl<'a> Tile<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let architecture = &plan.architecture;
        let mut entries = Vec::new();
        if let Some(separation) = plan.separation() {
            for (feature, spread) in plan.scaling.spreads[..architecture.features].iter().enumerate() {
                for axis in 0..architecture.features {
                    let [a, b] = [0, 1]
                        .map(|i| separation.shapes.axes[i].row(feature)[axis] * separation.epsilon / spread);
                    if a != 0.0 || b != 0.0 {
                        entries.push(Entry {
                            feature,
                            axis,
                            mean: (0.5 * (a + b)) as f32,
                            half_gap: (0.5 * (a - b)) as f32,
                        });
                    }
                }
            }
        }
        Self {
            plan,
            kernel: Kernel::new(architecture),
            columns: vec![Lanes::ZERO; architecture.inputs() + architecture.output_layer().neurons + 1],
            entries,
            extra_slopes: vec![[Lanes::ZERO; 2]; architecture.extras.len()],
        }
    }

    /// Puts the kernel at the points themselves.
    pub fn load(&mut self, rows: Rows) {
        self.plan.examples.read(rows, &mut self.columns);
        copy(self.kernel.inputs(), &self.columns);
    }

    /// Adds the gradient of the head's loss to the kernel.
    #[inline(always)]
    pub fn learn(&mut self, weights: &[f32], head: Head) {
        self.kernel.forward(weights);
        let wanted = &self.columns[self.plan.architecture.inputs()..];
        self.kernel.backward_from_loss(weights, head, wanted, self.weight());
        self.kernel.accumulate();
    }

    /// With two classes: the margin s·y from y, or a derivative with respect to y from one with respect to s·y.
    #[inline(always)]
    pub fn signed(&self, value: Lanes) -> Lanes {
        value * self.sign()
    }

    /// s, which is what the head wants y to be.
    #[inline(always)]
    fn sign(&self) -> Lanes {
        self.columns[self.columns.len() - 2]
    }

    /// Zero for lanes without a point.
    #[inline(always)]
    pub fn weight(&self) -> Lanes {
        self.columns[self.columns.len() - 1]
    }

    /// Puts the kernel at x + ε·A·u, where ε is `size` times the planned one.
    pub fn place(&mut self, u: &[Lanes], size: f32) {
        let sign = self.sign();
        let features = u.len();
        let inputs = self.kernel.inputs();
        copy(&mut inputs[..features], &self.columns);
        for entry in &self.entries {
            inputs[entry.feature] += entry.value(sign) * u[entry.axis] * size;
        }
        let scaling = &self.plan.scaling;
        for (e, extra) in self.plan.architecture.extras.iter().enumerate() {
            for lane in 0..LANES {
                let own = |i: usize| scaling.restore(i, f64::from(inputs[i].values()[lane]));
                let x = [own(0), own(1.min(features - 1))];
                inputs[features + e].values_mut()[lane] = scaling.scale(features + e, extra.value(&x)) as f32;
                for (i, slope) in extra.slopes(&x).into_iter().enumerate() {
                    let scaled = slope * scaling.spreads[i] / scaling.spreads[features + e];
                    self.extra_slopes[e][i].values_mut()[lane] = scaled as f32;
                }
            }
        }
    }

    /// Sets `u` to the direction in which y rises fastest, and returns ρ for the planned ε.
    /// Leaves the derivatives of y in the kernel.
    pub fn steepest(&mut self, weights: &[f32], norm: Norm, u: &mut [Lanes]) -> Lanes {
        let sign = self.sign();
        self.kernel.backward(weights, Lanes::ONE);
        let (slopes, through_extras) = self.kernel.input_slopes(weights).split_at_mut(u.len());
        for (&through, extra_slopes) in through_extras.iter().zip(&self.extra_slopes) {
            for (slope, &extra_slope) in slopes.iter_mut().zip(extra_slopes) {
                *slope += through * extra_slope;
            }
        }
        u.fill(Lanes::ZERO);
        for entry in &self.entries {
            u[entry.axis] += entry.value(sign) * slopes[entry.feature];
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

    /// Points the kernel's tangent along A·u, for the planned ε.
    pub fn aim(&mut self, u: &[Lanes]) {
        let sign = self.sign();
        let tangent = self.kernel.tangent();
        tangent.fill(Lanes::ZERO);
        for entry in &self.entries {
            tangent[entry.feature] += entry.value(sign) * u[entry.axis];
        }
        let (features, extras) = tangent.split_at_mut(u.len());
        for (extra, slopes) in extras.iter_mut().zip(&self.extra_slopes) {
            for (&feature, &slope) in features.iter().zip(slopes) {
                *extra += feature * slope;
            }
        }
    }
}

pub fn length(u: &[Lanes]) -> Lanes {
    u.iter().fold(Lanes::ZERO, |sum, &u| sum + u * u).sqrt()
}

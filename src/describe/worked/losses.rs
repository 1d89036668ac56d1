//! How a network's loss at one point is written, and its derivative with respect to a score.

use super::line::Printed;
use crate::describe::Describer;
use crate::experiment::ChainRule;
use crate::math::sigmoid;
use crate::model::{Activation, Head, Loss, Term};
use crate::train::network::Technique;
use crate::words::subscript;

/// Without neighbourhoods.
pub(super) fn loss_formula(head: &Head) -> &'static str {
    match head {
        Head::Softmax { .. } => "−Σ t·ln o",
        Head::Sigmoids { outputs: 2.., .. } => "½Σ(t − o)²",
        Head::Sigmoid { loss: Loss::Squared } | Head::Sigmoids { .. } => "½(t − o)²",
        Head::Custom { .. } => "L(t, z, o)",
        Head::Sigmoid { loss: Loss::CrossEntropy } => "−t·ln o − (1 − t)·ln(1 − o)",
        Head::Sign { loss: Loss::CrossEntropy } => "−ln σ(t·y)",
        Head::Sign { loss: Loss::Squared } | Head::Value | Head::Threshold => "½(t − y)²",
    }
}

/// f′(z) in terms of the neuron's output a.
pub(super) fn slope_formula(activation: Activation) -> &'static str {
    match activation {
        Activation::Tanh => "1 − a²",
        Activation::Sigmoid => "a·(1 − a)",
        Activation::Relu => "1 (z > 0); 0 (z ≤ 0)",
        Activation::Softsign => "(1 − |a|)²",
        Activation::Identity => "1",
    }
}

fn own_class(worked: &ChainRule) -> usize {
    worked.terms.iter().position(|term| term.target == 1.0).unwrap_or(0)
}

/// With neighbourhoods, at the point itself.
pub(super) fn margin_loss_formula(technique: Technique, worked: &ChainRule) -> String {
    let own = subscript("y", own_class(worked));
    let others = format!("(j ≠ {})", own_class(worked));
    match (technique, worked.terms.len()) {
        (Technique::Intervals, 1) => "−ln σ(t·y − δ)".into(),
        (_, 1) => "max(0; δ − t·y)²".into(),
        (Technique::Intervals, _) => format!("ln(1 + Σ{others} exp(δ − {own} + yⱼ))"),
        (Technique::Tangents, _) => format!("Σ{others} max(0; δ − {own} + yⱼ)²"),
        (Technique::Adversary, _) => format!("max(0; δ − {own} + max{others} yⱼ)²"),
    }
}

impl Describer<'_> {
    /// ∂L/∂y for one output: the formula, its numbers, and `slope`, which is its result.
    pub(super) fn slope_line(&self, head: &Head, worked: &ChainRule, output: usize, slope: f64) -> String {
        let Term { z: y, target: t, output: o, .. } = worked.terms[output];
        let rule = match head {
            Head::Sign { loss: Loss::CrossEntropy } => {
                let line = self.working(slope, 1.0, &|n| -t * sigmoid(-t * n(y)));
                return format!(
                    "−t·σ(−t·y) = {}·σ({}) = {}",
                    line.number(-t),
                    line.product(&[-t, y]),
                    line.result
                );
            }
            Head::Sigmoid { loss: Loss::Squared } | Head::Sigmoids { .. } => {
                let line = self.working(slope, 0.0, &|n| (n(o) - t) * n(o) * (1.0 - n(o)));
                let (first, factor) = (line.number(o), line.factor(o));
                return format!(
                    "(o − t)·o·(1 − o) = ({first} − {})·{factor}·(1 − {factor}) = {}",
                    line.number(t),
                    line.result
                );
            }
            Head::Softmax { .. } | Head::Sigmoid { .. } => {
                format!("{} − {}", self.of_output("o", output), self.of_output("t", output))
            }
            Head::Sign { .. } | Head::Value | Head::Threshold | Head::Custom { .. } => "y − t".into(),
        };
        let line = self.working(slope, t.abs().max(o.abs()), &|n| n(o) - n(t));
        format!("{rule} = {} − {} = {}", line.number(o), line.factor(t), line.result)
    }

    /// The same with neighbourhoods.
    pub(super) fn margin_slope_line(
        &self,
        technique: Technique,
        worked: &ChainRule,
        output: usize,
        slope: f64,
    ) -> String {
        let is_log_loss = technique == Technique::Intervals;
        let delta = worked.delta.unwrap_or(0.0);
        let Term { z: y, target: t, .. } = worked.terms[output];
        if self.has_many_classes() {
            return self.rival_slope_line(is_log_loss, worked, output, slope);
        }
        if is_log_loss {
            let line = self.working(slope, 1.0, &|n| -t * sigmoid(n(delta) - t * n(y)));
            return format!(
                "−t·σ(δ − t·y) = {}·σ({} − {}) = {}",
                line.number(-t),
                line.number(delta),
                line.product(&[t, y]),
                line.result
            );
        }
        let line = self.working(slope, delta, &|n| -2.0 * t * (n(delta) - t * n(y)).max(0.0));
        format!(
            "−2t·max(0; δ − t·y) = −2·{}·max(0; {} − {}) = {}",
            line.factor(t),
            line.number(delta),
            line.product(&[t, y]),
            line.result
        )
    }

    fn rival_slope_line(&self, is_log_loss: bool, worked: &ChainRule, output: usize, slope: f64) -> String {
        let own = own_class(worked);
        if output == own {
            let mut others = worked.backward.d[worked.backward.d.len() - 1].clone();
            others.remove(own);
            let line = self.working(slope, 0.0, &|n| -others.iter().map(|&other| n(other)).sum::<f64>());
            let numbers: Vec<String> = others.iter().map(|&other| line.number(other)).collect();
            return format!("−Σ ∂L/∂yⱼ = −({}) = {}", numbers.join(" + "), line.result);
        }
        if !is_log_loss && slope == 0.0 {
            return "0".into();
        }
        let (delta, own_score, y) =
            (worked.delta.unwrap_or(0.0), worked.terms[own].z, worked.terms[output].z);
        let shortfall = |n: Printed| n(delta) - n(own_score) + n(y);
        let line = self.working(slope, 0.0, &|n| {
            if is_log_loss { libm::exp(shortfall(n) - n(worked.loss)) } else { 2.0 * shortfall(n) }
        });
        let letters = format!("δ − {} + {}", subscript("y", own), subscript("y", output));
        let numbers = format!("{} − {} + {}", line.number(delta), line.factor(own_score), line.factor(y));
        match is_log_loss {
            true => format!(
                "exp({letters} − L) = exp({numbers} − {}) = {}",
                line.factor(worked.loss),
                line.result
            ),
            false => format!("2·({letters}) = 2·({numbers}) = {}", line.result),
        }
    }
}

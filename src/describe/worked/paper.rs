//! The paper's method for one point of two classes: y, ρ, ε·ρ, H, and the update of one weight.

use super::line::product_of;
use super::{Block, Line, text};
use crate::describe::{Describer, WeightPlace};
use crate::experiment::PaperStep;
use crate::model::Norm;
use crate::train::{Run, Snapshot};
use crate::words::{say, subscript};

const MOST_LISTED: usize = 8;

impl Describer<'_> {
    pub(super) fn paper_blocks(
        &self,
        run: &Run,
        shown: &Snapshot,
        worked: &PaperStep,
        chosen: WeightPlace,
    ) -> Vec<Block> {
        let &PaperStep { s, y, rho, epsilon, delta, shortfall, .. } = worked;
        let name = self.weight_name(chosen);
        let radius = self.working(epsilon * rho, 0.0, &|n| n(epsilon) * n(rho));
        let loss = self.working(shortfall * shortfall, 0.0, &|n| {
            let own = (n(delta) - s * n(y) + n(epsilon * rho)).max(0.0);
            own * own
        });
        let inside =
            format!("{} − {} + {}", loss.number(delta), loss.product(&[s, y]), loss.number(epsilon * rho));
        let between = self.between_arguments();
        let mut lines = self.steepness_lines(run, shown, worked);
        lines.push(text(format!("ε·ρ = {} = {}", radius.product(&[epsilon, rho]), radius.result)));
        lines.push(text(format!(
            "H = max(0{between} δ − s·y + ε·ρ)² = max(0{between} {inside})² = {}",
            loss.result
        )));
        let mut blocks = vec![Block::lines(self.say("paper.steepness"), lines)];

        let Some(update) = &worked.update else {
            blocks.push(Block::note(self.say("paper.notPlain")));
            return blocks;
        };
        let (dy, d_rho) = (update.y_slope, update.rho_slope);
        let slope =
            self.working(update.own, 0.0, &|n| 2.0 * n(shortfall) * (n(epsilon) * n(d_rho) - s * n(dy)));
        let numbers = format!(
            "2·{}·({} − {})",
            slope.factor(shortfall),
            slope.product(&[epsilon, d_rho]),
            slope.product(&[s, dy])
        );
        let lines = [
            format!("∂y/∂{name} = {}", self.written(dy)),
            format!("∂ρ/∂{name} = {}", self.written(d_rho)),
            format!("∂H/∂{name} = 2·√H·(ε·∂ρ/∂w − s·∂y/∂w) = {numbers} = {}", slope.result),
        ];
        blocks.push(Block::lines(say!(self.words, "paper.slope", name = &*name), lines.map(text)));

        let listed = update.shares.iter().take(MOST_LISTED).map(|&share| vec![share]).collect();
        let sum = self.sum_over_points(listed, update.sum, update.shares.len(), 0);
        let mut lines = vec![sum.named(&format!("Σ ∂H/∂{name}"))];
        let gradient = update.sum / update.divisor as f64;
        if update.divisor > 1 {
            let mean = self.working(gradient, 0.0, &|n| n(update.sum) / update.divisor as f64);
            lines.push(text(format!("{} / {} = {}", mean.number(update.sum), update.divisor, mean.result)));
        }
        lines.push(self.step_against(&name, update.weight, shown.learning_rate, gradient, update.next));
        blocks.push(Block::lines(self.say("paper.update"), lines));
        blocks
    }

    /// From y back to each input, and from those slopes to ρ.
    fn steepness_lines(&self, run: &Run, shown: &Snapshot, worked: &PaperStep) -> Vec<Line> {
        let network = &shown.scaled;
        let layers = &network.architecture.layers;
        let through = |layer: usize, source: usize, factor: Option<f64>| -> Vec<Vec<f64>> {
            let term = |neuron: usize| {
                let later = (layer + 1 < layers.len()).then(|| worked.backward.d[layer][neuron]);
                let weight = network.weights[layers[layer].row(neuron).start + source];
                [later, Some(weight), factor].into_iter().flatten().collect()
            };
            (0..layers[layer].neurons).map(term).collect()
        };
        let line = |name: String, terms: Vec<Vec<f64>>| {
            let total: f64 = terms.iter().map(|factors| product_of(factors, &|value| value)).sum();
            if terms.concat().len() == 1 {
                return text(format!("∂y/∂{name} = {}", self.written(total)));
            }
            self.worked_sum(&terms, total, &|_| None).named(&format!("∂y/∂{name}"))
        };
        let mut lines = Vec::new();
        if layers.iter().all(|layer| layer.inputs <= MOST_LISTED) {
            for layer in (1..layers.len()).rev() {
                lines.extend(worked.forward.a[layer].iter().enumerate().map(|(neuron, &a)| {
                    let slope = network.architecture.activation.slope(a);
                    line(self.sum_name(layer - 1, neuron), through(layer, neuron, Some(slope)))
                }));
            }
            lines.extend(
                (0..layers[0].inputs).map(|input| line(subscript("x", input + 1), through(0, input, None))),
            );
        }
        let q = &worked.q;
        let is_ball = run.separation().is_some_and(|goal| goal.shapes.norm == Norm::L2);
        let norm = if is_ball { Norm::L2 } else { Norm::Max };
        let own =
            self.working(worked.rho, 0.0, &|n| norm.dual(&q.iter().map(|&part| n(part)).collect::<Vec<_>>()));
        let part = |&part: &f64| {
            if is_ball { format!("{}²", own.factor(part)) } else { format!("|{}|", own.number(part)) }
        };
        let sum = crate::words::first_of(MOST_LISTED, q.iter().map(part)).join(" + ");
        lines.push(text(format!("ρ = {} = {}", if is_ball { format!("√({sum})") } else { sum }, own.result)));
        lines
    }
}

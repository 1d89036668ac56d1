//! One weight of a network: a point forward, the chain rule backward, the sum over the points, and the update.

use super::line::{plus, product_of, sum_of, weighted};
use super::losses::{loss_formula, margin_loss_formula, slope_formula};
use super::{Block, Highlight, Line, Piece, leading_to, text};
use crate::describe::names::source_name;
use crate::describe::{Describer, WeightPlace, paragraph};
use crate::experiment::PaperStep;
use crate::experiment::{ChainRule, WeightUpdate};
use crate::model::Head;
use crate::train::{Run, Snapshot};
use crate::words::say;

/// With more hidden neurons than this, only the chosen one is worked out.
const MOST_HIDDEN: usize = 4;

fn edge(layer: usize, neuron: usize, input: usize) -> Highlight {
    Highlight { point: None, weight: Some(WeightPlace { layer, neuron, input }) }
}

/// Each as its layer and its place there.
fn hidden_neurons(worked: &ChainRule) -> Vec<(usize, usize)> {
    let hidden = worked.weights[..worked.weights.len() - 1].iter().enumerate();
    hidden.flat_map(|(layer, neurons)| (0..neurons.len()).map(move |neuron| (layer, neuron))).collect()
}

impl Describer<'_> {
    pub(super) fn chain_rule(&self, run: &Run, shown: &Snapshot, chosen: WeightPlace) -> Option<Vec<Block>> {
        let row = self.picked_row().unwrap_or(0);
        let worked = ChainRule::new(run, shown, row)?;
        let mut blocks = Vec::from_iter(self.scaling(&run.setup, row));
        let position =
            shown.scaled.architecture.layers[chosen.layer].positions(chosen.neuron).nth(chosen.input)?;
        let paper = PaperStep::new(run, shown, row, position);
        let mut lines = self.forward_lines(run, shown, &worked, chosen);
        // The paper's H takes the place of the last line, the loss of the point alone.
        lines.truncate(lines.len() - usize::from(paper.is_some()));
        blocks.push(Block::Lines {
            before: Some(say!(self.words, "chain.forward", number = row + 1)),
            lines,
            after: self.shift_note(worked.forward.scores()),
        });
        if let Some(paper) = paper {
            return Some([blocks, self.paper_blocks(run, shown, &paper, chosen)].concat());
        }
        let before = say!(self.words, "chain.backward", name = self.weight_name(chosen));
        blocks.push(Block::lines(before, self.backward_lines(run, &worked, chosen)));
        match run.separation() {
            Some(_) => blocks.push(Block::note(self.say("chain.aboutNeighbourhoods"))),
            None => blocks.extend(self.sum_and_update(run, shown, chosen)?),
        }
        let symbols =
            say!(self.words, "chain.symbols", slope = slope_formula(shown.scaled.architecture.activation));
        blocks.push(Block::note(format!("{symbols} {}", self.say("arithmetic.rounded"))));
        Some(blocks)
    }

    fn forward_lines(
        &self,
        run: &Run,
        shown: &Snapshot,
        worked: &ChainRule,
        chosen: WeightPlace,
    ) -> Vec<Line> {
        let ChainRule { weights, forward, terms, .. } = worked;
        let activation = shown.scaled.architecture.activation;
        let sum = |layer: usize, neuron: usize| {
            let products = weighted(&weights[layer][neuron], &forward.a[layer]);
            let lights = |input: usize| (input > 0).then(|| edge(layer, neuron, input));
            self.worked_sum(&products, forward.z[layer][neuron], &lights).named(&self.sum_name(layer, neuron))
        };
        let activated = |layer: usize, neuron: usize| {
            let z = forward.z[layer][neuron];
            let line = self.working(forward.a[layer + 1][neuron], 0.0, &|n| activation.value(n(z)));
            let function = self.words.name("activation", &activation);
            text(format!(
                "{} = {function}({}) = {}",
                source_name(layer + 1, neuron + 1),
                line.number(z),
                line.result
            ))
        };

        let mut hidden = hidden_neurons(worked);
        if hidden.len() > MOST_HIDDEN {
            hidden.retain(|&place| place == (chosen.layer, chosen.neuron));
        }
        let mut lines: Vec<Line> = hidden
            .into_iter()
            .flat_map(|(layer, neuron)| [sum(layer, neuron), activated(layer, neuron)])
            .collect();
        lines.extend((0..terms.len()).map(|neuron| sum(weights.len() - 1, neuron)));
        match run.setup.spec.head {
            Head::Softmax { .. } => lines.extend(
                terms
                    .iter()
                    .enumerate()
                    .map(|(class, term)| self.softmax_line(forward.scores(), class, term.output)),
            ),
            Head::Sigmoid { .. } | Head::Sigmoids { .. } => {
                lines.extend(terms.iter().enumerate().map(|(output, term)| {
                    text(format!(
                        "{} = {}",
                        self.of_output("o", output),
                        self.worked_sigmoid(term.z, term.output)
                    ))
                }))
            }
            _ => {}
        }
        let loss = run.separation().map_or(loss_formula(&run.setup.spec.head).into(), |goal| {
            margin_loss_formula(goal.technique, worked)
        });
        lines.push(text(format!("L = {loss} = {}", self.written(worked.loss))));
        lines
    }

    fn slope_name(&self, layer: usize, neuron: usize) -> String {
        format!("∂L/∂{}", self.sum_name(layer, neuron))
    }

    fn backward_lines(&self, run: &Run, worked: &ChainRule, chosen: WeightPlace) -> Vec<Line> {
        let WeightPlace { layer, neuron, input } = chosen;
        let (d, last) = (&worked.backward.d, worked.weights.len() - 1);
        let at_output = |(output, &slope): (usize, &f64)| {
            let line = match run.separation() {
                Some(goal) => self.margin_slope_line(goal.technique, worked, output, slope),
                None => self.slope_line(&run.setup.spec.head, worked, output, slope),
            };
            text(format!("{} = {line}", self.slope_name(last, output)))
        };
        let outputs = d[last].iter().enumerate().filter(|&(output, _)| layer < last || output == neuron);
        let mut lines: Vec<Line> = outputs.map(at_output).collect();

        let mut between: Vec<_> =
            hidden_neurons(worked).into_iter().filter(|&(later, _)| later > layer).rev().collect();
        if between.len() > MOST_HIDDEN {
            between.clear();
        }
        between.extend((layer < last).then_some((layer, neuron)));
        lines.extend(between.into_iter().map(|(layer, neuron)| self.step_back(worked, layer, neuron)));

        let factors =
            [d[layer][neuron], input.checked_sub(1).map_or(1.0, |source| worked.forward.a[layer][source])];
        let line = self.working(worked.gradient[layer][neuron][input], 0.0, &|n| product_of(&factors, n));
        let term = line.product(&factors);
        let product = if input > 0 {
            Piece::Term { term, lights: edge(layer, neuron, input) }
        } else {
            Piece::Text(term)
        };
        let start = format!(
            "∂L/∂{} = {}·{} = ",
            self.weight_name(chosen),
            self.slope_name(layer, neuron),
            source_name(layer, input)
        );
        lines.push(leading_to(start, vec![product], line.result));
        lines
    }

    /// ∂L/∂z of a hidden neuron, from those of the layer after it.
    fn step_back(&self, worked: &ChainRule, layer: usize, neuron: usize) -> Line {
        let (d, slope) = (&worked.backward.d, worked.slopes[layer][neuron]);
        let products: Vec<Vec<f64>> = worked.weights[layer + 1]
            .iter()
            .zip(&d[layer + 1])
            .map(|(own, &d)| vec![own[neuron + 1], d])
            .collect();
        let line = self.working(d[layer][neuron], 0.0, &|n| n(slope) * sum_of(&products, n));
        let term = |(next, factors): (usize, &Vec<f64>)| Piece::Term {
            term: line.product(factors),
            lights: edge(layer + 1, next, neuron + 1),
        };
        let after = match products.len() {
            1 => format!(
                "{}·{}",
                self.weight_name(WeightPlace { layer: layer + 1, neuron: 0, input: neuron + 1 }),
                self.slope_name(layer + 1, 0)
            ),
            _ => format!("Σ w·∂L/∂{}", if self.is_output(layer + 1) { "y" } else { "z" }),
        };
        [
            text(format!("{} = f′·{after} = {}·[", self.slope_name(layer, neuron), line.factor(slope))),
            plus(products.iter().enumerate().map(term)),
            text(format!("] = {}", line.result)),
        ]
        .concat()
    }

    fn sum_and_update(&self, run: &Run, shown: &Snapshot, chosen: WeightPlace) -> Option<Vec<Block>> {
        let (weight, name) = (self.weight_at(chosen)?, self.weight_name(chosen));
        let Some(WeightUpdate { shares, count, sum, divisor, gradient, next }) =
            WeightUpdate::new(run, shown, weight.position)
        else {
            return Some(vec![Block::note(self.say("chain.tooMany"))]);
        };
        let is_weighted = run.setup.spec.class_weights;
        let terms = shares
            .iter()
            .map(|&[slope, class_weight]| if is_weighted { vec![class_weight, slope] } else { vec![slope] });
        let added = self.sum_over_points(terms.collect(), sum, count, 0);
        let total = if is_weighted { "Σ c·∂L/∂w" } else { "Σ ∂L/∂w" };
        let lines = if divisor > 1 {
            let mean = self.working(gradient, 0.0, &|n| n(sum) / divisor as f64);
            vec![
                added.named(total),
                leading_to(format!("∂E/∂{name} = {} / {divisor}", mean.number(sum)), vec![], mean.result),
            ]
        } else {
            vec![leading_to(format!("∂E/∂{name} = {total} = "), added.terms, added.result)]
        };
        let about = paragraph([
            Some(self.say(if divisor > 1 { "chain.mean" } else { "chain.sum" })),
            (count > shares.len()).then(|| say!(self.words, "arithmetic.rest", count = count - shares.len())),
            self.say_if(is_weighted, "arithmetic.classWeight"),
        ]);
        let update = next.map_or_else(
            || Block::NotPlain { text: self.say("chain.notPlain") },
            |next| {
                let (old, rate) = (weight.scaled, shown.learning_rate);
                let line = self.working(next, old.abs().max((rate * gradient).abs()), &|n| {
                    n(old) - n(rate) * n(gradient)
                });
                let start = format!("{name} ← {} − {}", line.number(old), line.product(&[rate, gradient]));
                Block::lines(self.say("chain.update"), [leading_to(start, vec![], line.result)])
            },
        );
        Some(vec![Block::lines(about, lines), update])
    }
}

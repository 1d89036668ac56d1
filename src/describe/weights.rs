//! Weights and neurons by name, for the diagrams in which they are pointed at and typed.

use super::names::source_name;
use super::{Describer, WeightPlace};
use crate::experiment::{Flow, Weight};
use crate::math::round_as_at_school;
use crate::scene::Part;
use schemars::JsonSchema;
use serde::Serialize;

/// A diagram with a field for each weight has a row for each in its largest layer.
const MOST_ROWS: usize = 16;

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct NamedWeight {
    pub place: WeightPlace,
    /// Where the state and `startWeights` list it.
    pub position: usize,
    pub name: String,
    /// As training sees it, with the digits that fit in a field.
    pub value: f64,
    pub is_start: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Wiring {
    /// Column by column, each node's symbol.
    pub nodes: Vec<Vec<String>>,
    pub inputs: Vec<String>,
    pub rows: usize,
    pub weights: Vec<NamedWeight>,
}

/// One weight, and the lists in which another is chosen.
#[derive(Serialize, JsonSchema)]
pub struct WeightChoice {
    pub weight: NamedWeight,
    pub layers: Vec<String>,
    pub neurons: Vec<String>,
    pub inputs: Vec<String>,
}

/// A point's way through a single neuron.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Synapses {
    pub flow: Flow,
    /// For each input: its symbol, its name, and its weight's.
    pub names: Vec<[String; 3]>,
    pub is_right: bool,
}

impl Describer<'_> {
    pub(crate) fn weights(&self) -> Vec<(WeightPlace, Weight)> {
        let all = self.shown().map_or(vec![], |(run, shown)| Weight::all(run, shown));
        all.into_iter()
            .map(|own| (WeightPlace { layer: own.layer, neuron: own.neuron, input: own.input }, own))
            .collect()
    }

    pub(super) fn weight_at(&self, wanted: WeightPlace) -> Option<Weight> {
        self.weights().into_iter().find_map(|(place, weight)| (place == wanted).then_some(weight))
    }

    fn named(&self, place: WeightPlace, &Weight { position, scaled, start, .. }: &Weight) -> NamedWeight {
        let digits = (libm::log10(scaled.abs()).floor() + 5.0).clamp(1.0, 5.0);
        let value = round_as_at_school(scaled, digits as usize);
        NamedWeight { place, position, name: self.weight_name(place), value, is_start: value == start }
    }

    /// `None` for a network that is too large to have a field for each weight.
    pub fn wiring(&self) -> Option<Wiring> {
        let sizes = self.column_sizes();
        let rows =
            sizes.windows(2).map(|pair| (pair[0] + 1) * pair[1]).max().filter(|&rows| rows <= MOST_ROWS)?;
        let node = |column: usize, row: usize| {
            if column + 1 == sizes.len() { self.of_output("o", row) } else { source_name(column, row + 1) }
        };
        Some(Wiring {
            nodes: sizes
                .iter()
                .enumerate()
                .map(|(column, &size)| (0..size).map(|row| node(column, row)).collect())
                .collect(),
            inputs: self.input_names(),
            rows,
            weights: self.weights().iter().map(|(place, weight)| self.named(*place, weight)).collect(),
        })
    }

    /// The nearest place, if the network has shrunk since the `wanted` one was chosen.
    pub(super) fn nearest_place(&self, wanted: WeightPlace) -> WeightPlace {
        let sizes = self.column_sizes();
        let layer = wanted.layer.min(sizes.len() - 2);
        WeightPlace {
            layer,
            neuron: wanted.neuron.min(sizes[layer + 1] - 1),
            input: wanted.input.min(sizes[layer]),
        }
    }

    pub fn weight_choice(&self, wanted: WeightPlace) -> Option<WeightChoice> {
        let place @ WeightPlace { layer, .. } = self.nearest_place(wanted);
        let sizes = self.column_sizes();
        let layer_name = |layer: usize| match self.is_output(layer) {
            true => format!("{}: {}", layer + 1, self.say("table.output")),
            false => (layer + 1).to_string(),
        };
        let numbers = (1..=sizes[layer + 1]).map(|number| number.to_string());
        let sources = (1..=sizes[layer]).map(|input| source_name(layer, input));
        Some(WeightChoice {
            weight: self.named(place, &self.weight_at(place)?),
            layers: (0..sizes.len() - 1).map(layer_name).collect(),
            neurons: if self.is_output(layer) && self.has_many_classes() {
                self.class_names()
            } else {
                numbers.collect()
            },
            inputs: [
                vec![self.say("export.bias")],
                if layer == 0 { self.input_names() } else { sources.collect() },
            ]
            .concat(),
        })
    }

    /// The name of a neuron, or a weight with its value. `None` if the picked network has no such part.
    pub fn part_name(&self, part: Part) -> Option<String> {
        let sizes = self.column_sizes();
        match part {
            _ if !self.is_network() => None,
            Part::Neuron { column, row } if row >= *sizes.get(column)? => None,
            Part::Neuron { column: 0, row } => Some(self.input_names().swap_remove(row)),
            Part::Neuron { column, row } => Some(self.neuron_name(column - 1, row)),
            Part::Weight { layer, neuron, input } => {
                let place = WeightPlace { layer, neuron, input };
                let bias = if input == 0 { format!(" ({})", self.say("export.bias")) } else { String::new() };
                Some(format!(
                    "{}{bias} = {}",
                    self.weight_name(place),
                    self.words.short(self.weight_at(place)?.scaled)
                ))
            }
        }
    }

    /// Where a key leads in the diagram: so many neurons `right` and `up`, or `along` the weights of one.
    pub fn part_after(&self, part: Option<Part>, [right, up, along]: [isize; 3]) -> Option<Part> {
        let sizes = self.column_sizes();
        let (column, row, input) = match part.filter(|&part| self.part_name(part).is_some()) {
            None => return Some(Part::Neuron { column: 1, row: 0 }),
            Some(Part::Neuron { column, row }) => (column, row, None),
            Some(Part::Weight { layer, neuron, input }) => (layer + 1, neuron, Some(input)),
        };
        if along == 0 {
            let column = column.saturating_add_signed(right).min(sizes.len() - 1);
            return Some(Part::Neuron { column, row: row.saturating_add_signed(-up).min(sizes[column] - 1) });
        }
        let layer = column.checked_sub(1)?;
        let input =
            input.map_or(0, |input| (input as isize + along).rem_euclid(sizes[layer] as isize + 1) as usize);
        Some(Part::Weight { layer, neuron: row, input })
    }

    /// Of a small network on one feature, as training sees them: each one's position, name and value.
    pub fn weights_to_slide(&self) -> Vec<(usize, String, f64)> {
        const MOST: usize = 25;
        let all = Some(self.weights())
            .filter(|all| all.len() <= MOST && self.data().features() == 1 && self.is_network());
        all.into_iter()
            .flatten()
            .map(|(place, own)| (own.position, self.weight_name(place), own.scaled))
            .collect()
    }

    /// For the picked point, or else the first.
    pub fn synapses(&self) -> Option<Synapses> {
        let (run, shown) = self.shown()?;
        let row = self.picked_row().unwrap_or(0);
        let flow = Flow::new(run, shown, row)?;
        let inputs = [self.say("export.bias")].into_iter().chain(self.input_names());
        let names = inputs.zip(self.output_weight_names()).enumerate();
        Some(Synapses {
            flow,
            names: names.map(|(input, (name, weight))| [self.input_symbol(input), name, weight]).collect(),
            is_right: !shown.is_wrong(self.data(), row),
        })
    }
}

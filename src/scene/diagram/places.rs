//! Where each part of the network diagram lies, and which one is pointed at.

use crate::geometry::{Point, Rect, point};
use crate::model::network::{Architecture, Network};
use crate::scene::{Scene, Subject};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// In pixels: the most that the names of the inputs may take, and a neuron's map.
const ROOM_FOR_NAMES: f64 = 116.0;
const LARGEST_SIDE: f64 = 56.0;
/// How many pixels from an edge or a bias still count as pointing at it.
const NEAR: f64 = 9.0;
/// Of more edges than this, only the strongest are drawn.
const MOST_EDGES: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "is", rename_all = "lowercase")]
pub enum Part {
    /// Column 0 holds the inputs.
    Neuron { column: usize, row: usize },
    /// Layers and neurons count from 0. Inputs count from 1, and the bias has 0.
    Weight { layer: usize, neuron: usize, input: usize },
}

pub struct Places {
    /// How many neurons each column has.
    pub sizes: Vec<usize>,
    pub names: Vec<String>,
    /// From the middle of the first column to the middle of the last.
    area: Rect,
}

/// The pixels to the left of the first column's middle, and to the right of the last one's. Between those the columns
/// are evenly spaced, so that a page can put a control over each.
pub fn margins_of_diagram(inputs: &[String], outputs: usize) -> [f64; 2] {
    let widest = inputs.iter().fold(0.0, |widest, name| Scene::text_width(name).max(widest));
    let room_for_classes = if outputs > 1 { 22.0 } else { 4.0 };
    [widest.min(ROOM_FOR_NAMES) + 10.0, room_for_classes].map(|room| room + 0.5 * LARGEST_SIDE)
}

impl Places {
    /// The labels are the names of the inputs.
    pub fn new(scene: &Scene, subject: Subject, Architecture { layers, .. }: &Architecture) -> Self {
        let sizes: Vec<usize> =
            [layers[0].inputs].into_iter().chain(layers.iter().map(|layer| layer.neurons)).collect();
        let names: Vec<String> =
            (0..sizes[0]).map(|i| Scene::shortened(subject.label(i), ROOM_FOR_NAMES)).collect();
        let [left, right] = margins_of_diagram(&names, sizes[layers.len()]);
        Self { sizes, names, area: Rect::new((left, scene.width - right), (0.0, scene.height)) }
    }

    fn side(&self, column: usize) -> f64 {
        let by_height = self.area.height() / self.sizes[column] as f64 - 4.0;
        by_height.min(0.5 * self.area.width() / (self.sizes.len() - 1) as f64).clamp(6.0, LARGEST_SIDE)
    }

    pub fn cell(&self, column: usize, row: usize) -> Rect {
        let last = self.sizes.len() - 1;
        let side = self.side(column);
        let pitch = (self.area.height() / self.sizes[column] as f64).min(side + 22.0);
        let centre = point(
            self.area.min.x + self.area.width() * column as f64 / last as f64,
            self.area.centre().y + (row as f64 - 0.5 * (self.sizes[column] - 1) as f64) * pitch,
        );
        Rect::around(centre, 0.5 * side, 0.5 * side)
    }

    /// A bias is a small gauge at the foot of its neuron's left side, under the edges that come in.
    pub fn bias(&self, layer: usize, neuron: usize) -> Rect {
        let cell = self.cell(layer + 1, neuron);
        let half = (0.14 * cell.width()).max(2.5);
        Rect::around(point(cell.min.x - half - 1.5, cell.max.y - half), half, half)
    }

    /// An S-shaped curve from the right of one cell to the left of another.
    pub fn edge(&self, layer: usize, neuron: usize, input: usize) -> Vec<Point> {
        let source = self.cell(layer, input - 1);
        let target = self.cell(layer + 1, neuron);
        let from = point(source.max.x, source.centre().y);
        let to = point(target.min.x, target.centre().y);
        let along = |t: f64| point(from.towards(to, t).x, from.towards(to, t * t * (3.0 - 2.0 * t)).y);
        (0..=14).map(|step| along(f64::from(step) / 14.0)).collect()
    }

    /// Each neuron's column and row.
    pub fn neurons(&self) -> impl Iterator<Item = (usize, usize)> {
        self.sizes.iter().enumerate().flat_map(|(column, &size)| (0..size).map(move |row| (column, row)))
    }

    pub fn has(&self, part: Part) -> bool {
        let size = |column: usize| self.sizes.get(column).copied().unwrap_or(0);
        match part {
            Part::Neuron { column, row } => row < size(column),
            Part::Weight { layer, neuron, input } => neuron < size(layer + 1) && input <= size(layer),
        }
    }

    pub fn part_at(&self, edges: &[Edge], at: Point) -> Option<Part> {
        if let Some((column, row)) = self.neurons().find(|&(column, row)| self.cell(column, row).contains(at))
        {
            return Some(Part::Neuron { column, row });
        }
        let biases = self.neurons().filter(|&(column, _)| column > 0).map(|(column, neuron)| {
            let gauge = self.bias(column - 1, neuron);
            let distance = gauge.centre().distance(at) - 0.5 * gauge.width();
            (Part::Weight { layer: column - 1, neuron, input: 0 }, distance)
        });
        let edges = edges.iter().map(|&Edge { layer, neuron, input, .. }| {
            let curve = self.edge(layer, neuron, input);
            let distances = curve.windows(2).map(|piece| at.distance_to_segment(piece[0], piece[1]));
            (Part::Weight { layer, neuron, input }, distances.fold(f64::INFINITY, f64::min))
        });
        let near = biases.chain(edges).filter(|&(_, distance)| distance < NEAR);
        near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(part, _)| part)
    }
}

pub struct Edge {
    pub layer: usize,
    pub neuron: usize,
    /// Counted from 1.
    pub input: usize,
    pub weight: f64,
}

/// The edges that are drawn, the weakest first.
pub fn edges(network: &Network) -> Vec<Edge> {
    let mut edges = Vec::new();
    for (layer, own) in network.architecture.layers.iter().enumerate() {
        for neuron in 0..own.neurons {
            for (i, &weight) in network.weights[own.row(neuron)].iter().enumerate() {
                edges.push(Edge { layer, neuron, input: i + 1, weight });
            }
        }
    }
    edges.sort_by(|a, b| a.weight.abs().total_cmp(&b.weight.abs()));
    edges.split_off(edges.len().saturating_sub(MOST_EDGES))
}

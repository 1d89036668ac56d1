//! How far each sum of the first layer can move on a neighbourhood: ε·‖Aᵀw‖, which is the same for every point of a
//! class, and so is worked out once for each batch.

use super::goal::Separation;
use super::regime::Regime;
use super::tile::Tile;
use crate::math::lanes::{LANES, Lanes};
use crate::model::Axes;

/// One shape of neighbourhood, for the scaled features and the planned ε.
struct ShapeRadii {
    axes: Axes,
    /// Per neuron: Aᵀw, its dual norm, and the derivative of the loss with respect to the radius.
    along_axes: Vec<Vec<f64>>,
    radii: Vec<f32>,
    d_radii: Vec<Lanes>,
}

pub struct FirstRadii<'a> {
    regime: &'a Regime,
    goal: &'a Separation,
    shapes: Vec<ShapeRadii>,
    /// ε as a multiple of the planned one.
    size: f32,
    /// For the loaded points: which have each shape, each extra input's radius, and each neuron's.
    members: Vec<Lanes>,
    of_extras: Vec<Lanes>,
    of_neurons: Vec<Lanes>,
    /// Per neuron and extra input: the derivative of the loss with respect to |w|.
    d_extra_weights: Vec<Vec<Lanes>>,
}

impl<'a> FirstRadii<'a> {
    pub fn new(regime: &'a Regime, goal: &'a Separation) -> Self {
        let neurons = regime.architecture.layers[0].neurons;
        let of_extras = vec![Lanes::ZERO; regime.architecture.extras.len()];
        let shape = |axes: &Axes| ShapeRadii {
            axes: axes.stretched(|feature| goal.epsilon / regime.scaling.spreads[feature]),
            along_axes: vec![vec![]; neurons],
            radii: vec![0.0; neurons],
            d_radii: vec![Lanes::ZERO; neurons],
        };
        Self {
            regime,
            goal,
            shapes: goal.shapes.axes.iter().map(shape).collect(),
            size: 0.0,
            members: vec![Lanes::ONE; goal.shapes.axes.len()],
            of_neurons: vec![Lanes::ZERO; neurons],
            d_extra_weights: vec![of_extras.clone(); neurons],
            of_extras,
        }
    }

    /// The work of [`Self::prepare`] and [`Self::finish`], in multiplications.
    pub fn cost(&self) -> usize {
        self.shapes.iter().map(|shape| 8 * shape.radii.len() * shape.axes.entries().count()).sum()
    }

    pub fn prepare(&mut self, weights: &[f32], size: f32) {
        let first = self.regime.architecture.layers[0];
        self.size = size;
        for neuron in 0..first.neurons {
            let row: Vec<f64> = weights[first.row(neuron)].iter().map(|&weight| f64::from(weight)).collect();
            for shape in &mut self.shapes {
                shape.along_axes[neuron] = shape.axes.apply_transposed(&row);
                shape.radii[neuron] = size * self.goal.shapes.norm.dual(&shape.along_axes[neuron]) as f32;
            }
        }
    }

    /// Each neuron's radius for the tile's points.
    pub fn of(&mut self, tile: &mut Tile, weights: &[f32]) -> &[Lanes] {
        match (tile.kernel_and_wanted().1, &mut self.members[..]) {
            (_, [_]) => {}
            (&[s], [positive, negative]) => {
                [*positive, *negative] = [s.at_least(0.0), (s * -1.0).at_least(0.0)]
            }
            (wanted, members) => members.copy_from_slice(wanted),
        }
        self.measure_extras(tile);
        let first = self.regime.architecture.layers[0];
        for (neuron, radius) in self.of_neurons.iter_mut().enumerate() {
            *radius = Lanes::ZERO;
            for (shape, &members) in self.shapes.iter().zip(&self.members) {
                *radius += members * shape.radii[neuron];
            }
            for (&of_extra, weight) in
                self.of_extras.iter().zip(&weights[first.row(neuron)][self.regime.architecture.features..])
            {
                *radius += of_extra * weight.abs();
            }
        }
        &self.of_neurons
    }

    /// Takes the derivatives of the loss with respect to those radii.
    pub fn accumulate(&mut self, d_radii: &[Lanes]) {
        for (neuron, &d_radius) in d_radii.iter().enumerate() {
            for (shape, &members) in self.shapes.iter_mut().zip(&self.members) {
                shape.d_radii[neuron] += d_radius * members;
            }
            for (sum, &of_extra) in self.d_extra_weights[neuron].iter_mut().zip(&self.of_extras) {
                *sum += d_radius * of_extra;
            }
        }
    }

    /// Adds what was accumulated to the gradient. The derivative of ‖Aᵀw‖ is A·u, for the steepest u.
    pub fn finish(&mut self, weights: &[f32], gradient: &mut [f32]) {
        let first = self.regime.architecture.layers[0];
        let take_total = |sum: &mut Lanes| std::mem::replace(sum, Lanes::ZERO).total();
        for neuron in 0..first.neurons {
            for shape in &mut self.shapes {
                let d_norm = self.size * take_total(&mut shape.d_radii[neuron]);
                let slopes = shape.axes.apply(&self.goal.shapes.norm.steepest(&shape.along_axes[neuron]));
                for (sum, slope) in gradient[first.row(neuron)].iter_mut().zip(slopes) {
                    *sum += d_norm * slope as f32;
                }
            }
            let extra_weights = first.row(neuron).skip(self.regime.architecture.features);
            for (position, sum) in extra_weights.zip(&mut self.d_extra_weights[neuron]) {
                gradient[position] += take_total(sum) * weights[position].signum();
            }
        }
    }

    fn measure_extras(&mut self, tile: &Tile) {
        let Regime { architecture, scaling, .. } = self.regime;
        for (e, extra) in architecture.extras.iter().enumerate() {
            let epsilon = f64::from(self.size) * self.goal.epsilon;
            let extents = [0, 1.min(architecture.features - 1)].map(|i| epsilon * self.goal.shapes.extent(i));
            for lane in 0..LANES {
                let radius = extra.radius(&tile.own_features(lane), &extents);
                self.of_extras[e].values_mut()[lane] =
                    (radius / scaling.spreads[architecture.features + e]) as f32;
            }
        }
    }
}

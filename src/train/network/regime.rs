//! Everything about a network's training that stays the same from one iteration to the next.

use super::defaults::{safe_rate, seeded_start, usual_iterations};
use super::goal::{Goal, Separation, Technique};
use super::store::TileStore;
use crate::data::Scaling;
use crate::math::lanes::{Lanes, pack};
use crate::model::{Architecture, Norm};
use crate::train::settings::{Optimiser, Reduction};
use crate::train::spec::NetworkSpec;
use crate::train::{Schedule, Setup};

/// Up to this many weights times points, a worksheet's network is trained by the plain rule in f64.
const WORKSHEET_SIZE: usize = 500;

pub struct Regime {
    pub architecture: Architecture,
    pub goal: Goal,
    pub schedule: Schedule,
    pub optimiser: Optimiser,
    pub momentum: f32,
    /// k, for the paper's own search.
    pub factor: Option<f64>,
    pub batch_size: usize,
    pub seed: u32,
    pub start: Vec<f64>,
    /// The strengths of L1 and L2, and 1 for each weight that they apply to.
    pub penalty: Option<(f32, f32, Vec<Lanes>)>,
    /// A factor on each weight's steps, where any is below 1.
    pub damping: Option<Vec<Lanes>>,
    /// Per point: the scaled inputs, what each output should be, and the point's weight in the loss.
    pub examples: TileStore,
    pub scaling: Scaling,
    /// Whether a step is small and plain enough to be worked by hand.
    pub is_worksheet: bool,
    /// Whether the kernel is left out, so that every digit agrees with a calculation by hand.
    pub is_exact: bool,
    pub is_on_pictures: bool,
}

impl Regime {
    pub fn new(setup: &Setup, network: &NetworkSpec, goal: Goal) -> Self {
        let Setup { spec, inputs, .. } = setup;
        let &NetworkSpec { optimiser, seed, .. } = network;
        let architecture = spec.architecture();
        let batch_size = network.batch_size.unwrap_or(usize::MAX).min(inputs.len()).max(1);
        let is_on_pictures = setup.data.image.is_some();
        let usual_iterations = usual_iterations(&goal, is_on_pictures, inputs.len().div_ceil(batch_size));
        let schedule = Schedule {
            learning_rate: spec
                .asked
                .learning_rate
                .unwrap_or_else(|| safe_rate(setup, network, &goal, batch_size)),
            tolerance: spec.asked.tolerance.unwrap_or(0.0),
            max_iterations: if inputs.is_empty() {
                0
            } else {
                spec.asked.max_iterations.unwrap_or(usual_iterations)
            },
        };
        let damping = damping(&architecture, &goal, &setup.preparation.scaling);
        let start = match (&goal, &spec.start) {
            (Goal::Separate(Separation { found_start: Some(found), .. }), _) => found.weights.clone(),
            (_, Some(start)) => start.list(architecture.weight_count()),
            // Two decimals are few enough to work with by hand.
            _ if spec.is_schoolbook() => {
                let seeded = seeded_start(&architecture, seed, &goal);
                seeded.iter().map(|weight| (100.0 * weight).round() / 100.0 + 0.0).collect()
            }
            _ => seeded_start(&architecture, seed, &goal)
                .iter()
                .zip(&damping)
                .map(|(weight, factor)| weight * factor)
                .collect(),
        };
        // Where only the hardest few points count, the mean loss is tiny. The penalty is divided by the number of
        // points too, or it would outweigh them.
        let is_few = matches!(&goal, Goal::Separate(goal) if goal.heeds_only_the_hardest());
        let [l1, l2] = [network.l1, network.l2].map(|strength| {
            (if is_few { strength / spec.divisor(inputs.len()) as f64 } else { strength }) as f32
        });
        let penalty = (l1 > 0.0 || l2 > 0.0).then(|| {
            let mut penalised = vec![0.0; start.len()];
            architecture.layers.iter().for_each(|layer| penalised[layer.matrix()].fill(1.0));
            (l1, l2, pack(&penalised))
        });

        let mut examples = TileStore::new(inputs.len(), inputs.features() + spec.head.size() + 1);
        for (row, (x, target)) in inputs.iter().enumerate() {
            let values =
                x.iter().copied().chain(spec.head.all_wanted(target)).chain([setup.weight_of(target)]);
            for (column, value) in values.enumerate() {
                *examples.cell(row, column) = value as f32;
            }
        }
        let damping = damping.iter().any(|&factor| factor < 1.0).then(|| pack(&damping));
        let scaling = setup.preparation.scaling.clone();
        let is_worksheet =
            spec.is_plain_descent(inputs.len()) && start.len() * inputs.len() <= WORKSHEET_SIZE;
        Self {
            architecture,
            goal,
            schedule,
            optimiser,
            momentum: spec.momentum().unwrap_or(0.0) as f32,
            factor: network.neighbourhood.as_ref().and_then(|own| own.factor),
            batch_size,
            seed,
            start,
            penalty,
            damping,
            examples,
            scaling,
            is_worksheet,
            is_exact: is_worksheet && network.reduction == Reduction::Sum,
            is_on_pictures,
        }
    }

    /// Whether a pass over the points in f64 would keep the user waiting after Stop.
    pub fn is_large(&self) -> bool {
        self.examples.rows() as f64 * self.architecture.cost() as f64 > super::SLOW
    }

    pub fn separation(&self) -> Option<&Separation> {
        match &self.goal {
            Goal::Separate(separation) => Some(separation),
            Goal::Fit => None,
        }
    }
}

/// Along a feature that hardly varies, a neighbourhood can be far wider than the data. The weights
/// on that feature must then be small, and move in small steps.
fn damping(architecture: &Architecture, goal: &Goal, scaling: &Scaling) -> Vec<f64> {
    let mut factors = vec![1.0; architecture.weight_count()];
    let Goal::Separate(Separation { shapes, epsilon, technique, .. }) = goal else { return factors };
    // In standard deviations. Intervals on balls do best where all features are damped alike.
    let widest = if (*technique, shapes.norm) == (Technique::Intervals, Norm::L2) { 0.8 } else { 2.0 };
    let first = architecture.layers[0];
    for feature in 0..architecture.features {
        let factor = (widest * scaling.spreads[feature] / (epsilon * shapes.extent(feature))).min(1.0);
        (0..first.neurons).for_each(|neuron| factors[first.row(neuron).start + feature] = factor);
    }
    factors
}

//! The paper's way to a smooth boundary: as few layers and neurons as still keep a chosen ε.
//!
//! Success is not monotone in size, so the result is the smallest network found, not the smallest.

use crate::data::{Class, Dataset, Task};
use crate::math::{Matrix, add_scaled, ascending, dot, position_of_largest};
use crate::model::margin::closest;
use crate::model::{Architecture, Network};
use crate::pace;
use crate::train::settings::{Epsilon, Method, Neighbourhood, StartWeights};
use crate::train::spec::NetworkSpec;
use crate::train::{Model, Run, Spec};
use schemars::JsonSchema;
use serde::Serialize;
use std::rc::Rc;

const FRESH_STARTS: u32 = 3;
const SAMPLE: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Change {
    Start,
    RemovedLayer,
    RemovedNeuron,
    FreshStart,
}

/// One step of the search. Training its model repeats it exactly.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Attempt {
    pub change: Change,
    pub model: Model,
    pub certified: f64,
    /// Whether every neighbourhood of the chosen size is certified.
    pub kept: bool,
    /// The size of the second derivatives over that of the first, on the scaled inputs.
    pub curvature: f64,
}

struct Search<'a, Show> {
    data: &'a Rc<Dataset>,
    model: Model,
    seed: u32,
    show: Show,
}

/// Calls `show` with each attempt as it comes. `model` is a network.
pub async fn fewest(data: &Rc<Dataset>, model: &Model, epsilon: f64, show: impl FnMut(Attempt)) {
    let neighbourhood = Some(Neighbourhood {
        epsilon: Some(Epsilon::Fixed(epsilon)),
        method: Some(Method::Certified),
        ..model.neighbourhood.clone().unwrap_or_default()
    });
    let model = Model {
        neighbourhood,
        start_weights: None,
        stopped_at: None,
        copies: None,
        output: None,
        ..model.clone()
    };
    let spec = Spec::new(&model, data);
    let Some(NetworkSpec { hidden, seed, .. }) =
        spec.network().cloned().filter(|_| data.task() != Task::Number)
    else {
        return;
    };
    let mut search = Search { data, model, seed, show };
    let total: usize = hidden.iter().sum();
    let Some((mut run, mut best)) = search.fresh(Change::Start, &hidden).await else { return };
    loop {
        let hidden = best.architecture.hidden();
        pace::report(total - hidden.iter().sum::<usize>(), total);
        let mut smaller = None;
        if hidden.len() > 1 || hidden == [1] {
            smaller = search.fresh(Change::RemovedLayer, &hidden[..hidden.len() - 1]).await;
        }
        if smaller.is_none()
            && let Some(pruned) = prune(&best, &run.setup.inputs).await
        {
            let hidden = pruned.architecture.hidden();
            smaller = search.attempt(Change::RemovedNeuron, &hidden, 0, Some(pruned.weights)).await;
            if smaller.is_none() {
                smaller = search.fresh(Change::FreshStart, &hidden).await;
            }
        }
        let Some(smaller) = smaller else { return };
        (run, best) = smaller;
    }
}

impl<Show: FnMut(Attempt)> Search<'_, Show> {
    async fn fresh(&mut self, change: Change, hidden: &[usize]) -> Option<(Run, Network)> {
        for retry in 0..FRESH_STARTS {
            let found =
                self.attempt(if retry == 0 { change } else { Change::FreshStart }, hidden, retry, None).await;
            if found.is_some() {
                return found;
            }
        }
        None
    }

    async fn attempt(
        &mut self,
        change: Change,
        hidden: &[usize],
        retry: u32,
        start: Option<Vec<f64>>,
    ) -> Option<(Run, Network)> {
        let seed = self.seed.wrapping_add(retry);
        let start_weights = start.map(StartWeights::Each);
        let model =
            Model { hidden: Some(hidden.to_vec()), seed: Some(seed), start_weights, ..self.model.clone() };
        let run = pace::unreported(super::train(model.clone(), Rc::clone(self.data))).await;
        let end = run.snapshot(usize::MAX).await;
        let margin = end.margin.as_ref()?;
        let kept = margin.share() == 1.0;
        let curvature = curvature(&end.scaled, &run.setup.inputs).await;
        (self.show)(Attempt { change, model, certified: margin.certified, kept, curvature });
        kept.then_some((run, end.scaled.clone()))
    }
}

/// The points, and places halfway between pairs of them, where the boundary is.
fn sample(inputs: &Dataset) -> Vec<Vec<f64>> {
    let rows: Vec<&[f64]> = inputs.sample(SAMPLE).into_iter().map(|row| inputs.x(row)).collect();
    let between = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| 0.5 * (a + b)).collect();
    let partners =
        |i: usize| [i, i + 1, i + rows.len() / 3, i + rows.len() / 2].map(|other| rows[other % rows.len()]);
    (0..rows.len()).flat_map(|i| partners(i).map(|other| between(rows[i], other))).collect()
}

/// Removes the neuron that the rest of its layer reproduces best by least squares, and lets them
/// stand in for it. `None` if every layer is down to one neuron.
async fn prune(network: &Network, inputs: &Dataset) -> Option<Network> {
    let architecture = &network.architecture;
    let hidden = architecture.hidden();
    let mut products: Vec<Matrix> = hidden.iter().map(|&size| Matrix::zero(size + 1)).collect();
    for place in sample(inputs) {
        for (products, a) in products.iter_mut().zip(&network.forward_inputs(place).a[1..]) {
            products.add_outer(1.0, &[a.as_slice(), &[1.0]].concat());
        }
        pace::spend(2 * architecture.cost()).await;
    }
    // With P the inverse of those products, neuron j is −Σ P[j][i]/P[j][j]·aᵢ up to a squared error 1/P[j][j].
    let mut errors = Vec::new();
    let mut candidates = Vec::new();
    for (l, mut products) in products.into_iter().enumerate().filter(|&(l, _)| hidden[l] > 1) {
        let units = Matrix::identity(products.size());
        (0..units.size()).for_each(|i| products.row_mut(i)[i] += 1e-4);
        let eigen = products.eigen().await;
        for j in 0..hidden[l] {
            let row = eigen.solve(units.row(j));
            errors.push(1.0 / row[j]);
            candidates.push((l, j, row.iter().map(|p| -p / row[j]).collect::<Vec<f64>>()));
        }
    }
    let (l, removed, stand_in) = &candidates[*ascending(&errors).first()?];

    let mut weights = Vec::new();
    for (k, layer) in architecture.layers.iter().enumerate() {
        let mut biases = Vec::new();
        for j in (0..layer.neurons).filter(|j| (k, j) != (*l, removed)) {
            let mut row = [&network.weights[layer.row(j)], &[network.weights[layer.bias(j)]]].concat();
            if k == l + 1 {
                let lost = row[*removed];
                add_scaled(&mut row, lost, stand_in);
                row.remove(*removed);
            }
            biases.extend(row.pop());
            weights.extend(row);
        }
        weights.extend(biases);
    }
    let mut hidden = hidden;
    hidden[*l] -= 1;
    let architecture = Architecture::new(
        architecture.features,
        &architecture.extras,
        &hidden,
        architecture.activation,
        architecture.output_layer().neurons,
    );
    Some(Network { architecture, weights })
}

/// RMS of the second derivatives over RMS of the first. They are those of y, or of the winning
/// class's lead. The ratio ignores how large that is, and is 0 for a plane.
/// Differences over a small step also see the kinks of ReLU.
async fn curvature(network: &Network, inputs: &Dataset) -> f64 {
    const STEP: f64 = 0.02;
    let gradient =
        |place: Vec<f64>, factors: &[f64]| network.backward(&network.forward_inputs(place), factors).inputs;
    let (mut first, mut second) = (0.0, 0.0);
    for place in sample(inputs) {
        let forward = network.forward_inputs(place.clone());
        let factors = closest(forward.scores(), Class(position_of_largest(forward.scores())));
        let here = gradient(place.clone(), &factors);
        first += dot(&here, &here);
        for i in 0..place.len() {
            let mut beside = place.clone();
            beside[i] += STEP;
            let mut change = gradient(beside, &factors);
            add_scaled(&mut change, -1.0, &here);
            second += dot(&change, &change) / (STEP * STEP);
            pace::spend(2 * network.architecture.cost()).await;
        }
    }
    if first > 0.0 { (second / first).sqrt() } else { 0.0 }
}

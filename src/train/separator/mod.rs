//! Looks for planes that separate the classes, however far away some points are.
//!
//! Dividing a point's (1, x) by its length changes the sign of no weighted sum, and leaves no point far away.
//! The smallest margin is then raised by descent with momentum on ln Σ e^−margin (Ji, Srebro and Telgarsky, 2021).

mod thin;

use crate::data::{Class, Dataset, Scale, Scaling, Task};
use crate::math::{add_scaled, dot, extent, length};
use crate::pace;

/// Enough for any gap that can be seen. A thinner one says more about chance than about the data.
const ITERATIONS: usize = 300;
const RATE: f64 = 0.5;

/// Each point's direction, and the number of its class.
type Points = [(Vec<f64>, usize)];

/// `[w0, w1, …]` for each output of a neuron, on robustly scaled features. They are so steep that the total
/// cross-entropy is below 0.1, so that no step which lowers the loss can put a point wrong.
pub async fn separator(data: &Dataset) -> Option<Vec<f64>> {
    let by_class = descend(&directions(data).await, data).await?;
    Some(as_neurons(data.task(), by_class))
}

/// As [`separator`], and also for gaps that are far too thin to see.
pub async fn thin_separator(data: &Dataset) -> Option<Vec<f64>> {
    let points = directions(data).await;
    let by_class = match descend(&points, data).await {
        Some(by_class) => by_class,
        None => thin::separate(&points, data.task().class_count()).await?,
    };
    Some(as_neurons(data.task(), by_class))
}

/// `[w0, w1, …]` for each class. `points` are the [`directions`] of `data`.
async fn descend(points: &Points, data: &Dataset) -> Option<Vec<f64>> {
    let classes = data.task().class_count();
    let width = data.features() + 1;

    let mut weights = vec![0.0; classes * width];
    let mut momentum = weights.clone();
    for iteration in 0..ITERATIONS {
        let margins = margins(points, &weights).await;
        let (smallest, _) = extent(margins.iter().copied());
        if smallest > 0.0 {
            let steepening = libm::log(10.0 * (points.len() * classes) as f64) / smallest;
            return Some(weights.iter().map(|weight| steepening * weight).collect());
        }
        let shares: Vec<f64> = margins.iter().map(|margin| libm::exp(smallest - margin)).collect();
        let total: f64 = shares.iter().sum();
        let mut uphill = vec![0.0; weights.len()];
        for ((x, own), shares) in points.iter().zip(shares.chunks(classes)) {
            for (other, share) in shares.iter().enumerate() {
                add_scaled(&mut uphill[own * width..], share / total, x);
                add_scaled(&mut uphill[other * width..], -share / total, x);
            }
            pace::spend(classes * (2 * width + 30)).await;
        }
        for ((weight, momentum), slope) in weights.iter_mut().zip(&mut momentum).zip(uphill) {
            *momentum = (*momentum + slope) * iteration as f64 / (iteration + 1) as f64;
            *weight += RATE * (*momentum + slope);
        }
    }
    None
}

/// Each point's (1, x) divided by its length, and its class.
async fn directions(data: &Dataset) -> Vec<(Vec<f64>, usize)> {
    let scaling = Scaling::new(data, Scale::Robust).await;
    let direction = |(x, Class(own)): (&[f64], Class)| {
        let point = [&[1.0], scaling.apply(x).as_slice()].concat();
        let length = length(&point);
        (point.iter().map(|value| value / length).collect::<Vec<f64>>(), own)
    };
    data.classified().map(direction).collect()
}

/// Point by point, how far its own class's sum is above each other's. Infinite for its own.
async fn margins(points: &Points, weights: &[f64]) -> Vec<f64> {
    let mut margins = Vec::new();
    for (x, own) in points {
        let sums: Vec<f64> = weights.chunks(x.len()).map(|neuron| dot(neuron, x)).collect();
        margins.extend(
            (0..sums.len()).map(|other| if other == *own { f64::INFINITY } else { sums[*own] - sums[other] }),
        );
        pace::spend(weights.len() + 50).await;
    }
    margins
}

/// Two classes have one neuron, whose sum is the difference between theirs.
fn as_neurons(task: Task, by_class: Vec<f64>) -> Vec<f64> {
    if task != Task::Two {
        return by_class;
    }
    let (positive, negative) = by_class.split_at(by_class.len() / 2);
    positive.iter().zip(negative).map(|(positive, negative)| positive - negative).collect()
}

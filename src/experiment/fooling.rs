//! Whether a picture can be changed a little, so that a model no longer recognises it.

use crate::certify::{Effort, Prover, Verdict};
use crate::data::{Class, Dataset, Target};
use crate::model::margin::{closest, margin};
use crate::model::{Neighbourhoods, Network, Norm};
use crate::train::{Run, Snapshot};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Fooling {
    /// Of all the pictures whose pixels each differ by at most ε.
    pub verdict: Verdict,
    /// One of them that gets a wrong answer, or else the one that the slopes point to.
    pub picture: Vec<f64>,
    /// For each pixel: how fast more ink there helps the class that comes closest to the right one.
    pub pulls: Vec<f64>,
}

impl Fooling {
    /// `None` unless the points are pictures of classes.
    pub async fn new(
        run: &Run,
        shown: &Snapshot,
        (x, target): (&[f64], Target),
        epsilon: f64,
    ) -> Option<Self> {
        let data = &run.setup.points;
        let class = target.class()?;
        let max = data.image?.max;
        let mut network = run.setup.in_own_units(&shown.scaled);
        network.weights[network.architecture.output_layer().bias(0)] -= shown.threshold;

        // A pixel stays between empty and full, so the pictures form a box with another centre.
        let lowest: Vec<f64> = x.iter().map(|&pixel| (pixel - epsilon).max(pixel.min(0.0))).collect();
        let highest: Vec<f64> = x.iter().map(|&pixel| (pixel + epsilon).min(pixel.max(max))).collect();
        let sides = || lowest.iter().zip(&highest);
        let mut centre = Dataset::empty(data.task(), x.len());
        centre.push(&sides().map(|(low, high)| 0.5 * (low + high)).collect::<Vec<_>>(), target);
        let shapes = Neighbourhoods::with_lengths(
            Norm::Max,
            &[sides().map(|(low, high)| 0.5 * (high - low)).collect()],
            0.0,
        );
        let found = Prover::new(&network, &shapes, &centre, Effort::Full).examine(0, 1.0).await;

        let corner = |pulls: &[f64]| -> Vec<f64> {
            sides().zip(pulls).map(|((&low, &high), &pull)| if pull > 0.0 { high } else { low }).collect()
        };
        let pulls = pulls_at(&network, x, class);
        let picture = match &found.refuted {
            None => corner(&pulls),
            // The search stops at the first wrong place. The corner beyond it is usually more clearly wrong.
            Some(wrong) => {
                let inside = wrong
                    .place
                    .iter()
                    .zip(sides())
                    .map(|(pixel, (&low, &high))| pixel.clamp(low, high))
                    .collect();
                let lead = |picture: &Vec<f64>| margin(network.forward(picture).scores(), class);
                let beyond = corner(&pulls_at(&network, &wrong.place, class));
                if lead(&beyond) < lead(&inside) { beyond } else { inside }
            }
        };
        Some(Self { verdict: found.verdict(1.0), picture, pulls })
    }
}

fn pulls_at(network: &Network, x: &[f64], class: Class) -> Vec<f64> {
    let forward = network.forward(x);
    network.feature_gradient(&forward, &closest(forward.scores(), class)).iter().map(|slope| -slope).collect()
}

//! Whether a picture can be changed a little, so that a model no longer recognises it.

use crate::certify::{Effort, Prover, Verdict};
use crate::data::{Class, Target};
use crate::model::margin::{closest, margin};
use crate::model::{Neighbourhoods, Network, Norm};
use crate::pace::Work;
use crate::train::{Run, Snapshot};

#[derive(Clone, Debug)]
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
    pub fn new<'a>(
        run: &'a Run,
        shown: &'a Snapshot,
        (x, target): (&'a [f64], Target),
        epsilon: f64,
    ) -> Work<'a, Option<Self>> {
        Box::pin(async move {
            let data = &run.setup.points;
            let class = target.class()?;
            let image = data.image?;
            let mut network = run.setup.in_own_units(&shown.scaled);
            network.weights[network.architecture.output_layer().bias(0)] -= shown.threshold;

            let mut alone = data.select(&[]);
            alone.push(x, target);
            let boxes = Neighbourhoods::with_lengths(Norm::Max, &[vec![1.0; x.len()]], 0.0);
            let found = Prover::new(&network, &boxes, &alone, Effort::Full).examine(0, epsilon).await;

            let moved = |(&pixel, &pull): (&f64, &f64)| {
                let (low, high) = image.limits(pixel);
                (pixel + if pull > 0.0 { epsilon } else { -epsilon }).clamp(low, high)
            };
            let corner = |pulls: &[f64]| -> Vec<f64> { x.iter().zip(pulls).map(moved).collect() };
            let pulls = pulls_at(&network, x, class);
            let picture = match &found.refuted {
                None => corner(&pulls),
                // The search stops at the first wrong place. The corner beyond it is usually more clearly wrong.
                Some(wrong) => {
                    let lead = |picture: &Vec<f64>| margin(network.forward(picture).scores(), class);
                    let beyond = corner(&pulls_at(&network, &wrong.place, class));
                    if lead(&beyond) < lead(&wrong.place) { beyond } else { wrong.place.clone() }
                }
            };
            Some(Self { verdict: found.verdict(epsilon), picture, pulls })
        })
    }
}

fn pulls_at(network: &Network, x: &[f64], class: Class) -> Vec<f64> {
    let forward = network.forward(x);
    network.feature_gradient(&forward, &closest(forward.scores(), class)).iter().map(|slope| -slope).collect()
}

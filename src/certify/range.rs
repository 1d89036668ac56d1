//! The range that a margin really covers on one neighbourhood, to set beside the linearised one.

use super::bounds::{Bounder, with_hidden_layer};
use super::region::{Region, Waiting, halves, nearest};
use crate::data::Image;
use crate::model::{Axes, Network, Norm};
use crate::pace;
use std::collections::BinaryHeap;

const GAP: f64 = 1e-7;
const WORK: usize = 10_000_000;

/// The lowest and highest Σ factor·score found by branch and bound. The network takes both values, and the flag
/// says whether the search also proved that it goes no further.
pub async fn true_range(
    network: &Network,
    factors: &[f64],
    (x, image): (&[f64], Option<Image>),
    axes: &Axes,
    norm: Norm,
    epsilon: f64,
) -> ([f64; 2], bool) {
    let network = with_hidden_layer(network);
    let mut bounder = Bounder::new(&network, axes, norm, image);
    bounder.centre_on(x);
    let negated = factors.iter().map(|factor| -factor).collect();
    let (low, low_is_proved) = lowest(&mut bounder, factors.to_vec(), epsilon).await;
    let (negated_high, high_is_proved) = lowest(&mut bounder, negated, epsilon).await;
    ([low, -negated_high], low_is_proved && high_is_proved)
}

async fn lowest(bounder: &mut Bounder<'_>, factors: Vec<f64>, epsilon: f64) -> (f64, bool) {
    let norm = bounder.norm;
    let features = bounder.x().len();
    let margin = bounder.margin(factors);
    let mut lowest = bounder.margin_at(&margin, &vec![0.0; features]);
    let whole = bounder.region(epsilon).enclosing_cell(features);
    let mut queue = BinaryHeap::from([Waiting { bound: f64::NEG_INFINITY, cell: whole }]);
    let mut cells_left = 4 + WORK / bounder.cost();
    while let Some(Waiting { bound, cell }) = queue.pop()
        && bound < lowest - GAP * lowest.abs().max(1.0)
    {
        if cells_left == 0 {
            return (lowest, false);
        }
        cells_left -= 1;
        let region = Region { norm, radius: epsilon, cell: Some(&cell) };
        bounder.follow(region);
        let planes = bounder.planes(&margin);
        let floor = planes.range(region).0;
        let v = region.downhill(&planes.slopes);
        let inside = (epsilon / norm.of(&v)).min(1.0);
        lowest = lowest.min(bounder.margin_at(&margin, &v.iter().map(|v| inside * v).collect::<Vec<_>>()));
        for cell in halves(cell).into_iter().filter(|cell| nearest(cell, norm) <= epsilon) {
            queue.push(Waiting { bound: floor.max(bound), cell });
        }
        pace::spend(bounder.cost()).await;
    }
    (lowest, true)
}

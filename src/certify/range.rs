//! The range that y really covers on one neighbourhood, to set beside the linearised y ± ε·ρ.

use super::bounds::{Bounder, Waiting, downhill, halves, lowest, nearest};
use crate::math::{Matrix, add_scaled};
use crate::model::{Network, Norm};
use crate::pace;
use std::collections::BinaryHeap;

const GAP: f64 = 1e-7;
const WORK: usize = 10_000_000;

/// The lowest and highest y found by branch and bound. The network takes both values, and the flag
/// says whether the search also proved that it goes no further.
pub async fn true_range(
    network: &Network,
    x: &[f64],
    axes: &Matrix,
    norm: Norm,
    epsilon: f64,
) -> ([f64; 2], bool) {
    let mut bounder = Bounder::new(network.clone(), norm);
    let mut range = [network.output(x); 2];
    let mut proved = true;
    for (end, sign) in range.iter_mut().zip([1.0, -1.0]) {
        let cell = vec![(-epsilon, epsilon); x.len()];
        let mut queue = BinaryHeap::from([Waiting { bound: f64::NEG_INFINITY, cell }]);
        let mut cells_left = 4 + WORK / bounder.cost();
        while let Some(Waiting { bound, cell }) = queue.pop()
            && bound < sign * *end - GAP * end.abs().max(1.0)
        {
            if cells_left == 0 {
                proved = false;
                break;
            }
            cells_left -= 1;
            let planes = bounder.planes(x, axes, &cell, epsilon);
            let floor =
                sign * planes.constant - planes.error + lowest(planes.slopes, sign, &cell, norm, epsilon);
            let v = downhill(planes.slopes, sign, &cell, norm, epsilon);
            let mut place = x.to_vec();
            add_scaled(&mut place, (epsilon / norm.of(&v)).min(1.0), &axes.apply(&v));
            *end = sign * (sign * *end).min(sign * network.output(&place));
            for cell in halves(cell).into_iter().filter(|cell| nearest(cell, norm) <= epsilon) {
                queue.push(Waiting { bound: floor.max(bound), cell });
            }
            pace::spend(bounder.cost()).await;
        }
    }
    (range, proved)
}

//! Nearest neighbours among many features, where a tree rules nothing out and every pair must be looked at.
//!
//! Sixteen pairs are measured at once with few digits, and only until all are known to be too far apart. The few that
//! may be nearer than the best so far are then measured exactly, so the sieve changes no result.

use super::cloud::Cloud;
use crate::math::ascending;
use crate::math::lanes::{LANES, Lanes};
use crate::model::Norm;
use crate::pace;

/// The coordinates between two looks at whether any pair is left.
const STRETCH: usize = 24;

pub struct Sieve {
    /// By row, from −1 to 1. The coordinates that vary most come first, since they rule a pair out soonest.
    points: Vec<Vec<f32>>,
    /// Two points touch no sooner than at this many times their distance here.
    unit: f64,
}

impl Sieve {
    pub async fn new(cloud: &Cloud) -> Self {
        let factors = cloud.coordinates.bounding_factors();
        let mut unit = f64::MIN_POSITIVE;
        let (mut sums, mut squares) = (vec![0.0; factors.len()], vec![0.0; factors.len()]);
        for point in &cloud.points {
            for (i, (x, factor)) in point.iter().zip(&factors).enumerate() {
                unit = unit.max((x * factor).abs());
                sums[i] += x * factor;
                squares[i] += (x * factor) * (x * factor);
            }
            pace::spend(6 * point.len()).await;
        }
        let count = cloud.members.iter().map(Vec::len).sum::<usize>() as f64;
        let steadiness: Vec<f64> =
            sums.iter().zip(squares).map(|(sum, squares)| sum * sum / count - squares).collect();
        let order = ascending(&steadiness);
        let mut points = vec![Vec::new(); cloud.points.len()];
        for &row in cloud.members.iter().flatten() {
            points[row] = order.iter().map(|&i| (cloud.points[row][i] * factors[i] / unit) as f32).collect();
            pace::spend(6 * order.len()).await;
        }
        Self { points, unit }
    }

    /// Lowers each of `best` to the ε at which the point in that one of up to sixteen `rows` first touches one of the
    /// cloud's `other` classes.
    pub async fn first_touches(&self, cloud: &Cloud, rows: &[usize], others: &[usize], best: &mut [f64]) {
        let size = self.points[rows[0]].len();
        let in_lanes =
            |i: usize| Lanes::from_fn(|lane| rows.get(lane).map_or(0.0, |&row| self.points[row][i]));
        let own: Vec<Lanes> = (0..size).map(in_lanes).collect();
        let reach_of =
            |best: &[f64]| Lanes::from_fn(|lane| best.get(lane).map_or(0.0, |&best| self.reach(best, size)));
        let mut reach = reach_of(best);
        for &other in others.iter().flat_map(|&class| &cloud.members[class]) {
            if let Some(room) = room_left(cloud.coordinates.norm, &own, &self.points[other], reach) {
                for lane in (0..LANES).filter(|&lane| room.values()[lane] > 0.0) {
                    best[lane] = cloud.touching(rows[lane], other, best[lane]);
                    pace::spend(2 * size).await;
                }
                reach = reach_of(best);
            }
            pace::spend(4 * size).await;
        }
    }

    /// The distance here beyond which two points cannot touch before `epsilon`, whatever rounding has done.
    fn reach(&self, epsilon: f64, size: usize) -> f32 {
        let (size, rounding) = (size as f64, 2.0 * f64::from(f32::EPSILON));
        let distance = (epsilon / self.unit).min(4.0 * size);
        (distance * (1.0 + size * rounding) + size.sqrt() * rounding) as f32
    }
}

/// Positive for those of the `own` points that are within `reach` of the other. `None` if none is.
#[inline(never)]
fn room_left(norm: Norm, own: &[Lanes], other: &[f32], reach: Lanes) -> Option<Lanes> {
    let mut room = if norm == Norm::L2 { reach * reach } else { reach };
    for (own, other) in own.chunks(STRETCH).zip(other.chunks(STRETCH)) {
        let gaps = own.iter().zip(other).map(|(&own, &other)| own - other);
        room = match norm {
            Norm::L2 => gaps.fold(room, |room, gap| room - gap * gap),
            Norm::Max => gaps.fold(room, |room, gap| room.min(reach - gap.abs())),
        };
        if !room.any_positive() {
            return None;
        }
    }
    Some(room)
}

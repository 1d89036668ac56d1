//! Sensitivity against false alarms as the threshold moves: the ROC curve.

use super::Confusion;
use crate::data::Class;
use crate::math::{extent, round_significant, sampled};
use schemars::JsonSchema;
use serde::Serialize;

const MOST_CORNERS: usize = 400;
const NOTCHES: i32 = 100;

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Roc {
    /// The scores of each class's tested points, lowest first.
    pub positives: Vec<f64>,
    pub negatives: Vec<f64>,
    /// The share of the negative points and of the positive that are called positive, from none to all.
    pub curve: Vec<[f64; 2]>,
    /// The chance that a positive point scores above a negative one, where a tie counts half.
    pub area: f64,
    /// Round thresholds for a slider, lowest first. 0 is among them.
    pub thresholds: Vec<f64>,
}

impl Roc {
    /// `None` unless both classes have a point.
    pub fn new(scored: &[(f64, Class)], are_log_odds: bool) -> Option<Self> {
        let [positives, negatives] = [Class::POSITIVE, Class::NEGATIVE].map(|class| {
            let mut scores: Vec<f64> =
                scored.iter().filter(|pair| pair.1 == class).map(|pair| pair.0).collect();
            scores.sort_unstable_by(f64::total_cmp);
            scores
        });
        if positives.is_empty() || negatives.is_empty() || !scored.iter().all(|(score, _)| score.is_finite())
        {
            return None;
        }
        let mut cuts: Vec<f64> = scored.iter().map(|pair| pair.0).chain([f64::INFINITY]).collect();
        cuts.sort_unstable_by(|a, b| b.total_cmp(a));
        let share = |scores: &[f64], cut: f64| count_from(scores, cut) as f64 / scores.len() as f64;
        let corners: Vec<[f64; 2]> =
            cuts.iter().map(|&cut| [share(&negatives, cut), share(&positives, cut)]).collect();
        let trapezium = |pair: &[[f64; 2]]| (pair[1][0] - pair[0][0]) * 0.5 * (pair[0][1] + pair[1][1]);
        Some(Self {
            area: corners.windows(2).map(trapezium).sum(),
            curve: sampled(corners.len(), MOST_CORNERS).map(|i| corners[i]).chain([[1.0, 1.0]]).collect(),
            thresholds: if are_log_odds { whole_percentages() } else { round_scores(&cuts[1..]) },
            positives,
            negatives,
        })
    }

    /// Each class's scores are sorted, lowest first.
    pub fn confusion(positives: &[f64], negatives: &[f64], threshold: f64) -> Confusion {
        let row = |scores: &[f64]| {
            vec![count_from(scores, threshold), scores.len() - count_from(scores, threshold)]
        };
        Confusion(vec![row(positives), row(negatives)])
    }
}

fn count_from(sorted: &[f64], threshold: f64) -> usize {
    sorted.len() - sorted.partition_point(|&score| score < threshold)
}

/// The scores whose probabilities are 1%, 2%, …, 99%.
fn whole_percentages() -> Vec<f64> {
    (1..NOTCHES).map(|percent| libm::log(f64::from(percent) / f64::from(NOTCHES - percent))).collect()
}

/// Even steps across the scores, but for the farthest. `scores` are sorted.
fn round_scores(scores: &[f64]) -> Vec<f64> {
    let far = scores.len() / 50;
    let (low, high) = extent([scores[far], scores[scores.len() - 1 - far], 0.0]);
    let step = round_significant(((high - low) / f64::from(NOTCHES)).max(1e-9), 1);
    let notches = (low / step).floor() as i32 - 1..=(high / step).ceil() as i32 + 1;
    notches.map(|notch| round_significant(f64::from(notch) * step, 6)).collect()
}

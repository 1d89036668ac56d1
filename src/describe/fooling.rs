//! How little a picture must change for the model to get it wrong: as a search finds it, and by hand.

use super::Describer;
use crate::certify::Verdict;
use crate::data::Target;
use crate::experiment::{Fooling, Panel, Picked};
use crate::math::round_significant;
use crate::study::{Finding, Question};
use crate::words::{code, say};
use schemars::JsonSchema;
use serde::Serialize;

/// Hints are given for this share of the pixels, those that matter most.
const HINTED: f64 = 0.25;

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Fooled {
    /// Whether it is an earlier search's, which stays up while the next is made.
    pub is_outdated: bool,
    pub epsilon: f64,
    pub original: JudgedPicture,
    pub change: Vec<f64>,
    pub changed: JudgedPicture,
    pub verdict: Verdict,
    pub text: String,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct JudgedPicture {
    pub pixels: Vec<f64>,
    pub answer: String,
    pub probability: Option<String>,
    pub is_right: bool,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Retouching {
    pub pixels: Vec<f64>,
    /// For each pixel, 1, 0 or −1: which way it has been changed, and which way would help a wrong class most.
    pub changes: Vec<i8>,
    pub hints: Vec<i8>,
    pub is_fooled: bool,
    pub text: String,
}

fn sign(value: f64) -> i8 {
    i8::from(value > 0.0) - i8::from(value < 0.0)
}

impl Describer<'_> {
    fn search(&self) -> Option<(Vec<f64>, Target, f64, Fooling, bool)> {
        let (study, is_outdated) = self.study_or_earlier(Panel::Fool)?;
        match (study.question, study.findings.borrow().first()?) {
            (Question::Fool { row, test, epsilon }, Finding::Fooled(found)) => {
                let (pixels, target) = study.experiment.point(Picked { row, test })?;
                Some((pixels.to_vec(), target, epsilon, found.clone(), is_outdated))
            }
            _ => None,
        }
    }

    fn judged(&self, pixels: &[f64], target: Target) -> Option<JudgedPicture> {
        let found = self.predicted(pixels)?;
        Some(JudgedPicture {
            pixels: pixels.to_vec(),
            answer: self.target_text(found.1),
            probability: self.sureness(&found),
            is_right: found.1 == target,
        })
    }

    fn outcome_text(&self, outcome: &str, epsilon: f64, target: Target, changed: &JudgedPicture) -> String {
        say!(
            self.words,
            format!("fool.{outcome}"),
            epsilon = epsilon,
            name = self.target_text(target),
            answer = &*changed.answer
        )
    }

    pub fn fooled(&self) -> Option<Fooled> {
        let (pixels, target, epsilon, found, is_outdated) = self.search()?;
        let original = self.judged(&pixels, target)?;
        let changed = self.judged(if original.is_right { &found.picture } else { &pixels }, target)?;
        let outcome = if original.is_right { code(&found.verdict) } else { "wrongAlready".into() };
        Some(Fooled {
            is_outdated,
            epsilon,
            change: changed.pixels.iter().zip(&pixels).map(|(new, old)| new - old).collect(),
            verdict: if original.is_right { found.verdict } else { Verdict::Undecided },
            text: self.outcome_text(&outcome, epsilon, target, &changed),
            original,
            changed,
        })
    }

    /// A pixel with as much more ink, or less, as is allowed.
    fn moved_pixel(&self, pixel: f64, direction: i8) -> Option<f64> {
        let image = self.data().image?;
        let moved = pixel + f64::from(direction) * self.experiment.allowed_change(self.view)?;
        Some(round_significant(moved.clamp(image.empty(), image.max), 12))
    }

    /// The picture after one of its pixels has been touched. A second touch takes the first back.
    pub fn retouched(&self, index: usize, direction: i8) -> Option<Vec<f64>> {
        let (original, _) = self.experiment.point(self.experiment.picture_to_fool(self.view)?)?;
        let mut pixels = self.view.retouched.clone().unwrap_or(original.to_vec());
        let wanted = self.moved_pixel(*original.get(index)?, direction)?;
        pixels[index] = if pixels[index] == wanted { original[index] } else { wanted };
        Some(pixels)
    }

    pub fn retouching(&self) -> Option<Retouching> {
        let (original, target) = self.experiment.point(self.experiment.picture_to_fool(self.view)?)?;
        let changed = self.judged(self.view.retouched.as_deref().unwrap_or(original), target)?;
        let changes: Vec<f64> = changed.pixels.iter().zip(original).map(|(new, old)| new - old).collect();
        let outcome = match (self.judged(original, target)?.is_right, changed.is_right) {
            (false, _) => "wrongAlready",
            (true, true) => "holds",
            (true, false) => "crosses",
        };
        let largest = changes.iter().fold(0.0, |largest: f64, change| largest.max(change.abs()));
        Some(Retouching {
            changes: changes.into_iter().map(sign).collect(),
            hints: self.hints(original).unwrap_or_default(),
            is_fooled: outcome == "crosses",
            text: self.outcome_text(outcome, largest, target, &changed),
            pixels: changed.pixels,
        })
    }

    fn hints(&self, original: &[f64]) -> Option<Vec<i8>> {
        let (.., Fooling { pulls, .. }, _) = self.search()?;
        let gain =
            |(&pixel, &pull): (&f64, &f64)| Some(pull * (self.moved_pixel(pixel, sign(pull))? - pixel));
        let gains: Vec<f64> = original.iter().zip(&pulls).filter_map(gain).collect();
        let mut sorted = gains.clone();
        sorted.sort_by(|a, b| b.total_cmp(a));
        let least = *sorted.get((HINTED * gains.len() as f64) as usize)?;
        Some(gains.iter().zip(pulls).map(|(&gain, pull)| if gain > least { sign(pull) } else { 0 }).collect())
    }
}

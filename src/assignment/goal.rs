//! Judges a goal on a pupil's experiment.

use super::Condition;
use super::checks::Attempt;
use crate::experiment::{Document, Session, View};
use crate::train::Model;
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Judgement {
    pub solved: bool,
    /// The first condition that the nearest model does not meet, counted from 0. Left out if there is no model.
    pub unmet: Option<usize>,
}

/// Solved if any model meets every condition. `session` is at the end of training, and `original` is the figure as
/// it was given, with its points.
pub async fn judge(
    conditions: &[Condition],
    original: &Document,
    session: &Session,
    view: &View,
) -> Judgement {
    let mut nearest: Option<(bool, usize)> = None;
    for (index, model) in session.experiment.document().models.iter().enumerate() {
        let attempt = Attempt::new(session, index, view, original);
        let mut met = 0;
        while let Some(condition) = conditions.get(met)
            && attempt.meets(condition.check, condition.value.unwrap_or(0.0)).await
        {
            met += 1;
        }
        if met == conditions.len() {
            return Judgement { solved: true, unmet: None };
        }
        // Models that are still as the figure gave them come last, since the pupil is not working on those.
        let is_given = |given: &Model| *model == Model { label: model.label.clone(), ..given.clone() };
        let is_touched = model.pinned != Some(true) && !original.models.iter().any(is_given);
        nearest = nearest.max(Some((is_touched, met)));
    }
    Judgement { solved: false, unmet: nearest.map(|(_, met)| met) }
}

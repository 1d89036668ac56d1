//! Assignments and goals. Their documents come in as JSON text.

use super::bridge::to_js;
use super::study::Study;
use super::widget::Lab;
use neuron_lab::assignment::{self, Answer, Assignment, Condition, HandIn, LIMITS};
use neuron_lab::experiment::{Document, Problem};
use neuron_lab::finish;
use serde::Serialize;
use serde_json::Value;
use wasm_bindgen::prelude::*;

fn thrown(problem: Problem) -> JsValue {
    to_js(&problem)
}

fn any(json: &str) -> Result<Value, JsValue> {
    serde_json::from_str(json).or(Err(thrown(Problem::NotAHandIn)))
}

#[wasm_bindgen(js_name = assignmentLimits, unchecked_return_type = "Core.AssignmentLimits")]
pub fn limits() -> JsValue {
    to_js(&LIMITS)
}

#[wasm_bindgen(js_name = checkAssignment)]
pub fn check_assignment(json: &str) -> Result<(), JsValue> {
    Assignment::parse(json).map(drop).map_err(thrown)
}

#[wasm_bindgen(js_name = checkHandIn)]
pub fn check_hand_in(json: &str) -> Result<(), JsValue> {
    HandIn::parse(json).map(drop).map_err(thrown)
}

#[wasm_bindgen(js_name = ownNumbers, unchecked_return_type = "number[][]")]
pub fn own_numbers(values: &[f64], width: usize, assignment_id: &str, pupil: &str) -> JsValue {
    let points: Vec<Vec<f64>> = values.chunks(width).map(<[f64]>::to_vec).collect();
    to_js(&assignment::with_own_numbers(&points, assignment_id, pupil))
}

/// A pupil's experiment within the locks of the given one, as JSON.
#[wasm_bindgen]
pub fn restored(own: &str, given: &str) -> Result<String, JsValue> {
    Ok(assignment::restored(&any(own)?, &any(given)?).map_err(thrown)?.to_string())
}

/// Marks an answer to the assignment's first question. The finding is a verdict, or a problem.
#[wasm_bindgen(js_name = markAnswer)]
pub fn mark_answer(assignment: &str, answer: &str, pupil: String) -> Result<Study, JsValue> {
    let assignment = Assignment::parse(assignment).map_err(thrown)?;
    let answer = Answer::parse(answer).map_err(thrown)?;
    Ok(Study::of_one(async move {
        let verdict = assignment::mark_answer(&assignment, &assignment.questions[0], &answer, &pupil).await;
        verdict.map_or_else(thrown, |verdict| to_js(&verdict))
    }))
}

/// Marks a whole hand-in without pausing.
#[wasm_bindgen(unchecked_return_type = "Core.Marks")]
pub fn mark(assignment: &str, hand_in: &str, pupil: &str) -> Result<JsValue, JsValue> {
    let assignment = Assignment::parse(assignment).map_err(thrown)?;
    let hand_in = HandIn::parse(hand_in).map_err(thrown)?;
    let marks = finish(assignment::mark(&assignment, &hand_in, pupil)).map_err(thrown)?;
    Ok(marks.serialize(&serde_wasm_bindgen::Serializer::new().serialize_maps_as_objects(true))?)
}

#[wasm_bindgen]
impl Lab {
    /// Judges the latest experiment, once it is trained. The finding is a judgement.
    pub fn judge(&self, conditions: &str, original: &str) -> Result<Study, JsValue> {
        let conditions: Vec<Condition> =
            serde_json::from_value(any(conditions)?).or(Err(thrown(Problem::NotAnAssignment)))?;
        let mut original = Document::parse(original).map_err(thrown)?;
        original.migrate();
        let session = self.end.clone().ok_or("training has not ended")?;
        let view = self.view.clone();
        Ok(Study::of_one(
            async move { to_js(&assignment::judge(&conditions, &original, &session, &view).await) },
        ))
    }
}

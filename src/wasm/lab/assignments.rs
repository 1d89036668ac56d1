//! Assignments and goals. Their documents come in as JSON text.

use super::bridge::{Words, document_to_js, from_js, from_json, thrown, to_js};
use super::errand::Errand;
use super::widget::Lab;
use js_sys::{Function, JsString};
use neuron_lab::assignment::{self, Answer, Assignment, Condition, HandIn, LIMITS, Paper, Sheet};
use neuron_lab::experiment::{Document, Problem};
use neuron_lab::finish;
use serde_json::{Value, json};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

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

#[wasm_bindgen(js_name = plainName)]
pub fn plain_name(name: &JsString) -> String {
    assignment::plain_name(&String::from(name.normalize("NFKC")))
}

#[wasm_bindgen]
pub fn hash(text: &str) -> u32 {
    assignment::hash(text)
}

#[wasm_bindgen]
pub fn edition(assignment: &str) -> Result<String, JsValue> {
    Ok(assignment::edition(&from_json(assignment)?))
}

#[wasm_bindgen(js_name = sortOut, unchecked_return_type = "Core.SortedPapers")]
pub fn sort_out(
    words: &Words,
    edition: &str,
    #[wasm_bindgen(unchecked_param_type = "Core.PaperHead[]")] pile: JsValue,
) -> Result<JsValue, JsValue> {
    Ok(to_js(&assignment::sort_out(words, edition, &from_js::<Vec<Paper>>(pile)?)))
}

#[wasm_bindgen(js_name = goalMenu, unchecked_return_type = "Core.Condition[]")]
pub fn goal_menu(figure: &str) -> Result<JsValue, JsValue> {
    document_to_js(json!(assignment::goal_menu(&from_json(figure)?)))
}

#[wasm_bindgen(js_name = conditionText)]
pub fn condition_text(
    words: &Words,
    #[wasm_bindgen(unchecked_param_type = "Core.Condition")] condition: JsValue,
) -> Option<String> {
    from_js::<Condition>(condition).ok()?.text(words)
}

#[wasm_bindgen(js_name = newQuestion, unchecked_return_type = "Core.AssignmentQuestion")]
pub fn new_question(kind: &str, id: &str, index: Option<usize>, figure: &str) -> Result<JsValue, JsValue> {
    document_to_js(assignment::new_question(kind, id, index, &from_json(figure)?))
}

/// A pupil's experiment within the locks of the given one.
#[wasm_bindgen(unchecked_return_type = "Core.Experiment")]
pub fn restored(own: &str, given: &str) -> Result<JsValue, JsValue> {
    document_to_js(assignment::restored(&from_json::<Value>(own)?, &from_json(given)?).map_err(thrown)?)
}

/// Marks a whole hand-in without pausing.
#[wasm_bindgen(unchecked_return_type = "Core.Marks")]
pub fn mark(assignment: &str, hand_in: &str) -> Result<JsValue, JsValue> {
    let assignment = Assignment::parse(assignment).map_err(thrown)?;
    let hand_in = HandIn::parse(hand_in).map_err(thrown)?;
    let pupil = plain_name(&hand_in.name.as_str().into());
    Ok(to_js(&finish(assignment::mark(&assignment, &hand_in, &pupil)).map_err(thrown)?))
}

/// The first question of an assignment, as one pupil gets it.
#[wasm_bindgen]
#[derive(Clone)]
pub struct Posed {
    assignment: Rc<Assignment>,
    pupil: String,
    words: Words,
}

impl Posed {
    fn sheet(&self) -> Sheet<'_> {
        Sheet { assignment: &self.assignment, question: &self.assignment.questions[0], pupil: &self.pupil }
    }

    fn errand(
        &self,
        deliver: Function,
        work: impl AsyncFnOnce(Sheet, &Words) -> Result<JsValue, Problem> + 'static,
    ) -> Errand {
        let own = self.clone();
        Errand::new(deliver, async move { work(own.sheet(), &own.words).await.map_err(thrown) })
    }
}

#[wasm_bindgen]
impl Posed {
    #[wasm_bindgen(constructor)]
    pub fn new(assignment: &str, name: &JsString, words: Words) -> Result<Self, JsValue> {
        let assignment =
            Some(Assignment::draft(assignment).map_err(thrown)?).filter(|own| !own.questions.is_empty());
        Ok(Self {
            assignment: Rc::new(assignment.ok_or("there is no question")?),
            pupil: plain_name(name),
            words,
        })
    }

    #[wasm_bindgen(unchecked_return_type = "Core.Experiment")]
    pub fn figure(&self, is_for_pupil: bool) -> Result<JsValue, JsValue> {
        document_to_js(json!(self.sheet().shown_figure(is_for_pupil).map_err(thrown)?))
    }

    pub fn task(
        &self,
        #[wasm_bindgen(unchecked_param_type = "(task: Core.QuestionTask) => void")] deliver: Function,
    ) -> Errand {
        self.errand(deliver, async |sheet, words| Ok(to_js(&sheet.task(words).await?)))
    }

    pub fn preview(
        &self,
        #[wasm_bindgen(unchecked_param_type = "(preview: Core.QuestionPreview) => void")] deliver: Function,
    ) -> Errand {
        self.errand(deliver, async |sheet, words| Ok(to_js(&sheet.preview(words).await?)))
    }

    pub fn mark(
        &self,
        answer: String,
        #[wasm_bindgen(unchecked_param_type = "(mark: Core.ExplainedMark) => void")] deliver: Function,
    ) -> Errand {
        self.errand(deliver, async move |sheet, words| {
            Ok(to_js(&sheet.explain(words, sheet.mark(&Answer::parse(&answer)?).await?)))
        })
    }
}

#[wasm_bindgen]
impl Lab {
    /// Judges the latest experiment, once it is trained.
    pub fn judge(
        &self,
        conditions: &str,
        original: &str,
        #[wasm_bindgen(unchecked_param_type = "(judgement: Core.Judgement) => void")] deliver: Function,
    ) -> Result<Errand, JsValue> {
        let conditions: Vec<Condition> = from_json(conditions)?;
        let original = Document::parse(original).map_err(thrown)?;
        let session = self.end.clone().ok_or("training has not ended")?;
        let view = self.view.clone();
        Ok(Errand::new(deliver, async move {
            Ok(to_js(&assignment::judge(&conditions, &original, &session, &view).await))
        }))
    }
}

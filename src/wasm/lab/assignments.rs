//! Assignments and goals. Their documents come in as JSON text.

use super::bridge::{Words, document_to_js, from_js, from_json, thrown, to_js};
use super::errand::Errand;
use super::widget::Lab;
use js_sys::{Function, JsString};
use neuron_lab::assignment::{
    self, Answer, Assignment, Condition, HandIn, Judged, LIMITS, Menus, Question, Remark, Sheet,
};
use neuron_lab::experiment::{Document, Problem};
use neuron_lab::finish;
use serde_json::{Value, json};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = assignmentLimits, unchecked_return_type = "Core.AssignmentLimits")]
pub fn limits() -> JsValue {
    to_js(&LIMITS)
}

/// In the present version. A draft may lack what it takes to be handed out.
#[wasm_bindgen(js_name = readAssignment, unchecked_return_type = "Core.Assignment")]
pub fn read_assignment(json: &str, is_draft: bool) -> Result<JsValue, JsValue> {
    let read = if is_draft { Assignment::draft } else { Assignment::parse };
    document_to_js(json!(read(json).map_err(thrown)?))
}

/// In the present version.
#[wasm_bindgen(js_name = readHandIn, unchecked_return_type = "Core.HandIn")]
pub fn read_hand_in(json: &str) -> Result<JsValue, JsValue> {
    document_to_js(json!(hand_in(json)?))
}

fn hand_in(json: &str) -> Result<HandIn, JsValue> {
    HandIn::parse(json, plain_name).map_err(thrown)
}

#[wasm_bindgen(js_name = plainName)]
pub fn plain_name(name: &str) -> String {
    assignment::plain_name(&String::from(JsString::from(name).normalize("NFKC")))
}

#[wasm_bindgen(js_name = isSamePupil)]
pub fn is_same_pupil(one: &str, other: &str) -> Result<bool, JsValue> {
    Ok(hand_in(one)?.is_same_pupil(&hand_in(other)?))
}

#[wasm_bindgen(unchecked_return_type = "[changedAt: number, numbers: string | undefined]")]
pub fn stamp(work: &str, question: &str, is_answer: bool) -> Result<JsValue, JsValue> {
    Ok(to_js(&hand_in(work)?.stamp(question, is_answer.then(|| js_sys::Date::now() as u64))))
}

#[wasm_bindgen(js_name = groupedRemarks, unchecked_return_type = "Core.Remark[]")]
pub fn grouped_remarks(remarks: &str) -> Result<JsValue, JsValue> {
    Ok(to_js(&assignment::grouped(&from_json::<Vec<Remark>>(remarks)?)))
}

#[wasm_bindgen(js_name = goalMenu, unchecked_return_type = "Core.Condition[]")]
pub fn goal_menu(figure: &str) -> Result<JsValue, JsValue> {
    document_to_js(json!(assignment::goal_menu(&from_json(figure)?)))
}

/// `menus` is null until the question has been previewed.
#[wasm_bindgen(js_name = questionFields, unchecked_return_type = "Core.QuestionField[]")]
pub fn question_fields(
    words: &Words,
    question: &str,
    menus: &str,
    figures: usize,
) -> Result<JsValue, JsValue> {
    let menus = from_json::<Option<Menus>>(menus)?.unwrap_or_default();
    Ok(to_js(&from_json::<Question>(question)?.fields(words, &menus, figures)))
}

#[wasm_bindgen(js_name = questionWith, unchecked_return_type = "Core.AssignmentQuestion")]
pub fn question_with(
    question: &str,
    menus: &str,
    #[wasm_bindgen(unchecked_param_type = "Core.QuestionKey")] key: JsValue,
    value: Option<f64>,
) -> Result<JsValue, JsValue> {
    let menus = from_json::<Option<Menus>>(menus)?.unwrap_or_default();
    document_to_js(json!(from_json::<Question>(question)?.with(&menus, from_js(key)?, value)))
}

#[wasm_bindgen(js_name = assignedLesson, unchecked_return_type = "Core.AssignedLesson")]
pub fn assigned_lesson(blocks: &str) -> Result<JsValue, JsValue> {
    document_to_js(json!(assignment::lesson::Lesson::new(from_json(blocks)?)))
}

#[wasm_bindgen(js_name = scormManifest)]
pub fn scorm_manifest(id: &str, title: &str) -> String {
    assignment::scorm_manifest(id, title)
}

#[wasm_bindgen(js_name = conditionText)]
pub fn condition_text(
    words: &Words,
    #[wasm_bindgen(unchecked_param_type = "Core.Condition")] condition: JsValue,
) -> Option<String> {
    from_js::<Condition>(condition).ok()?.text(words)
}

/// A pupil's experiment within the locks of the given one.
#[wasm_bindgen(unchecked_return_type = "Core.Experiment")]
pub fn restored(own: &str, given: &str) -> Result<JsValue, JsValue> {
    document_to_js(assignment::restored(&from_json::<Value>(own)?, &from_json(given)?).map_err(thrown)?)
}

/// Marks a whole hand-in without pausing.
#[wasm_bindgen(unchecked_return_type = "Core.Marks")]
pub fn mark(assignment: &str, work: &str) -> Result<JsValue, JsValue> {
    let assignment = Assignment::parse(assignment).map_err(thrown)?;
    Ok(to_js(&finish(assignment::mark(&assignment, &hand_in(work)?)).map_err(thrown)?))
}

/// An assignment that has been read once, and can be asked about.
#[wasm_bindgen]
#[derive(Clone)]
pub struct Exam {
    assignment: Rc<Assignment>,
    words: Words,
}

impl Exam {
    fn sheet<'a>(&'a self, id: &str, numbers: &'a str) -> Result<Sheet<'a>, Problem> {
        let question =
            self.assignment.questions.iter().find(|own| own.id == id).ok_or(Problem::NotAnAssignment)?;
        Ok(Sheet { assignment: &self.assignment, question, numbers })
    }

    fn errand(
        &self,
        deliver: Function,
        work: impl AsyncFnOnce(&Self) -> Result<Value, Problem> + 'static,
    ) -> Errand {
        let own = self.clone();
        Errand::new(deliver, async move { document_to_js(work(&own).await.map_err(thrown)?) })
    }
}

#[wasm_bindgen]
impl Exam {
    #[wasm_bindgen(constructor)]
    pub fn new(assignment: &str, words: Words) -> Result<Self, JsValue> {
        Ok(Self { assignment: Rc::new(Assignment::draft(assignment).map_err(thrown)?), words })
    }

    #[wasm_bindgen(unchecked_return_type = "Core.WorksheetPage[]")]
    pub fn pages(&self, work: &str) -> Result<JsValue, JsValue> {
        Ok(to_js(&hand_in(work)?.pages(&self.assignment)))
    }

    #[wasm_bindgen(unchecked_return_type = "Core.HandIn")]
    pub fn joined(&self, own: &str, other: &str) -> Result<JsValue, JsValue> {
        document_to_js(json!(hand_in(own)?.joined(&hand_in(other)?, &self.assignment)))
    }

    #[wasm_bindgen(unchecked_return_type = "Core.Tally")]
    pub fn tally(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Core.Judged[]")] answers: JsValue,
    ) -> Result<JsValue, JsValue> {
        Ok(to_js(&self.assignment.tally(&from_js::<Vec<Judged>>(answers)?)))
    }

    #[wasm_bindgen(js_name = sortOut, unchecked_return_type = "[Core.ClassRow[], Core.Remark[]]")]
    pub fn sort_out(&self, pile: Vec<String>, names: Vec<String>, labels: &str) -> Result<JsValue, JsValue> {
        let pile = pile.iter().map(|file| hand_in(file)).collect::<Result<Vec<_>, _>>()?;
        let labels = from_json(labels)?;
        let rows = assignment::rows(&self.assignment, &pile, &labels);
        let remarks = assignment::remarks(&self.words, &self.assignment, (&pile, &names), &rows, &labels);
        Ok(to_js(&(rows, remarks)))
    }

    #[wasm_bindgen(unchecked_return_type = "Core.Experiment")]
    pub fn figure(&self, id: &str, numbers: &str, is_for_pupil: bool) -> Result<JsValue, JsValue> {
        let shown = if is_for_pupil { Sheet::figure_for_pupil } else { Sheet::figure_for_teacher };
        document_to_js(json!(self.sheet(id, numbers).and_then(|sheet| shown(&sheet)).map_err(thrown)?))
    }

    #[wasm_bindgen(js_name = byHand, unchecked_return_type = "Core.ProposedQuestion")]
    pub fn by_hand(&self, id: &str) -> Result<JsValue, JsValue> {
        document_to_js(json!(self.sheet(id, "").and_then(|sheet| sheet.by_hand()).map_err(thrown)?))
    }

    #[wasm_bindgen(js_name = newQuestion)]
    pub fn new_question(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Core.QuestionType")] kind: JsValue,
        id: String,
        #[wasm_bindgen(unchecked_param_type = "(proposed: Core.ProposedQuestion) => void")] deliver: Function,
    ) -> Result<Errand, JsValue> {
        let kind = from_js(kind)?;
        Ok(self.errand(deliver, async move |exam| Ok(json!(exam.assignment.new_question(kind, &id).await?))))
    }

    pub fn task(
        &self,
        id: String,
        numbers: String,
        #[wasm_bindgen(unchecked_param_type = "(task: Core.QuestionTask) => void")] deliver: Function,
    ) -> Errand {
        self.errand(deliver, async move |exam| Ok(json!(exam.sheet(&id, &numbers)?.task(&exam.words).await?)))
    }

    pub fn preview(
        &self,
        id: String,
        #[wasm_bindgen(unchecked_param_type = "(preview: Core.QuestionPreview) => void")] deliver: Function,
    ) -> Errand {
        self.errand(deliver, async move |exam| Ok(json!(exam.sheet(&id, "")?.preview(&exam.words).await?)))
    }

    pub fn mark(
        &self,
        id: String,
        numbers: String,
        answer: String,
        #[wasm_bindgen(unchecked_param_type = "(mark: Core.ExplainedMark) => void")] deliver: Function,
    ) -> Errand {
        self.errand(deliver, async move |exam| {
            let sheet = exam.sheet(&id, &numbers)?;
            Ok(json!(sheet.explain(&exam.words, sheet.mark(&Answer::parse(&answer)?).await?)))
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

//! The longer studies, which run beside the main training.

use super::bridge::{from_js, now, thrown, to_js};
use super::widget::Lab;
use neuron_lab::experiment::Panel;
use neuron_lab::study::{Question, Status, Study};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// An evaluation that someone waits for.
#[wasm_bindgen]
pub struct Evaluation {
    pub(crate) study: Rc<Study>,
}

#[wasm_bindgen]
impl Evaluation {
    #[wasm_bindgen(js_name = isRunning)]
    pub fn is_running(&self) -> bool {
        self.study.status.get() == Status::Running
    }

    #[wasm_bindgen(unchecked_return_type = "Core.TestResult | undefined")]
    pub fn result(&self, threshold: Option<f64>) -> JsValue {
        to_js(&self.study.test_result(threshold))
    }
}

impl Lab {
    pub(crate) fn picked(&self) -> usize {
        self.view.picked(self.latest.as_ref().map_or(0, |latest| latest.document().models.len()))
    }

    pub(crate) fn study(&self, model: usize, question: Question) -> Option<&Rc<Study>> {
        self.studies.of(self.latest.as_ref()?, &self.view, model, question)
    }

    /// `None` until training has ended.
    pub(crate) fn begin(&mut self, model: usize, question: Question) -> Option<Rc<Study>> {
        let session =
            self.shown.as_ref().filter(|shown| self.end.is_some() && shown.model(model).is_some())?;
        Some(self.studies.start(session, &self.view, model, question))
    }
}

#[wasm_bindgen]
impl Lab {
    #[wasm_bindgen(js_name = startStudy)]
    pub fn start_study(
        &mut self,
        model: usize,
        #[wasm_bindgen(unchecked_param_type = "Core.Question")] question: JsValue,
    ) {
        from_js(question).ok().and_then(|question| self.begin(model, question));
    }

    /// Some panels have no start button.
    #[wasm_bindgen(js_name = startStudyOf)]
    pub fn start_study_of(&mut self, #[wasm_bindgen(unchecked_param_type = "Core.Panel")] panel: JsValue) {
        let question = from_js::<Panel>(panel)
            .ok()
            .and_then(|panel| Question::of_panel(panel, self.latest.as_ref()?, &self.view));
        if let Some(question) = question.filter(|&question| self.study(self.picked(), question).is_none()) {
            self.begin(self.picked(), question);
        }
    }

    #[wasm_bindgen(js_name = stopStudy)]
    pub fn stop_study(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Core.Question")] question: JsValue,
    ) -> Result<(), JsValue> {
        from_js(question).map(|question| self.studies.stop(self.picked(), question))
    }

    #[wasm_bindgen(js_name = isStudying)]
    pub fn is_studying(&self) -> bool {
        self.studies.is_running()
    }

    /// Works for about so many milliseconds. Returns whether an evaluation came to its end.
    #[wasm_bindgen(js_name = workOnStudies)]
    pub fn work_on_studies(&mut self, milliseconds: f64) -> bool {
        let deadline = now() + milliseconds;
        self.studies.work_until(|| now() >= deadline) == Some(Question::Evaluate)
    }

    /// Starts one unless there is one. With `is_insisted_on`, one that was stopped does not count.
    pub fn evaluation(&mut self, model: usize, is_insisted_on: bool) -> Option<Evaluation> {
        let counts = |study: &&Rc<Study>| !is_insisted_on || study.status.get() != Status::Stopped;
        let earlier = self.study(model, Question::Evaluate).filter(counts).cloned();
        earlier.or_else(|| self.begin(model, Question::Evaluate)).map(|study| Evaluation { study })
    }

    #[wasm_bindgen(unchecked_return_type = "Core.Evaluated | undefined")]
    pub fn evaluated(&self) -> JsValue {
        self.tell_of_latest(|own| own.evaluated())
    }

    #[wasm_bindgen(unchecked_return_type = "Core.Findings | undefined")]
    pub fn findings(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Core.Question")] question: JsValue,
    ) -> JsValue {
        self.tell_of_latest(|own| own.findings(from_js(question).ok()?))
    }

    #[wasm_bindgen(js_name = sizeToKeep)]
    pub fn size_to_keep(&self, typed: Option<f64>) -> Result<Option<f64>, JsValue> {
        self.describer_of_latest().map_or(Ok(None), |own| own.size_to_keep(typed)).map_err(thrown)
    }

    #[wasm_bindgen(unchecked_return_type = "Core.Following | undefined")]
    pub fn following(&self) -> JsValue {
        self.tell_of_latest(|own| own.following())
    }

    #[wasm_bindgen(unchecked_return_type = "Core.Fooled | undefined")]
    pub fn fooled(&self) -> JsValue {
        self.tell_of_latest(|own| own.fooled())
    }

    #[wasm_bindgen(unchecked_return_type = "Core.Retouching | undefined")]
    pub fn retouching(&self) -> JsValue {
        self.tell_of_latest(|own| own.retouching())
    }

    #[wasm_bindgen(unchecked_return_type = "number[] | undefined")]
    pub fn retouched(&self, pixel: usize, direction: i8) -> JsValue {
        self.tell_of_latest(|own| own.retouched(pixel, direction))
    }
}

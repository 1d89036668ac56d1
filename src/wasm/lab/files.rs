//! The shown model and its results, for other programs.

use super::bridge::{document_to_js, from_js, from_json, thrown};
use super::errand::Errand;
use super::studies::Evaluation;
use super::widget::Lab;
use js_sys::Function;
use neuron_lab::describe::{Describer, List};
use neuron_lab::export::{Format, export};
use serde_json::json;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

fn list(json: &str, values: Vec<f64>) -> Result<List, JsValue> {
    Ok(List { values, ..from_json(json)? })
}

impl Lab {
    /// Everything is taken as it is now, so that all the sheets describe the same moment.
    fn workbook(
        &self,
        deliver: Function,
        write: impl AsyncFnOnce(&Describer) -> Option<String> + 'static,
    ) -> Errand {
        let (words, session, view) = (self.words.clone(), self.shown.clone(), self.view.clone());
        Errand::new(deliver, async move {
            let session = session.ok_or("nothing is loaded")?;
            Ok(write(&Describer::new(&words, &session, &view)).await.ok_or("nothing is trained")?.into())
        })
    }
}

#[wasm_bindgen]
impl Lab {
    /// Undefined where the model has nothing of that kind.
    #[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer> | undefined")]
    pub fn export(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Core.Format")] format: JsValue,
    ) -> Result<Option<Vec<u8>>, JsValue> {
        let format = from_js::<Format>(format)?.check().map_err(thrown)?;
        Ok(self.shown.as_ref().zip(self.describer()).and_then(|(session, describer)| {
            let (run, shown) = session.model(self.picked())?;
            export(run, shown, session.experiment.test(), format, &describer.labels())
        }))
    }

    #[wasm_bindgen(js_name = boxToVerify, unchecked_return_type = "[Core.Picked, string] | undefined")]
    pub fn box_to_verify(&self) -> JsValue {
        self.tell(|own| own.box_to_verify())
    }

    /// The errand should wait for the evaluation to end.
    #[wasm_bindgen(js_name = resultsWorkbook)]
    pub fn results_workbook(
        &self,
        evaluation: &Evaluation,
        row_names: &str,
        #[wasm_bindgen(unchecked_param_type = "(sheets: string) => void")] deliver: Function,
    ) -> Result<Errand, JsValue> {
        let row_names: Vec<Option<String>> = from_json(row_names)?;
        let evaluation = Rc::clone(&evaluation.study);
        Ok(self.workbook(deliver, async move |own| own.results_workbook(&row_names, &evaluation).await))
    }

    #[wasm_bindgen(js_name = listWorkbook)]
    pub fn list_workbook(
        &self,
        json: &str,
        values: Vec<f64>,
        #[wasm_bindgen(unchecked_param_type = "(sheets: string) => void")] deliver: Function,
    ) -> Result<Errand, JsValue> {
        let list = list(json, values)?;
        Ok(self.workbook(deliver, async move |own| own.list_workbook(&list).await))
    }

    #[wasm_bindgen(js_name = answeredList, unchecked_return_type = "Core.Table")]
    pub fn answered_list(&self, json: &str, values: Vec<f64>) -> Result<JsValue, JsValue> {
        let list = list(json, values)?;
        Ok(self.tell(|own| own.answered_list(&list)))
    }

    #[wasm_bindgen(js_name = choicesForTest, unchecked_return_type = "Core.Choices")]
    pub fn choices_for_test(&self) -> Result<JsValue, JsValue> {
        document_to_js(self.describer_of_latest().ok_or("nothing is loaded")?.choices_for_test())
    }

    #[wasm_bindgen(js_name = asTable, unchecked_return_type = "[text: string, choices: Core.Choices]")]
    pub fn as_table(&self) -> Result<JsValue, JsValue> {
        document_to_js(json!(self.describer_of_latest().ok_or("nothing is loaded")?.as_table()))
    }
}

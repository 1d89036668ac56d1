//! Edits of the latest experiment, and the one that is handed out.

use super::bridge::{document_to_js, from_js, from_json, thrown};
use super::widget::{Lab, rows};
use neuron_lab::edit::{self, Aside, Edit, Edited, Tables, Work};
use neuron_lab::experiment::{Document, Handout, Language, Panel};
use neuron_lab::train::Model;
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

#[derive(Deserialize)]
struct Asked {
    edit: Edit,
    shelf: Vec<Aside>,
    authors: Vec<Model>,
}

#[wasm_bindgen]
impl Lab {
    /// Starts training what comes of the edit. If that is refused, nothing changes.
    #[wasm_bindgen(
        unchecked_return_type = "{ experiment: Core.Experiment; shelf: Core.Aside[]; change: Core.DataChange; isNewWork: boolean }"
    )]
    pub fn apply(
        &mut self,
        json: &str,
        points: Option<Vec<f64>>,
        lengths: Vec<u32>,
        test: Option<Vec<f64>>,
        test_lengths: Vec<u32>,
    ) -> Result<JsValue, JsValue> {
        let Asked { edit, shelf, authors } = from_json(json)?;
        let (experiment, shown) = self.latest.as_ref().zip(self.shown.as_ref()).ok_or("nothing is loaded")?;
        let work = Work { experiment, view: &self.view, shelf: &shelf, authors: &authors, shown };
        let tables = Tables { points: rows(points, lengths), test: rows(test, test_lengths) };
        let Edited { experiment, shelf, change, moved, is_new_work } =
            edit::apply(&work, edit, tables).map_err(thrown)?;
        let mut document = experiment.document().clone();
        // Its lists of rows may be long, and the page has them.
        if change == edit::DataChange::None {
            document.data = Default::default();
        }
        let edited =
            json!({ "experiment": document, "shelf": shelf, "change": change, "isNewWork": is_new_work });
        self.train(experiment);
        self.moved = moved;
        document_to_js(edited)
    }

    /// The latest experiment as it is handed out, without its `data`, and whether its test points go with it.
    #[wasm_bindgen(js_name = handedOut, unchecked_return_type = "[Core.Experiment, boolean]")]
    pub fn handed_out(
        &self,
        handout: &str,
        opening_view: &str,
        #[wasm_bindgen(unchecked_param_type = "Core.Panel | undefined")] panel_before_share: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Core.Language")] language: JsValue,
    ) -> Result<JsValue, JsValue> {
        let own = Document {
            view: Some(self.view.clone()),
            ..self.latest.as_ref().ok_or("nothing is loaded")?.document().clone()
        };
        let panel = from_js::<Option<Panel>>(panel_before_share)?;
        let out = from_json::<Handout>(handout)?.laid_over(
            own,
            &from_json(opening_view)?,
            panel,
            from_js::<Language>(language)?,
        );
        let uses_test_points = out.uses_test_points();
        document_to_js(json!([Document { data: Default::default(), ..out }, uses_test_points]))
    }
}

#[wasm_bindgen(js_name = usesTestPoints)]
pub fn uses_test_points(experiment: &str) -> Result<bool, JsValue> {
    Ok(Document::parse(experiment).map_err(thrown)?.uses_test_points())
}

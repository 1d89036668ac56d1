//! What the page shows of the latest experiment and its results, in the reader's words.

use super::bridge::{Words, from_js, from_json, thrown, to_js};
use super::widget::Lab;
use neuron_lab::describe::{self, Describer, Quoting};
use neuron_lab::experiment::{Names, View};
use neuron_lab::geometry::point;
use serde::Serialize;
use wasm_bindgen::prelude::*;

impl Lab {
    /// Of what is drawn. `None` until something has been loaded.
    pub(crate) fn describer(&self) -> Option<Describer<'_>> {
        Some(Describer::new(&self.words, self.shown.as_ref()?, &self.view))
    }

    pub(crate) fn describer_of_latest(&self) -> Option<Describer<'_>> {
        Some(self.describer()?.of_latest(self.latest.as_ref()?, &self.studies))
    }

    /// About the `model` with this index, whichever is picked.
    fn about<T>(&self, words: &Words, model: usize, ask: impl FnOnce(&Describer) -> T) -> Option<T> {
        let view = View { model: Some(model), ..self.view.clone() };
        Some(ask(&Describer::new(words, self.shown.as_ref()?, &view)
            .of_latest(self.latest.as_ref()?, &self.studies)))
    }

    pub(crate) fn tell<T: Serialize>(&self, ask: impl FnOnce(&Describer) -> T) -> JsValue {
        to_js(&self.describer().as_ref().map(ask))
    }

    pub(crate) fn tell_of_latest<T: Serialize>(&self, ask: impl FnOnce(&Describer) -> T) -> JsValue {
        to_js(&self.describer_of_latest().as_ref().map(ask))
    }
}

#[wasm_bindgen]
impl Lab {
    #[wasm_bindgen(unchecked_return_type = "Core.Naming")]
    pub fn names(&self) -> JsValue {
        self.tell_of_latest(|own| own.naming())
    }

    #[wasm_bindgen(unchecked_return_type = "Core.Readout")]
    pub fn readout(&self) -> JsValue {
        self.tell_of_latest(|own| own.readout(&self.moved))
    }

    #[wasm_bindgen(unchecked_return_type = "string")]
    pub fn summary(&self) -> JsValue {
        self.tell(|own| own.summary(&self.moved))
    }

    #[wasm_bindgen(js_name = formulaFields, unchecked_return_type = "Core.FormulaField[]")]
    pub fn formula_fields(&self) -> JsValue {
        self.tell_of_latest(|own| own.formula_fields())
    }

    #[wasm_bindgen(js_name = readFormula, unchecked_return_type = "Core.FormulaReading")]
    pub fn read_formula(&self, typed: &str, letters: &str) -> JsValue {
        to_js(&describe::read_field(&self.words, typed, letters))
    }

    #[wasm_bindgen(js_name = stepsTable, unchecked_return_type = "Core.Table | undefined")]
    pub fn steps_table(&self) -> JsValue {
        self.tell(|own| own.steps_table())
    }

    #[wasm_bindgen(js_name = weightsToSlide, unchecked_return_type = "[number, string, number][]")]
    pub fn weights_to_slide(&self) -> JsValue {
        self.tell(|own| own.weights_to_slide())
    }

    #[wasm_bindgen(unchecked_return_type = "Core.SettingField[]")]
    pub fn fields(&self) -> JsValue {
        self.tell_of_latest(|own| own.fields())
    }

    #[wasm_bindgen(unchecked_return_type = "Core.Dial | undefined")]
    pub fn dial(&self, key: &str, model: usize, around: Option<f64>) -> JsValue {
        to_js(&self.about(&self.words, model, |own| own.dial(key, around, self.end.as_ref())))
    }

    #[wasm_bindgen(unchecked_return_type = "Core.Quote")]
    pub fn quote(
        &self,
        words: &Words,
        show: &str,
        model: Option<String>,
        decimals: Option<String>,
    ) -> Result<JsValue, JsValue> {
        let asked = Quoting::parse(show, model.as_deref(), decimals.as_deref()).map_err(thrown)?;
        let quote = self.about(words, asked.model.unwrap_or(0), |own| own.quote(&asked, self.end.as_ref()));
        Ok(to_js(&quote.transpose().map_err(thrown)?))
    }

    #[wasm_bindgen(js_name = choicesForPupils, unchecked_return_type = "Core.PupilChoices")]
    pub fn choices_for_pupils(&self, has_overview: bool) -> JsValue {
        self.tell_of_latest(|own| own.choices_for_pupils(has_overview))
    }

    #[wasm_bindgen(js_name = panelBar, unchecked_return_type = "Core.PanelBar")]
    pub fn panel_bar(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Core.Panel[]")] panels: JsValue,
    ) -> JsValue {
        self.tell_of_latest(|own| own.panel_bar(&from_js::<Vec<_>>(panels).unwrap_or_default()))
    }

    #[wasm_bindgen(js_name = pointTable, unchecked_return_type = "Core.PointTable")]
    pub fn point_table(&self, first: usize, count: usize) -> JsValue {
        self.tell(|own| own.point_table(first..first + count))
    }

    #[wasm_bindgen(unchecked_return_type = "Core.Arithmetic | undefined")]
    pub fn arithmetic(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Core.WeightPlace")] chosen: JsValue,
    ) -> JsValue {
        self.tell(|own| own.arithmetic(from_js(chosen).ok()?))
    }

    #[wasm_bindgen(unchecked_return_type = "Core.Turn | undefined")]
    pub fn turn(&self) -> JsValue {
        self.tell(|own| own.turn())
    }

    #[wasm_bindgen(unchecked_return_type = "Core.TurnFeedback | undefined")]
    pub fn feedback(&self, typed: Vec<String>) -> JsValue {
        self.tell(|own| own.feedback(&typed))
    }

    #[wasm_bindgen(unchecked_return_type = "Core.Synapses | undefined")]
    pub fn synapses(&self) -> JsValue {
        self.tell(|own| own.synapses())
    }

    #[wasm_bindgen(unchecked_return_type = "Core.Wiring | undefined")]
    pub fn wiring(&self) -> JsValue {
        self.tell(|own| own.wiring())
    }

    #[wasm_bindgen(js_name = weightChoice, unchecked_return_type = "Core.WeightChoice | undefined")]
    pub fn weight_choice(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Core.WeightPlace")] wanted: JsValue,
    ) -> JsValue {
        self.tell(|own| own.weight_choice(from_js(wanted).ok()?))
    }

    #[wasm_bindgen(js_name = partName, unchecked_return_type = "string | undefined")]
    pub fn part_name(&self, #[wasm_bindgen(unchecked_param_type = "Core.Part")] part: JsValue) -> JsValue {
        self.tell(|own| own.part_name(from_js(part).ok()?))
    }

    #[wasm_bindgen(js_name = partAfter, unchecked_return_type = "Core.Part | undefined")]
    pub fn part_after(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Core.Part | undefined")] part: JsValue,
        right: isize,
        up: isize,
        along: isize,
    ) -> JsValue {
        self.tell(|own| own.part_after(from_js(part).ok(), [right, up, along]))
    }

    #[wasm_bindgen(js_name = landscapeNotes, unchecked_return_type = "Core.LandscapeNotes")]
    pub fn landscape_notes(&self) -> JsValue {
        self.tell(|own| own.landscape_notes())
    }

    #[wasm_bindgen(js_name = lossReading, unchecked_return_type = "string | undefined")]
    pub fn loss_reading(&self, x: f64, y: f64) -> JsValue {
        self.tell(|own| own.loss_reading(point(x, y)))
    }

    #[wasm_bindgen(unchecked_return_type = "Core.Answered")]
    pub fn answered(
        &self,
        #[wasm_bindgen(unchecked_param_type = "ArrayLike<number>")] x: &[f64],
        most: Option<usize>,
    ) -> JsValue {
        self.tell(|own| own.answered(x, most.unwrap_or(usize::MAX)))
    }

    #[wasm_bindgen(js_name = workedPrediction, unchecked_return_type = "Core.WorkedPrediction | undefined")]
    pub fn worked_prediction(
        &self,
        #[wasm_bindgen(unchecked_param_type = "ArrayLike<number>")] x: &[f64],
    ) -> JsValue {
        self.tell(|own| own.worked_prediction(x))
    }

    #[wasm_bindgen(js_name = featureFields, unchecked_return_type = "Core.FeatureField[]")]
    pub fn feature_fields(
        &self,
        #[wasm_bindgen(unchecked_param_type = "ArrayLike<number>")] x: &[f64],
    ) -> JsValue {
        self.tell(|own| own.feature_fields(x, &[]))
    }

    #[wasm_bindgen(unchecked_return_type = "Core.Slice")]
    pub fn slice(&self, #[wasm_bindgen(unchecked_param_type = "ArrayLike<number>")] held: &[f64]) -> JsValue {
        self.tell(|own| own.slice(held))
    }
}

#[wasm_bindgen(js_name = carriedColumns)]
pub fn carried_columns(words: &Words, names: &str, is_picture: bool) -> Result<Vec<String>, JsValue> {
    Ok(describe::carried_columns(words, &from_json::<Names>(names)?, is_picture))
}

#[wasm_bindgen(js_name = droppedRows)]
pub fn dropped_rows(
    words: &Words,
    #[wasm_bindgen(unchecked_param_type = "ArrayLike<number>")] rows: &[usize],
) -> String {
    describe::dropped_rows(words, rows)
}

#[wasm_bindgen(js_name = accessFields, unchecked_return_type = "Core.AccessField[]")]
pub fn access_fields(words: &Words, view: &str, least: &str) -> Result<JsValue, JsValue> {
    Ok(to_js(&describe::access_fields(words, &from_json(view)?, &from_json(least)?)))
}

#[wasm_bindgen(js_name = modelsInBrief)]
pub fn models_in_brief(words: &Words, models: &str) -> String {
    describe::models_in_brief(words, &from_json::<Vec<_>>(models).unwrap_or_default())
}

//! The spreadsheet reader and writer, a program of its own so that it is loaded only when needed.

use std::rc::Rc;

use js_sys::{Date, Float64Array, Function, Reflect, Uint8Array};
use neuron_lab::pace::Job;
use neuron_lab::table::{self, Book, Choices, Imported, LIMITS, Opening, Preview, Problem};
use serde::Serialize;
use wasm_bindgen::prelude::*;

fn main() {}

enum Outcome {
    Opened(Book),
    Previewed(Box<Preview>),
    Converted(Imported),
    Written(Vec<u8>),
}

/// `open`, `openText`, `preview`, `convert` and `write` each start a job in place of any running one. `work` carries it
/// out, and gives the result to the job's `deliver`.
#[wasm_bindgen]
#[derive(Default)]
pub struct Reader {
    book: Option<Rc<Book>>,
    job: Option<Job<'static, Result<Outcome, Problem>>>,
    deliver: Option<Function>,
}

#[wasm_bindgen]
impl Reader {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn open(&mut self, bytes: Vec<u8>, opening_json: &str) {
        let opening = Opening::from_json(opening_json);
        self.book = None;
        self.job = Some(Job::new(async move { Book::open(&bytes, &opening?).await.map(Outcome::Opened) }));
    }

    #[wasm_bindgen(js_name = openText)]
    pub fn open_text(&mut self, text: String, opening_json: &str) {
        let opening = Opening::from_json(opening_json);
        self.book = None;
        self.job =
            Some(Job::new(async move { Book::open_text(&text, &opening?).await.map(Outcome::Opened) }));
    }

    pub fn preview(
        &mut self,
        choices_json: &str,
        #[wasm_bindgen(unchecked_param_type = "(result: Core.Preview) => void")] deliver: Function,
    ) {
        self.deliver = Some(deliver);
        self.start(choices_json, async |book, choices| {
            table::preview(book, choices).await.map(Box::new).map(Outcome::Previewed)
        });
    }

    pub fn convert(
        &mut self,
        choices_json: &str,
        #[wasm_bindgen(
            unchecked_param_type = "(result: Omit<Core.Imported, 'values'> & { values: Float64Array }) => void"
        )]
        deliver: Function,
    ) {
        self.deliver = Some(deliver);
        self.start(choices_json, async |book, choices| {
            table::convert(book, choices).await.map(Outcome::Converted)
        });
    }

    /// Takes `[{ name, rows }]`. The result is the bytes of an xlsx file.
    pub fn write(
        &mut self,
        sheets_json: String,
        #[wasm_bindgen(unchecked_param_type = "(result: Uint8Array<ArrayBuffer>) => void")] deliver: Function,
    ) {
        self.deliver = Some(deliver);
        self.job =
            Some(Job::new(async move { table::write_workbook(&sheets_json).await.map(Outcome::Written) }));
    }

    /// Returns true once the job is done. Throws a `Problem`.
    pub fn work(&mut self, milliseconds: f64) -> Result<bool, JsValue> {
        let job = self.job.as_mut().ok_or_else(|| thrown(misuse("no job is running")))?;
        let deadline = Date::now() + milliseconds;
        let Some(outcome) = job.advance_until(|| Date::now() >= deadline) else { return Ok(false) };
        self.job = None;
        let result = match outcome.map_err(thrown)? {
            Outcome::Opened(book) => {
                self.book = Some(Rc::new(book));
                return Ok(true);
            }
            Outcome::Written(bytes) => Uint8Array::from(bytes.as_slice()).into(),
            Outcome::Previewed(preview) => plain(&preview),
            Outcome::Converted(mut imported) => {
                let values = Float64Array::from(std::mem::take(&mut imported.values).as_slice());
                let object = plain(&imported);
                Reflect::set(&object, &"values".into(), &values)?;
                object
            }
        };
        self.deliver
            .take()
            .map_or(Ok(true), |deliver| deliver.call1(&JsValue::UNDEFINED, &result).and(Ok(true)))
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.job.as_ref().map_or(1.0, Job::progress)
    }

    fn start(
        &mut self,
        choices_json: &str,
        work: impl AsyncFnOnce(&Book, &Choices) -> Result<Outcome, Problem> + 'static,
    ) {
        let book = self.book.clone().ok_or_else(|| misuse("no file is open"));
        let choices = Choices::from_json(choices_json);
        self.job = Some(Job::new(async move { work(&*book?, &choices?).await }));
    }
}

/// The choices after a decision that was made on this preview. All three are JSON.
#[wasm_bindgen(unchecked_return_type = "Core.Choices")]
pub fn decided(choices: &str, decision: &str, preview: &str) -> Result<JsValue, JsValue> {
    let decided = Choices::from_json(choices).and_then(|choices| choices.decide(decision, preview));
    Ok(plain(&decided.map_err(thrown)?))
}

#[wasm_bindgen(unchecked_return_type = "Core.Limits")]
pub fn limits() -> JsValue {
    plain(&LIMITS)
}

fn misuse(detail: &str) -> Problem {
    Problem::BadRequest { detail: detail.into() }
}

fn thrown(problem: Problem) -> JsValue {
    plain(&problem)
}

fn plain(value: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).unwrap_or_else(JsValue::from)
}

//! What only the full program can answer: networks' arithmetic, SVG and the longer studies.

use super::widget::Lab;
use super::{now, to_js};
use js_sys::Array;
use neuron_lab::experiment::{ChainRule, Followed};
use neuron_lab::pace::Job;
use neuron_lab::render::svg;
use neuron_lab::study::{compare_remedies, evaluate, fewest};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Lab {
    #[wasm_bindgen(js_name = chainRule)]
    pub fn chain_rule(&self, model: usize, row: usize) -> JsValue {
        self.about(model, |run, shown| ChainRule::new(run, shown, row))
    }

    pub fn svg(&self, request: JsValue, palette: &[u32]) -> Result<String, JsValue> {
        Ok(svg(&self.scene(request)?.0, palette).or(Err("drawing failed"))?)
    }

    /// Starts `evaluate`, `rare`, `fewest` (for the ε `argument`) or `follow` (that point).
    pub fn study(&self, name: &str, model: usize, argument: f64) -> Option<Study> {
        let (session, name, findings) = (self.shown.clone()?, name.to_owned(), Array::new());
        let found = findings.clone();
        let job = Job::new(async move {
            let Some((run, shown)) = session.model(model) else { return };
            let (experiment, model) = (&session.experiment, &run.setup.model);
            let push = |finding: JsValue| _ = found.push(&finding);
            match name.as_str() {
                "evaluate" => push(to_js(&evaluate(experiment, model).await)),
                "follow" => push(to_js(&Followed::new(run, shown, argument as usize).await)),
                _ if model.rule().is_some() => {}
                "rare" => compare_remedies(experiment, model, |scores| push(to_js(&scores))).await,
                _ => fewest(experiment.data(), model, argument, |attempt| push(to_js(&attempt))).await,
            }
        });
        Some(Study { job: Some(job), findings })
    }
}

/// Long work beside the main training. Freeing it stops it.
#[wasm_bindgen]
pub struct Study {
    job: Option<Job<'static, ()>>,
    findings: Array,
}

#[wasm_bindgen]
impl Study {
    /// Works for about so many milliseconds. Returns true once it is done.
    pub fn work(&mut self, milliseconds: f64) -> bool {
        let deadline = now() + milliseconds;
        self.job.take_if(|job| job.advance_until(|| now() >= deadline).is_some());
        self.job.is_none()
    }

    pub fn progress(&self) -> f64 {
        self.job.as_ref().map_or(1.0, Job::progress)
    }

    /// What has been found so far.
    pub fn findings(&self) -> Array {
        self.findings.clone()
    }
}

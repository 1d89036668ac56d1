//! The longer studies, which run beside the main training.

use super::bridge::{now, to_js};
use super::widget::Lab;
use js_sys::Array;
use neuron_lab::experiment::{Followed, Fooling};
use neuron_lab::pace::Job;
use neuron_lab::study::{Question, compare_remedies, evaluate, fewest, sweep};
use neuron_lab::train::Model;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Lab {
    /// Starts on a [`Question`] about one of the shown models.
    pub fn study(
        &self,
        model: usize,
        #[wasm_bindgen(unchecked_param_type = "Core.Question")] question: JsValue,
    ) -> Result<Study, JsValue> {
        let question: Question = serde_wasm_bindgen::from_value(question)?;
        let session = self.shown.clone().ok_or("nothing is loaded")?;
        let findings = Array::new();
        let found = findings.clone();
        let job = Job::new(async move {
            let Some((run, shown)) = session.model(model) else { return };
            let experiment = &session.experiment;
            let threshold = experiment.document().models[model].threshold;
            let model = &run.setup.model;
            let push = |finding: JsValue| {
                if !finding.is_undefined() {
                    found.push(&finding);
                }
            };
            match question {
                Question::Evaluate => push(to_js(&evaluate(experiment, model).await)),
                Question::Follow { row } => push(to_js(&Followed::new(run, shown, row).await)),
                Question::Fool { row, test, epsilon } => {
                    let Some(picture) =
                        (if test { experiment.test() } else { experiment.data() }).iter().nth(row)
                    else {
                        return;
                    };
                    push(to_js(&Fooling::new(run, shown, picture, epsilon).await));
                }
                Question::Rare => {
                    let model = Model { threshold, ..model.clone() };
                    compare_remedies(experiment, &model, |scores| push(to_js(&scores))).await;
                }
                Question::Sweep => sweep(experiment, model, |step| push(to_js(&step))).await,
                Question::Fewest { epsilon } => {
                    fewest(experiment.data(), model, epsilon, |attempt| push(to_js(&attempt))).await;
                }
            }
        });
        Ok(Study { job: Some(job), findings })
    }
}

/// Long work beside the main training. Freeing it stops it.
#[wasm_bindgen]
pub struct Study {
    job: Option<Job<'static, ()>>,
    findings: Array,
}

impl Study {
    pub(super) fn of_one(finding: impl Future<Output = JsValue> + 'static) -> Self {
        let findings = Array::new();
        let found = findings.clone();
        let job = Job::new(async move { found.set(0, finding.await) });
        Self { job: Some(job), findings }
    }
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

//! Questions that take many training runs to answer.

mod confusion;
mod evaluate;
mod fewest;
mod rare;
mod roc;
mod studies;
mod sweep;
mod testing;

pub use confusion::{Confusion, Scores};
pub use evaluate::{ClassResult, NumberResult, TestResult, evaluate};
pub use fewest::{Attempt, Change, fewest};
pub use rare::{Remedy, RemedyScores, TestedOn, compare_remedies};
pub use roc::Roc;
pub use studies::{Finding, Status, Studies, Study};
pub use sweep::{SweepStep, sweep};

use crate::data::Dataset;
use crate::train::chosen_run;
use crate::train::{Model, Run};
use schemars::JsonSchema;
use serde::Deserialize;
use std::rc::Rc;

/// What the page can ask about a model.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(tag = "study", rename_all = "camelCase")]
pub enum Question {
    Evaluate,
    Rare,
    Sweep,
    Fewest {
        epsilon: f64,
    },
    Follow {
        row: usize,
    },
    /// `test` says whether the row is one of the test points.
    Fool {
        row: usize,
        test: bool,
        epsilon: f64,
    },
}

/// Boxed, so that the studies' own futures stay small.
async fn train(model: Model, data: Rc<Dataset>) -> Run {
    Box::pin(chosen_run(model, data)).await
}

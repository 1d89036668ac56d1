//! Questions that take many training runs to answer.

mod evaluate;
mod fewest;
mod rare;

pub use evaluate::{Confusion, Scores, Verdict, evaluate};
pub use fewest::{Attempt, Change, fewest};
pub use rare::{Remedy, RemedyScores, compare_remedies};

use crate::data::Dataset;
use crate::train::{Model, Run};
use std::rc::Rc;

/// Boxed, so that the studies' own futures stay small.
async fn train(model: Model, data: Rc<Dataset>) -> Run {
    Box::pin(Run::train(model, data)).await
}

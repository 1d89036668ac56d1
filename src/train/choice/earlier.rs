//! What an earlier run had to choose is likely to be chosen again. Showing that during the trials keeps a dragged point
//! from flipping between two pictures.

use super::regularisation;
use crate::train::{Model, Run};

/// The plain run's model with the keys that were chosen for the `earlier` run. `None` if it can take none.
pub fn with_choices_of(earlier: &Run, plain: &Run) -> Option<Model> {
    let shape = |run: &Run| {
        let points = &run.setup.points;
        (run.model.kind, points.task(), points.features(), points.image.is_some())
    };
    let (asked, trained, own) = (&earlier.model, &earlier.setup.model, &plain.model);
    let model = Model {
        decorrelate: own.decorrelate.or(chosen(asked.decorrelate, trained.decorrelate)),
        robust: own.robust.or(chosen(asked.robust, trained.robust)),
        capped: own.capped.or(chosen(asked.capped, trained.capped)),
        l2: own.l2.or(chosen(asked.l2, trained.l2).filter(|_| regularisation::is_open(plain))),
        ..own.clone()
    };
    (shape(earlier) == shape(plain) && own.stopped_at.is_none() && model != *own).then_some(model)
}

fn chosen<Value>(asked: Option<Value>, trained: Option<Value>) -> Option<Value> {
    trained.filter(|_| asked.is_none())
}

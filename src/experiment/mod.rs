//! From a JSON document to trained models that can be shown at any iteration.

mod check;
mod columns;
mod document;
mod exercise;
mod flow;
mod followed;
mod fooling;
mod handout;
mod loss_parts;
mod migration;
mod outline;
mod paper_step;
mod pictures;
mod prediction;
mod problem;
mod report;
mod session;
pub mod settings;
mod training;
mod view;
mod worked;

pub use check::{MOST, Rows, misfit};
pub use columns::{Cell, ONE_HOT, SourceColumn};
pub use document::{Data, Document, Evaluation, EvaluationSpec, Names, Protocol, TaskName};
pub use exercise::{Exercise, Marking, Slip};
pub use flow::Flow;
pub use followed::Followed;
pub use fooling::Fooling;
pub use handout::Handout;
pub use loss_parts::LossParts;
pub use migration::VERSION;
pub use outline::Outline;
pub use paper_step::PaperStep;
pub use pictures::Picked;
pub use prediction::Prediction;
pub use problem::Problem;
pub(crate) use report::describe as report_on;
pub use report::{ModelReport, Report, Sizes};
pub use session::Session;
pub use training::FirstRuns;
pub use view::{Control, Language, Overlay, Panel, Space, View};
pub use worked::{ChainRule, Weight, WeightUpdate, WorkedStep};

use crate::data::{Dataset, Split, folds, hold_out};
use crate::train::Model;
use std::cell::OnceCell;
use std::rc::Rc;

/// A document that has passed every check.
#[derive(Clone)]
pub struct Experiment {
    data: Rc<Dataset>,
    test: Rc<Dataset>,
    document: Document,
    /// Finding them takes a look at every point, so it is done once for all experiments on these points.
    source_columns: Rc<OnceCell<Vec<SourceColumn>>>,
}

impl Experiment {
    pub fn parse(json: &str) -> Result<Self, Problem> {
        Self::new(Document::parse(json)?, None, None)
    }

    /// Points and test points may be given apart from the document, which is quicker for many.
    pub fn new(mut document: Document, points: Option<Rows>, test: Option<Rows>) -> Result<Self, Problem> {
        document.migrate();
        let points = points.or(document.data.points.take().map(|rows| Rows::of(&rows)));
        let test = test.unwrap_or(Rows::of(&document.data.test.take().unwrap_or_default()));
        let task = check::task(&document.data, points.as_ref(), &test)?;
        let named = document.data.names.as_ref().and_then(|names| names.features.as_ref());
        let mut data = match (points, document.data.generate) {
            (points, _) if document.data.function.is_some() => {
                check::terrain(&document.data, points.as_ref())?
            }
            (Some(points), _) => {
                let features = points.features().or(named.map(|names| names.len().max(1))).unwrap_or(2);
                points.check("points", task, features)?
            }
            (None, Some(recipe)) => recipe.generate(),
            (None, None) => return Err(Problem::MissingKey { path: "data.points".into() }),
        };
        let is_measured = document.data.generate.is_none() && (named.is_some() || data.features() > 2);
        data.image = document.data.image;
        data.is_table = is_measured && data.image.is_none();
        check::document(&document, &data)?;
        let mut test = test.check("test", task, data.features())?;
        test.image = data.image;
        Ok(Self { test: Rc::new(test), data: Rc::new(data), document, source_columns: Rc::default() })
    }

    /// The same points, with the rest from another document that has the same `data`.
    pub fn with_document(&self, document: Document) -> Result<Self, Problem> {
        check::document(&document, &self.data)?;
        Ok(Self { document, ..self.clone() })
    }

    /// Lets go of its own copy of the points if they equal those of an `earlier` experiment.
    pub fn share_points_with(&mut self, earlier: &Self) {
        if self.data == earlier.data {
            self.data = Rc::clone(&earlier.data);
        }
        if self.test == earlier.test {
            self.test = Rc::clone(&earlier.test);
        }
    }

    pub fn data(&self) -> &Rc<Dataset> {
        &self.data
    }

    pub fn test(&self) -> &Rc<Dataset> {
        &self.test
    }

    /// The document without its points.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// The whole document, with its points written out.
    pub fn written_out(&self) -> Document {
        let mut document = self.document.clone();
        document.data.points = Some(self.data.rows());
        document.data.test = (!self.test.is_empty()).then(|| self.test.rows());
        document
    }

    /// Whether `model` could be one of this experiment's.
    pub fn accepts(&self, model: &Model) -> bool {
        self.check(model).is_ok()
    }

    pub fn check(&self, model: &Model) -> Result<(), Problem> {
        check::any_model(model, &self.data)
    }

    pub fn evaluation(&self) -> EvaluationSpec {
        self.document.evaluation.unwrap_or_default().filled_in()
    }

    /// How the evaluation divides the points in one of its repeats. Empty where it trains on them all.
    pub fn splits(&self, repeat: usize) -> Vec<Split> {
        let wanted = self.evaluation();
        let seed = wanted.seed.wrapping_add(repeat as u32);
        match wanted.method {
            Protocol::Folds => folds(&self.data, wanted.folds, seed),
            Protocol::Split => vec![hold_out(&self.data, wanted.test_share, seed)],
            Protocol::Training | Protocol::Test => vec![],
        }
    }

    pub fn parse_view(&self, json: &str) -> Result<View, Problem> {
        let whole = [r#"{"version":2,"data":{},"models":[],"view":"#, json, "}"].concat();
        let view = Document::parse(&whole)?.view.unwrap_or_default();
        check::view(&view, &self.data).map(|()| view)
    }
}

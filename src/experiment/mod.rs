//! From a JSON document to trained models that can be shown at any iteration.

mod check;
mod document;
mod exercise;
mod flow;
mod followed;
mod fooling;
mod loss_parts;
mod outline;
mod prediction;
mod problem;
mod report;
mod view;
mod worked;

pub use check::{MOST, Rows};
pub use document::{Data, Document, Evaluation, EvaluationSpec, Names, Protocol, TaskName};
pub use exercise::{Exercise, Marking, Slip};
pub use flow::Flow;
pub use followed::Followed;
pub use fooling::Fooling;
pub use loss_parts::LossParts;
pub use outline::Outline;
pub use prediction::Prediction;
pub use problem::Problem;
pub use report::{ModelReport, Report, Sizes};
pub use view::{Control, Language, Overlay, Panel, Space, View};
pub use worked::{ChainRule, Weight, WeightUpdate, WorkedStep};

use crate::data::{Dataset, Split, Target, folds, hold_out};
use crate::pace;
use crate::train::network::HeldOut;
use crate::train::{Model, Run, Snapshot};
use std::rc::Rc;

/// A document that has passed every check.
#[derive(Clone)]
pub struct Experiment {
    data: Rc<Dataset>,
    test: Rc<Dataset>,
    document: Document,
}

impl Experiment {
    pub fn parse(json: &str) -> Result<Self, Problem> {
        Self::new(Document::parse(json)?, None, None)
    }

    /// Points and test points may be given apart from the document, which is quicker for many.
    pub fn new(mut document: Document, points: Option<Rows>, test: Option<Rows>) -> Result<Self, Problem> {
        let points = points.or(document.data.points.take().map(|rows| Rows::of(&rows)));
        let test = test.unwrap_or(Rows::of(&document.data.test.take().unwrap_or_default()));
        let task = check::task(&document.data, points.as_ref(), &test)?;
        let named = document.data.names.as_ref().and_then(|names| names.features.as_ref());
        let mut data = match (points, document.data.generate) {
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
        Ok(Self { test: Rc::new(test.check("test", task, data.features())?), data: Rc::new(data), document })
    }

    /// Lets go of its own copy of the points if they equal those of an `earlier` experiment.
    pub fn share_points_with(&mut self, earlier: &Self) {
        if self.data == earlier.data {
            self.data = Rc::clone(&earlier.data);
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

    /// Whether `model` could be one of this experiment's.
    pub fn accepts(&self, model: &Model) -> bool {
        check::any_model(model, &self.data).is_ok()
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
        let whole = [r#"{"version":1,"data":{},"models":[],"view":"#, json, "}"].concat();
        let view = Document::parse(&whole)?.view.unwrap_or_default();
        check::view(&view, &self.data).map(|()| view)
    }

    /// Trains every model, and shows the end.
    pub async fn train(self) -> Session {
        self.retrain(Vec::new()).await
    }

    /// Trains the models that are not among the `earlier` runs, and shows the end.
    pub async fn retrain(self, earlier: Vec<Rc<Run>>) -> Session {
        let models = &self.document.models;
        let mut runs = Vec::new();
        for (i, model) in models.iter().enumerate() {
            let model = model.for_training();
            let same = |run: &&Rc<Run>| run.setup.model == model && run.setup.points == self.data;
            runs.push(match earlier.iter().chain(&runs).find(same) {
                Some(run) => Rc::clone(run),
                None => {
                    let training = Run::train_and_show(model, Rc::clone(&self.data));
                    Rc::new(pace::part(i, models.len(), training).await)
                }
            });
        }
        Session { runs, ..Session::untrained(self) }.at(usize::MAX).await
    }
}

/// Trained models, each at the same iteration or at its last.
#[derive(Clone)]
pub struct Session {
    pub experiment: Rc<Experiment>,
    pub runs: Vec<Rc<Run>>,
    pub snapshots: Vec<Rc<Snapshot>>,
    pub iteration: usize,
}

impl Session {
    /// The data alone, to show while the models train.
    pub fn untrained(experiment: Experiment) -> Self {
        Self { experiment: Rc::new(experiment), runs: vec![], snapshots: vec![], iteration: 0 }
    }

    /// The length of the longest run.
    pub fn iterations(&self) -> usize {
        self.runs.iter().map(|run| run.log.iterations).max().unwrap_or(0)
    }

    /// The same runs after `iteration` iterations.
    pub async fn at(self, iteration: usize) -> Self {
        let iteration = iteration.min(self.iterations());
        let mut snapshots = Vec::new();
        for (i, run) in self.runs.iter().enumerate() {
            snapshots.push(match self.snapshots.get(i) {
                Some(shown)
                    if shown.iteration == iteration.min(run.log.iterations) && shown.round.is_none() =>
                {
                    Rc::clone(shown)
                }
                _ => self.as_shown(i, run.snapshot(iteration).await).await,
            });
        }
        Self { snapshots, iteration, ..self }
    }

    /// Adds what the run itself knows nothing of: the threshold, and the test points.
    async fn as_shown(&self, model: usize, mut snapshot: Rc<Snapshot>) -> Rc<Snapshot> {
        let run = &self.runs[model];
        let test = self.experiment.test();
        if let Some(threshold) = self.experiment.document.models[model].threshold {
            snapshot = Rc::new(snapshot.with_threshold(threshold, &run.setup));
        }
        let neighbourhoods = run.separation().zip(snapshot.margin.as_ref());
        let has_pictures = self.experiment.data.image.is_some();
        if test.is_empty() || (neighbourhoods.is_none() && !has_pictures) {
            return snapshot;
        }

        let scores = run.setup.all_scores(&snapshot.scaled, test).await;
        let answers: Vec<Target> = scores.iter().map(|scores| snapshot.answer(&run.setup, scores)).collect();
        if let Some((goal, margin)) = neighbourhoods {
            let network = run.setup.in_own_units(&snapshot.scaled);
            let held_out = HeldOut::new(&network, goal, margin, test, &answers).await;
            Rc::make_mut(&mut snapshot).test = Some(held_out);
        }
        if has_pictures {
            Rc::make_mut(&mut snapshot).test_answers = answers;
        }
        snapshot
    }

    /// The same runs as `view` asks to see them: at its iteration, or at the test that ended its round.
    pub async fn as_in(self, view: &View) -> Self {
        let mut session = self.at(view.iteration.unwrap_or(usize::MAX)).await;
        let picked = view.model.unwrap_or(0);
        if let (Some(round), Some(run)) = (view.round, session.runs.get(picked))
            && let Some(network) = run.network()
            && network.rounds.get(round).is_some_and(|round| round.end == session.iteration)
        {
            let tested = Rc::new(network.tested_in(round, &run.setup, &run.log).await);
            session.snapshots[picked] = session.as_shown(picked, tested).await;
        }
        session
    }

    pub fn model(&self, index: usize) -> Option<(&Run, &Snapshot)> {
        Some((self.runs.get(index)?, self.snapshots.get(index)?))
    }
}

//! The studies that a widget has under way or has finished. Each result belongs to what it was computed from, and to
//! nothing else.

use super::{
    Attempt, Question, RemedyScores, SweepStep, TestResult, compare_remedies, evaluate, fewest, sweep,
};
use crate::experiment::{Experiment, Followed, Fooling, Panel, Picked, Session, View};
use crate::pace::Job;
use crate::train::Model;
use schemars::JsonSchema;
use serde::Serialize;
use std::cell::{Cell, RefCell};
use std::mem::discriminant;
use std::rc::Rc;

pub enum Finding {
    Evaluated(TestResult),
    Followed(Followed),
    Fooled(Fooling),
    Size(SweepStep),
    Shrunk(Attempt),
    Remedy(RemedyScores),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "StudyStatus")]
pub enum Status {
    Running,
    Stopped,
    Done,
}

pub struct Study {
    pub experiment: Rc<Experiment>,
    pub model: usize,
    pub question: Question,
    /// The view's iteration and round.
    moment: [Option<usize>; 2],
    pub findings: RefCell<Vec<Finding>>,
    pub status: Cell<Status>,
    /// From 0 to 1.
    pub progress: Cell<f64>,
}

/// The latest study of each kind, for each model.
#[derive(Default)]
pub struct Studies {
    latest: Vec<Rc<Study>>,
    jobs: Vec<(Rc<Study>, Job<'static, ()>)>,
    /// The last of each kind that came to an end. It stays up while the next is worked out, so that nothing flickers.
    finished: Vec<Rc<Study>>,
}

impl Question {
    /// What a panel without a start button needs to know about the picked model.
    pub fn of_panel(panel: Panel, experiment: &Experiment, view: &View) -> Option<Self> {
        let models = &experiment.document().models;
        match panel {
            Panel::Evaluation => Some(Self::Evaluate),
            Panel::Follow => Some(Self::Follow {
                row: view.point.filter(|&row| row < experiment.data().len()).unwrap_or(0),
            }),
            Panel::Fool => {
                let Picked { row, test } = experiment.picture_to_fool(view)?;
                Some(Self::Fool { row, test, epsilon: experiment.allowed_change(view)? })
            }
            // A network's sweep takes long enough to be asked for.
            Panel::Sweep => {
                experiment.takes(models.get(view.picked(models.len()))?, "degree").then_some(Self::Sweep)
            }
            _ => None,
        }
    }

    fn is_like(self, other: Self) -> bool {
        discriminant(&self) == discriminant(&other)
    }
}

impl Finding {
    fn model(&self) -> Option<&Model> {
        match self {
            Self::Size(SweepStep { model, .. })
            | Self::Shrunk(Attempt { model, .. })
            | Self::Remedy(RemedyScores { model, .. }) => Some(model),
            Self::Evaluated(_) | Self::Followed(_) | Self::Fooled(_) => None,
        }
    }
}

impl Study {
    /// Choosing one of its rows changes the model, and leaves the study true.
    fn holds_for(&self, experiment: &Experiment) -> bool {
        let [own, other] = [&*self.experiment, experiment].map(Experiment::document);
        let Some(model) = other.models.get(self.model) else { return false };
        let heeds_threshold =
            matches!(self.question, Question::Rare | Question::Follow { .. } | Question::Fool { .. });
        let is_it = |known: &Model| {
            known.trains_like(model) && (!heeds_threshold || known.threshold == model.threshold)
        };
        Rc::ptr_eq(self.experiment.data(), experiment.data())
            && Rc::ptr_eq(self.experiment.test(), experiment.test())
            && own.data.generate == other.data.generate
            && own.evaluation == other.evaluation
            && (is_it(&own.models[self.model])
                || self.findings.borrow().iter().filter_map(Finding::model).any(is_it))
    }

    async fn carry_out(self: Rc<Self>, session: Session) {
        let Some((run, shown)) = session.model(self.model) else { return };
        let experiment = &session.experiment;
        let model = &run.model;
        let push = |finding: Option<Finding>| self.findings.borrow_mut().extend(finding);
        match self.question {
            Question::Evaluate => push(evaluate(experiment, model).await.map(Finding::Evaluated)),
            Question::Follow { row } => push(Followed::new(run, shown, row).await.map(Finding::Followed)),
            Question::Fool { row, test, epsilon } => {
                if let Some(picture) = experiment.point(Picked { row, test }) {
                    push(Fooling::new(run, shown, picture, epsilon).await.map(Finding::Fooled));
                }
            }
            Question::Rare => {
                let model =
                    Model { threshold: experiment.document().models[self.model].threshold, ..model.clone() };
                compare_remedies(experiment, &model, |scores| push(Some(Finding::Remedy(scores)))).await;
            }
            Question::Sweep => sweep(experiment, model, |step| push(Some(Finding::Size(step)))).await,
            Question::Fewest { epsilon } => {
                fewest(experiment.data(), model, epsilon, |attempt| push(Some(Finding::Shrunk(attempt))))
                    .await;
            }
        }
    }

    /// An evaluation is made for the threshold 0, and holds the scores that give the counts for any other.
    pub fn test_result(&self, threshold: Option<f64>) -> Option<TestResult> {
        match self.findings.borrow().first()? {
            Finding::Evaluated(result) => Some(result.clone().at_threshold(threshold.unwrap_or(0.0))),
            _ => None,
        }
    }
}

impl Studies {
    /// The study of exactly this, if there is one.
    pub fn of(
        &self,
        experiment: &Experiment,
        view: &View,
        model: usize,
        question: Question,
    ) -> Option<&Rc<Study>> {
        let heeds_moment = matches!(question, Question::Follow { .. } | Question::Fool { .. });
        self.latest.iter().find(|study| {
            (study.model, study.question) == (model, question)
                && (!heeds_moment || study.moment == [view.iteration, view.round])
                && study.holds_for(experiment)
        })
    }

    pub fn last_finished(&self, like: Question) -> Option<&Rc<Study>> {
        self.finished.iter().find(|study| study.question.is_like(like))
    }

    /// It takes the place of any earlier one of its kind about this model.
    pub fn start(&mut self, session: &Session, view: &View, model: usize, question: Question) -> Rc<Study> {
        self.drop_where(|study| study.model == model && study.question.is_like(question));
        let study = Rc::new(Study {
            experiment: Rc::clone(&session.experiment),
            model,
            question,
            moment: [view.iteration, view.round],
            findings: RefCell::default(),
            status: Cell::new(Status::Running),
            progress: Cell::new(0.0),
        });
        self.jobs.push((Rc::clone(&study), Job::new(Rc::clone(&study).carry_out(session.clone()))));
        self.latest.push(Rc::clone(&study));
        study
    }

    pub fn stop(&mut self, model: usize, like: Question) {
        self.stop_where(|study| study.model == model && study.question.is_like(like));
    }

    /// Drops the studies that say nothing about this experiment.
    pub fn keep_for(&mut self, experiment: &Experiment) {
        self.drop_where(|study| !study.holds_for(experiment));
        self.finished.retain(|study| study.experiment.data().features() == experiment.data().features());
    }

    fn drop_where(&mut self, is_outdated: impl Fn(&Study) -> bool) {
        self.stop_where(&is_outdated);
        self.latest.retain(|study| !is_outdated(study));
    }

    fn stop_where(&mut self, is_unwanted: impl Fn(&Study) -> bool) {
        for (study, _) in self.jobs.extract_if(.., |(study, _)| is_unwanted(study)) {
            study.status.set(Status::Stopped);
        }
    }

    pub fn is_running(&self) -> bool {
        !self.jobs.is_empty()
    }

    /// Works on the study whose turn it is. Returns its question if that ends it.
    pub fn work_until(&mut self, time_is_up: impl Fn() -> bool) -> Option<Question> {
        let (study, mut job) = self.jobs.pop()?;
        if job.advance_until(time_is_up).is_none() {
            study.progress.set(job.progress());
            self.jobs.insert(0, (study, job));
            return None;
        }
        study.status.set(Status::Done);
        if matches!(study.question, Question::Follow { .. } | Question::Fool { .. }) {
            self.finished.retain(|earlier| !earlier.question.is_like(study.question));
            self.finished.push(Rc::clone(&study));
        }
        Some(study.question)
    }
}

//! One widget's experiment, and the jobs that bring what is shown up to date with it.

use super::bridge::{Words, now, thrown};
use super::canvas::KeptLayers;
use neuron_lab::data::Hand;
use neuron_lab::edit::Moved;
use neuron_lab::experiment::{Document, Rows, View};
use neuron_lab::pace::Job;
use neuron_lab::study::Studies;
use neuron_lab::train::Run;
use neuron_lab::{Experiment, Session};
use std::cell::{Cell, OnceCell};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Lab {
    pub(crate) words: Words,
    /// The latest experiment, which the rest may still be catching up with.
    pub(crate) latest: Option<Experiment>,
    pub(crate) view: View,
    pub(crate) shown: Option<Session>,
    /// The latest experiment at the end of its training.
    pub(crate) end: Option<Session>,
    /// What `shown` shows of the latest experiment, or `None` while it shows something older.
    reached: Option<Place>,
    /// Counts the changes to `shown`.
    revision: u32,
    training: Option<Training>,
    /// The latest runs whose trials are over. The next experiment may share some.
    finished_runs: Vec<Rc<Run>>,
    seeking: Option<Seek>,
    pub(crate) studies: Studies,
    /// What the last edit changed beyond what was asked for.
    pub(crate) moved: Moved,
    pub(crate) kept_layers: KeptLayers,
    /// How the latest pictures are written, once a drawing has needed it.
    pub(crate) hand: OnceCell<Option<Hand>>,
}

struct Training {
    job: Job<'static, Session>,
    /// Where the job puts the first runs, before it goes on to its trials.
    meanwhile: Rc<Cell<Option<Session>>>,
    /// The first runs at their end, once they are to be shown.
    first_runs: Option<Session>,
}

impl Training {
    fn new(experiment: Experiment, earlier: Vec<Rc<Run>>) -> Self {
        let meanwhile = Rc::new(Cell::new(None));
        let place = Rc::clone(&meanwhile);
        let job = Job::new(async move {
            let first = experiment.first_runs(earlier).await;
            place.set(first.meanwhile().await);
            first.finished().await
        });
        Self { job, meanwhile, first_runs: None }
    }
}

/// The parts of a view that decide which snapshots are shown.
#[derive(Clone, Copy, PartialEq)]
struct Place {
    iteration: usize,
    /// A model and one of its rounds.
    round: Option<(usize, usize)>,
}

impl Place {
    fn of(view: &View, end: &Session) -> Self {
        Self {
            iteration: view.iteration.unwrap_or(usize::MAX).min(end.iterations()),
            round: view.round.map(|round| (view.model.unwrap_or(0), round)),
        }
    }
}

struct Seek {
    job: Job<'static, Session>,
    place: Place,
    began: f64,
}

/// A seek may finish although another is wanted, so that scrubbing always shows something. After
/// this many milliseconds it gives way.
const SEEK_PATIENCE: f64 = 150.0;

pub fn rows(values: Option<Vec<f64>>, lengths: Vec<u32>) -> Option<Rows> {
    values.map(|values| Rows { values, lengths })
}

impl Lab {
    pub(crate) fn train(&mut self, experiment: Experiment) {
        self.view = experiment.document().view.clone().unwrap_or_default();
        self.training = Some(Training::new(experiment.clone(), self.finished_runs.clone()));
        self.end = None;
        self.reached = None;
        self.seeking = None;
        self.moved = Moved::default();
        self.studies.keep_for(&experiment);
        if !self.latest.as_ref().is_some_and(|earlier| Rc::ptr_eq(earlier.data(), experiment.data())) {
            self.hand.take();
        }
        let shape = |experiment: &Experiment| (experiment.data().task(), experiment.data().features());
        let is_alike =
            self.shown.as_ref().is_some_and(|shown| shape(&shown.experiment) == shape(&experiment));
        self.latest = Some(experiment);
        if !is_alike {
            self.show_data_only();
        }
    }

    /// The end of training, or during trials that of the first runs.
    pub(crate) fn latest_end(&self) -> Option<&Session> {
        self.end.as_ref().or_else(|| self.training.as_ref()?.first_runs.as_ref())
    }

    /// Works towards the view's iteration. Returns false while there is more to do.
    fn seek(&mut self, time_is_up: impl Fn() -> bool) -> bool {
        let first_runs = self.training.as_ref().and_then(|training| training.first_runs.as_ref());
        let Some(end) = self.end.as_ref().or(first_runs) else { return true };
        let wanted = Place::of(&self.view, end);
        if self.reached == Some(wanted) {
            self.seeking = None;
        }
        while self.reached != Some(wanted) {
            self.seeking.take_if(|seek| seek.place != wanted && now() - seek.began > SEEK_PATIENCE);
            let seeking = self.seeking.get_or_insert_with(|| {
                let from = self.reached.and(self.shown.as_ref()).unwrap_or(end).clone();
                let view = self.view.clone();
                Seek { job: Job::new(async move { from.as_in(&view).await }), place: wanted, began: now() }
            });
            let Some(session) = seeking.job.advance_until(&time_is_up) else { return false };
            self.shown = Some(session);
            self.reached = self.seeking.take().map(|seek| seek.place);
            self.revision += 1;
        }
        true
    }
}

#[wasm_bindgen]
impl Lab {
    #[wasm_bindgen(constructor)]
    pub fn new(words: Words) -> Self {
        Self {
            words,
            latest: None,
            view: View::default(),
            shown: None,
            end: None,
            reached: None,
            revision: 0,
            training: None,
            finished_runs: Vec::new(),
            seeking: None,
            studies: Studies::default(),
            moved: Moved::default(),
            kept_layers: KeptLayers::default(),
            hand: OnceCell::new(),
        }
    }

    /// One that shares the finished training, and can be moved through it by itself.
    pub fn copy(&self) -> Self {
        let (latest, view, end) = (self.latest.clone(), self.view.clone(), self.end.clone());
        Self { latest, view, shown: self.shown.clone(), end, ..Self::new(self.words.clone()) }
    }

    #[wasm_bindgen(js_name = setWords)]
    pub fn set_words(&mut self, words: Words) {
        self.words = words;
    }

    /// Checks an experiment and starts training it. If it is refused, nothing changes.
    pub fn load(
        &mut self,
        json: &str,
        points: Option<Vec<f64>>,
        lengths: Vec<u32>,
        test: Option<Vec<f64>>,
        test_lengths: Vec<u32>,
    ) -> Result<(), JsValue> {
        let (points, test) = (rows(points, lengths), rows(test, test_lengths));
        let checked = Document::parse(json).and_then(|document| Experiment::new(document, points, test));
        let mut experiment = checked.map_err(thrown)?;
        if let Some(earlier) = &self.latest {
            experiment.share_points_with(earlier);
        }
        self.train(experiment);
        Ok(())
    }

    /// Shows the latest points without models, for as long as training takes.
    #[wasm_bindgen(js_name = showDataOnly)]
    pub fn show_data_only(&mut self) {
        self.shown = self.latest.clone().map(Session::untrained);
        self.reached = None;
        self.revision += 1;
    }

    /// Shows the first runs while trials go on. Returns whether they are ready for that.
    #[wasm_bindgen(js_name = showFirstRuns)]
    pub fn show_first_runs(&mut self) -> bool {
        let Some(training) = &mut self.training else { return false };
        training.first_runs = training.first_runs.take().or_else(|| training.meanwhile.take());
        training.first_runs.is_some() && self.seek(|| true)
    }

    #[wasm_bindgen(js_name = setView)]
    pub fn set_view(&mut self, json: &str) -> Result<(), JsValue> {
        if let Some(latest) = &self.latest {
            self.view = latest.parse_view(json).map_err(thrown)?;
        }
        Ok(())
    }

    /// Works for about so many milliseconds. Returns true once the view's iteration is shown.
    pub fn work(&mut self, milliseconds: f64) -> bool {
        let deadline = now() + milliseconds;
        let time_is_up = || now() >= deadline;
        // The slider's place among the first runs comes before their trials.
        if self.training.is_some() && !self.seek(time_is_up) {
            return false;
        }
        if let Some(training) = &mut self.training {
            let Some(trained) = training.job.advance_until(time_is_up) else { return false };
            self.finished_runs = trained.runs.clone();
            self.end = Some(trained);
            (self.training, self.reached, self.seeking) = (None, None, None);
        }
        self.seek(time_is_up)
    }

    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// From 0 to 1 while training, and otherwise undefined.
    pub fn progress(&self) -> Option<f64> {
        self.training.as_ref().map(|training| training.job.progress())
    }

    /// From 0 to 1 while an iteration is being replayed, and otherwise undefined.
    #[wasm_bindgen(js_name = seekProgress)]
    pub fn seek_progress(&self) -> Option<f64> {
        self.seeking.as_ref().map(|seek| seek.job.progress())
    }

    /// Ends training where it has got to.
    pub fn stop(&mut self) {
        if let Some(training) = &mut self.training {
            training.job.stop();
        }
    }

    /// The latest points, row by row.
    pub fn points(&self) -> Vec<f64> {
        self.latest.as_ref().map_or(vec![], |latest| Rows::of_points(latest.data()).values)
    }
}

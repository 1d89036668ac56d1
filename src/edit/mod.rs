//! What a user means to change, and the experiment that comes of it.

mod models;
mod new_data;
mod points;
mod shelf;

pub use new_data::Swap;
pub use shelf::Aside;

use crate::experiment::{Data, Document, Evaluation, Experiment, Problem, Rows, Session, View};
use crate::geometry::Point;
use crate::presets;
use crate::scene::Layout;
use crate::train::Model;
use crate::train::settings::Kind;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use shelf::Slot;
use std::rc::Rc;

/// An edit of a model is one of the picked model. A `layout` is that of the plot on which the edit was made.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Edit {
    /// A key from the table of settings, or `kind`. Without a value, the default applies.
    Set {
        key: String,
        value: Option<Value>,
    },
    Schoolbook(bool),
    /// The model then starts from the weights that are shown, so that the line moves from where it is seen.
    ShownWeight {
        position: usize,
        value: f64,
    },
    StartWeight {
        position: usize,
        value: f64,
    },
    /// A place on the loss landscape.
    StartAt(Point),
    /// A handle of a line that is placed by hand.
    MoveHandle {
        handle: usize,
        to: Point,
        layout: Layout,
    },
    AddModel(Kind),
    AddLineByHand {
        layout: Option<Layout>,
    },
    Pin,
    RemoveModel,
    /// Shows exactly the model that a study found.
    UseModel(Box<Model>),
    /// Writes where Stop caught each model into the experiment, so that a link or a reload shows the same.
    NoteStops,
    TrainToEnd,

    /// One number of a point: a feature, or after those its class or target.
    SetCell {
        row: usize,
        column: usize,
        value: f64,
    },
    MovePoint {
        row: usize,
        to: Point,
        layout: Layout,
    },
    /// By default in the middle of the plot. `class` is counted from 0.
    AddPoint {
        at: Option<Point>,
        class: usize,
        layout: Layout,
    },
    /// Gives a point the next class in turn.
    Recolour {
        row: usize,
        layout: Option<Layout>,
    },
    RemovePoint {
        row: usize,
        layout: Option<Layout>,
    },
    AddClass,
    Clear {
        layout: Option<Layout>,
    },
    Recipe(crate::data::Recipe),
    /// One of the losses to start from. They are written for o = z, and for the targets −1 and 1.
    ExampleLoss(String),
    /// Another formula for the function.
    Function(String),
    /// Its tables may come apart from it. A revision is another reading of the same table.
    Data {
        data: Box<Data>,
        is_revision: bool,
        axes: Option<[usize; 2]>,
    },
    /// Its table comes apart from it. Without one, the test points are removed.
    TestPoints,
    Evaluation(Evaluation),
    /// The data of one of the lab's starts. Its models come too, unless the user has changed those that are there.
    Start(String),
}

/// What an edit is applied to.
pub struct Work<'a> {
    pub experiment: &'a Experiment,
    pub view: &'a View,
    /// For each model, what is set aside.
    pub shelf: &'a [Aside],
    /// The models that the figure came with.
    pub authors: &'a [Model],
    /// What the user is looking at, which may still be from before an earlier edit.
    pub shown: &'a Session,
}

/// The points and the test points that come with an edit.
#[derive(Default)]
pub struct Tables {
    pub points: Option<Rows>,
    pub test: Option<Rows>,
}

pub struct Edited {
    pub experiment: Experiment,
    pub shelf: Vec<Aside>,
    pub change: DataChange,
    pub moved: Moved,
    /// Whether other work has begun, which is saved apart from the earlier.
    pub is_new_work: bool,
}

/// Lets a front end keep its own copy of a large table up to date without copying it.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "is", rename_all = "camelCase")]
pub enum DataChange {
    None,
    /// No table, but something else in `data`.
    Names,
    /// One point is replaced, added at the end, or without `point` removed.
    Point {
        row: usize,
        point: Option<Vec<f64>>,
    },
    Points,
    Test,
    Everything,
}

/// What an edit changed beyond what was asked for, which the user must be told of.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Moved {
    /// Keys of settings that do not fit just now.
    pub set_aside: Vec<&'static str>,
    /// Keys of settings that were made for other data.
    pub reset: Vec<&'static str>,
    pub swapped: Vec<Swap>,
}

/// An experiment while it is being edited. Its models and view are not checked until the end.
struct Draft<'a> {
    work: &'a Work<'a>,
    /// Has the points and `data`.
    base: Experiment,
    slots: Vec<Slot>,
    evaluation: Option<Evaluation>,
    view: View,
    picked: usize,
    /// A setting that the user has just given is refused if it does not fit, and not set aside.
    typed: Option<String>,
    change: DataChange,
    moved: Moved,
    is_new_work: bool,
}

/// If the result is refused, nothing has changed.
pub fn apply(work: &Work, edit: Edit, tables: Tables) -> Result<Edited, Problem> {
    let document = work.experiment.document();
    let slot = |(index, model): (usize, &Model)| Slot {
        model: model.clone(),
        aside: work.shelf.get(index).cloned().unwrap_or_default(),
    };
    let mut draft = Draft {
        work,
        base: work.experiment.clone(),
        slots: document.models.iter().enumerate().map(slot).collect(),
        evaluation: document.evaluation,
        view: work.view.clone(),
        picked: work.view.picked(document.models.len()),
        typed: None,
        change: DataChange::None,
        moved: Moved::default(),
        is_new_work: false,
    };
    draft.apply(edit, tables)?;
    draft.finish()
}

impl Draft<'_> {
    fn apply(&mut self, edit: Edit, tables: Tables) -> Result<(), Problem> {
        let has_model = !self.slots.is_empty();
        match edit {
            Edit::AddModel(kind) => self.add_model(Model::of_kind(kind)),
            Edit::AddLineByHand { layout } => self.add_model(self.line_by_hand(layout.as_ref())),
            Edit::NoteStops => self.note_stops(),
            Edit::TrainToEnd => self.slots.iter_mut().for_each(|slot| slot.model.stopped_at = None),
            Edit::SetCell { row, column, value } => self.set_cell(row, column, value)?,
            Edit::MovePoint { row, to, layout } => self.move_point(row, to, &layout)?,
            Edit::AddPoint { at, class, layout } => self.add_point(at, class, &layout)?,
            Edit::Recolour { row, layout } => self.recolour(row, layout.as_ref())?,
            Edit::RemovePoint { row, layout } => self.remove_point(row, layout.as_ref())?,
            Edit::AddClass => self.add_class()?,
            Edit::Clear { layout } => self.clear(layout.as_ref())?,
            Edit::Recipe(recipe) => self.regenerate(recipe)?,
            Edit::Function(text) => {
                self.set_data(
                    Data { function: Some(text), ..Data::default() },
                    Tables::default(),
                    DataChange::Everything,
                )?;
                self.view.landscape_zoom = None;
            }
            Edit::Data { data, is_revision, axes } => self.replace_data(*data, tables, is_revision, axes)?,
            Edit::TestPoints => self.replace_test(tables.test)?,
            Edit::Evaluation(evaluation) => self.evaluation = Some(evaluation),
            Edit::Start(name) => self.start_from(&name)?,
            _ if !has_model => {}
            Edit::Set { key, value } => self.set(key, value.unwrap_or_default())?,
            Edit::ExampleLoss(text) => self.start_from_loss(text)?,
            Edit::Schoolbook(on) => self.set_schoolbook(on),
            Edit::ShownWeight { position, value } => self.set_shown_weight(position, value),
            Edit::StartWeight { position, value } => self.set_start_weight(position, value),
            Edit::StartAt(place) => self.start_at(place),
            Edit::MoveHandle { handle, to, layout } => self.move_handle(handle, to, &layout),
            Edit::Pin => self.pin(),
            Edit::RemoveModel => self.remove_model(),
            Edit::UseModel(model) => self.use_model(*model),
        }
        Ok(())
    }

    fn start_from(&mut self, name: &str) -> Result<(), Problem> {
        let start = presets::start(name)?;
        let earlier = self.work.experiment;
        let models = &earlier.document().models;
        let are_users =
            *models != self.work.authors && !presets::starts().iter().any(|own| own.models == *models);
        if are_users && !models.is_empty() {
            return self.replace_data(start.data, Tables::default(), false, None);
        }
        // Going from one untouched start to the next is the same work, so that browsing saves one record and not many.
        self.is_new_work = presets::start_shown(earlier).is_none();
        let View { panel, panels, lang, .. } = self.view.clone();
        self.view = View { panel, panels, lang, ..start.view.clone().unwrap_or_default() };
        self.slots = start.models.iter().cloned().map(Slot::new).collect();
        self.evaluation = start.evaluation;
        self.change = DataChange::Everything;
        self.base = Experiment::new(start, None, None)?;
        Ok(())
    }

    fn finish(mut self) -> Result<Edited, Problem> {
        let earlier = self.work.experiment;
        if self.change != DataChange::None {
            self.base.share_points_with(earlier);
        }
        for (index, slot) in self.slots.iter_mut().enumerate() {
            let typed = self.typed.as_deref().filter(|_| index == self.picked);
            self.moved.set_aside.extend(slot.fit(self.base.data(), typed)?);
            // A stop belongs to one run. With other points or settings, the model trains to the end again.
            let unstopped = |model: &Model| Model { stopped_at: None, ..model.for_training() };
            let is_same_run = Rc::ptr_eq(self.base.data(), earlier.data())
                && earlier.document().models.iter().any(|old| unstopped(old) == unstopped(&slot.model));
            slot.model.stopped_at.take_if(|_| !is_same_run);
        }
        let (models, shelf) = self.slots.into_iter().map(|Slot { model, aside }| (model, aside)).unzip();
        let document = Document {
            models,
            evaluation: self.evaluation,
            view: Some(self.view),
            ..self.base.document().clone()
        };
        let Self { change, moved, is_new_work, .. } = self;
        Ok(Edited { experiment: self.base.with_document(document)?, shelf, change, moved, is_new_work })
    }
}

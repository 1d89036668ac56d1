//! All that a widget says, in the reader's language: names, equations, notices, tables and worked arithmetic. A front
//! end only lays it out.

mod answers;
mod contents;
mod dials;
mod equation;
mod evaluation;
mod fields;
mod findings;
mod fooling;
mod formulas;
mod gallery;
mod handing_out;
mod names;
mod notices;
mod panel_bar;
mod plots;
mod quotes;
mod readout;
mod tables;
mod weights;
mod workbook;
pub mod worked;

pub use answers::{Answered, FeatureField, List, Slice};
pub use contents::{carried_columns, models_in_brief};
pub use dials::Dial;
pub use evaluation::Evaluated;
pub use fields::SettingField;
pub use findings::{Findings, Following};
pub use fooling::{Fooled, Retouching};
pub use formulas::{FormulaField, FormulaReading, read_field};
pub use gallery::{Browsing, Gallery, WeightPictures};
pub use handing_out::{AccessField, PupilChoices, access_fields};
pub use names::{Naming, WeightPlace};
pub(crate) use notices::distinct;
pub use notices::dropped_rows;
pub use panel_bar::PanelBar;
pub use plots::{Caption, LandscapeNotes};
pub use quotes::{Quote, Quoting};
pub use readout::Readout;
pub use tables::{PointTable, Table};
pub use weights::{Synapses, WeightChoice, Wiring};

use crate::data::{Dataset, Task};
use crate::experiment::{Control, Experiment, Session, View};
use crate::study::Studies;
use crate::train::{Model, Run, Snapshot, Spec};
use crate::words::Words;

/// Describes a session as a view shows it.
pub struct Describer<'a> {
    words: &'a dyn Words,
    session: &'a Session,
    view: &'a View,
    /// Usually the session's own. See [`Self::of_latest`].
    experiment: &'a Experiment,
    studies: Option<&'a Studies>,
    picked: usize,
    /// Of the picked model.
    spec: Option<Spec>,
}

impl<'a> Describer<'a> {
    pub fn new(words: &'a dyn Words, session: &'a Session, view: &'a View) -> Self {
        Self::with(words, session, view, &session.experiment, None)
    }

    /// While an edit is being trained, the picture is still the old one, but the controls and the studies must already
    /// be those of the `latest` experiment.
    pub fn of_latest(self, latest: &'a Experiment, studies: &'a Studies) -> Self {
        Self::with(self.words, self.session, self.view, latest, Some(studies))
    }

    fn with(
        words: &'a dyn Words,
        session: &'a Session,
        view: &'a View,
        experiment: &'a Experiment,
        studies: Option<&'a Studies>,
    ) -> Self {
        let models = &experiment.document().models;
        let picked = view.picked(models.len());
        let spec = models.get(picked).map(|model| experiment.spec(model));
        Self { words, session, view, experiment, studies, picked, spec }
    }

    fn data(&self) -> &'a Dataset {
        self.experiment.data()
    }

    fn task(&self) -> Task {
        self.data().task()
    }

    fn has_many_classes(&self) -> bool {
        matches!(self.task(), Task::Classes { .. })
    }

    fn has_pictures(&self) -> bool {
        self.data().image.is_some()
    }

    fn models(&self) -> &'a [Model] {
        &self.experiment.document().models
    }

    fn model(&self) -> Option<&'a Model> {
        self.models().get(self.picked)
    }

    /// `None` while it is trained for the first time.
    fn shown_of(&self, model: usize) -> Option<(&'a Run, &'a Snapshot)> {
        let kind = self.models().get(model)?.kind;
        self.session.model(model).filter(|(run, _)| run.setup.model.kind == kind)
    }

    fn shown(&self) -> Option<(&'a Run, &'a Snapshot)> {
        self.shown_of(self.picked)
    }

    fn picked_row(&self) -> Option<usize> {
        self.view.point.filter(|&row| row < self.data().len())
    }

    fn is_network(&self) -> bool {
        self.spec.as_ref().is_some_and(|spec| spec.network().is_some())
    }

    fn gives_probability(&self) -> bool {
        self.spec.as_ref().is_some_and(Spec::gives_probability)
    }

    fn is_scaled(&self) -> bool {
        self.spec.as_ref().is_some_and(Spec::is_scaled)
    }

    fn may_change_settings(&self) -> bool {
        !self.view.fixes(Control::Settings)
    }

    fn gives_verdicts(&self) -> bool {
        !self.view.hides(Control::Notices)
    }

    fn say(&self, key: &str) -> String {
        self.words.say(key)
    }

    fn say_if(&self, applies: bool, key: &str) -> Option<String> {
        applies.then(|| self.say(key))
    }
}

/// Those of the sentences that apply, as one paragraph.
fn paragraph(sentences: impl IntoIterator<Item = Option<String>>) -> String {
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

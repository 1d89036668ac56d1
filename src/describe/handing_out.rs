//! What a teacher can choose for pupils: only what applies to the figure, and what its own locks allow.

use super::Describer;
use crate::experiment::settings::Place;
use crate::experiment::{Control, Panel, View};
use crate::words::Words;
use schemars::JsonSchema;
use serde::Serialize;

/// Each with its label.
#[derive(Debug, Serialize, JsonSchema)]
pub struct PupilChoices {
    pub panels: Vec<(Panel, String)>,
    /// For a small figure.
    pub pictures: Vec<(Panel, String)>,
    pub controls: Vec<(String, String)>,
}

/// Whether pupils may use a control, see it locked, or not see it.
#[derive(Debug, Serialize, JsonSchema)]
pub struct AccessField {
    pub label: String,
    /// Each with the view's `locked` and `hidden` that it gives, and its name.
    pub options: Vec<([Vec<Control>; 2], String)>,
    pub chosen: usize,
}

/// Levels that are looser than those of `least` are left out.
pub fn access_fields(words: &dyn Words, view: &View, least: &View) -> Vec<AccessField> {
    const LEVELS: [&str; 3] = ["free", "locked", "hidden"];
    let field = |control: Control| {
        let level_in = |view: &View| usize::from(view.fixes(control)) + usize::from(view.hides(control));
        let having = |list: &Option<Vec<Control>>, has: bool| {
            list.iter()
                .flatten()
                .copied()
                .filter(|&other| other != control)
                .chain(has.then_some(control))
                .collect()
        };
        let option = |&level: &&str| {
            let lists = [having(&view.locked, level == "locked"), having(&view.hidden, level == "hidden")];
            (lists, words.name("access", &level))
        };
        AccessField {
            label: words.name("control", &control),
            options: LEVELS[level_in(least)..].iter().map(option).collect(),
            chosen: level_in(view).saturating_sub(level_in(least)),
        }
    };
    [Control::Points, Control::Transport, Control::Settings, Control::Models].map(field).into()
}

impl Describer<'_> {
    pub fn choices_for_pupils(&self, has_overview: bool) -> PupilChoices {
        let has_locks = self.view.locked.as_ref().is_some_and(|locked| !locked.is_empty());
        let widest = View { panels: self.view.panels.clone().filter(|_| has_locks), ..self.view.clone() };
        let outline = self.experiment.outline(&widest);
        let panels: Vec<(Panel, String)> = (outline.panels.into_iter())
            .filter(|&panel| panel != Panel::Overview || has_overview)
            .map(|panel| (panel, self.words.name("panel", &panel)))
            .collect();
        let pictures = panels.iter().filter(|(panel, _)| panel.has_picture()).cloned().collect();
        PupilChoices { panels, pictures, controls: self.controls_on_offer() }
    }

    fn controls_on_offer(&self) -> Vec<(String, String)> {
        let has_training = self.session.iterations() > 0 && !self.view.hides(Control::Transport);
        let has_equation =
            self.shown().is_some_and(|(run, shown)| run.neuron().is_some() || shown.margin.is_some());
        let applies = |&part: &&str| match part {
            "slider" | "play" | "steps" => has_training,
            "equation" => has_equation,
            "points" | "plot" => self.terrain().is_none(),
            _ => true,
        };
        let parts =
            View::PARTS.into_iter().filter(applies).map(|part| (part.into(), self.words.name("part", &part)));
        let fields = self.fields().into_iter().filter(|_| self.may_change_settings());
        let usual = fields
            .filter(|field| field.has_slider || field.place == Place::Main || field.key == "activation");
        parts.chain(usual.map(|field| (field.key.into(), field.label))).collect()
    }
}

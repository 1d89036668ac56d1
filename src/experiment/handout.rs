//! The experiment that Share gives out: the widget's own, with the teacher's choices laid over it.

use super::{Control, Document, Language, Panel, Protocol, View};
use schemars::JsonSchema;
use serde::Deserialize;

/// The choices under "What pupils get". They are kept apart from the experiment, or teachers would lock themselves out.
#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Handout {
    pub title: Option<String>,
    /// The open one. By default it is the one that was open before Share.
    pub panel: Option<OpenPanel>,
    /// Its `controls`, `panels`, `locked` and `hidden` count.
    pub view: Option<View>,
    pub offers_share: Option<bool>,
    /// A small figure, or the whole lab. By default as the widget itself opened.
    pub is_small: Option<bool>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum OpenPanel {
    None,
    #[serde(untagged)]
    Named(Panel),
}

impl Handout {
    /// It can only add to the locks that the document has. `opening` is the view that the widget opened with.
    pub fn laid_over(
        self,
        own: Document,
        opening: &View,
        panel_before_share: Option<Panel>,
        lang: Language,
    ) -> Document {
        let given = own.view.clone().unwrap_or_default();
        let chosen = self.view.unwrap_or_default();
        let is_small = self.is_small.unwrap_or(opening.controls.is_some());
        // Several lines need their names.
        let usual = ["play", "slider"].into_iter().chain((own.models.len() > 1).then_some("legend"));
        let controls =
            chosen.controls.or(opening.controls.clone()).unwrap_or(usual.map(String::from).collect());
        let mut view = View {
            controls: is_small.then_some(controls),
            panel: match self.panel {
                Some(OpenPanel::None) => None,
                Some(OpenPanel::Named(panel)) => Some(panel),
                None => panel_before_share,
            },
            lang: Some(lang),
            panels: chosen.panels.or(given.panels.clone()),
            locked: joined(&given.locked, chosen.locked),
            hidden: joined(&given.hidden, chosen.hidden),
            ..given.clone()
        };
        // The overview is only for a figure that opens on it or lists it.
        if opening.panel == Some(Panel::Overview) && view.panel != opening.panel {
            view.panels.get_or_insert(Panel::ALL.into());
        }
        let adds_locks = (&view.locked, &view.hidden) != (&given.locked, &given.hidden)
            || Panel::ALL.into_iter().any(|panel| given.offers(panel) && !view.offers(panel));
        if !self.offers_share.unwrap_or(!adds_locks) {
            view.withhold_share();
        }
        Document {
            title: self.title.or(own.title).filter(|title| !title.is_empty()),
            view: Some(view),
            ..own
        }
    }
}

fn joined(given: &Option<Vec<Control>>, chosen: Option<Vec<Control>>) -> Option<Vec<Control>> {
    let mut all = given.clone();
    for control in chosen.into_iter().flatten() {
        if !all.iter().flatten().any(|&own| own == control) {
            all.get_or_insert_default().push(control);
        }
    }
    all
}

impl View {
    /// Through Share, pupils could save the figure as a file and take the locks out.
    pub fn withhold_share(&mut self) {
        let is_usual = |&panel: &Panel| panel != Panel::Overview || self.panel == Some(panel);
        let usual = Panel::ALL.into_iter().filter(is_usual).collect();
        self.panels.get_or_insert(usual).retain(|&panel| panel != Panel::Share);
    }
}

impl Document {
    /// Whether the figure shows anything of its test points. Otherwise they stay behind when it is passed on.
    pub fn uses_test_points(&self) -> bool {
        self.evaluation.is_some_and(|own| own.method == Some(Protocol::Test))
            || self.data.image.is_some()
            || self.view.as_ref().is_some_and(|view| view.panel == Some(Panel::Rare))
            || self.models.iter().any(|model| model.neighbourhood.is_some())
    }
}

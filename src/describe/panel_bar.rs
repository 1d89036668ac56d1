//! The buttons that open panels.

use super::Describer;
use crate::experiment::Panel;
use schemars::JsonSchema;
use serde::Serialize;

/// With more panels than this on offer, they are sorted into groups.
const MOST_BUTTONS: usize = 6;
/// In the order of their buttons.
const GROUPS: [&str; 5] = ["overview", "explore", "numbers", "setUp", "share"];

#[derive(Debug, Serialize, JsonSchema)]
pub struct PanelBar {
    /// Each with its label, the panel that it opens, and whether that or another of its group is open.
    pub tabs: Vec<(String, Panel, bool)>,
    /// The panels of the open group, if it has several.
    pub siblings: Vec<(Panel, String)>,
    /// Left out unless it is on offer.
    pub open: Option<Panel>,
}

fn group_of(panel: Panel) -> &'static str {
    use Panel::*;
    match panel {
        Overview => "overview",
        Curves | Neuron | Landscape | Space | Sigmoid | Loss | Activation | Network | Warp | Pictures
        | Draw | Fool | Sweep | Neighbourhoods | Follow | Fewest | Rare => "explore",
        Table | Arithmetic | Exercise | Evaluation | Predict | Export => "numbers",
        Settings | Layers | Data => "setUp",
        Share => "share",
    }
}

impl Describer<'_> {
    /// `panels` are those on offer.
    pub fn panel_bar(&self, panels: &[Panel]) -> PanelBar {
        let host = |panel: Panel| panel.merged_into().filter(|host| panels.contains(host)).unwrap_or(panel);
        let open = self.view.panel.filter(|panel| panels.contains(panel)).map(host);
        let panels: &Vec<Panel> = &panels.iter().copied().filter(|&panel| host(panel) == panel).collect();
        let name = |panel: &Panel| self.words.name("panel", panel);
        if panels.len() <= MOST_BUTTONS {
            let tabs = panels.iter().map(|&panel| (name(&panel), panel, open == Some(panel))).collect();
            return PanelBar { tabs, siblings: vec![], open };
        }
        let members =
            |group: &'static str| panels.iter().copied().filter(move |&panel| group_of(panel) == group);
        let open_group = open.map(group_of);
        let tab = |group| {
            Some((self.words.name("group", &group), members(group).next()?, open_group == Some(group)))
        };
        let siblings: Vec<_> =
            open_group.into_iter().flat_map(members).map(|panel| (panel, name(&panel))).collect();
        PanelBar {
            tabs: GROUPS.into_iter().filter_map(tab).collect(),
            siblings: if siblings.len() > 1 { siblings } else { vec![] },
            open,
        }
    }
}

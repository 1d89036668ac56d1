//! The part of an experiment that says what is shown. It never changes what is computed.

use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct View {
    /// The last by default.
    pub iteration: Option<usize>,
    /// At the end of this round of the paper's search, shows the network as it was tested. From 0.
    pub round: Option<usize>,
    /// Which model the layers and panels describe, counted from 0.
    pub model: Option<usize>,
    /// The picked point, counted from 0.
    pub point: Option<usize>,
    /// `probability` and `neighbourhoods` by default.
    pub layers: Option<Vec<Layer>>,
    /// The panel that is open.
    pub panel: Option<Panel>,
    /// The panels on offer. All by default.
    pub panels: Option<Vec<Panel>>,
    /// Controls that pupils do not see.
    pub hidden: Option<Vec<Control>>,
    /// Controls that pupils see but cannot change.
    pub locked: Option<Vec<Control>>,
    /// The features along the two axes, counted from 0.
    pub axes: Option<[usize; 2]>,
    /// The weights along the loss landscape's axes, where w0 is 0.
    pub landscape: Option<[usize; 2]>,
    /// Left, right, bottom and top of an area that the plot always includes.
    pub bounds: Option<[f64; 4]>,
    /// A place that is marked on the plot, and attracts a dragged point.
    pub mark: Option<[f64; 2]>,
    /// The features of a new point to predict.
    pub probe: Option<Vec<f64>>,
    pub lang: Option<Language>,
}

impl View {
    pub fn shows(&self, layer: Layer) -> bool {
        self.layers.as_deref().unwrap_or(&[Layer::Probability, Layer::Neighbourhoods]).contains(&layer)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Layer {
    /// ADALINE's dashed lines z = ±1.
    Targets,
    Contributions,
    Outputs,
    Distances,
    Probability,
    Neighbourhoods,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Panel {
    Curves,
    Landscape,
    Sigmoid,
    Network,
    Neighbourhoods,
    Follow,
    Fewest,
    Rare,
    Table,
    Arithmetic,
    Exercise,
    Evaluation,
    Predict,
    Settings,
    Layers,
    Data,
    Share,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Control {
    /// Adding, moving, recolouring and deleting points, and replacing the data.
    Points,
    /// The slider and its buttons.
    Transport,
    /// Adding and removing models.
    Models,
    /// Changing a model.
    Settings,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    En,
    Da,
    Ru,
}

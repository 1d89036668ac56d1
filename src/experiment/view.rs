//! The part of an experiment that says what is shown. It never changes what is computed.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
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
    /// With pictures: the picked one among `data.test`, where `point` is left out.
    pub test_point: Option<usize>,
    /// `probability`, `neighbourhoods` and `residuals` by default.
    pub layers: Option<Vec<Overlay>>,
    /// The panel that is open.
    pub panel: Option<Panel>,
    /// The panels on offer. All by default.
    pub panels: Option<Vec<Panel>>,
    /// Makes it a small figure, with exactly these round its picture: any of `slider`, `play`, `steps`, `legend`,
    /// `equation`, `points`, `tools`, `plot` and `more`, the model's keys, `function` and `size`.
    pub controls: Option<Vec<String>>,
    /// Controls that pupils do not see.
    pub hidden: Option<Vec<Control>>,
    /// Controls that pupils see but cannot change.
    pub locked: Option<Vec<Control>>,
    /// The features along the two axes, counted from 0.
    pub axes: Option<[usize; 2]>,
    /// The colours of the first classes. The others get those that are left, in the usual order.
    pub colours: Option<Vec<Colour>>,
    /// The weights along the loss landscape's axes, counted from 0 as the state lists them.
    pub landscape: Option<[usize; 2]>,
    /// Left, right, bottom and top of an area that the plot always includes.
    pub bounds: Option<[f64; 4]>,
    /// Left, right, bottom and top of the part that the plot is zoomed to, whether or not it holds every point.
    pub zoom: Option<[f64; 4]>,
    /// The same for the loss landscape.
    pub landscape_zoom: Option<[f64; 4]>,
    /// What the panel `space` shows. By default the first that fits the model.
    pub space: Option<Space>,
    /// The feature along the third axis of the picture `features`, counted from 0.
    pub third_axis: Option<usize>,
    /// From where the panel `space` is seen, in degrees: round the upright axis, and above the floor.
    pub turn: Option<[f64; 2]>,
    /// A place that is marked on the plot, and attracts a dragged point.
    pub mark: Option<[f64; 2]>,
    /// The features of a new point to predict.
    pub probe: Option<Vec<f64>>,
    /// With more than two features: a point that the plot's slice goes through, unless it goes through the picked
    /// point or the new one. By default the middle of the data.
    pub slice: Option<Vec<f64>>,
    /// With pictures: the most that the panel `fool` may change a pixel by.
    pub epsilon: Option<f64>,
    /// The picked picture as it has been changed by hand.
    pub retouched: Option<Vec<f64>>,
    pub lang: Option<Language>,
}

impl View {
    /// What `controls` can hold beside a model's keys.
    pub const PARTS: [&str; 9] =
        ["slider", "play", "steps", "legend", "equation", "points", "tools", "plot", "more"];

    pub fn shows(&self, layer: Overlay) -> bool {
        self.overlays().contains(&layer)
    }

    /// Whether the control is locked or hidden.
    pub fn fixes(&self, control: Control) -> bool {
        [&self.locked, &self.hidden].into_iter().flatten().any(|controls| controls.contains(&control))
    }

    pub fn hides(&self, control: Control) -> bool {
        self.hidden.iter().flatten().any(|&hidden| hidden == control)
    }

    /// The index of the picked model among so many.
    pub fn picked(&self, models: usize) -> usize {
        self.model.filter(|&index| index < models).unwrap_or(0)
    }

    pub fn offers(&self, panel: Panel) -> bool {
        self.panels.as_ref().is_none_or(|panels| panels.contains(&panel))
    }

    pub fn overlays(&self) -> &[Overlay] {
        self.layers.as_deref().unwrap_or(&[Overlay::Probability, Overlay::Neighbourhoods, Overlay::Residuals])
    }

    /// The features along the plot's axes. A single feature is given twice.
    pub fn plot_axes(&self, features: usize) -> [usize; 2] {
        two_of(self.axes, features).unwrap_or([0, usize::from(features > 1)])
    }

    /// The features along the three axes in space. There must be at least three.
    pub fn space_axes(&self, features: usize) -> [usize; 3] {
        let [across, up] = self.plot_axes(features);
        let is_free = |&feature: &usize| feature < features && feature != across && feature != up;
        [across, up, self.third_axis.into_iter().chain(0..3).find(is_free).unwrap_or(0)]
    }

    /// A bowl must be seen from higher up than the other pictures, or its rim would hide the inside.
    pub fn turned(&self, space: Space) -> [f64; 2] {
        self.turn.unwrap_or(if space == Space::Loss { [-35.0, 40.0] } else { [-20.0, 24.0] })
    }

    /// The weights along the landscape's axes, for a neuron with so many inputs and outputs.
    pub fn landscape_axes(&self, inputs: usize, outputs: usize) -> [usize; 2] {
        two_of(self.landscape, (inputs + 1) * outputs).unwrap_or(if inputs > 1 { [1, 2] } else { [0, 1] })
    }
}

fn two_of(pair: Option<[usize; 2]>, count: usize) -> Option<[usize; 2]> {
    pair.filter(|&[a, b]| a != b && a.max(b) < count)
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Overlay {
    /// ADALINE's dashed lines z = ±1.
    Targets,
    Contributions,
    Outputs,
    Distances,
    Probability,
    Neighbourhoods,
    /// With one feature and a number as the target: each error as a square.
    Residuals,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Space {
    /// The output as a height over two features.
    #[default]
    Output,
    /// The points and the boundary among three features.
    Features,
    /// A neuron's loss as a height over two weights.
    Loss,
}

/// In the usual order.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Colour {
    Blue,
    Red,
    Green,
    Purple,
    Yellow,
    Pink,
    Cyan,
    Brown,
    Grey,
    Lime,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Panel {
    Overview,
    Curves,
    Neuron,
    Landscape,
    Space,
    Sigmoid,
    Loss,
    Activation,
    Network,
    Warp,
    Pictures,
    Draw,
    Fool,
    Neighbourhoods,
    Follow,
    Fewest,
    Rare,
    Sweep,
    Table,
    Arithmetic,
    Exercise,
    Evaluation,
    Predict,
    Export,
    Settings,
    Layers,
    Data,
    Share,
}

impl Panel {
    #[rustfmt::skip]
    pub const ALL: [Self; 28] = [
        Self::Overview, Self::Curves, Self::Neuron, Self::Landscape, Self::Space, Self::Sigmoid, Self::Loss,
        Self::Activation, Self::Network,
        Self::Warp, Self::Pictures, Self::Draw, Self::Fool, Self::Sweep, Self::Neighbourhoods, Self::Follow,
        Self::Fewest, Self::Rare, Self::Table, Self::Arithmetic, Self::Exercise, Self::Evaluation, Self::Predict,
        Self::Export, Self::Settings, Self::Layers, Self::Data, Self::Share,
    ];

    /// The panel that does this one's job too, and takes its place wherever both are on offer.
    pub fn merged_into(self) -> Option<Self> {
        match self {
            Self::Pictures => Some(Self::Network),
            Self::Sigmoid => Some(Self::Activation),
            _ => None,
        }
    }

    /// Whether it has something that can stand in place of the data plot.
    pub fn has_picture(self) -> bool {
        use Panel::*;
        match self {
            Curves | Neuron | Landscape | Space | Sigmoid | Loss | Activation | Network | Warp | Pictures
            | Draw | Fool | Sweep | Follow | Evaluation => true,
            Overview | Neighbourhoods | Fewest | Rare | Table | Arithmetic | Exercise | Predict | Export
            | Settings | Layers | Data | Share => false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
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
    /// The settings that say when training ends.
    Iterations,
    /// What the figure says about how training went, and its count of wrong points.
    Notices,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    En,
    Da,
    Ru,
}

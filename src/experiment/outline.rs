//! What an experiment means, with every default filled in. It is known before anything is trained, and the
//! page's controls show it in place of rules of their own.

use super::check::{MOST, Maximums};
use super::settings::SETTINGS;
use super::{Control, EvaluationSpec, Experiment, Overlay, Panel, Picked, Space, View};
use crate::data::{Image, Recipe, Target, Task};
use crate::model::Head;
use crate::train::settings::Kind;
use crate::train::spec::{NetworkSpec, NeuronSpec};
use crate::train::{Model, Spec};
use schemars::JsonSchema;
use serde::Serialize;

/// A neuron with more inputs than this cannot be drawn.
const MOST_DRAWN_INPUTS: usize = 8;
/// A class is rare if fewer than one point in so many are of it.
const RARE: usize = 3;

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Outline {
    pub task: Task,
    pub features: usize,
    /// Whether the points are a table of measurements, on which a network chooses its own L2 penalty.
    pub is_table: bool,
    pub image: Option<Image>,
    /// Whether there is a function in place of points.
    pub is_function: bool,
    /// For each class, the number that its rows end in.
    pub classes: Vec<f64>,
    /// The kinds of model that can learn the task.
    pub kinds: Vec<Kind>,
    /// The index of the picked model.
    pub picked: usize,
    pub model: Option<ModelOutline>,
    pub picked_point: Option<Picked>,
    /// With pictures: the one that is to be fooled, and the most that a pixel may be changed by.
    pub to_fool: Option<(Picked, f64)>,
    /// Those that are on offer and apply.
    pub panels: Vec<Panel>,
    /// Those that apply and have a picture, whether or not they are on offer.
    pub pictures: Vec<Panel>,
    pub recipe: Option<Recipe>,
    pub evaluation: EvaluationSpec,
    /// The overlays that are on, and those that can show something for this task.
    pub overlays: Vec<Overlay>,
    pub overlays_on_offer: Vec<Overlay>,
    /// False where the plot shows answers against targets, or pictures are shown in its place.
    pub shows_features: bool,
    /// The features along the plot's axes.
    pub axes: [usize; 2],
    /// The feature along the third axis in space, where there are so many.
    pub third_axis: Option<usize>,
    pub most: Maximums,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ModelOutline {
    pub head: Head,
    pub scale: bool,
    pub gives_probability: bool,
    pub hand_placed: bool,
    pub schoolbook: bool,
    /// The weights along the landscape's axes.
    pub landscape: [usize; 2],
    /// The pictures in space that fit it.
    pub spaces: Vec<Space>,
    /// The one of those that is shown, and from where it is seen.
    pub space: Option<(Space, [f64; 2])>,
    pub neuron: Option<NeuronSpec>,
    pub network: Option<NetworkSpec>,
}

impl Experiment {
    pub fn spec(&self, model: &Model) -> Spec {
        Spec::new(model, &self.data)
    }

    /// A number can be drawn over one or two features, and no more.
    pub fn plots_features(&self) -> bool {
        self.data.task() != Task::Number || self.data.features() <= 2
    }

    /// Whether the model can be given this setting as things are.
    pub fn takes(&self, model: &Model, key: &str) -> bool {
        SETTINGS.iter().any(|setting| setting.key == key && setting.applies(model, &self.data))
    }

    /// Those that can show something for this task.
    pub fn overlays_on_offer(&self) -> Vec<Overlay> {
        use Overlay::*;
        match self.data.task() {
            Task::Two => vec![Targets, Contributions, Outputs, Distances, Probability, Neighbourhoods],
            Task::Classes { .. } => vec![Contributions, Outputs, Probability, Neighbourhoods],
            Task::Number if self.data.features() == 1 => vec![Contributions, Outputs, Residuals],
            Task::Number => vec![Contributions, Outputs],
        }
    }

    pub fn outline(&self, view: &View) -> Outline {
        let task = self.data.task();
        let features = self.data.features();
        let picked = view.picked(self.document.models.len());
        let model = self.document.models.get(picked);
        let spec = model.map(|model| self.spec(model));
        let applies = |&panel: &Panel| self.has_use_for(panel, view, model.zip(spec.as_ref()));
        let panels: Vec<Panel> = Panel::ALL.into_iter().filter(applies).collect();
        Outline {
            task,
            features,
            is_table: self.data.is_table,
            image: self.data.image,
            is_function: self.data.terrain.is_some(),
            classes: task.classes().map(|class| task.write(Target::Class(class))).collect(),
            kinds: Kind::ALL.into_iter().filter(|kind| kind.fits(&self.data)).collect(),
            picked,
            model: spec.as_ref().map(|spec| self.model_outline(spec, view)),
            picked_point: self.picked_point(view),
            to_fool: self.picture_to_fool(view).zip(self.allowed_change(view)),
            pictures: panels.iter().copied().filter(|panel| panel.has_picture()).collect(),
            panels: panels.into_iter().filter(|&panel| view.offers(panel)).collect(),
            recipe: self.document.data.generate,
            evaluation: self.evaluation(),
            overlays: view.overlays().to_vec(),
            overlays_on_offer: self.overlays_on_offer(),
            shows_features: self.plots_features() && self.data.image.is_none() && self.data.terrain.is_none(),
            axes: view.plot_axes(features),
            third_axis: (features > 2).then(|| view.space_axes(features)[2]),
            most: Maximums { classes: Task::most_classes(self.data.image.is_some()), ..MOST },
        }
    }

    pub fn spaces(&self, spec: &Spec) -> Vec<Space> {
        let features = self.data.features();
        let has_regions = self.data.task() != Task::Number && self.data.image.is_none();
        let fitting = [
            (Space::Output, features == 2 && self.data.terrain.is_none()),
            (Space::Features, features > 2 && has_regions),
            (Space::Loss, spec.neuron().is_some() && spec.architecture().inputs() > 0),
        ];
        fitting.into_iter().filter_map(|(space, fits)| fits.then_some(space)).collect()
    }

    /// The picture in space that is shown.
    pub fn space(&self, spec: &Spec, view: &View) -> Option<Space> {
        let spaces = self.spaces(spec);
        view.space.filter(|space| spaces.contains(space)).or(spaces.first().copied())
    }

    fn has_use_for(&self, panel: Panel, view: &View, picked: Option<(&Model, &Spec)>) -> bool {
        let (task, has_pictures) = (self.data.task(), self.data.image.is_some());
        let for_model = |applies: &dyn Fn(&Spec) -> bool| picked.is_some_and(|(_, spec)| applies(spec));
        let takes = |key: &str| picked.is_some_and(|(model, _)| self.takes(model, key));
        let of_functions = [
            Panel::Overview,
            Panel::Curves,
            Panel::Space,
            Panel::Table,
            Panel::Arithmetic,
            Panel::Settings,
            Panel::Data,
            Panel::Share,
        ];
        let before_points =
            [Panel::Overview, Panel::Network, Panel::Table, Panel::Settings, Panel::Data, Panel::Share];
        let is_asked_for = view.panel == Some(panel) || view.panels.iter().flatten().any(|&own| own == panel);
        let waits_for_points = self.data.is_empty() && self.data.terrain.is_none();
        let has_rare_class = || RARE * self.data.count(self.data.rare_class()) < self.data.len();
        match panel {
            _ if waits_for_points && !before_points.contains(&panel) && !is_asked_for => false,
            _ if self.data.terrain.is_some() && !of_functions.contains(&panel) => false,
            Panel::Loss => for_model(&|spec| spec.neuron().is_some() && spec.head.size() == 1),
            Panel::Activation => for_model(&|spec| {
                !spec.architecture().hidden().is_empty()
                    || spec.head.custom().is_some_and(|typed| typed.has_activation())
            }),
            Panel::Table | Panel::Share | Panel::Overview => true,
            Panel::Layers => !has_pictures,
            Panel::Data => !view.hides(Control::Points),
            Panel::Settings => !view.hides(Control::Settings) || !view.hides(Control::Models),
            Panel::Curves
            | Panel::Arithmetic
            | Panel::Exercise
            | Panel::Evaluation
            | Panel::Predict
            | Panel::Export => picked.is_some(),
            Panel::Pictures | Panel::Draw => has_pictures && picked.is_some(),
            Panel::Fool => has_pictures && picked.is_some() && task != Task::Number,
            Panel::Landscape => for_model(&|spec| spec.neuron().is_some()),
            Panel::Neuron => for_model(&|spec| {
                spec.neuron().is_some()
                    && spec.head.size() == 1
                    && spec.architecture().inputs() <= MOST_DRAWN_INPUTS
            }),
            Panel::Space => for_model(&|spec| !self.spaces(spec).is_empty()),
            Panel::Sigmoid => task == Task::Two && for_model(&Spec::gives_probability),
            Panel::Network => takes("hidden"),
            Panel::Warp => {
                !has_pictures
                    && self.data.features() > 1
                    && for_model(&|spec| !spec.architecture().hidden().is_empty())
            }
            Panel::Sweep => takes("hidden") || (takes("degree") && !for_model(&Spec::is_hand_placed)),
            Panel::Rare => takes("neighbourhood") && task == Task::Two && (is_asked_for || has_rare_class()),
            Panel::Neighbourhoods => takes("neighbourhood") && !view.hides(Control::Settings),
            Panel::Follow | Panel::Fewest => for_model(&|spec| spec.neighbourhood().is_some()),
        }
    }

    fn model_outline(&self, spec: &Spec, view: &View) -> ModelOutline {
        ModelOutline {
            head: spec.head.clone(),
            scale: spec.is_scaled(),
            gives_probability: spec.gives_probability(),
            hand_placed: spec.is_hand_placed(),
            schoolbook: spec.is_schoolbook(),
            landscape: view.landscape_axes(spec.architecture().inputs(), spec.head.size()),
            space: self.space(spec, view).map(|space| (space, view.turned(space))),
            spaces: self.spaces(spec),
            neuron: spec.neuron(),
            network: spec.network().cloned(),
        }
    }
}

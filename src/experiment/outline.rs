//! What an experiment means, with every default filled in. It is known before anything is trained, and the
//! page's controls show it in place of rules of their own.

use super::check::{self, MOST, Maximums};
use super::{EvaluationSpec, Experiment, Overlay, Space, View};
use crate::data::{Image, Recipe, Target, Task};
use crate::model::Head;
use crate::train::settings::Kind;
use crate::train::spec::{NetworkSpec, NeuronSpec};
use crate::train::{Model, Spec};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Outline {
    pub task: Task,
    pub features: usize,
    /// Whether the points are a table of measurements, on which a network chooses its own L2 penalty.
    pub is_table: bool,
    pub image: Option<Image>,
    /// For each class, the number that its rows end in.
    pub classes: Vec<f64>,
    /// The kinds of model that can learn the task.
    pub kinds: Vec<Kind>,
    pub models: Vec<ModelOutline>,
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
    pub outputs: usize,
    /// For each class, what the first output should be.
    pub wanted: Vec<f64>,
    pub scale: bool,
    pub class_weights: bool,
    pub gives_probability: bool,
    pub hand_placed: bool,
    pub schoolbook: bool,
    /// Of the keys that only some models take, those that this one does.
    pub takes: Vec<&'static str>,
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

    pub fn outline(&self, view: &View) -> Outline {
        let task = self.data.task();
        let features = self.data.features();
        let mut overlays_on_offer = vec![Overlay::Contributions, Overlay::Outputs];
        match task {
            Task::Two => {
                overlays_on_offer.insert(0, Overlay::Targets);
                overlays_on_offer.extend([Overlay::Distances, Overlay::Probability, Overlay::Neighbourhoods]);
            }
            Task::Classes { .. } => overlays_on_offer.extend([Overlay::Probability, Overlay::Neighbourhoods]),
            Task::Number => overlays_on_offer.extend((features == 1).then_some(Overlay::Residuals)),
        }
        Outline {
            task,
            features,
            is_table: self.data.is_table,
            image: self.data.image,
            classes: task.classes().map(|class| task.write(Target::Class(class))).collect(),
            kinds: Kind::ALL.into_iter().filter(|kind| kind.fits(task)).collect(),
            models: self.document.models.iter().map(|model| self.model_outline(model, view)).collect(),
            recipe: self.document.data.generate,
            evaluation: self.evaluation(),
            overlays: view.overlays().to_vec(),
            overlays_on_offer,
            shows_features: self.plots_features() && self.data.image.is_none(),
            axes: view.plot_axes(features),
            third_axis: (features > 2).then(|| view.space_axes(features)[2]),
            most: Maximums { classes: Task::most_classes(self.data.image.is_some()), ..MOST },
        }
    }

    pub fn spaces(&self, spec: &Spec) -> Vec<Space> {
        let features = self.data.features();
        let has_regions = self.data.task() != Task::Number && self.data.image.is_none();
        let fitting = [
            (Space::Output, features == 2),
            (Space::Features, features > 2 && has_regions),
            (Space::Loss, spec.neuron().is_some()),
        ];
        fitting.into_iter().filter_map(|(space, fits)| fits.then_some(space)).collect()
    }

    fn model_outline(&self, model: &Model, view: &View) -> ModelOutline {
        let spec = self.spec(model);
        let task = self.data.task();
        let keys = check::optional_keys(model, task).into_iter().map(|(key, _)| key);
        let spaces = self.spaces(&spec);
        let space = view.space.filter(|space| spaces.contains(space)).or(spaces.first().copied());
        ModelOutline {
            head: spec.head,
            outputs: spec.head.size(),
            wanted: task.classes().map(|class| spec.head.wanted(Target::Class(class), 0)).collect(),
            scale: spec.is_scaled(),
            class_weights: spec.class_weights,
            gives_probability: spec.gives_probability(),
            hand_placed: spec.is_hand_placed(),
            schoolbook: spec.is_schoolbook(),
            takes: keys.filter(|key| check::obstacle(key, model, &self.data).is_none()).collect(),
            landscape: view.landscape_axes(spec.architecture().inputs(), spec.head.size()),
            space: space.map(|space| (space, view.turned(space))),
            spaces,
            neuron: spec.neuron(),
            network: spec.network().cloned(),
        }
    }
}

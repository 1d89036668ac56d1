//! The one table of a model's settings. The checks, the fitting of settings to a model, and the controls come from it.

use super::check::{At, Checked, HUGE, MOST, MOST_POINTS, written};
use crate::data::{Dataset, Scale, Task};
use crate::formula::read;
use crate::model::{self, Loss};
use crate::train::settings::{
    Chosen, Epsilon, Kind, Method, Neighbourhood, Optimiser, Output, Shape, Tolerance,
};
use crate::train::{Model, Run, Spec};
use Kind::{Adaline, Custom, Descent, Linear, Network, Perceptron, Sigmoid, Softmax};
use Need::*;
use Place::*;
use Type::*;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

const ALL: &[Kind] = &Kind::ALL;
const ON_POINTS: &[Kind] = &[Perceptron, Adaline, Sigmoid, Softmax, Linear, Custom, Network];
const NETWORKS: &[Kind] = &[Network];

/// The checks go from the top, so a length is only looked at once the sizes that decide it have passed. A key
/// has two rows where its values depend on the kind of model.
#[rustfmt::skip]
pub static SETTINGS: &[Setting] = &[
    Setting::new("loss", Choice(&["squared", "cross-entropy"]), &[Sigmoid, Network], &[TwoClasses], Main),
    Setting::new("loss", Formula(model::Custom::LOSS_LETTERS), &[Custom], &[], Apart),
    Setting::new("learningRate", Rate, ALL, &[], Main),
    Setting::new("maxIterations", Whole(0, MOST.iterations), ALL, &[], Main),
    Setting::new("tolerance", Number(0.0, HUGE), ALL, &[], More),
    Setting::new("threshold", Number(-HUGE, HUGE), ALL, &[TwoClasses, NoNeighbourhood], Apart),
    Setting::new("degree", Whole(1, MOST.degree), &[Linear], &[OneFeature], Apart),
    Setting::new("scale", Switch, ON_POINTS, &[], Inputs),
    Setting::new("decorrelate", Switch, &[Adaline, Linear, Custom], &[Scaled], Inputs),
    Setting::new("robust", Switch, &[Sigmoid, Softmax, Custom, Network], &[NoPictures, Scaled], Inputs),
    Setting::new("capped", Switch, NETWORKS, &[NoPictures, NoNeighbourhood, Scaled, MayBeRobust], Apart),
    Setting::new("hidden", Layers, NETWORKS, &[], Apart),
    Setting::new("activation", Choice(&["tanh", "sigmoid", "relu", "softsign", "identity"]), NETWORKS, &[], Apart),
    Setting::new("activation", Formula(model::Custom::ACTIVATION_LETTERS), &[Custom], &[], Apart),
    Setting::new("extraInputs", Extras, NETWORKS, &[FeaturesForExtras], Apart),
    Setting::new("output", Choice(&["linear", "sigmoid"]), NETWORKS, &[Classes, NoNeighbourhood], More),
    Setting::new("targets", Targets, &[Custom, Network], &[Classes, HasTargets], More),
    Setting::new("reduction", Choice(&["mean", "sum"]), NETWORKS, &[], More),
    Setting::new("optimiser", Choice(&["adam", "sgd", "momentum"]), NETWORKS, &[], More),
    Setting::new("optimiser", Choice(&["sgd", "momentum"]), &[Adaline, Sigmoid, Softmax, Linear, Custom, Descent], &[], More),
    Setting::new("momentum", Number(0.0, 0.999), &[Adaline, Sigmoid, Softmax, Linear, Custom, Descent, Network], &[HasMomentum], More),
    Setting::new("batchSize", Whole(1, MOST_POINTS), &[Adaline, Sigmoid, Softmax, Linear, Custom, Network], &[], More),
    Setting::new("seed", Whole(0, u32::MAX as usize), ALL, &[], More),
    Setting::new("l1", Number(0.0, 1000.0), NETWORKS, &[], More),
    Setting::new("l2", Number(0.0, 1000.0), NETWORKS, &[], More),
    Setting::new("classWeights", Switch, &[Softmax, Network], &[Classes], Apart),
    Setting::new("copies", Choice(&["droppedCoordinates", "randomShifts"]), NETWORKS, &[TwoClasses, NoNeighbourhood], Apart),
    Setting::new("neighbourhood", Group, NETWORKS, &[Classes], Apart),
    Setting::new("neighbourhood.shape", Choice(&["ball", "box", "ellipsoid", "scatter"]), NETWORKS, &[Classes, QuickScatter], Apart),
    Setting::new("neighbourhood.method", Choice(&["certified", "paper"]), NETWORKS, &[Classes], Apart),
    Setting::new("neighbourhood.epsilon", Size, NETWORKS, &[Classes], Apart),
    Setting::new("neighbourhood.factor", Number(1.01, 100.0), NETWORKS, &[Classes, PapersSearch], Apart),
    Setting::new("neighbourhood.delta", Number(0.0, 1000.0), NETWORKS, &[Classes], Apart),
    Setting::new("neighbourhood.semiAxes", Lengths, NETWORKS, &[Classes, HasAxes], Apart),
    Setting::new("neighbourhood.negativeSemiAxes", Lengths, NETWORKS, &[TwoClasses, HasAxes], Apart),
    Setting::new("neighbourhood.angle", Number(-360.0, 360.0), NETWORKS, &[Classes, HasAxes], Apart),
    Setting::new("neighbourhood.perClass", Switch, NETWORKS, &[Classes, IsScatter, QuickScatters], Apart),
    Setting::new("startWeights", Weights, ALL, &[], Apart),
];

/// Networks train in f32, where products and squares of numbers up to this size stay finite.
const HUGE_FOR_NETWORKS: f64 = 1e6;
const MOST_SCATTER_WORK: f64 = 2e7;

pub struct Setting {
    /// Its path in a model.
    pub key: &'static str,
    pub values: Type,
    kinds: &'static [Kind],
    needs: &'static [Need],
    pub place: Place,
}

#[derive(Clone, Copy)]
pub enum Type {
    Switch,
    Choice(&'static [&'static str]),
    /// From the first to the second.
    Whole(usize, usize),
    Number(f64, f64),
    /// Above 0.
    Rate,
    /// A distance in the data's own units, or "max".
    Size,
    /// One for each feature.
    Lengths,
    /// One number for all, or one for each.
    Weights,
    /// In these letters.
    Formula(&'static str),
    /// The low one, and the high.
    Targets,
    Layers,
    Extras,
    /// It holds other settings.
    Group,
}

/// Where the panel Model has a setting's control.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Place {
    Main,
    /// How the inputs are prepared.
    Inputs,
    /// Folded away.
    More,
    /// Beside what it changes.
    Apart,
}

/// What must be so for a setting to do anything.
#[derive(Clone, Copy)]
enum Need {
    TwoClasses,
    Classes,
    NoPictures,
    OneFeature,
    FeaturesForExtras,
    NoNeighbourhood,
    Scaled,
    MayBeRobust,
    HasAxes,
    IsScatter,
    QuickScatter,
    QuickScatters,
    HasTargets,
    HasMomentum,
    PapersSearch,
}

impl Need {
    /// What is in the way, as an experiment writes it.
    fn obstacle(self, model: &Model, data: &Dataset) -> Option<String> {
        let task = data.task();
        let around = model.neighbourhood.as_ref();
        let shape = around.and_then(|own| own.shape).unwrap_or_default();
        let named_shape = || format!("shape: {}", crate::words::code(&shape));
        // A scatter ellipsoid takes time in the cube of the features, and so does each pair of unlike ones.
        let too_slow = |matrices: usize| {
            let most = libm::cbrt(MOST_SCATTER_WORK / matrices as f64) as usize;
            (data.features() > most).then(|| format!("data.points: [x1, …, xn, t], n > {most}"))
        };
        match self {
            TwoClasses => (task != Task::Two).then(|| written(task)),
            Classes => (task == Task::Number).then(|| written(task)),
            HasTargets if model.kind == Custom => None,
            HasTargets if model.output != Some(Output::Sigmoid) => Some("output: linear".into()),
            HasTargets => {
                (model.named_loss() == Some(Loss::CrossEntropy)).then(|| "loss: cross-entropy".into())
            }
            HasMomentum => (model.optimiser != Some(Optimiser::Momentum)).then(|| "optimiser".into()),
            PapersSearch => match around.map(|own| (own.method, own.epsilon.unwrap_or_default())) {
                Some((Some(Method::Paper), Epsilon::Max)) => None,
                Some((Some(Method::Paper), _)) => Some("neighbourhood.epsilon".into()),
                _ => Some("method: certified".into()),
            },
            NoPictures => data.image.map(|_| "data.image".into()),
            OneFeature => (data.features() > 1).then(|| "data.points: [x1, x2, …]".into()),
            FeaturesForExtras => {
                let needed = model.extra_inputs.iter().flatten().map(|extra| extra.features_needed()).max();
                (needed > Some(data.features())).then(|| "data.points: [x1, t]".into())
            }
            NoNeighbourhood => around.map(|_| "neighbourhood".into()),
            Scaled => (model.scale == Some(false)).then(|| "scale: false".into()),
            MayBeRobust => (model.robust == Some(false)).then(|| "robust: false".into()),
            HasAxes => matches!(shape, Shape::Ball | Shape::Scatter).then(named_shape),
            IsScatter => (shape != Shape::Scatter).then(named_shape),
            QuickScatter => too_slow(1).filter(|_| shape == Shape::Scatter),
            QuickScatters => too_slow(task.class_count() * (task.class_count() - 1) / 2)
                .filter(|_| around.is_some_and(|own| own.per_class == Some(true))),
        }
    }
}

impl Setting {
    const fn new(
        key: &'static str,
        values: Type,
        kinds: &'static [Kind],
        needs: &'static [Need],
        place: Place,
    ) -> Self {
        Self { key, values, kinds, needs, place }
    }

    /// One row for each key: the kind's own, if it has one.
    pub fn all_for(kind: Kind) -> impl Iterator<Item = &'static Self> {
        SETTINGS.iter().filter(move |&own| {
            let mut rows = SETTINGS.iter().filter(|row| row.key == own.key);
            rows.clone()
                .find(|row| row.kinds.contains(&kind))
                .or(rows.next())
                .is_some_and(|row| std::ptr::eq(row, own))
        })
    }

    /// Whether the model can be given this setting as things are.
    pub fn applies(&self, model: &Model, data: &Dataset) -> bool {
        self.obstacle(model, data).is_none()
    }

    fn obstacle(&self, model: &Model, data: &Dataset) -> Option<String> {
        if !self.kinds.contains(&model.kind) {
            return Some(format!("kind: {}", model.kind.name()));
        }
        self.needs.iter().find_map(|need| need.obstacle(model, data))
    }

    /// Whether the model's value only says what would be so anyway. It may then stand where nothing else may.
    fn asks_nothing(&self, model: &Model, task: Task) -> bool {
        let has_softmax = matches!(task, Task::Classes { .. }) && model.output != Some(Output::Sigmoid);
        let usual_loss = if has_softmax { Loss::CrossEntropy } else { Loss::Squared };
        match self.key {
            "loss" => model.named_loss() == Some(usual_loss) && model.kind != Descent,
            "output" => model.output == Some(Output::Linear) && model.kind == Network,
            "degree" => model.degree == Some(1) && model.kind == Linear,
            _ => false,
        }
    }

    /// A setting that would silently do nothing is refused, like one that is out of range.
    pub(super) fn check(&self, at: At, value: &Value, model: &Model, data: &Dataset) -> Checked {
        let key = self.key;
        if let Some(with) = self.obstacle(model, data).filter(|_| !self.asks_nothing(model, data.task())) {
            at.none_of(&[(key, true)], &with)?;
        }
        let huge = if model.kind == Network { HUGE_FOR_NETWORKS } else { HUGE };
        let number = value.as_f64();
        let list: Vec<f64> = value.as_array().into_iter().flatten().filter_map(Value::as_f64).collect();
        match self.values {
            Switch | Group => Ok(()),
            Choice(names) => at.one_of(key, value.as_str().unwrap_or_default(), names),
            Formula(letters) => {
                let text = if key == "loss" { model.typed_loss() } else { model.typed_activation() };
                at.formula(key, read(&text, letters, false)).map(drop)
            }
            Targets if model.kind == Network => at.each(key, &list, 0.0, 1.0),
            Targets => at.each(key, &list, -huge, huge),
            Whole(low, high) => at.range(key, number, low as f64, high as f64),
            Number(low, high) => at.range(key, number, low, high),
            Rate => at.positive(key, number).and(at.range(key, number, 0.0, huge)),
            Size => at.range(key, number, 0.0, HUGE_FOR_NETWORKS * data.magnitude().max(1.0)),
            Lengths => at.length(key, list.len(), data.features()).and(at.each(key, &list, 1e-12, 1e12)),
            Layers => {
                at.at_most(key, list.len(), MOST.layers).and(at.each(key, &list, 1.0, MOST.neurons as f64))
            }
            Extras => at.at_most(key, value.as_array().map_or(0, Vec::len), 5),
            Weights if value.is_array() => {
                let count = Spec::new(model, data).architecture().weight_count();
                at.length(key, list.len(), count).and(at.each(key, &list, -huge, huge))
            }
            Weights => at.range(key, number, -huge, huge),
        }
    }
}

/// A model as JSON, in which a setting is found by its key.
pub struct ByKey(Value);

impl ByKey {
    pub fn of(model: &Model) -> Self {
        Self(serde_json::to_value(model).unwrap_or_default())
    }

    /// Null where it is left out.
    pub fn get(&self, key: &str) -> &Value {
        key.split('.').fold(&self.0, |inner, part| &inner[part])
    }

    /// The model with one setting changed. Null leaves it out.
    pub fn with(mut self, key: &str, value: Value) -> Result<Model, super::Problem> {
        *key.split('.').fold(&mut self.0, |inner, part| &mut inner[part]) = value;
        serde_json::from_value(self.0)
            .map_err(|error| super::Problem::BadValue { path: key.into(), detail: error.to_string() })
    }
}

/// The model with its defaults written out. Those that training chooses are taken from its `run`, if there is one.
pub fn in_force(model: &Model, spec: &Spec, run: Option<&Run>) -> Model {
    let schedule = run.map(|run| run.log.schedule);
    let trained = run.map_or(spec, |run| &run.setup.spec);
    let network = spec.network();
    let neighbourhood = spec.neighbourhood().map(|own| Neighbourhood {
        shape: Some(own.shape),
        epsilon: Some(own.epsilon),
        method: Some(own.method),
        semi_axes: Some(own.semi_axes[0].clone()),
        negative_semi_axes: model.neighbourhood.as_ref().and_then(|given| given.negative_semi_axes.clone()),
        angle: Some(own.angle),
        per_class: Some(own.per_class),
        delta: Some(own.delta),
        factor: own.factor,
    });
    let is_robust = matches!(trained.scale, Scale::Robust | Scale::Capped);
    Model {
        loss: Some(Chosen::Named(spec.head.loss())),
        momentum: spec.momentum(),
        targets: model.targets.or(spec.head.custom().map_or(Some([0.0, 1.0]), |typed| typed.targets)),
        learning_rate: schedule.map(|own| own.learning_rate),
        tolerance: schedule.map(|own| Tolerance::Fixed(own.tolerance)),
        max_iterations: schedule.map(|own| own.max_iterations),
        degree: spec.neuron().map(|own| own.degree),
        scale: Some(spec.is_scaled()),
        decorrelate: model.decorrelate.or(run.map(|run| run.setup.preparation.decorrelation.is_some())),
        robust: model.robust.or(model.capped).or(Some(is_robust)),
        hidden: network.map(|own| own.hidden.clone()),
        activation: network.map(|own| Chosen::Named(own.activation)),
        output: network.map(|own| own.output),
        reduction: network.map(|own| own.reduction),
        optimiser: network.map(|own| own.optimiser).or(model.optimiser).or(Some(Optimiser::Sgd)),
        batch_size: network.map_or(model.batch_size, |own| own.batch_size),
        seed: network.map(|own| own.seed),
        l1: network.map(|own| own.l1),
        l2: trained.network().map(|own| own.l2),
        class_weights: Some(spec.class_weights),
        neighbourhood,
        ..model.clone()
    }
}

//! The limits on an experiment. Whatever passes here can be trained and drawn.

use super::{Document, Problem, View};
use crate::data::Dataset;
use crate::model::Loss;
use crate::train::Model;
use crate::train::settings::{Epsilon, Kind, Neighbourhood, Shape, StartWeights};

const MOST_POINTS: usize = 100_000;
const MOST_FEATURES: usize = 200;
const MOST_MODELS: usize = 8;
const MOST_ITERATIONS: f64 = 1e7;
/// Products and squares of numbers up to this size stay finite in f64.
const HUGE: f64 = 1e60;
/// The same for the f32 that networks train in.
const HUGE_FOR_NETWORKS: f64 = 1e6;

type Checked = Result<(), Problem>;

/// A place in the document, such as `models[0]`.
#[derive(Clone, Copy)]
struct At<'a>(&'a str);

impl At<'_> {
    fn path(self, key: &str) -> String {
        [self.0, key].join(".").trim_matches('.').into()
    }

    fn range(self, key: &str, value: Option<f64>, low: f64, high: f64) -> Checked {
        match value {
            Some(value) if !(low..=high).contains(&value) => {
                Err(Problem::OutOfRange { path: self.path(key), value, low, high })
            }
            _ => Ok(()),
        }
    }

    fn count(self, key: &str, value: Option<usize>, low: usize, high: usize) -> Checked {
        self.range(key, value.map(|value| value as f64), low as f64, high as f64)
    }

    fn each(self, key: &str, values: &[f64], low: f64, high: f64) -> Checked {
        values.iter().try_for_each(|&value| self.range(key, Some(value), low, high))
    }

    fn at_most(self, key: &str, count: usize, limit: usize) -> Checked {
        if count > limit { Err(Problem::TooMany { path: self.path(key), count, limit }) } else { Ok(()) }
    }

    fn length(self, key: &str, count: usize, needed: usize) -> Checked {
        if count == needed {
            Ok(())
        } else {
            Err(Problem::WrongLength { path: self.path(key), count, needed })
        }
    }

    /// Refuses the first of the keys that is given, since it would silently do nothing.
    fn none_of(self, keys: &[(&str, bool)], with: &str) -> Checked {
        match keys.iter().find(|(_, given)| *given) {
            Some((key, _)) => Err(Problem::DoesNotApply { path: self.path(key), with: with.into() }),
            None => Ok(()),
        }
    }
}

/// Rows of numbers, laid end to end.
pub struct Rows {
    pub values: Vec<f64>,
    pub lengths: Vec<u32>,
}

impl Rows {
    pub fn of(rows: &[Vec<f64>]) -> Self {
        Self { values: rows.concat(), lengths: rows.iter().map(|row| row.len() as u32).collect() }
    }

    pub(super) fn features(&self) -> Option<usize> {
        self.lengths.first().map(|&length| (length as usize).max(2) - 1)
    }

    pub(super) fn check(self, key: &str, features: usize) -> Result<Dataset, Problem> {
        let data = At("data");
        data.at_most(key, self.lengths.len(), MOST_POINTS)?;
        if features > MOST_FEATURES {
            return Err(Problem::FeatureLimit { count: features, limit: MOST_FEATURES });
        }
        if let Some(row) = self.lengths.iter().position(|&length| length as usize != features + 1) {
            data.length(&format!("{key}[{row}]"), self.lengths[row] as usize, features + 1)?;
        }
        if let Some(i) = self.values.iter().position(|value| !(-HUGE..=HUGE).contains(value)) {
            let key = format!("{key}[{}][{}]", i / (features + 1), i % (features + 1));
            if !self.values[i].is_finite() {
                return Err(Problem::NotFinite { path: data.path(&key) });
            }
            data.each(&key, &self.values[i..=i], -HUGE, HUGE)?;
        }
        let points = Dataset::from_values(features, self.values);
        match (0..points.len()).find(|&row| points.class(row).abs() != 1.0) {
            Some(row) => {
                Err(Problem::BadClass { path: data.path(&format!("{key}[{row}]")), value: points.class(row) })
            }
            None => Ok(points),
        }
    }
}

pub(super) fn recipe(document: &Document) -> Checked {
    let (at, recipe) = (At("data.generate"), document.data.generate);
    at.count("size", recipe.map(|recipe| recipe.size), 2, MOST_POINTS)?;
    at.range("noise", recipe.map(|recipe| recipe.noise), 0.0, 10.0)
}

pub(super) fn document(document: &Document, data: &Dataset) -> Checked {
    if let Some(names) = document.data.names.as_ref().and_then(|names| names.features.as_ref()) {
        At("data.names").length("features", names.len(), data.features())?;
    }
    At("").at_most("models", document.models.len(), MOST_MODELS)?;
    for (i, each) in document.models.iter().enumerate() {
        model(At(&format!("models[{i}]")), each, data)?;
    }
    let evaluation = document.evaluation.unwrap_or_default();
    At("evaluation").count("folds", evaluation.folds, 2, 20)?;
    At("evaluation").range("testShare", evaluation.test_share, 0.01, 0.9)?;
    document.view.as_ref().map_or(Ok(()), |given| view(given, data.features()))
}

/// A picked model or point that is gone is no fault: the view then falls back on its default.
pub(super) fn view(view: &View, features: usize) -> Checked {
    let at = At("view");
    for i in 0..2 {
        at.count("axes", view.axes.map(|axes| axes[i]), 0, features - 1)?;
        at.count("landscape", view.landscape.map(|weights| weights[i]), 0, features)?;
    }
    at.each("bounds", &view.bounds.unwrap_or_default(), -10.0 * HUGE, 10.0 * HUGE)?;
    at.each("mark", &view.mark.unwrap_or_default(), -HUGE, HUGE)?;
    view.probe.as_ref().map_or(Ok(()), |probe| {
        at.length("probe", probe.len(), features)?;
        at.each("probe", probe, -HUGE, HUGE)
    })
}

fn model(at: At, model: &Model, data: &Dataset) -> Checked {
    let features = data.features();
    let huge = if model.kind == Kind::Network { HUGE_FOR_NETWORKS } else { HUGE };
    if let Some(value) = model.learning_rate.filter(|&rate| rate <= 0.0) {
        return Err(Problem::NotPositive { path: at.path("learningRate"), value });
    }
    at.range("learningRate", model.learning_rate, 0.0, huge)?;
    at.range("tolerance", model.tolerance, 0.0, HUGE)?;
    at.range("maxIterations", model.max_iterations.map(|limit| limit as f64), 0.0, MOST_ITERATIONS)?;
    let network_keys = [
        ("hidden", model.hidden.is_some()),
        ("activation", model.activation.is_some()),
        ("optimiser", model.optimiser.is_some()),
        ("batchSize", model.batch_size.is_some()),
        ("l1", model.l1.is_some()),
        ("l2", model.l2.is_some()),
        ("extraInputs", model.extra_inputs.is_some()),
        ("classWeights", model.class_weights.is_some()),
        ("copies", model.copies.is_some()),
        ("neighbourhood", model.neighbourhood.is_some()),
    ];
    let cross_entropy = [("loss", model.loss == Some(Loss::CrossEntropy))];
    match model.kind {
        Kind::Network => network(at, model, data)?,
        Kind::Sigmoid => at.none_of(&network_keys, "kind: sigmoid")?,
        Kind::Adaline | Kind::Perceptron => {
            let with = if model.kind == Kind::Adaline { "kind: adaline" } else { "kind: perceptron" };
            at.none_of(&network_keys, with)?;
            at.none_of(&cross_entropy, with)?;
        }
    }
    if let Some(StartWeights::Each(weights)) = &model.start_weights {
        at.length("startWeights", weights.len(), model.architecture(features).weight_count())?;
    }
    at.each("startWeights", &model.start_weights.as_ref().map_or(vec![], |start| start.list(1)), -huge, huge)
}

fn network(at: At, model: &Model, data: &Dataset) -> Checked {
    let hidden = model.hidden.as_deref().unwrap_or_default();
    at.at_most("hidden", hidden.len(), 6)?;
    hidden.iter().try_for_each(|&size| at.count("hidden", Some(size), 1, 64))?;
    at.count("batchSize", model.batch_size, 1, MOST_POINTS)?;
    at.range("l1", model.l1, 0.0, 1000.0)?;
    at.range("l2", model.l2, 0.0, 1000.0)?;
    at.at_most("extraInputs", model.extras().len(), 5)?;
    let lacks_feature = model.extras().iter().any(|extra| extra.features_needed() > data.features());
    at.none_of(&[("extraInputs", lacks_feature)], "data.points: [x1, class]")?;
    let too_large = model.scale == Some(false) && data.values().iter().any(|value| value.abs() > 1e12);
    if too_large {
        return Err(Problem::NeedsScaling { path: at.path("scale") });
    }
    at.none_of(&[("copies", model.copies.is_some() && model.neighbourhood.is_some())], "neighbourhood")?;
    model
        .neighbourhood
        .as_ref()
        .map_or(Ok(()), |wanted| neighbourhood(At(&at.path("neighbourhood")), wanted, data))
}

fn neighbourhood(at: At, wanted: &Neighbourhood, data: &Dataset) -> Checked {
    let features = data.features();
    if let Some(Epsilon::Fixed(epsilon)) = wanted.epsilon {
        let largest = data.values().iter().fold(1.0, |largest, value| value.abs().max(largest));
        at.range("epsilon", Some(epsilon), 0.0, HUGE_FOR_NETWORKS * largest)?;
    }
    at.range("delta", wanted.delta, 0.0, 1000.0)?;
    at.range("angle", wanted.angle, -360.0, 360.0)?;
    for (key, lengths) in [("semiAxes", &wanted.semi_axes), ("negativeSemiAxes", &wanted.negative_semi_axes)]
    {
        if let Some(lengths) = lengths {
            at.length(key, lengths.len(), features)?;
            at.each(key, lengths, 1e-12, 1e12)?;
        }
    }
    let axes = [
        ("semiAxes", wanted.semi_axes.is_some()),
        ("negativeSemiAxes", wanted.negative_semi_axes.is_some()),
        ("angle", wanted.angle.is_some()),
    ];
    let per_class = [("perClass", wanted.per_class.is_some())];
    match wanted.shape.unwrap_or_default() {
        Shape::Ball => at.none_of(&axes, "shape: ball").and(at.none_of(&per_class, "shape: ball")),
        Shape::Box => at.none_of(&per_class, "shape: box"),
        Shape::Ellipsoid => at.none_of(&per_class, "shape: ellipsoid"),
        Shape::Scatter => at.none_of(&axes, "shape: scatter"),
    }
}

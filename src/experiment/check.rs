//! The limits on an experiment. Whatever passes here can be trained and drawn.

use super::settings::{ByKey, SETTINGS, Setting, Type};
use super::{Data, Document, Problem, TaskName, View};
use crate::data::{Dataset, Image, MOST_FEATURES, MOST_VALUES, Task};
use crate::formula::{Misreading, Terrain};
use crate::train::Model;
use crate::train::settings::Kind;
use schemars::JsonSchema;
use serde::Serialize;
use std::rc::Rc;

/// The most of each that an experiment may have.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct Maximums {
    pub models: usize,
    pub layers: usize,
    /// In one hidden layer.
    pub neurons: usize,
    pub degree: usize,
    pub classes: usize,
    pub iterations: usize,
    /// Of an evaluation.
    pub repeats: usize,
}

pub const MOST: Maximums = Maximums {
    models: 8,
    layers: 6,
    neurons: 64,
    degree: 12,
    classes: Task::MOST_CLASSES,
    iterations: 10_000_000,
    repeats: 20,
};
pub(super) const MOST_POINTS: usize = 100_000;
/// Products and squares of numbers up to this size stay finite in f64.
pub(super) const HUGE: f64 = 1e60;

pub(super) type Checked = Result<(), Problem>;

/// A place in the document, such as `models[0]`.
#[derive(Clone, Copy)]
pub(super) struct At<'a>(&'a str);

impl At<'_> {
    fn path(self, key: &str) -> String {
        [self.0, key].join(".").trim_matches('.').into()
    }

    pub fn range(self, key: &str, value: Option<f64>, low: f64, high: f64) -> Checked {
        match value {
            Some(value) if !(low..=high).contains(&value) => {
                Err(Problem::OutOfRange { path: self.path(key), value, low, high })
            }
            _ => Ok(()),
        }
    }

    pub fn positive(self, key: &str, value: Option<f64>) -> Checked {
        match value {
            Some(value) if value <= 0.0 => Err(Problem::NotPositive { path: self.path(key), value }),
            _ => Ok(()),
        }
    }

    fn count(self, key: &str, value: Option<usize>, low: usize, high: usize) -> Checked {
        self.range(key, value.map(|value| value as f64), low as f64, high as f64)
    }

    pub fn each(self, key: &str, values: &[f64], low: f64, high: f64) -> Checked {
        values.iter().try_for_each(|&value| self.range(key, Some(value), low, high))
    }

    pub fn at_most(self, key: &str, count: usize, limit: usize) -> Checked {
        if count > limit { Err(Problem::TooMany { path: self.path(key), count, limit }) } else { Ok(()) }
    }

    pub fn length(self, key: &str, count: usize, needed: usize) -> Checked {
        if count == needed {
            Ok(())
        } else {
            Err(Problem::WrongLength { path: self.path(key), count, needed })
        }
    }

    pub fn formula<T>(self, key: &str, read: Result<T, Misreading>) -> Result<T, Problem> {
        read.map_err(|Misreading { fault, place }| Problem::BadFormula {
            path: self.path(key),
            fault,
            at: place.start + 1,
        })
    }

    pub fn one_of(self, key: &str, name: &str, names: &[&str]) -> Checked {
        let detail = format!("unknown variant `{name}`, expected one of `{}`", names.join("`, `"));
        if names.contains(&name) { Ok(()) } else { Err(Problem::BadValue { path: self.path(key), detail }) }
    }

    /// Refuses the first of the keys that is given, since it would silently do nothing.
    pub fn none_of(self, keys: &[(&str, bool)], with: &str) -> Checked {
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

    pub fn of_points(points: &Dataset) -> Self {
        let values = (0..points.len()).flat_map(|row| points.row(row)).collect();
        Self { values, lengths: vec![points.features() as u32 + 1; points.len()] }
    }

    pub(super) fn features(&self) -> Option<usize> {
        self.lengths.first().map(|&length| (length as usize).max(2) - 1)
    }

    /// The last number of each row.
    fn ends(&self) -> impl Iterator<Item = f64> {
        let ends = self.lengths.iter().scan(0, |end, &length| {
            *end += length as usize;
            Some(*end)
        });
        ends.filter_map(|end| self.values.get(end.checked_sub(1)?).copied())
    }

    pub(super) fn check(self, key: &str, task: Task, features: usize) -> Result<Dataset, Problem> {
        let data = At("data");
        data.at_most(key, self.lengths.len(), MOST_POINTS)?;
        if features > MOST_FEATURES {
            return Err(Problem::FeatureLimit { count: features, limit: MOST_FEATURES });
        }
        data.at_most(key, self.lengths.len(), MOST_VALUES / features)?;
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
        let ends: Vec<f64> = self.ends().collect();
        Dataset::from_rows(task, features, self.values).map_err(|row| {
            let path = data.path(&format!("{key}[{row}]"));
            match task {
                Task::Two => Problem::BadClass { path, value: ends[row] },
                _ => Problem::BadClassNumber { path, value: ends[row], highest: task.class_count() - 1 },
            }
        })
    }
}

pub(super) fn written(task: Task) -> String {
    match task {
        Task::Two => "data.points: […, ±1]",
        Task::Classes { .. } => "data.task: classes",
        Task::Number => "data.task: number",
    }
    .into()
}

/// A function in place of points.
pub(super) fn terrain(data: &Data, points: Option<&Rows>) -> Result<Dataset, Problem> {
    let others = [
        ("points", points.is_some_and(|rows| !rows.lengths.is_empty())),
        ("generate", data.generate.is_some()),
        ("task", data.task.is_some()),
        ("image", data.image.is_some()),
    ];
    At("data").none_of(&others, "data.function")?;
    let terrain =
        At("data").formula("function", Terrain::read(data.function.as_deref().unwrap_or_default()))?;
    let mut own = Dataset::empty(Task::Number, terrain.letters().len());
    own.terrain = Some(Rc::new(terrain));
    Ok(own)
}

/// Without names, there are as many classes as the rows or the recipe call for.
pub(super) fn task(data: &Data, points: Option<&Rows>, test: &Rows) -> Result<Task, Problem> {
    let recipe = data.generate.filter(|_| points.is_none());
    let names = data.names.clone().unwrap_or_default();
    let most = Task::most_classes(data.image.is_some());
    At("data.names").count("classes", names.classes.as_ref().map(Vec::len), 2, most)?;
    let task = match data.task {
        None => Task::Two,
        Some(TaskName::Number) => Task::Number,
        Some(TaskName::Classes) => {
            let highest = points.into_iter().chain([test]).flat_map(Rows::ends).fold(1.0, f64::max);
            let called_for =
                recipe.map_or(highest.min(1e3) as usize + 1, |recipe| recipe.pattern.task().class_count());
            Task::Classes { count: names.classes.as_ref().map_or(called_for.min(most), Vec::len) }
        }
    };
    let unused_names = [
        ("positive", names.positive.is_some() && task != Task::Two),
        ("negative", names.negative.is_some() && task != Task::Two),
        ("classes", names.classes.is_some() && data.task != Some(TaskName::Classes)),
    ];
    At("data.names").none_of(&unused_names, &written(task))?;

    let at = At("data.generate");
    at.count("size", data.generate.map(|recipe| recipe.size), 2, MOST_POINTS)?;
    at.range("noise", data.generate.map(|recipe| recipe.noise), 0.0, 10.0)?;
    at.none_of(&[("pattern", recipe.is_some_and(|recipe| recipe.pattern.task() != task))], &written(task))?;
    Ok(task)
}

pub(super) fn document(document: &Document, data: &Dataset) -> Checked {
    if let Some(names) = document.data.names.as_ref().and_then(|names| names.features.as_ref()) {
        At("data.names").length("features", names.len(), data.features())?;
    }
    if let Some(Image { width, height, min, max }) = data.image {
        let at = At("data.image");
        at.count("width", Some(width), 1, MOST_FEATURES)?;
        at.count("height", Some(height), 1, MOST_FEATURES)?;
        at.range("max", Some(max), 1e-12, 1e12)?;
        at.range("min", min, -1e12, 0.0)?;
        if width * height != data.features() {
            return Err(Problem::ImageSize {
                path: at.path(""),
                pixels: width * height,
                features: data.features(),
            });
        }
    }
    At("").at_most("models", document.models.len(), MOST.models)?;
    for (i, each) in document.models.iter().enumerate() {
        model(At(&format!("models[{i}]")), each, data)?;
    }
    let evaluation = document.evaluation.unwrap_or_default();
    At("evaluation").count("folds", evaluation.folds, 2, 20)?;
    At("evaluation").count("repeats", evaluation.repeats, 1, MOST.repeats)?;
    At("evaluation").range("testShare", evaluation.test_share, 0.01, 0.9)?;
    document.view.as_ref().map_or(Ok(()), |given| view(given, data))
}

/// A picked model or point that is gone is no fault: the view then falls back on its default.
pub(super) fn view(view: &View, data: &Dataset) -> Checked {
    let at = At("view");
    let features = data.features();
    let weights = match data.task() {
        Task::Two => features + 1,
        Task::Classes { .. } => (features + 1) * Task::most_classes(data.image.is_some()),
        Task::Number => features.max(MOST.degree) + 1,
    };
    for i in 0..2 {
        at.count("axes", view.axes.map(|axes| axes[i]), 0, features - 1)?;
        at.count("landscape", view.landscape.map(|pair| pair[i]), 0, weights - 1)?;
    }
    for (key, area) in [("bounds", view.bounds), ("zoom", view.zoom), ("landscapeZoom", view.landscape_zoom)]
    {
        at.each(key, &area.unwrap_or_default(), -10.0 * HUGE, 10.0 * HUGE)?;
    }
    if let Some(controls) = &view.controls {
        let keys = SETTINGS
            .iter()
            .filter(|setting| !matches!(setting.values, Type::Group))
            .map(|setting| setting.key);
        let mut known: Vec<&str> =
            View::PARTS.into_iter().chain(["function", "size", "kind"]).chain(keys).collect();
        known.dedup();
        at.at_most("controls", controls.len(), known.len())?;
        controls.iter().try_for_each(|control| at.one_of("controls", control, &known))?;
    }
    at.count("thirdAxis", view.third_axis, 0, features - 1)?;
    at.range("turn[0]", view.turn.map(|[round, _]| round), -360.0, 360.0)?;
    at.range("turn[1]", view.turn.map(|[_, above]| above), 0.0, 90.0)?;
    at.each("mark", &view.mark.unwrap_or_default(), -HUGE, HUGE)?;
    at.range("epsilon", view.epsilon, 0.0, 1e12)?;
    for (key, point) in [("probe", &view.probe), ("slice", &view.slice), ("retouched", &view.retouched)] {
        if let Some(point) = point {
            at.length(key, point.len(), features)?;
            at.each(key, point, -HUGE, HUGE)?;
        }
    }
    Ok(())
}

pub(super) fn any_model(given: &Model, data: &Dataset) -> Checked {
    model(At(""), given, data)
}

fn model(at: At, model: &Model, data: &Dataset) -> Checked {
    if !model.kind.fits(data) {
        let counterpart = model.kind.counterpart(data);
        return Err(Problem::WrongKind {
            path: at.path("kind"),
            kind: model.kind,
            with: if data.terrain.is_some() { "data.function".into() } else { written(data.task()) },
            counterpart,
        });
    }
    if let Some((_, problem)) = first_fault(at, model, data) {
        return Err(problem);
    }
    if model.kind == Kind::Network && model.scale == Some(false) && data.magnitude() > 1e12 {
        return Err(Problem::NeedsScaling { path: at.path("scale") });
    }
    polynomial(at, model, data)
}

fn first_fault(at: At, model: &Model, data: &Dataset) -> Option<(&'static str, Problem)> {
    let given = ByKey::of(model);
    Setting::all_for(model.kind).filter(|setting| !given.get(setting.key).is_null()).find_map(|setting| {
        Some((setting.key, setting.check(at, given.get(setting.key), model, data).err()?))
    })
}

/// The key of a setting that may be good in itself, but does not go with the rest of the model or with the data.
pub fn misfit(model: &Model, data: &Dataset) -> Option<&'static str> {
    let (key, problem) = first_fault(At(""), model, data)?;
    // These keys take other values in other kinds of model.
    let is_other_kinds =
        matches!(problem, Problem::BadValue { .. }) && ["loss", "activation", "optimiser"].contains(&key);
    (is_other_kinds || matches!(problem, Problem::DoesNotApply { .. } | Problem::WrongLength { .. }))
        .then_some(key)
}

/// Every power, and the weight that goes with it, must be a number that f64 can hold.
fn polynomial(at: At, model: &Model, data: &Dataset) -> Checked {
    let Some(degree) = model.degree.filter(|&degree| degree != 1) else { return Ok(()) };
    let size = data.column(0).fold(0.0, |largest: f64, x| largest.max(x.abs()));
    let digits = if size > 0.0 { libm::log10(size) } else { 0.0 };
    at.count("degree", Some(degree), 1, ((200.0 / digits.abs()) as usize).clamp(1, MOST.degree))?;
    if model.scale == Some(false) && degree as f64 * digits > libm::log10(HUGE) {
        return Err(Problem::NeedsScaling { path: at.path("scale") });
    }
    Ok(())
}

//! The ready-made experiments and data sets. `presets.json` lists them.
//!
//! There and in the course's figures, `data` and each model may be a name from that file's `data` and `models`.

use crate::data::Target;
use crate::experiment::{Document, Experiment, Problem};
use crate::geometry::{Point, point};
use crate::math::extent;
use crate::words::Words;
use serde_json::{Value, json};
use std::sync::LazyLock;

/// The simple experiments that the free lab offers to start from.
pub const STARTS: [&str; 8] = ["neuron", "farPoint", "ring", "moons", "spiral", "classes", "curve", "empty"];

/// The data that can be chosen, under each task.
pub const DATA_ON_OFFER: [(&str, &[&str]); 4] = [
    ("two", &["blobs", "xor", "moons", "circles", "spiral", "rare", "outlier", "iris", "penguins"]),
    ("classes", &["clusters", "arms", "iris-species", "penguin-species", "digits"]),
    ("number", &["line", "wave", "hills", "penguin-mass"]),
    ("function", &["parabola", "twoValleys", "bowl", "ravine", "banana"]),
];

const THUMBNAIL_POINTS: usize = 60;

static ALL: LazyLock<Value> = LazyLock::new(|| read(include_str!("presets.json")));

fn read(json: &str) -> Value {
    serde_json::from_str(json).unwrap_or_default()
}

fn named(list: &str, name: &str) -> Result<Value, Problem> {
    ALL[list].get(name).cloned().ok_or_else(|| Problem::UnknownPreset {
        name: name.into(),
        available: ALL[list].as_object().into_iter().flat_map(|all| all.keys().cloned()).collect(),
    })
}

/// The experiment for the attribute `preset`. The digits come without their points, which the page fetches.
pub fn preset(name: &str) -> Result<Value, Problem> {
    expanded(named("presets", name)?)
}

pub fn start(name: &str) -> Result<Document, Problem> {
    Document::parse(&written_start(name)?.to_string())
}

pub fn written_start(name: &str) -> Result<Value, Problem> {
    let start = named("starts", name)?;
    start.as_str().map_or_else(|| expanded(start.clone()), preset)
}

/// A small figure for a `task`, with a model of this `kind`, whose first step can be worked by hand.
pub fn by_hand(task: &Value, kind: &Value) -> Result<Value, Problem> {
    let (task, kind) = (task.as_str().unwrap_or("two"), kind.as_str().unwrap_or_default());
    let all = named("byHand", task)?;
    let models = all["models"].as_array().into_iter().flatten();
    let model = models.clone().find(|model| model["kind"] == kind).or(models.clone().next());
    expanded(json!({ "data": all["data"], "models": [model] }))
}

pub fn is_by_hand(figure: &Value) -> bool {
    by_hand(&figure["data"]["task"], &figure["models"][0]["kind"]).is_ok_and(|small| is_same(figure, &small))
}

pub fn is_same(one: &Value, other: &Value) -> bool {
    one["data"] == other["data"] && one["models"] == other["models"]
}

pub fn starts() -> &'static [Document] {
    static DOCUMENTS: LazyLock<Vec<Document>> =
        LazyLock::new(|| STARTS.iter().flat_map(|name| start(name)).collect());
    &DOCUMENTS
}

/// The start whose data the experiment still has, if any.
pub fn start_shown(experiment: &Experiment) -> Option<&'static str> {
    let own = experiment.document();
    let has_points = |points: &Vec<Vec<f64>>| {
        points.len() == experiment.data().len() && *points == experiment.data().rows()
    };
    let is_shown = |start: &Document| {
        own.data.function.is_none()
            && start.data.generate == own.data.generate
            && start.data.points.iter().all(has_points)
    };
    starts().iter().position(is_shown).map(|index| STARTS[index])
}

/// Some of a start's points, each with its class, in a square from 0 to 1.
pub fn thumbnail(name: &str) -> Result<Vec<(Point, usize)>, Problem> {
    let experiment = Experiment::new(start(name)?, None, None)?;
    let data = experiment.data();
    let rows = data.rows();
    let share = |row: usize, column: usize| {
        let (low, high) = extent(rows.iter().map(|point| point[column]));
        (rows[row][column] - low) / (high - low)
    };
    let class = |target: Target| target.class().map_or(0, |class| class.0);
    // The classes take turns, so the rows are taken in pairs.
    let shown = (0..data.len()).filter(|row| (row / 2).is_multiple_of(data.len().div_ceil(THUMBNAIL_POINTS)));
    Ok(shown.map(|row| (point(share(row, 0), share(row, 1)), class(data.target(row)))).collect())
}

/// An experiment with what it names written out.
pub fn expanded(mut experiment: Value) -> Result<Value, Problem> {
    if experiment["version"].is_null() {
        experiment["version"] = crate::experiment::VERSION.into();
    }
    if let Some(name) = experiment["data"].as_str() {
        experiment["data"] = data(name)?;
    }
    for model in experiment["models"].as_array_mut().into_iter().flatten() {
        if let Some(name) = model.as_str() {
            *model = named("models", name)?;
        }
    }
    Ok(experiment)
}

pub fn data(name: &str) -> Result<Value, Problem> {
    match name {
        "iris-species" => table(name, include_str!("iris.json")),
        "penguin-species" => table(name, include_str!("penguins.json")),
        "iris" => Ok(against_the_rest(data("iris-species")?, 2)),
        "penguins" => Ok(against_the_rest(data("penguin-species")?, 0)),
        "penguin-mass" => Ok(last_feature_as_target(data("penguin-species")?)),
        _ => named("data", name),
    }
}

fn table(name: &str, points: &str) -> Result<Value, Problem> {
    let mut data = named("data", name)?;
    data["points"] = read(points);
    Ok(data)
}

fn rows_of(data: &mut Value) -> impl Iterator<Item = &mut Vec<Value>> {
    data["points"].as_array_mut().into_iter().flatten().filter_map(Value::as_array_mut)
}

fn against_the_rest(mut data: Value, species: usize) -> Value {
    for class in rows_of(&mut data).filter_map(|row| row.last_mut()) {
        *class = json!(if *class == species { 1 } else { -1 });
    }
    let names = &data["names"];
    let names = json!({ "features": names["features"], "target": names["target"], "positive": names["classes"][species] });
    json!({ "points": data["points"], "names": names, "credit": data["credit"] })
}

fn last_feature_as_target(mut data: Value) -> Value {
    rows_of(&mut data).for_each(|row| row.truncate(row.len() - 1));
    let target = data["names"]["features"].as_array_mut().and_then(Vec::pop);
    let names = json!({ "features": data["names"]["features"], "target": target });
    json!({ "task": "number", "points": data["points"], "names": names, "credit": data["credit"] })
}

/// With the names of its columns, classes and models in the reader's language, where that has its own.
pub fn translated(mut experiment: Value, words: &dyn Words) -> Value {
    fn translate(value: &mut Value, words: &dyn Words) {
        match value {
            Value::String(name) if words.has(&format!("preset.{name}")) => {
                *name = words.say(&format!("preset.{name}"))
            }
            Value::Array(list) => list.iter_mut().for_each(|inner| translate(inner, words)),
            Value::Object(parts) => parts.values_mut().for_each(|inner| translate(inner, words)),
            _ => {}
        }
    }
    if let Some(names) = experiment.pointer_mut("/data/names") {
        translate(names, words);
    }
    let models = experiment.get_mut("models").and_then(Value::as_array_mut).into_iter().flatten();
    models.filter_map(|model| model.get_mut("label")).for_each(|label| translate(label, words));
    experiment
}

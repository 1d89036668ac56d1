//! A question's figure: with a pupil's own numbers, and as the pupil left it.

use super::hash;
use crate::experiment::{Control, Document, Problem, View};
use crate::math::extent;
use serde_json::{Value, json};

/// Moves each feature of each point one step up, one down, or not at all. Every digit is part of the format.
///
/// `pupil` is the name, as [`super::plain_name`] gives it.
pub fn with_own_numbers(points: &[Vec<f64>], assignment_id: &str, pupil: &str) -> Vec<Vec<f64>> {
    let features = points.first().map_or(0, |point| point.len() - 1);
    let column = |feature: usize| points.iter().map(move |point| point[feature]);
    let is_yes_or_no =
        |feature: usize| features > 2 && column(feature).all(|value| value == 0.0 || value == 1.0);
    let steps: Vec<f64> = (0..features)
        .map(|feature| if is_yes_or_no(feature) { 0.0 } else { step_for(extent(column(feature))) })
        .collect();

    let mut nudges = Nudges::new(&format!("{assignment_id} {pupil}"));
    let mut moved = points.to_vec();
    for point in &mut moved {
        for (value, &step) in point.iter_mut().zip(&steps).filter(|(_, step)| **step > 0.0) {
            // Counting in steps keeps 0.1 + 0.2 from getting stray digits.
            let count =
                rounded(*value / step + nudges.next(), 9, |value, digits| format!("{value:.digits$}"));
            *value = rounded(count * step, 13, |value, digits| format!("{value:.digits$e}"));
        }
    }
    moved
}

/// The power of ten that is between a fiftieth and a fifth of a column's range, so that numbers stay short.
fn step_for((lowest, highest): (f64, f64)) -> f64 {
    let written = format!("{:.6e}", (highest - lowest) / 5.0);
    let power = written.split_once('e').filter(|_| highest > lowest);
    power.and_then(|(_, power)| format!("1e{power}").parse().ok()).unwrap_or(0.0)
}

/// An exact half goes away from zero, where Rust's own writing would go to the even digit.
fn rounded(value: f64, digits: usize, write: fn(f64, usize) -> String) -> f64 {
    let exact = write(value, digits + 20);
    let is_half = exact.split('e').next().is_some_and(|own| own.ends_with("50000000000000000000"));
    write(if is_half { value * (1.0 + f64::EPSILON) } else { value }, digits).parse().unwrap_or(value)
}

/// Park and Miller's generator.
struct Nudges(u64);

impl Nudges {
    const MODULUS: u64 = 2_147_483_647;

    fn new(text: &str) -> Self {
        Self(u64::from(hash(text)) % (Self::MODULUS - 1) + 1)
    }

    /// −1, 0 or 1.
    fn next(&mut self) -> f64 {
        self.0 = self.0 * 48_271 % Self::MODULUS;
        (3 * self.0 / Self::MODULUS) as f64 - 1.0
    }
}

/// The pupil's experiment. Whatever the teacher has locked is the teacher's, whatever the pupil's file says.
///
/// `given` is in the present version, and `own` is an answer's `experiment`.
pub fn restored(own: &Value, given: &Value) -> Result<Value, Problem> {
    let teachers = Document::parse(
        &json!({ "version": 2, "data": {}, "models": [], "view": given["view"] }).to_string(),
    )?;
    let view: View = teachers.view.unwrap_or_default();
    let mut pupils = migrated(own)?;
    let [given_models, own_models] =
        [given, &pupils].map(|each| each["models"].as_array().cloned().unwrap_or_default());
    let (kept, added) = own_models.split_at(given_models.len().min(own_models.len()));
    let first = if view.fixes(Control::Settings) { &given_models } else { kept };
    let added = if view.fixes(Control::Models) { &[] } else { added };
    pupils["models"] = [first, added].concat().into();
    pupils["title"] = given["title"].clone();
    if view.fixes(Control::Points) || pupils["data"].is_null() {
        pupils["data"] = given["data"].clone();
    }
    if !pupils["view"].is_object() {
        pupils["view"] = json!({});
    }
    for key in ["locked", "hidden", "panels"] {
        pupils["view"][key] = given["view"][key].clone();
    }
    Ok(pupils)
}

/// An experiment whose models are in the present version.
pub(super) fn migrated(experiment: &Value) -> Result<Value, Problem> {
    let models = json!({ "version": experiment["version"], "data": {}, "models": experiment["models"] });
    let mut document = Document::parse(&models.to_string())?;
    document.migrate();
    let mut migrated = experiment.clone();
    migrated["version"] = document.version.into();
    migrated["models"] = json!(document.models);
    Ok(migrated)
}

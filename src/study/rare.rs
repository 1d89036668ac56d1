//! Five ways to treat a rare class, compared on points that none of them trained on.

use super::evaluate::{Confusion, Part, Scores, part};
use crate::data::{Dataset, Recipe, Scaling, folds};
use crate::experiment::Experiment;
use crate::math::{extent, length, normal, random, uniform};
use crate::pace;
use crate::train::Model;
use crate::train::settings::{Neighbourhood, Shape};
use schemars::JsonSchema;
use serde::Serialize;
use std::rc::Rc;

const FRESH_POINTS: usize = 4000;
/// Shifted copies stay within this many standard deviations.
const SHIFT_RADIUS: f64 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Remedy {
    None,
    ClassWeights,
    DroppedCoordinates,
    RandomShifts,
    Neighbourhoods,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct RemedyScores {
    pub remedy: Remedy,
    /// The share found of the rare and of the common class.
    pub rare: f64,
    pub common: f64,
    pub balanced: f64,
}

/// Calls `show` with each result as it comes. `model` is a network.
pub async fn compare_remedies(experiment: &Experiment, model: &Model, mut show: impl FnMut(RemedyScores)) {
    let data = experiment.data();
    if data.count(1.0).min(data.count(-1.0)) < 2 {
        return;
    }
    let rare_class = if data.count(1.0) <= data.count(-1.0) { 1.0 } else { -1.0 };
    let parts = held_out(experiment);
    let remedies = [
        Remedy::None,
        Remedy::ClassWeights,
        Remedy::DroppedCoordinates,
        Remedy::RandomShifts,
        Remedy::Neighbourhoods,
    ];
    for (r, remedy) in remedies.into_iter().enumerate() {
        let with_neighbourhoods = remedy == Remedy::Neighbourhoods;
        let usual = Neighbourhood { shape: Some(Shape::Scatter), ..Neighbourhood::default() };
        let model = Model {
            class_weights: Some(remedy == Remedy::ClassWeights || with_neighbourhoods),
            neighbourhood: with_neighbourhoods.then(|| model.neighbourhood.clone().unwrap_or(usual)),
            ..model.clone()
        };
        let mut confusion = Confusion::default();
        for (p, (training, test)) in parts.iter().enumerate() {
            let training = with_copies(training, rare_class, remedy, model.seed.unwrap_or(1));
            let run = pace::part(
                r * parts.len() + p,
                remedies.len() * parts.len(),
                super::train(model.clone(), training),
            )
            .await;
            if pace::stopping() {
                return;
            }
            confusion.add_all(&run, test).await;
        }
        let Scores { recalls, balanced, .. } = confusion.scores();
        let recall = |class: f64| recalls[usize::from(class < 0.0)].unwrap_or(0.0);
        show(RemedyScores { remedy, rare: recall(rare_class), common: recall(-rare_class), balanced });
    }
}

/// The test points if there are any, else fresh points from the recipe that made these, else five folds.
fn held_out(experiment: &Experiment) -> Vec<Part> {
    let data = experiment.data();
    match experiment.document().data.generate {
        _ if experiment.test().has_both_classes() => vec![(Rc::clone(data), Rc::clone(experiment.test()))],
        Some(recipe) if recipe.generate() == **data => {
            let fresh = Recipe { size: FRESH_POINTS, seed: !recipe.seed, ..recipe };
            vec![(Rc::clone(data), Rc::new(fresh.generate()))]
        }
        _ => folds(data, 5, 1).iter().map(|split| part(data, split)).collect(),
    }
}

/// Adds changed copies of the rare points until the classes are equally large.
fn with_copies(data: &Rc<Dataset>, rare_class: f64, remedy: Remedy, seed: u32) -> Rc<Dataset> {
    if !matches!(remedy, Remedy::DroppedCoordinates | Remedy::RandomShifts) {
        return Rc::clone(data);
    }
    let (rare, features) = (data.members(rare_class), data.features());
    let spreads = Scaling::new(data, true).spreads;
    let ranges: Vec<(f64, f64)> = (0..features).map(|i| extent(data.column(i))).collect();
    let mut random = random(seed, 4);
    let mut grown = Dataset::clone(data);
    for (copy, &row) in rare.iter().cycle().take(data.len().saturating_sub(2 * rare.len())).enumerate() {
        let mut x = data.x(row).to_vec();
        if remedy == Remedy::DroppedCoordinates {
            // A point without one coordinate is a line. Its copies are spread along that line.
            let dropped = copy / rare.len() % features;
            let (low, high) = ranges[dropped];
            x[dropped] = low + (high - low) * uniform(&mut random).abs();
        } else {
            let direction: Vec<f64> = (0..features).map(|_| normal(&mut random)).collect();
            let radius = SHIFT_RADIUS * libm::exp(libm::log(uniform(&mut random).abs()) / features as f64);
            let factor = radius / length(&direction);
            x.iter_mut().enumerate().for_each(|(i, x)| *x += factor * direction[i] * spreads[i]);
        }
        grown.push(&x, rare_class);
    }
    Rc::new(grown)
}

//! Five ways to treat a rare class, compared on points that none of them trained on.

use super::testing::{Part, answers_from, final_scores, part};
use super::{Confusion, Scores};
use crate::data::{Copies, Recipe, Task, folds};
use crate::experiment::Experiment;
use crate::math::difference;
use crate::pace;
use crate::train::Model;
use crate::train::settings::{Neighbourhood, Shape};
use schemars::JsonSchema;
use serde::Serialize;
use std::rc::Rc;

const FRESH_POINTS: usize = 4000;
const FOLDS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Remedy {
    None,
    ClassWeights,
    DroppedCoordinates,
    RandomShifts,
    Neighbourhoods,
}

impl Remedy {
    const ALL: [Self; 5] =
        [Self::None, Self::ClassWeights, Self::DroppedCoordinates, Self::RandomShifts, Self::Neighbourhoods];

    /// `model` with this remedy and no other.
    fn applied_to(self, model: &Model) -> Model {
        let plain = Model {
            class_weights: None,
            copies: None,
            neighbourhood: None,
            stopped_at: None,
            ..model.clone()
        };
        match self {
            Self::None => plain,
            Self::ClassWeights => Model { class_weights: Some(true), ..plain },
            Self::DroppedCoordinates => Model { copies: Some(Copies::DroppedCoordinates), ..plain },
            Self::RandomShifts => Model { copies: Some(Copies::RandomShifts), ..plain },
            // Alone, the many neighbourhoods of the common class would swamp the rare one.
            Self::Neighbourhoods => {
                let usual = Neighbourhood { shape: Some(Shape::Scatter), ..Neighbourhood::default() };
                let neighbourhood = Some(model.neighbourhood.clone().unwrap_or(usual));
                Model {
                    class_weights: Some(true),
                    neighbourhood,
                    loss: None,
                    output: None,
                    threshold: None,
                    capped: None,
                    ..plain
                }
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "code", rename_all = "camelCase")]
pub enum TestedOn {
    Test { count: usize },
    Fresh { count: usize },
    Folds { count: usize },
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct RemedyScores {
    pub remedy: Remedy,
    /// The model that was tested.
    pub model: Model,
    pub tested_on: TestedOn,
    /// The share found of the rare and of the common class.
    pub rare: f64,
    pub common: f64,
    pub balanced: f64,
}

/// Calls `show` with each result as it comes, and never with fewer than two points of a class.
/// `model` is a network.
pub async fn compare_remedies(experiment: &Experiment, model: &Model, mut show: impl FnMut(RemedyScores)) {
    let rare_class = experiment.data().rare_class();
    if experiment.data().task() != Task::Two || experiment.data().count(rare_class) < 2 {
        return;
    }
    let (tested_on, parts) = held_out(experiment);
    for (r, remedy) in Remedy::ALL.into_iter().enumerate() {
        let model = remedy.applied_to(model);
        // Some shapes of neighbourhood are only allowed with few features.
        if !experiment.accepts(&model) {
            continue;
        }
        let mut tested = Vec::new();
        for (p, (training, test)) in parts.iter().enumerate() {
            let training = super::train(model.clone(), Rc::clone(training));
            let run = pace::part(r * parts.len() + p, Remedy::ALL.len() * parts.len(), training).await;
            let threshold = model.threshold.unwrap_or(0.0);
            let mut scores = final_scores(&run, test).await;
            scores.iter_mut().flatten().for_each(|score| *score = difference(*score, threshold));
            tested.extend(answers_from(&run, test, &scores));
        }
        let Scores { recalls, balanced, .. } = Confusion::of(Task::Two, &tested).scores();
        let recall = |class: usize| recalls[class].unwrap_or(0.0);
        show(RemedyScores {
            remedy,
            model,
            tested_on,
            rare: recall(rare_class.0),
            common: recall(1 - rare_class.0),
            balanced,
        });
    }
}

/// The test points if there are any, else fresh points from the recipe that made these, else folds.
fn held_out(experiment: &Experiment) -> (TestedOn, Vec<Part>) {
    let data = experiment.data();
    let test = experiment.test();
    match experiment.document().data.generate {
        _ if test.classes_present() == 2 => {
            (TestedOn::Test { count: test.len() }, vec![(Rc::clone(data), Rc::clone(test))])
        }
        Some(recipe) if recipe.generate() == **data => {
            let fresh = Recipe { size: FRESH_POINTS, seed: !recipe.seed, ..recipe }.generate();
            (TestedOn::Fresh { count: fresh.len() }, vec![(Rc::clone(data), Rc::new(fresh))])
        }
        _ => {
            let parts: Vec<Part> = folds(data, FOLDS, 1).iter().map(|split| part(data, split)).collect();
            (TestedOn::Folds { count: parts.len() }, parts)
        }
    }
}

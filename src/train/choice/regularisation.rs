//! Chooses a network's L2 penalty for a table, by cross-validation among its own training points.
//!
//! Without a penalty a network learns the noise in a table by heart. With one it cannot follow a spiral.

use super::far_points::{made_robust, may_turn_robust};
use super::trial;
use crate::data::{Dataset, Task, folds};
use crate::pace;
use crate::train::separator::separator;
use crate::train::settings::Reduction;
use crate::train::{Model, Run};
use std::collections::BTreeSet;
use std::rc::Rc;

const STRENGTHS: [f64; 6] = [0.001, 0.003, 0.01, 0.03, 0.1, 0.2];
/// Where the search among them starts, with many points and with few.
const FIRST_TRIED: [usize; 2] = [2, 4];
/// Held-out losses that differ by less than that of so many points are a tie, which the stronger penalty wins.
const TIE: f64 = 3.0;
const FOLDS: usize = 5;
/// Folds are tested until they hold so many points.
const ENOUGH_TESTED: usize = 500;
const FEWEST_POINTS: usize = 8;
/// So few held-out points cannot show much, and a network learns so few by heart. The penalty then stays unless
/// having none halves the loss.
const FEW_POINTS: usize = 20;
/// With more points than this for each weight, a network cannot learn them by heart, and needs no penalty.
const MOST_POINTS_PER_WEIGHT: usize = 50;
/// With a penalty, training settles sooner, so its trials are shorter.
const PENALISED_ITERATIONS: usize = 300;
/// Where a larger share of held-out points is wrong, a plane that separates the points does so by chance.
const CLEAN: f64 = 0.12;

/// How some settings do on points that they were not trained on.
#[derive(Clone, Copy, Default)]
struct Errors {
    loss: f64,
    wrong: usize,
    tested: usize,
}

struct Validation {
    parts: Vec<(Rc<Dataset>, Dataset)>,
}

/// `model`, which is the plain run's or better, with a penalty. `None` unless that is clearly better.
pub async fn chosen(plain: &Run, model: &Model) -> Option<Model> {
    let points = &plain.setup.points;
    if !is_open(plain) {
        return None;
    }
    let validation = Validation::new(points);
    let unpenalised = validation.of(model, 0.0).await;
    if points.task() != Task::Number && unpenalised.wrong == 0 {
        return None;
    }

    let has_few = points.len() < FEW_POINTS;
    let first = FIRST_TRIED[usize::from(has_few)];
    let is_squeezed = may_turn_robust(plain).await;
    let mut model = model.clone();
    let mut best = validation.of(&model, STRENGTHS[first]).await;
    // A network can learn its training points by heart while it ignores a column that far points have squeezed.
    // So only held-out points show whether robust scaling helps.
    if model.robust.is_none() && is_squeezed {
        let robust = made_robust(&model);
        let found = validation.of(&robust, STRENGTHS[first]).await;
        if found.loss < 0.9 * best.loss {
            model = robust;
            best = found;
        }
    }
    let mut rung = first;
    let tie = 1.0 + TIE / best.tested as f64;
    for (direction, allowance) in [(1, tie), (-1, 1.0 / tie)] {
        while let Some(next) = rung.checked_add_signed(direction).filter(|&next| next < STRENGTHS.len()) {
            let found = validation.of(&model, STRENGTHS[next]).await;
            if found.loss >= allowance * best.loss {
                break;
            }
            rung = next;
            best = found;
        }
        if rung != first {
            break;
        }
    }
    let is_wanted =
        if has_few { best.loss < 2.0 * unpenalised.loss } else { best.is_clearly_better_than(unpenalised) };
    if !is_wanted {
        return None;
    }
    // Far points, or a lack of points, confuse an unpenalised network on clean data too.
    let may_be_clean =
        has_few || is_squeezed || unpenalised.wrong as f64 <= CLEAN * unpenalised.tested as f64;
    if may_be_clean && points.task() != Task::Number && separator(points).await.is_some() {
        return keeping_all_right(&model, &STRENGTHS[..=rung], points).await;
    }
    Some(Model { l2: Some(STRENGTHS[rung]), ..model })
}

/// Whether the model leaves the penalty to be chosen, and the points call for one.
pub fn is_open(plain: &Run) -> bool {
    let Some(network) = plain.setup.spec.network() else { return false };
    let model = &plain.setup.model;
    let points = &plain.setup.points;
    let most_points = MOST_POINTS_PER_WEIGHT * plain.setup.spec.architecture().weight_count();
    points.is_table
        && (FEWEST_POINTS..=most_points).contains(&points.len())
        && !is_truth_table(points)
        && model.leaves_inputs_open()
        && model.has_usual_length()
        && model.l1.is_none()
        && model.l2.is_none()
        && network.reduction == Reduction::Mean
        && network.neighbourhood.is_none()
}

/// Such a table lists every point that there can be, once, so it is meant to be learnt by heart.
fn is_truth_table(points: &Dataset) -> bool {
    if points.task() == Task::Number || points.len() >= FEW_POINTS || points.features() > FEW_POINTS {
        return false;
    }
    let rows = (0..points.len()).map(|row| points.x(row));
    let is_binary =
        |feature: usize| rows.clone().map(|x| x[feature].to_bits()).collect::<BTreeSet<_>>().len() == 2;
    let distinct: BTreeSet<Vec<u64>> =
        rows.clone().map(|x| x.iter().map(|x| x.to_bits()).collect()).collect();
    (0..points.features()).all(is_binary)
        && points.len() == 1 << points.features()
        && distinct.len() == points.len()
}

/// Where a plane separates the classes there is no noise to ignore, so this takes the last of `strengths` that
/// leaves no point wrong.
async fn keeping_all_right(model: &Model, strengths: &[f64], points: &Rc<Dataset>) -> Option<Model> {
    for &strength in strengths.iter().rev() {
        let penalised = Model { l2: Some(strength), ..model.clone() };
        if trial(penalised.clone(), points).await.end().await.misclassified == 0 {
            return Some(penalised);
        }
    }
    None
}

impl Errors {
    /// The count of wrong points is too rough to overrule a far lower loss by one or two.
    fn is_clearly_better_than(self, other: Self) -> bool {
        let has_fewer_wrong = self.wrong < other.wrong || other.wrong == 0;
        let is_far_lower = self.loss < 0.7 * other.loss && 10 * self.wrong <= 12 * other.wrong;
        (has_fewer_wrong && self.loss < 0.9 * other.loss) || is_far_lower
    }
}

impl Validation {
    fn new(points: &Dataset) -> Self {
        let needed = (FOLDS * ENOUGH_TESTED).div_ceil(points.len());
        let splits = folds(points, FOLDS, 1).into_iter().take(needed);
        let parts = splits.map(|split| (Rc::new(points.select(&split.training)), points.select(&split.test)));
        Self { parts: parts.collect() }
    }

    async fn of(&self, model: &Model, strength: f64) -> Errors {
        let max_iterations = (strength > 0.0).then_some(PENALISED_ITERATIONS);
        let model = Model { l2: Some(strength), max_iterations, ..model.clone() };
        let mut found = Errors::default();
        pace::restart();
        for (i, (training, test)) in self.parts.iter().enumerate() {
            let run = pace::part(i, self.parts.len(), trial(model.clone(), training)).await;
            let head = &run.setup.spec.head;
            let scaled = run.scaled_at(usize::MAX).await;
            for (scores, &target) in run.setup.all_scores(&scaled, test).await.iter().zip(test.targets()) {
                found.loss += run.setup.weight_of(target) * head.contribution(scores, target);
                found.tested += 1;
                found.wrong += usize::from(head.answer(scores).class() != target.class());
            }
        }
        found
    }
}

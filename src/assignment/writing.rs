//! An assignment while it is being written: what its questions can ask, and what must be mended.

use super::secrecy::Guard;
use super::{Answer, Asked, Check, Condition, Sheet, Status, Typed};
use crate::data::Task;
use crate::describe::Describer;
use crate::experiment::{Problem, Session, View};
use crate::presets;
use crate::words::{Words, say};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

const MOST_LISTED_WEIGHTS: usize = 200;

/// The conditions that a teacher can choose from, each with the value that it starts with.
const GOALS: [(Check, Option<f64>); 24] = [
    (Check::AllRight, None),
    (Check::SomeWrong, None),
    (Check::WrongAtMost, Some(1.0)),
    (Check::LossBelow, Some(1.0)),
    (Check::Converges, None),
    (Check::Diverges, None),
    (Check::IterationsBelow, Some(100.0)),
    (Check::NeuronsAtMost, Some(4.0)),
    (Check::CertifiedShare, Some(0.8)),
    (Check::UsesFolds, None),
    (Check::TestAccuracy, Some(0.9)),
    (Check::TestErrorBelow, Some(1.0)),
    (Check::Separable, None),
    (Check::Inseparable, None),
    (Check::SamePoints, None),
    (Check::KeepsPoints, None),
    (Check::AddsPoints, Some(1.0)),
    (Check::SameKind, None),
    (Check::SameSettings, None),
    (Check::OnlyRate, None),
    (Check::OnlyStart, None),
    (Check::OnlyLoss, None),
    (Check::OnlyOptimiser, None),
    (Check::ByHand, None),
];

/// What the teacher is told about a question.
#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "QuestionPreview")]
pub struct Preview {
    /// What keeps it from being answered and marked.
    pub problem: Option<String>,
    /// For a number or a step, what pupils will be asked.
    pub sentence: Option<String>,
    /// For a number.
    pub answer: Option<String>,
    pub remark: Option<String>,
    /// What pupils do not get of the figure, unless it is freed.
    pub guard: Option<String>,
    /// Whether a figure that can be worked by hand should be offered.
    pub is_too_hard: bool,
    pub menus: Menus,
}

/// What a number can be asked about.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "QuestionMenus")]
pub struct Menus {
    pub models: Vec<String>,
    /// Each with its position.
    pub weights: Vec<(usize, String)>,
    pub features: Vec<String>,
    /// Where an output is asked for at first.
    pub first_point: Vec<f64>,
    /// With many classes.
    pub classes: Vec<String>,
}

fn fits(check: Check, figure: &Value) -> bool {
    use Check::*;
    match figure["data"]["task"] == "number" || figure["data"]["function"].is_string() {
        true => ![AllRight, SomeWrong, WrongAtMost, CertifiedShare, TestAccuracy, Separable, Inseparable]
            .contains(&check),
        false => check != TestErrorBelow,
    }
}

pub fn goal_menu(figure: &Value) -> Vec<Condition> {
    GOALS
        .into_iter()
        .filter(|&(check, _)| fits(check, figure))
        .map(|(check, value)| Condition { check, value, hint: None })
        .collect()
}

impl Sheet<'_> {
    pub async fn preview(&self, words: &dyn Words) -> Result<Preview, Problem> {
        let guard = match self.guard() {
            Guard::None => None,
            Guard::NoSteps => Some(words.say("write.noSteps")),
            Guard::PointsOnly => Some(words.say("write.pointsOnly")),
        };
        let is_too_hard = self.question.worked().is_some() && !self.can_be_worked();
        Ok(Preview { guard, is_too_hard, ..self.outcome(words).await? })
    }

    async fn outcome(&self, words: &dyn Words) -> Result<Preview, Problem> {
        let problem = match &self.question.asked {
            Asked::Choice { options, .. }
                if options.len() < 2 || options.iter().any(|option| option.text.trim().is_empty()) =>
            {
                Some(words.say("write.emptyOption"))
            }
            Asked::Choice { .. } | Asked::Text => {
                self.question.text.trim().is_empty().then(|| words.say("write.noText"))
            }
            Asked::Read => None,
            _ if self.written_figure().is_err() => Some(words.say("write.noFigure")),
            Asked::Goal { conditions } => self.problem_with_goal(words, conditions).await?,
            &Asked::Number { model, steps, .. } => return self.preview_of_work(words, model, steps).await,
            &Asked::Step { model, steps } => return self.preview_of_work(words, model, Some(steps)).await,
        };
        Ok(Preview { problem, ..Preview::default() })
    }

    async fn problem_with_goal(
        &self,
        words: &dyn Words,
        conditions: &[Condition],
    ) -> Result<Option<String>, Problem> {
        let figure = self.written_figure()?;
        if conditions.is_empty() {
            return Ok(Some(words.say("write.noCondition")));
        }
        if let Some(misfit) = conditions.iter().find(|own| own.hint.is_none() && !fits(own.check, figure)) {
            return Ok(Some(say!(
                words,
                "write.wrongTask",
                condition = misfit.text(words).unwrap_or_default()
            )));
        }
        let untouched = Answer { experiment: Some(figure.clone()), ..Answer::default() };
        Ok((self.mark(&untouched).await?.status == Status::Right).then(|| words.say("write.alreadyMet")))
    }

    async fn preview_of_work(
        &self,
        words: &dyn Words,
        model: usize,
        steps: Option<usize>,
    ) -> Result<Preview, Problem> {
        let models = self.model_names(words)?;
        let failing = |problem: String, menus: Menus| {
            Ok(Preview { problem: Some(problem), menus, ..Preview::default() })
        };
        if model >= models.len() {
            return failing(words.say("write.doesNotFit"), Menus { models, ..Menus::default() });
        }
        let subject = self.subject().await?;
        let menus = menus_of(words, &subject, models);
        let is_step = matches!(self.question.asked, Asked::Step { .. });
        let task = match self.task_about(words, &subject).await {
            _ if steps > Some(subject.iterations()) => {
                return failing(say!(words, "write.tooManySteps", count = subject.iterations()), menus);
            }
            _ if !subject.snapshots[0].loss.is_finite() => {
                return failing(words.say("write.doesNotFit"), menus);
            }
            Err(_) => {
                return failing(
                    words.say(if is_step { "write.notByHand" } else { "write.doesNotFit" }),
                    menus,
                );
            }
            Ok(task) => task,
        };
        let answer = if is_step {
            None
        } else if self.assignment.own_numbers {
            Some(words.say("write.answerVaries"))
        } else {
            let tried = Answer { attempts: vec![Typed::Field(String::new())], ..Answer::default() };
            self.explain(words, self.mark(&tried).await?)
                .expected
                .map(|value| say!(words, "write.answer", value = value))
        };
        let has_own_figure = presets::is_by_hand(self.written_figure()?) && self.assignment.figures.len() > 1;
        let remark = match self.is_worked_out() {
            true => has_own_figure.then(|| words.say("write.ownFigure")),
            false => Some(words.say("write.readOff")),
        };
        Ok(Preview { sentence: Some(task.sentence), answer, remark, menus, ..Preview::default() })
    }
}

fn menus_of(words: &dyn Words, subject: &Session, models: Vec<String>) -> Menus {
    let view = View::default();
    let describer = Describer::new(words, subject, &view);
    let (data, naming) = (subject.experiment.data(), describer.naming());
    let weights = describer.weights().into_iter().take(MOST_LISTED_WEIGHTS);
    Menus {
        models,
        weights: weights.map(|(place, weight)| (weight.position, describer.weight_name(place))).collect(),
        features: naming.features,
        first_point: data.iter().next().map_or(vec![0.0; data.features()], |(x, _)| x.to_vec()),
        classes: if matches!(data.task(), Task::Classes { .. }) { naming.classes } else { vec![] },
    }
}

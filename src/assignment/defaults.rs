//! New questions. With its defaults, each can be answered, and is not answered by its figure.

use super::format::{Alternative, Quantity};
use super::{Asked, Assignment, Check, Condition, Question, Sheet};
use crate::experiment::{Control, Problem};
use crate::math::round_as_at_school;
use crate::presets;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A goal asks for a loss below this share of the figure's own.
const LOWER_LOSS: f64 = 0.8;
const POINTS_TO_DRAW: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum QuestionType {
    Number,
    Step,
    Goal,
    Choice,
    Text,
    Read,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "ProposedQuestion")]
pub struct Proposal {
    pub question: Question,
    /// A figure that must be added for it, after the others.
    #[schemars(with = "Option<crate::experiment::Document>")]
    pub figure: Option<Value>,
}

impl Assignment {
    /// It is about the same figure as the question before it, if that suits.
    pub async fn new_question(&self, kind: QuestionType, id: &str) -> Result<Proposal, Problem> {
        let used = self.questions.iter().rev().filter_map(|question| question.figure);
        let mut figures = used.chain(0..self.figures.len()).filter(|&index| index < self.figures.len());
        let figure =
            figures.clone().find(|&index| !presets::is_by_hand(&self.figures[index])).or(figures.next());
        let model =
            figure.and_then(|index| self.figures[index]["view"]["model"].as_u64()).unwrap_or(0) as usize;
        let option = |id: &str| Alternative { id: id.into(), text: String::new() };
        let mut question = Question {
            id: id.into(),
            text: String::new(),
            figure,
            points: f64::from(kind != QuestionType::Read),
            follows: None,
            free_figure: None,
            asked: match kind {
                QuestionType::Number => Asked::Number {
                    model,
                    steps: Some(1),
                    asks: Quantity::Weight,
                    index: 1,
                    at: vec![],
                    decimals: 2,
                },
                QuestionType::Step => Asked::Step { model, steps: 0 },
                QuestionType::Goal => Asked::Goal { conditions: vec![] },
                QuestionType::Choice => Asked::Choice {
                    options: vec![option("a"), option("b")],
                    right: "a".into(),
                    explanation: String::new(),
                },
                QuestionType::Text => Asked::Text,
                QuestionType::Read => Asked::Read,
            },
        };
        let sheet = Sheet { assignment: self, question: &question, numbers: "" };
        if question.worked().is_some()
            && !(sheet.can_be_worked() && sheet.trained(model, None).await?.iterations() > 0)
        {
            return sheet.by_hand();
        }
        if kind == QuestionType::Goal && figure.is_some() {
            question.asked = Asked::Goal { conditions: sheet.first_goal().await? };
        }
        Ok(Proposal { question, figure: None })
    }
}

impl Sheet<'_> {
    /// The question about a small figure with the same kind of model, whose first step can be worked by hand.
    pub fn by_hand(&self) -> Result<Proposal, Problem> {
        let own = self.written_figure().unwrap_or(&Value::Null);
        let model = self.question.worked().map_or(0, |(model, _)| model);
        let small = presets::by_hand(&own["data"]["task"], &own["models"][model]["kind"])?;
        let figures = &self.assignment.figures;
        let known = figures.iter().position(|figure| presets::is_same(figure, &small));
        let asked = match self.question.asked {
            Asked::Number { decimals, .. } => Asked::Number {
                model: 0,
                steps: Some(1),
                asks: Quantity::Weight,
                index: 1,
                at: vec![],
                decimals,
            },
            _ => Asked::Step { model: 0, steps: 0 },
        };
        let question = Question { figure: known.or(Some(figures.len())), asked, ..self.question.clone() };
        Ok(Proposal { question, figure: known.is_none().then_some(small) })
    }

    /// One that the figure does not meet as it is.
    async fn first_goal(&self) -> Result<Vec<Condition>, Problem> {
        let session = self.given()?.train().await;
        let ends = &session.snapshots;
        let least_loss = ends.iter().map(|end| end.loss).fold(f64::INFINITY, f64::min);
        let is_number = session.experiment.data().task() == crate::data::Task::Number;
        let checks = if session.experiment.data().terrain.is_some() {
            let fewer = session.iterations().div_ceil(2) as f64;
            vec![
                (Check::OnlyOptimiser, None),
                (Check::Converges, None),
                (Check::IterationsBelow, Some(fewer)),
            ]
        } else if session.experiment.data().is_empty() && !is_number {
            vec![
                (Check::AddsPoints, Some(POINTS_TO_DRAW)),
                (Check::Inseparable, None),
                (Check::AllRight, None),
            ]
        } else if !is_number && ends.iter().all(|end| end.misclassified > 0) {
            vec![(Check::KeepsPoints, None), (Check::AllRight, None)]
        } else if !is_number
            && ends.iter().all(|end| end.misclassified == 0)
            && !self.written_view().fixes(Control::Points)
        {
            vec![(Check::KeepsPoints, None), (Check::SameSettings, None), (Check::SomeWrong, None)]
        } else {
            vec![
                (Check::SamePoints, None),
                (Check::LossBelow, Some(round_as_at_school(LOWER_LOSS * least_loss, 2))),
            ]
        };
        Ok(checks.into_iter().map(|(check, value)| Condition { check, value, hint: None }).collect())
    }
}

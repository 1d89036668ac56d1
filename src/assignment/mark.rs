//! Marks answers. Pupils' feedback and teachers' marks both come from here.

use super::figure::migrated;
use super::format::Quantity;
use super::numbers::{Sought, slip_in_last_step};
use super::{
    Alternative, Answer, Asked, Assignment, Condition, HandIn, Judged, Sheet, Typed, judge, restored,
};
use crate::experiment::{Exercise, Experiment, Marking, Problem, Session, Slip};
use crate::typed;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "AnswerStatus")]
pub enum Status {
    Right,
    Wrong,
    Blank,
    /// For the teacher to judge.
    Open,
    /// Its experiment, or the question's figure, was refused.
    Failed,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "code", rename_all = "camelCase")]
pub enum Mistake {
    NotANumber,
    Sign,
    Rounding,
    TwiceTheLoss,
    MeanLoss,
    ScoreForOutput,
    Step {
        slip: Slip,
    },
    /// A wrong option, counted from 0.
    Option {
        index: usize,
    },
    /// A goal's condition, counted from 0.
    Unmet {
        index: usize,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "MarkedAnswer")]
pub struct Verdict {
    pub status: Status,
    /// Left out where the teacher judges.
    pub right: Option<bool>,
    /// What is wrong with the answer, where that can be told.
    pub mistake: Option<Mistake>,
    /// Those in the answer and in the attempts before it, each once.
    pub mistakes: Vec<Mistake>,
    /// For a step, which of its fields are right.
    pub fields: Vec<bool>,
    /// The right number or weights, and the decimals that were asked for.
    pub expected: Option<(Vec<f64>, i32)>,
}

const FAILED: Verdict = Verdict {
    status: Status::Failed,
    right: None,
    mistake: None,
    mistakes: vec![],
    fields: vec![],
    expected: None,
};

#[derive(Debug, Serialize, JsonSchema)]
pub struct Marks {
    pub points: f64,
    /// Of all the questions, also those that the teacher judges.
    pub of: f64,
    /// By the id of their question.
    pub answers: BTreeMap<String, Verdict>,
}

/// One value, marked.
#[derive(Clone, Default)]
struct Mark {
    is_right: bool,
    mistake: Option<Mistake>,
    fields: Vec<bool>,
}

/// The marks of each attempt and then of the answer, and what was expected.
type Marked = (Vec<Mark>, Option<(Vec<f64>, i32)>);

pub async fn mark(assignment: &Assignment, hand_in: &HandIn) -> Result<Marks, Problem> {
    if hand_in.assignment.id != assignment.id {
        return Err(Problem::OtherAssignment);
    }
    let (mut answers, mut judged) = (BTreeMap::new(), Vec::new());
    let unanswered = Answer::default();
    for question in assignment.asked() {
        let answer = hand_in.answers.get(&question.id).unwrap_or(&unanswered);
        let numbers = hand_in.numbers_for(&question.id);
        let verdict = Sheet { assignment, question, numbers }.mark(answer).await.unwrap_or(FAILED);
        judged.push(Judged { status: Some(verdict.status), given: None });
        answers.insert(question.id.clone(), verdict);
    }
    let tally = assignment.tally(&judged);
    Ok(Marks { points: tally.total, of: tally.possible, answers })
}

impl Sheet<'_> {
    pub async fn mark(&self, answer: &Answer) -> Result<Verdict, Problem> {
        let value = answer.value.clone().unwrap_or(Typed::Field(String::new()));
        let is_blank = self.question.is_blank(Some(answer));
        let values = [&answer.attempts[..], &[value]].concat();
        let (marks, expected) = match is_blank && answer.attempts.is_empty() {
            true => (vec![], None),
            false => self.mark_all(&values, answer).await?,
        };
        let mut mistakes = Vec::new();
        for mistake in marks.iter().filter_map(|mark| mark.mistake) {
            if !mistakes.contains(&mistake) {
                mistakes.push(mistake);
            }
        }
        let last = marks.last().filter(|_| !is_blank).cloned();
        let status = match &last {
            _ if is_blank => Status::Blank,
            Some(mark) if mark.is_right => Status::Right,
            Some(_) => Status::Wrong,
            None => Status::Open,
        };
        let right = (!matches!(self.question.asked, Asked::Text)).then_some(status == Status::Right);
        let Mark { mistake, fields, .. } = last.unwrap_or_default();
        Ok(Verdict { status, right, mistake, mistakes, fields, expected })
    }

    async fn mark_all(&self, values: &[Typed], answer: &Answer) -> Result<Marked, Problem> {
        match self.question.asked {
            Asked::Number { model, steps, asks, index, ref at, decimals } => {
                let session = self.trained(model, steps).await?;
                let sought = session.model(0).and_then(|shown| Sought::new(shown, asks, index, at, decimals));
                let sought = sought.ok_or(Problem::NotAnAssignment)?;
                let before = match steps {
                    Some(steps @ 1..) if asks == Quantity::Weight => Some(session.at(steps - 1).await),
                    _ => None,
                };
                let marks = values.iter().map(|value| match typed::number(&value.fields().join(",")) {
                    Some(typed) if sought.accepts(typed) => Mark { is_right: true, ..Mark::default() },
                    Some(typed) => {
                        let in_step = before
                            .as_ref()
                            .and_then(|before| slip_in_last_step(before.model(0)?, index, typed));
                        Mark { mistake: in_step.or(sought.mistake(typed)), ..Mark::default() }
                    }
                    None => Mark { mistake: Some(Mistake::NotANumber), ..Mark::default() },
                });
                Ok((marks.collect(), Some((vec![sought.value], decimals.into()))))
            }
            Asked::Step { model, steps } => mark_steps(&self.trained(model, Some(steps)).await?, values),
            Asked::Goal { ref conditions } => Ok((vec![self.mark_goal(conditions, answer).await?], None)),
            Asked::Choice { ref options, ref right, .. } => {
                Ok((values.iter().map(|value| mark_choice(value, options, right)).collect(), None))
            }
            Asked::Text | Asked::Read => Ok((vec![], None)),
        }
    }

    async fn mark_goal(&self, conditions: &[Condition], answer: &Answer) -> Result<Mark, Problem> {
        let given = migrated(self.written_figure()?)?;
        let own =
            Experiment::parse(&restored(answer.experiment.as_ref().unwrap_or(&given), &given)?.to_string())?;
        let view = own.document().view.clone().unwrap_or_default();
        let session = own.train().await;
        let found = Box::pin(judge(conditions, &self.figure()?, &session, &view)).await;
        Ok(Mark {
            is_right: found.solved,
            mistake: found.unmet.map(|index| Mistake::Unmet { index }),
            fields: vec![],
        })
    }
}

fn mark_steps(session: &Session, values: &[Typed]) -> Result<Marked, Problem> {
    let (run, shown) = session.model(0).ok_or(Problem::NotAnAssignment)?;
    let Exercise::Ready { decimals, .. } = Exercise::new(run, shown) else {
        return Err(Problem::NotAnAssignment);
    };
    let mark = |value: &Typed| {
        let Marking { right, slip } = Marking::of_typed(run, shown, &value.fields());
        let mistake = slip.map(|slip| Mistake::Step { slip });
        Mark { is_right: right.iter().all(|&is_right| is_right), mistake, fields: right }
    };
    Ok((values.iter().map(mark).collect(), Some((Exercise::answer(run, shown), decimals))))
}

fn mark_choice(value: &Typed, options: &[Alternative], right: &str) -> Mark {
    let chosen = options.iter().position(|option| value.fields() == [option.id.as_str()]);
    let is_right = chosen.is_some_and(|index| options[index].id == right);
    Mark {
        is_right,
        mistake: chosen.filter(|_| !is_right).map(|index| Mistake::Option { index }),
        fields: vec![],
    }
}

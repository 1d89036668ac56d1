//! A question and its mark in words.

use super::format::Quantity;
use super::{Asked, Condition, Mistake, Sheet, Status, Verdict};
use crate::data::{Class, Task as Learning};
use crate::describe::worked::{Block, Turn};
use crate::describe::{Describer, distinct};
use crate::experiment::{Problem, Session, View};
use crate::words::{Words, say};
use schemars::JsonSchema;
use serde::Serialize;

/// A browser writes no more decimals than this.
const MOST_DECIMALS: usize = 20;

/// A number or a step, as one pupil is asked for it.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "QuestionTask")]
pub struct Task {
    pub sentence: String,
    /// One for each field.
    pub names: Vec<String>,
    /// The rule, the weights and the points, where it can be worked by hand.
    pub givens: Option<Vec<Block>>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "ExplainedMark")]
pub struct Explained {
    pub status: Status,
    /// What is wrong with the answer, where that can be told.
    pub slip: Option<String>,
    /// Those in the answer and in the attempts before it, each once.
    pub slips: Vec<String>,
    /// For a step, which of its fields are right.
    pub fields: Vec<bool>,
    pub expected: Option<String>,
}

impl Condition {
    /// `None` for one that only lessons use. Their own sentences say what those ask.
    pub fn text(&self, words: &dyn Words) -> Option<String> {
        let key = format!("goal.{}", crate::words::code(&self.check));
        words.has(&key).then(|| say!(words, key, value = self.value.unwrap_or(0.0)))
    }
}

impl Sheet<'_> {
    /// The model that the question is about, after the question's steps.
    pub(super) async fn subject(&self) -> Result<Session, Problem> {
        let (model, steps) = self.question.worked().ok_or(Problem::NotAnAssignment)?;
        self.trained(model, steps).await
    }

    pub(super) fn model_names(&self, words: &dyn Words) -> Result<Vec<String>, Problem> {
        let figure = Session::untrained(self.given()?);
        Ok(Describer::new(words, &figure, &View::default()).model_names())
    }

    pub async fn task(&self, words: &dyn Words) -> Result<Task, Problem> {
        self.task_about(words, &self.subject().await?).await
    }

    pub(super) async fn task_about(&self, words: &dyn Words, subject: &Session) -> Result<Task, Problem> {
        let view = View::default();
        let turn_at = |session: &Session| Describer::new(words, session, &view).turn();
        let (model, mut task) = match (&self.question.asked, turn_at(subject)) {
            (&Asked::Step { model, .. }, Some(Turn::Ready { task, givens, names })) => {
                (model, Task { sentence: task, names, givens: Some(givens) })
            }
            (&Asked::Number { model, .. }, _) => {
                let mut task = self.number_task(words, subject).ok_or(Problem::NotAnAssignment)?;
                if self.follows_from_start(&subject.runs[0].setup.spec)
                    && let Some(Turn::Ready { givens, .. }) = turn_at(&subject.clone().at(0).await)
                {
                    task.givens = Some(givens);
                }
                (model, task)
            }
            _ => return Err(Problem::NotAnAssignment),
        };
        // Where the figure has several models, the question begins with the name of its own.
        if let names @ [_, _, ..] = &self.model_names(words)?[..] {
            task.sentence = format!("{}: {}", names[model], task.sentence);
        }
        Ok(task)
    }

    /// `None` if the model has no such number.
    fn number_task(&self, words: &dyn Words, subject: &Session) -> Option<Task> {
        let Asked::Number { steps, asks, index, ref at, decimals, .. } = self.question.asked else {
            return None;
        };
        let view = View::default();
        let describer = Describer::new(words, subject, &view);
        let when = match steps {
            None => words.say("ask.atEnd"),
            Some(0) => words.say("ask.atStart"),
            Some(count) => say!(words, "ask.afterSteps", count = count),
        };
        let (symbol, what) = match asks {
            Quantity::Loss => ("E".into(), say!(words, "ask.loss", when = when)),
            Quantity::Weight => {
                let (place, _) =
                    describer.weights().into_iter().find(|(_, weight)| weight.position == index)?;
                let name = describer.weight_name(place);
                (name.clone(), say!(words, "ask.weight", name = name, when = when))
            }
            Quantity::Output => {
                let features =
                    Some(subject.experiment.feature_names()).filter(|names| names.len() == at.len())?;
                let point: Vec<String> = features
                    .iter()
                    .zip(at)
                    .map(|(name, &x)| format!("{name}\u{a0}=\u{a0}{}", words.shortest(x)))
                    .collect();
                let symbol = describer.of_output("o", index);
                let name = match subject.experiment.data().task() {
                    Learning::Classes { count } if index >= count => return None,
                    Learning::Classes { .. } => format!("{symbol} ({})", describer.class_name(Class(index))),
                    _ => symbol.clone(),
                };
                (symbol, say!(words, "ask.output", name = name, point = point.join("; "), when = when))
            }
        };
        let sentence = format!("{what} {}", say!(words, "ask.decimals", count = usize::from(decimals)));
        Some(Task { sentence, names: vec![symbol], givens: None })
    }

    pub fn explain(&self, words: &dyn Words, verdict: Verdict) -> Explained {
        let numbers = |(values, decimals): (Vec<f64>, i32)| {
            let texts =
                values.iter().map(|&value| words.decimals(value, (decimals as usize).min(MOST_DECIMALS)));
            texts.collect::<Vec<_>>().join("; ")
        };
        Explained {
            status: verdict.status,
            slip: verdict.mistake.and_then(|mistake| self.mistake_text(words, mistake)),
            slips: distinct(
                verdict.mistakes.into_iter().filter_map(|mistake| self.mistake_text(words, mistake)),
            ),
            fields: verdict.fields,
            expected: match &self.question.asked {
                Asked::Choice { options, right, .. } => {
                    options.iter().find(|own| own.id == *right).map(|own| own.text.clone())
                }
                _ => verdict.expected.map(numbers),
            },
        }
    }

    /// For a choice it is the wrong option, so that the teacher sees which ones were chosen most.
    fn mistake_text(&self, words: &dyn Words, mistake: Mistake) -> Option<String> {
        match (mistake, &self.question.asked) {
            (Mistake::NotANumber, _) => Some(words.say("input.number")),
            (Mistake::Option { index }, Asked::Choice { options, .. }) => {
                options.get(index).map(|own| own.text.clone())
            }
            (Mistake::Unmet { index }, Asked::Goal { conditions }) => {
                let unmet = conditions.get(index)?;
                unmet.hint.clone().or_else(|| {
                    Some(say!(words, "goal.unmet", condition = unmet.text(words).unwrap_or_default()))
                })
            }
            (Mistake::Step { slip }, &Asked::Number { model, .. } | &Asked::Step { model, .. }) => {
                Some(slip.text(words, self.written_figure().ok()?["models"][model]["kind"] == "network"))
            }
            _ => Some(words.name("slip", &mistake)),
        }
    }
}

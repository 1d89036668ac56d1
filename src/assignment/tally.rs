//! Adds up a pupil's points, for the marking page, a learning platform and the step functions alike.

use super::{Asked, Assignment, Question, Status};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What is known of one answer.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub struct Judged {
    /// Left out until it has been marked.
    pub status: Option<Status>,
    /// The teacher's own points, which overrule the status.
    pub given: Option<f64>,
}

#[derive(Debug, PartialEq, Serialize, JsonSchema)]
pub struct Tally {
    /// For each question, unless it waits for the teacher or for its marking.
    pub points: Vec<Option<f64>>,
    pub total: f64,
    pub possible: f64,
    /// The share that is earned of the points that need no teacher, if there are any.
    pub score: Option<f64>,
}

impl Question {
    fn earned(&self, Judged { status, given }: Judged) -> Option<f64> {
        match (given, status) {
            // A correction may have lowered the question's points since.
            (Some(given), _) => Some(given.min(self.points)),
            (None, Some(Status::Right)) => Some(self.points),
            (None, Some(Status::Wrong | Status::Blank)) => Some(0.0),
            (None, Some(Status::Open | Status::Failed) | None) => None,
        }
    }
}

impl Assignment {
    /// The questions that ask something, in the order that they are numbered.
    pub fn asked(&self) -> impl Iterator<Item = &Question> {
        self.questions.iter().filter(|question| !matches!(question.asked, Asked::Read))
    }

    /// `answers` are those to [`Self::asked`].
    pub fn tally(&self, answers: &[Judged]) -> Tally {
        let mut tally = Tally { points: vec![], total: 0.0, possible: 0.0, score: None };
        let (mut scored, mut scorable) = (0.0, 0.0);
        for (i, question) in self.asked().enumerate() {
            let earned = question.earned(answers.get(i).copied().unwrap_or_default());
            tally.points.push(earned);
            tally.total += earned.unwrap_or(0.0);
            tally.possible += question.points;
            if !matches!(question.asked, Asked::Text) {
                scored += earned.unwrap_or(0.0);
                scorable += question.points;
            }
        }
        Tally { score: (scorable > 0.0).then(|| scored / scorable), ..tally }
    }
}

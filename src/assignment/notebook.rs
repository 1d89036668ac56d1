//! One pupil's sheet while it is being filled in.

use super::format::Feedback;
use super::identity::{are_alike, words_of};
use super::{Answer, Asked, Assignment, HandIn, Question};
use schemars::JsonSchema;
use serde::Serialize;

/// How one question stands for one pupil.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "WorksheetPage")]
pub struct Page {
    pub is_blank: bool,
    /// What decides its numbers. It is empty where all pupils get the same, and left out until there is a name.
    pub numbers: Option<String>,
    /// What keeps it closed.
    pub gate: Option<Gate>,
    /// Whether its answer can no longer be changed.
    pub is_final: bool,
    /// Whether handing in makes it so.
    pub ends_at_hand_in: bool,
}

/// A page that gives an earlier answer away waits for that `question`, which is counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "waitsFor", rename_all = "camelCase")]
pub enum Gate {
    Answer { question: usize },
    FinalAnswer { question: usize },
    HandIn { question: usize },
}

impl Question {
    pub fn is_blank(&self, answer: Option<&Answer>) -> bool {
        answer.is_none_or(|answer| match self.asked {
            Asked::Goal { .. } => answer.experiment.is_none(),
            _ => answer.fields().iter().all(|text| text.trim().is_empty()),
        })
    }
}

impl HandIn {
    /// The name decides the numbers until the first answer, and they stay if it is corrected after that.
    pub fn numbers_for(&self, question: &str) -> &str {
        let settled = self.answers.values().filter(|answer| answer.numbers.is_some());
        let own = self.answers.get(question).filter(|answer| answer.numbers.is_some());
        let answer = own.or(settled.min_by_key(|answer| answer.changed_at));
        answer.and_then(|answer| answer.numbers.as_deref()).unwrap_or(&self.pupil)
    }

    /// The `changedAt` and `numbers` of an answer that is changed `now`. Each change is later than the last, whatever
    /// the device's clock says, and leaves room for a shortened copy to be dated just before it. A change to a figure
    /// that is not the answer has no `now`, so that it never outdates what was answered elsewhere.
    pub fn stamp(&self, question: &str, now: Option<u64>) -> (u64, Option<String>) {
        let last = self.answers.get(question).map_or(0, |answer| answer.changed_at);
        let numbers = Some(self.numbers_for(question)).filter(|name| !name.is_empty());
        (now.unwrap_or(0).max(last + 2), numbers.map(String::from))
    }

    pub fn pages(&self, assignment: &Assignment) -> Vec<Page> {
        let questions = &assignment.questions;
        let is_withheld = assignment.feedback == Feedback::Withheld;
        let is_handed_in = self.is_handed_in == Some(true);
        let is_blank = |question: &Question| question.is_blank(self.answers.get(&question.id));
        let is_secret = |Question { id, .. }: &Question| {
            is_withheld && questions.iter().any(|later| later.follows.as_ref() == Some(id))
        };
        let is_final = |question: &Question| {
            is_secret(question) && self.answers.get(&question.id).is_some_and(Answer::is_final)
        };
        let gate = |page: &Question| {
            let question = questions.iter().position(|earlier| page.follows.as_ref() == Some(&earlier.id))?;
            let is_open = is_withheld && !is_final(&questions[question]);
            match page.asked {
                _ if is_blank(&questions[question]) => Some(Gate::Answer { question }),
                Asked::Read if is_open || (is_withheld && !is_handed_in) => Some(Gate::HandIn { question }),
                _ => is_open.then_some(Gate::FinalAnswer { question }),
            }
        };
        let page = |question: &Question| Page {
            is_blank: is_blank(question),
            numbers: match assignment.moves_points_of(question) {
                true => Some(self.numbers_for(&question.id).to_string()).filter(|name| !name.is_empty()),
                false => Some(String::new()),
            },
            gate: gate(question),
            is_final: is_final(question),
            ends_at_hand_in: is_secret(question) && !is_blank(question) && !is_final(question),
        };
        questions.iter().map(page).collect()
    }

    /// By the same name, or as the same sheet under a corrected one.
    pub fn is_same_pupil(&self, other: &Self) -> bool {
        let has_same_name = !self.pupil.is_empty() && words_of(&self.pupil) == words_of(&other.pupil);
        has_same_name || (self.id == other.id && are_alike(&self.pupil, &other.pupil))
    }

    /// One sheet of two, with this one's id and the later name.
    pub fn joined(&self, other: &Self, assignment: &Assignment) -> Self {
        let both = [self, other];
        let mut joined = if other.saved_at > self.saved_at { other } else { self }.clone();
        joined.id.clone_from(&self.id);
        joined.is_handed_in = self.is_handed_in.max(other.is_handed_in);
        // Answers to questions that this revision lacks are kept, since another may have them.
        joined.answers = both.iter().flat_map(|sheet| sheet.answers.clone()).collect();
        for question in &assignment.questions {
            if let Some(source) = source_of(question, &both) {
                joined.answers.insert(question.id.clone(), both[source].answers[&question.id].clone());
            }
        }
        joined
    }
}

/// Which of one pupil's files has the answer that counts: the latest. An answer that was rubbed out is gone from its
/// own sheet, but a blank on one sheet never wipes out an answer on another. Nothing replaces a final answer.
pub(super) fn source_of(question: &Question, files: &[&HandIn]) -> Option<usize> {
    let answers: Vec<(usize, &Answer)> =
        files.iter().enumerate().filter_map(|(i, file)| Some((i, file.answers.get(&question.id)?))).collect();
    let finals = answers.iter().filter(|(_, answer)| answer.is_final());
    if let Some(&(first, _)) = finals.min_by_key(|&&(i, answer)| (answer.changed_at, &files[i].id)) {
        return Some(first);
    }
    let is_outdated = |&&(i, answer): &&(usize, &Answer)| {
        answers.iter().any(|&(j, other)| files[i].id == files[j].id && other.changed_at > answer.changed_at)
    };
    let rank = |&&(i, answer): &&(usize, &Answer)| {
        (!question.is_blank(Some(answer)), answer.changed_at, files[i].saved_at, &files[i].id)
    };
    answers.iter().filter(|own| !is_outdated(own)).max_by_key(rank).map(|&(i, _)| i)
}

//! One question, as one pupil gets it.

use super::format::Quantity;
use super::{Asked, Assignment, Question, with_own_numbers};
use crate::experiment::{Control, Document, Experiment, Problem, Session};
use serde_json::Value;

pub struct Sheet<'a> {
    pub assignment: &'a Assignment,
    pub question: &'a Question,
    /// The name, as [`super::plain_name`] gives it.
    pub pupil: &'a str,
}

impl Sheet<'_> {
    pub(super) fn written_figure(&self) -> Result<&Value, Problem> {
        self.question
            .figure
            .and_then(|index| self.assignment.figures.get(index))
            .ok_or(Problem::NotAnAssignment)
    }

    /// With its points written out. A goal keeps the teacher's, since moving them could put it out of reach.
    pub(super) fn figure(&self) -> Result<Document, Problem> {
        let mut document = Experiment::parse(&self.written_figure()?.to_string())?.written_out();
        let is_worked = matches!(self.question.asked, Asked::Number { .. } | Asked::Step { .. });
        if self.assignment.own_numbers && is_worked && document.data.image.is_none() {
            let moved = |points: Vec<Vec<f64>>| with_own_numbers(&points, &self.assignment.id, self.pupil);
            document.data.points = document.data.points.map(moved);
            document.data.generate = None;
        }
        Ok(document)
    }

    /// A figure whose slider is held at the very step that is asked about would show the answer, so the pupil sees
    /// only its points. The teacher sees it all.
    pub fn shown_figure(&self, is_for_pupil: bool) -> Result<Document, Problem> {
        let mut document = self.figure()?;
        let view = document.view.get_or_insert_default();
        view.withhold_share();
        if let Asked::Number { asks: Quantity::Weight | Quantity::Loss, steps, .. } = self.question.asked
            && is_for_pupil
            && steps == view.iteration
            && view.fixes(Control::Transport)
        {
            document.models.clear();
        }
        Ok(document)
    }

    /// One model alone, after so many steps or at its end.
    pub(super) async fn trained(&self, model: usize, steps: Option<usize>) -> Result<Session, Problem> {
        let mut document = self.figure()?;
        document.models = vec![document.models.get(model).ok_or(Problem::NotAnAssignment)?.clone()];
        let session = Box::pin(Experiment::new(document, None, None)?.train()).await;
        Ok(session.at(steps.unwrap_or(usize::MAX)).await)
    }
}

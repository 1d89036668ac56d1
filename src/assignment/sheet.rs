//! One question, as one pupil gets it.

use super::format::Quantity;
use super::{Asked, Assignment, Question, with_own_numbers};
use crate::experiment::{Document, Exercise, Experiment, Problem, Session, View};
use crate::model::Head;
use crate::train::Spec;
use serde::Deserialize;
use serde_json::Value;

/// Nobody is expected to work more steps than this for one number.
const MOST_STEPS_BY_HAND: usize = 3;

#[derive(Clone, Copy)]
pub struct Sheet<'a> {
    pub assignment: &'a Assignment,
    pub question: &'a Question,
    /// The name that decides the pupil's own numbers, as [`super::plain_name`] gives it.
    pub numbers: &'a str,
}

impl Sheet<'_> {
    pub(super) fn written_figure(&self) -> Result<&Value, Problem> {
        self.question
            .figure
            .and_then(|index| self.assignment.figures.get(index))
            .ok_or(Problem::NotAnAssignment)
    }

    pub(super) fn written_view(&self) -> View {
        self.written_figure()
            .ok()
            .and_then(|figure| View::deserialize(&figure["view"]).ok())
            .unwrap_or_default()
    }

    pub(super) fn given(&self) -> Result<Experiment, Problem> {
        Experiment::parse(&self.written_figure()?.to_string())
    }

    /// With its points written out.
    pub(super) fn figure(&self) -> Result<Document, Problem> {
        let mut document = self.given()?.written_out();
        if self.assignment.moves_points_of(self.question) && document.data.image.is_none() {
            let moved = |points: Vec<Vec<f64>>| with_own_numbers(&points, &self.assignment.id, self.numbers);
            document.data.points = document.data.points.map(moved);
            document.data.generate = None;
        }
        Ok(document)
    }

    /// Whether it asks for a number or a step, and can state all that it takes to work that out by hand.
    pub(super) fn can_be_worked(&self) -> bool {
        let Some((model, steps)) = self.question.worked() else { return false };
        let Ok(figure) = self.given() else { return false };
        let Some(spec) = figure.document().models.get(model).map(|model| figure.spec(model)) else {
            return false;
        };
        let is_step = matches!(self.question.asked, Asked::Step { .. });
        Exercise::suits(&spec, figure.data().len())
            && (is_step || (self.follows_from_start(&spec) && steps <= Some(MOST_STEPS_BY_HAND)))
    }

    /// Whether the givens of the first step are enough for a number. A perceptron's or a batch's have only some points, and
    /// scaled weights are not those that are asked for.
    pub(super) fn follows_from_start(&self, spec: &Spec) -> bool {
        let Asked::Number { steps: Some(steps), asks, .. } = self.question.asked else { return false };
        let has_some_points =
            spec.head == Head::Threshold || spec.neuron().is_some_and(|own| own.batch_size.is_some());
        !spec.is_scaled() && (!has_some_points || (steps <= 1 && asks != Quantity::Loss))
    }

    /// One model alone, after so many steps or at its end.
    pub(super) async fn trained(&self, model: usize, steps: Option<usize>) -> Result<Session, Problem> {
        let mut document = self.figure()?;
        document.models = vec![document.models.get(model).ok_or(Problem::NotAnAssignment)?.clone()];
        let session = Experiment::new(document, None, None)?.train().await;
        Ok(session.at(steps.unwrap_or(usize::MAX)).await)
    }
}

//! What a pupil's figure leaves out, so that it neither shows nor checks the answer to any question.

use super::format::Feedback;
use super::{Asked, Question, Sheet};
use crate::experiment::{Control, Document, Panel, Problem, View};

/// Each of these shows, works or checks single steps.
const OF_STEPS: [Panel; 7] = [
    Panel::Overview,
    Panel::Curves,
    Panel::Landscape,
    Panel::Space,
    Panel::Arithmetic,
    Panel::Exercise,
    Panel::Export,
];

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Guard {
    None,
    /// The figure stays at one iteration, and tells nothing of the others.
    NoSteps,
    PointsOnly,
}

impl Sheet<'_> {
    /// With its points written out.
    pub fn figure_for_teacher(&self) -> Result<Document, Problem> {
        let mut document = self.figure()?;
        let view = document.view.get_or_insert_default();
        view.withhold_share();
        // A question may need any of the tools.
        view.controls = None;
        Ok(document)
    }

    pub fn figure_for_pupil(&self) -> Result<Document, Problem> {
        let mut document = self.figure_for_teacher()?;
        let view = document.view.get_or_insert_default();
        if self.assignment.feedback == Feedback::Withheld {
            hide(view, &[Control::Notices]);
        }
        match if self.question.free_figure == Some(true) { Guard::None } else { self.guard() } {
            Guard::None => {}
            Guard::NoSteps => {
                if !view.fixes(Control::Transport) || matches!(self.question.asked, Asked::Goal { .. }) {
                    view.iteration = None;
                }
                hide(view, &[Control::Transport, Control::Iterations]);
                // The landscape has the controls for η and the start, which the pupil may need.
                let stands_in = |panel: Panel| panel == Panel::Settings && view.offers(Panel::Landscape);
                let is_kept =
                    |&panel: &Panel| (view.offers(panel) || stands_in(panel)) && !OF_STEPS.contains(&panel);
                let open =
                    view.panel.map(|panel| if panel == Panel::Landscape { Panel::Settings } else { panel });
                (view.panel, view.panels) =
                    (open.filter(is_kept), Some(Panel::ALL.into_iter().filter(is_kept).collect()));
            }
            Guard::PointsOnly => {
                hide(view, &[Control::Points, Control::Transport, Control::Models, Control::Settings]);
                (view.panel, view.panels) = (None, Some(vec![]));
                document.models.clear();
            }
        }
        Ok(document)
    }

    /// What it takes, unless the teacher has freed the figure. Pupils may go through the questions in any order, so
    /// later ones count too.
    pub(super) fn guard(&self) -> Guard {
        let is_read_off =
            matches!(self.question.asked, Asked::Number { steps: Some(_), .. }) && !self.is_worked_out();
        if is_read_off {
            return Guard::None;
        }
        if self.can_be_worked() {
            return Guard::PointsOnly;
        }
        let secrets = self.assignment.questions.iter().filter(|question| self.would_tell(question));
        let guard = |question: &Question| {
            let is_goal = matches!(self.question.asked, Asked::Goal { .. });
            if !is_goal && self.stands_at(question) { Guard::PointsOnly } else { Guard::NoSteps }
        };
        secrets.map(guard).fold(Guard::None, |most, own| if own > most { own } else { most })
    }

    /// A teacher who locks the slider means the number to be worked out, however long that takes.
    pub(super) fn is_worked_out(&self) -> bool {
        let has_steps = self.question.worked().is_some_and(|(_, steps)| steps.is_some());
        has_steps && (self.can_be_worked() || self.written_view().fixes(Control::Transport))
    }

    /// Whether this figure has the model and the points that `question` keeps secret.
    fn would_tell(&self, question: &Question) -> bool {
        let theirs = Sheet { question, ..*self };
        let (Some((model, _)), Ok(own), Ok(other)) =
            (question.worked(), self.written_figure(), theirs.written_figure())
        else {
            return false;
        };
        own["data"] == other["data"]
            && own["models"].as_array().is_some_and(|models| models.contains(&other["models"][model]))
            && question.free_figure != Some(true)
            && theirs.is_worked_out()
    }

    /// Whether even without its slider, this figure shows the iteration that `question` asks about.
    fn stands_at(&self, question: &Question) -> bool {
        let Some((model, Some(steps))) = question.worked() else { return false };
        let asked = steps + usize::from(matches!(question.asked, Asked::Step { .. }));
        let view = self.written_view();
        let theirs = Sheet { question, ..*self };
        let limit =
            theirs.written_figure().ok().and_then(|own| own["models"][model]["maxIterations"].as_u64());
        (view.fixes(Control::Transport) && view.iteration == Some(asked))
            || limit.is_some_and(|limit| limit <= asked as u64)
    }
}

fn hide(view: &mut View, controls: &[Control]) {
    let more: Vec<Control> = controls.iter().copied().filter(|&control| !view.hides(control)).collect();
    view.hidden.get_or_insert_default().extend(more);
}

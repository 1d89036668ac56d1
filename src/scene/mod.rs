//! Turns a snapshot into clipped shapes, in CSS pixels, ready for any drawing backend.

mod axes;
mod curves;
mod data_plot;
mod diagram;
mod field;
mod folds;
mod follow;
mod graphs;
pub mod hand;
mod labels;
mod landscape;
mod layout;
mod marks;
mod plane;
mod primitives;
mod request;
mod roc;
mod samples;
mod scores;
mod shadow;
mod space;
pub mod symbols;
pub mod timeline;
mod warp;
mod wash;
mod zoom;

pub use axes::Frame;
pub use data_plot::MOST_CAPTIONS;
pub use diagram::{Part, margins_of_diagram, part_at};
pub use landscape::{Landscape, MOST_POINTS as MOST_LANDSCAPE_POINTS};
pub use layout::{Grabbed, Layout};
pub use primitives::{Align, Ink, Paint, Primitive, Scene, Tile, series_dashes};
pub use request::{Drag, Interval, Plot, Request};
pub use wash::Wash;
pub use zoom::Zoom;

use crate::experiment::{Session, View};
use crate::geometry::Point;
use labels::{Line, MOST_NAMED_LINES};

/// Everything a plot is drawn from.
#[derive(Clone, Copy)]
struct Subject<'a> {
    session: &'a Session,
    view: &'a View,
    request: &'a Request,
    /// The index of the picked model.
    picked: usize,
}

impl<'a> Subject<'a> {
    fn new(session: &'a Session, view: &'a View, request: &'a Request) -> Self {
        let picked = view.model.filter(|&index| index < session.runs.len()).unwrap_or(0);
        Self { session, view, request, picked }
    }

    fn label(&self, index: usize) -> &str {
        self.request.labels.get(index).map_or("", String::as_str)
    }

    /// The nth model's or curve's line. It has a name if there are a few to tell apart.
    fn line(&self, index: usize, pieces: Vec<Vec<Point>>) -> Line {
        let names = &self.request.line_names;
        let name = names.get(index).filter(|_| (2..=MOST_NAMED_LINES).contains(&names.len()));
        Line { pieces, name: name.cloned().unwrap_or_default(), ink: Ink::series(index) }
    }

    fn picked_point(&self) -> Option<usize> {
        self.request.point.or(self.view.point).filter(|&row| row < self.session.experiment.data().len())
    }
}

pub fn compose(session: &Session, view: &View, request: &Request) -> (Scene, Option<Layout>) {
    let without_models = Session { runs: vec![], snapshots: vec![], ..session.clone() };
    // A function has no points. Its graph is drawn from a run, whose path is then left out.
    let is_function =
        session.experiment.data().terrain.is_some() && matches!(request.plot, Plot::Landscape { .. });
    let session = if request.concealed && !is_function { &without_models } else { session };
    let subject = Subject::new(session, view, request);
    let mut scene = Scene::new(request.width, request.height, request.comma);
    scene.is_sketch = request.sketch;
    let mut layout = None;
    match (&request.plot, session.model(subject.picked)) {
        (Plot::Data { drag, neuron }, _) => {
            layout = Some(data_plot::draw(&mut scene, subject, drag.as_ref(), *neuron));
        }
        (Plot::Intervals { intervals }, _) => follow::intervals(&mut scene, subject, intervals),
        (Plot::Evaluation { curve }, _) => curves::evaluation(&mut scene, subject, curve),
        (Plot::Sweep { errors, size }, _) => curves::sweep(&mut scene, subject, errors, *size),
        (Plot::Folds { fits }, _) => folds::draw(&mut scene, subject, fits),
        (Plot::Roc { curve, at }, _) => roc::draw(&mut scene, subject, curve, *at),
        (_, None) => {}
        (Plot::Loss, Some(_)) => curves::loss(&mut scene, subject),
        (Plot::Weights, Some((run, shown))) => curves::weights(&mut scene, subject, run, shown),
        (Plot::PointLoss, Some((run, shown))) => graphs::loss(&mut scene, subject, run, shown),
        (Plot::Activation, Some((run, _))) => graphs::activation(&mut scene, subject, run),
        (Plot::Pieces, Some((run, shown))) => graphs::pieces(&mut scene, subject, run, shown),
        (Plot::Landscape { reading }, Some((run, shown))) => {
            layout = match run.setup.data.terrain.as_deref().filter(|own| own.letters().len() == 1) {
                Some(terrain) => Some(graphs::descent(&mut scene, subject, terrain, run, shown)),
                None => landscape::draw(&mut scene, subject, run, shown, *reading),
            };
        }
        (Plot::Space { picture, models }, Some(_)) => space::draw(&mut scene, subject, *picture, models),
        (Plot::Warp { bend }, Some((run, shown))) => warp::draw(&mut scene, subject, run, shown, *bend),
        (Plot::Sigmoid, Some((run, shown))) => scores::sigmoid_curve(&mut scene, subject, run, shown),
        (Plot::Strip, Some((run, shown))) => scores::strip(&mut scene, subject, run, shown),
        (Plot::Residuals, Some((run, shown))) => scores::residuals(&mut scene, subject, run, shown),
        (Plot::Network { part, caption }, Some((run, shown))) => {
            diagram::draw(&mut scene, subject, run, shown, *part, caption.as_deref());
        }
        (Plot::Image, Some((run, shown))) => follow::image(&mut scene, subject, run, shown),
    }
    (scene, layout)
}

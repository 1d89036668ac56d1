//! Turns a snapshot into clipped shapes, in CSS pixels, ready for any drawing backend.

mod axes;
mod curves;
mod data_plot;
mod diagram;
mod field;
mod follow;
pub mod hand;
mod landscape;
mod marks;
mod plane;
mod scores;
mod shapes;
pub mod timeline;

pub use axes::Frame;
pub use shapes::{Align, Ink, Paint, Scene, Shape, series_dashes};

use crate::experiment::{Session, View};
use crate::geometry::Point;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Plot {
    #[default]
    Data,
    Loss,
    Weights,
    Landscape,
    Sigmoid,
    Strip,
    Network,
    Image,
    Intervals,
    Evaluation,
}

/// What to draw. All words come from the page, in its own language.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Request {
    pub plot: Plot,
    pub width: f64,
    pub height: f64,
    /// Whether numbers are written with a decimal comma.
    pub comma: bool,
    /// The titles of the axes, and then any names that the plot needs.
    pub labels: Vec<String>,
    /// Left, right, bottom and top, to hold the data plot still during a drag.
    pub world: Option<[f64; 4]>,
    /// Where the picked point is now, if training has not yet caught up with it.
    pub dragged: Option<Point>,
    /// The handles of a line placed by hand, while one is held.
    pub handles: Option<[Point; 3]>,
    /// A point to pick out.
    pub point: Option<usize>,
    /// An edge to pick out: its layer, neuron and input.
    pub edge: Option<[usize; 3]>,
    /// For the intervals, their ends. For an evaluation, its curve.
    pub rows: Vec<Vec<f64>>,
}

/// What the page needs to know to let the pupil point at the data plot.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Layout {
    pub frame: Frame,
    /// The features along the axes.
    pub axes: [usize; 2],
    /// The value at which each feature is held where it is not on an axis.
    pub held: Vec<f64>,
    /// With a single feature, how high the positive and the negative points are drawn.
    pub heights: Option<[f64; 2]>,
    pub handles: Option<[Point; 3]>,
    /// A round step of a few pixels along each axis.
    pub snap: [f64; 2],
}

/// Everything a plot is drawn from.
#[derive(Clone, Copy)]
struct Subject<'a> {
    session: &'a Session,
    view: &'a View,
    request: &'a Request,
    /// The index of the picked model.
    picked: usize,
}

impl Subject<'_> {
    fn label(&self, index: usize) -> &str {
        self.request.labels.get(index).map_or("", String::as_str)
    }

    fn picked_point(&self) -> Option<usize> {
        self.request.point.or(self.view.point).filter(|&row| row < self.session.experiment.data().len())
    }
}

pub fn compose(session: &Session, view: &View, request: &Request) -> (Scene, Option<Layout>) {
    let picked = view.model.filter(|&index| index < session.runs.len()).unwrap_or(0);
    let subject = Subject { session, view, request, picked };
    let mut scene = Scene::new(request.width, request.height, request.comma);
    let mut layout = None;
    match (request.plot, session.model(picked)) {
        (Plot::Data, _) => layout = Some(data_plot::draw(&mut scene, subject)),
        (Plot::Intervals, _) => follow::intervals(&mut scene, subject),
        (Plot::Evaluation, _) => curves::evaluation(&mut scene, subject),
        (_, None) => {}
        (Plot::Loss, Some(_)) => curves::loss(&mut scene, subject),
        (Plot::Weights, Some((run, shown))) => curves::weights(&mut scene, subject, run, shown),
        (Plot::Landscape, Some((run, shown))) => landscape::draw(&mut scene, subject, run, shown),
        (Plot::Sigmoid, Some((run, shown))) => scores::sigmoid_curve(&mut scene, subject, run, shown),
        (Plot::Strip, Some((run, shown))) => scores::strip(&mut scene, subject, run, shown),
        (Plot::Network, Some((run, shown))) => diagram::draw(&mut scene, subject, run, shown),
        (Plot::Image, Some((run, shown))) => follow::image(&mut scene, subject, run, shown),
    }
    (scene, layout)
}

//! What the page asks to have drawn. The page leaves out the words and the studies' numbers, which
//! [`crate::describe`] fills in.

use super::Part;
use crate::experiment::Space;
use crate::geometry::{Point, Rect};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Request {
    pub plot: Plot,
    pub width: f64,
    pub height: f64,
    /// Whether numbers are written with a decimal comma.
    #[serde(skip)]
    pub comma: bool,
    /// The titles of the axes, and then any names that the plot needs.
    #[serde(skip)]
    pub labels: Vec<String>,
    /// Those of the models, or of a study's curves.
    #[serde(skip)]
    pub line_names: Vec<String>,
    /// A point to pick out.
    pub point: Option<usize>,
    /// What an axis's title gains if it is logarithmic, and if it is so from the tenth iteration on.
    #[serde(skip)]
    pub logarithmic: [String; 2],
    /// Leaves out the models, for a reader who is to guess what they do.
    #[serde(default)]
    pub concealed: bool,
    /// Leaves out details that would flicker while training is played.
    #[serde(default)]
    pub playing: bool,
    /// Makes do with fewer shapes, for a picture that only stands in until the widget starts.
    #[serde(default)]
    pub sketch: bool,
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Plot {
    Data {
        drag: Option<Drag>,
        /// A network's neuron whose map takes the place of the model's: its column and row in the diagram.
        neuron: Option<[usize; 2]>,
    },
    Loss,
    Weights,
    /// `reading` is a place whose loss is being read.
    Landscape {
        reading: Option<Point>,
    },
    /// The picture `output` has each of the `models` beside the other. The rest are of the picked model.
    Space {
        #[serde(skip)]
        picture: Space,
        #[serde(skip)]
        models: Vec<usize>,
    },
    /// `bend` runs from 0, for the plane as it is, to 1, for the last hidden layer's picture of it.
    Warp {
        bend: f64,
    },
    Sigmoid,
    /// One point's loss against its z.
    PointLoss,
    Activation,
    /// A network on one feature as the sum of its hidden neurons.
    Pieces,
    Strip,
    Residuals,
    /// `part` is one to pick out, with a `caption` beside it.
    Network {
        part: Option<Part>,
        #[serde(skip)]
        caption: Option<String>,
    },
    Image,
    Intervals {
        #[serde(skip)]
        intervals: Vec<Interval>,
    },
    /// Rows of the iteration, the training loss and the test loss.
    Evaluation {
        #[serde(skip)]
        curve: Vec<[f64; 3]>,
    },
    /// Rows of the size, the training error and the test error. `size` is the shown model's.
    Sweep {
        #[serde(skip)]
        errors: Vec<[f64; 3]>,
        #[serde(skip)]
        size: Option<f64>,
    },
    /// The corners of a ROC curve, and the place on it that the threshold gives.
    Roc {
        #[serde(skip)]
        curve: Vec<[f64; 2]>,
        #[serde(skip)]
        at: [f64; 2],
    },
    /// For each fold, places along the curve that was fitted without it, if there is one.
    Folds {
        #[serde(skip)]
        fits: Vec<Vec<[f64; 2]>>,
    },
}

/// Something that is being dragged, which training may not have caught up with.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct Drag {
    /// The plot is held still.
    pub world: Rect,
    /// Where the picked point is now.
    pub point: Option<Point>,
    /// Where the handles of a line placed by hand are now.
    pub handles: Option<Vec<Point>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
    pub centre: f64,
}

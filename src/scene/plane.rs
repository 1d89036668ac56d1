//! The plane through the data that a plot shows: two features, with the others held still.

use super::Subject;
use super::axes::padded;
use super::samples::Samples;
use crate::data::{Dataset, Target, Task};
use crate::experiment::{Panel, View};
use crate::geometry::{Linear, Point, Rect, point};
use crate::math::{add_scaled, extent};
use crate::model::rules::weighted_sum;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What the vertical axis shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "shows", rename_all = "lowercase")]
pub enum Vertical {
    Feature {
        index: usize,
    },
    /// With a single feature: the number to predict.
    Target,
    /// With a single feature: each class at a height of its own.
    Classes {
        heights: Vec<f64>,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Plane {
    /// The feature along the horizontal axis.
    pub across: usize,
    pub up: Vertical,
    /// The value at which each feature is held where it is not on an axis.
    pub held: Vec<f64>,
}

impl Plane {
    pub(super) fn new(subject: Subject) -> Self {
        let experiment = &subject.session.experiment;
        let data = experiment.data();
        let held = if data.features() > 2 { held(data, subject.view) } else { vec![0.0; data.features()] };
        let [across, index] = subject.view.plot_axes(data.features());
        let picked = experiment.document().models.get(subject.picked);
        let gives_probability = picked.is_some_and(|model| experiment.spec(model).gives_probability());
        let task = data.task();
        let up = match task {
            _ if data.features() > 1 => Vertical::Feature { index },
            Task::Number => Vertical::Target,
            Task::Two if gives_probability => Vertical::Classes { heights: vec![1.0, 0.0] },
            _ => Vertical::Classes {
                heights: task.classes().map(|class| task.write(Target::Class(class))).collect(),
            },
        };
        Self { across, up, held }
    }

    pub(super) fn fits(&self, data: &Dataset) -> bool {
        self.held.len() == data.features()
            && match &self.up {
                Vertical::Feature { .. } => true,
                Vertical::Target => data.task() == Task::Number,
                Vertical::Classes { heights } => heights.len() == data.task().class_count(),
            }
    }

    /// The feature along the vertical axis, if one is.
    pub(super) fn up_feature(&self) -> Option<usize> {
        if let Vertical::Feature { index } = self.up { Some(index) } else { None }
    }

    pub(super) fn project(&self, x: &[f64], target: Target) -> Point {
        let height = match (&self.up, target) {
            (Vertical::Feature { index }, _) => x[*index],
            (Vertical::Classes { heights }, Target::Class(class)) => heights[class.0],
            _ => target.number().unwrap_or(0.0),
        };
        point(x[self.across], height)
    }

    /// Sets the features that are on the axes.
    pub(super) fn move_to(&self, x: &mut [f64], place: Point) {
        x[self.across] = place.x;
        if let Some(up) = self.up_feature() {
            x[up] = place.y;
        }
    }

    /// A neuron's z on this plane.
    pub(super) fn restrict(&self, weights: &[f64]) -> Linear {
        let mut origin = self.held.clone();
        self.move_to(&mut origin, point(0.0, 0.0));
        let y = self.up_feature().map_or(0.0, |up| weights[up + 1]);
        Linear { constant: weighted_sum(weights, &origin), x: weights[self.across + 1], y }
    }

    /// The part to show: the points with `room` and some air round them, and the view's own bounds.
    pub(super) fn world(&self, subject: Subject, data: &Dataset, room: Point) -> Rect {
        let bounds = subject.view.bounds;
        let across =
            range(extent(data.column(self.across)), room.x, bounds.map(|[left, right, ..]| (left, right)));
        let vertical = |values| range(values, room.y, bounds.map(|[.., bottom, top]| (bottom, top)));
        let up = match &self.up {
            Vertical::Feature { index } => vertical(extent(data.column(*index))),
            Vertical::Target => vertical(extent(data.numbers())),
            Vertical::Classes { heights } => {
                padded(extent(heights.iter().copied()), 0.6 / heights.len() as f64)
            }
        };
        Rect::new(across, up)
    }

    /// Some places of the plane, ready to have a model's values worked out.
    pub(super) fn samples(&self, places: &[Point]) -> Samples<'_> {
        let mut varying = vec![(self.across, places.iter().map(|place| place.x).collect())];
        varying.extend(self.up_feature().map(|up| (up, places.iter().map(|place| place.y).collect())));
        Samples { held: &self.held, varying }
    }
}

/// A point that the slice goes through, so that the picture agrees with the answer that is being looked at.
fn held(data: &Dataset, view: &View) -> Vec<f64> {
    let fitting = |point: &Option<Vec<f64>>| point.clone().filter(|point| point.len() == data.features());
    let picked = view.point.filter(|&row| row < data.len()).map(|row| data.x(row).to_vec());
    let probe = fitting(&view.probe);
    let slice = fitting(&view.slice);
    let chosen = match view.panel {
        // Until a new point is given, Predict is about the first.
        Some(Panel::Predict) => probe.or(picked).or(slice).or(data.iter().next().map(|(x, _)| x.to_vec())),
        _ => picked.or(probe).or(slice),
    };
    chosen.unwrap_or_else(|| middle(data))
}

/// The means. A feature that is only ever 0 or 1 has no use for its mean, so these take a typical point's values.
fn middle(data: &Dataset) -> Vec<f64> {
    let mut middle = vec![0.0; data.features()];
    let mut largest = vec![0.0_f64; data.features()];
    for (x, _) in data.iter() {
        add_scaled(&mut middle, 1.0 / data.len() as f64, x);
        for (largest, value) in largest.iter_mut().zip(x) {
            if value.abs() > *largest {
                *largest = value.abs();
            }
        }
    }
    // The mean of a centred column is 0, whatever rounding has left of it.
    for (feature, mean) in middle.iter_mut().enumerate() {
        if mean.abs() < 1e-12 * largest[feature] {
            *mean = 0.0;
        }
    }
    let is_binary = |&feature: &usize| data.column(feature).all(|value| value == 0.0 || value == 1.0);
    let binary: Vec<usize> = (0..data.features()).filter(is_binary).collect();
    let distance =
        |x: &[f64]| binary.iter().map(|&feature| (x[feature] - middle[feature]).abs()).sum::<f64>();
    let distances = data.iter().map(|(x, _)| (distance(x), x));
    if let Some((_, typical)) = distances.min_by(|a, b| a.0.total_cmp(&b.0)) {
        binary.into_iter().for_each(|feature| middle[feature] = typical[feature]);
    }
    middle
}

/// One axis's range. With bounds, the plot only grows once a point is about to leave it.
fn range((low, high): (f64, f64), room: f64, bounds: Option<(f64, f64)>) -> (f64, f64) {
    let room = room.min(high - low);
    let Some((from, to)) = bounds else { return padded((low - room, high + room), 0.1) };
    let edge = 0.02 * (to - from);
    let air = 0.15 * (to.max(high) - from.min(low));
    padded(
        (if low < from + edge { low - air } else { from }, if high > to - edge { high + air } else { to }),
        0.0,
    )
}

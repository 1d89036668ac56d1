//! Labelled points, and what is done to them before training.

mod copies;
mod extra;
mod generate;
mod scaling;
mod split;

pub use copies::Copies;
pub use extra::Extra;
pub use generate::{Pattern, Recipe};
pub use scaling::Scaling;
pub use split::{Split, folds, hold_out};

use crate::geometry::{self, Point, point};

/// Points with the same number of features, each of class 1 or −1.
#[derive(Clone, Debug, PartialEq)]
pub struct Dataset {
    features: usize,
    /// Row by row: the features, then the class.
    values: Vec<f64>,
}

impl Dataset {
    pub fn empty(features: usize) -> Self {
        Self { features, values: Vec::new() }
    }

    /// `values` holds whole rows: the features, then the class.
    pub fn from_values(features: usize, values: Vec<f64>) -> Self {
        Self { features, values }
    }

    pub fn values(&self) -> &[f64] {
        &self.values
    }

    pub fn push(&mut self, x: &[f64], class: f64) {
        self.values.extend_from_slice(x);
        self.values.push(class);
    }

    pub fn features(&self) -> usize {
        self.features
    }

    pub fn len(&self) -> usize {
        self.values.len() / (self.features + 1)
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    #[inline(always)]
    pub fn x(&self, i: usize) -> &[f64] {
        &self.values[i * (self.features + 1)..][..self.features]
    }

    #[inline(always)]
    pub fn class(&self, i: usize) -> f64 {
        self.values[i * (self.features + 1) + self.features]
    }

    pub fn iter(&self) -> impl Iterator<Item = (&[f64], f64)> + Clone {
        self.values.chunks_exact(self.features + 1).map(|row| (&row[..self.features], row[self.features]))
    }

    pub fn column(&self, feature: usize) -> impl Iterator<Item = f64> + Clone {
        self.values.iter().skip(feature).step_by(self.features + 1).copied()
    }

    /// The row numbers of one class.
    pub fn members(&self, class: f64) -> Vec<usize> {
        (0..self.len()).filter(|&i| self.class(i) == class).collect()
    }

    pub fn count(&self, class: f64) -> usize {
        self.column(self.features).filter(|&own| own == class).count()
    }

    /// The class with the fewer points.
    pub fn rare_class(&self) -> f64 {
        if self.count(1.0) <= self.count(-1.0) { 1.0 } else { -1.0 }
    }

    pub fn has_both_classes(&self) -> bool {
        (1..self.len()).contains(&self.count(1.0))
    }

    pub fn select(&self, rows: &[usize]) -> Self {
        let mut selected = Self::empty(self.features);
        for &i in rows {
            selected.push(self.x(i), self.class(i));
        }
        selected
    }

    /// Whether a straight line separates the classes. Only known for one or two features.
    pub fn separable(&self) -> Option<bool> {
        let side = |class| -> Vec<Point> {
            let members = self.members(class).into_iter().map(|i| self.x(i));
            members.map(|x| point(x[0], x.get(1).copied().unwrap_or(0.0))).collect()
        };
        (self.features <= 2).then(|| geometry::separable(&side(1.0), &side(-1.0)))
    }
}

/// The class that a neuron's z, or a network's y, stands for.
#[inline(always)]
pub fn class_of(score: f64) -> f64 {
    if score >= 0.0 { 1.0 } else { -1.0 }
}

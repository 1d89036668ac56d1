//! Points with their targets, and what is done to them before training.

mod copies;
mod decorrelation;
mod drawing;
mod extra;
mod generate;
mod image;
mod letters;
mod preparation;
mod reading;
mod sample;
mod scaling;
pub mod source_rows;
mod split;
mod task;

pub use copies::Copies;
pub use decorrelation::Decorrelation;
pub use drawing::Hand;
pub use extra::Extra;
pub use generate::{Pattern, Recipe};
pub use image::Image;
pub(crate) use letters::column_letters;
pub use preparation::{CentredPolynomial, Decorrelate, Expansion, Preparation};
pub use reading::{ColumnKind, ColumnReading};
pub use scaling::{Scale, Scaling};
pub use split::{Split, folds, hold_out};
pub use task::{Class, Target, Task};

use crate::geometry::{self, Point, point};

use crate::formula::Terrain;
use std::rc::Rc;

pub const MOST_FEATURES: usize = 1024;
/// Points times features. Training keeps a few copies of them.
pub const MOST_VALUES: usize = 20_000_000;

/// The most features that so many points may have, under both limits.
pub fn most_features(points: usize) -> usize {
    MOST_FEATURES.min(MOST_VALUES / points.max(1))
}

/// Points with the same number of features, each with a target of the same task.
#[derive(Clone, Debug, PartialEq)]
pub struct Dataset {
    task: Task,
    features: usize,
    /// The features, row by row.
    values: Vec<f64>,
    targets: Vec<Target>,
    /// Whether they are a table of measurements, and not drawn on the plot or generated.
    pub is_table: bool,
    /// Set where the features are pixels, row by row.
    pub image: Option<Image>,
    /// Set where there is a function to descend on, in place of points.
    pub terrain: Option<Rc<Terrain>>,
}

impl Dataset {
    pub fn empty(task: Task, features: usize) -> Self {
        Self {
            task,
            features,
            values: Vec::new(),
            targets: Vec::new(),
            is_table: false,
            image: None,
            terrain: None,
        }
    }

    /// `rows` are laid end to end, each with its target last. The error is the first row with no such class.
    pub fn from_rows(task: Task, features: usize, mut rows: Vec<f64>) -> Result<Self, usize> {
        let count = rows.len() / (features + 1);
        let mut targets = Vec::with_capacity(count);
        for row in 0..count {
            let start = row * (features + 1);
            targets.push(task.read(rows[start + features]).ok_or(row)?);
            rows.copy_within(start..start + features, row * features);
        }
        rows.truncate(count * features);
        Ok(Self { task, features, values: rows, targets, is_table: false, image: None, terrain: None })
    }

    /// The point as an experiment writes it.
    pub fn row(&self, row: usize) -> Vec<f64> {
        [self.x(row), &[self.task.write(self.target(row))]].concat()
    }

    pub fn rows(&self) -> Vec<Vec<f64>> {
        (0..self.len()).map(|row| self.row(row)).collect()
    }

    pub fn push(&mut self, x: &[f64], target: Target) {
        self.values.extend_from_slice(x);
        self.targets.push(target);
    }

    pub fn task(&self) -> Task {
        self.task
    }

    pub fn features(&self) -> usize {
        self.features
    }

    pub fn values(&self) -> &[f64] {
        &self.values
    }

    pub fn targets(&self) -> &[Target] {
        &self.targets
    }

    pub fn len(&self) -> usize {
        self.targets.len()
    }

    pub fn is_empty(&self) -> bool {
        self.targets.is_empty()
    }

    #[inline(always)]
    pub fn x(&self, row: usize) -> &[f64] {
        &self.values[row * self.features..][..self.features]
    }

    #[inline(always)]
    pub fn target(&self, row: usize) -> Target {
        self.targets[row]
    }

    /// Panics where the target is a number.
    pub fn class(&self, row: usize) -> Class {
        self.target(row).class().expect("the task has classes")
    }

    pub fn iter(&self) -> impl Iterator<Item = (&[f64], Target)> + Clone {
        self.values.chunks_exact(self.features).zip(self.targets.iter().copied())
    }

    /// The points with their classes. Empty where the target is a number.
    pub fn classified(&self) -> impl Iterator<Item = (&[f64], Class)> + Clone {
        self.iter().filter_map(|(x, target)| Some((x, target.class()?)))
    }

    /// The targets that are numbers.
    pub fn numbers(&self) -> impl Iterator<Item = f64> + Clone {
        self.targets.iter().filter_map(|target| target.number())
    }

    pub fn column(&self, feature: usize) -> impl Iterator<Item = f64> + Clone {
        self.values.iter().skip(feature).step_by(self.features).copied()
    }

    /// The largest size of any feature or target.
    pub fn magnitude(&self) -> f64 {
        self.values.iter().copied().chain(self.numbers()).fold(0.0, |largest, value| value.abs().max(largest))
    }

    /// The row numbers of one class.
    pub fn members(&self, class: Class) -> Vec<usize> {
        (0..self.len()).filter(|&row| self.target(row) == Target::Class(class)).collect()
    }

    pub fn count(&self, class: Class) -> usize {
        self.targets.iter().filter(|&&target| target == Target::Class(class)).count()
    }

    /// How many of the classes have any points.
    pub fn classes_present(&self) -> usize {
        self.task.classes().filter(|&class| self.targets.contains(&Target::Class(class))).count()
    }

    /// The class with the fewest points, and the first of them on a tie.
    pub fn rare_class(&self) -> Class {
        self.task.classes().min_by_key(|&class| self.count(class)).unwrap_or(Class::POSITIVE)
    }

    /// The best answer that ignores the features: the largest class, or the mean.
    pub fn baseline(&self) -> Target {
        match self.task.classes().min_by_key(|&class| std::cmp::Reverse(self.count(class))) {
            Some(largest) => Target::Class(largest),
            None => Target::Number(self.numbers().sum::<f64>() / self.len().max(1) as f64 + 0.0),
        }
    }

    pub fn select(&self, rows: &[usize]) -> Self {
        let mut selected =
            Self { is_table: self.is_table, image: self.image, ..Self::empty(self.task, self.features) };
        for &row in rows {
            selected.push(self.x(row), self.target(row));
        }
        selected
    }

    /// Whether a straight line separates the classes. Only known for two classes and one or two features.
    pub fn separable(&self) -> Option<bool> {
        let side = |class| -> Vec<Point> {
            let members = self.members(class).into_iter().map(|row| self.x(row));
            members.map(|x| point(x[0], x.get(1).copied().unwrap_or(0.0))).collect()
        };
        (self.task == Task::Two && self.features <= 2)
            .then(|| geometry::separable(&side(Class::POSITIVE), &side(Class::NEGATIVE)))
    }
}

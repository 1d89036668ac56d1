//! What is to be predicted: one of two classes, one of many, or a number.

use schemars::JsonSchema;
use serde::Serialize;

/// Counted from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Class(pub usize);

impl Class {
    /// The first of two classes.
    pub const POSITIVE: Self = Self(0);
    pub const NEGATIVE: Self = Self(1);
}

/// A point's right answer, or a model's answer for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Class(Class),
    Number(f64),
}

impl Target {
    pub fn class(self) -> Option<Class> {
        match self {
            Self::Class(class) => Some(class),
            Self::Number(_) => None,
        }
    }

    pub fn number(self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(number),
            Self::Class(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "name", rename_all = "camelCase")]
pub enum Task {
    Two,
    Classes { count: usize },
    Number,
}

impl Task {
    /// A plot has so many symbols to tell classes apart by.
    pub const MOST_CLASSES: usize = 20;

    /// Pictures are not plotted, and may be the letters of an alphabet.
    pub fn most_classes(of_pictures: bool) -> usize {
        if of_pictures { 64 } else { Self::MOST_CLASSES }
    }

    pub fn class_count(self) -> usize {
        match self {
            Self::Two => 2,
            Self::Classes { count } => count,
            Self::Number => 0,
        }
    }

    pub fn classes(self) -> impl Iterator<Item = Class> + Clone {
        (0..self.class_count()).map(Class)
    }

    /// The number that a row of an experiment ends in.
    pub fn write(self, target: Target) -> f64 {
        match (self, target) {
            (Self::Two, Target::Class(Class::POSITIVE)) => 1.0,
            (Self::Two, Target::Class(_)) => -1.0,
            (_, Target::Class(Class(index))) => index as f64,
            (_, Target::Number(number)) => number,
        }
    }

    /// `None` if the number stands for none of the classes.
    pub fn read(self, written: f64) -> Option<Target> {
        match self {
            Self::Number => Some(Target::Number(written)),
            _ => self.classes().map(Target::Class).find(|&class| self.write(class) == written),
        }
    }
}

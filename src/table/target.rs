//! Reads one row's target.

use super::cell::Label;
use super::column::Column;
use super::feature::{Feature, NumberStyle};
use super::grid::Row;
use super::{Names, Problem};
use crate::data::{Class, Target, Task};

pub enum TargetReader<'a> {
    Number(Feature<'a>),
    /// Two classes: the numbers from a bound, and those below it.
    AtLeast(Feature<'a>, f64),
    Classes {
        column: &'a Column,
        task: Task,
        labels: Vec<(Label, Class)>,
        /// The class of any other label. Without one, such a label is refused.
        rest: Option<Class>,
    },
}

impl<'a> TargetReader<'a> {
    pub fn new(column: &'a Column, names: &Names, style: &'a NumberStyle) -> Self {
        let pair = |text: &String, class: Class| (Label::of(text), class);
        match (&names.positive, &names.classes, column.reading.at_least) {
            (Some(_), _, Some(bound)) => Self::AtLeast(Feature::new(column, None, style), bound),
            (Some(positive), ..) => {
                let positives = column.reading.any_of.as_deref().unwrap_or(std::slice::from_ref(positive));
                let negatives = names.negative.iter().map(|text| pair(text, Class::NEGATIVE));
                let labels =
                    positives.iter().map(|text| pair(text, Class::POSITIVE)).chain(negatives).collect();
                let rest = names.negative.is_none().then_some(Class::NEGATIVE);
                Self::Classes { column, task: Task::Two, labels, rest }
            }
            (None, Some(classes), _) => {
                let labels =
                    classes.iter().enumerate().map(|(index, text)| pair(text, Class(index))).collect();
                Self::Classes { column, task: Task::Classes { count: classes.len() }, labels, rest: None }
            }
            (None, None, _) => Self::Number(Feature::new(column, None, style)),
        }
    }

    /// The number that the row ends in.
    pub fn value(&self, row: Row) -> Result<f64, Problem> {
        match self {
            Self::Number(feature) => feature.value(row),
            Self::AtLeast(feature, bound) => {
                let class = if feature.value(row)? >= *bound { Class::POSITIVE } else { Class::NEGATIVE };
                Ok(Task::Two.write(Target::Class(class)))
            }
            Self::Classes { column, task, labels, rest } => {
                let (cell, _) = column.read(row);
                let label = cell.label();
                match labels.iter().find(|(known, _)| *known == label).map(|(_, class)| *class).or(*rest) {
                    Some(class) => Ok(task.write(Target::Class(class))),
                    None => Err(Problem::UnknownClass {
                        row: row.number,
                        column: column.name().into(),
                        text: cell.excerpt(),
                    }),
                }
            }
        }
    }
}

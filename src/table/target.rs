//! Names the target column's classes, and reads one row's target.

use super::cell::{Cell, Label};
use super::column::{Column, ColumnKind};
use super::feature::{Feature, NumberStyle};
use super::grid::Row;
use super::plan::Plan;
use super::{Names, Problem, TaskChoice};
use crate::data::{Class, Target, Task};

/// `labels` holds the first cell with each label, and is empty where the target is a number.
pub fn name(plan: &Plan, features: Vec<String>, mut labels: Vec<Cell>) -> Result<Names, Problem> {
    let target = &plan.columns[plan.target];
    let column = target.name.clone();
    let names = Names { features, target: column.clone(), positive: None, negative: None, classes: None };
    match (plan.task, &labels[..]) {
        (TaskChoice::Number, _) => Ok(names),
        (_, [only]) => Err(Problem::OneClass { column, label: only.excerpt() }),
        (TaskChoice::Classes, _) if labels.len() > Task::MOST_CLASSES => {
            Err(Problem::TooManyClasses { column, count: labels.len(), limit: Task::MOST_CLASSES })
        }
        (TaskChoice::Classes, _) => {
            if target.kind() == ColumnKind::Number {
                let value = |cell: &Cell| cell.number().map_or(f64::INFINITY, |number| number.smallest());
                labels.sort_by(|a, b| value(a).total_cmp(&value(b)));
            }
            Ok(Names { classes: Some(labels.iter().map(|cell| cell.text.into()).collect()), ..names })
        }
        (TaskChoice::Two, _) => {
            let label = plan.positive.clone().unwrap_or_default();
            let wanted = Cell::typed(&label).label();
            let Some(index) = labels.iter().position(|cell| cell.label() == wanted) else {
                let available = labels.iter().take(20).map(|cell| cell.excerpt()).collect();
                return Err(Problem::UnknownLabel { column, label, available });
            };
            let positive = Some(labels.remove(index).text.into());
            Ok(Names { positive, negative: (labels.len() == 1).then(|| labels[0].text.into()), ..names })
        }
    }
}

pub enum TargetReader<'a> {
    Number(Feature<'a>),
    /// A label that is none of these is the last class where that is "the rest", and is otherwise refused.
    Classes {
        column: &'a Column,
        task: Task,
        labels: Vec<Label>,
    },
}

impl<'a> TargetReader<'a> {
    pub fn new(column: &'a Column, names: &Names, style: &'a NumberStyle) -> Self {
        let (task, texts): (Task, Vec<&String>) = match (&names.positive, &names.classes) {
            (Some(positive), _) => (Task::Two, [positive].into_iter().chain(&names.negative).collect()),
            (None, Some(classes)) => (Task::Classes { count: classes.len() }, classes.iter().collect()),
            (None, None) => return Self::Number(Feature::new(column, None, style)),
        };
        Self::Classes {
            column,
            task,
            labels: texts.into_iter().map(|text| Cell::typed(text).label()).collect(),
        }
    }

    /// The number that the row ends in.
    pub fn value(&self, row: Row) -> Result<f64, Problem> {
        match self {
            Self::Number(feature) => feature.value(row),
            Self::Classes { column, task, labels } => {
                let cell = row.cell(column.place);
                let label = cell.label();
                let class = labels.iter().position(|known| *known == label).unwrap_or(labels.len());
                if class == task.class_count() {
                    return Err(Problem::UnknownClass {
                        row: row.number,
                        column: column.name.clone(),
                        text: cell.excerpt(),
                    });
                }
                Ok(task.write(Target::Class(Class(class))))
            }
        }
    }
}

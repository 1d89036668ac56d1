//! Which classes are taken for which.

use crate::data::{Target, Task};
use crate::math::mean;
use schemars::JsonSchema;
use serde::Serialize;

/// Counts of points, by true class and then by predicted class. Of two classes, the positive is first.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Confusion(pub Vec<Vec<usize>>);

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Scores {
    pub accuracy: f64,
    /// The share found of each class. Left out for an absent class.
    pub recalls: Vec<Option<f64>>,
    /// The mean of the recalls.
    pub balanced: f64,
}

impl Confusion {
    /// From each point's target and answer.
    pub fn of(task: Task, pairs: &[(Target, Target)]) -> Self {
        let mut counts = vec![vec![0; task.class_count()]; task.class_count()];
        for (actual, predicted) in pairs.iter().filter_map(|(t, o)| t.class().zip(o.class())) {
            counts[actual.0][predicted.0] += 1;
        }
        Self(counts)
    }

    pub fn scores(&self) -> Scores {
        let share = |found: usize, all: usize| (all > 0).then(|| found as f64 / all as f64);
        let rows = || self.0.iter().enumerate();
        let recalls: Vec<Option<f64>> =
            rows().map(|(class, row)| share(row[class], row.iter().sum())).collect();
        Scores {
            accuracy: share(rows().map(|(class, row)| row[class]).sum(), self.0.iter().flatten().sum())
                .unwrap_or(0.0),
            balanced: mean(&recalls.iter().flatten().copied().collect::<Vec<_>>()),
            recalls,
        }
    }
}

//! Some of many points, for work that cannot afford them all.

use super::Dataset;
use crate::math::sampled;

impl Dataset {
    /// About `most` row numbers, in order. No class is lost, and a rhythm in the rows makes no difference.
    pub fn sample(&self, most: usize) -> Vec<usize> {
        self.sample_of(0..self.len(), most).into_iter().map(|(row, _)| row).collect()
    }

    /// The same among some `rows`, each with how many of them it stands for.
    pub fn sample_of(&self, rows: impl IntoIterator<Item = usize>, most: usize) -> Vec<(usize, f64)> {
        let mut classes = vec![Vec::new(); self.task().class_count().max(1)];
        for row in rows {
            classes[self.target(row).class().map_or(0, |class| class.0)].push(row);
        }
        // Half the sample is shared equally, so that a rare class gets more than its share.
        let equal_share = (most / (2 * classes.len())).max(1);
        let granted: usize = classes.iter().map(|members| members.len().min(equal_share)).sum();
        let others = classes.iter().map(Vec::len).sum::<usize>() - granted;
        let chance = (most.saturating_sub(granted) as f64 / others.max(1) as f64).min(1.0);

        let mut sample = Vec::new();
        for members in &classes {
            let first = members.len().min(equal_share);
            let wanted = first + (chance * (members.len() - first) as f64).round() as usize;
            let stands_for = members.len() as f64 / wanted as f64;
            sample.extend(sampled(members.len(), wanted).map(|i| (members[i], stands_for)));
        }
        sample.sort_unstable_by_key(|&(row, _)| row);
        sample
    }
}

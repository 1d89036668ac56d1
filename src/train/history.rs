//! Checkpoints that thin out with the iteration number. Any state in between is replayed from the
//! one before it, so rewinding is exact and memory is bounded.

use std::cell::RefCell;

/// The memory for a run's checkpoints. Large states may take more, or a seek would replay most of the run.
const MEMORY: usize = 8 << 20;
const MEMORY_FOR_LARGE_STATES: usize = 64 << 20;
const ENOUGH_LARGE_STATES: usize = 32;
/// Kept whatever memory they take.
const FEWEST: usize = 4;

/// Whether `iteration`, written in binary, has at most `digits` significant digits. That keeps
/// every early iteration, and then the same number for each doubling.
#[inline(always)]
pub fn has_few_digits(iteration: usize, digits: u32) -> bool {
    iteration == 0 || iteration.ilog2() - iteration.trailing_zeros() < digits
}

pub struct History<State> {
    checkpoints: Vec<(usize, State)>,
    capacity: usize,
    /// Where the last replay ended, since the next seek is often a step further on.
    replayed: RefCell<Option<(usize, State)>>,
}

impl<State: Clone> History<State> {
    pub fn new(start: State, bytes_each: usize) -> Self {
        let fitting = |memory: usize| memory / (bytes_each + 64);
        let capacity =
            fitting(MEMORY).max(fitting(MEMORY_FOR_LARGE_STATES).clamp(FEWEST, ENOUGH_LARGE_STATES));
        Self { checkpoints: vec![(0, start)], capacity, replayed: RefCell::new(None) }
    }

    #[inline(always)]
    pub fn offer(&mut self, iteration: usize, state: &State) {
        if has_few_digits(iteration, 9) {
            self.keep(iteration, state);
        }
    }

    /// Keeps a state whatever its number, so that showing it needs no replay.
    pub fn keep(&mut self, iteration: usize, state: &State) {
        self.checkpoints.truncate(self.checkpoints.partition_point(|(kept, _)| *kept < iteration));
        self.checkpoints.push((iteration, state.clone()));
        if self.checkpoints.len() > self.capacity {
            // The one that leaves the smallest gap goes, so the rest stay spread over the whole run.
            let gap_without = |&i: &usize| self.checkpoints[i + 1].0 - self.checkpoints[i - 1].0;
            if let Some(spare) = (1..self.capacity).min_by_key(gap_without) {
                self.checkpoints.remove(spare);
            }
        }
    }

    pub fn start(&self) -> &State {
        &self.checkpoints[0].1
    }

    pub fn remember(&self, iteration: usize, state: &State) {
        self.replayed.replace(Some((iteration, state.clone())));
    }

    /// The last known state at or before `iteration`.
    pub fn before(&self, iteration: usize) -> (usize, State) {
        let checkpoint =
            &self.checkpoints[self.checkpoints.partition_point(|(kept, _)| *kept <= iteration) - 1];
        let replayed = self.replayed.borrow();
        let nearer = replayed.as_ref().filter(|(at, _)| (checkpoint.0..=iteration).contains(at));
        nearer.unwrap_or(checkpoint).clone()
    }
}

#[cfg(test)]
mod tests {
    use super::History;

    #[test]
    fn large_states_stay_spread_over_the_run() {
        let mut history = History::new(0, 2_000_000);
        (1..=6000).for_each(|iteration| history.offer(iteration, &iteration));
        let longest_replay = (0..=6000).map(|iteration| iteration - history.before(iteration).1).max();
        assert!(history.checkpoints.len() <= 32);
        assert!(longest_replay <= Some(2 * 6000 / 30), "{longest_replay:?}");
        history.remember(5000, &5000);
        assert_eq!(history.before(5001), (5000, 5000));
        assert!(history.before(4999).0 < 5000);
    }
}

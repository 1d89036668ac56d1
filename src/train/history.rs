//! Checkpoints that thin out with the iteration number. Any state in between is replayed from the
//! one before it, so rewinding is exact and memory is bounded.

const MEMORY: usize = 8 << 20;
/// Kept even where they take more memory than that.
const FEWEST: usize = 4;

/// Whether `iteration`, written in binary, has at most `digits` significant digits. That keeps
/// every early iteration, and then the same number for each doubling.
#[inline(always)]
pub fn is_round(iteration: usize, digits: u32) -> bool {
    iteration == 0 || iteration.ilog2() - iteration.trailing_zeros() < digits
}

pub struct History<State> {
    checkpoints: Vec<(usize, State)>,
    digits: u32,
    capacity: usize,
}

impl<State: Clone> History<State> {
    pub fn new(start: State, bytes_each: usize) -> Self {
        Self { checkpoints: vec![(0, start)], digits: 9, capacity: (MEMORY / (bytes_each + 64)).max(FEWEST) }
    }

    #[inline(always)]
    pub fn offer(&mut self, iteration: usize, state: &State) {
        if is_round(iteration, self.digits) {
            self.keep(iteration, state);
        }
    }

    /// Keeps a state whatever its number, so that showing it needs no replay.
    pub fn keep(&mut self, iteration: usize, state: &State) {
        self.checkpoints.truncate(self.checkpoints.partition_point(|(kept, _)| *kept < iteration));
        while self.checkpoints.len() >= self.capacity {
            self.digits = self.digits.saturating_sub(1);
            self.checkpoints.retain(|(kept, _)| is_round(*kept, self.digits));
        }
        self.checkpoints.push((iteration, state.clone()));
    }

    /// The last checkpoint at or before `iteration`.
    pub fn before(&self, iteration: usize) -> (usize, State) {
        self.checkpoints[self.checkpoints.partition_point(|(kept, _)| *kept <= iteration) - 1].clone()
    }
}

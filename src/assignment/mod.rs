//! Assignments: their formats, each pupil's own numbers, the goals that challenges use too, and the marks.

mod checks;
mod figure;
mod format;
mod goal;
mod mark;
mod numbers;

pub use checks::Check;
pub use figure::{restored, with_own_numbers};
pub use format::{Answer, Asked, Assignment, Condition, HandIn, LIMITS, Limits, Question, Typed};
pub use goal::{Judgement, judge};
pub use mark::{Marks, Mistake, Status, Verdict, mark, mark_answer};

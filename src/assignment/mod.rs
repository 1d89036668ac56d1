//! Assignments: their formats, each pupil's own numbers, the goals that challenges use too, and the marks.

mod checks;
mod figure;
mod format;
mod goal;
mod identity;
mod mark;
mod numbers;
mod pile;
mod sheet;
mod wording;
mod writing;

pub use checks::Check;
pub use figure::{restored, with_own_numbers};
pub use format::{Answer, Asked, Assignment, Condition, HandIn, LIMITS, Limits, Question, Typed};
pub use goal::{Judgement, judge};
pub use identity::{edition, hash, plain_name};
pub use mark::{Marks, Mistake, Status, Verdict, mark};
pub use pile::{Paper, Sorted, sort_out};
pub use sheet::Sheet;
pub use wording::{Explained, Task};
pub use writing::{Preview, goal_menu, new_question};

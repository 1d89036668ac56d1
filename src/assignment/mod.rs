//! Assignments: their formats, each pupil's sheet and own numbers, the goals that challenges use too, and the marks.

mod asking;
mod checks;
mod defaults;
mod figure;
mod format;
mod goal;
mod identity;
pub mod lesson;
mod mark;
mod migration;
mod notebook;
mod numbers;
mod pile;
mod scorm;
mod secrecy;
mod sheet;
mod tally;
mod wording;
mod writing;

pub use asking::{Field, Key};
pub use checks::Check;
pub use defaults::{Proposal, QuestionType};
pub use figure::{restored, with_own_numbers};
pub use format::{
    Alternative, Answer, Asked, Assignment, Condition, Feedback, HandIn, LIMITS, Limits, Question, Typed,
};
pub use goal::{Judgement, judge};
pub use identity::{hash, plain_name};
pub use mark::{Marks, Mistake, Status, Verdict, mark};
pub use notebook::{Gate, Page};
pub use pile::{Labels, Remark, Row, grouped, remarks, rows};
pub use scorm::scorm_manifest;
pub use sheet::Sheet;
pub use tally::{Judged, Tally};
pub use wording::{Explained, Task};
pub use writing::{Menus, Preview, goal_menu};

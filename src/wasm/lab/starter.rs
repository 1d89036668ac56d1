//! As much of the program as a figure of single neurons needs until a panel is opened. See `src/starter.rs`.

mod bridge;
mod drawing_rules;
mod plots;
mod pointing;
mod report;
mod widget;

fn main() {}

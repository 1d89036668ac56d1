//! Turns spreadsheets, as people save them, into labelled points, and results into workbooks.
//!
//! [`Book::open`] reads the cells of a file. [`preview`] finds the table among them and guesses
//! how to use it. [`convert`] gives the points. All three pause as [`crate::pace`] describes.

mod axes;
mod book;
mod cell;
mod choices;
mod column;
mod convert;
mod copies;
mod deciding;
mod feature;
mod filter;
mod formats;
mod grid;
mod guess;
mod header;
mod layout;
mod names;
mod number;
mod order;
mod pattern;
mod people;
mod pictures;
mod plan;
mod preview;
mod problem;
mod roles;
mod selection;
mod sheet;
mod survey;
mod target;
mod totals;
mod units;
mod vocabulary;
mod write;

pub use book::Book;
pub use choices::{Choices, DecimalMark, Names, Opening, TaskChoice};
pub use convert::{Imported, convert};
pub use deciding::Decision;
pub use preview::{ColumnSummary, Preview, preview};
pub use problem::{LIMITS, Limits, Problem};
pub use roles::{Reason, Role};
pub use write::{OutputCell, OutputSheet, write_workbook};

//! The importer's tests, as one program so that they are built once.

mod guesses;
mod pictures;
mod reading;
mod support;
mod workbench;

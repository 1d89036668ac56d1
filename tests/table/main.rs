//! The importer's tests, as one program so that they are built once.

mod deciding;
mod guesses;
mod people;
mod pictures;
mod reading;
mod real_tables;
mod support;
mod workbench;

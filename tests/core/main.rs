//! The library's tests, as one program so that they are built once.

mod assignments;
mod certificates;
mod defaults;
mod dimensions;
mod drawing;
mod experiments;
mod handling;
mod heads;
mod honesty;
mod neighbourhoods;
mod networks;
mod neurons;
mod pictures;
mod pixels;
mod plots;
mod samples;
mod saved;
mod space;
mod stopping;
mod studies;
mod support;
mod tasks;
mod ties;
mod typing;
mod worksheets;

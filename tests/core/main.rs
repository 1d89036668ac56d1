//! The library's tests, as one program so that they are built once.

mod certificates;
mod defaults;
mod experiments;
mod heads;
mod honesty;
mod neighbourhoods;
mod networks;
mod neurons;
mod plots;
mod saved;
mod stopping;
mod studies;
mod support;
mod tasks;
mod worksheets;

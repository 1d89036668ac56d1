//! The WebAssembly face of the library: one `Lab` per widget, and the step function on its own.
//!
//! Documents come in as JSON text, because serde-wasm-bindgen lets misspelt keys and NaN through.

mod alone;
mod assignments;
mod bridge;
mod canvas;
mod drawing_rules;
mod exports;
mod inspect;
mod pictures;
mod plots;
mod pointing;
mod predictor;
mod report;
mod study;
mod widget;

fn main() {}

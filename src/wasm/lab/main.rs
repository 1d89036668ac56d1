//! The WebAssembly face of the library: one `Lab` per widget, and the functions that need none.
//!
//! Documents come in as JSON text, because serde-wasm-bindgen lets misspelt keys and NaN through.

mod alone;
mod assignments;
mod bridge;
mod canvas;
mod describing;
mod drawing_rules;
mod editing;
mod errand;
mod files;
mod pictures;
mod plots;
mod pointing;
mod presets;
mod report;
mod studies;
mod widget;

fn main() {}

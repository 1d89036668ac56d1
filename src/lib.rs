//! How a neuron learns, one exact step at a time.
//!
//! ```
//! use neuron_lab::{Experiment, finish};
//!
//! let experiment = Experiment::parse(
//!     r#"{ "version": 2,
//!          "data": { "points": [[0, 1, 1], [1, 0, -1], [2, 0.5, -1]] },
//!          "models": [{ "kind": "adaline" }] }"#,
//! )?;
//! let session = finish(experiment.train());
//! assert_eq!(session.snapshots[0].misclassified, 0);
//! # Ok::<(), neuron_lab::experiment::Problem>(())
//! ```
//!
//! The learning rules are in [`model::rules`], the chain rule is in [`model::network`], and the
//! proofs about neighbourhoods are in [`certify`].

pub mod assignment;
pub mod certify;
pub mod data;
pub mod describe;
pub mod edit;
pub mod experiment;
pub mod export;
pub mod formula;
pub mod geometry;
pub mod math;
pub mod model;
pub mod pace;
pub mod presets;
pub mod render;
pub mod scene;
pub mod study;
#[cfg(feature = "tables")]
pub mod table;
pub mod train;
pub mod typed;
pub mod words;

pub use experiment::{Experiment, Session};
pub use pace::finish;

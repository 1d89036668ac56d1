//! How a neuron learns, one exact step at a time.

pub mod pace;

//! What is being trained: neurons, networks and the neighbourhoods of points.

mod activation;
pub mod kernel;
pub mod linearised;
mod neighbourhood;
pub mod network;
pub mod neuron;

pub use activation::Activation;
pub use neighbourhood::{Neighbourhoods, Norm};
pub use network::{Architecture, Loss, Network};
pub use neuron::Rule;

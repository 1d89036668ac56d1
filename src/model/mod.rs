//! What is being trained: neurons, networks and the neighbourhoods of points.

mod activation;
pub mod head;
pub mod kernel;
pub mod linearised;
mod neighbourhood;
pub mod network;
pub mod rules;
mod step;

pub use activation::Activation;
pub use head::{Head, Loss, Term};
pub use neighbourhood::{Neighbourhoods, Norm};
pub use network::{Architecture, Network};
pub use step::{Rule, Step};

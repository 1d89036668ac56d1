//! What is being trained: neurons, networks and the neighbourhoods of points.

mod activation;
mod axes;
mod custom;
pub mod head;
pub mod intervals;
pub mod kernel;
pub mod linearised;
pub mod margin;
mod neighbourhood;
pub mod network;
pub mod rules;
mod step;

pub use activation::Activation;
pub use axes::Axes;
pub use custom::Custom;
pub use head::{Head, Loss, Term};
pub use linearised::Linearised;
pub use neighbourhood::{Neighbourhoods, Norm};
pub use network::{Architecture, Network};
pub use step::{Rule, Step};

//! One far point breaks ADALINE but not the sigmoid neuron. Run it with `cargo run --example adaline`.

use neuron_lab::experiment::Problem;
use neuron_lab::{Experiment, finish};

const FAR_POINT: &str = r#"{
  "version": 2,
  "data": { "points": [[-0.5, 0.5, 1], [-0.3, 0.3, 1], [-0.1, 0.7, 1],
                       [0.1, 0.4, -1], [-0.1, 0.2, -1], [0.1, -0.1, -1], [1, -1, -1]] },
  "models": [
    { "kind": "adaline", "learningRate": 0.1, "tolerance": 1e-6, "scale": false },
    { "kind": "sigmoid", "learningRate": 0.1, "tolerance": 1e-6, "scale": false }
  ]
}"#;

fn main() -> Result<(), Problem> {
    let session = finish(Experiment::parse(FAR_POINT)?.train());
    for model in session.report().models {
        println!(
            "{:?}: w = {:.4?} after {} iterations, E = {:.2}, {} wrong",
            model.kind, model.weights, model.iterations, model.loss, model.misclassified
        );
    }
    Ok(())
}

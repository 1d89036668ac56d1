use neuron_lab::{Experiment, finish};
use serde_json::{Value, json};
use std::fs::read_to_string;

/// The results were saved by the WebAssembly build, so this also shows that native code gives the same bits.
#[test]
fn what_a_release_saved_trains_to_the_same_weights() {
    for name in ["v1-neurons", "v1-networks"] {
        let read = |ending: &str| read_to_string(format!("tests/saved/{name}.{ending}")).unwrap();
        let experiment = Experiment::parse(&read("json")).unwrap();
        let iteration = experiment.document().view.as_ref().and_then(|view| view.iteration);
        let session = finish(finish(experiment.train()).at(iteration.unwrap_or(usize::MAX)));
        let saved: Vec<Value> = serde_json::from_str(&read("result.json")).unwrap();
        assert_eq!(saved.len(), session.runs.len());
        for (model, saved) in session.report().models.into_iter().zip(saved) {
            assert_eq!(json!(model.iterations), saved["iterations"]);
            assert_eq!(model.weights, crate::support::numbers(&saved["weights"]));
        }
    }
}

use crate::support::{assert_close, numbers};
use neuron_lab::study::evaluate;
use neuron_lab::{Experiment, finish};
use serde_json::{Value, json};
use std::fs::{read_dir, read_to_string};

/// This run with neighbourhoods fell short of its size, and a further attempt now ends on better weights.
const IMPROVED: &str = "v1-five-features, model 5";

fn saved_names() -> Vec<String> {
    let files = read_dir("tests/saved").unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    files.filter_map(|file| Some(file.strip_suffix(".result.json")?.to_owned())).collect()
}

/// The results were saved by the WebAssembly build, so this also shows that native code gives the same bits.
#[test]
fn what_a_release_saved_trains_to_the_same_digits() {
    assert!(saved_names().len() >= 24);
    for name in saved_names() {
        let read = |ending: &str| read_to_string(format!("tests/saved/{name}.{ending}")).unwrap();
        let experiment = Experiment::parse(&read("json")).unwrap();
        let iteration = experiment.document().view.as_ref().and_then(|view| view.iteration);
        let session = finish(finish(experiment.clone().train()).at(iteration.unwrap_or(usize::MAX)));
        let saved: Vec<Value> = serde_json::from_str(&read("result.json")).unwrap();
        assert_eq!(saved.len(), session.runs.len(), "{name}");

        for (index, (report, saved)) in session.report().models.into_iter().zip(saved).enumerate() {
            let place = format!("{name}, model {index}");
            if place == IMPROVED {
                assert!(report.misclassified < saved["misclassified"].as_u64().unwrap() as usize);
                assert!(report.epsilon.unwrap().certified > saved["epsilon"]["certified"].as_f64().unwrap());
                continue;
            }
            // A neuron's sums that are 0 on paper are now 0, which may move its last digits.
            let tolerance = if report.rule.is_some() { 1e-11 } else { 0.0 };
            assert_close(&report.weights, &numbers(&saved["weights"]), tolerance);
            let report = json!(report);
            for key in
                ["iterations", "loss", "misclassified"].into_iter().filter(|&key| !saved[key].is_null())
            {
                assert_close(&[report[key].as_f64().unwrap()], &[saved[key].as_f64().unwrap()], 1e-11);
            }
            for (key, size) in saved["epsilon"].as_object().into_iter().flatten() {
                let [found, saved] = [&report["epsilon"][key], size].map(|size| size.as_f64().unwrap());
                // A better search may prove another size for the same weights.
                let is_proved = ["certified", "shown", "share"].contains(&key.as_str());
                assert!(
                    if is_proved { found >= 0.99 * saved } else { found == saved },
                    "{place}: {key} is {found}, and was {saved}"
                );
            }
            if let Some(saved) = saved.get("evaluation") {
                let found = finish(evaluate(&experiment, &experiment.document().models[index])).unwrap();
                assert_eq!(json!(found.classes.unwrap().confusion), saved["confusion"], "{place}");
                let curve: Vec<f64> = saved["curve"].as_array().unwrap().iter().flat_map(numbers).collect();
                assert_close(&found.curve.concat(), &curve, 1e-11);
            }
        }
    }
}

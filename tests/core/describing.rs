//! What the page says.

use crate::english::{English, file};
use crate::support::*;
use neuron_lab::describe::{Describer, WeightPlace};
use neuron_lab::edit::Moved;
use neuron_lab::experiment::View;
use neuron_lab::words::Words;
use neuron_lab::{Experiment, finish, presets};
use serde_json::{Value, json};
use std::path::Path;

fn sources(folder: &Path) -> Vec<String> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries
        .flat_map(
            |path| if path.is_dir() { sources(&path) } else { vec![std::fs::read_to_string(path).unwrap()] },
        )
        .collect()
}

#[test]
fn every_sentence_that_the_core_names_exists() {
    let mut count = 0;
    for source in sources(Path::new("src")) {
        for call in ["say(\"", "say!(words, \"", "say!(self.words, \""] {
            for rest in source.split(call).skip(1) {
                let key = rest.split('"').next().unwrap();
                assert!(English.has(key), "{key}");
                count += 1;
            }
        }
    }
    assert!(count > 100);
}

/// [`English`] panics on a sentence that is missing, or that misses one of its numbers.
#[test]
fn every_figure_of_the_course_can_be_described() {
    for (name, figure) in file("www/lessons/figures.json")["figures"].as_object().unwrap() {
        let mut figure = presets::expanded(figure.clone()).unwrap();
        if figure["data"]["image"].is_object() {
            figure = with_digits(figure);
        }
        figure["models"].as_array_mut().unwrap().iter_mut().for_each(|model| model["stoppedAt"] = json!(20));
        let experiment = Experiment::parse(&figure.to_string()).unwrap();
        let view = View { point: Some(0), ..experiment.document().view.clone().unwrap_or_default() };
        let x = vec![0.5; experiment.data().features()];
        let models = experiment.document().models.len();
        let session = finish(experiment.train());
        let describer = Describer::new(&English, &session, &view);
        assert_eq!(describer.readout(&Moved::default()).chips.len(), models, "{name}");
        let said = json!([
            describer.summary(&Moved::default()),
            describer.fields(),
            describer.naming(),
            describer.arithmetic(WeightPlace::default()),
            describer.turn(),
            describer.worked_prediction(&x),
            describer.answered(&x, 5),
            describer.point_table(0..1),
            describer.wiring(),
            describer.formula_fields(),
            describer.steps_table(),
        ]);
        assert!(!said.to_string().contains("NaN"), "{name}");
    }
}

pub fn worked_lines(arithmetic: &Value) -> Vec<String> {
    let blocks = arithmetic["blocks"].as_array().unwrap();
    let lines = blocks.iter().filter_map(|block| block["lines"].as_array()).flatten();
    let text = |piece: &Value| {
        [piece, &piece["result"], &piece["term"]].iter().find_map(|own| own.as_str()).unwrap().to_string()
    };
    lines
        .map(|line| line.as_array().unwrap().iter().map(text).collect::<String>().replace('\u{202f}', " "))
        .collect()
}

#[test]
fn the_first_step_of_adaline_is_worked_as_by_hand() {
    let session = finish(train(json!([[1, 2, 1], [2, 0, -1]]), as_in_note("adaline")).at(0));
    let arithmetic = Describer::new(&English, &session, &View::default()).arithmetic(WeightPlace::default());
    let lines = worked_lines(&json!(arithmetic));
    for end in ["1 · 1 + (−1) · 2 = −1", "1 · 2 + (−1) · 0 = 2", "0 + 0.1 · (−1) = −0.1", "0 + 0.1 · 2 = 0.2"]
    {
        assert!(lines.iter().any(|line| line.ends_with(end)), "{end} is not in {lines:#?}");
    }
}

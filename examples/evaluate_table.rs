//! Cross-validates the default network on a spreadsheet: `cargo run --release --example evaluate_table FILE`.
//! Prints the points, each repeat's folds and the results as JSON, so that others can be tried on the same folds.

use std::error::Error;

use neuron_lab::study::evaluate;
use neuron_lab::table::{Book, Choices, Opening, TaskChoice, convert};
use neuron_lab::{Experiment, finish};
use serde_json::json;

const REPEATS: usize = 5;

fn main() -> Result<(), Box<dyn Error>> {
    let bytes = std::fs::read(std::env::args().nth(1).ok_or("usage: evaluate_table FILE")?)?;
    let book = finish(Book::open(&bytes, &Opening::default()))?;
    let imported = finish(convert(&book, &Choices::default()))?;
    let points: Vec<&[f64]> = imported.values.chunks(imported.width).collect();
    let task = (imported.task != TaskChoice::Two).then_some(imported.task);
    let document = json!({
        "version": 2,
        "data": { "task": task, "points": points, "names": imported.names },
        "models": [{ "kind": "network" }, { "kind": "network", "l2": 0 }],
        "evaluation": { "repeats": REPEATS },
    });
    let experiment = Experiment::parse(&document.to_string())?;

    let errors = |model| finish(evaluate(&experiment, model)).map(|result| result.repeats);
    let [default, unpenalised] = [0, 1].map(|index| errors(&experiment.document().models[index]));
    let tests: Vec<Vec<usize>> =
        (0..REPEATS).flat_map(|repeat| experiment.splits(repeat)).map(|split| split.test).collect();
    let l2 = finish(experiment.train()).report().models[0].l2;
    println!(
        "{}",
        json!({ "points": points, "tests": tests, "default": default, "unpenalised": unpenalised, "l2": l2 })
    );
    Ok(())
}

//! The ready-made experiments.

use crate::english::file;
use crate::support::*;
use neuron_lab::{Experiment, presets};

#[test]
fn every_preset_start_and_data_set_is_accepted() {
    for name in file("src/presets/presets.json")["presets"].as_object().unwrap().keys() {
        let preset = presets::preset(name).unwrap();
        let preset = if preset["data"]["image"].is_null() { preset } else { with_digits(preset) };
        let experiment = Experiment::parse(&preset.to_string()).unwrap();
        assert!(!experiment.data().is_empty() || experiment.data().terrain.is_some(), "{name}");
    }
    for name in presets::STARTS {
        let start = Experiment::new(presets::start(name).unwrap(), None, None).unwrap();
        assert_eq!(presets::start_shown(&start), Some(name));
    }
    for name in presets::DATA_ON_OFFER.iter().flat_map(|(_, names)| *names) {
        assert!(presets::data(name).is_ok(), "{name}");
    }
}

/// Fisher has 50 flowers of each species, and the last species is the one to find.
#[test]
fn a_table_of_species_becomes_one_against_the_rest() {
    let iris = experiment(presets::data("iris").unwrap(), as_in_note("adaline"));
    let classes: Vec<f64> = iris.data().rows().iter().map(|row| row[4]).collect();
    assert_eq!(classes, [vec![-1.0; 100], vec![1.0; 50]].concat());
}

//! Prints the JSON Schemas of the experiment format, and of everything else that the page receives.

use neuron_lab::{assignment, experiment, export, model, scene, study, table};
use schemars::generate::SchemaSettings;

fn main() {
    let generator = || SchemaSettings::draft07().into_generator();
    let mut all = generator();
    macro_rules! include {
        ($($kind:ty),*) => { $(all.subschema_for::<$kind>();)* };
    }
    include!(experiment::Document, experiment::Problem, experiment::Report, experiment::Followed);
    include!(experiment::WorkedStep, experiment::Marking, experiment::ChainRule, experiment::Prediction);
    include!(model::Step, scene::Request, scene::Layout, study::TestResult, study::Attempt);
    include!(
        study::RemedyScores,
        study::Question,
        table::Preview,
        table::Imported,
        table::Problem,
        table::Limits
    );
    include!(experiment::Outline, experiment::Weight, experiment::WeightUpdate, experiment::Exercise);
    include!(study::SweepStep, scene::symbols::Symbol, table::Opening);
    include!(experiment::Fooling, export::Format, export::Labels);
    include!(experiment::Flow, experiment::LossParts);
    include!(
        assignment::Assignment,
        assignment::HandIn,
        assignment::Marks,
        assignment::Judgement,
        assignment::Limits
    );
    let experiment = generator().into_root_schema_for::<experiment::Document>();
    println!(
        "{}",
        serde_json::json!({ "experiment": experiment, "definitions": all.take_definitions(true) })
    );
}

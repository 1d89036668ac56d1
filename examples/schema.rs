//! Prints the JSON Schemas of the experiment format, and of everything else that the page receives.

use neuron_lab::describe::{self, worked};
use neuron_lab::{assignment, edit, experiment, export, model, scene, study, table};
use schemars::generate::SchemaSettings;

fn main() {
    let generator = || SchemaSettings::draft07().into_generator();
    let mut all = generator();
    macro_rules! include {
        ($($kind:ty),*) => { $(all.subschema_for::<$kind>();)* };
    }
    include!(experiment::Document, experiment::Problem, experiment::Report, experiment::Outline);
    include!(experiment::Prediction, experiment::Handout, model::Step, export::Format);
    include!(edit::Edit, edit::Aside, edit::DataChange, study::Question, study::TestResult);
    include!(scene::Request, scene::Layout, scene::Grabbed, scene::Zoom, scene::symbols::Symbol);
    include!(describe::Naming, describe::Readout, describe::SettingField, describe::Caption, describe::Table);
    include!(describe::PointTable, describe::Synapses, describe::Wiring, describe::WeightChoice);
    include!(describe::Answered, describe::Slice, describe::List, describe::LandscapeNotes, describe::Fooled);
    include!(describe::Evaluated, describe::Findings, describe::Following, describe::Retouching);
    include!(worked::Arithmetic, worked::Turn, worked::Feedback, worked::WorkedPrediction);
    include!(table::Opening, table::Preview, table::Imported, table::Problem, table::Limits);
    include!(assignment::Assignment, assignment::HandIn, assignment::Marks, assignment::Judgement);
    include!(assignment::Limits, assignment::Task, assignment::Explained, assignment::Preview);
    include!(assignment::Row, assignment::Remark, assignment::Page, assignment::Proposal);
    include!(describe::FormulaField, describe::FormulaReading, assignment::QuestionType);
    let experiment = generator().into_root_schema_for::<experiment::Document>();
    println!(
        "{}",
        serde_json::json!({ "experiment": experiment, "definitions": all.take_definitions(true) })
    );
}

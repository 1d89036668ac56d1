//! Prints the JSON Schemas of the experiment format, and of everything else that the page receives.

use neuron_lab::describe::{self, worked};
use neuron_lab::{assignment, edit, experiment, export, model, scene, study, table};
use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::Value;

/// Rust's None is a key that is left out, so null is no part of any type.
fn without_null(schema: &mut Schema) {
    let Some(schema) = schema.as_object_mut() else { return };
    if let Some(Value::Array(types)) = schema.get("type") {
        let own = types.iter().find(|&own| own != "null").cloned().unwrap_or_default();
        schema.insert("type".into(), own);
    } else if let Some(Value::Array(mut options)) = schema.remove("anyOf") {
        options.retain(|option| option["type"] != "null");
        schema.insert(if options.len() == 1 { "allOf" } else { "anyOf" }.into(), options.into());
    }
}

fn main() {
    let generator =
        || SchemaSettings::draft07().with_transform(RecursiveTransform(without_null)).into_generator();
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
    include!(assignment::Judged, assignment::Tally);
    include!(assignment::Limits, assignment::Task, assignment::Explained, assignment::Preview);
    include!(assignment::Row, assignment::Remark, assignment::Page, assignment::Proposal);
    include!(describe::FormulaField, describe::FormulaReading, assignment::QuestionType);
    include!(describe::Dial, describe::Quote, describe::PupilChoices, describe::Browsing);
    include!(describe::Gallery, describe::WeightPictures, table::Decision, assignment::Field);
    include!(describe::PanelBar, describe::AccessField, assignment::lesson::Lesson);
    let experiment = generator().into_root_schema_for::<experiment::Document>();
    println!(
        "{}",
        serde_json::json!({ "experiment": experiment, "definitions": all.take_definitions(true) })
    );
}

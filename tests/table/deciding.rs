//! Decisions on the workbench, each followed by the import that it leads to.

use crate::support::*;
use neuron_lab::data::source_rows;
use neuron_lab::table::Choices;
use serde_json::{Value, json};

const TABLE: &str = "Sleep,Hours,Team,Mark\n6.5,1,a,4\n8,3,b,12\n7,2,a,7\n5.5,1,b,2\n9,4,a,10\n";

fn after(decisions: Value) -> Value {
    let decide = |choices: Choices, decision: &Value| {
        let seen = json!(preview(TABLE, json!(choices)).unwrap());
        choices.decide(&decision.to_string(), &seen.to_string()).unwrap()
    };
    json!(decisions.as_array().unwrap().iter().fold(Choices::default(), decide))
}

fn targets(choices: Value) -> Vec<f64> {
    let imported = read(TABLE, choices).unwrap();
    imported.values.chunks(imported.width).map(|row| row[row.len() - 1]).collect()
}

#[test]
fn a_number_becomes_two_classes_at_its_median_and_a_number_again() {
    let [mark, number, two] =
        [json!({ "target": "Mark" }), json!({ "task": "number" }), json!({ "task": "two" })];
    assert_eq!(targets(after(json!([mark, number, two]))), [-1.0, 1.0, 1.0, -1.0, 1.0]);
    assert_eq!(targets(after(json!([mark, number, two, { "atLeast": 11 }]))), [-1.0, 1.0, -1.0, -1.0, -1.0]);
    assert_eq!(targets(after(json!([mark, number, two, number]))), [4.0, 12.0, 7.0, 2.0, 10.0]);
}

#[test]
fn ticks_and_filters_choose_the_columns_and_the_rows() {
    let decisions = json!([
        { "target": "Team" },
        { "tickAll": false },
        { "tick": { "column": "Sleep", "on": true } },
        { "filter": { "column": "Sleep" } },
        { "filter": { "column": "Hours", "index": 0 } },
    ]);
    let choices = after(decisions);
    assert_eq!(choices["filters"], json!([{ "column": "Hours", "relation": "atLeast", "value": "1" }]));
    assert_eq!(read(TABLE, choices).unwrap().names.features, ["Sleep"]);
}

#[test]
fn another_layout_takes_the_columns_choices_away() {
    let choices = after(json!([{ "target": "Team" }, { "layout": { "header": false } }]));
    assert_eq!(choices, json!(Choices { header: Some(false), ..Choices::default() }));
}

#[test]
fn points_keep_the_rows_of_their_first_file() {
    // The five points came from rows 2, 3, 7, 8 and 9, and the third is filtered away when they are read again.
    assert_eq!(source_rows::through(&[[2, 3], [7, 9]], &[[2, 3], [5, 6]]), [[2, 3], [8, 9]]);
    assert_eq!(source_rows::places(&[[3, 3], [8, 9]], &[[2, 3], [7, 9]]), [1, 3, 4].map(Some));
}

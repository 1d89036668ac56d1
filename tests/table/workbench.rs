//! What the user decides about a table, and a second file that is read like the first.

use crate::support::*;
use neuron_lab::pace::finish;
use neuron_lab::table::{self, Book, Choices, Opening, Problem};
use serde_json::{Value, json};

const SURVEY: &str = "Name;Hours;Likes;Team;Grade
Ann;2;Agree;red;4
Bo;ca. 7;Disagree;blue;10
Cy;999;Neutral;red;7
Di;5;Agree;green;12
Ed;ca. 7;Neutral;blue;2
Fi;3;Disagree;green;7
";

fn points(choices: Value) -> Vec<Vec<f64>> {
    let imported = read(SURVEY, choices).unwrap();
    imported.values.chunks(imported.width).map(<[f64]>::to_vec).collect()
}

#[test]
fn odd_cells_are_listed_together_and_can_be_mended_or_left_out() {
    let shown = preview("a;b;y\n1;2;ja\nx;4;nej\n5;#DIV/0!;ja\nx;8;nej\n9;1;nej", json!({})).unwrap();
    let listed = json!([{ "column": "a", "text": "x", "rows": [3, 5], "count": 2 }, { "column": "b", "text": "#DIV/0!", "rows": [4], "count": 1 }]);
    assert_eq!((json!(shown.odd), shown.odd_rows), (listed, 3));

    let mended =
        json!({ "features": ["Hours"], "mended": [{ "column": "Hours", "text": "ca. 7", "with": "7,5" }] });
    assert_eq!(points(mended)[1], [7.5, 10.]);
    let imported = read(SURVEY, json!({ "features": ["Hours"], "leaveOutOdd": true })).unwrap();
    assert_eq!((imported.dropped, imported.source_rows), (vec![3, 6], vec![[2, 2], [4, 5], [7, 7]]));
    assert_eq!(imported.row_names, ["Ann", "Cy", "Di", "Fi"]);
}

#[test]
fn a_code_can_be_declared_missing() {
    assert_eq!(preview(SURVEY, json!({})).unwrap().columns[1].likely_missing_code, Some(999.));
    let choices =
        json!({ "features": ["Hours"], "columns": [{ "column": "Hours", "missing": ["999,0", "CA. 7"] }] });
    assert_eq!(points(choices), [[2., 4.], [5., 12.], [3., 7.]]);
}

#[test]
fn answers_on_a_scale_can_be_ordered() {
    let ranks = |reading: Value| {
        points(json!({ "features": ["Likes"], "columns": [reading] }))
            .iter()
            .map(|row| row[0])
            .collect::<Vec<_>>()
    };
    assert_eq!(ranks(json!({ "column": "Likes", "kind": "ordered" })), [3., 1., 2., 3., 2., 1.]);
    assert_eq!(
        ranks(json!({ "column": "Likes", "order": ["neutral", "agree", "disagree"] })),
        [2., 3., 1., 2., 1., 3.]
    );
    let partial =
        json!({ "features": ["Likes"], "columns": [{ "column": "Likes", "order": ["Disagree", "Agree"] }] });
    assert_eq!(refusal(SURVEY, partial), at("notInOrder", 4, "Likes", "Neutral"));
}

#[test]
fn a_class_can_be_made_from_a_threshold_or_several_labels() {
    let classes = |target: &str, reading: Value| {
        let imported =
            read(SURVEY, json!({ "target": target, "features": ["Likes"], "columns": [reading] })).unwrap();
        (imported.values.chunks(4).map(|row| row[3]).collect::<Vec<f64>>(), imported.names.positive.unwrap())
    };
    assert_eq!(
        classes("Grade", json!({ "column": "Grade", "atLeast": 7 })),
        (vec![-1., 1., 1., 1., -1., 1.], "≥ 7".into())
    );
    let warm = json!({ "column": "Team", "anyOf": ["red", "green"] });
    assert_eq!(classes("Team", warm), (vec![1., -1., 1., 1., -1., 1.], "red, green".into()));
}

#[test]
fn filters_keep_rows_without_calling_the_others_dropped() {
    let filter = |column: &str, relation: &str, value: &str| json!({ "column": column, "relation": relation, "value": value });
    let kept = |filters: Value| {
        read(
            SURVEY,
            json!({ "target": "Grade", "task": "number", "features": ["Likes"], "filters": filters }),
        )
    };
    let imported = kept(json!([filter("Team", "isNot", "RED"), filter("Grade", "atLeast", "7")])).unwrap();
    assert_eq!(
        (imported.row_names, imported.dropped),
        (["Bo", "Di", "Fi"].map(String::from).to_vec(), vec![])
    );
    assert_eq!(kept(json!([filter("Hours", "atMost", "3")])).unwrap().row_names, ["Ann", "Fi"]);
    assert_eq!(kept(json!([filter("Team", "is", "pink")])), Err(Problem::AllFilteredOut));
}

#[test]
fn correcting_the_target_leaves_the_ticks_alone() {
    let features = |target: &str| {
        preview(SURVEY, json!({ "target": target, "ticked": [["Hours", false]] }))
            .unwrap()
            .choices
            .features
            .unwrap()
    };
    assert_eq!(features("Grade"), ["Likes", "Team"]);
    assert_eq!(features("Team"), ["Likes", "Grade"]);
}

#[test]
fn the_header_row_can_be_chosen() {
    let table = "a;b;c\nhours;sleep;passed\n2;6;no\n8;7;yes\n";
    assert_eq!(read(table, json!({ "headerRow": 2 })).unwrap().names.features, ["hours", "sleep"]);
    assert_eq!(read(table, json!({ "headerRow": 1 })).unwrap().values, [2., 6., -1., 8., 7., 1.]);
}

#[test]
fn a_second_file_is_read_with_the_first_ones_names_codes_orders_and_units() {
    let readings = json!([
        { "column": "Hours", "name": "Study", "missing": ["999", "ca. 7"] },
        { "column": "Likes", "kind": "ordered", "order": ["Disagree", "Neutral", "Agree"] },
        { "column": "Grade", "atLeast": 7 },
    ]);
    let like = read(SURVEY, json!({ "features": ["Hours", "Likes"], "columns": readings })).unwrap().names;
    assert_eq!(like.features, ["Study", "Likes"]);
    for name in ["Hours", "study"] {
        let imported = read(
            format!("Grade;Likes;{name}\n10;Neutral;4\n2;Agree;999\n0;Agree;1\n"),
            json!({ "like": like }),
        )
        .unwrap();
        assert_eq!(imported.values, [4., 2., 1., 1., 3., -1.]);
    }
    let like = read("h,y\n160 cm,a\n170 cm,b\n", json!({})).unwrap().names;
    assert_eq!(
        refusal("h,y\n1.6 m,a\n1.7 m,b\n", json!({ "like": like })),
        at("notANumber", 2, "h", "1.6 m")
    );
    assert_eq!(
        refusal(SURVEY, json!({ "features": ["Likes"], "columns": [{ "column": "Likes", "name": "team" }] }))
            ["code"],
        "repeatedName"
    );
}

#[test]
fn a_list_without_labels_goes_by_name_or_else_by_order() {
    let list = |features: &[&str], width: usize, text: &str| {
        let choices =
            json!({ "like": { "features": features, "target": "y", "positive": "a" }, "unlabelled": true });
        let book = finish(Book::open_text(text, &Opening { width: Some(width), ..Opening::default() }))?;
        finish(table::convert(&book, &Choices::from_json(&choices.to_string())?))
            .map(|imported| imported.values)
    };
    for text in ["1,5 2,5\n3 4", "1.5, 2.5\n3, 4", "1,5;2,5\n3;4", "who\tb\ta\nAnn\t2,5\t1,5\nBo\t4\t3"] {
        assert_eq!(list(&["a", "b"], 2, text), Ok(vec![1.5, 2.5, 3., 4.]), "{text}");
    }
    assert_eq!(list(&["a", "b"], 2, "7 8"), Ok(vec![7., 8.]));
    assert_eq!(list(&["a"], 1, "1,5\n2,5"), Ok(vec![1.5, 2.5]));
    assert_eq!(json!(list(&["s = m", "s = f"], 1, "f\nn").unwrap_err()), at("unseenLabel", 2, "s", "n"));
    assert_eq!(list(&["a"], 1, "a\n4\n5"), Ok(vec![4., 5.]));
    assert_eq!(list(&["s = m", "s = f", "a"], 2, "f 20\nm 30"), Ok(vec![0., 1., 20., 1., 0., 30.]));
    assert_eq!(
        list(&["a", "b"], 2, "1 2 3"),
        Err(Problem::WrongWidth { count: 3, columns: vec!["a".into(), "b".into()] })
    );
}

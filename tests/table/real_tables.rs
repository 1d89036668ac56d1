//! Tables from statistical offices, forms and house adverts, and pictures in other people's layouts.

use crate::support::*;
use serde_json::{Value, json};

fn first_column(cells: &str) -> Vec<f64> {
    let cells: Vec<&str> = cells.split('|').collect();
    let table = generated("x;y", cells.len(), |i| format!("{};{}", cells[i], ["a", "b"][i % 2]));
    values(table).into_iter().step_by(2).collect()
}

#[test]
fn every_sample_is_read_as_its_owner_means_it() {
    let expected: Value = serde_json::from_slice(&file("more/expected.json")).unwrap();
    for (name, case) in expected.as_object().unwrap() {
        let imported = match read(file(&format!("more/{name}")), json!({})) {
            Err(problem) if name == "mixed-currencies.csv" => {
                assert_eq!(json!(problem)["code"], "mixedCurrencies");
                continue;
            }
            result => result.unwrap_or_else(|why| panic!("{name}: {why}")),
        };
        let found = json!({
            "task": imported.task,
            "target": imported.names.target,
            "features": imported.names.features,
            "featureCount": imported.width - 1,
            "rows": imported.values.len() / imported.width,
            "classes": imported.names.classes.map(|classes| classes.len()),
            "side": imported.image.map(|image| image.width),
        });
        for (key, wanted) in case.as_object().unwrap().iter().filter(|(key, _)| *key != "orAsks") {
            assert_eq!(found[key], *wanted, "{name}, {key}");
        }
    }
    let signed = read(file("more/pixels-minus-one-to-one.txt"), json!({})).unwrap().image.unwrap();
    assert_eq!((signed.min, signed.max), (Some(-1.0), 1.0));
}

#[test]
fn dots_flags_and_scores() {
    assert_eq!(first_column("1.5|2.5 p|..|: c|3.5*|4.5 (e)|…|5.5 bp"), [1.5, 2.5, 3.5, 4.5, 5.5]);
    assert_eq!(first_column("12|7 e|15|9|11"), [12., 7., 15., 9., 11.]);
    assert_eq!(first_column("8.00 / 10|5/10|7,5 / 10|10 / 10"), [8., 5., 7.5, 10.]);
    assert_eq!(first_column("8 ud af 20|5 ud af 20|17 ud af 20"), [8., 5., 17.]);
    assert_eq!(first_column("12 kr.|DKK 13|14,-|15"), [12., 13., 14., 15.]);
    let classes = generated("x;y", 8, |i| format!("{};{}", ["1 b", "2 b", "1 c"][i % 3], i % 2));
    assert_eq!(read(classes, json!({})).unwrap().names.features, ["x = 1 b", "x = 2 b", "x = 1 c"]);
}

#[test]
fn a_price_is_the_target_wherever_it_stands() {
    for price in
        ["Pris (kr.)", "Kontantpris", "SalePrice", "price_usd", "Цена квартиры, руб.", "Monthly rent"]
    {
        for place in 0..5 {
            let mut header = vec!["Area", "Town", "Price per m2", "Garage"];
            header.insert(place, price);
            let cell = |name: &str, i: usize| match name {
                "Garage" => ["yes", "no"][i % 3 % 2].to_owned(),
                "Town" => ["North", "South", "West"][i % 3].into(),
                _ => (100 + i * i * (name.len() + 7) % 97).to_string(),
            };
            let line = |i| header.iter().map(|name| cell(name, i)).collect::<Vec<_>>().join(";");
            assert_eq!(roles(&generated(&header.join(";"), 40, line)).0, price, "{header:?}");
        }
    }
}

#[test]
fn totals_are_known_by_their_sums() {
    let body = "a;3;1.200,5\nb;5;2.000,5\nc;4;1.500\nd;8;900\n";
    let rows = |text: String| preview(text, json!({})).unwrap().row_count;
    for total in [";20;5.601", "All;20;5.601", ";;5.601", ";5;5.601"] {
        assert_eq!(rows(format!("n;x;y\n{body}{total}\n")), 4, "{total}");
    }
    assert_eq!(rows(format!("n;x;y\nDenmark;20;5.601\n{body}")), 4);
    assert_eq!(rows("x,y\n1,1\n2,1\n3,2\n4,4\n5,8\n".into()), 5);
    assert_eq!(rows("x,y\n-1,-1\n1,1\n-1,1\n1,-1\n0,0\n".into()), 5);
}

#[test]
fn the_target_in_another_unit_is_no_feature_but_a_law_is() {
    let features = |name: &str, convert: fn(f64) -> f64| {
        let line = |i: usize| {
            let price = (200 + i * i * 37 % 900) as f64;
            format!("{}.5,{:.2},{price}", i % 7, convert(price))
        };
        roles(&generated(&format!("Age,{name},Price"), 30, line)).1.len()
    };
    assert_eq!(features("Amount", |price| price / 7.46), 1);
    assert_eq!(features("With VAT (kr.)", |price| price * 1.25), 1);
    assert_eq!(features("Weight", |price| price / 4.0), 2);
    assert_eq!(features("Distance", |price| (price - 50.0) / 12.5), 2);
}

#[test]
fn codes_in_the_target_are_missing_values() {
    let with = |answers: &[&str], choices: Value| {
        read(generated("x,Answer", 30, |i| format!("{i}.5,{}", answers[i % answers.len()])), choices).unwrap()
    };
    for answers in [["0", "1", "99"], ["1", "2", "9"], ["yes", "no", "999"], ["1", "2", "-9"]] {
        let imported = with(&answers, json!({}));
        assert_eq!((json!(imported.task), imported.dropped.len()), (json!("two"), 10), "{answers:?}");
    }
    assert_eq!(with(&["1", "2", "3", "98", "99"], json!({})).names.classes.unwrap(), ["1", "2", "3"]);
    assert!(with(&["5", "6", "7", "8", "9"], json!({})).dropped.is_empty());
    assert!(
        with(&["0", "1", "99"], json!({ "columns": [{ "column": "Answer", "missing": [] }] }))
            .dropped
            .is_empty()
    );
}

#[test]
fn several_codes_can_be_typed_as_one() {
    let dropped = |typed: &str| {
        let choices = json!({ "columns": [{ "column": "x", "missing": [typed] }] });
        read("x;y\n98;a\n99;b\n0,5;a\n5;b\n0;a\n", choices).unwrap().dropped
    };
    for typed in ["98, 99", "98,99", "98 99"] {
        assert_eq!(dropped(typed), [2, 3], "{typed}");
    }
    assert_eq!(dropped("0,5"), [4]);
}

#[test]
fn a_scale_is_ordered_without_those_who_do_not_know() {
    let answers = ["Enig", "Ved ikke", "Helt uenig", "Hverken/eller", "Helt enig", "Uenig"];
    let table = generated("q;y", 6, |i| format!("{};{}", answers[i], i % 2));
    let imported = read(
        table,
        json!({ "target": "y", "features": ["q"], "columns": [{ "column": "q", "kind": "ordered" }] }),
    )
    .unwrap();
    assert_eq!(imported.values.into_iter().step_by(2).collect::<Vec<_>>(), [4., 1., 3., 5., 2.]);
    assert_eq!(imported.dropped, [3]);
}

#[test]
fn semicolons_in_a_list_of_new_points_say_nothing_about_its_decimal_mark() {
    let choices = json!({ "like": { "features": ["Year", "Km"], "target": "Price" }, "unlabelled": true });
    assert_eq!(refusal("2020; 112,250", choices), at("ambiguousNumber", 1, "Km", "112,250"));
}

#[test]
fn too_many_columns_are_refused_and_not_cut() {
    let line = |i: usize| (0..1050).map(|j| format!("{}.5", i * i * j % 1061)).collect::<Vec<_>>().join(",");
    let table: Vec<String> = (1..9).map(line).collect();
    assert_eq!(refusal(table.join("\n"), json!({}))["code"], "tooManyFeatureColumns");
}

#[test]
fn a_survey_is_first_plotted_on_columns_that_spread_it() {
    let line = |i: usize| {
        let passed = ["no", "yes"][usize::from(i % 11 > 5)];
        format!("{},{},{},{},{},{passed}", ["f", "m"][i % 2], i % 2, i % 11, i % 3, 5 + i % 7)
    };
    let imported = read(generated("Sex,Job,Hours,Siblings,Sleep,Passed", 50, line), json!({})).unwrap();
    assert_eq!(imported.axes.unwrap().map(|axis| imported.names.features[axis].as_str()), ["Hours", "Sleep"]);
    let measured = generated("a,b,c,y", 50, |i| format!("{},{},{i}.5,{}", i % 5, i % 7, i % 2));
    assert_eq!(read(measured, json!({})).unwrap().axes, None);
}

#[test]
fn a_class_list_is_about_its_last_grade_and_a_form_not_about_its_consent() {
    let cases = [
        ("Klasse;Fravær;Lektier;Eksamenskarakter", "Eksamenskarakter"),
        ("Hours;Final mark;Mock mark", "Final mark"),
        ("Alder;Højde;Kommentar", "Højde"),
        ("Søvn;Skærmtid;Må vi bruge dine svar?", "Skærmtid"),
    ];
    for (header, target) in cases {
        let cell = |name: &str, i: usize| match name {
            "Klasse" => ["9.a", "9.b"][i % 2].to_owned(),
            "Kommentar" => ["ok", "fint"][i % 2].into(),
            "Må vi bruge dine svar?" => ["ja", "nej"][usize::from(i.is_multiple_of(9))].into(),
            _ => (i * i * name.len() % 31).to_string(),
        };
        let line = |i| header.split(';').map(|name| cell(name, i)).collect::<Vec<_>>().join(";");
        assert_eq!(roles(&generated(header, 28, line)).0, target);
    }
}

#[test]
fn nines_far_beyond_a_targets_numbers_are_missing_values() {
    for (code, lowest) in [(99, 0), (-999, 45), (9999, 45)] {
        let line = |i: usize| format!("{i}.5,{}", if i % 10 == 3 { code } else { lowest + i as i32 % 11 });
        assert_eq!(read(generated("Sleep,Score", 40, line), json!({})).unwrap().dropped.len(), 4, "{code}");
    }
    let marks = generated("Sleep,Score", 40, |i| format!("{i}.5,{}", 60 + i));
    assert!(read(marks, json!({})).unwrap().dropped.is_empty());
}

#[test]
fn the_whole_country_is_not_one_of_its_parts() {
    let parts = "A;30;4\nB;50;7\nC;20;3\nD;60;9\n";
    for body in [
        format!("Hele landet;5900;1080\n{parts}"),
        format!("{parts}World;8000;90\nEuropean Union - 27;450;9\n"),
    ] {
        assert_eq!(preview(format!("Area;People;Schools\n{body}"), json!({})).unwrap().row_count, 4);
    }
}

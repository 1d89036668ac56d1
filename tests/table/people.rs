//! What says who somebody is stays out of the features.

use crate::support::*;
use serde_json::json;

/// A column of `cells`, which repeat, beside two measurements and a result.
fn class_list(header: &str, cells: &[&str]) -> String {
    generated(&format!("{header};Hours;Sleep;Passed"), 24, |i| {
        format!("{};{}.5;{}.25;{}", cells[i % cells.len()], i % 9, i % 5, ["yes", "no"][i % 7 % 2])
    })
}

fn is_feature(header: &str, cells: &[&str]) -> bool {
    roles(&class_list(header, cells)).1.contains(&header.to_owned())
}

#[test]
fn a_header_gives_people_away_whatever_the_cells() {
    let headers = "Name|Full name|What is your name?|Elevnavn|Elevens navn|Hvad hedder du?|Fornavn|username|StudentName|\
        Pupil|Elev|Lærer|Hvem|Ученик|ФИО|Имя ученика|Initialer|Unilogin|Ник|Gamertag|Best friend|What should we call you?|Home address";
    for header in headers.split('|') {
        assert!(!is_feature(header, &["Xq", "Zw", "Vy", "Kt"]), "{header}");
    }
    let headers = "ID|Student number|studentid|student_id|Elevnr.|Studienummer|Номер ученика|Patient|Bib|Startnr|CPR-nummer|cprnr";
    for header in headers.split('|') {
        assert!(!is_feature(header, &["17", "204", "9", "88"]), "{header}");
    }
}

#[test]
fn cells_give_people_away_whatever_the_header() {
    let kinds: [&[&str]; 10] = [
        &["Mr Qux", "Ms Zed", "Mrs Vee"],
        &["Freja", "Oskar", "Ida", "Villads"],
        &["Маша", "Петя", "Глеб", "Аня"],
        &["Hansen", "Jensen", "Nygaard", "Olsen"],
        &["Elev 1", "Elev 2", "Elev 3"],
        &["a@example.org", "b@example.org", "c@example.org"],
        &["+45 10 00 11 12", "+45 10 20 11 13", "+45 10 30 11 14"],
        &["10 21 11 12", "10 22 11 13", "10 23 11 14"],
        &["320199-1231", "330299-2342", "340399-3453"],
        &["10211112", "10931113", "10571114"],
    ];
    for cells in kinds {
        assert!(!is_feature("Q1", cells), "{cells:?}");
    }
}

#[test]
fn properties_with_similar_names_are_features() {
    let cases: [(&str, &[&str]); 10] = [
        ("Mobile cellular subscriptions", &["10211112", "10931113", "10571114"]),
        ("Student", &["yes", "no"]),
        ("Students", &["17", "24", "9", "28"]),
        ("Number of children", &["0", "1", "2", "3"]),
        ("Phone", &["Apple", "Android", "None"]),
        ("Product name", &["Tea", "Coffee", "Juice"]),
        ("Town", &["Odense", "Horsens", "Assens", "Vejle"]),
        ("Population", &["10211112", "10931113", "10571114"]),
        ("Debt", &["10200000", "12900000", "17500000"]),
        ("Income", &["10000-19999", "20000-29999", "30000-39999"]),
    ];
    for (header, cells) in cases {
        assert!(is_feature(header, cells), "{header}");
    }
}

#[test]
fn people_are_not_the_last_resort_or_the_target() {
    let only = generated("Elevnummer,Passed", 24, |i| format!("{},{}", 100 + 3 * i, i % 2));
    assert_eq!(refusal(only, json!({}))["code"], "noFeatures");
    let last = generated("Hours,Height,Name", 24, |i| {
        format!("{}.5,{},{}", i % 9, 160 + 2 * i, ["Ida", "Bo"][i % 2])
    });
    assert_eq!(roles(&last), ("Height".into(), vec!["Hours".into()]));
    let species = generated("Length,Width,Name", 150, |i| {
        format!("{}.5,{}.1,{}", i % 9, i % 7, ["a", "b", "c"][i / 50])
    });
    assert_eq!(roles(&species).0, "Name");
}

#[test]
fn rows_are_named_by_names_and_not_by_times_or_addresses() {
    let line = |i: usize| format!("2026/03/02 10:{}:00,p{i}@example.org,{}.5,{}", 10 + i, i % 9, i % 2);
    let unnamed = generated("Timestamp,Username,Hours,Passed", 8, line);
    assert!(read(unnamed, json!({})).unwrap().row_names.is_empty());
    let named = generated("Timestamp,Email,Hours,Passed,Name", 8, |i| line(i) + [",Ida", ",Bo"][i / 4]);
    assert_eq!(read(named, json!({})).unwrap().row_names[3..5], ["Ida", "Bo"]);
}

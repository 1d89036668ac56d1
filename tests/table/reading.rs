//! Files as people save them give the points that they hold, or a problem that names the cause.

use std::io::{Cursor, Read, Write};

use crate::support::*;
use neuron_lab::data::Task;
use neuron_lab::pace::finish;
use neuron_lab::table::{self, LIMITS, Problem, TaskChoice};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use rust_xlsxwriter::{Formula, Workbook};
use serde_json::{Value, json};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

const WORKBOOKS: [&str; 3] =
    ["target-first-two-sheets.xlsx", "dates-and-booleans.ods", "dates-and-booleans.xls"];

#[test]
fn sample_files_read_as_expected_with_and_without_choices() {
    let expected: Value = serde_json::from_slice(&file("expected.json")).unwrap();
    for (name, case) in expected.as_object().unwrap() {
        for choices in [case["options"].clone(), json!({})] {
            let result = read(file(name), choices);
            match name.as_str() {
                "word-in-number-column.csv" => {
                    assert_eq!(json!(result.unwrap_err()), at("notANumber", 8, "Alder", "tolv"))
                }
                "one-class.csv" => {
                    assert_eq!(result, Err(Problem::OneClass { column: "Køber".into(), label: "Ja".into() }))
                }
                _ => {
                    let imported = result.unwrap_or_else(|problem| panic!("{name}: {problem}"));
                    let points: Vec<Vec<f64>> = serde_json::from_value(case["points"].clone()).unwrap();
                    assert_eq!(imported.values, points.concat(), "{name}");
                    assert_eq!(json!(imported.dropped.len()), case["dropped"], "{name}");
                }
            }
        }
        assert!(preview(file(name), json!({ "target": "absent" })).is_ok(), "{name}");
    }
}

#[test]
fn xls_and_ods_give_the_same_points_as_csv() {
    for name in &WORKBOOKS[1..] {
        assert_eq!(values(file(name)), values(file("clean.csv")), "{name}");
        let preview = preview(file(name), json!({})).unwrap();
        assert_eq!(preview.sheets, ["Noter", "Svar"]);
        assert_eq!(preview.sample[0], ["2024-03-01", "17", "1.25", "TRUE"]);
        assert_eq!(preview.choices.features.unwrap(), ["Alder", "Søvn"]);
    }
}

#[test]
fn numbers_are_read_as_people_write_them() {
    let cases = [
        ("0,435", 0.435),
        ("1.234,5", 1234.5),
        ("1,234.5", 1234.5),
        ("1.234.567", 1234567.0),
        ("1\u{a0}234,5", 1234.5),
        ("1'234", 1234.0),
        ("−2,5", -2.5),
        ("(2.5)", -2.5),
        ("0,7 %", 0.007),
        ("-$3.50", -3.5),
        ("12,50 kr.", 12.5),
        ("15 руб.", 15.0),
        ("1,5E-03", 0.0015),
        ("+.5", 0.5),
        ("2.5-", -2.5),
    ];
    for (text, value) in cases {
        assert_eq!(values(format!("x\ty\n{text}\tja\n0\tnej\n0\tja\n"))[0], value, "{text}");
    }
    for text in ["01.02.2024", "1,2,3", "12 34", "--1", "1e", "inf"] {
        let csv = format!("x\ty\n1\tnej\n{text}\tja\n0\tja\n");
        assert_eq!(refusal(csv, json!({})), at("notANumber", 3, "x", text));
    }
    assert_eq!(refusal("x,y\n1,a\n1e61,b\n", json!({})), at("numberTooLarge", 3, "x", "1e61"));
    assert_eq!(refusal("x,y\n5%,a\n40,b\n", json!({})), at("mixedPercent", 3, "x", "40"));
}

#[test]
fn the_decimal_mark_comes_from_column_then_file_then_separator() {
    assert_eq!(values("a;b;y\n1.250;0.5;ja\n2,5;1;nej")[0], 1250.0);
    assert_eq!(values("a;b;y\n1.250;0,5;ja\n2;1;nej")[0], 1250.0);
    assert_eq!(values("a;b;y\n1.250;0.5;ja\n2;1;nej")[0], 1.25);
    assert_eq!(values("a,y\n1.250,ja\n2,nej")[0], 1.25);
    assert_eq!(values("a;y\n1,250;ja\n2;nej")[0], 1.25);
}

#[test]
fn a_truly_ambiguous_number_is_asked_about() {
    assert_eq!(refusal("a;y\n1.250;ja\n2;nej", json!({})), at("ambiguousNumber", 2, "a", "1.250"));
    for csv in ["a\ty\n1,250\tja\n2\tnej", "a,y\n\"1,250\",ja\n2,nej"] {
        assert_eq!(refusal(csv, json!({})), at("ambiguousNumber", 2, "a", "1,250"));
        assert_eq!(read(csv, json!({ "decimal": "comma" })).unwrap().values[0], 1.25);
        assert_eq!(read(csv, json!({ "decimal": "point" })).unwrap().values[0], 1250.0);
    }
}

#[test]
fn titles_units_totals_and_notes_are_not_data() {
    let body = "1;5;ja\n2;6;nej\n4;7;ja\n8;9;nej\n";
    let surroundings = [
        ("sep=;\na;b;y\n", ""),
        ("Survey, class 2b\nYear;2024\n\na;b;y\n", "\nSource: us, 2024\n"),
        ("a;b;y\n", "Total;15;27\n"),
        ("a;b;y\ncm;kg;\n", "a;b;y\n"),
        ("2023;2024;y\n", ""),
        ("a;;y\n", ""),
        ("Survey\n", ""),
    ];
    for (above, below) in surroundings {
        let expected = [1., 5., 1., 2., 6., -1., 4., 7., 1., 8., 9., -1.];
        assert_eq!(values(format!("{above}{body}{below}")), expected, "{above}{below}");
    }
}

#[test]
fn rows_are_numbered_as_a_spreadsheet_shows_them() {
    for newline in ["\n", "\r\n", "\r"] {
        let csv = "\n\"a\nb\",y\n1,ja\n\n\nNA,ja\n3,nej\n4,\n".replace('\n', newline);
        assert_eq!(read(csv, json!({})).unwrap().dropped, [6, 8]);
    }
}

#[test]
fn lines_that_would_shift_or_vanish_are_refused() {
    let split_number = "a,b,y\n1,2,ja\n3,0,435,nej\n5,6,nej\n";
    assert_eq!(read(split_number, json!({})), Err(Problem::ExtraCells { row: 3 }));
    assert_eq!(read("a,y\n1,ja\n2,\"nej\n3,ja\n", json!({})), Err(Problem::UnclosedQuote { row: 3 }));
}

#[test]
fn spellings_of_one_label_are_one_class() {
    let csv = "x,y\n5,Blå\n6,bla\u{30a}\n7, BLÅ.\n8,rød\n";
    assert_eq!(values(csv), [5., 1., 6., 1., 7., 1., 8., -1.]);
}

#[test]
fn a_bad_cell_does_not_turn_the_first_row_into_a_header() {
    let csv = "0,5;ca. 2;1\n1,5;3;1\n2,5;4;0\n3,5;5;0\n";
    assert_eq!(refusal(csv, json!({})), at("notANumber", 1, "x2", "ca. 2"));
}

#[test]
fn a_measurement_is_not_taken_for_a_class() {
    let imported = read("a,b\n1,2.5\n4,3.5\n9,0.5\n", json!({})).unwrap();
    assert_eq!((imported.task, imported.values), (TaskChoice::Number, vec![1., 2.5, 4., 3.5, 9., 0.5]));
}

#[test]
fn the_task_is_guessed_from_the_target_unless_it_is_given() {
    let table = |targets: &str| {
        (1..).zip(targets.split(' ')).fold("x;y\n".to_owned(), |text, (x, y)| format!("{text}{x},5;{y}\n"))
    };
    let reading = |targets: &str, choices: Value| {
        let imported = read(table(targets), choices).unwrap();
        (
            imported.task,
            imported.values.chunks(2).map(|row| row[1]).collect::<Vec<f64>>(),
            imported.names.classes,
        )
    };
    let named = |names: [&str; 3]| Some(names.map(String::from).to_vec());
    let none = || json!({});
    assert_eq!(
        reading("b a c B a c", none()),
        (TaskChoice::Classes, vec![0., 1., 2., 0., 1., 2.], named(["b", "a", "c"]))
    );
    assert_eq!(
        reading("3 1 2 3 1 2", none()),
        (TaskChoice::Classes, vec![2., 0., 1., 2., 0., 1.], named(["1", "2", "3"]))
    );
    assert_eq!(
        reading("30 10 20 30 10 20", none()),
        (TaskChoice::Number, vec![30., 10., 20., 30., 10., 20.], None)
    );
    assert_eq!(
        reading("1.250.000 2.100.000 995.000", none()),
        (TaskChoice::Number, vec![1.25e6, 2.1e6, 9.95e5], None)
    );
    assert_eq!(reading("3 1 2 3 1 2", json!({ "task": "number" })).1, [3., 1., 2., 3., 1., 2.]);
    assert_eq!(reading("30 10 20", json!({ "task": "classes", "target": "y" })).1, [2., 0., 1.]);
    assert_eq!(
        reading("b a c b a c", json!({ "positive": "a" })),
        (TaskChoice::Two, vec![-1., 1., -1., -1., 1., -1.], None)
    );

    assert_eq!(
        refusal(table("1 2 many"), json!({ "task": "number", "target": "y" })),
        at("notANumber", 4, "y", "many")
    );
    let many = (0..21).map(|class| class.to_string()).collect::<Vec<_>>().join(" ");
    assert_eq!(refusal(table(&many), json!({ "task": "classes", "target": "y" }))["code"], "tooManyClasses");
    let like = json!({ "like": read(table("b a c b a c"), none()).unwrap().names });
    assert_eq!(reading("c c a", like.clone()).1, [2., 2., 1.]);
    assert_eq!(refusal(table("c d"), like), at("unknownClass", 3, "y", "d"));
}

#[test]
fn columns_get_unique_names() {
    assert_eq!(read("a,a,,y\n5,2,3,ja\n4,5,6,nej", json!({})).unwrap().names.features, ["a", "a (2)", "x3"]);
}

const PUPILS: &str = "Nr,Navn,Timer,Hold,Bestået\n1,Bo,3,A,nej\n2,Ea,7,B,JA\n3,Li,5,a,Ja\n4,Ib,1,B,nej\n";

#[test]
fn identifiers_are_skipped_and_text_is_one_hot() {
    let imported = read(PUPILS, json!({})).unwrap();
    let names = json!({ "features": ["Timer", "Hold = A", "Hold = B"], "target": "Bestået", "positive": "JA", "negative": "nej" });
    assert_eq!(json!(imported.names), names);
    assert_eq!(imported.values[..12], [3., 1., 0., -1., 7., 0., 1., 1., 5., 1., 0., 1.]);
}

#[test]
fn a_test_file_is_read_like_the_training_file() {
    let like = json!({ "like": read(PUPILS, json!({})).unwrap().names });
    let imported = read("bestået,hold,timer\nnej,b,2\nnej,C,4\n", like.clone()).unwrap();
    assert_eq!(imported.values, [2., 0., 1., -1., 4., 0., 0., -1.]);
    assert_eq!(
        refusal("Bestået,Hold,Timer\nyes,B,2\n", like.clone()),
        at("unknownClass", 2, "Bestået", "yes")
    );
    assert_eq!(refusal("Bestået,Hold\nja,B\n", like)["column"], "Timer");
}

#[test]
fn one_label_stands_against_the_rest() {
    let imported = read("x,k\n5,1\n6,2.0\n7,3\n", json!({ "positive": 2 })).unwrap();
    assert_eq!((imported.values, imported.names.negative), (vec![5., -1., 6., 1., 7., -1.], None));
}

#[test]
fn bad_choices_are_named() {
    assert!(read(PUPILS, json!({ "targte": "Hold" })).unwrap_err().to_string().contains("targte"));
    for (choices, code) in [
        (json!({ "sheet": "Ark9" }), "unknownSheet"),
        (json!({ "target": "Alder" }), "unknownColumn"),
        (json!({ "positive": "måske" }), "unknownLabel"),
        (json!({ "features": [] }), "noFeatures"),
        (json!({ "target": "Hold", "features": ["Hold"] }), "targetIsFeature"),
    ] {
        assert_eq!(refusal(PUPILS, choices)["code"], code);
    }
    let rows: String = (0..1025).map(|index| format!("p{index},{}\n", index % 2)).collect();
    let expected = Problem::TooManyFeatures { limit: 1024, column: "who".into(), count: 1025 };
    assert_eq!(read(format!("who,y\n{rows}"), json!({ "features": ["who"] })), Err(expected));
}

#[test]
fn formulas_give_their_values_and_a_far_cell_is_ignored() {
    let workbook = |results: [&str; 3]| {
        let mut workbook = Workbook::new();
        let sheet = workbook.add_worksheet();
        sheet.write(0, 0, "x").unwrap().write_column(0, 1, ["y", "ja", "nej", "ja"]).unwrap();
        sheet.write_column(1, 0, results.map(|result| Formula::new("=Z1").set_result(result))).unwrap();
        sheet.write(1_048_575, 16_383, 7).unwrap();
        workbook.save_to_buffer().unwrap()
    };
    let imported = read(workbook(["2.125", "3", "#N/A"]), json!({})).unwrap();
    assert_eq!((imported.values, imported.dropped), (vec![2.125, 1., 3., -1.], vec![4]));
    assert_eq!(refusal(workbook(["2", "3", "#DIV/0!"]), json!({})), at("errorCell", 4, "x", "#DIV/0!"));
}

#[test]
fn limits_are_exact_and_named() {
    let tall = |rows: usize| format!("x,y\n2,a\n{}", "1,b\n".repeat(rows - 1));
    assert_eq!(values(tall(100_000)).len(), 200_000);
    assert_eq!(read(tall(100_001), json!({})), Err(Problem::TooManyRows { limit: 100_000 }));
    let wide = |columns: usize| format!("{0}1\n{0}0\n", "5,".repeat(columns - 1));
    assert_eq!(values(wide(1025)).len(), 2050);
    assert_eq!(read(wide(1101), json!({})), Err(Problem::TooManyColumns { limit: 1100 }));
    assert_eq!(refusal(vec![b'1'; LIMITS.bytes + 1], json!({}))["code"], "fileTooLarge");
    assert_eq!(refusal("%PDF-1.7\n1,2\n", json!({}))["code"], "unknownFormat");
    assert_eq!(refusal("", json!({}))["code"], "noTable");
}

#[test]
fn declared_sizes_are_checked_but_not_trusted() {
    for (declared, code) in [(300_000_000_u32, "unpackedTooLarge"), (10, "damaged")] {
        let mut zip = zipped("content.xml", &[b' '; 100_000]);
        let directory = zip.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
        zip[directory + 24..directory + 28].copy_from_slice(&declared.to_le_bytes());
        assert_eq!(refusal(zip, json!({}))["code"], code);
    }
}

#[test]
fn repeated_ods_cells_count_towards_the_limits() {
    for (rows, columns, code) in [(1_000_000, 2, "tooManyRows"), (2, 16_000, "tooManyColumns")] {
        let xml = format!(
            r#"<table:table><table:table-row table:number-rows-repeated="{rows}">
            <table:table-cell office:value="1" table:number-columns-repeated="{columns}"/>
            </table:table-row></table:table>"#
        );
        assert_eq!(refusal(zipped("content.xml", xml.as_bytes()), json!({}))["code"], code);
    }
}

#[test]
fn written_text_never_becomes_a_formula() {
    let sheets = r#"[{ "name": "Svar", "rows": [["x", "y"], [0.435, "=1+1"], [null, "b"]] }]"#;
    let bytes = finish(table::write_workbook(sheets)).unwrap();
    assert_eq!(preview(bytes, json!({})).unwrap().sample, [["0.435", "=1+1"], ["", "b"]]);
}

#[test]
fn wide_tables_and_markup_survive_writing() {
    let header: Vec<String> = (0..60).map(|index| format!("<{index}> & ø")).collect();
    let numbers: Vec<f64> = (0..60).map(f64::from).collect();
    let write = |name: &str| {
        finish(table::write_workbook(&json!([{ "name": name, "rows": [header, numbers] }]).to_string()))
    };
    let preview = preview(write("\"Q\" & A").unwrap(), json!({})).unwrap();
    assert_eq!(preview.sheets, ["\"Q\" & A"]);
    assert!(preview.columns.iter().map(|column| &column.name).eq(&header));
    assert_eq!(preview.sample[0][59], "59");
    assert!(matches!(write("a/b"), Err(Problem::CannotWrite { .. })));
}

#[test]
fn a_short_merge_record_in_an_xls_file_is_refused() {
    let mut xls = file("dates-and-booleans.xls");
    let last_sheet = xls.windows(4).rposition(|bytes| bytes == b"\x09\x08\x10\x00").unwrap();
    xls[last_sheet + 20..last_sheet + 22].copy_from_slice(b"\xE5\x00");
    assert_eq!(refusal(xls, json!({}))["code"], "damaged");
}

fn mutate(bytes: &mut [u8], edits: &[(Index, u8)]) {
    for (index, byte) in edits {
        *index.get_mut(bytes) = *byte;
    }
}

/// Edits to the zipped bytes seldom get past the checksums, so this edits the XML inside.
fn mutate_sheets(workbook: &[u8], edits: &[(Index, u8)]) -> Vec<u8> {
    let mut source = ZipArchive::new(Cursor::new(workbook)).unwrap();
    let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..source.len() {
        let mut entry = source.by_index(index).unwrap();
        let name = entry.name().unwrap().to_string();
        let mut content = Vec::new();
        entry.read_to_end(&mut content).unwrap();
        if name.ends_with("sheet1.xml") || name == "content.xml" {
            mutate(&mut content, edits);
        }
        copy.start_file(name, SimpleFileOptions::default()).unwrap();
        copy.write_all(&content).unwrap();
    }
    copy.finish().unwrap().into_inner()
}

fn assert_points_or_refusal(bytes: &[u8]) {
    if let Ok(imported) = read(bytes, json!({})) {
        assert!(preview(bytes, json!({})).is_ok());
        assert_eq!(imported.width, imported.names.features.len() + 1);
        assert!(imported.values.iter().all(|value| value.abs() <= 1e60));
        let task = match imported.task {
            TaskChoice::Two => Task::Two,
            TaskChoice::Classes => Task::Classes { count: imported.names.classes.unwrap().len() },
            TaskChoice::Number => Task::Number,
        };
        assert!(
            imported
                .values
                .chunks(imported.width)
                .all(|point| task.read(point[imported.width - 1]).is_some())
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn arbitrary_bytes_never_panic(bytes: Vec<u8>) {
        assert_points_or_refusal(&bytes);
    }

    #[test]
    fn almost_tables_never_panic(text in "(([0-9]{1,3}|[-.,;\"%e =aø−#!]{0,2})[,;\t]?[,\n]){0,30}") {
        assert_points_or_refusal(text.as_bytes());
    }

    #[test]
    fn damaged_workbooks_never_panic(edits in prop::collection::vec(any::<(Index, u8)>(), 1..8)) {
        for name in WORKBOOKS {
            let mut bytes = file(name);
            mutate(&mut bytes, &edits);
            assert_points_or_refusal(&bytes);
        }
    }

    #[test]
    fn damaged_sheets_never_panic(edits in prop::collection::vec((any::<Index>(), b' '..b'z'), 1..4)) {
        for name in &WORKBOOKS[..2] {
            assert_points_or_refusal(&mutate_sheets(&file(name), &edits));
        }
    }
}

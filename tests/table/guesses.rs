//! With no options, a table is read as its owner means it.

use crate::support::*;
use neuron_lab::pace::finish;
use neuron_lab::table::{self, Book, Choices, Opening, Reason};
use serde_json::{Value, json};

const BODY: &str = "2;6,5;no\n8;7,5;yes\n3;5,5;no\n9;8,5;yes\n";
const POINTS: [f64; 12] = [2., 6.5, -1., 8., 7.5, 1., 3., 5.5, -1., 9., 8.5, 1.];

#[test]
fn every_sample_is_guessed_as_expected() {
    let expected: Value = serde_json::from_slice(&file("guesses/expected.json")).unwrap();
    for (name, case) in expected.as_object().unwrap() {
        let imported =
            read(file(&format!("guesses/{name}")), json!({})).unwrap_or_else(|why| panic!("{name}: {why}"));
        let features = &imported.names.features;
        let occurs = |text: &Value| features.iter().any(|feature| feature.contains(text.as_str().unwrap()));
        for (key, wanted) in case.as_object().unwrap() {
            let list = || wanted.as_array().unwrap().iter();
            let holds = match key.as_str() {
                "target" => list().any(|target| *target == imported.names.target),
                "task" => json!(imported.task) == *wanted,
                "features" => json!(features) == *wanted,
                "with" => list().all(occurs),
                "without" => !list().any(occurs),
                "rows" => json!(imported.values.len() / imported.width) == *wanted,
                "first" => {
                    list().zip(&imported.values).all(|(wanted, value)| wanted.as_f64() == Some(*value))
                }
                _ => false,
            };
            assert!(holds, "{name}, {key}: {imported:?}");
        }
    }
}

#[test]
fn a_passenger_list_keeps_its_measurements_and_loses_its_codes() {
    let table = generated("PassengerId,Survived,Pclass,Name,Sex,Age,Ticket,Fare,Cabin,Embarked", 200, |i| {
        let age = if i % 6 == 0 { String::new() } else { (20 + i % 41).to_string() };
        let ticket = format!("{}{}", if i % 4 == 0 { "PC " } else { "" }, 17000 + 7 * (i % 120));
        let cabin = if i % 5 == 0 { format!("C{i}") } else { String::new() };
        let sex = ["male", "female"][i / 3 % 2];
        let port = ["S", "C", "Q"][i / 2 % 3];
        format!(
            "{},{},{},\"No. {i}, Mr\",{sex},{age},{ticket},{}.25,{cabin},{port}",
            i + 1,
            i % 7 % 2,
            1 + i % 3,
            i % 50
        )
    });
    assert_eq!(
        roles(&table),
        ("Survived".into(), ["Pclass", "Sex", "Age", "Fare", "Embarked"].map(String::from).into())
    );
    let reasons: Vec<Reason> =
        preview(&table, json!({})).unwrap().columns.iter().map(|column| column.reason).collect();
    assert_eq!([reasons[0], reasons[3], reasons[6]], [Reason::Identifier, Reason::Identifier, Reason::Mixed]);
}

#[test]
fn the_target_is_found_by_name_place_and_type() {
    let cases = [
        ("area,garage,rent", "rent"),
        ("price,garage,area", "price"),
        ("sex,height,weight", "weight"),
        ("bought,age,income", "bought"),
        ("age,passed,income", "passed"),
        ("price,age,bought", "bought"),
        ("age,bought,comment", "bought"),
        ("age,flagged,income", "income"),
        ("age,income,flagged", "flagged"),
    ];
    for (header, target) in cases {
        let cell = |name: &str, i: usize| match name {
            "garage" | "bought" | "passed" => ["yes", "no"][i % 3 % 2].to_owned(),
            "sex" => ["m", "f"][i % 2].into(),
            "comment" => format!("remark {i}"),
            "flagged" => usize::from(i == 7).to_string(),
            _ => format!("{}.5", i * name.len() % 97),
        };
        let table = generated(header, 200, |i| {
            header.split(',').map(|name| cell(name, i)).collect::<Vec<_>>().join(",")
        });
        assert_eq!(roles(&table).0, target, "{header}");
    }
}

#[test]
fn a_wide_table_begins_with_its_class_unless_another_column_is_named_like_a_target() {
    let cases = [
        ("Stars,a,b,c,d,e,f,g,h,i,j,k", "Stars"),
        ("Stars,a,b,c,d,Price,f,g,h,i,j,k", "Price"),
        ("a,Stars,b,c,d,Price,f,g,h,i,j,k", "Price"),
        ("Class,a,b,c,d,e,f,g,h,i,j,Price", "Class"),
    ];
    for (header, target) in cases {
        let cell = |i: usize, (column, name): (usize, &str)| match name {
            "Stars" | "Class" => (1 + i % 5).to_string(),
            _ => format!("{}.5", i * (column + 1) % 29),
        };
        let table = generated(header, 40, |i| {
            header.split(',').enumerate().map(|column| cell(i, column)).collect::<Vec<_>>().join(",")
        });
        assert_eq!(roles(&table).0, target, "{header}");
    }
}

#[test]
fn numbers_that_only_tell_rows_apart_are_no_features() {
    let shuffled = generated("x,who,year,y", 30, |i| {
        format!("{}.5,{},{},{}", i % 7, 1001 + i * 7 % 30, 1990 + i, i % 2)
    });
    assert_eq!(roles(&shuffled).1, ["x", "year"]);
    let graph = generated("x,y", 30, |i| format!("{},{}.5", i + 1, i * i));
    assert_eq!(roles(&graph).1, ["x"]);
}

#[test]
fn headers_of_several_rows_give_the_names_and_no_points() {
    let headers = [
        "hours;sleep;passed\nh;h;yes/no\n",
        "hours;sleep;passed\n(per week);(per night);\n",
        "Habits;;Result\nhours;sleep;passed\n",
        "Habits;Habits;Result\nhours;sleep;passed\n",
        "Habits;;passed\nhours;sleep;\n",
        "hours;sleep;passed\nHow long do you study?;And sleep?;Did you pass?\n{a};{b};{c}\n",
        "# made on Monday\n# hours;sleep;passed\n",
    ];
    for header in headers {
        let imported = read(format!("{header}{BODY}"), json!({})).unwrap();
        assert_eq!(
            (imported.names.features, imported.names.target),
            (vec!["hours".into(), "sleep".into()], "passed".into()),
            "{header}"
        );
        assert_eq!(imported.values, POINTS, "{header}");
    }
    let all_text = "Q1,Q2\nDo you walk?,Do you run?\n{a},{b}\nyes,no\nno,no\nyes,yes\nno,yes\n";
    assert_eq!(preview(all_text, json!({})).unwrap().row_count, 4);
}

#[test]
fn names_that_are_out_of_line_go_to_their_own_columns() {
    let r = "hours sleep passed\nAnna 2 6.5 no\nBo 8 7.5 yes\nCy 3 5.5 no\nDi 9 8.5 yes\n";
    assert_eq!(values(r), POINTS);
    assert_eq!(roles("# hours passed\n1 2 no\n2 8 yes\n3 3 no\n").1, ["hours"]);
    assert_eq!(refusal("a,y\n7,5,ja\n2,5,nej\n", json!({}))["code"], "extraCells");
    assert_eq!(values("0,1\n1,3\n2,5\n3,8\n").len(), 8);
    assert_eq!(
        roles(",0,1,2\n0,2,6.5,0\n1,8,7.5,1\n2,3,5.5,0\n3,9,8.5,1\n"),
        ("2".into(), vec!["0".into(), "1".into()])
    );
}

#[test]
fn units_and_times_are_numbers_unless_they_are_mixed() {
    let table = |cells: [&str; 4]| generated("x;y", 4, |i| format!("{};{}", cells[i], ["a", "b"][i % 2]));
    let column = |cells| values(table(cells)).into_iter().step_by(2).collect::<Vec<f64>>();
    assert_eq!(column(["1,5 kg", "2kg", "3 KG", "4"]), [1.5, 2., 3., 4.]);
    assert_eq!(column(["0:15", "10:45", "7", "1:30"]), [0.25, 10.75, 7., 1.5]);
    assert_eq!(column(["06:30:00", "00:00:36", "1:00:00", "2:15:00"]), [6.5, 0.01, 1., 2.25]);
    assert_eq!(
        refusal(table(["160 cm", "1,7 m", "155 cm", "190 cm"]), json!({})),
        at("notANumber", 3, "x", "1,7 m")
    );
    assert_eq!(column(["1:02:30", "59:30", "1:10:00", "48:15"]), [62.5, 59.5, 70., 48.25]);
    assert_eq!(column(["7:15:00", "6:30", "8:00", "5:45:00"]), [7.25, 6.5, 8., 5.75]);
    assert_eq!(refusal(table(["6:30", "7.30", "8:00", "5:15"]), json!({})), at("notANumber", 3, "x", "7.30"));
    assert_eq!(
        read(table(["1a", "2a", "1a", "2a"]), json!({})).unwrap().names.features,
        ["x = 1a", "x = 2a"]
    );
}

#[test]
fn ticks_and_signs_are_classes() {
    for (yes, no) in [("x", ""), ("X", "-"), ("✓", ""), ("+", "–"), ("ja", ""), ("1", "")] {
        let table = format!("a;b;c\n{}", BODY.replace("no", no).replace("yes", yes));
        assert_eq!(values(table), POINTS, "{yes} and {no}");
    }
    assert_eq!(read("a,c\n1,+\n2,-\n3,\n", json!({})).unwrap().dropped, [4]);
}

#[test]
fn gaps_in_several_columns_do_not_add_up_to_half_the_rows() {
    let cell = |i: usize, column: usize| {
        if i % 7 == column { String::new() } else { format!("{}.5", i * (column + 2) % 31) }
    };
    let table = generated("a,b,c,d,class", 70, |i| {
        format!("{},{},{},{},{}", cell(i, 0), cell(i, 1), cell(i, 2), cell(i, 3), i % 2)
    });
    let shown = preview(table, json!({})).unwrap();
    assert_eq!((shown.used_rows, shown.columns[2].reason), (50, Reason::Patchy { rows: 10 }));
}

#[test]
fn a_callout_is_not_part_of_its_cell() {
    assert_eq!(
        read(file("with-callout.ods"), json!({})),
        Ok(read(file("without-callout.ods"), json!({})).unwrap())
    );
}

#[test]
fn the_readers_language_or_choice_settles_a_short_files_encoding() {
    for (name, target, label) in [(1, "Пол", "м"), (2, "class", "да"), (3, "Класс", "А")] {
        // chardetng takes the few letters of the other two files for Latin, whatever the hint.
        let hinted = (name == 1).then_some(r#"{ "language": "ru" }"#);
        for opening in hinted.into_iter().chain([r#"{ "encoding": "windows-1251" }"#]) {
            let book = finish(Book::open(
                &file(&format!("short-russian-{name}.csv")),
                &Opening::from_json(opening).unwrap(),
            ));
            let names = finish(table::convert(&book.unwrap(), &Choices::default())).unwrap().names;
            assert_eq!((names.target.as_str(), names.positive.as_deref()), (target, Some(label)));
        }
    }
}

#[test]
fn workbooks_that_cannot_be_read_are_named_for_what_they_are() {
    assert_eq!(refusal(zipped("xl/workbook.bin", b"\x83\x01"), json!({}))["code"], "binaryWorkbook");
    let locked = zipped("META-INF/manifest.xml", b"<manifest:file-entry><manifest:encryption-data/>");
    assert_eq!(refusal(locked, json!({}))["code"], "passwordProtected");
}

#[test]
fn odd_answers_in_the_first_rows_are_not_taken_for_a_header() {
    let rest = "Cy;165;55\nDi;158;50\nEd;190;88\n";
    assert_eq!(
        values(format!("name;height;mass\nAnn;172 cm;60 kg\nBo;180 cm;75 kg\n{rest}"))[..4],
        [172., 60., 180., 75.]
    );
    for choices in [json!({}), json!({ "headerRow": 1 })] {
        assert_eq!(
            refusal(format!("name;height;mass\nAnn;ca. 170;ill\n{rest}"), choices),
            at("notANumber", 2, "height", "ca. 170")
        );
    }
}

#[test]
fn a_unit_is_only_dropped_where_the_sizes_agree() {
    let table = |cells: &str| {
        cells.split('|').enumerate().fold("x;y\n".to_owned(), |text, (i, x)| format!("{text}{x};{}\n", i % 2))
    };
    assert_eq!(refusal(table("7|450 min|8|6|480 min|9"), json!({})), at("notANumber", 3, "x", "450 min"));
    assert_eq!(refusal(table("170 cm|1,75|180 cm|165 cm"), json!({})), at("notANumber", 3, "x", "1,75"));
    assert_eq!(values(table("7 hours|1 hour|#NULL!|3 hours")), [7., -1., 1., 1., 3., 1.]);
    let coded = json!({ "columns": [{ "column": "x", "missing": ["999"] }] });
    assert_eq!(read(table("170 cm|999 cm|180 cm|165 cm"), coded).unwrap().dropped, [3]);
}

#[test]
fn comments_and_years_are_told_from_data() {
    let body = "2.5 6.5 0\n8.5 7.5 1\n3.5 5.5 0\n9.5 8.5 1\n";
    assert_eq!(roles(&format!("# hours,sleep,passed\n{body}")).1, ["hours", "sleep"]);
    assert_eq!(roles(&format!("# my data from the lab\n{body}")).1, ["x1", "x2"]);
    assert_eq!(
        roles("country,2019,2020,2021\nA,1.5,2.5,3.1\nB,4.5,2.2,6.5\nC,1.1,0.5,2.5\n").1,
        ["2019", "2020"]
    );
    assert_eq!(roles("0,1,2\n12,7,1\n15,6,0\n11,8,1\n19,5,2\n14,6,0\n13,9,2\n").1, ["0", "1"]);
}

#[test]
fn a_name_alone_does_not_rule_a_column_out() {
    let table = generated(",I agree,Hours on phone,age,Children,species_name", 30, |i| {
        format!(
            "{},Yes,{},{},{},{}",
            2 * i,
            i % 13,
            5 + i,
            ["0", "1", "2", "3+"][i % 4],
            ["a", "b", "c"][i % 3]
        )
    });
    assert_eq!(
        roles(&table),
        ("species_name".into(), ["Hours on phone", "age", "Children"].map(String::from).into())
    );
    let class_first = (0..30).fold(String::new(), |text, i| {
        text + &(1..13).fold((1 + i % 3).to_string(), |line, j| format!("{line},{}.5", i * j % 29)) + "\n"
    });
    assert_eq!(roles(&class_first).0, "x1");
}

use crate::support::*;
use neuron_lab::data::Image;
use neuron_lab::math::{random, uniform};
use serde_json::json;

const DIGITS: Option<Image> = Some(Image { width: 8, height: 8, min: None, max: 16.0 });

fn digits() -> String {
    std::fs::read_to_string("www/engine/digits.csv").unwrap()
}

fn csv(rows: impl Iterator<Item = Vec<String>>) -> String {
    rows.map(|row| row.join(",") + "\n").collect()
}

#[test]
fn digits_are_pictures_with_their_class_at_either_end_and_any_names() {
    let text = digits();
    let last = read(&text, json!({})).unwrap();
    assert_eq!((last.image, last.names.classes.unwrap().len()), (DIGITS, 10));

    let rotated = |line: &str| {
        let mut cells: Vec<String> = line.split(',').map(String::from).collect();
        cells.rotate_right(1);
        cells
    };
    let first = csv(text.lines().map(rotated));
    let header: Vec<String> = (0..65).map(|i| format!("V{i}")).collect();
    for table in [first.clone(), format!("{}\n{first}", header.join(","))] {
        let found = read(table, json!({})).unwrap();
        assert_eq!((found.image, &found.values), (DIGITS, &last.values));
    }
    assert_eq!(read(&text, json!({ "pictures": false })).unwrap().image, None);
}

#[test]
fn a_square_number_of_answers_or_readings_is_no_picture_unless_it_is_said_to_be() {
    let mut random = random(1, 0);
    let class = |row: usize| ["a", "b"][row % 2].to_string();
    let answers = csv((0..60).map(|row| {
        (0..64).map(|_| (3.0 + 2.4 * uniform(&mut random)).round().to_string()).chain([class(row)]).collect()
    }));
    let reading = |row: usize, i: u32| (2.0 + libm::sin(row as f64 + f64::from(i) / 20.0)).to_string();
    let spectra = csv((0..60).map(|row| (0..100).map(|i| reading(row, i)).chain([class(row)]).collect()));
    for table in [&answers, &spectra] {
        assert_eq!(read(table, json!({})).unwrap().image, None);
    }
    let header: Vec<String> = (0..64).map(|i| format!("pixel{i}")).collect();
    let small = Some(Image { width: 8, height: 8, min: None, max: 5.0 });
    assert_eq!(read(format!("{},label\n{answers}", header.join(",")), json!({})).unwrap().image, small);
    assert_eq!(read(&answers, json!({ "pictures": true })).unwrap().image, small);
}

#[test]
fn a_square_number_of_measurements_keeps_its_named_target() {
    let mut random = random(2, 0);
    let mut header: Vec<String> = (0..65).map(|i| format!("Sensor {i}")).collect();
    header[30] = "Price".into();
    // Many zeros look like a picture's background, but do not make one.
    for lowest in [4.0, -1.0] {
        let cell = |_| format!("{:.3}", (lowest + 1.0 + uniform(&mut random)).max(0.0));
        let mut cells = (0..64 * 40).map(cell);
        let rating = |row: usize| [(row % 4 + 1).to_string()];
        let rows = csv((0..40).map(|row| rating(row).into_iter().chain(cells.by_ref().take(64)).collect()));
        let shown = preview(format!("{}\n{rows}", header.join(",")), json!({})).unwrap();
        assert_eq!(shown.choices.target.unwrap(), "Price");
    }
}

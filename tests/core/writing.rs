//! Assignments in the making: a question's fields, a lesson's pages, and a package's manifest.

use crate::english::English;
use neuron_lab::assignment::lesson::Lesson;
use neuron_lab::assignment::{Key, Menus, Question, scorm_manifest};
use serde_json::{from_value, json};

#[test]
fn asking_for_an_output_brings_its_point_and_drops_the_weight() {
    let weight = json!({
        "id": "q", "text": "", "points": 1, "figure": 0,
        "type": "number", "model": 0, "steps": 2, "asks": "weight", "index": 2, "at": [], "decimals": 3,
    });
    let menus =
        Menus { features: vec!["a".into(), "b".into()], first_point: vec![4.0, 5.0], ..Menus::default() };
    let question = from_value::<Question>(weight).unwrap().with(&menus, Key::Asks, Some(2.0));
    let keys: Vec<Key> = question.fields(&English, &menus, 1).iter().map(|field| field.key).collect();
    use Key::*;
    assert_eq!(keys, [Figure, Asks, At(0), At(1), Steps, Decimals, Points]);
    let changed = json!(question.with(&menus, At(1), Some(-1.5)).with(&menus, Steps, None));
    assert_eq!(
        json!(["asks", "index", "at", "steps"].map(|key| &changed[key])),
        json!(["output", 0, [4.0, -1.5], null])
    );
}

#[test]
fn a_lesson_becomes_pages_that_wait_for_its_prediction() {
    let choice = json!({
        "id": "guess", "text": "Which?", "points": 1, "type": "choice", "options": [], "right": "0", "explanation": "",
    });
    let blocks = json!([
        { "is": "text", "text": "# Title\n\nSee [the lab](page:lab) and [a paper](https://example.org)." },
        { "is": "prediction", "question": choice },
        { "is": "figure", "name": "six", "caption": "Six points." },
    ]);
    let lesson = Lesson::new(from_value(blocks).unwrap());
    let pages: Vec<_> =
        lesson.questions.iter().map(|own| (&*own.text, own.figure, own.follows.as_deref())).collect();
    let first = "See the lab and [a paper](https://example.org).";
    assert_eq!(pages, [(first, None, None), ("Which?", None, None), ("Six points.", Some(0), Some("guess"))]);
    assert_eq!((lesson.title, lesson.figures), ("Title".into(), vec!["six".into()]));
}

#[test]
fn a_title_stays_text_in_a_manifest() {
    let manifest = scorm_manifest("a\"b", "</title>&\u{1}Я");
    assert!(
        manifest.contains("<title>&#60;/title&#62;&#38; Я</title>")
            && manifest.contains("\"neuron-lab-a-b\"")
    );
}

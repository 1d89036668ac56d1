//! From writing an assignment, through its corrections and a class's devices, to the marks.

use crate::english::English;
use crate::support::*;
use neuron_lab::assignment::{
    Alternative, Answer, Asked, Assignment, HandIn, Labels, Question, Sheet, Status, Typed, grouped, mark,
    plain_name, remarks, rows, with_own_numbers,
};
use neuron_lab::finish;
use proptest::prelude::*;
use serde_json::{Value, json};
use std::collections::BTreeMap;

const POINTS: [[f64; 3]; 3] = [[1.0, 2.0, 1.0], [2.0, 0.0, -1.0], [7.0, 5.0, 1.0]];

fn assignment(questions: Value) -> Assignment {
    let model = json!({ "kind": "adaline", "learningRate": 0.01, "scale": false, "maxIterations": 2 });
    let written = json!({
        "format": "neuron-lab-assignment", "version": 2, "id": "a", "revision": 0, "lang": "en", "title": "",
        "instructions": "", "ownNumbers": true, "feedback": "immediate", "questions": questions,
        "figures": [{ "version": 2, "data": { "points": POINTS }, "models": [model] }],
    });
    Assignment::parse(&written.to_string()).unwrap()
}

fn choice(id: &str) -> Value {
    let options = ["a", "b", "c"].map(|id| json!({ "id": id, "text": format!("Option {id}") }));
    json!({ "id": id, "type": "choice", "text": "?", "points": 1, "options": options, "right": "a", "explanation": "" })
}

fn weight(id: &str) -> Value {
    json!({
        "id": id, "type": "number", "text": "", "points": 1, "figure": 0, "model": 0, "steps": 1, "asks": "weight",
        "index": 1, "at": [], "decimals": 2,
    })
}

fn sheet(id: &str, name: &str) -> HandIn {
    let written = json!({
        "format": "neuron-lab-hand-in", "version": 2, "id": id, "name": name, "savedAt": 0, "answers": {},
        "assignment": { "id": "a", "title": "", "revision": 0 },
    });
    HandIn::parse(&written.to_string(), plain_name).unwrap()
}

/// What a front end does when something is typed or chosen.
fn answer(sheet: &mut HandIn, question: &str, value: &str, now: u64) {
    let (changed_at, numbers) = sheet.stamp(question, Some(now));
    let value = Some(Typed::Field(value.into()));
    sheet.answers.insert(question.into(), Answer { value, changed_at, numbers, ..Answer::default() });
    sheet.saved_at = changed_at;
}

fn as_file(sheet: &HandIn) -> HandIn {
    HandIn::parse(&json!(sheet).to_string(), plain_name).unwrap()
}

fn answered(id: &str, name: &str, answers: &[(&str, &str, u64)]) -> HandIn {
    let mut own = sheet(id, name);
    answers.iter().for_each(|&(question, value, now)| answer(&mut own, question, value, now));
    own
}

#[derive(Clone, Debug)]
enum Action {
    AddQuestion {
        is_choice: bool,
    },
    RemoveQuestion,
    MoveQuestionFirst,
    AddOption,
    RemoveOption,
    ChangeKey,
    /// The device gets the newest revision.
    Reopen,
    Answer {
        is_right: bool,
    },
    CorrectName,
    /// The device opens the other one's file.
    CarryOver,
    HandIn,
}

fn action() -> impl Strategy<Value = Action> {
    use Action::*;
    prop_oneof![
        2 => any::<bool>().prop_map(|is_choice| AddQuestion { is_choice }),
        8 => any::<bool>().prop_map(|is_right| Answer { is_right }),
        10 => prop::sample::select(vec![
            RemoveQuestion, MoveQuestionFirst, AddOption, RemoveOption, ChangeKey, Reopen, CorrectName, CarryOver, HandIn,
        ]),
    ]
}

/// What the pupil meant, told without any id of an option: its text, or whether the sum was done right.
#[derive(Clone, Debug)]
enum Meant {
    Text(String),
    Sum { is_right: bool },
}

fn correct(teachers: &mut Assignment, action: &Action, pick: usize, now: u64) {
    let questions = &mut teachers.questions;
    let (count, id) = (questions.len(), format!("n{now}"));
    match (action, &mut questions[pick % count].asked) {
        (&Action::AddQuestion { is_choice }, _) => {
            questions
                .push(serde_json::from_value(if is_choice { choice(&id) } else { weight(&id) }).unwrap());
        }
        (Action::RemoveQuestion, _) if count > 1 => drop(questions.remove(pick % count)),
        (Action::MoveQuestionFirst, _) => questions.rotate_left(pick % count),
        (Action::AddOption, Asked::Choice { options, .. }) => {
            options.insert(0, Alternative { text: format!("Option {id}"), id });
        }
        (Action::RemoveOption, Asked::Choice { options, right, .. }) => {
            let removed = options[pick / 7 % options.len()].id.clone();
            options.retain(|option| option.id != removed || option.id == *right);
        }
        (Action::ChangeKey, Asked::Choice { options, right, .. }) => {
            right.clone_from(&options[pick / 7 % options.len()].id)
        }
        _ => return,
    }
    teachers.revision = now;
}

/// Answers the question as the device shows it.
fn work(sheet: &mut HandIn, shown: &Assignment, pick: usize, is_right: bool, now: u64) -> (String, Meant) {
    let index = pick % shown.questions.len();
    let question = &shown.questions[index];
    let (value, meant) = match question.options() {
        [] => {
            let numbers = sheet.pages(shown)[index].numbers.clone().unwrap();
            let points = with_own_numbers(&POINTS.map(Vec::from), "a", &numbers);
            let first_step: f64 = points.iter().map(|point| 0.01 * point[2] * point[0]).sum();
            (format!("{:.2}", first_step + f64::from(!is_right)), Meant::Sum { is_right })
        }
        options => {
            let chosen = &options[pick / 7 % options.len()];
            (chosen.id.clone(), Meant::Text(chosen.text.clone()))
        }
    };
    answer(sheet, &question.id, &value, now);
    (question.id.clone(), meant)
}

fn deserved(question: &Question, meant: Option<&Meant>) -> Status {
    let is_right = match (meant, &question.asked) {
        (None, _) => return Status::Blank,
        (Some(Meant::Text(text)), Asked::Choice { options, right, .. }) => {
            options.iter().any(|option| option.id == *right && option.text == *text)
        }
        (Some(meant), _) => matches!(meant, Meant::Sum { is_right: true }),
    };
    if is_right { Status::Right } else { Status::Wrong }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_mark_depends_only_on_what_the_pupil_answered_and_on_the_newest_key(
        walk in prop::collection::vec((action(), 0..2_usize, 0..2_usize, 0..1000_usize), 0..60),
        turn in 0..100_usize,
    ) {
        const NAMES: [[&str; 2]; 2] = [["Ada Øster", "øster, ada"], ["Борис Ким", "Борис  КИМ"]];
        const MISSPELT: [&str; 2] = ["Ada Oster", "Борис"];
        let mut teachers = assignment(json!([choice("c"), weight("w")]));
        let mut devices = [0, 1].map(|pupil| {
            [MISSPELT[pupil], NAMES[pupil][1]].map(|name| (sheet(&format!("s{pupil}-{}", name.len()), name), teachers.clone()))
        });
        let mut meant: [BTreeMap<String, Meant>; 2] = Default::default();
        let mut pile = Vec::new();
        for (step, (action, pupil, device, pick)) in walk.into_iter().enumerate() {
            let now = 10 * (step as u64 + 1);
            let other = as_file(&devices[pupil][1 - device].0);
            let (own, shown) = &mut devices[pupil][device];
            match action {
                Action::Reopen => *shown = Assignment::parse(&json!(teachers).to_string()).unwrap(),
                Action::Answer { is_right } => meant[pupil].extend([work(own, shown, pick, is_right, now)]),
                Action::CorrectName => *own = as_file(&HandIn { name: NAMES[pupil][device].into(), saved_at: now, ..own.clone() }),
                Action::CarryOver if own.is_same_pupil(&other) => *own = as_file(&own.joined(&other, shown)),
                Action::HandIn => pile.push(as_file(own)),
                _ => correct(&mut teachers, &action, pick, now),
            }
        }
        for (pupil, both) in devices.iter().enumerate() {
            pile.extend(both.iter().map(|(own, _)| as_file(&HandIn { name: NAMES[pupil][0].into(), saved_at: 9999, ..own.clone() })));
        }
        let count = pile.len();
        pile.rotate_left(turn % count);

        let rows = rows(&teachers, &pile, &Labels::new());
        prop_assert_eq!(rows.len(), 2);
        for row in rows {
            let pupil = NAMES.iter().position(|names| names[0] == pile[row.files[0]].name).unwrap();
            for question in &teachers.questions {
                let counted = &row.answers[&question.id];
                let given = pile[counted.file].answers.get(&question.id).cloned().unwrap_or_default();
                let sheet = Sheet { assignment: &teachers, question, numbers: &counted.numbers };
                prop_assert_eq!(finish(sheet.mark(&given)).unwrap().status, deserved(question, meant[pupil].get(&question.id)));
            }
        }
    }
}

fn files_by_row(pile: &[HandIn], labels: &Labels) -> Vec<Vec<usize>> {
    let mut all: Vec<Vec<usize>> =
        rows(&assignment(json!([choice("c")])), pile, labels).into_iter().map(|row| row.files).collect();
    all.iter_mut().for_each(|files| files.sort_unstable());
    all.sort();
    all
}

#[test]
fn the_teacher_can_join_and_part_rows_and_a_later_file_follows_its_sheet() {
    let pile = [
        sheet("1", "Anna"),
        sheet("2", "anna"),
        sheet("3", "Bo"),
        sheet("2", "Anna B."),
        sheet("4", ""),
        sheet("5", ""),
    ];
    assert_eq!(files_by_row(&pile, &Labels::new()), [vec![0, 1, 3], vec![2], vec![4], vec![5]]);
    let decided =
        [("1 anna", "x"), ("2 anna", "y"), ("3 bo", "x")].map(|(sheet, label)| (sheet.into(), label.into()));
    assert_eq!(files_by_row(&pile, &decided.into()), [vec![0, 2], vec![1, 3], vec![4], vec![5]]);
}

#[test]
fn a_blank_on_another_device_wipes_nothing_out_but_a_rubbed_out_answer_is_gone() {
    let own = assignment(json!([weight("w")]));
    let first = answered("1", "Ada", &[("w", "5", 10)]);
    let joined = |id: &str| first.joined(&answered(id, "Ada", &[("w", "", 20)]), &own).answers["w"].fields();
    assert_eq!([joined("2"), joined("1")], [["5"], [""]]);
}

#[test]
fn neither_a_change_to_the_figure_nor_a_fresh_sheet_replaces_an_answer_that_should_stand() {
    let own = assignment(json!([choice("c")]));
    let mut laptop = answered("1", "Ada", &[("c", "b", 1000)]);
    let mut phone = answered("1", "Ada", &[("c", "a", 10)]);
    phone.answers.get_mut("c").unwrap().changed_at = phone.stamp("c", None).0;
    assert_eq!(phone.joined(&laptop, &own).answers["c"].fields(), ["b"]);
    laptop.answers.get_mut("c").unwrap().is_final = Some(true);
    assert_eq!(answered("2", "Ada", &[("c", "a", 2000)]).joined(&laptop, &own).answers["c"].fields(), ["b"]);
}

#[test]
fn a_copied_file_costs_its_author_nothing_and_is_remarked_on_before_thirty_equal_remarks() {
    let own = Assignment { revision: 5, ..assignment(json!([weight("w")])) };
    let mut pile: Vec<HandIn> =
        (0..30).map(|i| answered(&format!("s{i}"), &format!("Pupil {i}"), &[("w", "1", 1)])).collect();
    pile.push(as_file(&HandIn { name: "Zacharias".into(), ..pile[0].clone() }));
    let names: Vec<String> = (0..31).map(|i| format!("{i:02}.json")).collect();
    let rows = rows(&own, &pile, &Labels::new());
    assert_eq!(rows.len(), 31);
    let told = grouped(&remarks(&English, &own, (&pile, &names), &rows, &Labels::new()));
    let files: Vec<&str> = told.iter().map(|remark| remark.file.as_str()).collect();
    assert_eq!(files[..3], ["00.json", "30.json", "30.json"]);
    assert!(told[2].text.contains("numbers of another name, “pupil 0”"));
    assert!(files.len() == 4 && files[3].ends_with("… (31)"));
}

#[test]
fn an_option_that_is_removed_changes_no_choice_in_a_hand_in_of_version_1() {
    let [assignment, hand_in] = ["assignment", "hand-in"]
        .map(|name| std::fs::read_to_string(format!("tests/saved/v1.{name}.json")).unwrap());
    let mut assignment = Assignment::parse(&assignment).unwrap();
    let mut old: Value = serde_json::from_str(&hand_in).unwrap();
    old["answers"]["choice"]["value"] = json!(1);
    let Asked::Choice { options, .. } = &mut assignment.questions[5].asked else { panic!() };
    options.remove(0);
    let renamed = as_file(&HandIn {
        name: "Ada Marie Øster".into(),
        ..HandIn::parse(&old.to_string(), plain_name).unwrap()
    });
    // All that needs no teacher is right, by the numbers of the name that it was answered under.
    assert_eq!(finish(mark(&assignment, &renamed)).unwrap().points, 7.0);
}

use crate::support::*;
use neuron_lab::assignment::{
    Answer, Assignment, HandIn, Judged, Mistake, Sheet, Status, Tally, Verdict, mark, plain_name,
    with_own_numbers,
};
use neuron_lab::experiment::{Problem, Slip};
use neuron_lab::finish;
use serde_json::{Value, json};

/// Two points on which ADALINE's first step, with η = 0.1, gives (0, −0.1, 0.2). The loss is then 0.565.
fn figure() -> Value {
    let model = json!({ "kind": "adaline", "learningRate": 0.1, "scale": false });
    json!({ "version": 2, "data": { "points": [[1, 2, 1], [2, 0, -1]] }, "models": [model] })
}

fn document(figure: Value, question: Value) -> Value {
    let question = with(json!({ "id": "q", "text": "", "points": 1, "figure": 0 }), question);
    json!({
        "format": "neuron-lab-assignment", "version": 1, "id": "a", "lang": "en", "title": "", "instructions": "",
        "figures": [figure], "questions": [question], "ownNumbers": false, "feedback": "immediate",
    })
}

fn verdict(figure: Value, question: Value, answer: Value) -> Verdict {
    let assignment = Assignment::parse(&document(figure, question).to_string()).unwrap();
    let answer = Answer::parse(&with(json!({ "attempts": [], "changedAt": 0 }), answer).to_string()).unwrap();
    finish(Sheet { assignment: &assignment, question: &assignment.questions[0], numbers: "" }.mark(&answer))
        .unwrap()
}

#[test]
fn a_class_with_numbers_of_their_own_gets_the_marks_that_version_1_gave_it() {
    let class: Value =
        serde_json::from_str(&std::fs::read_to_string("tests/saved/v1.class.json").unwrap()).unwrap();
    let assignment = Assignment::parse(&class["assignment"].to_string()).unwrap();
    for hand_in in class["handIns"].as_array().unwrap() {
        let hand_in = HandIn::parse(&hand_in.to_string(), plain_name).unwrap();
        let marks = finish(mark(&assignment, &hand_in)).unwrap();
        let sign = |id: &str| match marks.answers[id].status {
            Status::Right => "✓",
            Status::Wrong => "✕",
            Status::Blank => "–",
            Status::Open => "✎",
            Status::Failed => "!",
        };
        let signs = ["weight", "loss", "output", "step", "goal", "choice", "why"].map(sign).join(" ");
        let row = json!(format!("{} {signs} {}", hand_in.name, marks.points));
        assert!(class["marks"].as_array().unwrap().contains(&row), "{row}");
        assert_eq!((marks.of, marks.answers["why"].right), (9.0, None));
    }
}

/// The expected points are from commit 89be79b.
#[test]
fn own_numbers_keep_every_digit() {
    let plane = [vec![-0.5, 0.5, 1.0], vec![0.1, 0.2, -1.0], vec![0.3, -0.1, -1.0]];
    assert_eq!(
        with_own_numbers(&plane, "a1", "pupil a"),
        [[-0.4, 0.4, 1.0], [0.2, 0.2, -1.0], [0.4, -0.1, -1.0]]
    );
    let table = [
        vec![1.0, 181.0, 1.0 / 1024.0, 3750.0],
        vec![0.0, 230.0, 0.25, 5000.0],
        vec![1.0, 195.5, 9.3, 4250.0],
    ];
    assert_eq!(
        with_own_numbers(&table, "a1", "ученик б"),
        [[1.0, 182.0, 1.000_976_563, 3750.0], [0.0, 229.0, 0.25, 5000.0], [1.0, 194.5, 9.3, 4250.0]]
    );
}

#[test]
fn a_wrong_number_is_explained() {
    let mistake = |asks: &str, typed: &str| {
        let question = json!({ "type": "number", "model": 0, "steps": 1, "asks": asks, "index": 2, "at": [], "decimals": 3 });
        let found = verdict(figure(), question, json!({ "value": typed }));
        assert_eq!(found.status == Status::Right, found.mistake.is_none(), "{typed}");
        found.mistake
    };
    assert_eq!(mistake("weight", "0,2"), None);
    assert_eq!(mistake("weight", "−0.2"), Some(Mistake::Step { slip: Slip::WrongSign }));
    assert_eq!(mistake("weight", "1/5"), None);
    assert_eq!(mistake("loss", "5,65*10^-1"), None);
    assert_eq!(mistake("loss", "0.565"), None);
    assert_eq!(mistake("loss", "1.13"), Some(Mistake::TwiceTheLoss));
    assert_eq!(mistake("loss", "0.564"), Some(Mistake::Rounding));
    assert_eq!(mistake("loss", "half"), Some(Mistake::NotANumber));
}

#[test]
fn a_step_through_an_exact_tie_is_right() {
    let assignment = Assignment::parse(&reference("hard/perceptron-tie.assignment.json")).unwrap();
    let answer =
        Answer::parse(r#"{ "value": ["-0.6", "0,2", "0.2"], "attempts": [], "changedAt": 0 }"#).unwrap();
    assert_eq!(
        finish(
            Sheet { assignment: &assignment, question: &assignment.questions[0], numbers: "" }.mark(&answer)
        )
        .unwrap()
        .right,
        Some(true)
    );
}

#[test]
fn a_run_diverges_once_its_loss_has_risen() {
    let status = |changes: Value, view: Value| {
        let goal = json!({ "type": "goal", "conditions": [{ "check": "diverges" }] });
        let model = with(figure()["models"][0].clone(), changes);
        let own = json!({ "version": 1, "models": [model] });
        verdict(with(figure(), json!({ "view": view })), goal, json!({ "experiment": own })).status
    };
    // The limit is 0.234, and the loss falls before it rises.
    assert_eq!(status(json!({ "learningRate": 0.24 }), json!({})), Status::Right);
    assert_eq!(status(json!({ "learningRate": 0.24, "maxIterations": 3 }), json!({})), Status::Wrong);
    assert_eq!(status(json!({ "learningRate": 0.23 }), json!({})), Status::Wrong);
    assert_eq!(status(json!({ "learningRate": 0.24 }), json!({ "locked": ["settings"] })), Status::Wrong);
}

#[test]
fn a_damaged_assignment_is_refused_for_what_it_is() {
    let good = document(figure(), json!({ "type": "step", "model": 0, "steps": 0 }));
    let refusal = |changes: Value| Assignment::parse(&with(good.clone(), changes).to_string()).err();
    assert_eq!(refusal(json!({})), None);
    assert_eq!(refusal(json!({ "figures": [] })), Some(Problem::NotAnAssignment));
    assert_eq!(refusal(json!({ "id": "constructor" })), Some(Problem::NotAnAssignment));
    assert_eq!(refusal(json!({ "version": 3 })), Some(Problem::NewerFile));
    assert_eq!(
        refusal(json!({ "questions": vec![good["questions"][0].clone(); 101] })),
        Some(Problem::TooMany { path: "questions".into(), count: 101, limit: 100 })
    );
    let deep = format!("{{\"extra\":{}{},{}", "[".repeat(5000), "]".repeat(5000), &good.to_string()[1..]);
    assert_eq!(Assignment::parse(&deep).err(), Some(Problem::NotAnAssignment));
}

#[test]
fn a_bad_answer_costs_no_other_and_a_list_is_no_hand_in() {
    let mut written = document(figure(), json!({ "type": "goal", "conditions": [] }));
    let choice = json!({ "id": "c", "text": "", "points": 2, "figure": 3, "type": "choice", "options": ["a", "b"], "right": 1, "explanation": "" });
    written["questions"].as_array_mut().unwrap().push(choice);
    let refused = json!({ "version": 2, "models": [{ "kind": "adaline", "learningRate": -1 }] });
    let hand_in = json!({
        "format": "neuron-lab-hand-in", "version": 1, "id": "h", "name": "", "savedAt": 0,
        "assignment": { "id": "a", "title": "", "edition": "" },
        "answers": {
            "q": { "experiment": refused, "attempts": [], "changedAt": 0 },
            "c": { "value": 1, "attempts": [], "changedAt": 0 },
        },
    });
    let assignment = Assignment::parse(&written.to_string()).unwrap();
    let marks = finish(mark(&assignment, &HandIn::parse(&hand_in.to_string(), plain_name).unwrap())).unwrap();
    assert_eq!((marks.points, marks.of, marks.answers["q"].status), (2.0, 3.0, Status::Failed));
    let listed = with(hand_in, json!({ "assignment": ["a", "", ""] }));
    assert_eq!(HandIn::parse(&listed.to_string(), plain_name).err(), Some(Problem::NotAHandIn));
}

#[test]
fn points_are_added_up_with_the_teachers_own_and_the_score_leaves_free_text_out() {
    let question =
        |id: &str, kind: &str, points: f64| json!({ "id": id, "type": kind, "text": "?", "points": points });
    let choice = |id: &str, points: f64| {
        with(question(id, "choice", points), json!({ "options": ["a", "b"], "right": 0, "explanation": "" }))
    };
    let questions = json!([
        choice("a", 1.0),
        question("b", "read", 0.0),
        choice("c", 3.0),
        question("d", "text", 2.0),
        choice("e", 4.0)
    ]);
    let whole = with(document(figure(), json!({})), json!({ "questions": questions }));
    let assignment = Assignment::parse(&whole.to_string()).unwrap();
    let marked = |status| Judged { status: Some(status), given: None };

    let mut answers = [Status::Right, Status::Wrong, Status::Open, Status::Failed].map(marked);
    let points = vec![Some(1.0), Some(0.0), None, None];
    assert_eq!(assignment.tally(&answers), Tally { points, total: 1.0, possible: 10.0, score: Some(0.125) });

    (answers[1].given, answers[2].given) = (Some(1.5), Some(5.0));
    let overruled = assignment.tally(&answers);
    assert_eq!((overruled.points, overruled.total), (vec![Some(1.0), Some(1.5), Some(2.0), None], 4.5));
}

//! New questions can be handed out as they are, and no figure gives an answer away.

use crate::english::{English, file};
use crate::support::*;
use neuron_lab::assignment::{
    Answer, Asked, Assignment, Gate, HandIn, QuestionType, Sheet, Typed, plain_name,
};
use neuron_lab::describe::Describer;
use neuron_lab::edit::Moved;
use neuron_lab::experiment::{Control, Document, Panel};
use neuron_lab::{Experiment, finish, presets};
use serde_json::{Value, json};

fn written(changes: Value) -> Assignment {
    let empty = json!({
        "format": "neuron-lab-assignment", "version": 2, "id": "a", "revision": 0, "lang": "en", "title": "",
        "instructions": "", "ownNumbers": false, "feedback": "immediate", "questions": [], "figures": [],
    });
    Assignment::draft(&with(empty, changes).to_string()).unwrap()
}

fn with_defaults(figure: Value) -> Assignment {
    let mut own = written(json!({ "figures": [figure] }));
    for (kind, id) in [
        (QuestionType::Number, "n"),
        (QuestionType::Step, "s"),
        (QuestionType::Goal, "g"),
        (QuestionType::Read, "r"),
    ] {
        let proposed = finish(own.new_question(kind, id)).unwrap();
        own.questions.push(proposed.question);
        own.figures.extend(proposed.figure);
    }
    Assignment::parse(&json!(own).to_string()).unwrap()
}

fn sheets(assignment: &Assignment) -> impl Iterator<Item = Sheet<'_>> {
    assignment.questions.iter().map(move |question| Sheet { assignment, question, numbers: "ada" })
}

/// Every weight and loss that a pupil can bring the figure to show, without building it anew.
fn numbers_on(figure: Document) -> Vec<f64> {
    let view = figure.view.clone().unwrap_or_default();
    let can_step = !view.fixes(Control::Transport)
        || [Panel::Arithmetic, Panel::Exercise, Panel::Curves].into_iter().any(|panel| view.offers(panel))
        || !(view.fixes(Control::Iterations) || view.fixes(Control::Settings));
    let session = finish(Experiment::new(figure, None, None).unwrap().train());
    let iterations = if can_step { vec![0, 1, 2] } else { vec![view.iteration.unwrap_or(usize::MAX)] };
    let shown = iterations.into_iter().flat_map(|iteration| finish(session.clone().at(iteration)).snapshots);
    shown.flat_map(|own| [own.weights.clone(), vec![own.loss]].concat()).collect()
}

#[track_caller]
fn assert_keeps_its_answers(assignment: &Assignment, name: &str) {
    let shown: Vec<f64> =
        sheets(assignment).flat_map(|sheet| sheet.figure_for_pupil()).flat_map(numbers_on).collect();
    let tried = Answer { attempts: vec![Typed::Field(String::new())], ..Answer::default() };
    let expected = sheets(assignment).filter_map(|sheet| finish(sheet.mark(&tried)).unwrap().expected);
    let answers: Vec<Vec<f64>> = expected.map(|(values, _)| values).collect();
    assert!(!answers.is_empty(), "{name}");
    for answer in answers {
        let is_it =
            |numbers: &[f64]| numbers.iter().zip(&answer).all(|(own, right)| (own - right).abs() < 1e-9);
        assert!(!shown.windows(answer.len()).any(is_it), "{name} shows {answer:?}");
    }
}

#[test]
fn from_every_start_each_type_of_question_can_be_handed_out_with_its_defaults() {
    let starts = presets::STARTS.map(|name| (name, presets::written_start(name).unwrap()));
    let others = ["perceptron", "xor", "overfitting", "own-loss", "parabola"]
        .map(|name| (name, presets::preset(name).unwrap()));
    let many =
        presets::expanded(json!({ "data": "clusters", "models": [{ "kind": "network", "hidden": [2] }] }));
    for (name, figure) in starts.into_iter().chain(others).chain([("many", many.unwrap())]) {
        let assignment = with_defaults(figure);
        for sheet in sheets(&assignment) {
            let preview = finish(sheet.preview(&English)).unwrap();
            let is_on_an_added_figure = sheet.question.figure == Some(1);
            let remark = is_on_an_added_figure.then(|| {
                "This question has a small figure of its own, so that it can be worked by hand.".to_owned()
            });
            assert_eq!(
                (preview.problem, preview.remark, preview.is_too_hard),
                (None, remark, false),
                "{name} {}",
                sheet.question.id
            );
        }
        assert_eq!(assignment.questions[2].figure, Some(0), "{name}");
        assert!(assignment.figures.len() <= 2, "{name}");
        assert_keeps_its_answers(&assignment, name);
    }
}

#[test]
fn the_default_goal_of_every_start_can_be_reached() {
    for name in presets::STARTS {
        let assignment = with_defaults(presets::written_start(name).unwrap());
        let goal = sheets(&assignment).nth(2).unwrap();
        let given = json!(goal.figure_for_pupil().unwrap());
        let mut contradicted = given.clone();
        let points = contradicted["data"]["points"].as_array_mut().unwrap();
        match &points.clone()[..] {
            [first, second, ..] => points.push(json!([first[0], first[1], second[2]])),
            _ => points.extend([[0, 0, 1], [1, 1, 1], [0, 1, -1], [1, 0, -1]].map(|point| json!(point))),
        }
        let larger = with(given, json!({ "models": [{ "kind": "network", "hidden": [16, 16] }] }));
        let solves = |experiment: Value| {
            finish(goal.mark(&Answer { experiment: Some(experiment), ..Answer::default() }))
                .is_ok_and(|own| own.right == Some(true))
        };
        assert!(solves(contradicted) || solves(larger), "{name}");
    }
}

#[test]
fn the_ready_made_assignments_and_those_of_version_1_keep_their_answers() {
    let course = file("www/lessons/figures.json");
    for (name, own) in file("www/lessons/ready-made.json").as_object().unwrap() {
        let expanded = |figure: &Value| {
            presets::expanded(figure.as_str().map_or(figure, |name| &course["figures"][name]).clone())
                .unwrap()
        };
        let figures: Value = own["figures"].as_array().unwrap().iter().map(expanded).collect();
        for own_numbers in [false, true] {
            assert_keeps_its_answers(
                &written(with(own.clone(), json!({ "figures": figures, "ownNumbers": own_numbers }))),
                name,
            );
        }
    }
    let old = with(file("tests/saved/v1.assignment.json"), json!({ "ownNumbers": false }));
    assert_keeps_its_answers(&Assignment::parse(&old.to_string()).unwrap(), "version 1");
}

#[test]
fn a_number_that_must_be_read_off_keeps_its_figure_and_so_does_a_freed_one() {
    let mut own = with_defaults(presets::preset("outlier").unwrap());
    let has_slider = |own: &Assignment| {
        let figure = sheets(own).next().unwrap().figure_for_pupil().unwrap();
        !figure.models.is_empty() && !figure.view.unwrap().fixes(Control::Transport)
    };
    assert!(!has_slider(&own));
    own.questions[0].free_figure = Some(true);
    assert!(has_slider(&own));
    own.questions[0].free_figure = None;
    let Asked::Number { steps, .. } = &mut own.questions[0].asked else { panic!() };
    *steps = Some(50);
    assert!(has_slider(&own));
    assert!(finish(sheets(&own).next().unwrap().preview(&English)).unwrap().is_too_hard);
}

#[test]
fn with_feedback_withheld_a_figure_does_not_say_how_training_went() {
    let said = |feedback: &str| {
        let figure = json!({ "data": "outlier", "models": [{ "kind": "adaline", "learningRate": 1, "scale": false }] });
        let goal =
            json!({ "id": "g", "type": "goal", "text": "", "points": 1, "figure": 0, "conditions": [] });
        let own = written(
            json!({ "figures": [presets::expanded(figure).unwrap()], "questions": [goal], "feedback": feedback }),
        );
        let figure = sheets(&own).next().unwrap().figure_for_pupil().unwrap();
        let view = figure.view.clone().unwrap();
        let session = finish(Experiment::new(figure, None, None).unwrap().train());
        let describer = Describer::new(&English, &session, &view);
        json!([describer.readout(&Moved::default()), describer.summary(&Moved::default())]).to_string()
    };
    for verdict in ["diverge", "wrong"] {
        assert_eq!(
            [said("immediate").contains(verdict), said("withheld").contains(verdict)],
            [true, false],
            "{verdict}"
        );
    }
}

#[test]
fn a_page_that_gives_an_answer_away_waits_for_it() {
    let questions = json!([
        { "id": "p", "type": "text", "text": "", "points": 1 },
        { "id": "r", "type": "read", "text": "", "points": 0, "follows": "p" },
        { "id": "t", "type": "text", "text": "", "points": 1, "follows": "p" },
    ]);
    let pages = |feedback: &str, answer: Value, is_handed_in: bool| {
        let sheet = json!({
            "format": "neuron-lab-hand-in", "version": 2, "id": "h", "name": "", "savedAt": 0, "isHandedIn": is_handed_in,
            "assignment": { "id": "a", "title": "", "revision": 0 },
            "answers": { "p": with(json!({ "attempts": [], "changedAt": 0 }), answer) },
        });
        let own = written(json!({ "questions": questions, "feedback": feedback }));
        let pages = HandIn::parse(&sheet.to_string(), plain_name).unwrap().pages(&own);
        (pages[0].is_final, pages[1].gate, pages[2].gate)
    };
    let [answer, last_word, hand_in] =
        [Gate::Answer { question: 0 }, Gate::FinalAnswer { question: 0 }, Gate::HandIn { question: 0 }]
            .map(Some);
    assert_eq!(pages("immediate", json!({}), false), (false, answer, answer));
    assert_eq!(pages("immediate", json!({ "value": "x" }), true), (false, None, None));
    assert_eq!(pages("withheld", json!({}), false), (false, answer, answer));
    assert_eq!(pages("withheld", json!({ "value": "x" }), false), (false, hand_in, last_word));
    assert_eq!(pages("withheld", json!({ "value": "x", "isFinal": true }), false), (true, hand_in, None));
    assert_eq!(pages("withheld", json!({}), true), (false, answer, answer));
    assert_eq!(pages("withheld", json!({ "value": "x", "isFinal": true }), true), (true, None, None));
}

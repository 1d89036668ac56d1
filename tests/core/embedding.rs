//! Small figures: the numbers that a sentence quotes, their sliders, their films, and what Share gives out.

use crate::english::English;
use crate::support::*;
use neuron_lab::describe::{Describer, Dial, Quote, Quoting, access_fields};
use neuron_lab::experiment::{Control, Document, Handout, Language, Panel, Problem, View};
use neuron_lab::scene::timeline;
use neuron_lab::{Experiment, Session, finish};
use serde_json::{Value, from_value, json};

fn case(name: &str) -> (Session, Value) {
    let case = reference_json("single-neuron.json")[name].take();
    (finish(Experiment::parse(&case["experiment"].to_string()).unwrap().train()), case["expected"].clone())
}

fn quoted(session: &Session, view: &View, show: &str, decimals: Option<usize>) -> Result<Quote, Problem> {
    Describer::new(&English, session, view).quote(&Quoting { show: show.into(), model: None, decimals }, None)
}

#[test]
fn a_sentence_quotes_the_reference_values() {
    let (session, expected) = case("adaline, seven points");
    let text = |show: &str, decimals| quoted(&session, &View::default(), show, decimals).unwrap().text;
    for path in ["loss", "weights.1", "contributions.6", "outputs.0"] {
        let value = expected.pointer(&format!("/{}", path.replace('.', "/"))).unwrap().as_f64().unwrap();
        assert_eq!(text(path, Some(5)).replace('−', "-"), format!("{value:.5}"));
    }
    assert_eq!(text("iteration", None), expected["iterations"].to_string());
    assert_eq!(text("equation", Some(2)).replace('\u{a0}', " "), "−0.14 − 1.19x₁ + 0.23x₂ = 0");
    assert_eq!(
        [text("learningRate", None), text("kind", None), text("weights.9", None)],
        ["0.1", "ADALINE", "–"]
    );
}

#[test]
fn a_mistaken_quote_is_refused_or_left_blank() {
    let (session, view) = (case("adaline, seven points").0, View::default());
    assert_eq!(quoted(&session, &view, "los", None).unwrap_err(), Problem::UnknownKey { path: "los".into() });
    assert!(matches!(quoted(&session, &view, "loss", Some(400)), Err(Problem::OutOfRange { .. })));
    let misspelt = Problem::BadValue { path: "decimals".into(), detail: "two".into() };
    assert_eq!(Quoting::parse("loss", None, Some("two")).err(), Some(misspelt));
    let of_another = Quoting { show: "learningRate".into(), model: Some(3), decimals: None };
    let quote = Describer::new(&English, &session, &view).quote(&of_another, None).unwrap();
    assert_eq!((quote.text.as_str(), quote.label), ("–", None));
}

#[test]
fn only_a_number_that_is_set_and_not_locked_is_adjustable() {
    let session = case("adaline, seven points").0;
    let locked = View { locked: Some(vec![Control::Settings]), ..View::default() };
    let is_adjustable = |view: &View, show| quoted(&session, view, show, None).unwrap().label.is_some();
    let shown = ["learningRate", "iteration", "loss", "kind"];
    assert_eq!(shown.map(|show| is_adjustable(&View::default(), show)), [true, true, false, false]);
    assert_eq!(shown.map(|show| is_adjustable(&locked, show)), [false, true, false, false]);
}

#[test]
fn a_dial_has_round_rising_stops_that_stay_where_they_are() {
    let (session, view) = (case("adaline, seven points").0, View::default());
    let dial = |key, around| Describer::new(&English, &session, &view).dial(key, around, None).unwrap();
    let ends = |dial: &Dial| [dial.stops[0], dial.stops[dial.stop], dial.stops[dial.stops.len() - 1]];
    assert_eq!(ends(&dial("learningRate", None)), [0.001, 0.1, 10.0]);
    assert_eq!(ends(&dial("learningRate", Some(1.0))), [0.01, 0.1, 100.0]);
    assert_eq!(ends(&dial("learningRate", Some(1e6))), [0.001, 0.1, 10.0]);
    assert_eq!(ends(&dial("iteration", None)), [0.0, 226.0, 226.0]);
    assert_eq!(ends(&Dial::of_weight(-2.0, None)), [-5.0, -2.0, 5.0]);
    assert_eq!(ends(&Dial::of_weight(6.0, Some(5.0))), [-10.0, 6.0, 10.0]);
    for key in ["learningRate", "iteration", "maxIterations", "tolerance"] {
        assert!(dial(key, None).stops.is_sorted_by(|a, b| a < b), "{key}");
    }
}

#[test]
fn a_film_goes_from_the_start_to_the_end_in_a_few_seconds() {
    assert_eq!(timeline::spread(3, 60), [0, 1, 2, 3]);
    for total in [0, 1, 61, 226, 10_000_000] {
        let frames = timeline::frames(total);
        assert_eq!([frames[0].0, frames[frames.len() - 1].0], [0, total]);
        assert!(frames.is_sorted_by(|a, b| a.0 < b.0) && frames.len() <= 61);
        assert!(frames.iter().map(|frame| frame.1).sum::<u32>() < 10_000);
    }
}

#[test]
fn a_control_that_does_not_exist_is_named() {
    let parsed = |controls: Value| {
        let view = json!({ "controls": controls });
        Experiment::parse(
            &json!({ "version": 2, "data": { "points": [[0, 1]] }, "models": [], "view": view }).to_string(),
        )
    };
    assert!(parsed(json!(["slider", "more", "learningRate", "neighbourhood.epsilon"])).is_ok());
    assert!(parsed(json!(["slidre"])).err().unwrap().to_string().contains("`slidre`"));
}

fn handed_out(opening: Value, handout: Value, before_share: Option<Panel>) -> View {
    let own: Document =
        from_value(json!({ "version": 2, "data": {}, "models": [], "view": { "panel": "share" } })).unwrap();
    let handout: Handout = from_value(handout).unwrap();
    handout.laid_over(own, &from_value(opening).unwrap(), before_share, Language::En).view.unwrap()
}

#[test]
fn share_gives_a_small_figure_or_the_whole_lab() {
    let controls = |opening, handout| json!(handed_out(opening, handout, None).controls);
    let small = json!({ "controls": ["more"] });
    assert_eq!(controls(json!({}), json!({})), json!(null));
    assert_eq!(controls(json!({}), json!({ "isSmall": true })), json!(["play", "slider"]));
    assert_eq!(controls(small.clone(), json!({})), json!(["more"]));
    assert_eq!(controls(small.clone(), json!({ "view": { "controls": [] } })), json!([]));
    assert_eq!(controls(small, json!({ "isSmall": false })), json!(null));
}

#[test]
fn the_overview_is_passed_on_by_the_figures_that_have_it() {
    let lists_it = |opening| {
        let locked = json!({ "view": { "locked": ["points"] } });
        handed_out(opening, locked, Some(Panel::Curves)).panels.unwrap().contains(&Panel::Overview)
    };
    assert_eq!([json!({ "panel": "overview" }), json!({})].map(lists_it), [true, false]);
}

#[test]
fn share_lists_only_what_applies_and_no_looser_locks() {
    let session = case("adaline, seven points").0;
    let choices = Describer::new(&English, &session, &View::default()).choices_for_pupils(false);
    let pictures: Vec<Panel> = choices.pictures.iter().map(|own| own.0).collect();
    use Panel::*;
    assert_eq!(pictures, [Curves, Neuron, Landscape, Space, Loss, Evaluation]);
    assert!(choices.panels.iter().all(|own| ![Overview, Network, Draw].contains(&own.0)));

    let locked = View { locked: Some(vec![Control::Points]), ..View::default() };
    let points = &access_fields(&English, &locked, &locked)[0];
    assert_eq!(json!(points.options), json!([[[["points"], []], "Locked"], [[[], ["points"]], "Hidden"]]));
}

//! Each challenge ticks exactly when its sentence is true, and a near miss says what is missing.

use crate::english::{English, file};
use crate::support::*;
use neuron_lab::assignment::{Condition, judge};
use neuron_lab::math::dot;
use neuron_lab::words::Words;
use neuron_lab::{Experiment, Session, finish, presets};
use serde_json::{Value, json};

fn trained(experiment: &Value) -> Session {
    finish(Experiment::parse(&experiment.to_string()).unwrap().train())
}

struct Challenge {
    conditions: Value,
    /// With its points written out.
    start: Value,
    given: Session,
}

impl Challenge {
    #[track_caller]
    fn named(name: &str) -> Self {
        let Value::Object(mut own) = file("www/lessons/challenges.json")[name].take() else {
            panic!("{name}")
        };
        let all = file("www/lessons/figures.json");
        let figure = own["figure"].as_str().unwrap();
        let start = match all["presets"][figure].as_str() {
            Some(preset) => with_digits(presets::preset(preset).unwrap()),
            None => presets::expanded(all["figures"][figure].clone()).unwrap(),
        };
        let given = trained(&start);
        let start = json!(given.experiment.written_out());
        let challenge = Self { conditions: own.remove("conditions").unwrap(), start, given };
        assert!(challenge.hint(&challenge.start).is_some(), "{name} is solved from the start");
        challenge
    }

    /// `None` if it is solved.
    fn hint(&self, attempt: &Value) -> Option<String> {
        let conditions: Vec<Condition> = serde_json::from_value(self.conditions.clone()).unwrap();
        let experiment = Experiment::parse(&attempt.to_string()).unwrap();
        let view = experiment.document().view.clone().unwrap_or_default();
        let session = finish(experiment.retrain(self.given.runs.clone()));
        let found = finish(judge(&conditions, &self.given.experiment.written_out(), &session, &view));
        assert_eq!(found.solved, found.unmet.is_none());
        found.unmet.map(|index| English.sentence(self.conditions[index]["hint"].as_str().unwrap(), &[]))
    }

    #[track_caller]
    fn solved_by(&self, attempt: Value) {
        assert_eq!(self.hint(&attempt), None);
    }

    #[track_caller]
    fn missed_by(&self, attempt: Value, expected: &str) {
        let hint = self.hint(&attempt).unwrap_or_default();
        assert!(hint.contains(expected), "the hint is \"{hint}\"");
    }

    fn set(&self, changes: Value) -> Value {
        setting(self.start.clone(), 0, changes)
    }

    fn set_second(&self, changes: Value) -> Value {
        setting(self.start.clone(), 1, changes)
    }

    fn add(&self, points: Value) -> Value {
        adding(self.start.clone(), points)
    }

    fn replace(&self, row: usize, point: Value) -> Value {
        let mut changed = self.add(json!([]));
        changed["data"]["points"][row] = point;
        changed
    }

    fn with(&self, changes: Value) -> Value {
        with(self.start.clone(), changes)
    }

    fn weights(&self) -> &[f64] {
        &self.given.snapshots[0].weights
    }
}

fn setting(mut experiment: Value, model: usize, changes: Value) -> Value {
    experiment["models"][model] = with(experiment["models"][model].take(), changes);
    experiment
}

fn adding(mut experiment: Value, points: Value) -> Value {
    experiment["data"]["generate"].take();
    experiment["data"]["points"].as_array_mut().unwrap().extend(points.as_array().unwrap().clone());
    experiment
}

fn viewing(mut experiment: Value, view: Value) -> Value {
    experiment["view"] = view;
    experiment
}

#[test]
fn every_challenge_is_tested_here() {
    let source = std::fs::read_to_string(file!()).unwrap();
    for name in file("www/lessons/challenges.json").as_object().unwrap().keys() {
        assert!(source.contains(&format!("named(\"{name}\")")), "{name}");
    }
}

#[test]
fn the_perceptron() {
    let never = Challenge::named("neverSettles");
    never.solved_by(never.add(json!([[1.7, 1.3, -1]])));
    never.solved_by(never.replace(0, json!([-1.4, -0.7, 1])));
    never.solved_by(never.add(json!([[2, 1, -1]])));
    never.missed_by(never.add(json!([[2, 0.99, -1]])), "still separates");

    let slow = Challenge::named("slowPerceptron");
    slow.solved_by(slow.add(json!([[2, 0.6, -1]])));
    slow.missed_by(slow.add(json!([[3, 3, 1]])), "fewer than 60");
    slow.missed_by(slow.set(json!({ "startWeights": [60, 0, 0] })), "Change only the points");
    slow.missed_by(slow.add(json!([[1.7, 1.3, -1]])), "No straight line");
    slow.missed_by(slow.add(json!([[2, 0.999, -1], [2.1, 1.001, 1], [1.5, 0.999, -1]])), "has not settled");
}

#[test]
fn the_learning_rate() {
    let diverge = Challenge::named("diverge");
    diverge.solved_by(diverge.set(json!({ "learningRate": 0.3 })));
    diverge.solved_by(diverge.set(json!({ "learningRate": 1, "maxIterations": 20 })));
    diverge.missed_by(diverge.set(json!({ "learningRate": 0.29 })), "does not blow up");
    diverge.missed_by(diverge.set(json!({ "learningRate": 0.3, "maxIterations": 3 })), "does not blow up");

    let hurry = Challenge::named("hurry");
    hurry.solved_by(hurry.set(json!({ "learningRate": 0.26 })));
    hurry.solved_by(hurry.set(json!({ "learningRate": 0.26, "startWeights": [0, 0, 0], "label": "mine" })));
    for other in [json!({ "maxIterations": 100 }), json!({ "tolerance": 1e-4 })] {
        hurry.missed_by(
            hurry.set(with(other, json!({ "learningRate": 0.2 }))),
            "other than the learning rate",
        );
    }
    hurry.missed_by(hurry.set(json!({ "learningRate": 0.15 })), "not in fewer than 120");
    hurry.missed_by(hurry.set(json!({ "learningRate": 1 })), "does not end at the bottom");
}

#[test]
fn lines_by_hand() {
    let placed =
        |challenge: &Challenge, weights: Value| challenge.set_second(json!({ "startWeights": weights }));
    let separate = Challenge::named("separateByHand");
    separate.solved_by(placed(&separate, json!([-2, -6, 4])));
    separate.solved_by(placed(&separate, json!([-2000, -6000, 4000])));
    separate.missed_by(placed(&separate, json!([2, 6, -4])), "wrong side");

    let near = Challenge::named("nearOptimum");
    near.solved_by(placed(&near, json!([-1, -3, 1.7])));
    near.missed_by(placed(&near, json!([-2, -6, 4])), "0.9 or more");

    let fit = Challenge::named("fitByHand");
    fit.solved_by(placed(&fit, json!([0.2, 1.2])));
    fit.solved_by(placed(&fit, json!([0.5, 1.1])));
    fit.missed_by(placed(&fit, json!([0.8, 1])), "1.3 or more");
    fit.missed_by(placed(&fit, json!([0.4, 1.2])), "1.3 or more");
    fit.missed_by(fit.set_second(json!({ "maxIterations": 1000, "learningRate": 0.01 })), "place by hand");
}

#[test]
fn far_points() {
    let any = Challenge::named("breakAdaline");
    any.solved_by(any.add(json!([[1, -1, -1]])));
    any.solved_by(any.add(json!([[0, 0, -1], [1.5, -1.3, -1]])));
    any.solved_by(any.add(json!([[-1.9, 1.7, 1]])));
    any.missed_by(any.add(json!([[0.3, 0, -1]])), "still gets every point right");
    any.missed_by(any.add(json!([[-0.3, 0.5, -1]])), "No straight line");
    any.missed_by(adding(any.replace(5, json!([1, -1, -1])), json!([[0, 0, -1]])), "moved, recoloured");

    let blue = Challenge::named("breakWithBlue");
    blue.solved_by(blue.add(json!([[-1.9, 1.7, 1]])));
    blue.solved_by(blue.add(json!([[-0.4, 0.5, 1], [-1.9, 1.7, 1]])));
    blue.missed_by(blue.add(json!([[1, -1, -1]])), "added a red point");
    blue.missed_by(adding(blue.replace(4, json!([-0.1, 0.2, 1])), json!([[1, -1, -1]])), "moved, recoloured");
}

#[test]
fn the_plateau() {
    let stuck = Challenge::named("plateau");
    stuck.solved_by(stuck.set(json!({ "startWeights": 10 })));
    stuck.solved_by(stuck.set(json!({ "startWeights": [-20, 0, 0] })));
    stuck.solved_by(stuck.set_second(json!({ "startWeights": 10, "loss": "squared" })));
    stuck.missed_by(stuck.set(json!({ "tolerance": 0.5 })), "nothing changed but");
    stuck.missed_by(stuck.set(json!({ "startWeights": 1 })), "every point right");
    stuck.missed_by(stuck.set_second(json!({ "startWeights": 10 })), "with the squared loss");

    let escape = Challenge::named("escape");
    escape.solved_by(escape.set_second(json!({ "startWeights": 10 })));
    let mut three = escape.start.clone();
    three["models"]
        .as_array_mut()
        .unwrap()
        .push(json!({ "kind": "perceptron", "startWeights": [10, 20, 30] }));
    escape.solved_by(three);
    escape.missed_by(escape.set_second(json!({ "startWeights": [10, 10, 9] })), "all three weights");
    escape.missed_by(escape.set(json!({ "startWeights": 10 })), "still wrong");
}

#[test]
fn networks() {
    let squares = json!(["x1^2", "x2^2"]);
    let ring = Challenge::named("ring");
    ring.solved_by(ring.set(json!({ "hidden": [4] })));
    ring.solved_by(ring.set(json!({ "hidden": [1], "extraInputs": squares })));
    ring.missed_by(ring.set(json!({ "hidden": [4, 1] })), "too many");
    ring.missed_by(ring.set(json!({ "hidden": [2] })), "still wrong");

    let flat = Challenge::named("ringWithoutLayer");
    flat.solved_by(flat.set(json!({ "hidden": [], "extraInputs": squares })));
    let more = json!({ "hidden": [], "extraInputs": ["x1^2", "x2^2", "sin x1"], "loss": "cross-entropy" });
    flat.solved_by(flat.set(more));
    flat.missed_by(flat.set(json!({ "extraInputs": squares })), "still a hidden layer");
    flat.missed_by(flat.set(json!({ "hidden": [], "extraInputs": ["x1*x2"] })), "still wrong");

    let arms = Challenge::named("arms");
    arms.solved_by(arms.set(json!({ "hidden": [8] })));
    arms.solved_by(arms.set(json!({ "hidden": [5, 3] })));
    arms.missed_by(arms.set(json!({ "hidden": [9] })), "too many");
    arms.missed_by(arms.set(json!({ "hidden": [1] })), "still wrong");
}

#[test]
fn neighbourhoods() {
    let near = Challenge::named("nearCeiling");
    near.solved_by(near.set(json!({ "hidden": [3], "neighbourhood": { "epsilon": "max" } })));
    near.solved_by(near.set(json!({ "hidden": [3], "neighbourhood": { "shape": "box" } })));
    near.solved_by(near.set(json!({ "hidden": [3], "neighbourhood": { "epsilon": 0.105 } })));
    near.missed_by(near.set(json!({ "hidden": [4], "neighbourhood": {} })), "too many");
    let untrained = json!({ "hidden": [3], "neighbourhood": { "epsilon": 0.03 }, "maxIterations": 1 });
    near.missed_by(near.set(untrained), "below 90%");
    near.missed_by(near.set(json!({ "neighbourhood": null })), "no neighbourhoods");

    let claim = Challenge::named("falseClaim");
    claim.solved_by(claim.set(json!({ "neighbourhood": { "method": "paper" } })));
    claim.solved_by(claim.set(json!({ "neighbourhood": { "method": "paper", "epsilon": 0.15 } })));
    claim.missed_by(claim.set(json!({ "hidden": [8] })), "not the paper");
    claim.missed_by(
        claim.set(json!({ "hidden": [], "neighbourhood": { "method": "paper" } })),
        "less than 20%",
    );
}

#[test]
fn a_rare_class() {
    let rare = Challenge::named("findTheRare");
    rare.solved_by(rare.set(json!({ "classWeights": true })));
    rare.solved_by(rare.set(json!({ "l2": 0, "hidden": [32] })));
    rare.missed_by(rare.set(json!({ "seed": 2 })), "Some blue point");
    rare.missed_by(rare.set(json!({ "startWeights": 0, "maxIterations": 0 })), "more than 20");

    let screening = Challenge::named("screening");
    screening.solved_by(screening.set(json!({ "threshold": libm::log(6.0 / 94.0) })));
    screening.solved_by(screening.set(json!({ "threshold": -2.8 })));
    screening.missed_by(screening.set(json!({ "threshold": -1 })), "Fewer than 80%");
    screening.missed_by(screening.set(json!({ "threshold": -5 })), "Fewer than 85%");
}

#[test]
fn tables() {
    let scale = Challenge::named("tameTheScale");
    scale.solved_by(scale.set(json!({ "scale": true })));
    scale.solved_by(scale.set(json!({ "scale": true, "kind": "adaline", "loss": null })));
    scale.missed_by(scale.set(json!({ "maxIterations": 3000 })), "More than five");

    let mut seed: u64 = 5;
    let mut random = || {
        seed = seed * 48_271 % 2_147_483_647;
        seed as f64 / 2_147_483_647.0
    };
    let noise: Vec<Vec<f64>> = (0..100)
        .map(|i| (0..8).map(|_| random()).chain([if i % 2 == 1 { 1.0 } else { -1.0 }]).collect())
        .collect();
    let rows = |row: &dyn Fn(&[f64]) -> Vec<f64>| noise.iter().map(|own| row(own)).collect::<Vec<_>>();
    let signal = rows(&|row| [&[row[0] + 0.4 * row[8]], &row[1..]].concat());

    let own = Challenge::named("bringData");
    let data = |points: &[Vec<f64>]| {
        let features: Vec<String> = (1..points[0].len()).map(|i| format!("q{i}")).collect();
        json!({ "points": points, "names": { "features": features } })
    };
    let table = |points: &[Vec<f64>], evaluation: Value| {
        own.with(json!({ "data": data(points), "evaluation": evaluation, "view": null }))
    };
    let numbers = |points: &[Vec<f64>]| {
        let data = with(data(points), json!({ "task": "number" }));
        own.with(json!({ "data": data, "models": [{ "kind": "linear" }], "view": null }))
    };
    own.solved_by(table(&signal, json!(null)));
    own.solved_by(table(&signal, json!({ "folds": 10 })));
    own.solved_by(numbers(&rows(&|row| [&row[..3], &[50.0 * row[0] + row[4]]].concat())));
    own.missed_by(table(&noise, json!(null)), "not a quarter smaller");
    own.missed_by(
        setting(table(&noise, json!(null)), 0, json!({ "kind": "network" })),
        "not a quarter smaller",
    );
    own.missed_by(numbers(&rows(&|row| row[..4].to_vec())), "not a quarter smaller");
    own.missed_by(table(&signal, json!({ "method": "training" })), "choose cross-validation");
    own.missed_by(own.set(json!({ "kind": "network" })), "not a table of your own");
}

#[test]
fn where_three_classes_meet() {
    let meet = Challenge::named("crossroads");
    let weights = meet.weights();
    let [[a, b, c], [d, e, f]] = [3, 6].map(|first| [0, 1, 2].map(|i| weights[first + i] - weights[i]));
    let by_cramers_rule = [(c * d - a * f) / (b * f - c * e), (a * e - b * d) / (b * f - c * e)];
    meet.solved_by(viewing(meet.start.clone(), json!({ "probe": by_cramers_rule })));
    meet.solved_by(viewing(meet.set(json!({ "maxIterations": 0 })), json!({ "probe": [3, 3] })));
    meet.missed_by(viewing(meet.start.clone(), json!({ "probe": [0, 0.5] })), "less than 25%");
    meet.missed_by(viewing(meet.start.clone(), json!({})), "no star");
}

#[test]
fn numbers() {
    let tip = Challenge::named("tipTheLine");
    tip.solved_by(tip.add(json!([[9, 0]])));
    tip.solved_by(tip.add(json!([[-1, 9]])));
    tip.solved_by(setting(tip.add(json!([[9, 0]])), 0, json!({ "maxIterations": 3 })));
    tip.missed_by(tip.add(json!([[3, 0]])), "still rises");
    tip.missed_by(tip.add(json!([[9, 0], [8, 0]])), "exactly one");
    tip.missed_by(tip.replace(0, json!([1, 30])), "moved or deleted");

    let degree = Challenge::named("bestDegree");
    [3, 5].into_iter().for_each(|own| degree.solved_by(degree.set(json!({ "degree": own }))));
    [2, 6].into_iter().for_each(|own| degree.missed_by(degree.set(json!({ "degree": own })), "0.3 or more"));

    let more = Challenge::named("moreData");
    let generating = |changes: Value| {
        let recipe = with(more.start["data"]["generate"].clone(), changes);
        more.with(json!({ "data": { "task": "number", "generate": recipe } }))
    };
    more.solved_by(generating(json!({ "size": 200 })));
    more.solved_by(generating(json!({ "size": 2000, "noise": 0.28, "seed": 4 })));
    more.missed_by(generating(json!({ "size": 22 })), "0.3 or more");
    more.missed_by(generating(json!({ "size": 200, "noise": 0.1 })), "at least the noise");
    more.missed_by(more.set(json!({ "degree": 3 })), "not 12");
    more.missed_by(more.with(json!({ "evaluation": { "method": "training" } })), "choose cross-validation");
}

/// A 64-32-10 ReLU network, worked out without the library.
struct Reader<'a>(&'a [f64]);

impl Reader<'_> {
    fn hidden(&self, pixels: &[f64]) -> Vec<f64> {
        (0..32).map(|j| (dot(&self.0[64 * j..64 * (j + 1)], pixels) + self.0[2048 + j]).max(0.0)).collect()
    }

    fn out(&self, class: usize) -> &[f64] {
        &self.0[2080 + 32 * class..][..32]
    }

    /// From the likeliest.
    fn classes(&self, pixels: &[f64]) -> Vec<usize> {
        let score = |class: usize| dot(self.out(class), &self.hidden(pixels)) + self.0[2400 + class];
        let mut classes: Vec<usize> = (0..10).collect();
        classes.sort_by(|&a, &b| score(b).total_cmp(&score(a)));
        classes
    }

    /// Nudges every pixel towards the second most likely class.
    fn retouched(&self, digit: &[f64], size: f64) -> Vec<f64> {
        let (pixels, own) = (&digit[..64], digit[64] as usize);
        let (hidden, rival) = (self.hidden(pixels), self.classes(pixels)[1]);
        let awake = (0..32).filter(|&j| hidden[j] > 0.0);
        let slope = |i: usize| {
            awake.clone().map(|j| (self.out(rival)[j] - self.out(own)[j]) * self.0[64 * j + i]).sum::<f64>()
        };
        (0..64).map(|i| (pixels[i] + size * slope(i).signum()).clamp(0.0, 16.0)).collect()
    }
}

#[test]
fn fooling_a_digit() {
    let fool = Challenge::named("foolByHand");
    let reader = Reader(fool.weights());
    let test: Vec<Vec<f64>> = serde_json::from_value(fool.start["data"]["test"].clone()).unwrap();
    let view = |changes: Value| viewing(fool.start.clone(), with(fool.start["view"].clone(), changes));
    let digit = &test[fool.start["view"]["testPoint"].as_u64().unwrap() as usize];
    let by = |size: f64| json!({ "retouched": reader.retouched(digit, size) });
    fool.solved_by(view(by(2.0)));
    fool.solved_by(view(by(1.5)));
    fool.missed_by(view(by(0.05)), "It is proved");
    fool.missed_by(view(with(by(0.05), json!({ "epsilon": 2 }))), "still recognises");
    fool.missed_by(view(by(2.5)), "more than 2");
    let misread = test.iter().position(|own| reader.classes(&own[..64])[0] != own[64] as usize).unwrap();
    fool.missed_by(view(json!({ "testPoint": misread, "retouched": test[misread][..64] })), "even unchanged");
}

#[test]
fn downhill_on_a_function() {
    let one = Challenge::named("oneStep");
    one.solved_by(one.set(json!({ "learningRate": 0.5 })));
    one.missed_by(one.set(json!({ "learningRate": 0.45 })), "not with the first step");
    one.missed_by(one.set(json!({ "learningRate": 1 })), "does not end at the bottom");
    one.missed_by(one.set(json!({ "startWeights": [2] })), "other than the learning rate");
    one.missed_by(one.with(json!({ "data": { "function": "0x" } })), "other than the learning rate");

    let deeper = Challenge::named("deeperValley");
    deeper.solved_by(deeper.set(json!({ "startWeights": [0.2] })));
    deeper.missed_by(deeper.set(json!({ "startWeights": [0.3] })), "deeper valley");

    let bend = Challenge::named("roundTheBend");
    bend.solved_by(bend.set(json!({ "optimiser": "momentum" })));
    bend.missed_by(bend.set(json!({ "learningRate": 0.018 })), "still 0.001");
    bend.missed_by(bend.set(json!({ "maxIterations": 5000 })), "Change only");
}

#[test]
fn own_losses_and_relus() {
    let survive = Challenge::named("survive");
    for loss in ["max(0, 1 - tz)", "e^(-tz)", "ln(1 + e^(-tz))"] {
        survive.solved_by(survive.set(json!({ "loss": loss })));
    }
    survive.missed_by(survive.set(json!({ "loss": "|t - o|" })), "still wrong");
    survive.missed_by(survive.replace(6, json!([0.1, 0, -1])), "other than the loss");

    let tent = Challenge::named("tent");
    tent.solved_by(tent.set(json!({ "startWeights": [1, 1, 0, -2, 1, -2, 0] })));
    tent.missed_by(tent.set(json!({ "startWeights": [1, 1, 0, -2, 1, -1, 0] })), "misses some points");
}

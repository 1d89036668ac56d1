use crate::support::*;
use neuron_lab::certify::Verdict;
use neuron_lab::data::{Class, Hand, Target};
use neuron_lab::experiment::Fooling;
use neuron_lab::export::{Format, Labels, export};
use neuron_lab::geometry::{Point, point};
use neuron_lab::math::{extent, median, random, uniform};
use neuron_lab::model::{Neighbourhoods, Norm};
use neuron_lab::{Session, finish};
use serde_json::{Value, json};

fn on_digits(settings: Value) -> Session {
    let part = |test: bool| {
        digits()
            .into_iter()
            .enumerate()
            .filter(|(row, _)| (row % 5 == 4) == test)
            .map(|(_, digit)| digit)
            .collect::<Vec<_>>()
    };
    let data = json!({ "task": "classes", "points": part(false), "test": part(true), "image": { "width": 8, "height": 8, "max": 16 } });
    train(data, with(json!({ "kind": "network", "hidden": [32], "activation": "relu" }), settings))
}

fn with_boxes(seed: u32) -> Session {
    on_digits(json!({ "seed": seed, "neighbourhood": { "shape": "box", "epsilon": 1 } }))
}

#[test]
fn held_out_digits_are_right_and_certified() {
    let sessions = [1, 2, 3, 4, 5].map(with_boxes);
    let all = sessions.each_ref().map(|session| session.snapshots[0].test.unwrap());
    println!("digits: {all:.3?}, certified {:.3}", median(all.iter().map(|test| test.certified).collect()));
    assert!(
        all.iter().all(|test| test.right >= 0.96
            && test.certified >= 0.83
            && test.survived - test.certified <= 0.03),
        "{all:?}"
    );

    let network = shown_network(&sessions[0]);
    let test = sessions[0].experiment.test();
    let survives = |&(x, class): &(&[f64], Class)| {
        // The pictures within 1 of x form a box with another centre.
        let sides: Vec<[f64; 2]> =
            x.iter().map(|pixel| [(pixel - 1.0).max(0.0), (pixel + 1.0).min(16.0)]).collect();
        let centre: Vec<f64> = sides.iter().map(|[low, high]| 0.5 * (low + high)).collect();
        let lengths = sides.iter().map(|[low, high]| 0.5 * (high - low)).collect();
        lowest_lead(&network, &centre, class, &Neighbourhoods::with_lengths(Norm::Max, &[lengths], 0.0), 1.0)
            > 0.0
    };
    let survived = test.classified().filter(survives).count() as f64 / test.len() as f64;
    assert!(all[0].certified <= survived && (survived - all[0].survived).abs() < 0.01, "{survived}");

    let (run, shown) = sessions[0].model(0).unwrap();
    let verdicts = test.iter().map(|picture| finish(Fooling::new(run, shown, picture, 1.0)).unwrap().verdict);
    let safe = verdicts.filter(|&verdict| verdict == Verdict::Safe).count();
    assert_eq!(safe as f64 / test.len() as f64, all[0].certified);
}

#[test]
fn counter_examples_and_exported_boxes_hold_only_possible_pixels() {
    let signed =
        |row: &Vec<f64>| [row[..64].iter().map(|pixel| pixel / 8.0 - 1.0).collect(), vec![row[64]]].concat();
    let points: Vec<Vec<f64>> = digits().iter().filter(|row| row[64] < 3.0).take(45).map(signed).collect();
    let data = json!({ "task": "classes", "points": points, "image": { "width": 8, "height": 8, "min": -1, "max": 1 } });
    for neighbourhood in [json!({ "shape": "box", "epsilon": 0.1 }), json!({ "epsilon": 0.5 })] {
        let model =
            json!({ "kind": "network", "hidden": [6], "maxIterations": 100, "neighbourhood": neighbourhood });
        let session = train(data.clone(), model);
        let (run, shown) = session.model(0).unwrap();
        let found = shown.margin.as_ref().unwrap().refuted_by.as_ref().unwrap();
        assert!(found.place.iter().all(|pixel| (-1.0..=1.0).contains(pixel)), "{found:?}");
        assert_ne!(run.setup.answer(&shown.scaled, &found.place), run.setup.points.target(found.row));

        let claim = |epsilon| Format::Vnnlib { point: Some(0), test: None, epsilon: Some(epsilon) };
        assert!(claim(-0.1).check().is_err() && claim(f64::NAN).check().is_err());
        let Some(file) = export(run, shown, session.experiment.test(), claim(0.5), &Labels::default()) else {
            continue;
        };
        let text = String::from_utf8(file).unwrap();
        let bound =
            |line: &str| line.trim_end_matches(')').rsplit(' ').next().unwrap().parse::<f64>().unwrap();
        let bounds = text.lines().filter(|line| line.contains("= X_")).map(bound);
        assert_eq!(extent(bounds), (-1.0, 1.0));
    }
}

#[test]
fn digits_that_fool_the_plain_network_are_proved_safe_with_boxes() {
    let plain = on_digits(json!({}));
    let boxed = with_boxes(1);
    let mut fooled_and_proved = 0;
    for (x, target) in plain.experiment.test().iter().take(60) {
        let [attacked, defended] = [&plain, &boxed].map(|session| {
            let (run, shown) = session.model(0).unwrap();
            let found = finish(Fooling::new(run, shown, (x, target), 1.0)).unwrap();
            assert!(
                found
                    .picture
                    .iter()
                    .zip(x)
                    .all(|(new, old)| (new - old).abs() <= 1.0 && (0.0..=16.0).contains(new))
            );
            assert_eq!(
                run.setup.answer(&shown.scaled, &found.picture) != target,
                found.verdict == Verdict::Crosses
            );
            found.verdict
        });
        fooled_and_proved += usize::from((attacked, defended) == (Verdict::Crosses, Verdict::Safe));
    }
    assert!(fooled_and_proved >= 5, "{fooled_and_proved}");
}

#[test]
fn handwriting_is_read_wherever_and_however_large_it_is() {
    let session = on_digits(json!({}));
    let (run, shown) = session.model(0).unwrap();
    let hand = Hand::of(session.experiment.data()).unwrap();
    let forms: Vec<(usize, Vec<Vec<[f64; 2]>>)> =
        serde_json::from_value(reference_json("strokes.json")).unwrap();
    let mut random = random(2, 0);
    let mut misread = Vec::new();
    for (digit, strokes) in &forms {
        let as_drawn: Vec<Vec<Point>> =
            strokes.iter().map(|stroke| stroke.iter().map(|&[x, y]| point(x, y)).collect()).collect();
        let answer = run.setup.answer(&shown.scaled, &hand.picture(&as_drawn));
        assert_eq!(answer, Target::Class(Class(*digit)), "{strokes:?}");
        for _ in 0..10 {
            let [size, width, slant, left, top] = std::array::from_fn(|_| uniform(&mut random));
            let size = libm::exp(2.0 * size);
            let mut written = |&[x, y]: &[f64; 2]| {
                let [x, y] = [x, y].map(|exact| exact + 1.5 * uniform(&mut random));
                point(
                    900.0 * left + size * (x * (1.0 + 0.25 * width) + 0.25 * slant * y),
                    900.0 * top + size * y,
                )
            };
            let strokes: Vec<Vec<Point>> =
                strokes.iter().map(|stroke| stroke.iter().map(&mut written).collect()).collect();
            let answer = run.setup.answer(&shown.scaled, &hand.picture(&strokes));
            misread.extend((answer != Target::Class(Class(*digit))).then_some((*digit, answer)));
        }
    }
    println!("handwriting: {} of {} misread", misread.len(), 10 * forms.len());
    assert!(2 * misread.len() <= forms.len(), "{misread:?}");
    assert!(hand.picture(&[vec![point(3.0, 3.0)]]).iter().all(|pixel| (0.0..=16.0).contains(pixel)));
}

#[test]
fn neurons_with_a_thousand_features_get_a_safe_rate_and_the_least_squares_line() {
    let mut random = random(4, 0);
    let rows = |count: usize, features: usize, random: &mut _| -> Vec<Vec<f64>> {
        (0..count).map(|_| (0..features).map(|_| uniform(random)).collect()).collect()
    };
    let classified: Vec<Vec<f64>> =
        rows(60, 1024, &mut random).into_iter().map(|x| [&x[..], &[x[0].signum()]].concat()).collect();
    for kind in ["sigmoid", "perceptron"] {
        assert_eq!(train(json!(classified), json!({ "kind": kind })).snapshots[0].misclassified, 0);
    }
    let exact: Vec<Vec<f64>> = rows(400, 210, &mut random)
        .into_iter()
        .map(|x| [&x[..], &[5.0 + 2.0 * x[0] - x[209]]].concat())
        .collect();
    let session = train(json!({ "task": "number", "points": exact }), json!({ "kind": "linear" }));
    let expected = [vec![5.0, 2.0], vec![0.0; 208], vec![-1.0]].concat();
    assert_close(&session.snapshots[0].weights, &expected, 1e-6);
    assert_close(&session.report().models[0].optimum.as_ref().unwrap().1, &expected, 1e-6);
}

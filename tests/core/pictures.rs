use crate::support::*;
use neuron_lab::certify::Verdict;
use neuron_lab::data::{Class, Hand, Target};
use neuron_lab::experiment::Fooling;
use neuron_lab::geometry::{Point, point};
use neuron_lab::math::{median, random, uniform};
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
    let shapes = &sessions[0].runs[0].separation().unwrap().shapes;
    let test = sessions[0].experiment.test();
    let survivors =
        test.classified().filter(|&(x, class)| lowest_lead(&network, x, class, shapes, 1.0) > 0.0).count();
    let survived = survivors as f64 / test.len() as f64;
    assert!(all[0].certified <= survived && (survived - all[0].survived).abs() < 0.01, "{survived}");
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
    assert!(misread.len() <= forms.len(), "{misread:?}");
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

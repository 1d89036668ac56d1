use crate::support::*;
use neuron_lab::experiment::View;
use neuron_lab::math::{random, uniform};
use neuron_lab::pace::Job;
use neuron_lab::train::Notice;
use neuron_lab::{Experiment, Session, finish};
use serde_json::{Value, json};

/// Presses Stop after so many slices. Also returns how many more it took to wind up.
fn stopped_after(experiment: Experiment, slices: usize) -> (Session, usize) {
    let mut job = Job::new(experiment.train());
    for slice in 0.. {
        if slice == slices {
            job.stop();
        }
        if let Some(session) = job.advance() {
            return (session, slice.saturating_sub(slices));
        }
    }
    unreachable!()
}

fn overlapping() -> Value {
    json!({ "generate": { "pattern": "blobs", "size": 200, "noise": 0.6 } })
}

#[test]
fn a_stopped_run_is_repeated_by_its_stopped_at() {
    let models = [
        json!({ "kind": "sigmoid", "tolerance": 0, "maxIterations": 3000 }),
        json!({ "kind": "network", "batchSize": 7, "maxIterations": 300 }),
        json!({ "kind": "network", "maxIterations": 200, "neighbourhood": {} }),
        json!({ "kind": "network", "maxIterations": 200, "neighbourhood": { "method": "paper" } }),
    ];
    for model in models {
        let mut stops = std::collections::BTreeSet::new();
        for slices in [0, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144] {
            let report = stopped_after(experiment(overlapping(), model.clone()), slices).0.report();
            let stopped_at = report.models[0].stopped_at;
            let again = train(overlapping(), with(model.clone(), json!({ "stoppedAt": stopped_at })));
            assert_eq!(json!(again.report()), json!(report), "{model} after {slices} slices");
            stops.extend(stopped_at);
        }
        assert!(stops.len() >= 5, "{model}: {stops:?}");
    }
}

#[test]
fn stopping_changes_no_iteration_before_it() {
    let model = json!({ "kind": "network", "neighbourhood": { "epsilon": 0.2 } });
    let whole = finish(train(json!(dataset("xor")), model.clone()).at(50));
    let cut = train(json!(dataset("xor")), with(model, json!({ "stoppedAt": 50 })));
    assert_eq!((cut.iterations(), &cut.snapshots[0].weights), (50, &whole.snapshots[0].weights));
}

#[test]
fn stop_skips_a_proof_that_would_take_minutes() {
    let data = json!({ "generate": { "pattern": "moons", "size": 6000, "noise": 0.02 } });
    // The second is stopped after its training, during the proof.
    for (iterations, slices) in [(1000, 1500), (1, 4000)] {
        let neighbourhood = json!({ "epsilon": 0.05, "method": "paper" });
        let model = json!({ "kind": "network", "hidden": vec![64; 6], "maxIterations": iterations, "neighbourhood": neighbourhood });
        let (session, slices_more) = stopped_after(experiment(data.clone(), model), slices);
        assert_eq!(session.runs[0].log.notices, [Notice::Stopped, Notice::NotProved]);
        // One pass over these points in f64 is about 700 slices, and a proof is over a hundred passes.
        assert!(slices_more < 3000, "{slices_more}");
    }
}

#[test]
fn stop_ends_large_jobs_promptly() {
    let mut random = random(1, 0);
    let mut wide = |count: usize, features: usize| {
        let row = |row: usize| {
            [
                (0..features).map(|_| uniform(&mut random)).collect(),
                vec![if row.is_multiple_of(2) { 1.0 } else { -1.0 }],
            ]
            .concat()
        };
        json!((0..count).map(row).collect::<Vec<Vec<f64>>>())
    };
    let jobs = [
        (
            wide(1000, 64),
            json!({ "kind": "network", "hidden": [64, 64], "neighbourhood": { "method": "paper" } }),
        ),
        (wide(100_000, 2), json!({ "kind": "network", "hidden": vec![64; 6] })),
        (wide(2000, 600), json!({ "kind": "adaline" })),
    ];
    for (data, model) in jobs {
        let experiment = experiment(data, model.clone());
        for slices in [100, 4000, 9000] {
            let (session, slices_more) = stopped_after(experiment.clone(), slices);
            assert!(session.runs[0].log.stopped || slices_more == 0);
            // One pass of the kernel over the largest of these is about 3,000 slices.
            assert!(slices_more < 4000, "{model}: {slices_more} more after {slices}");
        }
    }
}

#[test]
fn a_round_shows_the_size_and_the_network_that_were_tested() {
    let model =
        json!({ "kind": "network", "seed": 2, "maxIterations": 600, "neighbourhood": { "method": "paper" } });
    let trained = train(json!(dataset("seven")), model);
    let rounds = trained.report().models.remove(0).rounds;
    assert!(rounds.iter().any(|round| round.passed) && rounds.iter().any(|round| !round.passed));
    for (index, round) in rounds.iter().enumerate() {
        let view = View { iteration: Some(round.end), round: Some(index), ..View::default() };
        let sizes = finish(trained.clone().as_in(&view)).report().models.remove(0).epsilon.unwrap();
        assert_eq!(sizes.shown, round.epsilon);
        assert_eq!(sizes.claimed > round.epsilon, round.passed, "round {index}");
    }
}

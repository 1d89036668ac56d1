//! The numbers that describe the shown iteration.

use super::Session;
use crate::certify::CounterExample;
use crate::data::{CentredPolynomial, Scale, Scaling, Task};
use crate::math::length;
use crate::model::Rule;
use crate::train::network::{HeldOut, Round, Technique};
use crate::train::settings::Kind;
use crate::train::{Advice, Metrics, Notice, Outcome, Run, Schedule, Snapshot};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub iteration: usize,
    /// The length of the longest run.
    pub iterations: usize,
    /// How many rows an import left out.
    pub dropped: usize,
    pub features: usize,
    pub models: Vec<ModelReport>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ModelReport {
    pub kind: Kind,
    pub rule: Option<Rule>,
    /// Whether it is a line placed by hand, which is never trained.
    pub hand_placed: bool,
    pub outcome: Outcome,
    /// The length of this run.
    pub iterations: usize,
    /// The iteration that the rest describes.
    pub iteration: usize,
    /// In the data's own units.
    pub weights: Vec<f64>,
    /// For a polynomial whose points lie far from x = 0.
    pub centred: Option<CentredPolynomial>,
    pub loss: f64,
    pub misclassified: usize,
    /// Where the target is a number.
    pub metrics: Option<Metrics>,
    /// Its learning rate is that of the next step.
    pub schedule: Schedule,
    /// Whether each step searches for its own learning rate.
    pub searches_rate: bool,
    /// Whether the scaling is by the median and the median absolute deviation.
    pub robust: bool,
    /// Whether training began from start weights that it found itself.
    pub found_start: bool,
    /// For a network, the strength of L2 in force, whether given or chosen.
    pub l2: Option<f64>,
    pub threshold: f64,
    /// The features, and any extra inputs or powers.
    pub inputs: usize,
    pub hidden: Vec<usize>,
    pub scaling: Option<Scaling>,
    /// For a network that trains on the z-score of its target.
    pub target_scaling: Option<Scaling>,
    /// Whether the scaled inputs were also decorrelated.
    pub decorrelated: bool,
    /// For ADALINE and the linear neuron, the least-squares loss and weights.
    pub optimum: Option<(f64, Vec<f64>)>,
    /// For a neuron with two classes and two features, a and b in y = ax + b. Left out for a vertical line.
    pub line: Option<[f64; 2]>,
    /// For a neuron with two classes, √(w1² + … + wn²), which turns |z| into a distance.
    pub steepness: Option<f64>,
    pub epsilon: Option<Sizes>,
    /// With neighbourhoods and `data.test`.
    pub test: Option<HeldOut>,
    /// With neighbourhoods.
    pub technique: Option<Technique>,
    pub rounds: Vec<Round>,
    /// The round whose tested network the rest describes, if `view.round` asks for one.
    pub round: Option<usize>,
    /// For a run that was cut short, the model's `stoppedAt` that repeats it.
    pub stopped_at: Option<usize>,
    /// How many copies of rare points were trained on.
    pub copies: usize,
    pub notices: Vec<Notice>,
    pub advice: Option<Advice>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Sizes {
    /// Where the linearised test stops passing. Infinite if the network is flat at every point.
    pub claimed: f64,
    /// Proved for the shown weights.
    pub certified: f64,
    /// From this size on, some neighbourhood is known to reach the wrong side.
    pub refuted: f64,
    /// The nearest wrongly classified place that was found. Without one, the ceiling refutes.
    pub refuted_by: Option<CounterExample>,
    pub ceiling: f64,
    /// The size that is drawn.
    pub shown: f64,
    /// The share of points that are certified at the drawn size.
    pub share: f64,
    pub counter_example: Option<CounterExample>,
}

impl Session {
    /// Everything but the lists with one number per point, which are in the snapshots.
    pub fn report(&self) -> Report {
        Report {
            iteration: self.iteration,
            iterations: self.iterations(),
            dropped: self.experiment.document().data.dropped.as_ref().map_or(0, Vec::len),
            features: self.experiment.data().features(),
            models: self.runs.iter().zip(&self.snapshots).map(|(run, shown)| shown.report(run)).collect(),
        }
    }
}

impl Snapshot {
    pub fn report(&self, run: &Run) -> ModelReport {
        describe(run, self)
    }

    /// Those of the run, and what is to be said of this moment in it.
    pub fn notices(&self, run: &Run) -> Vec<Notice> {
        let data = &run.setup.data;
        let is_blank = data.task() != Task::Number
            && !data.is_empty()
            && self.weights.iter().all(|&weight| weight == 0.0);
        is_blank.then_some(Notice::ZeroWeights).into_iter().chain(run.log.notices.clone()).collect()
    }

    /// With the learning rate of the next step.
    pub fn schedule(&self, run: &Run) -> Schedule {
        match run.setup.spec.searches_rate() {
            true => Schedule { learning_rate: self.learning_rate, ..run.log.schedule },
            false => run.log.schedule,
        }
    }

    /// a and b, where the boundary is the line y = ax + b.
    pub fn line(&self, run: &Run) -> Option<[f64; 2]> {
        let &[w0, w1, w2] = &self.weights[..] else { return None };
        let has_boundary = run.neuron().is_some() && run.setup.data.task() == Task::Two;
        Some([-w1 / w2, (self.threshold - w0) / w2]).filter(|line| has_boundary && length(line).is_finite())
    }
}

pub(crate) fn describe(run: &Run, shown: &Snapshot) -> ModelReport {
    let Run { setup, log, .. } = run;
    let rule = setup.spec.rule();
    let task = setup.data.task();
    let optimum =
        run.neuron().and_then(|run| run.optimum.as_ref()).map(|best| (best.loss, best.weights.clone()));
    let rounds = run.network().map_or(vec![], |run| run.rounds.clone());
    let has_boundary = rule.is_some() && task == Task::Two;
    ModelReport {
        kind: setup.model.kind,
        rule,
        hand_placed: setup.spec.is_hand_placed(),
        outcome: log.outcome,
        iterations: log.iterations,
        iteration: shown.iteration,
        weights: shown.weights.clone(),
        centred: setup.preparation.centred_polynomial(&shown.scaled.output_neurons()),
        loss: shown.loss,
        misclassified: shown.misclassified,
        metrics: shown.metrics,
        schedule: shown.schedule(run),
        searches_rate: setup.spec.searches_rate(),
        robust: matches!(setup.spec.scale, Scale::Robust | Scale::Capped),
        found_start: setup.spec.start != run.model.start_weights
            || run.separation().is_some_and(|goal| goal.found_start.is_some()),
        l2: setup.spec.network().map(|network| network.l2),
        threshold: shown.threshold,
        inputs: shown.scaled.architecture.inputs(),
        hidden: shown.scaled.architecture.hidden(),
        scaling: setup.spec.is_scaled().then(|| setup.preparation.scaling.clone()),
        target_scaling: setup.target_scaling.clone(),
        decorrelated: setup.preparation.decorrelation.is_some(),
        optimum,
        line: shown.line(run),
        steepness: has_boundary.then(|| length(&shown.weights[1..])),
        epsilon: shown.margin.as_ref().map(|margin| Sizes {
            claimed: margin.claimed,
            certified: margin.certified,
            refuted: margin.refuted(),
            refuted_by: margin.refuted_by.clone(),
            ceiling: margin.ceiling,
            shown: margin.shown,
            share: margin.share(),
            counter_example: margin.counter_example.clone(),
        }),
        test: shown.test,
        technique: run.separation().map(|goal| goal.technique),
        rounds,
        round: shown.round,
        stopped_at: run.stopped_at(),
        copies: setup.data.len() - setup.points.len(),
        notices: shown.notices(run),
        advice: run.advice.clone(),
    }
}

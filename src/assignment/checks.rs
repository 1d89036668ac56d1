//! What a goal can ask of a model at the end of its training. The names are part of the assignment format.

use crate::certify::Verdict;
use crate::data::{Class, Recipe, Target};
use crate::experiment::{Document, Fooling, ModelReport, Prediction, Protocol, Session, View};
use crate::model::Loss;
use crate::study::{Scores, TestResult, evaluate};
use crate::train::settings::{Chosen, Kind, Method, StartWeights};
use crate::train::{Model, Notice, Outcome, Run, Snapshot};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::cell::OnceCell;
use std::collections::BTreeMap;

/// A loss that is a rounding error below a round number is not below it.
const NOISE: f64 = 1e-9;
/// How near the least-squares loss the bottom begins.
const BOTTOM: f64 = 0.001;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Check {
    SamePoints,
    KeepsPoints,
    AddsPoints,
    AddsOnlyBlue,
    Separable,
    Inseparable,
    OwnTable,
    SamePattern,
    SameKind,
    SameSettings,
    OnlyRate,
    OnlyStart,
    OnlyLoss,
    OnlyOptimiser,
    ByHand,
    StartsFrom,
    NeuronsAtMost,
    Degree,
    Converges,
    Diverges,
    IterationsBelow,
    IterationsAtLeast,
    AtBottom,
    LossBelow,
    BestLineFalls,
    AllRight,
    SomeWrong,
    WrongAtMost,
    BlueAllRight,
    HasProbe,
    ProbeEven,
    HasNeighbourhoods,
    NoNeighbourhoods,
    PapersMethod,
    CertifiedShare,
    ClaimedShare,
    UsesFolds,
    IsEvaluated,
    TestErrorBelow,
    TestAccuracy,
    Sensitivity,
    Specificity,
    BeatsGuessing,
    IsRetouched,
    KnowsOriginal,
    ChangeAtMost,
    MayBeFooled,
    IsFooled,
}

/// One model of the pupil's experiment.
pub(super) struct Attempt<'a> {
    session: &'a Session,
    view: &'a View,
    original: &'a Document,
    model: &'a Model,
    run: &'a Run,
    end: &'a Snapshot,
    result: ModelReport,
    evaluation: OnceCell<Option<TestResult>>,
}

impl<'a> Attempt<'a> {
    pub fn new(session: &'a Session, index: usize, view: &'a View, original: &'a Document) -> Self {
        let (run, end) = (&session.runs[index], &session.snapshots[index]);
        let model = &session.experiment.document().models[index];
        let result = crate::experiment::report_on(run, end);
        Self { session, view, original, model, run, end, result, evaluation: OnceCell::new() }
    }

    pub async fn meets(&self, check: Check, value: f64) -> bool {
        let Self { model, result, original, .. } = self;
        let experiment = &self.session.experiment;
        let data = experiment.data();
        let document = experiment.document();
        let first_given = &original.models[..original.models.len().min(1)];
        let has_given_kind = first_given.iter().any(|given| given.kind == model.kind);
        let adds = |count: f64| self.added_rows().is_some_and(|added| added.len() as f64 == count);
        let has_classes = result.metrics.is_none();
        let sizes = result.epsilon.as_ref();
        match check {
            // The data
            Check::SamePoints => adds(0.0),
            Check::KeepsPoints => self.added_rows().is_some(),
            Check::AddsPoints => adds(value),
            Check::AddsOnlyBlue => self
                .added_rows()
                .is_some_and(|added| added.iter().all(|&row| data.task().write(data.target(row)) == 1.0)),
            Check::Separable => data.separable() == Some(true),
            Check::Inseparable => data.separable() == Some(false),
            Check::OwnTable => {
                document.data.names.is_some() && document.data.credit.as_ref().is_none_or(String::is_empty)
            }
            Check::SamePattern => {
                let [own, given] = [document, original].map(|each| each.data.generate);
                let noise = |recipe: Option<Recipe>| recipe.map_or(0.0, |recipe| recipe.noise);
                own.map(|recipe| recipe.pattern) == given.map(|recipe| recipe.pattern)
                    && noise(own) >= noise(given)
            }

            // The model
            Check::SameKind => has_given_kind,
            Check::SameSettings => self.is_one_of(&original.models, |own| own),
            Check::OnlyRate => {
                adds(0.0) && self.is_one_of(first_given, |own| Model { learning_rate: None, ..own })
            }
            Check::OnlyStart => {
                adds(0.0) && self.is_one_of(first_given, |own| Model { start_weights: None, ..own })
            }
            Check::OnlyLoss => {
                adds(0.0)
                    && self.is_one_of(first_given, |own| Model {
                        loss: None,
                        activation: None,
                        targets: None,
                        ..own
                    })
            }
            Check::OnlyOptimiser => {
                let freed = |own| Model {
                    learning_rate: None,
                    optimiser: None,
                    momentum: None,
                    batch_size: None,
                    ..own
                };
                adds(0.0) && self.is_one_of(first_given, freed)
            }
            Check::ByHand => result.hand_placed && has_given_kind,
            Check::StartsFrom => {
                model.kind != Kind::Network && start_weights(model).iter().all(|&weight| weight >= value)
            }
            Check::NeuronsAtMost => result.hidden.iter().sum::<usize>() as f64 <= value,
            Check::Degree => model.degree.is_some_and(|degree| degree as f64 == value),

            // The training
            Check::Converges => result.outcome == Outcome::Converged,
            Check::Diverges => {
                let is_too_fast =
                    result.notices.iter().any(|notice| matches!(notice, Notice::RateTooLarge { .. }));
                let has_risen = self.run.log.curve.first().is_some_and(|first| result.loss > first.loss);
                result.outcome == Outcome::Diverged || (is_too_fast && has_risen)
            }
            Check::IterationsBelow => (result.iterations as f64) < value,
            Check::IterationsAtLeast => result.iterations as f64 >= value,
            Check::AtBottom => result.optimum.as_ref().is_some_and(|(best, _)| result.loss < best + BOTTOM),
            Check::LossBelow => result.loss < value * (1.0 - NOISE),
            Check::BestLineFalls => result.optimum.as_ref().is_some_and(|(_, weights)| weights[1] < -NOISE),

            // The answers
            Check::AllRight => has_classes && result.misclassified == 0,
            Check::SomeWrong => result.misclassified > 0,
            Check::WrongAtMost => has_classes && result.misclassified as f64 <= value,
            Check::BlueAllRight => (0..data.len()).all(|row| {
                data.target(row).class() != Some(Class::POSITIVE) || !self.end.is_wrong(data, row)
            }),
            Check::HasProbe => self.view.probe.is_some(),
            Check::ProbeEven => self
                .prediction(&self.view.probe)
                .is_some_and(|found| found.probabilities.iter().all(|&share| share >= value)),

            // Neighbourhoods, with sizes as shares of the ceiling
            Check::HasNeighbourhoods => sizes.is_some(),
            Check::NoNeighbourhoods => model.neighbourhood.is_none(),
            Check::PapersMethod => {
                model.neighbourhood.as_ref().is_some_and(|own| own.method == Some(Method::Paper))
            }
            Check::CertifiedShare => sizes.is_some_and(|sizes| sizes.certified >= value * sizes.ceiling),
            Check::ClaimedShare => sizes.is_some_and(|sizes| sizes.claimed >= value * sizes.ceiling),

            // Evaluation
            Check::UsesFolds => experiment.evaluation().method == Protocol::Folds,
            Check::IsEvaluated => self.evaluation().await.is_some(),
            Check::TestErrorBelow => {
                let errors = self.evaluation().await.and_then(|tested| tested.number.as_ref());
                errors.is_some_and(|errors| errors.held_out.rmse < value)
            }
            Check::TestAccuracy => self.test_scores().await.map_or(0.0, |scores| scores.accuracy) >= value,
            Check::Sensitivity => self.recall(Class::POSITIVE).await >= value,
            Check::Specificity => self.recall(Class::NEGATIVE).await >= value,
            Check::BeatsGuessing => {
                self.evaluation().await.is_some_and(|tested| beats_guessing(tested, value))
            }

            // Pictures
            Check::IsRetouched => self.view.retouched.is_some() && self.picture().is_some(),
            Check::KnowsOriginal => self.recognises(&self.picture().map(|(pixels, _)| pixels.to_vec())),
            Check::ChangeAtMost => self.largest_change() <= value,
            Check::MayBeFooled => !self.is_proved_safe().await,
            Check::IsFooled => !self.recognises(&self.view.retouched),
        }
    }

    /// The rows that the figure did not come with. `None` if one of its own is no longer there.
    fn added_rows(&self) -> Option<Vec<usize>> {
        if self.original.data.function != self.session.experiment.document().data.function {
            return None;
        }
        // Adding zero turns −0 into 0.
        let key = |point: &[f64]| point.iter().map(|value| (value + 0.0).to_bits()).collect::<Vec<u64>>();
        let mut missing: BTreeMap<Vec<u64>, usize> = BTreeMap::new();
        for point in self.original.data.points.iter().flatten() {
            *missing.entry(key(point)).or_default() += 1;
        }
        let data = self.session.experiment.data();
        let mut added = Vec::new();
        for row in 0..data.len() {
            match missing.get_mut(&key(&data.row(row))) {
                Some(count) if *count > 0 => *count -= 1,
                _ => added.push(row),
            }
        }
        missing.values().all(|&count| count == 0).then_some(added)
    }

    /// Whether the model is one of the `given`, once `freed` has taken out the setting that may differ.
    fn is_one_of(&self, given: &[Model], freed: fn(Model) -> Model) -> bool {
        let settings = |own: &Model| {
            let mut weights = start_weights(own);
            if weights.iter().all(|&weight| weight == weights[0]) {
                weights.truncate(1);
            }
            let start_weights = Some(StartWeights::Each(weights));
            freed(Model {
                label: None,
                pinned: None,
                loss: own.loss.clone().or(Some(Chosen::Named(Loss::Squared))),
                start_weights,
                ..own.clone()
            })
        };
        given.iter().any(|other| settings(other) == settings(self.model))
    }

    async fn evaluation(&self) -> Option<&TestResult> {
        if self.evaluation.get().is_none() {
            let tested = Box::pin(evaluate(&self.session.experiment, &self.run.model)).await;
            self.evaluation.get_or_init(|| tested.map(|tested| tested.at_threshold(self.result.threshold)));
        }
        self.evaluation.get()?.as_ref()
    }

    async fn test_scores(&self) -> Option<&Scores> {
        Some(&self.evaluation().await?.classes.as_ref()?.scores)
    }

    async fn recall(&self, Class(class): Class) -> f64 {
        self.test_scores().await.and_then(|scores| scores.recalls[class]).unwrap_or(0.0)
    }

    fn prediction(&self, x: &Option<Vec<f64>>) -> Option<Prediction> {
        let x = x.as_ref().filter(|x| x.len() == self.run.setup.data.features())?;
        Some(Prediction::new(self.run, self.end, x))
    }

    /// The one that is picked.
    fn picture(&self) -> Option<(&[f64], Target)> {
        let experiment = &self.session.experiment;
        match self.view.point {
            Some(row) => experiment.data().iter().nth(row),
            None => experiment.test().iter().nth(self.view.test_point?),
        }
    }

    /// Whether the model gives these pixels the picked picture's class.
    fn recognises(&self, pixels: &Option<Vec<f64>>) -> bool {
        let both = self.prediction(pixels).zip(self.picture());
        both.is_some_and(|(found, (_, target))| found.answer == self.run.setup.data.task().write(target))
    }

    fn largest_change(&self) -> f64 {
        let original = self.picture().map_or(&[][..], |(pixels, _)| pixels);
        let changes =
            original.iter().zip(self.view.retouched.iter().flatten()).map(|(old, new)| (new - old).abs());
        changes.fold(0.0, f64::max)
    }

    /// Whether no change as small as the pupil's can fool the model.
    async fn is_proved_safe(&self) -> bool {
        let Some(picture) = self.picture() else { return false };
        let epsilon = self.largest_change().max(self.view.epsilon.unwrap_or(0.0));
        let found = Fooling::new(self.run, self.end, picture, epsilon).await;
        found.is_some_and(|found| found.verdict == Verdict::Safe)
    }
}

fn start_weights(model: &Model) -> Vec<f64> {
    model.start_weights.as_ref().map_or(vec![0.0], |start| start.list(1))
}

/// Whether the error is at most this share of the baseline's.
fn beats_guessing(tested: &TestResult, share: f64) -> bool {
    let (error, guessing) = match (&tested.number, &tested.classes) {
        (Some(errors), _) => (errors.held_out.rmse, errors.baseline.rmse),
        (_, Some(classes)) => {
            let count: usize = classes.confusion.0.iter().flatten().sum();
            let mistakes = |accuracy: f64| ((1.0 - accuracy) * count as f64).round();
            (mistakes(classes.scores.accuracy), mistakes(classes.baseline))
        }
        _ => return false,
    };
    guessing > 0.0 && error <= share * guessing
}

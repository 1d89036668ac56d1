//! How the picked model does on points that it was not trained on.

use super::findings::{Progress, StudyPlot};
use super::{Caption, Describer, Table};
use crate::data::Task;
use crate::experiment::{MOST, Protocol};
use crate::math::extent;
use crate::scene::Plot;
use crate::study::{ClassResult, NumberResult, Question, TestResult};
use crate::train::Metrics;
use crate::words::say;
use schemars::JsonSchema;
use serde::Serialize;

const FIRST_REPEATS: usize = 5;

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Evaluated {
    pub progress: Progress,
    pub has_diverged: bool,
    pub classes: Option<ClassScores>,
    /// For a number.
    pub errors: Option<Table>,
    /// With several repeats: their mean and range, and then each.
    pub spread: Option<[String; 2]>,
    /// The number of repeats to offer next.
    pub more_repeats: Option<usize>,
}

/// Each score is a name and a share.
#[derive(Serialize, JsonSchema)]
pub struct ClassScores {
    pub scores: Vec<[String; 2]>,
    /// For each class: how many got each answer, and the share that got the right one.
    pub confusion: Vec<(Vec<usize>, String)>,
    pub threshold: Option<Threshold>,
}

#[derive(Serialize, JsonSchema)]
pub struct Threshold {
    pub text: String,
    /// Those that a slider stops at, and the one that it is at.
    pub stops: Vec<f64>,
    pub stop: usize,
    /// The sensitivity and the specificity.
    pub scores: [[String; 2]; 2],
}

impl Describer<'_> {
    pub(super) fn test_result(&self) -> Option<TestResult> {
        self.study(Question::Evaluate)?.test_result(self.model()?.threshold)
    }

    pub fn evaluated(&self) -> Option<Evaluated> {
        let progress = Progress::of(self.study(Question::Evaluate)?);
        let result = self.test_result();
        let wanted = self.experiment.evaluation();
        let is_shuffled = matches!(wanted.method, Protocol::Folds | Protocol::Split);
        let more =
            if wanted.repeats < FIRST_REPEATS { FIRST_REPEATS } else { 2 * wanted.repeats }.min(MOST.repeats);
        let result = result.as_ref();
        Some(Evaluated {
            progress,
            has_diverged: result.is_some_and(|own| own.diverged > 0),
            classes: result.and_then(|own| own.classes.as_ref()).map(|own| self.class_scores(own)),
            errors: result.and_then(|own| own.number.as_ref()).map(|own| self.errors(own)),
            spread: result
                .filter(|own| is_shuffled && own.repeats.len() > 1)
                .map(|own| self.spread(&own.repeats)),
            more_repeats: (is_shuffled && more > wanted.repeats).then_some(more),
        })
    }

    /// The RMSE, or the share that is wrong.
    pub(super) fn error_text(&self, error: f64) -> String {
        if self.task() == Task::Number { self.words.digits(error, 3) } else { self.words.percent(error) }
    }

    pub(super) fn error_name(&self) -> String {
        if self.task() == Task::Number { "RMSE".into() } else { self.say("errors.wrong") }
    }

    fn class_scores(&self, ClassResult { confusion, scores, baseline, roc }: &ClassResult) -> ClassScores {
        let words = self.words;
        let recall = |class: usize| words.percent(scores.recalls[class].unwrap_or(f64::NAN));
        let guessing = if self.task() == Task::Two { "score.baseline" } else { "score.largest" };
        let shares =
            [("score.accuracy", scores.accuracy), (guessing, *baseline), ("score.balanced", scores.balanced)];
        let own = self.model().and_then(|model| model.threshold).unwrap_or(0.0);
        let of_class = |class: usize, key: &str| {
            [say!(words, key, name = self.class_names().swap_remove(class)), recall(class)]
        };
        ClassScores {
            scores: shares.map(|(key, share)| [self.say(key), words.percent(share)]).into(),
            confusion: confusion
                .0
                .iter()
                .enumerate()
                .map(|(class, counts)| (counts.clone(), recall(class)))
                .collect(),
            threshold: roc.as_ref().map(|roc| Threshold {
                text: self.threshold_text(own),
                stop: roc.thresholds.iter().rposition(|&stop| stop <= own + 1e-12).unwrap_or(0),
                stops: roc.thresholds.clone(),
                scores: [of_class(0, "roc.sensitivity"), of_class(1, "roc.specificity")],
            }),
        }
    }

    pub(super) fn named_errors(&self, result: &NumberResult) -> [(String, Metrics); 3] {
        [
            ("errors.training", result.training),
            ("errors.heldOut", result.held_out),
            ("errors.baseline", result.baseline),
        ]
        .map(|(key, metrics)| (self.say(key), metrics))
    }

    fn errors(&self, result: &NumberResult) -> Table {
        let row = |(name, own): (String, Metrics)| {
            vec![name, self.words.short(own.rmse), self.words.short(own.mae), self.r2_text(own)]
        };
        let mut table = Table::new(
            ["", "RMSE", "MAE", "R²"].map(String::from).into(),
            self.named_errors(result).map(row),
        );
        if self.experiment.evaluation().method == Protocol::Training {
            table.rows.remove(1);
        }
        table
    }

    /// How much the result owes to the shuffle.
    fn spread(&self, errors: &[f64]) -> [String; 2] {
        let is_number = self.task() == Task::Number;
        let values: Vec<f64> =
            errors.iter().map(|&error| if is_number { error } else { 1.0 - error }).collect();
        let (low, high) = extent(values.iter().copied());
        let [mean, low, high] =
            [values.iter().sum::<f64>() / values.len() as f64, low, high].map(|value| self.error_text(value));
        let name = if is_number { "RMSE".into() } else { self.say("score.accuracy") };
        [
            say!(
                self.words,
                "spread.summary",
                name = name,
                count = values.len(),
                mean = mean,
                low = low,
                high = high
            ),
            values.iter().map(|&value| self.error_text(value)).collect::<Vec<_>>().join(" · "),
        ]
    }

    pub(super) fn loss_curves(&self, TestResult { curve, .. }: &TestResult) -> StudyPlot {
        let [_, training, test] = curve.last().unwrap_or(&[f64::NAN; 3]).map(|loss| self.words.short(loss));
        let summary = format!(
            "{}: {training}; {}: {test}",
            self.say("evaluation.training"),
            self.say("evaluation.test")
        );
        StudyPlot {
            plot: Plot::Evaluation { curve: curve.clone() },
            labels: vec![self.say("iteration"), self.say("evaluation.loss")],
            caption: Caption::new(self.say("plot.loss"), summary),
        }
    }

    pub(super) fn fold_pictures(&self, TestResult { parts, .. }: &TestResult) -> StudyPlot {
        let labels: Vec<String> = (1..)
            .zip(parts)
            .map(|(number, part)| format!("{number}: {}", self.error_text(part.error)))
            .collect();
        let caption = Caption {
            title: say!(self.words, "folds.title", error = self.error_name()),
            summary: labels.join("; "),
            height: Some(parts.len().div_ceil(3).min(4) * 104),
            note: Some(self.say("folds.about")),
            margins: None,
        };
        StudyPlot {
            plot: Plot::Folds { fits: parts.iter().map(|part| part.fit.clone()).collect() },
            labels,
            caption,
        }
    }

    pub(super) fn roc_curve(&self, result: &TestResult) -> Option<StudyPlot> {
        let ClassResult { scores, roc, .. } = result.classes.as_ref()?;
        let roc = roc.as_ref()?;
        let [sensitivity, specificity] = [0, 1].map(|class| scores.recalls[class].unwrap_or(0.0));
        let area = self.words.decimals(roc.area, if roc.area > 0.9995 && roc.area < 1.0 { 6 } else { 3 });
        Some(StudyPlot {
            plot: Plot::Roc { curve: roc.curve.clone(), at: [1.0 - specificity, sensitivity] },
            labels: vec![self.say("roc.across"), self.say("roc.up")],
            caption: Caption {
                height: Some(220),
                ..Caption::new(self.say("roc.title"), say!(self.words, "roc.area", area = area))
            },
        })
    }

    pub(super) fn folds_head(&self) -> Vec<String> {
        vec![self.say("folds.fold"), self.say("data.size"), self.error_name()]
    }

    pub(super) fn evaluation_numbers(&self, plot: &Plot, result: &TestResult) -> Option<Table> {
        let words = self.words;
        Some(match plot {
            Plot::Folds { .. } => {
                let rows = (1..).zip(&result.parts).map(|(number, part)| {
                    vec![words.count(number), words.count(part.count), self.error_text(part.error)]
                });
                Table::new(self.folds_head(), rows)
            }
            Plot::Roc { .. } => {
                let corners = &result.classes.as_ref()?.roc.as_ref()?.curve;
                Table::new(
                    self.roc_curve(result)?.labels,
                    corners.iter().map(|corner| corner.map(|share| words.percent(share)).into()),
                )
            }
            _ => Table::new(
                ["iteration", "evaluation.training", "evaluation.test"].map(|key| self.say(key)).into(),
                result.curve.iter().map(|row| self.numbered_row(row[0] as usize, &row[1..])),
            ),
        })
    }
}

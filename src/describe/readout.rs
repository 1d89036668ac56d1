//! What stands round the plot: each model's score, the picked one's equation or sizes, and the loss in its parts.

use super::{Describer, paragraph};
use crate::data::Task;
use crate::edit::Moved;
use crate::experiment::{LossParts, Overlay, Picked};
use crate::model::Rule;
use crate::scene::MOST_CAPTIONS;
use crate::train::network::{HeldOut, Margin};
use crate::train::settings::{Method, Shape};
use crate::train::{Metrics, Outcome, Run, Snapshot};
use crate::words::{Style, say};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Readout {
    /// One for each model.
    pub chips: Vec<Chip>,
    pub equations: Vec<String>,
    /// They stand beside the equations.
    pub remarks: Vec<String>,
    /// What the numbers beside the points are.
    pub captions: Option<String>,
    pub sizes: Vec<Measures>,
    pub loss_bar: Option<LossBar>,
    pub notices: Vec<String>,
    /// Whether training has diverged or become undefined, so that the picture makes no sense without the notices.
    pub broke_down: bool,
    /// Says that the threshold has been moved.
    pub threshold: Option<String>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Chip {
    pub name: String,
    /// Left out for the perceptron, whose loss is its number of wrong points.
    pub loss: Option<String>,
    /// Left out while it trains.
    pub fit: Option<String>,
    pub has_wrong_points: bool,
    pub iterations: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Measures {
    pub measures: Vec<Measure>,
    pub note: String,
}

/// A number over a bar, which goes on faintly as far as `undecided`. Both lengths are shares of the full width.
#[derive(Serialize, JsonSchema)]
pub struct Measure {
    pub name: &'static str,
    pub label: String,
    pub text: String,
    pub length: f64,
    pub undecided: f64,
}

/// E = factor · parts = loss
#[derive(Serialize, JsonSchema)]
pub struct LossBar {
    pub factor: String,
    pub parts: Vec<LossPart>,
    pub loss: String,
    pub summary: String,
}

#[derive(Serialize, JsonSchema)]
pub struct LossPart {
    /// Left out for the points that are counted together.
    pub row: Option<usize>,
    pub class: Option<usize>,
    pub name: String,
    pub amount: String,
    /// A share of the full width.
    pub length: f64,
}

impl Describer<'_> {
    /// `self` is of the latest experiment.
    pub fn readout(&self, moved: &Moved) -> Readout {
        let chips =
            self.model_names().into_iter().enumerate().map(|(index, name)| self.chip(index, name)).collect();
        let threshold = self.model().and_then(|model| model.threshold).filter(|&threshold| threshold != 0.0);
        Readout {
            chips,
            notices: self.notices(moved),
            threshold: threshold
                .map(|own| say!(self.words, "notice.threshold", threshold = self.threshold_text(own))),
            ..Describer::new(self.words, self.session, self.view).results().unwrap_or_default()
        }
    }

    fn chip(&self, index: usize, name: String) -> Chip {
        let shown = self.shown_of(index);
        // A pinned run is there to be compared, so each chip then gives its iterations. The slider only shows the most.
        let compares = self.models().iter().any(|model| model.pinned == Some(true));
        let with_loss = shown.filter(|(run, _)| run.setup.spec.rule() != Some(Rule::Perceptron));
        Chip {
            name,
            loss: with_loss.map(|(run, shown)| self.loss_text(run, shown)),
            fit: shown.map(|(_, shown)| self.told_fit(shown)),
            has_wrong_points: self.gives_verdicts()
                && shown.is_some_and(|(_, shown)| shown.misclassified > 0),
            iterations: shown
                .filter(|_| compares)
                .map(|(run, _)| say!(self.words, "model.iterations", count = run.log.iterations)),
        }
    }

    fn results(&self) -> Option<Readout> {
        let (run, shown) = self.shown()?;
        let mut readout = Readout {
            loss_bar: self.loss_bar(run, shown),
            broke_down: matches!(run.log.outcome, Outcome::Diverged | Outcome::Undefined),
            ..Readout::default()
        };
        if let Some(margin) = &shown.margin {
            // Among thousands of pictures one is nearly always wrong, and then all the sizes are 0.
            let says_nothing = self.has_pictures() && shown.test.is_some() && margin.certified == 0.0;
            readout.sizes.extend((!says_nothing).then(|| self.bracket(margin)));
            readout.sizes.extend(shown.test.map(|test| self.held_out(test, margin.shown)));
        } else if !self.has_pictures() || shown.metrics.is_some() {
            readout.equations = self.equations(run, shown, None);
            readout.remarks.extend(
                shown.line(run).map(|[a, b]| {
                    format!("y = {}", self.as_at_school(&[(a, "x"), (b, "")], Style::Digits(4)))
                }),
            );
            readout.remarks.extend(shown.metrics.into_iter().flat_map(|metrics| {
                [
                    format!("MAE = {}", self.words.short(metrics.mae)),
                    format!("R² = {}", self.r2_text(metrics)),
                ]
            }));
            readout.captions = self.captions();
        }
        Some(readout)
    }

    fn captions(&self) -> Option<String> {
        let is_on = |overlay: &Overlay| {
            self.view.shows(*overlay) && self.experiment.overlays_on_offer().contains(overlay)
        };
        let overlays =
            [Overlay::Outputs, Overlay::Contributions, Overlay::Distances].into_iter().filter(is_on);
        let names: Vec<String> =
            overlays.map(|overlay| self.words.name("layer", &overlay).to_lowercase()).collect();
        let are_drawn =
            self.data().len() <= MOST_CAPTIONS && self.experiment.plots_features() && !self.has_pictures();
        (are_drawn && !names.is_empty()).then(|| say!(self.words, "plot.captions", layers = names.join(", ")))
    }

    /// Two decimals, as the AI MAT note prints it, unless that would hide a small loss.
    pub(super) fn loss_text(&self, run: &Run, &Snapshot { loss, metrics, .. }: &Snapshot) -> String {
        // Someone who tunes a line by hand must see on which side of a round number its loss is.
        let is_tuned = run.log.schedule.max_iterations == 0 && self.may_change_settings();
        let tells = |&decimals: &usize| {
            let written = format!("{loss:.decimals$}");
            !written.ends_with('0') || written.parse() == Ok(loss)
        };
        match run.setup.spec.rule() {
            Some(Rule::Perceptron) => self.words.count(loss.round() as usize),
            Some(Rule::Descent) => self.words.short(loss),
            _ if metrics.is_some() && loss >= 1000.0 => self.words.short(loss),
            _ if loss > 0.0 && loss < 0.1 => self.words.digits(loss, 2),
            _ => self.words.decimals(loss, (2..=6).find(tells).filter(|_| is_tuned).unwrap_or(2)),
        }
    }

    /// How well a model fits, in a few words.
    pub(super) fn fit_text(&self, shown: &Snapshot) -> String {
        if self.terrain().is_some() {
            return String::new();
        }
        if self.task() == Task::Number {
            return format!("RMSE = {}", self.words.short(shown.metrics.map_or(f64::NAN, |own| own.rmse)));
        }
        let has_test_pictures = self.has_pictures() && !self.experiment.test().is_empty();
        say!(
            self.words,
            if has_test_pictures { "gallery.wrongInTraining" } else { "wrong" },
            count = shown.misclassified
        )
    }

    pub(super) fn told_fit(&self, shown: &Snapshot) -> String {
        if self.gives_verdicts() || self.task() == Task::Number {
            self.fit_text(shown)
        } else {
            String::new()
        }
    }

    /// Only a perfect fit has R² = 1.
    pub(super) fn r2_text(&self, metrics: Metrics) -> String {
        match metrics.r2 {
            None => "–".into(),
            Some(r2) if r2 < -10.0 => self.words.digits(r2, 3),
            Some(r2) => self.words.decimals(r2, if r2 > 0.9995 && r2 < 1.0 - 5e-7 { 6 } else { 3 }),
        }
    }

    /// From where the answer is the positive class: a probability if the model gives one, and the score.
    pub(super) fn threshold_text(&self, threshold: f64) -> String {
        let score = format!("{}\u{a0}≥\u{a0}{}", self.score_letter(), self.words.short(threshold));
        if self.gives_probability() {
            format!("{} ({score})", self.words.percent(crate::math::sigmoid(threshold)))
        } else {
            score
        }
    }

    /// Rounded down, so that the printed digits are proved too.
    pub(super) fn proved_text(&self, size: f64) -> String {
        self.in_four_digits(size, |units| (units + 1e-9).floor())
    }

    pub(super) fn refuted_text(&self, size: f64) -> String {
        self.in_four_digits(size, |units| (units - 1e-9).ceil())
    }

    fn in_four_digits(&self, size: f64, round: fn(f64) -> f64) -> String {
        let unit = libm::exp10(libm::log10(size).floor() - 3.0);
        self.words.short(if size > 0.0 { round(size / unit) * unit } else { 0.0 })
    }

    fn bracket(&self, margin: &Margin) -> Measures {
        let &Margin { claimed, certified, ceiling, shown, .. } = margin;
        let words = self.words;
        let longest = Some(claimed.max(ceiling).min(3.0 * ceiling)).filter(|&size| size > 0.0).unwrap_or(1.0);
        let measure = |name: &'static str, text: String, size: f64, undecided: f64| Measure {
            name,
            label: self.say(&format!("epsilon.{name}")),
            text,
            length: (size / longest).min(1.0),
            undecided: (undecided / longest).min(1.0),
        };
        let share_text = |share: f64| words.percent((1000.0 * share).floor() / 1000.0);
        let (proved, refuted, share) = (self.proved_text(certified), margin.refuted(), margin.share());
        let note = paragraph([
            (refuted > 0.0).then(|| {
                say!(words, "epsilon.bracket", proved = &*proved, refuted = self.refuted_text(refuted))
            }),
            (ceiling > 0.0).then(|| say!(words, "epsilon.ratio", ratio = share_text(certified / ceiling))),
            self.false_claim().filter(|_| !self.follows_paper()),
            (share < 1.0 || shown != certified).then(|| {
                say!(words, "epsilon.share", epsilon = words.short(shown), share = share_text(share))
            }),
        ]);
        let measures = vec![
            measure("claimed", words.short(claimed), claimed, claimed),
            measure("certified", proved, certified, refuted),
            measure("ceiling", words.short(ceiling), ceiling, ceiling),
        ];
        Measures { measures, note }
    }

    fn held_out(&self, test: HeldOut, epsilon: f64) -> Measures {
        let measure = |(name, share): (&'static str, f64)| Measure {
            name,
            label: self.say(&format!("heldOut.{name}")),
            text: self.words.percent(share),
            length: share,
            undecided: share,
        };
        Measures {
            measures: [("right", test.right), ("survived", test.survived), ("certified", test.certified)]
                .map(measure)
                .into(),
            note: say!(self.words, "heldOut.about", epsilon = epsilon),
        }
    }

    /// The point whose box a verifier is asked about, and a sentence that says so. `None` without upright boxes.
    pub fn box_to_verify(&self) -> Option<(Picked, String)> {
        self.spec.as_ref()?.neighbourhood().filter(|own| own.shape == Shape::Box && own.angle == 0.0)?;
        let margin = self.shown()?.1.margin.as_ref()?;
        let row = self.picked_row().or(margin.refuted_by.as_ref().map(|found| found.row)).unwrap_or(0);
        let picked = self.experiment.picture_to_fool(self.view).unwrap_or(Picked { row, test: false });
        let key = if picked.test { "export.vnnlibAboutTest" } else { "export.vnnlibAbout" };
        Some((
            picked,
            say!(self.words, key, number = picked.row + 1, epsilon = self.proved_text(margin.shown)),
        ))
    }

    pub(super) fn follows_paper(&self) -> bool {
        self.spec
            .as_ref()
            .and_then(|spec| spec.neighbourhood())
            .is_some_and(|around| around.method == Method::Paper)
    }

    /// Says that the claimed ε has been refuted, if it has.
    pub(super) fn false_claim(&self) -> Option<String> {
        let margin = self.shown()?.1.margin.as_ref()?;
        let found = margin.counter_example.as_ref()?;
        let epsilon = self.refuted_text(found.epsilon);
        Some(say!(
            self.words,
            "notice.claimFalse",
            claimed = margin.claimed,
            number = found.row + 1,
            epsilon = epsilon
        ))
    }

    fn loss_bar(&self, run: &Run, shown: &Snapshot) -> Option<LossBar> {
        let has_lengths = shown.contributions.iter().all(|&own| own >= 0.0) && self.terrain().is_none();
        if !self.view.shows(Overlay::Contributions) || self.has_pictures() || !has_lengths {
            return None;
        }
        let LossParts { parts, rest, sum, divisor } = LossParts::new(run, shown);
        // Models with the same kind of loss share a scale, so that picking another shows how they compare.
        let all = self.session.runs.iter().zip(&self.session.snapshots);
        let alike = all.filter(|(other, _)| other.setup.spec.head == run.setup.spec.head);
        let length = shown.loss / alike.map(|(_, other)| other.loss).fold(0.0, f64::max);
        let amount = |value: f64| {
            if sum > 0.1 && sum < 1e4 { self.words.decimals(value, 2) } else { self.words.digits(value, 3) }
        };
        let part = |row: Option<usize>, value: f64| LossPart {
            row,
            class: row.map(|row| self.data().target(row).class().map_or(0, |class| class.0)),
            name: row.map_or_else(
                || self.say("lossBar.rest"),
                |row| say!(self.words, "point.number", number = row + 1),
            ),
            amount: amount(value),
            length: (length * value / sum).max(0.0),
        };
        let (row, largest) =
            parts.iter().rev().copied().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
        Some(LossBar {
            factor: match divisor {
                1.0 => String::new(),
                2.0 => "½\u{a0}·".into(),
                _ => format!("1/{divisor}\u{a0}·"),
            },
            parts: parts
                .iter()
                .map(|&(row, value)| part(Some(row), value))
                .chain((rest > 0.0).then(|| part(None, rest)))
                .collect(),
            loss: self.loss_text(run, shown),
            summary: say!(
                self.words,
                "lossBar.summary",
                sum = amount(sum),
                number = row + 1,
                largest = amount(largest)
            ),
        })
    }
}

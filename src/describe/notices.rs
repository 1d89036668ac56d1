//! The messages under the plot, and what a screen reader hears when the picture has changed.

use super::{Describer, paragraph};
use crate::data::Task;
use crate::edit::{Moved, Swap};
use crate::experiment::Prediction;
use crate::train::{Notice, Outcome, Run};
use crate::words::{Words, first_of, say};

const MOST_LISTED_ROWS: usize = 20;
const MOST_COORDINATES: usize = 6;

/// Says which rows of a file were left out.
pub fn dropped_rows(words: &dyn Words, rows: &[usize]) -> String {
    let listed = first_of(MOST_LISTED_ROWS, rows.iter().map(usize::to_string));
    say!(words, "notice.dropped", count = rows.len(), rows = listed.join(", "))
}

impl Describer<'_> {
    pub(super) fn notices(&self, moved: &Moved) -> Vec<String> {
        let mut texts: Vec<String> =
            (0..self.models().len()).flat_map(|index| self.notices_about(index)).collect();
        texts.extend(self.false_claim().filter(|_| self.follows_paper() && self.gives_verdicts()));
        let dropped = self.experiment.document().data.dropped.as_ref().filter(|rows| !rows.is_empty());
        texts.extend(dropped.map(|rows| dropped_rows(self.words, rows)));
        texts.extend(moved.swapped.iter().map(|&Swap { from, to, count }| {
            let [from, to] = [from, to].map(|kind| self.words.name("kind", &kind));
            say!(
                self.words,
                if count > 1 { "notice.swappedMany" } else { "notice.swapped" },
                count = count,
                from = from,
                to = to
            )
        }));
        for (sentence, keys) in [("notice.setAside", &moved.set_aside), ("notice.reset", &moved.reset)] {
            let settings = distinct(keys.iter().map(|key| self.setting_name(key)));
            texts.extend(
                (!keys.is_empty()).then(|| say!(self.words, sentence, settings = settings.join(", "))),
            );
        }
        distinct(texts)
    }

    fn notices_about(&self, index: usize) -> Vec<String> {
        let Some((run, shown)) = self.shown_of(index).filter(|_| self.gives_verdicts()) else {
            return vec![];
        };
        let text = |notice: &Notice| {
            let is_stuck = matches!(notice, Notice::Plateau { .. } | Notice::Stuck);
            let advice = run
                .advice
                .as_ref()
                .filter(|_| is_stuck)
                .map(|advice| self.words.about("advice", &advice.remedy, &[]));
            let text = paragraph([Some(self.notice_text(run, notice)), advice]);
            match notice {
                Notice::ZeroWeights => (index == self.picked).then_some(text),
                Notice::NoPoints | Notice::OneClass | Notice::Stopped => Some(text),
                _ if self.models().len() == 1 => Some(text),
                _ => Some(format!("{}: {text}", self.model_names()[index])),
            }
        };
        shown.notices(run).iter().filter_map(text).collect()
    }

    fn notice_text(&self, run: &Run, notice: &Notice) -> String {
        match *notice {
            Notice::RateTooLarge { largest } => {
                let key = if run.log.outcome == Outcome::Diverged {
                    "notice.rateTooLarge"
                } else {
                    "notice.rateWillDiverge"
                };
                say!(
                    self.words,
                    key,
                    rate = run.log.schedule.learning_rate,
                    largest = self.proved_text(largest * (1.0 - 1e-9))
                )
            }
            Notice::UndefinedFunction { x, y } => {
                let letters = ["x", "y"].into_iter().zip([Some(x), y]);
                let place: Vec<String> = letters
                    .filter_map(|(name, own)| Some(format!("{name} = {}", self.words.short(own?))))
                    .collect();
                say!(self.words, "notice.undefinedFunction", place = place.join("; "))
            }
            Notice::Plateau { better: 0.0 } => self.say("notice.plateauSeparable"),
            Notice::ZeroWeights if self.has_many_classes() => self.say("notice.zeroScores"),
            Notice::NoPoints if self.task() == Task::Number => self.say("notice.noNumbers"),
            _ => self.words.about("notice", notice, &[("count", run.log.iterations.into())]),
        }
    }

    /// The points in a sentence.
    pub(super) fn data_summary(&self) -> String {
        if let Some(terrain) = self.terrain() {
            return format!("f = {}.", self.in_letters(&terrain.formula));
        }
        let (words, data) = (self.words, self.data());
        let mut counts = vec![0; self.task().class_count()];
        data.targets().iter().filter_map(|target| target.class()).for_each(|class| counts[class.0] += 1);
        let names = self.class_names();
        match self.task() {
            Task::Number => say!(words, "plot.numberSummary", count = data.len(), name = self.target_name()),
            Task::Classes { .. } => {
                let each: Vec<String> = names
                    .iter()
                    .zip(counts)
                    .map(|(name, count)| format!("{name}: {}", words.count(count)))
                    .collect();
                say!(words, "plot.classesSummary", counts = each.join("; "))
            }
            Task::Two => say!(
                words,
                "plot.dataSummary",
                positive = counts[0],
                negative = counts[1],
                positiveName = &*names[0],
                negativeName = &*names[1]
            ),
        }
    }

    /// For a screen reader.
    pub fn summary(&self, moved: &Moved) -> String {
        let mut parts =
            vec![self.picked_row().map_or_else(|| self.data_summary(), |row| self.point_summary(row))];
        if let Some((run, shown)) = self.shown() {
            parts.push(say!(
                self.words,
                if self.terrain().is_some() { "summary.descent" } else { "summary.model" },
                name = self.model_names().swap_remove(self.picked),
                iteration = shown.iteration,
                loss = self.loss_text(run, shown),
                wrong = self.told_fit(shown)
            ));
            if !self.has_pictures() {
                parts.extend(self.equations(run, shown, None).into_iter().map(|equation| equation + "."));
            }
            parts.extend(match (shown.test, &shown.margin) {
                (Some(test), _) => Some(format!(
                    "{}: {}.",
                    self.say("heldOut.certified"),
                    self.words.percent(test.certified)
                )),
                (_, Some(margin)) => Some(format!(
                    "{}: {}.",
                    self.say("epsilon.certified"),
                    self.proved_text(margin.certified)
                )),
                _ => None,
            });
        }
        [parts, self.notices(moved)].concat().join(" ")
    }

    fn point_summary(&self, row: usize) -> String {
        let x = self.data().x(row);
        let coordinate =
            |i: usize| format!("{} = {}", self.experiment.feature_name(i), self.words.short(x[i]));
        let place: Vec<String> = (0..x.len().min(MOST_COORDINATES)).map(coordinate).collect();
        let name = say!(self.words, "point.number", number = row + 1);
        let answer = self
            .shown()
            .filter(|_| self.task() != Task::Two)
            .map(|(run, shown)| Prediction::new(run, shown, x).answer);
        paragraph([
            Some(format!("{name}: {}; {}.", place.join("; "), self.target_text(self.data().target(row)))),
            answer
                .and_then(|answer| self.task().read(answer))
                .map(|answer| say!(self.words, "predict.plain", name = self.target_text(answer))),
        ])
    }
}

pub(crate) fn distinct(texts: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut distinct = Vec::new();
    for text in texts {
        if !distinct.contains(&text) {
            distinct.push(text);
        }
    }
    distinct
}

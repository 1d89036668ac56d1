//! What the studies have found so far, as tables and plots.

use super::names::source_name;
use super::{Caption, Describer, Table};
use crate::data::Task;
use crate::experiment::settings::ByKey;
use crate::experiment::{Followed, Panel, Problem};
use crate::math::round_as_at_school;
use crate::scene::{Interval, Plot};
use crate::study::{Finding, Question, Status, Study, SweepStep};
use crate::train::settings::Epsilon;
use crate::train::{Model, Spec};
use crate::words::{say, subscript};
use schemars::JsonSchema;
use serde::Serialize;
use std::rc::Rc;

#[derive(Clone, Copy, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "StudyProgress")]
pub struct Progress {
    pub status: Status,
    pub share: f64,
    pub has_findings: bool,
}

/// Models that a study has tried, each of which can be shown.
#[derive(Serialize, JsonSchema)]
pub struct Findings {
    pub progress: Progress,
    pub head: Vec<String>,
    pub rows: Vec<FoundModel>,
    /// What they come to.
    pub conclusion: Option<String>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct FoundModel {
    pub cells: Vec<String>,
    pub model: Model,
    pub is_shown: bool,
    /// In the search for the fewest neurons, whether it keeps the size.
    pub passed: Option<bool>,
}

/// A neighbourhood on its way through the network.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Following {
    /// Whether it is an earlier one, which stays up while the next is worked out.
    pub is_outdated: bool,
    pub line: String,
    /// Whether a layer of two neurons lets the neighbourhood be drawn there.
    pub has_image: bool,
    pub neurons: Table,
}

pub(super) struct StudyPlot {
    pub plot: Plot,
    pub labels: Vec<String>,
    pub caption: Caption,
}

impl Progress {
    pub(super) fn of(study: &Study) -> Self {
        Self {
            status: study.status.get(),
            share: study.progress.get(),
            has_findings: !study.findings.borrow().is_empty(),
        }
    }
}

impl<'a> Describer<'a> {
    pub(super) fn study(&self, question: Question) -> Option<&'a Rc<Study>> {
        self.studies?.of(self.experiment, self.view, self.picked, question)
    }

    /// The study of a panel, or the last that ended if this one has not. The flag says that it is the latter.
    pub(super) fn study_or_earlier(&self, panel: Panel) -> Option<(&'a Rc<Study>, bool)> {
        let question = Question::of_panel(panel, self.experiment, self.view)?;
        let own = self.study(question).filter(|study| study.status.get() == Status::Done);
        Some((own.or(self.studies?.last_finished(question))?, own.is_none()))
    }

    pub fn findings(&self, question: Question) -> Option<Findings> {
        let (words, study) = (self.words, self.study(question)?);
        let findings = study.findings.borrow();
        let rows: Vec<FoundModel> = findings.iter().filter_map(|finding| self.found_model(finding)).collect();
        let said = |keys: &[&str]| keys.iter().map(|key| self.say(key)).collect();
        let (head, conclusion) = match (question, findings.first()) {
            (Question::Fewest { epsilon }, _) => {
                let smallest = rows.iter().rfind(|row| row.passed == Some(true));
                let found = smallest.map(|row| {
                    say!(words, "fewest.found", shape = &*row.cells[0], epsilon = words.shortest(epsilon))
                });
                let head = said(&["fewest.neurons", "fewest.step", "epsilon.certified", "fewest.curvature"]);
                (head, Some(found.unwrap_or_else(|| self.say("fewest.none"))))
            }
            (_, Some(Finding::Remedy(first))) => (
                said(&["rare.remedy", "rare.rare", "rare.common", "score.balanced"]),
                Some(words.about("rare", &first.tested_on, &[])),
            ),
            _ => (self.sweep_head(), None),
        };
        Some(Findings { progress: Progress::of(study), head, rows, conclusion })
    }

    /// The ε that the search for the fewest neurons is to keep: a `typed` one, the model's own, or half the ceiling.
    pub fn size_to_keep(&self, typed: Option<f64>) -> Result<Option<f64>, Problem> {
        let (Some(value), Some(model)) = (typed, self.model()) else {
            return Ok(match self.spec.as_ref().and_then(Spec::neighbourhood).map(|own| own.epsilon) {
                Some(Epsilon::Fixed(epsilon)) => Some(epsilon),
                _ => self
                    .shown()
                    .and_then(|(_, shown)| Some(round_as_at_school(shown.margin.as_ref()?.ceiling / 2.0, 2))),
            });
        };
        if value <= 0.0 {
            return Err(Problem::NotPositive { path: "ε".into(), value });
        }
        self.experiment.check(&ByKey::of(model).with("neighbourhood.epsilon", value.into())?).and(Ok(typed))
    }

    fn found_model(&self, finding: &Finding) -> Option<FoundModel> {
        let words = self.words;
        let (model, cells, passed) = match finding {
            Finding::Size(step) => (&step.model, self.sweep_row(step), None),
            Finding::Remedy(own) => {
                let shares = [own.rare, own.common, own.balanced].map(|share| words.percent(share));
                (&own.model, [vec![words.name("remedy", &own.remedy)], shares.into()].concat(), None)
            }
            Finding::Shrunk(own) => {
                let sizes: Vec<String> = own.model.hidden.iter().flatten().map(usize::to_string).collect();
                let shape = if sizes.is_empty() { self.say("fewest.noLayer") } else { sizes.join(" + ") };
                let cells = vec![
                    shape,
                    words.name("change", &own.change),
                    self.proved_text(own.certified),
                    words.digits(own.curvature, 2),
                ];
                (&own.model, cells, Some(own.kept))
            }
            _ => return None,
        };
        let is_shown = match finding {
            Finding::Size(step) if !self.is_network() => self.size_shown() == Some(step.size),
            _ => self.model()?.trains_like(model),
        };
        Some(FoundModel { cells, model: model.clone(), is_shown, passed })
    }

    fn sweep_head(&self) -> Vec<String> {
        [
            if self.is_network() { "sweep.neurons" } else { "setting.degree" },
            "evaluation.training",
            "evaluation.test",
        ]
        .map(|key| self.say(key))
        .into()
    }

    fn sweep_row(&self, step: &SweepStep) -> Vec<String> {
        let error =
            |error: f64| if step.diverged { self.say("sweep.diverged") } else { self.error_text(error) };
        vec![self.words.count(step.size), error(step.training), error(step.test)]
    }

    /// The sweep's polynomials have default settings, so their errors are not those of one that has gone astray.
    fn size_shown(&self) -> Option<usize> {
        let spec = self.spec.as_ref()?;
        let Some(network) = spec.network() else {
            let has_strayed = self.shown().is_some_and(|(run, shown)| !shown.notices(run).is_empty());
            return spec.neuron().filter(|_| !has_strayed).map(|neuron| neuron.degree);
        };
        network.hidden.first().copied().filter(|first| network.hidden.iter().all(|size| size == first))
    }

    fn sweep_steps(&self) -> Option<Vec<SweepStep>> {
        let step =
            |finding: &Finding| if let Finding::Size(step) = finding { Some(step.clone()) } else { None };
        Some(self.study(Question::Sweep)?.findings.borrow().iter().filter_map(step).collect())
    }

    fn sweep_plot(&self) -> Option<StudyPlot> {
        let (steps, head, size) = (self.sweep_steps()?, self.sweep_head(), self.size_shown());
        let (unit, up) = if self.task() == Task::Number {
            (1.0, self.error_name())
        } else {
            (100.0, self.error_name() + " (%)")
        };
        let drawn = steps.iter().filter(|step| !step.diverged);
        let shown =
            steps.iter().find(|step| Some(step.size) == size).map_or(vec![], |step| self.sweep_row(step));
        let summary: Vec<String> =
            head.iter().zip(shown).map(|(name, text)| format!("{name}: {text}")).collect();
        Some(StudyPlot {
            plot: Plot::Sweep {
                errors: drawn
                    .map(|step| [step.size as f64, unit * step.training, unit * step.test])
                    .collect(),
                size: size.map(|size| size as f64),
            },
            labels: vec![head[0].clone(), up],
            caption: Caption { height: Some(220), ..Caption::new(self.error_name(), summary.join("; ")) },
        })
    }

    fn followed(&self) -> Option<(Followed, bool)> {
        let (study, is_outdated) = self.study_or_earlier(Panel::Follow)?;
        match study.findings.borrow().first()? {
            Finding::Followed(found) => Some((found.clone(), is_outdated)),
            _ => None,
        }
    }

    /// y, or with many classes how far the point's own is ahead of its nearest rival.
    fn lead_name(&self, found: &Followed) -> String {
        let own =
            self.data().targets().get(found.row).and_then(|target| target.class()).map_or(0, |class| class.0);
        found.rival.map_or("y".into(), |rival| format!("{} − {}", subscript("y", own), subscript("y", rival)))
    }

    fn layer_of_two(&self) -> Option<usize> {
        let hidden = self.shown()?.1.scaled.architecture.hidden();
        hidden
            .iter()
            .position(|&size| size == 2)
            .filter(|_| self.data().features() == 2)
            .map(|layer| layer + 1)
    }

    pub fn following(&self) -> Option<Following> {
        let words = self.words;
        self.shown()?.1.margin.as_ref()?;
        let (found, is_outdated) = self.followed()?;
        let inputs = self.input_names();
        let name = |layer: usize, neuron: usize| match layer {
            0 => inputs.get(neuron).cloned().unwrap_or_default(),
            _ if layer + 1 == found.layers.len() => self.of_output("y", neuron),
            _ => say!(words, "neuron.name", layer = layer, number = neuron + 1),
        };
        let mut neurons =
            Table::new(["neuron", "follow.centre", "follow.halfWidth"].map(|key| self.say(key)).into(), []);
        for (layer, own) in found.layers.iter().enumerate() {
            let row = |(neuron, &[centre, half]): (usize, &[f64; 2])| {
                vec![name(layer, neuron), words.short(centre), format!("± {}", words.short(half))]
            };
            neurons.rows.extend(own.iter().enumerate().map(row));
        }
        let [y, epsilon, rho] = [found.y, found.epsilon, found.rho].map(|value| words.short(value));
        let line = format!("{} ± ερ = {y} ± {epsilon} · {rho}", self.lead_name(&found));
        Some(Following { is_outdated, line, has_image: self.layer_of_two().is_some(), neurons })
    }

    fn intervals(&self) -> Option<(StudyPlot, Table)> {
        let (found, _) = self.followed()?;
        let lead = self.lead_name(&found);
        let names = [
            self.say("follow.linearised"),
            self.say(if found.range_proved { "follow.true" } else { "follow.atLeast" }),
        ];
        let ends = [found.linearised, found.range];
        let row = |(name, [low, high]): (&String, [f64; 2])| {
            vec![name.clone(), self.words.short(low), self.words.short(high)]
        };
        let table =
            Table::new(vec![lead.clone(), "min".into(), "max".into()], names.iter().zip(ends).map(row));
        let summary = table
            .rows
            .iter()
            .map(|row| format!("{}: {} … {}", row[0], row[1], row[2]))
            .collect::<Vec<_>>()
            .join("; ");
        let plot = StudyPlot {
            plot: Plot::Intervals {
                intervals: ends.map(|[low, high]| Interval { low, high, centre: found.y }).into(),
            },
            labels: [vec![lead], names.into()].concat(),
            caption: Caption {
                note: Some(summary.clone()),
                ..Caption::new(self.say("follow.output"), summary)
            },
        };
        Some((plot, table))
    }

    fn image_plot(&self) -> Option<StudyPlot> {
        let layer = self.layer_of_two()?;
        let about = self.say("follow.imageAbout");
        Some(StudyPlot {
            plot: Plot::Image,
            labels: vec![source_name(layer, 1), source_name(layer, 2)],
            caption: Caption {
                note: Some(about.clone()),
                ..Caption::new(say!(self.words, "follow.image", layer = layer), about)
            },
        })
    }

    /// `None` unless the plot is one of a study that has found something.
    pub(super) fn study_plot(&self, plot: &Plot) -> Option<StudyPlot> {
        match plot {
            Plot::Sweep { .. } => self.sweep_plot(),
            Plot::Intervals { .. } => Some(self.intervals()?.0),
            Plot::Image => self.image_plot(),
            Plot::Evaluation { .. } => Some(self.loss_curves(&self.test_result()?)),
            Plot::Folds { .. } => Some(self.fold_pictures(&self.test_result()?)),
            Plot::Roc { .. } => self.roc_curve(&self.test_result()?),
            _ => None,
        }
    }

    pub(super) fn study_numbers(&self, plot: &Plot) -> Option<Table> {
        match plot {
            Plot::Sweep { .. } => Some(Table::new(
                self.sweep_head(),
                self.sweep_steps()?.iter().map(|step| self.sweep_row(step)),
            )),
            Plot::Intervals { .. } => Some(self.intervals()?.1),
            Plot::Image => Some(self.following()?.neurons),
            _ => self.evaluation_numbers(plot, &self.test_result()?),
        }
    }
}

//! The words of each plot: its title, the labels in it, what it shows for those who cannot see it, and its numbers.

use super::names::source_name;
use super::{Describer, Table, paragraph};
use crate::data::Target;
use crate::data::Task;
use crate::experiment::Space;
use crate::geometry::Point;
use crate::model::Head;
use crate::scene::{Landscape, MOST_LANDSCAPE_POINTS, Part, Plot, Request, margins_of_diagram};
use crate::words::{first_of, say};
use schemars::JsonSchema;
use serde::Serialize;

/// Only so many weights' names go to the curves, which have room for far fewer.
const MOST_NAMES: usize = 32;
const MOST_IN_A_SENTENCE: usize = 6;
const MOST_IN_THE_OPTIMUM: usize = 13;
const MOST_LISTED_WEIGHTS: usize = 400;
const STRIP_HEIGHT: usize = 30;

#[derive(Default, Serialize, JsonSchema)]
pub struct Caption {
    pub title: String,
    pub summary: String,
    /// In pixels, for a plot whose content decides it.
    pub height: Option<usize>,
    /// What goes under the plot.
    pub note: Option<String>,
    /// For a network's diagram: the pixels beside the middles of its outer columns.
    pub margins: Option<[f64; 2]>,
}

#[derive(Serialize, JsonSchema)]
pub struct LandscapeNotes {
    /// Those that can be along an axis.
    pub weights: Vec<String>,
    /// What becomes of the others.
    pub note: String,
}

impl Caption {
    pub(super) fn new(title: String, summary: String) -> Self {
        Self { title, summary, ..Self::default() }
    }
}

impl<'a> Describer<'a> {
    /// A study belongs to the latest experiment, and every other plot to the one that is drawn.
    fn of_drawn(&self) -> Describer<'a> {
        Describer::new(self.words, self.session, self.view)
    }

    /// Fills in what the page leaves out of a request.
    pub fn complete(&self, request: &mut Request) {
        request.comma = self.words.has_decimal_comma();
        request.logarithmic = [self.say("plot.logarithmic"), self.say("plot.logarithmicLater")];
        if let Some(found) = self.study_plot(&request.plot) {
            request.plot = found.plot;
            request.labels = found.labels;
            request.line_names = vec![self.say("evaluation.training"), self.say("evaluation.test")];
        } else {
            let drawn = self.of_drawn();
            request.labels = drawn.labels_in(&mut request.plot);
            request.line_names = what_differs(&drawn.model_names());
        }
    }

    pub fn caption(&self, plot: &Plot) -> Caption {
        self.study_plot(plot).map_or_else(|| self.of_drawn().caption_of(plot), |found| found.caption)
    }

    pub fn numbers(&self, plot: &Plot) -> Table {
        let drawn = self.of_drawn();
        let in_own_units =
            |table: Table| Table { note: drawn.say_if(drawn.is_scaled(), "ownWeights"), ..table };
        match plot {
            Plot::Activation => drawn.activation_numbers(),
            Plot::Loss | Plot::Weights => drawn.history_numbers(),
            Plot::Landscape { .. } => in_own_units(drawn.history_numbers()),
            Plot::Space { .. } if drawn.space() == Space::Loss => in_own_units(drawn.history_numbers()),
            Plot::Network { .. } => {
                let weights = drawn.weights().into_iter().take(MOST_LISTED_WEIGHTS);
                let rows = weights
                    .map(|(place, weight)| vec![drawn.weight_name(place), self.words.short(weight.own)]);
                in_own_units(Table::new(vec![self.say("export.name"), "w".into()], rows))
            }
            Plot::Data { .. }
            | Plot::Space { .. }
            | Plot::Warp { .. }
            | Plot::Sigmoid
            | Plot::PointLoss
            | Plot::Pieces
            | Plot::Strip
            | Plot::Residuals => drawn.point_numbers(),
            _ => self.study_numbers(plot).unwrap_or_default(),
        }
    }

    fn activation_numbers(&self) -> Table {
        let row = |z: i32| {
            let values = self.spec.as_ref().map_or([0.0; 2], |spec| spec.activation_at(z.into()));
            [f64::from(z)].into_iter().chain(values).map(|value| self.words.short(value)).collect()
        };
        Table::new(["z", "f(z)", "f′(z)"].map(String::from).into(), (-4..=4).map(row))
    }

    fn space(&self) -> Space {
        self.spec.as_ref().and_then(|spec| self.experiment.space(spec, self.view)).unwrap_or_default()
    }

    fn axis_names(&self) -> Vec<String> {
        self.view
            .plot_axes(self.data().features())
            .map(|feature| self.experiment.feature_name(feature))
            .into()
    }

    fn landscape_axes(&self) -> [usize; 2] {
        self.view.landscape_axes(self.column_sizes()[0], self.outputs())
    }

    fn landscape_labels(&self) -> Vec<String> {
        self.landscape_axes()
            .map(|weight| self.output_weight_names().nth(weight).unwrap_or("f(x)".into()))
            .into()
    }

    fn labels_in(&self, plot: &mut Plot) -> Vec<String> {
        let letter = self.score_letter();
        match plot {
            Plot::Data { neuron, .. } => {
                let name = neuron.and_then(|[column, row]| self.part_name(Part::Neuron { column, row }));
                self.data_labels()
                    .into_iter()
                    .chain(name.map(|name| say!(self.words, "network.mapOf", name = name)))
                    .collect()
            }
            Plot::Loss => vec![self.say("iteration"), self.loss_letter().into()],
            Plot::Weights => [self.say("iteration"), "w".into()]
                .into_iter()
                .chain(self.output_weight_names().take(MOST_NAMES))
                .collect(),
            Plot::Landscape { .. } => self.landscape_labels(),
            Plot::Space { picture, models } => {
                // The picked model, and beside it the first of the others.
                *models = if self.models().len() > 1 { vec![0, self.picked.max(1)] } else { vec![0] };
                *picture = self.space();
                self.space_labels(*picture, models)
            }
            Plot::Warp { .. } => self.warp_labels(),
            Plot::PointLoss if self.task() == Task::Number => vec!["z − t".into(), "L".into()],
            Plot::PointLoss => {
                let wanted =
                    |class| self.spec.as_ref().map_or(0.0, |spec| spec.head.wanted(Target::Class(class), 0));
                let names =
                    self.task().classes().map(|class| format!("t = {}", self.words.short(wanted(class))));
                ["z".into(), "L".into()].into_iter().chain(names).collect()
            }
            Plot::Activation => ["z", "f(z)", "f′(z)"].map(String::from).into(),
            Plot::Pieces => {
                let sizes = self.column_sizes();
                let neurons = (1..=sizes[sizes.len() - 2])
                    .map(|input| format!("w·{}", source_name(sizes.len() - 2, input)));
                [self.experiment.feature_name(0), "y".into()]
                    .into_iter()
                    .chain(neurons.take(MOST_IN_A_SENTENCE))
                    .collect()
            }
            Plot::Sigmoid => vec![letter.into(), format!("σ({letter})")],
            Plot::Strip if self.task() == Task::Two => [vec![letter.into()], self.class_names()].concat(),
            Plot::Strip => {
                [vec![say!(self.words, "plot.lead", letter = letter)], self.class_names()].concat()
            }
            Plot::Residuals => vec![self.say("plot.predicted"), "t − o".into()],
            Plot::Network { part, caption } => {
                *caption = part.and_then(|part| self.part_name(part));
                self.input_names()
            }
            _ => vec![],
        }
    }

    fn data_labels(&self) -> Vec<String> {
        if !self.experiment.plots_features() {
            return vec![
                say!(self.words, "plot.actual", name = self.target_name()),
                self.say("plot.predicted"),
            ];
        }
        if self.data().features() > 1 {
            return self.axis_names();
        }
        let up = if self.task() == Task::Two { self.say("table.output") } else { self.target_name() };
        [vec![self.experiment.feature_name(0), up], self.class_names()].concat()
    }

    fn space_labels(&self, picture: Space, models: &[usize]) -> Vec<String> {
        let names = self.model_names();
        let height = |index: usize| {
            let spec = self.experiment.spec(self.models().get(index)?);
            let score = if spec.network().is_some() { "y" } else { "z" };
            let title = match spec.head {
                Head::Value => self.target_name(),
                _ if spec.head.size() > 1 => self.say("space.largest"),
                Head::Threshold | Head::Custom { .. } => self.say("table.output"),
                _ if spec.gives_probability() => format!("σ({score})"),
                _ => score.into(),
            };
            Some([names[index].clone(), title])
        };
        match picture {
            Space::Loss => [self.landscape_labels(), vec![self.loss_letter().into()]].concat(),
            Space::Features => self
                .view
                .space_axes(self.data().features())
                .map(|feature| self.experiment.feature_name(feature))
                .into(),
            Space::Output => self
                .axis_names()
                .into_iter()
                .chain(models.iter().filter_map(|&index| height(index)).flatten())
                .collect(),
        }
    }

    /// Those of the bent picture's axes, and then those of the plane's.
    fn warp_labels(&self) -> Vec<String> {
        let sizes = self.column_sizes();
        let last = sizes.len() - 2;
        let plane = self.axis_names();
        let bent = match sizes[last] {
            1 => [source_name(last, 1), plane[0].clone()],
            2 => [1, 2].map(|input| source_name(last, input)),
            _ => [1_usize, 2].map(|number| say!(self.words, "warp.mix", number = number)),
        };
        [bent.into(), plane].concat()
    }

    fn caption_of(&self, plot: &Plot) -> Caption {
        let (words, shown) = (self.words, self.shown());
        let fit = || shown.map(|(_, shown)| self.fit_text(shown));
        let points_and_fit = || paragraph([Some(self.data_summary()), fit()]);
        let captioned =
            |key: &str, summary: Option<String>| Caption::new(self.say(key), summary.unwrap_or_default());
        match plot {
            Plot::Data { .. } => Caption::new(self.say("plot.data"), self.data_summary()),
            Plot::Loss => {
                let summary = shown.map(|(run, shown)| {
                    say!(
                        words,
                        "plot.lossSummary",
                        iteration = shown.iteration,
                        loss = self.loss_text(run, shown)
                    )
                });
                captioned("plot.loss", summary)
            }
            Plot::Weights if self.is_network() => {
                Caption { note: self.outcome(), ..captioned("plot.outputWeights", None) }
            }
            Plot::Weights => {
                Caption { note: self.outcome(), ..captioned("plot.weights", self.weight_list()) }
            }
            Plot::PointLoss => captioned("plot.pointLoss", fit()),
            Plot::Activation => captioned("plot.activation", None),
            Plot::Pieces => captioned("plot.pieces", None),
            Plot::Landscape { .. } if self.terrain().is_some() => {
                captioned("plot.function", self.landscape_summary())
            }
            Plot::Landscape { .. } => captioned("panel.landscape", self.landscape_summary()),
            Plot::Space { .. } if self.terrain().is_some() => {
                captioned("space.function", self.landscape_summary())
            }
            Plot::Space { .. } if self.space() == Space::Loss => {
                captioned("space.loss", self.landscape_summary())
            }
            Plot::Space { .. } => Caption::new(words.name("space", &self.space()), points_and_fit()),
            Plot::Warp { .. } => Caption::new(self.say("warp.title"), points_and_fit()),
            Plot::Sigmoid => captioned("plot.sigmoid", fit()),
            Plot::Strip if self.task() == Task::Two => Caption::new(
                say!(words, "plot.strip", letter = self.score_letter()),
                fit().unwrap_or_default(),
            ),
            Plot::Strip => {
                let height = 60 + (STRIP_HEIGHT * self.task().class_count()).min(340);
                Caption { height: Some(height), ..captioned("plot.leads", fit()) }
            }
            Plot::Residuals => captioned("plot.residuals", fit()),
            Plot::Network { .. } => {
                let sizes = self.column_sizes();
                let tallest = sizes.iter().copied().max().unwrap_or(0);
                let height = (tallest * 68).clamp(150, 330).max(tallest * if tallest > 32 { 16 } else { 24 });
                let summary = sizes.iter().map(usize::to_string).collect::<Vec<_>>().join(" → ");
                let margins = Some(margins_of_diagram(&self.input_names(), self.outputs()));
                Caption { height: Some(height), margins, ..captioned("panel.network", Some(summary)) }
            }
            _ => Caption::default(),
        }
    }

    fn weight_list(&self) -> Option<String> {
        let named = self.output_weight_names().zip(&self.shown()?.1.weights).take(MOST_IN_A_SENTENCE);
        Some(
            named
                .map(|(name, &weight)| format!("{name} = {}", self.words.short(weight)))
                .collect::<Vec<_>>()
                .join("; "),
        )
    }

    fn landscape_summary(&self) -> Option<String> {
        let (run, shown) = self.shown()?;
        let units = if self.is_scaled() { format!(". {}", self.say("ownWeights")) } else { String::new() };
        Some(format!(
            "{}; {} = {}{units}",
            self.weight_list()?,
            self.loss_letter(),
            self.loss_text(run, shown)
        ))
    }

    /// How training ended, and where least squares would.
    fn outcome(&self) -> Option<String> {
        let (words, (run, _)) = (self.words, self.shown()?);
        let optimum = run.neuron().and_then(|neuron| neuron.optimum.as_ref()).map(|best| {
            let weights =
                first_of(MOST_IN_THE_OPTIMUM, best.weights.iter().map(|&weight| words.short(weight)));
            say!(words, "optimum", loss = words.short(best.loss), weights = weights.join("; "))
        });
        Some(paragraph([
            self.say_if(self.is_scaled() && self.is_output(0), "ownWeights"),
            Some(words.about("outcome", &run.log.outcome, &[("count", run.log.iterations.into())])),
            optimum,
        ]))
    }

    fn landscape(&self) -> Option<Landscape<'a>> {
        Landscape::new(self.shown()?.0, self.view)
    }

    /// The weights that are not along the landscape's axes, each with its value.
    fn held_weights(&self) -> Vec<String> {
        let Some(landscape) = self.landscape() else { return vec![] };
        let axes = self.landscape_axes();
        let held = self
            .output_weight_names()
            .zip(landscape.held())
            .enumerate()
            .filter(|(index, _)| !axes.contains(index));
        first_of(
            MOST_IN_A_SENTENCE,
            held.map(|(_, (name, &value))| format!("{name}\u{a0}=\u{a0}{}", self.words.short(value))),
        )
    }

    pub fn landscape_notes(&self) -> LandscapeNotes {
        let held = self.held_weights();
        let is_sampled = self.data().len() > MOST_LANDSCAPE_POINTS;
        LandscapeNotes {
            weights: self.output_weight_names().collect(),
            note: paragraph([
                (!held.is_empty()).then(|| say!(self.words, "landscape.held", weights = held.join("; "))),
                self.say_if(self.is_scaled(), "scaledWeights"),
                is_sampled.then(|| say!(self.words, "landscape.sample", count = MOST_LANDSCAPE_POINTS)),
            ]),
        }
    }

    /// The weights at a place of the landscape, and the loss there.
    pub fn loss_reading(&self, place: Point) -> Option<String> {
        if let Some(terrain) = self.terrain().filter(|own| own.letters().len() == 1) {
            return Some(format!(
                "x = {}; f = {}",
                self.words.digits(place.x, 7),
                self.words.short(terrain.at(&[place.x]).0)
            ));
        }
        let mut parts = Some(self.held_weights()).filter(|held| held.len() == 1).unwrap_or_default();
        let along = self.landscape_labels().into_iter().zip([place.x, place.y]);
        parts.extend(along.map(|(name, value)| format!("{name} = {}", self.words.digits(value, 7))));
        parts.push(format!(
            "{} = {}",
            self.loss_letter(),
            self.words.short(self.landscape()?.loss_at(place))
        ));
        Some(parts.join("; "))
    }
}

/// A line has little room, so namesakes go by what follows the comma in their names.
fn what_differs(names: &[String]) -> Vec<String> {
    let has_namesake =
        |kind: &str| names.iter().filter(|other| other.split(", ").next() == Some(kind)).count() > 1;
    let shortened = |name: &String| match name.split_once(", ") {
        Some((kind, rest)) if has_namesake(kind) => rest.into(),
        _ => name.clone(),
    };
    names.iter().map(shortened).collect()
}

//! The arithmetic behind what is shown, line by line. Every line can be typed into a calculator, and gives the printed
//! result.

mod chain_rule;
mod exercise;
mod line;
mod losses;
mod neuron;
mod paper;
mod prediction;
mod scaling;
mod typed;

pub use exercise::{Feedback, Turn};
pub use prediction::WorkedPrediction;

use super::{Describer, Table, WeightPlace};
use crate::words::say;
use schemars::JsonSchema;
use serde::Serialize;

pub type Line = Vec<Piece>;

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Piece {
    Text(String),
    /// What the line is there to find.
    Result {
        result: String,
    },
    /// A power of e.
    Power {
        exponent: String,
    },
    /// It stands for a point or a weight, which lights up when the term is pointed at.
    Term {
        term: String,
        lights: Highlight,
    },
}

#[derive(Clone, Copy, Debug, Default, Serialize, JsonSchema)]
pub struct Highlight {
    pub point: Option<usize>,
    pub weight: Option<WeightPlace>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(tag = "is", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Block {
    Note {
        text: String,
    },
    Lines {
        before: Option<String>,
        lines: Vec<Line>,
        after: Option<String>,
    },
    /// How a point's features become the inputs that training sees.
    Scaling {
        title: String,
        note: String,
        lines: Vec<Line>,
        is_open: bool,
    },
    /// A row for each point from `first_row` on.
    Terms {
        first_row: usize,
        table: Table,
    },
    /// The rules and the weights that a step starts from, and its points.
    Given {
        rules: Vec<String>,
        weights: Vec<String>,
        points: Table,
    },
    /// Says that the step is not one to do by hand.
    NotPlain {
        text: String,
    },
}

/// The next update.
#[derive(Serialize, JsonSchema)]
pub struct Arithmetic {
    pub title: String,
    /// Says that training does not take this step.
    pub ended: Option<String>,
    pub blocks: Vec<Block>,
}

impl Block {
    fn note(text: String) -> Self {
        Self::Note { text }
    }

    fn lines(before: String, lines: impl IntoIterator<Item = Line>) -> Self {
        Self::Lines { before: Some(before), lines: lines.into_iter().collect(), after: None }
    }
}

fn text(text: String) -> Line {
    vec![Piece::Text(text)]
}

/// "start … = result", with the result picked out.
fn leading_to(start: String, middle: Line, result: String) -> Line {
    [text(start), middle, text(" = ".into()), vec![Piece::Result { result }]].concat()
}

impl Describer<'_> {
    /// For a neuron, the sums of the output `chosen.neuron`. For a network, the chain rule for the `chosen` weight.
    pub fn arithmetic(&self, chosen: WeightPlace) -> Option<Arithmetic> {
        let (run, shown) = self.shown()?;
        let chosen = self.nearest_place(chosen);
        Some(Arithmetic {
            title: say!(self.words, "arithmetic.title", from = shown.iteration, to = shown.iteration + 1),
            ended: self.say_if(shown.iteration == run.log.iterations, "arithmetic.ended"),
            blocks: match run.network() {
                Some(_) => self.chain_rule(run, shown, chosen)?,
                None if self.terrain().is_some() => self.descent_step(run, shown)?,
                None => self.neuron_step(run, shown, chosen.neuron)?,
            },
        })
    }
}

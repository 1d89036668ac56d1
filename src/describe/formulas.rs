//! Typed mathematics in the reader's words: its fields, how it is set, and what is wrong with it.

use super::{Describer, paragraph};
use crate::formula::{
    Dialect, Formula, MOST_LETTERS, MOST_NESTING, Math, Misreading, Terrain, in_local_marks, in_stored_marks,
    read,
};
use crate::model::{Custom, Head};
use crate::train::Model;
use crate::words::{Words, code, say};
use schemars::JsonSchema;
use serde::Serialize;

/// The losses to start from. `logistic` and `hinge` need classes.
const LOSSES: [(&str, &str); 5] = [
    ("squared", "(t - o)^2 / 2"),
    ("absolute", "|t - o|"),
    ("huber", "if(|t - o| <= 1, (t - o)^2 / 2, |t - o| - 1/2)"),
    ("hinge", "max(0, 1 - tz)"),
    ("logistic", "ln(1 + e^(-tz))"),
];

#[derive(Serialize, JsonSchema)]
pub struct FormulaField {
    /// A model's key, or `function`.
    pub key: &'static str,
    pub label: String,
    /// With the reader's decimal mark.
    pub text: String,
    pub letters: &'static str,
    /// Each as it is stored, and its name.
    pub examples: Vec<(&'static str, String)>,
    /// The formula, and then its derivatives.
    pub lines: Vec<Math>,
}

#[derive(Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum FormulaReading {
    Good {
        stored: String,
    },
    /// The text is in three `parts`, of which the second is the mistake.
    Bad {
        parts: [String; 3],
        message: String,
    },
}

pub fn read_field(words: &dyn Words, typed: &str, letters: &str) -> FormulaReading {
    let has_comma = words.has_decimal_comma();
    let Err(Misreading { fault, place }) = read(typed, letters, has_comma) else {
        return FormulaReading::Good { stored: in_stored_marks(typed, has_comma) };
    };
    let part = |from: usize, to: usize| typed.chars().take(to).skip(from).collect::<String>();
    let parts = [part(0, place.start), part(place.start, place.end), part(place.end, MOST_LETTERS)];
    let message = say!(
        words,
        format!("formula.{}", code(&fault)),
        part = &*parts[1],
        letters = letters.chars().map(String::from).collect::<Vec<_>>().join(", "),
        length = MOST_LETTERS,
        depth = MOST_NESTING
    );
    FormulaReading::Bad { parts, message }
}

impl<'a> Describer<'a> {
    pub(super) fn terrain(&self) -> Option<&'a Terrain> {
        self.experiment.data().terrain.as_deref()
    }

    pub(super) fn custom(&self) -> Option<&Custom> {
        self.spec.as_ref()?.head.custom()
    }

    pub(super) fn between_arguments(&self) -> char {
        if self.words.has_decimal_comma() { ';' } else { ',' }
    }

    /// On one line.
    pub(super) fn formula_text(&self, formula: &Formula, number: &dyn Fn(f64) -> String) -> String {
        formula.written(Dialect::Plain(number, self.between_arguments()))
    }

    pub(super) fn in_letters(&self, formula: &Formula) -> String {
        self.formula_text(formula, &|number| self.words.shortest(number))
    }

    /// That of the example which it is, or else its formula.
    pub(super) fn loss_name(&self, model: &Model, typed: &Custom) -> String {
        let example = LOSSES.iter().find(|(_, stored)| *stored == model.typed_loss());
        example.map_or_else(|| self.in_letters(&typed.loss), |(name, _)| self.words.name("formula", name))
    }

    /// The function, or the picked neuron's loss and activation.
    pub fn formula_fields(&self) -> Vec<FormulaField> {
        let field = |key: &'static str, stored: &str, letters, lines| FormulaField {
            key,
            label: self.say(&format!("formula.{key}")),
            text: in_local_marks(stored, self.words.has_decimal_comma()),
            letters,
            examples: vec![],
            lines,
        };
        if let Some((terrain, stored)) = self.terrain().zip(self.experiment.document().data.function.as_ref())
        {
            return vec![field("function", stored, Terrain::LETTERS, self.function_lines(terrain))];
        }
        let (Some(model), Some(Head::Custom { typed })) =
            (self.model(), self.spec.as_ref().map(|spec| &spec.head))
        else {
            return vec![];
        };
        let set = |formula: &Formula| formula.typeset(self.words);
        let activation = vec![
            Math::name("o").equals(set(&typed.activation)),
            Math::slope("d", "o", "z").equals(set(&typed.activation.derivative('z'))),
        ];
        let examples = LOSSES.iter().take(if typed.targets.is_some() { 5 } else { 3 });
        vec![
            FormulaField {
                examples: examples
                    .map(|&(name, stored)| (stored, self.words.name("formula", &name)))
                    .collect(),
                label: paragraph([
                    Some(self.say("formula.loss")),
                    typed
                        .targets
                        .map(|[low, high]| say!(self.words, "formula.targets", low = low, high = high)),
                ]),
                ..field("loss", &model.typed_loss(), Custom::LOSS_LETTERS, self.loss_lines(typed))
            },
            field(
                "activation",
                &model.typed_activation(),
                Custom::ACTIVATION_LETTERS,
                if typed.has_activation() { activation } else { vec![] },
            ),
        ]
    }

    fn function_lines(&self, terrain: &Terrain) -> Vec<Math> {
        let d = if terrain.letters().len() > 1 { "∂" } else { "d" };
        let slope = |&x: &char| {
            Math::slope(d, "f", &x.to_string()).equals(terrain.formula.derivative(x).typeset(self.words))
        };
        [Math::name("f").equals(terrain.formula.typeset(self.words))]
            .into_iter()
            .chain(terrain.letters().iter().map(slope))
            .collect()
    }

    /// L, and dL/dz with the chain rule where it passes through an activation.
    fn loss_lines(&self, typed: &Custom) -> Vec<Math> {
        let set = |formula: &Formula| formula.typeset(self.words);
        let mut lines = vec![Math::name("L").equals(set(&typed.loss))];
        let mut slope = Math::slope("d", "L", "z");
        if typed.has_activation() && typed.loss.has('o') {
            let direct = typed.loss.has('z').then(|| [Math::slope("∂", "L", "z"), Math::sign("+")]);
            let through = [Math::slope("∂", "L", "o"), Math::sign("·"), Math::slope("d", "o", "z")];
            lines
                .push(slope.clone().equals(Math::Row(direct.into_iter().flatten().chain(through).collect())));
            slope = Math::Row(vec![]);
        }
        lines.push(slope.equals(set(&typed.slope())));
        lines
    }
}

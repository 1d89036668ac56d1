//! The fields that say what a question is about and what it asks for, and what changing one does to the others.

use super::format::Quantity;
use super::writing::Menus;
use super::{Asked, LIMITS, Question};
use crate::words::{Words, say};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const MOST_STEPS: usize = 1_000_000;
const MOST_COORDINATES: usize = 12;
const QUANTITIES: [Quantity; 3] = [Quantity::Weight, Quantity::Loss, Quantity::Output];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "QuestionKey")]
pub enum Key {
    Figure,
    Asks,
    Index,
    At(usize),
    Model,
    Steps,
    Decimals,
    Points,
}

/// A list if it has `options`, and otherwise a number.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "QuestionField")]
pub struct Field {
    pub key: Key,
    pub label: String,
    pub value: Option<f64>,
    pub options: Option<Vec<(Option<usize>, String)>>,
    /// From 0 to this.
    pub most: Option<usize>,
    pub is_whole: bool,
    /// What an empty field means, if it may be empty.
    pub usual: Option<String>,
}

impl Field {
    fn number(key: Key, label: String, value: Option<f64>) -> Self {
        Self { key, label, value, options: None, most: None, is_whole: false, usual: None }
    }

    fn whole(key: Key, label: String, value: Option<usize>, most: usize) -> Self {
        Self { most: Some(most), is_whole: true, ..Self::number(key, label, value.map(|own| own as f64)) }
    }

    fn list(
        key: Key,
        label: String,
        value: usize,
        options: impl IntoIterator<Item = (usize, String)>,
    ) -> Self {
        let options = options.into_iter().map(|(own, name)| (Some(own), name)).collect();
        Self { options: Some(options), ..Self::number(key, label, Some(value as f64)) }
    }
}

impl Question {
    /// Its assignment has so many `figures`.
    pub fn fields(&self, words: &dyn Words, menus: &Menus, figures: usize) -> Vec<Field> {
        let named = (0..figures).map(|own| (Some(own), say!(words, "write.figureNumber", number = own + 1)));
        let mut fields = vec![Field {
            options: Some([(None, words.say("share.noPanel"))].into_iter().chain(named).collect()),
            ..Field::number(Key::Figure, words.say("write.figure"), self.figure.map(|own| own as f64))
        }];
        fields.extend(self.quantity_fields(words, menus));
        if let Some((model, _)) = self.worked().filter(|&(model, _)| menus.models.len() > 1 || model > 0) {
            fields.push(Field::list(
                Key::Model,
                words.say("panel.settings"),
                model,
                menus.models.iter().cloned().enumerate(),
            ));
        }
        match self.asked {
            Asked::Step { steps, .. } => {
                fields.push(Field::whole(
                    Key::Steps,
                    words.say("write.stepsBefore"),
                    Some(steps),
                    MOST_STEPS,
                ));
            }
            Asked::Number { steps, decimals, .. } => fields.extend([
                Field {
                    usual: Some(words.say("write.theEnd")),
                    ..Field::whole(Key::Steps, words.say("write.steps"), steps, MOST_STEPS)
                },
                Field::whole(
                    Key::Decimals,
                    words.say("write.decimals"),
                    Some(decimals.into()),
                    LIMITS.decimals,
                ),
            ]),
            _ => {}
        }
        if !matches!(self.asked, Asked::Read) {
            let points = Field::number(Key::Points, words.say("write.points"), Some(self.points));
            fields.push(Field { most: Some(LIMITS.points), ..points });
        }
        fields
    }

    fn quantity_fields(&self, words: &dyn Words, menus: &Menus) -> Vec<Field> {
        let Asked::Number { asks, index, at, .. } = &self.asked else { return vec![] };
        let offered =
            if menus.features.len() <= MOST_COORDINATES { &QUANTITIES[..] } else { &QUANTITIES[..2] };
        let kinds = offered.iter().map(|quantity| words.name("write", quantity)).enumerate();
        let chosen = QUANTITIES.iter().position(|quantity| quantity == asks).unwrap_or(0);
        let mut fields = vec![Field::list(Key::Asks, words.say("write.asks"), chosen, kinds)];
        if *asks == Quantity::Weight {
            fields.push(Field::list(Key::Index, words.say("export.weight"), *index, menus.weights.clone()));
        } else if *asks == Quantity::Output {
            let coordinate =
                |(i, name): (usize, &String)| Field::number(Key::At(i), name.clone(), at.get(i).copied());
            fields.extend(menus.features.iter().enumerate().map(coordinate));
            if !menus.classes.is_empty() {
                fields.push(Field::list(
                    Key::Index,
                    words.say("table.class"),
                    *index,
                    menus.classes.iter().cloned().enumerate(),
                ));
            }
        }
        fields
    }

    /// With one of its [`Self::fields`] changed.
    pub fn with(mut self, menus: &Menus, key: Key, value: Option<f64>) -> Self {
        let (number, whole) = (value.unwrap_or(0.0), value.unwrap_or(0.0) as usize);
        match (key, &mut self.asked) {
            (Key::Figure, _) => self.figure = value.map(|_| whole),
            (Key::Points, _) => self.points = number,
            (Key::Model, Asked::Number { model, .. } | Asked::Step { model, .. }) => *model = whole,
            (Key::Steps, Asked::Step { steps, .. }) => *steps = whole,
            (Key::Steps, Asked::Number { steps, .. }) => *steps = value.map(|_| whole),
            (Key::Decimals, Asked::Number { decimals, .. }) => *decimals = whole as u8,
            (Key::Index, Asked::Number { index, .. }) => *index = whole,
            (Key::Asks, Asked::Number { asks, index, at, .. }) => {
                (*asks, *index) = (QUANTITIES[whole % QUANTITIES.len()], 0);
                *at = if *asks == Quantity::Output { menus.first_point.clone() } else { vec![] };
            }
            (Key::At(feature), Asked::Number { at, .. }) if feature < menus.features.len() => {
                at.resize(menus.features.len(), 0.0);
                at[feature] = number;
            }
            _ => {}
        }
        self
    }
}

//! A formula as mathematics is set: with fractions, raised powers and cases.

use super::Formula::{self, Call, If, Letter, Minus, Number, Pair};
use super::write::Grip;
use super::{Function, Operator};
use crate::words::Words;
use schemars::JsonSchema;
use serde::Serialize;

/// A tree of terms, which a front end lays out.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "is", content = "of", rename_all = "camelCase")]
pub enum Math {
    Number(String),
    Name(String),
    Sign(String),
    Text(String),
    Row(Vec<Math>),
    /// Above, and below.
    Fraction(Vec<Math>),
    /// The base, and the exponent.
    Power(Vec<Math>),
    Root(Vec<Math>),
    /// Of lines, which consist of cells.
    Table(Vec<Math>),
    Line(Vec<Math>),
    Cell(Vec<Math>),
}

impl Math {
    pub fn name(name: &str) -> Self {
        Self::Name(name.into())
    }

    pub fn sign(sign: &str) -> Self {
        Self::Sign(sign.into())
    }

    /// dy/dx, where `d` is "d" or "∂".
    pub fn slope(d: &str, y: &str, x: &str) -> Self {
        Self::Fraction([y, x].map(|letter| Self::Row(vec![Self::name(d), Self::name(letter)])).into())
    }

    pub fn equals(self, other: Self) -> Self {
        Self::Row(vec![self, Self::sign("="), other])
    }

    fn between(self, opening: &str, closing: &str) -> Self {
        Self::Row(vec![Self::sign(opening), self, Self::sign(closing)])
    }
}

impl Formula {
    pub fn typeset(&self, words: &dyn Words) -> Math {
        let set = |part: &Self| part.typeset(words);
        let part = |part: &Self, least: Grip| {
            if part.grip() >= least { set(part) } else { set(part).between("(", ")") }
        };
        let row = |a: Math, sign: &str, b: Math| Math::Row(vec![a, Math::sign(sign), b]);
        let call = |name: &str, inside: Math| Math::Row(vec![Math::name(name), inside.between("(", ")")]);
        match self {
            Number(number) => Math::Number(words.shortest(*number)),
            Letter(letter) => Math::Name(letter.to_string()),
            Minus(inner) => Math::Row(vec![Math::sign("−"), part(inner, Grip::Product)]),
            Pair(Operator::Add, a, b) => row(set(a), "+", part(b, Grip::Product)),
            Pair(Operator::Subtract, a, b) => row(set(a), "−", part(b, Grip::Product)),
            Pair(Operator::Multiply, a, b) => {
                let needs_dot = b.grip() >= Grip::Product && b.begins_with_digits_or_name();
                row(part(a, Grip::Product), if needs_dot { "·" } else { "\u{2062}" }, part(b, Grip::Product))
            }
            Pair(Operator::Divide, a, b) => Math::Fraction(vec![set(a), set(b)]),
            Pair(Operator::Power, a, b) => Math::Power(vec![part(a, Grip::Whole), set(b)]),
            Pair(operator, a, b) => {
                let name = if *operator == Operator::Max { "max" } else { "min" };
                call(name, row(set(a), if words.has_decimal_comma() { ";" } else { "," }, set(b)))
            }
            Call(Function::Abs, inner) => set(inner).between("|", "|"),
            Call(Function::Sqrt, inner) => Math::Root(vec![set(inner)]),
            Call(Function::Sigmoid, inner) => call("σ", set(inner)),
            Call(function, inner) => call(&function.name(), set(inner)),
            If(comparison, parts) => {
                let [a, b, then, otherwise] = parts.each_ref().map(set);
                let line = |value: Math, case: Math| {
                    Math::Line(vec![Math::Cell(vec![value]), Math::Cell(vec![case])])
                };
                let cases = vec![
                    line(then, row(a, comparison.sign(), b)),
                    line(otherwise, Math::Text(words.say("formula.otherwise"))),
                ];
                Math::Row(vec![Math::sign("{"), Math::Table(cases)])
            }
        }
    }

    /// Such a factor would run into the one before it.
    fn begins_with_digits_or_name(&self) -> bool {
        match self {
            Letter(_) | Call(Function::Sqrt, _) => false,
            Pair(Operator::Multiply | Operator::Power, first, _) => {
                first.grip() >= Grip::Product && first.begins_with_digits_or_name()
            }
            _ => true,
        }
    }
}

//! A formula on one line: for people, for Python, or for a spreadsheet.

use super::Formula::{self, Call, If, Letter, Minus, Number, Pair};
use super::{Comparison, Function, Operator};

#[derive(Clone, Copy)]
pub enum Dialect<'a> {
    /// With a way to write numbers, and the sign between arguments. It can be read again.
    Plain(&'a dyn Fn(f64) -> String, char),
    Python,
    /// With the cell that stands for its one variable.
    Spreadsheet(&'a str),
}

/// How tightly a formula holds together, from the loosest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Grip {
    Sum,
    Product,
    Power,
    Whole,
}

impl Formula {
    pub(super) fn grip(&self) -> Grip {
        match self {
            Pair(Operator::Add | Operator::Subtract, ..) | Minus(_) => Grip::Sum,
            Number(number) if *number < 0.0 => Grip::Sum,
            Pair(Operator::Multiply | Operator::Divide, ..) => Grip::Product,
            Pair(Operator::Power, ..) => Grip::Power,
            _ => Grip::Whole,
        }
    }

    pub fn written(&self, dialect: Dialect) -> String {
        use Dialect::*;
        let part = |part: &Self, least: Grip| {
            let text = part.written(dialect);
            // A small number may be written with a power of ten.
            let is_whole = !matches!(part, Number(_)) || !text.contains('·');
            if part.grip() >= least && (is_whole || least == Grip::Sum) { text } else { format!("({text})") }
        };
        let ([minus, times, power], between) = match dialect {
            Plain(_, between) => (["−", "·", "^"], format!("{between} ")),
            Python => (["-", " * ", " ** "], ", ".into()),
            Spreadsheet(_) => (["-", "*", "^"], ",".into()),
        };
        let call = |name: &str, arguments: &[String]| {
            let name = if let Spreadsheet(_) = dialect { name.to_uppercase() } else { name.into() };
            format!("{name}({})", arguments.join(&between))
        };
        match (self, dialect) {
            (Number(number), Plain(write, _)) => write(*number),
            (Number(number), _) => format!("{number:?}"),
            (Letter('e' | 'π'), Python | Spreadsheet(_)) => self.value(&|_| 0.0).to_string(),
            (Letter(_), Spreadsheet(cell)) => cell.into(),
            (Letter(letter), _) => letter.to_string(),
            // A spreadsheet takes -x^2 for (-x)^2.
            (Minus(inner), Spreadsheet(_)) => format!("-{}", part(inner, Grip::Whole)),
            (Minus(inner), _) => format!("{minus}{}", part(inner, Grip::Product)),
            (Pair(operator, a, b), _) => match operator {
                Operator::Add => format!("{} + {}", part(a, Grip::Sum), part(b, Grip::Product)),
                Operator::Subtract => format!("{} {minus} {}", part(a, Grip::Sum), part(b, Grip::Product)),
                Operator::Multiply => format!("{}{times}{}", part(a, Grip::Product), part(b, Grip::Power)),
                Operator::Divide => format!("{}/{}", part(a, Grip::Product), part(b, Grip::Power)),
                Operator::Power if matches!(dialect, Plain(..)) && **b == Number(2.0) => {
                    format!("{}²", part(a, Grip::Whole))
                }
                Operator::Power => format!("{}{power}{}", part(a, Grip::Whole), part(b, Grip::Whole)),
                Operator::Max => call("max", &[a.written(dialect), b.written(dialect)]),
                Operator::Min => call("min", &[a.written(dialect), b.written(dialect)]),
            },
            (Call(function, argument), _) => {
                let x = argument.written(dialect);
                match (function, dialect) {
                    (Function::Sigmoid, Python) => format!("((1 + math.tanh(({x}) / 2)) / 2)"),
                    (Function::Sigmoid, Spreadsheet(_)) => format!("((1+TANH(({x})/2))/2)"),
                    (Function::Softplus, Python) => {
                        format!("(max({x}, 0) + math.log1p(math.exp(-abs({x}))))")
                    }
                    (Function::Softplus, Spreadsheet(_)) => format!("(MAX({x},0)+LN(1+EXP(-ABS({x}))))"),
                    (Function::Sign, Python) => format!("((({x}) > 0) - (({x}) < 0))"),
                    (Function::Ln, Python) => call("math.log", &[x]),
                    (Function::Abs, _) | (_, Plain(..) | Spreadsheet(_)) => call(&function.name(), &[x]),
                    (_, Python) => call(&format!("math.{}", function.name()), &[x]),
                }
            }
            (If(comparison, parts), _) => {
                let [a, b, then, otherwise] = parts.each_ref().map(|part| part.written(dialect));
                let sign = comparison.sign();
                let sign = if let Plain(..) = dialect {
                    sign.into()
                } else {
                    sign.replace('≤', "<=").replace('≥', ">=")
                };
                match dialect {
                    Python => format!("({then} if {a} {sign} {b} else {otherwise})"),
                    _ => call("if", &[format!("{a} {sign} {b}"), then, otherwise]),
                }
            }
        }
    }
}

impl Comparison {
    pub(super) fn sign(self) -> &'static str {
        match self {
            Self::Below => "<",
            Self::AtMost => "≤",
            Self::Above => ">",
            Self::AtLeast => "≥",
        }
    }
}

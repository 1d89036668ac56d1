//! Mathematics that people type. A formula is data: it is read into a tree, and never run as a script.

mod derivative;
mod program;
mod read;
mod simplify;
mod terrain;
mod tokens;
mod typeset;
mod write;

pub use program::{BATCH, Program};
pub use read::{Fault, MOST_LETTERS, MOST_NESTING, Misreading, read};
pub use terrain::Terrain;
pub use tokens::{in_local_marks, in_stored_marks};
pub use typeset::Math;
pub use write::Dialect;

use crate::math::{difference, log_loss, sigmoid, sign};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub enum Formula {
    Number(f64),
    /// A variable, or one of the constants e and π.
    Letter(char),
    Minus(Rc<Formula>),
    Pair(Operator, Rc<Formula>, Rc<Formula>),
    Call(Function, Rc<Formula>),
    /// If the first compares so with the second, then the third, and else the fourth.
    If(Comparison, Rc<[Formula; 4]>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Max,
    Min,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Function {
    Exp,
    Ln,
    Sqrt,
    Abs,
    Sin,
    Cos,
    Tan,
    Tanh,
    Sigmoid,
    Sign,
    /// ln(1 + eˣ)
    Softplus,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    Below,
    AtMost,
    Above,
    AtLeast,
}

impl Operator {
    /// A sum that is 0 on paper is 0, so that a kink is met where a pupil meets it.
    #[inline(always)]
    pub fn of(self, a: f64, b: f64) -> f64 {
        match self {
            Self::Add => difference(a, -b),
            Self::Subtract => difference(a, b),
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Power if b == 2.0 => a * a,
            Self::Power => libm::pow(a, b),
            // f64's own would pass over what is undefined.
            Self::Max | Self::Min if a.is_nan() || b.is_nan() => f64::NAN,
            Self::Max => a.max(b),
            Self::Min => a.min(b),
        }
    }
}

impl Function {
    #[inline(always)]
    pub fn of(self, x: f64) -> f64 {
        match self {
            Self::Exp => libm::exp(x),
            Self::Ln => libm::log(x),
            Self::Sqrt => x.sqrt(),
            Self::Abs => x.abs(),
            Self::Sin => libm::sin(x),
            Self::Cos => libm::cos(x),
            Self::Tan => libm::tan(x),
            Self::Tanh => libm::tanh(x),
            Self::Sigmoid => sigmoid(x),
            _ if x.is_nan() => x,
            Self::Sign => sign(x),
            Self::Softplus => log_loss(-x),
        }
    }

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

impl Comparison {
    #[inline(always)]
    pub fn choose(self, [a, b, then, otherwise]: [f64; 4]) -> f64 {
        let gap = difference(a, b);
        let holds = match self {
            _ if gap.is_nan() => return gap,
            Self::Below => gap < 0.0,
            Self::AtMost => gap <= 0.0,
            Self::Above => gap > 0.0,
            Self::AtLeast => gap >= 0.0,
        };
        if holds { then } else { otherwise }
    }
}

impl Formula {
    pub fn pair(operator: Operator, a: Self, b: Self) -> Self {
        Self::Pair(operator, Rc::new(a), Rc::new(b))
    }

    pub fn call(function: Function, argument: Self) -> Self {
        Self::Call(function, Rc::new(argument))
    }

    /// `letter` gives each variable's value.
    pub fn value(&self, letter: &dyn Fn(char) -> f64) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Letter('e') => std::f64::consts::E,
            Self::Letter('π') => std::f64::consts::PI,
            Self::Letter(name) => letter(*name),
            Self::Minus(inner) => -inner.value(letter),
            Self::Pair(operator, a, b) => operator.of(a.value(letter), b.value(letter)),
            Self::Call(function, argument) => function.of(argument.value(letter)),
            Self::If(comparison, parts) => comparison.choose(parts.each_ref().map(|part| part.value(letter))),
        }
    }

    pub fn has(&self, letter: char) -> bool {
        self.any(&|part| *part == Self::Letter(letter))
    }

    /// Whether its slope may jump.
    pub fn has_kinks(&self) -> bool {
        self.any(&|part| {
            matches!(
                part,
                Self::If(..) | Self::Call(Function::Abs, _) | Self::Pair(Operator::Max | Operator::Min, ..)
            )
        })
    }

    fn any(&self, holds: &dyn Fn(&Self) -> bool) -> bool {
        holds(self)
            || match self {
                Self::Number(_) | Self::Letter(_) => false,
                Self::Minus(inner) | Self::Call(_, inner) => inner.any(holds),
                Self::Pair(_, a, b) => a.any(holds) || b.any(holds),
                Self::If(_, parts) => parts.iter().any(|part| part.any(holds)),
            }
    }

    /// With each part replaced by what `change` makes of it, from the inside out.
    pub fn rewritten(&self, change: &dyn Fn(Self) -> Self) -> Self {
        change(match self {
            Self::Number(_) | Self::Letter(_) => self.clone(),
            Self::Minus(inner) => Self::Minus(Rc::new(inner.rewritten(change))),
            Self::Pair(operator, a, b) => Self::pair(*operator, a.rewritten(change), b.rewritten(change)),
            Self::Call(function, argument) => Self::call(*function, argument.rewritten(change)),
            Self::If(comparison, parts) => {
                Self::If(*comparison, Rc::new(parts.each_ref().map(|part| part.rewritten(change))))
            }
        })
    }

    /// With numbers in place of its variables.
    pub fn filled_in(&self, letter: &dyn Fn(char) -> f64) -> Self {
        self.rewritten(&|part| match part {
            Self::Letter(name) if !['e', 'π'].contains(&name) => Self::Number(letter(name)),
            other => other,
        })
    }
}

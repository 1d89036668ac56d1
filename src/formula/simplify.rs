//! Arithmetic on formulas that tidies as it goes, so that a derivative can be read.

use super::Formula::{self, Call, If, Letter, Minus, Number, Pair};
use super::{Comparison, Function, Operator};
use crate::math::round_significant;
use std::ops::{Add, Div, Mul, Neg, Sub};
use std::rc::Rc;

/// Without the stray last digits of 0.1·3.
fn tidy(number: f64) -> f64 {
    if number.is_normal() { round_significant(number, 15) } else { number }
}

impl Formula {
    /// The number in front, and what it multiplies.
    fn factored(self) -> (f64, Option<Self>) {
        match self {
            Number(number) => (number, None),
            Minus(inner) => {
                let (factor, rest) = (*inner).clone().factored();
                (-factor, rest)
            }
            Pair(Operator::Multiply, a, b) if matches!(*a, Number(_)) => {
                (a.value(&|_| 0.0), Some((*b).clone()))
            }
            other => (1.0, Some(other)),
        }
    }

    fn times(factor: f64, rest: Option<Self>) -> Self {
        match rest {
            None => Number(factor + 0.0),
            Some(_) if factor == 0.0 => Number(0.0),
            Some(rest) if factor == 1.0 => rest,
            Some(rest) if factor < 0.0 => Minus(Rc::new(Self::times(-factor, Some(rest)))),
            Some(rest) => Self::pair(Operator::Multiply, Number(factor), rest),
        }
    }

    pub(super) fn raised_to(self, power: Self) -> Self {
        match power {
            Number(0.0) => Number(1.0),
            Number(1.0) => self,
            _ => Self::pair(Operator::Power, self, power),
        }
    }

    /// The same function, in a form whose powers of e do not overflow far from zero.
    pub fn stabilised(&self) -> Self {
        let exponent = |part: &Self| match part {
            Call(Function::Exp, exponent) => Some((**exponent).clone()),
            _ => None,
        };
        let beside_one = |sum: &Self| match sum {
            Pair(Operator::Add, a, b) if **a == Number(1.0) => exponent(b),
            Pair(Operator::Add, a, b) if **b == Number(1.0) => exponent(a),
            _ => None,
        };
        self.rewritten(&|part| {
            let stable = match &part {
                Pair(Operator::Power, base, power) if **base == Letter('e') => {
                    Some(Call(Function::Exp, power.clone()))
                }
                Call(Function::Ln, sum) => beside_one(sum).map(|u| Self::call(Function::Softplus, u)),
                Pair(Operator::Divide, above, sum) => beside_one(sum).map(|u| match exponent(above) {
                    Some(same) if same == u => Self::call(Function::Sigmoid, u),
                    _ => (**above).clone() * Self::call(Function::Sigmoid, -u),
                }),
                _ => None,
            };
            stable.unwrap_or(part)
        })
    }
}

pub(super) fn branch(comparison: Comparison, parts: [Formula; 4]) -> Formula {
    if parts[2] == parts[3] { parts[2].clone() } else { If(comparison, Rc::new(parts)) }
}

impl Neg for Formula {
    type Output = Self;

    fn neg(self) -> Self {
        let (factor, rest) = self.factored();
        Self::times(-factor, rest)
    }
}

impl Add for Formula {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        match (self.clone().factored(), other.clone().factored()) {
            ((0.0, _), _) => other,
            (_, (0.0, _)) => self,
            ((a, rest), (b, same)) if rest == same => Self::times(tidy(a + b), rest),
            (_, (b, rest)) if b < 0.0 => Self::pair(Operator::Subtract, self, Self::times(-b, rest)),
            _ => Self::pair(Operator::Add, self, other),
        }
    }
}

impl Sub for Formula {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.add(other.neg())
    }
}

impl Mul for Formula {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let ((a, first), (b, second)) = (self.factored(), other.factored());
        let rest = match (first, second) {
            (Some(Pair(Operator::Divide, above, below)), other)
            | (other, Some(Pair(Operator::Divide, above, below)))
                if *above == Number(1.0) =>
            {
                return Self::times(tidy(a * b), other) / (*below).clone();
            }
            (Some(first), Some(second)) if first == second => Some(first.raised_to(Number(2.0))),
            (Some(first), Some(second)) => Some(Self::pair(Operator::Multiply, first, second)),
            (first, second) => first.or(second),
        };
        Self::times(tidy(a * b), rest)
    }
}

impl Div for Formula {
    type Output = Self;

    fn div(self, below: Self) -> Self {
        let (factor, rest) = self.factored();
        match below {
            _ if factor == 0.0 => Number(0.0),
            _ if rest.as_ref() == Some(&below) => Number(factor),
            // A third stays a fraction.
            Number(number)
                if (factor / number).is_normal()
                    && round_significant(factor / number, 6) == factor / number =>
            {
                Self::times(factor / number, rest)
            }
            _ => Self::times(
                factor.signum(),
                Some(Self::pair(Operator::Divide, Self::times(factor.abs(), rest), below)),
            ),
        }
    }
}

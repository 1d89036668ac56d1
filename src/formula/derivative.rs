//! The rules of differentiation.

use super::Formula::{self, Call, If, Letter, Minus, Number, Pair};
use super::Function::{self, *};
use super::Operator::*;
use super::{Comparison, simplify};

impl Formula {
    /// With respect to `x`. At a kink it is that of the first branch, and 0 for the absolute value.
    pub fn derivative(&self, x: char) -> Formula {
        match self {
            _ if !self.has(x) => Number(0.0),
            Number(_) | Letter(_) => Number(1.0),
            Minus(u) => -u.derivative(x),
            // The chain rule.
            Call(function, u) => outer_derivative(*function, (**u).clone()) * u.derivative(x),
            If(comparison, parts) => {
                let [a, b, then, otherwise] = &**parts;
                simplify::branch(
                    *comparison,
                    [a.clone(), b.clone(), then.derivative(x), otherwise.derivative(x)],
                )
            }
            Pair(operator, u, v) => {
                let (du, dv) = (u.derivative(x), v.derivative(x));
                let (u, v) = ((**u).clone(), (**v).clone());
                match operator {
                    Add => du + dv,
                    Subtract => du - dv,
                    Multiply => du * v + u * dv,
                    Divide if !v.has(x) => du / v,
                    Divide => (du * v.clone() - u * dv) / v.raised_to(Number(2.0)),
                    Power if !v.has(x) => v.clone() * u.raised_to(v - Number(1.0)) * du,
                    Power if u == Letter('e') => self.clone() * dv,
                    Power => self.clone() * (dv * Formula::call(Ln, u.clone()) + v * du / u),
                    Max => simplify::branch(Comparison::AtLeast, [u, v, du, dv]),
                    Min => simplify::branch(Comparison::AtMost, [u, v, du, dv]),
                }
            }
        }
    }
}

/// f′(u)
fn outer_derivative(f: Function, u: Formula) -> Formula {
    let of_u = |function| Formula::call(function, u.clone());
    match f {
        Exp => of_u(Exp),
        Ln => Number(1.0) / u,
        Sqrt => Number(1.0) / (Number(2.0) * of_u(Sqrt)),
        Abs => of_u(Sign),
        Sin => of_u(Cos),
        Cos => -of_u(Sin),
        Tan => Number(1.0) + of_u(Tan).raised_to(Number(2.0)),
        Tanh => Number(1.0) - of_u(Tanh).raised_to(Number(2.0)),
        Sigmoid => of_u(Sigmoid) * (Number(1.0) - of_u(Sigmoid)),
        Sign => Number(0.0),
        Softplus => of_u(Sigmoid),
    }
}

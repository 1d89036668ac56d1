//! Sums that come out as they do on paper.
//!
//! A pupil works in decimals, so 0.1 + 0.2 − 0.3 is 0. In binary it is 5.6·10⁻¹⁷, which would turn a perceptron's
//! answer. So a sum keeps track of how much its terms may have been rounded, and is zero if it is smaller than that.
//! A number that is merely small, such as 10⁻²⁰ by itself, stays.

use std::ops::{Add, AddAssign, Mul, Sub};

/// The share of a term that may be rounding. One operation loses 10⁻¹⁶, and a term has been through many.
pub const ROUNDING: f64 = 1e-13;
/// 10 to the power of the most decimals that [`Sum::decimal`] looks for.
const MILLION: f64 = 1e6;

#[derive(Clone, Copy, Debug)]
pub struct Sum {
    total: f64,
    /// How far the total may be from the true one.
    doubt: f64,
}

impl Sum {
    pub const ZERO: Self = Self { total: 0.0, doubt: 0.0 };

    #[inline(always)]
    pub fn of(term: f64) -> Self {
        Self { total: term, doubt: ROUNDING * term.abs() }
    }

    /// a₁·b₁ + a₂·b₂ + …
    #[inline(always)]
    pub fn of_products(a: &[f64], b: &[f64]) -> Self {
        let mut total = 0.0;
        let mut size = 0.0;
        for (a, b) in a.iter().zip(b) {
            total += a * b;
            size += (a * b).abs();
        }
        Self { total, doubt: ROUNDING * size }
    }

    #[inline(always)]
    pub fn value(self) -> f64 {
        if self.total.abs() < self.doubt { 0.0 } else { self.total }
    }

    /// weight + rate·self. What rounding has left of this sum only shows beside a weight of 0, and is dropped there.
    pub fn added_to(self, weight: f64, rate: f64) -> Self {
        Self::of(weight) + rate * if weight == 0.0 { self.value() } else { self.total }
    }

    /// The value, moved to a short decimal if only rounding parts it from one. A weight that is kept so gathers no
    /// rounding from step to step.
    #[inline(always)]
    pub fn decimal(self) -> f64 {
        let decimal = (self.total * MILLION).round_ties_even() / MILLION + 0.0;
        if (self.total - decimal).abs() < self.doubt { decimal } else { self.total }
    }
}

/// a − b, which is 0 where only rounding parts them.
#[inline(always)]
pub fn difference(a: f64, b: f64) -> f64 {
    (Sum::of(a) - b).value()
}

impl Add for Sum {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        let total = self.total + other.total;
        // Over very many terms, the rounding of the total itself outgrows theirs.
        Self { total, doubt: self.doubt + other.doubt + f64::EPSILON * total.abs() }
    }
}

impl AddAssign for Sum {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Add<f64> for Sum {
    type Output = Self;

    #[inline(always)]
    fn add(self, term: f64) -> Self {
        self + Self::of(term)
    }
}

impl Sub<f64> for Sum {
    type Output = Self;

    #[inline(always)]
    fn sub(self, term: f64) -> Self {
        let sum = self + Self::of(-term);
        Self { total: sum.value(), ..sum }
    }
}

impl Mul<f64> for Sum {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f64) -> Self {
        Self { total: self.total * factor, doubt: self.doubt * factor.abs() }
    }
}

//! Sixteen f32 numbers, one per example, that are computed on together.
//!
//! Only operations that IEEE 754 rounds one way are used, in a fixed order and never fused. That is
//! why a seed gives the same network on every machine.

use std::array;
use std::ops::{Add, AddAssign, Div, Mul, Sub};
use wide::{f32x4, u32x4};

pub const LANES: usize = 16;

/// Where tanh is taken to be flat, and the coefficients of its rational fit.
static TANH: [f32; 9] = [
    7.2,
    1.0,
    0.129_931_91,
    3.024_622e-3,
    1.225_707_55e-5,
    0.463_264_8,
    2.411_359_7e-2,
    2.492_508_8e-4,
    2.732_162_4e-7,
];

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Lanes([f32x4; 4]);

/// Does the same to each of the four vectors.
macro_rules! each {
    ($($name:ident = $lanes:expr),* => $body:expr) => {
        Lanes([
            { $(let $name = $lanes.0[0];)* $body },
            { $(let $name = $lanes.0[1];)* $body },
            { $(let $name = $lanes.0[2];)* $body },
            { $(let $name = $lanes.0[3];)* $body },
        ])
    };
}

macro_rules! operator {
    ($trait:ident, $method:ident) => {
        impl $trait for Lanes {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                each!(a = self, b = other => a.$method(b))
            }
        }
        impl $trait<f32> for Lanes {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: f32) -> Self {
                self.$method(Self::all(other))
            }
        }
    };
}

operator!(Add, add);
operator!(Sub, sub);
operator!(Mul, mul);
operator!(Div, div);

impl AddAssign for Lanes {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Lanes {
    pub const ZERO: Self = Self([f32x4::ZERO; 4]);
    pub const ONE: Self = Self([f32x4::ONE; 4]);

    #[inline(always)]
    pub fn all(value: f32) -> Self {
        Self([f32x4::splat(value); 4])
    }

    #[inline(always)]
    pub fn from_fn(value: impl FnMut(usize) -> f32) -> Self {
        Self(bytemuck::cast::<[f32; LANES], _>(array::from_fn(value)))
    }

    /// The numbers at sixteen places in a list.
    #[inline(always)]
    pub fn gather(values: &[f32], at: &[usize; LANES]) -> Self {
        let four =
            |i: usize| f32x4::new([values[at[i]], values[at[i + 1]], values[at[i + 2]], values[at[i + 3]]]);
        Self([four(0), four(4), four(8), four(12)])
    }

    #[inline(always)]
    pub fn values(&self) -> &[f32; LANES] {
        bytemuck::cast_ref(&self.0)
    }

    #[inline(always)]
    pub fn values_mut(&mut self) -> &mut [f32; LANES] {
        bytemuck::cast_mut(&mut self.0)
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        each!(a = self => a.abs())
    }

    #[inline(always)]
    pub fn sqrt(self) -> Self {
        each!(a = self => a.sqrt())
    }

    #[inline(always)]
    pub fn at_least(self, floor: f32) -> Self {
        each!(a = self => a.fast_max(f32x4::splat(floor)))
    }

    #[inline(always)]
    pub fn within(self, limit: f32) -> Self {
        each!(a = self.at_least(-limit) => a.fast_min(f32x4::splat(limit)))
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        (self - other).if_positive(other, self)
    }

    /// `then` where this is above zero, and `otherwise` elsewhere.
    #[inline(always)]
    pub fn if_positive(self, then: Self, otherwise: Self) -> Self {
        each!(a = self, b = then, c = otherwise => a.simd_gt(f32x4::ZERO).select(b, c))
    }

    #[inline(always)]
    pub fn any_positive(self) -> bool {
        self.at_least(0.0).fold().simd_gt(f32x4::ZERO).any()
    }

    /// −1, 0 or 1.
    #[inline(always)]
    pub fn sign(self) -> Self {
        self.if_positive(Self::ONE, (Self::ZERO - self).if_positive(Self::all(-1.0), Self::ZERO))
    }

    /// A minimax rational fit, within 2e-6 of tanh everywhere.
    #[inline(always)]
    pub fn tanh(self) -> Self {
        // Browsers rebuild a vector constant at each use. Loading it from memory is far quicker.
        let &[limit, one, p1, p2, p3, q1, q2, q3, q4] = std::hint::black_box(&TANH);
        let x = self.within(limit);
        let s = x * x;
        let above = ((s * p3 + p2) * s + p1) * s + one;
        let below = (((s * q4 + q3) * s + q2) * s + q1) * s + one;
        x * above / below
    }

    #[inline(always)]
    pub fn sigmoid(self) -> Self {
        (self * 0.5).tanh() * 0.5 + 0.5
    }

    /// eˣ for x ≤ 0, within 3e-7 of its value. Stays above e⁻⁶⁰, far from the subnormal numbers.
    #[inline(always)]
    pub fn exp(self) -> Self {
        // eˣ = 2ᵏ·eʳ. Adding the rounder leaves the whole number k in the lowest bits.
        const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
        const LN_2: (f32, f32) = (0.693_359_4, -2.121_944_4e-4);
        let x = self.at_least(-60.0);
        let rounded = x * std::f32::consts::LOG2_E + ROUNDER;
        let k = rounded - ROUNDER;
        let r = (x - k * LN_2.0) - k * LN_2.1;
        let taylor = [120.0, 24.0, 6.0, 2.0, 1.0, 1.0]
            .into_iter()
            .fold(Self::all(1.0 / 720.0), |sum, factorial: f32| sum * r + 1.0 / factorial);
        let two_to_the =
            |k: f32x4| bytemuck::cast((bytemuck::cast::<_, u32x4>(k) + u32x4::splat(127)) << 23_u32);
        taylor * each!(k = rounded => two_to_the(k))
    }

    pub fn total(self) -> f32 {
        self.values().iter().sum()
    }

    /// Adds the lanes up, four into one.
    #[inline(always)]
    pub fn fold(self) -> f32x4 {
        (self.0[0] + self.0[1]) + (self.0[2] + self.0[3])
    }
}

/// Finishes what [`Lanes::fold`] began, for four sums at once.
#[inline(always)]
pub fn totals(folded: [f32x4; 4]) -> f32x4 {
    let [a, b, c, d] = f32x4::transpose(folded);
    (a + b) + (c + d)
}

/// `copy_from_slice` becomes a call out of WebAssembly, which is slow for a few lanes. Adding zero
/// keeps the compiler from turning this loop into the same call.
#[inline(always)]
pub fn copy(to: &mut [Lanes], from: &[Lanes]) {
    for (to, &from) in to.iter_mut().zip(from) {
        *to = from + Lanes::ZERO;
    }
}

/// A list of numbers as lanes, padded with zeros.
pub fn pack(values: &[f64]) -> Vec<Lanes> {
    values.chunks(LANES).map(|chunk| Lanes::from_fn(|i| chunk.get(i).map_or(0.0, |&v| v as f32))).collect()
}

#[inline(always)]
pub fn flat(lanes: &[Lanes]) -> &[f32] {
    bytemuck::cast_slice(lanes)
}

pub fn flat_mut(lanes: &mut [Lanes]) -> &mut [f32] {
    bytemuck::cast_slice_mut(lanes)
}

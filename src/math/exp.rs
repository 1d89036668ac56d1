//! eˣ without a call or a branch. Dragging a point retrains a sigmoid neuron within one frame, and
//! with `libm::exp` a quarter of that frame went here.

/// Adding this rounds to a whole number, which then stands in the lowest bits.
const ROUNDER: f64 = 1.5 * (1_u64 << 52) as f64;
/// ln 2 in two parts. The first ends in zeros, so that its multiples are exact.
const LN_2: (f64, f64) = (0.693_147_180_369_123_8, 1.908_214_929_270_587_7e-10);

/// Right to within 1e-15 of its value. Stays between e⁻⁷⁰⁸ and e⁷⁰⁹.
#[inline(always)]
pub fn exp(x: f64) -> f64 {
    // eˣ = 2ᵏ·eʳ with a whole k and |r| ≤ ½·ln 2.
    let x = x.clamp(-708.0, 709.0);
    let rounded = x * std::f64::consts::LOG2_E + ROUNDER;
    let k = rounded - ROUNDER;
    let r = (x - k * LN_2.0) - k * LN_2.1;
    // The Padé approximant of degree 7.
    let s = r * r;
    let even = 1.0 + s * (3.0 / 26.0 + s * (5.0 / 3432.0 + s * (1.0 / 308_880.0)));
    let odd = r * (0.5 + s * (5.0 / 312.0 + s * (1.0 / 11_440.0 + s * (1.0 / 17_297_280.0))));
    (even + odd) / (even - odd) * f64::from_bits(rounded.to_bits().wrapping_add(1023) << 52)
}

//! The three matrix products of training. Each works on two neurons at once, which fills the sixteen vector
//! registers and halves the loads.

use crate::math::lanes::Lanes;
use wide::f32x4;

/// outputs = W·inputs
#[inline(never)]
pub fn multiply(matrix: &[f32], inputs: &[Lanes], outputs: &mut [Lanes]) {
    let width = inputs.len();
    let (pairs, odd) = outputs.as_chunks_mut::<2>();
    for (j, pair) in pairs.iter_mut().enumerate() {
        let (upper, lower) = (&matrix[2 * j * width..][..width], &matrix[(2 * j + 1) * width..][..width]);
        let (mut first, mut second) = (Lanes::ZERO, Lanes::ZERO);
        for i in 0..width {
            first += inputs[i] * upper[i];
            second += inputs[i] * lower[i];
        }
        *pair = [first, second];
    }
    if let [last] = odd {
        let row = &matrix[matrix.len() - width..][..width];
        let mut sum = Lanes::ZERO;
        for i in 0..width {
            sum += inputs[i] * row[i];
        }
        *last = sum;
    }
}

/// below = Wᵀ·above
#[inline(never)]
pub fn multiply_transposed(matrix: &[f32], above: &[Lanes], below: &mut [Lanes]) {
    let width = below.len();
    let (pairs, odd) = below.as_chunks_mut::<2>();
    for (i, pair) in pairs.iter_mut().enumerate() {
        let (mut first, mut second) = (Lanes::ZERO, Lanes::ZERO);
        let mut at = 2 * i;
        for &d in above {
            second += d * matrix[at + 1];
            first += d * matrix[at];
            at += width;
        }
        *pair = [first, second];
    }
    if let [last] = odd {
        let mut sum = Lanes::ZERO;
        for (j, &d) in above.iter().enumerate() {
            sum += d * matrix[(j + 1) * width - 1];
        }
        *last = sum;
    }
}

/// sums += d·aᵀ
#[inline(never)]
pub fn add_outer(sums: &mut [f32x4], d: &[Lanes], a: &[Lanes]) {
    let width = a.len();
    let (pairs, odd) = d.as_chunks::<2>();
    for (j, &[first, second]) in pairs.iter().enumerate() {
        let (upper, lower) = sums[2 * j * width..].split_at_mut(width);
        let lower = &mut lower[..width];
        for i in 0..width {
            let a = a[i];
            upper[i] += (first * a).fold();
            lower[i] += (second * a).fold();
        }
    }
    if let &[last] = odd {
        for (sum, &a) in sums[2 * pairs.len() * width..].iter_mut().zip(a) {
            *sum += (last * a).fold();
        }
    }
}

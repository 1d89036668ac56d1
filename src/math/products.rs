//! [`dot`](super::dot) and [`add_scaled`] for several vectors side by side, which the processor does much faster than
//! one after another.
//!
//! Each sum still takes its terms in their own order, and nothing is fused, so every digit is that of the plain loop.
//! Libraries for matrix products promise neither, and a saved run would then differ between machines.

use super::add_scaled;
use wide::f64x2;

/// Fills `dots` with the product of each row and each vector, row by row. A row has `width` numbers, of which the
/// vectors may leave the last ones out.
pub fn all_dots(rows: &[f64], width: usize, vectors: &[&[f64]], dots: &mut [f64]) {
    let count = vectors.len();
    for (rows, dots) in rows.chunks(4 * width).zip(dots.chunks_mut(4 * count)) {
        // Where rows or vectors run out, the last one stands in.
        let last = rows.len() - width;
        let four = std::array::from_fn(|i| &rows[(i * width).min(last)..]);
        for first in (0..count).step_by(2) {
            let second = (first + 1).min(count - 1);
            let found = four_by_two(four, vectors[first], vectors[second]);
            for (dots, found) in dots.chunks_exact_mut(count).zip(found) {
                [dots[first], dots[second]] = found.to_array();
            }
        }
    }
}

#[inline(never)]
fn four_by_two(rows: [&[f64]; 4], one: &[f64], other: &[f64]) -> [f64x2; 4] {
    let size = one.len();
    let (a, b, c, d) = (&rows[0][..size], &rows[1][..size], &rows[2][..size], &rows[3][..size]);
    let other = &other[..size];
    let mut sums = [f64x2::ZERO; 4];
    for k in 0..size {
        let both = f64x2::new([one[k], other[k]]);
        sums[0] += both * a[k];
        sums[1] += both * b[k];
        sums[2] += both * c[k];
        sums[3] += both * d[k];
    }
    sums
}

/// `sum += factor · vector` for each term. No vector may be shorter than the sum.
pub fn add_all_scaled<'a>(sum: &mut [f64], terms: impl Iterator<Item = (f64, &'a [f64])>) {
    let mut waiting = [(0.0, &[][..]); 4];
    let mut count = 0;
    for term in terms {
        waiting[count] = term;
        count = (count + 1) % 4;
        if count == 0 {
            add_four(sum, &waiting);
        }
    }
    for &(factor, vector) in &waiting[..count] {
        add_scaled(sum, factor, vector);
    }
}

#[inline(never)]
fn add_four(sum: &mut [f64], &[(p, a), (q, b), (r, c), (s, d)]: &[(f64, &[f64]); 4]) {
    let size = sum.len();
    let (a, b, c, d) = (&a[..size], &b[..size], &c[..size], &d[..size]);
    for k in 0..size {
        sum[k] = sum[k] + p * a[k] + q * b[k] + r * c[k] + s * d[k];
    }
}

#[cfg(test)]
mod tests {
    use super::{add_all_scaled, all_dots};
    use crate::math::{add_scaled, dot, random, uniform};

    #[test]
    fn every_digit_is_that_of_the_plain_loops() {
        let mut random = random(1, 0);
        let mut numbers = |count: usize| (0..count).map(|_| uniform(&mut random) / 3.0).collect::<Vec<_>>();
        for (count, vectors, size) in (0..200).map(|i| (i % 11, 1 + i % 5, i % 7)) {
            let (rows, weights) = (numbers(count * 7), numbers(vectors * 7));
            let vectors: Vec<&[f64]> = weights.chunks(7).map(|vector| &vector[..size]).collect();
            let mut dots = vec![f64::NAN; count * vectors.len()];
            all_dots(&rows, 7, &vectors, &mut dots);
            let plain = rows.chunks(7).flat_map(|row| vectors.iter().map(|vector| dot(vector, row)));
            assert_eq!(dots, plain.collect::<Vec<_>>());

            let (factors, mut sum) = (numbers(count), numbers(size));
            let mut plain = sum.clone();
            factors.iter().zip(rows.chunks(7)).for_each(|(&factor, row)| add_scaled(&mut plain, factor, row));
            add_all_scaled(&mut sum, factors.iter().copied().zip(rows.chunks(7)));
            assert_eq!(sum, plain);
        }
    }
}

//! Small pieces of arithmetic that the rest is built from.

mod exp;
pub mod iterative;
pub mod lanes;
pub mod matrix;
pub mod products;
mod softmax;
mod sum;

pub use matrix::Matrix;
pub use softmax::Softmax;
pub use sum::{ROUNDING, Sum, difference};

/// The seeded generator behind every random choice.
pub type Random = rand_pcg::Pcg32;

/// Each `purpose` gets numbers of its own from the same seed.
pub fn random(seed: u32, purpose: u64) -> Random {
    rand::SeedableRng::seed_from_u64(purpose << 32 | u64::from(seed))
}

/// A number from −1 to 1.
pub fn uniform(random: &mut Random) -> f64 {
    f64::from(rand::Rng::next_u32(random) as i32) / 2_147_483_648.0
}

/// A standard normal number, by the Box–Muller transform.
pub fn normal(random: &mut Random) -> f64 {
    let radius = (-2.0 * libm::log(0.5 - 0.5 * uniform(random))).sqrt();
    radius * libm::cos(std::f64::consts::PI * uniform(random))
}

/// Written out, because saved experiments need the same order from a seed in every release.
#[inline(never)]
pub fn shuffle<T>(items: &mut [T], random: &mut Random) {
    for last in (1..items.len()).rev() {
        let other = (u64::from(rand::Rng::next_u32(random)) * (last as u64 + 1)) >> 32;
        items.swap(last, other as usize);
    }
}

#[inline(always)]
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    let mut sum = 0.0;
    for i in 0..a.len().min(b.len()) {
        sum += a[i] * b[i];
    }
    sum
}

pub fn length(vector: &[f64]) -> f64 {
    dot(vector, vector).sqrt()
}

/// `sum += factor · vector`
#[inline(always)]
pub fn add_scaled(sum: &mut [f64], factor: f64, vector: &[f64]) {
    for i in 0..sum.len().min(vector.len()) {
        sum[i] += factor * vector[i];
    }
}

/// Zero for an empty list.
pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len().max(1) as f64
}

/// Zero for an empty list.
pub fn median(mut values: Vec<f64>) -> f64 {
    let count = values.len();
    let mut nth = |n: usize| *values.select_nth_unstable_by(n, f64::total_cmp).1;
    if count == 0 { 0.0 } else { 0.5 * (nth((count - 1) / 2) + nth(count / 2)) }
}

/// The smallest and the largest value.
pub fn extent(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    values.into_iter().fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), v| (low.min(v), high.max(v)))
}

/// The positions of `values`, smallest value first. Ties keep their order.
pub fn ascending(values: &[f64]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_unstable_by(|&a, &b| values[a].total_cmp(&values[b]).then(a.cmp(&b)));
    order
}

/// At most `most` positions in `0..count`: one from each of so many equal stretches, but in no rhythm. Rows often take
/// turns, and every second row would then be of one kind.
pub fn sampled(count: usize, most: usize) -> impl Iterator<Item = usize> + Clone {
    const GOLDEN_SECTION: f64 = 0.618_033_988_749_895;
    let stretches = count.min(most);
    let start = move |i: usize| (i as u64 * count as u64 / stretches as u64) as usize;
    (0..stretches).map(move |i| {
        let share = (i as f64 * GOLDEN_SECTION).fract();
        start(i) + (share * (start(i + 1) - start(i)) as f64) as usize
    })
}

/// Unlike `signum`, this is 0 at 0.
pub fn sign(value: f64) -> f64 {
    if value == 0.0 { 0.0 } else { value.signum() }
}

/// σ(z) = 1 / (1 + e⁻ᶻ)
#[inline(always)]
pub fn sigmoid(z: f64) -> f64 {
    1.0 / (1.0 + exp::exp(-z))
}

/// −ln σ(z), in a form that stays finite when σ(z) rounds to 0.
pub fn log_loss(z: f64) -> f64 {
    (-z).max(0.0) + libm::log1p(libm::exp(-z.abs()))
}

/// The first on a tie.
pub fn position_of_largest(values: &[f64]) -> usize {
    let (mut position, mut largest) = (0, values.first().copied().unwrap_or_default());
    for (i, &value) in values.iter().enumerate() {
        position = if value > largest { i } else { position };
        largest = if value > largest { value } else { largest };
    }
    position
}

/// The nearest number with `digits` significant digits, so that a pupil can copy it.
pub fn round_significant(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

/// The same, but a half goes away from zero as it does at school, and not to the even digit.
pub fn round_as_at_school(value: f64, digits: usize) -> f64 {
    let nudge = if digits < 15 { f64::EPSILON } else { 0.0 };
    round_significant(value * (1.0 + nudge), digits)
}

/// Narrows `low..high` around the place where `holds` stops being true.
pub fn bisect(mut low: f64, mut high: f64, steps: usize, mut holds: impl FnMut(f64) -> bool) -> (f64, f64) {
    for _ in 0..steps {
        let middle = 0.5 * (low + high);
        if holds(middle) { low = middle } else { high = middle }
    }
    (low, high)
}

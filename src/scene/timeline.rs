//! The scale that the slider and the curves share. The first ten iterations get a quarter of it,
//! evenly, and the rest is logarithmic.

const EARLY: f64 = 10.0;
const EARLY_SHARE: f64 = 0.25;

pub(super) fn is_short(total: f64) -> bool {
    total <= EARLY / EARLY_SHARE
}

/// Where an iteration lies, from 0 to 1.
pub fn position(iteration: f64, total: f64) -> f64 {
    if is_short(total) {
        iteration / total.max(1.0)
    } else if iteration <= EARLY {
        EARLY_SHARE * iteration / EARLY
    } else {
        EARLY_SHARE + (1.0 - EARLY_SHARE) * libm::log(iteration / EARLY) / libm::log(total / EARLY)
    }
}

/// The iteration nearest to a position.
pub fn iteration(position: f64, total: f64) -> f64 {
    let exact = if is_short(total) {
        position * total
    } else if position <= EARLY_SHARE {
        EARLY * position / EARLY_SHARE
    } else {
        EARLY * libm::exp((position - EARLY_SHARE) / (1.0 - EARLY_SHARE) * libm::log(total / EARLY))
    };
    exact.round().clamp(0.0, total)
}

/// The first and the last iteration, and at most so many `steps` along the slider between them.
pub fn spread(total: usize, steps: usize) -> Vec<usize> {
    if total <= steps {
        return (0..=total).collect();
    }
    let mut all: Vec<usize> =
        (0..=steps).map(|step| iteration(step as f64 / steps as f64, total as f64) as usize).collect();
    all.dedup();
    all
}

/// The iterations of a film, each with the milliseconds that it stays. It rests at both ends before it loops.
pub fn frames(total: usize) -> Vec<(usize, u32)> {
    let all = spread(total, 60);
    let usual = (6000 / all.len() as u32).min(450);
    let stay = |iteration: usize| match iteration {
        _ if iteration == total => 2000,
        0 => 700,
        _ => usual,
    };
    all.into_iter().map(|iteration| (iteration, stay(iteration))).collect()
}

/// Round iterations to label.
pub(super) fn landmarks(total: f64) -> Vec<f64> {
    let all: Vec<f64> = if is_short(total) {
        let step = super::axes::round_step((total / 6.0).max(1.0));
        (0..8).map(|i| f64::from(i) * step).collect()
    } else {
        vec![0.0, 5.0, 10.0, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7]
    };
    all.into_iter().filter(|&iteration| iteration <= total).collect()
}

//! Whether the kernel's 32 bits will do for a network that a pupil can follow by hand.

use super::regime::Regime;
use super::state::State;
use super::trainer::Trainer;
use crate::model::Norm;
use crate::model::rules::back_propagation;
use crate::train::Setup;

/// Later on, the weights have too many decimals for a sum to come out at exactly 0.
const STEPS: usize = 4;
/// Of the largest weight. Rounding alone stays far below it.
const AGREEMENT: f64 = 1e-5;

/// False if the first steps meet an exact tie, which the kernel misses: ReLU at z = 0, or terms that cancel.
pub async fn kernel_agrees(setup: &Setup, regime: &Regime) -> bool {
    let points = setup.weighted_inputs();
    let rate = regime.schedule.learning_rate / setup.spec.divisor(points.len()) as f64;
    let mut trainer = Trainer::new(setup, regime);
    let mut state = State::start(regime);
    let mut by_hand = state.network(regime);
    for _ in 0..STEPS.min(regime.schedule.max_iterations) {
        // The panels work a step out from the kernel's weights, which must agree too.
        let worked = back_propagation(&state.network(regime), &setup.spec.head, &points, rate);
        by_hand.weights = back_propagation(&by_hand, &setup.spec.head, &points, rate);
        trainer.pass(&mut state).await;
        if differ(&by_hand.weights, &worked) || differ(&by_hand.weights, &state.network(regime).weights) {
            return false;
        }
    }
    true
}

fn differ(exact: &[f64], found: &[f64]) -> bool {
    let size = Norm::Max.of(exact);
    let differs = |(&exact, &found): (&f64, &f64)| {
        (exact == 0.0 && found != 0.0) || ((exact - found).abs() > AGREEMENT * size && found.is_finite())
    };
    exact.iter().zip(found).any(differs)
}

//! The numbers of the paper's method at one point of two classes, for a pupil to check by hand.

use crate::data::{Class, Task};
use crate::model::Linearised;
use crate::model::head::sign;
use crate::model::network::{Backward, Forward};
use crate::train::network::Technique;
use crate::train::settings::Optimiser;
use crate::train::{Run, Snapshot};

/// The multiplications that the sum over the points may take, since it is worked out for every frame.
const MOST_WORK: usize = 300_000;

pub struct PaperStep {
    /// As training sees it, with the derivatives of y.
    pub forward: Forward,
    pub backward: Backward,
    pub s: f64,
    pub y: f64,
    /// How fast y changes along each semi-axis.
    pub q: Vec<f64>,
    pub rho: f64,
    pub epsilon: f64,
    pub delta: f64,
    /// max(0, δ − s·y + ε·ρ), whose square is H.
    pub shortfall: f64,
    /// Left out unless the step is η times the gradient of H, and nothing more.
    pub update: Option<PaperUpdate>,
}

/// For one weight.
pub struct PaperUpdate {
    pub y_slope: f64,
    pub rho_slope: f64,
    /// ∂H/∂w at this point, and at each point.
    pub own: f64,
    pub shares: Vec<f64>,
    pub sum: f64,
    pub divisor: usize,
    pub weight: f64,
    pub next: f64,
}

impl PaperStep {
    pub fn new(run: &Run, shown: &Snapshot, row: usize, position: usize) -> Option<Self> {
        let setup = &run.setup;
        let goal = run
            .separation()
            .filter(|goal| goal.technique == Technique::Tangents && setup.data.task() == Task::Two)?;
        let (epsilon, delta) = (shown.margin.as_ref()?.shown, goal.delta);
        let network = setup.in_own_units(&shown.scaled);
        let with_tangent = |x: &[f64], class: Class, take: &mut dyn FnMut(Linearised)| {
            take(Linearised::new(
                &network,
                &network.forward(x),
                &[sign(class)],
                goal.shapes.axes_of(class),
                goal.shapes.norm,
            ));
        };
        let (x, class) = setup.data.classified().nth(row)?;
        let s = sign(class);
        let forward = shown.scaled.forward_inputs(setup.inputs.x(row).to_vec());
        let backward = shown.scaled.backward(&forward, &[1.0]);
        let (mut q, mut y, mut rho, mut rho_slope) = (vec![], 0.0, 0.0, 0.0);
        with_tangent(x, class, &mut |own| {
            (y, rho, rho_slope) = (s * own.margin, own.rho, own.rho_gradient()[position]);
            q = own.q.iter().map(|part| s * part + 0.0).collect();
        });

        let count = setup.data.len();
        let spec = setup.spec.network()?;
        let is_plain = spec.optimiser == Optimiser::Sgd
            && spec.batch_size.is_none_or(|size| size >= count)
            && spec.l1 + spec.l2 == 0.0
            && !(goal.largest
                || setup.spec.is_scaled()
                || setup.spec.class_weights
                || run.network()?.is_damped());
        let update = (is_plain && count * network.architecture.cost() <= MOST_WORK).then(|| {
            let mut shares = Vec::new();
            for (x, class) in setup.data.classified() {
                with_tangent(x, class, &mut |own| shares.push(own.gradient(epsilon, delta)[position] + 0.0));
            }
            let (sum, divisor, weight) =
                (shares.iter().sum::<f64>(), setup.spec.divisor(count), network.weights[position]);
            let y_slope = shown.scaled.weight_gradient(&forward, &backward)[position];
            let next = weight - shown.learning_rate * sum / divisor as f64;
            PaperUpdate { y_slope, rho_slope, own: shares[row], shares, sum, divisor, weight, next }
        });
        let shortfall = (delta - s * y + epsilon * rho).max(0.0);
        Some(Self { forward, backward, s, y, q, rho, epsilon, delta, shortfall, update })
    }
}

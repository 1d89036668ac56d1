//! A neuron whose loss and activation are typed.

use super::Term;
use crate::formula::{BATCH, Formula, Program};

/// z = w·x, o = activation(z), and one point's loss is L(t, z, o).
#[derive(Debug)]
pub struct Custom {
    pub loss: Formula,
    pub activation: Formula,
    /// With two classes: t for the negative one, and for the positive.
    pub targets: Option<[f64; 2]>,
    /// From t and z to o, L and dL/dz.
    program: Program<2, 3>,
    /// From z to o and do/dz.
    graph: Program<1, 2>,
}

impl Custom {
    pub const LOSS_LETTERS: &str = "tzo";
    pub const ACTIVATION_LETTERS: &str = "z";

    pub fn new(loss: Formula, activation: Formula, targets: Option<[f64; 2]>) -> Self {
        let [stable_loss, output] = [&loss, &activation].map(Formula::stabilised);
        let slope = chain_rule(&stable_loss, &output);
        let program = Program::new(['t', 'z'], Some(('o', &output)), [&output, &stable_loss, &slope]);
        let graph = Program::new(['z'], None, [&output, &output.derivative('z')]);
        Self { loss, activation, targets, program, graph }
    }

    /// dL/dz, in t, z and o.
    pub fn slope(&self) -> Formula {
        chain_rule(&self.loss, &self.activation)
    }

    pub fn has_activation(&self) -> bool {
        self.activation != Formula::Letter('z')
    }

    /// o and do/dz.
    pub fn activation_at(&self, z: f64) -> [f64; 2] {
        self.graph.at([z])
    }

    pub fn has_kinks(&self) -> bool {
        self.loss.has_kinks() || self.activation.has_kinks()
    }

    /// Its `error` is −dL/dz, which for the squared loss is t − o.
    pub fn term(&self, z: f64, target: f64) -> Term {
        let [output, contribution, slope] = self.program.at([target, z]);
        Term { z, target, output, error: 0.0 - slope, slope: 1.0, contribution }
    }

    /// L and dL/dz for the first `count` points.
    #[inline(always)]
    pub fn losses_and_slopes(&self, t: [f64; BATCH], z: [f64; BATCH], count: usize) -> [[f64; BATCH]; 2] {
        let [_, losses, slopes] = self.program.run([t, z], count);
        [losses, slopes]
    }

    pub fn cost(&self) -> usize {
        self.program.cost()
    }
}

/// dL/dz = ∂L/∂z + ∂L/∂o · do/dz
fn chain_rule(loss: &Formula, activation: &Formula) -> Formula {
    loss.derivative('z') + loss.derivative('o') * activation.derivative('z')
}

impl PartialEq for Custom {
    fn eq(&self, other: &Self) -> bool {
        (&self.loss, &self.activation, self.targets) == (&other.loss, &other.activation, other.targets)
    }
}

//! What a run leaves behind, whatever the model.

use super::history::is_round;
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Converged,
    Limit,
    Diverged,
}

/// Something the pupil should be told about a run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "code", rename_all = "camelCase")]
pub enum Notice {
    NoPoints,
    OneClass,
    ZeroWeights,
    Stopped,
    Diverged,
    /// ADALINE diverges with any rate above `largest`.
    RateTooLarge {
        largest: f64,
    },
    /// ADALINE's rate is so near its limit that the steps bounce, and the loss hardly changes.
    Bouncing,
    /// The stop rule fired although a line with the loss `better` exists.
    Plateau {
        better: f64,
    },
    /// ADALINE ran out of iterations above its least-squares loss `best`.
    ShortOfOptimum {
        best: f64,
    },
    Inseparable,
    /// The perceptron ran out of iterations on data that is, or may be, separable.
    Unsettled,
    /// Opposite classes share a point, so training used the fixed size `epsilon`.
    CeilingZero {
        epsilon: f64,
    },
    /// No separation was found, so training used the fixed size `epsilon`.
    NoSeparation {
        epsilon: f64,
    },
    AboveCeiling,
}

/// The settings in force, whether given or derived.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Schedule {
    pub learning_rate: f64,
    pub tolerance: f64,
    pub max_iterations: usize,
}

/// One point on the curves.
#[derive(Clone, Debug)]
pub struct Sample {
    pub iteration: usize,
    pub loss: f64,
    /// For the scaled inputs. Of a network, only the output neuron's.
    pub weights: Vec<f64>,
}

#[derive(Clone, Debug)]
pub struct Log {
    pub schedule: Schedule,
    pub outcome: Outcome,
    pub iterations: usize,
    pub curve: Vec<Sample>,
    pub notices: Vec<Notice>,
}

impl Log {
    pub(super) fn new(schedule: Schedule) -> Self {
        Self { schedule, outcome: Outcome::Limit, iterations: 0, curve: vec![], notices: vec![] }
    }

    #[inline(always)]
    pub(super) fn wants_sample(iteration: usize) -> bool {
        is_round(iteration, 5)
    }

    /// Makes `sample` the end of the run so far.
    pub(super) fn record(&mut self, sample: Sample) {
        self.curve.truncate(self.curve.partition_point(|kept| kept.iteration < sample.iteration));
        self.iterations = sample.iteration;
        self.curve.push(sample);
    }

    /// The loss above which the run has diverged.
    pub(super) fn runaway(&self) -> f64 {
        1e12 * self.curve[0].loss.max(1.0)
    }
}

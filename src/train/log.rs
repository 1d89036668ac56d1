//! What a run leaves behind, whatever the model.

use super::history::has_few_digits;
use crate::math::extent;
use crate::pace;
use schemars::JsonSchema;
use serde::Serialize;

const LONG_RUN: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Converged,
    Limit,
    Diverged,
    /// The run has met a place where its formula has no value.
    Undefined,
}

/// Something the pupil should be told about a run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "code", rename_all = "camelCase")]
pub enum Notice {
    NoPoints,
    OneClass,
    ZeroWeights,
    Stopped,
    /// The run was stopped, and proving anything about its neighbourhoods would take too long.
    NotProved,
    /// The model names a loss, but its neighbourhoods bring their own.
    LossUnused,
    Diverged,
    /// A typed loss or function has fallen as far as a diverging one rises.
    Bottomless,
    /// Its slope is 0 at the start.
    FlatStart,
    /// A typed loss or its slope has no value at this `point`, counted from 1.
    UndefinedLoss {
        point: usize,
        t: f64,
        z: f64,
    },
    /// The same for a function.
    UndefinedFunction {
        x: f64,
        y: Option<f64>,
    },
    /// A least-squares neuron diverges with any rate above `largest`.
    RateTooLarge {
        largest: f64,
    },
    /// Its rate is so near its limit that the steps bounce, and the loss hardly changes.
    Bouncing,
    /// The stop rule fired although a line with the loss `better` exists.
    Plateau {
        better: f64,
    },
    /// The loss has stopped falling, and other settings are known to do far better.
    Stuck,
    /// A least-squares neuron ran out of iterations above its least-squares loss `best`.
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
    /// The last layer's `[w0, w1, …]`, neuron by neuron, as training sees them.
    pub output_neurons: Vec<f64>,
}

#[derive(Clone, Debug)]
pub struct Log {
    pub schedule: Schedule,
    pub outcome: Outcome,
    pub iterations: usize,
    pub curve: Vec<Sample>,
    pub notices: Vec<Notice>,
    /// Whether the run was cut short, by the user or by the model's `stoppedAt`.
    pub stopped: bool,
}

impl Log {
    pub(super) fn new(schedule: Schedule) -> Self {
        Self {
            schedule,
            outcome: Outcome::Limit,
            iterations: 0,
            curve: vec![],
            notices: vec![],
            stopped: false,
        }
    }

    /// Decides whether the run is cut short after `iteration`, and remembers it.
    #[inline(always)]
    pub(super) fn check_for_stop(&mut self, stop: Option<usize>, iteration: usize) -> bool {
        let reached = stop.is_some_and(|stop| iteration >= stop);
        self.stopped =
            !matches!(self.outcome, Outcome::Diverged | Outcome::Undefined) && (reached || pace::stopping());
        self.stopped
    }

    /// A run that was stopped says nothing else about how it went.
    pub(super) fn cut_short(&mut self) {
        self.stopped = true;
        self.outcome = Outcome::Limit;
        self.notices = vec![Notice::Stopped];
    }

    #[inline(always)]
    pub(super) fn wants_sample(iteration: usize) -> bool {
        has_few_digits(iteration, 5)
    }

    /// Makes `sample` the end of the run so far.
    pub(super) fn record(&mut self, sample: Sample) {
        self.curve.truncate(self.curve.partition_point(|kept| kept.iteration < sample.iteration));
        self.iterations = sample.iteration;
        self.curve.push(sample);
    }

    /// Whether the stop rule fired, or a long run ended with more than this share of its first half's best loss.
    pub(super) fn has_levelled_off(&self, share: f64) -> bool {
        let first_half = self.curve.iter().take_while(|kept| 2 * kept.iteration <= self.iterations);
        let (best, _) = extent(first_half.map(|kept| kept.loss));
        let stays_level = self.curve[self.curve.len() - 1].loss > share * best;
        self.outcome == Outcome::Converged || (self.iterations >= LONG_RUN && stays_level)
    }

    /// The loss above which the run has diverged.
    pub(super) fn runaway(&self) -> f64 {
        1e12 * self.curve[0].loss.abs().max(1.0)
    }
}

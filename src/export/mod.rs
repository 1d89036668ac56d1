//! A trained model in the formats of other programs, so that they can check ours.

mod formulas;
mod onnx;
mod onnx_messages;
mod python;
mod vnnlib;

use crate::data::{Dataset, Expansion, Task};
use crate::experiment::Problem;
use crate::formula::Formula;
use crate::model::Network;
use crate::train::{Run, Snapshot};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(tag = "format", rename_all = "lowercase")]
pub enum Format {
    Onnx,
    Python,
    /// The sheets of a workbook, as the JSON that `table::write_workbook` takes.
    Formulas,
    /// The claim about one point's box. By default the point with the least room, and the size that is shown. With
    /// `test`, the point is one of the test points.
    Vnnlib {
        point: Option<usize>,
        test: Option<bool>,
        epsilon: Option<f64>,
    },
}

impl Format {
    /// A box of negative size is empty, and a verifier would confirm any claim about it.
    pub fn check(self) -> Result<Self, Problem> {
        const LARGEST: f64 = 1e60;
        match self {
            Self::Vnnlib { epsilon: Some(value), .. } if !(0.0..=LARGEST).contains(&value) => {
                Err(Problem::OutOfRange { path: "epsilon".into(), value, low: 0.0, high: LARGEST })
            }
            _ => Ok(self),
        }
    }
}

/// The words in an export, in the reader's language.
#[derive(Default)]
pub struct Labels {
    /// The features, and then any extra inputs.
    pub inputs: Vec<String>,
    pub classes: Vec<String>,
    /// Layer by layer, each neuron's output.
    pub neurons: Vec<Vec<String>>,
    pub probabilities: Vec<String>,
    pub answer: String,
    pub bias: String,
    pub points_sheet: String,
    pub weights_sheet: String,
}

/// `None` for a claim about a model that has no upright boxes, and for a descent on a function.
pub fn export(
    run: &Run,
    shown: &Snapshot,
    test_points: &Dataset,
    format: Format,
    labels: &Labels,
) -> Option<Vec<u8>> {
    if run.setup.data.terrain.is_some() {
        return None;
    }
    let model = Portable::new(run, shown);
    Some(match format {
        Format::Onnx => onnx::file(&model, &run.setup.points, run.separation().is_none()),
        Format::Python => python::source(&model, labels, &run.setup.points).into_bytes(),
        Format::Formulas => formulas::sheets(&model, labels, run).to_string().into_bytes(),
        Format::Vnnlib { point, test, epsilon } => {
            let least_room = shown.margin.as_ref()?.refuted_by.as_ref().map(|found| found.row);
            let (points, usual_row) = match test {
                Some(true) => (test_points, 0),
                _ => (&*run.setup.points, least_room.unwrap_or(0)),
            };
            vnnlib::claim(run, shown, points, point.unwrap_or(usual_row), epsilon)?.into_bytes()
        }
    })
}

/// Any model, as a network on the data's own units.
struct Portable {
    network: Network,
    /// For a polynomial, whose inputs are the powers of x minus this.
    centre: Option<f64>,
    /// For each input, the values that it is kept between. Empty unless the inputs are capped.
    limits: Vec<[f64; 2]>,
    task: Task,
    gives_probability: bool,
    /// Whether each of many classes has a sigmoid of its own, in place of the softmax.
    has_sigmoids: bool,
    /// What turns z into the answer, where that is a number and a formula is typed for it.
    activation: Option<Formula>,
    threshold: f64,
}

impl Portable {
    fn new(run: &Run, shown: &Snapshot) -> Self {
        let setup = &run.setup;
        let mut network = setup.in_own_units(&shown.scaled);
        let mut centre = matches!(setup.preparation.expansion, Expansion::Powers { .. }).then_some(0.0);
        if let Some(centred) = setup.preparation.centred_polynomial(&shown.scaled.output_neurons()) {
            network = Network::from_neurons(network.architecture, &centred.weights);
            centre = Some(centred.centre);
        }
        let gives_probability = setup.spec.gives_probability();
        Self {
            network,
            centre,
            limits: setup.preparation.scaling.limits(),
            task: setup.data.task(),
            gives_probability,
            has_sigmoids: setup.spec.head.is_sigmoid() && setup.spec.head.size() > 1,
            activation: (setup.spec.head.custom())
                .filter(|typed| typed.targets.is_none() && typed.has_activation())
                .map(|typed| typed.activation.stabilised()),
            threshold: shown.threshold,
        }
    }

    fn features(&self) -> usize {
        if self.centre.is_some() { 1 } else { self.network.architecture.features }
    }
}

//! Training exactly as a plan says. Nothing here tries again: [`super::choice`] decides which plans to train.

use super::network::{Goal, NetworkRun};
use super::neuron::NeuronRun;
use super::spec::Family;
use super::{Learner, Notice, Run, Setup};
use std::cell::OnceCell;
use std::rc::Rc;

/// Everything that decides a run.
pub(crate) struct Plan {
    pub setup: Rc<Setup>,
    /// A neuron can only fit.
    pub goal: Goal,
    /// The iteration after which the run is cut short, as if the user had pressed Stop there.
    pub stop: Option<usize>,
}

pub(crate) async fn train(Plan { setup, goal, stop }: Plan) -> Run {
    let (mut log, learner) = match &setup.spec.family {
        Family::Neuron(spec) => {
            let (log, run) = Box::pin(NeuronRun::train(&setup, spec.rule, stop)).await;
            (log, Learner::Neuron(Rc::new(run)))
        }
        Family::Network(spec) => {
            let (log, run) = Box::pin(NetworkRun::train(&setup, spec, goal, stop)).await;
            (log, Learner::Network(Rc::new(run)))
        }
    };
    if setup.data.is_empty() && setup.data.terrain.is_none() {
        log.notices = vec![Notice::NoPoints];
    } else if setup.data.classes_present() == 1 {
        log.notices.insert(0, Notice::OneClass);
    }
    if setup.model.loss.is_some() && setup.model.neighbourhood.is_some() {
        log.notices.push(Notice::LossUnused);
    }
    Run { model: setup.model.clone(), setup, log, learner, advice: None, end: OnceCell::new() }
}

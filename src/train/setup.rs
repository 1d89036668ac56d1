//! A model with its data, ready to train, and the way between the data's own units and training's.

use super::{Model, Snapshot, Spec};
use crate::data::{Dataset, Decorrelate, Preparation, Scaling, Target, Task};
use crate::math::Sum;
use crate::model::rules::{momentum, weighted_sum};
use crate::model::{Network, Step};
use crate::pace;
use std::rc::Rc;

pub struct Setup {
    pub model: Model,
    pub spec: Spec,
    /// The user's points.
    pub points: Rc<Dataset>,
    /// What is trained on: the points, followed by any copies of them.
    pub data: Rc<Dataset>,
    pub preparation: Preparation,
    /// Set for a network that trains on the z-score of its target.
    pub target_scaling: Option<Scaling>,
    /// `data` as training sees it.
    pub inputs: Dataset,
    /// How many times a point of each class counts in the loss. They average 1 over the points.
    pub class_weights: Vec<f64>,
}

impl Setup {
    /// The model must have been checked against the points.
    pub async fn new(model: Model, points: Rc<Dataset>) -> Self {
        let spec = Spec::new(&model, &points);
        let copied = spec.network().and_then(|network| Some(network.copies?.added_to(&points, network.seed)));
        let data = copied.map_or(Rc::clone(&points), Rc::new);
        let decorrelate = spec.neuron().map_or(Decorrelate::Never, |neuron| neuron.decorrelate);
        let (preparation, mut inputs) =
            Preparation::fit(&data, spec.expansion(), spec.scale, decorrelate).await;
        inputs.terrain.clone_from(&data.terrain);
        let scales_target = spec.is_scaled() && spec.network().is_some() && data.task() == Task::Number;
        let target_scaling = scales_target.then(|| Scaling::apply_to_targets(&mut inputs));

        let fair_share = data.len() as f64 / data.classes_present() as f64;
        let weight = |class| match data.count(class) {
            count if spec.class_weights && count > 0 => fair_share / count as f64,
            _ => 1.0,
        };
        let class_weights = data.task().classes().map(weight).collect();
        Self { model, spec, points, data, preparation, target_scaling, inputs, class_weights }
    }

    #[inline(always)]
    pub fn weight_of(&self, target: Target) -> f64 {
        target.class().map_or(1.0, |class| self.class_weights[class.0])
    }

    /// The scores at any point, with both in the data's own units.
    pub fn scores(&self, scaled: &Network, x: &[f64]) -> Vec<f64> {
        let forward = scaled.forward_inputs(self.preparation.apply(x));
        forward.scores().iter().map(|&score| self.own_score(score)).collect()
    }

    /// The [`Self::scores`] at each of some points.
    pub(crate) async fn all_scores(&self, scaled: &Network, points: &Dataset) -> Vec<Vec<f64>> {
        let mut all = Vec::with_capacity(points.len());
        for (x, _) in points.iter() {
            all.push(self.scores(scaled, x));
            pace::spend(scaled.architecture.cost() + 200).await;
        }
        all
    }

    pub fn answer(&self, scaled: &Network, x: &[f64]) -> Target {
        self.spec.head.answer(&self.scores(scaled, x))
    }

    pub fn own_score(&self, score: f64) -> f64 {
        self.target_scaling.as_ref().map_or(score, |scaling| scaling.restore(0, score))
    }

    /// What a squared loss on the target's z-score is multiplied by to be in the data's own units.
    pub fn own_loss_factor(&self) -> f64 {
        self.target_scaling.as_ref().map_or(1.0, |scaling| scaling.spreads[0] * scaling.spreads[0])
    }

    /// The same function, with weights for the data's own units.
    pub fn in_own_units(&self, scaled: &Network) -> Network {
        if self.data.terrain.is_some() {
            return scaled.clone();
        }
        let architecture = &scaled.architecture;
        let mut neurons = scaled.neurons();
        let output_neurons = neurons.split_off(architecture.output_layer().start);
        for neuron in neurons.chunks_mut(architecture.inputs() + 1).take(architecture.layers[0].neurons) {
            neuron.copy_from_slice(&self.preparation.own_weights(neuron));
        }
        neurons.extend(self.own_output_neurons(&output_neurons));
        Network::from_neurons(architecture.clone(), &neurons)
    }

    /// The last layer's `[w0, w1, …]`, neuron by neuron, in the data's own units.
    pub fn own_output_neurons(&self, scaled: &[f64]) -> Vec<f64> {
        let mut own = scaled.to_vec();
        if self.data.terrain.is_none() && self.spec.network().is_none_or(|network| network.hidden.is_empty())
        {
            let neurons = scaled.chunks(self.inputs.features() + 1);
            own = neurons.flat_map(|neuron| self.preparation.own_weights(neuron)).collect();
        }
        if let Some(scaling) = &self.target_scaling {
            own.iter_mut().for_each(|weight| *weight *= scaling.spreads[0]);
            own[0] = (Sum::of(own[0]) + scaling.means[0]).value();
        }
        own
    }

    /// What the sum of a neuron's contributions is multiplied by to give its loss.
    pub fn loss_factor(&self) -> f64 {
        if self.data.terrain.is_some() { 1.0 } else { self.spec.head.loss_from(1.0) }
    }

    /// A neuron's loss over all the points. `weights` holds `[w0, w1, …]` for each output.
    pub fn neuron_loss(&self, weights: &[f64]) -> f64 {
        if let Some(terrain) = &self.data.terrain {
            return terrain.at(weights).0;
        }
        let head = &self.spec.head;
        let contribution = |(x, target): (&[f64], Target)| {
            let scores: Vec<f64> =
                weights.chunks(x.len() + 1).map(|neuron| weighted_sum(neuron, x)).collect();
            self.weight_of(target) * head.contribution(&scores, target)
        };
        head.loss_from(self.inputs.iter().map(contribution).sum())
    }

    /// One step of a neuron's rule from `weights`, after `iteration` earlier ones. `None` for a network.
    pub fn neuron_step(&self, weights: &[f64], rate: f64, iteration: usize) -> Option<Step> {
        let Self { spec, inputs, class_weights, .. } = self;
        let rows = spec.rows(iteration, inputs.len());
        let step = spec.rule()?.step(&spec.head, weights, inputs, class_weights, rate, rows)?;
        Some(Step { loss: self.neuron_loss(weights), ..step })
    }

    /// The same from a moment of its run, with any momentum that it has there.
    pub fn step_from(&self, shown: &Snapshot) -> Option<Step> {
        let mut step = self.neuron_step(&shown.scaled.neurons(), shown.learning_rate, shown.iteration)?;
        if let Some(kept) = self.spec.momentum() {
            (step.next, step.velocity) = (step.weights.clone(), shown.velocity.clone());
            momentum(&mut step.next, &mut step.velocity, &step.sums, kept, shown.learning_rate);
        }
        Some(step)
    }

    /// The points as [`crate::model::rules::back_propagation`] takes them.
    pub fn weighted_inputs(&self) -> Vec<(&[f64], Target, f64)> {
        self.inputs.iter().map(|(x, target)| (x, target, self.weight_of(target))).collect()
    }
}

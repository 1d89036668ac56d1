//! Edits of the models.

use super::Draft;
use super::shelf::Slot;
use crate::data::{Scale, Task};
use crate::experiment::Problem;
use crate::experiment::settings::ByKey;
use crate::geometry::{Point, Rect, point};
use crate::math::round_as_at_school;
use crate::model::Activation;
use crate::model::Loss;
use crate::scene::{Layout, hand};
use crate::train::settings::Chosen;
use crate::train::settings::{Epsilon, Kind, Neighbourhood, Shape, StartWeights, Tolerance};
use crate::train::{Model, Run, Snapshot, Spec};
use serde_json::Value;

impl<'a> Draft<'a> {
    fn model(&mut self) -> &mut Model {
        &mut self.slots[self.picked].model
    }

    fn spec(&self) -> Spec {
        self.base.spec(&self.slots[self.picked].model)
    }

    /// The picked model as it is shown, unless that is still one with other weights.
    fn shown(&self) -> Option<(&'a Run, &'a Snapshot)> {
        let model = &self.slots.get(self.picked)?.model;
        let is_alike = |run: &Run| {
            run.setup.model.kind == model.kind
                && run.start_weights().len() == self.spec().architecture().weight_count()
        };
        self.work.shown.model(self.picked).filter(|(run, _)| is_alike(run))
    }

    pub(super) fn set(&mut self, key: String, value: Value) -> Result<(), Problem> {
        let is_given = !value.is_null();
        let was_placed_by_hand = self.spec().is_hand_placed();
        let next = ByKey::of(self.model()).with(&key, value)?;
        let before = std::mem::replace(self.model(), next);
        match key.as_str() {
            "kind" => self.change_kind(before),
            "learningRate" | "startWeights" if is_given => self.keep_choices(),
            "maxIterations" if !was_placed_by_hand => self.follow_iterations(),
            "robust" => {
                let model = self.model();
                model.capped = (model.robust == Some(true)
                    && model.named_activation() == Some(Activation::Relu))
                .then_some(true);
            }
            "classWeights" => self.model().class_weights = self.model().class_weights.filter(|&on| on),
            "degree" => self.view.iteration = None,
            "neighbourhood.shape" => self.reshape(before.neighbourhood),
            _ => {}
        }
        self.typed = Some(key);
        Ok(())
    }

    /// Between neurons the settings carry over, so that two rules can be compared fairly. A network's mean something
    /// else, so each family gets back those that it last had.
    fn change_kind(&mut self, before: Model) {
        let Slot { model, aside } = &mut self.slots[self.picked];
        if model.kind == Kind::Custom && before.kind == Kind::Sigmoid && !aside.misfits.contains_key("loss") {
            // The typed neuron begins as the one that it replaces.
            model.loss = Some(Chosen::Typed(before.typed_loss()));
            model.activation = Some(Chosen::Typed("1/(1 + e^-z)".into()));
            model.targets = (before.named_loss() != Some(Loss::CrossEntropy)).then_some([0.0, 1.0]);
        }
        if (before.kind == Kind::Network) != (model.kind == Kind::Network) {
            let Model { kind, label, pinned, .. } = model.clone();
            // What is set aside goes with its family.
            let restored =
                |own: Model, (key, value): (String, Value)| ByKey::of(&own).with(&key, value).unwrap_or(own);
            let before = std::mem::take(&mut aside.misfits).into_iter().fold(before, restored);
            *model = Model {
                kind,
                label,
                pinned,
                ..aside.replaced.other_family.replace(before).unwrap_or_default()
            };
        }
    }

    /// Writes what training chose by itself into the model. A rate or a weight that the user sets was chosen while
    /// looking at those, so they must not be chosen anew.
    fn keep_choices(&mut self) {
        let Some((run, _)) = self.shown() else { return };
        let scale = run.setup.spec.scale;
        let model = self.model();
        model.decorrelate =
            run.setup.preparation.decorrelation.is_some().then_some(true).or(model.decorrelate);
        model.robust = matches!(scale, Scale::Robust | Scale::Capped).then_some(true).or(model.robust);
        model.capped = (scale == Scale::Capped).then_some(true).or(model.capped);
        self.keep_penalty();
    }

    fn keep_penalty(&mut self) {
        let chosen =
            self.shown().and_then(|(run, _)| Some(run.setup.spec.network()?.l2)).filter(|&l2| l2 > 0.0);
        self.model().l2 = self.model().l2.or(chosen);
    }

    /// A typed number of iterations should all be run, so the tolerance becomes 0, unless the user has set one too.
    fn follow_iterations(&mut self) {
        let authors = self.work.authors.get(self.picked).and_then(|model| model.tolerance);
        let never = Some(Tolerance::Fixed(0.0));
        let model = self.model();
        if model.max_iterations.is_none() {
            model.tolerance = if model.tolerance == never { authors } else { model.tolerance };
            return;
        }
        let is_own = model.tolerance.and_then(Tolerance::fixed).is_some() && model.tolerance != authors;
        let stops_early =
            model.kind != Kind::Perceptron && (model.kind != Kind::Network || model.tolerance.is_some());
        if stops_early && !is_own {
            model.tolerance = never;
        }
        self.keep_penalty();
    }

    /// No shape turns the neighbourhoods off. Their other settings outlast both that and a new shape.
    fn reshape(&mut self, before: Option<Neighbourhood>) {
        let features = self.base.data().features();
        // Among thousands of pictures some are nearly alike, so the largest size is tiny and slow to find.
        let epsilon = self.base.allowed_change(&self.view).map(Epsilon::Fixed);
        let Slot { model, aside } = &mut self.slots[self.picked];
        let kept = before.or(aside.replaced.neighbourhood.take());
        let kept = kept.unwrap_or(Neighbourhood { epsilon, ..Neighbourhood::default() });
        let shape = model.neighbourhood.take().and_then(|own| own.shape);
        model.neighbourhood = shape.map(|_| Neighbourhood { shape, ..kept.clone() });
        aside.replaced.neighbourhood = Some(kept);
        // With equal semi-axes an ellipsoid would look just like a ball.
        if let Some(own) = model.neighbourhood.as_mut().filter(|_| shape == Some(Shape::Ellipsoid))
            && !aside.misfits.contains_key("neighbourhood.semiAxes")
        {
            own.semi_axes.get_or_insert((0..features).map(|i| if i == 0 { 1.0 } else { 0.5 }).collect());
        }
    }

    pub(super) fn set_schoolbook(&mut self, on: bool) {
        let task = self.base.data().task();
        let Slot { model, aside } = &mut self.slots[self.picked];
        let before = std::mem::replace(&mut aside.replaced.before_schoolbook, on.then(|| model.clone()));
        *model = if on { model.as_in_schoolbooks(task) } else { model.without_schoolbook(before.as_ref()) };
    }

    /// Those that are written out in the model, which are newer than any that are shown.
    fn listed_start(&self) -> Option<Vec<f64>> {
        match &self.slots[self.picked].model.start_weights {
            Some(StartWeights::Each(weights)) => Some(weights.clone()),
            _ => None,
        }
    }

    fn start_with(&mut self, weights: Option<Vec<f64>>, changes: &[(usize, f64)]) {
        let Some(mut weights) = weights else { return };
        for &(position, value) in changes {
            if let Some(weight) = weights.get_mut(position) {
                *weight = value;
            }
        }
        self.keep_choices();
        self.model().start_weights = Some(StartWeights::Each(weights));
    }

    fn show_start(&mut self) {
        if !self.spec().is_hand_placed() {
            (self.view.iteration, self.view.round) = (Some(0), None);
        }
    }

    pub(super) fn start_from_loss(&mut self, text: String) -> Result<(), Problem> {
        self.set("loss".into(), text.into())?;
        let model = self.model();
        (model.activation, model.targets) = (None, None);
        Ok(())
    }

    pub(super) fn set_shown_weight(&mut self, position: usize, value: f64) {
        let is_at_start = self.spec().is_hand_placed() || self.view.iteration == Some(0);
        let shown = self.shown().map(|(run, shown)| match run.network() {
            Some(_) => shown.scaled.weights.clone(),
            None => shown.scaled.neurons(),
        });
        self.start_with(self.listed_start().filter(|_| is_at_start).or(shown), &[(position, value)]);
        self.show_start();
    }

    pub(super) fn set_start_weight(&mut self, position: usize, value: f64) {
        let seeded = self.shown().map(|(run, _)| run.start_weights().to_vec());
        self.start_with(self.listed_start().or(seeded), &[(position, value)]);
        self.show_start();
    }

    pub(super) fn start_at(&mut self, place: Point) {
        let spec = self.spec();
        let [across, up] = self.view.landscape_axes(spec.architecture().inputs(), spec.head.size());
        let start = self.shown().map(|(run, _)| run.start_weights().to_vec());
        self.start_with(start, &[(across, place.x), (up, place.y)]);
    }

    pub(super) fn move_handle(&mut self, handle: usize, to: Point, layout: &Layout) {
        let Some((_, shown)) = self.shown() else { return };
        let moved = |(index, &place): (usize, &Point)| if index == handle { to } else { place };
        let handles: Vec<Point> = layout.handles.iter().enumerate().map(moved).collect();
        let weights = match (&handles[..], &shown.weights[..]) {
            (&[a, b, one], &[w0, w1, w2]) => hand::weights([a, b, one], handle, [w0, w1, w2]).to_vec(),
            (&[a, b], &[w0, w1]) => hand::weights_of_graph([a, b], [w0, w1]).to_vec(),
            _ => return,
        };
        self.model().start_weights = Some(StartWeights::Each(weights));
        self.hold_plot(Some(layout));
    }

    pub(super) fn add_model(&mut self, model: Model) {
        self.view.model = Some(self.slots.len());
        self.slots.push(Slot::new(model));
    }

    /// A line through the middle of the plot, scored like the picked neuron: level for a number, else upright.
    pub(super) fn line_by_hand(&self, layout: Option<&Layout>) -> Model {
        let data = self.base.data();
        let world = layout.map_or(Rect::around(point(0.0, 0.0), 1.0, 1.0), |layout| layout.frame.world);
        let like =
            self.slots.get(self.picked).map(|slot| &slot.model).filter(|model| model.kind != Kind::Network);
        let mut weights = vec![0.0; data.features() + 1];
        if data.task() != Task::Number {
            let slope = -8.0 / world.width();
            weights[0] = -slope * world.centre().x;
            weights[self.view.plot_axes(data.features())[0] + 1] = slope;
        } else if data.features() == 1 {
            weights[0] = world.centre().y;
        }
        Model {
            loss: like.and_then(|model| model.loss.clone()),
            activation: like.and_then(|model| model.activation.clone()),
            targets: like.and_then(|model| model.targets),
            start_weights: Some(StartWeights::Each(
                weights.iter().map(|&weight| round_as_at_school(weight, 3)).collect(),
            )),
            max_iterations: Some(0),
            scale: Some(false),
            ..Model::of_kind(like.map_or(Kind::Adaline.counterpart(data), |model| model.kind))
        }
    }

    /// Keeps a copy to compare with, and leaves the original picked.
    pub(super) fn pin(&mut self) {
        let copy = Model { pinned: Some(true), ..self.model().clone() };
        self.add_model(copy);
        self.view.model = Some(self.picked);
    }

    pub(super) fn remove_model(&mut self) {
        self.slots.remove(self.picked);
        self.view.model = None;
    }

    /// It keeps the name of the one that it replaces, and nothing comes back from the shelf.
    pub(super) fn use_model(&mut self, found: Model) {
        let Model { label, pinned, threshold, .. } = self.model().clone();
        let threshold = threshold.filter(|_| found.neighbourhood.is_none());
        self.slots[self.picked] = Slot::new(Model { label, pinned, threshold, ..found });
        (self.view.iteration, self.view.round) = (None, None);
    }

    pub(super) fn note_stops(&mut self) {
        for (slot, run) in self.slots.iter_mut().zip(&self.work.shown.runs) {
            slot.model.stopped_at = run.stopped_at().or(slot.model.stopped_at);
        }
    }
}

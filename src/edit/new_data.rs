//! What becomes of the models and the view when the data is replaced. What the user has typed or pinned stays. What
//! came with the figure goes back to its default, unless the new data is from the same table.

use super::shelf::Slot;
use super::{DataChange, Draft, Moved, Tables};
use crate::experiment::settings::ByKey;
use crate::experiment::{Control, Data, Experiment, MOST, Problem, Protocol, View};
use crate::train::Model;
use crate::train::settings::Kind;
use serde_json::Value;

/// A figure's author tunes these to its data. On other data they would often make training diverge.
const TUNED: [&str; 5] = ["learningRate", "startWeights", "scale", "tolerance", "maxIterations"];
const TUNED_SIZES: [&str; 3] =
    ["neighbourhood.epsilon", "neighbourhood.semiAxes", "neighbourhood.negativeSemiAxes"];
/// With more features, the few neurons that suit a figure in the plane are too few.
const MANY_FEATURES: usize = 10;

/// So many models of one kind have given way to its counterpart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Swap {
    pub from: Kind,
    pub to: Kind,
    pub count: usize,
}

/// How the new data relates to the old.
struct Move<'a> {
    new: &'a Experiment,
    authors: &'a [Model],
    /// The ready-made patterns and the lessons' points all lie in one plane, without units.
    is_same_plane: bool,
    is_same_table: bool,
    has_same_classes: bool,
    moved: Moved,
}

impl Draft<'_> {
    pub(super) fn replace_data(
        &mut self,
        data: Data,
        tables: Tables,
        is_revision: bool,
        axes: Option<[usize; 2]>,
    ) -> Result<(), Problem> {
        let old = self.work.experiment;
        self.set_data(data, tables, DataChange::Everything)?;
        self.is_new_work = !is_revision;
        let mut change = Move::new(old, &self.base, self.work.authors, is_revision);
        let is_same_task = old.data().task() == self.base.data().task()
            || old.document().data.task.is_some_and(|task| Some(task) == self.base.document().data.task);
        let is_locked = self.view.fixes(Control::Settings) || self.view.fixes(Control::Models);
        // Models that the teacher has locked stay as they are, if they fit the data.
        if !(is_locked && is_same_task && old.data().features() == self.base.data().features()) {
            self.slots = change.carry_over(old, &self.slots)?;
        }
        let kept = self.view.clone();
        self.view = View {
            layers: kept.layers.filter(|_| is_same_task),
            colours: kept.colours.filter(|_| change.has_same_classes),
            model: kept.model.filter(|_| self.slots.len() == old.document().models.len()),
            axes,
            panel: kept.panel,
            turn: kept.turn,
            panels: kept.panels,
            hidden: kept.hidden,
            locked: kept.locked,
            lang: kept.lang,
            ..View::default()
        };
        if let Some(evaluation) = &mut self.evaluation {
            evaluation.method.take_if(|method| *method == Protocol::Test);
        }
        self.moved = change.moved;
        Ok(())
    }
}

impl<'a> Move<'a> {
    fn new(old: &Experiment, new: &'a Experiment, authors: &'a [Model], is_revision: bool) -> Self {
        let [before, after] = [old, new].map(|each| &each.document().data);
        let [old_names, new_names] = [before, after].map(|data| data.names.clone().unwrap_or_default());
        let is_in_plane = |each: &Experiment| {
            let Data { names, task, .. } = &each.document().data;
            names.is_none() && task.is_none() && each.data().terrain.is_none() && each.data().features() == 2
        };
        let shares_column = old_names
            .features
            .iter()
            .flatten()
            .any(|name| new_names.features.iter().flatten().any(|other| other == name));
        let is_same_table = is_revision || (before.task == after.task && shares_column);
        Self {
            new,
            authors,
            is_same_plane: is_in_plane(old) && is_in_plane(new),
            is_same_table,
            has_same_classes: is_same_table
                && (old_names.target, old_names.positive) == (new_names.target, new_names.positive),
            moved: Moved::default(),
        }
    }

    fn carry_over(&mut self, old: &Experiment, slots: &[Slot]) -> Result<Vec<Slot>, Problem> {
        // A line placed by hand means nothing among other features. If it is all there is, it becomes a neuron.
        let is_same_plane = self.is_same_plane;
        let is_lost = |slot: &Slot| !is_same_plane && old.spec(&slot.model).is_hand_placed();
        let mut staying: Vec<&Slot> = slots.iter().filter(|slot| !is_lost(slot)).collect();
        if staying.is_empty() {
            staying = slots.iter().collect();
        } else if staying.len() < slots.len() {
            self.moved.reset.push("hand");
        }
        let mut carried = Vec::new();
        for slot in staying {
            let mut next = self.counterpart(slot);
            if next.model != Model::of_kind(next.model.kind) {
                next.model = self.suited(next.model, old.spec(&slot.model).is_hand_placed())?;
            }
            // Models that shared one counterpart come back together.
            let data = self.new.data();
            let others = next.aside.replaced.other_tasks.iter_mut();
            let room = MOST.models.saturating_sub(slots.len());
            let back = others.flat_map(|others| others.extract_if(.., |other| other.kind.fits(data)));
            let back: Vec<Slot> = back.take(room).map(Slot::new).collect();
            carried.extend([next].into_iter().chain(back));
        }
        // Two neurons may have the same counterpart.
        let mut distinct: Vec<Slot> = Vec::new();
        for slot in carried {
            let is_free = |model: &Model| model.pinned != Some(true);
            let is_twin = |other: &Slot| {
                is_free(&slot.model) && is_free(&other.model) && other.model.trains_like(&slot.model)
            };
            match distinct.iter().position(is_twin).filter(|_| !self.moved.swapped.is_empty()) {
                Some(twin) => {
                    let others = distinct[twin].aside.replaced.other_tasks.get_or_insert_default();
                    others.extend(slot.aside.replaced.other_tasks.into_iter().flatten());
                }
                None => distinct.push(slot),
            }
        }
        Ok(distinct)
    }

    /// The model that takes this one's place on the new task. One of the user's own that stood there before comes back.
    fn counterpart(&mut self, slot: &Slot) -> Slot {
        let data = self.new.data();
        let Slot { model, mut aside } = slot.clone();
        if model.kind.fits(data) {
            return slot.clone();
        }
        let others = aside.replaced.other_tasks.get_or_insert_default();
        let earlier = others.iter().position(|other| other.kind.fits(data)).map(|index| others.remove(index));
        let next = earlier.unwrap_or(Model::of_kind(model.kind.counterpart(data)));
        match self.moved.swapped.iter_mut().find(|swap| swap.from == model.kind) {
            Some(swap) => swap.count += 1,
            None => self.moved.swapped.push(Swap { from: model.kind, to: next.kind, count: 1 }),
        }
        // The figure's own models were tuned to its data, and so was a line placed by hand.
        if model.max_iterations != Some(0) && !self.authors.contains(&model) {
            others.insert(0, model);
        }
        Slot { model: next, aside }
    }

    /// Without what was made for the old data.
    fn suited(&mut self, mut model: Model, is_hand_placed: bool) -> Result<Model, Problem> {
        if is_hand_placed && !self.is_same_plane {
            self.moved.reset.push("startWeights");
            return Ok(Model {
                loss: model.loss,
                activation: model.activation,
                ..Model::of_kind(model.kind)
            });
        }
        // A threshold was a bargain between two kinds of mistake, and means nothing for other classes.
        if model.threshold.take_if(|_| !self.has_same_classes).is_some() {
            self.moved.reset.push("threshold");
        }
        if model.pinned == Some(true) || is_hand_placed || self.is_same_table {
            return Ok(model);
        }
        let hidden = (self.new.data().features() > MANY_FEATURES).then_some("hidden");
        let sizes = TUNED_SIZES.into_iter().filter(|_| !self.is_same_plane);
        for key in TUNED.into_iter().chain(hidden).chain(sizes) {
            let own = ByKey::of(&model);
            let value = own.get(key);
            // A tolerance of 0 and the largest ε mean the same on any data.
            let suits_any_data =
                value.is_null() || value == true || value == "max" || (key == "tolerance" && value == 0.0);
            if !suits_any_data && self.authors.iter().any(|author| ByKey::of(author).get(key) == value) {
                model = own.with(key, Value::Null)?;
                self.moved.reset.push(key);
            }
        }
        Ok(model)
    }
}

//! Edits of the points.

use super::{DataChange, Draft, Tables};
use crate::data::{Class, Recipe, Target, Task};
use crate::experiment::{Data, Document, Experiment, Names, Problem, Rows};
use crate::geometry::Point;
use crate::scene::Layout;

type Edited = Result<(), Problem>;

impl Draft<'_> {
    pub(super) fn data(&self) -> Data {
        self.base.document().data.clone()
    }

    /// Without `points` they are generated.
    pub(super) fn set_data(
        &mut self,
        data: Data,
        Tables { points, test }: Tables,
        change: DataChange,
    ) -> Edited {
        let document = Document { data, models: vec![], view: None, ..self.base.document().clone() };
        self.base = Experiment::new(document, points, test)?;
        self.change = change;
        Ok(())
    }

    fn tables(&self) -> Tables {
        Tables {
            points: Some(Rows::of_points(self.base.data())),
            test: Some(Rows::of_points(self.base.test())),
        }
    }

    /// A class must outlast its last point, or it could never be added again. An empty name is no name.
    fn with_classes(&self, mut data: Data, more: usize) -> Data {
        if let Task::Classes { count } = self.base.data().task() {
            data.names
                .get_or_insert_default()
                .classes
                .get_or_insert_default()
                .resize(count + more, String::new());
        }
        data
    }

    /// Replaces, adds or removes one point. Points that were changed no longer come from a recipe.
    fn splice(&mut self, data: Data, row: usize, point: Option<Vec<f64>>) -> Edited {
        let mut points = Rows::of_points(self.base.data());
        let width = self.base.data().features() + 1;
        let end = ((row + 1) * width).min(points.values.len());
        points.values.splice(row * width..end, point.iter().flatten().copied());
        points.lengths = vec![width as u32; points.values.len() / width];
        self.view.point = point.as_ref().map(|_| row);
        self.view.retouched = None;
        let tables = Tables { points: Some(points), test: Some(Rows::of_points(self.base.test())) };
        self.set_data(
            self.with_classes(Data { generate: None, ..data }, 0),
            tables,
            DataChange::Point { row, point },
        )
    }

    /// The first edit on the plot fixes its bounds, so that it does not jump with every point.
    pub(super) fn hold_plot(&mut self, layout: Option<&Layout>) {
        let shown = layout.filter(|layout| layout.plane.is_some() && self.view.zoom.is_none());
        self.view.bounds = self.view.bounds.or(shown.map(Layout::bounds));
    }

    pub(super) fn set_cell(&mut self, row: usize, column: usize, value: f64) -> Edited {
        let points = self.base.data();
        if row >= points.len() || column > points.features() {
            return Ok(());
        }
        let mut point = points.row(row);
        point[column] = value;
        self.splice(self.data(), row, Some(point))
    }

    pub(super) fn move_point(&mut self, row: usize, to: Point, layout: &Layout) -> Edited {
        let Some(moved) = layout.moved(self.base.data(), row, to) else { return Ok(()) };
        self.hold_plot(Some(layout));
        self.splice(self.data(), row, Some(moved))
    }

    pub(super) fn add_point(&mut self, at: Option<Point>, class: usize, layout: &Layout) -> Edited {
        let points = self.base.data();
        let written =
            points.task().classes().nth(class).map(|class| points.task().write(Target::Class(class)));
        let place = at.unwrap_or_else(|| layout.place_at(layout.frame.area.centre(), self.view.mark));
        // Where the plot shows no features, the new point is a copy to be typed over.
        let copy = || points.len().checked_sub(1).map(|last| points.row(last));
        let Some(point) = layout.new_row(points, written, place).or_else(copy) else { return Ok(()) };
        let row = points.len();
        self.hold_plot(Some(layout));
        self.splice(self.data(), row, Some(point))
    }

    pub(super) fn recolour(&mut self, row: usize, layout: Option<&Layout>) -> Edited {
        let points = self.base.data();
        let Some(Class(own)) = points.targets().get(row).and_then(|target| target.class()) else {
            return Ok(());
        };
        let next = points.task().write(Target::Class(Class((own + 1) % points.task().class_count())));
        self.set_cell(row, points.features(), next)?;
        self.hold_plot(layout);
        Ok(())
    }

    pub(super) fn remove_point(&mut self, row: usize, layout: Option<&Layout>) -> Edited {
        let (count, features) = (self.base.data().len(), self.base.data().features());
        if row >= count {
            return Ok(());
        }
        let mut data = self.data();
        // Without points, only the names can say how many features there are.
        if count == 1 && features != 2 {
            let names = (1..=features).map(|number| format!("x{number}")).collect();
            data.names.get_or_insert_default().features.get_or_insert(names);
        }
        data.source_rows = data.source_rows.map(|runs| without_row(&runs, row));
        self.hold_plot(layout);
        self.splice(data, row, None)?;
        // In a gallery the next picture moves up, and the buttons stay where the focus is.
        self.view.point = self.base.data().image.and(count.checked_sub(2)).map(|last| row.min(last));
        Ok(())
    }

    pub(super) fn add_class(&mut self) -> Edited {
        self.set_data(
            self.with_classes(Data { generate: None, ..self.data() }, 1),
            self.tables(),
            DataChange::Names,
        )
    }

    /// With one or two features the models and the axes stay, ready for new points. With more, it counts as new data.
    pub(super) fn clear(&mut self, layout: Option<&Layout>) -> Edited {
        let features = self.base.data().features();
        let Data { task, names, .. } = self.data();
        let with_units = names.filter(|names| features <= 2 && names.features.is_some());
        if let Some(layout) = layout.filter(|_| with_units.is_some()) {
            self.view.bounds = Some(layout.bounds());
        }
        let unnamed =
            (features == 1).then(|| Names { features: Some(self.base.feature_names()), ..Names::default() });
        let data = self.with_classes(Data { task, names: with_units.or(unnamed), ..Data::default() }, 0);
        let empty = Tables { points: Some(Rows::of(&[])), test: None };
        if features > 2 {
            return self.replace_data(data, empty, false, None);
        }
        self.is_new_work = true;
        self.set_data(data, empty, DataChange::Everything)
    }

    pub(super) fn regenerate(&mut self, recipe: Recipe) -> Edited {
        (self.view.bounds, self.view.zoom, self.view.landscape_zoom) = (None, None, None);
        let tables = Tables { points: None, test: Some(Rows::of_points(self.base.test())) };
        self.set_data(Data { generate: Some(recipe), ..self.data() }, tables, DataChange::Points)
    }

    pub(super) fn replace_test(&mut self, test: Option<Rows>) -> Edited {
        self.set_data(self.with_classes(self.data(), 0), Tables { test, ..self.tables() }, DataChange::Test)
    }
}

/// `runs` go from a first row of the file to a last, and `index` counts the points.
fn without_row(runs: &[[usize; 2]], index: usize) -> Vec<[usize; 2]> {
    let mut before = 0;
    let mut left = Vec::new();
    for &[first, last] in runs {
        let count = last.saturating_sub(first).saturating_add(1);
        match index.checked_sub(before).filter(|&offset| offset < count) {
            Some(offset) => {
                left.extend((offset > 0).then(|| [first, first + offset - 1]));
                left.extend((first + offset < last).then(|| [first + offset + 1, last]));
            }
            None => left.push([first, last]),
        }
        before = before.saturating_add(count);
    }
    left
}

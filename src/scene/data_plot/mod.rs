//! The main plot: the points, every model's boundary or curve, and the picked model's overlays.

mod comparison;
mod contributions;
mod frame;
mod magnifier;
mod many_classes;
mod neighbourhoods;
mod neuron_map;
mod number;
mod stacks;
mod two_classes;

use super::field::{Grid, UNSEEN};
use super::labels::{Line, room_of};
use super::marks::{Mark, radius};
use super::plane::{Plane, Vertical};
use super::primitives::series_dashes;
use super::{Drag, Frame, Ink, Layout, Scene, Subject, hand};
use crate::data::{Class, Task};
use crate::experiment::{Control, Overlay};
use crate::geometry::{Point, Rect, point, simplified};
use crate::math::{length, round_significant, sampled};
use crate::model::Rule;
use crate::train::{Run, Setup, Snapshot};
use number::HeatScale;
use stacks::Stacks;

/// With more points than this, numbers beside each would hide the plot.
pub const MOST_CAPTIONS: usize = 40;
const MOST_COPIES: usize = 1000;
/// The multiplications that a model's map may cost. Large networks get a coarser one.
const MAP_WORK: f64 = 2.5e7;
const MOST_CELLS_ACROSS: f64 = 96.0;
const SMALLEST_CELL: f64 = 4.0;

/// The opacity of a class's whole region, where it is evenly tinted and where the shading is laid over it.
const EVEN_TINT: f64 = 0.1;
const BASE_TINT: f64 = 0.06;
/// The opacity that the shading adds where the model is certain.
const DEEPEST_SHADE: f64 = 0.17;

struct DataPlot<'a> {
    scene: &'a mut Scene,
    subject: Subject<'a>,
    plane: Plane,
    frame: Frame,
    marks: Vec<Mark>,
    /// With two features and a number as the target.
    heat: Option<HeatScale>,
    /// They are named where they run, and captions keep clear of them.
    lines: Vec<Line>,
}

/// One model at the shown iteration.
#[derive(Clone, Copy)]
struct Shown<'a> {
    run: &'a Run,
    snapshot: &'a Snapshot,
    is_picked: bool,
}

impl Shown<'_> {
    /// Whether its regions are shaded. With all weights zero there are none.
    fn is_shaded(self) -> bool {
        self.is_picked && self.snapshot.weights.iter().any(|&weight| weight != 0.0)
    }
}

pub fn draw(scene: &mut Scene, subject: Subject, drag: Option<&Drag>, neuron: Option<[usize; 2]>) -> Layout {
    let session = subject.session;
    let data = session.experiment.data();
    if !session.experiment.plots_features() {
        return comparison::draw(scene, subject);
    }
    let plane = Plane::new(subject);
    let heat = (data.task() == Task::Number && data.features() == 2).then(|| HeatScale::new(scene, data));
    let legend_width = heat.as_ref().map_or(0.0, HeatScale::width);
    let frame = frame::draw(scene, subject, &plane, drag.map(|drag| drag.world), legend_width);
    scene.steady.push(0..scene.primitives.len());
    let mut plot = DataPlot { scene, subject, plane, frame, marks: vec![], heat, lines: vec![] };
    let picked =
        session.model(subject.picked).map(|(run, snapshot)| Shown { run, snapshot, is_picked: true });
    plot.place_marks(picked, drag.and_then(|drag| drag.point));

    if let (Some(picked), Some(neuron)) = (picked, neuron) {
        plot.neuron_map(picked, neuron);
        plot.points(None);
        plot.scene.tag(subject.request.labels.last().map_or("", String::as_str), frame.area.min);
        return Layout { frame, plane: Some(plot.plane), handles: vec![], snap: frame.snap() };
    }

    // The picked model goes first, since its shading lies under everything else.
    let others = (0..session.runs.len()).filter(|&index| index != subject.picked);
    for index in picked.map(|_| subject.picked).into_iter().chain(others) {
        plot.model(index);
    }
    let with_squares = picked.filter(|_| plot.shows(Overlay::Contributions));
    let mut taken = with_squares.map_or(vec![], |picked| plot.contributions(picked));
    plot.points(picked);
    let mut handles = vec![];
    if let Some(picked) = picked {
        plot.counter_example(picked);
        plot.probe(picked);
        handles = plot.handles(picked, drag.and_then(|drag| drag.handles.clone()));
        taken.extend(handles.iter().map(|&place| Rect::around(frame.to_screen(place), 11.0, 11.0)));
        plot.labels(picked, &mut taken);
        let has_other_subject = [Overlay::Targets, Overlay::Contributions, Overlay::Distances]
            .into_iter()
            .any(|own| plot.shows(own));
        if drag.is_none() && !subject.request.playing && !has_other_subject {
            plot.magnifier(picked, &taken);
        }
    }
    Layout { frame, plane: Some(plot.plane), handles, snap: frame.snap() }
}

impl DataPlot<'_> {
    fn shows(&self, overlay: Overlay) -> bool {
        self.subject.view.shows(overlay)
    }

    fn place_marks(&mut self, picked: Option<Shown>, dragged: Option<Point>) {
        let data = self.subject.session.experiment.data();
        for (row, (x, target)) in data.iter().enumerate() {
            let place = dragged.filter(|_| Some(row) == self.subject.view.point);
            let at = self.frame.to_screen(place.unwrap_or(self.plane.project(x, target)));
            self.marks.push(Mark::new(
                at,
                target,
                picked.is_some_and(|shown| shown.snapshot.is_wrong(data, row)),
            ));
        }
    }

    /// A model's scores over the plot, on as fine a grid as it can afford.
    fn field(&self, shown: Shown) -> (Grid, Vec<Vec<f64>>) {
        let area = self.frame.area;
        let cost = shown.snapshot.scaled.architecture.cost() as f64;
        let affordable = (area.width() * area.height() * cost / MAP_WORK).sqrt();
        let fine_enough = (area.width().max(area.height()) / MOST_CELLS_ACROSS).max(SMALLEST_CELL);
        let grid = Grid::new(area, affordable.max(fine_enough));
        (grid, self.plane.samples(&grid.places_in(self.frame)).scores(&shown.run.setup, shown.snapshot))
    }

    /// For each output, its score at some places on the screen.
    fn scores_at(&self, shown: Shown, places: &[Point]) -> Vec<Vec<f64>> {
        let in_world: Vec<Point> = places.iter().map(|&at| self.frame.to_world(at)).collect();
        self.plane.samples(&in_world).scores(&shown.run.setup, shown.snapshot)
    }

    /// A model's boundary or curve, and under it the overlays if it is the picked one.
    fn model(&mut self, index: usize) {
        let Some((run, snapshot)) = self.subject.session.model(index) else { return };
        // Without points, a model has only its random start to show.
        if self.marks.is_empty() && !run.setup.spec.is_hand_placed() {
            return;
        }
        let shown = Shown { run, snapshot, is_picked: index == self.subject.picked };
        let paths = match run.setup.data.task() {
            Task::Two => self.two_classes(shown),
            Task::Classes { .. } => self.many_classes(shown),
            Task::Number => self.number(shown),
        };
        if shown.is_picked && self.shows(Overlay::Neighbourhoods) {
            self.neighbourhoods(shown);
        }
        let (opacity, width) = match (shown.is_picked, &self.heat) {
            (_, Some(_)) => (0.55, 1.0),
            (true, None) => (1.0, 2.5),
            (false, None) => (0.8, 1.5),
        };
        let paths: Vec<Vec<Point>> = paths.iter().map(|path| simplified(path, UNSEEN)).collect();
        for path in &paths {
            self.scene.dashed(path, Ink::series(index).faded(opacity), width, series_dashes(index));
        }
        self.lines.push(self.subject.line(index, paths));
    }

    /// With a single feature: `height` of the score, along the whole plot.
    fn graph(&self, shown: Shown, height: impl Fn(f64) -> f64) -> Vec<Point> {
        const STEPS: u32 = 300;
        let world = self.frame.world;
        let place = |step: u32| {
            let x = world.min.x + world.width() * f64::from(step) / f64::from(STEPS);
            point(x, height(shown.run.setup.scores(&shown.snapshot.scaled, &[x])[0]))
        };
        self.frame.all_to_screen((0..=STEPS).map(place))
    }

    fn points(&mut self, picked: Option<Shown>) {
        let radius = radius(self.marks.len());
        if let Some([x, y]) = self.subject.view.mark {
            self.scene.dashed_ring(self.frame.to_screen(point(x, y)));
        }
        if let Some(Shown { run, snapshot, .. }) = picked {
            self.copies(&run.setup);
            if run.setup.spec.rule() == Some(Rule::Perceptron) && snapshot.iteration < run.log.iterations {
                let next = run.setup.spec.rows(snapshot.iteration, self.marks.len()).start;
                self.scene.dashed_ring(self.marks[next].at);
            }
        }
        if let Some(row) = self.subject.picked_point() {
            self.scene.halo(self.marks[row].at, radius);
        }
        let stacks = Stacks::of(&self.marks);
        match (&self.heat, &stacks) {
            (Some(heat), _) => heat.points_and_legend(self.scene, self.subject, &self.marks, radius),
            (None, Some(stacks)) => self.scene.steady_marks(&stacks.marks, stacks.radius),
            (None, None) => self.scene.steady_marks(&self.marks, radius),
        }
        if let Some(stacks) = stacks {
            stacks.write_counts(self.scene);
        }
    }

    /// The copies of rare points that the model also trains on, as faint dots.
    fn copies(&mut self, Setup { points, data, .. }: &Setup) {
        for row in sampled(data.len() - points.len(), MOST_COPIES).map(|copy| points.len() + copy) {
            let at = self.frame.to_screen(self.plane.project(data.x(row), data.target(row)));
            self.scene.disc(at, 2.0, Ink::of_class(data.class(row)).faded(0.4));
        }
    }

    fn probe(&mut self, shown: Shown) {
        let probe = self.subject.view.probe.as_ref();
        let Some(probe) = probe.filter(|probe| probe.len() == self.plane.held.len()) else { return };
        // Off the slice, its colour could contradict the map under it.
        if self.plane.held.len() > 2 && *probe != self.plane.held {
            return;
        }
        let answer =
            shown.snapshot.answer(&shown.run.setup, &shown.run.setup.scores(&shown.snapshot.scaled, probe));
        let ink = answer.class().map_or(Ink::WARNING, Ink::of_class);
        self.scene.star(self.frame.to_screen(self.plane.project(probe, answer)), ink);
    }

    /// Names the lines, and captions the points. What all those cover is added to `taken`.
    fn labels(&mut self, shown: Shown, taken: &mut Vec<Rect>) {
        let radius = radius(self.marks.len());
        let captioned = if self.marks.len() > MOST_CAPTIONS { &[][..] } else { &self.marks };
        let texts: Vec<String> = (0..captioned.len()).map(|row| self.caption(shown, row)).collect();
        taken.extend(room_of(captioned, radius));
        self.scene.name_lines(&self.lines, taken);
        self.scene.captions(captioned, &texts, radius, taken);
    }

    /// The numbers that the overlays ask for. Each is named if there are several.
    fn caption(&self, Shown { run, snapshot, .. }: Shown, row: usize) -> String {
        let steepness = length(&snapshot.weights[1..]);
        let has_line =
            run.setup.spec.neuron().is_some() && run.setup.data.task() == Task::Two && steepness > 0.0;
        // Of many outputs, that of the point's own class is shown.
        let outputs = run.setup.spec.head.size();
        let Class(own) = if outputs > 1 { self.marks[row].class } else { Class(0) };
        let numbers = [
            (Overlay::Outputs, "o=", Some(snapshot.outputs[row * outputs + own])),
            (Overlay::Contributions, "", Some(snapshot.contributions[row])),
            (
                Overlay::Distances,
                "d=",
                has_line.then(|| (snapshot.scores[row] - snapshot.threshold).abs() / steepness),
            ),
        ];
        let wanted: Vec<(&str, f64)> = numbers
            .into_iter()
            .filter(|(overlay, ..)| self.shows(*overlay))
            .filter_map(|(_, name, value)| Some((name, value?)))
            .collect();
        let write = |&(name, value): &(&str, f64)| {
            let value = if value.abs() >= 1e7 { round_significant(value, 2) } else { value };
            [if wanted.len() > 1 { name } else { "" }, &self.scene.number(value, 2)].concat()
        };
        wanted.iter().map(write).collect::<Vec<_>>().join("  ")
    }

    fn handles(&mut self, Shown { run, snapshot, .. }: Shown, dragged: Option<Vec<Point>>) -> Vec<Point> {
        if self.subject.view.fixes(Control::Settings) || !run.setup.spec.is_hand_placed() {
            return vec![];
        }
        let world = self.frame.world;
        let resting = match (&self.plane.up, &snapshot.weights[..]) {
            (Vertical::Target, &[w0, w1]) => hand::handles_on_graph([w0, w1], world).to_vec(),
            (Vertical::Feature { index: 1 }, [_, _, _]) if self.heat.is_none() => {
                hand::handles(self.plane.restrict(&snapshot.weights), world).to_vec()
            }
            _ => vec![],
        };
        let handles = dragged.unwrap_or(resting);
        for (i, at) in self.frame.all_to_screen(handles.clone()).into_iter().enumerate() {
            let ink = if i == 2 { Ink::POSITIVE } else { Ink::series(self.subject.picked) };
            self.scene.handle(at, ink);
        }
        handles
    }
}

//! The main plot: the points, every model's boundary, and the picked model's layers.

use super::axes::{Axis, round_step};
use super::field::Grid;
use super::marks::{Mark, radius};
use super::plane::{Plane, readable, shading_levels};
use super::shapes::series_dashes;
use super::{Frame, Ink, Layout, Scene, Subject, hand};
use crate::certify::Verdict;
use crate::data::class_of;
use crate::experiment::Layer;
use crate::geometry::{Linear, Point, Rect, keep_side, point, unit_circle};
use crate::math::{sigmoid, thinned};
use crate::model::{Neighbourhoods, Rule};
use crate::train::{Run, Setup, Snapshot};

/// With more points than this, numbers and distances beside each would hide the plot.
const MOST_CAPTIONS: usize = 40;
const MOST_NEIGHBOURHOODS: usize = 600;
const MOST_COPIES: usize = 1000;
/// The multiplications that a network's map may cost. Large networks get a coarser one.
const MAP_WORK: f64 = 2.5e7;

struct DataPlot<'a> {
    scene: &'a mut Scene,
    subject: Subject<'a>,
    plane: Plane,
    frame: Frame,
    /// The straight boundaries, which captions keep clear of.
    lines: Vec<Vec<Point>>,
}

pub fn draw(scene: &mut Scene, subject: Subject) -> Layout {
    let plane = Plane::new(subject);
    let frame = axes(scene, subject, &plane);
    let mut plot = DataPlot { scene, subject, plane, frame, lines: vec![] };
    let picked = subject.session.model(subject.picked);
    let marks = plot.marks(picked.map(|(_, shown)| shown));

    if let Some((run, shown)) = picked {
        plot.model(subject.picked, run, shown, &marks);
    }
    for (index, (run, shown)) in subject.session.runs.iter().zip(&subject.session.snapshots).enumerate() {
        if index != subject.picked {
            plot.model(index, run, shown, &[]);
        }
    }
    if let Some((run, _)) = picked {
        plot.copies(run);
    }
    plot.points(&marks, picked);
    let handles = picked.and_then(|(run, shown)| plot.handles(run, shown));
    let Frame { area, world } = frame;
    let snap =
        [world.width() / area.width(), world.height() / area.height()].map(|pixel| round_step(1.5 * pixel));
    let Plane { axes, held, heights } = plot.plane;
    Layout { frame, axes, held, heights, handles, snap }
}

fn axes(scene: &mut Scene, subject: Subject, plane: &Plane) -> Frame {
    let experiment = &subject.session.experiment;
    let reach = subject.session.model(subject.picked).and_then(|(run, _)| run.separation());
    // Room for the neighbourhoods at their planned size, so that the plot stays still while they grow.
    let reach = reach.map_or(Point::default(), |goal| {
        let size = if goal.largest { goal.ceiling } else { goal.epsilon };
        let [x, y] = plane.axes.map(|axis| size * goal.shapes.norm.reach(goal.shapes.axes[0].row(axis)));
        point(x, y)
    });
    let held_still =
        subject.request.world.map(|[left, right, bottom, top]| Rect::new((left, right), (bottom, top)));
    let world = held_still.unwrap_or_else(|| plane.world(subject, experiment.data(), reach));
    // Columns with units of their own, such as grams and millimetres, have no common scale.
    let ratio = world.width() / world.height();
    let measures = subject.view.shows(Layer::Distances) || reach != Point::default();
    let alike = if experiment.document().data.names.is_none() || measures { 20.0 } else { 1.5 };
    let to_scale = plane.heights.is_none() && (1.0 / alike..=alike).contains(&ratio);

    scene.make_room_for([subject.label(0), subject.label(1)]);
    let mut frame = scene.frame(world, &vec![(0.0, "−0.0".into())]);
    for _pass in 0..2 {
        let fitted = if to_scale && held_still.is_none() { frame.true_to_scale() } else { frame };
        let ticks = scene.ticks((fitted.world.min.y, fitted.world.max.y), frame.area.height(), 44.0);
        frame.area = scene.frame(world, &[ticks, vec![(0.0, "−0.0".into())]].concat()).area;
    }
    if to_scale && held_still.is_none() {
        frame = frame.true_to_scale();
    }
    let Frame { area, world } = frame;
    let x =
        Axis { title: subject.label(0), ticks: scene.ticks((world.min.x, world.max.x), area.width(), 44.0) };
    let y =
        Axis { title: subject.label(1), ticks: scene.ticks((world.min.y, world.max.y), area.height(), 44.0) };
    scene.axes(frame, &x, &y);
    frame
}

impl DataPlot<'_> {
    fn shows(&self, layer: Layer) -> bool {
        self.subject.view.shows(layer)
    }

    fn marks(&self, shown: Option<&Snapshot>) -> Vec<Mark> {
        let mark = |(row, (x, class)): (usize, (&[f64], f64))| {
            let dragged = self.subject.request.dragged.filter(|_| Some(row) == self.subject.view.point);
            let wrong = shown.is_some_and(|shown| class_of(shown.scores[row]) != class);
            Mark { at: self.frame.to_screen(dragged.unwrap_or(self.plane.project(x, class))), class, wrong }
        };
        self.subject.session.experiment.data().iter().enumerate().map(mark).collect()
    }

    /// The copies of rare points that the model also trains on, as faint dots.
    fn copies(&mut self, run: &Run) {
        let Setup { points, data, .. } = &run.setup;
        for row in thinned(data.len() - points.len(), MOST_COPIES).map(|copy| points.len() + copy) {
            let at = self.frame.to_screen(self.plane.project(data.x(row), data.class(row)));
            self.scene.disc(at, 2.0, Ink::of_class(data.class(row)).faded(0.4));
        }
    }

    fn line(&self, z: Linear) -> Vec<Point> {
        self.frame.all_to_screen(z.zero_line(self.frame.world).into_iter().flatten())
    }

    /// A model's boundary, and under it the layers if it is the picked one.
    fn model(&mut self, index: usize, run: &Run, shown: &Snapshot, marks: &[Mark]) {
        let picked = index == self.subject.picked;
        let has_sides = picked && shown.weights.iter().any(|&weight| weight != 0.0);
        let levels =
            if has_sides { shading_levels(&run.setup, self.shows(Layer::Probability)) } else { vec![] };
        let boundary = match run.setup.model.rule() {
            Some(rule) => self.neuron(rule, self.plane.restrict(&shown.weights), &levels, marks),
            None => self.network(run, shown, &levels),
        };
        if picked && self.shows(Layer::Neighbourhoods) {
            self.neighbourhoods(run, shown, marks);
        }
        let paint = Ink::series(index).faded(if picked { 1.0 } else { 0.8 });
        let width = if picked { 2.5 } else { 1.5 };
        let single = self.plane.heights.is_some();
        for path in if single { vec![self.fitted_curve(run, shown)] } else { boundary } {
            self.scene.dashed(&path, paint, width, series_dashes(index));
        }
    }

    fn neuron(&mut self, rule: Rule, z: Linear, levels: &[(f64, f64)], marks: &[Mark]) -> Vec<Vec<Point>> {
        for class in [1.0, -1.0] {
            let ink = Ink::of_class(class);
            for &(level, opacity) in levels {
                let side = keep_side(&self.frame.world.corners(), z.times(class).minus(level));
                self.scene.fill(self.frame.all_to_screen(side), ink.faded(opacity));
            }
            if !levels.is_empty() && rule == Rule::Adaline && self.shows(Layer::Targets) {
                self.scene.dashed(&self.line(z.minus(class)), ink.solid(), 1.5, Some((4.0, 5.0)));
            }
        }
        if self.shows(Layer::Distances) && marks.len() <= 5 * MOST_CAPTIONS && self.plane.held.len() == 2 {
            for mark in marks {
                let foot = self.frame.to_screen(z.foot(self.frame.to_world(mark.at), 0.0));
                self.scene.path(&[mark.at, foot], Ink::of_class(mark.class).faded(0.7), 1.5);
            }
        }
        self.lines.push(self.line(z));
        vec![self.line(z)]
    }

    fn network(&mut self, run: &Run, shown: &Snapshot, levels: &[(f64, f64)]) -> Vec<Vec<Point>> {
        let area = self.frame.area;
        let affordable =
            (area.width() * area.height() * shown.scaled.architecture.cost() as f64 / MAP_WORK).sqrt();
        let grid = Grid::new(area, affordable.max(area.width().max(area.height()) / 110.0).max(4.0));
        let mut values = Vec::new();
        self.plane.scan(&run.setup, &shown.scaled, self.frame, &grid.places(), |neurons, count| {
            values.extend(readable(&neurons[neurons.len() - 1], count));
        });
        self.scene.shade(grid, &values, levels);
        grid.rings(&values, 0.0)
    }

    /// With a single feature: the output against it, on the picked model's scale.
    fn fitted_curve(&self, run: &Run, shown: &Snapshot) -> Vec<Point> {
        let (world, [high, low]) = (self.frame.world, self.plane.heights.unwrap_or_default());
        let model = &run.setup.model;
        let place = |step: u32| {
            let x = world.min.x + world.width() * f64::from(step) / 300.0;
            let score = run.setup.score(&shown.scaled, &[x]);
            let share = match model.rule() {
                _ if model.gives_probability() => sigmoid(score),
                Some(Rule::Perceptron) => 0.5 * (class_of(score) + 1.0),
                _ => 0.5 * (score + 1.0),
            };
            point(x, low + share * (high - low))
        };
        self.frame.all_to_screen((0..=300).map(place))
    }

    /// The shadow of a neighbourhood of size ε on the plane, in pixels from its centre.
    fn shadow(&self, shapes: &Neighbourhoods, class: f64, epsilon: f64) -> Vec<Point> {
        let (axes, [across, up]) = (shapes.axes_of(class), self.plane.axes);
        let Frame { area, world } = self.frame;
        let scale = point(epsilon * area.width() / world.width(), -epsilon * area.height() / world.height());
        let farthest = |direction: Point| {
            let mut towards = vec![0.0; axes.size()];
            towards[up] = (direction.y + 1e-9) * scale.y;
            towards[across] = (direction.x + 1e-9) * scale.x;
            let offset = axes.apply(&shapes.norm.steepest(&axes.apply_transposed(&towards)));
            point(
                offset[across] * scale.x,
                if across == up { 5.0 * direction.y.signum() } else { offset[up] * scale.y },
            )
        };
        let mut corners: Vec<Point> = unit_circle(36).map(farthest).collect();
        corners.dedup();
        corners
    }

    fn neighbourhoods(&mut self, run: &Run, shown: &Snapshot, marks: &[Mark]) {
        let (Some(goal), Some(margin)) = (run.separation(), &shown.margin) else { return };
        let shadows = [1.0, -1.0].map(|class| self.shadow(&goal.shapes, class, margin.shown));
        for row in thinned(marks.len(), MOST_NEIGHBOURHOODS).filter(|_| margin.shown > 0.0) {
            let Mark { at, class, .. } = marks[row];
            let (shadow, ink) = (&shadows[usize::from(class < 0.0)], Ink::of_class(class));
            let tint = ink.faded(if marks.len() > MOST_CAPTIONS { 0.05 } else { 0.1 });
            match margin.verdicts[row] {
                Verdict::Safe => self.scene.blob(at, shadow, (ink.faded(0.55), 1.0), Some(tint)),
                Verdict::Crosses => self.scene.blob(at, shadow, (Ink::WARNING.solid(), 2.0), None),
                Verdict::Undecided => {
                    let outline: Vec<Point> =
                        shadow.iter().map(|offset| at.moved(offset.x, offset.y)).collect();
                    self.scene.outline(&outline, ink.solid(), 1.0, Some((3.0, 4.0)));
                }
            }
        }
    }

    fn points(&mut self, marks: &[Mark], picked: Option<(&Run, &Snapshot)>) {
        let (view, radius) = (self.subject.view, radius(marks.len()));
        if let Some([x, y]) = view.mark {
            self.scene.dashed_ring(self.frame.to_screen(point(x, y)));
        }
        if let Some((run, shown)) = picked.filter(|(run, _)| run.setup.model.rule() == Some(Rule::Perceptron))
            && shown.iteration < run.log.iterations
        {
            self.scene.dashed_ring(marks[Rule::Perceptron.examples(shown.iteration, marks.len()).start].at);
        }
        if let Some(row) = self.subject.picked_point() {
            self.scene.halo(marks[row].at, radius);
        }
        self.scene.marks(marks, radius);
        let Some((run, shown)) = picked else { return };

        let counter_example = shown.margin.as_ref().and_then(|margin| margin.counter_example.as_ref());
        if let Some(found) = counter_example.filter(|_| self.shows(Layer::Neighbourhoods)) {
            let at = self.frame.to_screen(self.plane.project(&found.place, marks[found.row].class));
            self.scene.path(&[marks[found.row].at, at], Ink::WARNING.solid(), 1.5);
            self.scene.cross(at, 4.5, Ink::WARNING);
        }
        if let Some(probe) = view.probe.as_ref().filter(|probe| probe.len() == self.plane.held.len()) {
            let class = class_of(run.setup.score(&shown.scaled, probe));
            let at = self.frame.to_screen(self.plane.project(probe, class));
            let star = unit_circle(10).zip([12.0, 5.0].into_iter().cycle());
            let star: Vec<Point> = star.map(|(u, reach)| at.moved(reach * u.y, -reach * u.x)).collect();
            self.scene.fill(star.clone(), Ink::of_class(class).solid());
            self.scene.outline(&star, Ink::TEXT.solid(), 1.0, None);
        }
        if marks.len() <= MOST_CAPTIONS {
            let texts: Vec<String> = (0..marks.len()).map(|row| self.caption(run, shown, row)).collect();
            if texts.iter().any(|text| !text.is_empty()) {
                self.scene.captions(marks, &texts, radius, &self.lines);
            }
        }
    }

    /// The numbers that the layers ask for. Each is named if there are several.
    fn caption(&self, run: &Run, shown: &Snapshot, row: usize) -> String {
        let steepness = crate::math::length(&shown.weights[1..]);
        let distance =
            run.setup.model.rule().filter(|_| steepness > 0.0).map(|_| shown.scores[row].abs() / steepness);
        let numbers = [
            (Layer::Outputs, "o=", Some(shown.outputs[row])),
            (Layer::Contributions, "", Some(shown.contributions[row])),
            (Layer::Distances, "d=", distance),
        ];
        let wanted: Vec<(&str, f64)> = numbers
            .into_iter()
            .filter(|(layer, ..)| self.shows(*layer))
            .filter_map(|(_, name, value)| Some((name, value?)))
            .collect();
        let write = |&(name, value): &(&str, f64)| {
            let value = if value.abs() >= 1e7 { crate::math::round_significant(value, 2) } else { value };
            [if wanted.len() > 1 { name } else { "" }, &self.scene.number(value, 2)].concat()
        };
        wanted.iter().map(write).collect::<Vec<_>>().join("  ")
    }

    fn handles(&mut self, run: &Run, shown: &Snapshot) -> Option<[Point; 3]> {
        use crate::experiment::Control::Settings;
        let view = self.subject.view;
        let fixed =
            [&view.locked, &view.hidden].into_iter().flatten().any(|controls| controls.contains(&Settings));
        if !run.setup.model.is_hand_placed()
            || self.plane.held.len() != 2
            || self.plane.axes != [0, 1]
            || fixed
        {
            return None;
        }
        let resting = hand::handles(self.plane.restrict(&shown.weights), self.frame.world);
        let handles = self.subject.request.handles.unwrap_or(resting);
        for (i, at) in self.frame.all_to_screen(handles).into_iter().enumerate() {
            let ink = if i == 2 { Ink::POSITIVE } else { Ink::series(self.subject.picked) };
            let diamond: Vec<Point> = unit_circle(4).map(|u| at.moved(10.0 * u.x, 10.0 * u.y)).collect();
            self.scene.fill(diamond.clone(), Ink::PAPER.solid());
            self.scene.outline(&diamond, ink.solid(), 2.5, None);
        }
        Some(handles)
    }
}

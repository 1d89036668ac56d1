//! The plane as the last hidden layer sees it: bent until the output neuron's straight line will do.

use super::axes::padded;
use super::marks::Mark;
use super::plane::Plane;
use super::{Frame, Ink, Scene, Subject};
use crate::data::{Class, Task};
use crate::geometry::{Linear, Point, Rect, keep_side, point, unit_circle};
use crate::math::{add_scaled, dot, extent, length};
use crate::model::Activation;
use crate::train::{Run, Snapshot};

const GRID_LINES: u32 = 12;
const STEPS_ALONG_LINE: u32 = 48;
/// The multiplications that the points may cost. With more, an even sample is drawn.
const POINT_WORK: usize = 6_000_000;
const MOST_POINTS: usize = 2000;

/// Two directions among the layer's outputs, which become the picture's axes.
struct Projection {
    across: Vec<f64>,
    up: Vec<f64>,
}

impl Projection {
    /// Two neurons are the axes themselves. More are seen from the side that keeps the output's line straight.
    /// `spread` is a direction along which the points differ.
    fn new(outputs: &[Vec<f64>], spread: Vec<f64>) -> Self {
        let size = spread.len();
        let neuron = |index: usize| (0..size).map(|i| f64::from(i == index)).collect::<Vec<f64>>();
        // With the classes set round a circle, these two directions tell them apart best.
        let mut wanted = vec![vec![0.0; size]; 2];
        for (weights, direction) in outputs.iter().zip(unit_circle(outputs.len())).filter(|_| size > 2) {
            add_scaled(&mut wanted[0], direction.x, weights);
            add_scaled(&mut wanted[1], direction.y, weights);
        }
        wanted.extend((size > 2).then_some(spread));
        wanted.extend([neuron(0), neuron(1)]);

        let mut axes: Vec<Vec<f64>> = Vec::new();
        for mut direction in wanted {
            for axis in &axes {
                let along = dot(&direction, axis);
                add_scaled(&mut direction, -along, axis);
            }
            let size = length(&direction);
            if size > 1e-9 && axes.len() < 2 {
                axes.push(direction.iter().map(|part| part / size).collect());
            }
        }
        let [across, up] = <[Vec<f64>; 2]>::try_from(axes).unwrap_or([neuron(0), neuron(1)]);
        Self { across, up }
    }

    fn of(&self, outputs: &[f64]) -> Point {
        point(dot(outputs, &self.across), dot(outputs, &self.up))
    }

    /// A weighted sum as a function of the place in the picture, unless it also depends on what is left out.
    fn restrict(&self, bias: f64, weights: &[f64]) -> Option<Linear> {
        let Point { x, y } = self.of(weights);
        (libm::hypot(x, y) >= (1.0 - 1e-9) * length(weights)).then_some(Linear { constant: bias, x, y })
    }
}

/// The labels are the titles of the bent picture's axes, and then those of the plane's.
pub fn draw(scene: &mut Scene, subject: Subject, run: &Run, shown: &Snapshot, bend: f64) {
    let architecture = &shown.scaled.architecture;
    let Some(&size) = architecture.hidden().last() else { return };
    let points = &run.setup.points;
    let plane = Plane::new(subject);
    let flat = plane.world(subject, points, Point::default());
    let seen = |x: &[f64]| {
        let inputs = run.setup.preparation.apply(x);
        let mut outputs = shown.scaled.forward_inputs(inputs).a.swap_remove(architecture.layers.len() - 1);
        // A single neuron would press everything onto a line, so a feature keeps the points apart.
        outputs.extend((size == 1).then_some(x[plane.across]));
        outputs
    };

    let rows: Vec<usize> = points.sample((POINT_WORK / architecture.cost()).clamp(50, MOST_POINTS));
    let seen_points: Vec<Vec<f64>> = rows.iter().map(|&row| seen(points.x(row))).collect();
    let mut spread = vec![0.0; size.max(2)];
    let middle = rows.iter().map(|&row| points.x(row)[plane.across]).sum::<f64>() / rows.len() as f64;
    for (outputs, &row) in seen_points.iter().zip(&rows) {
        add_scaled(&mut spread, (points.x(row)[plane.across] - middle) / flat.width(), outputs);
    }
    let last_layer = shown.scaled.output_neurons();
    let biases: Vec<f64> = last_layer.iter().copied().step_by(size + 1).collect();
    let padding = vec![0.0; spread.len() - size];
    let weights: Vec<Vec<f64>> =
        last_layer.chunks(size + 1).map(|neuron| [&neuron[1..], &padding].concat()).collect();
    let projection = Projection::new(&weights, spread);

    // Each place in the plane, with where the layer sends it.
    let sent = |place: Point| {
        let mut x = plane.held.clone();
        plane.move_to(&mut x, place);
        (place, projection.of(&seen(&x)))
    };
    let lines: Vec<Vec<(Point, Point)>> =
        grid_lines(flat).map(|line| line.into_iter().map(sent).collect()).collect();
    let places: Vec<Point> = seen_points.iter().map(|outputs| projection.of(outputs)).collect();
    let covered: Vec<Point> =
        lines.iter().flatten().map(|&(_, bent)| bent).chain(places.iter().copied()).collect();
    let world = bent_world(&covered, size, architecture.activation);

    let frame = match bend {
        1.0.. => scene.linear_axes(world, [subject.label(0), subject.label(1)]),
        ..=0.0 => scene.linear_axes(flat, [subject.label(2), subject.label(3)]),
        _ => scene.bare_axes(),
    };
    let bent = Frame { world, ..frame };
    let on_screen = |from: Point, to: Point| {
        Frame { world: flat, ..frame }.to_screen(from).towards(bent.to_screen(to), bend)
    };
    if bend >= 1.0 && points.task() != Task::Number {
        regions(scene, bent, &projection, &biases, &weights, shown.threshold);
    }
    for line in &lines {
        let path: Vec<Point> = line.iter().map(|&(from, to)| on_screen(from, to)).collect();
        scene.path(&path, Ink::series(1).faded(0.5), 1.0);
    }
    let mark = |(&row, &place): (&usize, &Point)| {
        let at = on_screen(plane.project(points.x(row), points.target(row)), place);
        Mark::new(at, points.target(row), shown.is_wrong(points, row))
    };
    let picked = rows.iter().position(|&row| Some(row) == subject.picked_point());
    scene.marks_with_halo(&rows.iter().zip(&places).map(mark).collect::<Vec<_>>(), picked);
}

fn grid_lines(world: Rect) -> impl Iterator<Item = Vec<Point>> {
    let corners = world.corners();
    let line = move |[a, b, c, d]: [usize; 4], index: u32| {
        let share = f64::from(index) / f64::from(GRID_LINES);
        let from = corners[a].towards(corners[b], share);
        let to = corners[c].towards(corners[d], share);
        (0..=STEPS_ALONG_LINE)
            .map(|step| from.towards(to, f64::from(step) / f64::from(STEPS_ALONG_LINE)))
            .collect()
    };
    let ends = (0..=GRID_LINES).flat_map(|index| [([0, 1, 3, 2], index), ([0, 3, 1, 2], index)]);
    ends.map(move |(sides, index)| line(sides, index))
}

/// Where the axes are neurons with a bounded output, the picture stands still while they train.
fn bent_world(covered: &[Point], neurons: usize, activation: Activation) -> Rect {
    let bounds: &[f64] = match activation {
        Activation::Tanh | Activation::Softsign => &[-1.0, 1.0],
        Activation::Sigmoid => &[0.0, 1.0],
        _ => &[],
    };
    let range = |is_neuron: bool, along: fn(&Point) -> f64| {
        padded(extent(covered.iter().map(along).chain(bounds.iter().copied().filter(|_| is_neuron))), 0.07)
    };
    Rect::new(range(neurons <= 2, |place| place.x), range(neurons == 2, |place| place.y))
}

/// Each class's side of the straight borders. Nothing is drawn where the picture cannot show them truly.
fn regions(
    scene: &mut Scene,
    frame: Frame,
    projection: &Projection,
    biases: &[f64],
    weights: &[Vec<f64>],
    threshold: f64,
) {
    let mut scores: Vec<(f64, Vec<f64>)> = biases.iter().copied().zip(weights.iter().cloned()).collect();
    if scores.len() == 1 {
        scores.push((threshold, vec![0.0; weights[0].len()]));
    }
    let region = |own: usize| {
        let mut others = (0..scores.len()).filter(|&other| other != own);
        others.try_fold(frame.world.corners(), |region, other| {
            let mut lead = scores[own].1.clone();
            add_scaled(&mut lead, -1.0, &scores[other].1);
            Some(keep_side(&region, projection.restrict(scores[own].0 - scores[other].0, &lead)?))
        })
    };
    let Some(regions) = (0..scores.len()).map(region).collect::<Option<Vec<_>>>() else { return };
    let inside = frame.area.grown(-0.01, -0.01);
    for (class, region) in regions.into_iter().enumerate().filter(|(_, region)| !region.is_empty()) {
        let corners = frame.all_to_screen(region);
        scene.fill(corners.clone(), Ink::of_class(Class(class)).faded(0.1));
        for (i, &from) in corners.iter().enumerate() {
            let to = corners[(i + 1) % corners.len()];
            if inside.contains(from.towards(to, 0.5)) {
                scene.path(&[from, to], Ink::TEXT.solid(), 2.5);
            }
        }
    }
}

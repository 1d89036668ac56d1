//! The ε at which two neighbourhoods of different classes first touch. No network can beat it.

use super::touching::Coordinates;
use crate::data::{Class, Dataset};
use crate::math::{add_scaled, ascending, extent, median};
use crate::model::Neighbourhoods;
use crate::pace;

/// Above this many points, the median is taken over a sample.
const MEDIAN_SAMPLE: usize = 2000;
const LEAF_SIZE: usize = 12;

/// Infinite with only one class.
pub async fn ceiling(data: &Dataset, shapes: &Neighbourhoods) -> f64 {
    let mut ceiling = f64::INFINITY;
    let groups = groups(data, shapes);
    for (i, classes) in groups.iter().enumerate() {
        let forest = Forest::new(data, shapes, classes).await;
        for (row, (_, own)) in data.classified().enumerate().filter(|(_, (_, own))| classes.contains(own)) {
            pace::report(i * data.len() + row, groups.len() * data.len());
            ceiling = forest.first_touch(row, |other| other.0 > own.0, ceiling).await;
        }
    }
    ceiling
}

/// The median, over the points, of the ε at which each first touches another class.
pub async fn median_touch(data: &Dataset, shapes: &Neighbourhoods) -> f64 {
    let rows = data.sample(MEDIAN_SAMPLE);
    let mut touches = vec![f64::INFINITY; rows.len()];
    for classes in groups(data, shapes) {
        let forest = Forest::new(data, shapes, &classes).await;
        for (&row, touch) in rows.iter().zip(&mut touches) {
            let own = data.class(row);
            if classes.contains(&own) {
                *touch = forest.first_touch(row, |other| other != own, *touch).await;
            }
        }
    }
    // Where most points coincide with one of another class, only the others have a size to offer.
    if 2 * touches.iter().filter(|&&touch| touch == 0.0).count() > touches.len() {
        touches.retain(|&touch| touch > 0.0);
    }
    median(touches)
}

/// Classes that can be compared in the same coordinates: all of them where they share a shape, or else each pair.
fn groups(data: &Dataset, shapes: &Neighbourhoods) -> Vec<Vec<Class>> {
    let present: Vec<Class> = data.task().classes().filter(|&class| data.count(class) > 0).collect();
    if present.len() > 1 && shapes.axes.len() == 1 {
        return vec![present];
    }
    let with_later =
        |i: usize| present[i + 1..].iter().map(|&later| vec![present[i], later]).collect::<Vec<_>>();
    (0..present.len()).flat_map(with_later).collect()
}

/// A box round some points. Its halves, unless it is a leaf, are `children` and the node after it.
struct Node {
    rows: Vec<usize>,
    sides: Vec<(f64, f64)>,
    children: usize,
}

/// One k-d tree for each class of a group.
struct Forest<'a> {
    coordinates: Coordinates,
    /// By row, and empty for the points of other classes.
    points: Vec<Vec<f64>>,
    classes: &'a [Class],
    /// It begins with the root of each class.
    nodes: Vec<Node>,
}

impl<'a> Forest<'a> {
    async fn new(data: &Dataset, shapes: &Neighbourhoods, classes: &'a [Class]) -> Self {
        let coordinates =
            Coordinates::new(shapes, shapes.axes_of(classes[0]), shapes.axes_of(classes[1])).await;
        let size = data.features();
        let cost = coordinates.map.entries().count() + 100;
        let mut points = vec![Vec::new(); data.len()];
        for (point, (x, _)) in
            points.iter_mut().zip(data.classified()).filter(|(_, (_, own))| classes.contains(own))
        {
            let mut offset = x.to_vec();
            add_scaled(&mut offset, -1.0, data.x(0));
            *point = coordinates.map.apply(&offset);
            pace::spend(cost).await;
        }
        let node = |rows: Vec<usize>| {
            let sides = (0..size).map(|i| extent(rows.iter().map(|&row| points[row][i]))).collect();
            Node { rows, sides, children: 0 }
        };
        let mut nodes: Vec<Node> = classes.iter().map(|&class| node(data.members(class))).collect();
        let mut next = 0;
        while next < nodes.len() {
            if nodes[next].rows.len() > LEAF_SIZE {
                let rows = std::mem::take(&mut nodes[next].rows);
                let widths: Vec<f64> = nodes[next].sides.iter().map(|(low, high)| high - low).collect();
                let widest = ascending(&widths)[size - 1];
                let order = ascending(&rows.iter().map(|&row| points[row][widest]).collect::<Vec<_>>());
                nodes[next].children = nodes.len();
                for half in order.chunks(order.len().div_ceil(2)) {
                    nodes.push(node(half.iter().map(|&i| rows[i]).collect()));
                }
                pace::spend(rows.len() * (2 * size + 100)).await;
            }
            next += 1;
        }
        Self { coordinates, points, classes, nodes }
    }

    /// The ε at which this point first touches one of some other classes, if that is below `best`.
    async fn first_touch(&self, row: usize, is_other: impl Fn(Class) -> bool, mut best: f64) -> f64 {
        let x = &self.points[row];
        let roots = (0..self.classes.len()).filter(|&root| is_other(self.classes[root]));
        let mut stack: Vec<(f64, usize)> = roots.map(|root| (0.0, root)).collect();
        while let Some((at_least, index)) = stack.pop() {
            if at_least >= best {
                continue;
            }
            let node = &self.nodes[index];
            for &other in &node.rows {
                let gap = x.iter().zip(&self.points[other]).map(|(x, other)| x - other);
                best = best.min(self.coordinates.touching(gap, best));
            }
            if node.children > 0 {
                let [a, b] = [node.children, node.children + 1].map(|child| {
                    let sides = x.iter().zip(&self.nodes[child].sides);
                    let gap = sides.map(|(x, (low, high))| (low - x).max(x - high).max(0.0));
                    (self.coordinates.touching(gap, best), child)
                });
                stack.extend(if a.0 < b.0 { [b, a] } else { [a, b] });
            }
            pace::spend((node.rows.len() + 4) * (2 * x.len() + 20)).await;
        }
        best
    }
}

//! The ε at which two neighbourhoods of opposite classes first touch. No network can beat it.

use crate::data::{Class, Dataset};
use crate::math::{Matrix, add_scaled, ascending, bisect, extent, length, thinned};
use crate::model::{Neighbourhoods, Norm};
use crate::pace;

/// Above this many points, the median is taken over an evenly spread sample.
const MEDIAN_SAMPLE: usize = 2000;
const LEAF_SIZE: usize = 12;

/// Coordinates in which the positive class has the unit shape, and the negative class has
/// semi-axes `ratios` along the coordinate axes.
struct Coordinates {
    norm: Norm,
    map: Matrix,
    ratios: Vec<f64>,
    alike: bool,
}

impl Coordinates {
    async fn new(shapes: &Neighbourhoods) -> Self {
        // Perpendicular semi-axes make A⁻¹ the transpose with each row divided by its squared length.
        let mut map = shapes.axes[0].transposed();
        for i in 0..map.size() {
            let size = length(map.row(i));
            map.row_mut(i).iter_mut().for_each(|value| *value = *value / size / size);
        }
        let other = map.times(&shapes.axes[1]);
        let alike = shapes.axes[0] == shapes.axes[1];
        let mut ratios: Vec<f64> = (0..map.size()).map(|i| length(other.row(i))).collect();
        if shapes.norm == Norm::L2 && !alike {
            let eigen = other.times(&other.transposed()).eigen().await;
            map = eigen.vectors.times(&map);
            ratios = eigen.values.iter().map(|value| value.max(0.0).sqrt()).collect();
        }
        Self { norm: shapes.norm, map, ratios, alike }
    }

    /// The ε at which neighbourhoods `gap` apart touch, or some number that is at least `enough`.
    /// It grows with each coordinate of the gap, so it also bounds a whole box of points.
    fn touching(&self, gap: &[f64], enough: f64) -> f64 {
        let pairs = || gap.iter().zip(&self.ratios);
        match self.norm {
            Norm::Max => pairs().fold(0.0, |most, (d, ratio)| (d.abs() / (1.0 + ratio)).max(most)),
            Norm::L2 if self.alike => 0.5 * length(gap),
            // ε² is the largest λ(1−λ)·dᵀ[(1−λ)S₁ + λS₂]⁻¹d, which is concave in λ.
            Norm::L2 => {
                let at = |l: f64| {
                    (l * (1.0 - l) * pairs().map(|(d, r)| d * d / (1.0 - l + l * r * r)).sum::<f64>()).sqrt()
                };
                let at_least = at(0.5);
                if at_least >= enough {
                    at_least
                } else {
                    at(bisect(0.0, 1.0, 30, |l| at(l + 1e-10) > at(l)).0)
                }
            }
        }
    }
}

/// A box round some points. Its halves, unless it is a leaf, are `children` and the node after it.
struct Node {
    rows: Vec<usize>,
    sides: Vec<(f64, f64)>,
    children: usize,
}

/// Finds each point's nearest neighbour of the other class, with one k-d tree per class.
pub struct Ceiling {
    coordinates: Coordinates,
    points: Dataset,
    /// Node 0 is the root for the positive class, and node 1 for the negative.
    nodes: Vec<Node>,
}

impl Ceiling {
    pub async fn new(data: &Dataset, shapes: &Neighbourhoods) -> Self {
        let coordinates = Coordinates::new(shapes).await;
        let size = data.features();
        let mut points = Dataset::empty(data.task(), size);
        for (x, target) in data.iter() {
            let mut offset = x.to_vec();
            add_scaled(&mut offset, -1.0, data.x(0));
            points.push(&coordinates.map.apply(&offset), target);
            pace::spend(size * size + 100).await;
        }
        let node = |rows: Vec<usize>| {
            let sides = (0..size).map(|i| extent(rows.iter().map(|&row| points.x(row)[i]))).collect();
            Node { rows, sides, children: 0 }
        };
        let mut nodes = vec![node(data.members(Class::POSITIVE)), node(data.members(Class::NEGATIVE))];
        let mut next = 0;
        while next < nodes.len() {
            if nodes[next].rows.len() > LEAF_SIZE {
                let rows = std::mem::take(&mut nodes[next].rows);
                let widths: Vec<f64> = nodes[next].sides.iter().map(|(low, high)| high - low).collect();
                let widest = ascending(&widths)[size - 1];
                let order = ascending(&rows.iter().map(|&row| points.x(row)[widest]).collect::<Vec<_>>());
                nodes[next].children = nodes.len();
                for half in order.chunks(order.len().div_ceil(2)) {
                    nodes.push(node(half.iter().map(|&i| rows[i]).collect()));
                }
                pace::spend(rows.len() * (2 * size + 100)).await;
            }
            next += 1;
        }
        Self { coordinates, points, nodes }
    }

    /// Infinite with only one class.
    pub async fn value(&self) -> f64 {
        let mut ceiling = f64::INFINITY;
        let rows = self.points.members(Class::POSITIVE);
        for (done, &row) in rows.iter().enumerate() {
            pace::report(done, rows.len());
            ceiling = self.first_touch(row, ceiling).await;
        }
        ceiling
    }

    /// The median, over the points, of half the distance to the other class.
    pub async fn median(&self) -> f64 {
        let mut touches = Vec::new();
        for row in thinned(self.points.len(), MEDIAN_SAMPLE) {
            touches.push(self.first_touch(row, f64::INFINITY).await);
        }
        let mut order = ascending(&touches);
        // Where most points coincide with an opposite one, only the others have a size to offer.
        if touches[order[order.len() / 2]] == 0.0 && touches[order[order.len() - 1]] > 0.0 {
            order.retain(|&i| touches[i] > 0.0);
        }
        0.5 * (touches[order[(order.len() - 1) / 2]] + touches[order[order.len() / 2]])
    }

    /// The ε at which this point first touches the other class, if that is below `best`.
    async fn first_touch(&self, row: usize, mut best: f64) -> f64 {
        let x = self.points.x(row);
        let mut gap = vec![0.0; x.len()];
        let other_root = 1 - self.points.class(row).0;
        let mut stack = vec![(0.0, other_root)];
        while let Some((at_least, index)) = stack.pop() {
            if at_least >= best {
                continue;
            }
            let node = &self.nodes[index];
            for &other in &node.rows {
                gap.copy_from_slice(x);
                add_scaled(&mut gap, -1.0, self.points.x(other));
                best = best.min(self.coordinates.touching(&gap, best));
            }
            if node.children > 0 {
                let [a, b] = [node.children, node.children + 1].map(|child| {
                    for (i, &(low, high)) in self.nodes[child].sides.iter().enumerate() {
                        gap[i] = (low - x[i]).max(x[i] - high).max(0.0);
                    }
                    (self.coordinates.touching(&gap, 0.0), child)
                });
                stack.extend(if a.0 < b.0 { [b, a] } else { [a, b] });
            }
            pace::spend((node.rows.len() + 4) * (3 * x.len() + 20)).await;
        }
        best
    }
}

//! One k-d tree for each class, which finds a point's nearest neighbours quickly where there are few features.

use super::cloud::Cloud;
use crate::math::{ascending, extent};
use crate::pace;

const LEAF_SIZE: usize = 12;

/// A box round some points. Its halves, unless it is a leaf, are `children` and the node after it.
struct Node {
    rows: Vec<usize>,
    sides: Vec<(f64, f64)>,
    children: usize,
}

pub struct Forest {
    /// It begins with the root of each class.
    nodes: Vec<Node>,
}

impl Forest {
    pub async fn new(Cloud { points, members, coordinates }: &Cloud) -> Self {
        let size = coordinates.map.size();
        let node = |rows: Vec<usize>| {
            let sides = (0..size).map(|i| extent(rows.iter().map(|&row| points[row][i]))).collect();
            Node { rows, sides, children: 0 }
        };
        let mut nodes: Vec<Node> = members.iter().cloned().map(node).collect();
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
        Self { nodes }
    }

    /// The ε at which this point first touches one of the cloud's `other` classes, if that is below `best`.
    pub async fn first_touch(&self, cloud: &Cloud, row: usize, others: &[usize], mut best: f64) -> f64 {
        let x = &cloud.points[row];
        let mut stack: Vec<(f64, usize)> = others.iter().map(|&root| (0.0, root)).collect();
        while let Some((at_least, index)) = stack.pop() {
            if at_least >= best {
                continue;
            }
            let node = &self.nodes[index];
            for &other in &node.rows {
                best = cloud.touching(row, other, best);
            }
            if node.children > 0 {
                let [a, b] = [node.children, node.children + 1].map(|child| {
                    let sides = x.iter().zip(&self.nodes[child].sides);
                    let gap = sides.map(|(x, (low, high))| (low - x).max(x - high).max(0.0));
                    (cloud.coordinates.touching(gap, best), child)
                });
                stack.extend(if a.0 < b.0 { [b, a] } else { [a, b] });
            }
            pace::spend((node.rows.len() + 4) * (2 * x.len() + 20)).await;
        }
        best
    }
}

//! The surface between the classes among three features: a neuron's plane, or a net laid through samples.

use super::camera::{Camera, Place, between};
use super::surface::{Facet, normal};
use crate::data::Class;
use crate::math::{add_scaled, dot, position_of_largest};
use crate::scene::Ink;
use crate::scene::samples::place_by_place;

const TINT: f64 = 0.14;

/// Where `constant + slopes·place` is zero. It has the colour of the side that is seen.
pub fn plane(camera: Camera, constant: f64, slopes: Place) -> Facet {
    let z = |place: Place| constant + dot(&slopes, &place);
    let corner = |bits: usize| camera.at([0, 1, 2].map(|axis| (bits >> axis & 1) as f64));
    let edges =
        (0..8).flat_map(|bits| [1, 2, 4].map(|axis| (bits, bits | axis))).filter(|(from, to)| from != to);
    let crossing = |(from, to): (usize, usize)| {
        let [a, b] = [from, to].map(|bits| z(corner(bits)));
        ((a >= 0.0) != (b >= 0.0)).then(|| between(corner(from), corner(to), a / (a - b)))
    };
    let mut corners: Vec<Place> = edges.filter_map(crossing).collect();
    let middle = camera.to_screen(centre(&corners));
    let angle = |place: &Place| {
        let at = camera.to_screen(*place);
        libm::atan2(at.y - middle.y, at.x - middle.x)
    };
    corners.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
    Facet { corners, paint: Ink::of_side(dot(&slopes, &camera.line_of_sight())).faded(TINT), order: 0.0 }
}

fn centre(places: &[Place]) -> Place {
    let mut sum = [0.0; 3];
    places.iter().for_each(|place| add_scaled(&mut sum, 1.0 / places.len() as f64, place));
    sum
}

/// A corner of the samples' grid, or the cell that begins there.
type Node = [usize; 3];

/// Where the class with the largest of the `scores` changes, found with so many cells each way.
/// `scores` gives a list for each class, with its score at each place.
///
/// This is a surface net: each cell that the boundary runs through gets one corner, in the middle of the
/// crossings on its edges, and the four cells round each such edge give a facet.
pub fn net(camera: Camera, cells: usize, scores: impl Fn(&[Place]) -> Vec<Vec<f64>>) -> Vec<Facet> {
    // The outermost samples are taken twice, so that the net reaches the walls.
    let side = cells + 3;
    let diagonal: Vec<Place> =
        (0..side).map(|step| camera.at([(step.clamp(1, cells + 1) - 1) as f64 / cells as f64; 3])).collect();
    let place = |[x, y, z]: Node| [diagonal[x][0], diagonal[y][1], diagonal[z][2]];
    let index = |[x, y, z]: Node| (z * side + y) * side + x;
    let nodes: Vec<Node> = (0..side.pow(3)).map(|i| [i % side, i / side % side, i / side / side]).collect();
    let by_class = scores(&nodes.iter().map(|&node| place(node)).collect::<Vec<Place>>());
    let all_scores = place_by_place(&by_class);
    let samples: Vec<&[f64]> = all_scores.chunks(by_class.len()).collect();
    let winners: Vec<usize> = samples.iter().map(|scores| position_of_largest(scores)).collect();

    let mut crossings: Vec<Vec<Place>> = vec![vec![]; samples.len()];
    let mut crossed_edges = Vec::new();
    for (from, axis) in nodes.iter().flat_map(|&node| [0, 1, 2].map(|axis| (node, axis))) {
        let mut to = from;
        to[axis] += 1;
        if to[axis] == side || winners[index(from)] == winners[index(to)] {
            continue;
        }
        let lead = |node: Node| {
            samples[index(node)][winners[index(from)]] - samples[index(node)][winners[index(to)]]
        };
        let crossing = between(place(from), place(to), lead(from) / (lead(from) - lead(to)));
        let round: Vec<Node> = cells_round(from, axis, side).collect();
        round.iter().for_each(|&cell| crossings[index(cell)].push(crossing));
        let sides = [from, to].map(|node| Class(winners[index(node)]));
        crossed_edges.extend((round.len() == 4).then_some((round, sides)));
    }
    let facet = |(round, [behind, ahead]): (Vec<Node>, [Class; 2])| {
        let corners: Vec<Place> = round.into_iter().map(|cell| centre(&crossings[index(cell)])).collect();
        let seen = if dot(&normal(&camera, &corners), &camera.towards) >= 0.0 { ahead } else { behind };
        Facet { order: camera.nearness(centre(&corners)), corners, paint: Ink::of_class(seen).faded(TINT) }
    };
    crossed_edges.into_iter().map(facet).collect()
}

/// Anticlockwise, the cells that touch the edge from a node along an axis.
fn cells_round(node: Node, axis: usize, side: usize) -> impl Iterator<Item = Node> {
    [(0, 0), (1, 0), (1, 1), (0, 1)].into_iter().filter_map(move |(first, second)| {
        let mut cell = node;
        cell[(axis + 1) % 3] = node[(axis + 1) % 3].checked_sub(first)?;
        cell[(axis + 2) % 3] = node[(axis + 2) % 3].checked_sub(second)?;
        cell.iter().all(|&step| step + 1 < side).then_some(cell)
    })
}

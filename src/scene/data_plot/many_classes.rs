//! The region where each class has the largest score: tinted with its colour, and strewn with its shape.

use super::{BASE_TINT, DEEPEST_SHADE, DataPlot, EVEN_TINT, Shown};
use crate::data::Class;
use crate::experiment::Overlay;
use crate::geometry::{Point, Rect};
use crate::math::{Softmax, extent, position_of_largest};
use crate::scene::Ink;
use crate::scene::field::Grid;
use crate::scene::samples::place_by_place;
use crate::scene::symbols::Symbol;

/// In pixels: between the shapes in a region, and from them to its edge.
const PATTERN_SPACING: f64 = 34.0;
const PATTERN_CLEARANCE: f64 = 7.0;

impl DataPlot<'_> {
    /// Draws the regions, and returns the boundaries between them.
    pub(super) fn many_classes(&mut self, shown: Shown) -> Vec<Vec<Point>> {
        let (grid, scores) = self.field(shown);
        let all_scores = place_by_place(&scores);
        let by_cell: Vec<&[f64]> = all_scores.chunks(scores.len()).collect();
        let winners: Vec<usize> = by_cell.iter().map(|z| position_of_largest(z)).collect();
        let present = (0..scores.len()).filter(|class| winners.contains(class));

        if shown.is_shaded() {
            let graded = self.shows(Overlay::Probability);
            if graded {
                // It deepens with the lead over the runner-up, so it fades out towards every border.
                let paint = |(z, &winner): (&&[f64], &usize)| {
                    let softmax = Softmax::of(z);
                    let second = extent((0..z.len()).filter(|&i| i != winner).map(|i| z[i])).1;
                    let lead = softmax.probability(z[winner]) - softmax.probability(second);
                    Ink::of_class(Class(winner)).faded(DEEPEST_SHADE * lead)
                };
                self.scene.wash(grid, by_cell.iter().zip(&winners).map(paint));
            }
            for class in present.clone() {
                let region = leads(&scores, class, |other| other != class);
                let tint = Ink::of_class(Class(class)).faded(if graded { BASE_TINT } else { EVEN_TINT });
                self.scene.fill_rings(&grid.rings(&region, 0.0), tint);
                self.strew(Class(class), grid, &region);
            }
        }

        // Each class gives its boundary with the later ones, so that none is drawn twice.
        let boundaries = present.filter(|class| class + 1 < scores.len()).flat_map(|class| {
            let over_earlier = leads(&scores, class, |other| other < class);
            let over_later = |scores: &[Vec<f64>]| leads(scores, class, |other| other > class);
            let rings =
                grid.exact_rings(&over_later(&scores), |places| over_later(&self.scores_at(shown, places)));
            let pieces = |ring: &Vec<Point>| where_positive(ring, |at| grid.between(&over_earlier, at));
            rings.iter().flat_map(pieces).collect::<Vec<_>>()
        });
        boundaries.collect()
    }

    /// Small faint copies of the class's shape, wherever `region` is well above zero.
    fn strew(&mut self, class: Class, grid: Grid, region: &[f64]) {
        let area = self.frame.area;
        let symbol = Symbol::of(class);
        let count = |length: f64| (length / PATTERN_SPACING) as u32 + 1;
        for row in 0..count(area.height()) {
            for column in 0..count(area.width()) {
                let across = f64::from(column) + if row % 2 == 0 { 0.3 } else { 0.8 };
                let at = area.min.moved(across * PATTERN_SPACING, (f64::from(row) + 0.4) * PATTERN_SPACING);
                let surroundings = Rect::around(at, PATTERN_CLEARANCE, PATTERN_CLEARANCE).corners();
                if surroundings
                    .into_iter()
                    .all(|corner| area.contains(corner) && grid.between(region, corner) > 0.0)
                {
                    self.scene.symbol(&symbol, at, 2.6, Ink::of_class(class).faded(0.24));
                }
            }
        }
    }
}

/// The pieces of a path along which `value` is above zero.
fn where_positive(path: &[Point], value: impl Fn(Point) -> f64) -> Vec<Vec<Point>> {
    let mut pieces = vec![Vec::new()];
    let mut previous: Option<(Point, f64)> = None;
    for &corner in path {
        let here = value(corner);
        let last = pieces.len() - 1;
        if let Some((from, before)) = previous.filter(|&(_, before)| (before > 0.0) != (here > 0.0)) {
            pieces[last].push(from.towards(corner, before / (before - here)));
        }
        if here > 0.0 {
            pieces[last].push(corner);
        } else if !pieces[last].is_empty() {
            pieces.push(Vec::new());
        }
        previous = Some((corner, here));
    }
    pieces.retain(|piece| piece.len() > 1);
    pieces
}

/// How far a class is ahead of the best of its rivals, at each place.
fn leads(scores: &[Vec<f64>], class: usize, is_rival: impl Fn(usize) -> bool) -> Vec<f64> {
    let mut leads = vec![1e300; scores[class].len()];
    for other in (0..scores.len()).filter(|&other| is_rival(other)) {
        for ((lead, own), rival) in leads.iter_mut().zip(&scores[class]).zip(&scores[other]) {
            *lead = if own - rival < *lead { own - rival } else { *lead };
        }
    }
    leads
}

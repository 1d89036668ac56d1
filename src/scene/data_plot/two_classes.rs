//! The two sides of a boundary.

use super::{DataPlot, MOST_CAPTIONS, PROBABILITY_SHADES, Shown};
use crate::data::{Target, Task};
use crate::experiment::Overlay;
use crate::geometry::{Linear, Point, keep_side};
use crate::math::sigmoid;
use crate::model::head::{side_of, sign};
use crate::model::{Head, Rule};
use crate::scene::Ink;
use crate::scene::plane::Vertical;
use crate::train::Spec;

const MOST_DISTANCES: usize = 5 * MOST_CAPTIONS;

impl DataPlot<'_> {
    /// Draws the overlays, and returns the boundary, or with a single feature the output's graph.
    pub(super) fn two_classes(&mut self, shown: Shown) -> Vec<Vec<Point>> {
        let spec = &shown.run.setup.spec;
        let levels =
            if shown.is_shaded() { shading_levels(spec, self.shows(Overlay::Probability)) } else { vec![] };
        let boundary = match spec.rule() {
            Some(rule) => vec![self.neuron(shown, rule, &levels)],
            None => {
                let (grid, scores) = self.field(shown);
                let leads: Vec<f64> =
                    scores[0].iter().map(|score| score - shown.snapshot.threshold).collect();
                self.scene.shade(grid, &leads, &levels);
                grid.rings(&leads, 0.0)
            }
        };
        match self.plane.up.clone() {
            // Every model is drawn on the picked one's scale.
            Vertical::Classes { heights } => {
                vec![self.graph(shown, |score| {
                    heights[1] + towards_positive(spec, score) * (heights[0] - heights[1])
                })]
            }
            _ => boundary,
        }
    }

    fn neuron(&mut self, shown: Shown, rule: Rule, levels: &[(f64, f64)]) -> Vec<Point> {
        let threshold = shown.snapshot.threshold;
        let z = self.plane.restrict(&shown.snapshot.weights).minus(threshold);
        for class in Task::Two.classes() {
            let ink = Ink::of_class(class);
            for &(level, opacity) in levels {
                let side = keep_side(&self.frame.world.corners(), z.times(sign(class)).minus(level));
                self.scene.fill(self.frame.all_to_screen(side), ink.faded(opacity));
            }
            if shown.is_shaded() && rule == Rule::Adaline && self.shows(Overlay::Targets) {
                let wanted = shown.run.setup.spec.head.wanted(Target::Class(class), 0);
                self.scene.dashed(
                    &self.line(z.minus(wanted - threshold)),
                    ink.solid(),
                    1.5,
                    Some((4.0, 5.0)),
                );
            }
        }
        let can_measure = self.marks.len() <= MOST_DISTANCES && self.plane.held.len() == 2;
        if shown.is_picked && can_measure && self.shows(Overlay::Distances) {
            for mark in &self.marks {
                let foot = self.frame.to_screen(z.foot(self.frame.to_world(mark.at), 0.0));
                self.scene.path(&[mark.at, foot], Ink::of_class(mark.class).faded(0.7), 1.5);
            }
        }
        self.lines.push(self.line(z));
        self.line(z)
    }

    fn line(&self, z: Linear) -> Vec<Point> {
        self.frame.all_to_screen(z.zero_line(self.frame.world).into_iter().flatten())
    }
}

/// How far the output is from the negative target towards the positive one, from 0 to 1.
fn towards_positive(spec: &Spec, score: f64) -> f64 {
    match spec.head {
        _ if spec.gives_probability() => sigmoid(score),
        Head::Threshold => 0.5 * (sign(side_of(score)) + 1.0),
        _ => 0.5 * (score + 1.0),
    }
}

/// The scores at which the shading deepens, each with its opacity.
fn shading_levels(spec: &Spec, graded: bool) -> Vec<(f64, f64)> {
    if !graded || matches!(spec.rule(), Some(Rule::Perceptron | Rule::Adaline)) {
        return vec![(0.0, 0.1)];
    }
    let through_sigmoid = spec.gives_probability() || spec.neighbourhood().is_some();
    let score = |p: f64| if through_sigmoid { libm::log(p / (1.0 - p)) } else { 2.0 * p - 1.0 };
    [(0.0, 0.08)].into_iter().chain(PROBABILITY_SHADES.map(|(p, opacity)| (score(p), opacity))).collect()
}

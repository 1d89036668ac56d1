//! The two sides of a boundary.

use super::{BASE_TINT, DEEPEST_SHADE, DataPlot, EVEN_TINT, MOST_CAPTIONS, Shown};
use crate::data::Class;
use crate::data::{Target, Task};
use crate::experiment::Overlay;
use crate::geometry::{Linear, Point, keep_side};
use crate::math::sigmoid;
use crate::model::head::{side_of, sign};
use crate::model::{Head, Rule};
use crate::scene::Ink;
use crate::scene::field::Grid;
use crate::scene::labels::Line;
use crate::scene::plane::Vertical;
use crate::train::Spec;

const MOST_DISTANCES: usize = 5 * MOST_CAPTIONS;

impl DataPlot<'_> {
    /// Draws the overlays, and returns the boundary, or with a single feature the output's graph.
    pub(super) fn two_classes(&mut self, shown: Shown) -> Vec<Vec<Point>> {
        let spec = &shown.run.setup.spec;
        let is_graded = shown.is_shaded()
            && self.shows(Overlay::Probability)
            && !matches!(spec.rule(), Some(Rule::Perceptron | Rule::Adaline | Rule::Custom));
        let tint = (shown.is_shaded() && !is_graded).then_some(EVEN_TINT);
        let field = (is_graded || spec.rule().is_none()).then(|| {
            let (grid, scores) = self.field(shown);
            (grid, leads_of(shown, &scores))
        });
        if let Some((grid, leads)) = field.as_ref().filter(|_| is_graded) {
            let paint = |&lead: &f64| {
                let ink = Ink::of_class(side_of(lead));
                ink.faded(BASE_TINT + DEEPEST_SHADE * certainty(spec, lead).abs().min(1.0))
            };
            self.scene.wash(*grid, leads.iter().map(paint));
        }
        let boundary = match (spec.rule(), field) {
            (Some(rule), _) => vec![self.neuron(shown, rule, tint)],
            (None, Some((grid, leads))) => self.network(shown, grid, &leads, tint),
            (None, None) => vec![],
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

    fn network(&mut self, shown: Shown, grid: Grid, leads: &[f64], tint: Option<f64>) -> Vec<Vec<Point>> {
        let positive = grid.exact_rings(leads, |places| leads_of(shown, &self.scores_at(shown, places)));
        if let Some(tint) = tint {
            let negated: Vec<f64> = leads.iter().map(|lead| -lead).collect();
            self.scene.fill_rings(&positive, Ink::POSITIVE.faded(tint));
            // Zero itself is on the positive side.
            self.scene.fill_rings(&grid.rings(&negated, 1e-300), Ink::NEGATIVE.faded(tint));
        }
        positive
    }

    fn neuron(&mut self, shown: Shown, rule: Rule, tint: Option<f64>) -> Vec<Point> {
        let threshold = shown.snapshot.threshold;
        let z = self.plane.restrict(&shown.snapshot.weights).minus(threshold);
        for class in Task::Two.classes() {
            let ink = Ink::of_class(class);
            if let Some(tint) = tint {
                let side = keep_side(&self.frame.world.corners(), z.times(sign(class)));
                self.scene.fill(self.frame.all_to_screen(side), ink.faded(tint));
            }
            if shown.is_shaded() && rule == Rule::Adaline && self.shows(Overlay::Targets) {
                let wanted = shown.run.setup.spec.head.wanted(Target::Class(class), 0);
                let line = self.line(z.minus(wanted - threshold));
                self.scene.dashed(&line, ink.solid(), 1.5, Some((4.0, 5.0)));
                self.lines.push(Line {
                    pieces: vec![line],
                    name: format!("z = {}", self.scene.number(wanted, 0)),
                    ink,
                });
            }
        }
        let can_measure = self.marks.len() <= MOST_DISTANCES && self.plane.held.len() == 2;
        if shown.is_picked && can_measure && self.shows(Overlay::Distances) {
            for mark in &self.marks {
                let foot = self.frame.to_screen(z.foot(self.frame.to_world(mark.at), 0.0));
                self.scene.path(&[mark.at, foot], Ink::of_class(mark.class).faded(0.7), 1.5);
            }
        }
        self.line(z)
    }

    fn line(&self, z: Linear) -> Vec<Point> {
        self.frame.all_to_screen(z.zero_line(self.frame.world).into_iter().flatten())
    }
}

/// How far the score is above the threshold, at each place.
fn leads_of(shown: Shown, scores: &[Vec<f64>]) -> Vec<f64> {
    scores[0].iter().map(|score| score - shown.snapshot.threshold).collect()
}

/// How far the output is from the negative target towards the positive one, from 0 to 1.
fn towards_positive(spec: &Spec, score: f64) -> f64 {
    match spec.head {
        _ if spec.gives_probability() => sigmoid(score),
        Head::Custom { .. } => {
            let [high, low] =
                [Class::POSITIVE, Class::NEGATIVE].map(|class| spec.head.wanted(Target::Class(class), 0));
            (spec.head.output(score) - low) / (high - low)
        }
        Head::Threshold => 0.5 * (sign(side_of(score)) + 1.0),
        _ => 0.5 * (score + 1.0),
    }
}

/// From −1, for certainly negative, to 1.
fn certainty(spec: &Spec, lead: f64) -> f64 {
    let through_sigmoid = spec.gives_probability() || spec.neighbourhood().is_some();
    if through_sigmoid { 2.0 * sigmoid(lead) - 1.0 } else { lead }
}

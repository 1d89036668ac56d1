//! Proves that whole neighbourhoods lie on the right side, or finds places that do not.
//!
//! Intervals settle most margins at once. Each of the others gets a [`Narrowing`].

use super::bounds::{Bounder, MarginNeuron, with_hidden_layer};
use super::search::{Budget, Narrowing, PRECISION};
use crate::data::{Class, Dataset, Image};
use crate::math::ascending;
use crate::model::margin::{margin, margins};
use crate::model::{Neighbourhoods, Network};
use crate::pace;
use schemars::JsonSchema;
use serde::Serialize;

/// So many points with the smallest claims are searched for a counter-example beyond what is proved.
const SUSPECTS: usize = 60;
/// So many undecided pictures are examined one by one.
const MOST_EXAMINED: usize = 12;

/// How much work a proof may take for all points together. Saved certificates depend on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effort {
    /// For comparing checkpoints, and for a network that is still learning.
    Quick,
    Full,
}

/// A place in a point's neighbourhood that the network gets wrong.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct CounterExample {
    pub row: usize,
    pub place: Vec<f64>,
    /// The ε at which the neighbourhood reaches it.
    pub epsilon: f64,
}

/// What is known about the size at which a neighbourhood first reaches the wrong side.
#[derive(Clone, Debug)]
pub struct Bracket {
    /// Every smaller neighbourhood is on its own side. This is never above the refuted size.
    pub proved: f64,
    pub refuted: Option<CounterExample>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Safe,
    Crosses,
    Undecided,
}

impl Bracket {
    pub fn verdict(&self, epsilon: f64) -> Verdict {
        match self.refuted {
            Some(_) => Verdict::Crosses,
            None if self.proved >= epsilon => Verdict::Safe,
            None => Verdict::Undecided,
        }
    }
}

pub struct Prover<'a> {
    network: Network,
    shapes: &'a Neighbourhoods,
    data: &'a Dataset,
    effort: Effort,
    /// Set where only places that are pictures count.
    image: Option<Image>,
}

/// A bounder for each shape, and the margins of each class.
struct Workings<'a> {
    prover: &'a Prover<'a>,
    bounders: Vec<Bounder<'a>>,
    margins: Vec<Vec<MarginNeuron>>,
    budget: Budget,
}

impl<'a> Prover<'a> {
    pub fn new(network: &Network, shapes: &'a Neighbourhoods, data: &'a Dataset, effort: Effort) -> Self {
        Self { network: with_hidden_layer(network), shapes, data, effort, image: data.image }
    }

    /// Lets pixels go beyond empty and full, as they do in the neighbourhoods that training sees.
    pub fn as_in_training(self) -> Self {
        Self { image: None, ..self }
    }

    /// The bracket, up to `limit`, for all points together. Points with small `claims` go first. The search
    /// gives up, with 0 proved, once it cannot beat `to_beat`.
    pub async fn certify(&self, claims: &[f64], limit: f64, to_beat: f64) -> Bracket {
        let mut workings = Workings::new(self);
        let order = ascending(claims);
        let mut all = Bracket { proved: limit, refuted: None };
        for &row in &order {
            let own = workings.bracket(row, all.proved, to_beat).await;
            all = Bracket { proved: all.proved.min(own.proved), refuted: nearer(all.refuted, own.refuted) };
            if all.proved <= to_beat {
                return Bracket { proved: 0.0, ..all };
            }
        }
        for &row in order.iter().take(if to_beat > 0.0 { 0 } else { SUSPECTS }) {
            let upper = all.refuted.as_ref().map_or(limit, |found| found.epsilon);
            if all.proved < upper * (1.0 - 2.0 * PRECISION) {
                all.refuted = nearer(all.refuted, workings.refute(row, all.proved, upper).await);
            }
        }
        all
    }

    /// Whether each point's neighbourhood of size `epsilon` is on its side.
    pub async fn verdicts(&self, epsilon: f64) -> Vec<Verdict> {
        let mut workings = Workings::new(self);
        let mut left = workings.budget;
        let mut verdicts = Vec::with_capacity(self.data.len());
        for row in 0..self.data.len() {
            // Most points need nothing, so one that does may take a few times its share.
            let takers = (self.data.len() - row).div_ceil(8);
            let share = Budget { cells: left.cells / takers, branches: left.branches / takers };
            workings.budget = share;
            let own = workings.bracket(row, epsilon, epsilon).await;
            left.cells -= share.cells - workings.budget.cells;
            left.branches -= share.branches - workings.budget.branches;
            verdicts.push(own.verdict(epsilon));
        }
        // A picture can be examined by itself, and should then get the same verdict as here.
        let looks_again = self.image.is_some() && self.effort == Effort::Full;
        let undecided =
            verdicts.iter_mut().enumerate().filter(|(_, verdict)| **verdict == Verdict::Undecided);
        for (row, verdict) in undecided.take(if looks_again { MOST_EXAMINED } else { 0 }) {
            *verdict = self.examine(row, epsilon).await.verdict(epsilon);
        }
        verdicts
    }

    /// Proves or refutes one point's neighbourhood of size `epsilon`, with all the work that is allowed.
    pub async fn examine(&self, row: usize, epsilon: f64) -> Bracket {
        Workings::new(self).bracket(row, epsilon, epsilon).await
    }
}

impl<'a> Workings<'a> {
    fn new(prover: &'a Prover) -> Self {
        let Prover { network, shapes, data, effort, image } = prover;
        let bounders: Vec<Bounder> =
            shapes.axes.iter().map(|axes| Bounder::new(network, axes, shapes.norm, *image)).collect();
        let outputs = network.architecture.output_layer().neurons;
        let of_class = |class: Class| {
            margins(class, outputs).into_iter().map(|factors| bounders[0].margin(factors)).collect()
        };
        let margins = data.task().classes().map(of_class).collect();
        let branches = if *effort == Effort::Full { 600_000_000 } else { 0 };
        Self { prover, bounders, margins, budget: Budget { cells: 1_000_000_000, branches } }
    }

    /// One point's bracket, over all its margins.
    async fn bracket(&mut self, row: usize, limit: f64, to_beat: f64) -> Bracket {
        let open = self.open_margins(row, limit).await;
        let (x, class) = (self.prover.data.x(row), self.prover.data.class(row));
        if !open.is_empty() && margin(self.prover.network.forward(x).scores(), class) <= 0.0 {
            return Bracket {
                proved: 0.0,
                refuted: Some(CounterExample { row, place: x.to_vec(), epsilon: 0.0 }),
            };
        }
        let mut own = Bracket { proved: limit, refuted: None };
        for index in open {
            let mut search = self.search(row, index, 0.0);
            // For a verdict, a margin that is in doubt leaves the others to be searched at the same size.
            search.narrow(if to_beat < limit { own.proved } else { limit }, to_beat).await;
            own = Bracket {
                proved: own.proved.min(search.proved),
                refuted: nearer(own.refuted, found(&search, row)),
            };
            if own.proved <= to_beat && (to_beat < limit || own.refuted.is_some()) {
                break;
            }
        }
        own
    }

    /// The nearest counter-example that a gradient search finds between two sizes.
    async fn refute(&mut self, row: usize, proved: f64, limit: f64) -> Option<CounterExample> {
        let mut nearest = None;
        for index in self.open_margins(row, limit).await {
            let mut search = self.search(row, index, proved);
            search.refute(nearest.as_ref().map_or(limit, |found: &CounterExample| found.epsilon)).await;
            nearest = nearer(nearest, found(&search, row));
        }
        nearest
    }

    /// Turns to a point, and lists the margins that intervals cannot prove, with the most doubtful first.
    async fn open_margins(&mut self, row: usize, size: f64) -> Vec<usize> {
        let Prover { shapes, data, .. } = self.prover;
        let class = data.class(row);
        let bounder = &mut self.bounders[shapes.shape_of(class)];
        bounder.centre_on(data.x(row));
        bounder.follow_whole(size);
        pace::spend(bounder.cost()).await;
        let lowest: Vec<f64> =
            self.margins[class.0].iter().map(|margin| bounder.lowest_by_intervals(margin)).collect();
        ascending(&lowest).into_iter().filter(|&index| !is_positive(lowest[index])).collect()
    }

    fn search(&mut self, row: usize, index: usize, proved: f64) -> Narrowing<'_, 'a> {
        let class = self.prover.data.class(row);
        Narrowing {
            bounder: &mut self.bounders[self.prover.shapes.shape_of(class)],
            margin: &self.margins[class.0][index],
            budget: &mut self.budget,
            proved,
            wrong: None,
        }
    }
}

/// A bound that has overflowed is not a number, and proves nothing.
fn is_positive(bound: f64) -> bool {
    bound > 0.0
}

fn found(search: &Narrowing, row: usize) -> Option<CounterExample> {
    let v = search.wrong.as_ref()?;
    let bounder = &search.bounder;
    let place = bounder.place(v);
    // Turned semi-axes can reach past the range of a pixel. What is wrong out there refutes nothing.
    let is_moved = |(a, b): (&f64, f64)| (a - b).abs() > 1e-9;
    let is_picture = !place.iter().zip(bounder.axes.place(bounder.x(), v)).any(is_moved);
    is_picture.then(|| CounterExample { row, place, epsilon: bounder.norm.of(v) })
}

fn nearer(a: Option<CounterExample>, b: Option<CounterExample>) -> Option<CounterExample> {
    a.into_iter().chain(b).min_by(|a, b| a.epsilon.total_cmp(&b.epsilon))
}

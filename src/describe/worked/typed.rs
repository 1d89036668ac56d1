//! The arithmetic of typed formulas, of momentum, and of a step down a function.

use super::line::Printed;
use super::{Block, Line, leading_to, text};
use crate::describe::{Describer, Table};
use crate::formula::Formula;
use crate::model::{Custom, Step, Term};
use crate::train::{Run, Snapshot};
use crate::words::say;

impl Describer<'_> {
    /// "name = the formula with its numbers = result"
    fn worked_formula(&self, name: &str, formula: &Formula, letters: &[(char, f64)], result: f64) -> Line {
        let value = |letter: char| letters.iter().find(|own| own.0 == letter).map_or(0.0, |own| own.1);
        let calculated = |printed: Printed| formula.stabilised().value(&|letter| printed(value(letter)));
        let line = self.working(result, 0.0, &calculated);
        let is_own = |number: f64| letters.iter().any(|own| own.1 == number);
        let number =
            |number: f64| if is_own(number) { line.number(number) } else { self.words.shortest(number) };
        let filled_in = self.formula_text(&formula.filled_in(&value), &number);
        text(format!("{name} = {filled_in} = {}", line.result))
    }

    /// From z to dL/dz.
    pub(super) fn typed_lines(
        &self,
        typed: &Custom,
        Term { z, target, output, error, contribution, .. }: Term,
    ) -> Vec<Line> {
        let letters = [('t', target), ('z', z), ('o', output)];
        let activated = match typed.has_activation() {
            true => self.worked_formula("o", &typed.activation, &letters, output),
            false => text(format!("o = z = {}", self.written(z))),
        };
        vec![
            activated,
            self.worked_formula("L", &typed.loss, &letters, contribution),
            self.worked_formula("dL/dz", &typed.slope(), &letters, 0.0 - error),
        ]
    }

    pub(super) fn typed_output_line(&self, typed: &Custom, z: f64) -> Line {
        self.worked_formula("o", &typed.activation, &[('z', z)], typed.term(z, 0.0).output)
    }

    /// For weight number `i`: v ← β·v + g, where g is the step's sum with its sign turned, and then w ← w − η·v.
    pub(super) fn momentum_lines(
        &self,
        name: &str,
        run: &Run,
        shown: &Snapshot,
        step: &Step,
        i: usize,
    ) -> Vec<Line> {
        let Some(share) = run.setup.spec.momentum() else { return vec![] };
        let velocity = step.velocity[i];
        let kept =
            self.worked_sum(&[vec![share, shown.velocity[i]], vec![0.0 - step.sums[i]]], velocity, &|_| None);
        let v = name.strip_prefix('w').map_or(format!("v({name})"), |index| format!("v{index}"));
        vec![
            leading_to(format!("{v} ← "), kept.terms, kept.result),
            self.step_against(name, step.weights[i], shown.learning_rate, velocity, step.next[i]),
        ]
    }

    /// "name ← old − η·slope = next"
    pub(super) fn step_against(&self, name: &str, old: f64, rate: f64, slope: f64, next: f64) -> Line {
        let line = self.working(next, old.abs().max((rate * slope).abs()), &|n| n(old) - n(rate) * n(slope));
        leading_to(
            format!("{name} ← "),
            text(format!("{} − {}", line.number(old), line.product(&[rate, slope]))),
            line.result,
        )
    }

    fn slope_names(&self) -> Vec<String> {
        let letters = self.terrain().map_or(&[][..], |terrain| terrain.letters());
        letters
            .iter()
            .map(|letter| if letters.len() > 1 { format!("∂f/∂{letter}") } else { "f′(x)".into() })
            .collect()
    }

    pub(super) fn descent_step(&self, run: &Run, shown: &Snapshot) -> Option<Vec<Block>> {
        let terrain = self.terrain()?;
        let step = run.setup.step_from(shown)?;
        let place: Vec<(char, f64)> =
            terrain.letters().iter().copied().zip(shown.weights.iter().copied()).collect();
        let slopes =
            self.slope_names().into_iter().zip(&place).zip(&step.sums).map(|((name, &(letter, _)), sum)| {
                self.worked_formula(&name, &terrain.formula.derivative(letter), &place, 0.0 - sum)
            });
        let height = self.worked_formula("f", &terrain.formula, &place, shown.loss);
        let update = |(i, &(letter, old)): (usize, &(char, f64))| match run.setup.spec.momentum() {
            Some(_) => self.momentum_lines(&letter.to_string(), run, shown, &step, i),
            None => vec![self.step_against(
                &letter.to_string(),
                old,
                shown.learning_rate,
                0.0 - step.sums[i],
                step.next[i],
            )],
        };
        let about = if run.setup.spec.momentum().is_some() { "descent.momentum" } else { "descent.update" };
        let mut blocks = vec![
            Block::lines(self.say("descent.slopes"), [height].into_iter().chain(slopes)),
            Block::lines(self.say(about), place.iter().enumerate().flat_map(update)),
        ];
        blocks.extend(self.say_if(run.setup.spec.searches_rate(), "descent.searched").map(Block::note));
        Some(blocks)
    }

    /// The steps down a function that the curve holds, up to the shown one.
    pub fn steps_table(&self) -> Option<Table> {
        let (terrain, (run, shown)) = (self.terrain()?, self.shown()?);
        let letters = terrain.letters().iter().map(char::to_string);
        let head =
            [self.say("iteration")].into_iter().chain(letters).chain(["f".into()]).chain(self.slope_names());
        let earlier = run.log.curve.iter().take_while(|own| own.iteration < shown.iteration);
        let steps = earlier
            .map(|own| (own.iteration, &own.output_neurons))
            .chain([(shown.iteration, &shown.weights)]);
        let row = |(iteration, place): (usize, &Vec<f64>)| {
            let (height, slopes) = terrain.at(place);
            let values = [place.clone(), vec![height], slopes].concat();
            [self.words.count(iteration)]
                .into_iter()
                .chain(values.into_iter().map(|value| self.written(value)))
                .collect()
        };
        let note = (shown.iteration > 32).then(|| say!(self.words, "descent.thinned", count = 32_usize));
        Some(Table { note, ..Table::new(head.collect(), steps.map(row)) })
    }
}

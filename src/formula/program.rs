//! Formulas as a list of steps, for training. What they have in common is worked out once, and each step is taken
//! for several points at a time.

use super::Formula::{self, Call, If, Letter, Minus, Number, Pair};
use super::{Comparison, Function, Operator};
use std::cell::RefCell;

pub const BATCH: usize = 8;
type Column = [f64; BATCH];

/// Its numbers are those of earlier steps.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Step {
    Input(char),
    /// As bits, so that every number equals itself.
    Constant(u64),
    Minus(usize),
    Pair(Operator, usize, usize),
    Call(Function, usize),
    If(Comparison, [usize; 4]),
}

#[derive(Debug)]
pub struct Program<const INPUTS: usize, const RESULTS: usize> {
    /// Those that do any work, each with its number.
    steps: Vec<(usize, Step)>,
    results: [usize; RESULTS],
    /// One for each step.
    columns: RefCell<Vec<Column>>,
}

impl<const INPUTS: usize, const RESULTS: usize> Program<INPUTS, RESULTS> {
    /// The letter `named.0` stands for the formula `named.1`.
    pub fn new(
        inputs: [char; INPUTS],
        named: Option<(char, &Formula)>,
        results: [&Formula; RESULTS],
    ) -> Self {
        let mut steps: Vec<Step> = inputs.map(Step::Input).into();
        let named = named.map(|(letter, formula)| (letter, add(&mut steps, formula, None)));
        let results = results.map(|formula| add(&mut steps, formula, named));
        let column = |step: &Step| {
            if let Step::Constant(bits) = step { [f64::from_bits(*bits); BATCH] } else { [0.0; BATCH] }
        };
        let columns = RefCell::new(steps.iter().map(column).collect());
        let works = |(_, step): &(usize, Step)| !matches!(step, Step::Input(_) | Step::Constant(_));
        Self { steps: steps.into_iter().enumerate().filter(works).collect(), results, columns }
    }

    /// Roughly in multiplications, for one point.
    pub fn cost(&self) -> usize {
        5 * self.steps.len()
    }

    /// For the first `count` points.
    #[inline(always)]
    pub fn run(&self, inputs: [Column; INPUTS], count: usize) -> [Column; RESULTS] {
        let mut columns = self.columns.borrow_mut();
        for (column, input) in columns.iter_mut().zip(inputs) {
            *column = input;
        }
        for &(number, step) in &self.steps {
            let (earlier, rest) = columns.split_at_mut(number);
            let own = &mut rest[0];
            // Naming the common ones lets the compiler take all their points at once.
            match step {
                Step::Pair(Operator::Add, a, b) => *own = pairs(Operator::Add, earlier[a], earlier[b]),
                Step::Pair(Operator::Subtract, a, b) => {
                    *own = pairs(Operator::Subtract, earlier[a], earlier[b])
                }
                Step::Pair(Operator::Multiply, a, b) => {
                    *own = pairs(Operator::Multiply, earlier[a], earlier[b])
                }
                Step::Pair(Operator::Divide, a, b) => *own = pairs(Operator::Divide, earlier[a], earlier[b]),
                Step::Minus(a) => *own = earlier[a].map(|value| -value),
                Step::Call(Function::Sigmoid, a) if count > 1 => *own = calls(Function::Sigmoid, earlier[a]),
                Step::Pair(operator, a, b) => {
                    (0..count).for_each(|i| own[i] = operator.of(earlier[a][i], earlier[b][i]))
                }
                Step::Call(function, a) => (0..count).for_each(|i| own[i] = function.of(earlier[a][i])),
                Step::If(comparison, parts) => {
                    (0..count).for_each(|i| own[i] = comparison.choose(parts.map(|part| earlier[part][i])))
                }
                Step::Input(_) | Step::Constant(_) => {}
            }
        }
        self.results.map(|result| columns[result])
    }

    pub fn at(&self, inputs: [f64; INPUTS]) -> [f64; RESULTS] {
        self.run(inputs.map(|input| [input; BATCH]), 1).map(|column| column[0])
    }
}

#[inline(always)]
fn pairs(operator: Operator, mut a: Column, b: Column) -> Column {
    for i in 0..BATCH {
        a[i] = operator.of(a[i], b[i]);
    }
    a
}

#[inline(always)]
fn calls(function: Function, mut column: Column) -> Column {
    for value in &mut column {
        *value = function.of(*value);
    }
    column
}

/// Returns the number of the step that gives the formula.
fn add(steps: &mut Vec<Step>, formula: &Formula, named: Option<(char, usize)>) -> usize {
    let mut part = |part: &Formula| add(steps, part, named);
    let step = match (formula, named) {
        (&Letter(letter), Some((name, number))) if letter == name => return number,
        (Number(_) | Letter('e' | 'π'), _) => Step::Constant(formula.value(&|_| 0.0).to_bits()),
        (&Letter(letter), _) => Step::Input(letter),
        (Minus(inner), _) => Step::Minus(part(inner)),
        (Pair(Operator::Power, base, power), _) if **power == Number(2.0) => {
            let base = part(base);
            Step::Pair(Operator::Multiply, base, base)
        }
        (Pair(operator, a, b), _) => Step::Pair(*operator, part(a), part(b)),
        (Call(function, argument), _) => Step::Call(*function, part(argument)),
        (If(comparison, parts), _) => Step::If(*comparison, parts.each_ref().map(part)),
    };
    steps.iter().position(|known| *known == step).unwrap_or_else(|| {
        steps.push(step);
        steps.len() - 1
    })
}

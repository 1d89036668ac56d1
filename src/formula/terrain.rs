//! A typed function to descend on.

use super::{Formula, Misreading, Program, read};

/// f(x) or f(x, y).
#[derive(Debug)]
pub struct Terrain {
    pub formula: Formula,
    /// From x and y to f, ∂f/∂x and ∂f/∂y.
    program: Program<2, 3>,
}

impl Terrain {
    pub const LETTERS: &str = "xy";

    pub fn read(stored: &str) -> Result<Self, Misreading> {
        let formula = read(stored, Self::LETTERS, false)?;
        let stable = formula.stabilised();
        let program =
            Program::new(['x', 'y'], None, [&stable, &stable.derivative('x'), &stable.derivative('y')]);
        Ok(Self { formula, program })
    }

    pub fn letters(&self) -> &'static [char] {
        if self.formula.has('y') { &['x', 'y'] } else { &['x'] }
    }

    /// f at a place, and its slope along each letter.
    pub fn at(&self, place: &[f64]) -> (f64, Vec<f64>) {
        let [height, slopes @ ..] = self.program.at([place[0], place.get(1).copied().unwrap_or(0.0)]);
        (height, slopes[..place.len()].to_vec())
    }

    pub fn cost(&self) -> usize {
        self.program.cost()
    }
}

impl PartialEq for Terrain {
    fn eq(&self, other: &Self) -> bool {
        self.formula == other.formula
    }
}

//! A row of totals that no word gives away.

use super::DecimalMark;
use super::grid::{CELL_COST, Row};
use crate::pace;

/// The sum of fewer numbers is often the next by chance.
const FEWEST_ROWS: usize = 4;
/// Totals may be rounded, or be sums of numbers that were.
const SUM_ROUNDING: f64 = 0.001;
const MEAN_ROUNDING: f64 = 0.02;

/// Whether most of the row's numbers are the sums or the means of the `others` in their columns.
pub async fn sums_up(row: Row<'_>, others: &[Row<'_>], numeric: &[u16]) -> bool {
    let mut columns: Vec<Total> = Vec::new();
    for &place in numeric {
        columns.extend(row.cell(place).number().map(|_| Total { row, others, place }));
    }
    let mut sums = 0;
    for column in &columns {
        sums += usize::from(column.is_sum().await);
    }
    let is_enough = |agreeing: usize| 3 * agreeing >= 2 * columns.len();
    // The means take a whole pass each, and a few sums among many columns are chance.
    if others.len() < FEWEST_ROWS || sums == 0 || 5 * sums < columns.len() {
        return false;
    }
    let mut means = 0;
    for column in &columns {
        means += usize::from(column.is_mean().await);
    }
    is_enough(sums + means)
}

struct Total<'a> {
    row: Row<'a>,
    others: &'a [Row<'a>],
    place: u16,
}

impl Total<'_> {
    async fn is_sum(&self) -> bool {
        for mark in [DecimalMark::Point, DecimalMark::Comma] {
            let total = self.value(self.row, mark).unwrap_or(0.0);
            // A sum stands out from its terms, which rules out most rows at once.
            let terms = self.terms(mark, total.abs()).await;
            if terms.is_some_and(|(sum, _)| (sum - total).abs() <= SUM_ROUNDING * total.abs()) {
                return true;
            }
        }
        false
    }

    async fn is_mean(&self) -> bool {
        for mark in [DecimalMark::Point, DecimalMark::Comma] {
            let shown = self.value(self.row, mark).unwrap_or(0.0);
            let terms = self.terms(mark, f64::INFINITY).await;
            if terms.is_some_and(|(sum, count)| (sum / count - shown).abs() <= MEAN_ROUNDING * shown.abs()) {
                return true;
            }
        }
        false
    }

    /// The others' sum and count. `None` if one of them is as large as `limit`.
    async fn terms(&self, mark: DecimalMark, limit: f64) -> Option<(f64, f64)> {
        let (mut sum, mut count) = (0.0, 0.0);
        for value in self.others.iter().filter_map(|&other| self.value(other, mark)) {
            if value.abs() >= limit {
                return None;
            }
            sum += value;
            count += 1.0;
            pace::spend(CELL_COST).await;
        }
        Some((sum, count))
    }

    fn value(&self, row: Row, mark: DecimalMark) -> Option<f64> {
        row.cell(self.place).number()?.value(Some(mark))
    }
}

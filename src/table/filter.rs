//! Keeps the rows that the user's filters ask for.

use super::Problem;
use super::cell::Cell;
use super::choices::{Filter, Relation};
use super::column::Column;
use super::feature::{Feature, NumberStyle};
use super::grid::{CELL_COST, Row};
use crate::pace;

/// A row whose number is missing or cannot be read is neither above nor below any bound.
pub async fn passing<'a>(
    rows: &[Row<'a>],
    filter: &Filter,
    column: &Column,
    style: &NumberStyle,
) -> Result<Vec<Row<'a>>, Problem> {
    let wanted = Cell::typed(&filter.value);
    let label = wanted.label();
    let bound = wanted.number().map(|number| number.smallest());
    if bound.is_none() && matches!(filter.relation, Relation::AtLeast | Relation::AtMost) {
        return Err(Problem::BadRequest { detail: format!("{} is not a number", wanted.excerpt()) });
    }
    let feature = Feature::new(column, None, style);
    let mut kept = Vec::new();
    for &row in rows {
        let number = || feature.value(row).ok().filter(|_| !column.is_missing(row)).zip(bound);
        let is_equal =
            || column.read(row).0.label() == label || number().is_some_and(|(value, bound)| value == bound);
        let passes = match filter.relation {
            Relation::Is => is_equal(),
            Relation::IsNot => !is_equal(),
            Relation::AtLeast => number().is_some_and(|(value, bound)| value >= bound),
            Relation::AtMost => number().is_some_and(|(value, bound)| value <= bound),
        };
        kept.extend(passes.then_some(row));
        pace::spend(2 * CELL_COST).await;
    }
    Ok(kept)
}

//! Which row of an imported file each point came from. An experiment keeps them as runs from a first row to a last.

pub type Run = [usize; 2];

pub fn numbers(runs: &[Run]) -> impl Iterator<Item = usize> {
    runs.iter().flat_map(|&[first, last]| first..=last)
}

/// Points that were written out as a table, and read again from its rows `reread`, still come from their `first` file.
pub fn through(first: &[Run], reread: &[Run]) -> Vec<Run> {
    let first: Vec<usize> = numbers(first).take(reread.last().map_or(0, |&[_, last]| last)).collect();
    // The written table has its header in row 1, so its first point is in row 2.
    let rows: Vec<usize> =
        numbers(reread).filter_map(|row| first.get(row.checked_sub(2)?).copied()).collect();
    rows.chunk_by(|row, next| row + 1 == *next).map(|run| [run[0], run[run.len() - 1]]).collect()
}

/// For each of the points that are `left`, its place among those that were `imported`.
pub fn places(left: &[Run], imported: &[Run]) -> Vec<Option<usize>> {
    let imported: Vec<usize> = numbers(imported).collect();
    numbers(left).take(imported.len()).map(|row| imported.binary_search(&row).ok()).collect()
}

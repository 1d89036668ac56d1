//! Numbers per point, stored so that the kernel can take sixteen points at a time.

use crate::math::lanes::{LANES, Lanes, copy, flat};

/// Up to sixteen points.
#[derive(Clone, Copy)]
pub enum Rows<'a> {
    /// The sixteen that start at this multiple of sixteen.
    From(usize),
    Picked(&'a [u32]),
}

#[derive(Clone)]
pub struct TileStore {
    rows: usize,
    columns: usize,
    tiles: Vec<Lanes>,
}

impl TileStore {
    pub fn new(rows: usize, columns: usize) -> Self {
        Self { rows, columns, tiles: vec![Lanes::ZERO; (rows.div_ceil(LANES) + 1) * columns] }
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.tiles.as_slice())
    }

    #[inline(always)]
    pub fn cell(&mut self, row: usize, column: usize) -> &mut f32 {
        &mut self.tiles[row / LANES * self.columns + column].values_mut()[row % LANES]
    }

    /// Copies some rows into `columns`. Lanes without a row get zeros.
    pub fn read(&self, rows: Rows, columns: &mut [Lanes]) {
        match rows {
            Rows::From(first) => copy(columns, &self.tiles[first / LANES * self.columns..]),
            Rows::Picked(picked) => {
                // The spare tile at the end holds the zeros.
                let mut starts = [(self.tiles.len() - self.columns) * LANES; LANES];
                for (start, &row) in starts.iter_mut().zip(picked) {
                    *start = row as usize / LANES * self.columns * LANES + row as usize % LANES;
                }
                for (column, lanes) in columns.iter_mut().enumerate() {
                    *lanes = Lanes::gather(&flat(&self.tiles)[column * LANES..], &starts);
                }
            }
        }
    }

    pub fn write(&mut self, rows: Rows, columns: &[Lanes]) {
        match rows {
            Rows::From(first) => copy(&mut self.tiles[first / LANES * self.columns..], columns),
            Rows::Picked(picked) => {
                for (lane, &row) in picked.iter().enumerate() {
                    for (column, values) in columns.iter().enumerate() {
                        *self.cell(row as usize, column) = values.values()[lane];
                    }
                }
            }
        }
    }
}

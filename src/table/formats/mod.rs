//! One reader for each kind of file.

pub mod archive;
pub mod delimited;
pub mod excel;
pub mod ods;
mod xls_records;

use super::grid::Grid;
use super::{LIMITS, Problem};

#[derive(Default)]
pub struct Sheet {
    /// Empty for delimited text.
    pub name: String,
    pub is_hidden: bool,
    pub grid: Grid,
}

/// The sheets read so far, which together must fit in the limit on unpacked size.
#[derive(Default)]
struct Sheets {
    finished: Vec<Sheet>,
    bytes: usize,
}

impl Sheets {
    fn check_room_for(&self, sheet: &Sheet) -> Result<(), Problem> {
        let fits = self.bytes + sheet.grid.bytes() <= LIMITS.unpacked_bytes;
        if fits { Ok(()) } else { Err(Problem::UNPACKED_TOO_LARGE) }
    }

    fn push(&mut self, sheet: Sheet) {
        self.bytes += sheet.grid.bytes();
        self.finished.push(sheet);
    }
}

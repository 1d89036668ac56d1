//! Measures a zipped workbook before any XML is parsed.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use crate::pace;
use crate::table::grid::MAX_FILLED_ROWS;
use crate::table::{LIMITS, Problem};

pub type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub async fn open_within_limits(bytes: &[u8]) -> Result<Archive<'_>, Problem> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(Problem::damaged)?;
    let mut declared = 0_u64;
    for index in 0..zip.len() {
        declared = declared.saturating_add(zip.by_index_raw(index).map_err(Problem::damaged)?.size());
        pace::spend(1000).await;
    }
    if declared > LIMITS.unpacked_bytes as u64 {
        return Err(Problem::UNPACKED_TOO_LARGE);
    }

    if is_encrypted_ods(&mut zip) {
        return Err(Problem::PasswordProtected);
    }

    let mut buffer = vec![0; 1 << 16];
    let mut unpacked = 0;
    for index in 0..zip.len() {
        let mut entry = zip.by_index(index).map_err(Problem::damaged)?;
        let mut rows = RowCounter::default();
        loop {
            let length = entry.read(&mut buffer).map_err(Problem::damaged)?;
            pace::spend(buffer.len() * 3).await;
            if length == 0 {
                break;
            }
            unpacked += length;
            if unpacked as u64 > declared {
                return Err(Problem::damaged("it is larger than it declares"));
            }
            rows.feed(&buffer[..length]);
            if rows.filled > MAX_FILLED_ROWS {
                return Err(Problem::TOO_MANY_ROWS);
            }
            pace::report(unpacked, declared as usize);
        }
    }
    Ok(zip)
}

fn is_encrypted_ods(zip: &mut Archive) -> bool {
    const LONGEST_MANIFEST: u64 = 1 << 20;
    let mut manifest = String::new();
    let entry = zip.by_name("META-INF/manifest.xml");
    entry.is_ok_and(|entry| entry.take(LONGEST_MANIFEST).read_to_string(&mut manifest).is_ok())
        && manifest.contains("encryption-data")
}

/// Counts the xlsx rows that hold a value, many times faster than parsing them would. A sheet's
/// declared dimensions will not do, as they include cells that are merely formatted.
#[derive(Default)]
struct RowCounter {
    latest_bytes: u64,
    row_has_value: bool,
    filled: usize,
}

impl RowCounter {
    fn feed(&mut self, xml: &[u8]) {
        for &byte in xml {
            self.latest_bytes = self.latest_bytes << 8 | u64::from(byte);
            if byte != b'>' {
                continue;
            }
            match self.latest_bytes.to_be_bytes() {
                [.., before, b'<', b'/', b'v' | b't', _] if before != b'>' => self.row_has_value = true,
                [.., b'<', b'/', b'r', b'o', b'w', _] => {
                    self.filled += usize::from(std::mem::take(&mut self.row_has_value));
                }
                _ => {}
            }
        }
    }
}

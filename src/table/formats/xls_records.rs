//! Catches the damage to an xls file that would make calamine panic, which wasm cannot recover from.

use std::collections::HashSet;
use std::io::{Cursor, Read};

use crate::table::Problem;

const FILE_PASSWORD: usize = 0x2F;
const SHEET_POSITION: usize = 0x85;
const MERGED_CELLS: usize = 0xE5;

pub fn check(bytes: &[u8]) -> Result<(), Problem> {
    let mut container = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(Problem::damaged)?;
    // An encrypted xlsx comes in the same container as an xls.
    if container.exists("EncryptedPackage") {
        return Err(Problem::PasswordProtected);
    }
    let name = if container.exists("Workbook") { "Workbook" } else { "Book" };
    let source = container.open_stream(name).map_err(|_| Problem::UnknownFormat)?;
    let mut stream = Vec::new();
    source.take(bytes.len() as u64).read_to_end(&mut stream).map_err(Problem::damaged)?;

    let mut starts = vec![0];
    let mut sheets_seen = HashSet::new();
    while let Some(start) = starts.pop() {
        for (kind, data) in records(stream.get(start..).unwrap_or_default()) {
            match kind {
                FILE_PASSWORD if start == 0 => return Err(Problem::PasswordProtected),
                SHEET_POSITION if start == 0 => {
                    starts.extend(data.get(..4).map(integer).filter(|&at| at > 0 && sheets_seen.insert(at)));
                }
                MERGED_CELLS if data.get(..2).is_none_or(|count| data.len() < 2 + 8 * integer(count)) => {
                    return Err(Problem::damaged("a list of merged cells is cut short"));
                }
                _ => {}
            }
        }
    }
    Ok(())
}

/// The kind and data of each record in one sheet, or in the workbook's own part.
fn records(mut stream: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    const BEGIN: usize = 0x809;
    const END: usize = 0x0A;
    // A chart is a part within its sheet's part.
    let mut depth = 0;
    std::iter::from_fn(move || {
        let (head, rest) = stream.split_at_checked(4)?;
        let (data, rest) = rest.split_at_checked(integer(&head[2..]))?;
        let kind = integer(&head[..2]);
        stream = rest;
        depth += i32::from(kind == BEGIN) - i32::from(kind == END);
        (kind != END || depth > 0).then_some((kind, data))
    })
}

fn integer(little_endian: &[u8]) -> usize {
    little_endian.iter().rev().fold(0, |value, &byte| value << 8 | usize::from(byte))
}

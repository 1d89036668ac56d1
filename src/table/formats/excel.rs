//! Reads xlsx and xls.

use std::io::Cursor;

use calamine::{
    Data, DataRef, ExcelDateTime, Reader, SheetType, SheetVisible, Xls, XlsError, XlsOptions, Xlsx,
};

use super::{Sheet, Sheets, xls_records};
use crate::pace;
use crate::table::Problem;
use crate::table::grid::{CELL_COST, Grid};

pub const BINARY_WORKBOOK: &str = "xl/workbook.bin";
/// calamine stores every cell of an xls sheet's bounding box. No file within the size limit fills more.
const MAX_XLS_CELLS: usize = 5_000_000;

pub async fn read_xlsx(bytes: &[u8]) -> Result<Vec<Sheet>, Problem> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(Problem::damaged)?;
    let blank_sheets = worksheets(workbook.sheets_metadata());
    let count = blank_sheets.len();
    if count == 0 {
        return Err(Problem::UnknownFormat);
    }
    let mut sheets = Sheets::default();
    for (index, mut sheet) in blank_sheets.into_iter().enumerate() {
        let mut cells = workbook.worksheet_cells_reader(&sheet.name).map_err(Problem::damaged)?;
        let last_row = cells.dimensions().end.0.max(1);
        let read_cells = async {
            while let Some(cell) = cells.next_cell().map_err(Problem::damaged)? {
                let (row, column) = cell.get_position();
                if *cell.get_value() != DataRef::Empty {
                    push(&mut sheet.grid, row, column as usize, &cell.get_value().clone().into())?;
                    sheets.check_room_for(&sheet)?;
                }
                pace::report(row.min(last_row) as usize, last_row as usize);
                pace::spend(2 * CELL_COST).await;
            }
            Ok(())
        };
        pace::part(index, count, read_cells).await?;
        sheets.push(sheet);
    }
    Ok(sheets.finished)
}

pub async fn read_xls(bytes: &[u8]) -> Result<Vec<Sheet>, Problem> {
    xls_records::check(bytes)?;
    let mut options = XlsOptions::default();
    options.max_cells = MAX_XLS_CELLS;
    let mut workbook = Xls::new_with_options(Cursor::new(bytes), options).map_err(|error| match error {
        XlsError::CellLimitExceeded { .. } => Problem::UNPACKED_TOO_LARGE,
        other => Problem::damaged(other),
    })?;
    let mut sheets = Sheets::default();
    for mut sheet in worksheets(workbook.sheets_metadata()) {
        let range = workbook.worksheet_range(&sheet.name).map_err(Problem::damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            push(&mut sheet.grid, top + row as u32, left as usize + column, value)?;
            sheets.check_room_for(&sheet)?;
            pace::spend(CELL_COST).await;
        }
        sheets.push(sheet);
    }
    Ok(sheets.finished)
}

fn worksheets(all: &[calamine::Sheet]) -> Vec<Sheet> {
    all.iter()
        .filter(|sheet| sheet.typ == SheetType::WorkSheet)
        .map(|sheet| Sheet {
            name: sheet.name.clone(),
            is_hidden: sheet.visible != SheetVisible::Visible,
            grid: Grid::default(),
        })
        .collect()
}

fn push(grid: &mut Grid, row_index: u32, column: usize, value: &Data) -> Result<(), Problem> {
    let row = row_index.saturating_add(1);
    match value {
        Data::Float(number) => grid.push_number(row, column, *number),
        Data::Int(number) => grid.push_number(row, column, *number as f64),
        Data::String(text) => grid.push_text(row, column, text),
        Data::Bool(truth) => grid.push_text(row, column, if *truth { "TRUE" } else { "FALSE" }),
        Data::DateTime(moment) => grid.push_text(row, column, &date_text(moment)),
        other => grid.push_text(row, column, &other.to_string()),
    }
}

/// Dates become text, so that a number which Excel has mistaken for a date is noticed.
fn date_text(moment: &ExcelDateTime) -> String {
    const DAYS_UNTIL_YEAR_10000: f64 = 2_958_466.0;
    let days = moment.as_f64();
    if !(0.0..DAYS_UNTIL_YEAR_10000).contains(&days) {
        return "#NUM!".into();
    }
    if moment.is_duration() || days < 1.0 {
        let seconds = (days * 86_400.0).round() as u64;
        return format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }
    match moment.to_ymd_hms_milli() {
        (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
        (year, month, day, hour, minute, second, _) => {
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
        }
    }
}

//! Reads ods. calamine's reader cannot pause, and expands repeated cells into gigabytes.

use std::io::BufReader;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::archive::Archive;
use super::{Sheet, Sheets};
use crate::pace;
use crate::table::grid::CELL_COST;
use crate::table::{LIMITS, Problem};

pub const CONTENT: &str = "content.xml";

pub async fn read(zip: &mut Archive<'_>) -> Result<Vec<Sheet>, Problem> {
    let content = zip.by_name(CONTENT).map_err(Problem::damaged)?;
    let size = content.size() as usize;
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(content));
    xml.config_mut().expand_empty_elements = true;
    let mut parser = Parser::default();
    let mut buffer = Vec::new();
    let mut skipped = Vec::new();
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer).map_err(Problem::damaged)? {
            Event::Start(tag) if floats_above_cells(tag.name().as_ref()) => {
                xml.read_to_end_into(tag.name(), &mut skipped).map_err(Problem::damaged)?;
            }
            Event::Start(tag) => parser.start(&tag)?,
            Event::Text(text) => parser.cell.shown.push_str(&text.xml10_content()),
            Event::GeneralRef(name) => {
                parser.cell.shown.push_str(&unescape(&format!("&{};", &*name)).map_err(Problem::damaged)?);
            }
            Event::End(tag) => match tag.name().as_ref() {
                "table:table-cell" | "table:covered-table-cell" => parser.end_cell()?,
                "table:table-row" => parser.end_row().await?,
                "table:table" => parser.sheets.push(std::mem::take(&mut parser.sheet)),
                _ => {}
            },
            Event::Eof => return Ok(parser.sheets.finished),
            _ => {}
        }
        pace::report(xml.buffer_position() as usize, size);
        pace::spend(CELL_COST).await;
    }
}

/// Comments, callouts and pictures are anchored in a cell, but their text is not the cell's.
fn floats_above_cells(name: &str) -> bool {
    name == "office:annotation" || name.starts_with("draw:") || name.starts_with("dr3d:")
}

#[derive(Default)]
struct Parser {
    sheets: Sheets,
    sheet: Sheet,
    rows_above: u32,
    row_repeats: u32,
    filled_cells: Vec<RepeatedCell>,
    next_column: usize,
    cell: RepeatedCell,
}

#[derive(Default)]
struct RepeatedCell {
    column: usize,
    repeats: usize,
    number: Option<f64>,
    /// A date, truth value or string, free of its display format.
    stored: Option<String>,
    shown: String,
}

impl Parser {
    fn start(&mut self, tag: &BytesStart) -> Result<(), Problem> {
        match tag.name().as_ref() {
            "table:table" => {
                self.sheet.name = attribute(tag, "table:name")?.unwrap_or_default();
                self.rows_above = 0;
            }
            "table:table-row" => {
                let repeats = attribute(tag, "table:number-rows-repeated")?;
                self.row_repeats = repeats.map_or(Ok(1), |text| text.parse()).map_err(Problem::damaged)?;
                self.next_column = 0;
            }
            "table:table-cell" | "table:covered-table-cell" => self.start_cell(tag)?,
            "text:p" | "text:s" | "text:tab" | "text:line-break" => self.cell.shown.push(' '),
            _ => {}
        }
        Ok(())
    }

    fn start_cell(&mut self, tag: &BytesStart) -> Result<(), Problem> {
        let mut cell = RepeatedCell { column: self.next_column, repeats: 1, ..RepeatedCell::default() };
        let mut is_error = false;
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(Problem::damaged)?;
            let value = || unescape(&attribute.value).map_err(Problem::damaged);
            match attribute.key.as_ref() {
                "table:number-columns-repeated" => {
                    cell.repeats = value()?.parse().map_err(Problem::damaged)?
                }
                "office:value" => cell.number = Some(value()?.parse().map_err(Problem::damaged)?),
                "office:boolean-value" => cell.stored = Some(value()?.to_uppercase()),
                "office:date-value" => cell.stored = Some(value()?.replace('T', " ")),
                "office:string-value" if !attribute.value.is_empty() => cell.stored = Some(value()?.into()),
                "calcext:value-type" => is_error = value()? == "error",
                _ => {}
            }
        }
        self.cell = RepeatedCell { number: cell.number.filter(|_| !is_error), ..cell };
        Ok(())
    }

    fn end_cell(&mut self) -> Result<(), Problem> {
        let cell = std::mem::take(&mut self.cell);
        self.next_column = self.next_column.saturating_add(cell.repeats);
        let is_filled = cell.number.is_some() || !cell.text().trim().is_empty();
        if is_filled && cell.repeats > 0 {
            if cell.repeats > LIMITS.columns || self.filled_cells.len() == LIMITS.columns {
                return Err(Problem::TOO_MANY_COLUMNS);
            }
            self.filled_cells.push(cell);
        }
        Ok(())
    }

    async fn end_row(&mut self) -> Result<(), Problem> {
        let rows = self.rows_above..self.rows_above.saturating_add(self.row_repeats);
        self.rows_above = rows.end;
        if self.filled_cells.is_empty() {
            return Ok(());
        }
        if rows.len() > LIMITS.rows {
            return Err(Problem::TOO_MANY_ROWS);
        }
        for row in rows {
            for cell in &self.filled_cells {
                for column in cell.column..cell.column.saturating_add(cell.repeats) {
                    match cell.number {
                        Some(number) => self.sheet.grid.push_number(row + 1, column, number)?,
                        None => self.sheet.grid.push_text(row + 1, column, cell.text())?,
                    }
                    self.sheets.check_room_for(&self.sheet)?;
                    pace::spend(CELL_COST + cell.text().len()).await;
                }
            }
        }
        self.filled_cells.clear();
        Ok(())
    }
}

impl RepeatedCell {
    fn text(&self) -> &str {
        self.stored.as_ref().unwrap_or(&self.shown)
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Result<Option<String>, Problem> {
    let found = tag.try_get_attribute(name).map_err(Problem::damaged)?;
    found.map(|attribute| unescape(&attribute.value).map(String::from).map_err(Problem::damaged)).transpose()
}

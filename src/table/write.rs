//! Writes results as xlsx, which opens the same in every language of Excel.
//!
//! The XML is streamed row by row: xlsx libraries save in one step, which takes seconds for a
//! large table and cannot pause.

use std::collections::HashSet;
use std::error::Error;
use std::io::{BufWriter, Cursor, Write};

use quick_xml::escape::escape;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::value::RawValue;
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

use super::Problem;
use super::choices::parse_request;
use super::grid::CELL_COST;
use crate::data::column_letters;
use crate::pace;

const DECLARATION: &str = r#"<?xml version="1.0" encoding="UTF-8" standalone="yes"?>"#;
const SPREADSHEET: &str = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const PACKAGE: &str = "http://schemas.openxmlformats.org/package/2006";
const RELATIONSHIPS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const CONTENT_TYPE: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml";
/// Style 0 is plain and style 1 is bold.
const STYLES: &str = r#"<fonts count="2">
<font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="2">
<fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="2"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/></cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>"#;

const EXCEL_ROWS: usize = 1_048_576;
const EXCEL_COLUMNS: usize = 16_384;
const EXCEL_TEXT_LENGTH: usize = 32_767;

type Fallible<T> = Result<T, Box<dyn Error>>;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OutputSheet<Row = Vec<Option<OutputCell>>> {
    pub name: String,
    /// The first row is the header.
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum OutputCell {
    Number(f64),
    /// Never taken for a formula.
    Text(String),
    /// Without the equals sign, and with its result for programs that do not compute.
    Formula {
        formula: String,
        value: Option<Box<OutputCell>>,
    },
}

/// Takes a JSON list of [`OutputSheet`]. The same sheets always give the same bytes.
pub async fn write_workbook(sheets_json: &str) -> Result<Vec<u8>, Problem> {
    // Each row is parsed only when it is written, between pauses.
    let sheets: Vec<OutputSheet<&RawValue>> = parse_request(sheets_json)?;
    pace::spend(sheets_json.len()).await;
    pack(&sheets).await.map_err(|error| Problem::CannotWrite { detail: error.to_string() })
}

async fn pack(sheets: &[OutputSheet<&RawValue>]) -> Fallible<Vec<u8>> {
    let names: Vec<&str> = sheets.iter().map(|sheet| sheet.name.as_str()).collect();
    check_names(&names)?;
    let options =
        SimpleFileOptions::default().last_modified_time(DateTime::default()).compression_level(Some(2));
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, xml) in index_parts(&names) {
        zip.start_file(path, options)?;
        write!(zip, "{DECLARATION}{xml}")?;
    }
    for (index, sheet) in sheets.iter().enumerate() {
        zip.start_file(format!("xl/worksheets/sheet{}.xml", index + 1), options)?;
        pace::part(index, sheets.len(), write_sheet(BufWriter::new(&mut zip), &sheet.rows)).await?;
    }
    Ok(zip.finish()?.into_inner())
}

fn check_names(names: &[&str]) -> Fallible<()> {
    let mut taken = HashSet::new();
    for name in names {
        let is_allowed = (1..=31).contains(&name.encode_utf16().count())
            && !name.contains(['[', ']', ':', '*', '?', '/', '\\'])
            && name.trim_matches('\'') == *name;
        if !is_allowed || !taken.insert(name.to_lowercase()) {
            return Err(format!("Excel does not allow the sheet name \"{name}\"").into());
        }
    }
    if names.is_empty() { Err("there are no sheets".into()) } else { Ok(()) }
}

/// Everything in the package but the sheets themselves.
fn index_parts(names: &[&str]) -> [(&'static str, String); 5] {
    let typed = |path: &str, kind: &str| {
        format!(r#"<Override PartName="/xl/{path}" ContentType="{CONTENT_TYPE}.{kind}+xml"/>"#)
    };
    let link = |id: usize, kind: &str, path: &str| {
        format!(r#"<Relationship Id="rId{id}" Type="{RELATIONSHIPS}/{kind}" Target="{path}"/>"#)
    };
    let linking =
        |links: String| format!(r#"<Relationships xmlns="{PACKAGE}/relationships">{links}</Relationships>"#);

    let mut types = typed("workbook.xml", "sheet.main") + &typed("styles.xml", "styles");
    let mut links = link(names.len() + 1, "styles", "styles.xml");
    let mut list = String::new();
    for (id, name) in (1..).zip(names) {
        let path = format!("worksheets/sheet{id}.xml");
        types += &typed(&path, "worksheet");
        links += &link(id, "worksheet", &path);
        list += &format!(r#"<sheet name="{}" sheetId="{id}" r:id="rId{id}"/>"#, xml_text(name));
    }
    let types = format!(
        r#"<Types xmlns="{PACKAGE}/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>{types}</Types>"#
    );
    let workbook = format!(
        r#"<workbook xmlns="{SPREADSHEET}" xmlns:r="{RELATIONSHIPS}"><sheets>{list}</sheets></workbook>"#
    );
    [
        ("[Content_Types].xml", types),
        ("_rels/.rels", linking(link(1, "officeDocument", "xl/workbook.xml"))),
        ("xl/workbook.xml", workbook),
        ("xl/_rels/workbook.xml.rels", linking(links)),
        ("xl/styles.xml", format!(r#"<styleSheet xmlns="{SPREADSHEET}">{STYLES}</styleSheet>"#)),
    ]
}

async fn write_sheet(mut xml: impl Write, rows: &[&RawValue]) -> Fallible<()> {
    write!(xml, r#"{DECLARATION}<worksheet xmlns="{SPREADSHEET}"><sheetData>"#)?;
    for (row, json) in (1..).zip(rows) {
        let cells: Vec<Option<OutputCell>> = serde_json::from_str(json.get())?;
        if rows.len() > EXCEL_ROWS || cells.len() > EXCEL_COLUMNS {
            return Err("the table is too large for Excel".into());
        }
        let style = if row == 1 { r#" s="1""# } else { "" };
        write!(xml, r#"<row r="{row}">"#)?;
        for (column, cell) in cells.iter().enumerate() {
            let Some(cell) = cell else { continue };
            write!(xml, r#"<c r="{}{row}"{style}"#, column_letters(column))?;
            match cell {
                OutputCell::Number(number) => write!(xml, "><v>{number:?}</v></c>")?,
                OutputCell::Formula { formula, value } => {
                    let (kind, result) = match value.as_deref() {
                        Some(OutputCell::Number(number)) => ("n", format!("{number:?}")),
                        Some(OutputCell::Text(text)) => ("str", xml_text(text)),
                        _ => ("str", String::new()),
                    };
                    write!(xml, r#" t="{kind}"><f>{}</f><v>{result}</v></c>"#, xml_text(formula))?;
                }
                OutputCell::Text(text) if text.encode_utf16().count() > EXCEL_TEXT_LENGTH => {
                    return Err(format!("a text in row {row} is too long for Excel").into());
                }
                OutputCell::Text(text) => {
                    write!(
                        xml,
                        r#" t="inlineStr"><is><t xml:space="preserve">{}</t></is></c>"#,
                        xml_text(text)
                    )?;
                }
            }
        }
        write!(xml, "</row>")?;
        pace::report(row, rows.len());
        pace::spend((cells.len() + 1) * 4 * CELL_COST).await;
    }
    write!(xml, "</sheetData></worksheet>")?;
    Ok(xml.flush()?)
}

fn xml_text(text: &str) -> String {
    let is_forbidden =
        |c: char| (c < ' ' && !matches!(c, '\t' | '\n')) || matches!(c, '\u{fffe}' | '\u{ffff}');
    escape(text).replace(is_forbidden, "")
}

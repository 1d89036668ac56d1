//! Reads csv, tsv and pasted cells.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use csv::StringRecord;
use encoding_rs::Encoding;

use super::Sheet;
use crate::pace;
use crate::table::grid::{CELL_COST, Grid};
use crate::table::number::Number;
use crate::table::{LIMITS, Opening, Problem};

/// In order of preference: the later ones are more likely to be part of a value.
const SEPARATORS: [u8; 5] = *b"\t;|, ";
const OTHER_DOCUMENTS: [&str; 7] = ["%PDF", "<?xml", "<!DOCTYPE", "<html", "<table", "{", "[{"];
const SAMPLE_BYTES: usize = 1 << 16;

/// The text, and the name of its encoding.
pub async fn decode<'a>(bytes: &'a [u8], opening: &Opening) -> Result<(Cow<'a, str>, &'static str), Problem> {
    let encoding = match &opening.encoding {
        Some(label) => Encoding::for_label(label.as_bytes())
            .ok_or_else(|| Problem::BadRequest { detail: format!("there is no encoding {label}") })?,
        None => guess_encoding(bytes, opening.language.as_deref()).await,
    };
    let (text, used, _) = encoding.decode(bytes);
    Ok((text, used.name()))
}

async fn guess_encoding(bytes: &[u8], language: Option<&str>) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The detector is slow once it is past plain ASCII, and has seen enough long before 25 MB.
    let enough = Encoding::ascii_valid_up_to(bytes) + 4 * SAMPLE_BYTES;
    for chunk in bytes[..enough.min(bytes.len())].chunks(4096) {
        detector.feed(chunk, false);
        pace::spend(50 * chunk.len()).await;
    }
    // The detector takes its hint as a country's domain.
    let domain = match language {
        Some("da") => Some(b"dk".as_slice()),
        Some("ru") => Some(b"ru".as_slice()),
        _ => None,
    };
    detector.guess(domain, Utf8Detection::Allow)
}

/// `width` is the number of fields that a line is expected to have.
pub async fn read(text: &str, width: Option<usize>) -> Result<(Sheet, u8), Problem> {
    let text = text.trim_start_matches('\u{feff}');
    if text.contains('\0') || OTHER_DOCUMENTS.iter().any(|start| text.starts_with(start)) {
        return Err(Problem::UnknownFormat);
    }
    let (separator, text) = match declared_separator(text) {
        Some(declared) => declared,
        None => (guess_separator(text, width).await, text),
    };
    let grid = read_grid(text.as_bytes(), separator).await?;
    Ok((Sheet { grid, ..Sheet::default() }, separator))
}

/// Excel obeys a first line such as `sep=;`, and does not count it as a row.
fn declared_separator(text: &str) -> Option<(u8, &str)> {
    let (line, rest) = text.split_once('\n')?;
    match line.trim_matches(['"', '\r']).as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator] => Some((*separator, rest)),
        _ => None,
    }
}

fn reader(text: &[u8], separator: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text)
}

fn fields(record: &StringRecord, separator: u8) -> impl Iterator<Item = &str> {
    // A run of spaces is one separator, and a space before a quotation mark hides it from the parser.
    record.iter().filter(move |field| separator != b' ' || !field.is_empty()).map(|field| {
        field
            .trim_start()
            .strip_prefix('"')
            .and_then(|rest| rest.trim_end().strip_suffix('"'))
            .unwrap_or(field)
    })
}

async fn guess_separator(text: &str, width: Option<usize>) -> u8 {
    let sample = &text.as_bytes()[..text.len().min(SAMPLE_BYTES)];
    let gives_width = |&separator: &u8| {
        reader(sample, separator).into_records().take(20).flatten().all(|record| {
            Some(fields(&record, separator).count()) == width
                && fields(&record, separator).all(|field| is_whole(&field))
        })
    };
    if let Some(separator) = SEPARATORS.into_iter().find(gives_width) {
        return separator;
    }
    let mut best = (b',', 0.0);
    for separator in SEPARATORS {
        let score = tidiness(sample, separator);
        if score > best.1 {
            best = (separator, score);
        }
        pace::spend(50 * sample.len()).await;
    }
    best.0
}

/// Whether a field needs no further splitting.
fn is_whole(field: &&str) -> bool {
    !field.contains(['\t', ';', '|', ',', '"']) || Number::parse(field.trim()).is_some()
}

/// Roughly, how many rows have one same width and whole fields.
fn tidiness(sample: &[u8], separator: u8) -> f64 {
    let mut score_by_width = [0.0; LIMITS.columns + 1];
    for record in reader(sample, separator).into_records().take(200).flatten() {
        let width = fields(&record, separator).count();
        let whole = fields(&record, separator).filter(is_whole).count();
        if width > 1 {
            score_by_width[width.min(LIMITS.columns)] += 0.1 + whole as f64 / width as f64;
        }
    }
    let weight = if separator == b' ' { 0.4 } else { 1.0 };
    weight * score_by_width.into_iter().fold(0.0, f64::max)
}

async fn read_grid(text: &[u8], separator: u8) -> Result<Grid, Problem> {
    let mut grid = Grid::default();
    let mut reader = reader(text, separator);
    let mut record = StringRecord::new();
    let mut row = 0;
    let mut start = 0;
    while reader.read_record(&mut record).map_err(Problem::damaged)? {
        let end = reader.position().byte() as usize;
        row += 1 + blank_lines_at(text, start);
        if end == text.len() && swallows_lines(&record, &text[start..]) {
            return Err(Problem::UnclosedQuote { row });
        }
        let mut count = 0;
        for field in fields(&record, separator) {
            grid.push_text(row, count, field)?;
            count += 1;
        }
        grid.set_field_count(row, count);
        pace::report(end, text.len());
        pace::spend(count * CELL_COST + end - start).await;
        start = end;
    }
    Ok(grid)
}

/// The parser skips blank lines, but they count in the row numbers that the user sees.
fn blank_lines_at(text: &[u8], start: usize) -> u32 {
    let ends_crlf = |index: usize| text[index] == b'\n' && text[..index].ends_with(b"\r");
    let breaks = (start..text.len()).take_while(|&index| matches!(text[index], b'\r' | b'\n'));
    breaks.filter(|&index| !ends_crlf(index)).count() as u32
}

fn swallows_lines(record: &StringRecord, source: &[u8]) -> bool {
    record.as_slice().contains(['\r', '\n']) && source.iter().filter(|&&byte| byte == b'"').count() % 2 == 1
}

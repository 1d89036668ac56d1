use std::io::{Cursor, Write};

use neuron_lab::pace::finish;
use neuron_lab::table::{self, Book, Choices, Imported, Opening, Preview, Problem};
use serde_json::{Value, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub fn file(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/files/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub fn read(bytes: impl AsRef<[u8]>, choices: Value) -> Result<Imported, Problem> {
    finish(table::convert(
        &finish(Book::open(bytes.as_ref(), &Opening::default()))?,
        &Choices::from_json(&choices.to_string())?,
    ))
}

pub fn preview(bytes: impl AsRef<[u8]>, choices: Value) -> Result<Preview, Problem> {
    finish(table::preview(
        &finish(Book::open(bytes.as_ref(), &Opening::default()))?,
        &Choices::from_json(&choices.to_string())?,
    ))
}

pub fn values(bytes: impl AsRef<[u8]>) -> Vec<f64> {
    read(bytes, json!({})).unwrap().values
}

pub fn refusal(bytes: impl AsRef<[u8]>, choices: Value) -> Value {
    json!(read(bytes, choices).unwrap_err())
}

pub fn at(code: &str, row: u32, column: &str, text: &str) -> Value {
    json!({ "code": code, "row": row, "column": column, "text": text })
}

pub fn zipped(name: &str, content: &[u8]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(name, SimpleFileOptions::default()).unwrap();
    zip.write_all(content).unwrap();
    zip.finish().unwrap().into_inner()
}

/// The target and the features.
pub fn roles(text: &str) -> (String, Vec<String>) {
    let choices = preview(text, json!({})).unwrap().choices;
    (choices.target.unwrap(), choices.features.unwrap())
}

/// `header` above `count` lines.
pub fn generated(header: &str, count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).fold(format!("{header}\n"), |text, row| text + &line(row) + "\n")
}

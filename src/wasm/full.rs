//! The program with everything but the spreadsheet reader.

mod lab;

fn main() {}

//! Prints how a spreadsheet is read: `cargo run --example read_table FILE [CHOICES_JSON]`.

use std::error::Error;
use std::process::ExitCode;

use neuron_lab::pace::finish;
use neuron_lab::table::{Book, Choices, Opening, convert};

fn main() -> ExitCode {
    match print_reading() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn print_reading() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let bytes = std::fs::read(arguments.next().ok_or("usage: read_table FILE [CHOICES_JSON]")?)?;
    let choices = Choices::from_json(arguments.next().as_deref().unwrap_or("{}"))?;
    let book = finish(Book::open(&bytes, &Opening::default()))?;
    let imported = finish(convert(&book, &choices))?;
    println!("{}", serde_json::to_string(&imported.names)?);
    for point in imported.values.chunks(imported.width) {
        println!("{point:?}");
    }
    println!("rows left out: {:?}", imported.dropped);
    Ok(())
}

//! The names that spreadsheet programs give to columns.

/// A for 0, Z for 25, AA for 26.
pub fn column_letters(index: usize) -> String {
    let mut letters = if index < 26 { String::new() } else { column_letters(index / 26 - 1) };
    letters.push(char::from(b'A' + (index % 26) as u8));
    letters
}

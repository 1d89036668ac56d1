//! Numbers as pupils type them, with a decimal comma or point.

/// Takes a single mark for the decimal one.
pub fn number(text: &str) -> Option<f64> {
    let text = plain(text);
    with_decimal_mark(&text).or_else(|| with_thousands(&text))
}

/// What the text can mean: nothing, one number, or two if it is like 12,250 and that is not the page's decimal mark.
pub fn readings(text: &str, has_decimal_comma: bool) -> Vec<f64> {
    let other_mark = if has_decimal_comma { '.' } else { ',' };
    let text = plain(text);
    let as_thousands = with_thousands(&text).filter(|_| text.contains(other_mark));
    let mut readings: Vec<f64> = number(&text).into_iter().chain(as_thousands).collect();
    readings.dedup();
    readings
}

/// In a whole number, a mark before three digits can only group thousands.
pub fn whole_number(text: &str) -> Option<f64> {
    with_thousands(&plain(text))
        .or_else(|| number(text))
        .filter(|value| *value >= 0.0 && value.floor() == *value)
}

fn plain(text: &str) -> String {
    text.replace(char::is_whitespace, "").replace(['−', '–'], "-")
}

fn with_decimal_mark(text: &str) -> Option<f64> {
    // Rust would also read "inf" and "NaN".
    let has_digits = text.contains(|sign: char| sign.is_ascii_digit());
    text.replacen(',', ".", 1).parse().ok().filter(|_| has_digits)
}

/// Groups of three, and then perhaps decimals after the other mark.
fn with_thousands(text: &str) -> Option<f64> {
    let mark = text.chars().find(|sign| ['.', ','].contains(sign))?;
    let (whole, decimals) = text.split_once(if mark == '.' { ',' } else { '.' }).unwrap_or((text, ""));
    let are_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let mut groups = whole.strip_prefix(['+', '-']).unwrap_or(whole).split(mark);
    let first = groups.next()?;
    let is_grouped = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && are_digits(first)
        && groups.all(|group| group.len() == 3 && are_digits(group))
        && are_digits(decimals);
    format!("{}.{decimals}", whole.replace(mark, "")).parse().ok().filter(|_| is_grouped)
}

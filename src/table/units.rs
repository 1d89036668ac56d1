//! Numbers with a unit after them, and times.

use super::number::Number;
use super::vocabulary::UNITS;

/// The unit of times.
pub const CLOCK: &str = ":";
const LONGEST_UNIT: usize = 10;

/// The number and the unit of a text such as `160 cm` or `6:30`.
pub fn measurement(text: &str) -> Option<(Number, &str)> {
    if let Some(time) = time(text) {
        return Some((Number::exact(time), CLOCK));
    }
    let (digits, unit) = text.split_at(text.find(|sign: char| sign.is_alphabetic() || sign == '°')?);
    // A letter or two after the number may be a school class, such as 2b.
    let is_word = unit.chars().all(|sign| sign.is_alphabetic() || "°/.²³".contains(sign))
        && unit.chars().count() <= LONGEST_UNIT
        && unit.chars().count() > if digits.ends_with(' ') { 1 } else { 2 };
    if !(is_word || UNITS.has(unit)) || digits.trim_end().ends_with('.') {
        return None;
    }
    Some((Number::parse(digits.trim_end())?, unit.trim_end_matches('.')))
}

/// One spelling for the forms that a unit takes after different numbers.
pub fn singular(unit: &str) -> String {
    let unit = unit.to_lowercase();
    let stem = match unit.as_str() {
        "timer" => "time",
        "dage" => "dag",
        "года" | "лет" => "год",
        "часа" | "часов" => "час",
        long if long.len() > 3 => long.trim_end_matches('s'),
        short => short,
    };
    stem.into()
}

/// In the unit of the first part: 6:30 and 6:30:00 are both 6.5.
fn time(text: &str) -> Option<f64> {
    let (whole, rest) = text.split_once(':')?;
    let sixtieths = |part: &str| {
        let value: f64 = part.replace(',', ".").parse().ok()?;
        (part.len() >= 2 && part.as_bytes()[..2].iter().all(u8::is_ascii_digit) && value < 60.0)
            .then_some(value)
    };
    let fraction = match rest.split_once(':') {
        Some((minutes, seconds)) => sixtieths(minutes)? + sixtieths(seconds)? / 60.0,
        None => sixtieths(rest)?,
    };
    Some(f64::from(whole.parse::<u32>().ok()?) + fraction / 60.0)
}

//! Numbers with a unit or a flag after them, and times.

use super::number::Number;
use super::vocabulary::UNITS;

/// The unit of times.
pub const CLOCK: &str = ":";
/// The unit of times that are counted in minutes, and pass the hour: 53:05 and 1:04:06.
pub const STOPWATCH: &str = "min:s";
/// The letters with which statistical offices mark a number as provisional, estimated and so on.
const FLAGS: &str = "bcdefnpruz";
const OUT_OF: [&str; 5] = ["/", " out of ", " ud af ", " af ", " из "];
const LONGEST_UNIT: usize = 10;

/// The number and the unit of a text such as `160 cm`, `8 / 10` or `6:30`.
pub fn measurement(text: &str) -> Option<(Number, &str)> {
    if let Some(time) = time(text) {
        return Some((Number::exact(time), CLOCK));
    }
    if let Some(score) = OUT_OF.iter().find_map(|joint| score(text, joint)) {
        return Some(score);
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

/// The unit is the joint and the full score.
fn score<'a>(text: &'a str, joint: &str) -> Option<(Number, &'a str)> {
    let (points, full) = text.split_once(joint)?;
    let number = Number::parse(points.trim())?;
    let is_score = number.smallest() <= 1.5 * Number::parse(full.trim())?.smallest();
    is_score.then(|| (number, text[points.len()..].trim()))
}

/// What stands before the flag in `57.4 p`, `57.4 (e)`, `57.4*` or `: c`.
pub fn without_flag(text: &str) -> Option<&str> {
    let unmarked = text.trim_end_matches(['*', '†', '‡']);
    if unmarked.len() < text.len() {
        return Some(unmarked.trim_end());
    }
    let (rest, flag) = text.rsplit_once([' ', '(', '['])?;
    let letters = flag.trim_end_matches([')', ']']);
    let is_flag = (1..=3).contains(&letters.len()) && letters.chars().all(|letter| FLAGS.contains(letter));
    (is_flag && !UNITS.has(letters)).then(|| rest.trim_end())
}

/// A time on a [`STOPWATCH`].
pub fn minutes(text: &str) -> Option<Number> {
    let in_first_unit = time(text)?;
    let Some((hours, rest)) = text.split_once(':').filter(|(_, rest)| rest.contains(':')) else {
        return Some(Number::exact(in_first_unit));
    };
    Some(Number::exact(60.0 * hours.parse::<f64>().ok()? + time(rest)?))
}

/// One spelling for the forms that a unit takes after different numbers.
pub fn singular(unit: &str) -> String {
    let unit = unit.to_lowercase().replace(' ', "");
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

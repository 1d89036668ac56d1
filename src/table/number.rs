//! Numbers as people write them.

use super::DecimalMark;

const CURRENCIES: [&str; 18] = [
    "GBP", "$", "€", "£", "¥", "₽", "kr.", "kr", "Kr.", "Kr", "DKK", "USD", "EUR", "RUB", "руб.", "руб",
    "р.", ",-",
];
const MINUS_SIGNS: [char; 5] = ['-', '−', '–', '‐', '‑'];

/// The value of a text under each decimal mark. At least one exists.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number {
    with_point: Option<f64>,
    with_comma: Option<f64>,
    pub is_percentage: bool,
}

impl Number {
    pub fn exact(value: f64) -> Self {
        Self { with_point: Some(value), with_comma: Some(value), is_percentage: false }
    }

    /// The quick way for a text that is nothing but a few digits, as a picture has millions of.
    pub fn of_digits(text: &str) -> Option<Self> {
        let digit = |byte: u8| byte.is_ascii_digit().then(|| f64::from(byte - b'0'));
        let value = text.bytes().try_fold(0.0, |value, byte| Some(10.0 * value + digit(byte)?));
        value.filter(|_| (1..10).contains(&text.len())).map(Self::exact)
    }

    pub fn parse(text: &str) -> Option<Self> {
        if !text.bytes().any(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let (sign, digits, is_percentage) = undress(text);
        let read = |decimal, thousands| {
            let value = sign * unsigned(digits, decimal, thousands)?;
            // Shifting the exponent keeps 0.7% at exactly the number that 0.007 gives.
            if is_percentage { format!("{value}e-2").parse().ok().or(Some(value)) } else { Some(value) }
        };
        let with_point = read('.', ',');
        let with_comma = read(',', '.');
        with_point.or(with_comma).map(|_| Self { with_point, with_comma, is_percentage })
    }

    /// The decimal mark that this number proves its writer to use.
    pub fn evidence(self) -> Option<DecimalMark> {
        match (self.with_point, self.with_comma) {
            (Some(_), None) => Some(DecimalMark::Point),
            (None, Some(_)) => Some(DecimalMark::Comma),
            _ => None,
        }
    }

    /// `None` if the value depends on a mark that is not known.
    pub fn value(self, mark: Option<DecimalMark>) -> Option<f64> {
        match (self.with_point, self.with_comma) {
            (Some(point), Some(comma)) if point != comma => {
                mark.map(|mark| if mark == DecimalMark::Point { point } else { comma })
            }
            (point, comma) => point.or(comma),
        }
    }

    /// The value if a lone mark is a decimal mark.
    pub fn smallest(self) -> f64 {
        let readings = self.with_point.into_iter().chain(self.with_comma);
        readings.min_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or_default()
    }
}

/// Which decimal marks some numbers prove to be in use.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Evidence {
    #[default]
    Absent,
    Only(DecimalMark),
    Mixed,
}

impl Evidence {
    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Absent, either) | (either, Self::Absent) => either,
            _ if self == other => self,
            _ => Self::Mixed,
        }
    }
}

/// The currency that a number is written with, under one sign for all its spellings.
pub fn currency(text: &str) -> Option<&'static str> {
    let sign = CURRENCIES.into_iter().find(|sign| text.contains(sign))?;
    match sign {
        "$" | "USD" => Some("$"),
        "€" | "EUR" => Some("€"),
        "£" | "GBP" => Some("£"),
        "₽" | "RUB" | "руб." | "руб" | "р." => Some("₽"),
        "kr." | "kr" | "Kr." | "Kr" | "DKK" => Some("kr."),
        ",-" => None,
        other => Some(other),
    }
}

/// Takes off sign, currency and percent sign. Gives the sign, the rest, and whether it was a percentage.
fn undress(text: &str) -> (f64, &str, bool) {
    // Accountants write negative numbers in brackets.
    let bracketed = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let text = without_currency(bracketed.unwrap_or(text).trim_start_matches('\''));
    let after_minus = text.strip_prefix(MINUS_SIGNS).or(text.strip_suffix('-'));
    let text = without_currency(after_minus.or(text.strip_prefix('+')).unwrap_or(text).trim_start());
    let percentage = text.strip_suffix('%');
    let sign = if bracketed.or(after_minus).is_some() { -1.0 } else { 1.0 };
    (sign, percentage.unwrap_or(text).trim_end(), percentage.is_some())
}

fn without_currency(text: &str) -> &str {
    let is_digit = |c: char| c.is_ascii_digit();
    if text.trim_start_matches('-').starts_with(is_digit) && text.ends_with(is_digit) {
        return text;
    }
    CURRENCIES
        .iter()
        .fold(text, |text, unit| text.strip_prefix(unit).or(text.strip_suffix(unit)).unwrap_or(text).trim())
}

fn unsigned(text: &str, decimal: char, thousands: char) -> Option<f64> {
    let all_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let (mantissa, exponent) = text.split_at(text.find(['e', 'E']).unwrap_or(text.len()));
    let (whole, fraction) = mantissa.split_once(decimal).unwrap_or((mantissa, ""));
    if !all_digits(fraction) {
        return None;
    }
    if all_digits(whole) {
        return if decimal == '.' { text.parse().ok() } else { text.replace(decimal, ".").parse().ok() };
    }
    let mut groups = whole.split([thousands, ' ', '\'', '’']);
    let first = groups.next()?;
    let is_grouped = exponent.is_empty()
        && (1..=3).contains(&first.len())
        && all_digits(first)
        && !first.starts_with('0')
        && groups.all(|group| group.len() == 3 && all_digits(group))
        && !(whole.contains(thousands) && whole.contains([' ', '\'', '’']));
    if !is_grouped {
        return None;
    }
    let digits: String = whole.chars().filter(char::is_ascii_digit).collect();
    format!("{digits}.{fraction}").parse().ok()
}

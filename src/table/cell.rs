//! What one cell means.

use unicode_normalization::UnicodeNormalization;

use super::number::Number;
use super::units::without_flag;

/// What stands for a missing value, including Excel's #N/A in English, Danish and Russian, the #NULL! of SPSS, and
/// the dots of statistical offices.
const MISSING_MARKS: [&str; 23] = [
    "", "na", "n/a", "n.a.", "nan", "null", "<na>", "-", "--", "–", "—", "?", ".", "..", "...", "…", ":",
    "#n/a", "#null!", "#i/t", "#Н/Д", "н/д", "н.д.",
];

#[derive(Clone, Copy, Debug, Default)]
pub struct Cell<'a> {
    pub text: &'a str,
    /// A workbook stored it as a number, so its decimal mark is ours and not in doubt.
    pub is_stored_number: bool,
}

pub enum Content {
    Missing,
    FormulaError,
    Number(Number),
    Text,
}

/// Equal for cells that mean the same, such as `Ja` and `JA.`, or `1` and `1,0`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Label {
    Number { bits: u64 },
    Text(String),
}

impl<'a> Cell<'a> {
    pub fn typed(text: &'a str) -> Self {
        Self { text: text.trim(), is_stored_number: false }
    }

    pub fn is_missing(self) -> bool {
        let is_mark = |text: &str| MISSING_MARKS.iter().any(|mark| mark.eq_ignore_ascii_case(text));
        let is_dots = |rest: &str| rest.starts_with([':', '.', '…']) && is_mark(rest);
        is_mark(self.text) || without_flag(self.text).is_some_and(is_dots)
    }

    pub fn is_dash(self) -> bool {
        matches!(self.text, "-" | "–" | "—" | "−")
    }

    fn is_formula_error(self) -> bool {
        self.text.starts_with('#')
            && self.text.ends_with(['!', '?'])
            && !self.text.contains(char::is_lowercase)
    }

    pub fn number(self) -> Option<Number> {
        if self.is_stored_number {
            self.text.parse().ok().map(Number::exact)
        } else {
            // "2 b" may be a school class, so only its column can tell.
            let flagged = || without_flag(self.text).filter(|rest| rest.len() > 2).and_then(Number::parse);
            Number::of_digits(self.text).or_else(|| Number::parse(self.text)).or_else(flagged)
        }
    }

    pub fn content(self) -> Content {
        if let Some(number) = Number::of_digits(self.text) {
            Content::Number(number)
        } else if self.is_missing() {
            Content::Missing
        } else if self.is_formula_error() {
            Content::FormulaError
        } else {
            self.number().map_or(Content::Text, Content::Number)
        }
    }

    pub fn is_text(self) -> bool {
        matches!(self.content(), Content::Text)
    }

    pub fn label(self) -> Label {
        self.number().map_or_else(|| Label::Text(self.text.trim_end_matches('.').to_lowercase()), Label::from)
    }

    /// The text, cut to a length that fits in a message.
    pub fn excerpt(self) -> String {
        self.text.chars().take(80).collect()
    }
}

impl Label {
    /// The label of a cell that says `text`.
    pub fn of(text: &str) -> Self {
        Cell::typed(text).label()
    }
}

impl From<Number> for Label {
    fn from(number: Number) -> Self {
        // Adding zero turns −0 into 0.
        Self::Number { bits: (number.smallest() + 0.0).to_bits() }
    }
}

/// Appends `text` with single spaces, no invisible characters, and one spelling of å and й.
pub fn push_tidied(output: &mut String, text: &str) {
    if text.bytes().all(|byte| byte.is_ascii_graphic()) {
        return output.push_str(text);
    }
    let visible = text.replace(['\u{feff}', '\u{200b}', '\u{200e}', '\u{200f}', '\u{ad}', '\u{1a}'], "");
    for (index, word) in visible.split_whitespace().enumerate() {
        if index > 0 {
            output.push(' ');
        }
        output.extend(word.nfc());
    }
}

/// A name without its case and stray spaces.
pub fn folded(name: &str) -> String {
    let mut tidy = String::new();
    push_tidied(&mut tidy, name);
    tidy.to_lowercase()
}

/// An exact match, or else one that differs in case and spaces only.
pub fn position_by_name<'a>(names: impl Iterator<Item = &'a str> + Clone, wanted: &str) -> Option<usize> {
    let loose = folded(wanted);
    names.clone().position(|name| name == wanted).or_else(|| names.map(folded).position(|name| name == loose))
}

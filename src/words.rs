//! The reader's language. The core chooses the sentences and their numbers, and the front end knows how to spell them.

use serde::Serialize;
use serde_json::Value;

pub trait Words {
    /// The sentence with this key, with each `{name}` in it filled in.
    fn sentence(&self, key: &str, fields: &[(&str, Field)]) -> String;
    fn has(&self, key: &str) -> bool;
    fn number(&self, value: f64, style: Style) -> String;
}

/// What fills a gap in a sentence. A number that is called `count` also chooses the plural.
#[derive(Clone, Debug)]
pub enum Field {
    Number(f64),
    Text(String),
}

#[derive(Clone, Copy, Debug)]
pub enum Style {
    /// Whole, with its thousands grouped.
    Count,
    Percent,
    Decimals(usize),
    /// At most so many significant ones.
    Digits(usize),
    /// Every digit that it takes to tell the number from its neighbours.
    Shortest,
    /// Every digit, as it would be typed.
    Typed,
}

/// `say!(words, "point.number", number = 3)`
macro_rules! say {
    ($words:expr, $key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $words.sentence(&$key, &[$((stringify!($name), $crate::words::Field::from($value))),*])
    };
}
pub(crate) use say;

impl dyn Words + '_ {
    pub fn say(&self, key: &str) -> String {
        self.sentence(key, &[])
    }

    /// What one of a `group` of choices is called, such as a kind of model.
    pub fn name(&self, group: &str, choice: &impl Serialize) -> String {
        self.say(&format!("{group}.{}", code(choice)))
    }

    /// The sentence for a notice, whose own numbers fill its gaps along with any `more`.
    pub fn about(&self, group: &str, notice: &impl Serialize, more: &[(&str, Field)]) -> String {
        let value = serde_json::to_value(notice).unwrap_or_default();
        let own = value.as_object().into_iter().flatten();
        let numbers = own.filter_map(|(name, own)| Some((name.as_str(), Field::Number(own.as_f64()?))));
        self.sentence(&format!("{group}.{}", code(notice)), &numbers.chain(more.to_vec()).collect::<Vec<_>>())
    }

    pub fn has_decimal_comma(&self) -> bool {
        self.decimals(0.0, 1).contains(',')
    }

    pub fn count(&self, count: usize) -> String {
        self.number(count as f64, Style::Count)
    }

    pub fn percent(&self, share: f64) -> String {
        self.number(share, Style::Percent)
    }

    pub fn decimals(&self, value: f64, decimals: usize) -> String {
        self.number(value, Style::Decimals(decimals))
    }

    pub fn digits(&self, value: f64, digits: usize) -> String {
        self.number(value, Style::Digits(digits))
    }

    /// With the four digits that the page usually shows.
    pub fn short(&self, value: f64) -> String {
        self.digits(value, 4)
    }

    pub fn shortest(&self, value: f64) -> String {
        self.number(value, Style::Shortest)
    }

    pub fn typed(&self, value: f64) -> String {
        self.number(value, Style::Typed)
    }
}

/// How the formats write one of an enum's choices.
pub fn code(choice: &impl Serialize) -> String {
    let value = serde_json::to_value(choice).unwrap_or(Value::Null);
    value.as_str().or(value["code"].as_str()).unwrap_or_default().into()
}

pub fn subscript(letter: &str, index: usize) -> String {
    in_small_digits(letter, index, "₀₁₂₃₄₅₆₇₈₉")
}

pub fn superscript(letter: &str, power: usize) -> String {
    in_small_digits(letter, power, "⁰¹²³⁴⁵⁶⁷⁸⁹")
}

fn in_small_digits(letter: &str, number: usize, digits: &str) -> String {
    let small = |digit: u8| digits.chars().nth(usize::from(digit - b'0'));
    letter.chars().chain(number.to_string().bytes().filter_map(small)).collect()
}

/// At most so many texts, and "…" in place of the rest.
pub fn first_of(most: usize, texts: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut texts = texts.into_iter();
    let mut first: Vec<String> = texts.by_ref().take(most).collect();
    first.extend(texts.next().map(|_| "…".into()));
    first
}

impl From<f64> for Field {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<usize> for Field {
    fn from(count: usize) -> Self {
        Self::Number(count as f64)
    }
}

impl From<String> for Field {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Field {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

//! The signs, numbers and names of a formula, in the many ways that keyboards and phones give them.

use super::Function::{self, *};
use super::{Comparison, Operator};
use std::ops::Range;

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token {
    Number(f64),
    /// An exponent in raised digits.
    Raised(f64),
    Letter(char),
    Function(Function),
    /// `max` and `min`.
    Extreme(Operator),
    If,
    Comparison(Comparison),
    /// One of + - * / ^ ( ) | , or any sign that is unknown.
    Sign(char),
}

/// Where one begins with another, the longer comes first.
const NAMES: [(&str, Token); 28] = [
    ("exp", Token::Function(Exp)),
    ("ln", Token::Function(Ln)),
    ("sqrt", Token::Function(Sqrt)),
    ("√", Token::Function(Sqrt)),
    ("abs", Token::Function(Abs)),
    ("sin", Token::Function(Sin)),
    ("cos", Token::Function(Cos)),
    ("tanh", Token::Function(Tanh)),
    ("tan", Token::Function(Tan)),
    ("sigmoid", Token::Function(Sigmoid)),
    ("σ", Token::Function(Sigmoid)),
    ("sign", Token::Function(Sign)),
    ("softplus", Token::Function(Softplus)),
    ("max", Token::Extreme(Operator::Max)),
    ("min", Token::Extreme(Operator::Min)),
    ("if", Token::If),
    ("pi", Token::Letter('π')),
    ("½", Token::Number(0.5)),
    ("¼", Token::Number(0.25)),
    ("**", Token::Sign('^')),
    ("<=", Token::Comparison(Comparison::AtMost)),
    ("≤", Token::Comparison(Comparison::AtMost)),
    ("⩽", Token::Comparison(Comparison::AtMost)),
    ("<", Token::Comparison(Comparison::Below)),
    (">=", Token::Comparison(Comparison::AtLeast)),
    ("≥", Token::Comparison(Comparison::AtLeast)),
    ("⩾", Token::Comparison(Comparison::AtLeast)),
    (">", Token::Comparison(Comparison::Above)),
];

/// Phones begin with a capital, and a Russian keyboard has letters that look like ours.
fn plain(sign: char) -> char {
    match sign.to_lowercase().next().unwrap_or(sign) {
        '−' | '–' | '—' => '-',
        '·' | '⋅' | '×' | '∙' => '*',
        '÷' | ':' | '⁄' => '/',
        '[' | '{' => '(',
        ']' | '}' => ')',
        'ˆ' => '^',
        ';' => ',',
        'х' => 'x',
        'у' => 'y',
        'о' => 'o',
        'е' => 'e',
        other => other,
    }
}

/// Each with the characters that it stands on. Between two digits, a comma is a decimal mark if the page has decimal
/// commas, and also wherever it could not part two arguments.
pub fn tokens(text: &str, has_decimal_comma: bool) -> Vec<(Token, Range<usize>)> {
    let typed: Vec<char> = text.chars().collect();
    let signs: Vec<char> = typed.iter().copied().map(plain).collect();
    let mut found: Vec<(Token, Range<usize>)> = Vec::new();
    let mut takes_arguments = Vec::new();
    let mut at = 0;
    while at < signs.len() {
        let is_decimal = has_decimal_comma || takes_arguments.last() != Some(&true);
        let named = NAMES.iter().find(|(name, _)| signs[at..].starts_with(&name.chars().collect::<Vec<_>>()));
        let (token, length) = (named.map(|&(name, token)| (token, name.chars().count())))
            .or_else(|| number(&typed[at..], is_decimal))
            .or_else(|| raised(&signs[at..]))
            .unwrap_or((
                if signs[at].is_alphabetic() { Token::Letter(signs[at]) } else { Token::Sign(signs[at]) },
                1,
            ));
        match token {
            Token::Sign('(') => {
                takes_arguments.push(matches!(found.last(), Some((Token::Extreme(_) | Token::If, _))))
            }
            Token::Sign(')') => drop(takes_arguments.pop()),
            _ => {}
        }
        if !signs[at].is_whitespace() {
            found.push((token, at..at + length));
        }
        at += length;
    }
    found
}

fn number(signs: &[char], comma_is_decimal: bool) -> Option<(Token, usize)> {
    let digits = |from: usize| signs.iter().skip(from).take_while(|sign| sign.is_ascii_digit()).count();
    let is_at = |at: usize, any: &str| signs.get(at).is_some_and(|&sign| any.contains(sign));
    let mut end = digits(0);
    if (is_at(end, ".") || (end > 0 && comma_is_decimal && is_at(end, ","))) && digits(end + 1) > 0 {
        end += 1 + digits(end + 1);
    }
    let exponent = end + 1 + usize::from(is_at(end + 1, "+-−"));
    if end > 0 && is_at(end, "eE") && digits(exponent) > 0 {
        end = exponent + digits(exponent);
    }
    let written = signs[..end].iter().collect::<String>().replace(',', ".").replace('−', "-");
    Some((Token::Number(written.parse().ok()?), end))
}

fn raised(signs: &[char]) -> Option<(Token, usize)> {
    let lowered = |&sign: &char| {
        SUPERSCRIPTS.chars().zip("0123456789-".chars()).find(|pair| pair.0 == sign).map(|pair| pair.1)
    };
    let written: String = signs.iter().map_while(lowered).collect();
    Some((Token::Raised(written.parse().ok()?), written.len()))
}

/// With decimal points, and commas between arguments. Everything else stays as it was typed.
pub fn in_stored_marks(typed: &str, has_decimal_comma: bool) -> String {
    with_marks(typed, has_decimal_comma, ['.', ','])
}

/// A stored formula as a field shows it.
pub fn in_local_marks(stored: &str, has_decimal_comma: bool) -> String {
    if has_decimal_comma { with_marks(stored, false, [',', ';']) } else { stored.into() }
}

fn with_marks(text: &str, has_decimal_comma: bool, [decimal, between]: [char; 2]) -> String {
    let mut signs: Vec<char> = text.chars().collect();
    for (token, place) in tokens(text, has_decimal_comma) {
        for sign in signs[place].iter_mut().filter(|sign| ['.', ',', ';'].contains(sign)) {
            *sign = if token == Token::Sign(',') { between } else { decimal };
        }
    }
    signs.into_iter().collect()
}

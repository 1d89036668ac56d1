//! Reads a formula as a pupil writes it, and points at what it cannot read.

use super::tokens::{Token, tokens};
use super::{Formula, Function, Operator};
use schemars::JsonSchema;
use serde::Serialize;
use std::ops::Range;
use std::rc::Rc;

pub const MOST_LETTERS: usize = 300;
pub const MOST_NESTING: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "FormulaFault")]
pub enum Fault {
    TooLong,
    TooDeep,
    /// A number, a letter or a bracket should stand here.
    Missing,
    Unclosed,
    Unexpected,
    UnknownName,
    /// As in `x2`, which may mean a product or a power.
    NumberAfter,
    /// `max` or `min` without two.
    Arguments,
    Condition,
    TooLarge,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Misreading {
    pub fault: Fault,
    /// In characters. It is empty at the end of the text.
    pub place: Range<usize>,
}

type Read = Result<Formula, Misreading>;

/// `variables` are the letters that it may hold, beside e and π.
pub fn read(text: &str, variables: &str, has_decimal_comma: bool) -> Read {
    if text.chars().nth(MOST_LETTERS).is_some() {
        return Err(Misreading { fault: Fault::TooLong, place: MOST_LETTERS..MOST_LETTERS + 1 });
    }
    let tokens = tokens(text, has_decimal_comma);
    // A name in front, as in "f(x) =", says nothing new.
    let is_name =
        |own: &&(Token, Range<usize>)| matches!(own.0, Token::Letter(_) | Token::Sign('(' | ',' | ')'));
    let name = tokens.iter().take_while(is_name).count();
    let next = if name > 0 && matches!(tokens.get(name), Some((Token::Sign('='), _))) { name + 1 } else { 0 };
    let mut reader =
        Reader { text: text.chars().collect(), tokens, next, variables, depth: 0, is_in_bars: false };
    let formula = reader.sum()?;
    if reader.peek().is_some() { reader.fail(Fault::Unexpected) } else { Ok(formula) }
}

struct Reader<'a> {
    text: Vec<char>,
    tokens: Vec<(Token, Range<usize>)>,
    next: usize,
    variables: &'a str,
    depth: usize,
    /// Whether the next | closes an absolute value.
    is_in_bars: bool,
}

impl Reader<'_> {
    fn peek(&self) -> Option<Token> {
        self.tokens.get(self.next).map(|(token, _)| *token)
    }

    fn takes(&mut self, sign: char) -> bool {
        let is_next = self.peek() == Some(Token::Sign(sign));
        self.next += usize::from(is_next);
        is_next
    }

    fn fail<T>(&self, fault: Fault) -> Result<T, Misreading> {
        self.fail_at(self.next, fault)
    }

    fn fail_at<T>(&self, token: usize, fault: Fault) -> Result<T, Misreading> {
        let end = self.text.len();
        Err(Misreading { fault, place: self.tokens.get(token).map_or(end..end, |(_, place)| place.clone()) })
    }

    fn nested(&mut self, is_in_bars: bool, read: impl FnOnce(&mut Self) -> Read) -> Read {
        if self.depth == MOST_NESTING {
            return self.fail(Fault::TooDeep);
        }
        let outer = std::mem::replace(&mut self.is_in_bars, is_in_bars);
        self.depth += 1;
        let inner = read(self);
        self.depth -= 1;
        self.is_in_bars = outer;
        inner
    }

    fn sum(&mut self) -> Read {
        let mut sum = self.signed(Self::product)?;
        loop {
            let operator = match () {
                _ if self.takes('+') => Operator::Add,
                _ if self.takes('-') => Operator::Subtract,
                _ => return Ok(sum),
            };
            sum = Formula::pair(operator, sum, self.signed(Self::product)?);
        }
    }

    fn signed(&mut self, read: fn(&mut Self) -> Read) -> Read {
        if self.takes('-') {
            return Ok(Formula::Minus(Rc::new(self.nested(self.is_in_bars, |own| own.signed(read))?)));
        }
        self.takes('+');
        read(self)
    }

    fn product(&mut self) -> Read {
        let mut product = self.power()?;
        loop {
            let (operator, factor) = match self.peek() {
                _ if self.takes('*') => (Operator::Multiply, self.signed(Self::power)?),
                _ if self.takes('/') => (Operator::Divide, self.signed(Self::power)?),
                Some(Token::Number(_)) => return self.fail(Fault::NumberAfter),
                Some(Token::Sign('|')) if !self.is_in_bars => (Operator::Multiply, self.power()?),
                Some(
                    Token::Letter(_) | Token::Function(_) | Token::Extreme(_) | Token::If | Token::Sign('('),
                ) => (Operator::Multiply, self.power()?),
                _ => return Ok(product),
            };
            product = Formula::pair(operator, product, factor);
        }
    }

    /// Factors with nothing between them, which belong together in `e^-tz` and `sin 2x`.
    fn run(&mut self) -> Read {
        let is_bracket = self.peek() == Some(Token::Sign('('));
        let mut product = self.power()?;
        while !is_bracket
            && let Some((Token::Letter(letter), place)) = self.tokens.get(self.next)
            && *letter != 'e'
            && self.tokens[self.next - 1].1.end == place.start
        {
            product = Formula::pair(Operator::Multiply, product, self.power()?);
        }
        Ok(product)
    }

    fn power(&mut self) -> Read {
        let base = self.atom()?;
        let exponent = if let Some(Token::Raised(exponent)) = self.peek() {
            self.next += 1;
            Formula::Number(exponent)
        } else if self.takes('^') {
            let read = if base == Formula::Letter('e') { Self::run } else { Self::power };
            self.nested(self.is_in_bars, |own| own.signed(read))?
        } else {
            return Ok(base);
        };
        Ok(Formula::pair(Operator::Power, base, exponent))
    }

    fn atom(&mut self) -> Read {
        let first = self.next;
        let Some(token) = self.peek() else { return self.fail(Fault::Missing) };
        self.next += 1;
        match token {
            Token::Number(number) if number.is_finite() => Ok(Formula::Number(number)),
            Token::Number(_) => self.fail_at(first, Fault::TooLarge),
            Token::Letter(letter) if "eπ".contains(letter) || self.variables.contains(letter) => {
                Ok(Formula::Letter(letter))
            }
            Token::Letter(_) => {
                Err(Misreading { fault: Fault::UnknownName, place: self.word_at(self.tokens[first].1.start) })
            }
            Token::Sign('(') => self.enclosed(first, ')'),
            Token::Sign('|') => Ok(Formula::call(Function::Abs, self.enclosed(first, '|')?)),
            Token::Function(function) => {
                // As in sin²x. A minus there may mean the inverse, and is not read.
                let has_sign = self.takes('^');
                let power = match (has_sign, self.peek()) {
                    (true, Some(Token::Number(power))) | (false, Some(Token::Raised(power)))
                        if power > 0.0 && power.is_finite() =>
                    {
                        power
                    }
                    (true, _) => return self.fail(Fault::Unexpected),
                    (false, _) => return self.call(function),
                };
                self.next += 1;
                Ok(Formula::pair(Operator::Power, self.call(function)?, Formula::Number(power)))
            }
            Token::Extreme(operator) => self.nested(false, |own| own.extreme(operator, first)),
            Token::If => self.nested(false, |own| own.branches(first)),
            Token::Sign(sign) if "+*/^),".contains(sign) => self.fail_at(first, Fault::Missing),
            _ => self.fail_at(first, Fault::Unexpected),
        }
    }

    fn call(&mut self, function: Function) -> Read {
        let argument = match self.takes('(') {
            true => self.enclosed(self.next - 1, ')'),
            false => self.nested(self.is_in_bars, |own| own.signed(Self::run)),
        };
        Ok(Formula::call(function, argument?))
    }

    fn word_at(&self, at: usize) -> Range<usize> {
        let is_letter = |sign: &&char| sign.is_alphabetic();
        at - self.text[..at].iter().rev().take_while(is_letter).count()
            ..at + self.text[at..].iter().take_while(is_letter).count()
    }

    fn enclosed(&mut self, opening: usize, closing: char) -> Read {
        let inner = self.nested(closing == '|', Self::sum)?;
        self.close(opening, closing).map(|()| inner)
    }

    fn close(&mut self, opening: usize, closing: char) -> Result<(), Misreading> {
        match self.peek() {
            _ if self.takes(closing) => Ok(()),
            None | Some(Token::Sign(')')) => self.fail_at(opening, Fault::Unclosed),
            Some(_) => self.fail(Fault::Unexpected),
        }
    }

    /// The next argument of the token `name`, after the sign that must come before it.
    fn argument(&mut self, before: char, name: usize, fault: Fault) -> Read {
        if self.takes(before) { self.sum() } else { self.fail_at(name, fault) }
    }

    fn extreme(&mut self, operator: Operator, name: usize) -> Read {
        let first = self.argument('(', name, Fault::Arguments)?;
        let mut all = Formula::pair(operator, first, self.argument(',', name, Fault::Arguments)?);
        while self.takes(',') {
            all = Formula::pair(operator, all, self.sum()?);
        }
        self.close(name + 1, ')').map(|()| all)
    }

    fn branches(&mut self, name: usize) -> Read {
        let left = self.argument('(', name, Fault::Condition)?;
        let Some(Token::Comparison(comparison)) = self.peek() else {
            return self.fail_at(name, Fault::Condition);
        };
        self.next += 1;
        let parts = [
            left,
            self.sum()?,
            self.argument(',', name, Fault::Condition)?,
            self.argument(',', name, Fault::Condition)?,
        ];
        self.close(name + 1, ')').map(|()| Formula::If(comparison, Rc::new(parts)))
    }
}

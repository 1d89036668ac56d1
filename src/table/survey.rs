//! What a column holds, counted in one pass.

use std::collections::{HashMap, HashSet};

use super::cell::{Cell, Content, Label};
use super::grid::CELL_COST;
use super::number::{Evidence, Number, currency};
use super::units::{CLOCK, STOPWATCH, measurement, singular};
use crate::math::extent;
use crate::pace;

pub const LISTED_LABELS: usize = 50;
/// Text with more labels than this is seldom a category.
const FEW_LABELS: usize = 20;

#[derive(Default)]
pub struct Survey {
    /// The first distinct values, each as it is first spelt.
    pub labels: Vec<String>,
    pub distinct: usize,
    /// How often the first label occurs.
    pub first_count: usize,
    pub missing: usize,
    /// Of the missing values.
    pub dashes: usize,
    pub errors: usize,
    pub numbers: usize,
    pub zeros: usize,
    pub texts: usize,
    /// Texts such as `PC 17599`.
    pub codes: usize,
    pub decimal_marks: Evidence,
    pub has_percentages: bool,
    pub has_fractions: bool,
    /// Whether any number depends on its decimal mark.
    pub has_ambiguous: bool,
    /// Among the texts: the times that are written like 6:30, and like 6:30:00.
    times: [Times; 2],
    /// How many numbers have each.
    currencies: Vec<(&'static str, usize)>,
    /// The two lowest and the two highest distinct numbers, or all if there are fewer. Sorted.
    pub extremes: Vec<f64>,
    /// Among the texts, by each unit's singular.
    units: HashMap<String, Measurements>,
    /// The largest size of the numbers that have their unit written.
    pub largest_measured: f64,
}

#[derive(Default)]
struct Measurements {
    /// As it is first spelt.
    unit: String,
    count: usize,
    largest: f64,
}

#[derive(Default)]
struct Times {
    count: usize,
    /// In the unit of the first part.
    sum: f64,
}

impl Survey {
    pub async fn of(cells: impl Iterator<Item = (Cell<'_>, Content)>) -> Self {
        let mut survey = Self::default();
        let mut seen = HashSet::new();
        let mut first = None;
        let mut previous = None;
        for (cell, content) in cells {
            pace::spend(CELL_COST + cell.text.len()).await;
            let Some(label) = survey.count(cell, content) else { continue };
            survey.first_count += usize::from(*first.get_or_insert_with(|| label.clone()) == label);
            // Hashing is slow, and values often repeat.
            if previous.replace(label.clone()).as_ref() != Some(&label)
                && seen.insert(label)
                && survey.labels.len() < LISTED_LABELS
            {
                survey.labels.push(cell.text.into());
            }
        }
        survey.distinct = seen.len();
        survey
    }

    /// Returns the cell's label, if it has one.
    fn count(&mut self, cell: Cell, content: Content) -> Option<Label> {
        match content {
            Content::Missing => {
                self.missing += 1;
                self.dashes += usize::from(cell.is_dash());
                None
            }
            Content::FormulaError => {
                self.errors += 1;
                None
            }
            Content::Text => {
                self.count_text(cell.text);
                Some(cell.label())
            }
            Content::Number(number) => {
                self.count_number(number, cell.text);
                Some(Label::from(number))
            }
        }
    }

    fn count_text(&mut self, text: &str) {
        self.texts += 1;
        if !text.bytes().any(|byte| byte.is_ascii_digit()) {
            return;
        }
        self.codes += usize::from(text.starts_with(char::is_uppercase) && !text.contains(char::is_lowercase));
        if let Some((number, unit)) = measurement(text).filter(|_| self.units.len() < LISTED_LABELS) {
            let first = || Measurements { unit: unit.into(), ..Measurements::default() };
            let found = self.units.entry(singular(unit)).or_insert_with(first);
            found.count += 1;
            if unit == CLOCK {
                let times = &mut self.times[text.matches(':').count() - 1];
                times.count += 1;
                times.sum += number.smallest();
            }
            found.largest = found.largest.max(number.smallest().abs());
        }
    }

    fn count_number(&mut self, number: Number, text: &str) {
        let value = number.smallest();
        self.numbers += 1;
        self.zeros += usize::from(value == 0.0);
        self.decimal_marks =
            self.decimal_marks.and(number.evidence().map_or(Evidence::Absent, Evidence::Only));
        self.has_percentages |= number.is_percentage;
        self.has_fractions |= value.fract() != 0.0;
        self.has_ambiguous |= number.value(None).is_none();
        let is_dressed = text.bytes().any(|byte| !byte.is_ascii_digit() && !b".,-".contains(&byte));
        if is_dressed && let Some(sign) = currency(text) {
            match self.currencies.iter_mut().find(|(known, _)| *known == sign) {
                Some((_, count)) => *count += 1,
                None => self.currencies.push((sign, 1)),
            }
        }
        if text.ends_with(char::is_alphabetic) {
            self.largest_measured = self.largest_measured.max(value.abs());
        }
        if let Err(place) = self.extremes.binary_search_by(|kept| kept.total_cmp(&value)) {
            self.extremes.insert(place, value);
            if self.extremes.len() > 4 {
                self.extremes.remove(2);
            }
        }
    }

    pub fn filled(&self) -> usize {
        self.numbers + self.texts
    }

    /// Whether a few labels each come several times.
    pub fn has_few_labels(&self) -> bool {
        (1..=FEW_LABELS).contains(&self.distinct) && 3 * self.distinct <= 2 * self.filled()
    }

    pub fn hardly_repeats(&self) -> bool {
        10 * self.distinct >= 9 * self.filled()
    }

    /// Whether the numbers are whole, and leave none out between the lowest and the highest.
    pub fn is_run(&self) -> bool {
        let range = self.extremes.last().zip(self.extremes.first()).map(|(high, low)| high - low);
        self.texts == 0 && !self.has_fractions && range.is_some_and(|range| range < self.distinct as f64)
    }

    /// The unit that most cells have. One that only some have must go with numbers of the others' size.
    pub fn common_unit(&self) -> Option<String> {
        let largest_bare = self.extremes.iter().fold(0.0, |largest: f64, value| largest.max(value.abs()));
        let is_common = |found: &&Measurements| {
            let is_alike =
                found.count > 1 && (0.5 * largest_bare..=2.0 * largest_bare).contains(&found.largest);
            3 * found.count > 2 * self.texts && (found.count > self.numbers || is_alike)
        };
        let unit = &self.units.values().find(is_common)?.unit;
        // Beside 1:04:06, 53:05 is minutes and seconds, and beside 7:15:00, 6:30 is hours and minutes.
        let [short, long] = self.times.each_ref().map(|times| times.sum / times.count as f64);
        let is_race = unit == CLOCK && short > 60_f64.sqrt() * long;
        Some(if is_race { STOPWATCH.into() } else { unit.clone() })
    }

    /// The most common currency, if there are several.
    pub fn main_currency(&self) -> Option<&'static str> {
        let most_common = self.currencies.iter().max_by_key(|(_, count)| *count);
        most_common.filter(|_| self.currencies.len() > 1).map(|(sign, _)| *sign)
    }

    /// The labels such as 99 and −9 that stand apart from a few classes.
    pub fn codes_among_classes(&self) -> Vec<String> {
        let value = |label: &String| Cell::typed(label).number().map(Number::smallest);
        let is_code = |label: &&String| value(label).is_some_and(is_like_code);
        let (codes, classes): (Vec<&String>, Vec<&String>) = self.labels.iter().partition(is_code);
        let numbers: Vec<f64> = classes.iter().copied().filter_map(value).collect();
        let (lowest, highest) = extent(numbers.iter().copied());
        let is_apart = |code: &&String| value(code).is_some_and(|code| code > 3.0 * highest || code < 0.0);
        let are_classes = numbers.is_empty()
            || (numbers.iter().all(|number| number.fract() == 0.0)
                && highest - lowest <= numbers.len() as f64
                && lowest >= -1.0
                && codes.iter().all(is_apart));
        let holds = self.has_few_labels() && classes.len() > 1 && are_classes;
        codes.into_iter().filter(|_| holds).cloned().collect()
    }

    /// An extreme such as 999 or −1 that lies apart from the other numbers.
    pub fn likely_missing_code(&self) -> Option<f64> {
        let &[lowest, low, high, highest] = &self.extremes[..] else { return None };
        let is_nines = |value: f64| value.abs().to_string().bytes().all(|digit| digit == b'9');
        let is_high_code = is_nines(highest) && highest - high > high - low;
        let is_low_code = lowest < 0.0 && (is_nines(lowest) || lowest == -1.0) && low >= 0.0;
        is_high_code.then_some(highest).or(is_low_code.then_some(lowest))
    }
}

/// 9, 99, 98, 97, 88, 77, 999, −9 and so on.
fn is_like_code(value: f64) -> bool {
    let digits = value.abs().to_string();
    let nines = digits.trim_end_matches(['7', '8']);
    (!nines.is_empty() && nines.bytes().all(|digit| digit == b'9'))
        || ["77", "88", "777", "888"].contains(&digits.as_str())
}

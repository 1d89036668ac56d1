//! Guesses the target, its task and its positive class.

use super::TaskChoice;
use super::cell::Cell;
use super::column::Column;
use super::grid::Row;
use super::people::identifies_people;
use super::pictures::class_column;
use super::roles::{Reason, holds_long_numbers, is_patchy, unfit};
use super::survey::LISTED_LABELS;
use super::vocabulary::{
    AFTERTHOUGHTS, AMOUNTS, BACKGROUND, CLASSES, EVENTS, FINAL, JOINED_AMOUNTS, NO, OUTCOMES, PRICES,
    SIDE_PRICES, YES, without_unit,
};
use crate::data::{ColumnKind, Task};

/// A class with a smaller share of the rows marks an exception, and is seldom what a table is about.
const RARE: f64 = 0.02;
/// The points for a name such as _Comments_. Such a column does not count as the last.
const AFTERTHOUGHT: i32 = -30;
/// Of fewer different numbers, the largest is often far from the rest by chance.
const ENOUGH_TO_STAND_APART: usize = 8;
const MANY_COLUMNS: usize = 10;
/// Names with so many rows each may well be those of species.
const ROWS_OF_A_KIND: usize = 30;

/// The column, outside `features`, whose name, place and type speak most for it.
pub async fn target(
    columns: &[Column],
    rows: &[Row<'_>],
    features: &[usize],
    wanted: Option<TaskChoice>,
) -> (usize, Reason) {
    if wanted != Some(TaskChoice::Number)
        && !columns.iter().any(|column| OUTCOMES.end(column.name()))
        && let Some(index) = class_column(columns, rows).await.filter(|index| !features.contains(index))
    {
        return (index, Reason::LikeliestTarget);
    }
    let is_eligible = |index: usize| {
        let column = &columns[index];
        let fits = match unfit(column, index == 0) {
            None => column.survey.distinct > 1,
            // A lone label is chosen only so that the user hears that a class is missing.
            Some(Reason::Constant) => {
                name_points(column) > 0 || (index + 1 == columns.len() && is_yes_or_no(column))
            }
            Some(Reason::FreeText | Reason::Mixed) => could_be_class(column),
            Some(Reason::Identifier) if index + 1 == columns.len() => {
                let names_kinds = column.kind() == ColumnKind::Text
                    && column.survey.filled() >= ROWS_OF_A_KIND * column.survey.distinct;
                // Large numbers that are all a table has to predict are quantities.
                names_kinds
                    || (columns.len() == 2 && holds_long_numbers(column) && !identifies_people(column))
            }
            Some(_) => false,
        };
        fits && (!is_patchy(column) || name_points(column) > 0)
    };
    let suits_task = |column: &Column| match wanted {
        Some(TaskChoice::Number) => column.kind() == ColumnKind::Number && column.survey.distinct > 2,
        Some(TaskChoice::Classes) => task(column) == TaskChoice::Classes,
        Some(TaskChoice::Two) => could_be_class(column),
        None => true,
    };
    let eligible: Vec<usize> = (0..columns.len()).filter(|&index| is_eligible(index)).collect();
    let class_like: Vec<usize> =
        eligible.iter().copied().filter(|&index| type_points(&columns[index]) > 0).collect();
    // Tables of many measurements often begin with the class. That is weaker evidence than another column's name.
    let is_named = |index: usize| name_points(&columns[index]) > 0;
    let is_leading_class = |index: usize| {
        index < 2
            && eligible.len() > MANY_COLUMNS
            && class_like == [index]
            && (is_named(index) || !eligible.iter().any(|&other| is_named(other)))
    };
    let is_final = |index: usize| is_named(index) && FINAL.occur_in(columns[index].name());
    let last = eligible.iter().rfind(|&&index| name_points(&columns[index]) > AFTERTHOUGHT);
    let place_points = |index: usize| match index {
        _ if last == Some(&index) || is_final(index) => 40,
        _ if is_leading_class(index) => 45,
        _ if eligible.first() == Some(&index) => 20,
        _ => 0,
    };
    // Among a thing's properties, its price is the one to predict, unless a name tells of some other outcome.
    let has_outcome = eligible.iter().any(|&index| is_outcome(&columns[index]));
    let price_points = |column: &Column| if is_price(column) && !has_outcome { 35 } else { 0 };
    let rank = |&index: &usize| {
        let column = &columns[index];
        let points = name_points(column) + price_points(column) + place_points(index) + type_points(column);
        (!features.contains(&index), eligible.contains(&index), suits_task(column), points)
    };
    let best = (0..columns.len()).max_by_key(rank).unwrap_or(0);
    let reason = match best {
        _ if is_named(best) => Reason::NamedLikeTarget,
        _ if last == Some(&best) => Reason::Last,
        _ => Reason::LikeliestTarget,
    };
    (best, reason)
}

fn name_points(column: &Column) -> i32 {
    let name = without_unit(column.name());
    let is_amount = AMOUNTS.end(&name) || JOINED_AMOUNTS.end_a_word_in(&name);
    let asks_leave = ["may we ", "can we ", "må vi "].iter().any(|start| name.starts_with(start));
    match name {
        _ if OUTCOMES.end(&name) => 60,
        _ if is_amount && FINAL.occur_in(&name) => 59,
        _ if is_outcome(column) || is_amount || is_price(column) => 42,
        _ if BACKGROUND.has(&name) || holds_school_classes(column) => -20,
        _ if AFTERTHOUGHTS.occur_in(&name) || asks_leave => AFTERTHOUGHT,
        _ => 0,
    }
}

fn is_outcome(column: &Column) -> bool {
    let name = without_unit(column.name());
    let is_class = CLASSES.has(&name) && could_be_class(column) && !holds_school_classes(column);
    OUTCOMES.end(&name) || is_class || (EVENTS.occur_in(&name) && column.survey.distinct == 2)
}

fn holds_school_classes(column: &Column) -> bool {
    let is_school_class = |label: &String| {
        label.starts_with(|sign: char| sign.is_ascii_digit())
            && label.ends_with(char::is_alphabetic)
            && label.chars().count() <= 4
    };
    CLASSES.has(column.name()) && column.survey.labels.iter().all(is_school_class)
}

fn is_price(column: &Column) -> bool {
    let name = column.name();
    let is_named = PRICES.end_a_word_in(name) || without_unit(name).rsplit(' ').next() == Some("rent");
    is_named && !SIDE_PRICES.occur_in(name) && column.kind() == ColumnKind::Number
}

fn type_points(column: &Column) -> i32 {
    let survey = &column.survey;
    let smaller_class = survey.first_count.min(survey.filled() - survey.first_count);
    match survey.distinct {
        2 if (smaller_class as f64) < RARE * survey.filled() as f64 => 10,
        1 | 2 if is_yes_or_no(column) => 30,
        2 => 25,
        _ if task(column) == TaskChoice::Classes && survey.has_few_labels() => 18,
        _ => 0,
    }
}

fn is_yes_or_no(column: &Column) -> bool {
    column.survey.labels.iter().any(|label| YES.has(label) || NO.has(label))
}

/// Numbers are classes only where they are a short run of whole numbers that repeat, such as 0, 1, 2.
pub fn task(target: &Column) -> TaskChoice {
    let survey = &target.survey;
    let repeats = survey.has_few_labels() && 2 * survey.distinct <= survey.filled();
    match target.kind() {
        _ if survey.distinct <= 2 => TaskChoice::Two,
        ColumnKind::Number if repeats && survey.is_run() && target.reading.unit.is_none() => {
            TaskChoice::Classes
        }
        ColumnKind::Number => TaskChoice::Number,
        _ if survey.distinct > Task::MOST_CLASSES => TaskChoice::Two,
        _ => TaskChoice::Classes,
    }
}

/// What stands for a missing value in the target: codes beside its classes, or nines far beyond its numbers.
pub fn missing_codes(target: &Column) -> Vec<String> {
    let mut codes = target.survey.codes_among_classes();
    // 999 is a likely price.
    if codes.is_empty() && !is_price(target) && target.survey.distinct >= ENOUGH_TO_STAND_APART {
        let far = target.survey.likely_missing_code().filter(|code| code.abs() >= 99.0);
        codes.extend(far.map(|code| code.to_string()));
    }
    codes
}

pub fn could_be_class(column: &Column) -> bool {
    let survey = &column.survey;
    let labels_repeat = survey.distinct < survey.filled() && survey.distinct <= LISTED_LABELS;
    survey.distinct <= 2 || survey.has_few_labels() || (column.kind() != ColumnKind::Number && labels_repeat)
}

pub fn positive(target: &Column) -> Option<&String> {
    let labels = || target.survey.labels.iter();
    let value = |label: &str| Cell::typed(label).number().map_or(f64::MIN, |number| number.smallest());
    let usual = match target.kind() {
        ColumnKind::Number => labels().max_by(|a, b| value(a).total_cmp(&value(b))),
        _ => labels().find(|label| YES.has(label)),
    };
    let says_no = |label: &str| NO.occur_in(label) || Cell::typed(label).is_dash();
    usual.or_else(|| labels().find(|label| !says_no(label))).or(labels().next())
}

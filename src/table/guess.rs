//! Guesses the target, the task, the positive class and the features.

use super::TaskChoice;
use super::cell::Cell;
use super::column::{Column, ColumnKind, LISTED_LABELS};
use super::layout::Table;
use crate::data::Task;

pub const MAX_FEATURES: usize = 200;
/// Text with more labels than this is seldom a category.
const FEW_LABELS: usize = 20;

const TARGET_NAMES: &str = "class label target outcome species klasse kategori класс метка";
const YES_LABELS: &str = "yes y true positive pass passed ja j sand sandt positiv bestået да истина сдал +";
const NO_WORDS: &str = "no n not non false negative fail failed nej ikke falsk negativ нет не ложь";
const IDENTIFIER_NAMES: &str = "# n° no no. nr nr. number nummer row række index rownames date dato \
    timestamp tidsstempel elev student номер дата ученик";
const IDENTIFIER_WORDS: &str = "id ids unnamed name navn fornavn efternavn elevnummer elevnr løbenummer cpr \
    email имя фамилия фио";

fn is_among(list: &str, text: &str) -> bool {
    let text = text.to_lowercase();
    list.split(' ').any(|word| word == text)
}

fn has_word_among(list: &str, text: &str) -> bool {
    text.split(|c: char| !c.is_alphanumeric()).any(|word| is_among(list, word))
}

/// The column, outside `features`, that looks most like a target for the task.
pub fn target(columns: &[Column], features: &[usize], wanted: Option<TaskChoice>) -> usize {
    let rank = |&index: &usize| {
        let column = &columns[index];
        let is_category = has_few_labels(column) && !is_identifier(column);
        (
            !features.contains(&index),
            column.filled() > column.missing,
            wanted != Some(TaskChoice::Classes) || task(column) == TaskChoice::Classes,
            wanted != Some(TaskChoice::Number)
                || (column.kind() == ColumnKind::Number && column.distinct > 2),
            is_category && is_among(TARGET_NAMES, &column.name),
            column.distinct == 2,
            is_category && column.distinct > 1,
            is_category && column.kind() == ColumnKind::Text,
            index + 1 == columns.len(),
            column.labels.iter().any(|label| is_among(YES_LABELS, label)),
        )
    };
    (0..columns.len()).max_by_key(rank).unwrap_or(0)
}

/// Numbers are classes only where they are a short run of whole numbers that repeat, such as 0, 1, 2.
pub fn task(target: &Column) -> TaskChoice {
    let values = target.labels.iter().filter_map(|label| Some(Cell::typed(label).number()?.smallest()));
    let (lowest, highest) = crate::math::extent(values.clone());
    let is_run =
        values.clone().all(|value| value.fract() == 0.0) && highest - lowest < target.distinct as f64;
    match target.kind() {
        _ if target.distinct <= 2 => TaskChoice::Two,
        ColumnKind::Text if target.distinct > Task::MOST_CLASSES => TaskChoice::Two,
        ColumnKind::Text => TaskChoice::Classes,
        ColumnKind::Number if is_run && has_few_labels(target) => TaskChoice::Classes,
        ColumnKind::Number => TaskChoice::Number,
    }
}

pub fn could_be_class(column: &Column) -> bool {
    let labels_repeat = column.distinct < column.filled() && column.distinct <= LISTED_LABELS;
    column.distinct <= 2 || has_few_labels(column) || (column.kind() == ColumnKind::Text && labels_repeat)
}

pub fn positive(target: &Column) -> Option<&String> {
    let labels = || target.labels.iter();
    let value = |label: &str| Cell::typed(label).number().map_or(f64::MIN, |number| number.smallest());
    let usual = match target.kind() {
        ColumnKind::Number => labels().max_by(|a, b| value(a).total_cmp(&value(b))),
        ColumnKind::Text => labels().find(|label| is_among(YES_LABELS, label)),
    };
    usual.or_else(|| labels().find(|label| !has_word_among(NO_WORDS, label))).or(labels().next())
}

pub fn features(table: &Table, columns: &[Column], target: usize) -> Vec<usize> {
    let others = || (0..columns.len()).filter(|&index| index != target);
    let mut room = MAX_FEATURES;
    let mut chosen = Vec::new();
    for index in
        others().filter(|&index| is_informative(&columns[index]) && !numbers_rows(table, columns, index))
    {
        let column = &columns[index];
        let width = if column.kind() == ColumnKind::Number { 1 } else { column.distinct };
        if width <= room {
            room -= width;
            chosen.push(index);
        }
    }
    if chosen.is_empty() {
        chosen.extend(others().filter(|&index| columns[index].kind() == ColumnKind::Number));
    }
    chosen
}

fn is_informative(column: &Column) -> bool {
    let is_usable = match column.kind() {
        ColumnKind::Number => true,
        ColumnKind::Text => {
            has_few_labels(column) && column.distinct > 1 && !column.labels.iter().all(|label| is_date(label))
        }
    };
    is_usable && column.filled() >= column.missing && !is_identifier(column)
}

fn has_few_labels(column: &Column) -> bool {
    (1..=FEW_LABELS).contains(&column.distinct) && 2 * column.distinct <= column.filled()
}

fn is_identifier(column: &Column) -> bool {
    let name = &column.name;
    let is_unique = 10 * column.distinct >= 9 * column.filled();
    let ends_in_id = name.ends_with("Id") || name.ends_with("ID");
    has_word_among(IDENTIFIER_WORDS, name)
        || name.starts_with('№')
        || (is_unique && (ends_in_id || is_among(IDENTIFIER_NAMES, name)))
}

/// In a short table, a named column of 1, 2, 3 may well be hours of study.
fn numbers_rows(table: &Table, columns: &[Column], index: usize) -> bool {
    let column = &columns[index];
    let lacks_name = table.header.is_some_and(|header| header.cell(column.place).text.is_empty());
    column.counts_rows && (lacks_name || (index == 0 && table.rows.len() >= 20))
}

fn is_date(text: &str) -> bool {
    let parts = text.split(['-', '/', '.', ':', ' ']);
    parts.filter(|part| part.parse::<u16>().is_ok()).count() >= 3
}

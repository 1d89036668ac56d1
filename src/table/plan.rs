//! Settles the choices against a book, guessing what is left out.

use super::cell::{folded, position_by_name};
use super::choices::ONE_HOT_JOINT;
use super::column::Column;
use super::feature::NumberStyle;
use super::formats::Sheet;
use super::grid::Row;
use super::layout::Table;
use super::roles::{self, Reason};
use super::sheet::choose_table;
use super::{Book, Choices, Problem, TaskChoice, filter, guess, pictures};
use crate::data::ColumnReading;
use crate::pace;

pub struct Plan<'a> {
    pub sheet: &'a Sheet,
    pub table: Table<'a>,
    /// The table's rows that pass the filters.
    pub rows: Vec<Row<'a>>,
    pub columns: Vec<Column>,
    pub style: NumberStyle,
    /// For each column.
    pub reasons: Vec<Reason>,
    /// Left out for a list without labels.
    pub target: Option<usize>,
    pub features: Vec<usize>,
    pub task: TaskChoice,
    /// Whether the features are pixels.
    pub has_pictures: bool,
    /// For two classes. `None` if the target column is empty.
    pub positive: Option<String>,
    /// The first name in the choices that the table lacks. A guess stands in for it.
    pub unknown_column: Option<String>,
}

impl<'a> Plan<'a> {
    pub async fn settle(book: &'a Book, choices: &Choices) -> Result<Self, Problem> {
        let (sheet, table) = choose_table(book, choices).await?;
        let columns = survey_columns(&table, choices).await;
        let mut plan = Self {
            sheet,
            rows: table.rows.clone(),
            table,
            style: NumberStyle::of(&columns, book.separator, choices),
            reasons: vec![Reason::Chosen; columns.len()],
            columns,
            target: None,
            features: vec![],
            task: choices.chosen_task().unwrap_or(TaskChoice::Two),
            has_pictures: false,
            positive: None,
            unknown_column: None,
        };
        plan.apply_filters(choices).await?;
        for name in choices.feature_names().into_iter().flatten() {
            let found = plan.find_feature(name).map(|(index, _)| index);
            let new = plan.noting_unknown(name, found).filter(|index| !plan.features.contains(index));
            plan.features.extend(new);
        }
        if !choices.is_unlabelled() {
            plan.choose_roles(choices).await;
        }
        Ok(plan)
    }

    /// The columns of the features, and then that of any target.
    pub fn used(&self) -> impl Iterator<Item = usize> {
        self.features.iter().copied().chain(self.target)
    }

    /// By its name in the file, or else on the page.
    fn find_column(&self, name: &str) -> Option<usize> {
        let in_file = self.columns.iter().map(|column| column.reading.column.as_str());
        position_by_name(in_file, name)
            .or_else(|| position_by_name(self.columns.iter().map(Column::name), name))
    }

    /// The column behind a feature, and the label if the feature is one-hot.
    pub fn find_feature<'n>(&self, name: &'n str) -> Option<(usize, Option<&'n str>)> {
        let find = |name: &str| {
            position_by_name(self.columns.iter().map(Column::name), name).or(self.find_column(name))
        };
        find(name).map(|index| (index, None)).or_else(|| {
            name.rmatch_indices(ONE_HOT_JOINT)
                .find_map(|(at, joint)| Some((find(&name[..at])?, Some(&name[at + joint.len()..]))))
        })
    }

    fn noting_unknown(&mut self, name: &str, found: Option<usize>) -> Option<usize> {
        if found.is_none() {
            self.unknown_column.get_or_insert_with(|| name.to_owned());
        }
        found
    }

    async fn apply_filters(&mut self, choices: &Choices) -> Result<(), Problem> {
        for filter in choices.filters.iter().flatten() {
            if let Some(index) = self.noting_unknown(&filter.column, self.find_column(&filter.column)) {
                self.rows = filter::passing(&self.rows, filter, &self.columns[index], &self.style).await?;
            }
        }
        if self.rows.len() < self.table.rows.len() && !self.rows.is_empty() {
            for column in &mut self.columns {
                column.resurvey(&self.rows).await;
            }
        }
        Ok(())
    }

    async fn are_pixels(&self, indices: &[usize], wanted: Option<bool>) -> bool {
        let columns: Vec<&Column> = indices.iter().map(|&index| &self.columns[index]).collect();
        pictures::are_pixels(&columns, &self.rows, wanted).await
    }

    async fn choose_roles(&mut self, choices: &Choices) {
        let chosen = choices.target_name().and_then(|name| self.noting_unknown(name, self.find_column(name)));
        let (target, reason) = match chosen {
            Some(target) => (target, Reason::Chosen),
            None => guess::target(&self.columns, &self.rows, &self.features, choices.chosen_task()).await,
        };
        self.target = Some(target);
        if choices.like.is_none() && choices.positive.is_none() {
            let codes = guess::missing_codes(&self.columns[target]);
            self.columns[target].guess_missing(codes, &self.rows).await;
        }
        let others: Vec<usize> = (0..self.columns.len()).filter(|&index| index != target).collect();
        self.reasons = match self.are_pixels(&others, None).await {
            true => vec![Reason::Usable; self.columns.len()],
            false => roles::reasons(&self.columns, target, &self.rows, &self.style).await,
        };
        self.reasons[target] = reason;
        if choices.feature_names().is_none() {
            let is_feature = |&index: &usize| {
                let ticked = choices
                    .ticked
                    .iter()
                    .flatten()
                    .find(|(name, _)| *name == self.columns[index].reading.column);
                index != target
                    && ticked.map_or(self.reasons[index] == Reason::Usable, |(_, is_ticked)| *is_ticked)
            };
            self.features = (0..self.columns.len()).filter(is_feature).collect();
        }

        self.has_pictures = self.are_pixels(&self.features, choices.pictures).await;

        let column = &self.columns[target];
        let guessed = match column.survey.distinct {
            _ if column.reading.any_of.is_some() || column.reading.at_least.is_some() => TaskChoice::Two,
            3.. if self.has_pictures && pictures::has_classes(column) => TaskChoice::Classes,
            _ => guess::task(column),
        };
        self.task = choices.chosen_task().unwrap_or(guessed);
        let positive = choices.like.as_ref().map_or(&choices.positive, |like| &like.positive).as_ref();
        self.positive =
            positive.or_else(|| guess::positive(column)).filter(|_| self.task == TaskChoice::Two).cloned();
    }
}

async fn survey_columns(table: &Table<'_>, choices: &Choices) -> Vec<Column> {
    let mut columns = Vec::new();
    for (place, name) in &table.columns {
        let is_named = |known: &String| folded(known) == folded(name);
        let chosen = (choices.readings().find(|reading| reading.column == *name))
            .or_else(|| {
                choices
                    .readings()
                    .find(|reading| is_named(&reading.column) || reading.name.as_ref().is_some_and(is_named))
            })
            .filter(|reading| {
                reading.column == *name || !table.columns.iter().any(|(_, other)| *other == reading.column)
            });
        let reading = ColumnReading { column: name.clone(), ..chosen.cloned().unwrap_or_default() };
        let lacks_name = table.header.as_ref().is_some_and(|header| header.name(*place).is_empty());
        let mends = choices.mended.as_deref().unwrap_or_default();
        columns.push(Column::new(*place, lacks_name, reading, mends, &table.rows).await);
        pace::report(columns.len(), table.columns.len());
    }
    join_one_hot_classes(&mut columns, table, choices).await;
    columns
}

/// The columns stay apart if the choices name one of them.
async fn join_one_hot_classes(columns: &mut Vec<Column>, table: &Table<'_>, choices: &Choices) {
    let Some(block) = pictures::one_hot_classes(columns, &table.rows).await else { return };
    let parts = &columns[block.clone()];
    let named: Vec<&String> =
        choices.feature_names().into_iter().flatten().chain(choices.target_name()).collect();
    if parts.iter().any(|part| named.contains(&&part.reading.column)) {
        return;
    }
    let label = |(index, part): (usize, &Column)| {
        (part.place, if table.header.is_some() { part.name().into() } else { index.to_string() })
    };
    let name = format!("{} … {}", parts[0].name(), parts[parts.len() - 1].name());
    let joined = Column::of_one_hot(name, parts.iter().enumerate().map(label).collect(), &table.rows).await;
    columns.splice(block, [joined]);
}

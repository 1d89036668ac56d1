//! Why a file is refused.

use schemars::JsonSchema;
use serde::Serialize;

/// The largest file that is read.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Limits {
    pub bytes: usize,
    /// Data rows in a sheet.
    pub rows: usize,
    pub columns: usize,
    pub unpacked_bytes: usize,
}

const MEGABYTE: usize = 1 << 20;

pub const LIMITS: Limits =
    Limits { bytes: 25 * MEGABYTE, rows: 100_000, columns: 1100, unpacked_bytes: 200 * MEGABYTE };

/// Rows are numbered from 1, as a spreadsheet program shows them.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema, thiserror::Error)]
#[serde(tag = "code", rename_all = "camelCase")]
#[schemars(rename = "TableProblem")]
pub enum Problem {
    #[error("The file is larger than {} MB.", limit / MEGABYTE)]
    FileTooLarge { limit: usize },
    #[error("The workbook unpacks to more than {} MB.", limit / MEGABYTE)]
    UnpackedTooLarge { limit: usize },
    #[error("The table has more than {limit} rows.")]
    TooManyRows { limit: usize },
    #[error("The table has more than {limit} columns.")]
    TooManyColumns { limit: usize },
    #[error("This is not a spreadsheet. Save it as xlsx, xls, ods, csv or tsv.")]
    UnknownFormat,
    #[error("Binary workbooks (xlsb) cannot be read. Save a copy as xlsx.")]
    BinaryWorkbook,
    #[error("The workbook is damaged ({detail}).")]
    Damaged { detail: String },
    #[error("The workbook is protected by a password. Save a copy without one.")]
    PasswordProtected,
    #[error("No table was found. It needs at least two columns and a row of data.")]
    NoTable,
    #[error("A quotation mark in row {row} is never closed.")]
    UnclosedQuote { row: u32 },
    #[error("Row {row} has more cells than the first row. Is a decimal comma splitting a number?")]
    ExtraCells { row: u32 },
    #[error("The request is not valid: {detail}.")]
    BadRequest { detail: String },
    #[error("There is no sheet {sheet}. The sheets are: {}.", available.join(", "))]
    UnknownSheet { sheet: String, available: Vec<String> },
    #[error("There is no column {column}. The columns are: {}.", available.join(", "))]
    UnknownColumn { column: String, available: Vec<String> },
    #[error("The column {column} has no label {label}. Its labels are: {}.", available.join(", "))]
    UnknownLabel { column: String, label: String, available: Vec<String> },
    #[error("The column {column} cannot be both the target and a feature.")]
    TargetIsFeature { column: String },
    #[error("Two columns are called {column}.")]
    RepeatedName { column: String },
    #[error("No row passes the filters.")]
    AllFilteredOut,
    #[error("Each line should have these values: {}. The list has {count}.", columns.join(", "))]
    WrongWidth { count: usize, columns: Vec<String> },
    #[error("Row {row}, column {column}: {text} is not one of the ordered answers.")]
    NotInOrder { row: u32, column: String, text: String },
    #[error("Row {row}, column {column}: {text} does not occur in the training data.")]
    UnseenLabel { row: u32, column: String, text: String },
    #[error("No column looks like something to predict. Choose the target.")]
    NoTarget,
    #[error("Choose at least one column as a feature.")]
    NoFeatures,
    #[error("That makes more than {limit} features. The column {column} alone gives {count}.")]
    TooManyFeatures { limit: usize, column: String, count: usize },
    #[error("{count} columns are features, and the limit is {limit}.")]
    TooManyFeatureColumns { limit: usize, count: usize },
    #[error("Every row lacks a value. The column {column} lacks the most.")]
    NoCompleteRows { column: String },
    #[error("The column {column} holds only one class, {label}. Two are needed.")]
    OneClass { column: String, label: String },
    #[error("The column {column} holds {count} classes, and the limit is {limit}.")]
    TooManyClasses { column: String, count: usize, limit: usize },
    #[error("Row {row}, column {column}: \"{text}\" is not a number.")]
    NotANumber { row: u32, column: String, text: String },
    #[error("Row {row}, column {column}: the formula gives the error {text}")]
    ErrorCell { row: u32, column: String, text: String },
    #[error("Row {row}, column {column}: {text} is too large.")]
    NumberTooLarge { row: u32, column: String, text: String },
    #[error("Row {row}, column {column}: is the mark in {text} a decimal mark or a thousands separator?")]
    AmbiguousNumber { row: u32, column: String, text: String },
    #[error("Row {row}, column {column}: {text} has no percent sign, but others in the column do.")]
    MixedPercent { row: u32, column: String, text: String },
    #[error("Row {row}, column {column}: {text} is in another currency than the others' {currency}")]
    MixedCurrencies { row: u32, column: String, text: String, currency: String },
    #[error("Row {row}, column {column}: {text} is not one of the classes in the training data.")]
    UnknownClass { row: u32, column: String, text: String },
    #[error("The workbook could not be written ({detail}).")]
    CannotWrite { detail: String },
}

impl Problem {
    pub(super) const UNPACKED_TOO_LARGE: Self = Self::UnpackedTooLarge { limit: LIMITS.unpacked_bytes };
    pub(super) const TOO_MANY_ROWS: Self = Self::TooManyRows { limit: LIMITS.rows };
    pub(super) const TOO_MANY_COLUMNS: Self = Self::TooManyColumns { limit: LIMITS.columns };

    pub(super) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged { detail: cause.to_string() }
    }
}

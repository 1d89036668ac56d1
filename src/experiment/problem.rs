//! Why an experiment was refused. The page translates the codes; `path` names the field.

use crate::formula::Fault;
use crate::train::settings::Kind;
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema, thiserror::Error)]
#[serde(tag = "code", rename_all = "camelCase")]
pub enum Problem {
    #[error("the experiment is not valid JSON: {detail}")]
    NotJson { detail: String },
    #[error("the experiment has version {version}, and this release reads versions 1 and 2")]
    Version { version: f64 },
    #[error("unknown key {path}")]
    UnknownKey { path: String },
    #[error("{path} is missing")]
    MissingKey { path: String },
    #[error("{path}: {detail}")]
    BadValue { path: String, detail: String },
    #[error("{path} is {value}, and must be from {low} to {high}")]
    OutOfRange { path: String, value: f64, low: f64, high: f64 },
    #[error("{path} is {value}, and must be above 0")]
    NotPositive { path: String, value: f64 },
    #[error("{path} has {count} entries, and the limit is {limit}")]
    TooMany { path: String, count: usize, limit: usize },
    #[error("{path} has {count} entries, and needs {needed}")]
    WrongLength { path: String, count: usize, needed: usize },
    #[error("the points have {count} features, and the limit is {limit}")]
    FeatureLimit { count: usize, limit: usize },
    #[error("{path} has {pixels} pixels, but the points have {features} features")]
    ImageSize { path: String, pixels: usize, features: usize },
    #[error("{path} must be true for numbers this large")]
    NeedsScaling { path: String },
    #[error("{path} is not a finite number")]
    NotFinite { path: String },
    #[error("{path} ends in {value}, but a class must be 1 or -1")]
    BadClass { path: String, value: f64 },
    #[error("{path} ends in {value}, but a class must be a whole number from 0 to {highest}")]
    BadClassNumber { path: String, value: f64, highest: usize },
    #[error("{path} is {}, which does not go with {with}. Use {}", kind.name(), counterpart.name())]
    WrongKind { path: String, kind: Kind, with: String, counterpart: Kind },
    #[error("{path} does not go with {with}")]
    DoesNotApply { path: String, with: String },
    #[error("{path} cannot be read at character {at}: {fault:?}")]
    BadFormula { path: String, fault: Fault, at: usize },
    #[error("there is no preset {name}")]
    UnknownPreset { name: String, available: Vec<String> },
    #[error("this is not an assignment, or it is damaged")]
    NotAnAssignment,
    #[error("this is not a hand-in, or it is damaged")]
    NotAHandIn,
    #[error("the file is from a newer release")]
    NewerFile,
    #[error("the hand-in is for another assignment")]
    OtherAssignment,
}

//! A setting that cannot be read.
//!
//! It stands here rather than in `tetris-settings`, so that a crate can name it without compiling a
//! TOML parser.

use std::fmt;

use crate::{CountError, shortened};

/// What is wrong with a setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SettingErrorKind {
    /// The text is not TOML.
    Syntax,
    /// The text has more in it than any settings need.
    TooLarge,
    /// There is no such setting, or not with the others that are given.
    Unknown,
    /// It is given twice, perhaps in two spellings.
    Repeated,
    /// It is needed, and not given.
    Missing,
    /// Its value is not of its type, or could be read in two ways.
    Invalid,
    /// Its value lies outside its limits.
    OutOfRange,
}

/// What is wrong with a value, whichever setting it is given to.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Problem {
    kind: SettingErrorKind,
    message: String,
}

impl Problem {
    /// `message` says what is wrong, and how to mend it.
    pub fn new(kind: SettingErrorKind, message: impl fmt::Display) -> Self {
        Self { kind, message: message.to_string() }
    }

    /// One of the kind [`SettingErrorKind::Invalid`].
    pub fn invalid(message: impl fmt::Display) -> Self {
        Self::new(SettingErrorKind::Invalid, message)
    }

    /// The same, found in the setting `key`.
    pub fn at(self, key: &str) -> SettingError {
        SettingError { key: Some(shortened(key, 80)), problem: self }
    }
}

impl From<CountError> for Problem {
    fn from(error: CountError) -> Self {
        Self::invalid(error)
    }
}

/// A setting that is missing, unknown or out of range, or TOML that does not parse.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{problem}", key.as_ref().map_or(String::new(), |key| format!("{key}: ")))]
pub struct SettingError {
    key: Option<String>,
    problem: Problem,
}

impl SettingError {
    /// The path of the setting, such as `optimizer.population`; `None` if the whole text is at
    /// fault.
    pub fn key(&self) -> Option<&str> {
        self.key.as_deref()
    }

    /// What is wrong.
    pub fn kind(&self) -> SettingErrorKind {
        self.problem.kind
    }
}

impl From<Problem> for SettingError {
    fn from(problem: Problem) -> Self {
        Self { key: None, problem }
    }
}

//! The one exception of the package.

use std::sync::{Arc, Mutex};

use pyo3::prelude::*;
use tetris_arena::{LabError, Mend};

pyo3::create_exception!(
    tetris_ai_lab,
    TetrisError,
    pyo3::exceptions::PyValueError,
    "Bad input, or a file or run that cannot be used."
);

pub(crate) fn error(cause: impl ToString) -> PyErr {
    TetrisError::new_err(cause.to_string())
}

/// How the caller of a function names the options of a game.
#[derive(Clone, Copy)]
pub(crate) enum Wording {
    /// As keywords of the function.
    Keywords,
    /// In the `settings` of a run, or in the file of an experiment.
    Settings,
}

impl Wording {
    /// `cause`, with its mend in these words.
    pub(crate) fn error(self, cause: impl Into<LabError>) -> PyErr {
        let cause = cause.into();
        match cause.mend().and_then(|mend| self.advice(&mend)) {
            Some(advice) => error(format!("{cause}; {advice}")),
            None => error(cause),
        }
    }

    fn advice(self, mend: &Mend) -> Option<String> {
        let name = |option: &str| match (self, option) {
            (Self::Keywords, "variant") => "game".into(),
            (Self::Keywords, _) => option.replace('-', "_"),
            (Self::Settings, _) => format!("the setting {option:?}"),
        };
        Some(match (mend, self) {
            (Mend::Set { option, value }, Self::Keywords) => {
                format!("use {}={value:?}", name(option))
            }
            (Mend::Set { option, value }, Self::Settings) => {
                format!("make {} {value:?}", name(option))
            }
            (Mend::Choose { option }, _) => format!("choose one with {}", name(option)),
            (Mend::Remove { option }, _) => format!("leave {} out", name(option)),
            (Mend::Resume, _) => "resume it, or choose another folder".into(),
            _ => return None,
        })
    }
}

/// An error of a function that takes a game's options as keywords.
pub(crate) fn game_error(cause: impl Into<LabError>) -> PyErr {
    Wording::Keywords.error(cause)
}

/// The first exception of Python's, kept while Rust winds down.
#[derive(Clone, Default)]
pub(crate) struct Raised(Arc<Mutex<Option<PyErr>>>);

impl Raised {
    pub(crate) fn keep<T>(&self, result: PyResult<T>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(exception) => {
                if let Ok(mut first) = self.0.lock() {
                    first.get_or_insert(exception);
                }
                None
            }
        }
    }

    /// Raises it again, if there was one.
    pub(crate) fn check(&self) -> PyResult<()> {
        self.0.lock().ok().and_then(|mut slot| slot.take()).map_or(Ok(()), Err)
    }
}

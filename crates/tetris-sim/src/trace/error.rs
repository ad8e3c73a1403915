//! Why a trace cannot be read.

use std::path::{Path, PathBuf};

use tetris_core::PlaceError;
use tetris_text::counted;

use super::format::VERSION;

/// A trace that cannot be read, or whose moves break the rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}, line {line}: {kind}", path.display())]
pub struct TraceError {
    pub(super) path: PathBuf,
    pub(super) line: u64,
    pub(super) kind: TraceErrorKind,
}

impl TraceError {
    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The line, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// What is wrong there.
    pub fn kind(&self) -> &TraceErrorKind {
        &self.kind
    }
}

/// What is wrong with a trace.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it")]
pub enum TraceErrorKind {
    #[error("cannot read it: {0}")]
    Unreadable(String),
    #[error("this is not a trace")]
    NotATrace,
    #[error("it has format version {0}, and this program reads up to {VERSION}; upgrade it")]
    Newer(u64),
    #[error("{0}")]
    Header(String),
    #[error("it is cut short or is not a move ({0})")]
    NotAMove(String),
    #[error("the trace is cut short: its games go on after this line")]
    Cut,
    #[error("these cells are not a {0}")]
    Cells(char),
    #[error(transparent)]
    Place(PlaceError),
    #[error("this move clears {}, not {stated}", counted(*cleared as u64, "line"))]
    Lines { cleared: usize, stated: usize },
    #[error("the keys are L, R, U, S, D and .")]
    Keys,
}

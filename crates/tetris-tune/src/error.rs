//! What keeps a tuning from starting, or from going on.

use std::path::PathBuf;

use tetris_files::{EnvelopeError, FileError, JobError};
use tetris_versus::VersusError;

/// Why a tuning cannot start or go on. The last finished iteration is always left in its folder.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it")]
pub enum TuneError {
    #[error("{}: {cause}", path.display())]
    InFile { path: PathBuf, cause: String },
    #[error("{0}")]
    Command(String),
    #[error("the bot cannot play with {values}: {reason}")]
    CannotPlay { values: String, reason: String },
    #[error("{} already holds a tuning; resume it, or choose another folder", .0.display())]
    Occupied(PathBuf),
    #[error("{} holds no tuning", .0.display())]
    Absent(PathBuf),
    #[error("another process is tuning in {}", .0.display())]
    Busy(PathBuf),
    #[error("a resumed tuning keeps its bot and its settings, but {0}")]
    Conflict(String),
    #[error(transparent)]
    Checkpoint(#[from] EnvelopeError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Optimizer(#[from] tetris_evo::EvoError),
    #[error(transparent)]
    Match(VersusError),
    #[error("stopped")]
    Stopped,
}

pub(crate) type Result<T> = std::result::Result<T, TuneError>;

impl TuneError {
    pub(crate) fn in_file(path: impl Into<PathBuf>, cause: impl ToString) -> Self {
        Self::InFile { path: path.into(), cause: cause.to_string() }
    }
}

impl From<VersusError> for TuneError {
    fn from(error: VersusError) -> Self {
        if matches!(error, VersusError::Stopped) { Self::Stopped } else { Self::Match(error) }
    }
}

impl From<JobError> for TuneError {
    fn from(error: JobError) -> Self {
        match error {
            JobError::Occupied { path, .. } => Self::Occupied(path),
            JobError::Absent { path, .. } => Self::Absent(path),
            JobError::Busy(path) => Self::Busy(path),
            JobError::File(error) => Self::File(error),
        }
    }
}

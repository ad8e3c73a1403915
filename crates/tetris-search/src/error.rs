//! Why a search cannot start or go on.

use std::path::PathBuf;

use tetris_agents::BrainError;
use tetris_arena::LabError;
use tetris_files::{EnvelopeError, FileError, JobError};
use tetris_text::grouped;

/// Why a search cannot start or go on. Its checkpoint and its best game are always left whole.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it")]
pub enum SearchError {
    #[error(
        "a search needs a game without chance: HATETRIS, or the research game with a fixed sequence of pieces"
    )]
    HasChance,
    #[error("{0} does not apply to a search, which has no chances and sees every piece")]
    UnusedOption(String),
    #[error("{name} must be from 1 to {}", grouped(*most))]
    OutOfRange { name: &'static str, most: u64 },
    #[error(
        "{} bytes of memory hold a beam of {}, not of {}",
        grouped(*memory), grouped(*widest), grouped(*width)
    )]
    TooWide { memory: u64, widest: u64, width: u64 },
    #[error("{} already holds a search", .0.display())]
    Occupied(PathBuf),
    #[error("{} holds no search", .0.display())]
    NoSearch(PathBuf),
    #[error("another process is working in {}", .0.display())]
    Locked(PathBuf),
    #[error("a resumed search keeps its settings, but {0}")]
    Conflict(String),
    #[error("{}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: EnvelopeError },
    #[error("the checkpoint in {} is damaged, or of another search", .0.display())]
    OtherCheckpoint(PathBuf),
    #[error(
        "{} is no game of this search, and would be overwritten; move it away to go on",
        .0.display()
    )]
    OtherRecord(PathBuf),
    #[error(transparent)]
    Brain(#[from] BrainError),
    #[error(transparent)]
    Game(#[from] LabError),
    #[error(transparent)]
    File(#[from] FileError),
}

impl From<JobError> for SearchError {
    fn from(error: JobError) -> Self {
        match error {
            JobError::Occupied { path, .. } => Self::Occupied(path),
            JobError::Absent { path, .. } => Self::NoSearch(path),
            JobError::Busy(path) => Self::Locked(path),
            JobError::File(error) => Self::File(error),
        }
    }
}

pub(crate) type Result<T> = std::result::Result<T, SearchError>;

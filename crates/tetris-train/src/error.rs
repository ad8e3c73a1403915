//! Why training cannot start or go on.

use std::path::PathBuf;

use tetris_agents::BrainError;
use tetris_evo::EvoError;
use tetris_files::{EnvelopeError, FileError, SettingError};
use tetris_sim::{PiecesError, SimError};

/// Why training cannot start or go on. The last checkpoint is always left whole.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it")]
pub enum TrainError {
    #[error("unknown recipe {name:?}, and no such file; {hint}")]
    UnknownRecipe { name: String, hint: String },
    #[error("{} already holds a run; go on with it by --resume, or choose another folder", .0.display())]
    Occupied(PathBuf),
    #[error("{} is not a run folder: it has no recipe.toml", .0.display())]
    NoRun(PathBuf),
    #[error("another process is training in {}", .0.display())]
    Locked(PathBuf),
    #[error("{} is missing, though the run has results; restore it, or train again from its recipe.toml", .0.display())]
    NoCheckpoint(PathBuf),
    #[error("a resumed run keeps its settings, but {0}")]
    Conflict(String),
    #[error("training has diverged, so lower its rate or step size: {0}")]
    Diverged(BrainError),
    #[error("the games could not be played elsewhere: {0}")]
    Workforce(String),
    #[error("{0}")]
    Invalid(String),
    #[error("{}: {cause}", path.display())]
    In { path: PathBuf, cause: Box<TrainError> },
    #[error(transparent)]
    Brain(#[from] BrainError),
    #[error(transparent)]
    Checkpoint(#[from] EnvelopeError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Optimizer(#[from] EvoError),
    #[error(transparent)]
    Pieces(#[from] PiecesError),
    #[error(transparent)]
    Position(#[from] tetris_core::PositionError),
    #[error(transparent)]
    Setting(#[from] SettingError),
    #[error(transparent)]
    Sim(#[from] SimError),
}

impl TrainError {
    pub(crate) fn in_file(self, path: impl Into<PathBuf>) -> Self {
        Self::In { path: path.into(), cause: Box::new(self) }
    }
}

pub(crate) type Result<T> = std::result::Result<T, TrainError>;

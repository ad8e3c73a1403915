//! Why a screen or a report could not be shown.

use std::path::PathBuf;

/// Why a screen or a report could not be shown.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ViewError {
    /// Input or output is a file or a pipe.
    #[error(
        "this command draws on a terminal, but its input or output is not one; over SSH, use ssh -t"
    )]
    NoTerminal,
    /// The terminal failed.
    #[error("the terminal failed: {0}")]
    Terminal(#[from] std::io::Error),
    /// A brain, recipe or run is at fault.
    #[error(transparent)]
    Train(#[from] tetris_train::TrainError),
    /// A trace is at fault.
    #[error(transparent)]
    Trace(#[from] tetris_sim::TraceError),
    /// A trace has nothing to step through.
    #[error("{}: the trace has no moves", .0.display())]
    NoMoves(PathBuf),
    /// A recording lacks the game of this number, from 1.
    #[error("there is no game {0}")]
    NoSuchGame(u64),
    /// A board cannot be written as a fumen.
    #[error("a fumen holds only boards 10 wide, up to 23 high")]
    NoFumen,
    /// A trace was cut short while it was shown.
    #[error("{}: the trace has shrunk", .0.display())]
    Shrunk(PathBuf),
}

impl From<tetris_agents::BrainError> for ViewError {
    fn from(error: tetris_agents::BrainError) -> Self {
        Self::Train(error.into())
    }
}

pub(crate) type Result<T> = std::result::Result<T, ViewError>;

//! Why a screen or a report could not be shown.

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
}

impl From<tetris_agents::BrainError> for ViewError {
    fn from(error: tetris_agents::BrainError) -> Self {
        Self::Train(error.into())
    }
}

pub(crate) type Result<T> = std::result::Result<T, ViewError>;

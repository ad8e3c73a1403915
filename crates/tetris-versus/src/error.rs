//! What ends a tournament. A bot's own faults only lose it a game.

use std::{io, path::PathBuf};

use tetris_files::JobError;
use tetris_referee::Interruption;
use tetris_text::grouped;

use crate::Budget;

/// Why a tournament cannot start or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum VersusError {
    /// An agent cannot be found, or cannot play this game.
    #[error("{name}: {cause}")]
    Agent {
        /// As it was given.
        name: String,
        /// What is wrong with it.
        cause: Box<tetris_agents::BrainError>,
    },
    /// What follows `tbp:` is empty or has an open quote.
    #[error("{0:?} names no command; write it as in a shell, such as \"tbp:./bot --fast\"")]
    NoCommand(String),
    /// A program cannot be started.
    #[error("cannot start {program}: {cause}")]
    Start {
        /// The first word of the command.
        program: String,
        /// What the system said.
        cause: io::Error,
    },
    /// A budget in nodes was given to an outside bot.
    #[error(
        "{0} cannot be held to a number of nodes, since the protocol has none; give it a time to think"
    )]
    NoNodes(String),
    /// One of our agents was given where only a program makes sense.
    #[error("{0} is one of our agents; name a program, as in \"tbp:./my-bot\"")]
    NoProgram(String),
    /// A budget has more nodes than [`Budget::MOST_NODES`].
    #[error("the limit is {} nodes for a move", grouped(Budget::MOST_NODES))]
    TooManyNodes,
    /// The system refused the referee something, such as a thread.
    #[error("the referee cannot go on: {0}")]
    System(io::Error),
    /// Another process is writing the trace.
    #[error("another process is writing {}", .0.display())]
    Busy(PathBuf),
    /// The trace cannot be read or written.
    #[error(transparent)]
    File(#[from] tetris_files::FileError),
    /// There is a file where a new trace was to go.
    #[error("{} is there already; resume it, or name another file", .0.display())]
    Occupied(PathBuf),
    /// The trace to resume is of another tournament, or damaged.
    #[error("{}, line {line}: {cause}", path.display())]
    Trace {
        /// The file.
        path: PathBuf,
        /// From 1.
        line: usize,
        /// What is wrong there.
        cause: String,
    },
    /// The monitor stopped it.
    #[error("stopped")]
    Stopped,
}

impl From<JobError> for VersusError {
    fn from(error: JobError) -> Self {
        match error {
            JobError::Occupied { path, .. } => Self::Occupied(path),
            JobError::Busy(path) => Self::Busy(path),
            JobError::File(error) => Self::File(error),
            absent @ JobError::Absent { .. } => Self::System(io::Error::other(absent)),
        }
    }
}

impl From<Interruption> for VersusError {
    fn from(interruption: Interruption) -> Self {
        match interruption {
            Interruption::Stopped => Self::Stopped,
            Interruption::System(cause) => Self::System(io::Error::other(cause)),
        }
    }
}

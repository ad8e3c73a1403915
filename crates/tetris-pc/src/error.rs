//! Why a question about perfect clears has no answer.

use tetris_text::{counted, grouped};

use crate::{Goal, Patterns};

/// Why a search cannot start, or has been given up. A queue without a perfect clear is no error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it")]
pub enum PcError {
    #[error("a perfect clear can have 1 to {most} lines, not {0}", most = Goal::MOST_LINES)]
    Lines(usize),
    #[error("the stack is {height} rows high, so it does not fit into {}", counted(*lines as u64, "line"))]
    TooHigh { height: usize, lines: usize },
    #[error("{} of this board would have {cells} empty cells, which is no multiple of 4", counted(*lines as u64, "line"))]
    Uneven { lines: usize, cells: u32 },
    #[error(
        "no number of lines up to {} leaves this board a multiple of 4 empty cells, so pieces cannot fill it",
        Goal::MOST_LINES
    )]
    NeverEven,
    #[error("a perfect clear of {} takes {} here, but the queue has only {given}", counted(*lines as u64, "line"), counted(*needed as u64, "piece"))]
    TooFewPieces { lines: usize, needed: usize, given: usize },
    #[error("a piece is in hold, but hold may not be used")]
    HoldForbidden,
    #[error("in the pattern `{pattern}`, {cause}")]
    Pattern { pattern: String, cause: String },
    #[error("there is no pattern")]
    NoPattern,
    #[error(
        "the patterns stand for {count} queues, and the limit is {}",
        grouped(Patterns::MOST_QUEUES)
    )]
    TooManyQueues { count: String },
    #[error("the search was given up, undecided, after {} positions", grouped(*.0 as u64))]
    TooHard(usize),
    #[error("stopped")]
    Stopped,
}

impl PcError {
    /// Whether it shows that there is no perfect clear, if the number of lines was left open.
    pub fn rules_one_out(&self) -> bool {
        matches!(self, Self::NeverEven | Self::TooFewPieces { .. })
    }
}

//! What each game provides for a review.

use super::Reviewer;
use crate::{Line, error::Result};

/// A recorded move, with all that its player knew.
pub(crate) trait Decision: Send + Sync {
    /// `None` if the reviewer can say nothing of it, as when every move loses.
    fn judge(&self, reviewer: &Reviewer) -> Result<Option<Verdict>>;
}

/// A decision, and where it stands in its game.
pub(crate) struct Moment {
    /// The step that shows it, counted within its game.
    pub(crate) step: u64,
    /// The board that it is made on.
    pub(crate) side: usize,
    pub(crate) decision: Box<dyn Decision>,
}

/// Draws the move that was played and the better one, each with what would follow.
type DrawLines = Box<dyn FnOnce() -> [Line; 2] + Send>;

pub(crate) enum Verdict {
    /// The reviewer would have played the same.
    Same,
    /// It would have played another move, but finds this one no worse.
    AsGood,
    Worse {
        /// What the move gave away. It is finite and above zero.
        loss: f32,
        is_blunder: bool,
        /// Whether the move loses the game, where the better one does not.
        is_fatal: bool,
        /// It is called only for the few moves that are listed.
        lines: DrawLines,
    },
}

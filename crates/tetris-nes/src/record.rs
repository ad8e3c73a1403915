//! A played game as its placements, whatever it was recorded as.

use tetris_core::Piece;

use crate::{Field, Placement, Progress};

/// One piece of a recorded game, with the game as it stood before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// The cells.
    pub field: Field,
    /// The level and the lines.
    pub progress: Progress,
    /// The score.
    pub score: u64,
    /// The pieces that had been placed.
    pub pieces: u64,
    /// Where the piece locked. It is `None` if that could not be recovered, and at the end of the game.
    pub placement: Option<Placement>,
    /// The piece in the preview, if that is known.
    pub next: Option<Piece>,
}

/// A game that was played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recorded {
    /// The last has no placement, and is how the game ended.
    pub(crate) turns: Vec<Turn>,
    pub(crate) is_lost: bool,
}

impl Recorded {
    /// A turn for each piece, and one more for the end. Where placements could not be recovered, one turn
    /// stands for all of them up to the next that could.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// How the game stood at its end.
    pub fn end(&self) -> &Turn {
        &self.turns[self.turns.len() - 1]
    }

    /// Whether the recording is known to go on until the game is lost.
    pub fn is_lost(&self) -> bool {
        self.is_lost
    }

    /// How many of its placements could not be recovered.
    pub fn unrecovered(&self) -> u64 {
        self.end().pieces - self.turns.iter().filter(|turn| turn.placement.is_some()).count() as u64
    }
}

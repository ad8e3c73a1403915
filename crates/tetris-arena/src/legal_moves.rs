//! Every move that the rules allow in a position of any game.

use tetris_core::Piece;

use crate::Cells;

/// One place where a piece can lock. See [`Setup::moves`](crate::Setup::moves).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LegalMove {
    /// The piece. It is not the current one if the move uses hold.
    pub piece: Piece,
    /// Where it lies, before any row is cleared.
    pub cells: Cells,
    /// The rows that it clears.
    pub lines: usize,
    /// `mini` or `full`, if it is a spin.
    pub spin: Option<&'static str>,
    /// The fewest keys that lead there, a letter each. They are empty if keys cannot reach a place
    /// that a dropped piece can.
    pub keys: String,
}

//! One cell, as it is drawn.

use crate::Piece;

/// What lies in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// Nothing.
    Empty,
    /// A part of this piece.
    Of(Piece),
    /// A block that came from no piece, such as garbage.
    Plain,
}

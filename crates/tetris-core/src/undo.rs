//! A board that can take back its last move.

use std::ops::Deref;

use crate::{Board, PlaceError, Placed, Placement};

/// A [`Board`] with backup, undo and commit, after Nick Parlante's JTetris board.
///
/// ```
/// use tetris_core::{Board, Piece, Placement, UndoBoard};
///
/// let mut board = UndoBoard::from(Board::default());
/// board.place(Placement::new(Piece::T.shape(), 0), 0)?;
/// board.undo();
/// assert_eq!(*board, Board::default());
/// # Ok::<(), tetris_core::PlaceError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct UndoBoard {
    board: Board,
    backup: Option<Board>,
}

impl UndoBoard {
    /// As [`Board::place`], keeping a backup. A placement still open is committed by this one.
    ///
    /// # Errors
    /// As [`Board::place`]. A refusal changes nothing, not even what `undo` would do.
    pub fn place(&mut self, placement: Placement, y: usize) -> Result<Placed, PlaceError> {
        let before = self.board;
        let placed = self.board.place(placement, y)?;
        self.backup = Some(before);
        Ok(placed)
    }

    /// As [`Board::clear_rows`]. It is undone together with the placement before it, if that is
    /// still open.
    pub fn clear_rows(&mut self) -> usize {
        let before = self.board;
        let lines = self.board.clear_rows();
        if lines > 0 {
            self.backup.get_or_insert(before);
        }
        lines
    }

    /// Takes back the last placement and its clearing. On a committed board it does nothing.
    pub fn undo(&mut self) {
        if let Some(backup) = self.backup.take() {
            self.board = backup;
        }
    }

    /// Accepts the last placement for good.
    pub fn commit(&mut self) {
        self.backup = None;
    }

    /// Whether there is nothing to undo.
    pub fn is_committed(&self) -> bool {
        self.backup.is_none()
    }
}

impl From<Board> for UndoBoard {
    fn from(board: Board) -> Self {
        Self { board, backup: None }
    }
}

impl Deref for UndoBoard {
    type Target = Board;

    fn deref(&self) -> &Board {
        &self.board
    }
}

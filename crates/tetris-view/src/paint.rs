//! Which piece each cell came from. The board itself does not remember.

use tetris_core::{Board, Landing, Piece, Size};

/// Rows of the tallest board, and of the space above it.
const ROWS: usize = Size::MAX.height() + 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Paint([[Option<Piece>; Size::MAX.width()]; ROWS]);

impl Paint {
    pub(crate) const BLANK: Self = Self([[None; _]; _]);

    /// `None` for an empty cell, and for one that was there from the start.
    pub(crate) fn at(&self, x: usize, y: usize) -> Option<Piece> {
        *self.0.get(y)?.get(x)?
    }

    pub(crate) fn add(&mut self, landing: Landing) {
        for (x, y) in landing.cells() {
            self.0[y][x] = Some(landing.placement().shape().piece());
        }
        for y in (0..ROWS).rev().filter(|&y| landing.lines() > 0 && landing.cleared(y)) {
            self.0.copy_within(y + 1.., y);
        }
    }

    /// The board's rows from the floor up to its top, as piece letters, `#` and `.`.
    pub(crate) fn letters(&self, board: &Board) -> String {
        let letter = |x, y| {
            if board.is_filled(x, y) { self.at(x, y).map_or('#', Piece::letter) } else { '.' }
        };
        (0..board.max_height())
            .flat_map(|y| (0..board.width()).map(move |x| letter(x, y)))
            .collect()
    }
}

//! The cells below the bar.

use serde::{Deserialize, Serialize};
use tetris_core::Board;

use crate::shapes::Shape;

/// Ten columns of sixteen rows, each with its floor at the top bit. A cell above them ends the game.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Well(pub(crate) [u16; Well::WIDTH]);

impl Well {
    /// Columns.
    pub const WIDTH: usize = 10;
    /// The rows below the bar.
    pub const HEIGHT: usize = 16;

    /// The well with the cells for which `is_filled(x, y)` holds, less its full rows.
    pub fn from_fn(is_filled: impl Fn(usize, usize) -> bool) -> Self {
        let column =
            |x| (0..Self::HEIGHT).filter(|&y| is_filled(x, y)).map(|y| 1 << (15 - y)).sum();
        Self(std::array::from_fn(column)).cleared()
    }

    /// Each column's cells.
    #[inline]
    pub const fn columns(&self) -> &[u16; Self::WIDTH] {
        &self.0
    }

    /// Whether a cell is filled. None outside the well is.
    pub fn is_filled(&self, x: usize, y: usize) -> bool {
        y < Self::HEIGHT && self.0.get(x).is_some_and(|column| column << y >= 1 << 15)
    }

    /// The same cells on a board of 10x20.
    pub fn to_board(&self) -> Board {
        let mut board = Board::default();
        for (x, y) in (0..Self::WIDTH)
            .flat_map(|x| (0..Self::HEIGHT).map(move |y| (x, y)))
            .filter(|&(x, y)| self.is_filled(x, y))
        {
            // Only a full row could be refused, and a well has none.
            board.fill(x, y).ok();
        }
        board
    }

    /// One above the highest filled cell.
    #[inline]
    pub fn height(&self) -> usize {
        Self::HEIGHT - self.0.iter().fold(0, |all, column| all | column).trailing_zeros() as usize
    }

    /// How many cells are filled.
    #[inline]
    pub fn cells(&self) -> u32 {
        self.0.iter().map(|column| column.count_ones()).sum()
    }

    /// With `shape` locked below the bar, its bottom left corner at column `x` and at the bit `row`.
    #[inline(always)]
    pub(crate) fn after(mut self, shape: &Shape, x: usize, row: u16) -> Self {
        for (dx, dy) in shape.cells {
            self.0[x + dx] |= row >> dy;
        }
        self.cleared()
    }

    #[inline(always)]
    pub(crate) fn cleared(mut self) -> Self {
        let mut full = self.0.iter().fold(!0, |full, column| full & column);
        // From the top down, so that the rows still to go keep their places.
        while full != 0 {
            let row = full & full.wrapping_neg();
            for column in &mut self.0 {
                *column = *column - row + (*column & (row - 1));
            }
            full ^= row;
        }
        self
    }
}

//! The cells below the bar.

use serde::{Deserialize, Serialize};
use tetris_core::Board;

use crate::Shape;

/// The bit of a column's lowest row. Each row above it is the next lower bit.
pub(crate) const FLOOR: u16 = 1 << 15;

/// Ten columns of sixteen rows, each with its floor at the top bit. A cell above them ends the game.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Well([u16; Well::WIDTH]);

impl Well {
    /// Columns.
    pub const WIDTH: usize = 10;
    /// The rows below the bar.
    pub const HEIGHT: usize = 16;

    /// The well with the cells for which `is_filled(x, y)` holds, less its full rows.
    pub fn from_fn(is_filled: impl Fn(usize, usize) -> bool) -> Self {
        let column = |x| (0..Self::HEIGHT).filter(|&y| is_filled(x, y)).map(|y| FLOOR >> y).sum();
        Self(std::array::from_fn(column)).cleared()
    }

    /// Each column's cells.
    #[inline]
    pub const fn columns(&self) -> &[u16; Self::WIDTH] {
        &self.0
    }

    /// Whether a cell is filled. None outside the well is.
    #[inline]
    pub fn is_filled(&self, x: usize, y: usize) -> bool {
        x < Self::WIDTH && y < Self::HEIGHT && self.0[x] & (FLOOR >> y) != 0
    }

    /// The same cells on a board of 10x20.
    pub fn to_board(&self) -> Board {
        let mut board = Board::default();
        for x in 0..Self::WIDTH {
            for y in (0..Self::HEIGHT).filter(|&y| self.is_filled(x, y)) {
                // Only a full row could be refused, and a well has none.
                board.fill(x, y).ok();
            }
        }
        board
    }

    /// One above the highest filled cell.
    #[inline]
    pub fn height(&self) -> usize {
        let occupied_rows = self.0.iter().fold(0, |rows, column| rows | column);
        Self::HEIGHT - occupied_rows.trailing_zeros() as usize
    }

    /// How many cells are filled.
    #[inline]
    pub fn cells(&self) -> u32 {
        // Four columns to a word take three counts, and not ten.
        let word = |columns: &[u16]| columns.iter().rfold(0, |word, &x| word << 16 | u64::from(x));
        self.0.chunks(4).map(|columns| word(columns).count_ones()).sum()
    }

    /// The cells after `shape` locks below the bar, with any full rows still there. Its left edge is in
    /// column `x`, and `bottom_row` is the bit of its bottom edge.
    #[inline(always)]
    pub(crate) fn with_lock(mut self, shape: &Shape, x: usize, bottom_row: u16) -> Self {
        // Every column takes part, most with no cell. Writing to only four would stall the reads that follow.
        let cells = &shape.columns[Self::WIDTH - x..][..Self::WIDTH];
        let rise = bottom_row.leading_zeros() % u16::BITS;
        for (column, cells) in self.0.iter_mut().zip(cells) {
            *column |= cells >> rise;
        }
        self
    }

    #[inline(always)]
    pub(crate) fn full_rows(&self) -> u16 {
        self.0.iter().fold(!0, |rows, column| rows & column)
    }

    /// The well without its full rows.
    #[inline(always)]
    pub(crate) fn cleared(mut self) -> Self {
        let mut full_rows = self.full_rows();
        // Rows go from the top down, so that those still to go keep their places.
        while full_rows != 0 {
            let row = highest(full_rows);
            for column in &mut self.0 {
                // Adding the cells above the row to themselves moves them down by one.
                let cells_above = *column & (row - 1);
                *column = *column - row + cells_above;
            }
            full_rows ^= row;
        }
        self
    }
}

/// `well` after a piece locks in these `(x, y)` cells; `None` if one is outside it.
pub fn with_cells(mut well: Well, cells: [(usize, usize); 4]) -> Option<Well> {
    for (x, y) in cells {
        *well.0.get_mut(x)? |= FLOOR.checked_shr(u32::try_from(y).ok()?)?;
    }
    Some(well.cleared())
}

/// Only the highest of `rows`.
#[inline(always)]
pub(crate) fn highest(rows: u16) -> u16 {
    rows & rows.wrapping_neg()
}

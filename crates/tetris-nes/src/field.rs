//! The visible cells, as bits.

use tetris_core::{Board, Piece, Size};

use crate::{Placement, placement::shapes};

/// The bit of a column's lowest row. Each row above it is the next lower bit.
const FLOOR: u32 = 1 << 31;

/// The 10x20 cells between two pieces. It keeps nothing else, since a search copies one for each move.
///
/// ```
/// let field = tetris_nes::Field::from_fn(|x, y| x < 9 && y < 4);
/// assert!(field.is_filled(8, 3) && !field.is_filled(9, 0));
/// assert_eq!((field.cells(), field.max_height()), (36, 4));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Field([u32; Field::WIDTH]);

impl Field {
    /// Columns.
    pub const WIDTH: usize = 10;
    /// Rows.
    pub const HEIGHT: usize = 20;
    /// No cell is filled.
    pub const EMPTY: Self = Self([0; _]);

    /// The field with the cells for which `is_filled(x, y)` holds, counted from the left and the floor.
    pub fn from_fn(is_filled: impl Fn(usize, usize) -> bool) -> Self {
        let column = |x| (0..Self::HEIGHT).filter(|&y| is_filled(x, y)).map(|y| FLOOR >> y).sum();
        Self(std::array::from_fn(column))
    }

    /// `None` unless `board` is ten wide and has no cell above the twentieth row.
    pub fn from_board(board: &Board) -> Option<Self> {
        let fits = board.width() == Self::WIDTH && board.max_height() <= Self::HEIGHT;
        fits.then(|| Self::from_fn(|x, y| board.is_filled(x, y)))
    }

    /// The same cells as a board, which has no room for a full row's last cell.
    pub fn to_board(&self) -> Board {
        let mut board = Board::new(Size::default());
        for x in 0..Self::WIDTH {
            for y in (0..Self::HEIGHT).filter(|&y| self.is_filled(x, y)) {
                board.fill(x, y).ok();
            }
        }
        board
    }

    /// Each column's cells, with the floor at the top bit.
    #[inline]
    pub const fn columns(&self) -> &[u32; Self::WIDTH] {
        &self.0
    }

    /// Whether a cell is filled. None outside the field is.
    #[inline]
    pub fn is_filled(&self, x: usize, y: usize) -> bool {
        x < Self::WIDTH && y < Self::HEIGHT && self.0[x] & (FLOOR >> y) != 0
    }

    /// How many cells are filled.
    pub fn cells(&self) -> u32 {
        self.0.iter().map(|column| column.count_ones()).sum()
    }

    /// One above the highest filled cell.
    pub fn max_height(&self) -> usize {
        32 - self.0.iter().fold(0, |all, column| all | column).trailing_zeros() as usize
    }

    /// Fills a piece's cells and clears full rows. Returns how many those were. Cells above the field are lost.
    #[inline]
    pub fn lock(&mut self, placement: Placement) -> usize {
        for (x, y) in placement.unsorted_cells() {
            if y < Self::HEIGHT {
                self.0[x] |= FLOOR >> y;
            }
        }
        let mut full = self.full_rows();
        let lines = full.count_ones();
        // From the top down, so that the rows still to go keep their places.
        while full != 0 {
            let highest_row = full & full.wrapping_neg();
            for column in &mut self.0 {
                // Adding the cells above the row to themselves moves them down by one.
                let cells_above = *column & (highest_row - 1);
                *column = *column - highest_row + cells_above;
            }
            full ^= highest_row;
        }
        lines as usize
    }

    #[inline]
    pub(crate) fn full_rows(&self) -> u32 {
        self.0.iter().fold(!0, |full, column| full & column)
    }

    /// Its cells that `other` lacks.
    pub(crate) fn without(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|x| self.0[x] & !other.0[x]))
    }

    /// Every place where `piece` fits and cannot fall, whether or not it could get there.
    pub(crate) fn resting(&self, piece: Piece) -> impl Iterator<Item = Placement> + use<> {
        let mut placements = Vec::new();
        for turns in 0..shapes(piece).len() {
            for (x, fitting) in (0..).zip(self.fitting_rows(piece, turns)) {
                let rows = (0..Self::HEIGHT as u8).filter(|row| fitting >> row & 0b11 == 1);
                placements.extend(rows.map(|row| Placement { piece, turns: turns as u8, x, row }));
            }
        }
        placements.into_iter()
    }

    /// For each column, the rows in which the pivot of a shape fits. The top row is the lowest bit.
    #[inline(always)]
    pub(crate) fn fitting_rows(&self, piece: Piece, turns: usize) -> [u32; Self::WIDTH] {
        const TOP_ROW_BIT: i8 = 32 - Field::HEIGHT as i8;
        // Two columns of wall stand on the left, and others on the right.
        let mut free = [0; 16];
        free[2..][..Self::WIDTH].copy_from_slice(&self.0.map(|column| !column));
        let mut fitting = [!0; Self::WIDTH];
        for (dx, dy) in shapes(piece)[turns] {
            // The bits above the field are free, and those that come in from below the floor are not.
            for (rows, free) in fitting.iter_mut().zip(&free[(2 + dx) as usize % 4..]) {
                *rows &= free >> (TOP_ROW_BIT + dy);
            }
        }
        fitting
    }
}

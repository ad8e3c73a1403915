//! Moves as actions, and fields as arrays.

use pyo3::prelude::*;
use tetris_guideline::{Field, Move, Piece, Tally};

use crate::error::error;

/// The rows that the centre of a piece can lock in while it has a cell in the visible ones.
const ROWS: usize = 22;
pub(super) const ACTIONS: usize = 2 * 4 * Field::WIDTH * ROWS;
pub(super) const CELLS: usize = Field::WIDTH * Field::HEIGHT;
pub(super) const BOARD: [usize; 2] = [Field::HEIGHT, Field::WIDTH];

/// The action that makes `next`, when `current` is the piece that is not in hold.
#[inline]
pub(super) fn action_of(next: Move, current: Piece) -> usize {
    listed_action(Move { location: next.location.canonical(), ..next }, current)
}

/// The same for a move that the generator has listed, whose location is canonical already.
#[inline]
pub(super) fn listed_action(next: Move, current: Piece) -> usize {
    let at = next.location;
    let turned = 4 * usize::from(at.piece != current) + at.facing as usize;
    (turned * Field::WIDTH + at.x as usize) * ROWS + at.y as usize
}

/// Whether `next` leaves a cell in the visible rows. No other move has an action.
#[inline]
pub(super) fn has_action(next: &Move) -> bool {
    next.location.y < Field::VISIBLE as i8 || next.location.bottom() < Field::VISIBLE as i8
}

/// Sets the filled ones of `cells`, which are zeros for a whole board, top row first.
pub(super) fn draw(field: &Field, cells: &mut [u8]) {
    for (x, &column) in field.columns().iter().enumerate() {
        let mut left = column;
        while left != 0 {
            // The floor is a column's top bit, so its lowest set bit is its highest cell.
            let row_from_top = left.trailing_zeros() as usize - (64 - Field::HEIGHT);
            cells[row_from_top * Field::WIDTH + x] = 1;
            left &= left - 1;
        }
    }
}

pub(super) fn piece_of(number: i64) -> PyResult<Piece> {
    Piece::ALL.get(number as usize).copied().ok_or_else(|| error("pieces run from 0 to 6"))
}

/// The running totals that an environment reports, and that can be its reward.
pub(super) const TOTALS: [&str; 6] =
    ["attack", "lines", "pieces", "spins", "minis", "perfect_clears"];

pub(super) fn totals(tally: Tally) -> [u64; TOTALS.len()] {
    [tally.attack, tally.lines, tally.pieces, tally.spins, tally.minis, tally.perfect_clears]
}

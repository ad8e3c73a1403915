//! What a planner's weights know of a well besides its cells, for 32 wells at once.

use tetris_hatetris::Piece;
use tetris_hatetris_moves::{MoveGenerator, Rows};
use tetris_rows::keep_loop_scalar;

use super::lanes::{Columns, cells_of, rows_of, sealed_cells};

/// A number for each well.
pub(super) type Counts = Rows;

#[repr(align(64))]
pub(super) struct Facts {
    pub(super) cells: Counts,
    pub(super) height: Counts,
    /// The empty cells that no path of empty cells joins to the sky.
    pub(super) sealed_cells: Counts,
    /// The rows that have such a cell.
    pub(super) sealed_rows: Rows,
    /// The rows whose empty cells are not all side by side.
    pub(super) split_rows: Rows,
    /// The rows that are sealed, split, or have only one empty cell. Few of them are ever cleared.
    pub(super) spoilt_rows: Rows,
    /// How many of the seven pieces could lower the stack.
    pub(super) lowering_pieces: Counts,
    /// How many of them could clear a row.
    pub(super) clearing_pieces: Counts,
    /// The place of the worst piece in the enemy's order, which begins with S and Z.
    pub(super) worst_place: Counts,
    /// The height that the best lock of the worst piece leaves.
    pub(super) height_after_worst: Counts,
}

impl Facts {
    /// The facts of the wells whose `moves` were generated last.
    #[inline(always)]
    pub(super) fn new(moves: &MoveGenerator) -> Self {
        let mut facts = Self {
            cells: Rows::NONE,
            height: moves.heights(),
            sealed_cells: Rows::NONE,
            sealed_rows: Rows::NONE,
            split_rows: Rows::NONE,
            spoilt_rows: Rows::NONE,
            lowering_pieces: Rows::NONE,
            clearing_pieces: Rows::NONE,
            worst_place: moves.worst_places(),
            height_after_worst: moves.worst_heights(),
        };
        facts.count_cells(moves.columns());
        facts.find_split_and_spoilt(moves.columns());
        facts.count_helpful_pieces(moves);
        facts
    }

    #[inline(always)]
    fn count_cells(&mut self, columns: &Columns) {
        let sealed = sealed_cells(columns);
        self.cells = cells_of(columns);
        self.sealed_cells = cells_of(&sealed);
        self.sealed_rows = rows_of(&sealed);
    }

    /// Goes along all rows at once, from the left wall. The sealed rows must be known.
    #[inline(always)]
    fn find_split_and_spoilt(&mut self, columns: &Columns) {
        let mut filled_on_left = !Rows::NONE;
        let mut had_gap = Rows::NONE;
        let mut had_wide_gap = Rows::NONE;
        let mut split = Rows::NONE;
        for &filled in columns {
            keep_loop_scalar();
            let empty = !filled;
            let starts_gap = filled_on_left & empty;
            split = split | (had_gap & starts_gap);
            had_wide_gap = had_wide_gap | (!filled_on_left & empty);
            had_gap = had_gap | empty;
            filled_on_left = filled;
        }
        self.split_rows = split;
        self.spoilt_rows = split | !had_wide_gap | self.sealed_rows;
    }

    #[inline(always)]
    fn count_helpful_pieces(&mut self, moves: &MoveGenerator) {
        for piece in Piece::ALL {
            keep_loop_scalar();
            let lowers =
                moves.least_heights(piece).zip(self.height, |after, now| (after < now).into());
            let clears = moves.clearing(piece).map(|rows| (rows != 0).into());
            self.lowering_pieces = self.lowering_pieces.zip(lowers, u16::wrapping_add);
            self.clearing_pieces = self.clearing_pieces.zip(clears, u16::wrapping_add);
        }
    }
}

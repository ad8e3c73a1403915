//! What the rating knows of a well besides its cells, for 32 wells at once.
//!
//! Each well has a lane: its index in every array. The loops over lanes become vector instructions.

#![expect(clippy::needless_range_loop, reason = "a lane is an index of many arrays")]

use tetris_hatetris::{Piece, Well};
use tetris_hatetris_moves::{LANES, MoveGenerator, Rows, height_of};
use tetris_rows::keep_loop_scalar;

/// A number for each well.
type Counts = [u16; LANES];

/// How often the search for open cells goes to the right and back. A cave that would need more sweeps
/// counts as sealed.
const SWEEPS: usize = 2;
const TOP_ROW: u16 = 1;

#[repr(align(64))]
pub(super) struct Facts {
    pub(super) columns: [Rows; Well::WIDTH],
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
    /// The [index](Piece::index) of the worst piece.
    pub(super) worst_piece: Counts,
    /// The height that the best lock of the worst piece leaves.
    pub(super) height_after_worst: Counts,
}

impl Facts {
    /// `generator` has just generated the moves of `wells`.
    #[inline(always)]
    pub(super) fn new(wells: &[Well], generator: &MoveGenerator) -> Self {
        let mut facts = Self {
            columns: [Rows::NONE; _],
            height: [0; LANES],
            sealed_cells: [0; LANES],
            sealed_rows: Rows::NONE,
            split_rows: Rows::NONE,
            spoilt_rows: Rows::NONE,
            lowering_pieces: [0; LANES],
            clearing_pieces: [0; LANES],
            worst_piece: [0; LANES],
            height_after_worst: [0; LANES],
        };
        for (lane, well) in (0..LANES).zip(wells) {
            for (lanes, &column) in facts.columns.iter_mut().zip(well.columns()) {
                lanes.0[lane] = column;
            }
            let worst = generator.worst_piece(lane);
            facts.worst_piece[lane] = worst.index() as u16;
            facts.height_after_worst[lane] = generator.least_height(lane, worst) as u16;
        }
        facts.find_height();
        facts.find_sealed();
        facts.find_split_and_spoilt();
        facts.count_helpful_pieces(generator);
        facts
    }

    #[inline(always)]
    fn find_height(&mut self) {
        let mut occupied = Rows::NONE;
        for &column in &self.columns {
            keep_loop_scalar();
            occupied = occupied | column;
        }
        self.height = occupied.map(height_of).0;
    }

    #[inline(always)]
    fn find_sealed(&mut self) {
        let open = self.open_cells();
        for (column, open) in self.columns.iter().zip(&open) {
            keep_loop_scalar();
            for lane in 0..LANES {
                let sealed = !column.0[lane] & !open.0[lane];
                self.sealed_rows.0[lane] |= sealed;
                self.sealed_cells[lane] += sealed.count_ones() as u16;
            }
        }
    }

    /// The empty cells that are joined to the sky, by flood fill from the top row.
    #[inline(always)]
    fn open_cells(&self) -> [Rows; Well::WIDTH] {
        let mut open = [Rows::splat(TOP_ROW); Well::WIDTH];
        for x in 0..Well::WIDTH {
            keep_loop_scalar();
            let empty = !self.columns[x];
            open[x] = (open[x] & empty).fallen(empty);
        }
        for pass in 0..2 * SWEEPS {
            let goes_right = pass % 2 == 0;
            let mut previous = Rows::NONE;
            for step in 0..Well::WIDTH {
                keep_loop_scalar();
                let x = if goes_right { step } else { Well::WIDTH - 1 - step };
                // The flood comes in from the side, runs all the way down, and rises by one row.
                let empty = !self.columns[x];
                let flooded = (open[x] | (previous & empty)).fallen(empty);
                previous = flooded | (flooded.up(1) & empty);
                open[x] = previous;
            }
        }
        open
    }

    /// Goes along all rows at once, from the left wall. The sealed rows must be known.
    #[inline(always)]
    fn find_split_and_spoilt(&mut self) {
        let mut filled_on_left = !Rows::NONE;
        let mut had_gap = Rows::NONE;
        let mut had_wide_gap = Rows::NONE;
        let mut split = Rows::NONE;
        for &filled in &self.columns {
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

    /// The height must be known.
    #[inline(always)]
    fn count_helpful_pieces(&mut self, generator: &MoveGenerator) {
        for piece in Piece::ALL {
            keep_loop_scalar();
            for lane in 0..LANES {
                let least_height = generator.least_height(lane, piece) as u16;
                self.lowering_pieces[lane] += u16::from(least_height < self.height[lane]);
                self.clearing_pieces[lane] += u16::from(generator.can_clear(lane, piece));
            }
        }
    }
}

//! Sixteen boards side by side, as far as an integer value network sees them.

use tetris_core::{Board, Placement, Size};
use tetris_rows::{Rows, keep_loop_scalar};

/// The boards that are worked on together.
pub(super) const LANES: usize = 16;
/// The rows that are seen, from the top of the stack down.
pub(super) const ROWS: usize = u16::BITS as usize;

/// One number for each board.
pub(super) type Words = Rows<u16, LANES>;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Boards {
    /// The lowest row that is seen is each column's top bit. There are three columns to spare, so that
    /// every piece can be taken as four wide.
    pub(super) columns: [Words; Size::MAX.width() + 3],
    /// The rows that lie under those, unseen.
    pub(super) unseen: Words,
}

impl Boards {
    pub(super) const EMPTY: Self = Self { columns: [Words::NONE; _], unseen: Words::NONE };

    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, board: &Board, width: usize) {
        let unseen = board.max_height().saturating_sub(ROWS);
        self.unseen.0[lane] = unseen as u16;
        for (x, column) in self.columns[..width].iter_mut().enumerate() {
            column.0[lane] = (board.column(x) << unseen >> (64 - ROWS)) as u16;
        }
    }

    /// Sets a lane to `board` after a `placement` that does not lose. Full rows may be left standing,
    /// for [`Boards::clear_rows`].
    #[inline(always)]
    pub(super) fn set_after(
        &mut self,
        lane: usize,
        board: &Board,
        placement: Placement,
        width: usize,
    ) {
        let shape = placement.shape();
        let y = board.drop_height(placement).unwrap_or(0);
        if board.max_height().max(y + shape.height()) > ROWS {
            // Which rows are seen depends on how many are cleared.
            return self.set(
                lane,
                &board.after(placement).map_or(*board, |(after, _)| after),
                width,
            );
        }
        self.unseen.0[lane] = 0;
        for (x, column) in self.columns[..width].iter_mut().enumerate() {
            column.0[lane] = (board.column(x) >> (64 - ROWS)) as u16;
        }
        for (i, column) in self.columns[placement.x()..][..4].iter_mut().enumerate() {
            column.0[lane] |= (shape.column(i) >> (64 - ROWS) >> y) as u16;
        }
    }

    #[inline(always)]
    pub(super) fn clear_rows(&mut self, width: usize) {
        let mut full = !Words::NONE;
        for &column in &self.columns[..width] {
            keep_loop_scalar();
            full = full & column;
        }
        while full.any() {
            let row = full.map(highest_of);
            let above = row.map(|row| row.saturating_sub(1));
            for column in &mut self.columns[..width] {
                keep_loop_scalar();
                *column = (*column & !(row | above)) | (*column & above).up(-1);
            }
            full = full & !row;
        }
    }

    /// Turns every board into its mirror image.
    pub(super) fn mirror(&mut self, width: usize) {
        self.columns[..width].reverse();
    }
}

/// The highest of some rows, or none.
#[inline(always)]
pub(super) fn highest_of(rows: u16) -> u16 {
    rows & rows.wrapping_neg()
}

/// One above the highest of some rows, or 0.
#[inline(always)]
pub(super) fn height_of(rows: u16) -> u16 {
    (rows | rows.wrapping_neg()).count_ones() as u16
}

//! The cells of the wells, and what follows from them for every piece.

use tetris_rows::keep_loop_scalar;

use crate::{Rows, Shape, Well, flood::Columns, height_of};

/// A well's columns, and then those that a piece at its right wall would reach into.
type Extended = [Rows; Well::WIDTH + 3];

#[derive(Clone, Debug)]
pub(crate) struct Stacks {
    /// The filled cells, moved down by 0 to 3 rows. Beyond the wall, all are filled.
    lowered: [Extended; 4],
    /// For a span of 1 to 4 columns, and then for its first column: the rows that are full beside it.
    full_beside: [Extended; 4],
    /// A number for each well, and not a set of rows.
    pub(crate) heights: Rows,
}

impl Stacks {
    pub(crate) fn new() -> Self {
        let beyond_wall = |x| if x < Well::WIDTH { Rows::NONE } else { !Rows::NONE };
        Self {
            lowered: [std::array::from_fn(beyond_wall); 4],
            full_beside: [[Rows::NONE; _]; 4],
            heights: Rows::NONE,
        }
    }

    #[inline(always)]
    pub(crate) fn filled(&self) -> &Columns {
        self.lowered[0].first_chunk().expect("there are columns to spare")
    }

    /// Takes `wells` into the first lanes, and empties the others.
    #[inline(always)]
    pub(crate) fn set(&mut self, wells: &[Well]) {
        let [filled, lowered @ ..] = &mut self.lowered;
        filled[..Well::WIDTH].fill(Rows::NONE);
        for (lane, well) in (0..crate::LANES).zip(wells) {
            keep_loop_scalar();
            for (filled, &column) in filled.iter_mut().zip(well.columns()) {
                filled.0[lane] = column;
            }
        }
        let mut full_from = [!Rows::NONE; Well::WIDTH + 4];
        let mut occupied = Rows::NONE;
        for x in (0..Well::WIDTH).rev() {
            keep_loop_scalar();
            full_from[x] = full_from[x + 1] & filled[x];
            occupied = occupied | filled[x];
            lowered[0][x] = filled[x].up(-1);
            lowered[1][x] = filled[x].up(-2);
            lowered[2][x] = filled[x].up(-3);
        }
        self.heights = occupied.map(height_of);
        let mut full_before = !Rows::NONE;
        for x in 0..Well::WIDTH {
            for (width, full_beside) in (1..).zip(&mut self.full_beside) {
                keep_loop_scalar();
                full_beside[x] = full_before & full_from[x + width];
            }
            full_before = full_before & filled[x];
        }
    }

    /// For each column of a shape's left edge, the rows that its bottom edge cannot be in, because of
    /// its cell that lies `dx` to the right of that corner and `dy` above it.
    #[inline(always)]
    pub(crate) fn blocking(&self, dx: usize, dy: usize) -> &Columns {
        from_column(&self.lowered[dy % 4], dx)
    }

    /// For each column of the left edge of `shape`, the rows that its own row `dy` would complete.
    #[inline(always)]
    pub(crate) fn completed_by(&self, shape: &Shape, dy: usize) -> &Columns {
        let span = shape.spans[dy];
        from_column(&self.full_beside[span.end.wrapping_sub(span.start + 1) % 4], span.start)
    }

    /// The height of each stack after the lowest of `locks` has cleared so many `lines`. They are given
    /// by the row of a cell that has `above` rows of the piece over it.
    #[inline(always)]
    pub(crate) fn heights_after(&self, locks: Rows, above: usize, lines: usize) -> Rows {
        locks.zip(self.heights, |locks, height| {
            // Spreading the locks upwards leaves out just the rows below the lowest, and those are counted.
            let mut from_lowest_up = locks | locks >> 1;
            from_lowest_up |= from_lowest_up >> 2;
            from_lowest_up |= from_lowest_up >> 4;
            from_lowest_up |= from_lowest_up >> 8;
            let top = (!from_lowest_up).count_ones() as u16 + 1 + above as u16;
            if locks == 0 { u16::MAX } else { top.max(height).wrapping_sub(lines as u16) }
        })
    }
}

#[inline(always)]
fn from_column(columns: &Extended, first: usize) -> &Columns {
    columns[first % 4..].first_chunk().expect("there are columns to spare")
}

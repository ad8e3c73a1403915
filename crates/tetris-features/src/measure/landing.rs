//! Features of the move itself.

use super::Stacks;
use crate::lanes::Lanes;

impl<V: Lanes> Stacks<V> {
    #[inline(always)]
    pub(crate) fn lines(&self, _: usize) -> V {
        self.lines
    }

    #[inline(always)]
    pub(crate) fn landing_height(&self, _: usize) -> V {
        self.dropped.bottom + self.dropped.top - V::splat(1)
    }

    #[inline(always)]
    pub(crate) fn eroded_cells(&self, _: usize) -> V {
        let piece_rows = self.cleared.shl_each(self.dropped.bottom) >> (V::BITS - 4);
        self.lines * ((piece_rows * V::splat(0x1111)) & self.dropped.cell_rows).count_ones()
    }
}

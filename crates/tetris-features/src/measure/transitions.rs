//! Changes between filled and empty. They alternate, so one direction is counted and doubled.

use super::Stacks;
use crate::lanes::Lanes;

impl<V: Lanes> Stacks<V> {
    #[inline(always)]
    pub(crate) fn row_transitions(&self, width: usize) -> V {
        let mut tally = V::splat(0);
        for pair in 0..width.div_ceil(2) {
            // Two adjacent cells cannot both start a gap, so two columns share one count.
            let x = 2 * pair;
            let first = self.column_or_wall(x.wrapping_sub(1), width) & !self.columns[x];
            let second = self.columns[x] & !self.column_or_wall(x + 1, width);
            tally = tally + (first | second).tally();
        }
        // The word may have more or fewer rows than the board. The odd ones are empty: one gap
        // each.
        (tally.total() + V::splat(self.rows as u64) - V::splat(V::BITS.into())) << 1
    }

    #[inline(always)]
    pub(crate) fn column_transitions(&self, width: usize) -> V {
        let mut tally = V::splat(0);
        for x in 0..width {
            let roofed = (self.columns[x] << 1) & !self.columns[x];
            tally = tally + roofed.tally();
        }
        // Each column also changes once more, into the open.
        (tally.total() << 1) + V::splat(width as u64)
    }
}

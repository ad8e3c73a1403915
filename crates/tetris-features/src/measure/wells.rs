//! Well sums. A well cell is empty between two filled cells, and its shaft is the run of empty
//! cells from there down.

use tetris_core::Size;

use super::Stacks;
use crate::lanes::Lanes;

impl<V: Lanes> Stacks<V> {
    #[inline(always)]
    pub(crate) fn cumulative_wells(&self, width: usize) -> V {
        self.well_depths::<false>(width)
    }

    #[inline(always)]
    pub(crate) fn well_shafts(&self, width: usize) -> V {
        self.well_depths::<true>(width)
    }

    /// Sums the depth to the shaft's bottom: from each well cell, or from `EVERY` shaft cell.
    #[inline(always)]
    fn well_depths<const EVERY: bool>(&self, width: usize) -> V {
        const PAIRS: usize = Size::MAX.width() / 2;
        // Shafts of adjacent columns never share a row, so two columns share one word.
        let (mut sinking, mut open) = ([V::splat(0); PAIRS], [V::splat(0); PAIRS]);
        for x in 0..width {
            let empty = !self.columns[x];
            let sides =
                self.column_or_wall(x.wrapping_sub(1), width) & self.column_or_wall(x + 1, width);
            let well = empty & sides;
            let shaft = (empty & !(empty + well)) | well;
            sinking[x / 2] = sinking[x / 2] | if EVERY { shaft } else { well };
            open[x / 2] = open[x / 2] | (empty & shaft << 1);
        }
        // Every cell sinks a row at a time, and is counted until it hits the bottom.
        let mut sum = V::splat(0);
        loop {
            let (mut tally, mut left) = (V::splat(0), V::splat(0));
            for pair in 0..width.div_ceil(2) {
                for _ in 0..3 {
                    tally = tally + sinking[pair].tally();
                    sinking[pair] = (sinking[pair] << 1) & open[pair];
                }
                left = left | sinking[pair];
            }
            sum = sum + tally.total();
            if !left.any() {
                return sum;
            }
        }
    }
}

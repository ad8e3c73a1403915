//! Features of covered cells.

use super::Stacks;
use crate::lanes::Lanes;

impl<V: Lanes> Stacks<V> {
    #[inline(always)]
    pub(crate) fn holes(&self, width: usize) -> V {
        self.total_height(width) - self.cells
    }

    #[inline(always)]
    pub(crate) fn rows_with_holes(&self, width: usize) -> V {
        let mut rows = V::splat(0);
        for x in 0..width {
            rows = rows | (self.silhouette(x) ^ self.columns[x]);
        }
        rows.count_ones()
    }

    #[inline(always)]
    pub(super) fn holes_in(&self, x: usize) -> V {
        self.heights[x] - self.columns[x].count_ones()
    }

    #[inline(always)]
    pub(super) fn cover(&self, x: usize) -> V {
        let column = self.columns[x];
        // Adding the top cell carries down its run into the highest hole, or out through the floor.
        let carried = column + (column & column.negated());
        (column & !carried).count_ones() & carried.min(V::splat(1)).negated()
    }

    /// Every cell is above a hole except those that rest on the floor without a break.
    #[inline(always)]
    pub(crate) fn hole_depth(&self, width: usize) -> V {
        let mut depth = self.cells;
        for x in 0..width {
            depth = depth - self.columns[x].leading_ones();
        }
        depth
    }
}

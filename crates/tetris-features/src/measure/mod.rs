//! How each feature is counted, for a whole vector of boards at once.
//!
//! A count is the feature's value times its divisor.
//! A column has its floor at the top bit, so `<< 1` moves cells down and a carry runs downwards.

mod heights;
mod holes;
mod landing;
mod transitions;
mod wells;

use tetris_core::{Board, Landing, Rules, Size, TopOut};

use crate::{column::Column, lanes::Lanes, layout::cell_rows};

/// Where each lane's piece landed.
#[derive(Clone, Copy)]
pub(crate) struct Dropped<V> {
    pub(crate) bottom: V,
    /// One above the piece's highest cell.
    pub(crate) top: V,
    pub(crate) cell_rows: V,
}

/// One board after a move in each lane. Methods take the width as an argument so that it can be
/// a constant.
#[derive(Clone, Copy)]
pub(crate) struct Stacks<V> {
    pub(crate) columns: [V; Size::MAX.width()],
    pub(crate) dropped: Dropped<V>,
    /// How many cells are filled.
    pub(crate) cells: V,
    heights: [V; Size::MAX.width()],
    /// The rows that the move cleared, and their number.
    cleared: V,
    lines: V,
    rows: usize,
}

impl<V: Lanes> Stacks<V> {
    #[inline(always)]
    pub(crate) fn blank(rows: usize) -> Self {
        let zero = V::splat(0);
        let dropped = Dropped { bottom: zero, top: zero, cell_rows: zero };
        let columns = [zero; _];
        let heights = [zero; _];
        Self { columns, dropped, cells: zero, heights, cleared: zero, lines: zero, rows }
    }

    /// One move that has been played already, in every lane.
    #[inline(always)]
    pub(crate) fn of(after: &Board, landing: Landing) -> Self {
        let mut stacks = Self::of_move(after, landing);
        for (x, &height) in after.heights().iter().enumerate() {
            stacks.columns[x] = V::splat(after.column(x) >> (64 - V::BITS));
            stacks.heights[x] = V::splat(height.into());
        }
        stacks
    }

    /// As [`Stacks::of`], but good only for the features of the move.
    #[inline(always)]
    pub(crate) fn of_move(after: &Board, landing: Landing) -> Self {
        let mut stacks = Self::blank(after.height());
        let rows = landing.y()..landing.y() + landing.placement().shape().height();
        stacks.dropped = Dropped {
            bottom: V::splat(rows.start as u64),
            top: V::splat(rows.end as u64),
            cell_rows: V::splat(cell_rows(landing.placement())),
        };
        for y in rows {
            let row = u64::from(landing.cleared(y)) << (V::BITS as usize - 1 - y);
            stacks.cleared = stacks.cleared | V::splat(row);
        }
        stacks.cells = V::splat(after.cells() as u64);
        stacks.lines = V::splat(landing.lines() as u64);
        stacks
    }

    /// Measures `columns` that have no full row. It is good only for the features of the board.
    #[inline(always)]
    pub(crate) fn measure(&mut self, width: usize) {
        self.cells = V::splat(0);
        for x in 0..width {
            self.cells = self.cells + self.columns[x].count_ones();
            self.heights[x] = self.columns[x].height();
        }
    }

    /// Removes full rows, and measures what is left.
    #[inline(always)]
    pub(crate) fn clear_rows(&mut self, width: usize) {
        let mut full = self.columns[0];
        for x in 1..width {
            full = full & self.columns[x];
        }
        self.cleared = full;
        self.lines = full.count_ones();
        self.cells = self.cells - self.lines * V::splat(width as u64);
        // These passes are needed too often for a branch to predict, so they run regardless.
        self.clear_top_row(&mut full, width);
        if V::LANES == 64 {
            self.clear_top_row(&mut full, width);
        }
        while full.any() {
            self.clear_top_row(&mut full, width);
        }
        for x in 0..width {
            self.heights[x] = self.columns[x].height();
        }
    }

    /// Takes the highest of the `full` rows out of them and out of the stack.
    #[inline(always)]
    fn clear_top_row(&mut self, full: &mut V, width: usize) {
        let row = *full & full.negated();
        for column in &mut self.columns[..width] {
            *column = column.without_row(row);
        }
        *full = *full ^ row;
    }

    /// Not zero in the lanes whose move loses.
    #[inline(always)]
    pub(crate) fn overflow(&self, rules: Rules, width: usize) -> V {
        let top = match rules.top_out() {
            TopOut::BeforeClear => self.dropped.top,
            _ => self.max_height(width),
        };
        let over_ceiling = self.dropped.top.saturating_sub(V::splat(rules.ceiling() as u64));
        over_ceiling | top.saturating_sub(V::splat(self.rows as u64))
    }

    #[inline(always)]
    pub(crate) fn count_column(&self, column: Column, width: usize) -> V {
        let x = usize::from(column.x());
        match column {
            _ if x >= width => V::splat(0),
            Column::Height(_) => self.heights[x],
            Column::Step(_) if x + 1 == width => V::splat(0),
            Column::Step(_) => self.step(x),
            Column::Holes(_) => self.holes_in(x),
            Column::Cover(_) => self.cover(x),
            Column::WellDepth(_) => self.well_depth(x, width),
        }
    }

    /// Column `x` with its holes filled in.
    #[inline(always)]
    fn silhouette(&self, x: usize) -> V {
        self.columns[x] | self.columns[x].negated()
    }

    /// Column `x`, or the wall. Left of column 0 is `usize::MAX`.
    #[inline(always)]
    fn column_or_wall(&self, x: usize, width: usize) -> V {
        if x < width { self.columns[x] } else { V::splat(!0) }
    }
}

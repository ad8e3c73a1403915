//! Every position that a piece can reach, by flood fill over bits, in many wells at once.
//!
//! For each shape and each column of its left edge, a word has a bit for each row of its bottom edge.
//! Above the bar a piece can go anywhere, and no turn from there gets it further than a straight fall
//! would. So sixteen rows serve, and the flood starts wherever the piece fits in the top one.

use tetris_core::Piece;
use tetris_rows::keep_loop_scalar;

use crate::{Shape, Well};

/// How many wells are worked on together. Each has a lane: its index in every [`Rows`].
pub const LANES: usize = 32;

/// Some rows of one column, for each well.
pub type Rows = tetris_rows::Rows<u16, LANES>;

/// There is room for more columns than a well has. Those past the right wall stay empty, and an
/// index past the left wall wraps round to them. Indices are taken modulo this, and those of turns
/// modulo 4, so that they need no checks.
pub(crate) const COLUMNS: usize = 16;
pub(crate) type Columns = [Rows; COLUMNS];

const TOP_ROW: u16 = 1;

/// One above the highest of a column's `rows`.
#[inline(always)]
pub fn height_of(rows: u16) -> u16 {
    (rows | rows.wrapping_neg()).count_ones() as u16
}

/// The positions of one piece, by its turns and then by the column of its left edge.
#[derive(Clone, Debug)]
pub(crate) struct Flood {
    /// Where it fits.
    free: [Columns; 4],
    /// Where keys can take it.
    reached: [Columns; 4],
}

impl Flood {
    pub(crate) const EMPTY: Self =
        Self { free: [[Rows::NONE; COLUMNS]; 4], reached: [[Rows::NONE; COLUMNS]; 4] };

    /// Finds all that `piece` can reach in wells with these `filled` cells.
    #[inline(always)]
    pub(crate) fn fill(&mut self, piece: Piece, filled: &Columns) {
        let shapes = Shape::all_of(piece);
        for (turns, shape) in shapes.iter().enumerate() {
            self.drop_from_above(turns, shape, filled);
        }
        // Each shape spreads in turn, until all of them in a row have gained nothing.
        let mut unchanged = 0;
        for turns in (0..shapes.len()).cycle() {
            let before = (turns + shapes.len() - 1) % shapes.len();
            // A turn keeps the box in place, but moves the shape's corner within it.
            let rise = shapes[turns].bottom as i8 - shapes[before].bottom as i8;
            let offset = shapes[before].left.wrapping_sub(shapes[turns].left);
            // With the rise as a constant, each shift is one instruction.
            let has_gained = match rise {
                -2 => self.spread(turns, before, offset, -2),
                -1 => self.spread(turns, before, offset, -1),
                0 => self.spread(turns, before, offset, 0),
                1 => self.spread(turns, before, offset, 1),
                _ => self.spread(turns, before, offset, 2),
            };
            unchanged = if has_gained { 0 } else { unchanged + 1 };
            if unchanged == shapes.len() {
                return;
            }
        }
    }

    /// Finds where a shape fits, and where it gets by falling straight down.
    #[inline(always)]
    fn drop_from_above(&mut self, turns: usize, shape: &Shape, filled: &Columns) {
        for x in 0..Well::WIDTH {
            keep_loop_scalar();
            let is_within_walls = x + shape.width <= Well::WIDTH;
            let mut blocked = Rows::splat(if is_within_walls { 0 } else { !0 });
            for (dx, dy) in shape.cells {
                blocked = blocked | filled[(x + dx) % COLUMNS].up(-((dy % 4) as i8));
            }
            let free = !blocked;
            self.free[turns][x] = free;
            self.reached[turns][x] = (free & Rows::splat(TOP_ROW)).fallen(free);
        }
    }

    /// Adds what one slide or turn, and then a fall, leads to. The turn comes from the shape `before`,
    /// whose corner is `offset` columns further right and `rise` rows lower. Returns whether any
    /// well gained a position.
    #[inline(always)]
    fn spread(&mut self, turns: usize, before: usize, offset: usize, rise: i8) -> bool {
        let mut gained = Rows::NONE;
        let mut on_left = Rows::NONE;
        for x in 0..Well::WIDTH {
            keep_loop_scalar();
            let turned = self.reached[before % 4][x.wrapping_add(offset) % COLUMNS].up(rise);
            let free = self.free[turns % 4][x];
            let reached = &mut self.reached[turns % 4];
            let old = reached[x];
            let entered = (on_left | reached[x + 1] | turned) & free;
            let new = (old | entered).fallen(free);
            reached[x] = new;
            gained = gained | (new & !old);
            on_left = new;
        }
        gained.any()
    }

    /// The reached positions of a shape in column `x` from which it cannot fall. `twin` is the number
    /// of turns that gives the same shape in another part of the box, or else `turns` again.
    #[inline(always)]
    pub(crate) fn resting(&self, turns: usize, twin: usize, x: usize) -> Rows {
        let reached = self.reached[turns % 4][x] | self.reached[twin % 4][x];
        reached & !self.free[turns % 4][x].up(1)
    }
}

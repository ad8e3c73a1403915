//! Where a piece locks, what that clears, and how low a stack it can leave.

use tetris_core::Piece;
use tetris_rows::keep_loop_scalar;

use crate::{
    Rows, Shape, Well,
    flood::{COLUMNS, Columns, Flood},
    height_of,
};

/// The cells of the wells, and what follows from them for every piece.
#[derive(Clone, Debug)]
pub(crate) struct Stacks {
    pub(crate) filled: Columns,
    /// For each `x`, the rows that are full in columns `..x`. The last entry stays empty.
    full_before: Columns,
    /// For each `x`, the rows that are full in columns `x..`.
    full_from: Columns,
    /// A number for each well, and not a set of rows.
    heights: Rows,
}

impl Stacks {
    pub(crate) const EMPTY: Self = Self {
        filled: [Rows::NONE; COLUMNS],
        full_before: [Rows::NONE; COLUMNS],
        full_from: [Rows::NONE; COLUMNS],
        heights: Rows::NONE,
    };

    /// Brings the rest up to date with `filled`.
    #[inline(always)]
    pub(crate) fn measure(&mut self) {
        self.full_before[0] = Rows::splat(!0);
        self.full_from[Well::WIDTH] = Rows::splat(!0);
        let mut occupied = Rows::NONE;
        for x in 0..Well::WIDTH {
            keep_loop_scalar();
            let mirrored = Well::WIDTH - 1 - x;
            self.full_before[x + 1] = self.full_before[x] & self.filled[x];
            self.full_from[mirrored] = self.full_from[mirrored + 1] & self.filled[mirrored];
            occupied = occupied | self.filled[x];
        }
        self.heights = occupied.map(height_of);
    }

    /// Where the bottom edge of `shape` must be, with its left edge in column `x`, for the shape's row
    /// `dy` to complete a row of the well.
    #[inline(always)]
    fn completing(&self, shape: &Shape, x: usize, dy: usize) -> Rows {
        let span = shape.spans[dy];
        // A row that the shape lacks completes nothing, which the empty last entry says with no branch.
        let start = if dy < shape.height { x + span.start } else { COLUMNS - 1 };
        let full_beside =
            self.full_before[start % COLUMNS] & self.full_from[(x + span.end) % COLUMNS];
        full_beside.up(-(dy as i8))
    }
}

/// The locks of one piece.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Locks {
    /// Those that do not end the game, by distinct shape and then by the column of its left edge.
    pub(crate) safe: [[Rows; Well::WIDTH]; 4],
    /// A number for each well: the least height that any lock leaves.
    pub(crate) least_heights: Rows,
    /// The rows of the bottom edge at which some lock clears.
    pub(crate) clearing: Rows,
}

impl Locks {
    pub(crate) const NONE: Self = Self {
        safe: [[Rows::NONE; Well::WIDTH]; 4],
        least_heights: Rows::NONE,
        clearing: Rows::NONE,
    };

    /// Finds the locks of `piece`, which `flood` was just filled with.
    #[inline(always)]
    pub(crate) fn find(&mut self, piece: Piece, flood: &Flood, stacks: &Stacks) {
        let shapes = Shape::distinct_of(piece);
        // At the worst, the piece lies flat on the bar.
        let flattest = shapes.iter().map(|shape| shape.height).min().unwrap_or(0);
        let mut least_heights = Rows::splat((Well::HEIGHT + flattest) as u16);
        let mut clearing = Rows::NONE;
        for (turns, shape) in shapes.iter().enumerate() {
            let clearing_at_least = self.find_of_shape(turns, shapes, flood, stacks);
            clearing = clearing | clearing_at_least[1];
            for (lines, &locks) in clearing_at_least[..=shape.height].iter().enumerate() {
                keep_loop_scalar();
                let heights = locks.zip(stacks.heights, |locks, height| {
                    height_after_lowest(locks, shape.height as u16, height, lines as u16)
                });
                least_heights = least_heights.zip(heights, u16::min);
            }
        }
        self.least_heights = least_heights;
        self.clearing = clearing;
    }

    /// Stores the safe locks of one of the distinct `shapes`. Returns the rows in which it locks, in
    /// any column, so as to clear at least 0, 1, 2, 3 and 4 rows.
    #[inline(always)]
    fn find_of_shape(
        &mut self,
        turns: usize,
        shapes: &[Shape],
        flood: &Flood,
        stacks: &Stacks,
    ) -> [Rows; 5] {
        let shape = &shapes[turns];
        // I, S and Z have the same shape again after two more turns.
        let twin = if shapes.len() == 2 { turns + 2 } else { turns };
        let below_bar = Rows::splat(!0 << (shape.height - 1));
        let mut at_least = [Rows::NONE; 5];
        for x in 0..=Well::WIDTH - shape.width {
            keep_loop_scalar();
            let resting = flood.resting(turns, twin, x);
            let safe = resting & below_bar;
            self.safe[turns % 4][x] = safe;

            let first = stacks.completing(shape, x, 0);
            let second = stacks.completing(shape, x, 1);
            let third = stacks.completing(shape, x, 2);
            let fourth = stacks.completing(shape, x, 3);
            let (both_lower, either_lower) = (first & second, first | second);
            let (both_upper, either_upper) = (third & fourth, third | fourth);
            let one = either_lower | either_upper;
            let two = both_lower | both_upper | (either_lower & either_upper);
            let three = (both_lower & either_upper) | (both_upper & either_lower);
            let four = both_lower & both_upper;

            // A lock that ends the game clears nothing.
            at_least[0] = at_least[0] | resting;
            at_least[1] = at_least[1] | (safe & one);
            at_least[2] = at_least[2] | (safe & two);
            at_least[3] = at_least[3] | (safe & three);
            at_least[4] = at_least[4] | (safe & four);
        }
        at_least
    }
}

/// The height of a stack after the lowest of `locks` has cleared so many `lines`. Without a lock it
/// is the largest number.
#[inline(always)]
fn height_after_lowest(locks: u16, shape_height: u16, stack_height: u16, lines: u16) -> u16 {
    // Spreading the locks upwards leaves out just the rows below the lowest, and those are counted.
    let mut from_lowest_up = locks | locks >> 1;
    from_lowest_up |= from_lowest_up >> 2;
    from_lowest_up |= from_lowest_up >> 4;
    from_lowest_up |= from_lowest_up >> 8;
    let top = (!from_lowest_up).count_ones() as u16 + shape_height;
    if locks == 0 { u16::MAX } else { top.max(stack_height).wrapping_sub(lines) }
}

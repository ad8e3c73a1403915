//! Where a piece locks, what that clears, and how low a stack it can leave.

use tetris_core::Piece;
use tetris_rows::keep_loop_scalar;

use crate::{
    Rows, Shape, Well,
    flood::{Flood, twin_of},
    stacks::Stacks,
};

/// The locks of one piece.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Locks {
    /// Those that do not end the game, by distinct shape and then by the column of its left edge.
    pub(crate) safe: [[Rows; Well::WIDTH]; 4],
    /// For each distinct shape, the rows of its bottom edge at which some lock clears.
    pub(crate) clearing: [Rows; 4],
    /// The rows of the piece's top at which some lock clears.
    pub(crate) clearing_tops: Rows,
    /// A number for each well: the least height that any lock leaves.
    pub(crate) least_heights: Rows,
}

impl Locks {
    pub(crate) const NONE: Self = Self {
        safe: [[Rows::NONE; Well::WIDTH]; 4],
        clearing: [Rows::NONE; 4],
        clearing_tops: Rows::NONE,
        least_heights: Rows::NONE,
    };

    /// Finds the locks of `piece`, which `flood` was just filled with.
    #[inline(always)]
    pub(crate) fn find(&mut self, piece: Piece, flood: &Flood, stacks: &Stacks) {
        let shapes = Shape::distinct_of(piece);
        // The rows of the bottom edge, for the lying shapes and for the upright ones.
        let mut resting = [Rows::NONE; 2];
        // The rows of the top, for the locks that clear more than 0, 1, 2 and 3 rows.
        let mut tops = [Rows::NONE; 4];
        for (turns, shape) in shapes.iter().enumerate() {
            // With the height as a constant, the loops over the shape's rows are unrolled.
            let found = match shape.height {
                1 => self.find_of_shape::<1>(turns, shapes, flood, stacks, &mut tops),
                2 => self.find_of_shape::<2>(turns, shapes, flood, stacks, &mut tops),
                3 => self.find_of_shape::<3>(turns, shapes, flood, stacks, &mut tops),
                _ => self.find_of_shape::<4>(turns, shapes, flood, stacks, &mut tops),
            };
            resting[turns % 2] = resting[turns % 2] | found;
        }

        // At the worst, the piece lies flat on the bar.
        let flattest = shapes.iter().map(|shape| shape.height).min().unwrap_or(0);
        let mut least = Rows::splat((Well::HEIGHT + flattest) as u16);
        for (shape, &resting) in shapes.iter().zip(&resting) {
            keep_loop_scalar();
            least = least.zip(stacks.heights_after(resting, shape.height - 1, 0), u16::min);
        }
        for (lines, &tops) in (1..).zip(&tops) {
            if !tops.any() {
                break;
            }
            least = least.zip(stacks.heights_after(tops, 0, lines), u16::min);
        }
        self.least_heights = least;
        self.clearing_tops = tops[0];
    }

    /// Stores the safe locks of one of the distinct `shapes`, and adds those that clear to `tops`.
    /// Returns the rows in which it locks, in any column.
    #[inline(always)]
    fn find_of_shape<const HEIGHT: usize>(
        &mut self,
        turns: usize,
        shapes: &[Shape],
        flood: &Flood,
        stacks: &Stacks,
        tops: &mut [Rows; 4],
    ) -> Rows {
        let shape = &shapes[turns];
        let twin = twin_of(turns, shapes);
        let below_bar = Rows::splat(!0 << (HEIGHT - 1));
        let mut all_resting = Rows::NONE;
        let mut all_clearing = [Rows::NONE; HEIGHT];
        let completed: [_; HEIGHT] = std::array::from_fn(|dy| stacks.completed_by(shape, dy));
        for x in 0..(Well::WIDTH + 1 - shape.width).min(Well::WIDTH) {
            keep_loop_scalar();
            let resting = flood.resting(turns, twin, x);
            all_resting = all_resting | resting;
            // A lock that ends the game clears nothing.
            let safe = resting & below_bar;
            self.safe[turns % 4][x] = safe;

            // Entry `n` has the locks that clear more than `n` rows.
            let mut clearing = [Rows::NONE; HEIGHT];
            for (dy, completed) in (0..).zip(completed) {
                let completing = safe & completed[x].up(-dy);
                for n in (1..HEIGHT).rev() {
                    clearing[n] = clearing[n] | (clearing[n - 1] & completing);
                }
                clearing[0] = clearing[0] | completing;
            }
            for (all, clearing) in all_clearing.iter_mut().zip(clearing) {
                *all = *all | clearing;
            }
        }
        self.clearing[turns % 4] = all_clearing[0];
        for (tops, clearing) in tops.iter_mut().zip(all_clearing) {
            *tops = *tops | clearing.up(HEIGHT as i8 - 1);
        }
        all_resting
    }
}

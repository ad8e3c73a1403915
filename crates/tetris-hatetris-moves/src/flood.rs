//! Every position that a piece can reach, by flood fill over bits, in many wells at once.
//!
//! For each shape and each column of its left edge, a word has a bit for each row of its bottom edge.
//! Above the bar a piece can go anywhere, and no turn from there gets it further than a straight fall
//! would. So sixteen rows serve, and the flood starts wherever the piece fits in the top one.

use tetris_core::Piece;
use tetris_rows::keep_loop_scalar;

use crate::{Shape, Well, stacks::Stacks};

/// How many wells are worked on together. Each has a lane: its index in every [`Rows`].
pub const LANES: usize = 32;

/// Some rows of one column, for each well.
pub type Rows = tetris_rows::Rows<u16, LANES>;

/// Some rows for each column.
pub(crate) type Columns = [Rows; Well::WIDTH];

/// A turn moves a shape's corner by up to so many columns.
const MARGIN: usize = 2;
/// Column `x` is at `x + MARGIN`. The columns beyond the walls stay empty.
type Padded = [Rows; Well::WIDTH + 2 * MARGIN];

const TOP_ROW: u16 = 1;

/// One above the highest of a column's `rows`.
#[inline(always)]
pub fn height_of(rows: u16) -> u16 {
    (rows | rows.wrapping_neg()).count_ones() as u16
}

/// The positions of one piece, by its turns and then by the column of its left edge.
#[derive(Clone, Debug)]
pub(crate) struct Flood {
    /// Where it fits. Only the distinct shapes have an entry.
    free: [Columns; 4],
    /// Where keys can take it.
    reached: [Padded; 4],
}

/// What a sweep over the columns of one shape leaves to be done, in any of the wells.
struct Sweep {
    /// It has found a position, from which a turn may lead further.
    has_gained: bool,
    /// A slide against its direction would find one.
    can_slide_back: bool,
}

impl Flood {
    pub(crate) const EMPTY: Self =
        Self { free: [[Rows::NONE; _]; 4], reached: [[Rows::NONE; _]; 4] };

    /// Finds all that `piece` can reach in the wells of `stacks`.
    #[inline(always)]
    pub(crate) fn fill(&mut self, piece: Piece, stacks: &Stacks) {
        let shapes = Shape::all_of(piece);
        let distinct = Shape::distinct_of(piece);
        for (turns, shape) in distinct.iter().enumerate() {
            self.drop_from_above(turns, twin_of(turns, distinct), shape, stacks);
        }
        // A sweep follows any number of slides in its own direction, so the rounds go left and right by
        // turns. A shape is swept until it has no slide left, and no new position can turn into it.
        let mut unsettled = (1u8 << shapes.len()) - 1;
        let mut goes_right = false;
        while unsettled != 0 {
            for turns in 0..shapes.len() {
                if unsettled & 1 << turns == 0 {
                    continue;
                }
                unsettled &= !(1 << turns);
                let sweep = match goes_right {
                    true => self.sweep::<true>(shapes, turns, distinct.len()),
                    false => self.sweep::<false>(shapes, turns, distinct.len()),
                };
                let after = if turns + 1 == shapes.len() { 0 } else { turns + 1 };
                unsettled |= u8::from(sweep.can_slide_back) << turns;
                unsettled |= u8::from(sweep.has_gained) << after;
            }
            goes_right = !goes_right;
        }
    }

    /// Finds where a shape fits, and where it and its `twin` get by falls and slides to the right.
    #[inline(always)]
    fn drop_from_above(&mut self, turns: usize, twin: usize, shape: &Shape, stacks: &Stacks) {
        let [a, b, c, d] = shape.cells.map(|(dx, dy)| stacks.blocking(dx, dy));
        let mut reached = Rows::NONE;
        for x in 0..Well::WIDTH {
            keep_loop_scalar();
            let free = !(a[x] | b[x] | c[x] | d[x]);
            self.free[turns % 4][x] = free;
            reached = ((reached | Rows::splat(TOP_ROW)) & free).fallen(free);
            self.reached[turns % 4][x + MARGIN] = reached;
            self.reached[twin % 4][x + MARGIN] = reached;
        }
    }

    /// Adds to one of `shapes`, of which 1, 2 or 4 are `distinct`, what a turn into it leads to,
    /// and then any falls and slides in one direction.
    #[inline(always)]
    fn sweep<const GOES_RIGHT: bool>(
        &mut self,
        shapes: &[Shape],
        turns: usize,
        distinct: usize,
    ) -> Sweep {
        // O does not turn, so its entry `before` has what an earlier piece left, and must add nothing.
        let can_turn = shapes.len() > 1;
        let before = (turns + 3) % 4;
        let (shape, turning) = (&shapes[turns], &shapes[if can_turn { before } else { 0 }]);
        let [reached, reached_before] =
            self.reached.get_disjoint_mut([turns % 4, before]).expect("they differ");
        // A turn keeps the box in place, but moves the shape's corner within it.
        let first = (MARGIN + turning.left - shape.left).min(2 * MARGIN);
        let turned = &reached_before[first..][..Well::WIDTH];
        // A product moves rows down as a shift would, and for O it leaves none.
        let sinking = u16::from(can_turn) << turning.bottom.saturating_sub(shape.bottom);
        let rise = shape.bottom.saturating_sub(turning.bottom) % 4;

        let free = &self.free[(turns & (distinct - 1)) % 4];
        let count = (Well::WIDTH + 1 - shape.width).min(Well::WIDTH);
        let mut gained = Rows::NONE;
        let mut slides_back = Rows::NONE;
        // The positions of the last column that were reached, and those that are free but were not.
        let mut behind = Rows::NONE;
        let mut missed_behind = Rows::NONE;
        for step in 0..count {
            keep_loop_scalar();
            let x = if GOES_RIGHT { step } else { count - 1 - step };
            let turned = turned[x].map(|rows| (rows >> rise).wrapping_mul(sinking));
            let old = reached[x + MARGIN];
            let new = ((old | turned | behind) & free[x]).fallen(free[x]);
            reached[x + MARGIN] = new;
            gained = gained | (new & !old);
            slides_back = slides_back | (new & missed_behind);
            behind = new;
            missed_behind = free[x] & !new;
        }
        Sweep { has_gained: gained.any(), can_slide_back: slides_back.any() }
    }

    /// The reached positions of a shape in column `x` from which it cannot fall, with those of
    /// its [`twin`](twin_of).
    #[inline(always)]
    pub(crate) fn resting(&self, turns: usize, twin: usize, x: usize) -> Rows {
        let reached = self.reached[turns % 4][x + MARGIN] | self.reached[twin % 4][x + MARGIN];
        reached & !self.free[turns % 4][x].up(1)
    }
}

/// The turns that give the same one of the `distinct` shapes in another part of the box, or else `turns`
/// again. I, S and Z have such twins.
#[inline(always)]
pub(crate) fn twin_of(turns: usize, distinct: &[Shape]) -> usize {
    if distinct.len() == 2 { turns + 2 } else { turns }
}

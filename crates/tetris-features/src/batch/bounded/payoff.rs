//! Whether a bound saves more work than it makes.
//!
//! It does not if the weights are quick to measure, if the board is narrow, or if it rules out too few
//! placements. Only the last cannot be known beforehand, so each thread keeps an account. The choices
//! are the same either way.

use crate::bound::Bound;

/// Work is counted in tenths of what it takes to measure one placement along with all its piece's.
const PLACEMENT: i32 = 10;
/// A placement that is measured singly takes twice as long.
const SINGLE: i32 = 20;
/// Savings that are kept against later losses, so that one bad batch does not end the bound's use.
const MOST_SAVED: i32 = 2000 * PLACEMENT;
/// The batches that are measured in full before the bound is tried again.
const REST: u32 = 100;

/// What a batch was like.
pub(super) struct Spent {
    pub(super) games: usize,
    /// Those of them that had a bound. The others were too ragged, and were measured in full after all.
    pub(super) bounded: usize,
    /// The columns of their boards.
    pub(super) width: usize,
    /// The placements that it could not rule out.
    pub(super) singles: usize,
    /// Lookahead is quicker to measure in full than single moves are, since its boards share a piece.
    pub(super) is_lookahead: bool,
    /// Wider vectors speed up measuring more than they do the bound.
    pub(super) lanes: usize,
}

impl Spent {
    /// The figures were fitted to timings with AVX2.
    fn saving(&self, bound: &Bound) -> i32 {
        // A piece has about 23 placements on ten columns, and 2.7 more for each further one.
        let in_full = 27 * self.width as i32 - 4 * PLACEMENT;
        let mut bounding = 190 * PLACEMENT / (6 + bound.features as i32);
        if bound.has_rare_penalties {
            bounding += 4 * PLACEMENT;
        }
        if self.is_lookahead {
            bounding += bounding / 5;
        }
        bounding = bounding * (self.lanes as i32 + 64) / 96;
        self.bounded as i32 * in_full - self.games as i32 * bounding - SINGLE * self.singles as i32
    }
}

#[derive(Default)]
pub(super) struct Payoff {
    /// The [number](Bound::number) of the bound that the account is for.
    bound: usize,
    saved: i32,
    resting: u32,
}

impl Payoff {
    /// Whether the next batch should be rated with `bound`. The first always is.
    #[inline(always)]
    pub(super) fn is_expected_of(&mut self, bound: &Bound) -> bool {
        if self.bound != bound.number {
            *self = Self { bound: bound.number, ..Self::default() };
        }
        self.resting = self.resting.saturating_sub(1);
        self.resting == 0
    }

    pub(super) fn note(&mut self, bound: &Bound, spent: &Spent) {
        self.saved = (self.saved + spent.saving(bound)).min(MOST_SAVED);
        if self.saved < 0 {
            self.saved = 0;
            self.resting = REST;
        }
    }
}

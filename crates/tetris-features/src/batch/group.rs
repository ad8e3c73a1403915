//! Which word each view's stack needs.

use tetris_core::{Piece, Rules, View};

use crate::lanes::Cpu;

/// Up to 64 adjacent views under the same rules. Its sets have a bit for each.
pub(super) struct Group {
    pub(super) first: usize,
    pub(super) count: usize,
    pub(super) rules: Rules,
    /// Those whose stack and piece need 8, 16, 32 and 64 rows.
    pub(super) lowest: u64,
    pub(super) low: u64,
    pub(super) tall: u64,
    pub(super) tallest: u64,
    /// Those whose piece [has four orientations](is_four_way).
    pub(super) four_way: u64,
}

impl Group {
    /// The views from `first` on. If counts do not fit bytes, none is among the lowest.
    #[inline(never)]
    pub(super) fn new<C: Cpu>(views: &[View<'_>], first: usize, fits_bytes: bool) -> Self {
        C::enter(
            #[inline(always)]
            || Self::starting_at(views, first, fits_bytes),
        )
    }

    #[inline(always)]
    fn starting_at(views: &[View<'_>], first: usize, fits_bytes: bool) -> Self {
        /// By piece, its greatest height.
        const REACH: [u8; 7] = [4, 3, 3, 3, 3, 2, 3];
        let rules = views[first].board().rules();
        let mut rows = [0; 64];
        let mut four_way = 0;
        let mut count = 0;
        for view in &views[first..views.len().min(first + 64)] {
            if view.board().rules() != rules {
                break;
            }
            rows[count % 64] = view.board().max_height() as u8 + REACH[view.piece().index()];
            four_way |= u64::from(is_four_way(view.piece())) << count;
            count += 1;
        }
        let all = u64::MAX >> (64 - count);
        let within = |most: u8| {
            if rules.ceiling() <= most.into() {
                all
            } else {
                all & at_most(&rows[..count.next_multiple_of(8)], most)
            }
        };
        let lowest = if fits_bytes { within(8) } else { 0 };
        let low = within(16);
        let tall = if low == all { all } else { within(32) };
        Self {
            first,
            count,
            rules,
            lowest,
            low: low ^ lowest,
            tall: tall ^ low,
            tallest: all ^ tall,
            four_way,
        }
    }
}

/// Whether `piece` has four orientations, and so the most placements.
#[inline(always)]
pub(super) fn is_four_way(piece: Piece) -> bool {
    // A table, since a comparison would become a branch that cannot be predicted.
    [false, true, true, false, false, false, true][piece.index()]
}

/// A bit for each of `rows` that is at most `most`. All are below 128, and are compared by eights.
#[inline(always)]
fn at_most(rows: &[u8], most: u8) -> u64 {
    let mut set = 0;
    for (i, &eight) in rows.as_chunks().0.iter().enumerate() {
        let signs = (u64::from_le_bytes([0x80 + most; 8]) - u64::from_le_bytes(eight))
            & 0x8080_8080_8080_8080;
        // The product moves the eight signs into the top byte.
        set |= signs.wrapping_mul(0x0002_0408_1020_4081) >> 56 << (8 * i);
    }
    set
}

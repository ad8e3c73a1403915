//! Working out the penalties of all placements of one piece.

use super::{Bound, Outlines, Surface, Units};
use crate::{lanes::Lanes, layout::SLOTS};

/// For each placement of a piece: its penalty, and its lowest row over the surface's floor.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Penalties {
    penalties: [u8; SLOTS],
    pub(crate) bottoms: [u8; SLOTS],
}

/// The numbers from 0 to 15, again and again.
static COLUMNS: [u8; SLOTS] = {
    let mut columns = [0; _];
    let mut lane = 0;
    while lane < SLOTS {
        columns[lane] = lane as u8 % 16;
        lane += 1;
    }
    columns
};

/// One vector of placements, where they come to rest.
struct Rest<V> {
    bottom: V,
    /// For each of the piece's columns: the stack's height, and the row of the piece's lowest cell.
    ground: [V; 4],
    underside: [V; 4],
}

impl Penalties {
    pub(crate) const BLANK: Self = Self { penalties: [0; _], bottoms: [0; _] };

    /// Returns a bit for each placement that clears a row. Those have no bound, and get the largest penalty.
    #[inline(always)]
    pub(crate) fn set<V: Lanes<Word = u8>>(
        &mut self,
        bound: &Bound,
        surface: &Surface,
        outlines: &Outlines,
    ) -> u64 {
        let well_credits = well_credits::<V>(bound, surface);
        self.penalties = [u8::MAX; _];
        let mut clearing = 0;
        let mut slot = 0;
        while slot < outlines.count.min(SLOTS) {
            let at = Slots { outlines, slot };
            let rest = at.rest::<V>(surface);
            let clears = at.clears(&rest, surface);
            let penalties = at.penalties(&rest, bound, surface, well_credits)
                | clears
                | V::load(&outlines.is_spare[slot..]);
            penalties.store(&mut self.penalties[slot..]);
            rest.bottom.store(&mut self.bottoms[slot..]);
            clearing |= clears.nonzero_lanes() << slot;
            slot += V::LANES;
        }
        clearing
    }

    #[inline(always)]
    pub(crate) fn least(&self) -> u8 {
        self.penalties.iter().fold(u8::MAX, |least, &penalty| least.min(penalty))
    }

    /// A bit for each slot whose penalty is at most `most`. Those past the last placement may have one too.
    #[inline(always)]
    pub(crate) fn at_most<V: Lanes<Word = u8>>(&self, most: u8) -> u64 {
        let mut over = 0;
        // Reading all takes less time than a branch on the piece, which cannot be predicted.
        for (vector, penalties) in self.penalties.chunks_exact(V::LANES).enumerate() {
            let excess = V::load(penalties).saturating_sub(V::splat(most.into()));
            over |= excess.nonzero_lanes() << (vector * V::LANES);
        }
        !over
    }
}

/// For each column, the credit for landing in it.
#[inline(always)]
fn well_credits<V: Lanes<Word = u8>>(bound: &Bound, surface: &Surface) -> Units {
    let columns = V::load(&COLUMNS);
    let rim =
        columns.look_up(surface.heights_from(0)).min(columns.look_up(surface.heights_from(2)));
    let depths = rim.saturating_sub(columns.look_up(surface.heights_from(1)));
    let mut credits = [0; SLOTS];
    // Past the right wall, a depth may be anything.
    (depths & V::splat(0xf)).look_up(bound.by_well_depth).store(&mut credits);
    *credits.first_chunk().expect("a vector has at least sixteen bytes")
}

/// The placements from `slot` on, as many as fill a vector.
#[derive(Clone, Copy)]
struct Slots<'a> {
    outlines: &'a Outlines,
    slot: usize,
}

impl Slots<'_> {
    #[inline(always)]
    fn load<V: Lanes<Word = u8>>(self, bytes: &[u8; SLOTS]) -> V {
        V::load(&bytes[self.slot..])
    }

    #[inline(always)]
    fn rest<V: Lanes<Word = u8>>(self, surface: &Surface) -> Rest<V> {
        let zero = V::splat(0);
        let mut rest = Rest { bottom: zero, ground: [zero; _], underside: [zero; _] };
        for i in 0..4 {
            rest.ground[i] =
                self.load::<V>(&self.outlines.under[i]).look_up(surface.heights_from(1));
            rest.bottom =
                rest.bottom.max(rest.ground[i].saturating_sub(self.load(&self.outlines.skirt[i])));
        }
        for i in 0..4 {
            rest.underside[i] = rest.bottom + self.load(&self.outlines.skirt[i]);
        }
        rest
    }

    /// All ones in each lane that fills a row.
    #[inline(always)]
    fn clears<V: Lanes<Word = u8>>(self, rest: &Rest<V>, surface: &Surface) -> V {
        let mut mismatch = V::splat(1);
        for (row, needed) in self.outlines.cells_to_clear.iter().enumerate() {
            let cells = (rest.bottom + V::splat(row as u64)).look_up(surface.row_cells);
            mismatch = mismatch.min(cells ^ self.load(needed));
        }
        mismatch - V::splat(1)
    }

    #[inline(always)]
    fn penalties<V: Lanes<Word = u8>>(
        self,
        rest: &Rest<V>,
        bound: &Bound,
        surface: &Surface,
        well_credits: Units,
    ) -> V {
        let outlines = self.outlines;
        let height = self.load::<V>(&outlines.height);
        let mut penalty = rest
            .bottom
            .look_up(bound.by_bottom)
            .saturating_add(height.look_up(bound.by_shape_height))
            .saturating_add(self.free_ends(rest, surface).look_up(bound.by_free_ends));
        if bound.has_rare_penalties {
            let rise = (rest.bottom + height).saturating_sub(V::splat(surface.max_height.into()));
            penalty = penalty
                .saturating_add(rise.look_up(bound.by_rise))
                .saturating_add(self.load::<V>(&outlines.wall_cells).look_up(bound.by_wall_cells));
        }
        let mut credit = V::splat(0);
        let mut gap_cells = V::splat(0);
        let mut new_hole_rows = V::splat(0);
        for i in 0..4 {
            let is_own = if i == 0 { V::splat(!0) } else { self.load(&outlines.is_own[i]) };
            let gap = (rest.underside[i] - rest.ground[i]) & is_own;
            penalty = penalty.saturating_add(gap.look_up(bound.by_gap));
            credit = credit
                .saturating_add(self.load::<V>(&outlines.under[i]).look_up(well_credits) & is_own);
            gap_cells = gap_cells + gap;
            // The rows of a gap that lie above all holes had none.
            let lowest_new = rest.ground[i].max(V::splat(surface.hole_height.into()));
            new_hole_rows = new_hole_rows.max(rest.underside[i].saturating_sub(lowest_new));
        }
        let credit = credit.saturating_add(gap_cells.min(V::splat(15)).look_up(bound.by_gap_cells));
        penalty.saturating_add(new_hole_rows.look_up(bound.by_new_hole_rows)).saturating_sub(credit)
    }

    /// The least number of ends of the piece's rows that touch nothing. It is more if they face holes.
    #[inline(always)]
    fn free_ends<V: Lanes<Word = u8>>(self, rest: &Rest<V>, surface: &Surface) -> V {
        let outlines = self.outlines;
        let on_left = self.load::<V>(&outlines.under[0]).look_up(surface.heights_from(0));
        let on_right = self.load::<V>(&outlines.under[3]).look_up(surface.heights_from(2));
        let left = on_left.saturating_sub(rest.underside[0]).min(self.load(&outlines.left_cells));
        let right =
            on_right.saturating_sub(rest.underside[3]).min(self.load(&outlines.right_cells));
        self.load::<V>(&outlines.outer_ends) - left - right
    }
}

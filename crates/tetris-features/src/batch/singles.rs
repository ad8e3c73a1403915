//! Measuring single placements of many games, each in the narrowest word that holds it.

use tetris_core::View;

use super::{
    candidates::{ByWord, Candidates},
    job::Job,
    records::{RECORDS, Records},
};
use crate::{
    bound::{Outlines, Surface},
    cpu::portable::{Array, Portable},
    lanes::{Cpu, Lanes},
    layout::{Layout, LayoutWord, SLOTS},
    terms::Terms,
};

/// The most games that are rated together.
pub(super) const GAMES: usize = 64;

/// One placement of one of the games.
#[derive(Clone, Copy)]
#[repr(align(4))]
pub(super) struct Single {
    pub(super) game: u8,
    pub(super) slot: u8,
    /// The row that the piece's bottom comes to rest in, counted from the floor of the game's surface.
    pub(super) bottom: u8,
}

/// Each game's board as it stands. No piece has so many placements as to use the last slot.
pub(super) static BOARDS: [Single; GAMES] = {
    let mut boards = [Single { game: 0, slot: SLOTS as u8 - 1, bottom: 0 }; _];
    let mut game = 0;
    while game < GAMES {
        boards[game].game = game as u8;
        game += 1;
    }
    boards
};

impl Single {
    #[inline(always)]
    pub(super) fn game(self) -> usize {
        usize::from(self.game) % GAMES
    }

    #[inline(always)]
    fn slot(self) -> usize {
        usize::from(self.slot) % SLOTS
    }
}

/// Some games under the same rules, and the terms to score them by.
#[derive(Clone, Copy)]
pub(super) struct Games<'a> {
    pub(super) views: &'a [View<'a>],
    pub(super) surfaces: &'a [Surface; GAMES],
    pub(super) terms: &'a Terms,
}

/// The scoring of up to [`RECORDS`] singles.
struct Task<'a, 'j, 'o> {
    job: &'a mut Job<'j, 'o>,
    games: Games<'a>,
    singles: &'a [Single],
    scores: &'a mut [f32],
    /// For each single, the rows of its stack and piece.
    heights: [u8; RECORDS],
}

impl ByWord {
    /// Sets the score of each of `singles`.
    pub(super) fn measure<C: Cpu>(
        &mut self,
        job: &mut Job<'_, '_>,
        games: Games<'_>,
        singles: &[Single],
        records: &mut Records,
        scores: &mut [f32],
    ) {
        for (singles, scores) in singles.chunks(RECORDS).zip(scores.chunks_mut(RECORDS)) {
            let task = &mut Task { job, games, singles, scores, heights: [0; _] };
            let mut left = C::enter(
                #[inline(always)]
                || {
                    task.fill_records(records);
                    task.higher_than::<C::Lowest>(8)
                },
            );
            if !task.job.plan.fits_bytes {
                left = u128::MAX >> (RECORDS - singles.len());
            }
            if (left.count_ones() as usize) < singles.len() {
                task.measure_records::<C, _>(records, &mut self.lowest);
            }
            task.measure_fitting::<C, C::Low, _>(&mut left, &mut self.low);
            task.measure_fitting::<C, C::Tall, _>(&mut left, &mut self.tall);
            task.measure_fitting::<Portable, Array<u64, 2>, _>(&mut left, &mut self.tallest);
        }
    }
}

impl Task<'_, '_, '_> {
    /// Every single gets a record, even if it is too high for one. Leaving those out would make each
    /// store wait for the loads before it.
    #[inline(always)]
    fn fill_records(&mut self, records: &mut Records) {
        let outlines = Outlines::all(self.games.views[0].board().width());
        for (lane, (single, height)) in self.singles.iter().zip(&mut self.heights).enumerate() {
            let surface = &self.games.surfaces[single.game()];
            let stamp = &outlines[surface.piece.index()].stamps[single.slot()];
            records.set(lane, surface, stamp, single.bottom);
            *height = surface.floor + surface.max_height.max(single.bottom + stamp.height());
        }
    }

    /// A bit for each single that has more than so many `rows`.
    #[inline(always)]
    fn higher_than<V: Lanes<Word = u8>>(&self, rows: u32) -> u128 {
        let mut higher = 0;
        for (vector, heights) in self.heights.chunks_exact(V::LANES).enumerate() {
            let excess = V::load(heights).saturating_sub(V::splat(rows.into()));
            higher |= u128::from(excess.nonzero_lanes()) << (vector * V::LANES);
        }
        higher
    }

    fn measure_records<C: Cpu, const ROOM: usize>(
        &mut self,
        records: &Records,
        candidates: &mut Candidates<u8, ROOM>,
    ) {
        let rules = self.games.views[0].board().rules();
        let count = self.singles.len();
        C::enter(
            #[inline(always)]
            || records.copy_to::<C::Tall, ROOM>(candidates, count, rules.size().width()),
        );
        candidates.score::<C, C::Lowest>(self.job, self.games.terms, rules, count);
        self.scores.copy_from_slice(&candidates.scores[..count]);
    }

    /// Measures those that are `left` and fit the word of `V`, and takes them out.
    fn measure_fitting<C: Cpu, V: Lanes<Word: LayoutWord>, const ROOM: usize>(
        &mut self,
        left: &mut u128,
        candidates: &mut Candidates<V::Word, ROOM>,
    ) {
        if *left == 0 {
            return;
        }
        let too_high = C::enter(
            #[inline(always)]
            || self.higher_than::<C::Lowest>(V::BITS),
        );
        let mut fitting = *left & !too_high;
        *left &= too_high;
        let rules = self.games.views[0].board().rules();
        let layouts = Layout::all(rules.size().width());
        let mut places = [0; RECORDS];
        let mut count = 0;
        while fitting != 0 {
            let place = fitting.trailing_zeros() as u8;
            fitting &= fitting - 1;
            let single = self.singles[usize::from(place)];
            let view = &self.games.views[single.game()];
            let row = self.games.surfaces[single.game()].floor + single.bottom;
            let layout = &layouts[view.piece().index()];
            match rules.size().width() {
                // A constant width unrolls the loop over columns.
                10 => candidates.set(count % RECORDS, view, layout, single.slot(), row, 10),
                width => candidates.set(count % RECORDS, view, layout, single.slot(), row, width),
            }
            places[count % RECORDS] = place;
            count += 1;
        }
        candidates.score::<C, V>(self.job, self.games.terms, rules, count);
        for (&place, &score) in places[..count].iter().zip(&candidates.scores) {
            self.scores[usize::from(place)] = score;
        }
    }
}

impl<W: LayoutWord, const ROOM: usize> Candidates<W, ROOM> {
    /// Sets `lane` to the board of `view`, with the placement in `slot` resting in `row`.
    #[inline(always)]
    fn set(
        &mut self,
        lane: usize,
        view: &View<'_>,
        layout: &Layout<W>,
        slot: usize,
        row: u8,
        width: usize,
    ) {
        let board = view.board();
        let height: u64 = layout.height[slot].into();
        let top = u64::from(row) + height;
        let shift = u64::from(W::BITS).wrapping_sub(top) % 64;
        for (x, columns) in self.columns[..width].iter_mut().enumerate() {
            let piece = layout.cells[x][slot].into() << shift;
            columns[lane] = W::from_low(board.column(x) >> (64 - W::BITS) | piece);
        }
        self.bottom[lane] = W::from_low(row.into());
        self.top[lane] = W::from_low(top);
        self.cell_rows[lane] = layout.cell_rows[slot];
        self.cells[lane] = W::from_low(board.cells() as u64 + if height > 0 { 4 } else { 0 });
    }
}

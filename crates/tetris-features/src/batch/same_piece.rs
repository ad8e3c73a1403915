//! Many boards with one piece, as lookahead makes them. Each gets a lane, and a vector holds one
//! placement on all of them, so dropping and picking work on whole vectors as scoring does.

use std::hint::select_unpredictable;

use tetris_core::{Size, View};

use super::{
    candidates::Candidates,
    group::Group,
    job::{Job, Output},
};
use crate::{
    Choice,
    lanes::{Cpu, Lanes, Word},
    layout::{Layout, LayoutWord, SLOTS},
};

/// Fewer views than this would seldom fill a vector.
const FEWEST: usize = 32;

/// How many views from `first` on share its piece and rules, if they are worth rating this way.
#[inline]
pub(super) fn views_from(job: &Job<'_, '_>, first: usize) -> Option<usize> {
    let Output::Best(_) = job.output else { return None };
    let key = |view: &View<'_>| (view.piece(), view.board().rules());
    let views = &job.views[first..];
    let count = views.iter().take_while(|view| key(view) == key(&views[0])).count();
    (count >= FEWEST).then_some(count)
}

/// One board in each lane.
struct Boards<V> {
    columns: [V; Size::MAX.width()],
    heights: [V; Size::MAX.width()],
    /// With the piece's.
    cells: V,
}

impl<V: Lanes> Boards<V> {
    #[inline(always)]
    fn of(views: &[View<'_>], members: &[usize], width: usize) -> Self {
        let mut words = [[V::Word::default(); SLOTS]; Size::MAX.width()];
        for (lane, &member) in members.iter().enumerate() {
            let board = views[member].board();
            for (x, words) in words[..width].iter_mut().enumerate() {
                words[lane % SLOTS] = V::Word::from_low(board.column(x) >> (64 - V::BITS));
            }
        }
        let zero = V::splat(0);
        let mut boards = Self { columns: [zero; _], heights: [zero; _], cells: V::splat(4) };
        for (x, words) in words[..width].iter().enumerate() {
            boards.columns[x] = V::load(words);
            boards.heights[x] = boards.columns[x].height();
            boards.cells = boards.cells + boards.columns[x].count_ones();
        }
        boards
    }
}

impl<W: LayoutWord, const ROOM: usize> Candidates<W, ROOM> {
    /// Answers the `members` of `groups`, and takes them out, as long as they nearly fill a vector.
    pub(super) fn rate_same_piece<C: Cpu, V: Lanes<Word = W>>(
        &mut self,
        job: &mut Job<'_, '_>,
        groups: &mut [Group],
        members: fn(&mut Group) -> &mut u64,
    ) {
        let mut left: usize =
            groups.iter_mut().map(|group| members(group).count_ones() as usize).sum();
        while left >= V::LANES * 3 / 4 {
            let mut taken = [0; SLOTS];
            let mut count = 0;
            for group in &mut *groups {
                let first = group.first;
                let members = members(group);
                while *members != 0 && count < V::LANES {
                    taken[count] = first + members.trailing_zeros() as usize;
                    *members &= *members - 1;
                    count += 1;
                }
            }
            left -= count;
            match groups[0].rules.size().width() {
                10 => C::enter(
                    #[inline(always)]
                    || self.rate_boards::<C, V>(job, &taken[..count], 10),
                ),
                width => C::enter(
                    #[inline(always)]
                    || self.rate_boards::<C, V>(job, &taken[..count], width),
                ),
            }
        }
    }

    #[inline(always)]
    fn rate_boards<C: Cpu, V: Lanes<Word = W>>(
        &mut self,
        job: &mut Job<'_, '_>,
        members: &[usize],
        width: usize,
    ) {
        let view = job.views[members[0]];
        let layout = &Layout::<W>::all(width)[view.piece().index()];
        let boards = Boards::<V>::of(job.views, members, width);
        let mut most = [f32::NEG_INFINITY; SLOTS];
        let mut best = [0; SLOTS];
        for first in (0..layout.count).step_by(Self::CAPACITY / V::LANES) {
            let count = (layout.count - first).min(Self::CAPACITY / V::LANES);
            for i in 0..count {
                self.drop_on_each(&boards, layout, first + i, i * V::LANES, width);
            }
            self.score::<C, V>(job, &job.plan.terms, view.board().rules(), count * V::LANES);
            for i in 0..count {
                // An optimisation barrier, or the compiler vectorises this loop and not the one inside.
                std::hint::black_box(());
                let scores = &self.scores[i * V::LANES..][..V::LANES];
                for lane in 0..V::LANES {
                    let is_better = scores[lane] > most[lane];
                    best[lane] = select_unpredictable(is_better, (first + i) as u32, best[lane]);
                    most[lane] = if is_better { scores[lane] } else { most[lane] };
                }
            }
        }
        if let Output::Best(choices) = &mut job.output {
            for ((&member, best), most) in members.iter().zip(best).zip(most) {
                choices[member] =
                    Choice::unless_lost(layout.placements[best as usize % SLOTS], most);
            }
        }
    }

    /// Fills the vector at `lane` with the placement in `slot`, on each of `boards`.
    #[inline(always)]
    fn drop_on_each<V: Lanes<Word = W>>(
        &mut self,
        boards: &Boards<V>,
        layout: &Layout<W>,
        slot: usize,
        lane: usize,
        width: usize,
    ) {
        // The remainders change nothing, but spare the bounds checks.
        let slot = slot % SLOTS;
        let lane = lane % Self::CAPACITY;
        let mut under = [0; 4];
        let mut bottom = V::splat(0);
        for (i, x) in under.iter_mut().enumerate() {
            *x = layout.under[i][slot].into() as usize % Size::MAX.width();
            let skirt = V::splat(layout.skirt[i][slot].into());
            bottom = bottom.max(boards.heights[*x].saturating_sub(skirt));
        }
        let top = bottom + V::splat(layout.height[slot].into());
        // A piece that does not fit in the word has lost, so its cells do not matter.
        let shift = (V::splat(V::BITS.into()) - top) & V::splat((V::BITS - 1).into());
        for x in 0..width {
            boards.columns[x].store(&mut self.columns[x][lane..]);
        }
        for x in under {
            let piece = V::splat(layout.cells[x][slot].into()).shl_within(shift);
            (boards.columns[x] | piece).store(&mut self.columns[x][lane..]);
        }
        bottom.store(&mut self.bottom[lane..]);
        top.store(&mut self.top[lane..]);
        V::splat(layout.cell_rows[slot].into()).store(&mut self.cell_rows[lane..]);
        boards.cells.store(&mut self.cells[lane..]);
    }
}

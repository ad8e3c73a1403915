//! The kernel's three passes: drop every placement of many games into adjacent lanes, score whole
//! vectors without regard to which game a lane is from, and pick each game's best.

use tetris_core::{Board, Piece, Rules, Size};

use super::{
    group::Group,
    job::{BLOCKS, Job, Output, room},
};
use crate::{
    Choice, Rated,
    cpu::portable::{Array, Portable},
    formula::BLOCK,
    lanes::{Cpu, Lanes},
    layout::{Layout, LayoutWord, SLOTS},
    measure::{Dropped, Stacks},
    shortlist::{Shortlist, least_within},
    terms::Terms,
};

/// Boards with their piece dropped and no row cleared yet, one in each lane.
#[repr(align(64))]
pub(super) struct Candidates<W, const ROOM: usize> {
    pub(super) columns: [[W; ROOM]; Size::MAX.width()],
    pub(super) bottom: [W; ROOM],
    pub(super) top: [W; ROOM],
    pub(super) cell_rows: [W; ROOM],
    pub(super) cells: [W; ROOM],
    pub(super) scores: [f32; ROOM],
    spans: [Span; 64],
}

/// The candidates of every word.
#[derive(Default)]
pub(super) struct ByWord {
    pub(super) lowest: Box<Candidates<u8, { room::<u8>() }>>,
    pub(super) low: Box<Candidates<u16, { room::<u16>() }>>,
    pub(super) tall: Box<Candidates<u32, { room::<u32>() }>>,
    pub(super) tallest: Box<Candidates<u64, { room::<u64>() }>>,
}

impl ByWord {
    /// Answers the views of `group` that are in `members`.
    pub(super) fn rate<C: Cpu>(&mut self, job: &mut Job<'_, '_>, group: &Group, members: u64) {
        self.lowest.rate::<C, C::Lowest>(job, group, group.lowest & members);
        self.low.rate::<C, C::Low>(job, group, group.low & members);
        self.tall.rate::<C, C::Tall>(job, group, group.tall & members);
        self.tallest.rate::<Portable, Array<u64, 2>>(job, group, group.tallest & members);
    }
}

/// Where one game's placements lie among the candidates.
#[derive(Clone, Copy)]
struct Span {
    member: u8,
    piece: Piece,
    lane: u16,
}

impl<W: LayoutWord, const ROOM: usize> Default for Candidates<W, ROOM> {
    fn default() -> Self {
        let blank = [W::default(); ROOM];
        Self {
            columns: [blank; _],
            bottom: blank,
            top: blank,
            cell_rows: blank,
            cells: blank,
            scores: [0.0; ROOM],
            spans: [Span { member: 0, piece: Piece::I, lane: 0 }; _],
        }
    }
}

impl<W: LayoutWord, const ROOM: usize> Candidates<W, ROOM> {
    /// Lanes filled before they are scored.
    pub(super) const CAPACITY: usize = ROOM - SLOTS;

    /// Answers the views of `group` that are in `members`.
    fn rate<C: Cpu, V: Lanes<Word = W>>(
        &mut self,
        job: &mut Job<'_, '_>,
        group: &Group,
        members: u64,
    ) {
        match group.rules.size().width() {
            _ if members == 0 => {}

            // A constant width unrolls the loops over columns and keeps the board in registers.
            10 if V::BITS < 64 => C::enter(
                #[inline(always)]
                || self.rate_at_width::<C, V>(job, group, members, 10),
            ),

            width => C::enter(
                #[inline(always)]
                || self.rate_at_width::<C, V>(job, group, members, width),
            ),
        }
    }

    #[inline(always)]
    fn rate_at_width<C: Cpu, V: Lanes<Word = W>>(
        &mut self,
        job: &mut Job<'_, '_>,
        group: &Group,
        mut members: u64,
        width: usize,
    ) {
        let layouts = Layout::<W>::all(width);
        while members != 0 {
            let mut games = 0;
            let mut lanes = 0;
            // Like pieces go together, so that the CPU can predict how long each loop runs.
            for mut alike in [members & group.four_way, members & !group.four_way] {
                while alike != 0 {
                    let member = alike.trailing_zeros();
                    let view = &job.views[group.first + member as usize];
                    let layout = &layouts[view.piece().index()];
                    if lanes + layout.count > Self::CAPACITY {
                        break;
                    }
                    self.drop_all::<V>(view.board(), layout, lanes, width);
                    self.spans[games % 64] =
                        Span { member: member as u8, piece: view.piece(), lane: lanes as u16 };
                    lanes += layout.count;
                    games += 1;
                    alike &= alike - 1;
                    members ^= 1 << member;
                }
            }
            self.score::<C, V>(job, &job.plan.terms, group.rules, lanes);
            self.answer::<C>(job, group.first, games, layouts);
        }
    }

    /// Fills the lanes from `start` with every placement of one piece.
    #[inline(always)]
    fn drop_all<V: Lanes<Word = W>>(
        &mut self,
        board: &Board,
        layout: &Layout<W>,
        start: usize,
        width: usize,
    ) {
        let mut slot = 0;
        let spared = if V::STORES_HALVES { V::LANES / 2 } else { 0 };
        while slot + spared < layout.count.min(SLOTS) {
            self.drop_vector::<V>(board, layout, start, slot, width, V::store);
            slot += V::LANES;
        }
        if V::STORES_HALVES && slot < layout.count.min(SLOTS) {
            self.drop_vector::<V>(board, layout, start, slot, width, V::store_half);
        }
    }

    #[inline(always)]
    fn drop_vector<V: Lanes<Word = W>>(
        &mut self,
        board: &Board,
        layout: &Layout<W>,
        start: usize,
        slot: usize,
        width: usize,
        store: impl Fn(V, &mut [W]),
    ) {
        let heights = board.padded_heights();
        let mut bottom = V::splat(0);
        for i in 0..4 {
            let ground = V::load(&layout.under[i][slot..]).look_up(heights);
            bottom = bottom.max(ground.saturating_sub(V::load(&layout.skirt[i][slot..])));
        }
        let top = bottom + V::load(&layout.height[slot..]);
        // A piece that does not fit in the word has lost, so its cells do not matter.
        let shift = (V::splat(V::BITS.into()) - top) & V::splat((V::BITS - 1).into());
        // The remainder changes nothing, but spares the bounds checks.
        let lane = (start + slot) % Self::CAPACITY;
        for x in 0..width {
            let piece = V::load(&layout.cells[x][slot..]).shl_within(shift);
            let column = V::splat(board.column(x) >> (64 - V::BITS));
            store(column | piece, &mut self.columns[x][lane..]);
        }
        store(bottom, &mut self.bottom[lane..]);
        store(top, &mut self.top[lane..]);
        store(V::load(&layout.cell_rows[slot..]), &mut self.cell_rows[lane..]);
        store(V::splat(board.cells() as u64 + 4), &mut self.cells[lane..]);
    }

    /// Scores the first `lanes`. It is most of the kernel's code, so all ways of dropping share it.
    #[inline(never)]
    pub(super) fn score<C: Cpu, V: Lanes<Word = W>>(
        &mut self,
        job: &mut Job<'_, '_>,
        terms: &Terms,
        rules: Rules,
        lanes: usize,
    ) {
        match rules.size().width() {
            10 if V::BITS < 64 => C::enter(
                #[inline(always)]
                || self.score_at_width::<C, V>(job, terms, rules, lanes, 10),
            ),
            width => C::enter(
                #[inline(always)]
                || self.score_at_width::<C, V>(job, terms, rules, lanes, width),
            ),
        }
    }

    #[inline(always)]
    fn score_at_width<C: Cpu, V: Lanes<Word = W>>(
        &mut self,
        job: &mut Job<'_, '_>,
        terms: &Terms,
        rules: Rules,
        lanes: usize,
        width: usize,
    ) {
        let plan = job.plan;
        let mut stacks = Stacks::<V>::blank(rules.size().height());
        let mut lane = 0;
        while lane < lanes.min(Self::CAPACITY) {
            for x in 0..width {
                stacks.columns[x] = V::load(&self.columns[x][lane..]);
            }
            stacks.dropped = Dropped {
                bottom: V::load(&self.bottom[lane..]),
                top: V::load(&self.top[lane..]),
                cell_rows: V::load(&self.cell_rows[lane..]),
            };
            stacks.cells = V::load(&self.cells[lane..]);
            stacks.clear_rows(width);
            let lost = stacks.overflow(rules, width);
            let scores = terms.weigh(&stacks, width, &mut job.rows, lane % BLOCK);
            lost.store_unless(scores, &mut self.scores[lane..]);
            let block = lane / BLOCK;
            lane += V::LANES;
            if !plan.code.is_empty() && (lane % BLOCK == 0 || lane >= lanes) {
                finish_block::<C>(job, rules, block, &mut self.scores.as_chunks_mut().0[block]);
            }
        }
    }

    #[inline(always)]
    fn answer<C: Cpu>(
        &self,
        job: &mut Job<'_, '_>,
        first: usize,
        games: usize,
        layouts: &[Layout<W>; 7],
    ) {
        let spans = &self.spans[..games];
        match &mut job.output {
            Output::Best(choices) => {
                for span in spans {
                    let layout = &layouts[span.piece.index()];
                    let scores = self.scores_of(span);
                    let best = C::first_best(scores, layout.count) % SLOTS;
                    choices[first + usize::from(span.member)] =
                        Choice::unless_lost(layout.placements[best], scores[best]);
                }
            }
            Output::Shortlists { margins, lists } => {
                for span in spans {
                    let layout = &layouts[span.piece.index()];
                    let scores = self.scores_of(span);
                    let best = scores[C::first_best(scores, layout.count) % SLOTS];
                    let view = first + usize::from(span.member);
                    let least = least_within(margins[view], best);
                    lists[view] = Shortlist::of(&scores[..layout.count], least);
                }
            }
            Output::Each(each) => {
                for span in spans {
                    let layout = &layouts[span.piece.index()];
                    let rated = Rated {
                        placements: &layout.placements[..layout.count],
                        scores: self.scores_of(span),
                        values: job
                            .values
                            .as_flattened()
                            .get(span.lane.into()..)
                            .unwrap_or_default(),
                        stride: BLOCKS * BLOCK,
                    };
                    each(first + usize::from(span.member), rated);
                }
            }
        }
    }

    #[inline(always)]
    fn scores_of(&self, span: &Span) -> &[f32; SLOTS] {
        self.scores[usize::from(span.lane) % Self::CAPACITY..]
            .first_chunk()
            .expect("room for every placement")
    }
}

/// Adds the formulas, and keeps the values. It is out of line, so that it takes no registers from
/// players that need neither.
#[inline(never)]
fn finish_block<C: Cpu>(
    job: &mut Job<'_, '_>,
    rules: Rules,
    block: usize,
    scores: &mut [f32; BLOCK],
) {
    C::enter(
        #[inline(always)]
        || {
            job.plan.add_formulas(rules.size().height(), &mut job.rows, scores);
            job.plan.keep(job.rows.floats, job.values.get_mut(block..).unwrap_or_default(), BLOCKS);
        },
    );
}

//! Rating moves, 64 at a time. Each move has a lane of its own in every array here.

use tetris_agents::Kernel;
use tetris_features::BlockScorer;
use tetris_guideline::{Clear, Facing, Field, Location, Move, Piece, RuleSet, Spin};

use super::{
    features::{self, Columns, LANES, PackedPlacement, PackedShape, Values, as_value, height},
    state::{PackedState, SearchRules, State},
};
use crate::Planned;

/// What a position costs for each row by which its stack could block the next piece. It is finite,
/// so that the least bad of such moves is still chosen.
const DANGER: f32 = 1e12;

/// Whether a line's score has [`DANGER`] in it, however far that was discounted.
pub(super) fn is_doomed(score: f32) -> bool {
    score < -DANGER / 1000.0
}

/// A move of the search.
#[derive(Clone, Copy, Debug)]
pub(super) struct Child {
    /// Until the move is rated, this is its parent's state with the new reserve. Afterwards it is
    /// the state that the move leads to.
    pub(super) state: State,
    /// The index of its parent in that one's layer.
    pub(super) parent: u32,
    pub(super) next: Move,
    /// Its attack, once it is rated.
    pub(super) attack: u8,
}

impl Child {
    #[inline(always)]
    pub(super) fn new(state: State, parent: u32, next: Move) -> Self {
        Self { state, parent, next, attack: 0 }
    }
}

/// A move with the planner's opinion of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct RatedChild {
    pub(super) child: Child,
    /// The score of the move.
    pub(super) reward: f32,
    /// The score of the position that it leads to.
    pub(super) rating: f32,
}

/// Moves that have been rated, in the order in which they were added.
pub(super) struct Batch<'a> {
    pub(super) children: &'a [Child],
    rewards: &'a [f32; LANES],
    ratings: &'a [f32; LANES],
}

impl Batch<'_> {
    #[inline(always)]
    pub(super) fn rated(&self) -> impl Iterator<Item = RatedChild> {
        let all = self.children.iter().zip(self.rewards.iter().zip(self.ratings));
        all.map(|(&child, (&reward, &rating))| RatedChild { child, reward, rating })
    }
}

/// The arrays come first and in this order, so that each starts on a cache line.
#[repr(C, align(64))]
pub(super) struct Rater {
    /// The boards: before each move when it is added, and after it once it is rated.
    columns: Columns,
    shapes: [PackedShape; LANES],
    placements: [PackedPlacement; LANES],
    rewards: [f32; LANES],
    ratings: [f32; LANES],
    children: [Child; LANES],
    /// How many lanes are in use. The others hold earlier moves, whose scores nobody reads.
    waiting: usize,
    scorer: BlockScorer,
    pub(super) rules: SearchRules,
    /// See [`RuleSet::safe_height`].
    safe_height: u32,
    kernel: Kernel,
    /// By piece, and then by facing.
    all_shapes: [[PackedShape; 4]; 7],
}

impl Rater {
    /// `scorer` must have [this game's features](features::FEATURES) as its own.
    pub(super) fn new(scorer: BlockScorer, rules: &RuleSet, kernel: Kernel) -> Self {
        let location = Location { piece: Piece::I, facing: Facing::North, x: 0, y: 0 };
        let state =
            State { reserve: Piece::I, chain: 0, combo: 0, pending: 0, risen: 0, garbage_rows: 0 };
        let unused = Child::new(state, 0, Move { location, spin: Spin::None });
        let shapes_of = |piece| Facing::ALL.map(|facing| PackedShape::new(piece, facing));
        Self {
            columns: [[0; LANES]; _],
            shapes: [PackedShape::default(); LANES],
            placements: [PackedPlacement::default(); LANES],
            rewards: [0.0; LANES],
            ratings: [0.0; LANES],
            children: [unused; LANES],
            waiting: 0,
            scorer,
            rules: SearchRules::new(rules),
            safe_height: rules.safe_height() as u32,
            kernel,
            all_shapes: Piece::ALL.map(shapes_of),
        }
    }

    /// Takes a move on `field` that does not lock out. The rater must not be full.
    #[inline(always)]
    pub(super) fn add(&mut self, field: &Field, child: Child) {
        // The remainder changes nothing, but spares the checks of the index.
        let lane = self.waiting % LANES;
        for (lanes, column) in self.columns.iter_mut().zip(field.columns()) {
            let lowest_32_rows = (column >> 32) as u32;
            lanes[lane] = lowest_32_rows;
        }
        let location = child.next.location;
        self.shapes[lane] = self.all_shapes[location.piece.index()][location.facing as usize];
        self.placements[lane] = PackedPlacement::new(location);
        self.children[lane] = child;
        self.waiting += 1;
    }

    #[inline(always)]
    pub(super) fn is_full(&self) -> bool {
        self.waiting == LANES
    }

    /// Rates the moves that wait, and so makes room for more. After them, `t_wait` pieces come
    /// before the next T.
    pub(super) fn rate(&mut self, t_wait: f32) -> Batch<'_> {
        let mut dangers = [0.0; LANES];
        self.kernel.accelerate(
            #[inline(always)]
            || self.measure(t_wait, &mut dangers),
        );
        [self.rewards, self.ratings] = self.scorer.score(&self.columns);
        for (rating, danger) in self.ratings.iter_mut().zip(dangers) {
            *rating -= danger;
        }
        let count = std::mem::take(&mut self.waiting);
        Batch { children: &self.children[..count], rewards: &self.rewards, ratings: &self.ratings }
    }

    /// Rates one move in the first lane, and says what it does. No other move may be waiting.
    pub(super) fn rate_alone(&mut self, field: &Field, child: Child, t_wait: f32) -> Planned {
        self.add(field, child);
        self.rate(t_wait);
        let values = Values::new(self.scorer.own());
        let next = Move { spin: self.rules.rules.counted(child.next.spin), ..child.next };
        Planned::new(next, values.lines[0] as usize, values.attack[0] as u32)
    }

    /// For a move of the last batch: each term's value, and whether it describes the move rather than
    /// the position.
    pub(super) fn values(&mut self, lane: usize) -> impl Iterator<Item = (f32, bool)> {
        self.scorer.values(lane)
    }

    /// Plays the moves, and hands the scorer the values of this game's own features.
    #[inline(always)]
    fn measure(&mut self, t_wait: f32, dangers: &mut [f32; LANES]) {
        let mut values = Values::new(self.scorer.own());
        let mut locks = Locks::new();
        features::place(&mut self.columns, &self.shapes, &self.placements);
        features::clear_rows(&mut self.columns, &mut locks.lines);
        features::find_occupied_rows(&self.columns, &mut locks.occupied_rows);
        locks.apply_rules(&self.rules, &mut self.children[..self.waiting]);
        locks.measure_moves(&self.placements, &mut values);
        locks.measure_states(&self.columns, t_wait, self.safe_height, &mut values, dangers);
        features::measure_after_slots(&mut self.columns, &mut values);
    }
}

/// What each move did.
#[repr(align(64))]
struct Locks {
    lines: [u32; LANES],
    /// The rows that have a cell after the clear.
    occupied_rows: [u32; LANES],
    /// 0 for no spin, 1 for a mini and 2 for a full one.
    spins: [u32; LANES],
    attacks: [u32; LANES],
    states: [PackedState; LANES],
}

#[expect(clippy::needless_range_loop, reason = "a lane is an index of many arrays")]
impl Locks {
    #[inline(always)]
    fn new() -> Self {
        Self {
            lines: [0; LANES],
            occupied_rows: [0; LANES],
            spins: [0; LANES],
            attacks: [0; LANES],
            states: [PackedState::default(); LANES],
        }
    }

    #[inline(always)]
    fn is_perfect_clear(&self, lane: usize) -> bool {
        self.occupied_rows[lane] == 0
    }

    /// Gives each child the state that its move leads to. The rules look up tables, so this is the
    /// one loop that is not vectorised, and most moves skip them.
    #[inline(always)]
    fn apply_rules(&mut self, rules: &SearchRules, children: &mut [Child]) {
        for (lane, child) in (0..LANES).zip(children) {
            let lines = self.lines[lane] as usize;
            if lines > 0 || child.state.pending > 0 || child.next.spin != Spin::None {
                let spin = rules.rules.counted(child.next.spin);
                let mut clear = Clear::new(lines, spin);
                clear.is_perfect = self.is_perfect_clear(lane);
                self.attacks[lane] =
                    child.state.lock(rules, clear, || child.next.location.bottom());
                self.spins[lane] = spin as u32;
                child.attack = self.attacks[lane].min(u8::MAX.into()) as u8;
            } else {
                child.state.combo = 0;
            }
            self.states[lane] = child.state.packed();
        }
    }

    #[inline(always)]
    fn measure_moves(&self, placements: &[PackedPlacement; LANES], values: &mut Values<'_>) {
        for lane in 0..LANES {
            let spin = if self.lines[lane] > 0 { self.spins[lane] } else { 0 };
            let is_wasted_t = placements[lane].is_of(Piece::T) & (spin == 0);
            values.lines[lane] = as_value(self.lines[lane]);
            values.landing_height[lane] = as_value(placements[lane].y());
            values.attack[lane] = as_value(self.attacks[lane]);
            values.spin[lane] = as_value(spin);
            values.perfect_clear[lane] = as_value(self.is_perfect_clear(lane).into());
            values.wasted_t[lane] = as_value(is_wasted_t.into());
        }
    }

    #[inline(always)]
    fn measure_states(
        &self,
        columns: &Columns,
        t_wait: f32,
        safe_height: u32,
        values: &mut Values<'_>,
        dangers: &mut [f32; LANES],
    ) {
        for lane in 0..LANES {
            let state = self.states[lane];
            let holds_t = state.has_in_reserve(Piece::T);
            // Pieces appear above the four middle columns.
            let middle = columns[3][lane] | columns[4][lane] | columns[5][lane] | columns[6][lane];
            let middle_height = height(middle) + state.risen();
            values.combo[lane] = as_value(state.combo());
            values.back_to_back[lane] = as_value(state.chain().min(1));
            values.chain[lane] = as_value(state.chain());
            values.holds_t[lane] = as_value(holds_t.into());
            values.holds_i[lane] = as_value(state.has_in_reserve(Piece::I).into());
            values.t_wait[lane] = if holds_t { 0.0 } else { t_wait };
            values.garbage[lane] = as_value(state.pending() + state.risen());
            values.peak[lane] = as_value(middle_height + state.pending());
            dangers[lane] = as_value(middle_height.saturating_sub(safe_height)) * DANGER;
        }
    }
}

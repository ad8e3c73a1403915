//! Rating moves, 64 at a time. Each move has a lane of its own in every array here.

use tetris_agents::Kernel;
use tetris_features::BlockScorer;
use tetris_guideline::{Facing, Field, Location, Move, Piece, RuleSet, Spin};

use super::{
    features::{self, Columns, LANES, PackedPlacement, PackedShape, Values, as_value},
    locks::Locks,
    network::NetRater,
    queue::Foresight,
    state::{SearchRules, State},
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
    /// Once it is rated: its attack, and the rows of that which cancel waiting garbage.
    pub(super) attack: u8,
    pub(super) cancelled: u8,
}

impl Child {
    #[inline(always)]
    pub(super) fn new(state: State, parent: u32, next: Move) -> Self {
        Self { state, parent, next, attack: 0, cancelled: 0 }
    }

    /// The rows of its attack that reach the opponent.
    #[inline(always)]
    pub(super) fn sent(&self) -> u8 {
        self.attack.saturating_sub(self.cancelled)
    }

    pub(super) fn is_same_move(&self, other: &Self) -> bool {
        self.parent == other.parent && self.next == other.next
    }
}

/// A move with the brain's opinion of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct RatedChild {
    pub(super) child: Child,
    /// The score of the move, but for the [worth](super::network::Worth) of the rows that it sends.
    pub(super) reward: f32,
    /// The score of the position that it leads to.
    pub(super) rating: f32,
}

/// The [rewards](RatedChild::reward) and the [ratings](RatedChild::rating) of a batch of moves.
#[derive(Clone, Copy)]
pub(super) struct Scores {
    pub(super) rewards: [f32; LANES],
    pub(super) ratings: [f32; LANES],
}

impl Scores {
    pub(super) const ZERO: Self = Self { rewards: [0.0; LANES], ratings: [0.0; LANES] };

    /// The `planner` must have been given this game's features of the boards.
    #[inline(always)]
    pub(super) fn by(planner: &mut BlockScorer, columns: &Columns) -> Self {
        let [rewards, ratings] = planner.score(columns);
        Self { rewards, ratings }
    }
}

/// Moves that have been rated, in the order in which they were added.
pub(super) struct Batch<'a> {
    pub(super) children: &'a [Child],
    scores: &'a Scores,
}

impl Batch<'_> {
    #[inline(always)]
    pub(super) fn rated(&self) -> impl Iterator<Item = RatedChild> {
        let all = self.children.iter().zip(self.scores.rewards.iter().zip(&self.scores.ratings));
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
    scores: Scores,
    children: [Child; LANES],
    /// How many lanes are in use. The others hold earlier moves, whose scores nobody reads.
    waiting: usize,
    /// It must have [this game's features](features::FEATURES) as its own.
    planner: BlockScorer,
    pub(super) network: Option<Box<NetRater>>,
    pub(super) rules: SearchRules,
    /// See [`RuleSet::safe_height`].
    safe_height: u32,
    kernel: Kernel,
    /// By piece, and then by facing.
    all_shapes: [[PackedShape; 4]; 7],
}

impl Rater {
    pub(super) fn new(
        planner: BlockScorer,
        network: Option<Box<NetRater>>,
        rules: &RuleSet,
        kernel: Kernel,
    ) -> Self {
        let location = Location { piece: Piece::I, facing: Facing::North, x: 0, y: 0 };
        let state =
            State { reserve: Piece::I, chain: 0, combo: 0, pending: 0, risen: 0, garbage_rows: 0 };
        let unused = Child::new(state, 0, Move { location, spin: Spin::None });
        let shapes_of = |piece| Facing::ALL.map(|facing| PackedShape::new(piece, facing));
        Self {
            columns: [[0; LANES]; _],
            shapes: [PackedShape::default(); LANES],
            placements: [PackedPlacement::default(); LANES],
            scores: Scores::ZERO,
            children: [unused; LANES],
            waiting: 0,
            planner,
            network,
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
        features::put_field(&mut self.columns, lane, field);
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

    /// Rates the moves that wait, and so makes room for more. `foresight` is of the pieces after them.
    pub(super) fn rate(&mut self, foresight: &Foresight) -> Batch<'_> {
        let count = std::mem::take(&mut self.waiting);
        self.rate_lanes(count, foresight);
        Batch { children: &self.children[..count], scores: &self.scores }
    }

    /// Rates one move in the first lane, and says what it does. No other move may be waiting.
    pub(super) fn rate_alone(
        &mut self,
        field: &Field,
        child: Child,
        foresight: &Foresight,
    ) -> Planned {
        self.add(field, child);
        self.rate(foresight);
        let next = Move { spin: self.rules.rules.counted(child.next.spin), ..child.next };
        let lines = { *field }.lock(next.location);
        Planned::new(next, lines, self.children[0].attack.into())
    }

    /// For a move of the last batch: the value of each of the planner's terms, and whether it describes
    /// the move rather than the position.
    pub(super) fn values(&mut self, lane: usize) -> impl Iterator<Item = (f32, bool)> {
        self.planner.values(lane)
    }

    fn rate_lanes(&mut self, count: usize, foresight: &Foresight) {
        let mut locks = Locks::new();
        let mut dangers = [0.0; LANES];
        self.kernel.accelerate(
            #[inline(always)]
            || {
                self.play(count, &mut locks);
                for (danger, height) in dangers.iter_mut().zip(locks.middle_heights) {
                    *danger = as_value(height.saturating_sub(self.safe_height)) * DANGER;
                }
                let mut values = Values::new(self.planner.own());
                locks.measure_moves(&self.placements, &mut values);
                locks.measure_states(foresight.t_wait, &mut values);
                if self.network.is_none() {
                    features::measure_after_slots(&mut self.columns, &mut values);
                }
            },
        );
        let Self { columns, children, planner, .. } = self;
        self.scores = match &mut self.network {
            Some(network) => {
                network.score(&children[..count], columns, &locks.states, foresight, planner)
            }
            None => Scores::by(planner, columns),
        };
        for (rating, danger) in self.scores.ratings.iter_mut().zip(dangers) {
            *rating -= danger;
        }
    }

    /// Plays the moves of the first `count` lanes on their boards, and notes in `locks` what they did.
    #[inline(always)]
    fn play(&mut self, count: usize, locks: &mut Locks) {
        features::place(&mut self.columns, &self.shapes, &self.placements);
        features::clear_rows(&mut self.columns, &mut locks.lines);
        features::find_occupied_rows(&self.columns, &mut locks.occupied_rows);
        if self.network.is_some() {
            // Risen rows are not in the board, but they rule out a perfect clear. Planners are left to
            // miss that, since their weights were evolved so and their games must repeat.
            for (rows, child) in locks.occupied_rows.iter_mut().zip(&self.children) {
                *rows |= u32::from(child.state.risen);
            }
        }
        locks.apply_rules(&self.rules, &mut self.children[..count]);
        locks.find_middle_heights(&self.columns);
    }
}

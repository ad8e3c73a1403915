//! Rating moves, 64 at a time.

use tetris_agents::{BrainError, Kernel, Planner};
use tetris_features::BlockScorer;
use tetris_guideline::{Facing, Field, Location, Move, Piece, RuleSet, Spin};

use super::{
    features::{self, Columns, FEATURES, LANES, Values, height},
    state::State,
};

/// What a position costs in which a piece may not be able to appear. It is finite, so that the least
/// bad of such moves is still chosen.
const DANGER: f32 = 1e12;

/// A move, with where it leads.
#[derive(Clone, Copy, Debug)]
pub(super) struct Child {
    pub(super) state: State,
    pub(super) parent: u32,
    pub(super) next: Move,
}

#[repr(align(64))]
pub(super) struct Rater {
    columns: Columns,
    shapes: [u32; LANES],
    /// Each move's column, row and piece, as bytes.
    moves: [u32; LANES],
    /// By [`Rater::rate`]: the score of each move, and of the position after it.
    pub(super) scores: [[f32; LANES]; 2],
    /// Until they are rated, each has its parent's state but for the reserve.
    pub(super) children: [Child; LANES],
    pub(super) count: usize,
    pub(super) scorer: BlockScorer,
    pub(super) rules: RuleSet,
    kernel: Kernel,
    all_shapes: [[u32; 4]; 7],
}

impl Rater {
    pub(super) fn new(
        planner: &Planner,
        rules: &RuleSet,
        kernel: Kernel,
    ) -> Result<Self, BrainError> {
        let location = Location { piece: Piece::I, facing: Facing::North, x: 0, y: 0 };
        let state =
            State { reserve: Piece::I, is_back_to_back: false, combo: 0, pending: 0, risen: 0 };
        Ok(Self {
            columns: [[0; LANES]; _],
            shapes: [0; LANES],
            moves: [0; LANES],
            all_shapes: Piece::ALL
                .map(|piece| Facing::ALL.map(|facing| features::shape(piece, facing))),
            scores: [[0.0; LANES]; 2],
            children: [Child { state, parent: 0, next: Move { location, spin: Spin::None } }; _],
            count: 0,
            scorer: planner.scorer(FEATURES, Field::VISIBLE, kernel)?,
            rules: rules.clone(),
            kernel,
        })
    }

    /// Takes a move on `field` that does not lock out. Returns whether all lanes are now in use.
    #[inline(always)]
    pub(super) fn add(&mut self, field: &Field, child: Child) -> bool {
        let lane = self.count % LANES;
        for (own, column) in self.columns.iter_mut().zip(field.columns()) {
            own[lane] = (column >> 32) as u32;
        }
        let Location { piece, facing, x, y } = child.next.location;
        self.shapes[lane] = self.all_shapes[piece.index()][facing as usize];
        self.moves[lane] = u32::from_le_bytes([x as u8, y as u8, piece.index() as u8, 0]);
        self.children[lane] = child;
        self.count += 1;
        self.count == LANES
    }

    /// Rates the moves that it has. After them, a T is `t_wait` pieces away unless it is in reserve.
    pub(super) fn rate(&mut self, t_wait: f32) {
        let mut dangers = [0.0; LANES];
        self.kernel.accelerate(
            #[inline(always)]
            || self.measure(t_wait, &mut dangers),
        );
        self.scores = self.scorer.score(&self.columns);
        for (score, danger) in self.scores[1].iter_mut().zip(dangers) {
            *score -= danger;
        }
    }

    #[inline(always)]
    fn measure(&mut self, t_wait: f32, dangers: &mut [f32; LANES]) {
        let mut values = Values::new(self.scorer.own());
        let mut lines = [0; LANES];
        features::place(&mut self.columns, &self.shapes, &self.moves);
        features::clear_rows(&mut self.columns, &mut lines);
        let mut cells = [0; LANES];
        for column in &self.columns {
            for lane in 0..LANES {
                cells[lane] |= column[lane];
            }
        }
        let mut states = [0; LANES];
        let mut attacks = [0; LANES];
        let mut spins = [0; LANES];
        for (lane, child) in self.children.iter_mut().enumerate().take(self.count) {
            if lines[lane] > 0 || child.state.pending > 0 || child.next.spin != Spin::None {
                let spin = self.rules.counted(child.next.spin);
                (child.state, attacks[lane]) =
                    child.state.after(&self.rules, lines[lane] as usize, spin, cells[lane] == 0);
                spins[lane] = spin as u32;
            } else {
                child.state.combo = 0;
            }
            states[lane] = child.state.bits();
        }
        let number = |count: u32| count as i32 as f32;
        for lane in 0..LANES {
            let spin = if lines[lane] > 0 { spins[lane] } else { 0 };
            let is_t = self.moves[lane] >> 16 == Piece::T.index() as u32;
            values.lines[lane] = number(lines[lane]);
            values.landing_height[lane] = number(self.moves[lane] >> 8 & 255);
            values.attack[lane] = number(attacks[lane]);
            values.spin[lane] = number(spin);
            values.perfect_clear[lane] = number(u32::from(cells[lane] == 0));
            values.wasted_t[lane] = number(u32::from(is_t & (spin == 0)));
        }
        for lane in 0..LANES {
            let state = states[lane];
            let holds = |piece: Piece| state & 7 == piece.index() as u32;
            let column = |x: usize| self.columns[x][lane];
            let middle = height(column(3) | column(4) | column(5) | column(6)) + (state >> 24);
            values.combo[lane] = number(state >> 8 & 255);
            values.back_to_back[lane] = number(state >> 3 & 1);
            values.holds_t[lane] = number(holds(Piece::T).into());
            values.holds_i[lane] = number(holds(Piece::I).into());
            values.t_wait[lane] = if holds(Piece::T) { 0.0 } else { t_wait };
            values.garbage[lane] = number((state >> 16 & 255) + (state >> 24));
            values.peak[lane] = number(middle + (state >> 16 & 255));
            dangers[lane] = number(middle.saturating_sub(Field::VISIBLE as u32)) * DANGER;
        }
        *values.slots = [0.0; LANES];
        *values.slot_lines = [0.0; LANES];
        *values.slot_cells = [0.0; LANES];
        for _ in 0..2 {
            if !features::use_slots(&mut self.columns, &mut values) {
                break;
            }
        }
        features::measure_surface(&self.columns, &mut values);
        features::measure_holes(&self.columns, &mut values);
    }
}

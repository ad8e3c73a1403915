//! What 64 moves did by the rules. Each move has a lane of its own in every array here.

use tetris_guideline::{Clear, Piece, Spin};

use super::{
    features::{Columns, LANES, PackedPlacement, Values, as_value, middle_height},
    rater::Child,
    state::{PackedState, SearchRules},
};

#[repr(align(64))]
pub(super) struct Locks {
    pub(super) lines: [u32; LANES],
    /// The rows that have a cell after the clear.
    pub(super) occupied_rows: [u32; LANES],
    /// 0 for no spin, 1 for a mini and 2 for a full one.
    spins: [u32; LANES],
    attacks: [u32; LANES],
    pub(super) states: [PackedState; LANES],
    /// Each board's [`middle_height`], with the risen rows.
    pub(super) middle_heights: [u32; LANES],
}

#[expect(clippy::needless_range_loop, reason = "a lane is an index of many arrays")]
impl Locks {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self {
            lines: [0; LANES],
            occupied_rows: [0; LANES],
            spins: [0; LANES],
            attacks: [0; LANES],
            states: [PackedState::default(); LANES],
            middle_heights: [0; LANES],
        }
    }

    #[inline(always)]
    fn is_perfect_clear(&self, lane: usize) -> bool {
        self.occupied_rows[lane] == 0
    }

    /// Gives each child the state that its move leads to. The rules look up tables, so this is the
    /// one loop that is not vectorised, and most moves skip them.
    #[inline(always)]
    pub(super) fn apply_rules(&mut self, rules: &SearchRules, children: &mut [Child]) {
        for (lane, child) in (0..LANES).zip(children) {
            let lines = self.lines[lane] as usize;
            if lines > 0 || child.state.pending > 0 || child.next.spin != Spin::None {
                let spin = rules.rules.counted(child.next.spin);
                let mut clear = Clear::new(lines, spin);
                clear.is_perfect = self.is_perfect_clear(lane);
                let garbage = child.state.garbage();
                self.attacks[lane] =
                    child.state.lock(rules, clear, || child.next.location.bottom());
                self.spins[lane] = spin as u32;
                child.attack = self.attacks[lane].min(u8::MAX.into()) as u8;
                child.cancelled = garbage - child.state.garbage();
            } else {
                child.state.combo = 0;
            }
            self.states[lane] = child.state.packed();
        }
    }

    #[inline(always)]
    pub(super) fn measure_moves(
        &self,
        placements: &[PackedPlacement; LANES],
        values: &mut Values<'_>,
    ) {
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
    pub(super) fn find_middle_heights(&mut self, columns: &Columns) {
        for lane in 0..LANES {
            self.middle_heights[lane] =
                middle_height(|x| columns[x][lane]) + self.states[lane].risen();
        }
    }

    #[inline(always)]
    pub(super) fn measure_states(&self, t_wait: f32, values: &mut Values<'_>) {
        for lane in 0..LANES {
            let state = self.states[lane];
            let holds_t = state.has_in_reserve(Piece::T);
            values.combo[lane] = as_value(state.combo());
            values.back_to_back[lane] = as_value(state.chain().min(1));
            values.chain[lane] = as_value(state.chain());
            values.holds_t[lane] = as_value(holds_t.into());
            values.holds_i[lane] = as_value(state.has_in_reserve(Piece::I).into());
            values.t_wait[lane] = if holds_t { 0.0 } else { t_wait };
            values.garbage[lane] = as_value(state.pending() + state.risen());
            values.peak[lane] = as_value(self.middle_heights[lane] + state.pending());
        }
    }
}

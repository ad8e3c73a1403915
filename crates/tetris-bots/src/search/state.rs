//! What matters of a position in a search, besides its cells.

use std::time::Duration;

use tetris_guideline::{Clear, Context, Piece, RuleSet, Situation};

/// Combos, chains and pending rows are cut down to this, so that they fit a byte to the end of any line.
pub(super) const MOST_COUNTED: u32 = 100;

/// It is aligned so that it is copied as one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(8))]
pub(super) struct State {
    /// The piece in hold, or the current piece if hold is empty. Either way the player chooses
    /// between this piece and the one that comes next, so the search need not tell the two apart.
    pub(super) reserve: Piece,
    /// The difficult clears in a row. Where the rules do not count them it stops at 1, so that more
    /// lines meet in the same position.
    pub(super) chain: u8,
    pub(super) combo: u8,
    /// The rows of garbage that wait.
    pub(super) pending: u8,
    /// The rows of garbage that have risen since the search's start. Their holes are unknown, so
    /// they are counted here and not put into the field.
    pub(super) risen: u8,
    /// How many of the field's lowest rows are garbage, where the rules reward clearing those.
    pub(super) garbage_rows: u8,
}

/// The rules as the search applies them.
#[derive(Clone)]
pub(super) struct SearchRules {
    pub(super) rules: RuleSet,
    /// The factor of the late game, which hardly changes within one line.
    pub(super) factor: f64,
    pub(super) longest_chain: u32,
}

impl SearchRules {
    pub(super) fn new(rules: &RuleSet) -> Self {
        let longest_chain = if rules.counts_chains() { MOST_COUNTED } else { 1 };
        Self { rules: rules.clone(), factor: 1.0, longest_chain }
    }

    pub(super) fn set_clock(&mut self, context: &Context) {
        let time = Duration::try_from_secs_f64(context.seconds).unwrap_or_default();
        self.factor = self.rules.late_game_factor(time);
    }
}

impl State {
    /// The state of `situation`, and the pieces after its reserve; `None` if it has no piece at all.
    pub(super) fn with_upcoming_pieces<'a>(
        situation: &'a Situation,
        context: &Context,
        rules: &SearchRules,
    ) -> Option<(Self, &'a [Piece])> {
        let (&current, previews) = situation.queue.split_first()?;
        let state = Self {
            reserve: situation.hold.unwrap_or(current),
            chain: context.chain.min(rules.longest_chain) as u8,
            combo: situation.combo.min(MOST_COUNTED) as u8,
            pending: situation.pending.min(MOST_COUNTED) as u8,
            risen: 0,
            garbage_rows: match rules.rules.rewards_digging() {
                true => context.garbage_rows.min(MOST_COUNTED) as u8,
                false => 0,
            },
        };
        let upcoming = if situation.hold.is_some() { &situation.queue } else { previews };
        Some((state, upcoming))
    }

    /// Follows a lock whose lowest cell is in row `bottom`, and returns its attack. `clear` needs only
    /// what the field tells; the rest is filled in here. The reserve stays.
    #[inline(always)]
    pub(super) fn lock(
        &mut self,
        rules: &SearchRules,
        mut clear: Clear,
        bottom: impl Fn() -> i8,
    ) -> u32 {
        let lines = clear.lines;
        if lines > 0 && self.garbage_rows > 0 {
            // Which rows were cleared is not at hand, so the piece's lowest are taken to be those.
            let cleared = self.garbage_rows.saturating_sub(bottom() as u8).min(lines as u8);
            clear.clears_garbage = cleared > 0;
            self.garbage_rows -= cleared;
        }
        clear.combo = self.combo.into();
        clear.chain = self.chain.into();
        clear.factor = rules.factor;
        let attack = rules.rules.attack_of(&clear);
        let (cancelled, rising) =
            rules.rules.cancelled_and_rising(self.pending.into(), attack.total(), lines);
        self.chain = attack.chain().min(rules.longest_chain) as u8;
        self.combo = if lines > 0 { self.combo + 1 } else { 0 };
        self.pending -= (cancelled + rising) as u8;
        self.risen += rising as u8;
        attack.total()
    }

    /// The rows of garbage that wait, or that have risen in the search.
    pub(super) fn garbage(self) -> u8 {
        self.pending + self.risen
    }

    #[inline(always)]
    pub(super) fn packed(self) -> PackedState {
        let flags = self.reserve.index() as u8 | self.chain.min(PackedState::LONGEST_CHAIN) << 3;
        PackedState(u32::from_le_bytes([flags, self.combo, self.pending, self.risen]))
    }
}

/// A [`State`] in one word, so that a loop over many states becomes vector instructions.
#[derive(Clone, Copy, Default)]
pub(super) struct PackedState(u32);

impl PackedState {
    /// The chain has five bits.
    const LONGEST_CHAIN: u8 = 31;

    #[inline(always)]
    pub(super) fn bits(self) -> u32 {
        self.0
    }

    #[inline(always)]
    pub(super) fn has_in_reserve(self, piece: Piece) -> bool {
        self.reserve_index() == piece.index() as u32
    }

    #[inline(always)]
    pub(super) fn reserve_index(self) -> u32 {
        self.0 & 0b111
    }

    #[inline(always)]
    pub(super) fn chain(self) -> u32 {
        self.0 >> 3 & u32::from(Self::LONGEST_CHAIN)
    }

    #[inline(always)]
    pub(super) fn combo(self) -> u32 {
        self.0 >> 8 & 0xff
    }

    #[inline(always)]
    pub(super) fn pending(self) -> u32 {
        self.0 >> 16 & 0xff
    }

    #[inline(always)]
    pub(super) fn risen(self) -> u32 {
        self.0 >> 24
    }
}

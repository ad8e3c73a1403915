//! What matters of a position in a search, besides its cells.

use tetris_guideline::{Piece, RuleSet, Situation, Spin};

/// Combos and pending rows are cut down to this, so that they fit a byte to the end of any line.
const MOST_COUNTED: u32 = 100;

/// It is aligned so that it is copied as one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(8))]
pub(super) struct State {
    /// The piece in hold, or the current piece if hold is empty. Either way the player chooses
    /// between this piece and the one that comes next, so the search need not tell the two apart.
    pub(super) reserve: Piece,
    pub(super) is_back_to_back: bool,
    pub(super) combo: u8,
    /// The rows of garbage that wait.
    pub(super) pending: u8,
    /// The rows of garbage that have risen since the search's start. Their holes are unknown, so
    /// they are counted here and not put into the field.
    pub(super) risen: u8,
}

impl State {
    /// The state of `situation`, and the pieces after its reserve; `None` if it has no piece at all.
    pub(super) fn with_upcoming_pieces(situation: &Situation) -> Option<(Self, &[Piece])> {
        let (&current, previews) = situation.queue.split_first()?;
        let state = Self {
            reserve: situation.hold.unwrap_or(current),
            is_back_to_back: situation.is_back_to_back,
            combo: situation.combo.min(MOST_COUNTED) as u8,
            pending: situation.pending.min(MOST_COUNTED) as u8,
            risen: 0,
        };
        let upcoming = if situation.hold.is_some() { &situation.queue } else { previews };
        Some((state, upcoming))
    }

    /// Follows a lock that clears so many `lines`, and returns its attack. The reserve stays.
    #[inline(always)]
    pub(super) fn lock(
        &mut self,
        rules: &RuleSet,
        lines: usize,
        spin: Spin,
        is_perfect_clear: bool,
    ) -> u32 {
        let is_difficult = lines >= 4 || (lines > 0 && spin != Spin::None);
        let gets_bonus = is_difficult && self.is_back_to_back;
        let attack = rules.attack(lines, spin, gets_bonus, self.combo.into(), is_perfect_clear);
        let (cancelled, rising) = rules.cancelled_and_rising(self.pending.into(), attack, lines);
        *self = Self {
            reserve: self.reserve,
            is_back_to_back: if lines > 0 { is_difficult } else { self.is_back_to_back },
            combo: if lines > 0 { self.combo + 1 } else { 0 },
            pending: self.pending - (cancelled + rising) as u8,
            risen: self.risen + rising as u8,
        };
        attack
    }

    #[inline(always)]
    pub(super) fn packed(self) -> PackedState {
        let flags = self.reserve.index() as u8 | u8::from(self.is_back_to_back) << 3;
        PackedState(u32::from_le_bytes([flags, self.combo, self.pending, self.risen]))
    }
}

/// A [`State`] in one word, so that a loop over many states becomes vector instructions.
#[derive(Clone, Copy, Default)]
pub(super) struct PackedState(u32);

impl PackedState {
    #[inline(always)]
    pub(super) fn bits(self) -> u32 {
        self.0
    }

    #[inline(always)]
    pub(super) fn has_in_reserve(self, piece: Piece) -> bool {
        self.0 & 0b111 == piece.index() as u32
    }

    #[inline(always)]
    pub(super) fn is_back_to_back(self) -> bool {
        self.0 & 0b1000 != 0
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

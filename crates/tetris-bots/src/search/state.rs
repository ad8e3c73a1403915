//! What matters of a position in a search, besides its cells.

use tetris_guideline::{Piece, RuleSet, Situation, Spin};

/// The choice of pieces is the same whether hold is empty or has the current piece, so a search
/// always has one piece in reserve, and one that comes next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(8))]
pub(super) struct State {
    pub(super) reserve: Piece,
    pub(super) is_back_to_back: bool,
    pub(super) combo: u8,
    /// Rows of garbage that wait, and that have risen since the search's start. Their holes are
    /// unknown, so they are not in the field.
    pub(super) pending: u8,
    pub(super) risen: u8,
}

impl State {
    /// With the pieces after the reserve; `None` if there is no piece at all.
    pub(super) fn of(situation: &Situation) -> Option<(Self, &[Piece])> {
        let first = situation.queue.split_first()?;
        let (reserve, queue) =
            situation.hold.map_or((*first.0, first.1), |held| (held, &situation.queue));
        let state = Self {
            reserve,
            is_back_to_back: situation.is_back_to_back,
            combo: situation.combo.min(100) as u8,
            pending: situation.pending.min(100) as u8,
            risen: 0,
        };
        Some((state, queue))
    }

    /// The state after a lock, but for the reserve, and the lock's attack.
    #[inline(always)]
    pub(super) fn after(
        self,
        rules: &RuleSet,
        lines: usize,
        spin: Spin,
        is_perfect: bool,
    ) -> (Self, u32) {
        let is_hard = lines >= 4 || lines > 0 && spin != Spin::None;
        let attack = rules.attack(
            lines,
            spin,
            is_hard && self.is_back_to_back,
            self.combo.into(),
            is_perfect,
        );
        let (cancelled, rising) = rules.cancelled_and_rising(self.pending.into(), attack, lines);
        let state = Self {
            reserve: self.reserve,
            is_back_to_back: if lines > 0 { is_hard } else { self.is_back_to_back },
            combo: if lines > 0 { self.combo + 1 } else { 0 },
            pending: self.pending - (cancelled + rising) as u8,
            risen: self.risen + rising as u8,
        };
        (state, attack)
    }

    /// All of it in one word.
    #[inline(always)]
    pub(super) fn bits(self) -> u32 {
        let flags = self.reserve.index() as u8 | u8::from(self.is_back_to_back) << 3;
        u32::from_le_bytes([flags, self.combo, self.pending, self.risen])
    }
}

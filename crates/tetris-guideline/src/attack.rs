//! The rows that a lock sends.

use crate::{Spin, rule_set::settings::AttackSettings};

/// All that the attack of a lock depends on.
///
/// ```
/// use tetris_guideline::{Clear, RuleSet, Spin};
///
/// let mut single = Clear::new(1, Spin::None);
/// single.chain = 8;
/// let attack = RuleSet::named("tetrio").unwrap().attack_of(&single);
/// assert!(attack.parts().eq([2, 2, 3]) && attack.chain() == 0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Clear {
    /// The rows that it clears, which may be none.
    pub lines: usize,
    /// What the rules [count](crate::RuleSet::counted) it as.
    pub spin: Spin,
    /// The clearing locks directly before it.
    pub combo: u32,
    /// The difficult clears in a row before it. A clear is difficult if it has four rows or is a spin.
    pub chain: u32,
    /// Whether it empties the board.
    pub is_perfect: bool,
    /// Whether a row that it clears is garbage.
    pub clears_garbage: bool,
    /// The [factor of the late game](crate::RuleSet::late_game_factor).
    pub factor: f64,
}

impl Clear {
    /// A lock early in a game, with nothing before it that counts.
    #[inline]
    pub const fn new(lines: usize, spin: Spin) -> Self {
        Self {
            lines,
            spin,
            combo: 0,
            chain: 0,
            is_perfect: false,
            clears_garbage: false,
            factor: 1.0,
        }
    }

    #[inline]
    fn is_tetris_or_spin(&self) -> bool {
        self.lines >= 4 || (self.lines > 0 && self.spin != Spin::None)
    }
}

/// What a lock sends, before any of it is spent on cancelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attack {
    surge: u32,
    own: u32,
    perfect_clear: u32,
    chain: u32,
}

impl Attack {
    #[inline]
    pub(crate) fn of(rules: &AttackSettings, clear: &Clear) -> Self {
        if clear.lines == 0 {
            return Self { chain: clear.chain, ..Self::with_chain(rules, clear, 0) };
        }
        if clear.is_tetris_or_spin() || (clear.is_perfect && rules.perfect_clear_is_difficult) {
            return Self::with_chain(rules, clear, clear.chain.saturating_add(1));
        }
        let surge = (f64::from(rules.surge_after(clear.chain)) * clear.factor) as u32;
        Self { surge, ..Self::with_chain(rules, clear, 0) }
    }

    /// The attack without any surge. `chain` counts the difficult clears in a row, this one included.
    #[inline]
    pub(crate) fn with_chain(rules: &AttackSettings, clear: &Clear, chain: u32) -> Self {
        let table = match clear.spin {
            Spin::None => &rules.plain,
            Spin::Mini => &rules.mini,
            Spin::Full => &rules.spin,
        };
        let mut rows = f64::from(entry(table, clear.lines)) + rules.back_to_back_bonus(chain);
        if clear.lines > 0 {
            rows = rules.with_combo(rows, clear.combo);
        }
        // Each conversion to a whole number rounds down.
        let mut own = (rows * clear.factor) as u32;
        if clear.clears_garbage && clear.is_tetris_or_spin() {
            own += rules.garbage_clear as u32;
        }
        let mut perfect_clear = 0;
        if clear.is_perfect {
            perfect_clear = (rules.perfect_clear as f64 * clear.factor) as u32;
            own = if rules.perfect_clear_adds { own } else { 0 };
        }
        Self { surge: 0, own, perfect_clear, chain }
    }

    /// All its rows.
    #[inline]
    pub const fn total(self) -> u32 {
        self.surge + self.own + self.perfect_clear
    }

    /// The rows of each separate attack, in the order that they are sent: a surge in three parts,
    /// then the clear's own, then that for an emptied board. Each may get a hole of its own.
    pub fn parts(self) -> impl Iterator<Item = u32> {
        let third = (self.surge + 1) / 3;
        let parts = [third, third, self.surge - 2 * third, self.own, self.perfect_clear];
        parts.into_iter().filter(|&rows| rows > 0)
    }

    /// The difficult clears in a row after the lock.
    #[inline]
    pub const fn chain(self) -> u32 {
        self.chain
    }
}

/// Past its end, a table goes on with its last entry.
#[inline]
fn entry(table: &[u32], place: usize) -> u32 {
    table.get(place).or(table.last()).copied().unwrap_or(0)
}

impl AttackSettings {
    #[inline]
    pub(crate) fn surge_after(&self, chain: u32) -> u32 {
        let from = self.surge_from as u32;
        if from > 0 && chain >= from { self.surge as u32 + (chain - from) } else { 0 }
    }

    #[inline]
    fn back_to_back_bonus(&self, chain: u32) -> f64 {
        if chain < 2 {
            return 0.0;
        }
        if !self.back_to_back_grows {
            return self.back_to_back as f64;
        }
        // This is the formula of TETR.IO's first season. The fraction shows only under a combo.
        let level = libm::log1p(0.8 * f64::from(chain - 1));
        let fraction = if chain > 2 { (1.0 + level % 1.0) / 3.0 } else { 0.0 };
        self.back_to_back as f64 * (libm::floor(1.0 + level) + fraction)
    }

    #[inline]
    fn with_combo(&self, rows: f64, combo: u32) -> f64 {
        let rows = rows + f64::from(entry(&self.combo, combo as usize));
        if !self.combo_multiplies {
            return rows;
        }
        let multiplied = rows * (1.0 + f64::from(combo) / 4.0);
        // Singles send nothing to multiply, so a long combo has a least attack of its own.
        if combo >= 2 { multiplied.max(libm::log1p(1.25 * f64::from(combo))) } else { multiplied }
    }
}

//! The rules that differ between one modern game and the next.

mod presets;
pub(crate) mod settings;

use std::{fmt, sync::Arc, time::Duration};

use tetris_cpu::Kernel;
use tetris_settings::{Given, NamedFiles, Setting, SettingError, Settings};

use crate::{
    Attack, Clear, Diagnosis, Generator, IllegalMove, Move, Situation, Spin, garbage::Garbage,
    kicks::HalfTurns, movement::Movement,
};
use settings::Rules;

/// Movement, spins, attack and garbage. It displays as TOML that needs no `base`.
///
/// ```
/// use tetris_guideline::RuleSet;
///
/// let gentle = RuleSet::from_toml("base = 'tetrio'\n[garbage]\ncap = 4")?;
/// assert_ne!(gentle, RuleSet::named("tetrio").unwrap());
/// assert_eq!(RuleSet::from_toml(&gentle.to_string())?, gentle);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct RuleSet(Arc<Parsed>);

#[derive(Debug, PartialEq)]
struct Parsed {
    rules: Rules,
    toml: String,
}

impl Default for RuleSet {
    fn default() -> Self {
        Self::from_toml("").expect("the defaults are in range")
    }
}

impl fmt::Display for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.toml)
    }
}

impl RuleSet {
    /// The names of the built-in rule sets.
    pub fn names() -> impl Iterator<Item = &'static str> {
        presets::names()
    }

    /// A built-in rule set, such as `usual` or `tetrio`.
    pub fn named(name: &str) -> Option<Self> {
        Self::file_of(name)
            .map(|text| Self::from_toml(text).expect("the built-in files are tested"))
    }

    /// The rule file of a built-in rule set.
    pub fn file_of(name: &str) -> Option<&'static str> {
        presets::text(name)
    }

    /// The name of the built-in rule set that it equals, if there is one.
    pub fn name(&self) -> Option<&'static str> {
        Self::names().find(|name| Self::named(name).as_ref() == Some(self))
    }

    /// The path, default, range and help of each setting of a rule file.
    pub fn settings() -> Vec<Setting> {
        Rules::table()
    }

    /// The rules of a rule file. Whatever `text` leaves out is as in the built-in rule set that its
    /// `base` names, or else as in `usual`.
    ///
    /// # Errors
    /// If it is no TOML, or has a key that is unknown or out of range.
    pub fn from_toml(text: &str) -> Result<Self, SettingError> {
        Self::of(presets::with_base(Given::from_toml(text)?)?)
    }

    fn of(given: Given) -> Result<Self, SettingError> {
        let (rules, complete) = Rules::parse(given, NamedFiles::default())?;
        Ok(Self(Arc::new(Parsed { rules, toml: complete.to_string() })))
    }

    #[inline]
    pub(crate) fn rules(&self) -> &Rules {
        &self.0.rules
    }

    fn with(&self, key: &str, value: impl ToString) -> Result<Self, SettingError> {
        let mut given = Given::from_toml(&self.0.toml)?;
        given.set(key, &value.to_string());
        Self::of(given)
    }

    /// The same rules with so many previews.
    ///
    /// # Errors
    /// Unless they are from 1 to 14.
    pub fn with_previews(&self, previews: usize) -> Result<Self, SettingError> {
        self.with("previews", previews)
    }

    /// The same rules at so many pieces per second.
    ///
    /// # Errors
    /// Unless they are from 0.05 to 1,000.
    pub fn with_pps(&self, pps: f64) -> Result<Self, SettingError> {
        self.with("pps", pps)
    }

    /// The same rules with a duel drawn after so many rounds.
    ///
    /// # Errors
    /// Unless they are from 1 to a million.
    pub fn with_rounds(&self, rounds: u64) -> Result<Self, SettingError> {
        self.with("rounds", rounds)
    }

    /// The pieces shown ahead.
    pub fn previews(&self) -> usize {
        self.rules().previews as usize
    }

    /// The pieces that a player places in a second of the game's own clock.
    pub fn pps(&self) -> f64 {
        self.rules().pps
    }

    /// Whether a piece that locks wholly above the visible rows loses.
    #[inline]
    pub fn has_lock_out(&self) -> bool {
        self.rules().movement.lock_out
    }

    /// Whether one key turns a piece half way round.
    pub fn has_half_turns(&self) -> bool {
        self.rules().movement.half_turns != HalfTurns::None
    }

    /// The highest that the stack may be in the middle columns, if the next piece is to appear without
    /// the help of a clear.
    pub fn safe_height(&self) -> usize {
        Movement::of(self.rules()).safe_height()
    }

    /// A move generator by these rules. `kernel` changes the speed and nothing else.
    pub fn generator(&self, kernel: Kernel) -> Generator {
        Generator::with_movement(kernel, Movement::of(self.rules()))
    }

    pub(crate) fn generator_in(&self, situation: &Situation) -> Generator {
        self.generator(Kernel::fastest()).after_clear(situation.combo > 0)
    }

    /// As [`Situation::moves`], by these rules.
    pub fn moves(&self, situation: &Situation) -> Vec<Move> {
        situation.moves_by(&self.generator_in(situation))
    }

    /// The move that is played when a player asks for `next`, with its location in canonical form.
    ///
    /// The bot protocol knows only T-spins by corners. Under other rules for spins, a bot cannot be
    /// expected to name the right one, so a reachable placement counts as the best spin that it can be.
    ///
    /// # Errors
    /// Says why it cannot be played.
    pub fn resolve(&self, situation: &Situation, next: Move) -> Result<Move, IllegalMove> {
        situation.resolve_by(&self.generator_in(situation), next)
    }

    /// Why `next` cannot be [played](RuleSet::resolve), in detail; `None` if it can.
    pub fn diagnose(&self, situation: &Situation, next: Move) -> Option<Diagnosis> {
        Diagnosis::of(self, situation, next)
    }

    /// Of the `pending` rows, those that a lock with this attack cancels, and those that rise after it.
    /// It takes all of them to have arrived, and knows of no opener.
    #[inline]
    pub fn cancelled_and_rising(&self, pending: u32, attack: u32, lines: usize) -> (u32, u32) {
        let garbage = &self.rules().garbage;
        let cancelled = if garbage.cancels { attack.min(pending) } else { 0 };
        let rises = lines == 0 || garbage.rises_on_clear;
        let rising = if rises { (pending - cancelled).min(garbage.cap as u32) } else { 0 };
        (cancelled, rising)
    }

    /// The hole of each row of an attack that rises as soon as it can, drawn from `seed`. With it, a
    /// search of your own can let garbage rise without a [`Game`](crate::Game).
    pub fn garbage_holes(&self, rows: u32, seed: u64) -> Vec<u8> {
        let mut garbage = Garbage::new(seed, 0);
        garbage.push_arriving(rows, Duration::ZERO, 0);
        let mut holes = Vec::new();
        while !garbage.queue.is_empty() {
            holes.extend(garbage.rise(&self.rules().garbage, Duration::ZERO));
        }
        holes
    }

    /// What a lock of this kind counts as.
    #[inline]
    pub fn counted(&self, spin: Spin) -> Spin {
        if self.rules().least_spin.is_some_and(|least| spin >= least) { spin } else { Spin::None }
    }

    /// What attack is multiplied by at this time of the game.
    pub fn late_game_factor(&self, time: Duration) -> f64 {
        let late_game = &self.rules().late_game;
        let seconds_late = (time.as_secs_f64() - late_game.start as f64).max(0.0);
        (1.0 + late_game.growth * seconds_late).min(late_game.most as f64)
    }

    /// What a lock sends, and what it makes of the chain of difficult clears.
    #[inline]
    pub fn attack_of(&self, clear: &Clear) -> Attack {
        Attack::of(&self.rules().attack, clear)
    }

    /// The rows that a clear would send as a surge, early in the game, by ending a chain this long.
    #[inline]
    pub fn surge(&self, chain: u32) -> u32 {
        self.rules().attack.surge_after(chain)
    }

    /// Whether attack depends on the length of a chain of difficult clears, and not only on whether
    /// there is one.
    pub fn counts_chains(&self) -> bool {
        let attack = &self.rules().attack;
        attack.back_to_back_grows || attack.surge_from > 0
    }

    /// Whether attack depends on which rows are garbage.
    pub fn rewards_digging(&self) -> bool {
        self.rules().attack.garbage_clear > 0
    }

    /// The rows that a lock sends, early in a game and with no surge or garbage cleared. `combo` is the
    /// number of clearing locks directly before it, and `is_back_to_back` says that it and the last
    /// clear were both of four rows or spins. [`RuleSet::attack_of`] covers every case.
    #[inline]
    pub fn attack(
        &self,
        lines: usize,
        spin: Spin,
        is_back_to_back: bool,
        combo: u32,
        is_perfect: bool,
    ) -> u32 {
        let clear = Clear { combo, is_perfect, ..Clear::new(lines, spin) };
        let chain = if is_back_to_back { 2 } else { 0 };
        Attack::with_chain(&self.rules().attack, &clear, chain).total()
    }
}

//! The rules that differ between one modern game and the next.

use std::{fmt, sync::Arc};

use tetris_settings::{
    Choice, Count, Flag, Given, List, NamedFiles, Number, SettingError, Settings, Table, Values,
    settings,
};
use tetris_text::parse_count;

use crate::Spin;

/// The most rows that one entry of a table sends.
const MOST: u64 = 100;

fn table(default: &'static str) -> List<u32> {
    List::new(default, Values::text("counts of 0 to 100", &[]), |text| match parse_count(text)? {
        rows @ ..=MOST => Ok((rows as u32, (rows as i64).into())),
        _ => Err(tetris_settings::Problem::invalid(format!("the limit is {MOST}"))),
    })
}

settings! {
    #[derive(Debug, PartialEq)]
    struct Attack {
        /// The rows sent for clearing 0, 1, 2 and more rows. The last entry goes on.
        plain: Vec<u32> = table("0,0,1,2,4"),
        /// The same for a mini spin.
        mini: Vec<u32> = table("0,0,1"),
        /// The same for a full spin.
        spin: Vec<u32> = table("0,2,4,6"),
        /// What is added for a four-row or spin clear, if the last clear was one too.
        back_to_back: u64 = Count::new(1, 0..=MOST),
        /// What a clear adds after 0, 1, 2 and more clearing locks in a row.
        combo: Vec<u32> = table("0,0,1,1,2,2,3,3,4,4,4,5"),
        /// What an emptied board sends.
        perfect_clear: u64 = Count::new(10, 0..=MOST),
        /// Whether that comes on top of the rest, rather than in its place.
        perfect_clear_adds: bool = Flag(false),
    }
}

settings! {
    #[derive(Debug, PartialEq)]
    pub(crate) struct Garbage {
        /// The most rows that rise at once.
        pub(crate) cap: u64 = Count::new(10, 1..=40),
        /// The chance that the hole is drawn anew before each row of a rise.
        pub(crate) messiness: f64 = Number::new(0.3, 0.0..=1.0),
        /// Whether attack first cancels the sender's own pending rows.
        pub(crate) cancels: bool = Flag(true),
        /// Whether rows rise after a lock that clears, too.
        pub(crate) rises_on_clear: bool = Flag(false),
    }
}

settings! {
    #[derive(Debug, PartialEq)]
    pub(crate) struct Rules {
        /// The least T-spin that counts as one; with none, no spin does.
        least_spin: Option<Spin> = Choice::new([("mini", Some(Spin::Mini)), ("full", Some(Spin::Full)), ("none", None)]),
        /// The pieces shown ahead.
        pub(crate) previews: u64 = Count::new(5, 1..=crate::bag::MOST_PREVIEWS as u64),
        /// The rounds after which a duel is a draw.
        pub(crate) rounds: u64 = Count::new(2000, 1..=1_000_000),
        attack: Attack = Table::new(),
        pub(crate) garbage: Garbage = Table::new(),
    }
}

/// Attack, spins and garbage. It displays as its complete TOML.
///
/// ```
/// use tetris_guideline::RuleSet;
///
/// let gentle = RuleSet::from_toml("[garbage]\ncap = 4")?;
/// assert_ne!(gentle, RuleSet::default());
/// assert_eq!(RuleSet::from_toml(&gentle.to_string())?, gentle);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct RuleSet(Arc<Parsed>);

#[derive(Debug, PartialEq)]
struct Parsed {
    rules: Rules,
    /// The same rules, with every default written out.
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
    /// The usual rules, but for what `text` says.
    ///
    /// # Errors
    /// If it is no TOML, or has a key that is unknown or out of range.
    pub fn from_toml(text: &str) -> Result<Self, SettingError> {
        Self::of(Given::from_toml(text)?)
    }

    fn of(given: Given) -> Result<Self, SettingError> {
        let (rules, complete) = Rules::parse(given, NamedFiles::default())?;
        Ok(Self(Arc::new(Parsed { rules, toml: complete.to_string() })))
    }

    #[inline]
    pub(crate) fn rules(&self) -> &Rules {
        &self.0.rules
    }

    /// The same rules with so many previews.
    ///
    /// # Errors
    /// Unless they are from 1 to 14.
    pub fn with_previews(&self, previews: usize) -> Result<Self, SettingError> {
        let mut given = Given::from_toml(&self.0.toml)?;
        given.set("previews", &previews.to_string());
        Self::of(given)
    }

    /// The pieces shown ahead.
    pub fn previews(&self) -> usize {
        self.rules().previews as usize
    }

    /// Of the `pending` rows, those that a lock with this attack cancels, and those that rise after it.
    #[inline]
    pub fn cancelled_and_rising(&self, pending: u32, attack: u32, lines: usize) -> (u32, u32) {
        let garbage = &self.rules().garbage;
        let cancelled = if garbage.cancels { attack.min(pending) } else { 0 };
        let rises = lines == 0 || garbage.rises_on_clear;
        let rising = if rises { (pending - cancelled).min(garbage.cap as u32) } else { 0 };
        (cancelled, rising)
    }

    /// What a lock of this kind counts as.
    #[inline]
    pub fn counted(&self, spin: Spin) -> Spin {
        if self.rules().least_spin.is_some_and(|least| spin >= least) { spin } else { Spin::None }
    }

    /// The rows that a lock sends. `combo` is the number of clearing locks directly before it, and
    /// `is_back_to_back` says that it and the last clear were both of four rows or spins.
    #[inline]
    pub fn attack(
        &self,
        lines: usize,
        spin: Spin,
        is_back_to_back: bool,
        combo: u32,
        is_perfect: bool,
    ) -> u32 {
        let attack = &self.rules().attack;
        // Past its end, a table goes on with its last entry.
        let entry =
            |table: &[u32], place: usize| table.get(place).or(table.last()).copied().unwrap_or(0);
        let table = match spin {
            Spin::None => &attack.plain,
            Spin::Mini => &attack.mini,
            Spin::Full => &attack.spin,
        };
        let for_combo = if lines > 0 { entry(&attack.combo, combo as usize) } else { 0 };
        let for_back_to_back = if is_back_to_back { attack.back_to_back as u32 } else { 0 };
        let usual = entry(table, lines) + for_combo + for_back_to_back;
        if !is_perfect {
            usual
        } else if attack.perfect_clear_adds {
            usual + attack.perfect_clear as u32
        } else {
            attack.perfect_clear as u32
        }
    }
}

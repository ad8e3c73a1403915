//! The settings of a rule file. Those that the first release with rule files lacked are `Quiet`, so
//! that the text of its rule sets, which traces and recipes hold, stays as it was.

use tetris_settings::{Choice, Count, Flag, List, Number, Problem, Quiet, Table, Values, settings};
use tetris_text::parse_count;

use crate::{
    Spin,
    bag::MOST_PREVIEWS,
    kicks::{HalfTurns, KickSystem},
    movement::{HigherSpawn, SpinRule},
};

/// The most rows that one entry of a table sends.
const MOST: u64 = 100;
pub(crate) const PACES: std::ops::RangeInclusive<f64> = 0.05..=1000.0;

fn table(default: &'static str) -> List<u32> {
    List::new(default, Values::text("counts of 0 to 100", &[]), |text| match parse_count(text)? {
        rows @ ..=MOST => Ok((rows as u32, (rows as i64).into())),
        _ => Err(Problem::invalid(format!("the limit is {MOST}"))),
    })
}

settings! {
    #[derive(Debug, PartialEq)]
    pub(crate) struct Rules {
        /// Which locks are spins: a T's by its corners; those, and any immobile piece's as a mini; or any immobile piece's.
        pub(crate) spins: SpinRule = Quiet(Choice::new([
            ("t-corners", SpinRule::TCorners),
            ("all-mini", SpinRule::AllMini),
            ("immobile", SpinRule::Immobile),
        ])),
        /// The least spin that counts as one; with none, no spin does.
        pub(crate) least_spin: Option<Spin> = Choice::new([("mini", Some(Spin::Mini)), ("full", Some(Spin::Full)), ("none", None)]),
        /// The pieces shown ahead.
        pub(crate) previews: u64 = Count::new(5, 1..=MOST_PREVIEWS as u64),
        /// A duel is a draw once a side has placed this many pieces.
        pub(crate) rounds: u64 = Count::new(2000, 1..=1_000_000),
        /// The pieces that each side places in a second of the game's own clock.
        pub(crate) pps: f64 = Quiet(Number::new(2.5, PACES)),
        pub(crate) movement: MovementSettings = Table::new(),
        pub(crate) attack: AttackSettings = Table::new(),
        pub(crate) late_game: LateGame = Table::new(),
        pub(crate) garbage: GarbageSettings = Table::new(),
    }
}

settings! {
    #[derive(Debug, PartialEq)]
    pub(crate) struct MovementSettings {
        /// The kicks of quarter turns: the Super Rotation System; TETR.IO's, in which I kicks alike to both sides; or Botris's, in which O kicks too.
        pub(crate) kicks: KickSystem = Quiet(Choice::new([
            ("srs", KickSystem::Srs),
            ("srs+", KickSystem::SrsPlus),
            ("botris", KickSystem::Botris),
        ])),
        /// Whose kicks a half turn has, if there are half turns.
        pub(crate) half_turns: HalfTurns = Quiet(Choice::new([
            ("none", HalfTurns::None),
            ("tetrio", HalfTurns::Tetrio),
            ("jstris", HalfTurns::Jstris),
        ])),
        /// The row in which the centre of a piece appears, from 0 at the floor.
        pub(crate) spawn_row: u64 = Quiet(Count::new(19, 18..=22)),
        /// Whether a piece that is blocked there appears one row higher, never higher, or as much higher as it needs after a clear.
        pub(crate) higher_spawn: HigherSpawn = Quiet(Choice::new([
            ("one-row", HigherSpawn::OneRow),
            ("never", HigherSpawn::Never),
            ("after-clear", HigherSpawn::AfterClear),
        ])),
        /// Whether a piece that locks wholly above the twenty visible rows loses.
        pub(crate) lock_out: bool = Quiet(Flag(true)),
    }
}

settings! {
    #[derive(Debug, PartialEq)]
    pub(crate) struct AttackSettings {
        /// The rows sent for clearing 0, 1, 2 and more rows. The last entry goes on.
        pub(crate) plain: Vec<u32> = table("0,0,1,2,4"),
        /// The same for a mini spin.
        pub(crate) mini: Vec<u32> = table("0,0,1"),
        /// The same for a full spin.
        pub(crate) spin: Vec<u32> = table("0,2,4,6"),
        /// What a difficult clear, which is one of four rows or a spin, adds if the last clear was one too.
        pub(crate) back_to_back: u64 = Count::new(1, 0..=MOST),
        /// Whether that bonus grows with the logarithm of the chain of difficult clears.
        pub(crate) back_to_back_grows: bool = Quiet(Flag(false)),
        /// A clear that ends a chain of at least this many difficult clears sends a surge; 0 is never.
        pub(crate) surge_from: u64 = Quiet(Count::new(0, 0..=MOST)),
        /// The rows of the smallest surge. Each further clear in the chain adds one.
        pub(crate) surge: u64 = Quiet(Count::new(4, 0..=MOST)),
        /// What a clear adds after 0, 1, 2 and more clearing locks in a row.
        pub(crate) combo: Vec<u32> = table("0,0,1,1,2,2,3,3,4,4,4,5"),
        /// Whether each clearing lock directly before a clear also raises its attack by a quarter.
        pub(crate) combo_multiplies: bool = Quiet(Flag(false)),
        /// What an emptied board sends.
        pub(crate) perfect_clear: u64 = Count::new(10, 0..=MOST),
        /// Whether that comes on top of the rest, rather than in its place.
        pub(crate) perfect_clear_adds: bool = Flag(false),
        /// Whether emptying the board counts as a difficult clear.
        pub(crate) perfect_clear_is_difficult: bool = Quiet(Flag(false)),
        /// What a clear of four rows or a spin adds if it removes a row of garbage.
        pub(crate) garbage_clear: u64 = Quiet(Count::new(0, 0..=MOST)),
    }
}

settings! {
    #[derive(Debug, PartialEq)]
    pub(crate) struct LateGame {
        /// The second from which attack is multiplied by a growing factor.
        pub(crate) start: u64 = Quiet(Count::new(0, 0..=100_000)),
        /// What the factor gains in a second.
        pub(crate) growth: f64 = Quiet(Number::new(0.0, 0.0..=10.0)),
        /// The factor at which it stops growing.
        pub(crate) most: u64 = Quiet(Count::new(MOST, 1..=MOST)),
    }
}

/// When the hole of garbage is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HoleRule {
    EachRise,
    EachAttack,
}

settings! {
    #[derive(Debug, PartialEq)]
    pub(crate) struct GarbageSettings {
        /// The most rows that rise at once.
        pub(crate) cap: u64 = Count::new(10, 1..=40),
        /// Whether a hole is drawn for all the rows that rise at once, or for all the rows of an attack.
        pub(crate) holes: HoleRule = Quiet(Choice::new([("each-rise", HoleRule::EachRise), ("each-attack", HoleRule::EachAttack)])),
        /// The chance that the hole is drawn anew for a row.
        pub(crate) messiness: f64 = Number::new(0.3, 0.0..=1.0),
        /// Whether a hole that is drawn anew must be in another column.
        pub(crate) hole_moves: bool = Quiet(Flag(false)),
        /// Whether attack first cancels the sender's own pending rows.
        pub(crate) cancels: bool = Flag(true),
        /// Whether attacks that are sent at the same moment cancel each other.
        pub(crate) crossing_cancels: bool = Quiet(Flag(false)),
        /// For this many pieces, an attack cancels twice its rows, unless its sender has sent more rows than now wait.
        pub(crate) opener: u64 = Quiet(Count::new(0, 0..=1000)),
        /// Whether rows rise after a lock that clears, too.
        pub(crate) rises_on_clear: bool = Flag(false),
        /// The frames, of 60 to a second, from an attack until its rows can rise.
        pub(crate) travel: u64 = Quiet(Count::new(0, 0..=3600)),
        /// How many chances to rise an attack lets pass before it takes one.
        pub(crate) waits: u64 = Quiet(Count::new(0, 0..=MOST)),
    }
}

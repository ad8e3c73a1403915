//! The options of a game. One declared here is a flag, a key under `[game]` in a recipe, a keyword
//! in Python, and a row of the lab and of `tetris settings`.

use std::fmt;

use tetris_agents::Kernel;
use tetris_core::{Gravity, Size, TopOut, View};
use tetris_guideline::RuleSet;
use tetris_hatetris::Enemy;
use tetris_settings::{Choice, Count, Number, Parsed, Quiet, Selected, Values, Variant, settings};

use crate::{
    pieces::{Source, SourceName},
    rule_set::RuleSetName,
};

/// Which game it is, with its options. `games.rs` gives each its arena.
#[derive(Clone)]
pub(crate) enum Game {
    Research(Options),
    Guideline(GuidelineOptions),
    Hatetris(HatetrisOptions),
}

pub(crate) fn games() -> Vec<Variant<Game>> {
    vec![
        Variant::new("research", Game::Research),
        Variant::new("guideline", Game::Guideline),
        Variant::new("hatetris", Game::Hatetris),
    ]
}

settings! {
    pub(crate) struct Chosen {
        /// Which game is played.
        pub(crate) variant: &'static str = Quiet(Variant::choice(games())),
        pub(crate) game: Game = Selected::by("variant", games()),
    }
}

const SIZES: &[&str] = &["6x12", "8x15", "10x10", "10x12", "10x20", "12x24"];

settings! {
    /// The research game's.
    #[derive(Clone)]
    pub(crate) struct Options {
        /// The board's width and height.
        pub(crate) size: Size = Parsed::new(Size::default(), Values::text("4x4 to 16x40", SIZES)),
        /// Whether a stack that reaches the top loses before or after full rows are cleared.
        pub(crate) top_out: TopOut =
            Choice::new([("before-clear", TopOut::BeforeClear), ("after-clear", TopOut::AfterClear)]),
        /// Where the pieces come from.
        pub(crate) pieces: Source = SourceName,
        /// Pieces shown ahead, which agents search.
        pub(crate) preview: u64 = Count::new(0, 0..=View::MOST_PREVIEWS as u64),
        /// Ticks for each row in the falling game, which is played by keys. With 0, agents drop
        /// their pieces and key networks get 4.
        pub(crate) gravity: u64 = Count::new(0, 0..=Gravity::SLOWEST),
    }
}

/// `10x20, uniform pieces`, followed by whatever is not the default.
impl fmt::Display for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pieces = self.pieces.on(Kernel::PORTABLE).to_string();
        let is_long = pieces.len() > 27 && !pieces.starts_with("adversary");
        match pieces.get(..24).filter(|_| is_long) {
            Some(start) => write!(f, "{}, {start}... pieces", self.size)?,
            None => write!(f, "{}, {pieces} pieces", self.size)?,
        }
        if self.top_out != TopOut::default() {
            write!(f, ", {}", self.top_out)?;
        }
        for (name, count) in [("gravity", self.gravity), ("preview", self.preview)] {
            if count > 0 {
                write!(f, ", {name} {count}")?;
            }
        }
        Ok(())
    }
}

settings! {
    #[derive(Clone)]
    pub(crate) struct GuidelineOptions {
        /// Attack, spins and garbage: a TOML file of changes to the usual rules, or its text.
        pub(crate) rules: RuleSet = RuleSetName,
        /// Pieces shown ahead; with 0, as many as the rules say.
        pub(crate) preview: u64 = Count::new(0, 0..=14),
        /// The mean rows of garbage for each piece that come from nobody, in bursts of one to seven.
        pub(crate) garbage: f64 = Number::new(0.0, 0.0..=4.0),
        /// Whether agents are told of the garbage that waits. The bot protocol never tells.
        pub(crate) pending: bool = Choice::new([("shown", true), ("hidden", false)]),
        /// The placements that an agent may rate for a move.
        pub(crate) nodes: u64 = Count::new(20_000, 1..=100_000_000),
    }
}

/// `the guideline game`, followed by whatever is not the default.
impl fmt::Display for GuidelineOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let notes = [
            (self.rules != RuleSet::default(), "changed rules".into()),
            (self.preview > 0, format!("preview {}", self.preview)),
            (self.garbage > 0.0, format!("garbage {}", self.garbage)),
            (!self.pending, "pending hidden".into()),
        ];
        f.write_str("the guideline game")?;
        notes.iter().filter(|note| note.0).try_for_each(|(_, note)| write!(f, ", {note}"))
    }
}

settings! {
    #[derive(Clone, Copy)]
    pub(crate) struct HatetrisOptions {
        /// Who deals: the enemy that prevents loops, or the older one that does not.
        pub(crate) enemy: Enemy = Choice::new([("hatetris", Enemy::Hatetris), ("mild", Enemy::Mild)]),
        /// The wells that a planner keeps at each step of its search.
        pub(crate) beam: u64 = Count::new(100, 1..=1_000_000),
        /// Pieces placed at random before the agent starts. With none, every game is the same.
        pub(crate) opening: u64 = Count::new(0, 0..=100),
    }
}

/// `HATETRIS`, followed by whatever is not the default.
impl fmt::Display for HatetrisOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.enemy == Enemy::Mild { "HATETRIS Mild" } else { "HATETRIS" })?;
        let counts = [("beam", self.beam, 100), ("opening", self.opening, 0)];
        counts
            .iter()
            .filter(|(_, count, usual)| count != usual)
            .try_for_each(|(name, count, _)| write!(f, ", {name} {count}"))
    }
}

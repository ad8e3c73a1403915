//! A replay's games, as we have played them again.

use std::{fmt, time::Duration};

use tetris_guideline::{Context, Move, RuleSet, Situation, Tally};
use tetris_text::{printable, shortened};

use crate::{
    engine::Engine,
    file::{self, Key, MessageKind, Recorded},
    options::{KnownRules, Settings, unmodelled},
};

/// The most bytes in a file. A match of seven rounds has about one million.
const MOST_BYTES: usize = 32 << 20;
/// The most frames in all its games together, which are a hundred hours.
const MOST_FRAMES: u64 = 100 * 3600 * 60;
/// The most pieces in all its games together.
const MOST_PIECES: u64 = 1_000_000;
/// When the site began to draw the holes of garbage as we do.
const NEW_HOLES_SINCE: &str = "2025-05-06T19";

/// Why a replay cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it")]
pub enum ReplayError {
    #[error("a TETR.IO replay may have up to 32 MiB, a hundred hours of play and a million pieces")]
    TooLarge,
    #[error("this is no whole TETR.IO replay: {0}")]
    Json(String),
    #[error("this TETR.IO replay holds no game")]
    NoGames,
    #[error("this is a TETR.IO match in the format from before 2024, which cannot be read")]
    OlderMatch,
    #[error("the options of this TETR.IO replay cannot be read: {0}")]
    Options(String),
}

impl ReplayError {
    pub(crate) fn json(error: serde_json::Error) -> Self {
        Self::Json(printable(&shortened(&error.to_string(), 200)).into())
    }
}

/// A reason why our game may not be the one that was played. It displays as a clause.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Doubt {
    /// An option has a value that we do not model.
    Option {
        /// The site's name for it.
        name: String,
        /// Its value, as JSON.
        value: String,
    },
    /// A total differs from the file's.
    Differs {
        /// `pieces`, `lines` or `attack`.
        what: &'static str,
        /// What we counted.
        ours: u64,
        /// What the file says.
        recorded: u64,
    },
    /// The file has no statistics to check the game against.
    Unchecked,
    /// The game has garbage from before May 2025, whose holes the site drew in another way.
    OlderHoles,
    /// The player took moves back, which we do not model.
    Undo,
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Option { name, value } => {
                write!(f, "the option {name} = {value} is not modelled")
            }
            Self::Differs { what, ours, recorded } => {
                write!(f, "we count {what} as {ours} and the file says {recorded}")
            }
            Self::Unchecked => f.write_str("the file has no statistics to check it against"),
            Self::OlderHoles => {
                f.write_str("garbage from before May 2025 had other holes than ours")
            }
            Self::Undo => f.write_str("taking a move back is not modelled"),
        }
    }
}

/// One piece that was placed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Placement {
    /// What the player saw when the piece appeared.
    pub situation: Situation,
    /// The clock, the chain and the garbage then. It has no opponent.
    pub context: Context,
    /// Where it locked.
    pub next: Move,
    /// When it did, from the start of the game.
    pub time: Duration,
    /// The hole of each row of garbage that rose after it, in the order that they came in.
    pub holes: Vec<u8>,
    /// The game's totals after it.
    pub tally: Tally,
}

/// One player's game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayedGame {
    /// The player's name, as the file has it. It may be empty, and is not safe to print as it is.
    pub player: String,
    /// The movement and the attack that its options stand for.
    pub rules: RuleSet,
    /// Each piece, in order.
    pub placements: Vec<Placement>,
    /// What the player saw after the last.
    pub end: Situation,
    /// Whether it ended because a piece could not appear.
    pub is_lost: bool,
    /// How long it took.
    pub time: Duration,
    /// Its totals.
    pub tally: Tally,
    /// Empty only if all its options are modelled and its totals are those in the file.
    pub doubts: Vec<Doubt>,
}

/// A match or a solo game. The [crate's page](crate) has an example.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Replay {
    /// For each round, each player's game, in the order of the file. A solo game is one round of one.
    pub rounds: Vec<Vec<PlayedGame>>,
}

impl Replay {
    /// Whether the start of a text looks like a replay. It may still be faulty.
    pub fn recognises(start: &str) -> bool {
        let has = |key: &str| start.contains(&format!("\"{key}\""));
        start.trim_start().starts_with('{') && has("events") && (has("replay") || has("endcontext"))
    }

    /// Reads the text of a `.ttrm` or `.ttr` file, and plays its games.
    ///
    /// # Errors
    /// If it is no replay, is cut short or too large, or is of a format that we do not read. A game
    /// that we cannot follow is no error: it has [doubts](PlayedGame::doubts).
    pub fn parse(text: &str) -> Result<Self, ReplayError> {
        if text.len() > MOST_BYTES {
            return Err(ReplayError::TooLarge);
        }
        let contents = file::read(text)?;
        let length = |game: &Recorded| game.events.iter().map(|event| u64::from(event.frame)).max();
        if contents.rounds.iter().flatten().filter_map(length).sum::<u64>() > MOST_FRAMES {
            return Err(ReplayError::TooLarge);
        }
        let has_older_holes = contents.date.is_some_and(|date| date.as_str() < NEW_HOLES_SINCE);
        let mut known_rules = KnownRules::new();
        let mut pieces = 0;
        let mut rounds = Vec::new();
        for round in contents.rounds {
            let mut games = Vec::new();
            for recorded in round {
                let game = PlayedGame::of(recorded, has_older_holes, &mut known_rules)?;
                pieces += game.tally.pieces;
                if pieces > MOST_PIECES {
                    return Err(ReplayError::TooLarge);
                }
                games.push(game);
            }
            rounds.push(games);
        }
        Ok(Self { rounds })
    }
}

impl PlayedGame {
    fn of(
        recorded: Recorded,
        has_older_holes: bool,
        known_rules: &mut KnownRules,
    ) -> Result<Self, ReplayError> {
        let Recorded { player, options, events, stats } = recorded;
        let mut doubts = unmodelled(&options);
        if has_older_holes && events.iter().any(|event| event.data.message == MessageKind::Attack) {
            doubts.push(Doubt::OlderHoles);
        }
        if events.iter().any(|event| event.data.key == Key::Undo) {
            doubts.push(Doubt::Undo);
        }
        let settings = Settings::read(options)?;
        let rules = settings.rule_set(known_rules)?;
        let mut engine = Engine::new(&settings, &rules);
        engine.play(&events);

        let tally = engine.tally;
        let attack = stats.and_then(|stats| stats.garbage?.attack).filter(|_| settings.hasgarbage);
        for (what, ours, recorded) in [
            ("pieces", tally.pieces, stats.map(|stats| stats.pieces)),
            ("lines", tally.lines, stats.map(|stats| stats.lines)),
            ("attack", tally.attack, attack),
        ] {
            if let Some(recorded) = recorded.filter(|&recorded| recorded != ours) {
                doubts.push(Doubt::Differs { what, ours, recorded });
            }
        }
        if stats.is_none() {
            doubts.push(Doubt::Unchecked);
        }
        let (is_lost, time) = (engine.is_lost(), engine.time());
        let Engine { placements, turn: end, .. } = engine;
        Ok(Self { player, rules, placements, end, is_lost, time, tally, doubts })
    }
}

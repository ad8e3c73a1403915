//! The options of NES Tetris.

use std::{fmt, ops::RangeInclusive};

use tetris_agents::Brain;
use tetris_lessons::{Course, Lessons};
use tetris_nes::{Generator, Hands, Moves, Rules, Taps};
use tetris_nes_bots::Searcher;
use tetris_settings::{Choice, Count, Problem, Scalar, Value, Values, settings};
use tetris_text::{normalised, parse_count};

use super::{Nes, analysis, player::searches};
use crate::{
    Analysis, Arena, GameError, LegalMove, Objective, Purpose, Question, Setup,
    error::Result,
    options::{GameOptions, Unused},
};

const USUAL_LEVEL: u64 = 18;
const USUAL_DEPTH: u64 = 1;

const TAPS: CountOr = CountOr {
    usual: Some(30),
    range: 1..=30,
    word: "das",
    values: Values::text("1 to 30, or das", &["30", "20", "12", "das"]),
};
const REACTION: CountOr = CountOr {
    usual: Some(18),
    range: 0..=1000,
    word: "never",
    values: Values::text("0 to 1000, or never", &["0", "18", "30", "never"]),
};
const LINE_CAP: CountOr = CountOr {
    usual: None,
    range: 1..=100_000,
    word: "none",
    values: Values::text("1 to 100000, or none", &["none", "230", "430"]),
};
const KILLSCREEN: CountOr = CountOr {
    usual: None,
    range: 0..=255,
    word: "none",
    values: Values::text("0 to 255, or none", &["none", "39"]),
};

settings! {
    #[derive(Clone, Copy)]
    pub(crate) struct Options {
        /// The level that a game starts at.
        pub(super) level: u64 = Count::new(USUAL_LEVEL, 0..=255),
        /// How often an agent can tap in a second; or das, for the console's own auto-repeat.
        taps: Option<u32> = TAPS,
        /// The frames that a piece is in play before an agent may take the next one into account.
        reaction: Option<u32> = REACTION,
        /// The lines at which a game ends.
        line_cap: Option<u32> = LINE_CAP,
        /// The level from which pieces fall two rows a frame.
        killscreen: Option<u32> = KILLSCREEN,
        /// The console's pieces depend on a player's timing. TetrisGYM's are the same for every player.
        pub(super) randomiser: Dealer = Choice::new([("console", Dealer::Console), ("gym", Dealer::Gym)]),
        /// The lines that count as cleared at the start. With `level`, they say where a game stands.
        pub(super) start_lines: u64 = Count::new(0, 0..=9999),
        /// The unknown pieces that an agent of this game searches. Each takes about ten times as long.
        pub(super) depth: u64 = Count::new(USUAL_DEPTH, 0..=Searcher::DEEPEST as u64),
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dealer {
    Console,
    Gym,
}

/// A count, or a word that stands for none.
struct CountOr {
    usual: Option<u32>,
    range: RangeInclusive<u32>,
    word: &'static str,
    values: Values,
}

impl Scalar for CountOr {
    type Value = Option<u32>;

    fn default(&self) -> String {
        self.usual.map_or(self.word.into(), |count| count.to_string())
    }

    fn values(&self) -> Values {
        self.values.clone()
    }

    fn parse(&self, text: &str) -> std::result::Result<(Option<u32>, Value), Problem> {
        if normalised(text) == self.word {
            return Ok((None, self.word.into()));
        }
        let count = parse_count(text).ok().and_then(|count| u32::try_from(count).ok());
        match count.filter(|count| self.range.contains(count)) {
            Some(count) => Ok((Some(count), count.into())),
            None => Err(Problem::invalid(format!("use {}", self.values()))),
        }
    }
}

impl Options {
    pub(super) fn rules(&self) -> Rules {
        let killscreen = self.killscreen.map(|level| level as u8);
        Rules::new(self.level as u8).with_line_cap(self.line_cap).with_killscreen(killscreen)
    }

    pub(super) fn hands(&self) -> Hands {
        Hands::new(
            self.taps.map_or(Taps::AutoRepeat, |rate| Taps::PerSecond(rate as u8)),
            self.reaction,
        )
    }
}

impl GameOptions for Options {
    fn arena(&self, setup: &Setup) -> Box<dyn Arena> {
        Box::new(Nes::new(setup, self))
    }

    fn posed(&self, setup: &Setup, question: &Question) -> Result<Setup> {
        if question.queue.len() > Nes::LONGEST_QUEUE {
            let (given, most) = (question.queue.len(), Nes::LONGEST_QUEUE - 1);
            return Err(GameError::TooManyPieces { given, most }.into());
        }
        // A position is met in the middle of a game, where no piece waits before it falls.
        question.as_quiz_of(setup).with_start(setup.start())
    }

    fn analyse(&self, posed: &Setup, brain: &Brain, question: &Question) -> Result<Analysis> {
        analysis::analyse(&Nes::new(posed, self), brain, question.seed)
    }

    fn moves(&self, setup: &Setup, question: &Question) -> Vec<LegalMove> {
        let situation = Nes::new(setup, self).game(question.seed, 0).situation();
        let mut generator = Generator::new(self.hands());
        let mut moves = Moves::default();
        generator.generate(&situation, &mut moves);
        let legal = |(placement, aim)| {
            let inputs = generator.inputs(&situation, &moves, aim, placement).unwrap_or_default();
            let lines = { situation.field }.lock(placement);
            let keys = inputs.to_string();
            LegalMove { piece: situation.piece, cells: placement.cells(), lines, spin: None, keys }
        };
        let mut all: Vec<LegalMove> = moves.all().into_iter().map(legal).collect();
        all.sort_by_key(|next| next.cells);
        all
    }

    fn lessons(&self, setup: &Setup, brain: &Brain, course: &Course<'_>) -> Result<Lessons> {
        Ok(tetris_nes_bots::unstable::lessons(brain, self.rules(), setup.kernel(), course)?)
    }

    fn lesson_objective(&self, _: &Setup) -> Objective {
        Objective::TetrisRate
    }

    fn unused(&self, name: &str, brains: &[Brain], _: Purpose<'_>) -> Option<Unused> {
        (name == "depth" && !brains.iter().any(searches)).then_some(Unused::Meaningless(
            "only an agent of this game, such as nes-player, searches",
        ))
    }
}

/// `NES Tetris from level 18 at 30 taps a second`, followed by whatever else is not the default.
impl fmt::Display for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "NES Tetris from level {}", self.level)?;
        match self.taps {
            Some(rate) => write!(f, " at {rate} taps a second")?,
            None => f.write_str(" with DAS")?,
        }
        match self.reaction {
            Some(18) => {}
            Some(frames) => write!(f, ", reaction {frames}")?,
            None => f.write_str(", no reaction")?,
        }
        if self.start_lines > 0 {
            write!(f, ", after {} lines", self.start_lines)?;
        }
        if let Some(lines) = self.line_cap {
            write!(f, ", line cap {lines}")?;
        }
        if let Some(level) = self.killscreen {
            write!(f, ", double killscreen at {level}")?;
        }
        if self.randomiser == Dealer::Gym {
            f.write_str(", TetrisGYM's pieces")?;
        }
        if self.depth != USUAL_DEPTH {
            write!(f, ", depth {}", self.depth)?;
        }
        Ok(())
    }
}

//! What the options of any game provide. Each option is a flag, a key under `[game]` in a recipe,
//! a keyword in Python, a field of the page and a row of the lab.

use std::{any::Any, fmt, sync::Arc};

use tetris_agents::{Brain, BrainError};
use tetris_core::Board;
use tetris_lessons::{Course, Lessons};
use tetris_pc::Goal;
use tetris_settings::{Quiet, Selected, Settings, Variant, settings};

use crate::{
    Analysis, Arena, Control, Description, GameError, LegalMove, Line, Objective, Question, Setup,
    error::Result,
};

/// The values of one game's options. They display as the game, followed by whatever is not the
/// default.
pub(crate) trait GameOptions: Any + fmt::Display + Send + Sync {
    /// Where the game is played. `setup` is the one that has these options.
    fn arena(&self, setup: &Setup) -> Box<dyn Arena>;

    /// The board that a game starts on, unless it is given a position.
    fn empty_board(&self, setup: &Setup) -> Board {
        Board::new(setup.rules())
    }

    /// The setup whose games begin with the pieces of `question`, which asks nothing beyond the game's
    /// abilities.
    fn posed(&self, setup: &Setup, question: &Question) -> Result<Setup> {
        Ok(question.as_quiz_of(setup))
    }

    /// As [`Setup::analyse`], in a setup that has been [posed](GameOptions::posed).
    fn analyse(&self, posed: &Setup, brain: &Brain, question: &Question) -> Result<Analysis> {
        Analysis::of_first_move(posed, brain, question.seed)
    }

    /// As [`Setup::moves`], in a setup that has been [posed](GameOptions::posed).
    fn moves(&self, posed: &Setup, question: &Question) -> Vec<LegalMove>;

    /// As [`Setup::perfect_clear`], in a setup whose quiz has the pieces.
    fn perfect_clear(&self, setup: &Setup, _goal: &Goal) -> Result<Option<Line>> {
        Err(GameError::NoPerfectClears(setup.description().phrase).into())
    }

    /// What one search by `brain` has to teach its networks.
    fn lessons(&self, _setup: &Setup, _brain: &Brain, _course: &Course<'_>) -> Result<Lessons> {
        Err(BrainError::OtherGame.into())
    }

    /// What the score of those lessons counts.
    fn lesson_objective(&self, setup: &Setup) -> Objective {
        self.arena(setup).objective()
    }

    /// Whether one of its game's controls does anything under these options.
    fn has_control(&self, _control: Control) -> bool {
        true
    }

    /// The pieces per second that these options give the second side of a duel, if they give any.
    fn rival_pps(&self) -> Option<f64> {
        None
    }

    /// Why the option called `name`, or the `seed`, changes nothing when `brains` play for `purpose`, if it does not.
    fn unused(&self, _name: &str, _brains: &[Brain], _purpose: Purpose<'_>) -> Option<Unused> {
        None
    }
}

/// What a game is set up for. It decides which options matter: see [`Setup::check_options`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Purpose<'a> {
    /// Each agent plays by itself, for a score.
    Score,
    /// Games are shown, played by hand or trained on, perhaps as duels.
    Play,
    /// An agent answers this.
    Analyse(&'a Question),
}

/// Why an option changes nothing.
pub(crate) enum Unused {
    /// Nothing reads it, so whoever gave it expects something else than they will get.
    Meaningless(&'static str),
    /// It is a true condition of the game, which these agents happen not to exploit.
    Unexploited(&'static str),
}

impl Unused {
    pub(crate) const NO_CHANCE: Self = Self::Unexploited("nothing here is left to chance");
    pub(crate) const NO_LOOKAHEAD: Self = Self::Unexploited("no agent here looks ahead");
}

/// Makes the settings `O` the options of the game called `name`.
pub(crate) fn declare<O: Settings + GameOptions>(
    name: &'static str,
) -> Variant<Arc<dyn GameOptions>> {
    Variant::new(name, |options: O| Arc::new(options) as Arc<dyn GameOptions>)
}

fn variants() -> Vec<Variant<Arc<dyn GameOptions>>> {
    Description::all().iter().map(|game| (game.declare)(game.name)).collect()
}

settings! {
    pub(crate) struct Chosen {
        /// Which game is played.
        pub(crate) variant: &'static str = Quiet(Variant::choice(variants())),
        pub(crate) options: Arc<dyn GameOptions> = Selected::by("variant", variants()),
    }
}

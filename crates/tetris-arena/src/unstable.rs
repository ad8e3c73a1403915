//! What only training and our own front ends need. It may change in any release.

use tetris_agents::Brain;
use tetris_bots::BotMaker;
use tetris_lessons::{Course, Lessons};

pub use crate::games::nes::NesEpisode;
use crate::{
    Objective, Setup,
    error::Result,
    games::guideline::{Guideline, Options},
};

/// What one search of `setup`'s game has to teach the networks of `brain`.
///
/// # Errors
/// If the brain has no network for that game.
pub fn lessons(setup: &Setup, brain: &Brain, course: &Course<'_>) -> Result<Lessons> {
    setup.game_options().lessons(setup, brain, course)
}

/// What the score of such lessons counts.
pub fn lesson_objective(setup: &Setup) -> Objective {
    setup.game_options().lesson_objective(setup)
}

/// The guideline game of a [`Setup`], for a caller that makes the moves itself.
pub struct GuidelineGames(Guideline);

impl GuidelineGames {
    /// `None` unless `setup` is of the guideline game.
    pub fn of(setup: &Setup) -> Option<Self> {
        setup.options_as::<Options>().map(|options| Self(Guideline::new(setup, options)))
    }

    /// Game `number` of `seed`.
    pub fn game(&self, seed: u64, number: u64) -> tetris_guideline::Game {
        self.0.game(seed, number)
    }

    /// Duel `number` of `seed`.
    pub fn duel(&self, seed: u64, number: u64) -> tetris_guideline::Duel {
        self.0.start_duel(seed, number)
    }

    /// Whether a player is told of the garbage that waits.
    pub fn shows_pending(&self) -> bool {
        self.0.shows_pending()
    }

    /// The bots that `brain` plays as, with the nodes of the setup.
    ///
    /// # Errors
    /// If it cannot play this game.
    pub fn maker(&self, brain: &Brain) -> Result<BotMaker> {
        self.0.maker(brain)
    }
}

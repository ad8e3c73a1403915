//! A bot, held to the rules.

use tetris_guideline::{Bot, Game, Move};
use tetris_referee::{Interruption, Seating, Turn, ask};
use tetris_sim::SimError;

use crate::{LabError, error::Result};

pub(super) struct Player {
    pub(super) bot: Box<dyn Bot>,
    pub(super) sees_pending: bool,
}

impl Player {
    /// Its legal move or its forfeit. A trouble of ours is an error, so that no score counts it as a loss.
    pub(super) fn take_turn(&mut self, game: &Game, opponent: Option<&Game>) -> Result<Turn> {
        ask(&mut *self.bot, Seating::new(game, opponent), self.sees_pending).map_err(
            |interruption| match interruption {
                Interruption::Stopped => SimError::Stopped.into(),
                Interruption::System(cause) => LabError::Interrupted(cause),
            },
        )
    }

    /// A legal move, or the words that a screen shows in its place.
    pub(super) fn choose(&mut self, game: &Game) -> std::result::Result<Move, String> {
        match self.take_turn(game, None) {
            Ok(Turn::Move(next)) => Ok(next),
            Ok(Turn::Forfeit(why)) => Err(why.lines().next().unwrap_or_default().into()),
            Err(error) => Err(error.to_string()),
        }
    }
}

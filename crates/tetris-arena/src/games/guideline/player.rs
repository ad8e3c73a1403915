//! A bot, held to the rules.

use tetris_guideline::{Bot, Game, Move, Opponent};
use tetris_referee::{Interruption, Seating, Turn, ask, ask_with};
use tetris_sim::SimError;

use crate::{LabError, error::Result};

pub(super) struct Player {
    pub(super) bot: Box<dyn Bot>,
    pub(super) sees_pending: bool,
}

impl Player {
    /// Its legal move or its forfeit. A trouble of ours is an error, so that no score counts it as a loss.
    pub(super) fn take_turn(&mut self, game: &Game, opponent: Option<&Game>) -> Result<Turn> {
        ask(&mut *self.bot, Seating::new(game, opponent), self.sees_pending).map_err(error_of)
    }

    /// A legal move, or the words that a screen shows in its place.
    pub(super) fn choose(
        &mut self,
        game: &Game,
        opponent: Option<Opponent>,
    ) -> std::result::Result<Move, String> {
        let mut context = game.context();
        context.opponent = opponent;
        match ask_with(&mut *self.bot, Seating::new(game, None), context, self.sees_pending) {
            Ok(Turn::Move(next)) => Ok(next),
            Ok(Turn::Forfeit(why)) => Err(why.lines().next().unwrap_or_default().into()),
            Err(interruption) => Err(error_of(interruption).to_string()),
        }
    }
}

fn error_of(interruption: Interruption) -> LabError {
    match interruption {
        Interruption::Stopped => SimError::Stopped.into(),
        Interruption::System(cause) => LabError::Interrupted(cause),
    }
}

//! Asking a bot for its move.

use tetris_guideline::{Bot, Game, Move, Situation};

/// What a bot did with its turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Turn {
    /// It chose this move, which is legal.
    Move(Move),
    /// It gave the game away, for this reason.
    Forfeit(String),
}

/// A trouble of ours that kept a bot from playing. A [`Bot`] that stands for another program returns
/// it in place of a forfeit. The game then has no result, since the bot is not to blame.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Interruption {
    /// The user asked us to stop.
    #[error("stopped")]
    Stopped,
    /// The system refused us something, such as a process or a file descriptor.
    #[error("{0}")]
    System(String),
}

/// Has `bot` choose a move in `game`, and checks it. In a duel it is shown its `opponent`. Unless it
/// `sees_pending`, the garbage that waits is hidden from it.
///
/// # Errors
/// If the bot returns an [`Interruption`].
pub fn ask(
    bot: &mut dyn Bot,
    game: &Game,
    opponent: Option<&Game>,
    sees_pending: bool,
) -> Result<Turn, Interruption> {
    let situation = game.situation();
    let mut context = opponent.map_or_else(|| game.context(), |other| game.context_against(other));
    let suggested = if sees_pending || situation.pending == 0 {
        bot.suggest_with(situation, &context)
    } else {
        context.incoming.clear();
        bot.suggest_with(&Situation { pending: 0, ..situation.clone() }, &context)
    };
    match suggested {
        Ok(next) => Ok(match game.resolve(next) {
            Ok(resolved) => Turn::Move(Move { spin: resolved.spin, ..next }),
            Err(why) => Turn::Forfeit(format!("its move is illegal: {why}")),
        }),
        Err(error) => match error.downcast::<Interruption>() {
            Ok(interruption) => Err(*interruption),
            Err(why) => Ok(Turn::Forfeit(why.to_string())),
        },
    }
}

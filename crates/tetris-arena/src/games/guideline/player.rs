//! A bot, held to the rules.

use tetris_bots::Bot;
use tetris_guideline::{Game, Move, Situation};

pub(super) struct Player {
    pub(super) bot: Box<dyn Bot>,
    pub(super) sees_pending: bool,
}

impl Player {
    /// A legal move, or why it gives the game away.
    pub(super) fn choose(&mut self, game: &Game) -> Result<Move, String> {
        let next = match game.situation() {
            whole if self.sees_pending || whole.pending == 0 => self.bot.suggest(whole),
            whole => self.bot.suggest(&Situation { pending: 0, ..whole.clone() }),
        };
        let next = next.map_err(|why| why.to_string())?;
        game.check(next).map(|()| next).map_err(|why| format!("its move is illegal: {why}"))
    }
}

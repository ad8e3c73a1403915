//! Asking a bot for its move.

use tetris_guideline::{Bot, Context, Diagnosis, Game, IllegalMove, Move, Situation};

/// What a bot did with its turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Turn {
    /// It chose this move, which is legal.
    Move(Move),
    /// It gave the game away. The first line gives the reason, and any others draw an illegal move.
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

/// A turn, as the referee sees it.
#[derive(Clone, Copy)]
pub struct Seating<'a> {
    /// The game of the side that is to move.
    pub game: &'a Game,
    /// The other side's, in a duel.
    pub opponent: Option<&'a Game>,
    /// What messages call the game, from 1.
    pub number: u64,
}

impl<'a> Seating<'a> {
    /// A turn of a game that is known by its own number.
    pub fn new(game: &'a Game, opponent: Option<&'a Game>) -> Self {
        Self { game, opponent, number: game.number().saturating_add(1) }
    }

    /// Where it stands, such as `game 3, round 40, move 38`. A round is a move of the faster side.
    pub fn place(&self) -> String {
        let own = self.game.tally().pieces + 1;
        match self.opponent.map(|other| own.max(other.tally().pieces + 1)) {
            Some(round) => format!("game {}, round {round}, move {own}", self.number),
            None => format!("game {}, move {own}", self.number),
        }
    }

    /// The forfeit for an illegal move. Its first line says all in words, and the others draw it.
    fn forfeit_by(&self, illegal: &Diagnosis) -> Turn {
        let (place, drawing) = (self.place(), illegal.drawing());
        Turn::Forfeit(format!("its move is illegal in {place}: {illegal}\n{drawing}"))
    }
}

/// Has `bot` choose a move, and checks it. Unless it `sees_pending`, the garbage that waits is hidden
/// from it.
///
/// # Errors
/// If the bot returns an [`Interruption`].
pub fn ask(
    bot: &mut dyn Bot,
    seating: Seating<'_>,
    sees_pending: bool,
) -> Result<Turn, Interruption> {
    let Seating { game, opponent, .. } = seating;
    let context = opponent.map_or_else(|| game.context(), |other| game.context_against(other));
    ask_with(bot, seating, context, sees_pending)
}

/// As [`ask`], with a `context` that the caller has made.
///
/// # Errors
/// As that.
pub fn ask_with(
    bot: &mut dyn Bot,
    seating: Seating<'_>,
    mut context: Context,
    sees_pending: bool,
) -> Result<Turn, Interruption> {
    let game = seating.game;
    let situation = game.situation();
    let suggested = if sees_pending || situation.pending == 0 {
        bot.suggest_with(situation, &context)
    } else {
        context.incoming.clear();
        bot.suggest_with(&Situation { pending: 0, ..situation.clone() }, &context)
    };
    match suggested {
        Ok(next) => Ok(match game.resolve(next) {
            Ok(resolved) => Turn::Move(Move { spin: resolved.spin, ..next }),
            Err(why) => match game.rules().diagnose(situation, next) {
                Some(illegal) => seating.forfeit_by(&illegal),
                None => Turn::Forfeit(why.to_string()),
            },
        }),
        Err(error) => match error.downcast::<Interruption>() {
            Ok(interruption) => Err(*interruption),
            Err(why) => Ok(match why.downcast_ref() {
                Some(illegal) => seating.forfeit_by(illegal),
                None => Turn::Forfeit(why.to_string()),
            }),
        },
    }
}

/// Why `game` has refused `next`, for a reader of traces.
pub fn refusal(game: &Game, next: Option<Move>, why: IllegalMove) -> String {
    let is_about_the_move = !matches!(why, IllegalMove::Over | IllegalMove::OutOfTurn);
    let next = next.filter(|_| is_about_the_move);
    match next.and_then(|next| game.rules().diagnose(game.situation(), next)) {
        Some(illegal) => format!("{} {}", illegal.next, illegal.fault),
        None => why.to_string(),
    }
}

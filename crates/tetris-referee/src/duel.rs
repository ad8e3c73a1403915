//! Playing a duel to its end.

use tetris_guideline::{Duel, Game, Move, Outcome};

use crate::Turn;

/// How a duel went. What comes in twos is by side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayedDuel {
    /// Who won, by the rules or by the other's forfeit.
    pub outcome: Outcome,
    /// Why a side gave the game away, if it did.
    pub forfeits: [Option<String>; 2],
    /// Each round's moves.
    pub moves: Vec<[Move; 2]>,
}

/// Plays `duel` until it is over, a side forfeits, or `most_rounds` have been played, which is a draw.
/// `turn` is given a side and its game, and must [check](crate::ask) the move that it returns.
///
/// # Errors
/// The first error of `turn`. The duel then has no result.
///
/// # Panics
/// If `turn` returns an illegal move.
pub fn play_duel<E>(
    duel: &mut Duel,
    most_rounds: Option<u64>,
    mut turn: impl FnMut(usize, &Game) -> Result<Turn, E>,
) -> Result<PlayedDuel, E> {
    let mut moves = Vec::new();
    while duel.outcome().is_none() && Some(duel.rounds()) != most_rounds {
        // Both sides move at once, so the second is asked even if the first has forfeited.
        match [turn(0, &duel.games()[0])?, turn(1, &duel.games()[1])?] {
            [Turn::Move(first), Turn::Move(second)] => {
                duel.play([first, second]).expect("both moves were checked");
                moves.push([first, second]);
            }
            turns => {
                let forfeits = turns.map(|turn| match turn {
                    Turn::Move(_) => None,
                    Turn::Forfeit(why) => Some(why),
                });
                let outcome = outcome_of_forfeits(&forfeits).expect("one side has forfeited");
                return Ok(PlayedDuel { outcome, forfeits, moves });
            }
        }
    }
    let outcome = duel.outcome().unwrap_or(Outcome::Draw);
    Ok(PlayedDuel { outcome, forfeits: [None, None], moves })
}

/// `None` if neither side forfeited.
pub(crate) fn outcome_of_forfeits(forfeits: &[Option<String>; 2]) -> Option<Outcome> {
    match forfeits {
        [None, None] => None,
        [None, Some(_)] => Some(Outcome::Win(0)),
        [Some(_), None] => Some(Outcome::Win(1)),
        [Some(_), Some(_)] => Some(Outcome::Draw),
    }
}

//! Playing a duel to its end.

use tetris_guideline::{Duel, Move, Outcome};

use crate::Turn;

/// How a duel went. What comes in twos is by side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayedDuel {
    /// Who won, by the rules or by the other's forfeit.
    pub outcome: Outcome,
    /// Why a side gave the game away, if it did.
    pub forfeits: [Option<String>; 2],
    /// The moves of each turn of the clock. At the same pace, both sides move in every turn.
    pub turns: Vec<[Option<Move>; 2]>,
}

/// Plays `duel` until it is over, a side forfeits, or `most_rounds` have been played, which is a draw.
/// `turn` is given the side that is to move, and must [check](crate::ask) the move that it returns.
///
/// # Errors
/// The first error of `turn`. The duel then has no result.
///
/// # Panics
/// If `turn` returns an illegal move.
pub fn play_duel<E>(
    duel: &mut Duel,
    most_rounds: Option<u64>,
    mut turn: impl FnMut(usize, &Duel) -> Result<Turn, E>,
) -> Result<PlayedDuel, E> {
    let mut turns = Vec::new();
    while duel.outcome().is_none() && Some(duel.rounds()) != most_rounds {
        let mut moves = [None, None];
        let mut forfeits = [None, None];
        // Sides that move at once are both asked, even if the first forfeits.
        for side in (0..2).filter(|&side| duel.movers()[side]) {
            match turn(side, duel)? {
                Turn::Move(next) => moves[side] = Some(next),
                Turn::Forfeit(why) => forfeits[side] = Some(why),
            }
        }
        if let Some(outcome) = outcome_of_forfeits(&forfeits) {
            return Ok(PlayedDuel { outcome, forfeits, turns });
        }
        duel.play_turn(moves).expect("the moves were checked");
        turns.push(moves);
    }
    let outcome = duel.outcome().unwrap_or(Outcome::Draw);
    Ok(PlayedDuel { outcome, forfeits: [None, None], turns })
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

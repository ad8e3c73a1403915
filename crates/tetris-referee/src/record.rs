//! One finished game.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tetris_guideline::{Duel, Move, Outcome, protocol::WireMove};

use crate::{PlayedDuel, duel::outcome_of_forfeits, refusal};

/// A game as a line of a trace has it. What comes in twos is by side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GameRecord {
    /// The number of its duel. The same contenders play each twice, with sides swapped.
    pub pair: u64,
    /// The contenders, by their places in the tournament's list.
    pub players: [usize; 2],
    /// The side that won; `None` for a draw.
    pub winner: Option<usize>,
    /// Why a side gave the game away, if it did.
    pub forfeits: [Option<String>; 2],
    /// The rows of attack. A trace that is only replayed needs none.
    #[serde(default)]
    pub attack: [u64; 2],
    /// Each round's moves.
    pub moves: Vec<[WireMove; 2]>,
    /// In place of `moves`, if the sides have different paces: each turn of the clock, with the move
    /// of each side that locked a piece then.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub turns: Vec<[Option<WireMove>; 2]>,
    /// The CPU time, if the system tells. A trace leaves it out, so that it repeats.
    #[serde(skip)]
    pub cpu: [Option<Duration>; 2],
    /// The placements that our agents rated; 0 for another program. A trace leaves them out too.
    #[serde(skip)]
    pub nodes: [u64; 2],
}

fn winner(outcome: Outcome) -> Option<usize> {
    match outcome {
        Outcome::Win(side) => Some(side),
        Outcome::Draw => None,
    }
}

fn attack(duel: &Duel) -> [u64; 2] {
    duel.games().each_ref().map(|game| game.tally().attack)
}

/// The record of duel number `pair`, which `players` have `played` up to where `duel` stands.
pub fn record_of(pair: u64, players: [usize; 2], duel: &Duel, played: PlayedDuel) -> GameRecord {
    let turns: Vec<_> =
        played.turns.iter().map(|turn| turn.map(|next| next.map(WireMove))).collect();
    let rounds: Option<Vec<_>> =
        turns.iter().map(|&[first, second]| Some([first?, second?])).collect();
    GameRecord {
        pair,
        players,
        winner: winner(played.outcome),
        forfeits: played.forfeits,
        attack: attack(duel),
        turns: if rounds.is_some() { Vec::new() } else { turns },
        moves: rounds.unwrap_or_default(),
        cpu: [None; 2],
        nodes: [0; 2],
    }
}

/// The moves of each turn of a record, whichever of its two fields holds them.
pub fn turns_of(record: &GameRecord) -> impl Iterator<Item = [Option<Move>; 2]> {
    let rounds = record.moves.iter().map(|round| round.map(Some));
    rounds.chain(record.turns.iter().copied()).map(|turn| turn.map(|next| next.map(|next| next.0)))
}

/// Plays a record's moves from `duel`, which must be the start of its duel. Returns the duel's end.
///
/// # Errors
/// Names its first illegal move.
pub fn play_record(record: &GameRecord, mut duel: Duel) -> Result<Duel, String> {
    for (number, turn) in (1..).zip(turns_of(record)) {
        if let Err((side, why)) = duel.play_turn(turn) {
            let why = refusal(&duel.games()[side], turn[side], why);
            return Err(format!("move {number} is illegal: {why}"));
        }
    }
    Ok(duel)
}

/// As [`play_record`], for a record whose result will be counted.
///
/// # Errors
/// Also if its moves lead to another result.
pub fn check_record(record: &GameRecord, start: Duel) -> Result<Duel, String> {
    let duel = play_record(record, start)?;
    // A game ends by the rules or by a forfeit, and never by both.
    let outcome = duel.outcome().xor(outcome_of_forfeits(&record.forfeits));
    if outcome.map(winner) == Some(record.winner) && attack(&duel) == record.attack {
        Ok(duel)
    } else {
        Err("its moves do not lead to its result".into())
    }
}

//! One finished game.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tetris_bots::protocol::WireMove;
use tetris_guideline::{Duel, Outcome, RuleSet};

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
    /// The rows of attack.
    pub attack: [u64; 2],
    /// Each round's moves.
    pub moves: Vec<[WireMove; 2]>,
    /// The CPU time, if the system tells. A trace leaves it out, so that it repeats.
    #[serde(skip)]
    pub cpu: [Option<Duration>; 2],
    /// The placements rated, by the bots' own counts. A trace leaves them out too.
    #[serde(skip)]
    pub nodes: [u64; 2],
}

impl GameRecord {
    /// Fills in the result from where `duel` stands and from the forfeits.
    pub(crate) fn settled(self, duel: &Duel) -> Option<Self> {
        let winner = match (duel.outcome(), self.forfeits.each_ref().map(Option::is_some)) {
            (Some(Outcome::Win(side)), [false, false]) => Some(side),
            (Some(Outcome::Draw), [false, false]) | (None, [true, true]) => None,
            (None, [first, second]) if first != second => Some(usize::from(first)),
            _ => return None,
        };
        Some(Self {
            winner,
            attack: duel.games().each_ref().map(|game| game.tally().attack),
            ..self
        })
    }

    /// Whether its moves are legal and lead to its result.
    pub(crate) fn is_true(&self, rules: &RuleSet, seed: u64) -> bool {
        let mut duel = Duel::new(rules.clone(), seed, self.pair);
        self.moves.iter().all(|round| duel.play(round.map(|next| next.0)).is_ok())
            && self.clone().settled(&duel).as_ref() == Some(self)
    }
}
